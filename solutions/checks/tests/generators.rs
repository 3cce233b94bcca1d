//! Checks the range of inputs that the generators produce. `mutation` checks the bugs they detect.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::process::Command;
use std::sync::LazyLock;

use crate::problems::PROBLEMS;
use crate::programs::run_model_solution;
use crate::support::{CommandOutput, EXIT_INTERNAL_ERROR, compile_fixture, run_with_stdin};

static BOOK_INPUTS: LazyLock<Vec<String>> = LazyLock::new(|| generate_inputs("book-editing"));

fn run_generator(problem: &str, arguments: &[&str]) -> CommandOutput {
    let generator = compile_fixture(&format!("problems/{problem}/generate.rs"));
    run_with_stdin(Command::new(generator).args(arguments), "")
}

/// Returns two inputs of each size from the generator of `problem`.
fn generate_inputs(problem: &str) -> Vec<String> {
    let mut inputs = Vec::new();
    for seed in 0..200 {
        let size = 1 + seed / 2;
        let output = run_generator(problem, &[&seed.to_string(), &size.to_string()]);
        assert_eq!(output.exit_code, Some(0), "seed {seed}, size {size}: {}", output.stderr);
        inputs.push(output.stdout);
    }
    inputs
}

/// Asserts that `inputs` are valid for `problem`, that their answers are exactly
/// `expected_answers`, and that the longest has `expected_case_count` cases.
fn assert_coverage(
    problem: &str,
    inputs: &[String],
    expected_answers: RangeInclusive<i32>,
    expected_case_count: usize,
) {
    let mut answers = BTreeSet::new();
    let mut max_case_count = 0;
    for input in inputs {
        let output = run_model_solution(problem, input);
        assert_eq!(output.exit_code, Some(0), "{input}");
        assert_eq!(output.stderr, "", "{input}");
        for line in output.stdout.lines() {
            let last_token = line.split(' ').next_back().unwrap();
            answers.insert(last_token.parse().unwrap());
        }
        max_case_count = max_case_count.max(output.stdout.lines().count());
    }
    assert_eq!(answers, BTreeSet::from_iter(expected_answers));
    assert_eq!(max_case_count, expected_case_count);
}

#[test]
fn covers_every_puzzle_answer() {
    assert_coverage("eight-puzzle", &generate_inputs("eight-puzzle"), 0..=30, 1);
}

#[test]
fn covers_every_knights_answer() {
    assert_coverage("knights", &generate_inputs("knights"), -1..=15, 10);
}

#[test]
fn covers_every_book_answer() {
    assert_coverage("book-editing", &BOOK_INPUTS, 0..=7, 20);
}

#[test]
fn covers_every_page_count() {
    let count_lines = BOOK_INPUTS.iter().flat_map(|input| input.lines().step_by(2));
    let mut page_counts: BTreeSet<u8> = count_lines.map(|line| line.parse().unwrap()).collect();
    assert!(page_counts.remove(&0), "no terminating 0");
    assert_eq!(page_counts, (2..=12).collect());
}

#[test]
fn rejects_invalid_arguments() {
    for problem in PROBLEMS {
        for arguments in [&[][..], &["1"], &["x", "1"], &["1", "x"], &["1", "1", "1"]] {
            let output = run_generator(problem, arguments);
            assert_eq!(output.assert_exit_code(EXIT_INTERNAL_ERROR).stdout, "");
            assert!(output.stderr.starts_with("usage: generate SEED SIZE"), "{}", output.stderr);
        }
    }
}
