//! `judge stress`, with the template generator and the scripted program.

use crate::support::{CommandOutput, EXIT_INTERNAL_ERROR, EXIT_SUCCESS, TestDirectory};

const STANDALONE: &str = "faulty.EXE --against SCRIPTED --generator GENERATOR --samples data";
const IN_REPOSITORY: &str = "scripted faulty.EXE";

fn create_standalone_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.install_scripted_program("faulty");
    directory
}

/// Runs `stress` in a new repository, and asserts that it saves no test case.
#[track_caller]
fn run_without_saving(template: &str, arguments: &str) -> CommandOutput {
    let directory = TestDirectory::with_stress_repository();
    let output = directory.run_stress(template, arguments);
    assert_eq!(
        directory.list_directory("samples/scripted"),
        ["1.in", "1.out"],
        "{}",
        output.stdout
    );
    output
}

/// Calls `run_without_saving` for the submission `faulty` with `options`.
#[track_caller]
fn run_on_submission(template: &str, options: &str) -> CommandOutput {
    run_without_saving(template, &format!("{IN_REPOSITORY} {options}"))
}

#[test]
fn passes_correct_submission() {
    let output = run_on_submission("echo\nSEED", "--runs 20");
    output.assert_success().assert_stdout_contains(&["20 distinct inputs"]);
    output.assert_line_contains(&["20 of 20", "size 100"]);
}

#[test]
fn finds_same_failure_with_any_job_count() {
    for job_count in [1, 2, 7] {
        let directory = create_standalone_directory();
        let arguments = format!("{STANDALONE} --runs 100 --jobs {job_count}");
        let output = directory.run_stress("fail-from-size 13 SIZE", &arguments);
        output.assert_failure(&["failed after 13 distinct inputs"]);
        assert_eq!(directory.read_file("data/stress-001.in"), "fail-from-size 13 13\n");
    }
}

#[test]
fn derives_generator_seed_from_seed_option() {
    let directory = create_standalone_directory();
    directory.run_stress("fail-from-size 0 SEED", &format!("{STANDALONE} --seed 3"));
    assert_eq!(directory.read_file("data/stress-001.in"), "fail-from-size 0 3000009\n");
}

#[test]
fn skips_case_name_in_use() {
    let directory = create_standalone_directory();
    directory.write_file("data/Stress-001.md", "");
    let output = directory.run_stress("fail-from-size 0 SEED", STANDALONE);
    output.assert_failure(&["saved data/stress-002.in and data/stress-002.out"]);
}

#[test]
fn saves_each_counterexample_once() {
    let directory = create_standalone_directory();
    // Both seeds give the same answer, for different inputs.
    for (seed, name, file_count) in
        [(3, "stress-001", 2), (3, "stress-001", 2), (1, "stress-002", 4)]
    {
        let arguments = format!("{STANDALONE} --seed {seed}");
        let output = directory.run_stress("fail-from-size 0 SEED", &arguments);
        output.assert_failure(&[&format!("data/{name}.in"), &format!("--case {name}")]);
        assert_eq!(directory.list_directory("data").len(), file_count);
    }
}

#[test]
fn keeps_judging_options_in_replay_command() {
    let directory = create_standalone_directory();
    let options =
        "--seed 3 --time-limit 2 --memory-limit 99 --tolerance 0.5 --edition 2021 --debug";
    let output = directory.run_stress("fail-from-size 0 SEED", &format!("{STANDALONE} {options}"));
    output.assert_failure(&["replay it with: ", "--edition 2021 --debug"]);
    let replay_output = directory.run_judge(output.parse_printed_arguments());
    replay_output.assert_failure(&["(2 s, 99 MiB, tolerance 0.5)"]);
    replay_output.assert_verdicts(&["stress-001 WA"]);
}

#[test]
fn reports_model_solution_crash() {
    let output = run_on_submission("exit SIZE", "");
    output.assert_internal_error(&["generate 1000003 1", "solutions/scripted", "exit code 1"]);
}

#[test]
fn reports_model_solution_stderr_as_invalid_input() {
    let output = run_on_submission("write-stderr SIZE", "");
    output.assert_internal_error(&["solutions/scripted", "input", "debugging"]);
}

#[test]
fn allows_reference_stderr() {
    run_on_submission("write-stderr SIZE", "--runs 10 --against SCRIPTED").assert_success();
}

#[test]
fn rejects_reference_file_output() {
    let output = run_on_submission("create-file SIZE.txt", "--against SCRIPTED");
    output.assert_internal_error(&["reference", "1.txt"]);
}

