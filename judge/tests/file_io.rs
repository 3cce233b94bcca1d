//! `--files NAME`: programs that read `NAME.in` and write `NAME.out`, as in NOIP and CSP.

use std::env::consts::EXE_SUFFIX;

use crate::support::{CommandOutput, TestDirectory, is_tool_available, run_with_stdin};

const REDIRECT_STDIN: &str = r#"freopen("sum.in", "r", stdin);"#;
const REDIRECT_STDOUT: &str = r#"freopen("sum.out", "w", stdout);"#;

/// Returns a C++ program that executes `prologue` and then prints the sum of two numbers.
fn format_adder(prologue: &str) -> String {
    let body = r#"int a = 0, b = 0; if (scanf("%d %d", &a, &b) < 0) a = 0; printf("%d\n", a + b);"#;
    format!("#include <cstdio>\nint main() {{\n{prologue}\n{body} }}")
}

fn create_sum_problem() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "1 2\n", "3\n");
    directory
}

/// Judges `format_adder(prologue)`, and asserts that it has not used the user's files.
fn judge_adder(prologue: &str, options: &str) -> CommandOutput {
    let directory = create_sum_problem();
    directory.write_file("sum.cpp", format_adder(prologue)).write_case("sum", "7 7", "original");
    let output = directory.run_judge(&format!("sum.cpp --samples data {options}"));
    assert_eq!(directory.read_file("sum.out"), "original");
    assert_eq!(directory.list_directory("data"), ["1.in", "1.out"]);
    assert_eq!(directory.list_directory("tmp"), [""; 0]);
    output
}

/// Asserts that `format_adder(prologue)` gets WA with `summary_substrings` in its case row.
#[track_caller]
fn assert_adder_fails(prologue: &str, summary_substrings: &[&str]) -> CommandOutput {
    let output = judge_adder(prologue, "--files sum");
    output.assert_failure(&[]).assert_verdicts(&["1 WA"]);
    output.assert_summary_contains(summary_substrings);
    output
}

#[test]
fn accepts_freopen() {
    if is_tool_available("g++") {
        let output = judge_adder(&format!("{REDIRECT_STDIN} {REDIRECT_STDOUT}"), "--files sum");
        output.assert_success().assert_line_contains(&["(1 s, 256 MiB, ", "sum.in", "sum.out"]);
    }
}

#[test]
fn suggests_files_option_for_freopen() {
    if is_tool_available("g++") {
        let output = judge_adder(&format!("{REDIRECT_STDIN} {REDIRECT_STDOUT}"), "");
        output.assert_failure(&["WA", "--files sum", "#ifndef ONLINE_JUDGE"]);
    }
}

#[test]
fn caches_one_build_for_each_io_mode() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = create_sum_problem();
    let prologue = format!("#ifndef ONLINE_JUDGE\n{REDIRECT_STDIN} {REDIRECT_STDOUT}\n#endif");
    directory.write_file("a.cpp", format_adder(&prologue));
    for options in ["", "--files sum", ""] {
        directory.run_judge(&format!("a.cpp --samples data {options}")).assert_success();
    }
}

#[test]
fn reports_output_on_stdout() {
    if is_tool_available("g++") {
        let output = assert_adder_fails(REDIRECT_STDIN, &["no sum.out", "stdout"]);
        output.assert_stdout_contains(&["stdout:\n      3"]);
        let prologue = format!(r#"{REDIRECT_STDIN} fopen("sum.out", "w");"#);
        assert_adder_fails(&prologue, &["sum.out is empty", "stdout"]);
    }
}

#[test]
fn reports_wrong_output_name() {
    if !is_tool_available("g++") {
        return;
    }
    for (name, printed_name) in [
        ("sum.ans", "sum.ans"),
        ("Sum.out", "Sum.out"),
        ("sum .out", "`sum .out`"),
        ("../sum.out", "../sum.out"),
    ] {
        let prologue = format!("{REDIRECT_STDIN} {}", REDIRECT_STDOUT.replace("sum.out", name));
        let output = assert_adder_fails(&prologue, &["no sum.out", printed_name]);
        if name == "Sum.out" {
            output.assert_line_contains(&["note: ", "Sum.out", "case"]);
        }
    }
}

#[test]
fn provides_empty_stdin() {
    if is_tool_available("g++") {
        assert_adder_fails(REDIRECT_STDOUT, &[]).assert_wrong_output("0");
    }
}

#[test]
fn reports_missing_output_file() {
    if is_tool_available("g++") {
        let output = assert_adder_fails("return 0;", &[]);
        assert_eq!(output.parse_rows()[0].summary, "no sum.out");
    }
}

#[test]
fn requires_output_file_for_empty_answer() {
    let directory = TestDirectory::new();
    let output = directory.write_case("data/1", "", "").judge_scripted_program("--files other");
    output.assert_failure(&["WA"]).assert_summary_contains(&["other.out"]);
    // Windows does not record a read at the end of a file.
    assert_eq!(output.stdout.contains("stdin"), cfg!(unix), "{}", output.stdout);
}

#[test]
fn enforces_output_limit_on_file() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "fill-stdout 4096", "");
    let output = directory.judge_scripted_program("--files task");
    output.assert_failure(&[]).assert_verdicts(&["1 OLE"]);
    output.assert_summary_contains(&["64 MiB", "file"]);
}

