//! Text helpers. They escape and truncate untrusted bytes for display on a terminal.

use std::env;
use std::path::Path;

const MAX_LIST_LENGTH: usize = 20;
const MAX_LINE_BYTES: usize = 160;
/// The number of lines that an excerpt keeps at its start, and at its end.
const EXCERPT_LINE_COUNTS: (usize, usize) = (24, 6);

/// Decodes `bytes`, escaping control characters, invisible characters and invalid UTF-8.
/// A combining mark is kept if it follows a letter, as in Hindi or in a decomposed `é`.
pub fn escape_bytes(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::with_capacity(bytes.as_ref().len());
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' '..='~' => text.push(character),
                _ if is_combining_mark(character)
                    && text.ends_with(|last: char| {
                        last.is_alphabetic() || is_combining_mark(last)
                    }) =>
                {
                    text.push(character)
                }
                _ => text.extend(character.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// Returns whether `character` is a Latin, Indic, Thai or kana combining mark. std has no such
/// predicate, but these are the only assigned characters in those ranges that it escapes.
fn is_combining_mark(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{34e}' | '\u{900}'..='\u{eff}' | '\u{3099}'..='\u{309a}')
        && character.escape_debug().len() > 1
}

/// Returns `path` relative to the current directory if it is below it, and unchanged otherwise.
pub fn get_relative_path(path: &Path) -> &Path {
    match path.strip_prefix(env::current_dir().unwrap_or_default()) {
        Ok(relative_path) if !relative_path.is_empty() => relative_path,
        _ => path,
    }
}

/// Formats `path` for a message: relative to the current directory, and escaped.
pub fn format_path(path: impl AsRef<Path>) -> String {
    escape_bytes(get_relative_path(path.as_ref()).as_os_str().as_encoded_bytes())
}

/// Formats `paths` as a comma-separated list. A long list ends in `and 5 more`.
pub fn format_paths(paths: impl IntoIterator<Item: AsRef<Path>>) -> String {
    let mut paths = paths.into_iter().fuse();
    let list = Vec::from_iter(paths.by_ref().take(MAX_LIST_LENGTH).map(format_path)).join(", ");
    match paths.count() {
        0 => list,
        omitted_count => format!("{list} and {omitted_count} more"),
    }
}

/// Formats `count` with the singular `noun`: `1 case`, `2 cases`.
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns whether `bytes` holds only whitespace and NUL, or is empty.
pub fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte.is_ascii_whitespace() || byte == 0)
}

/// Returns `text` with each CRLF and each lone CR replaced by LF.
pub fn normalize_line_endings(text: &[u8]) -> Vec<u8> {
    let mut normalized = Vec::with_capacity(text.len());
    for (index, &byte) in text.iter().enumerate() {
        if byte != b'\r' {
            normalized.push(byte);
        } else if text.get(index + 1) != Some(&b'\n') {
            normalized.push(b'\n');
        }
    }
    normalized
}

/// Splits `text` into lines, without their LF or CRLF.
pub fn split_lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.trim_suffix(b"\n").trim_suffix(b"\r"))
}

/// Returns the width of `text` in terminal columns. An East Asian character takes two, and a
/// combining mark none.
pub fn get_display_width(text: &str) -> usize {
    let characters = text.chars().filter(|&character| !is_combining_mark(character));
    characters.map(|character| if character >= '\u{2e80}' { 2 } else { 1 }).sum()
}

/// Appends spaces to `text` until it is `width` terminal columns wide.
pub fn pad_to_width(text: &str, width: usize) -> String {
    text.to_string() + &" ".repeat(width.saturating_sub(get_display_width(text)))
}

/// Returns the offset of the first byte of the UTF-8 character that contains `text[offset]`.
pub fn find_character_start(text: &[u8], mut offset: usize) -> usize {
    let min_offset = offset.saturating_sub(3);
    // A character has up to three continuation bytes, which start with the bits 10.
    while offset > min_offset && offset < text.len() && text[offset] >> 6 == 0b10 {
        offset -= 1;
    }
    offset
}

/// Escapes `line`, replacing its middle by `...` if it is longer than `MAX_LINE_BYTES`.
pub fn truncate_line(line: &[u8]) -> String {
    if line.len() <= MAX_LINE_BYTES {
        return escape_bytes(line);
    }
    let head = &line[..find_character_start(line, MAX_LINE_BYTES / 2)];
    let tail = &line[find_character_start(line, line.len() - MAX_LINE_BYTES / 2)..];
    format!("{} ... {}", escape_bytes(head), escape_bytes(tail))
}

/// Returns the first `head_count` and the last `tail_count` lines of `text`, each truncated.
/// The line `...` stands for those in between.
pub fn extract_excerpt(text: &[u8], (head_count, tail_count): (usize, usize)) -> Vec<String> {
    let mut lines = split_lines(text.trim_ascii_end());
    let mut excerpt = Vec::from_iter(lines.by_ref().take(head_count).map(truncate_line));
    let reversed_tail = Vec::from_iter(lines.by_ref().rev().take(tail_count).map(truncate_line));
    if lines.next().is_some() {
        excerpt.push("...".into());
    }
    excerpt.extend(reversed_tail.into_iter().rev());
    excerpt
}

/// Returns `message`, followed by an indented excerpt of a program's `output`.
pub fn append_excerpt(message: &str, output: &[u8]) -> String {
    let mut text = message.to_string();
    for line in extract_excerpt(output, EXCERPT_LINE_COUNTS) {
        text += &format!("\n    {line}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_only_unprintable_characters() {
        assert_eq!(escape_bytes(r#"'a' "b" \ 中"#), r#"'a' "b" \ 中"#);
        assert_eq!(escape_bytes(b"\x1b\t\xff"), r"\u{1b}\t\xff");
    }

    #[test]
    fn keeps_combining_mark_after_letter() {
        assert_eq!(escape_bytes("cafe\u{301} हिन्दी"), "cafe\u{301} हिन्दी");
        assert_eq!(escape_bytes("1\u{fe0f} a\u{200b}"), r"1\u{fe0f} a\u{200b}");
        assert_eq!(get_display_width("cafe\u{301}中"), 6);
    }

    #[test]
    fn omits_middle_lines_from_excerpt() {
        assert_eq!(extract_excerpt(b"1\r\n2\n3\n\n", (2, 1)), ["1", "2", "3"]);
        assert_eq!(extract_excerpt(b"1\n2\n3\n4\n5", (1, 2)), ["1", "...", "4", "5"]);
    }

    #[test]
    fn truncates_line_at_character_boundary() {
        let expected = format!("{} ... {}", "中".repeat(26), "中".repeat(27));
        assert_eq!(truncate_line("中".repeat(99).as_bytes()), expected);
    }

    #[test]
    fn truncates_long_path_list() {
        assert_eq!(format_paths(["a"; 20]), ["a"; 20].join(", "));
        assert_eq!(format_paths(["a"; 23]), ["a"; 20].join(", ") + " and 3 more");
    }
}
