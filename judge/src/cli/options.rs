//! The parsed command line. `help.txt` documents each option, and `args` parses it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use harness::executor::IoMode;

#[derive(Debug, Default, PartialEq)]
pub struct Options {
    /// The positional arguments: a problem and any number of files, or only files.
    pub operands: Vec<PathBuf>,
    /// The name and the unparsed value of each option. A flag has an empty value.
    pub raw_options: Vec<(&'static str, OsString)>,
    pub includes_alternatives: bool,
    pub test_directory: Option<PathBuf>,
    pub case_pattern: Option<PathBuf>,
    pub checker_path: Option<PathBuf>,
    pub tolerance: Option<f64>,
    pub cpu_time: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub io_mode: IoMode,
    pub edition: Option<u32>,
    pub is_debug: bool,
    pub csv_path: Option<PathBuf>,
    pub job_count: Option<usize>,
    pub reference_path: Option<PathBuf>,
    pub generator_path: Option<PathBuf>,
    pub run_count: Option<usize>,
    pub seed: Option<u64>,
}
