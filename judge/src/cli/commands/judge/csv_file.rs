//! Writes the file that `--csv` names.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use harness::Result;
use harness::filesystem::{get_lowercase_extension, is_same_file, write_via_temporary_file};
use harness::text::format_path;

use super::plan::JudgePlan;
use crate::report::csv::format_csv;
use crate::report::summary::ProgramSummary;

/// Fails if `path` cannot be written, or is test data of `plans`. It changes no file.
pub fn require_writable(path: &Path, plans: &[JudgePlan]) -> Result<()> {
    let cases = plans.iter().flat_map(|plan| &plan.suite.cases);
    let mut data_paths = cases.flat_map(|case| [&case.input_path, &case.answer_path]);
    if data_paths.any(|it| get_lowercase_extension(it) == "csv" && is_same_file(it, path)) {
        return Err(format!("--csv `{}` would overwrite test data", format_path(path)).into());
    }
    // On Windows, opening the file also fails while a spreadsheet has it open.
    write_via_temporary_file(&resolve_symlink(path), b"", |_| {
        match File::options().append(true).open(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    })
}

/// Replaces `path` atomically with the scores in `summaries`, which belong to `plan`.
pub fn write_scores(path: &Path, plan: &JudgePlan, summaries: &[ProgramSummary]) -> Result<()> {
    let (path, text) =
        (resolve_symlink(path), format_csv(&plan.solutions, summaries, &plan.suite.cases));
    write_via_temporary_file(&path, text.as_bytes(), |temporary_path| {
        fs::rename(temporary_path, &path)
    })
}

/// Returns the target of `path` if it is a symbolic link, which a rename would replace.
fn resolve_symlink(path: &Path) -> PathBuf {
    path.canonicalize().ok().filter(|_| path.is_symlink()).unwrap_or(path.into())
}
