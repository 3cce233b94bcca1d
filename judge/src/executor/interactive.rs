//! Runs a program on the user's standard streams, without limits.
//!
//! A worker still provides the working directory and cleans up. No stream is free for a response,
//! so that worker reports to the user itself, and the judge receives only its exit code.

use std::ffi::OsString;
use std::process::{Command, ExitStatus};
use std::{env, io};

use super::{BACKTRACE_ENVIRONMENT, Job, monitor, worker};
use crate::error::add_path_context;
use crate::{Result, platform};

const INTERACTIVE_FLAG: &str = "--interactive-worker";

pub enum Termination {
    /// The program ended with `status`, and left `file_names` in its working directory.
    Exited { status: ExitStatus, file_names: Vec<OsString> },
    /// The user pressed Ctrl-C, or the judge has exited.
    Interrupted,
}

/// In the judge: runs a worker on the command of `job`, and returns the worker's exit status.
pub fn run_worker(job: &Job) -> io::Result<ExitStatus> {
    let mut command = worker::create_command(INTERACTIVE_FLAG)?;
    if job.needs_backtrace {
        command.envs(
            BACKTRACE_ENVIRONMENT.into_iter().filter(|(name, _)| env::var_os(name).is_none()),
        );
    }
    command.args(&job.command).status()
}

/// In that worker: runs the program. Returns `None` in any other process.
pub fn run_if_worker() -> Option<Result<Termination>> {
    let judge_pid = worker::get_judge_pid(INTERACTIVE_FLAG)?;
    // The command follows the judge's path, the flag and the process ID.
    let mut arguments = env::args_os().skip(3);
    let mut command = Command::new(arguments.next()?);
    Some(run_program(command.args(arguments), judge_pid))
}

fn run_program(command: &mut Command, judge_pid: u32) -> Result<Termination> {
    let directory = worker::initialize_worker(judge_pid)?;
    let status = monitor::run_without_limits(command.current_dir(&directory.path))
        .map_err(add_path_context("execute", command.get_program()))?;
    if platform::was_interrupted(status) || !platform::is_judge_running(judge_pid) {
        return Ok(Termination::Interrupted);
    }
    Ok(Termination::Exited { status, file_names: directory.list_files() })
}
