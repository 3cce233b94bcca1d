//! Discovers the test cases in a directory. Every other file is classified too, so that no test
//! data is skipped silently.
//!
//! `pairing` matches inputs with answers, using the roles that `path_parser` finds in their paths.
//! `unpaired` classifies the remaining files. `file_type` tells data from sources and documents.

pub mod file_type;
mod pairing;
mod path_parser;
#[cfg(test)]
mod tests;
mod unpaired;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::filesystem::{is_same_file, list_directory, list_directory_or_empty, read_text};
use crate::limits::{MIB, OUTPUT_LIMIT};
use crate::text::{format_path, format_paths, normalize_line_endings};
use crate::{Error, Result};
use unpaired::Defect;

#[derive(Clone)]
pub struct TestCase {
    /// The name in reports, which is already escaped.
    pub name: String,
    pub input_path: PathBuf,
    pub answer_path: PathBuf,
}

/// The content of a test case.
#[derive(Clone, Default)]
pub struct TestData {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

impl TestCase {
    /// Creates a case from `input` and `answer`, which are relative to `directory`.
    fn new(directory: &Path, input: &Path, answer: &Path) -> TestCase {
        let name = path_parser::format_case_name(input);
        TestCase { name, input_path: directory.join(input), answer_path: directory.join(answer) }
    }

    /// Reads both files. An answer above the output limit is an error, as no program could pass.
    pub fn read_data(&self) -> Result<TestData> {
        let answer_bytes = self.answer_path.metadata().map_or(0, |metadata| metadata.len());
        if answer_bytes > OUTPUT_LIMIT {
            return Err(format!(
                "answer file {} has {answer_bytes} bytes; \
                 expected at most the output limit, {} MiB",
                format_path(&self.answer_path),
                OUTPUT_LIMIT / MIB,
            )
            .into());
        }
        let input = read_text(&self.input_path)?;
        let mut answer = read_text(&self.answer_path)?;
        if !answer.contains(&b'\n') {
            // Its lines may end in CR, as on classic Mac OS.
            answer = normalize_line_endings(&answer);
        }
        Ok(TestData { input, answer })
    }
}

/// The reason why some files that look like test data cannot be judged.
pub struct DiscoveryError {
    pub error: Error,
    /// The first of the files. `None` for a read error, which may affect any case.
    path: Option<PathBuf>,
}

pub struct TestSuite {
    directory: PathBuf,
    pub cases: Vec<TestCase>,
    /// The inputs that have no answer file. `answer_path` is where it should be created.
    pub unanswered_cases: Vec<TestCase>,
    pub errors: Vec<DiscoveryError>,
    /// The files that are not test data, relative to the directory.
    pub ignored_files: Vec<PathBuf>,
}

impl TestSuite {
    /// Discovers the test cases in `directory` and its subdirectories. `program_outputs` are the
    /// files that a manual run of a program would write, so they are never answers.
    pub fn discover_cases(directory: &Path, program_outputs: &[PathBuf]) -> Result<TestSuite> {
        Ok(TestSuite::from_entries(directory, list_directory(directory)?, program_outputs))
    }

    fn from_entries(
        directory: &Path,
        entries: Vec<PathBuf>,
        program_outputs: &[PathBuf],
    ) -> TestSuite {
        let paired = pairing::pair_files(directory, entries, program_outputs);
        let unpaired = unpaired::classify_files(
            directory,
            paired.unpaired_files,
            &paired.pairs,
            program_outputs,
        );
        let create_cases = |pairs: &[(PathBuf, PathBuf)]| {
            pairs.iter().map(|(input, answer)| TestCase::new(directory, input, answer)).collect()
        };
        let read_errors =
            paired.errors.into_iter().map(|error| DiscoveryError { error, path: None });
        let conflicts = paired.conflicts.into_iter().map(|files| (files, Defect::Conflict));
        let defects = conflicts.chain(unpaired.defects);
        let defects = defects.map(|(files, defect)| describe_defect(directory, &files, defect));
        let mut ignored_files = [paired.ignored_files, unpaired.ignored_files].concat();
        ignored_files.sort();
        TestSuite {
            directory: directory.into(),
            cases: create_cases(&paired.pairs),
            unanswered_cases: create_cases(&unpaired.unanswered_pairs),
            errors: read_errors.chain(defects).collect(),
            ignored_files,
        }
    }

    /// Keeps the cases whose name contains `pattern` or whose input path equals it, ignoring case.
    pub fn filter_cases(&mut self, pattern: &Path) {
        let pattern = path_parser::format_portable_path(pattern).to_lowercase();
        let is_match = |path: &Path| {
            let file = path.strip_prefix(&self.directory).unwrap_or(path);
            path_parser::format_case_name(file).to_lowercase().contains(&pattern)
                || path_parser::format_portable_path(file).to_lowercase() == pattern
        };
        self.cases.retain(|case| is_match(&case.input_path));
        self.unanswered_cases.retain(|case| is_match(&case.input_path));
        self.errors.retain(|error| error.path.as_deref().is_none_or(is_match));
    }
}

/// Returns whether `path` is one of `program_outputs`. Neither file needs to exist.
pub fn is_program_output(path: &Path, program_outputs: &[PathBuf]) -> bool {
    let name = path.file_name().unwrap_or_default();
    program_outputs.iter().any(|output| {
        let output_name = output.file_name().unwrap_or_default();
        if name == output_name {
            is_same_file(&path.with_file_name("."), &output.with_file_name("."))
        } else {
            // The file system may be case-insensitive.
            name.eq_ignore_ascii_case(output_name) && is_same_file(path, output)
        }
    })
}

/// Creates the error for `files`, which are relative to `directory` and have `defect`.
fn describe_defect(directory: &Path, files: &[PathBuf], defect: Defect) -> DiscoveryError {
    let paths = format_paths(files.iter().map(|file| directory.join(file)));
    let message = match defect {
        Defect::Conflict => {
            format!("{paths} all belong to one test case; expected one input and one answer")
        }
        Defect::MissingInput => format!("{paths} has no input file\n  hint: add one, or remove it"),
        Defect::UnknownRole => format!(
            "{paths} cannot be judged: found test data without a role word\n  \
             hint: name a test case NAME.in and NAME.out, or move the data elsewhere"
        ),
        Defect::AmbiguousAnswer { candidate, expected } => format!(
            "{paths} has no answer file, unless it is {}\n  \
             hint: rename that file to {}, or move it elsewhere",
            format_path(directory.join(candidate)),
            format_path(directory.join(expected)),
        ),
    };
    DiscoveryError { error: message.into(), path: Some(directory.join(&files[0])) }
}

/// Returns the files directly in `directory` that look like test data.
pub fn list_top_level_data(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut files = list_directory_or_empty(directory)?;
    files.retain(|path| path.is_file());
    let ignored_files = TestSuite::from_entries(directory, files.clone(), &[]).ignored_files;
    let ignored_paths: HashSet<_> = ignored_files.iter().map(|file| directory.join(file)).collect();
    files.retain(|path| !ignored_paths.contains(path));
    Ok(files)
}
