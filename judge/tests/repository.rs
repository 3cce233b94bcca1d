//! Problems in a repository: `solutions/`, `samples/` and `--all`.

use crate::support::{TestDirectory, is_tool_available, run_with_stdin};

const EXPECTED_TIMEOUT_COMMENT: &str = "//! Too slow by nature: infinite loop.\n";
const INFINITE_LOOP: &str = "fn main() { loop {} }";

/// Creates the problem `one`, with `source` as the alternative solution `slow.rs`.
fn create_problem_with_alternative(source: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory
        .write_case("samples/one/1", "", "1")
        .write_file("problems/one/limits.txt", "time = 0.1");
    directory.write_file("solutions/one.rs", r#"fn main() { println!("1") }"#);
    directory.write_file("solutions/one/slow.rs", source);
    directory
}

#[test]
fn finds_repository_from_subdirectory() {
    let directory = TestDirectory::with_repository();
    let mut command = directory.create_command("");
    command.current_dir(directory.0.join("samples/scripted"));
    run_with_stdin(&mut command, "").assert_all_passed(1);
}

#[test]
fn reports_incomplete_problems() {
    let directory = TestDirectory::with_repository();
    directory.write_case("samples/unsolved/1", "", "");
    let output = directory.write_file("solutions/untested.rs", "fn main() {}").run_judge("");
    output.assert_internal_error(&["solutions/unsolved.rs", "samples/untested"]);
    output.assert_stdout_contains(&["1 passed"]);
}

#[test]
fn rejects_second_model_solution() {
    let directory = TestDirectory::with_source_repository();
    let output = directory.write_file("solutions/scripted.cpp", "").run_judge("");
    output.assert_internal_error(&["solutions/scripted.cpp", "solutions/scripted.rs", "move"]);
    // The error for two checkers lets the user keep either file.
    output.assert_not_contains("only one");
}

#[test]
fn ignores_documents_directly_in_samples() {
    let directory = TestDirectory::with_repository();
    directory.write_file("samples/README.md", "").write_file("samples/题解.txt", "text");
    directory.run_judge("").assert_success();
}

#[test]
fn rejects_case_directly_in_samples() {
    let directory = TestDirectory::with_repository();
    directory.write_file("samples/my.in", "ok");
    directory.run_judge("answer scripted").assert_internal_error(&["samples/my.in"]);
    directory.write_file("samples/my.out", "wrong");
    for arguments in ["", "scripted SCRIPTED"] {
        let output = directory.run_judge(arguments);
        output.assert_internal_error(&["samples/my.in", "samples/my.out", "samples/scripted"]);
        output.assert_verdicts(&["1 AC"]);
    }
}

#[test]
fn judges_samples_root_when_named() {
    let directory = TestDirectory::with_repository();
    directory.write_case("samples/my", "ok", "wrong");
    let output = directory.run_judge("scripted SCRIPTED --samples samples");
    output.assert_verdicts(&["my WA", "scripted/1 AC"]);
}

#[test]
fn allows_marked_tle_only_with_all() {
    let directory =
        create_problem_with_alternative(&format!("{EXPECTED_TIMEOUT_COMMENT}{INFINITE_LOOP}"));
    let output = directory.run_judge("--all");
    output.assert_all_passed(1).assert_line_contains(&["slow.rs", " 0/1 ", "expected"]);
    output.assert_line_contains(&["0 failed, 1 ", "expected"]);
    directory.run_judge("one solutions/one/slow.rs").assert_failure(&["TLE"]);
}

#[test]
fn finds_timeout_marker_anywhere_in_source() {
    let directory = create_problem_with_alternative(
        "use std::*;\nfn main() { loop {} /* Too slow by nature */ }",
    );
    if is_tool_available("python3") {
        let source = "\"\"\"Plain search.\n\nToo slow by nature.\n\"\"\"\nwhile True: pass";
        directory.write_file("solutions/one/slow.py", source);
    }
    let output = directory.run_judge("--all one");
    output.assert_all_passed(1).assert_line_contains(&["0 failed, ", "expected"]);
}

#[test]
fn fails_marked_alternative_on_wa() {
    let directory =
        create_problem_with_alternative(&format!("{EXPECTED_TIMEOUT_COMMENT}fn main() {{}}"));
    directory.run_judge("--all").assert_failure(&["slow.rs: WA"]);
}

#[test]
fn fails_unmarked_alternative_on_tle() {
    let directory = create_problem_with_alternative(INFINITE_LOOP);
    directory.run_judge("--all one").assert_failure(&["slow.rs: TLE"]);
}
