//! `cargo make verify [--full] [PROBLEM]`: checks the model solutions on every legal input.
//! Book editing with 12 pages takes the longest, and requires `--full`.

#[allow(dead_code)]
#[path = "../../book-editing.rs"]
mod book_editing;
#[allow(dead_code)]
#[path = "../../eight-puzzle.rs"]
mod eight_puzzle;
mod exhaustive;
#[allow(dead_code)]
#[path = "../../knights.rs"]
mod knights;
#[path = "../oracle.rs"]
mod oracle;
#[path = "../problems.rs"]
mod problems;
mod published_counts;
#[path = "../../../problems/shared/random.rs"]
mod random;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;
use std::{array, env, iter};

use exhaustive::{ExhaustiveCheck, Solver, SolverStats};
use problems::PROBLEMS;
use published_counts::{
    BOOK_COUNTS, KNIGHTS_COUNTS, KNIGHTS_TOTAL, LONG_BOOK_DIAMETERS, PUZZLE_COUNTS, PUZZLE_TOTAL,
};
use random::SplitMix64;

/// The largest page count for which the oracle stores every distance.
const MAX_ORACLE_PAGES: u8 = 10;
const LONG_BOOK_SAMPLE_COUNT: usize = 20_000;
/// One long book in this many is also checked against all its neighbors.
const NEIGHBOR_CHECK_INTERVAL: usize = 49;
/// Knights boards up to this distance are also solved starting without a perimeter.
const MAX_NEW_SOLVER_DISTANCE: u8 = 11;

fn main() -> ExitCode {
    let mut max_pages = 11;
    let mut problems = Vec::new();
    for argument in env::args().skip(1) {
        match argument.as_str() {
            "--full" => max_pages = 12,
            name if let Some(&problem) = PROBLEMS.iter().find(|&&problem| problem == name) => {
                problems.push(problem);
            }
            _ => {
                let names = PROBLEMS.join(", ");
                eprintln!("invalid argument `{argument}`: expected --full or one of {names}");
                return ExitCode::from(2);
            }
        }
    }
    if problems.is_empty() {
        problems = PROBLEMS.to_vec();
    }

    let mut failed_problems = Vec::new();
    for problem in problems {
        let is_exact = match problem {
            "eight-puzzle" => verify_puzzle(),
            "knights" => verify_knights(),
            _ => verify_book_editing(max_pages),
        };
        if !is_exact {
            failed_problems.push(problem);
        }
    }
    if failed_problems.is_empty() {
        println!("every answer checked is exact");
        ExitCode::SUCCESS
    } else {
        println!("NOT EXACT: {}", failed_problems.join(", "));
        ExitCode::FAILURE
    }
}

fn verify_puzzle() -> bool {
    println!("eight-puzzle: every board against breadth-first search");
    let distances = oracle::compute_puzzle_distances();
    let stats = check_all_boards(&oracle::PUZZLE_GOAL, 2, solve_puzzle, distances);
    compare_counts(&stats, PUZZLE_COUNTS, PUZZLE_TOTAL)
}

fn verify_knights() -> bool {
    println!("knights: every board against breadth-first search");
    let distances = oracle::compute_knights_distances(15);
    // The exhaustive check reuses its solvers, which build their perimeters almost at once.
    for (board, &distance) in &distances {
        if distance <= MAX_NEW_SOLVER_DISTANCE
            && knights::Solver::default().find_min_moves(parse_knights(board))
                != Some(distance.into())
        {
            println!("  WRONG ANSWER on {} with a new solver\n", format_input(board));
            return false;
        }
    }
    let stats = check_all_boards(&oracle::KNIGHTS_GOAL, 6, solve_knights, distances);
    compare_counts(&stats, KNIGHTS_COUNTS, KNIGHTS_TOTAL)
}

/// Checks `solver` on every permutation of `goal`, in shards with a prefix of `prefix_length`.
/// The expected answer for a board that is not in `distances` is -1.
fn check_all_boards<const CELL_COUNT: usize>(
    goal: &[u8; CELL_COUNT],
    prefix_length: usize,
    solver: Solver,
    distances: oracle::Distances<[u8; CELL_COUNT]>,
) -> SolverStats {
    let is_correct = &|board: &[u8], answer| match distances.get(board) {
        Some(&distance) => answer == i32::from(distance),
        None => answer == -1,
    };
    ExhaustiveCheck { elements: goal, prefix_length, solver, is_correct }.check_all_inputs()
}

fn verify_book_editing(max_pages: u8) -> bool {
    (1..=max_pages).all(verify_all_books)
        && LONG_BOOK_DIAMETERS.iter().all(|&(count, diameter)| verify_long_books(count, diameter))
}

/// Checks every permutation of `page_count` pages. Each answer is the length of an actual move
/// sequence or a proven upper bound, so it is never too low. If the counts equal the published
/// ones, none is too high.
fn verify_all_books(page_count: u8) -> bool {
    let has_oracle = page_count <= MAX_ORACLE_PAGES;
    let reference = if has_oracle { "breadth-first search" } else { "the published counts" };
    println!("book-editing: every permutation of {page_count} against {reference}");
    let distances = has_oracle.then(|| oracle::compute_book_distances(page_count));
    let is_correct = &|pages: &[u8], answer| match &distances {
        Some(distances) => answer == i32::from(distances[&oracle::pad_pages(pages)]),
        None => true,
    };
    let pages = Vec::from_iter(1..=page_count);
    let prefix_length = pages.len().min(2);
    let check = ExhaustiveCheck { elements: &pages, prefix_length, solver: solve_book, is_correct };
    let permutation_count = (1..=u64::from(page_count)).product();
    compare_counts(&check.check_all_inputs(), BOOK_COUNTS[pages.len() - 1], permutation_count)
}

