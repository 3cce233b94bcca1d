//! Generates inputs of increasing size until the submission fails on one. The results are consumed
//! in order, so the counterexample does not depend on the number of parallel jobs.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use harness::executor::{ExecutionResult, WorkerPool};
use harness::filesystem::compute_hash;
use harness::test_suite::TestData;
use harness::text::format_count;
use harness::verdict::{OutputChecker, TestResult, Verdict, judge_case};
use harness::{Error, Result};

use crate::commands::reference::{ReferenceSolution, needs_evidence};
use crate::compile::Program;
use crate::helper_program::run_helper;
use crate::problem::Problem;
use crate::report;

const MAX_SIZE: u64 = 100;
/// The number of progress lines when stderr is not a terminal.
const PROGRESS_LINE_COUNT: u64 = 5;
/// A pass requires this many distinct inputs, or half the run count if that is less.
const MIN_DISTINCT_INPUT_COUNT: usize = 20;
/// The maximum number of inputs in which to look for evidence that the reference solution works.
const MAX_EVIDENCE_SAMPLE_COUNT: usize = 1000;

pub struct StressTest<'a> {
    pub problem: &'a Problem<'a>,
    pub pool: &'a WorkerPool,
    pub submission: &'a Program,
    pub generator: &'a Program,
    pub reference: ReferenceSolution<'a>,
    pub run_count: usize,
    pub seed: u64,
}

pub struct StressResult {
    /// The count up to and including the counterexample, if there is one.
    pub distinct_input_count: usize,
    pub counterexample: Option<Counterexample>,
}

pub struct Counterexample {
    pub run_index: usize,
    pub result: TestResult,
    /// The model solution has rejected the input, so it must not be saved.
    pub validation_error: Option<Error>,
}

#[derive(Default)]
struct IterationResult {
    input_hash: u64,
    /// A hash of both the answer and the output. `None` for a duplicate input, which is skipped.
    outputs_hash: Option<u64>,
    needs_evidence: bool,
    counterexample: Option<Counterexample>,
}

