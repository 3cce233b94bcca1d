//! Compares a program's output with the answer.

/// The bytes that Luogu ignores at the end of an output line.
const OUTPUT_TRAILING_WHITESPACE: &[u8] = b" \r\0";
/// The bytes ignored at the end of an answer line. Answers are often typed by hand, and old
/// Windows tools end a file with Ctrl-Z.
const ANSWER_TRAILING_WHITESPACE: &[u8] = b" \r\0\t\x0b\x0c\x1a";
/// The comparison stops after this many mismatches, which is more than a report shows.
const MAX_MISMATCH_COUNT: usize = 4096;
/// An upper bound on the relative error of parsing a decimal number as `f64`.
const PARSE_EPSILON: f64 = 1e-15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    /// The 1-based line in the output, or in the answer if the output has ended.
    pub line_number: usize,
    /// The byte offset in the answer, or `None` past its end.
    pub expected_offset: Option<usize>,
    /// The byte offset in the output, or `None` past its end.
    pub actual_offset: Option<usize>,
}

/// Compares `output` with `answer` line by line, or token by token if `tolerance` is set.
pub fn find_mismatches(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Vec<Mismatch> {
    let mut mismatches = Vec::new();
    if answer == output {
        return mismatches;
    }
    let mut expected = Scanner { text: answer, offset: 0, line_number: 1 };
    let mut actual = Scanner { text: output, offset: 0, line_number: 1 };
    while mismatches.len() < MAX_MISMATCH_COUNT && !(expected.is_at_end() && actual.is_at_end()) {
        mismatches.extend(match tolerance {
            None => compare_lines(expected.read_line(), actual.read_line()),
            Some(tolerance) => {
                compare_tokens(expected.read_token(), actual.read_token(), tolerance)
            }
        });
    }
    mismatches
}

/// A line or a token. Past the end of the text, `bytes` is empty and `offset` is `None`.
struct Span<'a> {
    line_number: usize,
    offset: Option<usize>,
    bytes: &'a [u8],
}

struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
    line_number: usize,
}

impl<'a> Scanner<'a> {
    fn is_at_end(&self) -> bool {
        self.offset >= self.text.len()
    }

    fn read_while(&mut self, predicate: impl Fn(u8) -> bool) -> Span<'a> {
        let line_number = self.line_number;
        if self.is_at_end() {
            return Span { line_number, offset: None, bytes: &[] };
        }
        let start = self.offset;
        self.offset += self.text[start..].iter().take_while(|&&byte| predicate(byte)).count();
        Span { line_number, offset: Some(start), bytes: &self.text[start..self.offset] }
    }

    fn read_line(&mut self) -> Span<'a> {
        let line = self.read_while(|byte| byte != b'\n');
        self.offset += 1;
        self.line_number += 1;
        line
    }

    fn read_token(&mut self) -> Span<'a> {
        let separators = self.read_while(is_token_separator);
        self.line_number += separators.bytes.iter().filter(|&&byte| byte == b'\n').count();
        self.read_while(|byte| !is_token_separator(byte))
    }
}

pub fn is_token_separator(byte: u8) -> bool {
    // NUL is not a separator, as in testlib.
    matches!(byte, b' ' | b'\t'..=b'\r' | b'\x1a')
}

/// Builds a mismatch at `prefix_length` bytes from the start of `expected` and `actual`.
fn build_mismatch(expected: Span, actual: Span, prefix_length: usize) -> Mismatch {
    Mismatch {
        line_number: actual.offset.map_or(expected.line_number, |_| actual.line_number),
        expected_offset: expected.offset.map(|offset| offset + prefix_length),
        actual_offset: actual.offset.map(|offset| offset + prefix_length),
    }
}

fn compare_lines(expected: Span, actual: Span) -> Option<Mismatch> {
    let prefix_length = expected.bytes.iter().zip(actual.bytes).take_while(|(a, b)| a == b).count();
    let is_suffix_ignored = |line: &Span, whitespace: &[u8]| {
        line.bytes[prefix_length..].iter().all(|byte| whitespace.contains(byte))
    };
    let is_match = is_suffix_ignored(&expected, ANSWER_TRAILING_WHITESPACE)
        && is_suffix_ignored(&actual, OUTPUT_TRAILING_WHITESPACE);
    if is_match { None } else { Some(build_mismatch(expected, actual, prefix_length)) }
}

fn compare_tokens(expected: Span, actual: Span, tolerance: f64) -> Option<Mismatch> {
    let is_match = match (parse_finite_number(expected.bytes), parse_finite_number(actual.bytes)) {
        (Some(expected_value), Some(actual_value)) if tolerance < PARSE_EPSILON => {
            // As `f64`, 9007199254740992 equals 9007199254740993.
            actual_value == expected_value
                && extract_significant_digits(actual.bytes)
                    == extract_significant_digits(expected.bytes)
        }
        (Some(expected_value), Some(actual_value)) => {
            // The tolerance is absolute below magnitude 1, and relative above it.
            let max_error = (tolerance + PARSE_EPSILON) * expected_value.abs().max(1.0);
            (actual_value - expected_value).abs() <= max_error
        }
        _ => expected.bytes == actual.bytes,
    };
    if is_match { None } else { Some(build_mismatch(expected, actual, 0)) }
}

/// Parses `token` as a number. Returns `None` for `nan` and `inf`, which are compared as text.
pub fn parse_finite_number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

