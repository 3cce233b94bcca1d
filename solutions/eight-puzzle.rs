//! The 8-puzzle (Luogu P1379): the minimum number of moves to 123 / 804 / 765, or -1 if unsolvable.
//!
//! **Algorithm.** Bidirectional breadth-first search, on a graph with three reductions:
//!
//! 1. **Two moves a step.** Every second move puts the blank on an edge cell, the middle of a side,
//!    so only those boards are states. A step takes the blank through a corner or the center.
//! 2. **Rotational symmetry.** The goal is a ring of tiles in order. Rotating a board and
//!    relabeling its tiles to match preserves its distance. So every state is rotated to have the
//!    blank at the top, which leaves 20,160 states (`CanonicalState`).
//! 3. **No duplicate detection.** A shortest solution never undoes a step. Nor does it cross the
//!    center in consecutive steps, since the blank would leave the center and return at once.
//!    Without those steps, keeping the few duplicates is cheaper than detecting them (`Layer`).
//!
//! The sum of the two depths grows by one step at a time, so the first intersection is optimal.
//!
//! **Complexity.** At most 14 steps, layers of a few thousand states, and a table of 32 KiB.
//!
//! **Source.** I. Pohl, "Bi-directional search", Machine Intelligence 6 (1971), 127-140.
//!
//! **Verified** against breadth-first search on all 362,880 boards, by `cargo make verify`.

/// The nine cells in row-major order; 0 is the blank.
pub type Board = [u8; 9];

pub const GOAL: Board = [1, 2, 3, 8, 0, 4, 7, 6, 5];
const CENTER: usize = 4;

/// The cell at each ring index. Even indices are edges, and odd ones are corners.
///
/// ```text
/// cells    ring indices   the goal
/// 0 1 2      7 > 0 > 1     1 2 3
///            ^       v
/// 3 4 5      6       2     8 . 4
///            ^       v
/// 6 7 8      5 < 4 < 3     7 6 5
/// ```
const RING: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];

/// A board as eight octal digits. Digit i, from the right, is the tile at ring index i. The blank
/// needs no digit, so its index holds the center tile instead.
///
/// `encode_state` labels each tile with its ring index in the goal: tile 2 has label 0, tile 3 has
/// label 1, and so on. In this example the blank is at index 2, so the center tile, in brackets,
/// is stored there.
///
/// ```text
///  board        labels        ring         the ring, from index 7 down to index 0
/// 2  8  3      0  6  1      0  6  1
/// 1  4  .      7 [2] .      7    [2]       index  7  6  5  4  3  2  1  0
/// 7  6  5      5  4  3      5  4  3        digit  0  7  5  4  3 [2] 1  6    = 0o07543216
/// ```
///
/// Finally, `rotate_state` brings the blank to index 0, at the top. So in every canonical state,
/// digit 0 is the center tile.
type CanonicalState = u32;

/// The canonical state of all four boards that are one move from the goal.
const GOAL_NEIGHBOR: CanonicalState = 0o76543210;

/// Rotates `state` so that `ring_index` becomes index 0, and relabels the tiles to match. For index
/// 2, the board above rotates 90° counterclockwise, and each label decreases by 2, mod 8:
///
/// ```text
///              before         rotated       relabeled
///              0  6  1        1 [2] 3        7 [0] 1
/// the board    7    [2]       6     4        4     2
///              5  4  3        0  7  5        6  5  3
///            0o07543216     0o16075432     0o74653210, its canonical state
///
///              7  0  1        1  2  3        7  0  1
/// the goal     6     2        0     4        6     2
///              5  4  3        7  6  5        5  4  3
/// ```
///
/// The goal maps to itself, so the distance to it is unchanged.
fn rotate_state(state: CanonicalState, ring_index: u32) -> CanonicalState {
    let rotated = (state >> (3 * ring_index) | state << (24 - 3 * ring_index)) & 0o77777777;
    add_to_each_digit(rotated, (8 - ring_index) % 8)
}

