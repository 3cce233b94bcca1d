//! A seeded random number generator for property tests. The unit tests include this file too.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub struct Random {
    seed: u64,
    counter: u64,
}

impl Random {
    pub fn new(seed: u64) -> Random {
        Random { seed, counter: 0 }
    }

    /// Returns an integer in `0..bound`.
    pub fn generate_below(&mut self, bound: usize) -> usize {
        self.counter += 1;
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((self.seed, self.counter));
        (hash % bound as u64) as usize
    }

    /// Returns one element of `items`.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.generate_below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.generate_below(usize::MAX));
    }
}
