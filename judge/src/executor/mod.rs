//! Executes a command under resource limits, and collects its output, time and memory.
//!
//! The judge never spawns a program itself. It keeps a `pool` of `worker` processes, which are
//! small copies of the judge, and sends each one `Job` at a time. A worker spawns the program in
//! an empty `working_directory`, and its `monitor` enforces the limits. As a result, a program
//! cannot overwrite the user's files by accident, is not charged for the judge's memory, and is
//! killed even if the judge is killed.
//!
//! `protocol` defines the messages between the judge and a worker, and `codec` encodes their
//! fields. `interactive` runs a program on the user's terminal.

mod codec;
pub mod interactive;
mod monitor;
mod pool;
mod protocol;
mod worker;
mod working_directory;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use crate::limits::{OUTPUT_LIMIT, ResourceLimits};
use crate::platform;
use crate::text::is_blank;
pub use pool::WorkerPool;
use protocol::Response;
pub use worker::serve_if_worker;

/// The size to which each stream is truncated after OLE. Results wait in memory for earlier test
/// cases, and a report shows only an excerpt.
const MAX_BYTES_AFTER_OLE: usize = 1 << 20;

/// The variables that add a stack trace to a Rust panic and to an UndefinedBehaviorSanitizer error.
/// Without one, an overflow inside the standard library names no line of the user's.
pub const BACKTRACE_ENVIRONMENT: [(&str, &str); 2] =
    [("RUST_BACKTRACE", "1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

/// Where a program reads its input and writes its output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum IoMode {
    /// stdin and stdout.
    #[default]
    Standard,
    /// Two files in the working directory, as in NOIP and CSP. stdin is empty.
    Files { input_name: String, output_name: String },
}

/// A command, with everything that its execution needs except the input.
#[derive(Clone, Default)]
pub struct Job<'a> {
    /// The executable, as an absolute path or a name on the `PATH`, then its arguments.
    pub command: Vec<OsString>,
    pub limits: ResourceLimits,
    /// Exceeding the time or memory limit is expected, so a timeout is not retried.
    pub may_exceed_limits: bool,
    /// A crash should be reported with `BACKTRACE_ENVIRONMENT`.
    pub needs_backtrace: bool,
    pub io_mode: IoMode,
    /// The static memory size of the executable, or 0 if it is unknown.
    pub static_bytes: u64,
    /// The name and content of each extra file to create in the working directory.
    pub files: Vec<(&'a str, &'a [u8])>,
    /// The name and value of each extra environment variable.
    pub environment: Vec<(OsString, OsString)>,
    /// The directory to start in. The default is an empty temporary directory.
    pub working_directory: Option<&'a Path>,
}

/// The resources that a process tree has used.
#[derive(Clone, Copy, Default)]
pub struct ResourceUsage {
    pub cpu_time: Duration,
    /// The peak resident set size (RSS).
    pub memory_bytes: u64,
    /// The elapsed time, excluding the time spent in the run queue of a busy machine.
    pub wall_time: Duration,
}

impl ResourceUsage {
    fn find_exceeded_limit(&self, limits: ResourceLimits) -> Option<ExecutionFailure> {
        if self.memory_bytes > limits.memory_bytes {
            Some(ExecutionFailure::MemoryLimit(limits.memory_bytes))
        } else if self.cpu_time > limits.cpu_time {
            Some(ExecutionFailure::CpuTimeLimit(limits.cpu_time))
        } else if self.wall_time > limits.get_wall_time() {
            Some(ExecutionFailure::WallTimeLimit(limits.get_wall_time()))
        } else {
            None
        }
    }
}

/// The reason why an execution failed, regardless of its output. A `Duration` or a byte count is
/// the limit that was exceeded.
#[derive(Clone, Copy, PartialEq)]
pub enum ExecutionFailure {
    CpuTimeLimit(Duration),
    WallTimeLimit(Duration),
    MemoryLimit(u64),
    OutputLimit(OutputStream),
    /// A signal, an exception or a nonzero exit code.
    AbnormalExit(ExitStatus),
    MissingOutputFile,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OutputStream {
    Stdout,
    Stderr,
    OutputFile,
}

/// Whether a program has read its input.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum InputAccess {
    /// It has read at least one byte, or the input is blank.
    #[default]
    Read,
    Unread,
    /// The input was in a file, and the program read stdin.
    ReadStdinInstead,
    /// The input was in a file, on a file system that records no access times.
    Unknown,
}

