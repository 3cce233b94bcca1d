//! Precompiles `<bits/stdc++.h>` for GCC, which saves three quarters of a typical build.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use harness::filesystem::write_file;
use harness::text::split_lines;
use harness::{Error, Result};

use super::cache::HEADERS;
use super::compiler::{Compiler, split_arguments};
use super::probe::{DEPENDENCIES_FILE, STDCXX_INCLUDE, get_or_create_entry};

pub const PCH_FILE: &str = "bits/stdc++.h.gch";

/// Returns an include directory with the header precompiled by `compiler` for `flags`. GCC uses
/// it only where the result is the same, and reads the real header after a relevant `#define`.
pub fn get_pch_directory(compiler: &Compiler, flags: &[OsString]) -> Option<PathBuf> {
    let fill_entry = |entry: &Path| precompile_header(compiler, flags, entry);
    get_or_create_entry(compiler, HEADERS, flags, fill_entry).ok()
}

fn precompile_header(compiler: &Compiler, flags: &[OsString], entry: &Path) -> Result<()> {
    (compiler.context.print_note)("precompiling <bits/stdc++.h> once; later builds are faster");
    let header_path = entry.join("bits/all.h");
    write_file(&header_path, STDCXX_INCLUDE)?;
    let mut job = compiler.create_job(flags);
    job.command.extend(split_arguments("-x c++-header"));
    job.command.push(header_path.clone().into());

    let mut preprocess_job = job.clone();
    preprocess_job.command.push("-E".into());
    let preprocessed = compiler.context.pool.execute_job(&preprocess_job, b"")?.output;
    let files = parse_included_files(&preprocessed, Path::new(""));
    let list: String = files.iter().map(|file| format!("{}\n", file.display())).collect();
    write_file(&entry.join(DEPENDENCIES_FILE), list)?;

    let pch_path = entry.join(PCH_FILE);
    job.command.extend(["-c".into(), "-o".into(), pch_path.clone().into()]);
    match compiler.compile_source(job, b"", &header_path, entry) {
        Ok(_warnings) => {}
        // The entry is kept without the header, so that the failure is not repeated.
        Err(Error::Compile { .. }) => _ = fs::remove_file(pch_path),
        Err(error) => return Err(error),
    }
    Ok(())
}

/// Returns the files that the preprocessor entered, with markers such as `# 1 "n.h" 1`, in its
/// output `preprocessed`. Their paths are resolved against `directory`.
pub fn parse_included_files(preprocessed: &[u8], directory: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for marker in split_lines(preprocessed).filter(|line| line.starts_with(b"# 1 \"")) {
        let marker = String::from_utf8_lossy(marker).replace("\\\\", "\\");
        let name = marker.split('"').nth(1).expect("the marker has a quotation mark");
        // With `-g`, one marker names the current directory.
        if !name.ends_with('/') {
            files.push(directory.join(name));
        }
    }
    files
}
