//! Checks that each solution meets an online judge's requirements as a single file.

use std::env::consts::EXE_SUFFIX;

use crate::problems::PROBLEMS;
use crate::programs::{EXTENDED_TIME_LIMIT, get_model_solution, list_solutions};
use crate::support::{EXIT_SUCCESS, TestDirectory, read_repository_file};

/// Both limits are well below Luogu's 50 KB, to keep the files short enough to study.
const MAX_SOURCE_BYTES: usize = 20_000;
const MAX_BOOK_EDITING_BYTES: usize = 32_000;

/// Returns the path and the source code of every solution.
fn read_solutions() -> impl Iterator<Item = (String, String)> {
    PROBLEMS.into_iter().flat_map(list_solutions).map(|path| {
        let source = read_repository_file(&path);
        (path, source)
    })
}

#[test]
fn fits_source_limit() {
    for (path, source) in read_solutions() {
        let is_book_editing = path == "solutions/book-editing.rs";
        let max_bytes = if is_book_editing { MAX_BOOK_EDITING_BYTES } else { MAX_SOURCE_BYTES };
        assert!(source.len() < max_bytes, "{path} has {} bytes", source.len());
    }
}

#[test]
fn starts_with_doc_comment() {
    for (path, source) in read_solutions() {
        assert!(source.starts_with("//!"), "{path}");
    }
}

#[test]
fn avoids_nonportable_features() {
    for (path, source) in read_solutions() {
        for feature in ["thread::", "::arch", "target_feature"] {
            assert!(!source.contains(feature), "{path} contains {feature}");
        }
    }
}

#[test]
fn compiles_as_safe_rust_in_every_edition() {
    let directory = TestDirectory::new();
    for (_, source) in read_solutions() {
        directory.write_file("main.rs", source);
        for edition in ["--edition=2015", "--edition=2018", "--edition=2021", "--edition=2024"] {
            let arguments = ["main.rs", "--emit=metadata", "-Dwarnings", "-Funsafe-code", edition];
            directory.assert_compiles(&arguments);
        }
    }
}

/// An unoptimized build checks for overflow, and uses more stack.
#[test]
fn passes_hard_samples_unoptimized() {
    for (problem, samples) in [
        ("eight-puzzle", &["30-moves", "30-moves-manhattan-12"][..]),
        ("knights", &["full-15-moves", "few-misplaced", "14-moves-3-misplaced"]),
        ("book-editing", &["full-7-moves", "cycle-bound-2-short"]),
    ] {
        let directory = TestDirectory::with_bundled_problem(problem);
        for sample in samples {
            directory.copy_sample(problem, sample);
        }
        let program = format!("unoptimized{EXE_SUFFIX}");
        directory.assert_compiles(&[&get_model_solution(problem), "-o", &program]);
        directory
            .run_judge(&format!("{problem} {program} {EXTENDED_TIME_LIMIT}"))
            .assert_exit_code(EXIT_SUCCESS)
            .assert_stdout_contains(&[&format!("{} passed", samples.len())]);
    }
}
