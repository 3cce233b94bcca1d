//! The testlib checker protocol, and the sanity check that precedes it.

use crate::support::{
    CommandOutput, EXIT_FAILURE, EXIT_INTERNAL_ERROR, EXIT_SUCCESS, TestDirectory,
    is_tool_available,
};

/// Occurs only in the error for a checker that rejects no invalid output.
const SANITY_CHECK_ERROR: [&str; 3] = ["c.py", "-987654321", "check INPUT OUTPUT ANSWER"];

/// Judges a program that prints `output`, which is also the scripted checker's script.
fn judge_with_scripted_checker(output: &str, answer: &str) -> CommandOutput {
    let directory = TestDirectory::new();
    directory.write_case("data/1", format!("\u{feff}echo\n{output}"), format!("\u{feff}{answer}"));
    directory.judge_scripted_program("--checker CHECKER")
}

/// Writes the checker `c.py`, in whose `body` the lists `input`, `output` and `answer` hold tokens.
fn write_checker<'a>(directory: &'a TestDirectory, body: &str) -> &'a TestDirectory {
    let prelude = "input, output, answer = (open(path).read().split() for path in sys.argv[1:])";
    directory.write_file("c.py", format!("import sys\n{prelude}\n{body}"))
}

/// Judges a program that prints `output` with the checker `body`, as in `write_checker`.
fn judge_with_python_checker(body: &str, output: &str, answer: &str) -> CommandOutput {
    let directory = TestDirectory::new();
    write_checker(&directory, body).write_case("data/1", format!("echo\n{output}"), answer);
    directory.judge_scripted_program("--checker c.py")
}

