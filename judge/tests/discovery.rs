//! Discovery of test cases in a directory.
//! The unit tests of `test_suite` cover more naming schemes.

use std::fs;

use crate::support::{SCRIPTED_PROGRAM, TestDirectory, compile_fixture};

/// Returns the path in `data` for `pattern`, with `#` replaced by `number`.
fn format_path(pattern: &str, number: usize) -> String {
    format!("data/{}", pattern.replace('#', &number.to_string()))
}

/// Creates the passing case `data/1`, and writes `content` to each of `names` in `data`.
fn create_data(names: &[&str], content: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "ok", "ok");
    for name in names {
        directory.write_file(&format!("data/{name}"), content);
    }
    directory
}

/// Asserts that adding `names` causes one error with `substrings`, and that `data/1` still runs.
#[track_caller]
fn assert_discovery_error(names: &[&str], substrings: &[&str]) {
    let output = create_data(names, "ok").judge_scripted_program("");
    output.assert_internal_error(substrings).assert_verdicts(&["1 AC"]);
    output.assert_stdout_contains(&["\n1 passed, 0 failed, 1 "]);
}

#[test]
fn pairs_published_naming_schemes() {
    for (input_pattern, answer_pattern) in [
        ("A#.IN", "a#.OUT"),
        ("0#", "0#.a"),
        ("input/input0#.txt", "output/output0#.txt"),
        ("data/secret/group #/1.in", "data/secret/group #/1.ans"),
        ("测试 数据/样例#.in", "测试 数据/样例#.out"),
        ("样例输入#.txt", "样例输出#.txt"),
        ("输入/#.txt", "输出/#.txt"),
        ("输入输出样例/#.in", "输入输出样例/#.out"),
        // ejudge and Polygon.
        ("00#.dat", "00#.ans"),
        ("example.0#", "example.0#.a"),
    ] {
        let directory = TestDirectory::new();
        for number in [1, 2] {
            directory.write_file(&format_path(input_pattern, number), format!("echo\n{number}"));
            directory.write_file(&format_path(answer_pattern, number), number.to_string());
        }
        directory.judge_scripted_program("").assert_all_passed(2);
    }
}

#[test]
fn sorts_cases_in_natural_order() {
    let directory = TestDirectory::new();
    let names = ["01", "1", "2", "10", "a", "a2", "A10", "zoom-in", "zoom-out"];
    for name in names {
        directory.write_case(&format!("data/{name}"), format!("echo\n{name}"), name);
    }
    let output = directory.judge_scripted_program("");
    let rows = output.assert_success().parse_rows();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row.name)), names);
}

#[test]
fn filters_by_substring_or_file_name() {
    let directory = TestDirectory::new();
    for name in ["2", "a2", "zoom-in", "zoom-out"] {
        directory.write_case(&format!("data/{name}"), "ok", "ok");
    }
    directory.judge_scripted_program("--case ZOOM").assert_verdicts(&["zoom-in AC", "zoom-out AC"]);
    directory.judge_scripted_program("--case 2.in").assert_verdicts(&["2 AC"]);
}

#[test]
fn reports_input_without_answer() {
    assert_discovery_error(&["2.in"], &["data/2.in", "data/2.out"]);
    assert_discovery_error(&["02"], &["data/02 ", "data/02.a"]);
    assert_discovery_error(&["big.inp", "big.oup"], &["data/big.inp", "data/big.oup"]);
}

#[test]
fn reports_answer_without_input() {
    assert_discovery_error(&["2.sol"], &["data/2.sol", "no input"]);
    assert_discovery_error(&["2.out"], &["data/2.out", "no input"]);
    assert_discovery_error(&["2.inn", "2.out"], &["data/2.out", "no input"]);
}

#[test]
fn reports_conflicting_answers() {
    assert_discovery_error(&["1.sol"], &["data/1.in, data/1.out, data/1.sol"]);
    assert_discovery_error(&["2.in", "2.out", "2.ans"], &["data/2.ans, data/2.out"]);
}

#[test]
fn reports_conflicting_answers_without_number() {
    let directory = TestDirectory::new();
    directory.write_case("data/sum", "ok", "ok").write_file("data/题解.txt", "text");
    directory.judge_scripted_program("").assert_success();
    directory.write_file("data/sum.sol", "other");
    for options in ["", "--case sum.in"] {
        let output = directory.judge_scripted_program(options);
        output.assert_internal_error(&["data/sum.out, data/sum.sol"]);
    }
}

#[test]
fn reports_pair_without_role_words() {
    for [first, second] in [
        ["a2.txt", "q2.txt"],
        ["I.2", "O.2"],
        ["2.dat", "2.res"],
        ["day3/q2.txt", "key4/a2.txt"],
        ["testin.txt", "testout.txt"],
    ] {
        let paths = format!("data/{first}, data/{second}");
        assert_discovery_error(&[first, second], &[&paths, "NAME.in"]);
    }
}

#[test]
fn reports_numeric_file_without_role_word() {
    for content in ["5 3\n", "\u{feff}\r\n-5", "1.5 -2\r\ntext"] {
        let output = create_data(&["huge.data"], content).judge_scripted_program("");
        output.assert_internal_error(&["data/huge.data"]);
    }
}