/// Returns the significant digits of `number`: `125` of `-01.250e3`.
fn extract_significant_digits(number: &[u8]) -> String {
    let mut digits = String::from_utf8_lossy(number).to_lowercase();
    digits.truncate(digits.find('e').unwrap_or(digits.len()));
    digits.replace(['+', '-', '.'], "").trim_matches('0').into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn is_accepted(answer: &str, output: &str, tolerance: Option<f64>) -> bool {
        find_mismatches(answer.as_bytes(), output.as_bytes(), tolerance).is_empty()
    }

    /// The oracle: Luogu's rule, applied directly.
    fn split_luogu_lines(text: &str) -> Vec<&str> {
        let lines = text.trim_end_matches([' ', '\r', '\0', '\n']).split('\n');
        lines.map(|line| line.trim_end_matches([' ', '\r', '\0'])).collect()
    }

    #[test]
    fn matches_luogu_on_random_pairs() {
        let (mut random, mut accepted_count) = (Random::new(1), 0);
        // An answer's trailing tabs are ignored, unlike on Luogu, so only the output gets tabs.
        let answer_tokens = ["a", "b", " ", " ", "\n", "\n", "\r\n", "\0"];
        let output_tokens = [&answer_tokens[..], &["\t", "\x0c"]].concat();
        for _ in 0..20_000 {
            let length = random.generate_below(8);
            let mut tokens = Vec::from_iter((0..length).map(|_| *random.choose(&answer_tokens)));
            let answer = tokens.concat();
            if length > 0 && random.generate_below(2) == 0 {
                tokens.remove(random.generate_below(length));
            }
            for _ in 0..random.generate_below(3) {
                let index = random.generate_below(tokens.len() + 1);
                tokens.insert(index, *random.choose(&output_tokens));
            }
            let output = tokens.concat();
            let expected = split_luogu_lines(&answer) == split_luogu_lines(&output);
            assert_eq!(is_accepted(&answer, &output, None), expected, "{answer:?} {output:?}");
            accepted_count += usize::from(expected);
        }
        assert!((5000..15_000).contains(&accepted_count));
    }

    #[test]
    fn ignores_trailing_tab_in_answer() {
        assert!(is_accepted("1\t\n2", "1\t\n2\n", None));
        assert!(is_accepted("1\t\n2\x1a", "1\n2", None));
        assert!(!is_accepted("1\t\n", "1\t\t\n", None));
    }

    #[test]
    fn locates_first_differing_byte() {
        let locate = |answer: &[u8], output: &[u8], tolerance| {
            let mismatches = find_mismatches(answer, output, tolerance).into_iter();
            Vec::from_iter(mismatches.map(|m| (m.line_number, m.expected_offset, m.actual_offset)))
        };
        assert_eq!(
            locate(b"ab\nc\nde\nf", b"aXX\nc\ndY", None),
            [(1, Some(1), Some(1)), (3, Some(6), Some(7)), (4, Some(8), None)]
        );
        assert_eq!(
            locate(b"1 2\n3", b"1\n\n5", Some(0.1)),
            [(3, Some(2), Some(3)), (2, Some(4), None)]
        );
    }

    #[test]
    fn limits_mismatch_count() {
        assert_eq!(find_mismatches(&b"a\n".repeat(9999), &b"c\n".repeat(9999), None).len(), 4096);
    }

    #[test]
    fn applies_absolute_or_relative_tolerance() {
        for (answer, output, expected) in [
            ("0.5", "0.500001", true),
            ("0.5", "0.5000011", false),
            ("0", "-1e-6", true),
            ("-2000000", "-2000002", true),
            ("-2000000", "-2000003", false),
            ("Case 1: 2\r\n\x1a", " Case\n1:\t2.0", true),
            ("Case 1: 2", "case 1: 2", false),
            ("1", "nan", false),
            ("nan 1", "nan 1.0", true),
            ("nan", "NaN", false),
            ("1", "inf", false),
            ("inf", "1e308", false),
            ("inf", "inf", true),
            ("1", "1x", false),
            ("1", "1\0", false),
            ("1 2", "1\x002", false),
            ("1 0", "1", false),
            ("1", "1 0", false),
        ] {
            assert_eq!(is_accepted(answer, output, Some(1e-6)), expected, "{answer:?} {output:?}");
        }
    }

    #[test]
    fn requires_equal_numbers_at_zero_tolerance() {
        for (answer, output, expected) in [
            ("9007199254740992", "9007199254740993", false),
            ("9007199254740992", "9007199254740993.0", false),
            ("1e20", "100000000000000000001", false),
            ("0.1", "0.10000000000000001", false),
            ("10", "1", false),
            ("1", "-1", false),
            ("1500", "+01.50E3", true),
            ("0", "-0.00", true),
            ("Nan 1.5", "Nan 1.50", true),
        ] {
            assert_eq!(is_accepted(answer, output, Some(0.0)), expected, "{answer:?} {output:?}");
        }
    }

    #[test]
    fn distinguishes_large_integers_at_zero_tolerance() {
        let mut random = Random::new(2);
        for _ in 0..2000 {
            let answer = (random.generate_below(1 << 30) as u128) << random.generate_below(90);
            let output = answer + random.generate_below(2) as u128;
            let actual = is_accepted(&format!("{answer}"), &format!("{output}.0"), Some(0.0));
            assert_eq!(actual, answer == output, "{answer} {output}");
        }
    }
}
