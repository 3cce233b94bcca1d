//! The worker process: a copy of the judge that executes one request at a time.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{self, Command};
use std::{env, thread};

use super::IoMode;
use super::codec::{self, BUFFER_BYTES};
use super::monitor::{self, OutputFiles};
use super::protocol::{self, Request, Response};
use super::working_directory::WorkingDirectory;
use crate::error::add_path_context;
use crate::{Error, Result, platform};

pub const WORKER_FLAG: &str = "--worker";

/// Creates the command `judge FLAG JUDGE_PID`, which starts a worker in the mode `flag`.
/// The worker's programs inherit its environment.
pub fn create_command(flag: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(flag).arg(process::id().to_string()).env("ONLINE_JUDGE", "luogu");
    // Contest programs never free their memory. `handle_abort` adds a stack trace to an assertion.
    let user_options = env::var("ASAN_OPTIONS").unwrap_or_default();
    let options = format!("detect_leaks=0:handle_abort=1:print_legend=0:{user_options}");
    command.env("ASAN_OPTIONS", options);
    Ok(command)
}

/// Returns the judge's process ID if `create_command(flag)` has started this process.
pub fn get_judge_pid(flag: &str) -> Option<u32> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next()? != flag {
        return None;
    }
    arguments.next()?.to_str()?.parse().ok()
}

/// Sets this process up as a worker of `judge_pid`, and returns the directory for its programs.
pub fn initialize_worker(judge_pid: u32) -> Result<WorkingDirectory> {
    platform::initialize_worker()?;
    thread::spawn(move || monitor::enforce_limits(judge_pid));
    WorkingDirectory::new()
}

/// Serves requests and exits if this process is a worker. `main` must call this first.
pub fn serve_if_worker() {
    platform::initialize_process();
    if let Some(judge_pid) = get_judge_pid(WORKER_FLAG) {
        process::exit(if serve_requests(judge_pid).is_ok() { 0 } else { 1 });
    }
}

/// Serves the requests on stdin until it is closed or a request fails.
fn serve_requests(judge_pid: u32) -> io::Result<()> {
    let requests = &mut BufReader::with_capacity(BUFFER_BYTES, io::stdin());
    let responses = &mut BufWriter::with_capacity(BUFFER_BYTES, platform::open_raw_stdout()?);
    let mut directory = match initialize_worker(judge_pid) {
        Ok(directory) => directory,
        Err(error) => return send_error(requests, responses, &error),
    };
    while !requests.fill_buf()?.is_empty() {
        let request = protocol::read_request(requests)?;
        let response = match execute_request(&request, requests, &directory) {
            Ok(response) => response,
            Err(error) => return send_error(requests, responses, &error),
        };
        protocol::write_status(responses, None)?;
        protocol::write_response(responses, &response)?;
        let disk_check = check_disk_space(&request, &response).map_err(add_temporary_file_context);
        if let Err(error) = disk_check.and_then(|()| directory.remove_files(&response.file_names)) {
            return send_error(requests, responses, &error);
        }
        protocol::write_status(responses, None)?;
        responses.flush()?;
    }
    Ok(())
}

/// Sends `error`, and blocks until the judge closes `requests`. If this worker freed its files
/// earlier, another could find free disk space again and miss that its output was truncated.
fn send_error(
    requests: &mut impl BufRead,
    responses: &mut impl Write,
    error: &Error,
) -> io::Result<()> {
    protocol::write_status(responses, Some(error))?;
    responses.flush()?;
    io::copy(requests, &mut io::sink())?;
    Ok(())
}

fn add_temporary_file_context(error: io::Error) -> Error {
    add_path_context("write a temporary file in", env::temp_dir())(error)
}

/// Executes `request` in `directory`. Its files and its input are still in `pipe`.
fn execute_request(
    request: &Request,
    pipe: &mut impl BufRead,
    directory: &WorkingDirectory,
) -> Result<Response<File>> {
    let mut command = Command::new(&request.command[0]);
    command.args(&request.command[1..]).envs(request.environment.iter().cloned());
    command.current_dir(request.working_directory.as_deref().unwrap_or(directory.path.as_ref()));
    let (mut input_path, mut output_path) = (None, None);
    if let IoMode::Files { input_name, output_name } = &request.io_mode {
        input_path = Some(directory.path.join(input_name));
        output_path = Some(directory.path.join(output_name));
        command.env_remove("ONLINE_JUDGE");
    }

    let stdin = receive_inputs(pipe, &request.file_names, &directory.path, input_path.as_deref())
        .map_err(add_temporary_file_context)?;
    command.stdin(stdin.try_clone().map_err(add_temporary_file_context)?);
    let outputs = OutputFiles {
        stdout: platform::create_anonymous_file().map_err(add_temporary_file_context)?,
        stderr: platform::create_anonymous_file().map_err(add_temporary_file_context)?,
        output_path,
    };
    let (status, usage, outputs) = monitor::run_with_limits(&mut command, request.limits, outputs)
        .map_err(add_path_context("execute", &request.command[0]))?;

    let file_names = directory.list_files();
    let output_file = match &outputs.output_path {
        Some(path) => open_output_file(path, &file_names)?,
        None => None,
    };
    Ok(Response {
        status,
        usage,
        was_stdin_read: platform::was_stdin_read(&stdin),
        was_input_file_read: input_path.and_then(|path| platform::was_file_read(&path)),
        file_names,
        stdout: outputs.stdout,
        stderr: outputs.stderr,
        output_file,
    })
}

/// Copies each of `file_names` from `pipe` into `directory`, and then the input to `input_path`.
/// Returns the program's stdin, which holds the input if `input_path` is `None`.
fn receive_inputs(
    pipe: &mut impl BufRead,
    file_names: &[OsString],
    directory: &Path,
    input_path: Option<&Path>,
) -> io::Result<File> {
    for name in file_names {
        codec::read_into_file(pipe, &File::create(directory.join(name))?)?;
    }
    let stdin = platform::create_anonymous_file()?;
    match input_path {
        None => codec::read_into_file(pipe, &stdin)?,
        Some(path) => {
            let file = File::create(path)?;
            codec::read_into_file(pipe, &file)?;
            platform::reset_access_time(&file);
        }
    }
    platform::reset_access_time(&stdin);
    Ok(stdin)
}

/// Opens `path` if it is a regular file among `file_names`. The name must match exactly, although
/// Windows would open it in any letter case.
fn open_output_file(path: &Path, file_names: &[OsString]) -> Result<Option<File>> {
    let has_exact_name = file_names.iter().any(|name| path.ends_with(name));
    let is_regular_file = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    if !has_exact_name || !is_regular_file {
        return Ok(None);
    }
    let file = File::options().read(true).append(true).open(path);
    file.map(Some).map_err(add_path_context("open", path))
}

/// Fails if the disk is full, by appending 4 KiB to the output in `response`. Programs do not
/// notice when a full disk truncates their output.
fn check_disk_space(request: &Request, response: &Response<File>) -> io::Result<()> {
    let mut file = match (&response.output_file, &request.io_mode) {
        (Some(file), _) => file,
        // The output file may be missing because the disk is full.
        (None, IoMode::Files { .. }) => &platform::create_unlinked_file()?,
        (None, IoMode::Standard) => &response.stdout,
    };
    file.seek(SeekFrom::End(0))?;
    file.write_all(&[0; 4096])
}
