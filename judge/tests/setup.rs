//! Test data, programs and command shortcuts that only the judge's tests use.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::process::Command;
use std::sync::LazyLock;

use crate::support::{
    CommandOutput, EXIT_SUCCESS, SCRIPTED_PROGRAM, TEMPLATE_GENERATOR, TestDirectory,
    compile_fixture, read_repository_file, report_skipped_test, run_with_stdin,
};

pub const FAULTY_ADDER: &str = "judge/tests/fixtures/faulty_adder.rs";
pub const FAULTY_CHECKER: &str = "judge/tests/fixtures/faulty_checker.rs";

/// The build cache of a `TestDirectory` that is not a repository.
pub const CACHE_DIRECTORY: &str =
    if cfg!(target_os = "macos") { "cache/Library/Caches/oj-judge" } else { "cache/oj-judge" };

impl TestDirectory {
    /// Creates the test case `data/1`, with an empty input and the answer `1`.
    pub fn with_single_case() -> TestDirectory {
        let directory = TestDirectory::new();
        directory.write_case("data/1", "", "1");
        directory
    }

    /// Creates the problem `scripted`, with one test case and the compiled scripted program as its
    /// model solution.
    pub fn with_repository() -> TestDirectory {
        let directory = TestDirectory::new();
        directory.install_scripted_program("solutions/scripted");
        directory.write_case("samples/scripted/1", "echo\n1\n", "1\n");
        directory
    }

    /// Creates `with_repository`, with the model solution as source code for the judge to build.
    pub fn with_source_repository() -> TestDirectory {
        let directory = TestDirectory::with_repository();
        directory.remove_file(&format!("solutions/scripted{EXE_SUFFIX}"));
        directory.write_file("solutions/scripted.rs", read_repository_file(SCRIPTED_PROGRAM));
        directory
    }

    /// Creates `with_repository`, with a generator and the submission `faulty`.
    pub fn with_stress_repository() -> TestDirectory {
        let directory = TestDirectory::with_repository();
        directory.install_binary(TEMPLATE_GENERATOR, "problems/scripted/generate");
        directory.install_scripted_program("faulty");
        directory
    }

    /// Writes `{stem}.in` and `{stem}.out`.
    pub fn write_case(
        &self,
        stem: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) -> &TestDirectory {
        self.write_file(&format!("{stem}.in"), input).write_file(&format!("{stem}.out"), answer)
    }

    pub fn write_preserving_mtime(&self, path: &str, content: &str) -> &TestDirectory {
        let modified_time = self.0.join(path).metadata().unwrap().modified().unwrap();
        self.write_file(path, content);
        let file = File::options().write(true).open(self.0.join(path)).unwrap();
        file.set_modified(modified_time).unwrap();
        self
    }

    /// Writes an executable `sh` script, and returns its absolute path.
    #[cfg(unix)]
    pub fn write_script(&self, path: &str, body: &str) -> std::path::PathBuf {
        use std::os::unix::fs::PermissionsExt;
        let path = self.write_file(path, format!("#!/bin/sh\n{body}\n")).0.join(path);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// Writes `data/1` and `data/2`, which both pass only if they execute concurrently.
    /// Each execution appends one byte to the file `barrier`.
    pub fn write_barrier_cases(&self) -> &TestDirectory {
        let input = self.format_file_command("wait-at-barrier", "barrier");
        self.write_case("data/1", &input, "ok").write_case("data/2", &input, "ok")
    }

    /// Returns the scripted program's `command`, with the absolute form of `path` as its argument.
    pub fn format_file_command(&self, command: &str, path: &str) -> String {
        format!("{command} {}", self.0.join(path).display())
    }

    pub fn remove_file(&self, path: &str) -> &TestDirectory {
        fs::remove_file(self.0.join(path)).unwrap();
        self
    }

    /// Installs the compiled `fixture` at `stem` plus the platform's executable suffix.
    pub fn install_binary(&self, fixture: &str, stem: &str) -> &TestDirectory {
        let executable = compile_fixture(fixture);
        let destination = self.0.join(format!("{stem}{EXE_SUFFIX}"));
        fs::create_dir_all(destination.parent().unwrap()).unwrap();
        // Writing to an earlier link would modify the fixture for every test.
        _ = fs::remove_file(&destination);
        // A hard link avoids ETXTBSY: another test's child could inherit a copy's descriptor.
        if fs::hard_link(&executable, &destination).is_err() {
            fs::copy(executable, destination).unwrap();
        }
        self
    }

    pub fn install_scripted_program(&self, stem: &str) -> &TestDirectory {
        self.install_binary(SCRIPTED_PROGRAM, stem)
    }

    /// Runs `judge(arguments)` with the environment variable `name` set to `value`.
    pub fn judge_with_env(
        &self,
        name: &str,
        value: impl AsRef<OsStr>,
        arguments: &str,
    ) -> CommandOutput {
        run_with_stdin(self.create_command(arguments).env(name, value), "")
    }

    /// Judges the scripted program on the directory `data`.
    pub fn judge_scripted_program(&self, options: &str) -> CommandOutput {
        self.run_judge(&format!("SCRIPTED --samples data {options}"))
    }

    /// Runs `judge stress` with `template` as the template generator's input format.
    pub fn run_stress(&self, template: &str, arguments: &str) -> CommandOutput {
        self.judge_with_env("TEMPLATE", template, &format!("stress {arguments}"))
    }

    /// Runs `script` with `sh`. In it, `$0` is the judge and `$1` is the scripted program.
    #[cfg(unix)]
    pub fn run_shell(&self, script: &str) -> CommandOutput {
        let mut shell = self.create_isolated_command("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_judge")]);
        run_with_stdin(shell.arg(compile_fixture(SCRIPTED_PROGRAM)), "")
    }
}

/// Polls `condition` until it is true. Panics after at least 30 s.
#[cfg(unix)]
#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let is_satisfied = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        condition()
    });
    assert!(is_satisfied, "timeout in wait_until");
}

/// Returns whether plain rustc gives a backtrace with line numbers, and otherwise skips the test.
/// Under Wine it does not.
pub fn has_backtrace_lines() -> bool {
    static HAS_LINES: LazyLock<bool> = LazyLock::new(|| {
        let directory = TestDirectory::new();
        let source = r#"fn main() { print!("{}", std::backtrace::Backtrace::force_capture()) }"#;
        directory.write_file("probe.rs", source);
        let mut rustc = Command::new("rustc");
        rustc.args(["-g", "probe.rs"]).current_dir(&directory.0);
        run_with_stdin(&mut rustc, "").assert_exit_code(EXIT_SUCCESS);
        let mut probe = Command::new(directory.0.join("probe"));
        run_with_stdin(&mut probe, "").stdout.contains("probe.rs:1")
    });
    if !*HAS_LINES {
        report_skipped_test("backtraces with line numbers");
    }
    *HAS_LINES
}
