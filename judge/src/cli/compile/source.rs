//! A source file, with the role and the options that determine how it is compiled and run.

use std::fmt;
use std::path::{Path, PathBuf};

use harness::executor::IoMode;
use harness::filesystem::get_lowercase_extension;
use harness::text::format_path;

use crate::options::Options;

/// The default Rust edition of a solution.
pub const LUOGU_EDITION: u32 = 2024;
const HELPER_EDITION: u32 = 2021;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
}

const EXTENSIONS: [(&str, Language); 6] = [
    ("rs", Language::Rust),
    ("cpp", Language::Cpp),
    ("cc", Language::Cpp),
    ("cxx", Language::Cpp),
    ("c", Language::C),
    ("py", Language::Python),
];

impl Language {
    pub fn from_path(path: &Path) -> Option<Language> {
        let extension = get_lowercase_extension(path);
        EXTENSIONS.iter().find(|entry| entry.0 == extension).map(|entry| entry.1)
    }

    /// Formats the supported extensions for a message: `.rs, .cpp or .py`.
    pub fn format_extensions() -> String {
        let [others @ .., last] = EXTENSIONS.map(|(extension, _)| format!(".{extension}"));
        format!("{} or {last}", others.join(", "))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ProgramRole {
    /// The user's program under test.
    Submission,
    /// The user's program that produces answers in `stress` and `answer`.
    ReferenceSolution,
    /// `solutions/<p>.rs`.
    ModelSolution,
    /// A file in `solutions/<p>/`.
    AlternativeSolution {
        may_exceed_limits: bool,
    },
    Generator,
    Checker,
    Explainer,
}

impl ProgramRole {
    /// Returns whether the program is compiled with the online judge's flags.
    pub fn is_solution(self) -> bool {
        !matches!(self, ProgramRole::Generator | ProgramRole::Checker | ProgramRole::Explainer)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SourceFile {
    /// A source file or an executable.
    pub path: PathBuf,
    pub role: ProgramRole,
    pub io_mode: IoMode,
    /// The Rust edition.
    pub edition: u32,
    /// It is compiled with the checks of `--debug`.
    pub is_debug: bool,
}

impl SourceFile {
    /// Describes the file `path`, with those `options` that apply to `role`.
    pub fn new(path: &Path, role: ProgramRole, options: &Options) -> SourceFile {
        let is_user_solution =
            matches!(role, ProgramRole::Submission | ProgramRole::ReferenceSolution);
        let solution_edition = options.edition.unwrap_or(LUOGU_EDITION);
        SourceFile {
            path: path.into(),
            role,
            io_mode: if is_user_solution { options.io_mode.clone() } else { IoMode::Standard },
            edition: if role.is_solution() { solution_edition } else { HELPER_EDITION },
            is_debug: options.is_debug && role.is_solution(),
        }
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(Language::from_path(&self.path), Some(Language::C | Language::Cpp))
    }
}

/// Formats the role and the path: `generator gen.py`.
impl fmt::Display for SourceFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let role = match self.role {
            ProgramRole::Submission => "submission",
            ProgramRole::ReferenceSolution => "reference solution",
            ProgramRole::ModelSolution => "model solution",
            ProgramRole::AlternativeSolution { .. } => "alternative solution",
            ProgramRole::Generator => "generator",
            ProgramRole::Checker => "checker",
            ProgramRole::Explainer => "explainer",
        };
        write!(formatter, "{role} {}", format_path(&self.path))
    }
}
