//! Parses the command line into a `Subcommand` and its `Options`, and formats one for the user.
//! Nothing here accesses the file system.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use harness::executor::IoMode;
use harness::filesystem::get_lowercase_extension;
use harness::text::{escape_bytes, format_path};
use harness::{Error, Result};

use crate::compile::Language;
use crate::limits_file::{ExpectedFormat, parse_memory, parse_time, parse_tolerance};
use crate::options::Options;
use crate::shell::format_judge_command;
use Subcommand::{Answer, Explain, Judge, PrintText, Run, Stress};

const HELP: &str = include_str!("help.txt");

#[derive(Debug, PartialEq)]
pub enum Subcommand {
    Judge,
    Stress,
    Answer,
    Explain,
    Run,
    /// Prints the help or the version.
    PrintText(String),
}

/// Stores an option in `Options`.
enum OptionSetter {
    Flag(fn(&mut Options)),
    /// The error describes the valid values.
    Value(fn(&mut Options, &OsStr) -> Result<(), String>),
}
use OptionSetter::{Flag, Value};

/// The name of each option, the subcommands that accept it, and its setter.
#[rustfmt::skip]
const OPTIONS: &[(&str, &[Subcommand], OptionSetter)] = &[
    ("--all", &[Judge], Flag(|options| options.includes_alternatives = true)),
    ("--debug", &[Judge, Stress, Run], Flag(|options| options.is_debug = true)),
    ("--samples", &[Judge, Stress, Answer], Value(|options, value| {
        store_value(&mut options.test_directory, parse_path(value).ok_or("a directory"))
    })),
    ("--case", &[Judge, Answer], Value(|options, value| {
        store_value(&mut options.case_pattern, parse_path(value).ok_or("part of a test case name"))
    })),
    ("--checker", &[Judge, Stress], Value(|options, value| {
        store_value(&mut options.checker_path, parse_path(value).ok_or("a file"))
    })),
    ("--tolerance", &[Judge, Stress], Value(|options, value| {
        store_value(&mut options.tolerance, parse_tolerance(&value.to_string_lossy()))
    })),
    ("--time-limit", &[Judge, Stress, Answer], Value(|options, value| {
        store_value(&mut options.cpu_time, parse_time_option(&value.to_string_lossy()))
    })),
    ("--memory-limit", &[Judge, Stress, Answer], Value(|options, value| {
        store_value(&mut options.memory_bytes, parse_memory(&value.to_string_lossy()))
    })),
    ("--files", &[Judge, Stress, Answer], Value(|options, value| {
        options.io_mode = parse_io_mode(&value.to_string_lossy())?;
        Ok(())
    })),
    ("--edition", &[Judge, Stress, Answer, Run], Value(|options, value| {
        let edition = parse_integer(value, 0..=9999).filter(|it| EDITIONS.contains(it));
        store_value(&mut options.edition, edition.ok_or("2015, 2018, 2021 or 2024"))
    })),
    ("--jobs", &[Judge, Stress, Answer], Value(|options, value| {
        let job_count = parse_integer(value, 1..=64);
        store_value(&mut options.job_count, job_count.ok_or("an integer from 1 to 64"))
    })),
    ("--csv", &[Judge], Value(|options, value| {
        // The extension keeps a forgotten file name from overwriting a source.
        let path = parse_path(value).filter(|path| get_lowercase_extension(path) == "csv");
        store_value(&mut options.csv_path, path.ok_or("a file name that ends in .csv"))
    })),
    ("--against", &[Stress], Value(|options, value| {
        store_value(&mut options.reference_path, parse_path(value).ok_or("a file"))
    })),
    ("--generator", &[Stress], Value(|options, value| {
        store_value(&mut options.generator_path, parse_path(value).ok_or("a file"))
    })),
    ("--runs", &[Stress], Value(|options, value| {
        let run_count = parse_integer(value, 1..=1_000_000_000);
        store_value(&mut options.run_count, run_count.ok_or("an integer from 1 to 1000000000"))
    })),
    ("--seed", &[Stress], Value(|options, value| {
        let seed = parse_integer(value, 0..=u64::MAX);
        store_value(&mut options.seed, seed.ok_or("an unsigned integer"))
    })),
];
const EDITIONS: [u32; 4] = [2015, 2018, 2021, 2024];

