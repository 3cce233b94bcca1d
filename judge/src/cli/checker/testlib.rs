//! Parses a checker's exit code and messages by testlib's conventions.

use harness::compare::parse_finite_number;
use harness::executor::ExecutionResult;
use harness::text::split_lines;

use crate::crash::has_uncaught_exception;
use crate::failure_message::describe_failure;

// testlib's exit codes.
const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const PRESENTATION_ERROR: i32 = 2;
const FAIL: i32 = 3;
const POINTS: i32 = 7;

pub struct CheckerResult {
    pub verdict: CheckerVerdict,
    /// The checker's stdout, followed by its stderr.
    pub feedback: Vec<u8>,
}

#[derive(PartialEq)]
pub enum CheckerVerdict {
    Accepted,
    /// By the exit code, or by a score below 1.
    Rejected,
    /// A score of at least 1, which is the full score unless the checker uses another scale.
    Score(f64),
    /// Exit code 0, with a number in [0, 1) as the first line of stdout. That is either another
    /// judge's score, or a remark such as the output's error.
    PrintedFraction,
    /// Exit code 0, with another judge's rejection as the first line of stdout.
    PrintedRejection,
    /// testlib's `_fail`: the answer is invalid, or the output is better than the answer.
    Fail,
    /// The checker reached no verdict, for the given reason.
    InternalError(String),
}

impl CheckerVerdict {
    /// Describes this `Fail` or `InternalError`.
    pub fn describe_failure(&self) -> &str {
        match self {
            CheckerVerdict::InternalError(reason) => reason,
            _ => "exit code 3",
        }
    }
}

impl CheckerResult {
    pub fn from_execution(execution: &ExecutionResult) -> CheckerResult {
        let mut feedback = execution.output.trim_ascii_end().to_vec();
        if !feedback.is_empty() {
            feedback.push(b'\n');
        }
        feedback.extend(&execution.stderr);
        let verdict = if has_uncaught_exception(&execution.stderr) {
            // Python then exits with 1, or with 0 if it was in a thread. Neither is a verdict.
            CheckerVerdict::InternalError("uncaught exception".into())
        } else {
            parse_verdict(execution).unwrap_or_else(|| {
                let reason = execution.failure.map(describe_failure);
                CheckerVerdict::InternalError(reason.unwrap_or("its score is not a number".into()))
            })
        };
        CheckerResult { verdict, feedback }
    }
}

fn parse_verdict(execution: &ExecutionResult) -> Option<CheckerVerdict> {
    let exit_code = execution.get_exit_code()?;
    for line in split_lines(&execution.stderr) {
        let line = String::from_utf8_lossy(line);
        // `quitp(0.5)` prints `points 0.5`.
        if exit_code == POINTS
            && let Some(text) = line.strip_prefix("points ")
        {
            return Some(classify_score(text.split(' ').next()?.parse().ok()?));
        }
        // `_pc(50)` prints `partially correct (50)` and exits with 50; `_pc(0)` exits with 0.
        if let Some(text) = line.strip_prefix("partially correct (") {
            let percent: f64 = text.split(')').next()?.parse().ok()?;
            return Some(classify_score(percent / 100.0));
        }
    }
    match exit_code {
        OK => Some(classify_stdout(&execution.output)),
        FAIL => Some(CheckerVerdict::Fail),
        WRONG_ANSWER | PRESENTATION_ERROR => Some(CheckerVerdict::Rejected),
        _ => None,
    }
}

/// Classifies the `stdout` of a checker that has exited with 0.
fn classify_stdout(stdout: &[u8]) -> CheckerVerdict {
    let first_line = split_lines(stdout.trim_ascii_start()).next().unwrap_or(b"").trim_ascii();
    let first_word = first_line.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or(b"");
    if first_word.eq_ignore_ascii_case(b"WA") || first_word.eq_ignore_ascii_case(b"WRONG") {
        CheckerVerdict::PrintedRejection
    } else if let Some(0.0..1.0) = parse_finite_number(first_line) {
        CheckerVerdict::PrintedFraction
    } else {
        CheckerVerdict::Accepted
    }
}

fn classify_score(score: f64) -> CheckerVerdict {
    match score {
        ..1.0 => CheckerVerdict::Rejected,
        1.0.. => CheckerVerdict::Score(score),
        _ => CheckerVerdict::InternalError(format!("it gave a score of {score}")),
    }
}
