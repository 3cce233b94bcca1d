//! The empty temporary directory in which a program starts.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use crate::error::add_path_context;
use crate::filesystem::generate_unique_name;
use crate::{Result, platform};

pub struct WorkingDirectory {
    /// A private parent directory, which catches the `../output.txt` of programs from an IDE.
    parent: PathBuf,
    pub path: PathBuf,
}

impl WorkingDirectory {
    pub fn new() -> Result<WorkingDirectory> {
        let parent = env::temp_dir().join(generate_unique_name("judge"));
        let parent = path::absolute(&parent).map_err(add_path_context("resolve", &parent))?;
        platform::create_private_directory(&parent).map_err(add_path_context("create", &parent))?;
        let directory = WorkingDirectory { path: parent.join("run"), parent };
        fs::create_dir(&directory.path).map_err(add_path_context("create", &directory.path))?;
        Ok(directory)
    }

    /// Returns the relative paths of the entries in the directory and in its parent.
    /// Returns only `.` if the program has deleted the directory.
    pub fn list_files(&self) -> Vec<OsString> {
        let mut names = Vec::new();
        for (directory, prefix) in [(&self.path, ""), (&self.parent, "..")] {
            let Ok(entries) = fs::read_dir(directory) else { return vec![".".into()] };
            for entry in entries.flatten().filter(|entry| entry.path() != self.path) {
                names.push(Path::new(prefix).join(entry.file_name()).into());
            }
        }
        names.sort();
        names
    }

    /// Deletes the `names` that `list_files` returned. If one is not a regular file, it replaces
    /// the whole directory.
    pub fn remove_files(&mut self, names: &[OsString]) -> Result<()> {
        if names.iter().any(|name| fs::remove_file(self.path.join(name)).is_err()) {
            *self = WorkingDirectory::new()?;
        }
        Ok(())
    }
}

impl Drop for WorkingDirectory {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.parent);
    }
}