/// Checks a sample of the permutations of `page_count` pages. Each must have the same answer as its
/// inverse, and that answer must be at most `diameter`.
fn verify_long_books(page_count: u8, diameter: i32) -> bool {
    println!("book-editing: {LONG_BOOK_SAMPLE_COUNT} sampled permutations of {page_count}");
    let mut random = SplitMix64(page_count.into());
    let mut stats = SolverStats::default();
    for iteration in 0..LONG_BOOK_SAMPLE_COUNT {
        let mut pages = Vec::from_iter(1..=page_count);
        match iteration % 4 {
            0 => random.shuffle(&mut pages),
            // Hill climbing on the running time.
            1 => pages.clone_from(&stats.slowest_input),
            2 => pages.reverse(),
            _ => {
                let stride = 2 + random.generate_below(pages.len()) as u8;
                pages.sort_by_key(|page| page * stride % (page_count + 1));
            }
        }
        for _ in 0..random.generate_below(3) {
            let [i, j] = array::from_fn(|_| random.generate_below(pages.len()));
            pages[i.min(j)..=i.max(j)].reverse();
        }
        let mut inverse = Vec::from_iter(1..=page_count);
        inverse.sort_by_key(|&position| pages[usize::from(position) - 1]);
        let answer = stats.run_solver(solve_book, &pages);
        if answer > diameter || answer != stats.run_solver(solve_book, &inverse) {
            println!("  WRONG ANSWER on {} or its inverse\n", format_input(&pages));
            return false;
        }
        if iteration % NEIGHBOR_CHECK_INTERVAL == 0 && !is_consistent_with_neighbors(&pages) {
            println!("  WRONG ANSWER on {} or a neighbor\n", format_input(&pages));
            return false;
        }
    }
    print_slowest_input(&stats);
    true
}

/// Returns whether the answer for `pages` is 1 more than the lowest answer for its neighbors, or 0
/// if it is sorted.
fn is_consistent_with_neighbors(pages: &[u8]) -> bool {
    let neighbors = oracle::list_transpositions(&oracle::pad_pages(pages));
    let answers = neighbors.iter().map(|neighbor| solve_book(oracle::get_pages(neighbor)));
    solve_book(pages) == if pages.is_sorted() { 0 } else { 1 + answers.min().unwrap() }
}

fn solve_puzzle(digits: &[u8]) -> i32 {
    let board = array::from_fn(|cell| digits[cell] - b'0');
    eight_puzzle::find_min_moves(&board).map_or(-1, u32::cast_signed)
}

fn parse_knights(characters: &[u8]) -> knights::Board {
    let mut board = knights::Board { black: 0, blank: 0 };
    for (square, character) in characters.iter().enumerate() {
        match character {
            b'1' => board.black |= 1 << square,
            b'*' => board.blank |= 1 << square,
            _ => {}
        }
    }
    board
}

fn solve_knights(characters: &[u8]) -> i32 {
    thread_local! {
        /// Reused for every board, as in the model solution's `main`.
        static SOLVER: RefCell<knights::Solver> = RefCell::default();
    }
    let board = parse_knights(characters);
    SOLVER.with_borrow_mut(|solver| solver.find_min_moves(board)).map_or(-1, u32::cast_signed)
}

fn solve_book(pages: &[u8]) -> i32 {
    book_editing::find_min_moves(pages) as i32
}

/// Prints the answer counts of `stats` beside `published_counts`, and returns whether they match
/// and no input failed. The rest of the `input_count` inputs are expected to have the answer -1.
fn compare_counts(stats: &SolverStats, published_counts: &[u64], input_count: u64) -> bool {
    if let Some(input) = &stats.failing_input {
        println!("  WRONG ANSWER on {}\n", format_input(input));
        return false;
    }
    let mut expected_counts = BTreeMap::from_iter(iter::zip(0.., published_counts.iter().copied()));
    let unsolved_count = input_count - published_counts.iter().sum::<u64>();
    if unsolved_count > 0 {
        expected_counts.insert(-1, unsolved_count);
    }
    println!("  answer      actual   published");
    let answers = iter::chain(expected_counts.keys(), stats.answer_counts.keys());
    for answer in BTreeSet::from_iter(answers) {
        let actual = stats.answer_counts.get(answer).unwrap_or(&0);
        let expected = expected_counts.get(answer).unwrap_or(&0);
        let marker = if actual == expected { "" } else { "  MISMATCH" };
        println!("  {answer:6} {actual:11} {expected:11}{marker}");
    }
    print_slowest_input(stats);
    stats.answer_counts == expected_counts
}

fn print_slowest_input(stats: &SolverStats) {
    println!("  slowest: {} in {:.1?}\n", format_input(&stats.slowest_input), stats.slowest_time);
}

/// Formats `input`, which holds either the characters of a board or the page numbers of a book.
fn format_input(input: &[u8]) -> String {
    if input.iter().all(u8::is_ascii_graphic) {
        return String::from_utf8_lossy(input).into_owned();
    }
    let pages: Vec<String> = input.iter().map(u8::to_string).collect();
    pages.join(" ")
}
