//! Finds a problem's checker and limits file, in its problem directory or its test directory.
//! A file that resembles one of them, a generator or an explainer is never ignored silently.

use std::path::{Path, PathBuf};

use harness::Result;
use harness::filesystem::{
    get_file_name, get_file_stem, get_lowercase_prefix, is_same_file, list_directory_or_empty,
    read_lossy_or_empty,
};
use harness::test_suite::file_type;
use harness::text::format_path;

use super::repository::{find_programs_by_stem, require_unique_path};
use crate::compile::Language;

const CHECKER_NAMES: [&str; 4] = ["check", "checker", "chk", "spj"];
const LIMITS_NAMES: [&str; 2] = ["limits", "limit"];
/// The stem of each helper program, and the text that a similar name contains.
const HELPER_NAMES: [(&str, &str); 2] = [("generate", "gen"), ("explain", "explain")];

pub struct ConfigFiles {
    /// `problems/<p>`.
    problem_directory: Option<PathBuf>,
    /// The files that may be intended as a checker or a limits file.
    candidates: Vec<PathBuf>,
}

pub struct SelectedFile {
    pub path: Option<PathBuf>,
    /// One note for each candidate that was not selected.
    pub notes: Vec<String>,
}

impl ConfigFiles {
    /// Collects the candidates in `problem_directory` and `test_directory`, except `program_paths`.
    pub fn new(
        problem_directory: Option<PathBuf>,
        test_directory: &Path,
        program_paths: &[PathBuf],
    ) -> Result<ConfigFiles> {
        let mut candidates = list_directory_or_empty(test_directory)?;
        if let Some(directory) = &problem_directory {
            candidates.extend(list_directory_or_empty(directory)?);
        }
        candidates.retain(|path| {
            is_candidate(path) && !program_paths.iter().any(|program| is_same_file(program, path))
        });
        Ok(ConfigFiles { problem_directory, candidates })
    }

    pub fn select_checker(&self) -> Result<SelectedFile> {
        let mut path = match &self.problem_directory {
            Some(directory) => require_unique_path(find_programs_by_stem("check", directory)?)?,
            None => None,
        };
        if path.is_none() {
            path = self.find_candidate(|path| {
                // In a test directory, students give these names to scripts that compare files.
                CHECKER_NAMES.contains(&get_file_stem(path).to_lowercase().as_str())
                    && Language::from_path(path).is_some()
                    && (self.is_in_problem_directory(path)
                        || read_lossy_or_empty(path).contains("registerTestlibCmd"))
            })?;
        }
        let extensions = Language::format_extensions();
        let hint = format!("if it is the checker, pass it to --checker as a {extensions} file");
        self.report_unused_candidates(&CHECKER_NAMES, path, &hint)
    }

    pub fn select_limits_file(&self) -> Result<SelectedFile> {
        let mut path = self.find_candidate(|path| {
            self.is_in_problem_directory(path) && path.ends_with("limits.txt")
        })?;
        if path.is_none() {
            // Windows hides extensions, so `limits.txt` is often saved as `limits.txt.txt`.
            path = self.find_candidate(|path| {
                get_file_name(path).to_lowercase().trim_end_matches(".txt") == "limits"
            })?;
        }
        let hint = "if it holds the limits, rename it to limits.txt";
        self.report_unused_candidates(&LIMITS_NAMES, path, hint)
    }

    fn is_in_problem_directory(&self, path: &Path) -> bool {
        path.parent() == self.problem_directory.as_deref()
    }

    /// Returns the only candidate that satisfies `predicate`, preferring the problem directory.
    fn find_candidate(&self, predicate: impl Fn(&Path) -> bool) -> Result<Option<PathBuf>> {
        let matches = self.candidates.iter().filter(|path| predicate(path)).cloned();
        let (preferred, others): (Vec<_>, Vec<_>) =
            matches.partition(|path| self.is_in_problem_directory(path));
        require_unique_path(if preferred.is_empty() { others } else { preferred })
    }

    /// Returns `selected_path` with a note for each other candidate that contains one of `names`.
    /// If nothing is selected, a near miss such as `check.cpp.txt` is an error with `hint`.
    fn report_unused_candidates(
        &self,
        names: &[&str],
        selected_path: Option<PathBuf>,
        hint: &str,
    ) -> Result<SelectedFile> {
        let mut notes = Vec::new();
        for path in self.candidates.iter().filter(|path| contains_any_name(path, names)) {
            let may_be_student_script = is_program(path) && !self.is_in_problem_directory(path);
            let is_near_miss =
                names.contains(&get_lowercase_prefix(path).as_str()) && !may_be_student_script;
            let note = format!("{} is not used", format_path(path));
            match &selected_path {
                None if is_near_miss => return Err(format!("{note}\n  hint: {hint}").into()),
                None => notes.push(format!("{note}; {hint}")),
                // A compiled candidate was presumably built from the selected file.
                Some(selected) if selected == path || file_type::is_compiled(path) => {}
                Some(selected) => {
                    notes.push(format!("{note}; {} takes precedence", format_path(selected)))
                }
            }
        }
        Ok(SelectedFile { path: selected_path, notes })
    }
}

/// Returns a note for each source in `problem_directory` that is named like a generator or an
/// explainer, but is neither one nor among `used_paths`.
pub fn report_unused_helpers(
    problem_directory: &Path,
    used_paths: &[&PathBuf],
) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for path in list_directory_or_empty(problem_directory)? {
        let name = get_file_name(&path).to_lowercase();
        let Some((stem, _)) = HELPER_NAMES.iter().find(|(_, text)| name.contains(text)) else {
            continue;
        };
        let is_used = (get_file_stem(&path) == *stem && Language::from_path(&path).is_some())
            || used_paths.iter().any(|used_path| is_same_file(used_path, &path));
        if !is_used && file_type::is_source(name.trim_suffix(".txt").as_ref()) {
            let (path, extensions) = (format_path(path), Language::format_extensions());
            notes.push(format!("{path} is not used; the judge looks for {stem}{extensions}"));
        }
    }
    Ok(notes)
}

fn contains_any_name(path: &Path, names: &[&str]) -> bool {
    let prefix = get_lowercase_prefix(path);
    names.iter().any(|name| prefix.contains(name))
}

fn is_program(path: &Path) -> bool {
    file_type::is_source(path) || file_type::is_compiled(path)
}

fn is_candidate(path: &Path) -> bool {
    let has_candidate_name = contains_any_name(path, &CHECKER_NAMES)
        || (contains_any_name(path, &LIMITS_NAMES) && !is_program(path));
    has_candidate_name
        && path.is_file()
        && !(file_type::has_data_name(path)
            || file_type::is_backup(path)
            || file_type::is_document(path))
}
