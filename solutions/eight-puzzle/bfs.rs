//! The 8-puzzle by breadth-first search.
//!
//! Algorithm: a queue expands boards in the order of their discovery. A map from each board,
//! encoded as a nine-digit integer, to its distance prevents repeated visits.
//!
//! Complexity: time and memory for up to 181,440 boards, the number reachable from any start.
//!
//! Optimality: every board at distance d is queued before any board at distance d + 1, so a board
//! is first discovered by a shortest path. If the queue becomes empty, the goal is unreachable.

use std::collections::{HashMap, VecDeque};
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

/// Encodes `board` in base 10: the goal becomes 123,804,765.
fn encode_board(board: &Board) -> u32 {
    let mut key = 0;
    for &tile in board {
        key = key * 10 + tile as u32;
    }
    key
}

/// Decodes exactly nine digits of `key`, since a blank in the first cell is a leading zero.
fn decode_board(mut key: u32) -> Board {
    let mut board = [0; 9];
    for cell in (0..9).rev() {
        board[cell] = (key % 10) as u8;
        key /= 10;
    }
    board
}

/// Returns the distance from `start` to the goal, or -1 if it is unsolvable.
fn find_min_moves(start: Board, visit_count: &mut u64) -> i32 {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::new();
    distances.insert(encode_board(&start), 0);
    queue.push_back(encode_board(&start));
    *visit_count += 1;
    while let Some(key) = queue.pop_front() {
        let board = decode_board(key);
        let move_count = distances[&key];
        if board == GOAL {
            return move_count;
        }
        let blank = find_blank(&board);
        for &cell in NEIGHBORS[blank] {
            let mut next = board;
            next.swap(blank, cell);
            let next_key = encode_board(&next);
            if distances.contains_key(&next_key) {
                continue;
            }
            distances.insert(next_key, move_count + 1);
            queue.push_back(next_key);
            *visit_count += 1;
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
