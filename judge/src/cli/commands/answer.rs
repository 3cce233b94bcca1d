//! `judge answer`: writes each missing answer file with the output of a reference solution.

use std::sync::LazyLock;

use harness::Result;
use harness::filesystem::{create_file_atomically, read_text};
use harness::test_suite::TestCase;
use harness::text::{format_path, format_paths, is_blank};

use super::reference::{ReferenceSolution, needs_evidence, select_reference};
use super::{ExitCode, build_programs, create_checker, create_pool};
use crate::options::Options;
use crate::problem::checker_config::CheckerConfig;
use crate::problem::{Problem, repository};
use crate::report;

pub fn run_command(options: &Options) -> Result<ExitCode> {
    let problem = Problem::from_options(options)?;
    if problem.program_paths.len() > 1 {
        let paths = format_paths(problem.program_paths);
        return Err(format!("expected one reference solution, got {paths}").into());
    }
    let mut suite = problem.load_test_suite(None)?;
    let (answered_cases, unanswered_cases) = (suite.cases.clone(), suite.unanswered_cases.clone());
    if let Some(pattern) = &options.case_pattern {
        suite.filter_cases(pattern);
    }
    report::print_notes(&problem.notes)?;
    report::print_ignored_files(&problem, &suite)?;

    let mut errors = Vec::from_iter(suite.errors.into_iter().map(|it| it.error));
    errors.extend(repository::reject_misplaced_test_data(options).err());
    errors.iter().for_each(report::print_error);

    let mut error_count = errors.len();
    let directory = format_path(&problem.test_directory);
    if !suite.unanswered_cases.is_empty() {
        error_count +=
            write_answers(&problem, &suite.unanswered_cases, &answered_cases, &unanswered_cases)?;
    } else if error_count == 0 && suite.cases.is_empty() {
        return Err(format!("found no input in {directory}\n  hint: add NAME.in").into());
    } else if error_count == 0 {
        report::print_line(&format!("no answer is missing in {directory}"))?;
    }
    Ok(if error_count == 0 { ExitCode::Success } else { ExitCode::InternalError })
}

/// Writes the answer of each of `selected_cases` of `problem`, and returns the number of failures.
/// `answered_cases` and `unanswered_cases` are the whole directory, regardless of `--case`.
fn write_answers(
    problem: &Problem,
    selected_cases: &[TestCase],
    answered_cases: &[TestCase],
    unanswered_cases: &[TestCase],
) -> Result<usize> {
    let (source, model) = select_reference(problem, problem.program_paths.first().map(|it| &**it))?;
    // The checker only compares the reference solution with the model solution.
    let config = match model {
        Some(_) => CheckerConfig::from_problem(problem)?,
        None => CheckerConfig::default(),
    };
    let pool = &create_pool(problem.options);
    let builds = &build_programs(pool, [&source].into_iter().chain(&model).chain(&config.checker));
    let reference = ReferenceSolution {
        pool,
        limits: problem.get_helper_limits(),
        program: builds.get_program(&source)?,
        model: model.map(|model| builds.get_program(&model)).transpose()?,
        is_model_under_test: false,
    };
    let generate_answer = |case: &TestCase| reference.generate_answer(read_text(&case.input_path)?);
    let generate_sample = |case| Ok(generate_answer(case)?.0);
    // An input without an answer is skipped, unless that leaves only its error to report.
    let generated = unanswered_cases.iter().map(generate_sample).filter(Result::is_ok);
    let generated = generated.chain(unanswered_cases.iter().take(1).map(generate_sample));
    let checker = create_checker(problem, &config, pool, builds, answered_cases, generated)?;
    let evidence = LazyLock::new(|| {
        reference.require_evidence(
            unanswered_cases.iter().chain(answered_cases).flat_map(generate_answer),
        )
    });

    let write_answer = |case: &TestCase| -> Result<String> {
        let (data, result) = generate_answer(case)?;
        if let Some(validation_error) = reference.cross_check(&data, &*checker)? {
            return Err(validation_error);
        }
        if needs_evidence(&data, &result) {
            evidence.clone()?;
        }
        create_file_atomically(&case.answer_path, &data.answer)?;
        let remark = if is_blank(&data.answer) { ", which is empty" } else { "" };
        Ok(format!("wrote {}{remark}", format_path(&case.answer_path)))
    };
    pool.map_in_order(selected_cases, write_answer, |results| {
        let mut error_count = 0;
        for (case, result) in selected_cases.iter().zip(results) {
            match result {
                Ok(line) => report::print_line(&line)?,
                Err(error) => {
                    let context = format!("no answer for {}", format_path(&case.input_path));
                    report::print_error(&error.add_context(context));
                    error_count += 1;
                }
            }
        }
        Ok(error_count)
    })
}