#[test]
fn reports_nonzero_exit_as_re() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "exit 3", "ok").write_case("data/2", "ok", "ok");
    directory.judge_scripted_program("--files task").assert_verdicts(&["1 RE", "2 AC"]);
}

#[test]
fn unsets_online_judge_variable() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "print-variable ONLINE_JUDGE", "luogu");
    let arguments = "SCRIPTED --samples data --files task";
    directory.judge_with_env("ONLINE_JUDGE", "luogu", arguments).assert_verdicts(&["1 RE"]);
}

#[test]
fn removes_output_file_between_cases() {
    if is_tool_available("python3") {
        let directory = TestDirectory::new();
        directory.write_case("data/1", "write", "ok").write_case("data/2", "", "ok");
        directory.write_file("a.py", "if open('a.in').read(): open('a.out', 'w').write('ok')");
        let output = directory.run_judge("a.py --samples data --files a --jobs 1");
        output.assert_failure(&["no a.out"]).assert_verdicts(&["1 AC", "2 WA"]);
    }
}

#[test]
fn rejects_name_that_is_not_file_stem() {
    let directory = TestDirectory::with_single_case();
    for name in ["../sum", "/sum", r"d\sum", "C:sum", "..", "sum.in", "sum.cpp", "a\x1b"] {
        let output = directory.judge_scripted_program(&format!("--files {name}"));
        output.assert_internal_error(&["--files"]).assert_verdicts(&[]);
    }
}

#[test]
fn saves_output_file_as_answer() {
    let directory = TestDirectory::with_repository();
    directory.write_file("samples/scripted/2.in", "ok");
    directory
        .run_judge("answer scripted SCRIPTED --files other")
        .assert_internal_error(&["other.out"]);
    directory.run_judge("answer scripted SCRIPTED --files task").assert_success();
    assert_eq!(directory.read_file("samples/scripted/2.out"), "ok\n");
}

#[test]
fn rejects_files_option_without_named_program() {
    let directory = TestDirectory::with_repository();
    directory.write_file("samples/scripted/2.in", "ok");
    directory.run_judge("answer scripted --files task").assert_internal_error(&["--files"]);
}

#[test]
fn runs_model_solution_on_standard_streams() {
    let directory = TestDirectory::with_stress_repository();
    // Unlike the scripted program, this model solution cannot use files.
    let source = r#"fn main() { std::io::stdin().lines().next(); println!("ok") }"#;
    directory.remove_file(&format!("solutions/scripted{EXE_SUFFIX}"));
    directory.write_file("solutions/scripted.rs", source).write_case(
        "samples/scripted/1",
        "ok",
        "ok",
    );
    directory.run_stress("ok SEED", "scripted faulty.EXE --runs 9 --files task").assert_success();
    directory.run_judge("scripted SCRIPTED --all --files task").assert_all_passed(2);
}

#[test]
fn applies_to_named_reference_in_stress() {
    let directory = TestDirectory::with_stress_repository();
    let arguments = "scripted faulty.EXE --files other --against SCRIPTED";
    directory.run_stress("ok SEED", arguments).assert_internal_error(&["reference", "other.out"]);
}

