//! Accumulates and formats the results of one program on all test cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use harness::Error;
use harness::executor::ResourceUsage;
use harness::text::{extract_excerpt, format_path, truncate_line};
use harness::verdict::{TestResult, Verdict};

use super::case_report::{find_crash_report, format_details, summarize_failure};
use super::{BOLD, RED, apply_style, format_section, format_verdict};
use crate::compile::{LUOGU_EDITION, Language, Program, SourceFile, diagnostics};
use crate::failure_message::describe_unread_input;

const MAX_WARNING_LINES: usize = 24;
/// The head and tail line counts of a compile error.
const DIAGNOSTICS_EXCERPT: (usize, usize) = (30, 4);

const RUST_BUILD_HINT: &str = "--edition selects another.
      To use crates, judge the executable from `cargo build --release` instead
";
const DEBUG_HINT: &str =
    "note: --debug adds checks that name the line of an overflow or an invalid index\n";
/// A debug build has another memory layout, which may hide a bug that its checks miss.
const DEBUG_PASS_HINT: &str = "\
note: if it fails without --debug, even with TLE, suspect undefined behavior that
      the checks miss, such as a string that overflows its array. A TLE can also be
      only slowness, since --debug raises the time limit
";

pub struct ProgramSummary<'a> {
    pub source: &'a SourceFile,
    /// `None` if the build failed.
    pub program: Option<&'a Program>,
    /// The reasons why the program could not be judged, on some or all test cases.
    pub errors: Vec<Error>,
    /// The verdict of each test case so far, or `None` where it could not be judged.
    pub case_verdicts: Vec<Option<Verdict>>,
    /// The number of test cases with each verdict other than AC.
    pub failure_counts: BTreeMap<Verdict, usize>,
    pub expected_failure_count: usize,
    /// `None` until a test case has run.
    pub peak_usage: Option<ResourceUsage>,
    /// A failure has no known cause, so the checks of `--debug` may find one.
    pub has_unexplained_failure: bool,
    /// For each verdict, the input path and the result of the failure with the smallest input.
    pub smallest_failures: BTreeMap<Verdict, (PathBuf, TestResult)>,
    compiler_diagnostics: Option<Vec<u8>>,
}

impl<'a> ProgramSummary<'a> {
    /// Starts a summary from the `build` of `source`. CE fails all `case_count` test cases.
    pub fn new(
        source: &'a SourceFile,
        build: Result<&'a Program, Error>,
        case_count: usize,
    ) -> Self {
        let mut summary = ProgramSummary {
            source,
            program: None,
            errors: Vec::new(),
            case_verdicts: Vec::new(),
            failure_counts: BTreeMap::new(),
            expected_failure_count: 0,
            peak_usage: None,
            has_unexplained_failure: false,
            smallest_failures: BTreeMap::new(),
            compiler_diagnostics: None,
        };
        match build {
            Ok(program) => summary.program = Some(program),
            Err(Error::Compile { diagnostics, .. }) => {
                summary.compiler_diagnostics = Some(diagnostics);
                summary.failure_counts.insert(Verdict::CompileError, case_count);
                summary.case_verdicts = vec![Some(Verdict::CompileError); case_count];
            }
            Err(error) => summary.errors.push(error),
        }
        summary
    }

    /// Adds the `result` of the test case whose input is `input_path`.
    pub fn add_result(&mut self, input_path: &Path, result: TestResult) {
        let peak_usage = self.peak_usage.get_or_insert_default();
        peak_usage.cpu_time = peak_usage.cpu_time.max(result.execution.usage.cpu_time);
        peak_usage.memory_bytes = peak_usage.memory_bytes.max(result.execution.usage.memory_bytes);
        let verdict = result.get_verdict();
        self.case_verdicts.push(Some(verdict));
        if result.is_expected_failure {
            self.expected_failure_count += 1;
        } else if verdict != Verdict::Accepted {
            *self.failure_counts.entry(verdict).or_default() += 1;
            self.has_unexplained_failure =
                self.has_unexplained_failure || is_unexplained_failure(self.source, &result);
            let smallest = self.smallest_failures.get(&verdict);
            if smallest.is_none_or(|(_, it)| result.data.input.len() < it.data.input.len()) {
                self.smallest_failures.insert(verdict, (input_path.into(), result));
            }
        }
    }

    pub fn count_passed_cases(&self) -> usize {
        self.case_verdicts.iter().filter(|&&verdict| verdict == Some(Verdict::Accepted)).count()
    }

