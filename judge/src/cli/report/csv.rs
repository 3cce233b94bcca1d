//! Formats the scores of several programs as CSV, following RFC 4180.

use harness::test_suite::TestCase;
use harness::text::format_path;

use super::format_verdict;
use super::summary::ProgramSummary;
use crate::compile::SourceFile;

/// Formats one row for each of `sources`, with one column for each of `cases`. `summaries` has
/// their results in the same order, or is empty if nothing could be judged.
pub fn format_csv(
    sources: &[SourceFile],
    summaries: &[ProgramSummary],
    cases: &[TestCase],
) -> String {
    // Without a byte-order mark, Excel decodes the file in the system's code page.
    let mut text = "\u{feff}program,passed,total".to_string();
    for case in cases {
        text += &format!(",{}", format_text_field(&case.name));
    }
    for (row_index, source) in sources.iter().enumerate() {
        let summary = summaries.get(row_index);
        text += &format!("\r\n{}", format_text_field(&format_path(&source.path)));
        match summary.filter(|summary| summary.errors.is_empty()) {
            Some(summary) => text += &format!(",{},{}", summary.count_passed_cases(), cases.len()),
            None => text += ",,",
        }
        for case_index in 0..cases.len() {
            let verdict = summary.and_then(|summary| *summary.case_verdicts.get(case_index)?);
            text += &format!(",{}", verdict.map_or("", format_verdict));
        }
    }
    text + "\r\n"
}

/// Encodes `text`, which has no control characters, as a field that is never a formula.
fn format_text_field(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text.into() };
    // Some locales separate fields with a semicolon.
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_separators() {
        assert_eq!(format_text_field("张 三/a-1.cpp"), "张 三/a-1.cpp");
        assert_eq!(format_text_field("a,b.c"), "\"a,b.c\"");
        assert_eq!(format_text_field("a;=1"), "\"a;=1\"");
        assert_eq!(format_text_field("a\"b"), "\"a\"\"b\"");
    }

    #[test]
    fn neutralizes_formula() {
        for text in ["=1+1", "+a", "-a", "@a", " =1"] {
            assert_eq!(format_text_field(text), format!("'{text}"));
        }
        assert_eq!(format_text_field("=f(1,2)"), "\"'=f(1,2)\"");
    }
}
