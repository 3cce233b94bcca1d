//! Parses a file's path: whether it is an input or an answer, and of which test case.
//! Paths are tokenized as bytes, because an extracted archive may use any encoding.

use std::path::{Path, PathBuf, is_separator};

use crate::filesystem::get_lowercase_extension;
use crate::platform;
use crate::text::escape_bytes;

/// The role words that mark an input, each with its replacement in the path of a new answer.
const INPUT_WORDS: [(&str, &str); 6] = [
    ("in", "out"),
    ("inp", "out"),
    ("input", "output"),
    ("inputs", "outputs"),
    ("i", "o"),
    ("输入", "输出"),
];
const ANSWER_WORDS: [&str; 11] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "o", "a", "sol", "输出"];
/// Chinese has no word boundaries, so the tokenizer looks for these. The first is not a role word:
/// it occurs in directory names such as `输入输出样例`.
const CHINESE_WORDS: [&str; 3] = ["输入输出", "输入", "输出"];
/// These words are ambiguous, so they count only as extensions, and only in `parse_loosely`.
const EXTENSION_ONLY_WORDS: [&str; 4] = ["i", "o", "a", "sol"];
/// These extensions say nothing about a file's role.
const TEXT_EXTENSIONS: [&str; 2] = ["txt", "dat"];

/// Two files are a test case if they have the same `key`, and exactly one is an input.
pub struct ParsedPath {
    pub is_input: bool,
    pub key: Vec<u8>,
    /// The token indices of the role words, by ascending precedence.
    role_indices: Vec<usize>,
}

/// Parses `path` so that it pairs with a path that differs only in role words, as `input/1.in` and
/// `output/1.out` do. An extension takes precedence over a directory, and a directory over a word
/// of the file name: `zoom-out.in` is an input.
pub fn parse_strictly(path: &Path) -> Option<ParsedPath> {
    let tokens = tokenize_without_text_extension(path);
    let role_indices = find_strict_role_indices(&tokens);
    let is_input = is_input_word(tokens[*role_indices.last()?]);
    let key = compute_key(path, &tokens, |index| role_indices.contains(&index));
    Some(ParsedPath { is_input, key, role_indices })
}

/// Parses `path` with a key that omits every role word and all punctuation. That pairs
/// `input1.txt` with `expected_output1.txt`, and Polygon's `01` with `01.a`.
pub fn parse_loosely(path: &Path) -> Option<ParsedPath> {
    parse_with_numbered_input(path, path.extension().is_none())
}

/// Like `parse_loosely`, but ejudge's `002.dat` and Polygon's `example.01` are inputs too. Such a
/// name is too ambiguous to count unless it has an answer.
pub fn parse_implicit_input(path: &Path) -> Option<ParsedPath> {
    parse_with_numbered_input(path, get_lowercase_extension(path) != "txt")
}

/// Parses `path` loosely. If `allows_numbered_input`, a final number marks an input.
fn parse_with_numbered_input(path: &Path, allows_numbered_input: bool) -> Option<ParsedPath> {
    let tokens = tokenize_without_text_extension(path);
    let role_extension = find_extension_index(&tokens).filter(|&index| {
        is_role_word(tokens[index]) || matches_any(tokens[index], &EXTENSION_ONLY_WORDS)
    });
    let role_index = role_extension.or_else(|| tokens.iter().position(|it| is_role_word(it)));
    let is_input = match role_index {
        Some(index) => is_input_word(tokens[index]),
        None if allows_numbered_input && is_number(tokens.last()?) => true,
        None => return None,
    };
    let key = compute_key(path, &tokens, |index| {
        let token = tokens[index];
        let is_punctuation = token[0].is_ascii() && !token[0].is_ascii_alphanumeric();
        Some(index) == role_index || is_role_word(token) || is_punctuation
    });
    Some(ParsedPath { is_input, key, role_indices: Vec::from_iter(role_index) })
}

fn find_strict_role_indices(tokens: &[&[u8]]) -> Vec<usize> {
    let name_start = find_name_start(tokens);
    let is_directory_name =
        |index: usize| (index == 0 || tokens[index - 1] == b"/") && tokens[index + 1] == b"/";
    let extension_index = find_extension_index(tokens);
    let mut role_indices = Vec::from_iter((0..name_start).filter(|&it| is_directory_name(it)));
    role_indices.extend(extension_index);
    role_indices.retain(|&index| is_role_word(tokens[index]));

    let is_name_word = |index: usize| {
        let first_byte = tokens[index][0];
        (first_byte.is_ascii_alphabetic() || !first_byte.is_ascii())
            && Some(index) != extension_index
    };
    let word_indices = Vec::from_iter((name_start..tokens.len()).filter(|&it| is_name_word(it)));
    let may_name_decide = if role_indices.is_empty() {
        // `my_input.txt` is an input, but `my_input.py` is not.
        extension_index.is_none()
    } else {
        // `input07.in` pairs with `output07.out`, but `zoom-in.in` keeps its whole name.
        word_indices.len() == 1
    };
    if may_name_decide
        && let Some(&index) = word_indices.iter().rfind(|&&index| is_role_word(tokens[index]))
    {
        role_indices.insert(0, index);
    }
    role_indices
}

