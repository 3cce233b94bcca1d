//! Builds Rust. A build is reused while the files and variables in rustc's dep-info are unchanged.

use std::path::Path;
use std::{env, fs, thread};

use harness::Result;
use harness::filesystem::{compute_hash, read_lossy_or_empty, write_file};

use super::cache::{Dependencies, PROGRAMS};
use super::compiler::{Compiler, split_arguments};
use super::program::{EXECUTABLE_FILE, WARNINGS_FILE};
use super::{Program, SourceFile, flags};
use crate::shell::to_path_argument;

pub fn build_program(rustc: &Compiler, source: &SourceFile) -> Result<Program> {
    let is_msvc = cfg!(windows) && rustc.get_version()?.contains("msvc");
    let mut arguments = flags::get_rust_flags(source, is_msvc);
    arguments.push(to_path_argument(&source.path).into());
    arguments.extend(split_arguments("--emit link,dep-info"));

    let compute_key = || {
        let file = (env::current_dir().ok(), fs::read(&source.path).ok());
        compute_hash((rustc.compute_cache_key(), &arguments, file))
    };
    let read_dependencies = |directory: &Path| parse_dep_info(rustc, directory);
    let build = |directory: &Path| {
        let mut job = rustc.create_job(&arguments);
        job.command.extend(["--out-dir".into(), directory.into()]);
        let warnings = thread::scope(|scope| {
            // The dependencies include the version, so it is queried in parallel.
            scope.spawn(|| rustc.get_version());
            rustc.compile_source(job, b"", &source.path, directory)
        });
        // This precedes `warnings?`, because a rustc that does not work is an error, not CE.
        let dependencies = read_dependencies(directory)?;
        write_file(&directory.join(WARNINGS_FILE), warnings?)?;
        Ok(dependencies)
    };
    let directory =
        rustc.context.cache.get_or_build(PROGRAMS, compute_key, read_dependencies, build)?;
    Ok(Program::from_executable(source, directory.join(EXECUTABLE_FILE), Some(directory)))
}

/// Reads the dep-info in `directory`, which has a line `PATH:` for each file and a line
/// `# env-dep:NAME=VALUE` for each environment variable.
fn parse_dep_info(rustc: &Compiler, directory: &Path) -> Result<Dependencies> {
    let version = rustc.get_version()?;
    let mut files = Vec::new();
    let mut variables = Vec::new();
    for line in read_lossy_or_empty(directory.join("main.d")).lines() {
        if let Some(assignment) = line.strip_prefix("# env-dep:") {
            variables.push(assignment.split('=').next().and_then(env::var_os));
        } else if let Some(file) = line.strip_suffix(':') {
            files.push(file.replace("\\ ", " ").into());
        }
    }
    let contents: Option<Vec<_>> = files.iter().map(|file| fs::read(file).ok()).collect();
    let hash = contents.map(|contents| compute_hash((version, contents, variables)));
    Ok(Dependencies { hash, files })
}
