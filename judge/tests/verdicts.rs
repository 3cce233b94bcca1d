//! Execution of a submission: limits, crashes, isolation, and the resulting verdicts.

use std::fs;

use crate::support::{CommandOutput, EXIT_FAILURE, EXIT_SUCCESS, TestDirectory};

/// Asserts the `verdict` of the scripted program on `command`, with the answer `ok`, and that no
/// temporary file remains.
#[track_caller]
fn assert_verdict(command: &str, options: &str, verdict: &str) -> CommandOutput {
    let directory = TestDirectory::new();
    directory.write_case("data/1", format!("{command}\n"), "ok\n");
    let output = directory.judge_scripted_program(options);
    output.assert_exit_code(if verdict == "AC" { EXIT_SUCCESS } else { EXIT_FAILURE });
    output.assert_verdicts(&[&format!("1 {verdict}")]);
    assert_eq!(directory.list_directory("tmp"), [""; 0]);
    output
}

#[test]
fn enforces_cpu_time_limit() {
    for command in ["spin", "close-stdout-and-spin", "spawn-and-wait spin"] {
        let output = assert_verdict(command, "--time-limit 0.2", "TLE");
        let rows = output.assert_summary_contains(&["0.2 s", "CPU"]).parse_rows();
        assert!((200.0..700.0).contains(&rows[0].cpu_milliseconds), "{}", output.stdout);
    }
}

#[test]
fn enforces_wall_time_limit() {
    // The wall time limit is three times the CPU time limit plus 1 s.
    let output = assert_verdict("sleep 60000", "--time-limit 0.1", "TLE");
    output.assert_summary_contains(&["1.3 s", "wall"]);
}

#[test]
fn accepts_sleep_above_cpu_time_limit() {
    assert_verdict("sleep 300", "--time-limit 0.1", "AC");
}

#[test]
fn stops_allocation_near_memory_limit() {
    for prefix in ["", "spawn-and-wait ", "spawn-and-wait spawn-and-wait "] {
        let output = assert_verdict(&format!("{prefix}leak-memory"), "--memory-limit 64", "MLE");
        let rows = output.assert_summary_contains(&["64 MiB"]).parse_rows();
        assert!(rows[0].memory_mib < 512.0, "{}", output.stdout);
    }
}

#[test]
fn counts_short_memory_peak() {
    assert_verdict("touch-memory 12", "--memory-limit 10", "MLE");
}

#[test]
fn sums_memory_over_process_tree() {
    assert_verdict("spawn-two hold-memory 40", "--memory-limit 64", "MLE");
    assert_verdict("spawn-and-wait hold-memory 40", "--memory-limit 64", "AC");
}

#[cfg(target_os = "linux")]
#[test]
fn counts_shared_pages_once() {
    if !crate::support::is_tool_available("gcc") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    for spawn_children in [
        r#"if (fork() && fork()) puts("1"); usleep(200000);"#,
        r#"if (!vfork()) { usleep(200000); _exit(0); } puts("1");"#,
    ] {
        let source = format!(
            "#define _GNU_SOURCE
            #include <stdio.h>
            #include <unistd.h>
            volatile char table[40 << 20];
            int main() {{
                for (int i = 0; i < 40 << 20; i += 1024) table[i] = 1;
                {spawn_children}
            }}"
        );
        directory.write_file("a.c", source);
        directory.run_judge("a.c --samples data --memory-limit 64").assert_success();
    }
}

#[test]
fn excludes_worker_memory_after_large_output() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "ok", "ok").write_case("data/3", "ok", "ok");
    directory.write_case("data/2", "fill-stdout 32", "x".repeat(32 << 20));
    let output = directory.judge_scripted_program("--time-limit 9");
    let rows = output.assert_success().parse_rows();
    let (memory_before, memory_after) = (rows[0].memory_mib, rows[2].memory_mib);
    assert!(memory_before < 8.0 && memory_after < memory_before + 1.0, "{}", output.stdout);
}

#[test]
fn accepts_untouched_memory() {
    assert_verdict("reserve-memory 1024", "", "AC");
}

#[test]
fn accepts_thread_under_any_memory_limit() {
    assert_verdict("spawn-thread", "", "AC");
    assert_verdict("spawn-thread", "--memory-limit 65536", "AC");
}

#[test]
fn accepts_stderr_output() {
    assert_verdict("write-stderr", "", "AC");
}

