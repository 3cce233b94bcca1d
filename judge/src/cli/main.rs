//! The `judge` binary: the commands around the library, which `../lib.rs` introduces.
//! A module imports only from the library and from the rows below its own:
//!
//! | Module | Responsibility |
//! |---|---|
//! | `commands` | One module for each subcommand. Start reading at `commands/judge` |
//! | `report` | Formats and prints all output |
//! | `problem` | Resolves a problem's files and limits from the repository and the options |
//! | `checker` | Runs a testlib-style checker, after a sanity check |
//! | `helper_program` | Runs a program whose output is trusted, such as a generator |
//! | `args` | Parses and formats command lines |
//! | `compile` | Compiles a source file, with a cache |
//! | `options`, `limits_file` | The parsed command line; `limits.txt` and its values |
//! | `failure_message`, `crash` | Describe a failed execution; parse a runtime's crash report |
//! | `shell` | Quotes shell arguments |

mod args;
mod checker;
mod commands;
mod compile;
mod crash;
mod failure_message;
mod helper_program;
mod limits_file;
mod options;
mod problem;
mod report;
mod shell;

#[cfg(test)]
#[allow(dead_code)]
#[path = "../../tests/random.rs"]
mod random;

use std::{env, io, process};

use harness::executor::{interactive, serve_if_worker};
use harness::{Error, Result};

use args::Subcommand;
use commands::ExitCode;

fn main() -> process::ExitCode {
    serve_if_worker();
    let result = match interactive::run_if_worker() {
        Some(termination) => termination.map(commands::run::report_termination),
        None => run_subcommand(),
    };
    let exit_code = result.unwrap_or_else(|error| {
        match error {
            // The reader of the report has exited, as `head` does.
            Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe => {}
            _ => report::print_error(&error),
        }
        ExitCode::InternalError
    });
    process::ExitCode::from(exit_code as u8)
}

fn run_subcommand() -> Result<ExitCode> {
    let (subcommand, options) = args::parse_arguments(env::args_os().skip(1).collect())?;
    match subcommand {
        Subcommand::Judge => commands::judge::run_command(&options),
        Subcommand::Stress => commands::stress::run_command(&options),
        Subcommand::Answer => commands::answer::run_command(&options),
        Subcommand::Explain => commands::explain::run_command(&options),
        Subcommand::Run => commands::run::run_command(&options),
        Subcommand::PrintText(text) => report::print_text(&text).map(|()| ExitCode::Success),
    }
}
