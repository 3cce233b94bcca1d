//! Book editing by bidirectional breadth-first search.
//!
//! Algorithm: expand one search from the input and one from the sorted order, a whole layer at a
//! time, until they intersect. A move swaps two adjacent blocks, and another move reverses it. A
//! permutation is encoded as an integer in base n + 1, with one digit for each page.
//!
//! Complexity: at n = 12, depth 3 from either end already has 1,260,117 permutations.
//! Too slow by nature: the judge expects TLE or MLE.
//!
//! Optimality: while searches of depths a and b are disjoint, every solution is longer than a + b.
//! So an intersection in the next layer is a solution of exactly a + b + 1 moves.

use std::collections::HashSet;
use std::io::{self, Read};
use std::process;

/// Encodes `pages` in base n + 1: `3 1 2` becomes 312 in base 4, which is 54.
fn encode_pages(pages: &[usize]) -> u64 {
    let base = pages.len() as u64 + 1;
    let mut key = 0;
    for &page in pages {
        key = key * base + page as u64;
    }
    key
}

fn decode_pages(mut key: u64, n: usize) -> Vec<usize> {
    let base = n as u64 + 1;
    let mut pages = vec![0; n];
    for index in (0..n).rev() {
        pages[index] = (key % base) as usize;
        key /= base;
    }
    pages
}

/// Returns the keys of the permutations one move from `key`, which encodes `n` pages.
fn list_neighbors(key: u64, n: usize) -> Vec<u64> {
    let mut pages = decode_pages(key, n);
    let mut neighbors = Vec::new();
    for start in 0..n {
        for middle in start + 1..n {
            for end in middle + 1..=n {
                // Like std::rotate, this swaps the blocks start..middle and middle..end.
                pages[start..end].rotate_left(middle - start);
                neighbors.push(encode_pages(&pages));
                pages[start..end].rotate_right(middle - start);
            }
        }
    }
    neighbors
}

/// The state of one search direction.
struct Frontier {
    visited: HashSet<u64>,
    /// The visited permutations at the current depth.
    layer: Vec<u64>,
}

fn create_frontier(pages: &[usize]) -> Frontier {
    let mut visited = HashSet::new();
    visited.insert(encode_pages(pages));
    Frontier { visited, layer: vec![encode_pages(pages)] }
}

/// Expands `frontier` by one layer. Returns whether it reaches a state that `other` has visited.
fn expand_frontier(frontier: &mut Frontier, other: &Frontier, n: usize) -> bool {
    let mut next_layer = Vec::new();
    for &key in &frontier.layer {
        for next in list_neighbors(key, n) {
            if other.visited.contains(&next) {
                return true;
            }
            let is_new = frontier.visited.insert(next);
            if is_new {
                next_layer.push(next);
            }
        }
    }
    frontier.layer = next_layer;
    false
}

/// Returns the minimum number of moves that sort `pages`, a permutation of 1..=n.
fn find_min_moves(pages: &[usize], visit_count: &mut usize) -> usize {
    let n = pages.len();
    let sorted: Vec<usize> = (1..=n).collect();
    let mut forward = create_frontier(pages);
    let mut backward = create_frontier(&sorted);
    let mut has_intersection = sorted == pages;
    let mut move_count = 0;
    while !has_intersection {
        move_count += 1;
        if move_count % 2 == 1 {
            has_intersection = expand_frontier(&mut forward, &backward, n);
        } else {
            has_intersection = expand_frontier(&mut backward, &forward, n);
        }
    }
    *visit_count += forward.visited.len() + backward.visited.len();
    move_count
}

// The algorithm ends here. The rest is input and output.

/// Unless `is_valid`, prints an error with `actual` and `expected`, and exits with code 1.
fn require_valid_input(is_valid: bool, actual: &str, expected: &str) {
    if !is_valid {
        eprintln!("invalid {}: expected {}", actual, expected);
        process::exit(1);
    }
}

fn main() {
    let mut text = String::new();
    require_valid_input(io::stdin().read_to_string(&mut text).is_ok(), "input encoding", "UTF-8");
    // Windows editors add a byte-order mark, and Windows consoles add Ctrl-Z.
    text = text.replace(&['\u{feff}', '\x1a'][..], " ");
    require_valid_input(!text.trim().is_empty(), "empty input", "a page count");
    let mut tokens = text.split_whitespace();
    let mut visit_count = 0;
    for case in 1.. {
        let token = tokens.next().unwrap_or("0");
        if token == "0" {
            break;
        }
        let n = token.parse().unwrap_or(0);
        require_valid_input((1..=15).contains(&n), &format!("page count {:?}", token), "1 to 15");
        let mut pages = Vec::new();
        for _ in 0..n {
            let token = tokens.next().unwrap_or("");
            let page = token.parse().unwrap_or(0);
            let is_valid = 1 <= page && page <= n && !pages.contains(&page);
            require_valid_input(is_valid, &format!("page {:?}", token), "1 to n once each");
            pages.push(page);
        }
        println!("Case {}: {}", case, find_min_moves(&pages, &mut visit_count));
    }
    eprintln!("states visited: {}", visit_count);
}
