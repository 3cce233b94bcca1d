//! Builds C and C++. A build is reused while the preprocessor's output is unchanged. Unlike a list
//! of included headers, that also detects a new header that shadows an old one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use harness::executor::{IoMode, Job};
use harness::filesystem::{
    compute_hash, get_file_name, read_lossy_or_empty, read_text, write_file,
};
use harness::text::split_lines;
use harness::{Error, Result};

use super::cache::{Dependencies, PROGRAMS};
use super::compiler::{Compiler, split_arguments};
use super::precompiled_header::{PCH_FILE, get_pch_directory, parse_included_files};
use super::program::{EXECUTABLE_FILE, WARNINGS_FILE};
use super::{Language, Program, SourceFile, diagnostics, flags, probe};
use crate::shell::to_path_argument;

const BINARY_STREAMS_SOURCE: &str = include_str!("binary_streams.c");
/// Where the preprocessor uses a precompiled header, it prints this and the header's quoted path.
const PCH_MARKER: &[u8] = b"#pragma GCC pch_preprocess";

pub fn build_program(compiler: &Compiler, source: &SourceFile) -> Result<Program> {
    let invocation = CompilerInvocation::new(compiler, source)?;
    let version = compiler.get_version()?;
    let compute_key = || {
        let CompilerInvocation { path, default_flags, user_flags, .. } = &invocation;
        let file = (path, fs::read(path).ok(), env::current_dir().ok());
        compute_hash((compiler.compute_cache_key(), &version, default_flags, user_flags, file))
    };
    let build = |directory: &Path| {
        thread::scope(|scope| {
            let dependencies = scope.spawn(|| invocation.scan_dependencies());
            let warnings = invocation.compile_with_fallback(directory)?;
            let warnings = diagnostics::filter_user_warnings(&warnings, &invocation.path);
            write_file(&directory.join(WARNINGS_FILE), warnings)?;
            dependencies.join().expect("the scan does not panic")
        })
    };
    let read_dependencies = |_: &Path| invocation.scan_dependencies();
    let cache = compiler.context.cache;
    let directory = cache.get_or_build(PROGRAMS, compute_key, read_dependencies, build)?;
    Ok(Program::from_executable(source, directory.join(EXECUTABLE_FILE), Some(directory)))
}

/// The arguments with which a compiler is run on one source file.
#[derive(Clone)]
struct CompilerInvocation<'a> {
    compiler: &'a Compiler<'a>,
    source: &'a SourceFile,
    /// The source's path as an argument.
    path: PathBuf,
    default_flags: Vec<OsString>,
    link_flags: Vec<OsString>,
    /// These come last, so they override the defaults and their libraries follow the source.
    user_flags: Vec<OsString>,
    pch_directory: Option<PathBuf>,
}

impl<'a> CompilerInvocation<'a> {
    fn new(compiler: &'a Compiler, source: &'a SourceFile) -> Result<Self> {
        let (variable, language_flags) = match compiler.language {
            Language::Cpp => ("CXXFLAGS", "-x c++"),
            _ => ("CFLAGS", "-x c"),
        };
        let info = probe::detect_compiler_info(compiler, source)?;
        let mut invocation = CompilerInvocation {
            compiler,
            source,
            path: to_path_argument(&source.path),
            default_flags: flags::get_compile_flags(source, &info),
            link_flags: flags::get_link_flags(info.is_msvc),
            user_flags: split_arguments(&env::var(variable).unwrap_or_default()),
            pch_directory: None,
        };
        if !info.is_clang && invocation.can_use_pch() {
            let flags = [&invocation.default_flags[..], &invocation.user_flags].concat();
            invocation.pch_directory = get_pch_directory(compiler, &flags);
        }
        if source.io_mode == IoMode::Standard {
            invocation.default_flags.push("-DONLINE_JUDGE".into());
        }
        invocation.default_flags.extend(probe::get_fallback_header_flags(compiler)?);
        invocation.default_flags.extend(split_arguments(language_flags));
        Ok(invocation)
    }

    /// Returns the user's flags that may add a directory, a library, an object or another source.
    fn get_uncacheable_flags(&self) -> Vec<OsString> {
        let mut flags = [&self.compiler.command[1..], &self.user_flags].concat();
        flags.retain(|flag| !flags::is_cacheable_flag(&flag.to_string_lossy()));
        flags
    }

