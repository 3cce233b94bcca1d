//! False passes occur where features interact. These tests combine every fault of the faulty adder
//! with every role of a program, both I/O modes and every comparison mode.

use std::fs;

use crate::setup::{FAULTY_ADDER, FAULTY_CHECKER};
use crate::support::{EXIT_FAILURE, EXIT_INTERNAL_ERROR, EXIT_SUCCESS, TestDirectory};

/// Each fault, and whether the judge can detect it without knowing the answer.
const FAULTS: &[(&str, bool)] = &[
    ("wrong-answer", false),
    ("empty-output", true),
    ("panic-in-thread", true),
    ("wrong-input-name", true),
    ("wrong-input-mode", true),
    ("wrong-output-name", true),
    ("wrong-output-mode", true),
    ("output-on-stderr", true),
    ("crash-after-output", true),
];
const IO_OPTIONS: [&str; 2] = ["", "--files sum"];
const COMPARISON_OPTIONS: [&str; 3] = ["", "--tolerance 1e-9", "--checker check.EXE"];
const COUNTEREXAMPLE_FILES: &[&str] = &["stress-001.in", "stress-001.out"];

/// One cell of the matrix. In a command, `PROGRAM` stands for `program`.
struct Scenario<'a> {
    directory: &'a TestDirectory,
    program: &'a str,
    io_option: &'a str,
    comparison_option: &'a str,
    generator_template: &'a str,
    run_count: usize,
}

impl Scenario<'_> {
    #[track_caller]
    fn assert_command(&self, arguments: &str, exit_code: i32) {
        let arguments = arguments.replace("PROGRAM", &format!("{}.EXE", self.program));
        let arguments = format!("{arguments} {}", self.io_option);
        let output = self.directory.judge_with_env("TEMPLATE", self.generator_template, &arguments);
        let context = format!("{}: judge {arguments}", self.program);
        assert_eq!(
            output.exit_code,
            Some(exit_code),
            "{context}\n{}{}",
            output.stdout,
            output.stderr
        );
    }

    #[track_caller]
    fn assert_judge(&self, arguments: &str, exit_code: i32) {
        self.assert_command(&format!("{arguments} {}", self.comparison_option), exit_code);
    }

    /// Runs `stress` on the empty directory `new`. Only `EXIT_FAILURE` may save a case there.
    #[track_caller]
    fn assert_stress(&self, programs: &str, exit_code: i32) {
        _ = fs::remove_dir_all(self.directory.0.join("new"));
        let options = format!("--samples new --generator GENERATOR --runs {}", self.run_count);
        let arguments = format!("stress {programs} {options}");
        self.assert_judge(&arguments, exit_code);
        let expected = if exit_code == EXIT_FAILURE { COUNTEREXAMPLE_FILES } else { &[] };
        assert_eq!(self.directory.list_directory("new"), expected, "{}: {arguments}", self.program);
    }

    /// Runs `answer` on one input in the directory `new`. Only `EXIT_SUCCESS` may save an answer.
    #[track_caller]
    fn assert_answer(&self, programs: &str, exit_code: i32) {
        _ = fs::remove_dir_all(self.directory.0.join("new"));
        self.directory.write_file("new/1.in", "20 22\n");
        self.assert_command(&format!("answer {programs} --samples new"), exit_code);
        let expected = if exit_code == EXIT_SUCCESS { &["1.in", "1.out"][..] } else { &["1.in"] };
        assert_eq!(self.directory.list_directory("new"), expected, "{}: {programs}", self.program);
    }

    /// Judges a correct program on the files that the previous command left in `new`.
    #[track_caller]
    fn assert_saved_case(&self, exit_code: i32) {
        self.assert_judge("correct.EXE --samples new", exit_code);
    }

    /// Asserts `exit_code` for `program` as a submission: alone, in a table and in `stress`.
    #[track_caller]
    fn assert_submission(&self, exit_code: i32) {
        self.assert_judge("PROGRAM --samples data", exit_code);
        self.assert_judge("correct.EXE PROGRAM --samples data", exit_code);
        for programs in ["PROGRAM --against correct.EXE", "sum PROGRAM"] {
            self.assert_stress(programs, exit_code);
            if exit_code == EXIT_FAILURE {
                self.assert_saved_case(EXIT_SUCCESS);
            }
        }
    }
}

/// Calls `test` for each of `programs`, in every I/O mode and comparison mode.
fn run_scenarios<'a>(programs: impl IntoIterator<Item = &'a str>, test: impl Fn(&Scenario)) {
    run_scenarios_with_comparisons(programs, &COMPARISON_OPTIONS, test);
}

/// Calls `test` for `program` in every I/O mode, with the fixture `checker` as the checker.
fn run_checker_scenarios(checker: &str, program: &str, test: impl Fn(&Scenario)) {
    run_scenarios_with_comparisons([program], &[&format!("--checker {checker}.EXE")], |scenario| {
        scenario.directory.install_binary(FAULTY_CHECKER, checker);
        test(scenario);
    });
}

