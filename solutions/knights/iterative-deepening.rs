//! SCOI2005 knights by iterative deepening, with no estimate at all.
//!
//! Idea: try every sequence of 0 jumps, then of 1, and so on up to 15, depth first.
//!
//! Cost: next to no memory, but each further jump triples the time, to some 60 million visits
//! for one hard board. Compare `ida-star.rs`, which adds only an estimate.
//! Too slow by nature: the judge expects TLE here.
//!
//! Optimal because every shorter length has been tried in full before a longer one.

use std::io::{self, Read};
use std::process;

/// The 25 squares, row by row, as in the input.
type Board = [u8; 25];

const GOAL: Board = *b"111110111100*110000100000";
const MOST_MOVES: usize = 15;

/// For each square, the squares one jump away.
fn jump_table() -> Vec<Vec<usize>> {
    let is_jump = |a: i32, b: i32| ((a / 5 - b / 5) * (a % 5 - b % 5)).abs() == 2;
    (0..25).map(|a| (0..25).filter(|&b| is_jump(a, b)).map(|b| b as usize).collect()).collect()
}

/// Whether exactly `moves_left` jumps reach the goal. The blank has just left `previous`.
fn search(
    board: &mut Board,
    blank: usize,
    previous: usize,
    moves_left: usize,
    jumps: &[Vec<usize>],
) -> bool {
    if moves_left == 0 {
        return *board == GOAL;
    }
    // Undoing the last jump is never part of a shortest solution.
    jumps[blank].iter().filter(|&&square| square != previous).any(|&square| {
        board.swap(blank, square);
        let found = search(board, square, blank, moves_left - 1, jumps);
        board.swap(blank, square);
        found
    })
}

fn fewest_moves(mut board: Board) -> Option<usize> {
    let blank = board.iter().position(|&square| square == b'*')?;
    let jumps = jump_table();
    (0..=MOST_MOVES).find(|&limit| search(&mut board, blank, blank, limit, &jumps))
}

/// A count, then that many boards. `None` if anything is malformed.
fn read_cases(text: &str) -> Option<Vec<Board>> {
    let mut words = text.split_whitespace();
    let count: usize = words.next()?.parse().ok()?;
    if words.clone().any(|word| ![1, 5, 25].contains(&word.len())) {
        return None; // Not a square, a row or a board.
    }
    let squares: Vec<u8> = words.flat_map(str::bytes).collect();
    let mut boards = Vec::new();
    for squares in squares.chunks(25) {
        let number_of = |symbol| squares.iter().filter(|&&square| square == symbol).count();
        if (number_of(b'0'), number_of(b'1'), number_of(b'*')) != (12, 12, 1) {
            return None;
        }
        let mut board = [0; 25];
        board.copy_from_slice(squares);
        boards.push(board);
    }
    Some(boards).filter(|boards| boards.len() == count)
}

fn main() {
    let mut text = String::new();
    let is_text = io::stdin().read_to_string(&mut text).is_ok();
    // Windows editors add a byte-order mark, and consoles a Ctrl-Z.
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a');
    let cases = read_cases(text).filter(|_| is_text).unwrap_or_else(|| {
        eprintln!("expected T, then T boards of twelve 0, twelve 1 and one *, as UTF-8 text");
        process::exit(1)
    });
    for board in cases {
        println!("{}", fewest_moves(board).map_or(-1, |moves| moves as i32));
    }
}
