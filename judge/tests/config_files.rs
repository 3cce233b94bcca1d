//! Selection of a problem's checker and `limits.txt`, and the options that override them.

use crate::support::{
    CommandOutput, EXIT_INTERNAL_ERROR, EXIT_SUCCESS, SCRIPTED_CHECKER, TestDirectory,
    read_repository_file,
};

const JUDGE_SCRIPTED: &str = "scripted SCRIPTED";
const LIMITS_PATH: &str = "problems/scripted/limits.txt";
/// Marks a source file in a test directory as a checker.
const TESTLIB_MARKER: &str = "// registerTestlibCmd(argc, argv);\n";

/// Judges the problem `scripted` after writing `time = 2` to each of `paths`.
fn judge_with_files(paths: &[&str]) -> CommandOutput {
    let directory = TestDirectory::with_repository();
    for path in paths {
        directory.write_file(path, "time = 2");
    }
    directory.run_judge(JUDGE_SCRIPTED)
}

/// Creates a problem whose only case passes with the scripted checker, and otherwise gets WA.
fn create_checker_problem() -> TestDirectory {
    let directory = TestDirectory::with_repository();
    directory.write_case("samples/scripted/1", "echo\n0", "other");
    directory
}

#[test]
fn finds_checker_by_conventional_name() {
    for path in
        ["problems/scripted/Checker.rs", "problems/scripted/spj.rs", "samples/scripted/chk.rs"]
    {
        let directory = create_checker_problem();
        directory.write_file(path, read_repository_file(SCRIPTED_CHECKER) + TESTLIB_MARKER);
        let output = directory.run_judge(JUDGE_SCRIPTED);
        output.assert_success().assert_line_contains(&["256 MiB", path]);
        // The checker is not also listed as an ignored file.
        assert_eq!(output.stdout.matches(".rs").count(), 1, "{}", output.stdout);
    }
}

#[test]
fn overrides_checker_file_with_options() {
    for path in ["problems/scripted/spj.rs", "samples/scripted/chk.rs"] {
        let directory = create_checker_problem();
        directory.write_file(path, format!("fn main({TESTLIB_MARKER}"));
        directory.run_judge(JUDGE_SCRIPTED).assert_internal_error(&[path, "compile"]);
        directory.run_judge("scripted SCRIPTED --tolerance 0").assert_failure(&["WA"]);
        directory.run_judge("scripted SCRIPTED --checker CHECKER").assert_success();
    }
}

#[test]
fn ignores_non_testlib_checker_in_test_directory() {
    let python_source = "import sys\nprint(open(sys.argv[2]).read() == open(sys.argv[3]).read())";
    for (path, source) in [
        ("data/check.cpp", "int main(int argc, char *argv[]) {}"),
        ("data/check.cpp", "int main(int, char **argv) { system(argv[1]); }"),
        ("data/check.py", python_source),
    ] {
        let directory = TestDirectory::new();
        directory.write_case("data/1", "ok", "other").write_file(path, source);
        let output = directory.judge_scripted_program("");
        output.assert_failure(&["WA"]).assert_line_contains(&["note: ", path, "--checker"]);
    }
}

#[test]
fn rejects_misnamed_config_file() {
    for (path, hint) in [
        ("problems/scripted/check.cpp.txt", "--checker"),
        ("problems/scripted/checker.java", "--checker"),
        ("problems/scripted/limit.txt", "limits.txt"),
        ("samples/scripted/limits.toml", "limits.txt"),
    ] {
        judge_with_files(&[path]).assert_internal_error(&[path, hint]);
    }
}

#[test]
fn rejects_two_checkers() {
    for paths in [
        ["problems/scripted/check.rs", "problems/scripted/check.py"],
        ["problems/scripted/chk.rs", "problems/scripted/spj.py"],
    ] {
        judge_with_files(&paths).assert_internal_error(&[]).assert_line_contains(&paths);
    }
}

#[test]
fn notes_unused_checker_candidate() {
    for path in ["problems/scripted/my_checker.py", "samples/scripted/check.bat"] {
        judge_with_files(&[path]).assert_success().assert_line_contains(&["note: ", path]);
    }
}

#[test]
fn prefers_limits_file_in_problem_directory() {
    let directory = TestDirectory::with_repository();
    directory
        .write_file(LIMITS_PATH, "time = 2")
        .write_file("samples/scripted/limits.txt", "time = 3");
    let output = directory.run_judge(JUDGE_SCRIPTED);
    output.assert_success().assert_stdout_contains(&["(2 s, "]);
    output.assert_line_contains(&["note: ", "samples/scripted/limits.txt", LIMITS_PATH]);
}

