//! `generate SEED SIZE`: prints up to 10 boards, at distances 0 to 16 or shuffled.

#[path = "../shared/generator.rs"]
mod generator;
mod state_space;

use generator::{Generator, SplitMix64};
use state_space::model_solution::{GOAL, MAX_MOVES};
use state_space::{State, format_squares};

const MAX_CASE_COUNT: usize = 10;
/// The smallest distance whose answer is -1.
const MIN_UNSOLVED_DISTANCE: usize = MAX_MOVES as usize + 1;
const BEAM_WIDTH: usize = 30;

/// Converts `characters`, as `format_squares` returns them, to a board.
fn parse_squares(characters: &[char]) -> State {
    let mut board = State { black: 0, blank: 0 };
    for (square, &character) in characters.iter().enumerate() {
        if character == '1' {
            board.black |= 1 << square;
        } else if character == '*' {
            board.blank = 1 << square;
        }
    }
    board
}

fn count_misplaced(board: &State) -> usize {
    let mut count = 0;
    for (actual, expected) in format_squares(board).into_iter().zip(format_squares(&GOAL)) {
        if actual != '*' && actual != expected {
            count += 1;
        }
    }
    count
}

fn swap_two_squares(board: &State, random: &mut SplitMix64) -> State {
    let mut squares = format_squares(board);
    squares.swap(random.generate_below(25), random.generate_below(25));
    parse_squares(&squares)
}

fn generate_board(generator: &mut Generator, is_first_case: bool) -> State {
    let distance = generator.choose_difficulty(MIN_UNSOLVED_DISTANCE + 1);
    if distance > MIN_UNSOLVED_DISTANCE {
        let mut squares = format_squares(&GOAL);
        generator.random.shuffle(&mut squares);
        return parse_squares(&squares);
    }
    match generator.random.generate_below(4) {
        0 => generator.run_beam_search(GOAL, distance, count_misplaced, BEAM_WIDTH),
        // These boards are the worst case of IDA*. With several, correct submissions would get TLE.
        1 if is_first_case => {
            generator.run_hill_climbing(GOAL, distance / 4, count_misplaced, swap_two_squares)
        }
        _ => generator.generate_state_at_distance(GOAL, distance),
    }
}

fn main() {
    let mut generator = Generator::from_arguments();
    let case_count = generator.choose_case_count(MAX_CASE_COUNT);
    println!("{case_count}");
    for case_index in 0..case_count {
        let squares = format_squares(&generate_board(&mut generator, case_index == 0));
        for row in squares.chunks(5) {
            println!("{}", String::from_iter(row));
        }
    }
}
