//! Windows. Each program runs in a job object, which kills its processes when it is closed.

use std::ffi::{OsString, c_void};
use std::fs::{self, File};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, io, mem, ptr, thread};

use super::UsageSample;
pub use super::create_unlinked_file as create_anonymous_file;
use crate::filesystem::{compute_hash, read_file_header};
use crate::limits::ResourceLimits;

/// Virus scanners delay the first start of a new executable.
pub const HAS_SLOW_FIRST_START: bool = true;

const JOB_TERMINATION_TIMEOUT: Duration = Duration::from_secs(30);

const CREATE_SUSPENDED: u32 = 0x4;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const ABOVE_NORMAL_PRIORITY_CLASS: u32 = 0x8000;
const HIGH_PRIORITY_CLASS: u32 = 0x80;
const NO_ERROR_DIALOGS: u32 = 0x1 | 0x2; // SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX
const DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;
const BASIC_ACCOUNTING_INFORMATION: u32 = 1;
const BASIC_PROCESS_ID_LIST: u32 = 3;
const EXTENDED_LIMIT_INFORMATION: u32 = 9;
const PROCESS_QUERY_LIMITED_INFORMATION: u32 = 0x1000;
const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
const SYNCHRONIZE: u32 = 0x10_0000;
const INFINITE: u32 = u32::MAX;
const WAIT_TIMEOUT: u32 = 0x102;
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`
#[repr(C)]
#[derive(Default)]
struct JobLimits {
    time_limits: [i64; 2],
    flags: u32,
    working_set_to_affinity: [usize; 4],
    classes: [u32; 2],
    io_counters: [u64; 6],
    memory_limits: [usize; 4],
}

/// `JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`. Times are in units of 100 ns.
#[repr(C)]
#[derive(Default)]
struct JobAccounting {
    user_time: u64,
    kernel_time: u64,
    period_times: [u64; 2],
    page_faults: u32,
    total_processes: u32,
    active_processes: u32,
    terminated_processes: u32,
}

/// `PROCESS_MEMORY_COUNTERS`
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
    size_and_faults: [u32; 2],
    peak_working_set: usize,
    working_set: usize,
    pools: [usize; 4],
    private_bytes: usize,
    peak_private_bytes: usize,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`
#[repr(C)]
#[derive(Default)]
struct JobProcessIdList {
    assigned_count: u32,
    listed_count: u32,
    ids: [usize; 32],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetErrorMode(mode: u32) -> u32;
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    safe fn GetCurrentProcess() -> RawHandle;
    safe fn OpenProcess(access: u32, inherit: i32, id: u32) -> RawHandle;
    fn SetPriorityClass(process: RawHandle, class: u32) -> i32;
    fn CreateJobObjectW(security: *const c_void, name: *const u16) -> RawHandle;
    fn SetInformationJobObject(job: RawHandle, class: u32, info: &JobLimits, size: u32) -> i32;
    fn QueryInformationJobObject(
        job: RawHandle,
        class: u32,
        info: *mut c_void,
        size: u32,
        written: *mut u32,
    ) -> i32;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    fn GetExitCodeProcess(process: RawHandle, code: &mut u32) -> i32;
    fn TerminateJobObject(job: RawHandle, exit_code: u32) -> i32;
    fn WaitForSingleObject(object: RawHandle, milliseconds: u32) -> u32;
    fn K32GetProcessMemoryInfo(process: RawHandle, info: &mut MemoryCounters, size: u32) -> i32;
    fn GetDiskFreeSpaceExW(
        path: *const u16,
        available: &mut u64,
        total: &mut u64,
        free: &mut u64,
    ) -> i32;
    fn GetConsoleMode(console: RawHandle, mode: &mut u32) -> i32;
    fn SetConsoleMode(console: RawHandle, mode: u32) -> i32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    /// std does not expose the main thread's handle, which `ResumeThread` would need.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub fn initialize_process() {
    SetErrorMode(NO_ERROR_DIALOGS);
}

/// Makes this process survive Ctrl-C, so that it can clean up after the judge exits.
pub fn initialize_worker() -> crate::Result<()> {
    extern "system" fn ignore_event(_: u32) -> i32 {
        1
    }
    SetConsoleCtrlHandler(ignore_event, 1);
    // Without a higher priority than its programs, infinite loops on every core would starve the
    // monitor thread. The programs do not inherit this class.
    // SAFETY: the handle of the current process is always open.
    unsafe { SetPriorityClass(GetCurrentProcess(), HIGH_PRIORITY_CLASS) };
    // This job closes when the worker exits for any reason, which kills every descendant.
    let job = create_job_object(GetCurrentProcess());
    mem::forget(job.map_err(|error| format!("cannot create a job object: {error}"))?);
    Ok(())
}