fn run_scenarios_with_comparisons<'a>(
    programs: impl IntoIterator<Item = &'a str>,
    comparison_options: &[&str],
    test: impl Fn(&Scenario),
) {
    let directory = &TestDirectory::new();
    directory.write_case("data/1", "1 2\n", "3\n2\n").write_case(
        "data/2",
        "30 4\r\n",
        "34\r\n2\r\n",
    );
    directory.write_file("samples/sum/.keep", "").install_binary(FAULTY_CHECKER, "check");
    directory.install_binary(FAULTY_ADDER, "correct").install_binary(FAULTY_ADDER, "solutions/sum");
    for program in programs {
        directory.install_binary(FAULTY_ADDER, program);
        directory.install_binary(FAULTY_ADDER, &format!("copy/{program}"));
        for io_option in IO_OPTIONS {
            for comparison_option in comparison_options {
                test(&Scenario {
                    directory,
                    program,
                    io_option,
                    comparison_option,
                    generator_template: "SEED SIZE",
                    run_count: 3,
                });
            }
        }
    }
}

fn list_faults() -> impl Iterator<Item = &'static str> {
    FAULTS.iter().map(|&(fault, _)| fault)
}

#[test]
fn accepts_correct_program() {
    run_scenarios(["also-correct"], |scenario| {
        scenario.assert_submission(EXIT_SUCCESS);
        scenario.assert_answer("sum PROGRAM", EXIT_SUCCESS);
        scenario.assert_answer("PROGRAM", EXIT_SUCCESS);
        assert_eq!(scenario.directory.read_file("new/1.out"), "42\n2\n");
        scenario.assert_saved_case(EXIT_SUCCESS);
    });
}

#[test]
fn rejects_faulty_submission() {
    run_scenarios(list_faults(), |scenario| scenario.assert_submission(EXIT_FAILURE));
}

#[test]
fn rejects_faulty_reference() {
    run_scenarios(list_faults(), |scenario| {
        scenario.assert_stress("sum correct.EXE --against PROGRAM", EXIT_INTERNAL_ERROR);
        scenario.assert_answer("sum PROGRAM", EXIT_INTERNAL_ERROR);
        if FAULTS.contains(&(scenario.program, true)) {
            scenario.assert_stress("correct.EXE --against PROGRAM", EXIT_INTERNAL_ERROR);
            // A submission with the same fault would agree with the reference.
            scenario.assert_stress("copy/PROGRAM --against PROGRAM", EXIT_INTERNAL_ERROR);
            scenario.assert_answer("PROGRAM", EXIT_INTERNAL_ERROR);
            scenario.assert_saved_case(EXIT_INTERNAL_ERROR);
        } else {
            // The wrong answer is saved, but it never results in a pass.
            scenario.assert_stress("correct.EXE --against PROGRAM", EXIT_FAILURE);
            scenario.assert_answer("PROGRAM", EXIT_SUCCESS);
            scenario.assert_saved_case(EXIT_FAILURE);
        }
    });
}

#[test]
fn accepts_trailing_nul() {
    run_scenarios_with_comparisons(["trailing-nul"], &[""], |scenario| {
        scenario.assert_submission(EXIT_SUCCESS);
    });
}

#[test]
fn rejects_unsound_checker() {
    // Each checker exits with 0 for the output of its program.
    for (checker, program) in [
        ("compares-common-prefix", "empty-output"),
        ("swaps-arguments", "wrong-count"),
        ("prints-verdict", "wrong-answer"),
        ("prints-score", "wrong-answer"),
    ] {
        run_checker_scenarios(checker, program, |scenario| {
            scenario.assert_submission(EXIT_INTERNAL_ERROR);
        });
    }
}

#[test]
fn accepts_minimization_checker() {
    for (program, exit_code) in [("also-correct", EXIT_SUCCESS), ("wrong-answer", EXIT_FAILURE)] {
        run_checker_scenarios("minimizes", program, |scenario| {
            scenario.assert_submission(exit_code);
        });
    }
}

#[test]
fn rejects_generator_with_constant_answer() {
    run_scenarios(["constant-output"], |scenario| {
        let scenario = Scenario { generator_template: "SEED -SEED", run_count: 20, ..*scenario };
        scenario.assert_stress("PROGRAM --against correct.EXE", EXIT_INTERNAL_ERROR);
        scenario.assert_stress("sum PROGRAM", EXIT_INTERNAL_ERROR);
    });
}

#[test]
fn counts_static_data_only_with_files() {
    run_scenarios(["also-correct"], |scenario| {
        // The adder has 64 MiB of untouched static data.
        let comparison_option = &format!("{} --memory-limit 48", scenario.comparison_option);
        let exit_code = if scenario.io_option.is_empty() { EXIT_SUCCESS } else { EXIT_FAILURE };
        let limited_scenario = Scenario { comparison_option, ..*scenario };
        limited_scenario.assert_judge("PROGRAM --samples data", exit_code);
        limited_scenario.assert_judge("correct.EXE PROGRAM --samples data", exit_code);
        limited_scenario.assert_stress("sum PROGRAM", exit_code);
    });
}

#[test]
fn never_compares_with_leftover_output_file() {
    run_scenarios(["wrong-answer"], |scenario| {
        if !scenario.io_option.is_empty() {
            // A manual run of the faulty program has left this `sum.out`.
            scenario.directory.write_case("copy/sum", "1 2\n", "13\n2\n");
            scenario.assert_judge("copy/PROGRAM --samples copy", EXIT_INTERNAL_ERROR);
        }
    });
}

#[test]
fn rejects_answer_above_output_limit() {
    let answer = "1\n".repeat((32 << 20) + 1);
    run_scenarios(["also-correct"], |scenario| {
        if scenario.directory.list_directory("large").is_empty() {
            scenario.directory.write_case("large/1", "1 2\n", &answer);
        }
        scenario.assert_judge("PROGRAM --samples large", EXIT_INTERNAL_ERROR);
    });
}