/// Joins the `tokens` of `path`, except those whose index satisfies `is_omitted`.
fn compute_key(path: &Path, tokens: &[&[u8]], is_omitted: impl Fn(usize) -> bool) -> Vec<u8> {
    let mut key = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if !is_omitted(index) {
            key.extend_from_slice(token);
            key.push(b' ');
        }
    }
    // In GBK, an ASCII letter may be the second byte of a character, and then its case matters.
    if path.to_str().is_some() {
        key.make_ascii_lowercase();
    }
    key
}

/// Returns the path for a new answer to `input`, whose parse result is `parsed`.
pub fn derive_answer_path(input: &Path, parsed: &ParsedPath) -> PathBuf {
    let mut path = Vec::new();
    for (index, token) in tokenize_path(input).into_iter().enumerate() {
        let token_start = path.len();
        match get_answer_word(token) {
            Some(word) if parsed.role_indices.contains(&index) => path.extend(word.bytes()),
            _ => path.extend(token),
        }
        // `sampleInput` becomes `sampleOutput`.
        if token.starts_with(b"In") {
            path[token_start].make_ascii_uppercase();
        }
    }
    if parsed.role_indices.is_empty() {
        path.extend(b".a");
    }
    platform::decode_os_string(path).into()
}

/// Escapes `path`, with `/` as the separator on every platform.
pub fn format_portable_path(path: &Path) -> String {
    escape_bytes(tokenize_path(path).concat())
}

/// Returns the name of a test case in reports: the path `input`, without `.in`.
pub fn format_case_name(input: &Path) -> String {
    let path = format_portable_path(input);
    let suffixes = [".in", ".IN", ".in.txt", ".IN.txt"];
    suffixes.iter().find_map(|suffix| path.strip_suffix(suffix)).unwrap_or(&path).into()
}

/// Returns a key that sorts `input` in natural order, in which 2 precedes 10.
pub fn compute_sort_key(input: &Path) -> String {
    let name = format_case_name(input).to_lowercase();
    let mut key = String::new();
    for token in tokenize_path(name.as_ref()) {
        if is_number(token) {
            key += &"0".repeat(20_usize.saturating_sub(token.len()));
        }
        key += &escape_bytes(token);
    }
    key
}

/// Returns the last number in `path`, without leading zeros.
pub fn find_last_number(path: &Path) -> Option<String> {
    let digits = tokenize_path(path).into_iter().rfind(|token| is_number(token))?;
    Some(escape_bytes(digits).trim_start_matches('0').into())
}

/// Splits `path`: `a/myInput10.txt` gives `a`, `/`, `my`, `Input`, `10`, `.` and `txt`.
fn tokenize_path(path: &Path) -> Vec<&[u8]> {
    let is_same_token = |&previous: &u8, &byte: &u8| match byte {
        b'0'..=b'9' => previous.is_ascii_digit(),
        b'a'..=b'z' => previous.is_ascii_alphabetic(),
        b'A'..=b'Z' => previous.is_ascii_uppercase(),
        _ => false,
    };
    let mut tokens: Vec<&[u8]> = Vec::new();
    let mut remainder = path.as_os_str().as_encoded_bytes();
    while let Some(chunk) = remainder.chunk_by(is_same_token).next() {
        let word =
            CHINESE_WORDS.map(str::as_bytes).into_iter().find(|it| remainder.starts_with(it));
        let token = word.unwrap_or(chunk);
        tokens.push(if is_separator(token[0].into()) { b"/" } else { token });
        remainder = &remainder[token.len()..];
    }
    tokens
}

fn tokenize_without_text_extension(path: &Path) -> Vec<&[u8]> {
    let mut tokens = tokenize_path(path);
    while let [.., b".", extension] = tokens[..]
        && matches_any(extension, &TEXT_EXTENSIONS)
    {
        tokens.truncate(tokens.len() - 2);
    }
    tokens
}

/// Returns the index in `tokens` at which the file name starts.
fn find_name_start(tokens: &[&[u8]]) -> usize {
    tokens.iter().rposition(|token| token == b"/").map_or(0, |index| index + 1)
}

/// Returns the index of the file name's last word if it follows a dot: `in` of `task.in.1`.
fn find_extension_index(tokens: &[&[u8]]) -> Option<usize> {
    let mut name_indices = find_name_start(tokens)..tokens.len();
    let index = name_indices.rfind(|&index| tokens[index][0].is_ascii_alphabetic())?;
    (index > 0 && tokens[index - 1] == b".").then_some(index)
}

fn matches_any(token: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| token.eq_ignore_ascii_case(word.as_bytes()))
}

/// Returns the answer's counterpart of `token`, or `None` if `token` does not mark an input.
fn get_answer_word(token: &[u8]) -> Option<&'static str> {
    let entry = INPUT_WORDS.iter().find(|(input_word, _)| matches_any(token, &[input_word]));
    entry.map(|&(_, answer_word)| answer_word)
}

fn is_input_word(token: &[u8]) -> bool {
    get_answer_word(token).is_some()
}

fn is_role_word(token: &[u8]) -> bool {
    (is_input_word(token) || matches_any(token, &ANSWER_WORDS))
        && !matches_any(token, &EXTENSION_ONLY_WORDS)
}

fn is_number(token: &[u8]) -> bool {
    token[0].is_ascii_digit()
}