/// Makes `command` start a process group, so that it does not receive Ctrl-C.
pub fn detach_from_terminal(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn is_judge_running(judge_pid: u32) -> bool {
    let Ok(process) = take_handle(OpenProcess(SYNCHRONIZE, 0, judge_pid)) else { return false };
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), 0) == WAIT_TIMEOUT }
}

/// Returns stdout without its line buffer.
pub fn open_raw_stdout() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

/// Creates `path`. The temporary directory that contains it is already private.
pub fn create_private_directory(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

/// Returns the available space on the volume of `directory`, or 0 if it is unknown.
pub fn get_free_bytes(directory: &Path) -> u64 {
    let path: Vec<u16> = directory.as_os_str().encode_wide().chain([0]).collect();
    let mut available = 0;
    // SAFETY: the path is NUL-terminated.
    unsafe { GetDiskFreeSpaceExW(path.as_ptr(), &mut available, &mut 0, &mut 0) };
    available
}

pub fn enable_color() -> bool {
    let (console, mut mode) = (io::stdout().as_raw_handle(), 0);
    // SAFETY: both calls fail cleanly on a handle that is not a console.
    unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    }
}

/// Returns `repository_cache` or a per-user directory. It prefers an ASCII path, which MinGW needs.
pub fn select_cache_directory(repository_cache: Option<PathBuf>) -> Option<PathBuf> {
    let resolve = |variable, name: &str| Some(PathBuf::from(env::var_os(variable)?).join(name));
    let user_cache_directory = resolve("LOCALAPPDATA", "oj-judge");
    let machine_cache_directory =
        resolve("ProgramData", &format!("oj-judge-{:x}", compute_hash(&user_cache_directory)));
    let directories: Vec<PathBuf> =
        [repository_cache, user_cache_directory, machine_cache_directory]
            .into_iter()
            .flatten()
            .collect();
    let ascii_directory = directories.iter().find(|directory| directory.as_os_str().is_ascii());
    ascii_directory.or(directories.first()).cloned()
}

pub fn is_executable(path: &Path) -> bool {
    read_file_header(path, 2) == b"MZ"
}

/// Converts `bytes` from `OsStr::as_encoded_bytes` back to a string. Unpaired surrogates are lost.
pub fn decode_os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy_owned(bytes).into()
}

pub fn encode_exit_status(status: ExitStatus) -> u64 {
    status.code().unwrap_or(1) as u32 as u64
}

pub fn decode_exit_status(number: u64) -> ExitStatus {
    ExitStatus::from_raw(number as u32)
}

pub fn was_interrupted(status: ExitStatus) -> bool {
    status == ExitStatus::from_raw(STATUS_CONTROL_C_EXIT)
}

/// Describes the exception in `status`. Returns `None` for an ordinary exit code.
pub fn describe_crash(status: ExitStatus) -> Option<&'static str> {
    match status.code()? as u32 {
        0xC000_0005 => Some("access violation"),
        0xC000_001D => Some("illegal instruction"),
        0xC000_0094 => Some("division by zero"),
        0xC000_00FD => Some("stack overflow"),
        0xC000_0135 => Some("a DLL was not found"),
        0xC000_0409 => Some("aborted"),
        0xC000_0000..=0xC000_FFFF => Some("crashed"),
        _ => None,
    }
}

fn take_handle(handle: RawHandle) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: callers pass a handle that was just opened.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Creates a job object that contains `process`.
fn create_job_object(process: RawHandle) -> io::Result<OwnedHandle> {
    let limits =
        JobLimits { flags: KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION, ..Default::default() };
    // SAFETY: the handles are open, and the structure is as large as the size argument.
    unsafe {
        let job = take_handle(CreateJobObjectW(ptr::null(), ptr::null()))?;
        let (handle, size) = (job.as_raw_handle(), size_of_val(&limits) as u32);
        let has_succeeded =
            SetInformationJobObject(handle, EXTENDED_LIMIT_INFORMATION, &limits, size) != 0
                && AssignProcessToJobObject(handle, process) != 0;
        if has_succeeded { Ok(job) } else { Err(io::Error::last_os_error()) }
    }
}

