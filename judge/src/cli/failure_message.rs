//! Describes why an execution failed. Each message states an observation, never a guess.

use harness::executor::{ExecutionFailure, ExecutionResult, InputAccess, IoMode, OutputStream};
use harness::limits::{MIB, OUTPUT_LIMIT};
use harness::platform;
use harness::text::{escape_bytes, format_paths};

pub fn describe_failure(failure: ExecutionFailure) -> String {
    match failure {
        ExecutionFailure::CpuTimeLimit(limit) => {
            format!("CPU time exceeded {} s", limit.as_secs_f64())
        }
        ExecutionFailure::WallTimeLimit(limit) => {
            format!("wall time exceeded {} s", limit.as_secs_f64())
        }
        ExecutionFailure::MemoryLimit(limit) => format!("memory exceeded {} MiB", limit / MIB),
        ExecutionFailure::OutputLimit(stream) => {
            let stream = match stream {
                OutputStream::Stdout => "stdout",
                OutputStream::Stderr => "stderr",
                OutputStream::OutputFile => "output file",
            };
            format!("{stream} exceeded {} MiB", OUTPUT_LIMIT / MIB)
        }
        ExecutionFailure::AbnormalExit(status) => match platform::describe_crash(status) {
            Some(description) => format!("{description}, {status}"),
            None => format!("exit code {}", status.code().unwrap_or_default()),
        },
        ExecutionFailure::MissingOutputFile => "no output file".into(),
    }
}

pub fn describe_static_size(static_bytes: u64) -> String {
    format!("its static data, such as global arrays, is {} MiB", static_bytes.div_ceil(MIB))
}

/// Describes why `result`, which was executed with `io_mode`, has no output to check.
pub fn describe_missing_output(result: &ExecutionResult, io_mode: &IoMode) -> String {
    let symptom = match (result.failure, io_mode) {
        (Some(ExecutionFailure::MissingOutputFile), IoMode::Files { output_name, .. }) => {
            format!("no {output_name}")
        }
        (Some(failure), _) if let Some(bytes) = result.oversized_static_bytes => {
            return format!("{}: {}", describe_failure(failure), describe_static_size(bytes));
        }
        (Some(failure), _) => return describe_failure(failure),
        (None, IoMode::Files { output_name, .. }) => format!("{output_name} is empty"),
        (None, IoMode::Standard) => "no output".into(),
    };
    let mut destinations = Vec::new();
    if !result.unexpected_stdout.is_empty() {
        destinations.push("stdout".to_string());
    }
    if !result.unexpected_files.is_empty() {
        // Without quotes, a space at the end of a name would be invisible.
        let names =
            result.unexpected_files.iter().map(|name| escape_bytes(name.as_encoded_bytes()));
        destinations.push(format_paths(
            names.map(|name| if name.contains(' ') { format!("`{name}`") } else { name }),
        ));
    }
    if destinations.is_empty() && !result.stderr.is_empty() {
        destinations.push("stderr".to_string());
    }
    if destinations.is_empty() {
        return symptom;
    }
    format!("{symptom}, but it wrote to {}", destinations.join(" and "))
}

/// Describes how `result`, which was executed with `io_mode`, missed its input. Returns `None`
/// unless that is certain.
pub fn describe_unread_input(result: &ExecutionResult, io_mode: &IoMode) -> Option<String> {
    match (result.input_access, io_mode) {
        (InputAccess::Read | InputAccess::Unknown, _) => None,
        // The loader has failed, so the program had no chance to read.
        _ if result.oversized_static_bytes.is_some() => None,
        (_, IoMode::Standard) => Some("it never read stdin".into()),
        (InputAccess::Unread, IoMode::Files { input_name, .. }) => {
            Some(format!("it never read {input_name}"))
        }
        (InputAccess::ReadStdinInstead, IoMode::Files { input_name, .. }) => {
            Some(format!("it read stdin, which is empty; the input is in {input_name}"))
        }
    }
}
