//! `judge run`.

use crate::support::{CommandOutput, EXIT_FAILURE, TestDirectory, run_with_stdin};

fn run_scripted_program(directory: &TestDirectory, input: &str) -> CommandOutput {
    run_with_stdin(&mut directory.create_command("run SCRIPTED"), input)
}

/// Asserts that `judge run` fails on the Rust `source`, with `substrings` on stderr only.
#[track_caller]
fn assert_fails_on_stderr(source: &str, substrings: &[&str]) {
    let output = TestDirectory::new().write_file("a.rs", source).run_judge("run a.rs");
    output.assert_exit_code(EXIT_FAILURE).assert_stderr_contains(substrings).assert_stdout_eq("");
}

#[test]
fn forwards_streams_unchanged() {
    let text = "1\t \r\n\x1b[0m".repeat(100_000);
    let output = run_scripted_program(&TestDirectory::new(), &format!("echo\n{text}"));
    assert!(output.assert_success().stdout == text);
    assert_eq!(output.stderr, "");
}

#[test]
fn reports_re_on_stderr() {
    let output = run_scripted_program(&TestDirectory::new(), "exit 3");
    output.assert_exit_code(EXIT_FAILURE).assert_stderr_contains(&["RE", "exit code 3"]);
    output.assert_stdout_eq("ok\n");
}

#[test]
fn reports_ce_on_stderr() {
    assert_fails_on_stderr("fn main(", &["CE"]);
}

#[test]
fn reports_warnings_on_stderr() {
    assert_fails_on_stderr(
        "fn main() { let unused = 1; panic!() }",
        &["--debug", "unused variable"],
    );
}

#[test]
fn isolates_working_directory() {
    let directory = TestDirectory::new();
    let output = run_scripted_program(directory.write_file("1.out", "3"), "create-file 1.out");
    output.assert_success().assert_stderr_contains(&["1.out"]);
    assert_eq!(directory.read_file("1.out"), "3");
    assert_eq!(directory.list_directory("tmp"), [""; 0]);
}
