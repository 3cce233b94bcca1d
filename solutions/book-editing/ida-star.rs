//! Book editing by IDA*: iterative deepening with a heuristic.
//!
//! Algorithm: a cut and paste swaps two adjacent blocks, so a move is three cuts. With the sentinel
//! pages 0 and n + 1, a *breakpoint* is a gap whose pages are not p, p + 1: `0 | 3 4 5 | 1 2 | 6`
//! has three. Search depth first with a limit of 0, 1, 2, ... moves, and backtrack when there are
//! more than three breakpoints for each remaining move.
//!
//! Complexity: negligible memory, but a branching factor of up to 286. Fast up to n = 9, and
//! seconds at n = 12. `cycle-bound.rs` changes only the heuristic.
//! Too slow by nature: the judge expects TLE.
//!
//! Optimality: a move changes only three gaps, so the heuristic is admissible (it never
//! overestimates), and no solution within the limit is pruned. Cutting only at breakpoints is also
//! safe: some shortest solution never separates p from a p + 1 that follows it (Christie).

use std::io::{self, Read};
use std::process;

/// Returns whether the gap between `pages[gap]` and `pages[gap + 1]` is a breakpoint.
fn is_breakpoint(pages: &[usize], gap: usize) -> bool {
    pages[gap + 1] != pages[gap] + 1
}

/// Returns the number of breakpoints in `pages` divided by 3, rounded up.
fn compute_breakpoint_bound(pages: &[usize]) -> usize {
    let mut breakpoint_count = 0;
    for gap in 0..pages.len() - 1 {
        if is_breakpoint(pages, gap) {
            breakpoint_count += 1;
        }
    }
    let mut move_count = breakpoint_count / 3;
    if breakpoint_count % 3 != 0 {
        move_count += 1;
    }
    move_count
}

/// Returns whether at most `limit` moves sort `pages`, which includes the sentinels.
fn is_sortable(pages: &mut [usize], limit: usize, visit_count: &mut u64) -> bool {
    *visit_count += 1;
    let heuristic = compute_breakpoint_bound(pages);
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
