//! A seeded pseudorandom number generator with the same output on every platform.

/// The field is the generator's state, and starts as the seed.
pub struct SplitMix64(pub u64);

impl SplitMix64 {
    /// Returns an integer in 0..`bound`.
    pub fn generate_below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.generate_below(index + 1));
        }
    }
}
