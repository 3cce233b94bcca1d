//! Everything that differs between Linux, macOS and Windows, and all `unsafe` code.
//! Each platform implements the items that this module exports from `imp`.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::{self, File, FileTimes, Metadata};
use std::io::{self, Seek};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use crate::filesystem::{generate_unique_name, read_file_header};

#[cfg(unix)]
use unix as imp;
#[cfg(windows)]
use windows as imp;

pub use imp::{
    HAS_SLOW_FIRST_START, ProcessTree, create_anonymous_file, create_private_directory,
    decode_exit_status, decode_os_string, describe_crash, detach_from_terminal, enable_color,
    encode_exit_status, get_free_bytes, initialize_process, initialize_worker, is_executable,
    is_judge_running, open_raw_stdout, select_cache_directory, was_interrupted,
};

/// The resource usage of a process tree at one time.
#[derive(Clone, Copy, Default)]
pub struct UsageSample {
    pub cpu_time: Duration,
    /// The RSS of the largest process.
    pub max_process_memory_bytes: u64,
    /// The RSS of all processes, with shared pages counted once. The processes are not read
    /// atomically, so this can be too high while one starts or exits.
    pub tree_memory_bytes: u64,
    /// The time spent runnable while other programs had the CPU.
    pub run_queue_time: Duration,
}

/// Creates a file on disk that has no name, so it disappears however the judge exits.
pub fn create_unlinked_file() -> io::Result<File> {
    let path = std::env::temp_dir().join(generate_unique_name("judge"));
    let file = File::create_new(&path)?;
    fs::remove_file(path)?;
    Ok(file)
}

/// Sets the access time of `file` to the Unix epoch, so that a later read can be detected.
pub fn reset_access_time(file: &File) {
    _ = file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
}

/// Returns whether the access time in `metadata` has changed since `reset_access_time`.
fn was_accessed(metadata: io::Result<Metadata>) -> bool {
    metadata.and_then(|metadata| metadata.accessed()).is_ok_and(|time| time != UNIX_EPOCH)
}

/// Returns whether a program has read the file `stdin` since `reset_access_time`.
pub fn was_stdin_read(mut stdin: &File) -> bool {
    // `mmap` and `/dev/stdin` do not move the file position, but they update the access time.
    (cfg!(unix) && was_accessed(stdin.metadata()))
        || stdin.stream_position().is_ok_and(|position| position > 0)
}

/// Returns whether a program has read the file `path` since `reset_access_time`, or `None` if the
/// file system records no access times.
pub fn was_file_read(path: &Path) -> Option<bool> {
    if was_accessed(path.metadata()) {
        return Some(true);
    }
    // An unchanged access time proves nothing unless this read changes it.
    read_file_header(path, 1);
    was_accessed(path.metadata()).then_some(false)
}
