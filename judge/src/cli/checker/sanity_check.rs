//! Verifies that a checker rejects wrong outputs. These outputs keep the answer's format, because
//! a checker that accepts every well-formed output may still reject one that it cannot parse.

use std::cmp;

use harness::Result;
use harness::compare::{is_token_separator, parse_finite_number};
use harness::test_suite::TestData;
use harness::text::{append_excerpt, format_count};

use super::testlib::{CheckerResult, CheckerVerdict};
use super::{PROTOCOL_HINT, TestlibChecker};

/// Several test cases are sampled, because every output may be correct on a trivial one.
pub const MAX_SAMPLE_COUNT: usize = 10;
/// Each of these in turn replaces the answer's numbers. The checker of a minimization problem
/// rejects only a large value. That one is last, because it can make other checkers very slow.
const REPLACEMENT_VALUES: [&str; 4] = ["0", "1", "-987654321", "987654321"];
/// Later tokens are kept, so that a long replacement cannot multiply the size of a large answer.
const MAX_REPLACEMENT_COUNT: usize = 100_000;

/// Fails unless `checker` rejects a mutated answer of one of `samples`, and does not accept the
/// longest answer without its last token.
pub fn run_sanity_check(
    checker: &TestlibChecker,
    samples: impl Iterator<Item = Result<TestData>>,
) -> Result<()> {
    let mut results = Vec::new();
    let mut has_rejected = false;
    let mut sample_count = 0;
    let mut longest_sample = TestData::default();
    for data in samples {
        let data = data?;
        sample_count += 1;
        has_rejected = has_rejected || check_mutated_answers(checker, &data, &mut results)?;
        longest_sample = cmp::max_by_key(data, longest_sample, |it| it.answer.trim_ascii().len());
    }
    if !has_rejected {
        return Err(format!(
            "{} rejected no wrong output in the sanity check\n  \
             On {}, it received the answer with each number replaced by {}.\n  \
             {}\n  {PROTOCOL_HINT}\n  \
             hint: if all those outputs are correct, add a first test case on which one is wrong",
            checker.program.source,
            format_count(sample_count, "test case"),
            REPLACEMENT_VALUES.join(", then "),
            summarize_results(&results),
        )
        .into());
    }
    check_truncated_answer(checker, &longest_sample)
}

/// Returns whether `checker` rejects a mutated answer of `data`, or gives `_fail` for every one.
/// It appends the other results to `results`.
fn check_mutated_answers(
    checker: &TestlibChecker,
    data: &TestData,
    results: &mut Vec<CheckerResult>,
) -> Result<bool> {
    // This fails if the checker scores the answer above 1.
    checker.run_checker(data, &data.answer)?;
    // One `_fail` proves nothing: a checker that only prints its verdict may fail while it parses.
    let mut has_always_failed = true;
    for value in REPLACEMENT_VALUES {
        let output = mutate_answer(&data.answer, value);
        let result = checker.evaluate_output(data, &output)?;
        if result.verdict == CheckerVerdict::Rejected {
            return Ok(true);
        }
        has_always_failed &= result.verdict == CheckerVerdict::Fail || output == data.answer;
        results.push(result);
    }
    Ok(has_always_failed)
}

/// Fails if `checker` accepts the answer in `data` without its last token.
fn check_truncated_answer(checker: &TestlibChecker, data: &TestData) -> Result<()> {
    let Some(output) = remove_last_token(&data.answer) else { return Ok(()) };
    if checker.evaluate_output(data, output)?.verdict != CheckerVerdict::Accepted {
        return Ok(());
    }
    Err(format!(
        "{} accepted the answer without its last token in the sanity check\n  \
         Either it does not check the length of the output, as with Python's `zip`,\n  \
         or it takes its arguments as INPUT ANSWER OUTPUT.\n  {PROTOCOL_HINT}",
        checker.program.source,
    )
    .into())
}

/// Returns `answer` up to the start of its last token, or `None` if it has no token.
fn remove_last_token(answer: &[u8]) -> Option<&[u8]> {
    let last_index = answer.iter().rposition(|&byte| !is_token_separator(byte) && byte != 0)?;
    let separator_index = answer[..last_index].iter().rposition(|&byte| is_token_separator(byte));
    Some(&answer[..separator_index.map_or(0, |index| index + 1)])
}

/// Summarizes `results`, which contain no rejection. A failure is shown only if all have failed.
fn summarize_results(results: &[CheckerResult]) -> String {
    let accepted =
        Vec::from_iter(results.iter().filter(|it| it.verdict == CheckerVerdict::Accepted));
    let summary = format!("It accepted {} of those {} outputs.", accepted.len(), results.len());
    match (accepted.last(), results.first()) {
        (None, Some(first)) => {
            let reason = first.verdict.describe_failure();
            append_excerpt(&format!("It failed on each, first with: {reason}"), &first.feedback)
        }
        (Some(last), _) if !last.feedback.is_empty() => {
            append_excerpt(&format!("{summary} For the last one, it printed:"), &last.feedback)
        }
        _ => summary,
    }
}

/// Returns `answer` with `value` in place of each number, or of each token if it has no numbers.
fn mutate_answer(answer: &[u8], value: &str) -> Vec<u8> {
    // The chunks alternate between tokens and separators.
    let chunks = answer.chunk_by(|&a, &b| is_token_separator(a) == is_token_separator(b));
    let has_number = chunks.clone().any(|chunk| parse_finite_number(chunk).is_some());
    let should_replace = |chunk: &[u8]| match has_number {
        true => parse_finite_number(chunk).is_some(),
        false => !is_token_separator(chunk[0]),
    };
    let mut output = Vec::new();
    let mut remainder = answer;
    let mut replacement_count = 0;
    for chunk in chunks {
        if replacement_count == MAX_REPLACEMENT_COUNT {
            break;
        }
        if should_replace(chunk) {
            output.extend_from_slice(value.as_bytes());
            replacement_count += 1;
        } else {
            output.extend_from_slice(chunk);
        }
        remainder = &remainder[chunk.len()..];
    }
    if replacement_count == 0 {
        return format!("{value}\n").into();
    }
    output.extend_from_slice(remainder);
    output
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preserves_answer_format() {
        for (answer, expected) in [
            ("5 -3\r\n2.5e3\n", "0 0\r\n0\n"),
            ("Case 1: 7\nYES nan 4", "Case 1: 0\nYES nan 0"),
            ("YES\nab cd\n", "0\n0 0\n"),
            (" \n", "0\n"),
        ] {
            assert_eq!(mutate_answer(answer.as_bytes(), "0"), expected.as_bytes());
        }
    }

    #[test]
    fn removes_only_last_token() {
        assert_eq!(remove_last_token(b"9\r\n1 35 \r\n\n"), Some(&b"9\r\n1 "[..]));
        assert_eq!(remove_last_token(b"1.41\n\0\x1a"), Some(&b""[..]));
        assert_eq!(remove_last_token(b" \n"), None);
    }

    #[test]
    fn limits_growth_of_large_answer() {
        let output = mutate_answer("7 ".repeat(5_000_000).as_bytes(), "-987654321");
        assert_eq!(str::from_utf8(&output).unwrap().split_whitespace().count(), 5_000_000);
        assert!(output.starts_with(b"-987654321 -987654321 ") && output.len() < 11_000_000);
    }
}
