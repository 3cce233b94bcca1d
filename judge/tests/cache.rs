//! Reuse and eviction in the build cache, with a fake `rustc`.

use std::thread;

use crate::setup::{CACHE_DIRECTORY, wait_until};
use crate::support::{CommandOutput, TestDirectory};

const MAX_CACHE_ENTRY_COUNT: usize = 100;
const CORRECT_SOURCE: &str = "echo 1\n";

/// Concatenates the source and the file `dependency` into a shell script, appends one byte to
/// `builds`, and runs `post-build`. Its version is the content of `version`.
const FAKE_RUSTC: &str = r#"[ "$1" = -vV ] && exec cat version
    for argument; do output=$argument; case $argument in *.rs) source=$argument;; esac; done
    { echo '#!/bin/sh'; cat "$source" dependency; } > "$output/main"; chmod +x "$output/main"
    printf '%s:\ndependency:\n' "$source" > "$output/main.d"
    printf x >> builds; . ./post-build"#;

/// Creates one test case, the fake compiler with its `post_build` script, and an empty `a.rs`.
fn create_directory(post_build: &str) -> TestDirectory {
    let directory = TestDirectory::with_single_case();
    directory
        .write_file("version", "1")
        .write_file("post-build", post_build)
        .write_file("builds", "");
    directory.write_file("dependency", "").write_file("a.rs", "").write_script("rustc", FAKE_RUSTC);
    directory
}

fn judge_with_fake_rustc(directory: &TestDirectory, arguments: &str) -> CommandOutput {
    let arguments = format!("{arguments} --samples data");
    directory.judge_with_env("RUSTC", directory.0.join("rustc"), &arguments)
}

/// Writes `count` correct programs, and returns their paths separated by spaces.
fn write_programs(directory: &TestDirectory, count: usize) -> String {
    let paths = Vec::from_iter((0..count).map(|index| format!("{index}.rs")));
    for path in &paths {
        directory.write_file(path, CORRECT_SOURCE);
    }
    paths.join(" ")
}

fn count_builds(directory: &TestDirectory) -> usize {
    directory.read_file("builds").len()
}

fn count_cache_entries(directory: &TestDirectory) -> usize {
    directory.list_directory(&format!("{CACHE_DIRECTORY}/programs")).len()
}

#[test]
fn reuses_build_until_compiler_version_changes() {
    let directory = create_directory("");
    directory.write_file("a.rs", CORRECT_SOURCE);
    for (version, build_count) in [("1", 1), ("1", 1), ("2", 2), ("2", 2)] {
        judge_with_fake_rustc(directory.write_file("version", version), "a.rs").assert_success();
        assert_eq!(count_builds(&directory), build_count);
    }
}

#[test]
fn reports_failed_version_query() {
    let directory = create_directory("");
    judge_with_fake_rustc(directory.write_file("a.rs", CORRECT_SOURCE), "a.rs").assert_success();
    directory.remove_file("version");
    // The first source is cached, and the second is not.
    for source in [CORRECT_SOURCE, "echo 2\n"] {
        let output = judge_with_fake_rustc(directory.write_file("a.rs", source), "a.rs");
        output.assert_internal_error(&["rustc -vV", "cat: "]);
    }
}

#[test]
fn rebuilds_file_modified_during_build() {
    let edit_with_old_mtime = "echo 'echo 1' > a.rs; touch -t 200001010000 a.rs";
    let edit_of_undiscovered_dependency = "echo 'echo 1' > dependency";
    for edit in [edit_with_old_mtime, edit_of_undiscovered_dependency] {
        let directory =
            create_directory(&format!("sleep 0.05; {edit}; rm post-build; touch post-build"));
        judge_with_fake_rustc(&directory, "a.rs").assert_success();
        assert_eq!(count_builds(&directory), 2);
    }
}

#[test]
fn rejects_file_modified_during_every_build() {
    let directory = create_directory("echo >> a.rs");
    judge_with_fake_rustc(&directory, "a.rs").assert_internal_error(&["a.rs", "modified"]);
}

