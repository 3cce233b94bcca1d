//! Runs a generator or a reference solution. Its output becomes test data, so any sign of a
//! malfunction is an error, and never a verdict on the submission.

use harness::executor::{ExecutionResult, Job, WorkerPool};
use harness::text::{append_excerpt, format_count, is_blank};
use harness::{Error, Result};

use crate::compile::{Program, ProgramRole};
use crate::crash::has_uncaught_exception;
use crate::failure_message::{describe_missing_output, describe_unread_input};

/// Executes `job`, which belongs to `program`, on `input`. Fails unless its output can be trusted.
pub fn run_helper(
    pool: &WorkerPool,
    program: &Program,
    job: &Job,
    input: &[u8],
) -> Result<ExecutionResult> {
    let result = pool.execute_job(job, input)?;
    let has_stderr = !result.stderr.is_empty();
    let reason = if result.failure.is_some() || result.has_misdirected_output() {
        Some(describe_missing_output(&result, &job.io_mode))
    } else if has_uncaught_exception(&result.stderr) {
        Some("uncaught exception".into())
    } else if has_stderr && program.source.role == ProgramRole::ModelSolution {
        return Err(create_validation_error(program, &result.stderr));
    } else if has_stderr && is_blank(&result.output) {
        Some(describe_missing_output(&result, &job.io_mode))
    } else {
        describe_unread_input(&result, &job.io_mode)
    };
    match reason {
        None => Ok(result),
        Some(reason) => Err(create_helper_error(program, &reason, &result.stderr)),
    }
}

/// Creates the error for an input on which `model_solution` wrote `stderr`.
pub fn create_validation_error(model_solution: &Program, stderr: &[u8]) -> Error {
    let (source, size) = (&model_solution.source, format_count(stderr.len(), "byte"));
    let message = format!("{source} wrote {size} to stderr, which marks the input as invalid");
    append_excerpt(&message, stderr).into()
}

/// Creates the error `generator gen.py failed: REASON` for `program`, with an excerpt of `output`.
pub fn create_helper_error(program: &Program, reason: &str, output: &[u8]) -> Error {
    append_excerpt(&format!("{} failed: {reason}", program.source), output).into()
}
