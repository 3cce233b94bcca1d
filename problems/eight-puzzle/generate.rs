//! `generate SEED SIZE`: prints one solvable board, from distance 0 at size 1 to 30 at size 60.

#[allow(dead_code)]
#[path = "../shared/generator.rs"]
mod generator;
mod state_space;

use generator::{Generator, SplitMix64};
use state_space::model_solution::GOAL;
use state_space::{State, compute_cell_distance};

const MAX_DISTANCE: usize = 30;
const BEAM_WIDTH: usize = 30;

fn count_misplaced(board: &State) -> usize {
    let mut count = 0;
    for cell in 0..9 {
        if board[cell] != 0 && board[cell] != GOAL[cell] {
            count += 1;
        }
    }
    count
}

fn compute_manhattan_distance(board: &State) -> usize {
    let mut sum = 0;
    for (cell, &tile) in board.iter().enumerate() {
        for (goal_cell, &goal_tile) in GOAL.iter().enumerate() {
            if tile != 0 && tile == goal_tile {
                sum += compute_cell_distance(cell, goal_cell);
            }
        }
    }
    sum
}

/// Swaps two random pairs of cells of `board`. A single swap of tiles would make it unsolvable.
fn swap_two_pairs(board: &State, random: &mut SplitMix64) -> State {
    let mut next = *board;
    next.swap(random.generate_below(9), random.generate_below(9));
    next.swap(random.generate_below(9), random.generate_below(9));
    next
}

fn generate_board(generator: &mut Generator) -> State {
    let distance = generator.choose_difficulty(MAX_DISTANCE);
    // At distance 30, the lowest heuristics are 4 misplaced tiles and a Manhattan distance of 12.
    let max_misplaced = (4 * distance).div_ceil(MAX_DISTANCE);
    let max_manhattan = (12 * distance).div_ceil(MAX_DISTANCE);
    match generator.random.generate_below(8) {
        0 => generator.run_beam_search(GOAL, distance, count_misplaced, BEAM_WIDTH),
        1 => generator.run_beam_search(GOAL, distance, compute_manhattan_distance, BEAM_WIDTH),
        2 => generator.run_hill_climbing(GOAL, max_misplaced, count_misplaced, swap_two_pairs),
        3 => generator.run_hill_climbing(
            GOAL,
            max_manhattan,
            compute_manhattan_distance,
            swap_two_pairs,
        ),
        _ => generator.generate_state_at_distance(GOAL, distance),
    }
}

fn main() {
    for tile in generate_board(&mut Generator::from_arguments()) {
        print!("{tile}");
    }
    println!();
}