#[test]
fn reports_generator_crash() {
    let directory = TestDirectory::with_stress_repository();
    let output = directory.run_judge(&format!("stress {IN_REPOSITORY}"));
    output.assert_internal_error(&["problems/scripted/generate", "panicked"]);
    assert_eq!(directory.list_directory("samples/scripted"), ["1.in", "1.out"]);
}

#[test]
fn reports_submission_ce() {
    let directory = TestDirectory::with_stress_repository();
    directory
        .write_file("a.rs", "fn main(")
        .run_judge("stress scripted a.rs")
        .assert_failure(&["CE"]);
    assert_eq!(directory.list_directory("samples/scripted"), ["1.in", "1.out"]);
}

#[test]
fn executes_duplicate_input_once() {
    for (run_count, exit_code) in [(2, EXIT_SUCCESS), (4, EXIT_INTERNAL_ERROR)] {
        let directory = TestDirectory::with_stress_repository();
        let template = directory.format_file_command("append-to-file", "executions");
        let arguments = format!("{IN_REPOSITORY} --runs {run_count} --jobs 1");
        directory
            .run_stress(&template, &arguments)
            .assert_result(exit_code, &["1 distinct input "]);
        // One execution of the model solution, and one of the submission.
        assert_eq!(directory.read_file("executions"), "xx");
    }
}

#[test]
fn rejects_too_few_distinct_inputs() {
    run_on_submission("ok", "--runs 20").assert_internal_error(&["1 distinct input ", "20 runs"]);
    // A generator that is seeded with the clock behaves like this one.
    run_on_submission("ok DIGIT", "--runs 99").assert_internal_error(&["10 distinct inputs"]);
}

#[test]
fn accepts_distinct_inputs_in_half_of_runs() {
    let output = run_on_submission("ok DIGIT", "--runs 20");
    output.assert_success().assert_stdout_contains(&["10 distinct inputs"]);
    run_on_submission("ok", "--runs 1").assert_success();
}

#[test]
fn rejects_always_empty_output() {
    run_on_submission("\nSEED", "--runs 20").assert_internal_error(&["empty"]);
}

#[test]
fn rejects_self_comparison() {
    for arguments in
        ["scripted solutions/scripted.EXE", "scripted faulty.EXE --against ./faulty.EXE"]
    {
        run_without_saving("ok SEED", arguments).assert_internal_error(&["itself", "--against"]);
    }
}

#[test]
fn rejects_reference_contradicting_model_solution() {
    let arguments = "scripted SCRIPTED --against faulty.EXE";
    let output = run_without_saving("fail-from-size 1 SIZE", arguments);
    output.assert_internal_error(&["faulty", "solutions/scripted", "    ok\n", "    wrong\n"]);
}

#[test]
fn saves_case_confirmed_by_model_solution() {
    let directory = TestDirectory::with_stress_repository();
    let arguments = "scripted faulty.EXE --against SCRIPTED";
    directory.run_stress("fail-from-size 1 SIZE", arguments).assert_failure(&["saved "]);
    assert_eq!(directory.read_file("samples/scripted/stress-001.out"), "ok\n");
}

#[test]
fn trusts_reference_when_testing_model_solution() {
    let directory = TestDirectory::with_stress_repository();
    let arguments = "scripted solutions/scripted.EXE --against faulty.EXE";
    directory.run_stress("fail-from-size 2 SIZE", arguments).assert_failure(&["saved "]);
    assert_eq!(directory.read_file("samples/scripted/stress-001.out"), "wrong\n");
}

#[test]
fn rejects_ambiguous_model_solution() {
    let directory = TestDirectory::with_stress_repository();
    directory.write_file("solutions/scripted.rs", "").write_file("solutions/scripted.py", "");
    let arguments = "scripted faulty.EXE --against SCRIPTED";
    let output = directory.run_stress("fail-from-size 3 SIZE", arguments);
    output.assert_internal_error(&["solutions/scripted.py", "move"]);
}

#[test]
fn rejects_constant_output_from_20_inputs() {
    run_on_submission("ok SEED", "--runs 19").assert_success();
    run_on_submission("ok SEED", "--runs 20").assert_internal_error(&["20 distinct inputs"]);
}

#[test]
fn accepts_constant_output_of_only_one_program() {
    let directory = create_standalone_directory();
    directory.write_file(
        "constant.rs",
        r#"fn main() { std::io::stdin().lines().next(); println!("1") }"#,
    );
    // The scripted program prints a different number for each input, all within the tolerance.
    for programs in ["constant.rs --against SCRIPTED", "SCRIPTED --against constant.rs"] {
        let options = "--generator GENERATOR --samples data --runs 20 --tolerance 0.5";
        directory.run_stress("echo\n1.SEED", &format!("{programs} {options}")).assert_success();
    }
}
