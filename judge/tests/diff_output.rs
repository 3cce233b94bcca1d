//! Output comparison, and the summary of a mismatch.

use crate::support::{CommandOutput, TestDirectory};

/// Judges a program that prints `output` against `answer`.
fn compare_output(answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> CommandOutput {
    let directory = TestDirectory::new();
    directory.write_case("data/1", [b"echo\n", output.as_ref()].concat(), answer);
    directory.judge_scripted_program("")
}

/// Asserts a WA whose failure summary contains each of `substrings`.
#[track_caller]
fn assert_mismatch(answer: &str, output: impl AsRef<[u8]>, substrings: &[&str]) {
    let output = compare_output(answer, output);
    output.assert_failure(&["WA"]).assert_summary_contains(substrings).assert_not_contains("\x1b");
}

#[test]
fn normalizes_answer_file() {
    for answer in
        ["1\r\n2\r\n", "1\r2\r", "\u{feff}1\n2\n", "1\n2", "1 \t\n2 \n\n\n", "1\r\n2\r\n\x1a"]
    {
        compare_output(answer, "1\n2\n").assert_all_passed(1);
    }
}

#[test]
fn summarizes_first_mismatch() {
    assert_mismatch("1\n22\n", "1\n23\n", &["line 2", "expected 22, got 23"]);
    assert_mismatch("1234567890123456\r\n", "0", &["expected 1234567890123456, got 0"]);
}

#[test]
fn summarizes_empty_output() {
    assert_mismatch("1\n", "", &["no output"]);
}

#[test]
fn summarizes_line_count_mismatch() {
    assert_mismatch("1\n2\n", "1", &["line 2", "expected 2, got (end of file)"]);
    assert_mismatch("1\n", "1\n\n5\n", &["line 3", "expected (end of file), got 5"]);
}

#[test]
fn summarizes_whitespace_mismatch() {
    assert_mismatch("1\n", "\n1\n", &["whitespace", "(empty line)"]);
    assert_mismatch("1\n", "1\t\n", &["whitespace", r"expected `1`, got `1\t`"]);
}

#[test]
fn escapes_invisible_characters() {
    assert_mismatch("1\u{a0}2\n", "1 2\n", &[r"expected 1\u{a0}2"]);
    assert_mismatch("1\n", b"\xff\x1b[0m\n", &[r"got \xff\u{1b}[0m"]);
    assert_mismatch("1\n", "\u{feff}1\n", &[r"got \u{feff}1"]);
}

#[test]
fn truncates_long_line_at_char_boundaries() {
    let (prefix, padding) = ("line\n".repeat(100_000), "中文a".repeat(100_000));
    let format_text = |middle| format!("{prefix}{padding}{middle}{padding}\n");
    let output = compare_output(format_text("<左>"), format_text("<右>"));
    output.assert_failure(&["line 100001 differs", "中文a<左>中文a", "中文a<右>中文a"]);
    let summary_and_input = output.stdout.split("line 100001").nth(1).unwrap();
    assert!(output.stdout.len() < 3000 && !summary_and_input.contains(r"\x"), "{}", output.stdout);
}

#[test]
fn compares_exactly_at_zero_tolerance() {
    let directory = TestDirectory::new();
    directory.write_case("data/large", "echo\n9007199254740992", "9007199254740993");
    directory.write_case("data/special", "echo\nnan Infinity 1e999", "nan Infinity 1e999");
    let output = directory.judge_scripted_program("--tolerance 0");
    output.assert_failure(&["tolerance 0)"]).assert_verdicts(&["large WA", "special AC"]);
    directory.judge_scripted_program("--tolerance 1e-6").assert_all_passed(2);
}

#[test]
fn prints_tolerance_in_shortest_form() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "ok", "ok");
    for tolerance in ["0.5", "0.01", "1e-6"] {
        let output = directory.judge_scripted_program(&format!("--tolerance {tolerance}"));
        output.assert_success().assert_stdout_contains(&[&format!("tolerance {tolerance})")]);
    }
}

#[test]
fn ignores_nul_at_line_ends() {
    for text in ["1\0\n2\0", "1\0 \0\r\n2\n", "1\n2\n\0\0"] {
        compare_output("1\n2\n", text).assert_all_passed(1);
        compare_output(text, "1\n2\n").assert_all_passed(1);
    }
}

#[test]
fn rejects_nul_inside_line() {
    for output in ["\x001 2", "1\0 2", "1\x002"] {
        assert_mismatch("1 2\n", output, &[r"\0"]);
    }
}

#[test]
fn treats_nul_as_token_byte_with_tolerance() {
    let directory = TestDirectory::new();
    directory.write_case("data/line-end", "echo\n1 2\0\n3", "1 2\n3");
    directory.write_case("data/separator", "echo\n1\x002\n3", "1 2\n3");
    let output = directory.judge_scripted_program("--tolerance 1e-6");
    output.assert_verdicts(&["line-end WA", "separator WA"]);
}
