//! Checks the solutions' parsers on canonical, noncanonical and invalid input.

use crate::problems::PROBLEMS;
use crate::programs::{
    get_model_solution, get_warnings, list_alternative_solutions, list_solutions,
    run_model_solution, run_solution,
};
use crate::random::SplitMix64;
use crate::support::{EXIT_FAILURE, EXIT_SUCCESS, TestDirectory};

/// A knights board at distance 7.
const KNIGHTS_BOARD: &str = "10110\n01*11\n10111\n01001\n00000\n";
const FORMAT_WARNING: &str = "noncanonical input: expected ";

/// A problem, an input with two cases, and its answer.
const EXAMPLES: [(&str, &str, &str); 3] = [
    ("eight-puzzle", "283104765\n123\n804\n765\n", "4\n0\n"),
    (
        "knights",
        "2\n10110\n01*11\n10111\n01001\n00000\n11111\n01111\n00*11\n00001\n00000\n",
        "7\n0\n",
    ),
    ("book-editing", "6\n2 4 1 5 3 6\n5\n3 4 5 1 2\n0\n", "Case 1: 2\nCase 2: 1\n"),
];

/// Returns `text` with `separator` after each character.
fn insert_separators(text: &str, separator: char) -> String {
    text.chars().flat_map(|character| [character, separator]).collect()
}

/// Returns variants of `input` that are canonical if `input` is.
fn list_canonical_variants(input: &str) -> [String; 9] {
    [
        input.replace('\n', "\r\n"),
        input.replace('\n', "\r"),
        input.replace('\n', " \n\n\t"),
        input.replace('\n', " \t\n\n  "),
        input.trim_end().to_string(),
        format!("\u{feff}\n{input}"),
        format!("\u{feff}{input}\x1a"),
        format!("{input}\x1a"),
        format!("{}\x1a\r\n", input.trim_end()),
    ]
}

/// Asserts that every solution of `problem` prints `answer` for `input`. The only allowed warning
/// is the model solution's format warning, which is required unless `is_canonical`.
fn assert_accepted(problem: &str, input: &str, answer: &str, is_canonical: bool) {
    let model_solution = get_model_solution(problem);
    for path in list_solutions(problem) {
        let output = run_solution(&path, input);
        assert_eq!(output.assert_exit_code(EXIT_SUCCESS).stdout, answer, "{path} {input:?}");
        if path == model_solution && !is_canonical {
            assert!(output.stderr.starts_with(FORMAT_WARNING), "{input:?}: {}", output.stderr);
            assert_eq!(output.stderr.lines().count(), 1, "{path} {input:?}");
        } else {
            assert!(get_warnings(&output).is_empty(), "{path} {input:?}: {}", output.stderr);
        }
    }
}

#[test]
fn accepts_canonical_variants() {
    for (problem, input, answer) in EXAMPLES {
        // The 8-puzzle example has two boards, which is noncanonical.
        let is_canonical = problem != "eight-puzzle";
        for variant in list_canonical_variants(input) {
            assert_accepted(problem, &variant, answer, is_canonical);
        }
    }
}

#[test]
fn accepts_arbitrary_line_breaks() {
    for (problem, input, answer) in EXAMPLES {
        let is_canonical = problem == "book-editing";
        assert_accepted(problem, &input.replace('\n', " "), answer, is_canonical);
        for separator in [' ', '\n'] {
            assert_accepted(problem, &insert_separators(input, separator), answer, is_canonical);
        }
    }
}

#[test]
fn accepts_unicode_whitespace() {
    for (problem, input, answer) in EXAMPLES {
        for separator in ['\u{a0}', '\u{3000}'] {
            assert_accepted(problem, &insert_separators(input, separator), answer, false);
        }
    }
}

#[test]
fn accepts_zero_width_space() {
    for (problem, input, answer) in EXAMPLES {
        let output = run_model_solution(problem, insert_separators(input, '\u{200b}'));
        assert_eq!(output.stdout, answer);
    }
}

#[test]
fn accepts_single_page_book() {
    let output = run_model_solution("book-editing", "1\n1\n2\n2 1");
    assert_eq!(output.stdout, "Case 1: 0\nCase 2: 1\n");
}

#[test]
fn accepts_canonical_input_without_warning() {
    // The knights and book-editing inputs exceed the statements' size limits.
    let book = "15\n2 1 3 4 5 6 7 8 9 10 11 12 13 14 15\n";
    for (problem, input) in [
        ("eight-puzzle", "283104765\n".to_string()),
        ("knights", format!("11\n{}", KNIGHTS_BOARD.repeat(11))),
        ("book-editing", format!("{}0\n", book.repeat(21))),
    ] {
        for variant in list_canonical_variants(&input) {
            let output = run_model_solution(problem, &variant);
            assert_eq!(output.assert_exit_code(EXIT_SUCCESS).stderr, "", "{variant:?}");
        }
    }
}