#[test]
fn keeps_files_option_in_replay_command() {
    let directory = TestDirectory::with_stress_repository();
    let arguments = "scripted faulty.EXE --files task --against SCRIPTED";
    let output = directory.run_stress("fail-from-size 1 SIZE", arguments);
    let replay_arguments = output.assert_wrong_output("wrong").parse_printed_arguments();
    let expected = format!("scripted faulty{EXE_SUFFIX} --files task --case stress-001");
    assert_eq!(replay_arguments, expected);
    directory.run_judge(replay_arguments).assert_verdicts(&["stress-001 WA"]);
}

#[test]
fn passes_output_file_to_checker() {
    if is_tool_available("python3") {
        let directory = TestDirectory::new();
        directory.write_case("data/1", "ok", "anything");
        directory.write_file("c.py", "import sys\nsys.exit(open(sys.argv[2]).read() != 'ok\\n')");
        directory.judge_scripted_program("--files task --checker c.py").assert_success();
    }
}

#[test]
fn defaults_to_cpp14() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = create_sum_problem();
    let write_source = |declarations: &str| {
        let includes = "#include <numeric>\n#include <vector>\nusing namespace std;";
        let adder = format_adder(&format!("{REDIRECT_STDIN} {REDIRECT_STDOUT} size = 0;"));
        directory.write_file("sum.cpp", format!("{includes}\n{declarations}\n{adder}"))
    };
    let arguments = "sum.cpp --samples data --files sum";
    // C++17 adds `std::size` and `std::gcd`.
    write_source("int size;").run_judge(arguments).assert_success();
    write_source("int two = gcd(4, 6);\n#define size two");
    directory.run_judge(arguments).assert_failure(&["CE", "gcd"]);
    // The MinGW of Dev-C++ lacks `std::gcd`.
    if cfg!(unix) {
        directory.judge_with_env("CXXFLAGS", "-std=c++17", arguments).assert_success();
    }
}

/// Creates a student's directory `ann`, with a program, `task.in` and an outdated `task.out`.
fn create_leftover_output() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.install_scripted_program("ann/task").write_case("ann/task", "ok", "outdated");
    directory
}

const JUDGE_IN_OWN_DIRECTORY: &str = "ann/task.EXE --samples ann --files task";

#[test]
fn reports_input_beside_leftover_output() {
    let directory = create_leftover_output();
    directory.install_scripted_program("bob/task");
    for arguments in [
        JUDGE_IN_OWN_DIRECTORY,
        "./ann/task.EXE --samples bob/../ann --files task",
        "bob/task.EXE ann/task.EXE --samples . --files task",
    ] {
        let output = directory.run_judge(arguments);
        output.assert_internal_error(&["ann/task.in", "task.ans", "task.out"]);
        output.assert_not_contains("WA");
    }
}

#[test]
fn pairs_input_with_ans_beside_leftover_output() {
    let directory = create_leftover_output();
    directory
        .write_file("ann/task.ans", "ok")
        .run_judge(JUDGE_IN_OWN_DIRECTORY)
        .assert_all_passed(1);
    let mut command = directory.create_command("--samples . --files task ./task.EXE");
    run_with_stdin(command.current_dir(directory.0.join("ann")), "").assert_all_passed(1);
}

#[test]
fn writes_ans_beside_leftover_output() {
    let directory = create_leftover_output();
    directory.run_judge(&format!("answer {JUDGE_IN_OWN_DIRECTORY}")).assert_success();
    assert_eq!(directory.read_file("ann/task.ans"), "ok\n");
    assert_eq!(directory.read_file("ann/task.out"), "outdated");
}

#[test]
fn writes_ans_in_program_directory() {
    let directory = create_leftover_output();
    directory.remove_file("ann/task.out").run_judge(&format!("answer {JUDGE_IN_OWN_DIRECTORY}"));
    assert_eq!(directory.read_file("ann/task.ans"), "ok\n");
    directory.run_judge(JUDGE_IN_OWN_DIRECTORY).assert_all_passed(1);
}

#[test]
fn uses_out_file_that_cannot_be_leftover() {
    let directory = create_leftover_output();
    directory.write_case("ann/data/task", "ok", "ok").write_case("ann/other", "ok", "ok");
    directory.run_judge("ann/task.EXE --samples ann/data --files task").assert_all_passed(1);
    directory.run_judge(&format!("{JUDGE_IN_OWN_DIRECTORY} --case other")).assert_all_passed(1);
    let output = directory.run_judge("ann/task.EXE --samples ann");
    output.assert_verdicts(&["data/task AC", "other AC", "task WA"]);
}
