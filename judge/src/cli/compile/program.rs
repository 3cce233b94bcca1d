//! A program that is ready to execute.

use std::ffi::OsString;
use std::path::PathBuf;

use harness::executable::read_static_size;
use harness::executor::Job;
use harness::filesystem::read_lossy_or_empty;
use harness::limits::ResourceLimits;

use super::{Language, ProgramRole, SourceFile};

/// The names of the files in a build directory.
pub const EXECUTABLE_FILE: &str = if cfg!(windows) { "main.exe" } else { "main" };
pub const WARNINGS_FILE: &str = "warnings";

pub struct Program {
    pub source: SourceFile,
    /// The executable, then its arguments.
    pub command: Vec<OsString>,
    /// The cache entry, or `None` for Python and for a prebuilt executable.
    pub build_directory: Option<PathBuf>,
    /// The static memory size of the executable, or 0 for a script.
    pub static_bytes: u64,
}

impl Program {
    /// Describes the executable `path` for `source`. `build_directory` is `None` if it is prebuilt.
    pub(super) fn from_executable(
        source: &SourceFile,
        path: PathBuf,
        build_directory: Option<PathBuf>,
    ) -> Program {
        let static_bytes = read_static_size(&path);
        Program {
            source: source.clone(),
            command: vec![path.into()],
            build_directory,
            static_bytes,
        }
    }

    /// Returns the compiler's warnings about the user's files.
    pub fn read_warnings(&self) -> String {
        let directory = self.build_directory.as_ref();
        directory.map_or_default(|directory| read_lossy_or_empty(directory.join(WARNINGS_FILE)))
    }

    pub fn create_job(&self, limits: ResourceLimits) -> Job<'static> {
        Job {
            command: self.command.clone(),
            limits,
            io_mode: self.source.io_mode.clone(),
            static_bytes: self.static_bytes,
            needs_backtrace: self.source.is_debug
                && Language::from_path(&self.source.path) != Some(Language::Python),
            may_exceed_limits: self.source.role
                == ProgramRole::AlternativeSolution { may_exceed_limits: true },
            ..Job::default()
        }
    }
}