/// Asserts that the model solution of `problem` prints `answer` for `input`, with one line on
/// stderr that contains `warning`.
#[track_caller]
fn assert_warning(problem: &str, input: &str, answer: &str, warning: &str) {
    let output = run_model_solution(problem, input);
    output.assert_exit_code(EXIT_SUCCESS).assert_stderr_contains(&[warning]);
    assert_eq!(output.stdout, answer, "{input:?}");
    assert_eq!(output.stderr.lines().count(), 1, "{input:?}");
}

#[test]
fn warns_on_noncanonical_input() {
    let edit_board = |from, to| format!("1\n{}", KNIGHTS_BOARD.replace(from, to));
    for (problem, input, answer) in [
        ("eight-puzzle", "283\n104\n765\n", "4\n"),
        ("eight-puzzle", "2 8 3 1 0 4 7 6 5\n", "4\n"),
        ("eight-puzzle", "283104765\n123804765\n", "4\n0\n"),
        ("eight-puzzle", "\u{a0}283104765\n", "4\n"),
        ("knights", &edit_board("01*11", "0 1 * 1 1"), "7\n"),
        ("knights", &edit_board("\n", "\u{3000}\n"), "7\n"),
        ("knights", &edit_board("\n", ""), "7\n"),
        ("knights", &format!("1 {KNIGHTS_BOARD}"), "7\n"),
        ("book-editing", "2\n2 1\n", "Case 1: 1\n"),
        ("book-editing", "10\n2 1 3 4 5 6 7 8 9 10\n", "Case 1: 1\n"),
        ("book-editing", "2\n2\u{a0}1\n0\n", "Case 1: 1\n"),
    ] {
        assert_warning(problem, input, answer, FORMAT_WARNING);
    }
}

#[test]
fn warns_on_extra_input() {
    let warning = "ignoring extra input";
    assert_warning("knights", &format!("1\n{KNIGHTS_BOARD}{KNIGHTS_BOARD}"), "7\n", warning);
    assert_warning("book-editing", "2\n2 1\n0\nthe end", "Case 1: 1\n", warning);
}

#[test]
fn warns_on_unsolvable_puzzle() {
    let warning = "case 1: unsolvable board with 8 inversions";
    assert_warning("eight-puzzle", "213804765\n", "-1\n", warning);
}

#[test]
fn warns_on_wrong_knight_count() {
    let input = format!("2\n{}{KNIGHTS_BOARD}", KNIGHTS_BOARD.replace("00000", "00001"));
    assert_warning("knights", &input, "-1\n7\n", "case 1: board has 13 black knights");
}

#[test]
fn prevents_saving_answer_after_warning() {
    let directory = TestDirectory::with_bundled_problem("eight-puzzle");
    directory.write_file("samples/eight-puzzle/valid.in", "283104765\n");
    directory.write_file("samples/eight-puzzle/unsolvable.in", "283104756\n");
    directory.write_file("samples/eight-puzzle/rows.in", "283\n104\n765\n");
    directory
        .run_judge("answer eight-puzzle")
        .assert_internal_error(&["case 1: unsolvable board", FORMAT_WARNING]);
    let expected_files = ["rows.in", "unsolvable.in", "valid.in", "valid.out"];
    assert_eq!(directory.list_directory("samples/eight-puzzle"), expected_files);
    assert_eq!(directory.read_file("samples/eight-puzzle/valid.out"), "4\n");
}

/// Asserts that every solution of `problem` rejects `input`. The model solution prints
/// `partial_answer`, then one error with all `error_parts`. The others may print less.
fn assert_rejected(problem: &str, input: &[u8], partial_answer: &str, error_parts: &[&str]) {
    let output = run_model_solution(problem, input);
    output.assert_exit_code(EXIT_FAILURE).assert_stderr_contains(error_parts);
    assert_eq!(output.stdout, partial_answer);
    assert_eq!(output.stderr.lines().count(), 1);
    for path in list_alternative_solutions(problem) {
        let output = run_solution(&path, input);
        output.assert_exit_code(EXIT_FAILURE).assert_stderr_contains(&["invalid ", ": expected "]);
        assert!(partial_answer.starts_with(&output.stdout), "{path}: {}", output.stdout);
    }
}

/// Asserts that each of `invalid_cases`, a pair of an input and its error, is rejected when it
/// follows `first_case`, whose answer is `first_answer`.
fn assert_second_case_rejected(
    problem: &str,
    first_case: &str,
    first_answer: &str,
    invalid_cases: &[(&[u8], &str)],
) {
    for (invalid_case, error) in invalid_cases {
        let input = [first_case.as_bytes(), invalid_case].concat();
        assert_rejected(problem, &input, first_answer, &["case 2: ", error]);
    }
}