#[test]
fn accepts_orphan_process() {
    assert_verdict("spawn-orphan sleep 60000", "", "AC");
}

#[test]
fn accepts_partially_read_input() {
    assert_verdict(&format!("ok\n{}", "x".repeat(10 << 20)), "", "AC");
}

#[test]
fn accepts_deep_recursion() {
    // On Windows and macOS, the stack size is set when the judge links the program.
    let directory = TestDirectory::with_source_repository();
    directory.write_case("samples/scripted/deep", "fill-stack 50\n", "ok\n");
    directory.run_judge("").assert_all_passed(2);
}

#[test]
fn reports_stream_in_ole() {
    for stream in ["stdout", "stderr"] {
        let output = assert_verdict(&format!("fill-{stream} 4096"), "--time-limit 9", "OLE");
        output.assert_summary_contains(&["64 MiB", stream]);
    }
}

#[test]
fn reports_answer_above_output_limit_as_internal_error() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "fill-stdout 64", "x".repeat(64 << 20));
    directory.write_case("data/2", "fill-stdout 65", "x".repeat(65 << 20));
    let output = directory.judge_scripted_program("--time-limit 9");
    output.assert_internal_error(&["data/2.out", "64 MiB"]).assert_verdicts(&["1 AC"]);
}

#[test]
fn reports_panic_as_re() {
    let output = assert_verdict("panic", "", "RE");
    output.assert_summary_contains(&[r"panic message \u{1b}[2J"]).assert_not_contains("\x1b");
}

#[test]
fn reports_nonzero_exit_as_re() {
    assert_verdict("exit 3", "", "RE").assert_summary_contains(&["exit code 3"]);
}

#[test]
fn reports_segfault_as_re() {
    let description = if cfg!(unix) { "segmentation fault" } else { "access violation" };
    assert_verdict("segfault", "", "RE").assert_summary_contains(&[description]);
}

#[test]
fn ignores_inherited_rust_backtrace() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "panic", "");
    // Symbolizing a backtrace would exceed this memory limit.
    let arguments = "SCRIPTED --samples data --memory-limit 16";
    directory.judge_with_env("RUST_BACKTRACE", "1", arguments).assert_verdicts(&["1 RE"]);
}

#[test]
fn sets_online_judge_variable() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "print-variable ONLINE_JUDGE", "luogu");
    directory.judge_scripted_program("").assert_success();
}

#[test]
fn passes_input_unchanged_except_bom() {
    let directory = TestDirectory::new();
    let small_input = "count-bytes\r\nab\r\n\x1a".to_string();
    let large_input = format!("count-bytes\n{}", "x".repeat(2 << 20));
    for input in [small_input, large_input] {
        let byte_count = input.len().to_string();
        directory.write_case("data/1", &input, &byte_count);
        directory.write_case("data/2", format!("\u{feff}{input}"), &byte_count);
        directory.judge_scripted_program("").assert_all_passed(2);
    }
}

#[test]
fn isolates_written_files() {
    let directory = TestDirectory::new();
    directory.write_case("1", "create-file 1.out", "3");
    directory.write_case("2", "check-file-exists 1.out", "false");
    directory.write_case("3", "create-file ../1.out", "");
    directory.write_case("4", "check-file-exists ../1.out", "false");
    let output = directory.run_judge("SCRIPTED --samples . --jobs 1");
    output.assert_failure(&[]).assert_verdicts(&["1 WA", "2 AC", "3 AC", "4 AC"]);
    output.assert_summary_contains(&["1.out"]);
    assert_eq!(directory.read_file("1.out"), "3");
    assert_eq!(directory.list_directory("tmp"), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn protects_input_file_from_truncation() {
    let directory = TestDirectory::new();
    for padding_bytes in [0, 20 << 20] {
        let input = format!("create-file /dev/stdin\n{}", "x".repeat(padding_bytes));
        directory.write_case("data/1", &input, "").judge_scripted_program("").assert_success();
        assert!(directory.read_file("data/1.in") == input);
    }
}

#[test]
fn reports_missing_temporary_directory() {
    let directory = TestDirectory::new();
    fs::remove_dir(directory.0.join("tmp")).unwrap();
    let output = directory.write_case("data/1", "ok", "ok").judge_scripted_program("");
    output.assert_internal_error(&["cannot create"]).assert_verdicts(&[]);
}
