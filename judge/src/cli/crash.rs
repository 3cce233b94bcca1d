//! Parses the crash reports in a program's stderr: those of Rust, the sanitizers, assertions and
//! uncaught exceptions.

use std::path::Path;

use harness::text::{format_path, split_lines, truncate_line};

/// A crash report is searched for in this many bytes at the end of stderr, which may be huge.
const MAX_REPORT_BYTES: usize = 1 << 20;
/// A location is searched for in this many lines after the error message.
const MAX_REPORT_LINES: usize = 1000;
/// A line of a crash report that contains one of these tells the user nothing.
const BOILERPLATE_MARKERS: [&str; 10] = [
    "RUST_BACKTRACE=",
    "stack backtrace:",
    "==========",
    "AddressSanitizer:DEADLYSIGNAL",
    "AddressSanitizer: ABRT",
    "AddressSanitizer can not provide",
    "SUMMARY: ",
    "HINT: this may be a false positive",
    "(longjmp and C++ exceptions",
    "==ABORTING",
];

/// Returns whether `stderr` has a Python traceback or a Rust panic. In a thread, neither changes
/// the exit code.
pub fn has_uncaught_exception(stderr: &[u8]) -> bool {
    split_lines(stderr).any(|line| {
        line.ends_with(b"Traceback (most recent call last):")
            || is_panic_line(&String::from_utf8_lossy(line))
    })
}

fn is_panic_line(line: &str) -> bool {
    line.contains("thread '") && line.contains(" panicked at ")
}

pub struct CrashReport<'a> {
    /// The kind of error, escaped: `signed integer overflow`.
    pub kind: String,
    /// The program's own stderr, up to the line with the error message.
    preceding_output: &'a [u8],
    /// The rest of stderr.
    report: String,
    source_path: &'a Path,
}

impl<'a> CrashReport<'a> {
    /// Finds the first crash report in the `stderr` of the program `source_path`.
    pub fn from_stderr(stderr: &'a [u8], source_path: &'a Path) -> Option<CrashReport<'a>> {
        let tail = &stderr[stderr.len().saturating_sub(MAX_REPORT_BYTES)..];
        let mut lines = split_lines(tail).peekable();
        while let Some(line) = lines.next() {
            let next_line = String::from_utf8_lossy(lines.peek().unwrap_or(&line));
            if let Some(kind) = parse_error_kind(&String::from_utf8_lossy(line), &next_line) {
                let (preceding_output, report) =
                    stderr.split_at(stderr.subslice_range(line)?.start);
                let report = String::from_utf8_lossy(report).into_owned();
                return Some(CrashReport { kind, preceding_output, report, source_path });
            }
        }
        None
    }

    /// Returns the innermost `file:line` in the user's code. Earlier output is not searched,
    /// because `dbg!` prints locations too.
    pub fn find_location(&self) -> Option<String> {
        let mut lines = self.report.lines().take(MAX_REPORT_LINES);
        lines.find_map(|line| Some(self.parse_user_location(line)?.1))
    }

    /// Returns stderr without the runtime's stack frames, shadow bytes and boilerplate.
    pub fn filter_stderr(&self) -> Vec<u8> {
        let mut lines: Vec<String> = Vec::new();
        let mut previous_line = "";
        for line in self.report.lines().take_while(|line| !line.starts_with("Shadow bytes")) {
            if is_stack_frame(line) {
                lines.extend(self.format_user_frame(line, previous_line));
            } else if lines.is_empty() || !is_boilerplate(line) {
                lines.push(line.into());
            }
            previous_line = line;
        }
        // A recursion repeats its frame.
        lines.dedup();
        // The runtime's first lines precede its error message.
        let mut output = self.preceding_output;
        while let Some(line) = split_lines(output).next_back()
            && is_boilerplate(&String::from_utf8_lossy(line))
            && let Some(range) = output.subslice_range(line)
        {
            output = &output[..range.start];
        }
        [output, lines.join("\n").as_bytes()].concat()
    }

    /// Formats the stack frame `line` if it is in the user's code. Rust names the function on
    /// `previous_line`.
    fn format_user_frame(&self, line: &str, previous_line: &str) -> Option<String> {
        let (prefix, location) = self.parse_user_location(line)?;
        let (_, function) = prefix.split_once(" in ").or(previous_line.split_once(": "))?;
        Some(format!("  in {} at {location}", function.trim()))
    }

    /// If `line` names a file in or below the source's directory, returns the text before that
    /// path and the location as `file:line`.
    fn parse_user_location<'b>(&self, line: &'b str) -> Option<(&'b str, String)> {
        let (text, line_number) = split_at_line_number(line)?;
        // The toolchain may be installed below that directory.
        if ["rustlib", "include/c++", "include\\c++"].iter().any(|marker| text.contains(marker)) {
            return None;
        }
        let source_path = self.source_path.canonicalize().ok()?;
        let directory = source_path.parent()?;
        // A path may contain spaces, so it can start after any of them.
        let starts = [0].into_iter().chain(text.match_indices(' ').map(|(index, _)| index + 1));
        let (prefix, path) = starts.map(|start| text.split_at(start)).find(|(_, path)| {
            let path = Path::new(path).canonicalize();
            path.is_ok_and(|path| path.starts_with(directory) && path.is_file())
        })?;
        Some((prefix, format!("{}:{line_number}", format_path(path))))
    }
}

