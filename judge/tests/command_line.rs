//! Argument parsing, and the selection of programs and test cases.

use crate::support::{EXIT_FAILURE, EXIT_SUCCESS, TestDirectory};

/// Asserts that each command is an internal error that contains its substrings, without a verdict.
#[track_caller]
fn assert_usage_errors(commands: &[(&str, &[&str])]) {
    let directory = TestDirectory::with_repository();
    directory.write_file("Main.java", "class Main {}").write_file("empty/.keep", "");
    for (arguments, substrings) in commands {
        directory.run_judge(arguments).assert_internal_error(substrings).assert_verdicts(&[]);
    }
}

#[test]
fn selects_program_and_cases() {
    let directory = TestDirectory::with_repository();
    directory
        .write_case("data/other", "ok", "ok")
        .write_file("a.rs", r#"fn main() { println!("ok") }"#);
    for (arguments, exit_code, verdict) in [
        ("", EXIT_SUCCESS, "1 AC"),
        ("scripted", EXIT_SUCCESS, "1 AC"),
        ("-- scripted --time-limit=2", EXIT_SUCCESS, "1 AC"),
        ("scripted SCRIPTED", EXIT_SUCCESS, "1 AC"),
        ("scripted a.rs", EXIT_FAILURE, "1 WA"),
        ("scripted --samples data", EXIT_SUCCESS, "other AC"),
        ("a.rs --samples data", EXIT_SUCCESS, "other AC"),
    ] {
        let output = directory.run_judge(arguments);
        output.assert_exit_code(exit_code).assert_verdicts(&[verdict]).assert_not_contains("\x1b");
    }
}

#[test]
fn rejects_unknown_names() {
    assert_usage_errors(&[
        ("cat", &["cat", "scripted"]),
        ("scripted --sample x", &["`--sample`"]),
        ("scripted --case nothing", &["`nothing`"]),
    ]);
}

#[test]
fn rejects_invalid_option_values() {
    assert_usage_errors(&[
        ("scripted --samples", &["--samples"]),
        ("scripted --time-limit 0", &["--time-limit", "`0`", "seconds"]),
        ("scripted --time-limit nan", &["--time-limit", "`nan`", "seconds"]),
        ("scripted --memory-limit -1", &["--memory-limit", "`-1`", "MiB"]),
        ("scripted --edition 2020", &["--edition", "`2020`", "2015"]),
    ]);
}

#[test]
fn rejects_large_time_limit_without_unit() {
    assert_usage_errors(&[
        ("scripted --time-limit 1000", &["--time-limit", "1000ms", "1000s"]),
        ("scripted --time-limit=100", &["--time-limit", "100ms", "100s"]),
    ]);
}

#[test]
fn accepts_unambiguous_time_limit() {
    let directory = TestDirectory::with_repository();
    for (value, limit) in [("99.9", "(99.9 s, "), ("1000ms", "(1 s, "), ("1000s", "(1000 s, ")] {
        let output = directory.run_judge(&format!("scripted --time-limit {value}"));
        output.assert_success().assert_stdout_contains(&[limit]);
    }
}

#[test]
fn rejects_conflicting_arguments() {
    assert_usage_errors(&[
        ("scripted --case 1 --case 2", &["--case", "twice"]),
        ("scripted --runs 5", &["--runs"]),
        ("run a b", &["judge run FILE"]),
        ("SCRIPTED --samples samples --all", &["--all", "PROBLEM"]),
        ("answer SCRIPTED SCRIPTED --samples s", &["one reference"]),
    ]);
}

#[test]
fn rejects_missing_arguments() {
    assert_usage_errors(&[
        ("stress SCRIPTED --samples s --against x.rs", &["--generator"]),
        ("stress SCRIPTED --samples s --generator x.rs", &["--against"]),
        ("Main.java", &["--samples DIR"]),
        ("--samples empty", &["--samples", "PROBLEM"]),
        ("stress scripted", &["judge stress PROBLEM FILE"]),
    ]);
}

#[test]
fn rejects_unusable_test_directory() {
    assert_usage_errors(&[
        ("scripted --samples missing", &["cannot read", "missing"]),
        ("scripted --samples empty", &["empty", "NAME.in", "NAME.out"]),
    ]);
}

#[test]
fn rejects_unusable_program_path() {
    assert_usage_errors(&[
        ("scripted missing.rs", &["missing.rs", "cannot open"]),
        ("missing.rs --samples samples", &["missing.rs", "cannot open"]),
        ("scripted Main.java", &["Main.java", "executable"]),
        ("scripted samples", &["samples", "directory"]),
        ("empty samples --samples samples", &["empty", "directory"]),
        ("run empty", &["empty", "directory"]),
    ]);
}

#[test]
fn names_missing_helper_program() {
    assert_usage_errors(&[
        ("stress scripted SCRIPTED", &["problems/scripted/generate.rs"]),
        ("explain scripted", &["problems/scripted/explain.rs"]),
    ]);
}

#[test]
fn prints_usage_outside_repository() {
    let output = TestDirectory::new().write_file("samples/1.in", "").run_judge("");
    output.assert_internal_error(&["judge FILE --samples DIR"]);
}

#[test]
fn prints_help_outside_repository() {
    let output = TestDirectory::new().run_judge("--help");
    output.assert_success().assert_stdout_contains(&["judge stress PROBLEM FILE", "sandbox"]);
}

#[test]
fn prints_version_outside_repository() {
    let output = TestDirectory::new().run_judge("--version");
    output.assert_success().assert_stdout_contains(&[env!("CARGO_PKG_VERSION")]);
}

#[cfg(target_os = "linux")]
#[test]
fn fails_on_unwritable_stdout() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "ok", "ok");
    let output = directory.run_shell(r#""$0" "$1" --samples data > /dev/full"#);
    output.assert_internal_error(&["cannot write", "os error 28"]);
}
