//! The programs, the test cases and the checker for judging one problem.

use std::path::PathBuf;

use harness::test_suite::{TestCase, TestSuite, is_program_output};
use harness::text::format_path;
use harness::{Error, Result};

use crate::args::{Subcommand, format_command};
use crate::checker::MAX_SAMPLE_COUNT;
use crate::compile::{ProgramRole, SourceFile};
use crate::problem::Problem;
use crate::problem::checker_config::CheckerConfig;
use crate::report::summary::ProgramSummary;
use crate::shell::to_path_argument;

pub struct JudgePlan<'a> {
    pub problem: Problem<'a>,
    pub checker_config: CheckerConfig,
    pub solutions: Vec<SourceFile>,
    /// The test cases that `--case` selects.
    pub suite: TestSuite,
    /// The directory's first test cases, regardless of `--case`.
    pub sanity_check_cases: Vec<TestCase>,
}

impl<'a> JudgePlan<'a> {
    pub fn new(problem: Problem<'a>) -> Result<JudgePlan<'a>> {
        let checker_config = CheckerConfig::from_problem(&problem)?;
        let solutions = select_solutions(&problem)?;
        let mut suite =
            problem.load_test_suite(checker_config.checker.as_ref().map(|it| &*it.path))?;
        let sanity_check_cases = suite.cases.iter().take(MAX_SAMPLE_COUNT).cloned().collect();
        if let Some(pattern) = &problem.options.case_pattern {
            suite.filter_cases(pattern);
        }
        Ok(JudgePlan { problem, checker_config, solutions, suite, sanity_check_cases })
    }

    /// Returns the files to build.
    pub fn list_sources(&self) -> Vec<&SourceFile> {
        if self.suite.cases.is_empty() {
            return Vec::new();
        }
        self.solutions.iter().chain(&self.checker_config.checker).collect()
    }

    /// Returns whether the report is a table of programs, rather than a row for each test case.
    pub fn uses_table(&self) -> bool {
        self.solutions.len() > 1 || self.problem.options.includes_alternatives
    }

    /// Returns the reasons why the test directory cannot be judged completely.
    pub fn collect_test_data_errors(&self) -> Vec<Error> {
        let mut errors = Vec::from_iter(self.suite.errors.iter().map(|it| it.error.clone()));
        let program_outputs = self.problem.list_program_outputs();
        for case in &self.suite.unanswered_cases {
            let (input, answer) = (format_path(&case.input_path), format_path(&case.answer_path));
            let output_path = case.answer_path.with_extension("out");
            let message = if is_program_output(&output_path, &program_outputs) {
                let output = format_path(&output_path);
                format!(
                    "{input} has no answer file: {output} is beside the program, \
                     so it may be left from a manual run\n  \
                     hint: save the expected output as {answer}"
                )
            } else {
                let command = self.format_answer_command();
                format!("{input} has no answer file\n  hint: add {answer}, or run `{command}`")
            };
            errors.push(message.into());
        }
        if self.suite.cases.is_empty()
            && errors.is_empty()
            && self.problem.options.case_pattern.is_none()
        {
            let directory = format_path(&self.problem.test_directory);
            errors.push(
                format!("{directory} has no test cases\n  hint: add NAME.in and NAME.out").into(),
            );
        }
        errors
    }

    /// Formats the command that writes the missing answers. It never names the submission, which
    /// would then pass by definition.
    fn format_answer_command(&self) -> String {
        let (operand, omitted_names): (&str, &[&str]) = match &self.problem.repository_problem {
            Some(problem) => (&problem.name, &["--case", "--edition", "--files"]),
            None => ("REFERENCE-SOLUTION", &["--case"]),
        };
        format_command(
            Subcommand::Answer,
            &["answer", operand],
            self.problem.options,
            omitted_names,
        )
    }

    /// Formats the command that judges the first failed program of a table of `summaries` alone.
    pub fn format_rerun_command(&self, summaries: &[ProgramSummary]) -> Option<String> {
        let source = summaries.iter().find(|it| self.uses_table() && it.has_failed())?.source;
        let problem = self.problem.repository_problem.as_ref();
        let mut operands = Vec::from_iter(problem.map(|problem| PathBuf::from(&problem.name)));
        operands.push(to_path_argument(&source.path));
        let mut omitted_names = vec!["--all", "--csv"];
        if source.role != ProgramRole::Submission {
            omitted_names.push("--files");
        }
        Some(format_command(Subcommand::Judge, &operands, self.problem.options, &omitted_names))
    }
}

/// Returns the submissions, or else the model solution. `--all` adds every solution of `problem`.
fn select_solutions(problem: &Problem) -> Result<Vec<SourceFile>> {
    let options = problem.options;
    let create_source = |path: &PathBuf| SourceFile::new(path, ProgramRole::Submission, options);
    let mut solutions = Vec::from_iter(problem.program_paths.iter().map(create_source));
    if solutions.is_empty() || options.includes_alternatives {
        solutions
            .push(problem.require_model_solution("--all requires a PROBLEM argument before FILE")?);
    }
    if options.includes_alternatives
        && let Some(repository_problem) = &problem.repository_problem
    {
        solutions.extend(repository_problem.list_alternative_solutions(options)?);
    }
    Ok(solutions)
}
