//! One module for each subcommand, and the steps that they share.

pub mod answer;
pub mod explain;
pub mod judge;
mod reference;
pub mod run;
pub mod stress;

use std::thread;

use harness::Result;
use harness::executor::WorkerPool;
use harness::test_suite::{TestCase, TestData};
use harness::verdict::{OutputChecker, StandardChecker};

use crate::checker::{MAX_SAMPLE_COUNT, TestlibChecker, run_sanity_check};
use crate::compile::{BuildResults, SourceFile};
use crate::options::Options;
use crate::problem::Problem;
use crate::problem::checker_config::CheckerConfig;
use crate::problem::repository::find_cache_directory;
use crate::report;

const MAX_DEFAULT_JOB_COUNT: usize = 8;

#[derive(Clone, Copy)]
pub enum ExitCode {
    Success = 0,
    TestFailure = 1,
    InternalError = 2,
}

fn create_pool(options: &Options) -> WorkerPool {
    WorkerPool::new(options.job_count.unwrap_or_else(|| {
        thread::available_parallelism().map_or(1, usize::from).min(MAX_DEFAULT_JOB_COUNT)
    }))
}

fn build_programs<'a>(
    pool: &WorkerPool,
    sources: impl IntoIterator<Item = &'a SourceFile>,
) -> BuildResults {
    let sources = Vec::from_iter(sources);
    let print_note = |note: &str| {
        report::print_progress("");
        report::print_to_stderr(note);
    };
    BuildResults::new(pool, sources, find_cache_directory(), print_note, report::print_progress)
}

/// Creates the checker that `config` selects for `problem`. A checker program, which must be in
/// `builds`, first has to pass the sanity check on the first of `stored_cases` and of
/// `generated_cases`.
fn create_checker<'a>(
    problem: &Problem,
    config: &CheckerConfig,
    pool: &'a WorkerPool,
    builds: &'a BuildResults,
    stored_cases: &[TestCase],
    generated_cases: impl Iterator<Item = Result<TestData>>,
) -> Result<Box<dyn OutputChecker + 'a>> {
    let Some(source) = &config.checker else {
        return Ok(Box::new(StandardChecker { tolerance: config.tolerance }));
    };
    let program = builds.get_program(source)?;
    let checker = TestlibChecker { pool, program, limits: problem.get_helper_limits() };
    // A failure of the reference solution ends the sampling, so that it does not hide an earlier
    // counterexample. It is reported here only if that leaves no sample.
    let generated =
        generated_cases.take(MAX_SAMPLE_COUNT).enumerate().map_while(|(index, data)| {
            (data.is_ok() || (index == 0 && stored_cases.is_empty())).then_some(data)
        });
    let stored = stored_cases.iter().take(MAX_SAMPLE_COUNT).map(TestCase::read_data);
    run_sanity_check(&checker, stored.chain(generated))?;
    Ok(Box::new(checker))
}
