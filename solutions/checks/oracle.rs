//! The test oracle: exact distances by breadth-first search. It shares no code with the solutions.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

/// The distance from each state to the goal.
pub type Distances<State> = HashMap<State, u8>;
/// Up to 15 pages, padded with zeros.
pub type Permutation = [u8; 15];

pub const PUZZLE_GOAL: [u8; 9] = *b"123804765";
pub const KNIGHTS_GOAL: [u8; 25] = *b"111110111100*110000100000";

/// Searches from `goal` until it completes `max_depth` or has found `max_state_count` states.
fn search_breadth_first<State: Copy + Eq + Hash>(
    goal: State,
    max_depth: u8,
    max_state_count: usize,
    list_neighbors: impl Fn(&State) -> Vec<State>,
) -> Distances<State> {
    let mut distances = HashMap::from([(goal, 0)]);
    let mut layer = vec![goal];
    for distance in 1..=max_depth {
        let mut next_layer = Vec::new();
        for state in &layer {
            for next in list_neighbors(state) {
                if let Entry::Vacant(entry) = distances.entry(next) {
                    entry.insert(distance);
                    next_layer.push(next);
                }
            }
            if distances.len() == max_state_count {
                return distances;
            }
        }
        layer = next_layer;
    }
    distances
}

/// Returns each result of swapping `blank` on `board` with a cell whose squared Euclidean distance
/// from it is `squared_distance`.
fn list_blank_swaps<const CELL_COUNT: usize>(
    board: &[u8; CELL_COUNT],
    blank: u8,
    squared_distance: usize,
) -> Vec<[u8; CELL_COUNT]> {
    let side_length = CELL_COUNT.isqrt();
    let blank_cell = board.iter().position(|&character| character == blank).unwrap();
    let mut neighbors = Vec::new();
    for cell in 0..CELL_COUNT {
        let row_distance = (cell / side_length).abs_diff(blank_cell / side_length);
        let column_distance = (cell % side_length).abs_diff(blank_cell % side_length);
        if row_distance.pow(2) + column_distance.pow(2) == squared_distance {
            let mut next = *board;
            next.swap(blank_cell, cell);
            neighbors.push(next);
        }
    }
    neighbors
}

/// Returns the 8-puzzle boards one move from `board`.
pub fn list_slides(board: &[u8; 9]) -> Vec<[u8; 9]> {
    list_blank_swaps(board, b'0', 1)
}

/// Returns the knights boards one move from `board`.
pub fn list_jumps(board: &[u8; 25]) -> Vec<[u8; 25]> {
    list_blank_swaps(board, b'*', 5)
}

/// Returns the results of shifting each block of `permutation` right by each possible offset.
pub fn list_transpositions(permutation: &Permutation) -> Vec<Permutation> {
    let page_count = get_pages(permutation).len();
    let mut neighbors = Vec::new();
    for start in 0..page_count {
        for length in 1..page_count - start {
            let mut next = *permutation;
            for index in start..page_count - length {
                next[index..=index + length].rotate_right(1);
                neighbors.push(next);
            }
        }
    }
    neighbors
}

/// Returns `permutation` without its padding.
pub fn get_pages(permutation: &Permutation) -> &[u8] {
    let page_count = permutation.iter().take_while(|&&page| page != 0).count();
    &permutation[..page_count]
}

pub fn pad_pages(pages: &[u8]) -> Permutation {
    let mut permutation = Permutation::default();
    permutation[..pages.len()].copy_from_slice(pages);
    permutation
}

pub fn compute_puzzle_distances() -> Distances<[u8; 9]> {
    search_breadth_first(PUZZLE_GOAL, u8::MAX, usize::MAX, list_slides)
}

pub fn compute_knights_distances(max_depth: u8) -> Distances<[u8; 25]> {
    search_breadth_first(KNIGHTS_GOAL, max_depth, usize::MAX, list_jumps)
}

pub fn compute_book_distances(page_count: u8) -> Distances<Permutation> {
    let sorted = pad_pages(&Vec::from_iter(1..=page_count));
    let permutation_count = (1..=usize::from(page_count)).product();
    search_breadth_first(sorted, u8::MAX, permutation_count, list_transpositions)
}

/// Rearranges `items` into the next permutation in lexicographic order, or returns false if they
/// are the last.
pub fn next_permutation(items: &mut [u8]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    let successor = items.iter().rposition(|&item| item > items[pivot]).unwrap();
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    true
}
