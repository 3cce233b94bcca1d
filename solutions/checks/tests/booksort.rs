//! Applies the Booksort instructions of `problems/book-editing/README.md`, and tests the result.

use std::env::consts::EXE_EXTENSION;
use std::process::Command;

use crate::expected_distances::{BOOK_DISTANCES, format_book, sample_by_distance};
use crate::oracle;
use crate::support::{EXIT_SUCCESS, TestDirectory, read_repository_file, run_with_stdin};

/// Returns the model solution up to the marker line that the README quotes, then the README's code.
fn build_booksort_source() -> String {
    let readme = read_repository_file("problems/book-editing/README.md");
    let (instructions, rest) = readme.split_once("```rust").unwrap();
    let (replacement, _) = rest.split_once("```").unwrap();
    let marker = instructions.rsplit('`').nth(1).unwrap();

    let mut source = String::new();
    for line in read_repository_file("solutions/book-editing.rs").lines() {
        source += line;
        source += "\n";
        if line.starts_with(marker) {
            return source + replacement;
        }
    }
    panic!("solutions/book-editing.rs has no line that starts with {marker:?}");
}

#[test]
fn solves_booksort_with_readme_code() {
    // The distance of the reversed order is published.
    let mut books: Vec<(Vec<u8>, u8)> = vec![
        ((1..=15).collect(), 0),
        ((8..=15).chain(1..=7).collect(), 1),
        ((1..=15).rev().collect(), 8),
    ];
    // Eight pages need up to 5 moves, so these cover both forms of output.
    for permutation in sample_by_distance(&BOOK_DISTANCES[8], 5, 60) {
        books.push((oracle::get_pages(&permutation).to_vec(), BOOK_DISTANCES[8][&permutation]));
    }
    let mut input = format!("{}\n", books.len());
    let mut expected = String::new();
    for (pages, distance) in books {
        input += &format_book(&pages);
        expected += &if distance < 5 { format!("{distance}\n") } else { "5 or more\n".into() };
    }

    let directory = TestDirectory::new();
    directory.write_file("main.rs", build_booksort_source());
    directory.assert_compiles(&["main.rs", "--edition=2024", "-Dwarnings"]);
    let program = directory.0.join("main").with_extension(EXE_EXTENSION);
    let output = run_with_stdin(&mut Command::new(program), input.replace('\n', "\r\n"));
    assert_eq!(output.assert_exit_code(EXIT_SUCCESS).stdout, expected);
}