#[test]
fn accepts_limits_file_name_variants() {
    for path in ["problems/scripted/limits.txt.txt", "samples/scripted/Limits.TXT"] {
        judge_with_files(&[path]).assert_success().assert_stdout_contains(&["(2 s, "]);
    }
}

#[test]
fn ignores_unrelated_files_with_config_names() {
    for paths in [
        ["samples/scripted/limits.h", "problems/scripted/limit.py"],
        ["problems/scripted/check.md", "problems/scripted/check.rs~"],
    ] {
        judge_with_files(&paths).assert_all_passed(1).assert_stdout_contains(&["(1 s, "]);
    }
}

#[test]
fn judges_case_named_check() {
    let output = judge_with_files(&["samples/scripted/check.in", "samples/scripted/check.out"]);
    output.assert_failure(&["1 passed, 1 failed"]);
}

#[test]
fn ignores_misnamed_checker_in_commands_without_verdicts() {
    let directory = TestDirectory::with_repository();
    directory.install_scripted_program("problems/scripted/explain");
    directory.write_file("problems/scripted/check.cpp.txt", "");
    directory
        .write_file("samples/scripted/spj.cpp.txt", "")
        .write_file("samples/scripted/new.in", "ok");
    directory.run_judge(JUDGE_SCRIPTED).assert_internal_error(&[".cpp.txt"]);
    let output = directory.run_judge("explain scripted samples/scripted/new.in");
    output.assert_success().assert_stdout_eq("ok\n");
    let output = directory.run_judge("answer scripted");
    output.assert_success().assert_stdout_contains(&["wrote samples/scripted/new.out"]);
}

#[test]
fn uses_default_limits() {
    judge_with_files(&[]).assert_success().assert_stdout_contains(&["(1 s, 256 MiB)"]);
}

#[test]
fn parses_limits_file() {
    let directory = TestDirectory::with_repository();
    for (content, exit_code, substrings) in [
        ("time = 2 s\nmemory = 64 MiB\n", EXIT_SUCCESS, &["(2 s, 64 MiB)"][..]),
        (
            "\u{feff}# comment\r\n\r\nTime: 500ms \r\nmemory=32 MB # comment",
            EXIT_SUCCESS,
            &["(0.5 s, 32 MiB)"],
        ),
        ("time = 1000", EXIT_SUCCESS, &["(1000 s, "]),
        ("time = 1\nmemroy = 64\n", EXIT_INTERNAL_ERROR, &[LIMITS_PATH, "line 2"]),
    ] {
        directory.write_file(LIMITS_PATH, content);
        directory.run_judge(JUDGE_SCRIPTED).assert_result(exit_code, substrings);
    }
}

#[test]
fn overrides_limits_file_with_options() {
    let directory = TestDirectory::with_repository();
    directory.write_file(LIMITS_PATH, "time = 2");
    let output = directory.run_judge("scripted SCRIPTED --time-limit 3 --memory-limit 99");
    output.assert_success().assert_stdout_contains(&["(3 s, 99 MiB)"]);
}

#[test]
fn selects_tolerance_by_precedence() {
    let directory = TestDirectory::with_repository();
    directory.write_case("samples/scripted/1", "echo\nx 0.3334", "x\n0.3333\n");
    directory.run_judge(JUDGE_SCRIPTED).assert_failure(&["WA"]);
    directory.write_file(LIMITS_PATH, "tolerance = 1e-3");
    directory
        .run_judge(JUDGE_SCRIPTED)
        .assert_success()
        .assert_stdout_contains(&["tolerance 1e-3"]);
    let output = directory.run_judge("scripted SCRIPTED --tolerance 1e-6");
    output.assert_wrong_output("x 0.3334").assert_summary_contains(&["expected 0.3333"]);
}

#[test]
fn rejects_tolerance_beside_checker() {
    let directory = TestDirectory::with_repository();
    directory
        .write_file(LIMITS_PATH, "tolerance = 1e-3")
        .write_file("problems/scripted/check.py", "");
    let output = directory.run_judge(JUDGE_SCRIPTED);
    output.assert_internal_error(&["problems/scripted/check.py", "tolerance"]);
}

#[test]
fn notes_misnamed_generator() {
    let (directory, path) = (TestDirectory::with_stress_repository(), "problems/scripted/gen.cpp");
    let run_stress = || directory.run_stress("ok SEED", "scripted faulty.EXE --runs 3");
    directory.write_file(path, "int main() {}");
    run_stress().assert_success().assert_line_contains(&["note: ", path]);
    directory.remove_file(&format!("problems/scripted/generate{}", std::env::consts::EXE_SUFFIX));
    run_stress().assert_internal_error(&[]).assert_line_contains(&[path, "generate"]);
    directory.run_judge(JUDGE_SCRIPTED).assert_success().assert_line_contains(&["note: ", path]);
}
