//! The rules for a reference solution's output, which `answer` and `stress` share.

use std::env::consts::EXE_SUFFIX;

use crate::setup::FAULTY_ADDER;
use crate::support::{CommandOutput, TestDirectory, is_tool_available};

/// Asserts that both commands reject `reference` on `input` with `substrings`, and save nothing.
#[track_caller]
fn assert_reference_rejected(
    directory: &TestDirectory,
    reference: &str,
    input: &str,
    substrings: &[&str],
) {
    directory.write_file("data/1.in", input).install_binary(FAULTY_ADDER, "submission");
    let stress_arguments = format!(
        "submission.EXE --against {reference} --generator GENERATOR --samples data --runs 1"
    );
    for output in [
        directory.run_judge(&format!("answer {reference} --samples data")),
        directory.run_stress(input, &stress_arguments),
    ] {
        output.assert_internal_error(substrings);
        assert_eq!(directory.list_directory("data"), ["1.in"]);
    }
}

/// Creates the problem `scripted`, whose model solution reads its input and executes the Rust
/// `statement`, and the input `data/1.in`, for which the scripted program prints `0.3334`.
fn create_problem_with_model(statement: &str) -> TestDirectory {
    let directory = TestDirectory::with_repository();
    let source = format!("fn main() {{ std::io::stdin().lines().next(); {statement}; }}");
    directory.remove_file(&format!("solutions/scripted{EXE_SUFFIX}"));
    directory.write_file("solutions/scripted.rs", source).write_file("data/1.in", "echo\n0.3334");
    directory
}

fn answer_with_named_reference(directory: &TestDirectory) -> CommandOutput {
    directory.run_judge("answer scripted SCRIPTED --samples data")
}

#[test]
fn rejects_python_traceback_with_exit_code_0() {
    if !is_tool_available("python3") {
        return;
    }
    let source = "import threading
def solve():
    for divisor in input().split():
        print(4 // int(divisor))
threading.Thread(target=solve).start()";
    let directory = TestDirectory::new();
    directory.write_file("reference.py", source);
    assert_reference_rejected(&directory, "reference.py", "2 0 1", &["ZeroDivisionError"]);
}

#[test]
fn rejects_rust_panic_with_exit_code_0() {
    let directory = TestDirectory::new();
    directory.install_binary(FAULTY_ADDER, "panic-in-thread");
    let substrings = ["the second line is missing"];
    assert_reference_rejected(&directory, "panic-in-thread.EXE", "1 2", &substrings);
}

#[test]
fn rejects_reference_without_any_output() {
    let directory = TestDirectory::new();
    directory.install_binary(FAULTY_ADDER, "empty-output");
    assert_reference_rejected(&directory, "empty-output.EXE", "1 2", &["empty-output"]);
}

#[test]
fn rejects_empty_answer_despite_stored_answer() {
    let directory = TestDirectory::new();
    directory.install_binary(FAULTY_ADDER, "empty-output");
    directory.write_case("data/1", "1 2", "3\n2").write_file("data/2.in", "3 4");
    directory.run_judge("answer empty-output.EXE --samples data").assert_internal_error(&["empty"]);
    assert_eq!(directory.list_directory("data"), ["1.in", "1.out", "2.in"]);
}

#[test]
fn saves_empty_answer_before_nonempty_answer() {
    let directory = TestDirectory::new();
    directory.write_file("data/1.in", "echo").write_file("data/2.in", "ok");
    let output = directory.run_judge("answer SCRIPTED --samples data");
    output.assert_success().assert_line_contains(&["wrote data/1.out", "empty"]);
    assert_eq!(
        [directory.read_file("data/1.out"), directory.read_file("data/2.out")],
        ["", "ok\n"]
    );
}

#[test]
fn saves_empty_answer_after_output_on_answered_input() {
    for options in ["", "--case 1"] {
        let directory = TestDirectory::new();
        directory.write_file("data/1.in", "echo").write_case("data/2", "ok", "ok");
        directory.run_judge(&format!("answer SCRIPTED --samples data {options}")).assert_success();
        assert_eq!(directory.read_file("data/1.out"), "");
    }
}

#[test]
fn saves_counterexample_with_empty_answer() {
    if !is_tool_available("python3") {
        return;
    }
    let directory = TestDirectory::new();
    directory.write_file("reference.py", "for number in range(2, int(input()) + 1): print(number)");
    directory.write_file("wrong.py", "for number in range(1, int(input()) + 1): print(number)");
    let arguments = "wrong.py --against reference.py --generator GENERATOR --samples data";
    directory.run_stress("SIZE", arguments).assert_failure(&["saved data/stress-001.in"]);
    assert_eq!(directory.read_file("data/stress-001.out"), "");
}

#[test]
fn skips_answer_contradicting_model_solution() {
    let directory = TestDirectory::with_stress_repository();
    directory
        .write_file("data/1.in", "fail-from-size 5 4")
        .write_file("data/2.in", "fail-from-size 5 6");
    let output = directory.run_judge("answer scripted faulty.EXE --samples data");
    output.assert_internal_error(&["data/2.in", "faulty", "solutions/scripted"]);
    assert_eq!(directory.list_directory("data"), ["1.in", "1.out", "2.in"]);
}

#[test]
fn compares_with_model_solution_by_problem_rules() {
    let directory = create_problem_with_model(r#"println!("0.3333")"#);
    answer_with_named_reference(&directory).assert_internal_error(&["data/1.in"]);
    directory.write_file("problems/scripted/limits.txt", "tolerance = 1e-3");
    answer_with_named_reference(&directory).assert_success();
    assert_eq!(directory.read_file("data/1.out"), "0.3334");

    if is_tool_available("python3") {
        let checker = "import sys\nsys.exit(not open(sys.argv[2]).read().startswith('0.33'))";
        directory.remove_file("data/1.out").remove_file("problems/scripted/limits.txt");
        directory.write_file("problems/scripted/check.py", checker);
        answer_with_named_reference(&directory).assert_success();
        assert_eq!(directory.read_file("data/1.out"), "0.3334");
    }
}

#[test]
fn saves_answer_that_model_solution_cannot_compute() {
    let directory = create_problem_with_model("std::process::abort()");
    answer_with_named_reference(&directory).assert_success();
    assert_eq!(directory.read_file("data/1.out"), "0.3334");
}

#[test]
fn treats_model_solution_path_as_model_solution() {
    let directory = TestDirectory::with_stress_repository();
    directory.write_file("data/1.in", "write-stderr");
    let model_path = "./solutions/scripted.EXE";
    for output in [
        directory.run_judge(&format!("answer scripted {model_path} --samples data")),
        directory.run_stress(
            "write-stderr SEED",
            &format!("scripted faulty.EXE --against {model_path} --samples data --runs 5"),
        ),
    ] {
        output.assert_internal_error(&["debugging"]);
        assert_eq!(directory.list_directory("data"), ["1.in"]);
    }
}
