//! Parses `limits.txt`, and the limit values that it shares with the command line.

use std::path::Path;
use std::time::Duration;

use harness::filesystem::read_text;
use harness::limits::MIB;
use harness::text::format_path;
use harness::{Error, Result};

/// The values that a `limits.txt` sets.
#[derive(Debug, Default, PartialEq)]
pub struct LimitsFile {
    pub cpu_time: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub tolerance: Option<f64>,
}

/// A parse error: a description of the valid values.
pub type ExpectedFormat = &'static str;

impl LimitsFile {
    pub fn from_path(path: &Path) -> Result<LimitsFile> {
        LimitsFile::from_text(&String::from_utf8_lossy_owned(read_text(path)?), path)
    }

    /// Parses `text`, which was read from `path`.
    fn from_text(text: &str, path: &Path) -> Result<LimitsFile> {
        let mut limits = LimitsFile::default();
        for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            // `#` starts a comment, and old Windows tools end a file with Ctrl-Z.
            let setting = line.split(['#', '\x1a']).next().unwrap_or("").trim().to_lowercase();
            if !setting.is_empty() {
                limits.apply_setting(&setting).map_err(|expected| Error::InvalidValue {
                    parameter: format!("{}, line {}", format_path(path), index + 1),
                    value: line.into(),
                    expected: expected.into(),
                })?;
            }
        }
        Ok(limits)
    }

    fn apply_setting(&mut self, setting: &str) -> Result<(), ExpectedFormat> {
        let (key, value) = setting.split_once(['=', ':']).unwrap_or((setting, ""));
        let is_duplicate = match key.trim() {
            "time" => self.cpu_time.replace(parse_time(value)?).is_some(),
            "memory" => self.memory_bytes.replace(parse_memory(value)?).is_some(),
            "tolerance" => self.tolerance.replace(parse_tolerance(value)?).is_some(),
            _ => return Err("`time = 1 s`, `memory = 128 MiB` or `tolerance = 1e-6`"),
        };
        if is_duplicate { Err("each key at most once") } else { Ok(()) }
    }
}

/// Parses `text` as a number and one of `units`, and multiplies the number by that unit's factor.
fn parse_quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, factor) = units.iter().find(|(unit, _)| *unit == &text[number.len()..])?;
    Some(number.trim().parse::<f64>().ok()? * factor)
}

pub fn parse_time(text: &str) -> Result<Duration, ExpectedFormat> {
    match parse_quantity(text, &[("", 1.0), ("s", 1.0), ("ms", 0.001)]) {
        Some(seconds @ 0.001..=3600.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("seconds from 0.001 to 3600, such as 1.5"),
    }
}

/// Parses `text` as a size, and returns it in bytes. As on online judges, MB means MiB.
pub fn parse_memory(text: &str) -> Result<u64, ExpectedFormat> {
    let units = [("", 1.0), ("mib", 1.0), ("mb", 1.0), ("gib", 1024.0), ("gb", 1024.0)];
    match parse_quantity(text, &units) {
        Some(mebibytes @ 1.0..=65536.0) if mebibytes.fract() == 0.0 => Ok(mebibytes as u64 * MIB),
        _ => Err("whole MiB from 1 to 65536, such as 128"),
    }
}

pub fn parse_tolerance(text: &str) -> Result<f64, ExpectedFormat> {
    match text.trim().parse() {
        Ok(tolerance @ 0.0..1.0) => Ok(tolerance),
        _ => Err("a number in [0, 1), such as 1e-6"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn parses_equivalent_spellings() {
        let mut random = Random::new(1);
        for _ in 0..500 {
            let milliseconds = 125 * (1 + random.generate_below(99)) as u64;
            let gibibytes = 1 + random.generate_below(64) as u64;
            let (seconds, mebibytes) = (milliseconds as f64 / 1000.0, gibibytes * 1024);
            let times = [format!("{milliseconds}ms"), format!("{seconds} S"), format!("{seconds}")];
            let sizes =
                [format!("{gibibytes} GiB"), format!("{mebibytes}MB"), mebibytes.to_string()];
            let mut lines = vec!["# time = 9".to_string(), String::new()];
            for (key, value) in [
                ("Time", random.choose(&times).as_str()),
                ("memory", random.choose(&sizes).as_str()),
                ("tolerance", "1E-6"),
            ] {
                let separator = random.choose(&["=", " = ", ": ", "\u{a0}=\t"]);
                let suffix = random.choose(&["", " # comment", "\x1a"]);
                lines.push(format!("{key}{separator}{value}{suffix}"));
            }
            random.shuffle(&mut lines);
            let line_ending = *random.choose(&["\n", "\r\n", "\r"]);
            let text = lines.join(line_ending);
            let expected = LimitsFile {
                cpu_time: Some(Duration::from_millis(milliseconds)),
                memory_bytes: Some(gibibytes << 30),
                tolerance: Some(1e-6),
            };
            assert_eq!(LimitsFile::from_text(&text, "f".as_ref()).unwrap(), expected, "{text:?}");
        }
    }

    #[test]
    fn names_invalid_line() {
        for (text, expected) in [
            ("time = 1,5", "line 1: expected seconds"),
            ("time = 3601", "line 1: expected seconds"),
            ("time = 1\r\ntime = 2\r\n", "`time = 2` for f, line 2: expected each key at most"),
            ("memory = 65536 KB", "line 1: expected whole MiB"),
            ("memory = 1.5", "line 1: expected whole MiB"),
            ("\ntolerance = -1", "line 2: expected a number in [0, 1)"),
            ("tolerance = nan", "line 1: expected a number in [0, 1)"),
            ("1 s", "line 1: expected `time = 1 s`"),
        ] {
            let message = LimitsFile::from_text(text, "f".as_ref()).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
