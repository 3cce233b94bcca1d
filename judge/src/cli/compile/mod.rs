//! Turns a `source` file into a `program`.
//!
//! `rust`, `cpp` (which includes C) and `python` implement the languages. They run a `compiler`
//! with its `flags`, and store the result in the `cache`. For C and C++, `probe` detects what the
//! compiler supports, and `precompiled_header` speeds it up. `diagnostics` parses its messages.

mod cache;
mod compiler;
mod cpp;
pub mod diagnostics;
mod flags;
mod precompiled_header;
mod probe;
mod program;
mod python;
mod rust;
mod source;

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;

use harness::error::add_path_context;
use harness::executor::WorkerPool;
use harness::text::format_path;
use harness::{Error, Result, platform};

use cache::BuildCache;
use compiler::{BuildContext, Compiler};
pub use program::Program;
pub use source::{LUOGU_EDITION, Language, ProgramRole, SourceFile};

/// The programs that one command needs.
pub struct BuildResults {
    programs: HashMap<SourceFile, Result<Program>>,
    /// Holds the lock that stops other judges from evicting the programs.
    _cache: BuildCache,
}

impl BuildResults {
    /// Builds `sources` in parallel on `pool`. `print_note` shows the user a remark about a build,
    /// and `print_progress` replaces the progress line.
    pub fn new(
        pool: &WorkerPool,
        sources: Vec<&SourceFile>,
        cache_directory: Option<PathBuf>,
        print_note: fn(&str),
        print_progress: fn(&str) -> bool,
    ) -> BuildResults {
        let cache = BuildCache::new(cache_directory, sources.len());
        let context = BuildContext { pool, cache: &cache, print_note };
        let compilers = Default::default();
        let build =
            |source: &SourceFile| (source.clone(), build_program(source, context, &compilers));
        let source_count = sources.len();
        let mut programs = HashMap::new();
        pool.map_in_order(sources, build, |results| {
            for number in 1..=source_count {
                print_progress(&format!("  compiling program {number} of {source_count}"));
                programs.extend(results.next());
            }
        });
        print_progress("");
        BuildResults { programs, _cache: cache }
    }

    /// Returns the program for `source`. `Error::Compile` means that the compiler rejected it.
    pub fn get_program(&self, source: &SourceFile) -> Result<&Program> {
        self.programs[source].as_ref().map_err(Error::clone)
    }
}

/// Builds `source`. `compilers` has one lazily initialized entry for each `Language`.
fn build_program<'a>(
    source: &SourceFile,
    context: BuildContext<'a>,
    compilers: &[OnceLock<Result<Compiler<'a>>>; 4],
) -> Result<Program> {
    require_regular_file(&source.path)?;
    let Some(language) = Language::from_path(&source.path) else { return load_executable(source) };
    let compiler = compilers[language as usize].get_or_init(|| {
        let mut candidates = Compiler::find_candidates(language, context)?;
        match language {
            Language::Python => python::find_interpreter(candidates),
            _ => Ok(candidates.swap_remove(0)),
        }
    });
    let result = compiler.as_ref().map_err(Error::clone).and_then(|compiler| match language {
        Language::Rust => rust::build_program(compiler, source),
        Language::Cpp | Language::C => cpp::build_program(compiler, source),
        Language::Python => python::build_program(compiler, source),
    });
    result.map_err(|error| match error {
        Error::Compile { .. } => error,
        _ => error.add_context(format_path(&source.path)),
    })
}

/// Fails unless the program `path` is a regular file.
pub fn require_regular_file(path: &Path) -> Result<()> {
    let metadata = path.metadata().map_err(add_path_context("open", path))?;
    let (path, expected) = (format_path(path), "expected a source file or an executable");
    if metadata.is_dir() {
        let hint = "hint: pass test data with --samples DIR";
        Err(format!("{path} is a directory; {expected}\n  {hint}").into())
    } else if !metadata.is_file() {
        Err(format!("{path} is not a regular file; {expected}").into())
    } else {
        Ok(())
    }
}

fn load_executable(source: &SourceFile) -> Result<Program> {
    let path = &source.path;
    if !platform::is_executable(path) {
        let (path, extensions) = (format_path(path), Language::format_extensions());
        return Err(format!("{path} is neither a {extensions} file nor an executable").into());
    }
    let executable = path::absolute(path).map_err(add_path_context("resolve", path))?;
    Ok(Program::from_executable(source, executable, None))
}
