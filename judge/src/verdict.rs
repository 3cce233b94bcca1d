//! Executes a program on one test case, and determines its verdict.

use std::time::Duration;

use crate::Result;
use crate::compare::{Mismatch, find_mismatches};
use crate::executor::{
    BACKTRACE_ENVIRONMENT, ExecutionFailure, ExecutionResult, IoMode, Job, WorkerPool,
};
use crate::limits::{MIB, ResourceLimits};
use crate::test_suite::TestData;
use crate::text::normalize_line_endings;

/// Symbolizing a backtrace takes about 40 MiB and 0.1 s.
const BACKTRACE_ALLOWANCE: ResourceLimits =
    ResourceLimits { cpu_time: Duration::from_secs(5), memory_bytes: 256 * MIB };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RuntimeError,
    CompileError,
}

/// The reason why a checker rejected an output.
pub enum Rejection {
    /// The output differs from the answer. There is at least one mismatch.
    OutputMismatch(Vec<Mismatch>),
    /// A checker program rejected the output, and printed `feedback`.
    CheckerRejected { feedback: Vec<u8> },
}

pub trait OutputChecker: Sync {
    /// Returns `None` if `output` is correct for the input and the answer in `data`.
    fn check_output(&self, data: &TestData, output: &[u8]) -> Result<Option<Rejection>>;
}

/// Compares line by line, or token by token if `tolerance` is set.
pub struct StandardChecker {
    pub tolerance: Option<f64>,
}

impl OutputChecker for StandardChecker {
    fn check_output(&self, data: &TestData, output: &[u8]) -> Result<Option<Rejection>> {
        let mismatches = find_mismatches(&data.answer, output, self.tolerance);
        Ok(if mismatches.is_empty() { None } else { Some(Rejection::OutputMismatch(mismatches)) })
    }
}

/// The result of one program on one test case.
#[derive(Default)]
pub struct TestResult {
    pub data: TestData,
    pub execution: ExecutionResult,
    /// `None` if the output was accepted, or was not checked because the execution failed.
    pub rejection: Option<Rejection>,
    /// The program failed on CRLF input, and passed on the same input with LF.
    pub passes_with_lf: bool,
    /// The verdict is TLE or MLE, and the job has `may_exceed_limits` set.
    pub is_expected_failure: bool,
}

impl TestResult {
    pub fn get_verdict(&self) -> Verdict {
        use ExecutionFailure::*;
        match self.execution.failure {
            None if self.rejection.is_none() => Verdict::Accepted,
            None | Some(MissingOutputFile) => Verdict::WrongAnswer,
            Some(CpuTimeLimit(_) | WallTimeLimit(_)) => Verdict::TimeLimitExceeded,
            Some(MemoryLimit(_)) => Verdict::MemoryLimitExceeded,
            Some(OutputLimit(_)) => Verdict::OutputLimitExceeded,
            Some(AbnormalExit(_)) => Verdict::RuntimeError,
        }
    }
}

/// Executes `job` on the input in `data`, and checks its output with `checker`.
/// A failure on CRLF input is retried with LF, to detect whether the line endings cause it.
pub fn judge_case(
    pool: &WorkerPool,
    job: &Job,
    data: TestData,
    checker: &dyn OutputChecker,
) -> Result<TestResult> {
    // A contest counts static memory that is never touched, unlike Luogu.
    if job.io_mode != IoMode::Standard && job.static_bytes > job.limits.memory_bytes {
        let mut result = TestResult { data, ..TestResult::default() };
        result.execution.failure = Some(ExecutionFailure::MemoryLimit(job.limits.memory_bytes));
        result.execution.usage.memory_bytes = job.static_bytes;
        result.execution.oversized_static_bytes = Some(job.static_bytes);
        return Ok(result);
    }
    let execute_and_check = |data: TestData| -> Result<TestResult> {
        let execution = pool.execute_job(job, &data.input)?;
        let rejection = match execution.failure {
            None => checker.check_output(&data, &execution.output)?,
            Some(_) => None,
        };
        Ok(TestResult { data, execution, rejection, ..TestResult::default() })
    };
    let mut result = execute_and_check(data)?;
    match result.get_verdict() {
        Verdict::Accepted => {}
        Verdict::TimeLimitExceeded | Verdict::MemoryLimitExceeded if job.may_exceed_limits => {
            result.is_expected_failure = true;
        }
        _ if result.data.input.contains(&b'\r') => {
            let input = normalize_line_endings(&result.data.input);
            let retry = execute_and_check(TestData { input, answer: result.data.answer.clone() });
            result.passes_with_lf = retry.is_ok_and(|it| it.get_verdict() == Verdict::Accepted);
        }
        _ => {}
    }
    if job.needs_backtrace && result.get_verdict() == Verdict::RuntimeError {
        add_backtrace(pool, job, &mut result)?;
    }
    Ok(result)
}

/// Replaces the stderr in `result` by that of a rerun of `job` that prints a backtrace. This is a
/// separate run with higher limits, so that the cost of the backtrace cannot change the verdict.
fn add_backtrace(pool: &WorkerPool, job: &Job, result: &mut TestResult) -> Result<()> {
    let mut job = job.clone();
    job.environment.extend(BACKTRACE_ENVIRONMENT.map(|(name, value)| (name.into(), value.into())));
    job.limits.cpu_time += BACKTRACE_ALLOWANCE.cpu_time;
    job.limits.memory_bytes += BACKTRACE_ALLOWANCE.memory_bytes;
    let rerun = pool.execute_job(&job, &result.data.input)?;
    if rerun.failure == result.execution.failure {
        result.execution.stderr = rerun.stderr;
    }
    Ok(())
}