/// Sets `field` to `value`, or returns the error in `value`.
fn store_value<T>(
    field: &mut Option<T>,
    value: Result<T, impl Into<String>>,
) -> Result<(), String> {
    value.map(|value| *field = Some(value)).map_err(Into::into)
}

fn parse_path(value: &OsStr) -> Option<PathBuf> {
    (!value.is_empty()).then(|| value.into())
}

fn parse_integer<T: std::str::FromStr + PartialOrd>(
    value: &OsStr,
    range: RangeInclusive<T>,
) -> Option<T> {
    value.to_str()?.parse().ok().filter(|integer| range.contains(integer))
}

/// Parses `text`, the value of `--time-limit`. A large number without a unit is ambiguous, because
/// many online judges state their limits in milliseconds.
fn parse_time_option(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(number) if number >= 100.0 && number.is_finite() => {
            Err(format!("a unit for a value of 100 or more: `{number}ms` or `{number}s`"))
        }
        _ => Ok(parse_time(text)?),
    }
}

/// Parses `name`, the value of `--files`.
fn parse_io_mode(name: &str) -> Result<IoMode, ExpectedFormat> {
    let is_path = name.contains(['/', '\\', ':']) || name.starts_with(['.', '-']);
    let has_extension = Language::from_path(name.as_ref()).is_some()
        || matches!(get_lowercase_extension(name.as_ref()).as_str(), "in" | "out");
    if name.is_empty() || is_path || has_extension || escape_bytes(name) != name {
        return Err("a bare name, such as `sum` for sum.in and sum.out");
    }
    Ok(IoMode::Files { input_name: format!("{name}.in"), output_name: format!("{name}.out") })
}

/// Parses `arguments`, which exclude the executable's path.
pub fn parse_arguments(arguments: Vec<OsString>) -> Result<(Subcommand, Options)> {
    let has_flag = |names: [&str; 2]| names.iter().any(|name| arguments.contains(&name.into()));
    if has_flag(["--help", "-h"]) {
        let help = HELP.replace("{extensions}", &Language::format_extensions());
        return Ok((PrintText(help), Options::default()));
    }
    if has_flag(["--version", "-V"]) {
        let version = format!("judge {}\n", env!("CARGO_PKG_VERSION"));
        return Ok((PrintText(version), Options::default()));
    }
    let mut options = parse_options(arguments)?;
    let (subcommand, usage, operand_counts) =
        match options.operands.first().and_then(|operand| operand.to_str()) {
            Some("stress") => (Stress, "judge stress PROBLEM FILE", 1..=2),
            Some("answer") => (Answer, "judge answer PROBLEM [FILE]", 1..=2),
            Some("explain") => (Explain, "judge explain PROBLEM [FILE]", 1..=2),
            Some("run") => (Run, "judge run FILE", 1..=1),
            _ => (Judge, "judge [PROBLEM] [FILE...]", 0..=usize::MAX),
        };
    if subcommand != Judge {
        options.operands.remove(0);
    }
    validate_options(&options, &subcommand, operand_counts)
        .map_err(|message| format!("{message}\n  usage: {usage}"))?;
    Ok((subcommand, options))
}

