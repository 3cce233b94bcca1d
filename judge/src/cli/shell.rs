//! Formats commands that the user can paste into a shell.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use harness::text::{escape_bytes, get_relative_path};

/// PowerShell treats curly quotation marks as straight ones.
const POWERSHELL_SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
/// The characters that are special inside PowerShell's double quotes.
const POWERSHELL_SPECIAL_CHARACTERS: [char; 6] = ['$', '`', '"', '“', '”', '„'];

/// Formats a command that starts the judge as the user did, with `arguments`.
pub fn format_judge_command(arguments: &[&OsStr]) -> String {
    let launcher = if env::var_os("CARGO_MAKE").is_some() {
        "cargo make judge"
    } else if env::var_os("CARGO_MANIFEST_DIR").is_some() {
        "cargo run --release --"
    } else {
        "judge"
    };
    format!("{launcher} {}", Vec::from_iter(arguments.iter().map(quote_argument)).join(" "))
}

/// Returns `path` as a command-line argument: relative if possible, and never like an option.
pub fn to_path_argument(path: &Path) -> PathBuf {
    let path = get_relative_path(path);
    let resembles_option = path.to_string_lossy().starts_with(['-', '@']);
    if resembles_option { Path::new(".").join(path) } else { path.into() }
}

/// Quotes `argument` so that the platform's shell passes it on unchanged.
pub fn quote_argument(argument: impl AsRef<OsStr>) -> String {
    let bytes = argument.as_ref().as_encoded_bytes();
    let text = argument.as_ref().to_string_lossy();
    if text.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character)) {
        text.into()
    } else if cfg!(windows) {
        // These shells have no common escape syntax, and a file name has no control characters.
        quote_for_windows(&text.replace(char::is_control, "?"))
    } else if escape_bytes(bytes).as_bytes() == bytes {
        quote_for_posix(&text)
    } else {
        quote_with_printf(bytes)
    }
}

/// Quotes `bytes`, which are not printable text, with octal escapes for any POSIX shell.
fn quote_with_printf(bytes: &[u8]) -> String {
    let escape_byte = |&byte: &u8| match byte {
        b'.' | b'/' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"$(printf '{}')\"", String::from_iter(bytes.iter().map(escape_byte)))
}

fn quote_for_posix(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// Quotes `text` for cmd and PowerShell if possible, and otherwise for PowerShell alone.
fn quote_for_windows(text: &str) -> String {
    if !text.contains(POWERSHELL_SPECIAL_CHARACTERS) {
        return format!("\"{text}\"");
    }
    let mut escaped = String::new();
    for character in text.chars() {
        escaped.push(character);
        if POWERSHELL_SINGLE_QUOTES.contains(&character) {
            escaped.push(character);
        }
    }
    format!("'{escaped}'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_special_characters() {
        for (text, expected_posix, expected_windows) in [
            ("my sol.cpp", "'my sol.cpp'", "\"my sol.cpp\""),
            ("a$b.py", "'a$b.py'", "'a$b.py'"),
            ("ann's.c", r"'ann'\''s.c'", "\"ann's.c\""),
            ("`ann's`", r"'`ann'\''s`'", "'`ann''s`'"),
            ("“题”’", "'“题”’'", "'“题”’’'"),
        ] {
            assert_eq!(quote_for_posix(text), expected_posix);
            assert_eq!(quote_for_windows(text), expected_windows);
        }
    }

    #[test]
    fn escapes_unprintable_bytes_in_octal() {
        assert_eq!(quote_with_printf(b"-\xb4%\x1b1.py"), r#""$(printf '\055\264\045\0331.py')""#);
    }

    #[test]
    fn leaves_ordinary_path_unquoted() {
        assert_eq!(quote_argument("张三/sum-2.cpp"), "张三/sum-2.cpp");
    }
}
