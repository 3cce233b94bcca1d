//! Lists the files below a directory, and pairs each input with its answer.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{io, mem};

use super::path_parser::{self, ParsedPath};
use super::{file_type, is_program_output};
use crate::error::add_path_context;
use crate::filesystem::list_directory;
use crate::{Error, Result};

/// A smaller file is not opened to test for machine code, which would slow down large suites.
const MIN_EXECUTABLE_BYTES: u64 = 256;

/// Every file below a directory, in exactly one list, by its path relative to that directory.
#[derive(Default)]
pub struct PairedFiles {
    /// Each input with its answer.
    pub pairs: Vec<(PathBuf, PathBuf)>,
    /// The groups of files that can be paired in more than one way.
    pub conflicts: Vec<Vec<PathBuf>>,
    /// The files that may be test data, but have no counterpart.
    pub unpaired_files: Vec<PathBuf>,
    /// Sources, documents, backups, compiled programs and their output files.
    pub ignored_files: Vec<PathBuf>,
    /// One error for each entry that cannot be read.
    pub errors: Vec<Error>,
}

/// Pairs the files among and below `entries`, which are in the directory `root`. It ignores
/// `program_outputs`.
pub fn pair_files(root: &Path, entries: Vec<PathBuf>, program_outputs: &[PathBuf]) -> PairedFiles {
    let mut files = PairedFiles::default();
    let mut visited = HashSet::from_iter(root.canonicalize());
    files.add_entries(root, entries, &mut visited);

    if !program_outputs.is_empty() {
        let is_output = |file: &mut PathBuf| is_program_output(&root.join(file), program_outputs);
        files.ignored_files.extend(files.unpaired_files.extract_if(.., is_output));
    }
    files.pair_by_key(path_parser::parse_strictly);
    // Documents are removed only now, because `in/a.md` and `out/a.md` are a test case.
    let documents = files.unpaired_files.extract_if(.., |it| file_type::is_source_or_document(it));
    files.ignored_files.extend(documents);
    files.pair_by_key(path_parser::parse_loosely);
    files.pair_by_key(path_parser::parse_implicit_input);

    files.pairs.sort_by_cached_key(|(input, _)| path_parser::compute_sort_key(input));
    files.unpaired_files.sort_by_cached_key(|file| path_parser::compute_sort_key(file));
    files
}

impl PairedFiles {
    fn add_entries(&mut self, root: &Path, entries: Vec<PathBuf>, visited: &mut HashSet<PathBuf>) {
        for path in entries {
            if let Err(error) = self.add_entry(root, &path, visited) {
                self.errors.push(error);
            }
        }
    }

    /// Adds the file or directory `path`. `visited` holds directories, to break symlink cycles.
    fn add_entry(
        &mut self,
        root: &Path,
        path: &Path,
        visited: &mut HashSet<PathBuf>,
    ) -> Result<()> {
        let metadata = path.metadata().map_err(add_path_context("read", path))?;
        if metadata.is_dir() {
            if visited.insert(path.canonicalize().map_err(add_path_context("resolve", path))?) {
                self.add_entries(root, list_directory(path)?, visited);
            }
            return Ok(());
        }
        if !metadata.is_file() {
            return Err(add_path_context("read", path)(io::Error::other("not a regular file")));
        }
        let file = path.strip_prefix(root).unwrap_or(path).to_path_buf();
        let is_compiled = metadata.len() > MIN_EXECUTABLE_BYTES && file_type::is_compiled(path);
        if is_compiled || file_type::is_backup(path) {
            self.ignored_files.push(file);
        } else {
            self.unpaired_files.push(file);
        }
        Ok(())
    }

    /// Pairs the unpaired files to which `parse` gives the same key and opposite roles.
    fn pair_by_key(&mut self, parse: fn(&Path) -> Option<ParsedPath>) {
        let mut groups: BTreeMap<Vec<u8>, (Vec<PathBuf>, Vec<PathBuf>)> = BTreeMap::new();
        for file in mem::take(&mut self.unpaired_files) {
            let Some(parsed) = parse(&file) else {
                self.unpaired_files.push(file);
                continue;
            };
            let (inputs, answers) = groups.entry(parsed.key).or_default();
            if parsed.is_input {
                inputs.push(file);
            } else {
                answers.push(file);
            }
        }
        for (inputs, answers) in groups.into_values() {
            match (&inputs[..], &answers[..]) {
                ([input], [answer]) => self.pairs.push((input.clone(), answer.clone())),
                ([], files) | (files, []) => self.unpaired_files.extend_from_slice(files),
                _ => self.conflicts.push([inputs, answers].concat()),
            }
        }
    }
}
