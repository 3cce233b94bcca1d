//! Locates and runs the programs of the bundled problems.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{
    CommandOutput, EXIT_SUCCESS, REPOSITORY_ROOT, TestDirectory, compile_fixture,
    read_repository_file, run_with_stdin,
};

/// A judge option that prevents TLE on a heavily loaded machine.
pub const EXTENDED_TIME_LIMIT: &str = "--time-limit 30";
/// The start of the line that an alternative solution prints on stderr.
pub const VISIT_COUNT_PREFIX: &str = "states visited: ";

pub fn get_model_solution(problem: &str) -> String {
    format!("solutions/{problem}.rs")
}

/// Returns the paths of the alternative solutions of `problem`. Only those in `Cargo.toml` count,
/// since users can keep their submissions in the same directory.
pub fn list_alternative_solutions(problem: &str) -> Vec<String> {
    let manifest = read_repository_file("Cargo.toml");
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(REPOSITORY_ROOT).join("solutions").join(problem)).unwrap() {
        let path = format!("solutions/{problem}/{}", entry.unwrap().file_name().display());
        if manifest.contains(&format!("\"{path}\"")) {
            paths.push(path);
        }
    }
    assert!(!paths.is_empty(), "Cargo.toml lists no alternative solution of {problem}");
    paths
}

/// Returns the paths of the model solution and the alternative solutions of `problem`.
pub fn list_solutions(problem: &str) -> Vec<String> {
    let mut paths = vec![get_model_solution(problem)];
    paths.extend(list_alternative_solutions(problem));
    paths
}

/// Compiles the repository file `path` once, and runs it with `input` on stdin.
pub fn run_solution(path: &str, input: impl AsRef<[u8]>) -> CommandOutput {
    run_with_stdin(&mut Command::new(compile_fixture(path)), input)
}

pub fn run_model_solution(problem: &str, input: impl AsRef<[u8]>) -> CommandOutput {
    run_solution(&get_model_solution(problem), input)
}

/// Returns the stderr lines of `output`, except an alternative solution's visit count.
pub fn get_warnings(output: &CommandOutput) -> Vec<&str> {
    output.stderr.lines().filter(|line| !line.starts_with(VISIT_COUNT_PREFIX)).collect()
}

impl TestDirectory {
    /// Creates a repository with the programs of `problem`, and no samples.
    pub fn with_bundled_problem(problem: &str) -> TestDirectory {
        let directory = TestDirectory::new();
        // The files are named, since users and operating systems add others to these directories.
        for name in ["explainer.rs", "generator.rs", "random.rs"] {
            directory.copy_repository_file(&format!("problems/shared/{name}"));
        }
        for name in ["explain.rs", "generate.rs", "limits.txt", "state_space.rs"] {
            directory.copy_repository_file(&format!("problems/{problem}/{name}"));
        }
        directory.copy_repository_file(&get_model_solution(problem));
        directory
    }

    pub fn copy_sample(&self, problem: &str, name: &str) {
        self.copy_repository_file(&format!("samples/{problem}/{name}.in"));
        self.copy_repository_file(&format!("samples/{problem}/{name}.out"));
    }

    fn copy_repository_file(&self, path: &str) {
        self.write_file(path, read_repository_file(path));
    }

    /// Asserts that rustc succeeds with `arguments` in this directory.
    #[track_caller]
    pub fn assert_compiles(&self, arguments: &[&str]) {
        let mut rustc = Command::new("rustc");
        run_with_stdin(rustc.args(arguments).current_dir(&self.0), "")
            .assert_exit_code(EXIT_SUCCESS);
    }
}
