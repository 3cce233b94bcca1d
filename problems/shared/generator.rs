//! Argument parsing and state sampling for the `generate SEED SIZE` programs.
//!
//! A random walk ends on a state with a typical heuristic value. Some bugs appear only at extreme
//! values, which `run_beam_search` and `run_hill_climbing` find.

#[allow(dead_code)]
#[path = "random.rs"]
mod random;

use std::{env, process};

use crate::state_space::{State, compute_distance, list_neighbors};
pub use random::SplitMix64;

/// Up to this size, the difficulty increases and an input has one or two cases. Above it, the
/// number of cases increases.
const MAX_DIFFICULTY_SIZE: usize = 60;
const MAX_SIZE: usize = 100;
const HILL_CLIMBING_ITERATIONS: usize = 300;

pub struct Generator {
    pub random: SplitMix64,
    size: usize,
}

fn exit_with_usage(arguments: &[String]) -> ! {
    eprintln!("usage: generate SEED SIZE, with SIZE from 1 to {MAX_SIZE}");
    eprintln!("invalid arguments {arguments:?}: expected two non-negative integers");
    process::exit(2);
}

impl Generator {
    /// Parses SEED and SIZE from the command line. Exits with code 2 if they are invalid.
    pub fn from_arguments() -> Generator {
        let arguments: Vec<String> = env::args().skip(1).collect();
        let [seed, size] = &arguments[..] else { exit_with_usage(&arguments) };
        let Ok(seed) = seed.parse() else { exit_with_usage(&arguments) };
        let Ok(size) = size.parse::<usize>() else { exit_with_usage(&arguments) };
        Generator { random: SplitMix64(seed), size: size.clamp(1, MAX_SIZE) }
    }

    /// Returns true with probability 1 / `denominator`.
    fn sample_one_in(&mut self, denominator: usize) -> bool {
        self.random.generate_below(denominator) == 0
    }

    /// Returns the number of cases for this size, at most `max_count`.
    pub fn choose_case_count(&mut self, max_count: usize) -> usize {
        if self.size > MAX_DIFFICULTY_SIZE {
            (max_count * (self.size - MAX_DIFFICULTY_SIZE)).div_ceil(MAX_SIZE - MAX_DIFFICULTY_SIZE)
        } else if self.sample_one_in(3) {
            2
        } else {
            1
        }
    }

    /// Returns a value in 0..=`max_difficulty` that increases with the size, or a random one above
    /// `MAX_DIFFICULTY_SIZE`.
    pub fn choose_difficulty(&mut self, max_difficulty: usize) -> usize {
        if self.size > MAX_DIFFICULTY_SIZE {
            self.sample_biased_high(max_difficulty)
        } else {
            (self.size - 1) * (max_difficulty + 1) / MAX_DIFFICULTY_SIZE
        }
    }

    /// Returns one of the two highest values in 0..=`max_value` with probability 1/2, and otherwise
    /// a uniform sample of that range.
    pub fn sample_biased_high(&mut self, max_value: usize) -> usize {
        if self.sample_one_in(2) {
            max_value.saturating_sub(self.random.generate_below(2))
        } else {
            self.random.generate_below(max_value + 1)
        }
    }

    pub fn choose_neighbor(&mut self, state: &State) -> State {
        let mut neighbors = list_neighbors(state);
        neighbors.swap_remove(self.random.generate_below(neighbors.len()))
    }

    /// Returns a state exactly `target_distance` moves from `goal`. An unbiased random walk rarely
    /// reaches large distances, so this one rejects most steps that decrease the distance.
    pub fn generate_state_at_distance(&mut self, goal: State, target_distance: usize) -> State {
        let mut state = goal;
        let mut distance = 0;
        while distance != target_distance {
            let next = self.choose_neighbor(&state);
            // A neighbor beyond the solver's move limit is one move farther from the goal.
            let next_distance = compute_distance(&next).unwrap_or(distance + 1);
            if next_distance >= distance || self.sample_one_in(4) {
                state = next;
                distance = next_distance;
            }
        }
        state
    }

    /// Returns a state at most `depth` moves from `goal` with a high value of `compute_heuristic`.
    /// Each step keeps the `beam_width` states with the highest values.
    pub fn run_beam_search(
        &mut self,
        goal: State,
        depth: usize,
        compute_heuristic: fn(&State) -> usize,
        beam_width: usize,
    ) -> State {
        let mut beam = vec![goal];
        for _ in 0..depth {
            let mut candidates = Vec::new();
            for state in &beam {
                candidates.extend(list_neighbors(state));
            }
            // The sort is stable, so the shuffle breaks ties.
            self.random.shuffle(&mut candidates);
            candidates.sort_by_cached_key(compute_heuristic);
            candidates.reverse();
            candidates.truncate(beam_width);
            beam = candidates;
        }
        beam.swap_remove(0)
    }

    /// Returns a state far from `goal` for which `compute_heuristic` is at most `max_heuristic`.
    /// Each iteration keeps the result of `perturb_state` unless it is closer to `goal`.
    pub fn run_hill_climbing(
        &mut self,
        goal: State,
        max_heuristic: usize,
        compute_heuristic: fn(&State) -> usize,
        perturb_state: fn(&State, &mut SplitMix64) -> State,
    ) -> State {
        let mut state = goal;
        let mut distance = 0;
        for _ in 0..HILL_CLIMBING_ITERATIONS {
            let next = perturb_state(&state, &mut self.random);
            if compute_heuristic(&next) > max_heuristic {
                continue;
            }
            let Some(next_distance) = compute_distance(&next) else { continue };
            if next_distance >= distance {
                state = next;
                distance = next_distance;
            }
        }
        state
    }
}
