//! Measures the judge's overhead: each command against a baseline that does the same work without
//! the judge. Run it with `cargo make bench`.

mod timing;

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use timing::{
    compare_median_times, compile_rust, get_temporary_path, measure_command, measure_program,
};

/// The judge's upper bound on the default of `--jobs`.
const MAX_DEFAULT_JOB_COUNT: usize = 8;
/// The number of 16-byte lines in 60 MiB.
const LARGE_INPUT_LINE_COUNT: usize = 60 << 16;

const ECHO_SOURCE: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
const FILE_ECHO_SOURCE: &str =
    r#"fn main() { std::fs::write("echo.out", std::fs::read("echo.in").unwrap()).unwrap(); }"#;
const GENERATOR_SOURCE: &str = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()); }"#;
const LINE_COUNTER_SOURCE: &str =
    r#"fn main() { println!("{}", std::io::stdin().lines().count()); }"#;

const STDCXX_INCLUDE: &str = "#include <bits/stdc++.h>\n";
const STANDARD_INCLUDES: &str = "#include <algorithm>\n#include <cstdio>\n#include <iostream>\n\
                                 #include <map>\n#include <vector>\n";

/// A typical submission, without its includes. It counts distinct numbers.
const CPP_SUBMISSION: &str = "int main() {
    std::map<int, int> counts;
    for (int number; std::cin >> number;) counts[number]++;
    std::cout << counts.size() << std::endl;
}
";
const RUST_SUBMISSION: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|token| token.parse().unwrap());
    println!("{}", numbers.collect::<std::collections::BTreeSet<i32>>().len());
}
"#;

/// Measures `judge` and `baseline` in `round_count` alternating rounds, and prints one row with
/// their median times and the ratio.
fn print_comparison(
    name: &str,
    baseline_name: &str,
    round_count: usize,
    judge: impl Fn() -> Duration,
    baseline: impl Fn() -> Duration,
) {
    let [judge_time, baseline_time] = compare_median_times(round_count, [&judge, &baseline]);
    let ratio = judge_time / baseline_time;
    println!("{name:28} {judge_time:8.1} {baseline_time:8.1} {ratio:6.2}  {baseline_name}");
}

/// Returns the wall time of calling `task` for each index below `task_count`, on as many threads as
/// the judge uses by default.
fn measure_parallel_loop(task_count: usize, task: impl Fn(usize) + Sync) -> Duration {
    let core_count = thread::available_parallelism().map_or(1, usize::from);
    let (start_time, next_index) = (Instant::now(), AtomicUsize::new(0));
    thread::scope(|scope| {
        for _ in 0..core_count.min(MAX_DEFAULT_JOB_COUNT) {
            scope.spawn(|| {
                while let index = next_index.fetch_add(1, Ordering::Relaxed)
                    && index < task_count
                {
                    task(index);
                }
            });
        }
    });
    start_time.elapsed()
}

/// Returns a `judge` command with `arguments`, which are split at whitespace.
fn create_command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    command.args(arguments.split_whitespace());
    command
}

/// Returns the wall time of judging `program` on `test_directory` with `options`.
fn measure_judge(program: &Path, test_directory: &Path, options: &str) -> Duration {
    measure_command(create_command(options).arg(program).arg("--samples").arg(test_directory))
}

/// Creates the directory `name` with `case_count` identical test cases, numbered from 0.
fn create_test_directory(name: &str, case_count: usize, input: &[u8], answer: &[u8]) -> PathBuf {
    let directory = get_temporary_path(name);
    fs::create_dir_all(&directory).unwrap();
    for index in 0..case_count {
        fs::write(directory.join(format!("{index}.in")), input).unwrap();
        fs::write(directory.join(format!("{index}.out")), answer).unwrap();
    }
    directory
}

fn create_large_input() -> Vec<u8> {
    b"123456789 12345\n".repeat(LARGE_INPUT_LINE_COUNT)
}

/// Copies `executable` to `stem` plus the platform's executable extension, and returns that path.
fn install_executable(executable: &Path, stem: &str) -> PathBuf {
    let path = Path::new(stem).with_extension(env::consts::EXE_EXTENSION);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::copy(executable, &path).unwrap();
    path
}

fn benchmark_many_cases() {
    let program = compile_rust("empty", "fn main() {}");
    for (case_count, round_count) in [(1000, 15), (10_000, 3)] {
        let directory = create_test_directory(&case_count.to_string(), case_count, b"1\n", b"");
        let run_case =
            |index| _ = measure_program(&program, &directory.join(format!("{index}.in")));
        print_comparison(
            &format!("{case_count} cases"),
            "a spawn loop",
            round_count,
            || measure_judge(&program, &directory, ""),
            || measure_parallel_loop(case_count, run_case),
        );
    }
}

fn benchmark_file_io(echo: &Path) {
    let file_echo = compile_rust("file-echo", FILE_ECHO_SOURCE);
    let directory = create_test_directory("file-io", 1000, b"1\n", b"1\n");
    print_comparison(
        "1000 cases, --files",
        "the judge without --files",
        15,
        || measure_judge(&file_echo, &directory, "--files echo"),
        || measure_judge(echo, &directory, ""),
    );
}

fn benchmark_class(echo: &Path) {
    let directory = create_test_directory("class-data", 20, b"1\n", b"1\n");
    let programs = Vec::from_iter(
        (0..30).map(|index| install_executable(echo, &format!("class/{index}/echo"))),
    );
    let measure_class = |options: &str| {
        measure_command(create_command(options).args(&programs).arg("--samples").arg(&directory))
    };
    print_comparison(
        "30 programs, 20 cases, --csv",
        "the judge without --csv",
        15,
        || measure_class("--csv scores.csv"),
        || measure_class(""),
    );
}