#[test]
fn passes_input_output_answer_without_bom() {
    let output = judge_with_scripted_checker("1 FILES", "key");
    output.assert_failure(&[r#"["echo\n1 FILES", "1 FILES", "key"]"#]);
}

#[test]
fn maps_exit_code_to_verdict() {
    for (output, exit_code, substring) in [
        ("0", EXIT_SUCCESS, "1 passed"),
        ("0 points 0 and 1 are joined", EXIT_SUCCESS, "1 passed"),
        ("1", EXIT_FAILURE, "WA"),
        ("2", EXIT_FAILURE, "WA"),
        ("3", EXIT_INTERNAL_ERROR, "exit code 3"),
        ("7 no score", EXIT_INTERNAL_ERROR, "exit code 7"),
    ] {
        judge_with_scripted_checker(output, "0").assert_result(exit_code, &[substring]);
    }
}

#[test]
fn summarizes_rejection_without_feedback() {
    judge_with_scripted_checker("2", "0").assert_summary_contains(&["checker"]);
}

#[test]
fn accepts_full_score() {
    for (output, answer) in [
        ("7 points 1 correct", "0"),
        ("7 points 1", "3 the answer is not a valid output"),
        ("100 partially correct (100)", "0"),
    ] {
        judge_with_scripted_checker(output, answer).assert_all_passed(1);
    }
}

#[test]
fn reports_partial_score_as_wa() {
    for (output, answer) in [
        ("7 points 0.5 half correct", "0"),
        ("7 points 0", "7 points 0"),
        ("7 points 0.5", "7 points 0.5"),
        ("0 partially correct (0) all incorrect", "0"),
        ("99 partially correct (99)", "0"),
    ] {
        let (_, feedback) = output.split_once(' ').unwrap();
        judge_with_scripted_checker(output, answer).assert_failure(&["WA", feedback]);
    }
}

#[test]
fn rejects_score_scale_above_one() {
    for output in ["7 points 0", "7 points 1", "7 points 100"] {
        judge_with_scripted_checker(output, "7 points 100")
            .assert_internal_error(&["score of 100"]);
    }
}

#[test]
fn rejects_nan_score() {
    judge_with_scripted_checker("7 points nan", "0").assert_internal_error(&["NaN"]);
}

#[test]
fn validates_score_scale_for_each_case() {
    if !is_tool_available("python3") {
        return;
    }
    let directory = TestDirectory::new();
    let score = "sum(actual == expected for actual, expected in zip(output, answer))";
    write_checker(&directory, &format!("print('points', {score}, file=sys.stderr)\nsys.exit(7)"));
    // The first case has the longest answer and a full score of 1, so the sanity check passes.
    directory.write_case("data/1", "echo\n5555555", "5555555");
    directory.judge_scripted_program("--checker c.py").assert_success();
    directory.write_case("data/2", "echo\n5 0 0", "5 6 7");
    let output = directory.judge_scripted_program("--checker c.py");
    output.assert_internal_error(&["score of 3"]).assert_verdicts(&["1 AC"]);
}

#[test]
fn reports_python_traceback_as_internal_error() {
    if is_tool_available("python3") {
        judge_with_python_checker("1 / 0", "1", "1").assert_internal_error(&["ZeroDivisionError"]);
    }
}

#[test]
fn detects_traceback_after_long_stderr() {
    if is_tool_available("python3") {
        let body = "import json\nprint('log\\n' * 5000, file=sys.stderr)\njson.loads('')";
        judge_with_python_checker(body, "1", "1")
            .assert_internal_error(&["c.py", "JSONDecodeError"]);
    }
}

#[test]
fn reports_python_system_exit_as_wa() {
    if is_tool_available("python3") {
        judge_with_python_checker("raise SystemExit('no')", "1", "1").assert_failure(&["WA"]);
    }
}

#[test]
fn shows_stdout_of_failed_checker() {
    if is_tool_available("python3") {
        let body = "print('progress')\nsys.exit(3 if output == answer else 1)";
        let output = judge_with_python_checker(body, "5", "5");
        output.assert_internal_error(&["c.py", "exit code 3\n    progress"]);
    }
}

#[test]
fn rejects_checker_of_other_protocol() {
    if !is_tool_available("python3") {
        return;
    }
    let directory = TestDirectory::new();
    directory.install_scripted_program("submission").write_case("data/1", "echo\n4", "3");
    let printed_score_error = ["c.py", "exited with 0", "check INPUT OUTPUT ANSWER"];
    for (body, error) in [
        // CMS protocol: the score is on stdout.
        ("print(int(output == answer))", printed_score_error),
        // The same, with a crash on non-numeric output.
        ("print(int(int(output[0]) == int(answer[0])))", printed_score_error),
        // HUSTOJ protocol: the third file is the output, and is checked against the input alone.
        ("sys.exit(input[-1] != '4' and int(answer[0]) < 0)", SANITY_CHECK_ERROR),
    ] {
        let output = write_checker(&directory, body).judge_scripted_program("--checker c.py");
        output.assert_internal_error(&error).assert_verdicts(&[]);
        let arguments =
            "submission.EXE --against SCRIPTED --generator GENERATOR --samples data --checker c.py";
        directory.run_stress("echo\nSEED", arguments).assert_internal_error(&error);
    }
}

#[test]
fn does_not_count_crash_as_rejection() {
    if is_tool_available("python3") {
        let output =
            judge_with_python_checker("print('progress')\nassert output == answer", "5", "5");
        output.assert_internal_error(&SANITY_CHECK_ERROR);
        output.assert_stderr_contains(&["progress", "AssertionError"]);
    }
}

#[test]
fn rejects_checker_that_only_validates_format() {
    if is_tool_available("python3") {
        let body = "if output[:2] != ['Case', '1:']: sys.exit(1)\nprint(output == answer)";
        let output = judge_with_python_checker(body, "Case 1: 4", "Case 1: 5");
        output.assert_internal_error(&SANITY_CHECK_ERROR);
    }
}

#[test]
fn allows_case_without_invalid_output() {
    if is_tool_available("python3") {
        let directory = TestDirectory::new();
        directory.write_case("data/1", "echo\nother", "any");
        directory.write_case("data/2", "echo\n3 4 5", "3 4 5");
        write_checker(&directory, "sys.exit(answer != ['any'] and output != answer)");
        directory.judge_scripted_program("--checker c.py").assert_all_passed(2);
    }
}

/// Creates a checker that accepts any number absent from the input, so that among the replacement
/// values only `1` on `data/2` is rejected.
fn create_absent_number_problem() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "count-bytes 4 6", "5");
    directory.write_case("data/2", "count-bytes 1 4", "2");
    write_checker(&directory, "sys.exit(output[0] in input)");
    directory
}

