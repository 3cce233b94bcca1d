//! Parses the judge's reports, and asserts on their structure.

use crate::support::{CommandOutput, EXIT_FAILURE, EXIT_INTERNAL_ERROR, EXIT_SUCCESS};

/// One test case's line in a single-program report.
pub struct CaseRow<'a> {
    pub name: String,
    pub verdict: &'a str,
    pub cpu_milliseconds: f64,
    pub memory_mib: f64,
    /// The failure summary after the memory column. Empty for AC.
    pub summary: &'a str,
}

fn parse_row(line: &str) -> Option<CaseRow<'_>> {
    let (columns, summary) = line.split_once(" MiB")?;
    let columns: Vec<&str> = columns.split_whitespace().collect();
    let [ref name @ .., verdict, time, "ms", memory] = columns[..] else { return None };
    verdict.chars().all(char::is_alphabetic).then(|| CaseRow {
        name: name.join(" "),
        verdict,
        cpu_milliseconds: time.parse().unwrap(),
        memory_mib: memory.parse().unwrap(),
        summary: summary.trim(),
    })
}

/// Returns `report` with the time and memory columns replaced by `<usage>`.
pub fn redact_usage(report: &str) -> String {
    const TIME_COLUMN_WIDTH: usize = 7;
    let mut redacted = String::new();
    for line in report.lines() {
        let mut line = if cfg!(windows) { line.replace("data\\", "data/") } else { line.into() };
        if let (Some(time_end), Some(memory_end)) = (line.find(" ms "), line.find(" MiB")) {
            line.replace_range(time_end - TIME_COLUMN_WIDTH..memory_end + " MiB".len(), "<usage>");
        }
        redacted += &format!("{line}\n");
    }
    redacted
}

impl CommandOutput {
    pub fn parse_rows(&self) -> Vec<CaseRow<'_>> {
        self.stdout.lines().filter_map(parse_row).collect()
    }

    /// Returns the arguments of the only `judge` command that stdout offers after a colon.
    #[track_caller]
    pub fn parse_printed_arguments(&self) -> &str {
        let lines = self.stdout.lines();
        let commands = Vec::from_iter(lines.filter_map(|line| line.split_once(": judge ")));
        let [(_, arguments)] = commands[..] else { panic!("expected 1 command:\n{}", self.stdout) };
        arguments
    }

    #[track_caller]
    pub fn assert_success(&self) -> &CommandOutput {
        self.assert_exit_code(EXIT_SUCCESS)
    }

    /// Asserts `EXIT_SUCCESS`, and that the totals count `passed_count` passes.
    #[track_caller]
    pub fn assert_all_passed(&self, passed_count: usize) -> &CommandOutput {
        self.assert_success()
            .assert_stdout_contains(&[&format!("\n{passed_count} passed, 0 failed")])
    }

    /// Asserts `EXIT_FAILURE`, and that stdout contains each of `substrings`.
    #[track_caller]
    pub fn assert_failure(&self, substrings: &[&str]) -> &CommandOutput {
        self.assert_exit_code(EXIT_FAILURE).assert_stdout_contains(substrings)
    }

    /// Asserts a WA whose summary gives `actual` as the program's output.
    #[track_caller]
    pub fn assert_wrong_output(&self, actual: &str) -> &CommandOutput {
        self.assert_failure(&["WA", &format!("got {actual}")])
    }

    /// Asserts `exit_code`, and `substrings` on stderr for an internal error or else on stdout.
    #[track_caller]
    pub fn assert_result(&self, exit_code: i32, substrings: &[&str]) -> &CommandOutput {
        let stream = if exit_code == EXIT_INTERNAL_ERROR { &self.stderr } else { &self.stdout };
        self.assert_exit_code(exit_code).assert_contains(stream, substrings)
    }

    /// Asserts all case rows, each given as `"{name} {verdict}"`.
    #[track_caller]
    pub fn assert_verdicts(&self, expected: &[&str]) -> &CommandOutput {
        let rows = self.parse_rows();
        let actual = Vec::from_iter(rows.iter().map(|row| format!("{} {}", row.name, row.verdict)));
        assert_eq!(actual, expected, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that the failure summary of the first case row contains each of `substrings`.
    #[track_caller]
    pub fn assert_summary_contains(&self, substrings: &[&str]) -> &CommandOutput {
        let rows = self.parse_rows();
        self.assert_contains(rows.first().map_or_default(|row| row.summary), substrings)
    }

    /// Asserts that one line of stdout or stderr contains all of `substrings`.
    #[track_caller]
    pub fn assert_line_contains(&self, substrings: &[&str]) -> &CommandOutput {
        let text = format!("{}{}", self.stdout, self.stderr).replace('\\', "/");
        let is_match = |line: &str| substrings.iter().all(|substring| line.contains(substring));
        assert!(text.lines().any(is_match), "no line contains {substrings:?}:\n{text}");
        self
    }

    /// Asserts all of stdout, after `redact_usage`. A leading newline of `expected` is ignored.
    #[track_caller]
    pub fn assert_stdout_eq(&self, expected: &str) -> &CommandOutput {
        let actual = redact_usage(&self.stdout);
        assert!(actual == expected.trim_prefix('\n'), "stdout:\n{actual}stderr:\n{}", self.stderr);
        self
    }

    /// Asserts that neither stdout nor stderr contains `substring`.
    #[track_caller]
    pub fn assert_not_contains(&self, substring: &str) -> &CommandOutput {
        for stream in [&self.stdout, &self.stderr] {
            assert!(!stream.contains(substring), "unexpected {substring:?} in:\n{stream}");
        }
        self
    }
}
