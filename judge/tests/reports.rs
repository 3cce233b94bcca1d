//! One full-output test for each report.

use std::env::consts::EXE_SUFFIX;

use crate::assertions::redact_usage;
use crate::setup::{FAULTY_ADDER, FAULTY_CHECKER, has_backtrace_lines};
use crate::support::{
    CommandOutput, EXIT_FAILURE, EXIT_INTERNAL_ERROR, EXIT_SUCCESS, SCRIPTED_CHECKER,
    TEMPLATE_GENERATOR, TestDirectory, is_tool_available, run_with_stdin,
};

/// Creates a directory with the scripted program installed as `faulty` and as `correct`.
fn create_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.install_scripted_program("faulty").install_scripted_program("correct");
    directory
}

/// Asserts `exit_code` and all of stdout. In `expected`, `.EXE` is the executable suffix.
#[track_caller]
fn assert_report(output: &CommandOutput, exit_code: i32, expected: &str) {
    output.assert_exit_code(exit_code).assert_stdout_eq(&expected.replace(".EXE", EXE_SUFFIX));
}

/// Asserts all of stderr, as `assert_report` does for stdout.
#[track_caller]
fn assert_stderr_eq(output: &CommandOutput, expected: &str) {
    let expected = expected.trim_prefix('\n').replace(".EXE", EXE_SUFFIX);
    let actual = redact_usage(&output.stderr).replace('\\', "/");
    assert!(actual == expected, "stderr:\n{actual}");
}

#[test]
fn prints_single_program_report() {
    let directory = create_directory();
    directory.write_case("data/big", "echo\n1\n2\n3\n4\n5\n", "0");
    directory.write_case("data/crash", "exit 3", "ok").write_case("data/pass", "ok", "ok");
    directory
        .write_case("data/small", "echo\n1\n20\n3", "1\n2\n3\n4")
        .write_file("data/README.md", "");
    let expected = "
faulty.EXE (1 s, 256 MiB)
  big    WA  <usage>  line 1: expected 0, got 1
  crash  RE  <usage>  exit code 3
  pass   AC  <usage>
  small  WA  <usage>  line 2: expected 2, got 20

  WA on data/small.in, the smallest of 2
    input:
      echo
      1
      20
      3
    line  expected  actual
       1  1         1
    >  2  2         20
       3  3         3
    >  4  4         (no line)

  RE on data/crash.in
    input:
      exit 3
    expected:
      ok
    actual:
      ok

ignored in data: README.md
1 passed, 3 failed
";
    assert_report(&directory.run_judge("faulty.EXE --samples data"), EXIT_FAILURE, expected);
}

#[test]
fn prints_truncated_case_report() {
    let directory = create_directory();
    let numbers: String = (1..=70).map(|number| format!("{number}\n")).collect();
    let padding = "0123456789".repeat(4);
    let format_text = |middle| format!("{numbers}{padding}{middle}{padding}");
    directory.write_case("data/1", format!("echo\n{}", format_text("b")), format_text("a"));
    let expected = "
faulty.EXE (1 s, 256 MiB)
  1  WA  <usage>  line 71: expected ...4567890123456789a012345678901234..., got ...4567890123456789b012345678901234...

  WA on data/1.in
    input:
      echo
      1
      2
      3
      4
      5
      6
      7
      8
      9
      10
      11
      ...
      70
      0123456789012345678901234567890123456789b0123456789012345678901234567890123456789
    line 71 differs:
      expected  ...012345678901234567890123456789a01234567890123456789012345678...
      actual    ...012345678901234567890123456789b01234567890123456789012345678...
                                                 ^

0 passed, 1 failed
";
    assert_report(&directory.run_judge("faulty.EXE --samples data"), EXIT_FAILURE, expected);
}

#[test]
fn prints_checker_report() {
    let directory = create_directory();
    directory.install_binary(SCRIPTED_CHECKER, "check");
    directory.write_case("data/1", "echo\n1 illegal move", "key");
    let expected = "
faulty.EXE (1 s, 256 MiB, checked by check.EXE)
  1  WA  <usage>  illegal move

  WA on data/1.in
    input:
      echo
      1 illegal move
    expected:
      key
    actual:
      1 illegal move
    checker:
      illegal move

0 passed, 1 failed
";
    let output = directory.run_judge("faulty.EXE --samples data --checker check.EXE");
    assert_report(&output, EXIT_FAILURE, expected);
}

