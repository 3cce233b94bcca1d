//! Formats the result of one test case: its row and, for a failure, its details.
//! Each note states an observation, never a guess.

use harness::executor::{ExecutionFailure, ExecutionResult, IoMode};
use harness::text::{
    escape_bytes, extract_excerpt, format_paths, pad_to_width, split_lines, truncate_line,
};
use harness::verdict::{Rejection, TestResult, Verdict};

use super::diff::{self, split_lines_if_small};
use super::{GREEN, RED, apply_style, format_section, format_usage, format_verdict};
use crate::compile::SourceFile;
use crate::crash::CrashReport;
use crate::failure_message::{describe_missing_output, describe_unread_input};
use crate::shell::quote_argument;

/// The head and tail line counts of a text that is too large to show in full.
const DATA_EXCERPT: (usize, usize) = (12, 2);
const STREAM_EXCERPT: (usize, usize) = (16, 6);
const CRLF_NOTE: &str = "the input has CRLF line endings, as some of Luogu's data does, and the\n\
                         program passes with LF. Make it skip `\\r` when it reads";

/// Formats the row for the `result` of `source` on the test case `name`, padded to `name_width`.
pub fn format_row(
    name: &str,
    name_width: usize,
    source: &SourceFile,
    result: &TestResult,
) -> String {
    let name = pad_to_width(name, name_width);
    let verdict = pad_to_width(format_verdict(result.get_verdict()), 3);
    let usage = format_usage(result.execution.usage);
    if result.get_verdict() == Verdict::Accepted {
        return format!("  {name}  {} {usage}\n", apply_style(GREEN, &verdict));
    }
    let cause = summarize_failure(source, result);
    format!("  {name}  {} {usage}  {cause}\n", apply_style(RED, &verdict))
}

/// Describes the failed `result` of `source` in one line.
pub fn summarize_failure(source: &SourceFile, result: &TestResult) -> String {
    let execution = &result.execution;
    let cause = match &result.rejection {
        _ if let Some(crash) = find_crash_report(source, result) => {
            let location = crash.find_location().map_or_default(|it| format!(" at {it}"));
            crash.kind + &location
        }
        _ if execution.has_misdirected_output() => {
            describe_missing_output(execution, &source.io_mode)
        }
        Some(Rejection::CheckerRejected { feedback }) => {
            let last_line = split_lines(feedback.trim_ascii_end()).next_back();
            last_line.map_or("the checker rejected the output".into(), truncate_line)
        }
        Some(Rejection::OutputMismatch(mismatches)) if !execution.output.is_empty() => {
            diff::format_diff_summary(&result.data.answer, &execution.output, mismatches[0])
        }
        _ => describe_missing_output(execution, &source.io_mode),
    };
    if result.passes_with_lf { format!("{cause} (passes without CRLF)") } else { cause }
}

/// Formats the input, the output and the notes for the failed `result` of `source`.
pub fn format_details(source: &SourceFile, result: &TestResult) -> String {
    let TestResult { data, execution, .. } = result;
    let mut text = format_data_section("input", &data.input);
    if let Some(Rejection::OutputMismatch(mismatches)) = &result.rejection {
        text += &diff::format_diff(&data.answer, &execution.output, mismatches);
    } else {
        text += &format_data_section("expected", &data.answer);
        if execution.failure != Some(ExecutionFailure::MissingOutputFile) {
            text += &format_data_section("actual", &execution.output);
        }
    }
    if let Some(Rejection::CheckerRejected { feedback }) = &result.rejection {
        text += &format_section("checker", &extract_excerpt(feedback, STREAM_EXCERPT));
    }
    let filtered_stderr = find_crash_report(source, result).map(|crash| crash.filter_stderr());
    let stderr = filtered_stderr.as_ref().unwrap_or(&execution.stderr);
    text += &format_text_section("stdout", &execution.unexpected_stdout, STREAM_EXCERPT);
    text += &format_text_section("stderr", stderr, STREAM_EXCERPT);
    for note in collect_notes(source, result) {
        text += &format!("    note: {}\n", note.replace('\n', "\n          "));
    }
    text
}

/// Returns the crash report in the `result` of `source`, if its verdict is RE.
pub fn find_crash_report<'a>(
    source: &'a SourceFile,
    result: &'a TestResult,
) -> Option<CrashReport<'a>> {
    let execution = &result.execution;
    let has_report =
        result.get_verdict() == Verdict::RuntimeError && execution.oversized_static_bytes.is_none();
    has_report.then(|| CrashReport::from_stderr(&execution.stderr, &source.path))?
}

/// Formats the test data or output `content` below `title`, even if it is empty.
fn format_data_section(title: &str, content: &[u8]) -> String {
    if content.is_empty() {
        return format!("    {title}: (empty)\n");
    }
    format_text_section(title, content, DATA_EXCERPT)
}

/// Formats `text` below `title`: in full if it is small, or else as an excerpt of `line_counts`.
fn format_text_section(title: &str, text: &[u8], line_counts: (usize, usize)) -> String {
    let lines = split_lines_if_small(text).unwrap_or_else(|| extract_excerpt(text, line_counts));
    format_section(title, &lines)
}

fn collect_notes(source: &SourceFile, result: &TestResult) -> Vec<String> {
    let mut notes = Vec::from_iter(describe_unread_input(&result.execution, &source.io_mode));
    notes.extend(describe_unexpected_files(source, &result.execution));
    if result.passes_with_lf {
        notes.push(CRLF_NOTE.into());
    }
    for (name, content) in [("input", &result.data.input), ("answer", &result.data.answer)] {
        // UTF-16 without a byte-order mark has NUL bytes before other characters.
        let has_inner_nul = content.windows(2).any(|pair| pair[0] == 0 && pair[1] > b' ');
        if str::from_utf8(content).is_err() || has_inner_nul {
            notes.push(format!("the {name} file is not UTF-8 text; save it as UTF-8"));
        }
    }
    notes
}

/// Returns notes on the files that `source` wrote in `execution` in place of its output.
fn describe_unexpected_files(source: &SourceFile, execution: &ExecutionResult) -> Vec<String> {
    let mut names = execution.unexpected_files.iter().filter_map(|name| name.to_str());
    let mut notes = Vec::new();
    if let IoMode::Files { output_name, .. } = &source.io_mode {
        if let Some(name) = names.find(|name| name.eq_ignore_ascii_case(output_name)) {
            let name = escape_bytes(name);
            notes.push(format!(
                "{name} is not {output_name}; a contest's file names are case-sensitive"
            ));
        }
        return notes;
    }
    if execution.has_misdirected_output() {
        let hint = match source.is_c_or_cpp() {
            true => "Put `freopen` between `#ifndef ONLINE_JUDGE` and `#endif`",
            false => "Open files only if the environment variable ONLINE_JUDGE is not set",
        };
        let names = format_paths(&execution.unexpected_files);
        notes.push(format!("it wrote to {names}, but online judges read stdout.\n{hint}"));
    }
    // No contest would find `../sum.out`.
    if let Some(stem) =
        names.filter(|it| !it.starts_with('.')).find_map(|it| it.strip_suffix(".out"))
    {
        notes.push(format!("to judge it as a contest does, add --files {}", quote_argument(stem)));
    }
    notes
}
