//! `generate SEED SIZE`: prints up to 20 cases of 2 to 12 pages, at every possible distance.

#[allow(dead_code)]
#[path = "../shared/generator.rs"]
mod generator;
mod state_space;

use generator::Generator;
use state_space::{State, compute_distance};

const MAX_CASE_COUNT: usize = 20;

/// Counts the gaps of `pages` that are not between p and p + 1, with the sentinels 0 and n + 1.
fn count_breakpoints(pages: &State) -> usize {
    let mut count = 0;
    let mut previous_page = 0;
    for &page in pages {
        if page != previous_page + 1 {
            count += 1;
        }
        previous_page = page;
    }
    if previous_page as usize != pages.len() {
        count += 1;
    }
    count
}

fn generate_book(generator: &mut Generator) -> State {
    let page_count = 2 + generator.choose_difficulty(10);
    let sorted: State = (1..=page_count as u8).collect();
    let reversed: State = (1..=page_count as u8).rev().collect();
    // For up to 12 pages, the reversed order has the maximum distance.
    let max_distance = compute_distance(&reversed).expect("pages are sortable");
    let distance = generator.sample_biased_high(max_distance);
    match generator.random.generate_below(12) {
        0 => reversed,
        // For 12 pages, the odd-cycle bound is 2 below the distance on 13 of these 286 neighbors,
        // but on only about one in a million random permutations.
        1..=3 => generator.choose_neighbor(&reversed),
        4..=5 => generator.run_beam_search(sorted, distance, count_breakpoints, 1),
        _ => generator.generate_state_at_distance(sorted, distance),
    }
}

fn main() {
    let mut generator = Generator::from_arguments();
    for _ in 0..generator.choose_case_count(MAX_CASE_COUNT) {
        let pages = generate_book(&mut generator);
        let tokens: Vec<String> = pages.iter().map(u8::to_string).collect();
        println!("{}\n{}", pages.len(), tokens.join(" "));
    }
    println!("0");
}