    /// Returns whether to use the precompiled header. A user's include directory rules it out: it
    /// could shadow part of the header, and the preprocessor would not show that change.
    fn can_use_pch(&self) -> bool {
        self.compiler.language == Language::Cpp
            && self.source.role.is_solution()
            && ["CPATH", "CPLUS_INCLUDE_PATH"].iter().all(|name| env::var_os(name).is_none())
            && self.get_uncacheable_flags().is_empty()
            && read_lossy_or_empty(&self.path).contains(probe::STDCXX_HEADER)
    }

    /// Returns the job with `step_flags`, which select preprocessing or compilation, and its stdin.
    fn create_job(&self, step_flags: Vec<OsString>) -> Result<(Job<'_>, Vec<u8>)> {
        let mut job = self.compiler.create_job(&self.default_flags);
        let mut stdin = Vec::new();
        if let Some(directory) = &self.pch_directory {
            job.command.extend(["-I".into(), directory.into()]);
        }
        if cfg!(windows) && !self.path.as_os_str().is_ascii() {
            // MinGW opens only ASCII paths, but it can start in any directory and read stdin.
            job.command.push("-".into());
            stdin.extend(format!("#line 1 \"{}\"\n", get_file_name(&self.path)).bytes());
            stdin.extend(read_text(&self.path)?);
            if let Some(directory) = self.path.parent().filter(|parent| !parent.is_empty()) {
                job.working_directory = Some(directory);
            }
        } else {
            job.command.push(self.path.clone().into());
        }
        job.command.extend(step_flags);
        job.command.extend_from_slice(&self.user_flags);
        Ok((job, stdin))
    }

    /// Runs the preprocessor to find what the build reads.
    fn scan_dependencies(&self) -> Result<Dependencies> {
        // Its output covers include directories, but no library, object or second source.
        if !self.get_uncacheable_flags().iter().all(|it| it.as_encoded_bytes().starts_with(b"-I")) {
            return Ok(Dependencies::default());
        }
        let (job, stdin) = self.create_job(split_arguments("-E -fpch-preprocess"))?;
        let result = self.compiler.context.pool.execute_job(&job, &stdin)?;
        let is_complete = result.failure.is_none()
            && !split_lines(&result.output).any(|line| self.is_user_pch_marker(line));
        Ok(Dependencies {
            hash: is_complete.then(|| compute_hash((&result.output, BINARY_STREAMS_SOURCE))),
            files: parse_included_files(
                &result.output,
                job.working_directory.unwrap_or(Path::new("")),
            ),
        })
    }

    /// Returns whether the preprocessor's `line` stands for a header that the user has precompiled.
    fn is_user_pch_marker(&self, line: &[u8]) -> bool {
        let Some(quoted_path) = line.strip_prefix(PCH_MARKER) else { return false };
        let path = PathBuf::from(String::from_utf8_lossy(quoted_path).trim().trim_matches('"'));
        self.pch_directory.as_ref().is_none_or(|directory| path != directory.join(PCH_FILE))
    }

    /// Compiles into `directory`, and returns the warnings. A failure that the precompiled header
    /// may have caused is retried without it, so that it never changes a verdict.
    fn compile_with_fallback(&self, directory: &Path) -> Result<Vec<u8>> {
        match self.compile_into(directory) {
            Err(error) if self.pch_directory.is_some() && !is_source_error(&error, &self.path) => {
                CompilerInvocation { pch_directory: None, ..self.clone() }.compile_into(directory)
            }
            result => result,
        }
    }

    fn compile_into(&self, directory: &Path) -> Result<Vec<u8>> {
        let mut flags = Vec::new();
        if cfg!(windows) && self.source.role.is_solution() {
            let path = directory.join("binary_streams.c");
            write_file(&path, BINARY_STREAMS_SOURCE)?;
            flags.push(path.into());
        }
        // The type of a library must come from its extension again. clang warns about `-x none`
        // unless an input file follows.
        if flags::has_input_file(&self.user_flags) {
            flags.extend(split_arguments("-x none"));
        }
        flags.extend(["-o".into(), directory.join(EXECUTABLE_FILE).into()]);
        flags.extend_from_slice(&self.link_flags);
        let (job, stdin) = self.create_job(flags)?;
        self.compiler.compile_source(job, &stdin, &self.source.path, directory)
    }
}

/// Returns whether `error` is an ordinary compile error on a line of `source_path`.
fn is_source_error(error: &Error, source_path: &Path) -> bool {
    let Error::Compile { diagnostics, .. } = error else { return false };
    let file_name = get_file_name(source_path);
    let diagnostics = String::from_utf8_lossy(diagnostics);
    diagnostics.lines().any(|line| line.contains(&file_name) && line.contains(": error: "))
}
