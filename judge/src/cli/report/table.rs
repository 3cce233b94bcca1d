//! Formats the results of several programs: their ranking, and the totals.

use std::cmp::Reverse;
use std::time::Duration;

use harness::text::{format_path, get_display_width, pad_to_width};

use super::summary::ProgramSummary;
use super::{BOLD, GREEN, RED, apply_style, format_usage, format_verdict};

const RESULTS_HEADING: &str = "passed     slowest     memory";

/// Ranks `summaries` by passed test cases, of `case_count`, and then by time. A program that could
/// not be judged is last, without a score.
pub fn format_ranking(summaries: &[ProgramSummary], case_count: usize) -> String {
    let mut ranking = Vec::from_iter(summaries.iter().map(|it| (format_path(&it.source.path), it)));
    ranking.sort_by_cached_key(|(_, summary)| {
        let max_time = summary.peak_usage.map_or(Duration::MAX, |usage| usage.cpu_time);
        (
            !summary.errors.is_empty(),
            summary.has_failed(),
            Reverse(summary.count_passed_cases()),
            max_time,
        )
    });
    let name_width =
        ranking.iter().map(|(name, _)| get_display_width(name)).fold("program".len(), usize::max);

    let heading = format!("{}  {RESULTS_HEADING}  verdicts", pad_to_width("program", name_width));
    let mut text = format!("\n  {}\n", apply_style(BOLD, &heading));
    for (name, summary) in ranking {
        let mut results = String::new();
        if summary.errors.is_empty() {
            let score = format!("{}/{case_count}", summary.count_passed_cases());
            results = format!("{score:>6}  {}", summary.peak_usage.map_or_default(format_usage));
        }
        let name = pad_to_width(&name, name_width);
        let results = pad_to_width(&results, RESULTS_HEADING.len());
        text += &format!("  {name}  {results}  {}\n", format_verdicts(summary));
    }
    text
}

fn format_verdicts(summary: &ProgramSummary) -> String {
    let mut labels = Vec::from_iter(summary.failure_counts.keys().copied().map(format_verdict));
    if !summary.errors.is_empty() {
        labels.push("could not be judged");
    }
    if !labels.is_empty() {
        apply_style(RED, &labels.join(", "))
    } else if summary.expected_failure_count > 0 {
        "over a limit, as expected".into()
    } else {
        apply_style(GREEN, "AC")
    }
}

/// Formats the closing line, which counts the test cases of `summaries` and `error_count` errors.
pub fn format_totals(summaries: &[ProgramSummary], error_count: usize) -> String {
    let passed_count: usize = summaries.iter().map(|it| it.count_passed_cases()).sum();
    let failed_count: usize = summaries.iter().flat_map(|it| it.failure_counts.values()).sum();
    let expected_failure_count: usize = summaries.iter().map(|it| it.expected_failure_count).sum();
    let mut text = format!("{passed_count} passed, {failed_count} failed");
    if expected_failure_count > 0 {
        text += &format!(", {expected_failure_count} over a limit as expected");
    }
    if error_count > 0 {
        text += &format!(", {error_count} could not be judged");
    }
    apply_style(if failed_count + error_count == 0 { GREEN } else { RED }, &text) + "\n"
}

/// Lists the failed programs among `summaries`, for the end of a report on several problems.
pub fn format_failed_programs(summaries: &[ProgramSummary]) -> String {
    let failed = summaries.iter().filter(|summary| summary.has_failed());
    failed
        .map(|it| format!("  {}: {}\n", format_path(&it.source.path), format_verdicts(it)))
        .collect()
}

#[cfg(test)]
mod tests {
    use harness::Error;
    use harness::executor::ExecutionFailure::{
        self, AbnormalExit, CpuTimeLimit, MissingOutputFile,
    };
    use harness::verdict::TestResult;

    use super::*;
    use crate::compile::{Program, ProgramRole, SourceFile};
    use crate::options::Options;
    use crate::report::summary::format_hints;

    fn create_program(path: &str) -> Program {
        let source = SourceFile::new(path.as_ref(), ProgramRole::Submission, &Options::default());
        Program { source, command: Vec::new(), build_directory: None, static_bytes: 0 }
    }

    /// Each of `results` is a failure and an amount, which is both milliseconds and MiB.
    /// A timeout is an expected failure.
    fn create_summary<'a>(
        program: &'a Program,
        results: &[(Option<ExecutionFailure>, u64)],
    ) -> ProgramSummary<'a> {
        let mut summary = ProgramSummary::new(&program.source, Ok(program), results.len());
        for &(failure, amount) in results {
            let is_expected_failure = matches!(failure, Some(CpuTimeLimit(_)));
            let mut result = TestResult { is_expected_failure, ..TestResult::default() };
            result.execution.failure = failure;
            result.execution.usage.cpu_time = Duration::from_millis(amount);
            result.execution.usage.memory_bytes = amount << 20;
            summary.add_result("1.in".as_ref(), result);
        }
        summary
    }

    #[test]
    fn ranks_by_score_then_time() {
        let [gone, broken, wrong, plain, slow, fast] =
            &["gone.c", "broken.c", "wrong.c", "plain.rs", "slow.rs", "快.rs"].map(create_program);
        let compile_error = Error::Compile { path: "broken.c".into(), diagnostics: Vec::new() };
        let crash = Some(AbnormalExit(Default::default()));
        let mut summaries = [
            create_summary(gone, &[(None, 0); 2]),
            ProgramSummary::new(&broken.source, Err(compile_error), 2),
            create_summary(wrong, &[(crash, 1), (Some(MissingOutputFile), 1)]),
            create_summary(plain, &[(None, 300), (None, 2)]),
            create_summary(slow, &[(None, 1), (Some(CpuTimeLimit(Duration::ZERO)), 100)]),
            create_summary(fast, &[(None, 1), (None, 3)]),
        ];
        summaries[0].errors.push(Error::Cancelled);
        let expected = "
  program   passed     slowest     memory  verdicts
  快.rs        2/2      3.0 ms    3.0 MiB  AC
  plain.rs     2/2    300.0 ms  300.0 MiB  AC
  slow.rs      1/2    100.0 ms  100.0 MiB  over a limit, as expected
  wrong.c      0/2      1.0 ms    1.0 MiB  WA, RE
  broken.c     0/2                         CE
  gone.c                                   could not be judged
7 passed, 4 failed, 1 over a limit as expected, 3 could not be judged
  broken.c: CE
  wrong.c: WA, RE
";
        let totals = format_totals(&summaries, 3) + &format_failed_programs(&summaries);
        assert_eq!(format_ranking(&summaries, 2) + &totals, expected);
    }

    #[test]
    fn omits_zero_counts_from_totals() {
        let program = create_program("wrong.c");
        let summaries = [create_summary(&program, &[(None, 1), (Some(MissingOutputFile), 1)])];
        assert_eq!(
            format_hints(&summaries) + &format_totals(&summaries, 0),
            "1 passed, 1 failed\n"
        );
    }
}