    pub fn has_failed(&self) -> bool {
        !self.failure_counts.is_empty()
    }

    /// Formats the details of the smallest failure of each verdict.
    pub fn format_failure_details(&self) -> String {
        let mut text = String::new();
        for (&verdict, (input_path, result)) in &self.smallest_failures {
            let title = format!("{} on {}", format_verdict(verdict), format_path(input_path));
            let mut title = apply_style(BOLD, &title);
            if let count @ 2.. = self.failure_counts[&verdict] {
                title += &format!(", the smallest of {count}");
            }
            text += &format!("\n  {title}\n{}", format_details(self.source, result));
        }
        text
    }

    /// Formats the compile error, or the warnings of a program that has failed.
    pub fn format_diagnostics(&self) -> String {
        if let Some(diagnostics) = &self.compiler_diagnostics {
            let section =
                format_section("compiler", &extract_excerpt(diagnostics, DIAGNOSTICS_EXCERPT));
            return format!("  {}\n{section}", apply_style(RED, "CE"));
        }
        let warnings =
            self.program.filter(|_| self.has_failed()).map_or_default(Program::read_warnings);
        let mut lines = Vec::from_iter(warnings.trim_end().lines());
        if lines.len() > MAX_WARNING_LINES {
            lines.retain(|line| diagnostics::is_warning_headline(line));
        }
        let excerpt = extract_excerpt(lines.join("\n").as_bytes(), (MAX_WARNING_LINES, 0));
        format_section("compiler warnings", &excerpt)
    }

    /// Formats the first compile error or the smallest failure as one line, if there is one.
    pub fn format_failure_summary(&self) -> Option<String> {
        let name = apply_style(BOLD, &format_path(&self.source.path));
        if let Some(diagnostics) = &self.compiler_diagnostics {
            let diagnostics = String::from_utf8_lossy(diagnostics);
            let error = truncate_line(diagnostics::find_first_error(&diagnostics).as_bytes());
            return Some(format!("  {name}: CE: {error}"));
        }
        let (input_path, result) =
            self.smallest_failures.values().min_by_key(|(_, result)| result.data.input.len())?;
        let (verdict, input_path) = (format_verdict(result.get_verdict()), format_path(input_path));
        let cause = summarize_failure(self.source, result);
        let unread_input = describe_unread_input(&result.execution, &self.source.io_mode);
        let remark = unread_input.map_or_default(|description| format!(" ({description})"));
        Some(format!("  {name}: {verdict} on {input_path}: {cause}{remark}"))
    }
}

/// Returns whether the report on the failed `result` of `source` names neither a cause nor a line.
fn is_unexplained_failure(source: &SourceFile, result: &TestResult) -> bool {
    let execution = &result.execution;
    match result.get_verdict() {
        _ if result.passes_with_lf || execution.oversized_static_bytes.is_some() => false,
        Verdict::WrongAnswer => {
            !execution.has_misdirected_output()
                && describe_unread_input(execution, &source.io_mode).is_none()
        }
        Verdict::RuntimeError => {
            find_crash_report(source, result).and_then(|it| it.find_location()).is_none()
        }
        verdict => verdict == Verdict::TimeLimitExceeded,
    }
}

/// Formats the hints that apply to any of `summaries`, each once.
pub fn format_hints(summaries: &[ProgramSummary]) -> String {
    let mut text = String::new();
    let is_rust_compile_error = |summary: &&ProgramSummary| {
        summary.compiler_diagnostics.is_some()
            && Language::from_path(&summary.source.path) == Some(Language::Rust)
    };
    if let Some(summary) = summaries.iter().find(is_rust_compile_error) {
        let edition = summary.source.edition;
        let remark = if edition == LUOGU_EDITION { ", as on Luogu" } else { "" };
        text += &format!("note: Rust is compiled as edition {edition} without crates{remark}; ");
        text += RUST_BUILD_HINT;
    }
    let can_debug =
        |program: &Program| program.build_directory.is_some() && !program.source.is_debug;
    if summaries.iter().any(|it| it.has_unexplained_failure && it.program.is_some_and(can_debug)) {
        text += DEBUG_HINT;
    }
    let has_passed = |it: &ProgramSummary| !it.has_failed() && it.errors.is_empty();
    if summaries.iter().any(|it| has_passed(it) && it.source.is_debug && it.source.is_c_or_cpp()) {
        text += DEBUG_PASS_HINT;
    }
    text
}