#[test]
fn ignores_case_filter_in_sanity_check() {
    if is_tool_available("python3") {
        let directory = create_absent_number_problem();
        directory.judge_scripted_program("--checker c.py").assert_all_passed(2);
        directory.judge_scripted_program("--checker c.py --case 1").assert_all_passed(1);
    }
}

#[test]
fn uses_stored_cases_in_stress_sanity_check() {
    if !is_tool_available("python3") {
        return;
    }
    let directory = create_absent_number_problem();
    directory.install_scripted_program("submission");
    let run_stress = |test_directory: &str| {
        let programs = "submission.EXE --against SCRIPTED --generator GENERATOR --checker c.py";
        let arguments = format!("{programs} --runs 3 --samples {test_directory}");
        directory.run_stress("count-bytes SEED", &arguments)
    };
    run_stress("data").assert_success();
    run_stress("new").assert_internal_error(&SANITY_CHECK_ERROR).assert_stderr_contains(&[" 3 "]);
}

/// Compares only as many tokens as the output has.
const ZIP_CHECKER: &str =
    "sys.exit(any(actual != expected for actual, expected in zip(output, answer)))";

#[test]
fn rejects_checker_accepting_truncated_answer() {
    if is_tool_available("python3") {
        let output = judge_with_python_checker(ZIP_CHECKER, "", "1.414214");
        output.assert_internal_error(&["c.py", "zip", "INPUT ANSWER OUTPUT"]).assert_verdicts(&[]);
    }
}

#[test]
fn truncates_longest_sampled_answer() {
    if !is_tool_available("python3") {
        return;
    }
    let directory = TestDirectory::new();
    for (name, answer) in [("data/1", "5"), ("data/2", "5 6 7"), ("data/3", "8")] {
        directory.write_case(name, format!("echo\n{answer}"), answer);
    }
    // Only the longest answer is not empty after the truncation.
    write_checker(&directory, &format!("if not output: sys.exit(1)\n{ZIP_CHECKER}"));
    directory.judge_scripted_program("--checker c.py").assert_internal_error(&["c.py", "zip"]);
    // A sound checker may accept an empty output for a short answer.
    write_checker(&directory, "sys.exit(output != answer and (output != [] or len(answer) > 1))");
    directory.judge_scripted_program("--checker c.py").assert_all_passed(3);
}

#[test]
fn accepts_checker_for_empty_answers() {
    if is_tool_available("python3") {
        judge_with_python_checker("sys.exit(output not in ([], ['7']))", "7", "").assert_success();
    }
}

/// Judges the output `6` against the answer `5`. The checker executes `on_output` for `6`, and
/// `on_answer` for `5`, and exits with 0 for both. It rejects anything else.
fn judge_with_printing_checker(on_output: &str, on_answer: &str) -> CommandOutput {
    let body = format!(
        "if output == ['6']: {on_output}\nelif output == answer: {on_answer}\nelse: sys.exit(1)"
    );
    judge_with_python_checker(&body, "6", "5")
}

#[test]
fn rejects_exit_code_0_with_printed_rejection() {
    if !is_tool_available("python3") {
        return;
    }
    for line in ["WA", "WRONG", "wrong answer 1st numbers differ", "Wrong Answer", "0", "0.5"] {
        let output = judge_with_printing_checker(&format!("print('{line}')"), "print(1)");
        output.assert_internal_error(&["c.py", line]).assert_verdicts(&[]);
    }
}

