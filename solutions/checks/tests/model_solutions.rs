//! Checks the model solutions against the oracle and published distances.

use crate::book_editing::{Permutation, find_min_moves};
use crate::expected_distances::{
    BOOK_DISTANCES, KNIGHTS_DISTANCES, TestCase, list_hardest_books, sample_books,
    sample_by_distance,
};
use crate::oracle::{KNIGHTS_GOAL, get_pages, next_permutation};
use crate::problems::PROBLEMS;
use crate::programs::get_model_solution;
use crate::random::SplitMix64;

const BOOK_EDITING: &str = "solutions/book-editing.rs";
const KNIGHTS: &str = "solutions/knights.rs";

#[test]
fn solves_every_puzzle() {
    let mut board = *b"012345678";
    let mut boards = vec![board];
    while next_permutation(&mut board) {
        boards.push(board);
    }
    let mut test_case = TestCase::from_puzzles(&boards);
    test_case.warnings.push("noncanonical input".into());
    test_case.assert_solved_by("solutions/eight-puzzle.rs");
}

#[test]
fn solves_knights_at_every_distance() {
    let boards = sample_by_distance(&KNIGHTS_DISTANCES, 17, 2000);
    TestCase::from_knights(&boards).assert_solved_by(KNIGHTS);
}

#[test]
fn solves_shuffled_knights() {
    let mut random = SplitMix64(2);
    let mut boards = vec![KNIGHTS_GOAL; 5000];
    for board in &mut boards {
        random.shuffle(board);
    }
    TestCase::from_knights(&boards).assert_solved_by(KNIGHTS);
}

/// A long input builds the perimeter early, but a single board may be searched without it.
#[test]
fn solves_single_knights_board() {
    for board in sample_by_distance(&KNIGHTS_DISTANCES, 17, 10) {
        TestCase::from_knights(&[board]).assert_solved_by(KNIGHTS);
    }
}

/// The farthest boards come first and build the perimeter, so the others use each of its entries.
#[test]
fn solves_every_knights_board_near_perimeter() {
    let mut boards = sample_by_distance(&KNIGHTS_DISTANCES, 9, usize::MAX);
    boards.reverse();
    TestCase::from_knights(&boards).assert_solved_by(KNIGHTS);
}

#[test]
fn solves_every_book_up_to_8_pages() {
    let permutations = sample_books(usize::MAX);
    assert_eq!(permutations.len(), 46_233);
    TestCase::from_books(&permutations).assert_solved_by(BOOK_EDITING);
}

#[test]
fn matches_published_book_distances() {
    TestCase::from_book_distances(list_hardest_books()).assert_solved_by(BOOK_EDITING);
}

/// Returns `pages` with the page at `index` replaced by two consecutive pages.
fn insert_adjacency(pages: &[u8], index: usize) -> Vec<u8> {
    let mut result: Vec<u8> =
        pages.iter().map(|&page| page + u8::from(page > pages[index])).collect();
    result.insert(index + 1, pages[index] + 1);
    result
}

#[test]
fn collapses_adjacencies_in_15_pages() {
    let mut random = SplitMix64(4);
    let mut books = Vec::new();
    for permutation in sample_by_distance(&BOOK_DISTANCES[8], 5, 200) {
        let mut pages = get_pages(&permutation).to_vec();
        while pages.len() < 15 {
            pages = insert_adjacency(&pages, random.generate_below(pages.len()));
        }
        books.push((pages, BOOK_DISTANCES[8][&permutation]));
    }
    TestCase::from_book_distances(books).assert_solved_by(BOOK_EDITING);
}

/// Closes `pages` into a circle with page 0, and reopens it at `index`, whose page is renumbered to
/// 0. This preserves the distance, and moves every gap.
fn rotate_book(pages: &[u8], index: usize) -> Vec<u8> {
    let mut circle = [&[0], pages].concat();
    circle.rotate_left(index);
    let modulus = circle.len() as u8;
    circle[1..].iter().map(|page| (page + modulus - circle[0]) % modulus).collect()
}

/// Returns a permutation of `page_count` pages with a mirror symmetry about a random axis.
fn generate_symmetric_book(page_count: u8, random: &mut SplitMix64) -> Vec<u8> {
    let mut pages: Vec<u8> = (1..=page_count).rev().collect();
    let last = pages.len() - 1;
    for _ in 0..3 {
        let [i, j] = [0; 2].map(|_| random.generate_below(pages.len() / 2));
        pages.swap(i, j);
        pages.swap(last - i, last - j);
        pages.swap(i, last - i);
    }
    rotate_book(&pages, random.generate_below(pages.len() + 1))
}

/// Returns the distance after the move at the three `gaps` of `pages`, in any order.
fn compute_distance_after_move(pages: &[u8], mut gaps: [usize; 3]) -> usize {
    gaps.sort();
    let [i, j, k] = gaps;
    let mut next = pages.to_vec();
    next[i..k].rotate_left(j - i);
    find_min_moves(&next)
}

/// A wrong mirror rarely changes an answer, since most books have many shortest solutions.
#[test]
fn maps_moves_to_equivalent_mirror_images() {
    let mut random = SplitMix64(6);
    let books = (9..=15).cycle().map(|count| generate_symmetric_book(count, &mut random));
    // Collapsing an adjacency would renumber the gaps.
    for pages in books.filter(|pages| !has_adjacency(pages)).take(14) {
        let mirror = Permutation::new(&pages).find_mirror();
        assert_ne!(mirror[..2], [1 << 0, 1 << 1], "no symmetry found in {pages:?}");
        for k in 2..=pages.len() {
            for gaps in (1..k).flat_map(|j| (0..j).map(move |i| [i, j, k])) {
                let image = gaps.map(|gap| mirror[gap].trailing_zeros() as usize);
                let expected = compute_distance_after_move(&pages, gaps);
                assert_eq!(compute_distance_after_move(&pages, image), expected, "{pages:?}");
            }
        }
    }
}

fn has_adjacency(pages: &[u8]) -> bool {
    let padded = [&[0], pages, &[pages.len() as u8 + 1]].concat();
    padded.windows(2).any(|pair| pair[1] == pair[0] + 1)
}

#[test]
fn preserves_distance_under_rotation_of_long_books() {
    let mut random = SplitMix64(7);
    for page_count in [13, 14, 15].repeat(100) {
        let mut pages = Vec::from_iter(1..=page_count);
        random.shuffle(&mut pages);
        let expected = find_min_moves(&pages);
        for index in 1..=pages.len() {
            assert_eq!(find_min_moves(&rotate_book(&pages, index)), expected, "{pages:?}");
        }
    }
}

#[test]
fn solves_worst_case_inputs() {
    for problem in PROBLEMS {
        TestCase::from_files(&format!("solutions/checks/worst-case/{problem}"))
            .assert_solved_by(&get_model_solution(problem));
    }
}
