//! The 8-puzzle by IDA*: iterative deepening with a heuristic.
//!
//! Algorithm: search depth first with a limit of 0, 1, 2, ... moves, and backtrack when there are
//! more misplaced tiles than remaining moves.
//!
//! Complexity: negligible memory, but boards are visited repeatedly. The search would not terminate
//! on an unsolvable board, so a parity test comes first.
//!
//! Optimality: a move corrects at most one tile, so the heuristic is admissible (it never
//! overestimates), and the limits are tried in increasing order. Counting the blank as a tile would
//! overestimate.

use std::io::{self, Read};
use std::process;

/// The nine cells in row-major order; 0 is the blank.
type Board = [u8; 9];

const GOAL: Board = [1, 2, 3, 8, 0, 4, 7, 6, 5];
/// The adjacent cells of each cell.
const NEIGHBORS: [&[usize]; 9] = [
    &[1, 3],
    &[0, 2, 4],
    &[1, 5],
    &[0, 4, 6],
    &[1, 3, 5, 7],
    &[2, 4, 8],
    &[3, 7],
    &[4, 6, 8],
    &[5, 7],
];

fn find_blank(board: &Board) -> usize {
    let mut cell = 0;
    while board[cell] != 0 {
        cell += 1;
    }
    cell
}

fn count_misplaced(board: &Board) -> i32 {
    let mut count = 0;
    for cell in 0..9 {
        if board[cell] != 0 && board[cell] != GOAL[cell] {
            count += 1;
        }
    }
    count
}

/// Counts the pairs of tiles on `board` in which the larger precedes the smaller. A move changes
/// the count by 0 or 2, and any two boards whose counts have the same parity are connected.
fn count_inversions(board: &Board) -> i32 {
    let mut count = 0;
    for cell in 0..9 {
        for later_cell in cell + 1..9 {
            if board[later_cell] != 0 && board[later_cell] < board[cell] {
                count += 1;
            }
        }
    }
    count
}

/// Returns whether at most `limit` moves solve `board`. The blank has moved from cell `previous`
/// to cell `blank`.
fn can_reach_goal(
    board: &mut Board,
    blank: usize,
    previous: usize,
    limit: i32,
    visit_count: &mut u64,
) -> bool {
    *visit_count += 1;
    let heuristic = count_misplaced(board);
    if heuristic == 0 {
        return true;
    }
    if heuristic > limit {
        return false;
    }
    for &cell in NEIGHBORS[blank] {
        if cell == previous {
            continue; // Undoing the last move is never part of a shortest solution.
        }
        board.swap(blank, cell);
        let is_solved = can_reach_goal(board, cell, blank, limit - 1, visit_count);
        board.swap(blank, cell);
        if is_solved {
            return true;
        }
    }
    false
}

/// Returns the distance from `board` to the goal, or -1 if it is unsolvable.
fn find_min_moves(mut board: Board, visit_count: &mut u64) -> i32 {
    if count_inversions(&board) % 2 != count_inversions(&GOAL) % 2 {
        return -1;
    }
    let blank = find_blank(&board);
    let mut limit = 0;
    while !can_reach_goal(&mut board, blank, blank, limit, visit_count) {
        limit += 1;
    }
    limit
}

// The algorithm ends here. The rest is input and output.

/// Unless `is_valid`, prints an error with `actual` and `expected`, and exits with code 1.
fn require_valid_input(is_valid: bool, actual: &str, expected: &str) {
    if !is_valid {
        eprintln!("invalid {}: expected {}", actual, expected);
        process::exit(1);
    }
}

fn main() {
    let mut text = String::new();
    require_valid_input(io::stdin().read_to_string(&mut text).is_ok(), "input encoding", "UTF-8");
    // Windows editors add a byte-order mark, and Windows consoles add Ctrl-Z.
    text = text.replace(&['\u{feff}', '\x1a'][..], " ");
    let mut digits = Vec::new();
    for token in text.split_whitespace() {
        let is_valid = [1, 3, 9].contains(&token.len());
        require_valid_input(is_valid, &format!("token {:?}", token), "1, 3 or 9 digits");
        digits.extend(token.bytes());
    }
    require_valid_input(!digits.is_empty(), "empty input", "a board");
    let mut visit_count = 0;
    for (index, cells) in digits.chunks(9).enumerate() {
        let mut sorted = cells.to_vec();
        sorted.sort();
        let actual = format!("board {:?}", String::from_utf8_lossy(cells));
        require_valid_input(sorted == b"012345678", &actual, "0 to 8 once each");
        let mut board = [0; 9];
        for cell in 0..9 {
            board[cell] = cells[cell] - b'0';
        }
        let move_count = find_min_moves(board, &mut visit_count);
        if move_count == -1 {
            eprintln!("case {}: unsolvable {}", index + 1, actual);
        }
        println!("{}", move_count);
    }
    eprintln!("states visited: {}", visit_count);
}
