//! Linux. Usage samples come from /proc, and a worker adopts its program's orphans.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong};
use std::fs::{self, File};
use std::os::fd::FromRawFd;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io, process};

use super::UsageSample;
use crate::filesystem::read_lossy_or_empty;

pub type BlockCount = c_ulong;
pub type Microseconds = c_long;
pub const MAX_RSS_UNIT_BYTES: u64 = 1024;
pub const HAS_SLOW_FIRST_START: bool = false;
pub const WNOWAIT: c_int = 0x0100_0000;
pub const SIGBUS: c_int = 7;
pub const SIGCHLD: c_int = 17;
const PR_SET_NAME: c_int = 15;
const PR_SET_CHILD_SUBREAPER: c_int = 36;
const RLIMIT_CPU: c_int = 0;
const MFD_CLOEXEC: c_uint = 1;
/// /proc counts CPU time in hundredths of a second.
const CLOCK_TICK: Duration = Duration::from_millis(10);

unsafe extern "C" {
    fn prctl(option: c_int, ...) -> c_int;
    fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    safe fn prlimit(
        pid: c_int,
        resource: c_int,
        new: &[c_ulong; 2],
        old: Option<&mut [c_ulong; 2]>,
    ) -> c_int;
    safe fn getpagesize() -> c_int;
}

pub fn get_user_cache_directory() -> Option<PathBuf> {
    match env::var_os("XDG_CACHE_HOME").map(PathBuf::from) {
        Some(path) if path.is_absolute() => Some(path),
        _ => Some(env::home_dir()?.join(".cache")),
    }
}

pub fn initialize_worker() {
    // SAFETY: the first option takes an integer, and the second a C string.
    unsafe {
        prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
        // With a different name, the worker survives `killall -9 judge` and can clean up.
        prctl(PR_SET_NAME, c"oj-worker".as_ptr());
    }
}

/// Makes the kernel kill `pid` after `seconds` of CPU time, even if the worker has been killed.
pub fn set_cpu_limit(pid: c_int, seconds: u64) {
    prlimit(pid, RLIMIT_CPU, &[seconds as c_ulong; 2], None);
}

/// Creates a file in memory, which a full disk cannot truncate. WSL 1 falls back to the disk.
pub fn create_anonymous_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    unsafe {
        match memfd_create(c"judge".as_ptr(), MFD_CLOEXEC) {
            -1 => super::create_unlinked_file(),
            descriptor => Ok(File::from_raw_fd(descriptor)),
        }
    }
}

fn parse_numbers<T: std::str::FromStr>(text: &str) -> Vec<T> {
    text.split_whitespace().filter_map(|token| token.parse().ok()).collect()
}

/// Returns this worker's children: the program and its adopted orphans.
pub fn list_children() -> Vec<c_int> {
    parse_numbers(&read_lossy_or_empty(format!("/proc/self/task/{}/children", process::id())))
}

/// Returns the RSS of `pid` in bytes, and its PSS, which divides a shared page among its users.
fn read_rss_and_pss(pid: c_int) -> (u64, u64) {
    let rollup = read_lossy_or_empty(format!("/proc/{pid}/smaps_rollup"));
    let parse_bytes = |label| {
        let line = rollup.lines().find(|line| line.starts_with(label)).unwrap_or("");
        let kibibytes: u64 = parse_numbers(line).pop().unwrap_or(0);
        1024 * kibibytes
    };
    (parse_bytes("Rss:"), parse_bytes("Pss:"))
}

/// Adds the CPU time and the RSS of `pid` to `total`.
fn add_time_and_memory(pid: c_int, total: &mut UsageSample) {
    // The fields are numbered as in `man proc`. Field 2 is a name in parentheses, with any text.
    let stat = read_lossy_or_empty(format!("/proc/{pid}/stat"));
    let fields_from_3: Vec<&str> =
        stat.rsplit(')').next().unwrap_or("").split_whitespace().collect();
    let get_field = |number: usize| -> u32 {
        fields_from_3.get(number - 3).and_then(|token| token.parse().ok()).unwrap_or(0)
    };
    let own_ticks = get_field(14) + get_field(15);
    let reaped_child_ticks = get_field(16) + get_field(17);
    let resident_pages = u64::from(get_field(24));
    total.cpu_time += CLOCK_TICK * (own_ticks + reaped_child_ticks);
    total.max_process_memory_bytes =
        total.max_process_memory_bytes.max(resident_pages * getpagesize() as u64);
}

/// Adds the run queue time of the threads of `pid` to `total`, and returns their children.
fn scan_threads(pid: c_int, total: &mut UsageSample) -> Vec<c_int> {
    let mut children = Vec::new();
    let Ok(threads) = fs::read_dir(format!("/proc/{pid}/task")) else { return children };
    for thread in threads.flatten() {
        let thread = format!("{pid}/task/{}", thread.file_name().display());
        children.extend(parse_numbers::<c_int>(&read_lossy_or_empty(format!(
            "/proc/{thread}/children"
        ))));
        if let [_cpu_time, nanoseconds, ..] =
            parse_numbers(&read_lossy_or_empty(format!("/proc/{thread}/schedstat")))[..]
        {
            total.run_queue_time = total.run_queue_time.max(Duration::from_nanos(nanoseconds));
        }
    }
    children
}

/// Samples the process `root_pid`, its descendants and its orphans.
pub fn sample_usage(root_pid: c_int) -> UsageSample {
    let mut total = UsageSample::default();
    let mut roots = list_children();
    // Some kernels have no `children` file.
    if roots.is_empty() {
        roots.push(root_pid);
    }
    // Each entry is a process ID and its parent's RSS.
    let mut stack: Vec<(c_int, Option<u64>)> = roots.iter().map(|&pid| (pid, None)).collect();
    while let Some((pid, parent_rss)) = stack.pop() {
        add_time_and_memory(pid, &mut total);
        let children = scan_threads(pid, &mut total);

        // The PSS is slow to compute, and a single process does not need it.
        let is_single_process = roots == [root_pid] && pid == root_pid && children.is_empty();
        if !is_single_process {
            let (rss, pss) = read_rss_and_pss(pid);
            // A child of `system()` shares its parent's address space until `exec`.
            if parent_rss != Some(rss) {
                total.tree_memory_bytes += pss;
            }
            stack.extend(children.iter().map(|&child| (child, Some(rss))));
        }
    }
    total
}
