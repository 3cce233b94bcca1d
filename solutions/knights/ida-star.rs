//! SCOI2005 knights by IDA*: iterative deepening with a heuristic.
//!
//! Algorithm: search depth first with a limit of 0, 1, ..., 15 moves, and backtrack when there are
//! more misplaced knights than remaining moves.
//!
//! Complexity: negligible memory, and on a hard board a small fraction of the visits of
//! `iterative-deepening.rs`. The fewer knights are misplaced, the less the heuristic prunes.
//!
//! Optimality: a move corrects at most one knight, so the heuristic is admissible (it never
//! overestimates), and the limits are tried in increasing order. Counting the blank would
//! overestimate, since the last move corrects two squares.

use std::io::{self, Read};
use std::process;

/// The characters of the 25 squares, in row-major order.
type Board = Vec<u8>;

const GOAL: &[u8] = b"111110111100*110000100000";
const MAX_MOVES: i32 = 15;
/// The (row, column) offset of each knight move.
const KNIGHT_OFFSETS: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn find_blank(board: &Board) -> usize {
    let mut square = 0;
    while board[square] != b'*' {
        square += 1;
    }
    square
}

fn list_knight_moves(square: usize) -> Vec<usize> {
    let mut squares = Vec::with_capacity(8);
    for &(row_offset, column_offset) in &KNIGHT_OFFSETS {
        let row = square as i32 / 5 + row_offset;
        let column = square as i32 % 5 + column_offset;
        if (0..5).contains(&row) && (0..5).contains(&column) {
            squares.push((5 * row + column) as usize);
        }
    }
    squares
}

fn count_misplaced(board: &Board) -> i32 {
    let mut count = 0;
    for square in 0..25 {
        if board[square] != b'*' && board[square] != GOAL[square] {
            count += 1;
        }
    }
    count
}

/// Returns whether at most `limit` moves solve `board`. The blank has moved from square `previous`
/// to square `blank`.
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
    for square in list_knight_moves(blank) {
        if square == previous {
            continue; // Undoing the last move is never part of a shortest solution.
        }
        board.swap(blank, square);
        let is_solved = can_reach_goal(board, square, blank, limit - 1, visit_count);
        board.swap(blank, square);
        if is_solved {
            return true;
        }
    }
    false
}

/// Returns the distance from `board` to the goal, or -1 if it is above 15.
fn find_min_moves(mut board: Board, visit_count: &mut u64) -> i32 {
    let blank = find_blank(&board);
    for limit in 0..=MAX_MOVES {
        if can_reach_goal(&mut board, blank, blank, limit, visit_count) {
            return limit;
        }
    }
    -1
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
    let mut tokens = text.split_whitespace();
    let count_token = tokens.next().unwrap_or("");
    let mut squares = Vec::new();
    for token in tokens {
        let is_valid = [1, 5, 25].contains(&token.len());
        require_valid_input(is_valid, &format!("row {:?}", token), "5 squares");
        squares.extend(token.bytes());
    }
    let is_valid = count_token.parse() == Ok(squares.len() / 25);
    require_valid_input(is_valid, &format!("case count {:?}", count_token), "the number of boards");
    let mut visit_count = 0;
    for board in squares.chunks(25) {
        let mut sorted = board.to_vec();
        sorted.sort();
        let is_valid = sorted == b"*000000000000111111111111";
        let actual = format!("board {:?}", String::from_utf8_lossy(board));
        require_valid_input(is_valid, &actual, "twelve 0, twelve 1 and one *");
        println!("{}", find_min_moves(board.to_vec(), &mut visit_count));
    }
    eprintln!("states visited: {}", visit_count);
}
