//! The manual's example problem, extracted from `judge/README.md` and executed.

use crate::assertions::redact_usage;
use crate::support::{EXIT_FAILURE, TestDirectory, is_tool_available, read_repository_file};

/// Returns the manual's section "Add a problem", without its heading.
fn read_section() -> String {
    let manual = read_repository_file("judge/README.md");
    let (_, remainder) = manual.split_once("# Add a problem\n").unwrap();
    remainder.split_once("\n#").unwrap().0.into()
}

/// Writes each fenced code block of the section to the last path in backticks before it.
fn create_example_problem() -> TestDirectory {
    let (directory, section) = (TestDirectory::new(), read_section());
    let fragments: Vec<&str> = section.split("```").collect();
    for [prose, code] in fragments.as_chunks().0 {
        let path = prose.rsplit('`').nth(1).unwrap();
        directory.write_file(path, code.strip_prefix("python\n").unwrap());
    }
    directory
}

#[test]
fn matches_readme_example_output() {
    if !is_tool_available("python3") {
        return;
    }
    let (directory, section) = (create_example_problem(), read_section());
    let (_, transcript) = section.rsplit_once("```").unwrap();
    let mut indented_lines = transcript.lines().filter_map(|line| line.strip_prefix("    "));
    let arguments = indented_lines.next().unwrap().strip_prefix("judge ").unwrap();
    let expected = Vec::from_iter(indented_lines).join("\n");

    let output = directory.run_judge(arguments);
    let actual = output.assert_exit_code(EXIT_FAILURE).stdout.replace('\\', "/");
    assert_eq!(redact_usage(&actual), redact_usage(&expected));
    directory.run_judge("split").assert_all_passed(1);
}

#[test]
fn accepts_different_valid_output() {
    if is_tool_available("python3") {
        let directory = create_example_problem();
        directory.write_file("correct.py", "n = int(input())\nprint(n // 2, n - n // 2)");
        directory.run_judge("stress split correct.py --runs 10").assert_success();
    }
}

#[test]
fn rejects_invalid_outputs() {
    if is_tool_available("python3") {
        let directory = create_example_problem();
        directory.write_case("samples/split/1", "9\n", "1 8\n");
        for source in ["print(0, input())", "print('no')", "input()"] {
            directory
                .write_file("wrong.py", source)
                .run_judge("split wrong.py")
                .assert_failure(&["WA"]);
        }
    }
}
