//! The resource limits of a program.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;
/// The maximum size in bytes of stdout, of stderr and of the output file.
pub const OUTPUT_LIMIT: u64 = 64 * MIB;

#[derive(Clone, Copy, Default)]
pub struct ResourceLimits {
    pub cpu_time: Duration,
    /// The maximum resident set size (RSS).
    pub memory_bytes: u64,
}

impl ResourceLimits {
    /// Returns the wall time limit, which stops a blocked program that uses no CPU time.
    pub fn get_wall_time(self) -> Duration {
        3 * self.cpu_time + Duration::from_secs(1)
    }
}
