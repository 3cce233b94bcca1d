//! The table that compares several programs.

use crate::case_report::UNREAD_INPUT_NOTE;
use crate::setup::FAULTY_ADDER;
use crate::support::{CommandOutput, TestDirectory};

/// Judges 30 submissions and the model solution, which all fail one case.
fn judge_failing_class(directory: &TestDirectory) -> CommandOutput {
    directory.write_case("samples/scripted/2", "echo\n1\n2\n3", "0");
    let mut arguments = "scripted".to_string();
    for index in 0..30 {
        directory.install_scripted_program(&format!("{index}/a"));
        arguments += &format!(" {index}/a.EXE");
    }
    directory.run_judge(&format!("{arguments} --all --time-limit 5"))
}

#[test]
fn shows_only_smallest_failure() {
    let directory = TestDirectory::new();
    directory.install_scripted_program("first").install_scripted_program("second");
    directory.write_case("data/1", "echo\nlonger", "").write_case("data/2", "exit 3", "");
    let output = directory.run_judge("first.EXE second.EXE --samples data");
    output.assert_failure(&["WA, RE"]).assert_line_contains(&["RE", "data/2.in", "exit code 3"]);
    output.assert_not_contains("1.in").assert_not_contains("input:");
}

#[test]
fn limits_table_to_75_lines() {
    let output = judge_failing_class(&TestDirectory::with_repository());
    assert_eq!(output.assert_failure(&[]).stdout.matches(": WA on ").count(), 31);
    assert!(output.stdout.lines().count() <= 75, "{}", output.stdout);
}

#[test]
fn prints_rerun_command() {
    let directory = TestDirectory::with_repository();
    let output = judge_failing_class(&directory);
    let rerun_output = directory.run_judge(output.parse_printed_arguments());
    rerun_output.assert_failure(&["(5 s, ", "input:\n      echo"]);
}

#[test]
fn notes_unread_input() {
    let directory = TestDirectory::new();
    directory.install_binary(FAULTY_ADDER, "wrong-input-name");
    directory.install_binary(FAULTY_ADDER, "correct").write_case("data/1", "1 2", "3\n2");
    let output = directory.run_judge("wrong-input-name.EXE correct.EXE --samples data");
    output.assert_wrong_output("0").assert_line_contains(&["data/1.in", UNREAD_INPUT_NOTE]);
}

/// Asserts that the table's CE line for `source`, saved as `path`, contains `cause`.
#[cfg(target_os = "linux")]
#[track_caller]
fn assert_link_error(path: &str, source: &str, cause: &str) {
    let directory = TestDirectory::with_single_case();
    let output =
        directory.write_file(path, source).run_judge(&format!("{path} SCRIPTED --samples data"));
    output.assert_failure(&[]).assert_line_contains(&[&format!("{path}: CE: "), cause]);
    output.assert_not_contains("ld returned");
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn shows_cause_of_cpp_link_error() {
    if crate::support::is_tool_available("g++") {
        let undefined_function =
            "int missing_function(); int main() { return missing_function(); }";
        assert_link_error("a.cpp", undefined_function, "missing_function");
        let large_arrays = "static volatile char a[3ull << 30], b[3ull << 30];
            int main(int argc, char **) { return a[argc] + b[argc]; }";
        assert_link_error("a.cpp", large_arrays, "relocation");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn shows_cause_of_rust_link_error() {
    let source = r#"unsafe extern "C" { safe fn missing_function(); }
        fn main() { missing_function() }"#;
    assert_link_error("a.rs", source, "missing_function");
}