/// Adds `amount` to each digit of `state`, mod 8. The top bit of each digit is added separately,
/// with xor, so that no carry crosses into the next digit.
fn add_to_each_digit(state: CanonicalState, amount: u32) -> CanonicalState {
    let addend = amount * 0o11111111;
    let low_bits = (state & 0o33333333) + (addend & 0o33333333);
    let top_bits = (state ^ addend) & 0o44444444;
    low_bits ^ top_bits
}

/// Moves the blank of `state` through the top right corner to index 2. The lowest digits `cba`
/// become `acb`.
fn step_clockwise(state: CanonicalState) -> CanonicalState {
    let moved = (state & 0o77777000) | (state & 0o770) >> 3 | (state & 0o007) << 6;
    rotate_state(moved, 2)
}

/// Moves the blank of `state` through the top left corner to index 6. Inverts `step_clockwise`.
fn step_counterclockwise(state: CanonicalState) -> CanonicalState {
    let rotated = rotate_state(state, 6);
    (rotated & 0o77777000) | (rotated & 0o077) << 3 | (rotated & 0o700) >> 6
}

/// Moves the blank of `state` through the center to the edge at `ring_index`. The center tile moves
/// to index 0, and the tile at `ring_index` becomes the center tile, so the digits only rotate.
fn step_across(state: CanonicalState, ring_index: u32) -> CanonicalState {
    rotate_state(state, ring_index)
}

/// The states at one depth, grouped by the step that produced them.
#[derive(Default)]
struct Layer {
    clockwise: Vec<CanonicalState>,
    across: Vec<CanonicalState>,
    counterclockwise: Vec<CanonicalState>,
}

impl Layer {
    fn get_groups(&self) -> [&[CanonicalState]; 3] {
        [&self.clockwise, &self.across, &self.counterclockwise]
    }

    fn count_states(&self) -> usize {
        self.clockwise.len() + self.across.len() + self.counterclockwise.len()
    }
}

/// Returns the successors of `layer`. By reduction 3, each step applies to two of the groups.
fn expand_layer(layer: &Layer) -> Layer {
    let mut next = Layer::default();
    for group in &[&layer.clockwise, &layer.across] {
        next.clockwise.extend(group.iter().map(|&state| step_clockwise(state)));
    }
    for group in &[&layer.counterclockwise, &layer.across] {
        next.counterclockwise.extend(group.iter().map(|&state| step_counterclockwise(state)));
    }
    for group in &[&layer.clockwise, &layer.counterclockwise] {
        for &ring_index in &[2, 4, 6] {
            next.across.extend(group.iter().map(|&state| step_across(state, ring_index)));
        }
    }
    next
}

/// A bit set of solvable states. The lowest six digits identify a state, since only one order of
/// the other two is solvable. For example, 0o07543216 is bit 6 of byte 0o54321.
struct StateSet {
    bytes: Vec<u8>,
}

impl StateSet {
    fn insert_all(&mut self, layer: &Layer) {
        for group in &layer.get_groups() {
            for &state in group.iter() {
                self.bytes[state as usize / 8 % 0o100000] |= 1 << (state % 8);
            }
        }
    }

    fn contains_any(&self, layer: &Layer) -> bool {
        for group in &layer.get_groups() {
            for &state in group.iter() {
                if self.bytes[state as usize / 8 % 0o100000] & (1 << (state % 8)) != 0 {
                    return true;
                }
            }
        }
        false
    }
}

/// Returns the minimum number of moves from a state in `forward` to the goal.
/// The states must be solvable.
fn search_bidirectionally(mut forward: Layer) -> u32 {
    // In the backward search, the blank reaches `GOAL_NEIGHBOR` from the center.
    let mut backward = Layer { across: vec![GOAL_NEIGHBOR], ..Layer::default() };
    let mut backward_visited = StateSet { bytes: vec![0; 0o100000] };
    backward_visited.insert_all(&backward);
    let mut move_count = 1;
    while !backward_visited.contains_any(&forward) {
        if forward.count_states() <= backward.count_states() {
            forward = expand_layer(&forward);
        } else {
            backward = expand_layer(&backward);
            backward_visited.insert_all(&backward);
        }
        move_count += 2;
    }
    move_count
}

