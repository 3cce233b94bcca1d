//! `--csv FILE`.

use std::env::consts::EXE_SUFFIX;
use std::{fs, mem};

use crate::assertions::redact_usage;
use crate::support::{EXIT_FAILURE, EXIT_INTERNAL_ERROR, TestDirectory};

/// Parses RFC 4180 text with a byte-order mark into records. Panics on any deviation.
fn parse_csv(text: &str) -> Vec<Vec<String>> {
    let mut remainder = text.strip_prefix('\u{feff}').expect("byte-order mark");
    let (mut records, mut record) = (Vec::new(), Vec::new());
    while !remainder.is_empty() {
        let mut quoted_segments = Vec::new();
        while let Some(after_quote) = remainder.strip_prefix('"') {
            let (segment, after_segment) = after_quote.split_once('"').expect("closing quote");
            quoted_segments.push(segment);
            remainder = after_segment;
        }
        let (bare_text, after_field) =
            remainder.split_at(remainder.find([',', '"', '\r', '\n']).expect("delimiter"));
        assert!(quoted_segments.is_empty() || bare_text.is_empty(), "{text:?}");
        record.push(quoted_segments.join("\"") + bare_text);
        remainder = after_field.strip_prefix(',').unwrap_or_else(|| {
            records.push(mem::take(&mut record));
            after_field.strip_prefix("\r\n").expect("CRLF")
        });
    }
    assert!(records.iter().all(|record| record.len() == records[0].len()), "{text:?}");
    records
}

fn read_records(directory: &TestDirectory) -> Vec<Vec<String>> {
    parse_csv(&directory.read_file("scores.csv"))
}

/// Returns the first field of each record after the header, without the executable suffix.
fn read_program_names(directory: &TestDirectory) -> Vec<String> {
    let records = read_records(directory);
    records[1..].iter().map(|record| record[0].trim_suffix(EXE_SUFFIX).into()).collect()
}

/// Creates two test cases, the program `correct`, and `faulty`, which fails the second case.
fn create_class() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.install_scripted_program("correct").install_scripted_program("faulty");
    directory.write_case("data/1", "ok", "ok").write_case("data/2", "fail-from-size 0 1", "ok");
    directory
}

#[test]
fn writes_single_program() {
    let directory = create_class();
    directory
        .run_judge("faulty.EXE --samples data --csv scores.csv")
        .assert_exit_code(EXIT_FAILURE);
    let expected = [
        ["program", "passed", "total", "1", "2"],
        [&format!("faulty{EXE_SUFFIX}"), "1", "2", "AC", "WA"],
    ];
    assert_eq!(read_records(&directory), expected);
}

#[test]
fn keeps_argument_order() {
    let directory = create_class();
    directory.install_scripted_program("another");
    directory.run_judge("faulty.EXE correct.EXE another.EXE --samples data --csv scores.csv");
    assert_eq!(read_program_names(&directory), ["faulty", "correct", "another"]);
}

#[test]
fn writes_only_filtered_cases() {
    let directory = create_class();
    directory.run_judge("faulty.EXE correct.EXE --samples data --csv scores.csv --case 2");
    let records = read_records(&directory);
    let columns = Vec::from_iter(records.iter().map(|record| &record[1..]));
    assert_eq!(columns, [["passed", "total", "2"], ["0", "1", "WA"], ["1", "1", "AC"]]);
}

#[test]
fn keeps_columns_aligned_after_case_error() {
    let directory = TestDirectory::new();
    // The scripted checker fails on the second case.
    for (name, checker_exit_code) in [("data/1", 0), ("data/2", 3), ("data/3", 1)] {
        directory.write_case(name, format!("echo\n{checker_exit_code}"), "0");
    }
    let output = directory.judge_scripted_program("--checker CHECKER --csv scores.csv");
    output.assert_exit_code(EXIT_INTERNAL_ERROR);
    let record = &read_records(&directory)[1];
    assert_eq!([&record[1], &record[3], &record[4], &record[5]], ["", "AC", "", "WA"]);
}

#[test]
fn preserves_report() {
    let directory = create_class();
    for programs in ["correct.EXE", "faulty.EXE", "faulty.EXE correct.EXE", "missing.c faulty.EXE"]
    {
        let [expected, actual] = ["", "--csv scores.csv"].map(|option| {
            let output = directory.run_judge(&format!("{programs} --samples data {option}"));
            (output.exit_code, redact_usage(&output.stdout), output.stderr)
        });
        // In particular, the rerun command does not overwrite the file.
        assert_eq!(actual, expected);
    }
}