fn query_memory(process: &impl AsRawHandle) -> MemoryCounters {
    let (mut counters, size) = (MemoryCounters::default(), size_of::<MemoryCounters>() as u32);
    // SAFETY: the handle is open, and the structure is as large as the size argument.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// A program and its descendants.
pub struct ProcessTree {
    process: process::Child,
    job: OwnedHandle,
}

impl ProcessTree {
    /// Spawns `command`. If `is_interactive`, it receives Ctrl-C. The linker sets its stack size.
    pub fn spawn(
        command: &mut Command,
        _limits: ResourceLimits,
        is_interactive: bool,
    ) -> io::Result<ProcessTree> {
        // It starts suspended, so that it cannot spawn a process outside its job.
        let mut flags = CREATE_SUSPENDED;
        if !is_interactive {
            // Windows does not report run queue time, so the program gets priority instead.
            flags |= CREATE_NEW_PROCESS_GROUP | ABOVE_NORMAL_PRIORITY_CLASS;
        }
        let process = command.creation_flags(flags).spawn()?;
        let job = create_job_object(process.as_raw_handle())?;
        // SAFETY: the handle is open.
        let status = unsafe { NtResumeProcess(process.as_raw_handle()) };
        if status < 0 {
            return Err(io::Error::other(format!(
                "NtResumeProcess failed with status {status:#x}"
            )));
        }
        Ok(ProcessTree { process, job })
    }

    pub fn wait_for_root(&self) {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.process.as_raw_handle(), INFINITE) };
    }

    /// Returns the job information `class`. `Integers` must be valid for any bit pattern.
    fn query_job<Integers: Default>(&self, class: u32) -> Integers {
        let (mut info, size) = (Integers::default(), size_of::<Integers>() as u32);
        let (job, buffer) = (self.job.as_raw_handle(), (&raw mut info).cast());
        // SAFETY: the buffer is as large as the size argument, and any bytes are valid in it.
        unsafe { QueryInformationJobObject(job, class, buffer, size, ptr::null_mut()) };
        info
    }

    pub fn sample_usage(&self) -> UsageSample {
        let accounting: JobAccounting = self.query_job(BASIC_ACCOUNTING_INFORMATION);
        let cpu_time = Duration::from_nanos(100 * (accounting.user_time + accounting.kernel_time));
        let mut max_process_memory_bytes = query_memory(&self.process).peak_working_set as u64;
        let mut tree_memory_bytes = 0;
        let list: JobProcessIdList = self.query_job(BASIC_PROCESS_ID_LIST);
        for &id in list.ids.iter().take(list.listed_count as usize) {
            if let Ok(member) =
                take_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32))
            {
                let memory = query_memory(&member);
                max_process_memory_bytes =
                    max_process_memory_bytes.max(memory.peak_working_set as u64);
                // The working set beyond the private bytes is shared, such as the DLLs.
                tree_memory_bytes += memory.working_set.min(memory.private_bytes) as u64;
            }
        }
        UsageSample {
            cpu_time,
            max_process_memory_bytes,
            tree_memory_bytes,
            run_queue_time: Duration::ZERO,
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    /// Kills the whole tree, and returns the root's exit status and the total resource usage.
    pub fn kill_and_reap(&self) -> io::Result<(ExitStatus, UsageSample)> {
        let total = self.sample_usage();
        self.kill();
        self.wait_until_empty()?;
        let mut code = 0;
        // SAFETY: the handle is open.
        if unsafe { GetExitCodeProcess(self.process.as_raw_handle(), &mut code) } == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((ExitStatus::from_raw(code), total))
    }

    /// Waits until the job has no processes. `TerminateJobObject` is asynchronous, and a process
    /// locks its working directory until it has exited.
    fn wait_until_empty(&self) -> io::Result<()> {
        let deadline = Instant::now() + JOB_TERMINATION_TIMEOUT;
        while self.query_job::<JobAccounting>(BASIC_ACCOUNTING_INFORMATION).active_processes > 0 {
            if Instant::now() > deadline {
                let message = format!("a child process survived for {JOB_TERMINATION_TIMEOUT:?}");
                return Err(io::Error::other(message));
            }
            thread::sleep(Duration::from_micros(200));
        }
        Ok(())
    }
}
