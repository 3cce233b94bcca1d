//! The oracle's distances, computed once, and test cases built from them.

use std::iter;
use std::sync::LazyLock;

use crate::oracle::{self, Distances, Permutation};
use crate::programs::{get_warnings, run_solution};
use crate::random::SplitMix64;
use crate::support::{CommandOutput, read_repository_file};

pub static PUZZLE_DISTANCES: LazyLock<Distances<[u8; 9]>> =
    LazyLock::new(oracle::compute_puzzle_distances);
pub static KNIGHTS_DISTANCES: LazyLock<Distances<[u8; 25]>> =
    LazyLock::new(|| oracle::compute_knights_distances(17));
/// Indexed by page count.
pub static BOOK_DISTANCES: LazyLock<Vec<Distances<Permutation>>> =
    LazyLock::new(|| (0..=8).map(oracle::compute_book_distances).collect());

/// Returns up to `sample_size` states of `distances` at each distance up to `max_distance`.
/// The result does not depend on the iteration order of `distances`.
pub fn sample_by_distance<State: Copy + Ord>(
    distances: &Distances<State>,
    max_distance: u8,
    sample_size: usize,
) -> Vec<State> {
    let mut layers = vec![Vec::new(); 1 + usize::from(max_distance)];
    for (&state, &distance) in distances {
        if distance <= max_distance {
            layers[usize::from(distance)].push(state);
        }
    }
    let mut random = SplitMix64(7);
    for layer in &mut layers {
        layer.sort_unstable();
        random.shuffle(layer);
        layer.truncate(sample_size);
    }
    layers.concat()
}

/// Returns up to `sample_size` permutations for each distance and each page count from 1 to 8.
pub fn sample_books(sample_size: usize) -> Vec<Permutation> {
    let sample_permutations = |distances| sample_by_distance(distances, 5, sample_size);
    BOOK_DISTANCES[1..].iter().flat_map(sample_permutations).collect()
}

/// Returns permutations of 3 to 15 pages with their distances: the reversed orders, whose distance
/// is published, and one each of 13 and 15 pages at the published diameter.
pub fn list_hardest_books() -> Vec<(Vec<u8>, u8)> {
    let mut books: Vec<_> =
        (3..=15).map(|count| ((1..=count).rev().collect(), count / 2 + 1)).collect();
    books.push((vec![4, 3, 2, 1, 5, 13, 12, 11, 10, 9, 8, 7, 6], 8));
    books.push((vec![4, 3, 2, 1, 5, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6], 9));
    books
}

/// Formats `pages` as one case of book editing: the page count, then the pages.
pub fn format_book(pages: &[u8]) -> String {
    let tokens: Vec<String> = pages.iter().map(u8::to_string).collect();
    format!("{}\n{}\n", pages.len(), tokens.join(" "))
}

fn format_line(characters: &[u8]) -> String {
    String::from_utf8_lossy(characters).into_owned() + "\n"
}

#[derive(Default)]
pub struct TestCase {
    pub input: String,
    pub answer: String,
    /// The start of each expected warning on stderr.
    pub warnings: Vec<String>,
}

impl TestCase {
    /// Reads the repository files `path_stem`.in and `path_stem`.out.
    pub fn from_files(path_stem: &str) -> TestCase {
        TestCase {
            input: read_repository_file(&format!("{path_stem}.in")),
            answer: read_repository_file(&format!("{path_stem}.out")),
            warnings: Vec::new(),
        }
    }

    pub fn from_puzzles(boards: &[[u8; 9]]) -> TestCase {
        let mut test_case = TestCase::default();
        for (case, board) in iter::zip(1.., boards) {
            test_case.input += &format_line(board);
            match PUZZLE_DISTANCES.get(board) {
                Some(distance) => test_case.answer += &format!("{distance}\n"),
                None => {
                    test_case.answer += "-1\n";
                    test_case.warnings.push(format!("case {case}: unsolvable board"));
                }
            }
        }
        test_case
    }

    pub fn from_knights(boards: &[[u8; 25]]) -> TestCase {
        let mut test_case = TestCase::default();
        test_case.input += &format!("{}\n", boards.len());
        for board in boards {
            for row in board.chunks(5) {
                test_case.input += &format_line(row);
            }
            match KNIGHTS_DISTANCES.get(board) {
                Some(&distance) if distance <= 15 => test_case.answer += &format!("{distance}\n"),
                _ => test_case.answer += "-1\n",
            }
        }
        test_case
    }

    /// Creates a test case from `permutations` of at most 8 pages, with the oracle's distances.
    pub fn from_books(permutations: &[Permutation]) -> TestCase {
        TestCase::from_book_distances(permutations.iter().map(|permutation| {
            let pages = oracle::get_pages(permutation);
            (pages.to_vec(), BOOK_DISTANCES[pages.len()][permutation])
        }))
    }

    /// Creates a test case from `books`, each a pair of the pages and their distance.
    pub fn from_book_distances(books: impl IntoIterator<Item = (Vec<u8>, u8)>) -> TestCase {
        let mut test_case = TestCase::default();
        for (case, (pages, distance)) in iter::zip(1.., books) {
            test_case.input += &format_book(&pages);
            test_case.answer += &format!("Case {case}: {distance}\n");
        }
        test_case.input += "0\n";
        test_case
    }

    /// Asserts that the solution at `path` prints the answer and the warnings. Returns its output.
    #[track_caller]
    pub fn assert_solved_by(&self, path: &str) -> CommandOutput {
        let output = run_solution(path, &self.input);
        assert_eq!(output.exit_code, Some(0), "{path}: {}", output.stderr);
        // Compared line by line, since the whole output can be too long for a failure message.
        for (case, (actual, expected)) in (1..).zip(output.stdout.lines().zip(self.answer.lines()))
        {
            assert_eq!(actual, expected, "{path}, case {case}");
        }
        assert_eq!(output.stdout.len(), self.answer.len(), "{path}");
        let warnings = get_warnings(&output);
        for (actual, expected) in iter::zip(&warnings, &self.warnings) {
            assert!(actual.starts_with(expected), "{path}: {actual:?}, expected {expected:?}");
        }
        assert_eq!(warnings.len(), self.warnings.len(), "{path}: {:?}", warnings.last());
        output
    }
}
