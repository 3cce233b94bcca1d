//! The 8-puzzle by A*.
//!
//! Algorithm: a priority queue yields the board with the lowest f = g + h, where g is the number of
//! moves from the start and h is the heuristic. Here h is the Manhattan distance of each tile from
//! its goal cell, summed. Cantor expansion ranks the boards 0..9!, so an array stores each best g.
//!
//! Complexity: only boards with f at most the answer are expanded. An unsolvable board expands all
//! 181,440 reachable ones.
//!
//! Optimality: a move shifts one tile by one cell, so h is admissible (it never overestimates), and
//! the goal is popped before any longer path to it. A board's g is final only when it is *popped*:
//! a shorter path to a queued board may still be found.

use std::collections::BinaryHeap;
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
/// The goal cell of each tile.
const GOAL_CELLS: [i32; 9] = [4, 0, 1, 2, 5, 8, 7, 6, 3];
const PERMUTATION_COUNT: usize = 362_880;
const INFINITY: i32 = 1000;

fn find_blank(board: &Board) -> usize {
    let mut cell = 0;
    while board[cell] != 0 {
        cell += 1;
    }
    cell
}

fn compute_manhattan_distance(board: &Board) -> i32 {
    let mut sum = 0;
    for cell in 0..9 {
        let tile = board[cell as usize];
        if tile != 0 {
            let goal_cell = GOAL_CELLS[tile as usize];
            sum += (cell / 3 - goal_cell / 3).abs() + (cell % 3 - goal_cell % 3).abs();
        }
    }
    sum
}

/// Returns the lexicographic rank of `board`. Each cell gives one digit, the number of smaller
/// tiles after it, and the digits have the bases 9, 8, ..., 1. With three cells, `2 0 1` has the
/// digits 2, 0, 0, so its rank is (2 * 2 + 0) * 1 + 0 = 4.
fn rank_permutation(board: &Board) -> usize {
    let mut rank = 0;
    for cell in 0..9 {
        let mut smaller_count = 0;
        for later_cell in cell + 1..9 {
            if board[later_cell] < board[cell] {
                smaller_count += 1;
            }
        }
        rank = rank * (9 - cell) + smaller_count;
    }
    rank
}

/// Returns the distance from `start` to the goal, or -1 if it is unsolvable.
fn find_min_moves(start: Board, visit_count: &mut u64) -> i32 {
    let mut best_costs = vec![INFINITY; PERMUTATION_COUNT];
    // Entries are (-f, g, board), since this is a max-heap like C++'s priority_queue.
    let mut queue = BinaryHeap::new();
    best_costs[rank_permutation(&start)] = 0;
    queue.push((-compute_manhattan_distance(&start), 0, start));
    *visit_count += 1;
    while let Some((_, move_count, board)) = queue.pop() {
        if move_count > best_costs[rank_permutation(&board)] {
            continue; // A stale entry: this board was already expanded with a lower g.
        }
        if board == GOAL {
            return move_count;
        }
        let blank = find_blank(&board);
        for &cell in NEIGHBORS[blank] {
            let mut next = board;
            next.swap(blank, cell);
            let rank = rank_permutation(&next);
            if move_count + 1 < best_costs[rank] {
                best_costs[rank] = move_count + 1;
                let f_score = move_count + 1 + compute_manhattan_distance(&next);
                queue.push((-f_score, move_count + 1, next));
                *visit_count += 1;
            }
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