impl StressTest<'_> {
    pub fn find_counterexample(&self, checker: &dyn OutputChecker) -> Result<StressResult> {
        let job = self.submission.create_job(self.problem.limits);
        // An input is skipped only if a lower run index has it, so a few may be judged twice.
        let first_run_indices = Mutex::new(HashMap::new());
        let run_iteration = |run_index: usize| -> Result<IterationResult> {
            let input = self.generate_input(run_index)?;
            let input_hash = compute_hash(&input);
            if *first_run_indices.lock().unwrap().entry(input_hash).or_insert(run_index) < run_index
            {
                return Ok(IterationResult { input_hash, ..IterationResult::default() });
            }
            let (data, reference_result) = self.reference.generate_answer(input)?;
            let validation_error = self.reference.cross_check(&data, checker)?;
            let result = judge_case(self.pool, &job, data, checker)?;
            Ok(IterationResult {
                input_hash,
                outputs_hash: Some(compute_hash((&result.data.answer, &result.execution.output))),
                needs_evidence: needs_evidence(&result.data, &reference_result),
                counterexample: (result.get_verdict() != Verdict::Accepted)
                    .then_some(Counterexample { run_index, result, validation_error }),
            })
        };
        let run_indices = 0..self.run_count;
        self.pool
            .map_in_order(run_indices, run_iteration, |results| self.consume_iterations(results))
    }

    fn consume_iterations(
        &self,
        iterations: impl Iterator<Item = Result<IterationResult>>,
    ) -> Result<StressResult> {
        let mut input_hashes = HashSet::new();
        let mut outputs_hashes = HashSet::new();
        let mut has_evidence = false;
        for (run_index, iteration) in iterations.enumerate() {
            let iteration = iteration.map_err(|error| self.add_run_context(&error, run_index))?;
            input_hashes.insert(iteration.input_hash);
            outputs_hashes.extend(iteration.outputs_hash);
            if iteration.needs_evidence && !has_evidence {
                let samples = self.generate_samples(MAX_EVIDENCE_SAMPLE_COUNT);
                self.reference.require_evidence(samples.map_while(Result::ok))?;
                has_evidence = true;
            }
            if let counterexample @ Some(_) = iteration.counterexample {
                return Ok(StressResult {
                    distinct_input_count: input_hashes.len(),
                    counterexample,
                });
            }
            self.print_progress(run_index)?;
        }
        self.validate_coverage(input_hashes.len(), outputs_hashes.len())?;
        Ok(StressResult { distinct_input_count: input_hashes.len(), counterexample: None })
    }

    /// Fails if a pass on `input_count` distinct inputs with `output_count` distinct outputs
    /// would prove nothing.
    fn validate_coverage(&self, input_count: usize, output_count: usize) -> Result<()> {
        let (generator, inputs) =
            (&self.generator.source, format_count(input_count, "distinct input"));
        let min_input_count = MIN_DISTINCT_INPUT_COUNT.min(self.run_count.div_ceil(2));
        if input_count < min_input_count {
            return Err(format!(
                "{generator} produced only {inputs} in {} runs; \
                 expected at least {min_input_count}\n  \
                 hint: seed it with its first argument",
                self.run_count,
            )
            .into());
        }
        if input_count >= MIN_DISTINCT_INPUT_COUNT && output_count == 1 {
            return Err(format!(
                "the output of {} and of {} never changed on {inputs}, so a pass proves nothing\n  \
                 hint: make {generator} produce inputs with different answers",
                self.submission.source, self.reference.program.source,
            )
            .into());
        }
        Ok(())
    }

    fn print_progress(&self, run_index: usize) -> Result<()> {
        let (finished_count, run_count) = (run_index as u64 + 1, self.run_count as u64);
        let text =
            format!("  run {finished_count} of {run_count}, size {}", self.compute_size(run_index));
        let count_lines = |finished_count: u64| finished_count * PROGRESS_LINE_COUNT / run_count;
        if !report::print_progress(&text)
            && count_lines(finished_count) > count_lines(finished_count - 1)
        {
            report::print_line(&text)?;
        }
        Ok(())
    }

    /// Generates up to `count` inputs, spread evenly over the runs, with the reference's results.
    pub fn generate_samples(
        &self,
        count: usize,
    ) -> impl Iterator<Item = Result<(TestData, ExecutionResult)>> {
        (0..self.run_count).step_by(self.run_count.div_ceil(count)).map(|run_index| {
            report::print_progress(&format!(
                "  sampling run {} of {}",
                run_index + 1,
                self.run_count
            ));
            let sample =
                self.generate_input(run_index).and_then(|it| self.reference.generate_answer(it));
            sample.map_err(|error| self.add_run_context(&error, run_index))
        })
    }

    fn generate_input(&self, run_index: usize) -> Result<Vec<u8>> {
        let mut job = self.generator.create_job(self.problem.get_helper_limits());
        let arguments = [self.compute_seed(run_index), self.compute_size(run_index)];
        job.command.extend(arguments.map(|argument| argument.to_string().into()));
        Ok(run_helper(self.pool, self.generator, &job, b"")?.output)
    }

    /// Returns the generator's seed for `run_index`. It fits a C `int`, and the sequences of
    /// different `--seed` values start far apart.
    fn compute_seed(&self, run_index: usize) -> u64 {
        self.seed.wrapping_mul(1_000_003).wrapping_add(run_index as u64) % (1 << 31)
    }

    /// Returns the generator's size for `run_index`, which grows from 1 to `MAX_SIZE`.
    fn compute_size(&self, run_index: usize) -> u64 {
        let last_run_index = (self.run_count as u64 - 1).max(1);
        MAX_SIZE.min(1 + run_index as u64 * MAX_SIZE / last_run_index)
    }

    fn add_run_context(&self, error: &Error, run_index: usize) -> Error {
        error.add_context(format!("on `{}`", self.format_generator_call(run_index)))
    }

    pub fn format_generator_call(&self, run_index: usize) -> String {
        format!("generate {} {}", self.compute_seed(run_index), self.compute_size(run_index))
    }
}
