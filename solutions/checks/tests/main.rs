//! Integration tests of the bundled problems' solutions, generators, explainers and samples.

mod alternative_solutions;
#[allow(dead_code)]
#[path = "../../book-editing.rs"]
mod book_editing;
mod booksort;
mod expected_distances;
mod explainers;
mod generators;
mod input_validation;
mod model_solutions;
mod mutation;
#[path = "../oracle.rs"]
mod oracle;
#[path = "../problems.rs"]
mod problems;
mod programs;
#[path = "../../../problems/shared/random.rs"]
mod random;
mod readme_node_counts;
mod sample_difficulty;
mod standalone_build;
#[allow(dead_code)]
#[path = "../../../judge/tests/support.rs"]
mod support;
