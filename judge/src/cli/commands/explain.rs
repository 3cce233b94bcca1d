//! `judge explain PROBLEM [FILE]`: runs the problem's explainer, which draws the solutions.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use harness::Result;
use harness::error::add_path_context;
use harness::executor::WorkerPool;
use harness::filesystem::strip_bom_or_reject_utf16;
use harness::limits::MIB;
use harness::text::format_path;

use super::{ExitCode, build_programs};
use crate::compile::{ProgramRole, SourceFile};
use crate::failure_message::describe_failure;
use crate::helper_program::create_helper_error;
use crate::options::Options;
use crate::problem::Problem;
use crate::problem::repository::RepositoryProblem;
use crate::report;

const MAX_INPUT_BYTES: u64 = 64 * MIB;
/// The exit code with which an explainer rejects its input, after it has printed the reason.
const INVALID_INPUT_EXIT_CODE: i32 = 1;

pub fn run_command(options: &Options) -> Result<ExitCode> {
    let repository_problem = RepositoryProblem::find_problem(&options.operands[0])?;
    let explainer_path = repository_problem.find_helper("explain");
    let problem = Problem::new(Some(repository_problem), &[], options)?;
    if explainer_path.is_err() {
        report::print_notes(&problem.notes)?;
    }
    let source = SourceFile::new(&explainer_path?, ProgramRole::Explainer, options);
    let input = if let Some(path) = options.operands.get(1) {
        read_input(File::open(path).map_err(add_path_context("read", path))?, path)?
    } else {
        if io::stdin().is_terminal() {
            report::print_to_stderr(
                "Type the input. End it with Ctrl-D, or Ctrl-Z and Enter on Windows.",
            );
        }
        read_input(io::stdin(), "stdin".as_ref())?
    };

    let pool = WorkerPool::new(1);
    let builds = build_programs(&pool, [&source]);
    let explainer = builds.get_program(&source)?;
    let result = pool.execute_job(&explainer.create_job(problem.get_helper_limits()), &input)?;
    report::forward_output(&result.output, &result.stderr)?;
    match result.failure {
        None => Ok(ExitCode::Success),
        Some(_) if result.get_exit_code() == Some(INVALID_INPUT_EXIT_CODE) => {
            Ok(ExitCode::InternalError)
        }
        Some(failure) => Err(create_helper_error(explainer, &describe_failure(failure), b"")),
    }
}

/// Reads the input `path` from `reader`. It stops just past the limit, as a pipe may be infinite.
fn read_input(reader: impl Read, path: &Path) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    reader
        .take(MAX_INPUT_BYTES + 1)
        .read_to_end(&mut input)
        .map_err(add_path_context("read", path))?;
    if input.len() as u64 > MAX_INPUT_BYTES {
        let (path, limit) = (format_path(path), MAX_INPUT_BYTES / MIB);
        return Err(format!("{path} exceeds the input limit of `explain`, {limit} MiB").into());
    }
    strip_bom_or_reject_utf16(input, path)
}
