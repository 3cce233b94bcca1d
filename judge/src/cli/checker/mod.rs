//! Runs a testlib-style checker program.
//!
//! The checkers of other judges have the same file names but different conventions, and may accept
//! every output when called as testlib's. So a checker must first pass the `sanity_check`.
//! `testlib` parses a checker's result.

mod sanity_check;
mod testlib;

use harness::Result;
use harness::executor::WorkerPool;
use harness::limits::ResourceLimits;
use harness::test_suite::TestData;
use harness::verdict::{OutputChecker, Rejection};

use crate::compile::Program;
use crate::helper_program::create_helper_error;
pub use sanity_check::{MAX_SAMPLE_COUNT, run_sanity_check};
use testlib::{CheckerResult, CheckerVerdict};

const PROTOCOL_HINT: &str =
    "hint: a checker is called as `check INPUT OUTPUT ANSWER`, and exits with 1 for a wrong output";

pub struct TestlibChecker<'a> {
    pub pool: &'a WorkerPool,
    pub program: &'a Program,
    pub limits: ResourceLimits,
}

impl TestlibChecker<'_> {
    /// Runs the checker on `output` and the test case `data`. A score above 1 is an error.
    fn run_checker(&self, data: &TestData, output: &[u8]) -> Result<CheckerResult> {
        let mut job = self.program.create_job(self.limits);
        job.files = vec![("input", &data.input), ("output", output), ("answer", &data.answer)];
        job.command.extend(job.files.iter().map(|(name, _)| name.into()));
        let result = CheckerResult::from_execution(&self.pool.execute_job(&job, b"")?);
        match result.verdict {
            CheckerVerdict::Score(score) if score > 1.0 => {
                let reason = format!("it gave a score of {score}; expected at most 1");
                let error = create_helper_error(self.program, &reason, &result.feedback);
                Err(format!("{error}\n  hint: divide its scores by the full score").into())
            }
            _ => Ok(result),
        }
    }

    /// Like `run_checker`, but resolves an ambiguous result by running the checker on the answer.
    /// A verdict that is printed in another judge's convention is an error.
    fn evaluate_output(&self, data: &TestData, output: &[u8]) -> Result<CheckerResult> {
        let mut result = self.run_checker(data, output)?;
        let is_printed_verdict = match result.verdict {
            CheckerVerdict::PrintedRejection => true,
            // It is a remark rather than a score if the answer also gets one.
            CheckerVerdict::PrintedFraction => {
                self.run_checker(data, &data.answer)?.verdict != CheckerVerdict::PrintedFraction
            }
            // 1 is the full score unless the answer gets more, and each test case may have its
            // own scale. The answer's verdict is ignored, as it need not be a valid output.
            CheckerVerdict::Score(_) => self.run_checker(data, &data.answer).map(|_| false)?,
            _ => return Ok(result),
        };
        if is_printed_verdict {
            let reason = "it printed a rejection, but exited with 0";
            let error = create_helper_error(self.program, reason, &result.feedback);
            return Err(format!("{error}\n  {PROTOCOL_HINT}").into());
        }
        result.verdict = CheckerVerdict::Accepted;
        Ok(result)
    }
}

impl OutputChecker for TestlibChecker<'_> {
    fn check_output(&self, data: &TestData, output: &[u8]) -> Result<Option<Rejection>> {
        let CheckerResult { verdict, feedback } = self.evaluate_output(data, output)?;
        match verdict {
            CheckerVerdict::Accepted => Ok(None),
            CheckerVerdict::Rejected => Ok(Some(Rejection::CheckerRejected { feedback })),
            _ => Err(create_helper_error(self.program, verdict.describe_failure(), &feedback)),
        }
    }
}
