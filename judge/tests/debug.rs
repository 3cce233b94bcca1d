//! `--debug`: the report must lead to the line in the user's file.

use crate::setup::has_backtrace_lines;
use crate::support::{CommandOutput, EXIT_FAILURE, TestDirectory, run_with_stdin};

const OVERFLOWING_INPUT: &str = "2000000000 2000000000";

/// Creates one test case and `a.rs`, which has `statement` on line 4, after parsing `numbers`.
fn create_rust_program(statement: &str) -> TestDirectory {
    let source = format!(
        "fn main() {{
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            let numbers: Vec<i32> = dbg!(input).split(' ').map(|t| t.parse().unwrap()).collect();
            {statement};
        }}"
    );
    let directory = TestDirectory::new();
    directory.write_file("a.rs", source).write_case("data/1", OVERFLOWING_INPUT, "1");
    directory
}

const PRINT_SUM: &str = r#"println!("{}", numbers.iter().sum::<i32>())"#;

/// Asserts an RE whose report names line 4, without the runtime's frames or its advice.
#[track_caller]
fn assert_rust_overflow_located(output: &CommandOutput) {
    output.assert_failure(&["with overflow", "a.rs:4"]).assert_verdicts(&["1 RE"]);
    for noise in ["RUST_BACKTRACE", "rust_begin_unwind", "call_once"] {
        output.assert_not_contains(noise);
    }
    // Line 3 appears in the output of `dbg!`.
    assert!(!output.parse_rows()[0].summary.contains("a.rs:3"), "{}", output.stdout);
}

#[test]
fn locates_rust_overflow_inside_std() {
    if !has_backtrace_lines() {
        return;
    }
    for statement in [PRINT_SUM, r#"println!("{}", numbers[0].pow(2))"#] {
        let output = create_rust_program(statement).run_judge("a.rs --samples data --debug");
        assert_rust_overflow_located(&output);
    }
}

#[test]
fn excludes_rust_backtrace_from_memory_limit() {
    if !has_backtrace_lines() {
        return;
    }
    let directory = create_rust_program(PRINT_SUM);
    assert_rust_overflow_located(
        &directory.run_judge("a.rs --samples data --debug --memory-limit 16"),
    );
}

#[test]
fn enforces_memory_limit_with_debug() {
    let directory = create_rust_program("std::hint::black_box((numbers, vec![1u8; 200 << 20]))");
    let output = directory.run_judge("a.rs --samples data --debug --memory-limit 16");
    output.assert_verdicts(&["1 MLE"]);
}

#[test]
fn locates_rust_overflow_in_run() {
    if !has_backtrace_lines() {
        return;
    }
    let directory = create_rust_program(PRINT_SUM);
    let mut command = directory.create_command("run a.rs --debug");
    let output = run_with_stdin(command.env_remove("RUST_BACKTRACE"), OVERFLOWING_INPUT);
    output.assert_exit_code(EXIT_FAILURE).assert_stderr_contains(&["a.rs:4"]);
}

#[cfg(target_os = "linux")]
mod sanitizers {
    use crate::support::{CommandOutput, TestDirectory, is_tool_available};

    /// Judges a program with `statement` on line 6, where `argc` is 1. Before that, it prints a
    /// location to stderr, as a debugging macro does.
    fn judge_statement(directory: &TestDirectory, statement: &str, options: &str) -> CommandOutput {
        let source = format!(
            r#"#include <cstdio>
            #include <numeric>
            #include <string>
            int main(int argc, char **) {{
                fputs("a.cpp:5: debugging\n", stderr);
                {statement};
                puts("1");
            }}"#
        );
        directory.write_file("a.cpp", source).run_judge(&format!("a.cpp --samples data {options}"))
    }

    /// Asserts an RE whose case row names `error_kind` and line 6, without the runtime's details.
    #[track_caller]
    fn assert_located(output: &CommandOutput, error_kind: &str) {
        output.assert_failure(&[]).assert_verdicts(&["1 RE"]);
        output.assert_summary_contains(&[error_kind, "a.cpp:6"]);
        for noise in ["Shadow byte", "fa fa", "redzone", "__libc_start", "libsanitizer", " _start"]
        {
            output.assert_not_contains(noise);
        }
    }

    #[test]
    fn allows_memory_leak() {
        if is_tool_available("g++") {
            let statement = "volatile int *a = new int[4]; a[argc] = 0";
            judge_statement(&TestDirectory::with_single_case(), statement, "--debug")
                .assert_success();
        }
    }

    #[test]
    fn locates_heap_overflow() {
        if is_tool_available("g++") {
            let directory = TestDirectory::with_single_case();
            let statement = "volatile int *volatile a = new int[4]; a[argc + 3] = 0";
            judge_statement(&directory, statement, "").assert_success();
            let output = judge_statement(&directory, statement, "--debug");
            assert_located(&output, "heap-buffer-overflow");
            // The program's own stderr is kept.
            output.assert_stdout_contains(&["a.cpp:5: debugging"]);

            let output = judge_statement(&directory, statement, "SCRIPTED --debug");
            output.assert_line_contains(&["a.cpp: RE", "heap-buffer-overflow", "a.cpp:6"]);
        }
    }

    #[test]
    fn locates_undefined_behavior() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        for (statement, error_kind) in [
            (r#"printf("%d", argc + 2147483647)"#, "signed integer overflow"),
            ("volatile int a[4]; a[argc + 4] = 0", "out of bounds"),
            (
                r#"int a[] = {argc, 2147483647}; printf("%d", std::accumulate(a, a + 2, 0))"#,
                "signed integer overflow",
            ),
        ] {
            assert_located(&judge_statement(&directory, statement, "--debug"), error_kind);
        }
    }

    #[test]
    fn locates_library_assertion() {
        if is_tool_available("g++") {
            let directory = TestDirectory::with_single_case();
            let output = judge_statement(&directory, "putchar(std::string()[argc])", "--debug");
            assert_located(&output, "Assertion");
        }
    }
}
