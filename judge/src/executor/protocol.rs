//! The messages between the judge and a worker.
//!
//! The judge sends a `Request`. The worker sends a status, a `Response`, and a second status after
//! it has cleaned up. A status is an optional error message, and an error ends the conversation.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ExitStatus;
use std::time::Duration;

use super::codec::*;
use super::{IoMode, Job, ResourceUsage};
use crate::limits::{OUTPUT_LIMIT, ResourceLimits};
use crate::platform;

/// A `Job` as the worker receives it. The contents of `file_names`, and then the input, follow in
/// the pipe: the worker streams them into files, so that its own memory stays small.
pub struct Request {
    pub limits: ResourceLimits,
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    pub working_directory: Option<OsString>,
    pub io_mode: IoMode,
    pub file_names: Vec<OsString>,
}

pub fn write_request(pipe: &mut impl Write, job: &Job, input: &[u8]) -> io::Result<()> {
    write_number(pipe, job.limits.cpu_time.as_nanos() as u64)?;
    write_number(pipe, job.limits.memory_bytes)?;
    write_strings(pipe, &job.command)?;
    write_strings(pipe, job.environment.iter().map(|(name, _)| name))?;
    write_strings(pipe, job.environment.iter().map(|(_, value)| value))?;
    write_strings(pipe, job.working_directory)?;
    match &job.io_mode {
        IoMode::Standard => write_strings(pipe, [""; 0])?,
        IoMode::Files { input_name, output_name } => {
            write_strings(pipe, [input_name, output_name])?
        }
    }
    write_strings(pipe, job.files.iter().map(|(name, _)| name))?;
    for (_, content) in &job.files {
        write_bytes(pipe, content)?;
    }
    write_bytes(pipe, input)?;
    pipe.flush()
}

pub fn read_request(pipe: &mut impl Read) -> io::Result<Request> {
    Ok(Request {
        limits: ResourceLimits {
            cpu_time: Duration::from_nanos(read_number(pipe)?),
            memory_bytes: read_number(pipe)?,
        },
        command: read_strings(pipe)?,
        environment: read_strings(pipe)?.into_iter().zip(read_strings(pipe)?).collect(),
        working_directory: read_strings(pipe)?.pop(),
        io_mode: match &read_strings(pipe)?[..] {
            [input_name, output_name] => IoMode::Files {
                input_name: input_name.display().to_string(),
                output_name: output_name.display().to_string(),
            },
            _ => IoMode::Standard,
        },
        file_names: read_strings(pipe)?,
    })
}

/// The raw result of an execution. `Content` is an open file in the worker, and bytes in the judge.
pub struct Response<Content = Vec<u8>> {
    pub status: ExitStatus,
    pub usage: ResourceUsage,
    pub was_stdin_read: bool,
    /// `None` if there is no input file, or its file system records no access times.
    pub was_input_file_read: Option<bool>,
    /// The entries of the working directory.
    pub file_names: Vec<OsString>,
    pub stdout: Content,
    pub stderr: Content,
    /// `None` with `IoMode::Standard`, or if the program did not create it.
    pub output_file: Option<Content>,
}

/// Encodes `None` for `was_input_file_read`, whose other values are 0 and 1.
const UNKNOWN: u64 = 2;

pub fn write_response(pipe: &mut impl Write, response: &Response<File>) -> io::Result<()> {
    write_number(pipe, platform::encode_exit_status(response.status))?;
    write_number(pipe, response.usage.cpu_time.as_nanos() as u64)?;
    write_number(pipe, response.usage.memory_bytes)?;
    write_number(pipe, response.usage.wall_time.as_nanos() as u64)?;
    write_number(pipe, response.was_stdin_read.into())?;
    write_number(pipe, response.was_input_file_read.map_or(UNKNOWN, u64::from))?;
    write_strings(pipe, &response.file_names)?;
    // One byte above the limit is enough for the judge to detect OLE.
    let max_bytes = OUTPUT_LIMIT + 1;
    write_from_file(pipe, &response.stdout, max_bytes)?;
    write_from_file(pipe, &response.stderr, max_bytes)?;
    write_number(pipe, response.output_file.is_some().into())?;
    if let Some(file) = &response.output_file {
        write_from_file(pipe, file, max_bytes)?;
    }
    Ok(())
}

pub fn read_response(pipe: &mut impl Read) -> io::Result<Response> {
    Ok(Response {
        status: platform::decode_exit_status(read_number(pipe)?),
        usage: ResourceUsage {
            cpu_time: Duration::from_nanos(read_number(pipe)?),
            memory_bytes: read_number(pipe)?,
            wall_time: Duration::from_nanos(read_number(pipe)?),
        },
        was_stdin_read: read_number(pipe)? == 1,
        was_input_file_read: match read_number(pipe)? {
            UNKNOWN => None,
            flag => Some(flag == 1),
        },
        file_names: read_strings(pipe)?,
        stdout: read_bytes(pipe)?,
        stderr: read_bytes(pipe)?,
        output_file: if read_number(pipe)? == 1 { Some(read_bytes(pipe)?) } else { None },
    })
}

pub fn write_status(pipe: &mut impl Write, error: Option<&crate::Error>) -> io::Result<()> {
    write_strings(pipe, error.map(ToString::to_string))
}

/// Returns the worker's error, or `None` if it has succeeded so far.
pub fn read_status(pipe: &mut impl Read) -> io::Result<Option<crate::Error>> {
    Ok(read_strings(pipe)?.pop().map(|message| message.display().to_string().into()))
}
