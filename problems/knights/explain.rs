//! Prints a shortest solution of each case on stdin, one move at a time.

#[path = "../shared/explainer.rs"]
mod explainer;
mod state_space;

use state_space::format_squares;
use state_space::model_solution::{MAX_MOVES, process_input};

fn main() {
    process_input(|case, board| {
        let Some(path) = explainer::find_shortest_path(board) else {
            return format!("Case {case}: no solution within {MAX_MOVES} moves\n\n");
        };
        let boards: Vec<_> = path.iter().map(format_squares).collect();
        explainer::format_heading(case, &path) + &explainer::format_boards(&boards, 5, '*')
    });
}
