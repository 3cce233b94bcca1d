//! Checks the alternative solutions against the oracle, on inputs that suit their speed.

use crate::expected_distances::{
    KNIGHTS_DISTANCES, PUZZLE_DISTANCES, TestCase, sample_books, sample_by_distance,
};

#[test]
fn solves_puzzles() {
    let (unsolvable, leading_zero) = (*b"213804765", *b"023184765");
    for (method, sample_size) in
        [("bfs", 1), ("ida-star", 1), ("bidirectional-bfs", 10), ("a-star", 30)]
    {
        let mut boards = sample_by_distance(&PUZZLE_DISTANCES, 30, sample_size);
        boards.extend([unsolvable, leading_zero]);
        let path = format!("solutions/eight-puzzle/{method}.rs");
        TestCase::from_puzzles(&boards).assert_solved_by(&path);
    }
}

#[test]
fn solves_knights() {
    for (method, max_distance) in
        [("iterative-deepening", 11), ("ida-star", 17), ("bidirectional-bfs", 17)]
    {
        let boards = sample_by_distance(&KNIGHTS_DISTANCES, max_distance, 4);
        TestCase::from_knights(&boards).assert_solved_by(&format!("solutions/knights/{method}.rs"));
    }
}

#[test]
fn solves_books() {
    let test_case = TestCase::from_books(&sample_books(25));
    for method in ["ida-star", "cycle-bound", "bidirectional-bfs"] {
        test_case.assert_solved_by(&format!("solutions/book-editing/{method}.rs"));
    }
}

/// `BOOK_DISTANCES` ends at 8 pages, so the answers come from the samples.
#[test]
fn solves_12_pages_with_cycle_bound() {
    for sample in ["full-random", "cycle-bound-2-short"] {
        TestCase::from_files(&format!("samples/book-editing/{sample}"))
            .assert_solved_by("solutions/book-editing/cycle-bound.rs");
    }
}
