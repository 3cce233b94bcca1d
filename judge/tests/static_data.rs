//! Static data that a program declares but never touches.

use crate::case_report::UNREAD_INPUT_NOTE;
use crate::support::{TestDirectory, is_tool_available};

/// Creates one test case and `sum.c`, a correct program with an `int` array of `dimensions`.
/// It executes `prologue` first, and supports both I/O modes.
fn create_program(dimensions: &str, prologue: &str) -> TestDirectory {
    let source = format!(
        r#"#include <stdio.h>
        volatile int table{dimensions};
        int main() {{
            {prologue}
            #ifndef ONLINE_JUDGE
            if (!freopen("sum.in", "r", stdin) || !freopen("sum.out", "w", stdout)) return 1;
            #endif
            int a, b;
            if (scanf("%d %d", &a, &b) != 2) return 1;
            table[a][b] = a + b;
            printf("%d\n", table[a][b]);
        }}"#
    );
    let directory = TestDirectory::new();
    directory.write_file("sum.c", source).write_case("data/1", "1 2", "3");
    directory
}

/// On Windows, `abort` would be indistinguishable from exit code 3.
const CRASH: &str = "*(volatile int *)8 = 0;";
/// 762 MiB of `int`. With the rest of the executable, the static size rounds up to 763 MiB.
const LARGE_DIMENSIONS: &str = "[762][1 << 18]";

#[test]
fn reports_mle_with_files() {
    if !is_tool_available("gcc") {
        return;
    }
    let directory = create_program(LARGE_DIMENSIONS, "");
    let output = directory.run_judge("sum.c --samples data --files sum");
    output.assert_failure(&["763"]).assert_verdicts(&["1 MLE"]);
    output.assert_not_contains(UNREAD_INPUT_NOTE);
    directory.run_judge("sum.c --samples data --files sum --memory-limit 800").assert_all_passed(1);
}

#[test]
fn counts_only_resident_memory_without_files() {
    if is_tool_available("gcc") {
        create_program(LARGE_DIMENSIONS, "").run_judge("sum.c --samples data").assert_all_passed(1);
    }
}

#[test]
fn notes_size_on_crash() {
    if is_tool_available("gcc") {
        let directory = create_program(LARGE_DIMENSIONS, CRASH);
        directory
            .run_judge("sum.c --samples data")
            .assert_failure(&["763"])
            .assert_verdicts(&["1 RE"]);
        directory.run_judge("run sum.c").assert_failure(&[]).assert_stderr_contains(&["763"]);
    }
}

#[test]
fn omits_size_within_memory_limit() {
    if is_tool_available("gcc") {
        let output = create_program("[9][9]", CRASH).run_judge("sum.c --samples data");
        output.assert_verdicts(&["1 RE"]).assert_not_contains("static");
    }
}

/// Loading fails unless the kernel overcommits 37 GiB, in which case the program crashes.
#[cfg(target_os = "linux")]
#[test]
fn notes_size_of_unloadable_executable() {
    if !is_tool_available("gcc") {
        return;
    }
    let directory = create_program("[38146][1 << 18]", CRASH);
    for (options, verdict) in [("", "1 RE"), ("--files sum", "1 MLE")] {
        let output = directory.run_judge(&format!("sum.c --samples data {options}"));
        output.assert_failure(&["38147"]).assert_verdicts(&[verdict]);
        output.assert_not_contains(UNREAD_INPUT_NOTE);
    }
}
