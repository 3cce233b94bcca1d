//! Finds a compiler, and runs it.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs};

use harness::executor::{Job, WorkerPool};
use harness::filesystem::{compute_hash, get_file_name, write_file};
use harness::limits::{MIB, ResourceLimits};
use harness::text::{append_excerpt, escape_bytes, format_path};
use harness::{Error, Result};

use super::Language;
use super::cache::{BuildCache, hash_metadata};
use crate::failure_message::describe_failure;

const COMPILER_LIMITS: ResourceLimits =
    ResourceLimits { cpu_time: Duration::from_secs(120), memory_bytes: 8192 * MIB };
/// More than an ordinary build writes.
const MIN_FREE_BYTES: usize = 8 << 20;
/// Windows cannot start a file without one of these suffixes, but shims put some on the `PATH`.
const WINDOWS_SUFFIXES: [&str; 3] = [".exe", ".bat", ".cmd"];

/// What all builds of one command share.
#[derive(Clone, Copy)]
pub struct BuildContext<'a> {
    pub pool: &'a WorkerPool,
    pub cache: &'a BuildCache,
    /// Shows the user a remark about a build.
    pub print_note: fn(&str),
}

pub struct Compiler<'a> {
    pub language: Language,
    pub context: BuildContext<'a>,
    /// The executable, then any arguments from its environment variable.
    pub command: Vec<OsString>,
    /// Queried lazily, because it takes rustc a tenth as long as a build.
    version: OnceLock<Result<String>>,
}

impl<'a> Compiler<'a> {
    /// Returns the compilers for `language` in order of preference: those that its environment
    /// variable names, or else those with a standard name. There is at least one.
    pub fn find_candidates(language: Language, context: BuildContext<'a>) -> Result<Vec<Self>> {
        let (variable, standard_names): (_, &[&str]) = match language {
            Language::Rust => ("RUSTC", &["rustc"]),
            Language::Cpp => ("CXX", &["g++", "clang++"]),
            Language::C => ("CC", &["gcc", "clang"]),
            // On Windows, `python3` is usually a stub that opens the Microsoft Store.
            Language::Python if cfg!(windows) => ("PYTHON", &["py", "python", "python3"]),
            Language::Python => ("PYTHON", &["python3", "python"]),
        };
        let value = env::var(variable).unwrap_or_default();
        let value = value.trim().trim_matches('"');
        let names = if value.is_empty() { standard_names } else { &[value] };
        let commands = names.iter().flat_map(|name| resolve_commands(name));
        let compilers = Vec::from_iter(commands.map(|command| Compiler {
            language,
            context,
            command,
            version: OnceLock::new(),
        }));
        if compilers.is_empty() {
            let names = escape_bytes(names.join("` or `"));
            let hint = format!("hint: install it, or set {variable} to its path");
            return Err(format!("cannot find `{names}`\n  {hint}").into());
        }
        Ok(compilers)
    }

    /// Returns the compiler's version text. An error means that it does not work at all.
    pub fn get_version(&self) -> Result<String> {
        let flag = if self.language == Language::Rust { "-vV" } else { "--version" };
        self.version.get_or_init(|| self.run_query(flag, b"")).clone()
    }

    /// Runs the compiler with the single argument `flag` on `input`, and returns its stdout.
    pub fn run_query(&self, flag: &str, input: &[u8]) -> Result<String> {
        let result = self.context.pool.execute_job(&self.create_job(&[flag.into()]), input)?;
        let Some(failure) = result.failure else {
            return Ok(String::from_utf8_lossy_owned(result.output));
        };
        let executable = format_path(&self.command[0]);
        let message = format!("`{executable} {flag}` failed: {}", describe_failure(failure));
        Err(append_excerpt(&message, &[result.output, result.stderr].concat()).into())
    }

    /// Returns a hash that, together with the version, identifies this compiler.
    pub fn compute_cache_key(&self) -> u64 {
        compute_hash((&self.command, hash_metadata(self.command[0].as_ref())))
    }

    /// Creates a job that runs the compiler with `arguments` in the current directory.
    pub fn create_job(&self, arguments: &[OsString]) -> Job<'static> {
        let mut job = Job {
            command: [&self.command, arguments].concat(),
            limits: COMPILER_LIMITS,
            working_directory: Some(".".as_ref()),
            ..Job::default()
        };
        if cfg!(windows) {
            // MinGW's subprograms load their DLLs from the `PATH`, so its directory goes first.
            let mut search_path = OsString::from(Path::new(&self.command[0]).with_file_name(""));
            search_path.push(";");
            search_path.push(env::var_os("PATH").unwrap_or_default());
            job.environment.push(("PATH".into(), search_path));
        }
        job
    }

    /// Executes `job` on `input`, with temporary files in `directory`, and returns its warnings.
    /// If it fails, the error is an `Error::Compile` for `source_path`.
    pub fn compile_source(
        &self,
        mut job: Job,
        input: &[u8],
        source_path: &Path,
        directory: &Path,
    ) -> Result<Vec<u8>> {
        job.environment.extend(["TMPDIR", "TMP", "TEMP"].map(|it| (it.into(), directory.into())));
        // Parallel runs of Microsoft's linker would share a PDB server that dies with the first.
        job.environment.push(("_MSPDBSRV_ENDPOINT_".into(), get_file_name(directory).into()));
        let result = self.context.pool.execute_job(&job, input)?;
        let Some(failure) = result.failure else { return Ok(result.stderr) };

        // A full disk makes a compiler fail just as an invalid source does.
        let padding_path = directory.join("padding");
        write_file(&padding_path, vec![0; MIN_FREE_BYTES])?;
        _ = fs::remove_file(padding_path);

        let has_diagnostics = result.get_exit_code().is_some() && !result.stderr.is_empty();
        let mut diagnostics = result.stderr;
        if !has_diagnostics {
            diagnostics
                .extend(format!("the compiler failed: {}", describe_failure(failure)).bytes());
        }
        Err(Error::Compile { path: source_path.into(), diagnostics })
    }
}

pub fn split_arguments(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}

/// Returns every command that `text` may mean. Spaces are part of the path if that file exists,
/// and otherwise separate arguments, as in `ccache g++`.
fn resolve_commands(text: &str) -> Vec<Vec<OsString>> {
    let (name, arguments) = match text.split_once(' ') {
        Some(parts) if find_executables(text).is_empty() => parts,
        _ => (text, ""),
    };
    let create_command = |path: PathBuf| [vec![path.into()], split_arguments(arguments)].concat();
    find_executables(name).into_iter().map(create_command).collect()
}

/// Returns the absolute path of every executable that `name` may mean, in `PATH` order.
fn find_executables(name: &str) -> Vec<PathBuf> {
    let has_suffix = WINDOWS_SUFFIXES.iter().any(|suffix| name.to_lowercase().ends_with(suffix));
    let suffixes: &[&str] = if cfg!(windows) && !has_suffix { &WINDOWS_SUFFIXES } else { &[""] };
    let directories = match Path::new(name).components().count() {
        1 => env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
        _ => vec![PathBuf::new()],
    };
    let mut executables = Vec::new();
    for directory in directories {
        let paths = suffixes.iter().map(|suffix| directory.join(format!("{name}{suffix}")));
        executables.extend(paths.filter(|path| path.is_file()).flat_map(path::absolute));
    }
    executables
}