#[test]
fn prints_sanity_check_error() {
    if !is_tool_available("python3") {
        return;
    }
    let directory = TestDirectory::new();
    let checker = "import sys\nprint(['no', 'no', 'yes'][int(open(sys.argv[2]).read())])";
    directory.write_file("c.py", checker).write_case("data/1", "echo\n1", "2");
    let expected = "
error: checker c.py rejected no wrong output in the sanity check
  On 1 test case, it received the answer with each number replaced by 0, then 1, then -987654321, then 987654321.
  It accepted 2 of those 4 outputs. For the last one, it printed:
    no
  hint: a checker is called as `check INPUT OUTPUT ANSWER`, and exits with 1 for a wrong output
  hint: if all those outputs are correct, add a first test case on which one is wrong
";
    let output = directory.judge_scripted_program("--checker c.py");
    assert_stderr_eq(output.assert_exit_code(EXIT_INTERNAL_ERROR), expected);
}

#[test]
fn prints_freopen_report() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    let main = r#"int main() { return !freopen("knight.out", "w", stdout); }"#;
    directory.write_file("a.cpp", format!("#include <cstdio>\n{main}"));
    let expected = "
a.cpp (1 s, 256 MiB)
  1  WA  <usage>  no output, but it wrote to knight.out

  WA on data/1.in
    input: (empty)
    line  expected  actual
    >  1  1         (no line)
    note: it wrote to knight.out, but online judges read stdout.
          Put `freopen` between `#ifndef ONLINE_JUDGE` and `#endif`
    note: to judge it as a contest does, add --files knight

0 passed, 1 failed
";
    assert_report(&directory.run_judge("a.cpp --samples data"), EXIT_FAILURE, expected);
}

/// The fake compiler keeps the diagnostic independent of the rustc version.
#[cfg(unix)]
#[test]
fn prints_compile_error_report() {
    let directory = TestDirectory::with_single_case();
    let script = r#"[ "$1" = -vV ] && exit; printf 'error: message\n --> a.rs:1:1\n' >&2; exit 1"#;
    let compiler = directory.write_file("a.rs", "").write_script("rustc", script);
    let expected = "
a.rs (1 s, 256 MiB)
  CE
    compiler:
      error: message
       --> a.rs:1:1

note: Rust is compiled as edition 2024 without crates, as on Luogu; --edition selects another.
      To use crates, judge the executable from `cargo build --release` instead
0 passed, 1 failed
";
    let output = directory.judge_with_env("RUSTC", compiler, "a.rs --samples data");
    assert_report(&output, EXIT_FAILURE, expected);
}

#[test]
fn prints_table() {
    let directory = create_directory();
    directory.write_case("data/1", "fail-from-size 1 200", "ok");
    directory.write_case("data/2", "fail-from-size 1 2", "ok");
    directory.write_file("a.rs", "fn main() { undeclared }");
    let expected = "
data (1 s, 256 MiB)
  a.rs: CE: error[E0425]: cannot find value `undeclared` in this scope
  faulty.EXE: WA on data/2.in: line 1: expected ok, got wrong

  program           passed     slowest     memory  verdicts
  correct.EXE          2/2  <usage>  AC
  faulty.EXE           0/2  <usage>  WA
  a.rs                 0/2                         CE
  missing-file.cpp                                 could not be judged

note: to see a failure in full, judge its program alone: judge a.rs --samples data
note: Rust is compiled as edition 2024 without crates, as on Luogu; --edition selects another.
      To use crates, judge the executable from `cargo build --release` instead
2 passed, 4 failed, 1 could not be judged
";
    // The suffix takes the place of as many spaces in the padded column.
    let expected = expected.replace(".EXE  ", &format!("{EXE_SUFFIX:4}  "));
    let output = directory.run_judge("missing-file.cpp a.rs faulty.EXE correct.EXE --samples data");
    assert_report(&output, EXIT_INTERNAL_ERROR, &expected);
    output.assert_line_contains(&["error: ", "missing-file.cpp"]);
}

