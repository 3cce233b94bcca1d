//! Path reconstruction and text layout for the `explain` programs.

use crate::state_space::{State, compute_distance, list_neighbors};

const MAX_LINE_WIDTH: usize = 80;
const GUTTER_WIDTH: usize = 4;

/// Returns the states of a shortest path from `start` to the goal, or `None` if the model solution
/// finds none. Each state is a neighbor whose distance is one less than that of its predecessor.
pub fn find_shortest_path(start: State) -> Option<Vec<State>> {
    let start_distance = compute_distance(&start)?;
    let mut path = vec![start];
    for distance in (0..start_distance).rev() {
        let neighbors = list_neighbors(&path[path.len() - 1]);
        let next = neighbors.into_iter().find(|state| compute_distance(state) == Some(distance));
        path.push(next.unwrap_or_else(|| panic!("no neighbor at distance {distance}")));
    }
    Some(path)
}

pub fn format_heading(case: u32, path: &[State]) -> String {
    match path.len() - 1 {
        0 => format!("Case {case}: 0 moves, already solved\n\n"),
        1 => format!("Case {case}: 1 move\n\n"),
        move_count => format!("Case {case}: {move_count} moves\n\n"),
    }
}

/// Formats `boards`, each `side_length` cells square, from left to right with line wrapping.
/// Brackets mark the piece that has moved to the cell where the previous board had `blank`.
pub fn format_boards(boards: &[Vec<char>], side_length: usize, blank: char) -> String {
    let mut frames = vec![format_board("start", &boards[0], side_length, None)];
    for step in 1..boards.len() {
        let destination = boards[step - 1].iter().position(|&character| character == blank);
        frames.push(format_board(&format!("move {step}"), &boards[step], side_length, destination));
    }
    let frame_width = 3 * side_length + GUTTER_WIDTH;
    let mut text = String::new();
    for frame_row in frames.chunks((MAX_LINE_WIDTH + GUTTER_WIDTH) / frame_width) {
        for line_index in 0..=side_length {
            let mut line = String::new();
            for frame in frame_row {
                line += &format!("{:frame_width$}", frame[line_index]);
            }
            text += line.trim_end();
            text += "\n";
        }
        text += "\n";
    }
    text
}

/// Returns a line for `title` and one for each row of `board`, with brackets around `marked_cell`.
fn format_board(
    title: &str,
    board: &[char],
    side_length: usize,
    marked_cell: Option<usize>,
) -> Vec<String> {
    let mut lines = vec![format!(" {title}")];
    for (row, characters) in board.chunks(side_length).enumerate() {
        let mut line = String::new();
        for (column, character) in characters.iter().enumerate() {
            if marked_cell == Some(row * side_length + column) {
                line += &format!("[{character}]");
            } else {
                line += &format!(" {character} ");
            }
        }
        lines.push(line);
    }
    lines
}
