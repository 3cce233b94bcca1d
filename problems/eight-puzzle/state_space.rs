//! The states and moves of the 8-puzzle, for the generator and the explainer.

#[allow(dead_code)]
#[path = "../../solutions/eight-puzzle.rs"]
pub mod model_solution;

pub type State = model_solution::Board;

/// Returns the distance from `board` to the goal, or `None` if it is unsolvable.
pub fn compute_distance(board: &State) -> Option<usize> {
    model_solution::find_min_moves(board).map(|move_count| move_count as usize)
}

/// Returns the Manhattan distance between the cells with the indices `from` and `to`.
pub fn compute_cell_distance(from: usize, to: usize) -> usize {
    (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3)
}

pub fn list_neighbors(board: &State) -> Vec<State> {
    let blank = board.iter().position(|&tile| tile == 0).expect("board has a blank");
    let mut neighbors = Vec::new();
    for cell in 0..board.len() {
        if compute_cell_distance(cell, blank) == 1 {
            let mut next = *board;
            next.swap(blank, cell);
            neighbors.push(next);
        }
    }
    neighbors
}