/// Runs `stress` on `faulty`, which fails from the size `threshold` on.
fn run_stress(threshold: usize, options: &str) -> CommandOutput {
    let directory = create_directory();
    directory.install_binary(TEMPLATE_GENERATOR, "generate");
    let programs = "faulty.EXE --against correct.EXE --generator generate.EXE";
    let arguments = format!("{programs} --samples data {options}");
    directory.run_stress(&format!("fail-from-size {threshold} SIZE"), &arguments)
}

#[test]
fn prints_stress_failure_report() {
    let expected = "
faulty.EXE against correct.EXE (1 s, 256 MiB)
  generate 1000004 2  WA  <usage>  line 1: expected ok, got wrong
    input:
      fail-from-size 2 2
    line  expected  actual
    >  1  ok        wrong
failed after 2 distinct inputs
saved data/stress-001.in and data/stress-001.out
replay it with: judge faulty.EXE --samples data --case stress-001
";
    assert_report(&run_stress(2, "--runs 100"), EXIT_FAILURE, expected);
}

#[test]
fn prints_stress_pass_report() {
    let expected = "
faulty.EXE against correct.EXE (1 s, 256 MiB)
  run 2 of 10, size 12
  run 4 of 10, size 34
  run 6 of 10, size 56
  run 8 of 10, size 78
  run 10 of 10, size 100
no failure on 10 distinct inputs (10 runs, seed 1)
";
    assert_report(&run_stress(101, "--runs 10"), EXIT_SUCCESS, expected);
}

#[test]
fn prints_answer_report() {
    let directory = create_directory();
    directory
        .write_file("data/1.in", "ok")
        .write_file("data/2.in", "echo")
        .write_file("data/3.in", "invalid");
    let expected_stdout = "
wrote data/1.out
wrote data/2.out, which is empty
";
    let expected_stderr = "
error: no answer for data/3.in: reference solution correct.EXE failed: exit code 1
    unknown command
";
    let output = directory.run_judge("answer correct.EXE --samples data");
    assert_report(&output, EXIT_INTERNAL_ERROR, expected_stdout);
    assert_stderr_eq(&output, expected_stderr);
}

#[test]
fn prints_run_report() {
    let output = run_with_stdin(&mut create_directory().create_command("run faulty.EXE"), "exit 3");
    assert_report(&output, EXIT_FAILURE, "ok\n");
    assert_stderr_eq(&output, "RE: exit code 3\n");
}

#[test]
fn writes_csv_report() {
    let directory = create_directory();
    directory.install_scripted_program("张三, 2班").write_file("a.rs", "fn main(");
    directory.write_case("data/1", "fail-from-size 0 1", "ok").write_case("data/2", "ok", "ok");
    directory.write_case("data/10", "exit 3", "ok");
    let expected = "\u{feff}program,passed,total,1,2,10\r
missing.cpp,,,,,\r
a.rs,0,3,CE,CE,CE\r
faulty.EXE,1,3,WA,AC,RE\r
\"张三, 2班.EXE\",2,3,AC,AC,RE\r
";
    let mut command =
        directory.create_command("--samples data --csv a.csv missing.cpp a.rs faulty.EXE");
    let output = run_with_stdin(command.arg(format!("张三, 2班{EXE_SUFFIX}")), "");
    output.assert_exit_code(EXIT_INTERNAL_ERROR);
    assert_eq!(directory.read_file("a.csv"), expected.replace(".EXE", EXE_SUFFIX));
}

/// Creates one test case of the sum problem, and the faulty adder as `program`.
fn create_sum_problem(program: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.install_binary(FAULTY_ADDER, program).write_case("data/1", "1 2\n", "3\n2\n");
    directory
}

