//! Building Rust and Python programs.

use crate::support::{CommandOutput, TestDirectory, is_tool_available, run_with_stdin};

/// Prints 0 without overflow checks.
const OVERFLOW: &str = r#"fn main() { println!("{}", std::env::args().len() as u8 + 255) }"#;

/// Judges `source` on two test cases whose answer is 1.
fn judge_rust(source: &str, options: &str) -> CommandOutput {
    let directory = TestDirectory::with_single_case();
    directory.write_case("data/2", "", "1").write_file("a.rs", source);
    directory.run_judge(&format!("a.rs --samples data {options}"))
}

fn judge_python(source: &[u8]) -> CommandOutput {
    TestDirectory::with_single_case().write_file("a.py", source).run_judge("a.py --samples data")
}

#[test]
fn rebuilds_rust_on_dependency_change() {
    let directory = TestDirectory::with_single_case();
    let source = r#"mod part;
        fn main() { println!("{}{}", part::N, option_env!("SUFFIX").unwrap_or("")) }"#;
    directory.write_file("my sol.v2.rs", source).write_file("part.rs", "pub const N: u8 = 1;");
    let judge = |environment: &[(&str, &str)]| {
        let mut command = directory.create_command("--samples data");
        run_with_stdin(command.arg("my sol.v2.rs").envs(environment.to_vec()), "")
    };
    judge(&[]).assert_success();
    judge(&[("SUFFIX", "0")]).assert_wrong_output("10");
    directory.write_preserving_mtime("part.rs", "pub const N: u8 = 2;");
    judge(&[]).assert_wrong_output("2");
    directory.write_preserving_mtime("my sol.v2.rs", &source.replace("part::N", "part::M"));
    judge(&[]).assert_failure(&["CE", "cannot find value `M`"]);
    assert_eq!(directory.list_directory(""), ["cache", "data", "my sol.v2.rs", "part.rs", "tmp"]);
}

#[test]
fn reports_missing_rustc() {
    let directory = TestDirectory::with_single_case();
    directory.write_file("a.rs", "fn main() {}");
    let output = directory.judge_with_env("RUSTC", "no-such-rustc", "a.rs --samples data");
    output.assert_internal_error(&["no-such-rustc", "RUSTC", "cannot find"]);
}

#[test]
fn defaults_to_edition_2024() {
    let directory = TestDirectory::with_single_case();
    let source = r#"static mut VALUES: Vec<u8> = Vec::new();
        fn main() { unsafe { VALUES.push(1); println!("{}", VALUES[0]) } }"#;
    directory.write_file("a.rs", source);
    directory.run_judge("a.rs --samples data").assert_failure(&["CE", "mutable static"]);
    directory.run_judge("a.rs --samples data --edition 2021").assert_success();
}

#[test]
fn prints_one_hint_after_rust_ce() {
    let directory = TestDirectory::with_stress_repository();
    directory
        .write_file("a.rs", "use proconio::input;\nfn main() {}")
        .write_file("b.rs", "fn main(");
    for arguments in ["scripted a.rs", "scripted a.rs b.rs", "stress scripted a.rs", "run a.rs"] {
        let output = directory.run_judge(arguments);
        let text = format!("{}{}", output.assert_failure(&[]).stdout, output.stderr);
        output.assert_contains(&text, &["CE", "2024", "--edition", "Luogu", "crates"]);
        assert_eq!(text.matches("cargo build --release").count(), 1, "{arguments}: {text}");
    }
}

#[cfg(unix)]
#[test]
fn shows_rustc_startup_error() {
    let directory = TestDirectory::with_single_case();
    let message = "error: toolchain 1.2.0 from rust-toolchain is unavailable";
    let compiler = directory.write_script("rustc", &format!("echo '{message}' >&2; exit 1"));
    directory.write_file("a.rs", "fn main() {}");
    let output = directory.judge_with_env("RUSTC", compiler, "a.rs --samples data");
    output.assert_internal_error(&[message]).assert_not_contains("install");
}

