//! Linux and macOS. Each program leads a process group, which is killed when the program exits.

use std::ffi::{CString, OsString, c_char, c_int, c_long, c_ulong};
use std::fs::{DirBuilder, File};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{env, io, thread};

use super::UsageSample;
use crate::filesystem::read_file_header;
use crate::limits::ResourceLimits;
pub use os::{HAS_SLOW_FIRST_START, create_anonymous_file};

cfg_select! {
    target_os = "linux" => { use super::linux as os; }
    target_os = "macos" => { use super::macos as os; }
}

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGQUIT: c_int = 3;
const SIGILL: c_int = 4;
const SIGTRAP: c_int = 5;
const SIGABRT: c_int = 6;
const SIGFPE: c_int = 8;
const SIGKILL: c_int = 9;
const SIGSEGV: c_int = 11;
const SIGPIPE: c_int = 13;
const SIGTERM: c_int = 15;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const P_ALL: c_int = 0;
const P_PID: c_int = 1;
const WNOHANG: c_int = 1;
const WEXITED: c_int = 4;
/// The `si_code` of a stopped child, and of a traced one that has stopped.
const CLD_STOPPED: c_int = 5;
const CLD_TRAPPED: c_int = 4;

#[repr(C)]
#[derive(Default)]
struct Siginfo {
    signal_and_errno: [c_int; 2],
    code: c_int,
    unused: [u64; 15],
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user_time: Timeval,
    system_time: Timeval,
    max_rss: c_long,
    unused: [c_long; 13],
}

#[repr(C)]
#[derive(Default)]
struct Timeval(c_long, os::Microseconds);

impl Timeval {
    fn to_duration(&self) -> Duration {
        Duration::new(self.0 as u64, self.1 as u32 * 1000)
    }
}

#[repr(C)]
#[derive(Default)]
struct Statvfs {
    preferred_size: c_ulong,
    block_size: c_ulong,
    total_and_free: [os::BlockCount; 2],
    available: os::BlockCount,
    unused: [u64; 16],
}

unsafe extern "C" {
    fn statvfs(path: *const c_char, statistics: &mut Statvfs) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [c_ulong; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[c_ulong; 2]) -> c_int;
    safe fn waitid(kind: c_int, pid: c_int, info: &mut Siginfo, options: c_int) -> c_int;
    safe fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
}

pub fn initialize_process() {
    // If the parent process ignores SIGCHLD, children would be reaped without their resource usage.
    // SAFETY: restoring the default action has no preconditions.
    unsafe { signal(os::SIGCHLD, SIG_DFL) };
}

/// Makes this process survive Ctrl-C, so that it can clean up after the judge exits.
pub fn initialize_worker() -> crate::Result<()> {
    // Unlike an ignored signal, a handler is not inherited by programs.
    extern "C" fn ignore_signal(_: c_int) {}
    for signal_number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        // SAFETY: the handler does nothing.
        unsafe {
            let previous_handler = signal(signal_number, ignore_signal as *const () as usize);
            // A signal that is already ignored, as under `nohup`, stays ignored.
            if previous_handler == SIG_IGN {
                signal(signal_number, SIG_IGN);
            }
        }
    }
    set_soft_limit(RLIMIT_CORE, 0);
    os::initialize_worker();
    Ok(())
}

/// Makes `command` start a process group, so that it receives neither Ctrl-C nor Ctrl-Z.
pub fn detach_from_terminal(command: &mut Command) {
    command.process_group(0);
}

pub fn is_judge_running(judge_pid: u32) -> bool {
    parent_id() == judge_pid
}

