//! Runs a solver on every permutation of a multiset, on all cores.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use crate::oracle::next_permutation;

/// The time of an input is the minimum of this many measurements, which filters out interruptions.
const MEASUREMENT_COUNT: usize = 20;

/// Returns the answer for an input, or -1 if it has no solution.
pub type Solver = fn(&[u8]) -> i32;

#[derive(Default)]
pub struct SolverStats {
    /// The number of inputs with each answer.
    pub answer_counts: BTreeMap<i32, u64>,
    pub slowest_input: Vec<u8>,
    pub slowest_time: Duration,
    /// One input whose answer differs from the oracle's.
    pub failing_input: Option<Vec<u8>>,
}

fn measure_solver(solver: Solver, input: &[u8]) -> (i32, Duration) {
    let start_time = Instant::now();
    let answer = black_box(solver(black_box(input)));
    (answer, start_time.elapsed())
}

impl SolverStats {
    /// Runs `solver` on `input`, records its answer and time, and returns the answer.
    pub fn run_solver(&mut self, solver: Solver, input: &[u8]) -> i32 {
        let (answer, mut time) = measure_solver(solver, input);
        *self.answer_counts.entry(answer).or_default() += 1;
        // Only a candidate for the slowest input is measured again.
        for _ in 0..MEASUREMENT_COUNT {
            if time <= self.slowest_time {
                return answer;
            }
            time = time.min(measure_solver(solver, input).1);
        }
        self.update_slowest(input, time);
        answer
    }

    fn update_slowest(&mut self, input: &[u8], time: Duration) {
        if time > self.slowest_time {
            self.slowest_time = time;
            self.slowest_input = input.to_vec();
        }
    }

    fn merge_stats(&mut self, other: SolverStats) {
        for (answer, count) in other.answer_counts {
            *self.answer_counts.entry(answer).or_default() += count;
        }
        self.update_slowest(&other.slowest_input, other.slowest_time);
        if self.failing_input.is_none() {
            self.failing_input = other.failing_input;
        }
    }
}

pub struct ExhaustiveCheck<'a> {
    /// The multiset whose permutations are the inputs.
    pub elements: &'a [u8],
    /// The inputs with a common prefix of this length form a shard, which one thread checks.
    pub prefix_length: usize,
    pub solver: Solver,
    /// Returns whether the oracle accepts an answer for an input.
    pub is_correct: &'a (dyn Fn(&[u8], i32) -> bool + Sync),
}

impl ExhaustiveCheck<'_> {
    pub fn check_all_inputs(&self) -> SolverStats {
        let pending_shards = Mutex::new(self.list_shards());
        let shard_stats = Mutex::new(Vec::new());
        let thread_count = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            for _ in 0..thread_count {
                scope.spawn(|| {
                    while let Some(first_input) = pop_shard(&pending_shards) {
                        let stats = self.check_shard(first_input);
                        shard_stats.lock().unwrap().push(stats);
                    }
                });
            }
        });
        let mut shard_stats = shard_stats.into_inner().unwrap();

        // System load can outlast consecutive measurements, so they are repeated, interleaved.
        for _ in 0..MEASUREMENT_COUNT {
            for stats in &mut shard_stats {
                let (_, time) = measure_solver(self.solver, &stats.slowest_input);
                stats.slowest_time = stats.slowest_time.min(time);
            }
        }
        let mut total_stats = SolverStats::default();
        for stats in shard_stats {
            total_stats.merge_stats(stats);
        }
        total_stats
    }

    /// Returns the lexicographically first input of each shard.
    fn list_shards(&self) -> Vec<Vec<u8>> {
        let mut input = self.elements.to_vec();
        input.sort();
        let mut first_inputs = Vec::new();
        loop {
            first_inputs.push(input.clone());
            // This gives the last input of the shard, whose successor starts the next shard.
            input[self.prefix_length..].reverse();
            if !next_permutation(&mut input) {
                return first_inputs;
            }
        }
    }

    /// Checks the shard that starts at `input`, up to its first wrong answer.
    fn check_shard(&self, mut input: Vec<u8>) -> SolverStats {
        let mut stats = SolverStats { slowest_input: input.clone(), ..SolverStats::default() };
        loop {
            let answer = stats.run_solver(self.solver, &input);
            if !(self.is_correct)(&input, answer) {
                stats.failing_input = Some(input);
                return stats;
            }
            if !next_permutation(&mut input[self.prefix_length..]) {
                return stats;
            }
        }
    }
}

/// Removes a shard from `pending_shards`, and prints the progress if stderr is a terminal.
fn pop_shard(pending_shards: &Mutex<Vec<Vec<u8>>>) -> Option<Vec<u8>> {
    let mut pending_shards = pending_shards.lock().unwrap();
    if io::stderr().is_terminal() {
        eprint!("  {} shards remaining \r", pending_shards.len());
    }
    pending_shards.pop()
}
