//! SCOI2005 knights by bidirectional breadth-first search.
//!
//! Algorithm: find every board within 7 moves of the goal and every board within 8 of the start,
//! and intersect the two sets.
//!
//! Complexity: two searches of half the depth, even for an easy board. One search to depth 15 would
//! store 1,671,855 boards.
//!
//! Optimality: any solution of at most 15 moves passes a board that is at most 8 from its start and
//! at most 7 from its end, and both searches compute exact distances.

use std::collections::HashMap;
use std::io::{self, Read};
use std::process;

/// The characters of the 25 squares, in row-major order.
type Board = Vec<u8>;

const GOAL: &[u8] = b"111110111100*110000100000";
/// The (row, column) offset of each knight move.
const KNIGHT_OFFSETS: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// A board as a hash map key. `derive` generates the code that copies, compares and hashes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BoardKey {
    /// Bit 5 * row + column is set for each black knight. A board that begins with `11010` has
    /// bits 0, 1 and 3 set, and bits 2 and 4 clear.
    black: u32,
    blank_row: i32,
    blank_column: i32,
}

fn get_square_bit(row: i32, column: i32) -> u32 {
    1 << (5 * row + column)
}

fn encode_board(board: &[u8]) -> BoardKey {
    let mut key = BoardKey { black: 0, blank_row: 0, blank_column: 0 };
    for row in 0..5 {
        for column in 0..5 {
            let character = board[(5 * row + column) as usize];
            if character == b'1' {
                key.black += get_square_bit(row, column);
            } else if character == b'*' {
                key.blank_row = row;
                key.blank_column = column;
            }
        }
    }
    key
}

fn list_neighbors(key: BoardKey) -> Vec<BoardKey> {
    let mut neighbors = Vec::new();
    for &(row_offset, column_offset) in &KNIGHT_OFFSETS {
        let row = key.blank_row + row_offset;
        let column = key.blank_column + column_offset;
        if (0..5).contains(&row) && (0..5).contains(&column) {
            let mut black = key.black;
            // Only a black knight has a bit to move.
            if black & get_square_bit(row, column) != 0 {
                black -= get_square_bit(row, column);
                black += get_square_bit(key.blank_row, key.blank_column);
            }
            neighbors.push(BoardKey { black, blank_row: row, blank_column: column });
        }
    }
    neighbors
}

/// Returns the distance from `start` to every board within `depth` moves.
fn compute_distances(start: BoardKey, depth: i32) -> HashMap<BoardKey, i32> {
    let mut distances = HashMap::new();
    distances.insert(start, 0);
    let mut layer = vec![start];
    for move_count in 1..=depth {
        let mut next_layer = Vec::new();
        for key in layer {
            for next in list_neighbors(key) {
                if distances.contains_key(&next) {
                    continue;
                }
                distances.insert(next, move_count);
                next_layer.push(next);
            }
        }
        layer = next_layer;
    }
    distances
}

/// Returns the distance from `board` to the goal, or -1 if it is above 15.
fn find_min_moves(board: Board, visit_count: &mut usize) -> i32 {
    let from_start = compute_distances(encode_board(&board), 8);
    let from_goal = compute_distances(encode_board(GOAL), 7);
    *visit_count += from_start.len() + from_goal.len();
    let mut min_moves = -1;
    for (key, backward_distance) in from_goal {
        if let Some(forward_distance) = from_start.get(&key) {
            let move_count = forward_distance + backward_distance;
            if min_moves == -1 || move_count < min_moves {
                min_moves = move_count;
            }
        }
    }
    min_moves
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
