//! Unit tests of test case discovery.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{TestCase, TestSuite};
use crate::filesystem::{create_test_directory, write_file};
use crate::random::Random;

/// The input and answer paths of downloaded test data. `#` stands for a number.
const NAMING_SCHEMES: [(&str, &str); 35] = [
    ("#.in", "#.out"),
    ("#.in", "#.ans"),
    ("A#.IN", "a#.OUT"),
    ("#.IN", "#.ANS"),
    ("#.in.txt", "#.out.txt"),
    ("#.in.txt", "#.out"),
    ("#.in.txt", "#.sol"),
    ("#.in.dat", "#.ans.dat"),
    ("#.in", "#.sol"),
    ("#.i", "#.o"),
    ("0#/ADD.INP", "0#/ADD.OUT"),
    ("0#", "0#.a"),
    ("task.in.#", "task.out.#"),
    ("input#.dat", "output#.dat"),
    ("input#.txt", "expected_output#.txt"),
    ("sampleInput#.txt", "sampleOutput#.txt"),
    ("input_no_answer_#.txt", "output_no_answer_#.txt"),
    ("test_input/#.txt", "test_output/#.txt"),
    ("input#.txt", "output#.txt"),
    ("#_in.txt", "#_ans.txt"),
    ("input#.in", "output#.out"),
    ("data.in#", "data.out#"),
    ("input/#.in", "output/#.out"),
    ("more/Input/#.txt", "more/expected/#.txt"),
    ("in/input#.txt", "out/output#.txt"),
    ("input/input0#.txt", "output/output0#.txt"),
    ("input/zoom-out-#.txt", "output/zoom-out-#.txt"),
    ("zoom-out-#.in", "zoom-out-#.out"),
    ("data/secret/group #/#.in", "data/secret/group #/#.ans"),
    ("#/input.txt", "#/output.txt"),
    ("测试 数据/样例#.in", "测试 数据/样例#.out"),
    ("样例输入#.txt", "样例输出#.txt"),
    ("输入/#.txt", "输出/#.txt"),
    ("输入输出样例/#.in", "输入输出样例/#.out"),
    ("just-out-of-reach.#.in", "just-out-of-reach.#.out"),
];

/// Discovers a directory in which each of `files` holds `content`.
fn discover_files(files: &[&str], content: &str) -> TestSuite {
    let directory = create_test_directory();
    for file in files {
        write_file(&directory.join(file), content).unwrap();
    }
    TestSuite::discover_cases(&directory, &[]).unwrap()
}

fn collect_paths(cases: &[TestCase]) -> BTreeSet<(PathBuf, PathBuf)> {
    cases.iter().map(|case| (case.input_path.clone(), case.answer_path.clone())).collect()
}

#[test]
fn classifies_random_mix_of_naming_schemes() {
    let mut random = Random::new(1);
    for _ in 0..60 {
        let directory = create_test_directory();
        let (mut pairs, mut unpaired_inputs) = (BTreeSet::new(), BTreeSet::new());
        let mut unpaired_answer_count = 0;
        for number in 1..=12 {
            let &(input, answer) = random.choose(&NAMING_SCHEMES);
            // Without its answer, such an input is indistinguishable from an answer.
            let may_be_unpaired = !input.contains("no_answer");
            let [input, answer] =
                [input, answer].map(|name| directory.join(name.replace('#', &number.to_string())));
            match random.generate_below(6) {
                0 if may_be_unpaired => {
                    write_file(&answer, "").unwrap();
                    unpaired_answer_count += 1;
                }
                1 if may_be_unpaired => {
                    write_file(&input, "").unwrap();
                    unpaired_inputs.insert(input);
                }
                _ => {
                    write_file(&input, "").unwrap();
                    write_file(&answer, "").unwrap();
                    pairs.insert((input, answer));
                }
            }
        }
        let suite = TestSuite::discover_cases(&directory, &[]).unwrap();
        let unanswered = collect_paths(&suite.unanswered_cases);
        assert!(unanswered.iter().map(|(input, _)| input).eq(&unpaired_inputs));
        assert_eq!((suite.errors.len(), suite.ignored_files.len()), (unpaired_answer_count, 0));
        assert_eq!(collect_paths(&suite.cases), pairs);

        // An answer at the proposed path completes its test case.
        for (input, answer) in unanswered {
            write_file(&answer, "").unwrap();
            pairs.insert((input, answer));
        }
        assert_eq!(
            collect_paths(&TestSuite::discover_cases(&directory, &[]).unwrap().cases),
            pairs
        );
    }
}