#[test]
fn prints_truncated_answer_error() {
    let directory = create_sum_problem("correct");
    directory.install_binary(FAULTY_CHECKER, "swaps-arguments");
    let expected = "
error: checker swaps-arguments.EXE accepted the answer without its last token in the sanity check
  Either it does not check the length of the output, as with Python's `zip`,
  or it takes its arguments as INPUT ANSWER OUTPUT.
  hint: a checker is called as `check INPUT OUTPUT ANSWER`, and exits with 1 for a wrong output
";
    let output = directory.run_judge("correct.EXE --samples data --checker swaps-arguments.EXE");
    assert_stderr_eq(output.assert_exit_code(EXIT_INTERNAL_ERROR), expected);
}

#[test]
fn prints_model_disagreement_error() {
    let directory = create_sum_problem("wrong-answer");
    directory.install_binary(FAULTY_ADDER, "solutions/sum").write_file("samples/sum/.keep", "");
    let expected = "
error: no answer for data/1.in: reference solution wrong-answer.EXE disagrees with model solution solutions/sum.EXE, so nothing was saved
  input:
    1 2
  model solution:
    3
    2
  reference solution:
    13
    2
";
    let output =
        directory.remove_file("data/1.out").run_judge("answer sum wrong-answer.EXE --samples data");
    assert_stderr_eq(output.assert_exit_code(EXIT_INTERNAL_ERROR), expected);
}

#[test]
fn prints_static_data_report() {
    let expected = "
correct.EXE (1 s, 48 MiB, sum.in and sum.out)
  1  MLE <usage>  memory exceeded 48 MiB: its static data, such as global arrays, is 65 MiB

  MLE on data/1.in
    input:
      1 2
    expected:
      3
      2
    actual: (empty)

0 passed, 1 failed
";
    let arguments = "correct.EXE --samples data --files sum --memory-limit 48";
    assert_report(&create_sum_problem("correct").run_judge(arguments), EXIT_FAILURE, expected);
}

#[test]
fn prints_rust_debug_report() {
    if !has_backtrace_lines() {
        return;
    }
    let directory = TestDirectory::with_single_case();
    let source = r#"fn main() {
        println!("{}", compute_sum(&[255, 1]));
    }

    fn compute_sum(numbers: &[u8]) -> u8 {
        std::hint::black_box(numbers).iter().sum()
    }"#;
    let expected = "
a.rs (4 s, 1024 MiB)
  1  RE  <usage>  attempt to add with overflow at a.rs:6

  RE on data/1.in
    input: (empty)
    expected:
      1
    actual: (empty)
    stderr:
      thread 'main' <location>
      attempt to add with overflow
        in compute_sum at a.rs:6
        in main at a.rs:2

0 passed, 1 failed
";
    let mut output = directory.write_file("a.rs", source).run_judge("a.rs --samples data --debug");
    // The thread ID and the location in std vary.
    let (before, remainder) = output.stdout.split_once("thread 'main' ").unwrap();
    let (_, after) = remainder.split_once('\n').unwrap();
    output.stdout = format!("{before}thread 'main' <location>\n{after}");
    assert_report(&output, EXIT_FAILURE, expected);
}

#[cfg(target_os = "linux")]
#[test]
fn prints_sanitizer_reports() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::new();
    let source = "#include <cstdio>\nint main() {\n    return 1 / (getchar() - '0');\n}";
    directory
        .write_file("a.cpp", source)
        .write_case("data/1", "0", "")
        .write_case("data/2", "2", "");
    let expected_failure = "
a.cpp (4 s, 1024 MiB)
  1  RE  <usage>  division by zero at a.cpp:3

  RE on data/1.in
    input:
      0
    expected: (empty)
    actual: (empty)
    stderr:
      a.cpp:3:14: runtime error: division by zero
        in main at a.cpp:3

0 passed, 1 failed
";
    let expected_pass = "
a.cpp (4 s, 1024 MiB)
  2  AC  <usage>

note: if it fails without --debug, even with TLE, suspect undefined behavior that
      the checks miss, such as a string that overflows its array. A TLE can also be
      only slowness, since --debug raises the time limit
1 passed, 0 failed
";
    let judge = |name| directory.run_judge(&format!("a.cpp --samples data --debug --case {name}"));
    assert_report(&judge(1), EXIT_FAILURE, expected_failure);
    assert_report(&judge(2), EXIT_SUCCESS, expected_pass);
}
