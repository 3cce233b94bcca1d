//! `judge answer`.

use std::fs;

use crate::setup::FAULTY_ADDER;
use crate::support::{SCRIPTED_PROGRAM, TestDirectory, compile_fixture};

const ANSWER_WITH_SCRIPTED: &str = "answer SCRIPTED --samples data";

#[test]
fn writes_missing_answers() {
    let directory = TestDirectory::with_repository();
    let paths = [
        ("2.in", "2.out"),
        ("3.IN.txt", "3.out.txt"),
        ("input4.txt", "output4.txt"),
        ("input/5.in", "output/5.out"),
        ("answer6.in", "answer6.out"),
    ];
    for (input_path, _) in paths {
        directory.write_file(&format!("samples/scripted/{input_path}"), "\u{feff}echo\nnew");
    }
    let output = directory.run_judge("answer scripted");
    output.assert_success().assert_stdout_contains(&["wrote samples/scripted/2.out"]);
    for (_, answer_path) in paths {
        assert_eq!(directory.read_file(&format!("samples/scripted/{answer_path}")), "new");
    }
    directory.run_judge("").assert_all_passed(6);
}

#[test]
fn keeps_existing_answer() {
    let directory = TestDirectory::with_repository();
    directory.write_case("samples/scripted/1", "echo\n1", "existing");
    directory
        .write_file("samples/scripted/2.in", "ok")
        .run_judge("answer scripted")
        .assert_success();
    assert_eq!(directory.read_file("samples/scripted/1.out"), "existing");
    directory.run_judge("").assert_failure(&["1 passed, 1 failed"]);
}

#[test]
fn keeps_answer_created_during_execution() {
    let directory = TestDirectory::new();
    directory
        .write_file("data/1.in", directory.format_file_command("append-to-file", "data/1.out"));
    directory.run_judge(ANSWER_WITH_SCRIPTED).assert_internal_error(&["data/1.out"]);
    assert_eq!(directory.read_file("data/1.out"), "x");
    assert_eq!(directory.list_directory("data"), ["1.in", "1.out"]);
}

#[test]
fn succeeds_without_missing_answers() {
    let output = TestDirectory::with_repository().run_judge("answer scripted");
    output.assert_success().assert_stdout_contains(&["samples/scripted"]);
    output.assert_not_contains("wrote");
}

#[test]
fn skips_inputs_outside_case_filter() {
    let directory = TestDirectory::with_single_case();
    directory.write_file("data/2.in", "ok");
    directory.run_judge("answer SCRIPTED --samples data --case 1").assert_success();
    assert_eq!(directory.list_directory("data"), ["1.in", "1.out", "2.in"]);
}

#[test]
fn rejects_directory_without_inputs() {
    let output = TestDirectory::new().run_judge("answer SCRIPTED --samples tmp");
    output.assert_internal_error(&["tmp", "NAME.in"]);
}

#[test]
fn skips_input_on_model_solution_failure() {
    let directory = TestDirectory::with_repository();
    directory.write_file("data/a.in", "exit 1").write_file("data/b.in", "write-stderr");
    let output =
        directory.write_file("data/c.in", "ok").run_judge("answer scripted --samples data");
    output.assert_internal_error(&["data/b.in", "debugging"]);
    output.assert_line_contains(&["data/a.in", "exit code 1"]);
    assert_eq!(directory.list_directory("data"), ["a.in", "b.in", "c.in", "c.out"]);
}

#[test]
fn validates_input_with_model_solution() {
    let directory = TestDirectory::with_repository();
    directory.write_file("data/invalid.in", "write-stderr").write_file("data/valid.in", "ok");
    let output = directory.run_judge("answer scripted SCRIPTED --samples data");
    output.assert_internal_error(&["data/invalid.in", "solutions/scripted", "debugging"]);
    output.assert_stdout_contains(&["wrote data/valid.out"]);
    assert_eq!(directory.list_directory("data"), ["invalid.in", "valid.in", "valid.out"]);
}

#[test]
fn allows_reference_stderr() {
    let directory = TestDirectory::new();
    let output = directory.write_file("data/1.in", "write-stderr").run_judge(ANSWER_WITH_SCRIPTED);
    output.assert_success().assert_stdout_contains(&["wrote data/1.out"]);
    assert_eq!(directory.read_file("data/1.out"), "ok\n");
}

#[test]
fn rejects_reference_file_output() {
    let directory = TestDirectory::new();
    directory.write_file("data/1.in", "ok").write_file("data/2.in", "create-file result.txt");
    directory.run_judge(ANSWER_WITH_SCRIPTED).assert_internal_error(&["data/2.in", "result.txt"]);
    assert_eq!(directory.list_directory("data"), ["1.in", "1.out", "2.in"]);
}

#[test]
fn rejects_unread_input_unless_blank() {
    let directory = TestDirectory::new();
    directory.install_binary(FAULTY_ADDER, "wrong-input-name");
    directory.write_file("data/blank.in", " \r\n").write_file("data/numbers.in", "1 2");
    let output = directory.run_judge("answer wrong-input-name.EXE --samples data");
    output.assert_internal_error(&["data/numbers.in", "never read"]);
    assert_eq!(directory.list_directory("data"), ["blank.in", "blank.out", "numbers.in"]);
}

#[test]
fn skips_input_with_candidate_answer() {
    for (input_path, candidate_path) in [
        ("data/1.in", "data/1.res"),
        ("data/t2.in", "data/key/02.txt"),
        ("data/sum.in", "data/sum.std"),
        ("data/3/3.in", "data/3/key.txt"),
    ] {
        let directory = TestDirectory::new();
        directory.write_file(input_path, "ok").write_file(candidate_path, "expected");
        let original_entries = directory.list_directory("data");
        for output in
            [directory.judge_scripted_program(""), directory.run_judge(ANSWER_WITH_SCRIPTED)]
        {
            output.assert_internal_error(&[]).assert_line_contains(&[input_path, candidate_path]);
            output.assert_not_contains("judge answer").assert_not_contains("wrote");
        }
        assert_eq!(directory.list_directory("data"), original_entries);
    }
}

#[test]
fn writes_ans_beside_compiled_a_out() {
    let directory = TestDirectory::new();
    let executable = fs::read(compile_fixture(SCRIPTED_PROGRAM)).unwrap();
    directory.write_file("data/a.in", "ok").write_file("data/a.out", &executable);
    let output = directory.run_judge(ANSWER_WITH_SCRIPTED);
    output.assert_success().assert_stdout_contains(&["wrote data/a.ans"]);
    directory.judge_scripted_program("").assert_all_passed(1).assert_stdout_contains(&["a.out"]);
    assert!(fs::read(directory.0.join("data/a.out")).unwrap() == executable);
}
