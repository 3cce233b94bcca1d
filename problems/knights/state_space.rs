//! The states and moves of the knights, for the generator and the explainer.

#[allow(dead_code)]
#[path = "../../solutions/knights.rs"]
pub mod model_solution;

use std::cell::RefCell;

pub type State = model_solution::Board;

/// Returns the distance from `board` to the goal, or `None` if it is above 15.
pub fn compute_distance(board: &State) -> Option<usize> {
    thread_local! {
        /// Reused between calls, so that the perimeter is built only once.
        static SOLVER: RefCell<model_solution::Solver> = RefCell::default();
    }
    let move_count = SOLVER.with_borrow_mut(|solver| solver.find_min_moves(*board))?;
    Some(move_count as usize)
}

pub fn list_neighbors(board: &State) -> Vec<State> {
    let movable_knights = model_solution::compute_knight_attacks(board.blank);
    let mut neighbors = Vec::new();
    for square in 0..25 {
        if movable_knights & (1 << square) != 0 {
            neighbors.push(board.apply_move(1 << square));
        }
    }
    neighbors
}

/// Returns the input character of each square of `board`, in row-major order.
pub fn format_squares(board: &State) -> Vec<char> {
    let mut characters = Vec::new();
    for square in 0..25 {
        if board.blank & (1 << square) != 0 {
            characters.push('*');
        } else if board.black & (1 << square) != 0 {
            characters.push('1');
        } else {
            characters.push('0');
        }
    }
    characters
}