#[test]
fn lists_unrelated_files_as_ignored() {
    for (names, content) in [
        (&["huge.data"][..], "to do"),
        (&["problem.txt", "editorial.txt"], "text"),
        (&["题面.txt", "题解.txt"], "text"),
        (&["todo.txt"], "1. Read the statement.\n2. Solve it."),
        (&["todo.txt"], "2024 final round"),
        (&["Cargo.toml", "Cargo.lock"], "[package]"),
        (&["scores.csv", "scores.xlsx"], "name,score"),
        (&["big.q", "big.r"], "text"),
        (&["q/one.dat", "r/two.TXT"], "text"),
        (&["day5-hint2.txt", "day5-hint3.txt"], "text"),
        (&["输入输出样例/说明2.txt"], "text"),
    ] {
        let output = create_data(names, content).judge_scripted_program("");
        output.assert_all_passed(1).assert_line_contains(names);
    }
}

#[test]
fn ignores_ejudge_or_polygon_input_without_answer() {
    for name in ["002.dat", "example.02"] {
        let directory = create_data(&[name], "ok");
        directory.judge_scripted_program("").assert_all_passed(1).assert_stdout_contains(&[name]);
        directory.run_judge("answer SCRIPTED --samples data").assert_not_contains("wrote");
    }
}

#[test]
fn pairs_chinese_role_words_without_number() {
    let directory = create_data(&["样例输入.txt"], "ok");
    directory.run_judge("answer SCRIPTED --samples data").assert_success();
    assert_eq!(directory.read_file("data/样例输出.txt"), "ok\n");
    directory.judge_scripted_program("").assert_all_passed(2);
}

#[test]
fn omits_hidden_files_from_ignored_list() {
    let output = create_data(&["README.md", "input.py", "._1.in"], "").judge_scripted_program("");
    output.assert_success().assert_stdout_contains(&[": README.md, input.py\n"]);
}

#[test]
fn rejects_directory_with_only_ignored_files() {
    let directory = create_data(&["README.md", "input.py", "._1.in"], "");
    directory.remove_file("data/1.in").remove_file("data/1.out");
    directory.judge_scripted_program("").assert_internal_error(&["data", "NAME.in"]);
}

#[test]
fn ignores_sources_documents_executables_backups() {
    let names = "1.in~ 1.out.bak ENTER a.tpi 2.cpp 2.java 2.md 2.png notes.txt main.o";
    let directory = create_data(&Vec::from_iter(names.split(' ')), "text");
    directory.write_file("data/2.in", "ok").install_scripted_program("data/p2");
    directory.write_file("data/a.out", fs::read(compile_fixture(SCRIPTED_PROGRAM)).unwrap());
    let output = directory.run_judge("answer SCRIPTED --samples data");
    output.assert_success().assert_stdout_contains(&["wrote data/2.out"]);
    directory.judge_scripted_program("").assert_success().assert_verdicts(&["1 AC", "2 AC"]);
}

#[cfg(target_os = "linux")]
#[test]
fn preserves_gbk_file_names() {
    use std::os::unix::ffi::OsStrExt;
    let directory = TestDirectory::new();
    let get_path = |stem: &[u8], extension: &str| {
        directory.0.join(std::ffi::OsStr::from_bytes(stem)).with_added_extension(extension)
    };
    // 大 and 小, then two characters whose second bytes are `A` and `a`.
    let stems: [&[u8]; 4] = [b"\xb4\xf3", b"\xd0\xa1", b"\x81A", b"\x81a"];
    for (index, stem) in stems.iter().enumerate() {
        fs::write(get_path(stem, "in"), format!("echo\n{index}")).unwrap();
    }
    let output = directory.run_judge("answer SCRIPTED --samples .");
    output.assert_success().assert_stdout_contains(&[r"wrote ./\xb4\xf3.out"]);
    for (index, stem) in stems.iter().enumerate() {
        assert_eq!(fs::read_to_string(get_path(stem, "out")).unwrap(), index.to_string());
    }
    directory.run_judge("SCRIPTED --samples .").assert_all_passed(4);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::os::unix::net::UnixListener;

    use super::create_data;

    #[test]
    fn escapes_case_name() {
        let output = create_data(&["a\x1b[2J.in", "a\x1b[2J.out"], "ok").judge_scripted_program("");
        output.assert_success().assert_verdicts(&["1 AC", r"a\u{1b}[2J AC"]);
    }

    #[test]
    fn skips_symlink_cycle() {
        let directory = create_data(&[], "");
        symlink(".", directory.0.join("data/cycle")).unwrap();
        directory.judge_scripted_program("").assert_success().assert_verdicts(&["1 AC"]);
    }

    #[test]
    fn reports_dangling_symlink() {
        let directory = create_data(&[], "");
        symlink("missing", directory.0.join("data/2.in")).unwrap();
        let output = directory.judge_scripted_program("");
        output.assert_internal_error(&["data/2.in", "os error 2"]).assert_verdicts(&["1 AC"]);
    }

    #[test]
    fn reports_special_file() {
        let directory = create_data(&[], "");
        let _socket = UnixListener::bind(directory.0.join("data/3")).unwrap();
        directory.judge_scripted_program("").assert_internal_error(&["data/3", "regular file"]);
    }

    #[test]
    fn ignores_wsl_zone_identifiers() {
        let names = ["1.in:Zone.Identifier", "1.out:Zone.Identifier", "limits.txt:Zone.Identifier"];
        let directory = create_data(&names, "[ZoneTransfer]\r\nZoneId=3\r\n");
        let output = directory.write_file("data/limits.txt", "time = 2").judge_scripted_program("");
        output.assert_all_passed(1).assert_stdout_contains(&["(2 s, "]).assert_not_contains("Zone");
    }
}
