//! Parses the output of `judge explain`, and checks each move against the oracle.

use std::iter;

use crate::expected_distances::{
    BOOK_DISTANCES, KNIGHTS_DISTANCES, PUZZLE_DISTANCES, TestCase, list_hardest_books,
    sample_books, sample_by_distance,
};
use crate::oracle::{self, Distances};
use crate::support::{EXIT_SUCCESS, TestDirectory, run_with_stdin};

/// The number of columns for one cell or page.
const CELL_WIDTH: usize = 3;
const GUTTER_WIDTH: usize = 4;
const LABEL_WIDTH: usize = 8;

/// Runs `judge explain` for `problem` on `input`, and returns the output for each of its
/// `case_count` cases. Asserts that it succeeds within 80 columns.
fn explain_cases(problem: &str, input: &str, case_count: usize) -> Vec<String> {
    let directory = TestDirectory::with_bundled_problem(problem);
    let output =
        run_with_stdin(&mut directory.create_command(&format!("explain {problem}")), input);
    assert!(output.assert_exit_code(EXIT_SUCCESS).stdout.lines().all(|line| line.len() <= 80));
    let explanations: Vec<_> = output.stdout.split("Case ").skip(1).map(String::from).collect();
    assert_eq!(explanations.len(), case_count);
    explanations
}

struct Frame<const CELL_COUNT: usize> {
    board: [u8; CELL_COUNT],
    marked_cells: Vec<usize>,
}

/// Parses the boards of `explanation`. A `.` becomes `blank`.
fn parse_frames<const CELL_COUNT: usize>(explanation: &str, blank: u8) -> Vec<Frame<CELL_COUNT>> {
    let side_length = CELL_COUNT.isqrt();
    let mut frames = Vec::new();
    // The first paragraph is the heading. Each other paragraph starts with a line of titles.
    for paragraph in explanation.trim_end().split("\n\n").skip(1) {
        let rows: Vec<&[u8]> = paragraph.lines().skip(1).map(str::as_bytes).collect();
        for frame_offset in (0..rows[0].len()).step_by(CELL_WIDTH * side_length + GUTTER_WIDTH) {
            let mut frame = Frame { board: [0; CELL_COUNT], marked_cells: Vec::new() };
            for cell in 0..CELL_COUNT {
                let (row, column) = (cell / side_length, cell % side_length);
                let text = &rows[row][frame_offset + CELL_WIDTH * column..];
                frame.board[cell] = if text[1] == b'.' { blank } else { text[1] };
                if text[0] == b'[' {
                    frame.marked_cells.push(cell);
                }
            }
            frames.push(frame);
        }
    }
    frames
}

/// Asserts that `explanation` shows a shortest path from `start`, and marks each moved piece.
fn assert_shortest_path<const CELL_COUNT: usize>(
    explanation: &str,
    start: [u8; CELL_COUNT],
    blank: u8,
    distances: &Distances<[u8; CELL_COUNT]>,
    list_neighbors: fn(&[u8; CELL_COUNT]) -> Vec<[u8; CELL_COUNT]>,
) {
    let frames = parse_frames(explanation, blank);
    let move_count = usize::from(distances[&start]);
    assert!(explanation.contains(&format!(": {move_count} move")), "{explanation}");
    assert_eq!(frames.len(), move_count + 1, "{explanation}");
    assert_eq!(frames[0].board, start, "{explanation}");
    assert!(frames[0].marked_cells.is_empty(), "{explanation}");
    assert_eq!(distances[&frames[move_count].board], 0, "{explanation}");
    for (before, after) in frames.iter().zip(&frames[1..]) {
        assert!(list_neighbors(&before.board).contains(&after.board), "{explanation}");
        let destination = before.board.iter().position(|&character| character == blank).unwrap();
        assert_eq!(after.marked_cells, [destination], "{explanation}");
    }
}

