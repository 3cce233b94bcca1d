//! The details and notes that accompany a failed test case.

use crate::support::{CommandOutput, TestDirectory, is_tool_available};

pub const UNREAD_INPUT_NOTE: &str = "never read";

fn judge_case(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> CommandOutput {
    TestDirectory::new().write_case("data/1", input, answer).judge_scripted_program("")
}

/// Judges a C program with the statement `body` on the input `1 2`, whose answer is 3.
fn judge_c_statement(body: &str) -> CommandOutput {
    let directory = TestDirectory::new();
    let mman_header = if cfg!(unix) { "#include <sys/mman.h>\n" } else { "" };
    directory
        .write_file("a.c", format!("{mman_header}#include <stdio.h>\nint main() {{ {body}; }}"));
    directory.write_case("data/1", "1 2", "3").run_judge("a.c --samples data")
}

fn encode_utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn shows_50_input_lines_untruncated() {
    let output = judge_case(format!("ok\n{}", "10110\n".repeat(50)), "no");
    output.assert_failure(&[&"      10110\n".repeat(50)]).assert_not_contains("...");
}

#[test]
fn shows_stderr() {
    judge_case("write-stderr", "no").assert_failure(&["    stderr:\n      debugging\n"]);
}

#[test]
fn uses_caret_diff_for_long_line() {
    judge_case(format!("echo\n{}", "x".repeat(200)), "no").assert_failure(&[" ^\n"]);
}

#[test]
fn notes_crlf_as_cause() {
    // The second input has 16 bytes after the conversion to LF.
    for (input, answer) in [("fail-on-cr\r\n", "ok"), ("count-bytes\r\na\rb\r\n", "16")] {
        let output = judge_case(input, answer);
        output.assert_failure(&["WA"]).assert_summary_contains(&["CRLF"]);
        output.assert_line_contains(&["note: ", "CRLF"]);
    }
}

#[test]
fn notes_crlf_for_large_input() {
    let output = judge_case(format!("fail-on-cr\r\n{}", "x".repeat(2 << 20)), "ok");
    output.assert_failure(&["WA", "      fail-on-cr\n"]).assert_summary_contains(&["CRLF"]);
}

#[test]
fn omits_crlf_note_for_other_cause() {
    judge_case("fail-on-cr\r\n", "other").assert_failure(&["WA"]).assert_not_contains("CRLF");
}

#[test]
fn rejects_utf16_input() {
    let output = judge_case(encode_utf16("\u{feff}ok\r\n"), "ok");
    output.assert_internal_error(&["data/1.in", "UTF-16"]).assert_verdicts(&[]);
}

#[test]
fn notes_non_utf8_file() {
    for (input, answer, role) in
        [(&b"ok"[..], encode_utf16("ok\r\n"), "answer"), (b"ok\n\xb0\xa1", b"no".into(), "input")]
    {
        let output = judge_case(input, answer);
        output.assert_failure(&["WA"]).assert_line_contains(&["note: ", role, "UTF-8"]);
    }
}

#[test]
fn notes_unread_input() {
    if is_tool_available("gcc") {
        let output = judge_c_statement(r#"freopen("sum.in", "r", stdin); puts("0")"#);
        output.assert_wrong_output("0").assert_line_contains(&["note: ", UNREAD_INPUT_NOTE]);
        output.assert_not_contains("--debug");
    }
}

#[test]
fn omits_unread_input_note_on_ac() {
    if is_tool_available("gcc") {
        judge_c_statement(r#"puts("3")"#).assert_success().assert_not_contains(UNREAD_INPUT_NOTE);
    }
}

#[test]
fn detects_every_kind_of_input_read() {
    if !is_tool_available("gcc") {
        return;
    }
    let mut expressions = vec!["getchar()"];
    if cfg!(target_os = "linux") {
        expressions.push(r#"getc(fopen("/dev/stdin", "r"))"#);
        expressions.push("*(char *)mmap(0, 1, PROT_READ, MAP_PRIVATE, 0, 0)");
    }
    for expression in expressions {
        let output = judge_c_statement(&format!("putchar({expression})"));
        output.assert_wrong_output("1").assert_not_contains(UNREAD_INPUT_NOTE);
    }
}