#[test]
fn reports_compiler_crash_without_stderr() {
    let directory = create_directory("exit 5");
    judge_with_fake_rustc(&directory, "a.rs").assert_failure(&["CE", "exit code 5"]);
}

#[test]
fn limits_parallel_builds_to_job_count() {
    // `mkdir` fails if another build holds the lock.
    let directory = create_directory("mkdir lock && sleep 0.05 && rmdir lock");
    let paths = write_programs(&directory, 8);
    judge_with_fake_rustc(&directory, &format!("{paths} --jobs 1")).assert_all_passed(8);
}

#[test]
fn evicts_oldest_entries_above_limit() {
    let directory = create_directory("");
    let paths = write_programs(&directory, 110);
    // Entries in use are kept even above the limit.
    judge_with_fake_rustc(&directory, &format!("{paths} --jobs 1")).assert_all_passed(110);
    judge_with_fake_rustc(directory.write_file("new.rs", CORRECT_SOURCE), "new.rs")
        .assert_success();
    assert_eq!(count_cache_entries(&directory), MAX_CACHE_ENTRY_COUNT);
    judge_with_fake_rustc(&directory, "109.rs new.rs").assert_success();
    assert_eq!(count_builds(&directory), 111);
}

#[test]
fn evicts_stale_entries_first() {
    let directory = create_directory("");
    let paths = write_programs(&directory, 60);
    for dependency in ["# first", "# second", "# second"] {
        directory.write_file("dependency", dependency);
        judge_with_fake_rustc(&directory, &paths).assert_all_passed(60);
    }
    assert_eq!(count_builds(&directory), 120);
    assert_eq!(count_cache_entries(&directory), MAX_CACHE_ENTRY_COUNT);
}

#[test]
fn keeps_entries_of_concurrent_judge() {
    let directory = create_directory("");
    // `blocking.rs` delays the first judge while the second makes `next.rs` the oldest entry.
    let root = directory.0.display();
    let blocking_source =
        format!("cd '{root}'; touch started; until [ -e resume ]; do sleep 0.05; done; echo 1\n");
    directory.write_file("blocking.rs", blocking_source).write_file("next.rs", CORRECT_SOURCE);
    let paths = write_programs(&directory, MAX_CACHE_ENTRY_COUNT);
    thread::scope(|scope| {
        let first_judge = scope
            .spawn(|| judge_with_fake_rustc(&directory, "blocking.rs next.rs --time-limit 60"));
        wait_until(|| directory.0.join("started").exists());
        let second_output = judge_with_fake_rustc(&directory, &paths);
        directory.write_file("resume", "");
        first_judge.join().unwrap().assert_all_passed(2);
        second_output.assert_all_passed(MAX_CACHE_ENTRY_COUNT);
    });
    assert_eq!(count_cache_entries(&directory), MAX_CACHE_ENTRY_COUNT);
}

#[cfg(target_os = "linux")]
#[test]
fn shows_build_progress_on_terminal() {
    if !crate::support::is_tool_available("python3") {
        return;
    }
    // The last build succeeds only if the terminal shows something within 20 s.
    let directory = create_directory(
        r#"[ "$(cat builds)" != xxx ] && exit
        for attempt in $(seq 200); do [ -s terminal ] && exit; sleep 0.1; done; exit 1"#,
    );
    let paths = write_programs(&directory, 3);
    let python = "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])'";
    let script =
        format!(r#"RUSTC=./rustc {python} "$0" {paths} --samples data --jobs 1 > terminal"#);
    directory.run_shell(&script).assert_success();
    let terminal = directory.read_file("terminal");
    let (progress, report) = terminal.split_once("data").unwrap();
    assert!(progress.contains('3') && report.contains("3 passed, 0 failed"), "{terminal:?}");
}

#[test]
fn omits_build_progress_without_terminal() {
    let directory = create_directory("");
    let output = judge_with_fake_rustc(&directory, &write_programs(&directory, 3));
    assert!(output.assert_all_passed(3).stdout.starts_with("data ("), "{}", output.stdout);
    assert_eq!(output.stderr, "");
}