fn benchmark_stress(echo: &Path, generator: &Path) {
    fs::write("input", "1\n").unwrap();
    let run_iteration = |index: usize| {
        measure_command(Command::new(generator).arg(index.to_string()));
        measure_program(echo, "input".as_ref());
        measure_program(echo, "input".as_ref());
    };
    print_comparison(
        "stress, 500 runs",
        "a spawn loop",
        7,
        || measure_command(create_command("stress echo").arg(echo)),
        || measure_parallel_loop(500, run_iteration),
    );
}

/// Measures the time from saving `source` as `path` to ten verdicts, against `compile_command`.
fn benchmark_build(name: &str, path: &str, source: &str, compile_command: &str) {
    let (compiler, flag) = compile_command.split_once(' ').unwrap();
    if Command::new(compiler).arg("--version").output().is_err() {
        return println!("{name}: skipped, {compiler} is not installed");
    }
    let directory = create_test_directory("build", 10, b"5 7 5\n", b"2\n");
    let edit_count = Cell::new(0);
    let judge = || measure_judge(path.as_ref(), &directory, "");
    let edit_and_judge = || {
        edit_count.update(|count| count + 1);
        fs::write(path, format!("{source}// {}\n", edit_count.get())).unwrap();
        judge()
    };
    let compile = || measure_command(Command::new(compiler).args([flag, path, "-o", "baseline"]));

    let first_build_milliseconds = edit_and_judge().as_secs_f64() * 1000.0;
    println!("{:28} {first_build_milliseconds:8.1}", format!("{name}, first build"));
    let baseline_name = &format!("`{compile_command}` alone");
    print_comparison(
        &format!("{name}, edited, 10 cases"),
        baseline_name,
        11,
        edit_and_judge,
        compile,
    );
    print_comparison(&format!("{name}, unchanged"), baseline_name, 11, judge, compile);
}

fn benchmark_large_input() {
    let program = compile_rust("line-counter", LINE_COUNTER_SOURCE);
    let answer = LARGE_INPUT_LINE_COUNT.to_string();
    let directory = create_test_directory("lines", 1, &create_large_input(), answer.as_bytes());
    print_comparison(
        "60 MiB in, one line out",
        "the program",
        9,
        || measure_judge(&program, &directory, ""),
        || measure_program(&program, &directory.join("0.in")),
    );
}

/// Measures each command on one test case, whose input and answer are both `content`.
fn benchmark_commands(echo: &Path, size_name: &str, content: &[u8], round_count: usize) {
    let directory = create_test_directory(size_name, 1, content, content);
    let (input_path, answer_path) = (directory.join("0.in"), directory.join("0.out"));
    let open_input = || File::open(&input_path).unwrap();
    let echo_to_file = || {
        let mut command = Command::new(echo);
        command.stdin(open_input()).stdout(File::create("output").unwrap());
        let start_time = Instant::now();
        assert!(command.status().unwrap().success());
        let elapsed = start_time.elapsed();
        fs::remove_file("output").unwrap();
        elapsed
    };
    let compare_with_file_output = |name: &str, judge: &dyn Fn() -> Duration| {
        let name = format!("{name}, {size_name}");
        print_comparison(&name, "the program, writing a file", round_count, judge, echo_to_file);
    };

    compare_with_file_output("one case", &|| measure_judge(echo, &directory, ""));
    compare_with_file_output("answer", &|| {
        fs::remove_file(&answer_path).unwrap();
        measure_command(create_command("answer echo --samples").arg(&directory))
    });
    compare_with_file_output("explain", &|| {
        measure_command(create_command("explain echo").arg(&input_path))
    });
    print_comparison(
        &format!("run, {size_name}"),
        "the program",
        round_count,
        || measure_command(create_command("run").arg(echo).stdin(open_input())),
        || measure_program(echo, &input_path),
    );
}

#[allow(unsafe_code)]
fn main() {
    // Cargo's library path slows every process start, which would understate the ratios.
    // SAFETY: no other thread exists yet.
    unsafe { env::remove_var("LD_LIBRARY_PATH") };
    let repository_root = get_temporary_path("");
    env::set_current_dir(&repository_root).unwrap();
    let echo = compile_rust("echo", ECHO_SOURCE);
    let generator = compile_rust("generate", GENERATOR_SOURCE);
    install_executable(&echo, "solutions/echo");
    install_executable(&echo, "problems/echo/explain");
    install_executable(&generator, "problems/echo/generate");
    fs::create_dir_all("samples/echo").unwrap();

    println!("{:28} {:>8} {:>8} {:>6}  baseline", "judge", "ms", "baseline", "ratio");
    benchmark_many_cases();
    benchmark_file_io(&echo);
    benchmark_class(&echo);
    benchmark_stress(&echo, &generator);
    for (name, path, includes) in
        [("C++ bits", "bits.cpp", STDCXX_INCLUDE), ("C++ plain", "plain.cpp", STANDARD_INCLUDES)]
    {
        benchmark_build(name, path, &format!("{includes}{CPP_SUBMISSION}"), "g++ -O2");
    }
    benchmark_build("Rust", "submission.rs", RUST_SUBMISSION, "rustc -Copt-level=2");
    benchmark_large_input();
    benchmark_commands(&echo, "2 bytes", b"1\n", 101);
    benchmark_commands(&echo, "60 MiB", &create_large_input(), 5);

    env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
    fs::remove_dir_all(repository_root).unwrap();
}
