//! `judge explain`, with the scripted program as the explainer.

use std::io::{self, Read};
use std::process::Stdio;

use crate::support::{CommandOutput, TestDirectory, run_with_stdin};

const MAX_INPUT_BYTES: usize = 64 << 20;

fn create_problem() -> TestDirectory {
    let directory = TestDirectory::with_repository();
    directory.install_scripted_program("problems/scripted/explain");
    directory
}

fn explain_stdin(input: &str) -> CommandOutput {
    run_with_stdin(&mut create_problem().create_command("explain scripted"), input)
}

#[test]
fn reads_file_without_bom() {
    let output = create_problem()
        .write_file("a.in", "\u{feff}echo\ntext")
        .run_judge("explain scripted a.in");
    output.assert_success().assert_stdout_eq("text\n");
}

#[test]
fn reads_stdin() {
    explain_stdin("echo\ntext").assert_success().assert_stdout_eq("text\n");
}

#[test]
fn escapes_control_characters() {
    explain_stdin("echo\ntext\x1b").assert_success().assert_stdout_eq("text\\u{1b}\n");
}

#[test]
fn forwards_validation_error() {
    let output = explain_stdin("invalid");
    output.assert_internal_error(&["unknown command"]).assert_not_contains("error:");
}

#[test]
fn reports_explainer_failure() {
    explain_stdin("exit 3").assert_internal_error(&["problems/scripted/explain", "exit code 3"]);
}

#[test]
fn limits_input_file_to_64_mib() {
    let directory = create_problem();
    let mut input = b"count-bytes\n".to_vec();
    input.resize(MAX_INPUT_BYTES, b'x');
    let output = directory.write_file("a.in", &input).run_judge("explain scripted a.in");
    output.assert_success().assert_stdout_eq("67108864\n");
    input.push(b'x');
    let output = directory.write_file("a.in", &input).run_judge("explain scripted a.in");
    output.assert_internal_error(&["a.in", "64 MiB"]);
}

#[test]
fn stops_reading_stdin_at_64_mib() {
    let directory = create_problem();
    let mut command = directory.create_command("explain scripted");
    let mut judge = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = io::repeat(b'y').take(1 << 30);
    assert!(io::copy(&mut input, judge.stdin.as_mut().unwrap()).is_err());
    let output = CommandOutput::from(judge.wait_with_output().unwrap());
    output.assert_internal_error(&["stdin", "64 MiB"]);
}