#[test]
fn rejects_empty_input() {
    for problem in PROBLEMS {
        for input in ["", " \r\n"] {
            assert_rejected(problem, input.as_bytes(), "", &["case 1: empty input"]);
        }
    }
}

#[test]
fn rejects_utf_16() {
    for (problem, input, _) in EXAMPLES {
        let text = format!("\u{feff}{input}");
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_rejected(problem, &bytes, "", &["case 1: ", "expected UTF-8"]);
    }
}

#[test]
fn rejects_malformed_puzzle() {
    assert_second_case_rejected(
        "eight-puzzle",
        "283104765\n",
        "4\n",
        &[
            (b"2831", "end of input after 4 digits"),
            (b"28310476\n5283104765", "line has 8 digits"),
            (b"2831047655", "expected the end of the board"),
            (b"283104766", "duplicate digit 6"),
            (b"283104760", "duplicate digit 0"),
            (b"283114765", "no blank"),
            (b"283194765", "'9'"),
            (b"2831\x1b4765", r"'\u{1b}'"),
            (b"2831\xff4765", "expected UTF-8"),
        ],
    );
}

#[test]
fn rejects_malformed_knights_board() {
    let edit_board = |from, to| KNIGHTS_BOARD.replace(from, to).into_bytes();
    assert_second_case_rejected(
        "knights",
        &format!("2\n{KNIGHTS_BOARD}"),
        "7\n",
        &[
            (b"", "end of input after 0 squares"),
            (b"10110\n01*", "end of input after 8 squares"),
            (&edit_board("*", "1"), "0 blanks"),
            (&edit_board("00000", "0000*"), "2 blanks"),
            (&edit_board("*", "2"), "'2'"),
            (&edit_board("10111", "1011"), "line has 4 squares"),
            (&edit_board("00000", "000000"), "expected the end of the board"),
        ],
    );
}

#[test]
fn rejects_invalid_knights_case_count() {
    for (case_count, error) in [
        ("99999999999999999999", "invalid case count 99999999999999999999"),
        ("-1", "'-'"),
        ("4000000000", "end of input after 0 squares"),
    ] {
        let output = run_model_solution("knights", format!("{case_count}\n{KNIGHTS_BOARD}"));
        output.assert_exit_code(EXIT_FAILURE).assert_stderr_contains(&[error]);
    }
}

#[test]
fn rejects_malformed_book() {
    assert_second_case_rejected(
        "book-editing",
        "2\n2 1\n",
        "Case 1: 1\n",
        &[
            (b"3\n1 2", "end of input after 2 pages: expected 3"),
            (b"3\n1 2\n0", "invalid page \"0\""),
            (b"3\n1 2 2", "duplicate page 2"),
            (b"3\n1 2 4", "invalid page \"4\""),
            (b"3\n1 2 x", "invalid page \"x\""),
            (b"-3\n1 2 3", "invalid page count \"-3\""),
            (b"16\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", "from 0 to 15"),
            (b"99999999999999999999999", "from 0 to 15"),
        ],
    );
}

/// Returns `input` after one to three random edits, with bytes that the parsers treat specially.
fn mutate_input(input: &str, random: &mut SplitMix64) -> Vec<u8> {
    const ALPHABET: &[u8] = b"0119* \n\r\x1a\xe4";
    let mut bytes = input.as_bytes().to_vec();
    for _ in 0..=random.generate_below(3) {
        let index = random.generate_below(bytes.len());
        if random.generate_below(2) == 0 {
            bytes.remove(index);
        }
        let byte = ALPHABET[random.generate_below(ALPHABET.len())];
        for _ in 0..random.generate_below(3) {
            bytes.insert(index, byte);
        }
    }
    bytes
}

#[test]
fn handles_fuzzed_input_without_panic() {
    let mut random = SplitMix64(3);
    for (problem, input, _) in EXAMPLES {
        // The alternative solutions of a problem have identical parsers, and this one is fast.
        let alternative = format!("solutions/{problem}/bidirectional-bfs.rs");
        for (path, error) in [(get_model_solution(problem), "case "), (alternative, "invalid ")] {
            for _ in 0..150 {
                let bytes = mutate_input(input, &mut random);
                let output = run_solution(&path, &bytes);
                let is_accepted = output.exit_code == Some(EXIT_SUCCESS);
                let is_rejected =
                    output.exit_code == Some(EXIT_FAILURE) && output.stderr.contains(error);
                let escaped = bytes.escape_ascii();
                assert!(is_accepted || is_rejected, "{path} on {escaped}: {}", output.stderr);
            }
        }
    }
}
