//! Checks the visit counts in `solutions/README.md` against the alternative solutions' output.

use crate::expected_distances::TestCase;
use crate::programs::{VISIT_COUNT_PREFIX, list_alternative_solutions};
use crate::support::read_repository_file;

/// Returns the visit count of the solution at `path` on `sample` of `problem`.
fn count_visits(path: &str, problem: &str, sample: &str) -> u64 {
    let output =
        TestCase::from_files(&format!("samples/{problem}/{sample}")).assert_solved_by(path);
    output.stderr.strip_circumfix(VISIT_COUNT_PREFIX, "\n").unwrap().parse().unwrap()
}

fn format_with_commas(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", format_with_commas(number / 1000), number % 1000)
    }
}

fn assert_readme_rows(problem: &str, easy_sample: &str, hard_sample: &str) {
    let readme = read_repository_file("solutions/README.md");
    let mut rows = vec![format!("| `{easy_sample}` | `{hard_sample}` |")];
    for path in list_alternative_solutions(problem) {
        let link = path.strip_prefix("solutions/").unwrap();
        let easy_count = format_with_commas(count_visits(&path, problem, easy_sample));
        let hard_count = format_with_commas(count_visits(&path, problem, hard_sample));
        rows.push(format!("({link}) | {easy_count} | {hard_count} |"));
    }
    for row in &rows {
        assert!(readme.contains(row), "expected these rows in the README:\n{}", rows.join("\n"));
    }
}

#[test]
fn matches_puzzle_rows() {
    assert_readme_rows("eight-puzzle", "statement", "30-moves");
}

#[test]
fn matches_knights_rows() {
    assert_readme_rows("knights", "7-moves", "15-moves");
}

#[test]
fn matches_book_rows() {
    assert_readme_rows("book-editing", "statement", "reversed-12");
}
