//! Parallel jobs, which must change neither the verdicts nor their order.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread;

use crate::support::TestDirectory;

#[test]
fn runs_cases_in_parallel() {
    let directory = TestDirectory::new();
    directory.write_barrier_cases();
    let output = directory.judge_scripted_program("--jobs 2 --time-limit 0.3");
    output.assert_verdicts(&["1 AC", "2 AC"]);
    assert_eq!(directory.read_file("barrier"), "xx");
}

#[test]
fn runs_cases_sequentially_with_one_job() {
    let directory = TestDirectory::new();
    directory.write_barrier_cases();
    let output = directory.judge_scripted_program("--jobs 1 --time-limit 0.3");
    if cfg!(target_os = "linux") {
        output.assert_verdicts(&["1 TLE", "2 AC"]);
        assert_eq!(directory.read_file("barrier"), "xx");
    } else {
        // A first launch that times out is retried, and the retry passes the barrier.
        output.assert_verdicts(&["1 AC", "2 AC"]);
        assert_eq!(directory.read_file("barrier"), "xxx");
    }
}

#[test]
fn streams_rows_in_case_order() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "sleep 300", "ok").write_case("data/2", "ok", "ok");
    let blocking_input = directory.format_file_command("wait-at-barrier", "barrier");
    directory.write_case("data/3", blocking_input, "ok");
    let mut command = directory.create_command("SCRIPTED --samples data --jobs 3");
    let mut judge = command.stdout(Stdio::piped()).spawn().unwrap();
    let stdout = BufReader::new(judge.stdout.take().unwrap());
    let mut lines = stdout.lines().skip(1).map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("  1  AC"));
    assert!(lines.next().unwrap().starts_with("  2  AC"));
    // The third case blocks until this write.
    directory.write_file("barrier", "xx");
    assert!(lines.next().unwrap().starts_with("  3  AC"));
    assert_eq!(lines.last().unwrap(), "3 passed, 0 failed");
    assert!(judge.wait().unwrap().success());
}

#[test]
fn retries_concurrent_tle_exclusively() {
    let directory = TestDirectory::new();
    let input = directory.format_file_command("spin-on-lock-contention", "lock");
    for index in 1..=6 {
        directory.write_case(&format!("data/{index}"), &input, "ok");
    }
    directory.judge_scripted_program("--jobs 2 --time-limit 0.1").assert_all_passed(6);
    // After the first conflict, the retry and all later cases run exclusively.
    assert_eq!(directory.read_file("lock.conflicts").len(), 1);
    assert_eq!(directory.read_file("lock.executions").len(), 7);
}

#[test]
fn shares_cache_between_concurrent_judges() {
    let directory = TestDirectory::with_source_repository();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| _ = directory.run_judge("").assert_all_passed(1));
        }
    });
}
