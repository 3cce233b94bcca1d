//! Prepares a Python program. Nothing is built, but a syntax error is CE.

use std::path::{self, Path};

use harness::error::add_path_context;
use harness::text::format_path;
use harness::{Error, Result};

use super::compiler::{Compiler, split_arguments};
use super::{Program, SourceFile};

const PRINT_EXECUTABLE_SCRIPT: &[u8] =
    b"import sys; sys.stdout.buffer.write(sys.executable.encode())";

/// Returns the interpreter behind the first of `launchers` that works. A launcher may be a slow
/// shim, or a stub that always fails.
pub fn find_interpreter(launchers: Vec<Compiler>) -> Result<Compiler> {
    let mut first_error = None;
    for mut launcher in launchers {
        match launcher.run_query("-", PRINT_EXECUTABLE_SCRIPT) {
            Ok(ref output)
                if let Some(path) = output.lines().last()
                    && Path::new(path).is_file() =>
            {
                launcher.command = vec![path.into()];
                return Ok(launcher);
            }
            result => first_error = first_error.or(result.err()),
        }
    }
    let cause = first_error.map_or_default(|error| format!(": {error}"));
    let hint = "hint: install Python, or set PYTHON to its path";
    Err(format!("found no working Python interpreter{cause}\n  {hint}").into())
}

pub fn build_program(python: &Compiler, source: &SourceFile) -> Result<Program> {
    let path = path::absolute(&source.path).map_err(add_path_context("resolve", &source.path))?;
    // `-I` and `-S` keep the user's modules out of the syntax check, whose script is on stdin.
    let mut job = python.create_job(&split_arguments("-X utf8 -I -S -"));
    job.command.extend([path.clone().into(), format_path(&path).into()]);
    let result = python.context.pool.execute_job(&job, include_bytes!("check_syntax.py"))?;
    if result.failure.is_some() {
        return Err(Error::Compile { path, diagnostics: result.stderr });
    }
    // `-B` disables the bytecode cache of imported modules, which can become stale.
    let command = [&python.command[..], &split_arguments("-B -X utf8"), &[path.into()]].concat();
    Ok(Program { source: source.clone(), command, build_directory: None, static_bytes: 0 })
}
