//! `judge stress`: finds a small input on which the submission fails, and saves it as a test case.
//! `search` finds the counterexample, and `save` writes it.

mod save;
mod search;

use harness::Result;
use harness::filesystem::is_same_file;
use harness::text::{format_count, format_path};

use super::reference::{ReferenceSolution, select_reference};
use super::{ExitCode, build_programs, create_checker, create_pool};
use crate::args::{Subcommand, format_command};
use crate::checker::MAX_SAMPLE_COUNT;
use crate::compile::{ProgramRole, SourceFile};
use crate::options::Options;
use crate::problem::Problem;
use crate::problem::checker_config::CheckerConfig;
use crate::report::summary::{ProgramSummary, format_hints};
use crate::report::{self, case_report};
use search::{StressResult, StressTest};

const DEFAULT_RUN_COUNT: usize = 500;
const DEFAULT_SEED: u64 = 1;

pub fn run_command(options: &Options) -> Result<ExitCode> {
    let problem = &Problem::from_options(options)?;
    let config = &CheckerConfig::from_problem(problem)?;
    report::print_notes(problem.notes.iter().chain(&config.notes))?;
    let [submission_path] = problem.program_paths else {
        let (count, usage) = (problem.program_paths.len(), "usage: judge stress PROBLEM FILE");
        return Err(format!("expected one submission, got {count}\n  {usage}").into());
    };
    let submission = &SourceFile::new(submission_path, ProgramRole::Submission, options);
    let (reference, model) = &select_reference(problem, options.reference_path.as_deref())?;
    let generator = &select_generator(problem)?;
    if is_same_file(&submission.path, &reference.path) {
        let hint = "hint: pass another reference solution to --against";
        return Err(format!("{submission} would be compared with itself\n  {hint}").into());
    }

    let pool = &create_pool(options);
    let sources =
        [submission, reference, generator].into_iter().chain(model).chain(&config.checker);
    let builds = &build_programs(pool, sources);
    let title =
        format!("{} against {}", format_path(&submission.path), format_path(&reference.path));
    report::print_heading(&title, problem, config)?;
    let summary = ProgramSummary::new(submission, builds.get_program(submission), 1);
    if summary.has_failed() {
        report::print_text(&(summary.format_diagnostics() + &format_hints(&[summary])))?;
        return Ok(ExitCode::TestFailure);
    }
    let test = StressTest {
        problem,
        pool,
        submission: builds.get_program(submission)?,
        generator: builds.get_program(generator)?,
        reference: ReferenceSolution {
            pool,
            limits: problem.get_helper_limits(),
            program: builds.get_program(reference)?,
            model: model.as_ref().map(|model| builds.get_program(model)).transpose()?,
            is_model_under_test: model
                .as_ref()
                .is_some_and(|it| is_same_file(&it.path, submission_path)),
        },
        run_count: options.run_count.unwrap_or(DEFAULT_RUN_COUNT),
        seed: options.seed.unwrap_or(DEFAULT_SEED),
    };
    let mut stored_cases = Vec::new();
    if config.checker.is_some() && problem.test_directory.is_dir() {
        stored_cases = problem.load_test_suite(None)?.cases;
    }
    let generated_cases = test.generate_samples(MAX_SAMPLE_COUNT).map(|sample| Ok(sample?.0));
    let checker = create_checker(problem, config, pool, builds, &stored_cases, generated_cases);
    let result = checker.and_then(|checker| test.find_counterexample(&*checker));
    report::print_progress("");
    report_result(&test, result?, summary)
}

fn select_generator(problem: &Problem) -> Result<SourceFile> {
    let path = match (&problem.options.generator_path, &problem.repository_problem) {
        (Some(path), _) => path.clone(),
        (None, Some(repository_problem)) => repository_problem.find_helper("generate")?,
        (None, None) => {
            return Err("without PROBLEM, --generator FILE is required".to_string().into());
        }
    };
    Ok(SourceFile::new(&path, ProgramRole::Generator, problem.options))
}

/// Prints the `result` of `test`, and saves its counterexample. `summary` is the submission's.
fn report_result(
    test: &StressTest,
    result: StressResult,
    mut summary: ProgramSummary,
) -> Result<ExitCode> {
    let inputs = format_count(result.distinct_input_count, "distinct input");
    let Some(counterexample) = result.counterexample else {
        let (hints, runs) = (format_hints(&[summary]), format_count(test.run_count, "run"));
        report::print_line(&format!("{hints}no failure on {inputs} ({runs}, seed {})", test.seed))?;
        return Ok(ExitCode::Success);
    };
    let (name, failure) =
        (test.format_generator_call(counterexample.run_index), counterexample.result);
    let data = failure.data.clone();
    report::print_text(&case_report::format_row(&name, 0, summary.source, &failure))?;
    report::print_text(&case_report::format_details(summary.source, &failure))?;
    summary.add_result(name.as_ref(), failure);
    report::print_text(&(summary.format_diagnostics() + &format_hints(&[summary])))?;
    report::print_line(&format!("failed after {inputs}"))?;
    if let Some(error) = counterexample.validation_error {
        return Err(error.add_context("nothing was saved"));
    }
    let name = save::save_test_case(&data, &test.problem.test_directory)?;
    let options = test.problem.options;
    let command = format_command(Subcommand::Judge, &options.operands, options, &[]);
    report::print_line(&format!("replay it with: {command} --case {name}"))?;
    Ok(ExitCode::TestFailure)
}