/// Returns the distance from `board`, a permutation of 0..=8, to the goal, or `None` if unsolvable.
pub fn find_min_moves(board: &Board) -> Option<u32> {
    if *board == GOAL {
        return Some(0);
    }
    if !is_solvable(board) {
        return None;
    }
    // The first layer needs the blank on an edge, and the direction from which it arrived.
    let move_count = match RING.iter().position(|&cell| board[cell] == 0) {
        None => solve_from_center(board),
        Some(ring_index) if ring_index % 2 == 1 => solve_from_corner(board, ring_index),
        Some(ring_index) => solve_from_edge(board, ring_index),
    };
    Some(move_count)
}

/// Solves `board`, whose blank is in the center. The first move leads to one of the four edges.
fn solve_from_center(board: &Board) -> u32 {
    let mut layer = Layer::default();
    for &edge in &[0, 2, 4, 6] {
        layer.across.push(encode_after_move(*board, CENTER, edge));
    }
    1 + search_bidirectionally(layer)
}

/// Solves `board`, whose blank is at ring index `corner`. The first move leads to an adjacent edge.
fn solve_from_corner(board: &Board, corner: usize) -> u32 {
    let layer = Layer {
        clockwise: vec![encode_after_move(*board, RING[corner], (corner + 1) % 8)],
        across: Vec::new(),
        counterclockwise: vec![encode_after_move(*board, RING[corner], corner - 1)],
    };
    1 + search_bidirectionally(layer)
}

/// Solves `board`, whose blank is at ring index `edge`. With no previous step, all five apply.
fn solve_from_edge(board: &Board, edge: usize) -> u32 {
    let start = encode_state(*board, edge);
    if start == GOAL_NEIGHBOR {
        return 1;
    }
    let layer = Layer {
        clockwise: vec![step_clockwise(start)],
        across: vec![step_across(start, 2), step_across(start, 4), step_across(start, 6)],
        counterclockwise: vec![step_counterclockwise(start)],
    };
    2 + search_bidirectionally(layer)
}

/// Encodes `board` after its blank moves from `blank_cell` to ring index `edge`.
fn encode_after_move(mut board: Board, blank_cell: usize, edge: usize) -> CanonicalState {
    board.swap(blank_cell, RING[edge]);
    encode_state(board, edge)
}

/// Encodes `board`, whose blank is at ring index `edge`.
fn encode_state(mut board: Board, edge: usize) -> CanonicalState {
    board.swap(CENTER, RING[edge]);
    let mut digits = 0;
    for (ring_index, &cell) in RING.iter().enumerate() {
        // In the goal, tile 2 is at index 0, tile 3 at index 1, and tile 1 at index 7.
        let label = (u32::from(board[cell]) + 6) % 8;
        digits |= label << (3 * ring_index);
    }
    rotate_state(digits, edge as u32)
}

/// Returns whether `board` has the goal's inversion parity, which no move changes.
fn is_solvable(board: &Board) -> bool {
    count_inversions(board) % 2 == count_inversions(&GOAL) % 2
}

/// Counts the pairs of tiles on `board` in which the larger precedes the smaller.
fn count_inversions(board: &Board) -> u32 {
    let mut inversion_count = 0;
    for (cell, &tile) in board.iter().enumerate() {
        for &later_tile in &board[cell + 1..] {
            if later_tile != 0 && later_tile < tile {
                inversion_count += 1;
            }
        }
    }
    inversion_count
}

// ---- The algorithm ends here. The rest is input and output. ----

use std::io::{self, Read, Write};
use std::iter::Peekable;
use std::process;
use std::str::Chars;

fn main() {
    process_input(|_, board| match find_min_moves(board) {
        Some(move_count) => format!("{}\n", move_count),
        None => "-1\n".to_string(),
    });
}