#[test]
fn keeps_formula_as_text() {
    let directory = TestDirectory::new();
    let names = ["+1", "=1+1", "@SUM(A1)", "-1"];
    let mut programs = String::new();
    for name in names {
        directory.install_scripted_program(name).write_case(&format!("data/{name}"), "ok", "ok");
        // A leading `-` would be an option.
        programs += &format!(" {}{name}.EXE", if name == "-1" { "./" } else { "" });
    }
    directory.run_judge(&format!("{programs} --samples data --csv scores.csv")).assert_success();
    let case_names = read_records(&directory)[0][3..].to_vec();
    for fields in [read_program_names(&directory), case_names] {
        assert!(names.iter().all(|name| fields.iter().any(|field| field.ends_with(name))));
        assert!(!fields.iter().any(|field| field.starts_with(['=', '+', '-', '@'])), "{fields:?}");
    }
}

/// Windows does not allow all of these characters in file names.
#[cfg(unix)]
#[test]
fn round_trips_random_names() {
    let fragments = [",", "\"", "\"\"", " ", "'", ";", "\\", "=", "a", "张三", "e\u{301}", "हिन्दी"];
    let mut random = crate::random::Random::new(1);
    let mut generate_name = |index: usize| {
        let suffix: String = (0..4).map(|_| *random.choose(&fragments)).collect();
        format!("n{index}{suffix}")
    };
    let directory = TestDirectory::new();
    let program_names = Vec::from_iter((0..40).map(&mut generate_name));
    let case_names = Vec::from_iter((0..8).map(&mut generate_name));
    for name in &program_names {
        directory.install_scripted_program(name);
    }
    for name in &case_names {
        directory.write_case(&format!("data/{name}"), "ok", "ok");
    }
    let mut command = directory.create_command("--samples data --csv scores.csv");
    crate::support::run_with_stdin(command.args(&program_names), "").assert_all_passed(320);
    assert_eq!(read_program_names(&directory), program_names);
    assert_eq!(read_records(&directory)[0][3..], case_names);
}

#[test]
fn replaces_file_atomically() {
    let directory = create_class();
    // A write in place would also change the second link.
    directory.write_file("out/scores.csv", "previous");
    fs::hard_link(directory.0.join("out/scores.csv"), directory.0.join("link")).unwrap();
    directory.run_judge("correct.EXE --samples data --csv out/scores.csv").assert_success();
    assert_eq!(parse_csv(&directory.read_file("out/scores.csv")).len(), 2);
    assert_eq!(directory.read_file("link"), "previous");
    assert_eq!(directory.list_directory("out"), ["scores.csv"]);
}

#[test]
fn creates_file_only_after_judging() {
    let directory = TestDirectory::new();
    let input = directory.format_file_command("check-file-exists", "scores.csv");
    directory.write_case("data/1", input, "false");
    directory.judge_scripted_program("--csv scores.csv").assert_all_passed(1);
    assert_eq!(read_records(&directory).len(), 2);
}

#[test]
fn allows_file_in_test_directory() {
    let directory = create_class();
    for _ in 0..2 {
        directory
            .run_judge("correct.EXE --samples data --csv data/scores.csv")
            .assert_all_passed(2);
    }
}

#[test]
fn rejects_other_extension() {
    let directory = create_class();
    for path in ["a.cpp", "csv", "scores.csv.txt"] {
        directory.write_file(path, "original");
        let output = directory.run_judge(&format!("--csv {path} correct.EXE --samples data"));
        output.assert_internal_error(&["--csv", path, ".csv"]).assert_verdicts(&[]);
        assert_eq!(directory.read_file(path), "original");
    }
}

#[test]
fn rejects_path_of_test_data() {
    let directory = TestDirectory::new();
    directory.write_file("data/input/1.csv", "ok").write_file("data/output/1.csv", "ok");
    let output = directory.judge_scripted_program("--csv data/output/1.csv");
    output.assert_internal_error(&["--csv", "data/output/1.csv"]);
    assert_eq!(directory.read_file("data/output/1.csv"), "ok");
}

#[test]
fn rejects_unwritable_path_before_judging() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", directory.format_file_command("append-to-file", "log"), "ok");
    directory.write_file("file", "").write_file("directory.csv/file", "");
    for path in ["file/scores.csv", "directory.csv"] {
        directory.judge_scripted_program(&format!("--csv {path}")).assert_internal_error(&[path]);
        assert_eq!(directory.list_directory(""), ["data", "directory.csv", "file", "tmp"]);
    }
}

#[test]
fn requires_judging_one_problem() {
    let directory = TestDirectory::with_stress_repository();
    directory.install_scripted_program("solutions/other").write_case("samples/other/1", "ok", "ok");
    for arguments in ["", "--all", "stress scripted faulty.EXE", "answer scripted", "run SCRIPTED"]
    {
        let output = directory.run_judge(&format!("{arguments} --csv scores.csv"));
        output.assert_internal_error(&["--csv"]).assert_verdicts(&[]);
    }
    assert!(!directory.0.join("scores.csv").exists());
    directory.run_judge("scripted --csv scores.csv").assert_success();
    assert_eq!(read_records(&directory)[1][1..], ["1", "1", "AC"]);
}
