//! Detects what a C or C++ compiler supports, by compiling test programs. The results are cached.

use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use harness::filesystem::{compute_hash, read_lossy_or_empty, write_file};
use harness::{Error, Result};

use super::cache::{CacheNamespace, Dependencies, PROBES, hash_metadata};
use super::compiler::{Compiler, split_arguments};
use super::flags::{CompilerInfo, NATIVE_CPU_FLAGS, SANITIZER_FLAGS, UBSAN_TRAP_FLAGS};
use super::{Language, SourceFile};

pub const STDCXX_HEADER: &str = "bits/stdc++.h";
pub const STDCXX_INCLUDE: &str = "#include <bits/stdc++.h>\n";
/// In a cache entry, the list of the files that it depends on, one per line.
pub const DEPENDENCIES_FILE: &str = "dependencies";
/// libc++ has no `<bits/stdc++.h>`.
const FALLBACK_STDCXX_HEADER: &str = include_str!("stdcxx_fallback.h");
const EMPTY_PROGRAM: &str = "int main(void) { return 0; }\n";
/// In order of preference. An old compiler lacks the first, or fails on its own headers with it.
const CPP_STANDARDS: [u32; 3] = [17, 14, 11];

/// Detects those properties of `compiler` that the flags for `source` depend on.
pub fn detect_compiler_info(compiler: &Compiler, source: &SourceFile) -> Result<CompilerInfo> {
    let version = compiler.get_version()?;
    let mut info = CompilerInfo {
        is_clang: version.contains("clang"),
        is_msvc: version.contains("msvc"),
        ..CompilerInfo::default()
    };
    let is_first_supported = |candidates: &[&str]| -> Result<bool> {
        Ok(probe_flags(compiler, candidates, &split_arguments("-x c"), EMPTY_PROGRAM)? == Some(0))
    };
    if compiler.language == Language::Cpp {
        let candidates = CPP_STANDARDS.map(|standard| format!("-std=gnu++{standard}"));
        let mut flags = split_arguments("-fsyntax-only -x c++");
        flags.extend(get_fallback_header_flags(compiler)?);
        let candidates = candidates.each_ref().map(String::as_str);
        // If none works, the build itself will show the cause.
        let index = probe_flags(compiler, &candidates, &flags, STDCXX_INCLUDE)?.unwrap_or(0);
        info.max_cpp_standard = CPP_STANDARDS[index];
    }
    if source.role.is_solution() {
        // The empty candidate makes a negative result cacheable.
        info.supports_native_cpu = is_first_supported(&[NATIVE_CPU_FLAGS, ""])?;
    }
    if source.is_debug {
        info.supports_sanitizers = is_first_supported(&[SANITIZER_FLAGS])?;
        if !info.supports_sanitizers {
            info.supports_ubsan_traps = is_first_supported(&[UBSAN_TRAP_FLAGS])?;
            let consequence = match info.supports_ubsan_traps {
                true => "An overflow or an out-of-bounds index is still RE, but without a line",
                false => "Only C++ containers are checked",
            };
            let note = "note: compiled without sanitizers, which this compiler lacks.";
            (compiler.context.print_note)(&format!("{note}\n      {consequence}"));
        }
    }
    Ok(info)
}

/// Returns the flags that make `compiler` use the fallback `<bits/stdc++.h>` if it has none.
pub fn get_fallback_header_flags(compiler: &Compiler) -> Result<[OsString; 2]> {
    let entry = get_or_create_entry(compiler, PROBES, FALLBACK_STDCXX_HEADER, |entry| {
        write_file(&entry.join(STDCXX_HEADER), FALLBACK_STDCXX_HEADER)
    })?;
    Ok(["-idirafter".into(), entry.into()])
}

/// Returns the index of the first of `candidates` that, with `common_flags`, compiles `program`.
/// `None` is not cached, because the user may install what is missing.
fn probe_flags(
    compiler: &Compiler,
    candidates: &[&str],
    common_flags: &[OsString],
    program: &str,
) -> Result<Option<usize>> {
    let try_candidates = |entry: &Path| {
        let source_path = entry.join("probe");
        write_file(&source_path, program)?;
        let mut result = Ok(());
        for (index, candidate) in candidates.iter().enumerate() {
            let mut job = compiler.create_job(&split_arguments(candidate));
            job.command.extend_from_slice(common_flags);
            job.command
                .extend([&source_path, Path::new("-o"), &entry.join("probe.exe")].map(Into::into));
            match compiler.compile_source(job, b"", &source_path, entry) {
                Ok(_warnings) => return write_file(&entry.join("index"), index.to_string()),
                Err(error @ Error::Compile { .. }) => result = Err(error),
                Err(error) => return Err(error),
            }
        }
        result
    };
    let key = (candidates, common_flags, program);
    match get_or_create_entry(compiler, PROBES, key, try_candidates) {
        Ok(entry) => Ok(read_lossy_or_empty(entry.join("index")).parse().ok()),
        Err(Error::Compile { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Returns the entry in `namespace` for `compiler` and `key`. `fill_entry` creates a missing one.
pub fn get_or_create_entry(
    compiler: &Compiler,
    namespace: CacheNamespace,
    key: impl Hash,
    fill_entry: impl Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    // Parallel builds would otherwise each create the same entry.
    static CREATION_LOCK: Mutex<()> = Mutex::new(());
    let _guard = CREATION_LOCK.lock();
    let key = compute_hash((compiler.compute_cache_key(), compiler.get_version()?, key));
    let read_dependencies = |entry: &Path| {
        let list = read_lossy_or_empty(entry.join(DEPENDENCIES_FILE));
        let hashes = Vec::from_iter(list.lines().map(|file| hash_metadata(file.as_ref())));
        Ok(Dependencies { hash: Some(compute_hash(hashes)), files: Vec::new() })
    };
    let build = |entry: &Path| fill_entry(entry).and_then(|()| read_dependencies(entry));
    compiler.context.cache.get_or_build(namespace, || key, read_dependencies, build)
}
