//! Selects the relevant lines from a compiler's diagnostics.

use std::path::Path;

use crate::crash::split_at_line_number;

/// Returns the C or C++ `warnings` about `source_path` and the user's other files.
pub fn filter_user_warnings(warnings: &[u8], source_path: &Path) -> String {
    let mut filtered = String::new();
    let mut is_user_warning = false;
    let mut is_kept = false;
    for line in String::from_utf8_lossy(warnings).split_inclusive('\n') {
        let is_source_excerpt = line.starts_with(' ');
        let is_note = line.contains(": note: ") || line.contains(":   ");
        if is_source_excerpt {
            // It belongs to the previous line.
        } else if is_note {
            is_kept = is_user_warning && refers_to_user_file(line, source_path);
        } else {
            is_user_warning = refers_to_user_file(line, source_path);
            is_kept = is_user_warning;
        }
        if is_kept {
            filtered += line;
        }
    }
    filtered
}

/// Returns whether the diagnostic `line` is about a relative path, or a file beside `source_path`.
fn refers_to_user_file(line: &str, source_path: &Path) -> bool {
    if line.starts_with("In file included") {
        return false;
    }
    let Some((path, _)) = split_at_line_number(line) else { return false };
    let path = Path::new(path);
    let source_directory = source_path.parent().filter(|_| source_path.has_root());
    !path.has_root() || source_directory.is_some_and(|directory| path.starts_with(directory))
}

/// Returns whether `line` holds the message or the location of a warning. GCC translates the word
/// `warning`, so its lines are recognized by their location.
pub fn is_warning_headline(line: &str) -> bool {
    let is_rust_headline = line.starts_with("warning") || line.trim_start().starts_with("--> ");
    is_rust_headline || (is_located_message(line) && !line.contains(": note: "))
}

/// Returns whether `line` has the form `a.cpp:3:5: MESSAGE`, unlike an excerpt of the source.
fn is_located_message(line: &str) -> bool {
    !line.starts_with(' ')
        && split_at_line_number(line).is_some_and(|(path, _)| !path.contains('|'))
}

/// Returns the line of `diagnostics` that states the first error.
pub fn find_first_error(diagnostics: &str) -> &str {
    // These lines say only that an earlier step has failed.
    const SUMMARIES: [&str; 4] =
        ["collect2", "linker command failed", "linking with", "aborting due to"];
    let find_line = |predicate: &dyn Fn(&str) -> bool| {
        let is_summary = |line: &str| SUMMARIES.iter().any(|summary| line.contains(summary));
        diagnostics.lines().find(|line| !is_summary(line) && predicate(line))
    };
    // As in `a.cpp:3:5: error: ...`, `error[E0425]: ...`, `SyntaxError: ...` and `error LNK2019`.
    let is_error = |line: &str| {
        let is_source_excerpt = line.contains(" | ") && !is_located_message(line);
        !is_source_excerpt && ["rror:", "error[", "error LNK"].iter().any(|it| line.contains(it))
    };
    // GNU ld writes no `error`. A line that ends in a colon only introduces the next one.
    let is_linker_error = |line: &str| {
        ["ld: ", "ld.exe: ", ":(.", "undefined reference"]
            .iter()
            .any(|marker| line.contains(marker))
            && !line.starts_with(' ')
            && !line.contains("warning: ")
            && !line.ends_with([':', '：'])
    };
    // A localized GCC translates `error`, but tags each warning with its flag.
    let is_localized_error = |line: &str| is_located_message(line) && !line.contains("[-W");
    let line =
        find_line(&is_error).or(find_line(&is_linker_error)).or(find_line(&is_localized_error));
    line.or(diagnostics.lines().next()).unwrap_or("").trim().trim_prefix("= note: ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_cause_among_diagnostics() {
        // The expected line is marked with `>`.
        for diagnostics in [
            "a.c:2:1: warning: unused\n    2 | puts(\"error: \");\n>a.c:3:5: error: no `x`",
            "a.c:2:1: warning: unused [-Wunused]\n/bin/ld: a.o: in function `main':\n\
             >a.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1",
            "a.o: in function `main':\n>a.c:(.text+0x6): relocation truncated to fit\n\
             collect2: error: ld returned 1 exit status",
            ">/bin/ld: cannot find -lx\nclang: error: linker command failed with exit code 1",
            "error: linking with `cc` failed\n  = note: >rust-lld: error: undefined symbol: f",
            "a.c: 在函数‘main’中:\na.c:2:1: 警告：未使用 [-Wunused]\n>a.c:3:5: 错误：‘x’未声明",
            "  File \"a.py\", line 1\n    print(\n>SyntaxError: '(' was never closed",
            ">the compiler failed: exit code 5",
        ] {
            let expected = diagnostics.split('>').nth(1).unwrap().lines().next().unwrap();
            assert_eq!(find_first_error(&diagnostics.replace('>', "")), expected);
        }
    }

    #[test]
    fn recognizes_headline_in_any_language() {
        for (line, expected) in [
            ("a.cpp:2:5: 警告：未使用的变量‘v’ [-Wunused-variable]", true),
            ("warning: unused variable: `v`", true),
            ("  --> a.rs:2:9", true),
            ("a.cpp: 在函数‘int main()’中:", false),
            ("    2 | int v = a?b:1;", false),
            ("12 |     let v = P { x:1 };", false),
        ] {
            assert_eq!(is_warning_headline(line), expected, "{line}");
        }
    }
}
