//! Mutation tests of the samples and the generators, with the programs in `../mutants/`.
//! A default `stress` run must detect each mutant. So must a sample, unless every such sample
//! would be too hard for correct submissions.

use crate::programs::EXTENDED_TIME_LIMIT;
use crate::support::{
    EXIT_FAILURE, EXIT_SUCCESS, TestDirectory, is_tool_available, read_repository_file,
};

struct Mutant {
    /// An enumerator of the C++ file's `enum Mutation`.
    mutation: &'static str,
    /// The sample that detects it.
    sample: Option<&'static str>,
}

impl Mutant {
    fn with_sample(mutation: &'static str, sample: &'static str) -> Mutant {
        Mutant { mutation, sample: Some(sample) }
    }

    fn without_sample(mutation: &'static str) -> Mutant {
        Mutant { mutation, sample: None }
    }
}

/// Asserts that each of `mutants` gets WA on its sample of `problem`, and that `stress` saves a
/// counterexample of at most `max_line_count` lines for it.
fn assert_mutants_detected(problem: &str, max_line_count: usize, mutants: &[Mutant]) {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_bundled_problem(problem);
    let run_judge =
        |arguments: &str| directory.run_judge(&format!("{arguments} {EXTENDED_TIME_LIMIT}"));
    let source = read_repository_file(&format!("solutions/checks/mutants/{problem}.cpp"));
    for sample in mutants.iter().filter_map(|mutant| mutant.sample) {
        directory.copy_sample(problem, sample);
    }

    for Mutant { mutation, sample } in mutants {
        let file = format!("{mutation}.cpp");
        directory.write_file(&file, format!("#define MUTATION {mutation}\n{source}"));
        if let Some(sample) = sample {
            let output = run_judge(&format!("{problem} {file} --case {sample}"));
            output.assert_exit_code(EXIT_FAILURE).assert_stdout_contains(&[" WA "]);
        }

        let output = run_judge(&format!("stress {problem} {file}"));
        output.assert_exit_code(EXIT_FAILURE).assert_stdout_contains(&[" WA ", "saved"]);
        let (_, replay) = output.stdout.split_once("replay it with: judge ").unwrap();
        directory
            .run_judge(replay)
            .assert_exit_code(EXIT_FAILURE)
            .assert_stdout_contains(&[" WA "]);
        let name = replay.split_whitespace().find(|token| token.starts_with("stress-")).unwrap();
        let input = directory.read_file(&format!("samples/{problem}/{name}.in"));
        assert!(input.lines().count() <= max_line_count, "{mutation}: {input}");
    }

    // The unmutated program passes the same test cases, so the mutations caused the failures.
    directory.write_file("unmutated.cpp", &source);
    run_judge(&format!("{problem} unmutated.cpp")).assert_exit_code(EXIT_SUCCESS);
}

#[test]
fn detects_puzzle_mutants() {
    let mutants = [
        Mutant::with_sample("COUNTS_BLANK", "29-moves"),
        Mutant::with_sample("CLOSES_NODE_ON_PUSH", "closed-too-early"),
        Mutant::with_sample("STOPS_AT_29", "30-moves"),
        Mutant::with_sample("ADDS_2_AT_MANHATTAN_24", "24-moves-manhattan-24"),
        Mutant::with_sample("STOPS_AT_4_TIMES_MANHATTAN", "18-moves-manhattan-4"),
        Mutant::with_sample("STOPS_AT_MANHATTAN_PLUS_16", "30-moves-manhattan-12"),
        Mutant::with_sample("STOPS_AT_8_TIMES_MISPLACED", "20-moves-2-misplaced"),
    ];
    assert_mutants_detected("eight-puzzle", 1, &mutants);
}

#[test]
fn detects_knights_mutants_within_2_cases() {
    let mutants = [
        Mutant::with_sample("COUNTS_BLANK", "1-move"),
        Mutant::with_sample("STOPS_AT_14", "15-moves"),
        Mutant::with_sample("STOPS_AT_16", "16-moves"),
        Mutant::with_sample("REJECTS_12_MISPLACED", "many-misplaced"),
        Mutant::with_sample("REJECTS_13_MISPLACED", "many-misplaced"),
        Mutant::with_sample("STOPS_AT_5_TIMES_MISPLACED", "few-misplaced"),
        // Only four boards detect it, and `sample_difficulty` shows that each is too hard.
        Mutant::without_sample("STOPS_AT_MISPLACED_PLUS_11"),
    ];
    assert_mutants_detected("knights", 11, &mutants);
}

#[test]
fn detects_book_mutants_within_2_cases() {
    let mutants = [
        Mutant::with_sample("PRINTS_LOWER_BOUND", "bound-is-short"),
        Mutant::with_sample("KEEPS_LIMIT_BETWEEN_CASES", "statement"),
        Mutant::with_sample("STARTS_AT_LIMIT_1", "solved"),
        Mutant::with_sample("STARTS_AT_5_FOR_12_BREAKPOINTS", "many-breakpoints"),
        Mutant::with_sample("STOPS_AT_BREAKPOINT_BOUND_PLUS_1", "few-breakpoints"),
    ];
    assert_mutants_detected("book-editing", 5, &mutants);
}

/// This mutant is wrong on about one random permutation in a million.
#[test]
fn detects_rare_book_mutant_within_20_cases() {
    let mutant = Mutant::with_sample("STOPS_AT_CYCLE_BOUND_PLUS_1", "cycle-bound-2-short");
    assert_mutants_detected("book-editing", 41, &[mutant]);
}
