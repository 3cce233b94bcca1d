//! Prints a shortest solution of each case on stdin, one move at a time.

#[path = "../shared/explainer.rs"]
mod explainer;
mod state_space;

use state_space::{State, model_solution};

const BLANK: char = '.';

fn main() {
    model_solution::process_input(|case, board| {
        let Some(path) = explainer::find_shortest_path(*board) else {
            return format!("Case {case}: no solution; the goal is unreachable\n\n");
        };
        let boards: Vec<_> = path.iter().map(format_cells).collect();
        explainer::format_heading(case, &path) + &explainer::format_boards(&boards, 3, BLANK)
    });
}

fn format_cells(board: &State) -> Vec<char> {
    board.iter().map(|&tile| if tile == 0 { BLANK } else { char::from(b'0' + tile) }).collect()
}
