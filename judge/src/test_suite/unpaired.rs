//! Classifies each unpaired file as an input without an answer, as defective test data, or as a
//! file to ignore.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::path_parser::{self, ParsedPath};
use super::{file_type, is_program_output};
use crate::filesystem::get_lowercase_extension;

/// The reason why a group of files cannot be judged.
pub enum Defect {
    /// One test case has several inputs or several answers.
    Conflict,
    MissingInput,
    /// The files look like test data, but their paths have no role word.
    UnknownRole,
    /// The input's answer may be `candidate`, which should then be named `expected`.
    AmbiguousAnswer {
        candidate: PathBuf,
        expected: PathBuf,
    },
}

/// The classification of the unpaired files. All paths are relative to the test directory.
#[derive(Default)]
pub struct UnpairedFiles {
    /// Each input that has no answer, with the path for a new one.
    pub unanswered_pairs: Vec<(PathBuf, PathBuf)>,
    pub defects: Vec<(Vec<PathBuf>, Defect)>,
    pub ignored_files: Vec<PathBuf>,
}

/// Classifies `files`, which are relative to `directory`. `pairs` are its complete test cases.
/// No new answer is given the path of one of `program_outputs`.
pub fn classify_files(
    directory: &Path,
    files: Vec<PathBuf>,
    pairs: &[(PathBuf, PathBuf)],
    program_outputs: &[PathBuf],
) -> UnpairedFiles {
    let mut result = UnpairedFiles::default();
    let mut inputs = Vec::new();
    let mut other_files = Vec::new();
    for file in files {
        match parse_unpaired(&file) {
            Some(parsed) if parsed.is_input => inputs.push((file, parsed)),
            None if file_type::is_source_saved_as_text(&directory.join(&file)) => {
                result.ignored_files.push(file);
            }
            _ => other_files.push(file),
        }
    }
    if !other_files.is_empty() {
        let roleless_files = result.classify_answers(&other_files, pairs);
        result.classify_roleless_files(directory, roleless_files);
    }
    result.classify_inputs(directory, inputs, &other_files, program_outputs);
    result
}

/// Parses the unpaired `file`. An ambiguous extension counts only if the path has a number:
/// `01.a` is an answer, but `main.o` is not.
fn parse_unpaired(file: &Path) -> Option<ParsedPath> {
    let has_number = path_parser::find_last_number(file).is_some();
    path_parser::parse_strictly(file)
        .or_else(|| path_parser::parse_loosely(file).filter(|_| has_number))
}

/// Returns `file` without a final `in` or `out` in its stem, if it has one: `test.txt` of
/// `testin.txt`. The result is in lowercase.
fn strip_role_suffix(file: &Path) -> Option<String> {
    let stem = file.with_extension("").to_string_lossy().to_lowercase();
    let prefix = stem.strip_suffix("in").or(stem.strip_suffix("out"))?;
    Some(format!("{prefix}.{}", get_lowercase_extension(file)))
}

impl UnpairedFiles {
    /// Records a defect for each answer among `files`, and returns the other files.
    fn classify_answers(
        &mut self,
        files: &[PathBuf],
        pairs: &[(PathBuf, PathBuf)],
    ) -> Vec<PathBuf> {
        let get_key = |file: &Path| Some(path_parser::parse_loosely(file)?.key);
        let pairs_by_key: HashMap<_, _> =
            pairs.iter().filter_map(|pair| Some((get_key(&pair.0)?, pair))).collect();
        let mut roleless_files = Vec::new();
        for file in files.iter().cloned() {
            if let Some((input, answer)) = get_key(&file).and_then(|key| pairs_by_key.get(&key)) {
                self.defects.push((vec![input.clone(), answer.clone(), file], Defect::Conflict));
            } else if parse_unpaired(&file).is_some() {
                self.defects.push((vec![file], Defect::MissingInput));
            } else {
                roleless_files.push(file);
            }
        }
        roleless_files
    }

    /// Ignores `files`, except those that look like test data by their content or as a pair.
    fn classify_roleless_files(&mut self, directory: &Path, files: Vec<PathBuf>) {
        // `q2.txt` goes with `a2.txt`, and `testin.txt` with `testout.txt`.
        let mut groups: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        let mut ungrouped_files = Vec::new();
        for file in files {
            match path_parser::find_last_number(&file).or_else(|| strip_role_suffix(&file)) {
                Some(key) => groups.entry(key).or_default().push(file),
                None => ungrouped_files.push(vec![file]),
            }
        }
        for files in groups.into_values().chain(ungrouped_files) {
            if files.len() > 1 || file_type::has_numeric_first_line(&directory.join(&files[0])) {
                self.defects.push((files, Defect::UnknownRole));
            } else {
                self.ignored_files.extend(files);
            }
        }
    }

    /// Records each of `inputs` as unanswered, unless one of `other_files` may be its answer.
    fn classify_inputs(
        &mut self,
        directory: &Path,
        inputs: Vec<(PathBuf, ParsedPath)>,
        other_files: &[PathBuf],
        program_outputs: &[PathBuf],
    ) {
        // A candidate has the input's stem or its last number. If neither has a number, it is any
        // file that looks like test data.
        let by_stem: HashMap<_, _> =
            other_files.iter().map(|it| (it.with_extension(""), it)).collect();
        let ignored_files: HashSet<_> = self.ignored_files.iter().collect();
        let by_number: HashMap<_, _> = other_files
            .iter()
            .map(|file| (path_parser::find_last_number(file), file))
            .filter(|(number, file)| number.is_some() || !ignored_files.contains(file))
            .collect();
        for (input, parsed) in inputs {
            let mut expected = path_parser::derive_answer_path(&input, &parsed);
            let expected_path = directory.join(&expected);
            // A compiled `a.out` or a program's own output file may have that name.
            if expected_path.exists() || is_program_output(&expected_path, program_outputs) {
                expected.set_extension("ans");
            }
            let candidate = by_stem.get(&input.with_extension(""));
            match candidate.or(by_number.get(&path_parser::find_last_number(&input))) {
                None => self.unanswered_pairs.push((input, expected)),
                Some(&candidate) => {
                    let defect = Defect::AmbiguousAnswer { candidate: candidate.clone(), expected };
                    self.defects.push((vec![input], defect));
                }
            }
        }
    }
}