fn parse_options(arguments: Vec<OsString>) -> Result<Options> {
    let mut options = Options::default();
    // cargo-make forwards the `--` that users type out of habit.
    let mut arguments = arguments.into_iter().filter(|argument| argument != "--");
    while let Some(argument) = arguments.next() {
        let Some(option) = argument.to_str().filter(|text| text.starts_with('-')) else {
            options.operands.push(argument.into());
            continue;
        };
        let (name, inline_value) = match option.split_once('=') {
            Some((name, value)) => (name, Some(OsString::from(value))),
            None => (option, None),
        };
        let Some((name, _, setter)) = OPTIONS.iter().find(|entry| entry.0 == name) else {
            let name = escape_bytes(name);
            return Err(format!("unknown option `{name}`\n  hint: see `judge --help`").into());
        };
        if options.raw_options.iter().any(|(previous_name, _)| previous_name == name) {
            return Err(format!("option {name} is given twice; expected it at most once").into());
        }
        let value = match setter {
            Flag(_) => inline_value.unwrap_or_default(),
            Value(_) => inline_value.or_else(|| arguments.next()).unwrap_or_default(),
        };
        let result = match setter {
            Flag(set_flag) => {
                value.is_empty().then(|| set_flag(&mut options)).ok_or("no value".into())
            }
            Value(set_value) => set_value(&mut options, &value),
        };
        result.map_err(|expected| Error::InvalidValue {
            parameter: name.to_string(),
            value: value.display().to_string(),
            expected,
        })?;
        options.raw_options.push((name, value));
    }
    Ok(options)
}

/// Checks that `options` are consistent, and valid for `subcommand` and its `operand_counts`.
fn validate_options(
    options: &Options,
    subcommand: &Subcommand,
    operand_counts: RangeInclusive<usize>,
) -> Result<(), String> {
    if options.operands.len() < *operand_counts.start() {
        return Err("missing argument".into());
    }
    if let Some(operand) = options.operands.get(*operand_counts.end()) {
        return Err(format!("unexpected argument `{}`", format_path(operand)));
    }
    for (name, _) in &options.raw_options {
        if !is_option_accepted(subcommand, name) {
            return Err(format!("option {name} is not valid for this command"));
        }
        if options.operands.is_empty() && ["--samples", "--checker", "--csv"].contains(name) {
            return Err(format!("option {name} requires a PROBLEM or FILE argument"));
        }
    }
    if let (Some(path), Some(tolerance)) = (&options.checker_path, options.tolerance) {
        let path = format_path(path);
        return Err(format!("--checker `{path}` conflicts with --tolerance `{tolerance}`"));
    }
    Ok(())
}

fn is_option_accepted(subcommand: &Subcommand, name: &str) -> bool {
    OPTIONS.iter().any(|entry| entry.0 == name && entry.1.contains(subcommand))
}