/// Returns whether `line` belongs to a stack frame. A sanitizer prints `#1 0x5f in main a.cpp:7`.
/// Rust prints `1: main`, and then `at a.rs:7`.
fn is_stack_frame(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or("");
    let frame_number = first_word.strip_prefix('#').or(first_word.strip_suffix(':'));
    line.starts_with(' ')
        && (first_word == "at" || frame_number.is_some_and(|it| it.parse::<u32>().is_ok()))
}

fn is_boilerplate(line: &str) -> bool {
    line.trim().is_empty() || BOILERPLATE_MARKERS.iter().any(|marker| line.contains(marker))
}

/// Returns the kind of error if `line`, which precedes `next_line`, starts a crash report.
fn parse_error_kind(line: &str, next_line: &str) -> Option<String> {
    let kind = if is_panic_line(line) {
        next_line.split(": ").next()?.into()
    } else if let Some((_, message)) = line.split_once(": runtime error: ") {
        message.split(": ").next()?.into()
    } else if let Some((_, message)) = line.split_once("ERROR: AddressSanitizer: ") {
        message.split(" on ").next()?.into()
    } else if let Some((_, name)) =
        line.split_once("terminate called after throwing an instance of ")
    {
        format!("uncaught exception {name}")
    } else if let Some(index) = line.find("Assertion ").or(line.find("assertion "))
        && line[index..].contains("failed")
    {
        line[index..].trim_end_matches('.').into()
    } else {
        return None;
    };
    Some(truncate_line(kind.as_bytes()))
}

/// Splits a compiler's or a runtime's `line` at its first line number: `C:\a.cpp:12:5: warning`
/// gives `C:\a.cpp` and `12`.
pub fn split_at_line_number(line: &str) -> Option<(&str, &str)> {
    line.match_indices(':').find_map(|(index, _)| {
        let number =
            line[index + 1..].split(|character: char| !character.is_ascii_digit()).next()?;
        (!number.is_empty()).then_some((&line[..index], number))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An existing file that stands for the user's source. Tests run in the package's root.
    const SOURCE: &str = "judge/src/cli/main.rs";

    /// Returns the kind, the location and the filtered text of `stderr`, with `@` for `SOURCE`.
    fn parse_report(stderr: &str) -> Option<(String, Option<String>, String)> {
        let stderr = stderr.replace('@', SOURCE);
        let report = CrashReport::from_stderr(stderr.as_bytes(), SOURCE.as_ref())?;
        let location = report.find_location().map(|location| location.replace(SOURCE, "@"));
        let filtered = String::from_utf8(report.filter_stderr()).unwrap().replace(SOURCE, "@");
        Some((report.kind, location, filtered))
    }

    #[test]
    fn keeps_user_frames_of_rust_backtrace() {
        let stderr = "[@:2:5] n = 3

thread 'main' (7) panicked at /rustc/20dd/library/core/src/num/mod.rs:433:5:
attempt to exponentiate with overflow
stack backtrace:
   4: pow
             at /rustc/20dd/library/core/src/num/int_macros.rs:3144:22
   5: main
             at @:4:25
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
";
        let (kind, location, filtered) = parse_report(stderr).unwrap();
        assert_eq!(
            (&*kind, location.as_deref()),
            ("attempt to exponentiate with overflow", Some("@:4"))
        );
        let lines = Vec::from_iter(stderr.lines());
        assert_eq!(filtered, [lines[0], lines[2], lines[3], "  in main at @:4"].join("\n"));
    }

    #[test]
    fn drops_shadow_bytes_of_sanitizer_report() {
        let stderr = "=================================================================
==9==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 at pc 0x55
    #0 0x7f in __interceptor_memcpy ../../src/libsanitizer/common.inc:827
    #1 0x55 in solve(int, int) @:5
    #2 0x55 in solve(int, int) @:5
    #3 0x55 in _start (/cache/main+0x3e00)

SUMMARY: AddressSanitizer: heap-buffer-overflow common.inc:827
Shadow bytes around the buggy address:
  0x0c047fff7fb0: 00 00 00 00
";
        let (kind, location, filtered) = parse_report(stderr).unwrap();
        assert_eq!((&*kind, location.as_deref()), ("heap-buffer-overflow", Some("@:5")));
        assert_eq!(
            filtered,
            format!("{}\n  in solve(int, int) at @:5", stderr.lines().nth(1).unwrap())
        );
    }

    #[test]
    fn parses_kind_and_location() {
        for (stderr, kind, location) in [
            (
                "@:5:9: runtime error: signed integer overflow: 2 + 2",
                "signed integer overflow",
                Some("@:5"),
            ),
            (
                "main: @:11: int main(): Assertion `n == 7' failed.",
                "Assertion `n == 7' failed",
                Some("@:11"),
            ),
            (
                "terminate called after throwing an instance of 'int'",
                "uncaught exception 'int'",
                None,
            ),
            ("Cargo.toml:1:1: runtime error: division by zero", "division by zero", None),
        ] {
            let report = parse_report(stderr).unwrap();
            assert_eq!((&*report.0, report.1.as_deref()), (kind, location));
        }
    }

    #[test]
    fn finds_report_after_long_output() {
        let output = "debug\n".repeat(200_000);
        let error = "@:5:9: runtime error: division by zero";
        let (_, location, filtered) = parse_report(&format!("{output}{error}")).unwrap();
        assert_eq!(location.as_deref(), Some("@:5"));
        assert!(filtered == output + error);
    }

    #[test]
    fn ignores_ordinary_stderr() {
        assert_eq!(parse_report("[@:2:5] n = 3\nassertion count: 4\n"), None);
    }
}
