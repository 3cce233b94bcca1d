//! Saves a counterexample as a new test case.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use harness::Result;
use harness::filesystem::{create_file_atomically, get_lowercase_prefix, list_directory_or_empty};
use harness::test_suite::TestData;
use harness::text::format_path;

use crate::report;

/// Saves `data` in `directory` unless it is already there, and returns the test case's name.
pub fn save_test_case(data: &TestData, directory: &Path) -> Result<String> {
    let files = list_directory_or_empty(directory)?;
    let used_names: HashSet<_> = files.iter().map(|file| get_lowercase_prefix(file)).collect();
    let has_content = |path: &Path, content: &[u8]| fs::read(path).is_ok_and(|it| it == content);
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("stress-{number:03}");
        let input_path = directory.join(format!("{name}.in"));
        let answer_path = directory.join(format!("{name}.out"));
        let (input, answer) = (format_path(&input_path), format_path(&answer_path));
        if has_content(&input_path, &data.input) && has_content(&answer_path, &data.answer) {
            report::print_line(&format!("already saved as {input}"))?;
            return Ok(name);
        }
        if !used_names.contains(&name) {
            create_file_atomically(&input_path, &data.input)?;
            create_file_atomically(&answer_path, &data.answer)
                .inspect_err(|_| _ = fs::remove_file(&input_path))?;
            report::print_line(&format!("saved {input} and {answer}"))?;
            return Ok(name);
        }
    }
}
