//! `judge run FILE`: compiles the file, and runs it on the user's standard streams.
//! The judge's own messages go to stderr.

use harness::Result;
use harness::error::add_path_context;
use harness::executor::interactive::{self, Termination};
use harness::executor::{ExecutionFailure, WorkerPool};
use harness::text::format_paths;
use harness::verdict::Verdict;

use super::{ExitCode, build_programs};
use crate::compile::{ProgramRole, SourceFile};
use crate::failure_message::{describe_failure, describe_static_size};
use crate::options::Options;
use crate::problem::DEFAULT_LIMITS;
use crate::report;
use crate::report::summary::{ProgramSummary, format_hints};

pub fn run_command(options: &Options) -> Result<ExitCode> {
    let source = SourceFile::new(&options.operands[0], ProgramRole::Submission, options);
    let builds = build_programs(&WorkerPool::new(1), [&source]);
    let mut summary = ProgramSummary::new(&source, builds.get_program(&source), 1);
    if !summary.has_failed() {
        let job = builds.get_program(&source)?.create_job(Default::default());
        let status =
            interactive::run_worker(&job).map_err(add_path_context("execute", &source.path))?;
        match status.code() {
            Some(code) if code == ExitCode::Success as i32 => return Ok(ExitCode::Success),
            Some(code) if code == ExitCode::TestFailure as i32 => {}
            _ => return Ok(ExitCode::InternalError),
        }
        if job.static_bytes > DEFAULT_LIMITS.memory_bytes {
            report::print_to_stderr(&format!("note: {}", describe_static_size(job.static_bytes)));
        }
        summary.failure_counts.insert(Verdict::RuntimeError, 1);
        summary.has_unexplained_failure = true;
    }
    report::print_to_stderr(&(summary.format_diagnostics() + &format_hints(&[summary])));
    Ok(ExitCode::TestFailure)
}

/// In the worker: reports `termination`, and returns the exit code that `run_command` reads.
pub fn report_termination(termination: Termination) -> ExitCode {
    let Termination::Exited { status, file_names } = termination else {
        return ExitCode::InternalError;
    };
    if !file_names.is_empty() {
        let names = format_paths(file_names);
        report::print_to_stderr(&format!(
            "note: it wrote to {names} in a temporary directory, which is deleted"
        ));
    }
    if status.success() {
        return ExitCode::Success;
    }
    report::print_to_stderr(&format!(
        "RE: {}",
        describe_failure(ExecutionFailure::AbnormalExit(status))
    ));
    ExitCode::TestFailure
}
