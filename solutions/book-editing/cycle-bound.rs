//! Book editing by IDA* with the odd-cycle heuristic. The search is that of `ida-star.rs`.
//!
//! Algorithm: add the sentinel pages 0 and n + 1. Draw an edge from the gap after each page p to
//! the gap before page p + 1. Each gap has one outgoing and one incoming edge, so they form cycles:
//!
//!     page   0   4   3   2   1   5       0 -> 3 -> 1 -> 4 -> 2 -> 0
//!     gap      0   1   2   3   4         one cycle, of length 5
//!
//! In sorted order every gap has a self-loop, which gives n + 1 cycles of odd length. A move adds
//! at most two odd cycles (Bafna and Pevzner), so (n + 1 - odd cycles) / 2 is a lower bound on the
//! number of moves. Above, the bound is (5 - 1) / 2 = 2, and the distance is 3.
//!
//! Complexity: negligible memory. The heuristic costs more than counting breakpoints, but it
//! usually equals the distance, and then it prunes most wrong moves. Where it is lower, a whole
//! iteration is searched and fails. Twenty random permutations of 12 pages fit in the time limit,
//! but twenty with such an iteration may not, as in `full-7-moves`.
//! Too slow by nature for those: the judge expects TLE there.
//!
//! Optimality: the heuristic is admissible (it never overestimates), so no solution within the
//! limit is pruned, and the limits are tried in increasing order.

use std::io::{self, Read};
use std::process;

/// Fifteen pages and two sentinels.
const MAX_LENGTH: usize = 17;

/// Returns whether the gap between `pages[gap]` and `pages[gap + 1]` is a breakpoint.
fn is_breakpoint(pages: &[usize], gap: usize) -> bool {
    pages[gap + 1] != pages[gap] + 1
}

fn compute_cycle_bound(pages: &[usize]) -> usize {
    let gap_count = pages.len() - 1;
    let mut gap_before = [0; MAX_LENGTH];
    for gap in 0..gap_count {
        gap_before[pages[gap + 1]] = gap;
    }
    let mut is_visited = [false; MAX_LENGTH];
    let mut odd_cycle_count = 0;
    for first_gap in 0..gap_count {
        // If the cycle of `first_gap` is already visited, `length` stays 0, which is even.
        let mut length = 0;
        let mut gap = first_gap;
        while !is_visited[gap] {
            is_visited[gap] = true;
            length += 1;
            let page = pages[gap];
            gap = gap_before[page + 1];
        }
        if length % 2 == 1 {
            odd_cycle_count += 1;
        }
    }
    (gap_count - odd_cycle_count) / 2
}

/// Returns whether at most `limit` moves sort `pages`, which includes the sentinels.
fn is_sortable(pages: &mut [usize], limit: usize, visit_count: &mut u64) -> bool {
    *visit_count += 1;
    let heuristic = compute_cycle_bound(pages);
    if heuristic == 0 {
        return true;
    }
    if heuristic > limit {
        return false;
    }
    let mut breakpoints = Vec::new();
    for gap in 0..pages.len() - 1 {
        if is_breakpoint(pages, gap) {
            breakpoints.push(gap);
        }
    }
    for i in 0..breakpoints.len() {
        for j in i + 1..breakpoints.len() {
            for k in j + 1..breakpoints.len() {
                // A block starts at the page after its gap.
                let (start, middle, end) =
                    (breakpoints[i] + 1, breakpoints[j] + 1, breakpoints[k] + 1);
                // Like std::rotate, this swaps the blocks start..middle and middle..end.
                pages[start..end].rotate_left(middle - start);
                let is_solved = is_sortable(pages, limit - 1, visit_count);
                pages[start..end].rotate_right(middle - start);
                if is_solved {
                    return true;
                }
            }
        }
    }
    false
}

/// Returns the minimum number of moves that sort `pages`, a permutation of 1..=n.
fn find_min_moves(pages: &[usize], visit_count: &mut u64) -> usize {
    let mut padded = vec![0];
    padded.extend(pages);
    padded.push(pages.len() + 1);
    let mut limit = 0;
    while !is_sortable(&mut padded, limit, visit_count) {
        limit += 1;
    }
    limit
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
