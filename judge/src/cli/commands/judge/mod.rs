//! `judge [PROBLEM] [FILE...]`: judges each program on each test case.
//! A `plan` lists the programs and test cases of one problem, and the `grader` executes it.

mod csv_file;
mod grader;
mod plan;

use std::iter;

use harness::Result;
use harness::text::format_path;

use super::{ExitCode, build_programs, create_checker, create_pool};
use crate::options::Options;
use crate::problem::Problem;
use crate::problem::repository::{self, RepositoryProblem};
use crate::report::summary::{ProgramSummary, format_hints};
use crate::report::{self, table};
use grader::Grader;
use plan::JudgePlan;

pub fn run_command(options: &Options) -> Result<ExitCode> {
    // Errors are collected, so that one problem or test case does not block the others.
    let mut errors = Vec::new();
    let mut plans = Vec::new();
    for problem in select_problems(options)? {
        match problem.and_then(JudgePlan::new) {
            Ok(plan) => {
                errors.extend(plan.collect_test_data_errors());
                plans.push(plan);
            }
            Err(error) => errors.push(error),
        }
    }
    errors.extend(repository::reject_misplaced_test_data(options).err());

    if let Some(path) = &options.csv_path {
        csv_file::require_writable(path, &plans)?;
    }

    let pool = &create_pool(options);
    let builds = &build_programs(pool, plans.iter().flat_map(JudgePlan::list_sources));
    let mut summaries = Vec::new();
    let mut rerun_command = None;
    for plan in &plans {
        report::print_notes(plan.problem.notes.iter().chain(&plan.checker_config.notes))?;
        if !plan.suite.cases.is_empty() {
            let (config, cases) = (&plan.checker_config, &plan.sanity_check_cases);
            let results =
                match create_checker(&plan.problem, config, pool, builds, cases, iter::empty()) {
                    Ok(checker) => {
                        Grader { plan, pool, builds, checker: &*checker }.judge_programs()?
                    }
                    Err(error) => {
                        errors.push(error);
                        Vec::new()
                    }
                };
            if let Some(path) = &options.csv_path {
                errors.extend(csv_file::write_scores(path, plan, &results).err());
            }
            rerun_command = rerun_command.or_else(|| plan.format_rerun_command(&results));
            summaries.extend(results);
        }
        report::print_ignored_files(&plan.problem, &plan.suite)?;
    }
    errors.extend(summaries.iter().flat_map(|summary| summary.errors.clone()));

    if let (Some(pattern), [], []) = (&options.case_pattern, &summaries[..], &errors[..]) {
        let (pattern, hint) = (format_path(pattern), "hint: omit --case to see all names");
        return Err(format!("--case `{pattern}` matches no test case\n  {hint}").into());
    }
    errors.iter().for_each(report::print_error);
    if let Some(command) = rerun_command {
        let note = format!("to see a failure in full, judge its program alone: {command}");
        report::print_notes([&note])?;
    }
    if !summaries.is_empty() {
        report::print_text(&format_hints(&summaries))?;
        report::print_text(&table::format_totals(&summaries, errors.len()))?;
    }
    if plans.len() > 1 {
        report::print_text(&table::format_failed_programs(&summaries))?;
    }

    Ok(if !errors.is_empty() {
        ExitCode::InternalError
    } else if summaries.iter().any(ProgramSummary::has_failed) {
        ExitCode::TestFailure
    } else {
        ExitCode::Success
    })
}

/// Returns the problem that `options` name, or else every problem in the repository.
fn select_problems(options: &Options) -> Result<Vec<Result<Problem<'_>>>> {
    if !options.operands.is_empty() {
        return Ok(vec![Problem::from_options(options)]);
    }
    let problems = RepositoryProblem::list_problems()?.into_iter();
    Ok(problems.map(|problem| Problem::new(Some(problem), &[], options)).collect())
}
