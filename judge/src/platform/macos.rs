//! macOS. Usage samples come from libproc, for each member of the program's process group.

use std::ffi::c_int;
use std::path::PathBuf;
use std::time::Duration;

use super::UsageSample;
pub use super::create_unlinked_file as create_anonymous_file;

pub type BlockCount = u32;
pub type Microseconds = i32;
pub const MAX_RSS_UNIT_BYTES: u64 = 1;
/// macOS scans a new executable before its first start.
pub const HAS_SLOW_FIRST_START: bool = true;
pub const WNOWAIT: c_int = 0x20;
pub const SIGBUS: c_int = 10;
pub const SIGCHLD: c_int = 20;
const RUSAGE_INFO_V4: c_int = 4;

/// `rusage_info_v4`. Times are in Mach ticks.
#[repr(C)]
#[derive(Default)]
struct RusageInfo {
    uuid: [u8; 16],
    user_time: u64,
    system_time: u64,
    wakeups_to_wired_size: [u64; 4],
    resident_size: u64,
    footprint: u64,
    start_and_exit_time: [u64; 2],
    child_user_time: u64,
    child_system_time: u64,
    child_wakeups_to_interval_footprint: [u64; 22],
    runnable_time: u64,
}

unsafe extern "C" {
    fn proc_listpgrppids(group: c_int, pids: *mut c_int, bytes: c_int) -> c_int;
    fn proc_pid_rusage(pid: c_int, flavor: c_int, info: &mut RusageInfo) -> c_int;
    safe fn mach_timebase_info(numerator_and_denominator: &mut [u32; 2]) -> c_int;
}

pub fn get_user_cache_directory() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join("Library/Caches"))
}

/// macOS cannot adopt orphans.
pub fn initialize_worker() {}

pub fn set_cpu_limit(_pid: c_int, _seconds: u64) {}

pub fn list_children() -> Vec<c_int> {
    Vec::new()
}

pub fn sample_usage(root_pid: c_int) -> UsageSample {
    let mut timebase = [1, 1];
    mach_timebase_info(&mut timebase);
    let to_duration = |ticks: u64| Duration::from_nanos(ticks) * timebase[0] / timebase[1];
    let mut pids = [0; 256];
    // SAFETY: the buffer is as large as the size argument.
    unsafe { proc_listpgrppids(root_pid, pids.as_mut_ptr(), size_of_val(&pids) as c_int) };
    let mut total = UsageSample::default();
    for &pid in pids.iter().filter(|&&pid| pid != 0) {
        let mut info = RusageInfo::default();
        // SAFETY: the structure has the layout of this flavor. On failure it stays zero.
        unsafe { proc_pid_rusage(pid, RUSAGE_INFO_V4, &mut info) };
        let cpu_ticks = info.user_time + info.system_time;
        total.cpu_time += to_duration(cpu_ticks + info.child_user_time + info.child_system_time);
        total.max_process_memory_bytes = total.max_process_memory_bytes.max(info.resident_size);
        total.tree_memory_bytes += info.footprint;
        total.run_queue_time =
            total.run_queue_time.max(to_duration(info.runnable_time.saturating_sub(cpu_ticks)));
    }
    total
}