#[test]
fn builds_submission_without_online_judge_cfg() {
    judge_rust(r#"fn main() { println!("{}", 1 + cfg!(ONLINE_JUDGE) as u8) }"#, "")
        .assert_success();
}

#[test]
fn builds_helper_as_edition_2021_with_cfg() {
    let directory = TestDirectory::with_repository();
    let source = r#"#[cfg(ONLINE_JUDGE)] fn main() { let gen = 2021; println!("{gen}") }"#;
    let output =
        directory.write_file("problems/scripted/explain.rs", source).run_judge("explain scripted");
    output.assert_success().assert_stdout_eq("2021\n");
}

#[test]
fn suggests_debug_once_for_unexplained_failure() {
    for (source, verdict) in [
        (OVERFLOW, "WA"),
        ("fn main() { loop {} }", "TLE"),
        ("fn main() { std::process::abort() }", "RE"),
    ] {
        let output = judge_rust(source, "--time-limit 0.1");
        assert_eq!(output.assert_failure(&[verdict]).stdout.matches("--debug").count(), 1);
    }
}

#[test]
fn omits_debug_hint_after_located_panic() {
    let output = judge_rust("fn main() { panic!() }", "");
    output.assert_failure(&["RE", "a.rs:1"]).assert_not_contains("--debug");
}

#[test]
fn detects_overflow_with_debug() {
    let output = judge_rust(OVERFLOW, "--debug");
    output.assert_failure(&["RE", "with overflow", "(4 s, 1024 MiB)"]);
    output.assert_not_contains("--debug");
}

#[test]
fn accepts_python_with_bom_or_declared_encoding() {
    if is_tool_available("python3") {
        judge_python(b"\xef\xbb\xbfprint(1)\r\n").assert_success();
        judge_python(b"# coding: gbk\n# \xb0\xa1\nprint(1)").assert_success();
    }
}

#[test]
fn reports_undecodable_python_as_ce() {
    if is_tool_available("python3") {
        let output = judge_python(b"print(1)\n\n# \xb0\xa1\n");
        output.assert_failure(&["CE"]).assert_line_contains(&["line 3", "a.py", "UTF-8"]);
    }
}

#[test]
fn reports_python_syntax_error_as_ce() {
    if is_tool_available("python3") {
        let output = judge_python(b"print(");
        output.assert_failure(&["CE", "SyntaxError"]).assert_not_contains("--edition");
    }
}

#[test]
fn reports_python_exception_as_re() {
    if is_tool_available("python3") {
        let output = judge_python(b"1 / 0");
        output.assert_failure(&["RE", "ZeroDivisionError"]).assert_not_contains("--debug");
    }
}

#[test]
fn compares_python_output_exactly() {
    if is_tool_available("python3") {
        judge_python(b"print('1\\t')").assert_failure(&["WA"]);
    }
}

/// Writes `a.py` and a `python3` that always fails, and returns the path of the latter.
#[cfg(unix)]
fn write_python_stub(directory: &TestDirectory) -> std::path::PathBuf {
    directory.write_file("a.py", "print(1)");
    directory.write_script("stubs/python3", "echo 'install Python from the Store'; exit 9")
}

#[cfg(unix)]
#[test]
fn finds_python_behind_stub() {
    if is_tool_available("python3") {
        let directory = TestDirectory::with_single_case();
        let stub = write_python_stub(&directory);
        let inherited_path = std::env::var("PATH").unwrap();
        let search_path = format!("{}:{inherited_path}", stub.parent().unwrap().display());
        directory.judge_with_env("PATH", search_path, "a.py --samples data").assert_success();
    }
}

#[cfg(unix)]
#[test]
fn rejects_stub_in_python_variable() {
    let directory = TestDirectory::with_single_case();
    let stub = write_python_stub(&directory);
    let output = directory.judge_with_env("PYTHON", stub, "a.py --samples data");
    output.assert_internal_error(&["stubs/python3"]).assert_not_contains("cannot find");
}