/// Formats a shell command that consists of `operands` and of those `options` that `subcommand`
/// accepts, except `omitted_names`.
pub fn format_command(
    subcommand: Subcommand,
    operands: &[impl AsRef<Path>],
    options: &Options,
    omitted_names: &[&str],
) -> String {
    let mut arguments = Vec::from_iter(operands.iter().map(|it| it.as_ref().as_os_str()));
    for (name, value) in &options.raw_options {
        if is_option_accepted(&subcommand, name) && !omitted_names.contains(name) {
            arguments.push(name.as_ref());
            arguments.extend((!value.is_empty()).then_some(&**value));
        }
    }
    format_judge_command(&arguments)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// Parses the command `line`, without `raw_options` in the result.
    fn parse_line(line: &str) -> Result<(Subcommand, Options), String> {
        let result = parse_arguments(line.split_whitespace().map(Into::into).collect());
        let (subcommand, options) = result.map_err(|error| error.to_string())?;
        Ok((subcommand, Options { raw_options: Vec::new(), ..options }))
    }

    fn create_options(operands: &[&str]) -> Options {
        Options { operands: operands.iter().map(Into::into).collect(), ..Options::default() }
    }

    #[test]
    fn parses_options_in_any_order() {
        let options = Options {
            reference_path: Some("b.py".into()),
            generator_path: Some("g.c".into()),
            run_count: Some(7),
            seed: Some(9),
            test_directory: Some("d".into()),
            checker_path: Some("c.cpp".into()),
            cpu_time: Some(Duration::from_millis(1500)),
            memory_bytes: Some(64 << 20),
            edition: Some(2018),
            is_debug: true,
            job_count: Some(3),
            io_mode: IoMode::Files { input_name: "sum.in".into(), output_name: "sum.out".into() },
            ..create_options(&["p", "a.rs"])
        };
        let expected = Ok((Stress, options));
        let mut arguments = [
            "stress p a.rs",
            "--against b.py",
            "--generator=g.c",
            "--runs 7",
            "--seed=9",
            "--samples d",
            "--",
            "--checker c.cpp",
            "--time-limit 1.5",
            "--memory-limit 64",
            "--edition 2018",
            "--debug",
            "--jobs 3",
            "--files sum",
        ];
        let mut random = Random::new(1);
        for _ in 0..100 {
            random.shuffle(&mut arguments);
            assert_eq!(parse_line(&arguments.join(" ")), expected);
        }
    }

    #[test]
    fn reads_subcommand_from_first_operand() {
        let options = Options {
            includes_alternatives: true,
            case_pattern: Some("x".into()),
            ..create_options(&["p", "stress", "run"])
        };
        assert_eq!(parse_line("--all p stress run --case x"), Ok((Judge, options)));
        assert_eq!(parse_line("run a.c"), Ok((Run, create_options(&["a.c"]))));
        assert_eq!(parse_line("explain p"), Ok((Explain, create_options(&["p"]))));
    }

    #[test]
    fn accepts_short_help_and_version_flags() {
        for (line, expected) in [("stress -h", ".cxx"), ("-V", env!("CARGO_PKG_VERSION"))] {
            let (subcommand, _) = parse_line(line).unwrap();
            assert!(matches!(subcommand, PrintText(text) if text.contains(expected)), "{line}");
        }
    }

    #[test]
    fn names_invalid_argument() {
        for (line, expected) in [
            ("run", "missing argument\n  usage: judge run FILE"),
            ("explain p a b", "unexpected argument `b`\n  usage: judge explain"),
            ("answer p --debug", "option --debug is not valid for this command\n"),
            ("--all=yes", "invalid value `yes` for --all: expected no value"),
            ("--jobs", "missing value for --jobs: expected an integer from 1 to 64"),
            ("--jobs 0", "invalid value `0` for --jobs: expected an integer from 1 to 64"),
            ("stress p a --runs 0", "invalid value `0` for --runs: expected an integer from 1"),
            ("p --checker c --tolerance 0", "--checker `c` conflicts with --tolerance `0`"),
            ("--time-limit 1000", "invalid value `1000` for --time-limit: expected a unit"),
            ("--checker c", "option --checker requires a PROBLEM or FILE argument"),
            ("-\x1b", "unknown option `-\\u{1b}`"),
        ] {
            let message = parse_line(line).unwrap_err();
            assert!(message.starts_with(expected), "{message}");
        }
    }

    #[test]
    fn documents_exactly_the_accepted_options() {
        use std::collections::BTreeSet;
        let documented = HELP.split([' ', '\n', ',']).filter(|word| word.starts_with("--"));
        let accepted = OPTIONS.iter().map(|entry| entry.0).chain(["--help", "--version"]);
        assert_eq!(BTreeSet::from_iter(documented), BTreeSet::from_iter(accepted));
    }

    #[test]
    fn survives_random_arguments() {
        let mut words = Vec::from_iter(OPTIONS.iter().map(|entry| entry.0));
        words.extend(["stress", "answer", "explain", "run", "1", "=", "-", "--worker", "中"]);
        let mut random = Random::new(2);
        for _ in 0..5000 {
            let length = random.generate_below(6);
            let line = Vec::from_iter((0..length).map(|_| *random.choose(&words))).join(" ");
            assert!(!parse_line(&line).is_err_and(|message| message.is_empty()));
        }
    }
}
