//! The names of the bundled problems, for the tests, the benchmark and `verify`.

pub const PROBLEMS: [&str; 3] = ["eight-puzzle", "knights", "book-editing"];