/// Prints `solve_case(case, board)` for each case on stdin. Exits with code 1 on invalid input.
/// Public so that the explainer can reuse the parser.
pub fn process_input(solve_case: impl Fn(u32, &Board) -> String) {
    let mut input = Vec::new();
    if let Err(error) = io::stdin().read_to_end(&mut input) {
        exit_with_error(&format!("cannot read stdin: {}", error));
    }
    let mut output = String::new();
    let result = solve_cases(&String::from_utf8_lossy(&input), solve_case, &mut output);
    if let Err(error) = io::stdout().write_all(output.as_bytes()) {
        exit_with_error(&format!("cannot write stdout: {}", error));
    }
    if let Err(message) = result {
        exit_with_error(&message);
    }
}

fn exit_with_error(message: &str) -> ! {
    eprintln!("{}", message);
    process::exit(1)
}

/// Appends the result of `solve_case` to `output` for each case of `input`, up to the first error.
fn solve_cases(
    input: &str,
    solve_case: impl Fn(u32, &Board) -> String,
    output: &mut String,
) -> Result<(), String> {
    let text = input.trim_end_matches(|character| is_separator(character) || character == CTRL_Z);
    if text.is_empty() {
        return Err("case 1: empty input: expected a board".to_string());
    }
    let mut characters = text.chars().peekable();
    let mut case = 0;
    while characters.peek().is_some() {
        case += 1;
        let board =
            read_board(&mut characters).map_err(|error| format!("case {}: {}", case, error))?;
        if !is_solvable(&board) {
            let count = count_inversions(&board);
            eprintln!("case {}: unsolvable board with {} inversions: expected odd", case, count);
        }
        output.push_str(&solve_case(case, &board));
    }
    if !has_canonical_format(input) {
        eprintln!("noncanonical input: expected one line of 9 digits without spaces");
    }
    Ok(())
}

/// Returns whether `input` has the statement's format. Other programs may misread any other
/// format, so the caller prints a warning, which stops `judge answer` from saving the test case.
fn has_canonical_format(input: &str) -> bool {
    input.trim_start_matches(BYTE_ORDER_MARK).trim_matches(is_ascii_separator).len() == 9
}

fn read_board(characters: &mut Peekable<Chars>) -> Result<Board, String> {
    let mut board = [0; 9];
    let (mut digit_count, mut line_length) = (0, 0);
    while digit_count < 9 {
        match characters.next() {
            Some(digit @ '0'..='8') => {
                board[digit_count] = digit as u8 - b'0';
                digit_count += 1;
                line_length += 1;
            }
            Some('\n') | Some('\r') => {
                if line_length > 1 && digit_count % 3 != 0 {
                    return Err(format!("line has {} digits: expected rows of 3", line_length));
                }
                line_length = 0;
            }
            Some(character) if is_separator(character) => {}
            Some(character) => return Err(format_unexpected_character(character, "0 to 8")),
            None => return Err(format!("end of input after {} digits: expected 9", digit_count)),
        }
    }
    let next_character = *characters.peek().unwrap_or(&' ');
    if !is_separator(next_character) {
        return Err(format_unexpected_character(next_character, "the end of the board"));
    }
    if !board.contains(&0) {
        return Err("board has no blank (0): expected 0 to 8 once each".to_string());
    }
    for cell in 1..9 {
        if board[..cell].contains(&board[cell]) {
            return Err(format!("duplicate digit {}: expected 0 to 8 once each", board[cell]));
        }
    }
    Ok(board)
}

/// Terminates the input of a Windows console.
const CTRL_Z: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Returns whether `character` is a separator in the canonical format.
fn is_ascii_separator(character: char) -> bool {
    character.is_ascii_whitespace() || character == CTRL_Z
}

/// Returns whether `character` is whitespace, or an invisible mark from an editor or a web page.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK || character == ZERO_WIDTH_SPACE
}

fn format_unexpected_character(character: char, expected: &str) -> String {
    match character {
        '\0' | '\u{fffd}' => "invalid input encoding: expected UTF-8".to_string(),
        _ => format!("invalid character {:?}: expected {}", character, expected),
    }
}