/// Returns stdout without its line buffer.
pub fn open_raw_stdout() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub fn create_private_directory(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

/// Returns the available space on the file system of `directory`, or 0 if it is unknown.
pub fn get_free_bytes(directory: &Path) -> u64 {
    let path = CString::new(directory.as_os_str().as_encoded_bytes()).unwrap_or_default();
    let mut statistics = Statvfs::default();
    // SAFETY: the path is a C string, and the structure is larger than the C library's.
    unsafe { statvfs(path.as_ptr(), &mut statistics) };
    (statistics.available as u128 * statistics.block_size as u128) as u64
}

/// Returns `repository_cache` if there is one, and otherwise a directory in the user's cache.
pub fn select_cache_directory(repository_cache: Option<PathBuf>) -> Option<PathBuf> {
    repository_cache.or_else(|| Some(os::get_user_cache_directory()?.join("oj-judge")))
}

pub fn enable_color() -> bool {
    env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

/// Returns whether `path` is an executable binary, or an executable script with `#!`.
pub fn is_executable(path: &Path) -> bool {
    let header = read_file_header(path, 64);
    let has_permission =
        path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0);
    let is_script = header.starts_with(b"#!");
    let is_binary = header.contains(&0);
    has_permission && (is_script || is_binary)
}

/// Converts `bytes` from `OsStr::as_encoded_bytes` back to a string.
pub fn decode_os_string(bytes: Vec<u8>) -> OsString {
    OsString::from_vec(bytes)
}

pub fn encode_exit_status(status: ExitStatus) -> u64 {
    status.into_raw() as u64
}

pub fn decode_exit_status(number: u64) -> ExitStatus {
    ExitStatus::from_raw(number as c_int)
}

/// Describes the signal in `status`. Returns `None` for an exit code.
pub fn describe_crash(status: ExitStatus) -> Option<&'static str> {
    match status.signal()? {
        SIGILL => Some("illegal instruction"),
        SIGTRAP => Some("trap from a failed check or undefined behavior"),
        SIGABRT => Some("aborted"),
        SIGFPE => Some("arithmetic error, such as division by zero"),
        os::SIGBUS => Some("bus error, such as a write to protected memory"),
        SIGSEGV => Some("segmentation fault"),
        _ => Some("killed"),
    }
}

/// Returns whether `status` results from Ctrl-C or from a closed output pipe.
pub fn was_interrupted(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(SIGINT | SIGPIPE))
}

fn set_soft_limit(resource: c_int, value: u64) {
    let mut soft_and_hard = [0; 2];
    getrlimit(resource, &mut soft_and_hard);
    let [_, hard_limit] = soft_and_hard;
    setrlimit(resource, &[hard_limit.min(value as c_ulong), hard_limit]);
}

fn has_children() -> bool {
    waitid(P_ALL, 0, &mut Siginfo::default(), WEXITED | WNOHANG | os::WNOWAIT) == 0
}

/// A program, whose process ID is `pid`, and its descendants.
pub struct ProcessTree {
    pid: c_int,
}

impl ProcessTree {
    /// Spawns `command` under `limits`. If `is_interactive`, it stays in the foreground.
    pub fn spawn(
        command: &mut Command,
        limits: ResourceLimits,
        is_interactive: bool,
    ) -> io::Result<ProcessTree> {
        // The stack may fill the memory limit. Threads get this size too, and fail if it is huge.
        // The program inherits the limit: setting it in the child would need the slower `fork`.
        set_soft_limit(RLIMIT_STACK, limits.memory_bytes.clamp(8 << 20, 1 << 30));
        if !is_interactive {
            detach_from_terminal(command);
        }
        let pid = command.spawn()?.id() as c_int;
        // A fallback, so far above the limit that the coarser kernel clock decides no verdict.
        os::set_cpu_limit(pid, 2 * limits.cpu_time.as_secs() + 3);
        Ok(ProcessTree { pid })
    }

    /// Waits until the root process exits. It stays unreaped, so its ID cannot be reused.
    pub fn wait_for_root(&self) {
        let mut info = Siginfo::default();
        // macOS also reports a child that Ctrl-Z has stopped, and does so until it continues.
        while waitid(P_PID, self.pid, &mut info, WEXITED | os::WNOWAIT) == 0
            && matches!(info.code, CLD_STOPPED | CLD_TRAPPED)
        {
            thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn sample_usage(&self) -> UsageSample {
        os::sample_usage(self.pid)
    }

    /// Kills the process group, and the root process in case it has left that group.
    pub fn kill(&self) {
        kill(-self.pid, SIGKILL);
        kill(self.pid, SIGKILL);
    }

    /// Kills and reaps the root process, and adds its resource usage to `total`.
    fn reap_root(&self, total: &mut UsageSample) -> io::Result<ExitStatus> {
        self.kill();
        let (mut status, mut usage) = (0, Rusage::default());
        if wait4(self.pid, &mut status, 0, &mut usage) != self.pid {
            return Err(io::Error::last_os_error());
        }
        total.cpu_time += usage.user_time.to_duration() + usage.system_time.to_duration();
        total.max_process_memory_bytes =
            total.max_process_memory_bytes.max(usage.max_rss as u64 * os::MAX_RSS_UNIT_BYTES);
        Ok(ExitStatus::from_raw(status))
    }

    /// Kills the whole tree, and returns the root's exit status and the total resource usage.
    pub fn kill_and_reap(&self) -> io::Result<(ExitStatus, UsageSample)> {
        let mut total = UsageSample::default();
        let status = self.reap_root(&mut total)?;
        while has_children() {
            let Some(&pid) = os::list_children().first() else { break };
            ProcessTree { pid }.reap_root(&mut total)?;
        }
        Ok((status, total))
    }
}
