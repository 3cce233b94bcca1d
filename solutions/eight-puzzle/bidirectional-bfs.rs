//! The 8-puzzle by bidirectional breadth-first search.
//!
//! Algorithm: expand one search from the start and one from the goal, a whole layer at a time,
//! until they intersect. Moves are reversible, so both searches use the same ones.
//!
//! Complexity: two searches of half the depth, which store far fewer boards than one of full depth.
//! An unsolvable board costs more, since one search must exhaust its reachable boards.
//!
//! Optimality: while searches of depths a and b are disjoint, every solution is longer than a + b.
//! So an intersection in the next layer is a solution of exactly a + b + 1 moves. Alternating after
//! each board, instead of each layer, would break this invariant.

use std::collections::HashSet;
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

/// The state of one search direction.
struct Frontier {
    visited: HashSet<Board>,
    /// The visited boards at the current depth.
    layer: Vec<Board>,
}

fn create_frontier(board: Board) -> Frontier {
    let mut visited = HashSet::new();
    visited.insert(board);
    Frontier { visited, layer: vec![board] }
}

/// Expands `frontier` by one layer. Returns whether it reaches a state that `other` has visited.
fn expand_frontier(frontier: &mut Frontier, other: &Frontier) -> bool {
    let mut next_layer = Vec::new();
    for &board in &frontier.layer {
        let blank = find_blank(&board);
        for &cell in NEIGHBORS[blank] {
            let mut next = board;
            next.swap(blank, cell);
            if other.visited.contains(&next) {
                return true;
            }
            let is_new = frontier.visited.insert(next);
            if is_new {
                next_layer.push(next);
            }
        }
    }
    frontier.layer = next_layer;
    false
}

/// Returns the distance from `start` to the goal, or -1 if it is unsolvable.
fn find_min_moves(start: Board, visit_count: &mut usize) -> i32 {
    let mut forward = create_frontier(start);
    let mut backward = create_frontier(GOAL);
    let mut has_intersection = start == GOAL;
    let mut move_count = 0;
    while !has_intersection && !forward.layer.is_empty() && !backward.layer.is_empty() {
        move_count += 1;
        // The smaller layer is cheaper to expand.
        if forward.layer.len() <= backward.layer.len() {
            has_intersection = expand_frontier(&mut forward, &backward);
        } else {
            has_intersection = expand_frontier(&mut backward, &forward);
        }
    }
    *visit_count += forward.visited.len() + backward.visited.len();
    if has_intersection { move_count } else { -1 }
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