#[test]
fn accepts_exit_code_0_with_other_feedback() {
    if !is_tool_available("python3") {
        return;
    }
    for statement in [
        "print('AC')",
        "print('WARNING: trailing space')",
        "print('ok\\nWA')",
        "print('WA', file=sys.stderr)",
        "print(1)",
        "print(-1)",
        "print('0 differences')",
    ] {
        judge_with_printing_checker(statement, "pass").assert_all_passed(1);
    }
}

#[test]
fn accepts_printed_number_that_answer_also_gets() {
    if is_tool_available("python3") {
        // These are an absolute error and a cost, not scores.
        judge_with_printing_checker("print(1e-7)", "print(0.0)").assert_all_passed(1);
        judge_with_printing_checker("print(0)", "print(0)").assert_all_passed(1);
    }
}

#[test]
fn accepts_minimization_checker() {
    if !is_tool_available("python3") {
        return;
    }
    let body = "cost, optimum = int(output[0]), int(answer[0])
sys.exit(3 if cost < optimum else 1 if cost > optimum else 0)";
    judge_with_python_checker(body, "5", "5").assert_all_passed(1);
    judge_with_python_checker(body, "6", "5").assert_failure(&["WA"]);
    judge_with_python_checker(body, "4", "5").assert_internal_error(&["exit code 3"]);
}

#[test]
fn accepts_exit_code_3_for_every_replacement() {
    if is_tool_available("python3") {
        let body = "sys.exit(0 if output == answer else 3)";
        judge_with_python_checker(body, "5", "5").assert_all_passed(1);
    }
}

#[test]
fn rejects_exit_code_3_for_some_replacements() {
    if is_tool_available("python3") {
        let body = "if int(output[0]) < int(answer[0]): sys.exit(3)\nprint(output == answer)";
        judge_with_python_checker(body, "6", "5").assert_internal_error(&SANITY_CHECK_ERROR);
    }
}

/// Returns the outputs that a checker gets, one for each call, on `case_count` passing cases.
/// The checker rejects an output if the Python expression `is_rejected` is true.
fn record_checker_calls(is_rejected: &str, case_count: usize) -> Vec<String> {
    let directory = TestDirectory::new();
    for index in 0..case_count {
        directory.write_case(&format!("data/{index}"), "echo\n5", "5");
    }
    let log_path = directory.0.join("calls");
    let body = format!("print(*output, file=open({log_path:?}, 'a'))\nsys.exit({is_rejected})");
    let output = write_checker(&directory, &body).judge_scripted_program("--checker c.py --jobs 1");
    output.assert_all_passed(case_count);
    directory.read_file("calls").lines().map(String::from).collect()
}

/// A real checker can take half a minute on the value 987654321.
#[test]
fn tries_large_replacement_last() {
    if !is_tool_available("python3") {
        return;
    }
    let list_replacements = |is_rejected| {
        let mut calls = record_checker_calls(is_rejected, 1);
        calls.retain(|output| !output.is_empty() && output != "5");
        calls
    };
    assert_eq!(list_replacements("output != answer"), ["0"]);
    let replacements = list_replacements("not output or int(output[0]) > 5");
    assert_eq!(replacements, ["0", "1", "-987654321", "987654321"]);
}

#[test]
fn keeps_sanity_check_cost_independent_of_case_count() {
    if is_tool_available("python3") {
        let [small_overhead, large_overhead] = [11, 22].map(|case_count| {
            record_checker_calls("output != answer", case_count).len() - case_count
        });
        assert_eq!(small_overhead, large_overhead);
    }
}

#[test]
fn finds_counterexample_before_sampled_reference_failure() {
    if !is_tool_available("python3") {
        return;
    }
    let directory = TestDirectory::new();
    write_checker(&directory, "sys.exit(output != answer)");
    directory.write_file("reference.py", "size = int(input())\nassert size < 50\nprint(size)");
    directory.write_file("wrong.py", "print(int(input()) + 1)");
    let arguments = "wrong.py --against reference.py --generator GENERATOR --checker c.py";
    let output = directory.run_stress("SIZE", &format!("{arguments} --samples data"));
    output.assert_failure(&["WA", "saved data/stress-001.in"]);
}
