//! Judges the programs of one plan, and reports the results as they arrive.

use harness::Result;
use harness::executor::{ExecutionResult, WorkerPool};
use harness::test_suite::TestCase;
use harness::text::{format_path, get_display_width};
use harness::verdict::{OutputChecker, TestResult, Verdict, judge_case};

use super::plan::JudgePlan;
use crate::compile::{BuildResults, SourceFile};
use crate::report::case_report::format_row;
use crate::report::summary::ProgramSummary;
use crate::report::{self, table};

/// A longer test case name does not widen its column.
const MAX_NAME_WIDTH: usize = 40;

pub struct Grader<'a, 'b> {
    pub plan: &'a JudgePlan<'a>,
    pub pool: &'a WorkerPool,
    pub builds: &'a BuildResults,
    pub checker: &'b dyn OutputChecker,
}

impl<'a> Grader<'a, '_> {
    /// Judges every program of the plan. An error means that the report could not be written.
    pub fn judge_programs(&self) -> Result<Vec<ProgramSummary<'a>>> {
        let JudgePlan { problem, checker_config, solutions, suite, .. } = self.plan;
        if !self.plan.uses_table() {
            report::print_heading(&format_path(&solutions[0].path), problem, checker_config)?;
            let summary = self.judge_program(&solutions[0])?;
            report::print_line(
                &(summary.format_failure_details() + &summary.format_diagnostics()),
            )?;
            return Ok(vec![summary]);
        }
        report::print_heading(&format_path(&problem.test_directory), problem, checker_config)?;
        let mut summaries = Vec::new();
        for source in solutions {
            let mut summary = self.judge_program(source)?;
            if let Some(line) = summary.format_failure_summary() {
                report::print_line(&line)?;
            }
            // The failures hold whole test cases, which would add up over many programs.
            summary.smallest_failures.clear();
            summaries.push(summary);
        }
        report::print_line(&table::format_ranking(&summaries, suite.cases.len()))?;
        Ok(summaries)
    }

    /// Judges `source` on all test cases. Outside a table, it prints a row for each.
    fn judge_program(&self, source: &'a SourceFile) -> Result<ProgramSummary<'a>> {
        let cases = &self.plan.suite.cases;
        let mut summary = ProgramSummary::new(source, self.builds.get_program(source), cases.len());
        let Some(program) = summary.program else { return Ok(summary) };
        let job = program.create_job(self.plan.problem.limits);
        let judge = |case: &TestCase| -> Result<TestResult> {
            let result = judge_case(self.pool, &job, case.read_data()?, self.checker)?;
            if result.get_verdict() != Verdict::Accepted {
                return Ok(result);
            }
            // The result may wait for slower test cases, so its data is freed.
            let execution = ExecutionResult { usage: result.execution.usage, ..Default::default() };
            Ok(TestResult { execution, ..TestResult::default() })
        };
        let name_widths = cases.iter().map(|case| get_display_width(&case.name));
        let name_width = name_widths.max().unwrap_or(0).min(MAX_NAME_WIDTH);
        self.pool.map_in_order(cases, judge, |results| {
            for (case, result) in cases.iter().zip(results) {
                match result {
                    Ok(result) => {
                        if !self.plan.uses_table() {
                            report::print_text(&format_row(
                                &case.name, name_width, source, &result,
                            ))?;
                        }
                        summary.add_result(&case.input_path, result);
                    }
                    Err(error) => {
                        let context = format!("{}, case {}", format_path(&source.path), case.name);
                        summary.errors.push(error.add_context(context));
                        summary.case_verdicts.push(None);
                    }
                }
            }
            Ok(summary)
        })
    }
}
