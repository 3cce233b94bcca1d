//! The states and moves of book editing, for the generator and the explainer.

#[allow(dead_code)]
#[path = "../../solutions/book-editing.rs"]
pub mod model_solution;

/// A permutation of the pages 1..=n.
pub type State = Vec<u8>;

/// Returns the minimum number of moves that sort `pages`. It is never `None`.
pub fn compute_distance(pages: &State) -> Option<usize> {
    Some(model_solution::find_min_moves(pages))
}

/// The move that swaps the blocks `start..middle` and `middle..end`.
#[derive(Clone, Copy)]
pub struct Transposition {
    pub start: usize,
    pub middle: usize,
    pub end: usize,
}

pub fn list_moves(page_count: usize) -> Vec<Transposition> {
    let mut moves = Vec::new();
    for end in 2..=page_count {
        for middle in 1..end {
            for start in 0..middle {
                moves.push(Transposition { start, middle, end });
            }
        }
    }
    moves
}

pub fn apply_move(pages: &State, Transposition { start, middle, end }: Transposition) -> State {
    let mut next = pages.clone();
    next[start..end].rotate_left(middle - start);
    next
}

pub fn list_neighbors(pages: &State) -> Vec<State> {
    let moves = list_moves(pages.len());
    moves.into_iter().map(|transposition| apply_move(pages, transposition)).collect()
}