#[test]
fn prints_shortest_puzzle_path() {
    let boards = sample_by_distance(&PUZZLE_DISTANCES, 30, 3);
    let input = TestCase::from_puzzles(&boards).input;
    for (explanation, board) in
        iter::zip(explain_cases("eight-puzzle", &input, boards.len()), boards)
    {
        assert_shortest_path(&explanation, board, b'0', &PUZZLE_DISTANCES, oracle::list_slides);
    }
}

#[test]
fn reports_unsolvable_puzzle() {
    assert!(explain_cases("eight-puzzle", "213804765", 1)[0].contains("no solution"));
}

#[test]
fn rejects_truncated_puzzle() {
    TestDirectory::with_bundled_problem("eight-puzzle")
        .write_file("truncated.in", "21380")
        .run_judge("explain eight-puzzle truncated.in")
        .assert_internal_error(&["end of input after 5 digits"]);
}

#[test]
fn prints_shortest_knights_path_within_15_moves() {
    let boards = sample_by_distance(&KNIGHTS_DISTANCES, 16, 3);
    let explanations =
        explain_cases("knights", &TestCase::from_knights(&boards).input, boards.len());
    for (explanation, board) in iter::zip(&explanations, boards) {
        if KNIGHTS_DISTANCES[&board] == 16 {
            assert!(explanation.contains("no solution within 15 moves"), "{explanation}");
        } else {
            assert_shortest_path(explanation, board, b'*', &KNIGHTS_DISTANCES, oracle::list_jumps);
        }
    }
}

fn parse_pages(row: &str) -> Vec<u8> {
    let text = row[LABEL_WIDTH..].replace(['[', ']'], " ");
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// Returns the index of the gap at which `marker` appears in `row`.
fn find_marked_gap(row: &str, marker: char) -> usize {
    (row.find(marker).unwrap() - LABEL_WIDTH) / CELL_WIDTH
}

/// Asserts that `explanation` shows `move_count` moves that sort `pages`.
fn assert_sorts_pages(explanation: &str, mut pages: Vec<u8>, move_count: u8) {
    // The heading and an empty line precede two rows for each move, then the sorted pages.
    let rows: Vec<&str> = explanation.trim_end().lines().skip(2).collect();
    let (moves, [sorted_row]) = rows.as_chunks() else { panic!("no final row in {explanation}") };
    assert_eq!(moves.len(), usize::from(move_count), "{explanation}");
    for [cut_row, paste_row] in moves {
        assert_eq!(parse_pages(cut_row), pages, "{explanation}");
        let (start, end) = (find_marked_gap(cut_row, '['), find_marked_gap(cut_row, ']'));
        let block: Vec<u8> = pages.drain(start..end).collect();
        let mut paste_gap = find_marked_gap(paste_row, '^');
        if paste_gap > end {
            paste_gap -= block.len();
        }
        pages.splice(paste_gap..paste_gap, block);
    }
    assert!(pages.is_sorted(), "{explanation}");
    assert_eq!(parse_pages(sorted_row), pages, "{explanation}");
}

#[test]
fn prints_shortest_book_path() {
    let books = sample_books(3);
    let explanations =
        explain_cases("book-editing", &TestCase::from_books(&books).input, books.len());
    for (explanation, book) in iter::zip(explanations, books) {
        let pages = oracle::get_pages(&book);
        assert_sorts_pages(&explanation, pages.to_vec(), BOOK_DISTANCES[pages.len()][&book]);
    }
}

/// The model solution returns the upper bound without a search, so the path shows that it holds.
#[test]
fn prints_book_path_at_upper_bound() {
    let books = list_hardest_books();
    let input = TestCase::from_book_distances(books.clone()).input;
    let explanations = explain_cases("book-editing", &input, books.len());
    for (explanation, (pages, distance)) in iter::zip(explanations, books) {
        assert_sorts_pages(&explanation, pages, distance);
    }
}
