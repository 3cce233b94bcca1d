//! Helpers that name, list, read and write files.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, RandomState};
use std::io::{self, Read, Write};
use std::mem::DropGuard;
use std::path::{Path, PathBuf};

use crate::error::{Result, add_path_context};
use crate::text::format_path;

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub fn get_file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn get_file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the extension of `path` in lowercase, or an empty string if it has none.
pub fn get_lowercase_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns the file name of `path` up to its first dot, in lowercase: `check` of `Check.cpp.txt`.
pub fn get_lowercase_prefix(path: &Path) -> String {
    path.file_prefix().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns whether the paths `first` and `second` resolve to the same existing file.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    matches!((first.canonicalize(), second.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// Returns a hash of `value` that is the same in every process, so it can name a file.
pub fn compute_hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Returns `prefix` followed by random hexadecimal digits.
pub fn generate_unique_name(prefix: &str) -> String {
    format!("{prefix}-{:016x}", RandomState::new().hash_one(std::process::id()))
}

/// Returns the sorted entries of `directory`, without hidden ones.
pub fn list_directory(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut names: Vec<_> = fs::read_dir(directory)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect())
        .map_err(add_path_context("read the directory", directory))?;
    // WSL shows the download marker of Windows as a file: `1.in:Zone.Identifier`.
    let is_hidden = |name: &[u8]| name.starts_with(b".") || name.ends_with(b"Zone.Identifier");
    names.retain(|name| !is_hidden(name.as_encoded_bytes()));
    names.sort();
    Ok(names.iter().map(|name| directory.join(name)).collect())
}

/// Like `list_directory`, but returns no entries if `directory` does not exist.
pub fn list_directory_or_empty(directory: &Path) -> Result<Vec<PathBuf>> {
    if directory.is_dir() { list_directory(directory) } else { Ok(Vec::new()) }
}

/// Returns the first `max_bytes` of the file `path`, or no bytes if it cannot be read.
pub fn read_file_header(path: &Path, max_bytes: usize) -> Vec<u8> {
    let mut header = Vec::with_capacity(max_bytes);
    _ = File::open(path).and_then(|file| file.take(max_bytes as u64).read_to_end(&mut header));
    header
}

/// Returns the file `path` as lossy UTF-8, or an empty string if it cannot be read.
pub fn read_lossy_or_empty(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy_owned(fs::read(path).unwrap_or_default())
}

/// Reads the user's text file `path`, without its byte-order mark. UTF-16 is an error.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    strip_bom_or_reject_utf16(fs::read(path).map_err(add_path_context("read", path))?, path)
}

/// Removes the UTF-8 byte-order mark from `content`, which was read from `path`.
pub fn strip_bom_or_reject_utf16(mut content: Vec<u8>, path: &Path) -> Result<Vec<u8>> {
    if content.starts_with(b"\xff\xfe") || content.starts_with(b"\xfe\xff") {
        let path = format_path(path);
        return Err(format!("{path} is UTF-16, as PowerShell's `>` writes; expected UTF-8").into());
    }
    if content.starts_with(BYTE_ORDER_MARK) {
        content.drain(..BYTE_ORDER_MARK.len());
    }
    Ok(content)
}

fn create_parent_directory(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))
}

/// Writes `content` to `path`, creating its directory and replacing any existing file.
pub fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let result = create_parent_directory(path).and_then(|()| fs::write(path, content));
    result.map_err(add_path_context("write", path))
}

/// Creates the file `path` with its whole `content` or not at all. An existing file is an error.
pub fn create_file_atomically(path: &Path, content: &[u8]) -> Result<()> {
    create_parent_directory(path).map_err(add_path_context("write", path))?;
    write_via_temporary_file(path, content, |temporary_path| {
        // Unlike a rename, a hard link fails if `path` exists.
        match fs::hard_link(temporary_path, path) {
            // FAT file systems have no hard links.
            Err(_) if path.symlink_metadata().is_err() => fs::rename(temporary_path, path),
            result => result,
        }
    })
}

/// Writes `content` to a temporary file beside `path`, calls `commit` with it, and deletes it.
pub fn write_via_temporary_file(
    path: &Path,
    content: &[u8],
    commit: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<()> {
    let temporary_path = path.with_file_name(generate_unique_name(".judge"));
    let temporary_path = DropGuard::new(temporary_path, |path| _ = fs::remove_file(path));
    File::create_new(&*temporary_path)
        .and_then(|mut file| file.write_all(content))
        .and_then(|()| commit(&temporary_path))
        .map_err(add_path_context("write", path))
}

/// Returns the path of a new temporary directory, which is deleted when the guard is dropped.
#[cfg(test)]
pub fn create_test_directory() -> DropGuard<PathBuf, fn(PathBuf)> {
    let path = std::env::temp_dir().join(generate_unique_name("judge-test"));
    fs::create_dir(&path).unwrap();
    DropGuard::new(path, |path| _ = fs::remove_dir_all(path))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn preserves_existing_file_on_atomic_create() {
        let directory = create_test_directory();
        let path = directory.join("cases/1.out");
        create_file_atomically(&path, b"first").unwrap();
        let result = create_file_atomically(&path, b"second");
        assert!(matches!(result, Err(Error::Io { operation: "write", .. })), "{result:?}");
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(directory.join("cases")).unwrap().count(), 1);
    }
}
