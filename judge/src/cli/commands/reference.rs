//! The reference solution, and the rules under which `answer` and `stress` accept its output as
//! an answer.

use std::path::Path;
use std::time::Duration;

use harness::executor::{ExecutionResult, InputAccess, IoMode, WorkerPool};
use harness::filesystem::is_same_file;
use harness::limits::ResourceLimits;
use harness::test_suite::TestData;
use harness::text::{append_excerpt, is_blank};
use harness::verdict::OutputChecker;
use harness::{Error, Result};

use crate::compile::{Program, ProgramRole, SourceFile};
use crate::crash::has_uncaught_exception;
use crate::helper_program::{create_validation_error, run_helper};
use crate::problem::{Problem, repository};

/// The number of runs on an empty input file. Uninitialized variables vary between runs.
const EMPTY_INPUT_RUN_COUNT: usize = 8;
/// A run on an empty input may loop forever. It gets twice the CPU time of a real run, plus this.
const EMPTY_INPUT_EXTRA_TIME: Duration = Duration::from_millis(200);

/// Returns the reference solution, which is `path` or else the model solution of `problem`, and
/// the model solution if that is another file.
pub fn select_reference(
    problem: &Problem,
    path: Option<&Path>,
) -> Result<(SourceFile, Option<SourceFile>)> {
    let reference = match path {
        None => problem.require_model_solution("without PROBLEM, --against FILE is required")?,
        Some(path) if repository::is_model_solution(path) => {
            SourceFile::new(path, ProgramRole::ModelSolution, problem.options)
        }
        Some(path) => SourceFile::new(path, ProgramRole::ReferenceSolution, problem.options),
    };
    let model =
        problem.find_model_solution()?.filter(|it| !is_same_file(&it.path, &reference.path));
    // Neither is under test, so debug checks would only slow them down.
    let disable_debug = |source| SourceFile { is_debug: false, ..source };
    Ok((disable_debug(reference), model.map(disable_debug)))
}

pub struct ReferenceSolution<'a> {
    pub pool: &'a WorkerPool,
    pub limits: ResourceLimits,
    pub program: &'a Program,
    /// The problem's model solution, if `program` is another file.
    pub model: Option<&'a Program>,
    /// The model solution is the submission in `stress`, so its output and crashes prove nothing.
    pub is_model_under_test: bool,
}

impl ReferenceSolution<'_> {
    /// Runs the reference solution on `input`. The result's output is moved into the test data.
    pub fn generate_answer(&self, input: Vec<u8>) -> Result<(TestData, ExecutionResult)> {
        let job = self.program.create_job(self.limits);
        let mut result = run_helper(self.pool, self.program, &job, &input)?;
        Ok((TestData { input, answer: std::mem::take(&mut result.output) }, result))
    }

    /// Runs the model solution on the input in `data`, and fails if it solves the input and
    /// `checker` then rejects the answer. Returns the model solution's validation error, if any,
    /// which means that `data` must not be saved.
    pub fn cross_check(
        &self,
        data: &TestData,
        checker: &dyn OutputChecker,
    ) -> Result<Option<Error>> {
        let Some(model) = self.model else { return Ok(None) };
        let result = self.pool.execute_job(&model.create_job(self.limits), &data.input)?;
        let has_crashed =
            result.get_exit_code().is_none() || has_uncaught_exception(&result.stderr);
        if self.is_model_under_test && has_crashed {
            return Ok(None);
        }
        if !result.stderr.is_empty() {
            return Ok(Some(create_validation_error(model, &result.stderr)));
        }
        if self.is_model_under_test || result.failure.is_some() || result.output == data.answer {
            return Ok(None);
        }
        let model_data = TestData { input: data.input.clone(), answer: result.output };
        if checker.check_output(&model_data, &data.answer)?.is_none() {
            return Ok(None);
        }
        Err(format!(
            "{} disagrees with {}, so nothing was saved\n  {}\n  {}\n  {}",
            self.program.source,
            model.source,
            append_excerpt("input:", &data.input),
            append_excerpt("model solution:", &model_data.answer),
            append_excerpt("reference solution:", &data.answer),
        )
        .into())
    }

    /// Fails unless one of `samples`, which come from `generate_answer`, shows that the reference
    /// solution works: it prints something, and it reads its input.
    pub fn require_evidence(
        &self,
        samples: impl Iterator<Item = (TestData, ExecutionResult)>,
    ) -> Result<()> {
        let mut has_output = false;
        for (data, result) in samples.filter(|(data, _)| !is_blank(&data.answer)) {
            has_output = true;
            if result.input_access != InputAccess::Unknown
                || self.depends_on_input(&data, &result)?
            {
                return Ok(());
            }
        }
        let source = &self.program.source;
        Err(Error::Message(match &source.io_mode {
            IoMode::Files { input_name, .. } if has_output => format!(
                "{source} printed no reproducible output that depends on {input_name}\n  \
                 hint: check that it opens {input_name}, or add an input with another answer"
            ),
            _ => format!(
                "{source} produced empty output on every input; expected output on at least one\n  \
                 hint: check that it flushes its output, or add an input that has some"
            ),
        }))
    }

    /// Returns whether the answer in `data`, from `result`, is reproducible and differs from the
    /// output on an empty input. A program that opens the wrong file sees no difference.
    fn depends_on_input(&self, data: &TestData, result: &ExecutionResult) -> Result<bool> {
        let mut job = self.program.create_job(self.limits);
        job.limits.cpu_time = 2 * result.usage.cpu_time + EMPTY_INPUT_EXTRA_TIME;
        for _ in 0..EMPTY_INPUT_RUN_COUNT {
            let empty_result = self.pool.execute_job(&job, b"")?;
            if empty_result.failure.is_some() {
                break;
            } else if empty_result.output == data.answer {
                return Ok(false);
            }
        }
        job.limits = self.limits;
        Ok(self.pool.execute_job(&job, &data.input)?.output == data.answer)
    }
}

/// Returns whether the answer in `data`, from `result`, could come from a broken reference
/// solution, and so may be used only after `require_evidence`.
pub fn needs_evidence(data: &TestData, result: &ExecutionResult) -> bool {
    is_blank(&data.answer)
        || (result.input_access == InputAccess::Unknown && !is_blank(&data.input))
}
