//! No knights sample may be harder than the contest's test data, or it would reject submissions
//! that online judges accept. Difficulty is the visit count of the IDA* that most of them use.

use crate::expected_distances::{KNIGHTS_DISTANCES, TestCase};
use crate::oracle::KNIGHTS_GOAL;

/// The approximate visit count of the contest's hardest test case.
const MAX_VISIT_COUNT: u64 = 3_500_000;

/// Add each new bundled sample here. The directory can also contain a user's harder test cases.
const SAMPLES: [&str; 14] = [
    "1-move",
    "2-to-11-moves",
    "7-moves",
    "14-moves-3-misplaced",
    "15-moves",
    "16-moves",
    "crlf",
    "few-misplaced",
    "full-15-moves",
    "full-16-moves",
    "full-random",
    "many-misplaced",
    "solved",
    "statement",
];

/// The (row, column) offset of each knight move. Their order affects the last iteration's visits.
const KNIGHT_OFFSETS: [(i32, i32); 8] =
    [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];

type Board = [u8; 25];

fn count_misplaced(board: &Board) -> u8 {
    let mut count = 0;
    for (&actual, expected) in board.iter().zip(KNIGHTS_GOAL) {
        if actual != b'*' && actual != expected {
            count += 1;
        }
    }
    count
}

/// IDA* with the misplaced-knights heuristic. Unlike `solutions/knights/ida-star.rs`, it also tries
/// the move that undoes the previous one.
#[derive(Default)]
struct BaselineIdaStar {
    visit_count: u64,
}

impl BaselineIdaStar {
    fn find_min_moves(&mut self, board: Board) -> i32 {
        let blank = board.iter().position(|&character| character == b'*').unwrap();
        (0..=15).find(|&limit| self.can_reach_goal(board, blank, limit)).map_or(-1, i32::from)
    }

    fn can_reach_goal(&mut self, board: Board, blank: usize, limit: u8) -> bool {
        self.visit_count += 1;
        if board == KNIGHTS_GOAL {
            return true;
        }
        if count_misplaced(&board) > limit {
            return false;
        }
        for (row_offset, column_offset) in KNIGHT_OFFSETS {
            let (row, column) = (blank as i32 / 5 + row_offset, blank as i32 % 5 + column_offset);
            if (0..5).contains(&row) && (0..5).contains(&column) {
                let square = (5 * row + column) as usize;
                let mut next = board;
                next.swap(blank, square);
                if self.can_reach_goal(next, square, limit - 1) {
                    return true;
                }
            }
        }
        false
    }
}

#[test]
fn limits_knights_samples_to_contest_difficulty() {
    for sample in SAMPLES {
        let test_case = TestCase::from_files(&format!("samples/knights/{sample}"));
        let squares: String = test_case.input.split_whitespace().skip(1).collect();
        let mut search = BaselineIdaStar::default();
        let mut answers = Vec::new();
        for &board in squares.as_bytes().as_chunks().0 {
            answers.push(search.find_min_moves(board).to_string());
        }
        assert_eq!(answers, Vec::from_iter(test_case.answer.lines()), "{sample}");
        assert!(search.visit_count <= MAX_VISIT_COUNT, "{sample}: {} visits", search.visit_count);
    }
}

/// This is why no sample detects the mutation `STOPS_AT_MISPLACED_PLUS_11`.
#[test]
fn exceeds_visit_limit_at_misplaced_plus_12() {
    let mut board_count = 0;
    for (&board, &distance) in KNIGHTS_DISTANCES.iter() {
        if distance <= 15 && distance >= count_misplaced(&board) + 12 {
            let mut search = BaselineIdaStar::default();
            assert_eq!(search.find_min_moves(board), distance.into());
            let visit_count = search.visit_count;
            assert!(
                visit_count > MAX_VISIT_COUNT,
                "{}: {visit_count} visits",
                board.escape_ascii()
            );
            board_count += 1;
        }
    }
    assert_eq!(board_count, 4);
}
