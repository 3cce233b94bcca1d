//! Formats the difference between an output and the answer.

use harness::compare::Mismatch;
use harness::text::{
    escape_bytes, find_character_start, get_display_width, pad_to_width, split_lines,
};

use super::{RED, apply_style, format_section};

/// A text within these bounds is shown in full. Ten boards or twenty books fit.
const MAX_LINE_COUNT: usize = 64;
const MAX_LINE_BYTES: usize = 80;

/// Returns the escaped lines of `text`, or `None` if it is too large to show in full.
pub fn split_lines_if_small(text: &[u8]) -> Option<Vec<String>> {
    let is_large = split_lines(text).nth(MAX_LINE_COUNT).is_some()
        || split_lines(text).any(|line| line.len() > MAX_LINE_BYTES);
    if is_large { None } else { Some(split_lines(text).map(escape_bytes).collect()) }
}

/// Returns the part of a line of `text` within `context_bytes` of `offset`, with `...` where the
/// line continues, and the display column of `offset` in that part.
fn extract_snippet(text: &[u8], offset: Option<usize>, context_bytes: usize) -> (String, usize) {
    let Some(offset) = offset else { return ("(end of file)".into(), 0) };
    let start = find_character_start(text, offset.saturating_sub(context_bytes));
    let end = find_character_start(text, text.len().min(offset + context_bytes));
    let offset = find_character_start(text, offset);

    let prefix = match text[start..offset].iter().rposition(|&byte| byte == b'\n') {
        Some(newline_index) => escape_bytes(&text[start + newline_index + 1..offset]),
        None if start == 0 => escape_bytes(&text[..offset]),
        None => format!("...{}", escape_bytes(&text[start..offset])),
    };
    let rest_of_line = split_lines(&text[offset..]).next().unwrap_or(b"");
    let suffix = if offset + rest_of_line.len() > end {
        format!("{}...", escape_bytes(&text[offset..end]))
    } else {
        escape_bytes(rest_of_line)
    };
    if prefix.is_empty() && suffix.is_empty() {
        return ("(empty line)".into(), 0);
    }
    let column = get_display_width(&prefix);
    (prefix + &suffix, column)
}

/// Describes `mismatch`, between `answer` and `output`, in one line.
pub fn format_diff_summary(answer: &[u8], output: &[u8], mismatch: Mismatch) -> String {
    let (expected, _) = extract_snippet(answer, mismatch.expected_offset, 16);
    let (actual, _) = extract_snippet(output, mismatch.actual_offset, 16);
    let line_number = mismatch.line_number;
    let is_visible = |byte: &&u8| !byte.is_ascii_whitespace();
    if answer.iter().filter(is_visible).eq(output.iter().filter(is_visible)) {
        format!("line {line_number}, only in whitespace: expected `{expected}`, got `{actual}`")
    } else {
        format!("line {line_number}: expected {expected}, got {actual}")
    }
}

/// Shows `answer` and `output` side by side if both are small, or else the first of `mismatches`.
pub fn format_diff(answer: &[u8], output: &[u8], mismatches: &[Mismatch]) -> String {
    if let (Some(expected), Some(actual)) =
        (split_lines_if_small(answer), split_lines_if_small(output))
    {
        return format_side_by_side_diff(expected, actual, mismatches);
    }
    let (expected, _) = extract_snippet(answer, mismatches[0].expected_offset, 30);
    let (actual, column) = extract_snippet(output, mismatches[0].actual_offset, 30);
    let lines = [
        format!("expected  {expected}"),
        format!("actual    {actual}"),
        format!("          {}^", " ".repeat(column)),
    ];
    format_section(&format!("line {} differs", mismatches[0].line_number), &lines)
}

fn format_side_by_side_diff(
    mut expected: Vec<String>,
    mut actual: Vec<String>,
    mismatches: &[Mismatch],
) -> String {
    let row_count = expected.len().max(actual.len());
    expected.resize(row_count, "(no line)".into());
    actual.resize(row_count, "(no line)".into());
    let width =
        expected.iter().map(|line| get_display_width(line)).fold("expected".len(), usize::max);

    let mut text = format!("    line  {}  actual\n", pad_to_width("expected", width));
    for (line_number, (expected, actual)) in (1..).zip(expected.iter().zip(actual)) {
        let row = format!("{line_number:2}  {}  {actual}", pad_to_width(expected, width));
        if mismatches.iter().any(|mismatch| mismatch.line_number == line_number) {
            text += &format!("    {}\n", apply_style(RED, &format!("> {}", row.trim_end())));
        } else {
            text += &format!("      {}\n", row.trim_end());
        }
    }
    text
}
