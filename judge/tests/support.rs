//! Temporary directories, fixtures and process execution. The solutions' tests include this file.

use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::{env, fs, thread};

pub const REPOSITORY_ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub const SCRIPTED_PROGRAM: &str = "judge/tests/fixtures/scripted_program.rs";
pub const SCRIPTED_CHECKER: &str = "judge/tests/fixtures/scripted_checker.rs";
pub const TEMPLATE_GENERATOR: &str = "judge/tests/fixtures/template_generator.rs";

pub const EXIT_SUCCESS: i32 = 0;
pub const EXIT_FAILURE: i32 = 1;
pub const EXIT_INTERNAL_ERROR: i32 = 2;

pub struct CommandOutput {
    /// `None` if a signal terminated the process.
    pub exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for CommandOutput {
    fn from(output: Output) -> CommandOutput {
        CommandOutput {
            exit_code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl CommandOutput {
    #[track_caller]
    pub fn assert_exit_code(&self, expected: i32) -> &CommandOutput {
        assert_eq!(self.exit_code, Some(expected), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn assert_stdout_contains(&self, substrings: &[&str]) -> &CommandOutput {
        self.assert_contains(&self.stdout, substrings)
    }

    #[track_caller]
    pub fn assert_stderr_contains(&self, substrings: &[&str]) -> &CommandOutput {
        self.assert_contains(&self.stderr, substrings)
    }

    /// Asserts `EXIT_INTERNAL_ERROR`, and that stderr contains each of `substrings`.
    #[track_caller]
    pub fn assert_internal_error(&self, substrings: &[&str]) -> &CommandOutput {
        self.assert_exit_code(EXIT_INTERNAL_ERROR).assert_stderr_contains(substrings)
    }

    /// Asserts that `text` contains each of `substrings`, in which `/` also matches `\`.
    #[track_caller]
    pub fn assert_contains(&self, text: &str, substrings: &[&str]) -> &CommandOutput {
        let CommandOutput { stdout, stderr, .. } = self;
        for substring in substrings {
            let is_found = text.contains(substring) || text.replace('\\', "/").contains(substring);
            assert!(is_found, "missing {substring:?}\nstdout:\n{stdout}\nstderr:\n{stderr}");
        }
        self
    }
}

/// Runs `command` to completion with `input` as its stdin.
pub fn run_with_stdin(command: &mut Command, input: impl AsRef<[u8]>) -> CommandOutput {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

pub fn read_repository_file(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY_ROOT).join(path)).unwrap()
}

/// Compiles the Rust file at the repository-relative `path` with overflow checks, once for each
/// test process, and returns the executable.
pub fn compile_fixture(path: &str) -> PathBuf {
    type Executables = HashMap<String, Arc<OnceLock<PathBuf>>>;
    static EXECUTABLES: LazyLock<Mutex<Executables>> = LazyLock::new(Mutex::default);
    let executable = EXECUTABLES.lock().unwrap().entry(path.into()).or_default().clone();
    executable.get_or_init(|| compile_atomically(path)).clone()
}

/// Compiles `path` in a private directory and renames the result, so that a concurrent test
/// process never executes a partial file.
fn compile_atomically(path: &str) -> PathBuf {
    let stem = path.replace(['/', '.'], "-");
    let output_directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let build_directory = output_directory.join(format!("{stem}-{}", process::id()));
    let [temporary_path, executable] =
        [&build_directory, output_directory].map(|parent| parent.join(stem.clone() + EXE_SUFFIX));
    fs::create_dir_all(&build_directory).unwrap();

    let mut rustc = Command::new("rustc");
    rustc.args(["-Copt-level=1", "-Coverflow-checks", "--edition=2021", "-o"]).arg(&temporary_path);
    rustc.arg(Path::new(REPOSITORY_ROOT).join(path));
    run_with_stdin(&mut rustc, "").assert_exit_code(EXIT_SUCCESS);

    fs::rename(temporary_path, &executable).unwrap();
    fs::remove_dir_all(build_directory).unwrap();
    executable
}

/// Returns whether `tool --version` succeeds, and otherwise calls `report_skipped_test`.
pub fn is_tool_available(tool: &str) -> bool {
    let output = Command::new(tool).arg("--version").output();
    let is_available = output.is_ok_and(|output| output.status.success());
    if !is_available {
        report_skipped_test(tool);
    }
    is_available
}

/// Prints that the current test is skipped because `requirement` is missing.
/// Panics instead if `JUDGE_TESTS_SKIP_NOTHING` is set, as it is in CI.
pub fn report_skipped_test(requirement: &str) {
    let test_name = thread::current().name().unwrap_or("unnamed test").to_string();
    let message = format!("{test_name} requires {requirement}");
    assert!(env::var_os("JUDGE_TESTS_SKIP_NOTHING").is_none(), "{message}");
    // The test harness would capture `eprintln!` and discard it, since the test passes.
    _ = writeln!(io::stderr(), "SKIPPED: {message}");
}

/// A temporary directory outside any repository, removed on drop. The judge uses its
/// subdirectories `cache` and `tmp` for builds and temporary files. Methods take relative paths.
pub struct TestDirectory(pub PathBuf);

impl TestDirectory {
    pub fn new() -> TestDirectory {
        static NEXT_INDEX: AtomicUsize = AtomicUsize::new(0);
        let index = NEXT_INDEX.fetch_add(1, Ordering::Relaxed);
        // The spaces expose quoting errors.
        let name = format!("judge test {}-{index}", process::id());
        let directory = TestDirectory(env::temp_dir().join(name));
        fs::create_dir_all(directory.0.join("tmp")).unwrap();
        directory
    }

    /// Writes `content` to `path`, creating its parent directories.
    pub fn write_file(&self, path: &str, content: impl AsRef<[u8]>) -> &TestDirectory {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read_file(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    /// Returns the sorted entry names of the directory `path`, or none if it does not exist.
    pub fn list_directory(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(path)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Returns a `judge` command with `arguments`, which are split at whitespace.
    /// `SCRIPTED`, `CHECKER` and `GENERATOR` expand to the compiled fixtures, and `.EXE` to the
    /// platform's executable suffix.
    pub fn create_command(&self, arguments: &str) -> Command {
        let expand_argument = |argument: &str| match argument {
            "SCRIPTED" => compile_fixture(SCRIPTED_PROGRAM),
            "CHECKER" => compile_fixture(SCRIPTED_CHECKER),
            "GENERATOR" => compile_fixture(TEMPLATE_GENERATOR),
            _ => argument.replace(".EXE", EXE_SUFFIX).into(),
        };
        let mut command = self.create_isolated_command(env!("CARGO_BIN_EXE_judge"));
        command.args(arguments.split_whitespace().map(expand_argument));
        command
    }

    /// Returns a command for `program` whose working, cache and temporary directories are here.
    pub fn create_isolated_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0);
        for variable in ["XDG_CACHE_HOME", "LOCALAPPDATA"] {
            command.env(variable, self.0.join("cache"));
        }
        if cfg!(target_os = "macos") {
            // The cache is below `HOME` on macOS, and rustup must still find its toolchains.
            let default_rustup_home = env::home_dir().unwrap().join(".rustup");
            let rustup_home = env::var_os("RUSTUP_HOME").unwrap_or(default_rustup_home.into());
            command.env("RUSTUP_HOME", rustup_home).env("HOME", self.0.join("cache"));
        }
        command.env("TMPDIR", self.0.join("tmp")).env("TMP", self.0.join("tmp"));
        for variable in ["CARGO_MANIFEST_DIR", "CARGO_MAKE", "CXXFLAGS", "CFLAGS"] {
            command.env_remove(variable);
        }
        command
    }

    /// Runs `command(arguments)` with an empty stdin.
    pub fn run_judge(&self, arguments: &str) -> CommandOutput {
        run_with_stdin(&mut self.create_command(arguments), "")
    }
}

impl Drop for TestDirectory {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}