#[test]
fn filters_errors_with_their_cases() {
    for (pattern, expected_counts) in
        [("A", (1, 0, 0)), ("b", (0, 1, 0)), ("c", (0, 0, 1)), ("d4.in", (0, 0, 1))]
    {
        let files = ["a1.in", "a1.out", "b2.in", "c3.out", "d4.in", "d4.out", "d4.ans"];
        let mut suite = discover_files(&files, "");
        suite.filter_cases(pattern.as_ref());
        let counts = (suite.cases.len(), suite.unanswered_cases.len(), suite.errors.len());
        assert_eq!(counts, expected_counts, "{pattern}");
    }
}

#[test]
fn applies_role_word_precedence() {
    for (files, case_names, unanswered_count) in [
        (&["d/input/zoom-out.txt", "d/output/zoom-out.txt"][..], &["d/input/zoom-out.txt"][..], 0),
        (&["in/a.md", "out/a.md"], &["in/a.md"], 0),
        (&["zoom-out/in.txt", "zoom-out/out.txt"], &["zoom-out/in.txt"], 0),
        (&["out-of-range/in.txt", "out-of-range/out.txt"], &["out-of-range/in.txt"], 0),
        (&["v1.0/01", "v1.0/01.a"], &["v1.0/01"], 0),
        (&["a.b/in.txt", "a.b/out.txt", "x.i", "x.o"], &["a.b/in.txt", "x.i"], 0),
        (&["t.in.1", "t.out.1", "t.in.2"], &["t.in.1"], 1),
        (&["sum.in", "README.txt", "Makefile", "lib.3", "p4x"], &[], 1),
    ] {
        // The content is long enough for an executable, and starts with its magic number.
        let suite = discover_files(files, &"MZ".repeat(200));
        assert_eq!(Vec::from_iter(suite.cases.iter().map(|case| &case.name)), case_names);
        assert_eq!(suite.unanswered_cases.len(), unanswered_count, "{files:?}");
        assert!(suite.errors.is_empty(), "{}", suite.errors[0].error);
    }
}

#[test]
fn pairs_implicit_input_only_with_answer() {
    let suite = discover_files(&["002.dat", "002.ans", "example.01", "example.01.a"], "text");
    assert_eq!((suite.cases.len(), suite.errors.len()), (2, 0));
    let suite = discover_files(&["002.dat", "example.01"], "text");
    assert_eq!((suite.ignored_files.len(), suite.unanswered_cases.len()), (2, 0));
}

#[test]
fn derives_chinese_answer_name() {
    let suite = discover_files(&["样例输入.txt"], "text");
    assert!(suite.unanswered_cases[0].answer_path.ends_with("样例输出.txt"));
}

#[test]
fn keeps_chinese_role_word_in_longer_name() {
    let files = ["最大输入.in", "最大输入.out", "最大输出.in", "最大输出.out"];
    let suite = discover_files(&files, "1");
    assert_eq!((suite.cases.len(), suite.errors.len()), (2, 0));
}

#[test]
fn classifies_roleless_file_by_first_line() {
    let long_line = "-1.5 ".repeat(5000);
    for (content, is_data) in [
        ("5 -3 2.5e3\nabc", true),
        ("\u{feff}\r\n-5", true),
        (&"7".repeat(5000), true),
        (&long_line, true),
        (&format!(" {long_line}"), true),
        (&format!("   {long_line}"), true),
        ("1. Read the input", false),
        ("1.\nRead the input", false),
        ("2024-01-05", false),
        ("nan", false),
        ("", false),
    ] {
        let suite = discover_files(&["file.data"], content);
        assert_eq!(suite.errors.len(), usize::from(is_data), "{content:?}");
    }
}

#[test]
fn classifies_roleless_pair_by_name() {
    for (files, is_data) in [
        (["q2.txt", "a02.txt"], true),
        (["I.2", "O.2"], true),
        (["2.dat", "2.res"], true),
        (["testin.txt", "TESTOUT.txt"], true),
        (["题面.txt", "题解.txt"], false),
        (["Cargo.toml", "Cargo.lock"], false),
        (["scores.csv", "scores.xlsx"], false),
        (["v1-part2.txt", "v1-part3.txt"], false),
    ] {
        let suite = discover_files(&files, "text");
        assert_eq!(suite.errors.len(), usize::from(is_data), "{files:?}");
    }
}
