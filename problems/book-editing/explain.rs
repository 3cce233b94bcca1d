//! Prints a shortest solution of each case on stdin, one move at a time.

#[allow(dead_code)]
#[path = "../shared/explainer.rs"]
mod explainer;
mod state_space;

use std::ops::Range;

use state_space::{State, Transposition, apply_move, list_moves, model_solution};

const LABEL_WIDTH: usize = 8;

fn main() {
    model_solution::process_input(|case, pages| {
        let path = explainer::find_shortest_path(pages.to_vec()).expect("pages are sortable");
        let mut text = explainer::format_heading(case, &path);
        for step in 1..path.len() {
            let Transposition { start, middle, end } = find_move(&path[step - 1], &path[step]);
            // Cutting either block gives the same result, and the shorter is easier to read.
            let is_left_shorter = middle - start <= end - middle;
            let (cut_range, paste_gap) =
                if is_left_shorter { (start..middle, end) } else { (middle..end, start) };
            text += &format_row(&format!("move {step}"), &path[step - 1], Some(cut_range));
            text += &format!("{}^ paste here\n", " ".repeat(LABEL_WIDTH + 3 * paste_gap));
        }
        text += &format_row("sorted", &path[path.len() - 1], None);
        text + "\n"
    });
}

/// Returns the move from `before` to `after`. Panics if they are not neighbors.
fn find_move(before: &State, after: &State) -> Transposition {
    list_moves(before.len())
        .into_iter()
        .find(|&transposition| apply_move(before, transposition) == *after)
        .unwrap_or_else(|| panic!("no move from {before:?} to {after:?}"))
}

/// Formats `label` and `pages` as one line, with brackets around `cut_range`. Each page takes three
/// columns: one for the gap before it, and two for its number.
fn format_row(label: &str, pages: &[u8], cut_range: Option<Range<usize>>) -> String {
    let mut gaps = vec![' '; pages.len() + 1];
    if let Some(range) = cut_range {
        gaps[range.start] = '[';
        gaps[range.end] = ']';
    }
    let mut text = format!("{label:LABEL_WIDTH$}");
    for (gap, page) in gaps.iter().zip(pages) {
        text += &format!("{gap}{page:2}");
    }
    text.push(gaps[pages.len()]);
    text.trim_end().to_string() + "\n"
}
