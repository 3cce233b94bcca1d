//! Selects how a problem's outputs are checked.

use harness::Result;
use harness::text::format_path;

use super::Problem;
use super::config_files::SelectedFile;
use crate::compile::{ProgramRole, SourceFile};

/// At most one of `checker` and `tolerance` is set. With neither, outputs are compared by line.
#[derive(Default)]
pub struct CheckerConfig {
    pub checker: Option<SourceFile>,
    pub tolerance: Option<f64>,
    /// One note for each file that resembles a checker but is not used.
    pub notes: Vec<String>,
}

impl CheckerConfig {
    pub fn from_problem(problem: &Problem) -> Result<CheckerConfig> {
        let options = problem.options;
        // Either option overrides both the problem's checker and its tolerance.
        let (SelectedFile { path, notes }, tolerance) =
            match (&options.checker_path, options.tolerance) {
                (None, None) => (problem.config_files.select_checker()?, problem.stored_tolerance),
                (path, tolerance) => {
                    (SelectedFile { path: path.clone(), notes: Vec::new() }, tolerance)
                }
            };
        if let (Some(path), Some(tolerance)) = (&path, tolerance) {
            let path = format_path(path);
            return Err(format!(
                "tolerance {tolerance} in limits.txt conflicts with checker {path}"
            )
            .into());
        }
        let checker = path.map(|path| SourceFile::new(&path, ProgramRole::Checker, options));
        Ok(CheckerConfig { checker, tolerance, notes })
    }
}
