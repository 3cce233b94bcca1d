//! `cargo make bench`: measures the model solutions against an empty Rust program, and prints the
//! timing table of `solutions/README.md`.

mod problems;
#[path = "../../judge/benches/timing.rs"]
mod timing;

use std::path::Path;
use std::{env, fs};

use problems::PROBLEMS;
use timing::{compare_median_times, compile_rust, get_temporary_path, measure_program};

const ROUND_COUNT: usize = 1000;

/// The measured samples, as `PROBLEM/NAME`. Each problem also has an input in `worst-case/`.
const SAMPLES: [&str; 5] = [
    "eight-puzzle/30-moves",
    "knights/full-random",
    "knights/full-15-moves",
    "book-editing/full-random",
    "book-editing/full-7-moves",
];

#[allow(unsafe_code)]
fn main() {
    // Cargo's library path slows the startup of both programs, which would lower the ratios.
    // SAFETY: no other thread exists.
    unsafe { env::remove_var("LD_LIBRARY_PATH") };
    let empty_program = compile_rust("empty", "fn main() {}");
    println!("| Input | Model solution | Empty program | Ratio |");
    println!("|---|--:|--:|--:|");
    for problem in PROBLEMS {
        let source = fs::read_to_string(format!("solutions/{problem}.rs")).unwrap();
        let program = compile_rust(problem, &source);
        for sample in SAMPLES {
            if sample.starts_with(problem) {
                print_row(sample, &format!("samples/{sample}.in"), &program, &empty_program);
            }
        }
        let label = format!("worst-case/{problem}");
        print_row(&label, &format!("solutions/checks/{label}.in"), &program, &empty_program);
    }
    fs::remove_dir_all(get_temporary_path("")).unwrap();
}

/// Measures `program` and `empty_program` on the file `input_path`, and prints the row `label`.
fn print_row(label: &str, input_path: &str, program: &Path, empty_program: &Path) {
    let input = Path::new(input_path);
    let [time, empty_time] = compare_median_times(
        ROUND_COUNT,
        [&|| measure_program(program, input), &|| measure_program(empty_program, input)],
    );
    let ratio = time / empty_time;
    println!("| {label} | {time:.2} ms | {empty_time:.2} ms | {ratio:.2} |");
}