#[derive(Default)]
pub struct ExecutionResult {
    pub failure: Option<ExecutionFailure>,
    pub usage: ResourceUsage,
    /// The content of stdout, or of the output file with `IoMode::Files`.
    pub output: Vec<u8>,
    /// The content of stdout with `IoMode::Files`, and otherwise empty.
    pub unexpected_stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The names of the other files in the working directory, which has been cleared.
    pub unexpected_files: Vec<OsString>,
    pub input_access: InputAccess,
    /// The static memory size, if it exceeds the memory limit and may have caused the failure.
    pub oversized_static_bytes: Option<u64>,
}

impl ExecutionResult {
    /// Interprets the worker's `response` to `job`, which was executed on `input`.
    fn from_response(response: Response, job: &Job, input: &[u8]) -> ExecutionResult {
        let mut result = ExecutionResult {
            failure: detect_failure(&response, job),
            input_access: classify_input_access(&response, job, input),
            usage: response.usage,
            stderr: response.stderr,
            unexpected_files: response.file_names,
            ..ExecutionResult::default()
        };
        match &job.io_mode {
            IoMode::Standard => result.output = response.stdout,
            IoMode::Files { input_name, output_name } => {
                result.output = response.output_file.unwrap_or_default();
                result.unexpected_stdout = response.stdout;
                result
                    .unexpected_files
                    .retain(|name| *name != **input_name && *name != **output_name);
            }
        }
        if let Some(ExecutionFailure::OutputLimit(_)) = result.failure {
            for stream in [&mut result.output, &mut result.unexpected_stdout, &mut result.stderr] {
                stream.truncate(MAX_BYTES_AFTER_OLE);
                stream.shrink_to_fit();
            }
        }
        let has_crashed = platform::describe_crash(response.status).is_some()
            && matches!(result.failure, Some(ExecutionFailure::AbnormalExit(_)));
        if has_crashed && job.static_bytes > job.limits.memory_bytes {
            result.oversized_static_bytes = Some(job.static_bytes);
        }
        result
    }

    /// Returns the exit code, or `None` if the program crashed or exceeded a limit.
    pub fn get_exit_code(&self) -> Option<i32> {
        match self.failure {
            None => Some(0),
            Some(ExecutionFailure::AbnormalExit(status)) => {
                status.code().filter(|_| platform::describe_crash(status).is_none())
            }
            Some(_) => None,
        }
    }

    /// Returns whether the output is blank although the program wrote to another file or stdout.
    pub fn has_misdirected_output(&self) -> bool {
        let has_other_output =
            !self.unexpected_files.is_empty() || !self.unexpected_stdout.is_empty();
        has_other_output && is_blank(&self.output)
    }
}

fn detect_failure(response: &Response, job: &Job) -> Option<ExecutionFailure> {
    for (stream, content) in [
        (OutputStream::OutputFile, response.output_file.as_deref().unwrap_or_default()),
        (OutputStream::Stdout, &response.stdout),
        (OutputStream::Stderr, &response.stderr),
    ] {
        if content.len() as u64 > OUTPUT_LIMIT {
            return Some(ExecutionFailure::OutputLimit(stream));
        }
    }
    if let Some(failure) = response.usage.find_exceeded_limit(job.limits) {
        Some(failure)
    } else if !response.status.success() {
        Some(ExecutionFailure::AbnormalExit(response.status))
    } else if job.io_mode != IoMode::Standard && response.output_file.is_none() {
        Some(ExecutionFailure::MissingOutputFile)
    } else {
        None
    }
}

fn classify_input_access(response: &Response, job: &Job, input: &[u8]) -> InputAccess {
    let was_read = match job.io_mode {
        IoMode::Standard => Some(response.was_stdin_read),
        IoMode::Files { .. } if response.was_stdin_read => return InputAccess::ReadStdinInstead,
        IoMode::Files { .. } => response.was_input_file_read,
    };
    match was_read {
        Some(false) if !is_blank(input) => InputAccess::Unread,
        Some(_) => InputAccess::Read,
        None => InputAccess::Unknown,
    }
}
