//! Formats and prints all output. `case_report` covers one test case, with `diff` for its output.
//! `summary` covers one program, and `table` and `csv` several.

pub mod case_report;
pub mod csv;
mod diff;
pub mod summary;
pub mod table;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::LazyLock;

use harness::error::add_path_context;
use harness::executor::{IoMode, ResourceUsage};
use harness::limits::MIB;
use harness::test_suite::TestSuite;
use harness::text::{escape_bytes, format_path, format_paths, split_lines};
use harness::verdict::Verdict;
use harness::{Error, Result, platform};

use crate::problem::Problem;
use crate::problem::checker_config::CheckerConfig;

// ANSI style codes.
const GREEN: u8 = 32;
const RED: u8 = 31;
const BOLD: u8 = 1;

static IS_COLOR_ENABLED: LazyLock<bool> = LazyLock::new(|| {
    let is_allowed = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    is_allowed && !cfg!(test) && io::stdout().is_terminal() && platform::enable_color()
});

fn apply_style(style: u8, text: &str) -> String {
    if *IS_COLOR_ENABLED { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_string() }
}

/// Writes `text` to stdout. A failure is an error, because unreported verdicts are not a pass.
pub fn print_text(text: &str) -> Result<()> {
    io::stdout().write_all(text.as_bytes()).map_err(add_path_context("write to", "stdout"))
}

pub fn print_line(line: &str) -> Result<()> {
    print_text(&format!("{line}\n"))
}

/// Writes `text` to stderr as whole lines, unless it is empty.
pub fn print_to_stderr(text: &str) {
    if !text.is_empty() {
        _ = writeln!(io::stderr(), "{}", text.trim_end());
    }
}

pub fn print_error(error: &Error) {
    print_to_stderr(&format!("error: {error}"));
}

/// Prints a helper program's `stdout` and `stderr` on the same streams, escaped.
pub fn forward_output(stdout: &[u8], stderr: &[u8]) -> Result<()> {
    let mut writer = BufWriter::with_capacity(64 << 10, io::stdout());
    split_lines(stdout)
        .try_for_each(|line| {
            writer.write_all(escape_bytes(line.trim_ascii_end()).as_bytes())?;
            writer.write_all(b"\n")
        })
        .and_then(|()| writer.flush())
        .map_err(add_path_context("write to", "stdout"))?;
    split_lines(stderr).for_each(|line| print_to_stderr(&escape_bytes(line)));
    Ok(())
}

/// Replaces the progress line with `text`, which may be empty. Returns `false`, and prints
/// nothing, if stderr is not a terminal.
pub fn print_progress(text: &str) -> bool {
    io::stderr().is_terminal() && write!(io::stderr(), "\r{text:60}\r").is_ok()
}

/// Formats `lines` indented below `title`. Returns an empty string if there are no lines.
fn format_section(title: &str, lines: &[String]) -> String {
    let mut text = if lines.is_empty() { String::new() } else { format!("    {title}:\n") };
    for line in lines {
        text += format!("      {line}").trim_end();
        text += "\n";
    }
    text
}

fn format_verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::TimeLimitExceeded => "TLE",
        Verdict::MemoryLimitExceeded => "MLE",
        Verdict::OutputLimitExceeded => "OLE",
        Verdict::RuntimeError => "RE",
        Verdict::CompileError => "CE",
    }
}

fn format_usage(usage: ResourceUsage) -> String {
    let milliseconds = usage.cpu_time.as_secs_f64() * 1000.0;
    format!("{milliseconds:7.1} ms {:6.1} MiB", usage.memory_bytes as f64 / MIB as f64)
}

/// Prints `title`, with the limits of `problem` and the settings in `config`.
pub fn print_heading(title: &str, problem: &Problem, config: &CheckerConfig) -> Result<()> {
    let limits = problem.limits;
    let mut settings =
        format!("{} s, {} MiB", limits.cpu_time.as_secs_f64(), limits.memory_bytes / MIB);
    if let IoMode::Files { input_name, output_name } = &problem.options.io_mode {
        settings += &format!(", {input_name} and {output_name}");
    }
    if let Some(tolerance) = config.tolerance {
        // The shorter notation is used: `0.5`, but `1e-6`.
        let notations = (format!("{tolerance}"), format!("{tolerance:e}"));
        let tolerance = std::cmp::min_by_key(notations.0, notations.1, String::len);
        settings += &format!(", tolerance {tolerance}");
    }
    if let Some(checker) = &config.checker {
        settings += &format!(", checked by {}", format_path(&checker.path));
    }
    print_line(&format!("{} ({settings})", apply_style(BOLD, title)))
}

pub fn print_notes<'a>(notes: impl IntoIterator<Item = &'a String>) -> Result<()> {
    notes.into_iter().try_for_each(|note| print_line(&format!("note: {note}")))
}

pub fn print_ignored_files(problem: &Problem, suite: &TestSuite) -> Result<()> {
    if suite.ignored_files.is_empty() {
        return Ok(());
    }
    let directory = format_path(&problem.test_directory);
    print_line(&format!("ignored in {directory}: {}", format_paths(&suite.ignored_files)))
}
