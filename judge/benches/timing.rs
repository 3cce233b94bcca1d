//! Measures the wall time of whole processes, interleaved with a baseline.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Returns the path `name` in the benchmark's temporary directory, which it creates.
pub fn get_temporary_path(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    fs::create_dir_all(&directory).unwrap();
    directory.join(name)
}

/// Returns the wall time of `command`, with its stdout discarded. Panics if it fails.
pub fn measure_command(command: &mut Command) -> Duration {
    let start_time = Instant::now();
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
    start_time.elapsed()
}

/// Returns the wall time of `program` with the file `input` as its stdin.
pub fn measure_program(program: &Path, input: &Path) -> Duration {
    measure_command(Command::new(program).stdin(File::open(input).unwrap()))
}

/// Runs both `candidates` alternately `round_count` times, and returns each median in milliseconds.
pub fn compare_median_times(
    round_count: usize,
    candidates: [&dyn Fn() -> Duration; 2],
) -> [f64; 2] {
    let samples: Vec<_> = (0..round_count).map(|_| candidates.map(|measure| measure())).collect();
    [0, 1].map(|index| {
        let mut times: Vec<_> = samples.iter().map(|sample| sample[index]).collect();
        times.sort();
        times[round_count / 2].as_secs_f64() * 1000.0
    })
}

/// Compiles the Rust code `source` as an online judge does, to the executable `name`.
pub fn compile_rust(name: &str, source: &str) -> PathBuf {
    let source_path = get_temporary_path("main.rs");
    let executable = get_temporary_path(name).with_extension(env::consts::EXE_EXTENSION);
    fs::write(&source_path, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["-Copt-level=2", "--edition=2021", "-o"]).args([&executable, &source_path]);
    measure_command(&mut rustc);
    executable
}
