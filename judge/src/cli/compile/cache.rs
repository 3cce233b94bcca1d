//! The build cache, which never returns a stale or corrupt build.
//!
//! An entry is an immutable directory. Its name starts with a key: a hash of what is known before
//! the build. Its fingerprint file, written last, is a hash of the build's dependencies and
//! outputs, and has the time of last use as its modification time. An entry without a fingerprint
//! is not reused.
//!
//! Every judge that uses the cache holds a shared lock on it. The last one to exit evicts old
//! entries, so no entry is deleted while a judge is building it or is about to run it.

use std::fs::{self, File, FileTimes, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use harness::error::add_path_context;
use harness::filesystem::{
    compute_hash, generate_unique_name, get_file_name, list_directory_or_empty,
    read_lossy_or_empty, write_file,
};
use harness::{Error, Result};

const MAX_BUILD_ATTEMPTS: usize = 3;
/// The name is hidden, so that the fingerprint does not cover its own file.
const FINGERPRINT_FILE: &str = ".fingerprint";

/// A subdirectory of the cache, which keeps `capacity` entries of one kind.
#[derive(Clone, Copy)]
pub struct CacheNamespace {
    name: &'static str,
    capacity: usize,
}

pub const PROGRAMS: CacheNamespace = CacheNamespace { name: "programs", capacity: 100 };
/// A precompiled header takes 100 MB. Each combination of `--debug` and `--files` needs its own.
pub const HEADERS: CacheNamespace = CacheNamespace { name: "headers", capacity: 4 };
pub const PROBES: CacheNamespace = CacheNamespace { name: "probes", capacity: 30 };

/// What a build reads.
#[derive(Default)]
pub struct Dependencies {
    /// `None` if a change cannot be detected. Such a build is used only once.
    pub hash: Option<u64>,
    pub files: Vec<PathBuf>,
}

pub struct BuildCache {
    directory: Option<PathBuf>,
    /// The minimum capacity of `PROGRAMS`, so that a class of over 100 is not rebuilt each time.
    program_count: usize,
    /// Acquired at the first use, because Python and prebuilt executables need no cache.
    lock: OnceLock<Result<File>>,
}

impl BuildCache {
    pub fn new(directory: Option<PathBuf>, program_count: usize) -> BuildCache {
        BuildCache { directory, program_count, lock: OnceLock::new() }
    }

    /// Returns the entry in `namespace` that matches `compute_key` and whose dependencies, as
    /// `read_dependencies` finds them, are unchanged. If there is none, `build` fills a new one.
    pub fn get_or_build(
        &self,
        namespace: CacheNamespace,
        compute_key: impl Fn() -> u64,
        read_dependencies: impl Fn(&Path) -> Result<Dependencies>,
        build: impl Fn(&Path) -> Result<Dependencies>,
    ) -> Result<PathBuf> {
        let root = self.directory.as_deref().ok_or_else(|| {
            "cannot find the cache directory\n  hint: set HOME, or LOCALAPPDATA on Windows"
                .to_string()
        })?;
        self.lock.get_or_init(|| acquire_shared_lock(root)).as_ref().map_err(Error::clone)?;
        let directory = root.join(namespace.name);
        for _ in 0..MAX_BUILD_ATTEMPTS {
            let key = compute_key();
            let prefix = format!("{key:016x}");
            if let Some(entry) = find_fresh_entry(&directory, &prefix, &read_dependencies)? {
                return Ok(entry);
            }
            let entry = directory.join(generate_unique_name(&prefix));
            fs::create_dir_all(&entry).map_err(add_path_context("create", &entry))?;
            let start_time = SystemTime::now();
            let dependencies = build(&entry).inspect_err(|_| _ = fs::remove_dir_all(&entry))?;

            // If a file changed during the build, the compiler may have read either version.
            // A time in the future comes from another machine's clock, and is ignored.
            let was_modified = |file: &PathBuf| {
                get_modified_time(file)
                    .is_some_and(|time| (start_time..SystemTime::now()).contains(&time))
            };
            if compute_key() != key || dependencies.files.iter().any(was_modified) {
                continue;
            }
            if let Some(fingerprint) = compute_fingerprint(&entry, &dependencies) {
                write_file(&entry.join(FINGERPRINT_FILE), fingerprint)?;
            }
            return Ok(entry);
        }
        let subject = "it or a file that it includes";
        Err(format!("{subject} was modified during each of {MAX_BUILD_ATTEMPTS} builds").into())
    }
}

impl Drop for BuildCache {
    fn drop(&mut self) {
        let (Some(root), Some(Ok(lock))) = (&self.directory, self.lock.get()) else { return };
        _ = lock.unlock();
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return;
        }
        let capacity = PROGRAMS.capacity.max(self.program_count);
        for namespace in [CacheNamespace { capacity, ..PROGRAMS }, HEADERS, PROBES] {
            evict_entries(&root.join(namespace.name), namespace.capacity);
        }
    }
}

fn acquire_shared_lock(directory: &Path) -> Result<File> {
    fs::create_dir_all(directory).map_err(add_path_context("create", directory))?;
    let path = directory.join("lock");
    let file = File::options().read(true).append(true).create(true).open(&path);
    let file = file.map_err(add_path_context("open", &path))?;
    // Some network file systems have no locks. There, each judge acts as if it were the only one.
    _ = file.lock_shared();
    Ok(file)
}

/// Deletes the least recently used entries of `directory` beyond `capacity`, starting with those
/// that have no fingerprint.
fn evict_entries(directory: &Path, capacity: usize) {
    let mut entries = list_directory_or_empty(directory).unwrap_or_default();
    if entries.len() > capacity {
        entries.sort_by_cached_key(|entry| get_modified_time(&entry.join(FINGERPRINT_FILE)));
        for entry in &entries[..entries.len() - capacity] {
            _ = fs::remove_dir_all(entry);
        }
    }
}

/// Returns an entry of `directory` whose name starts with `prefix` and whose fingerprint matches.
/// It deletes the fingerprint of each stale entry that it finds.
fn find_fresh_entry(
    directory: &Path,
    prefix: &str,
    read_dependencies: impl Fn(&Path) -> Result<Dependencies>,
) -> Result<Option<PathBuf>> {
    for entry in list_directory_or_empty(directory)? {
        let fingerprint_path = entry.join(FINGERPRINT_FILE);
        if !get_file_name(&entry).starts_with(prefix) || !fingerprint_path.exists() {
            continue;
        }
        let fingerprint = compute_fingerprint(&entry, &read_dependencies(&entry)?);
        if fingerprint == Some(read_lossy_or_empty(&fingerprint_path)) {
            _ = fs::set_times(fingerprint_path, FileTimes::new().set_modified(SystemTime::now()));
            return Ok(Some(entry));
        }
        _ = fs::remove_file(fingerprint_path);
    }
    Ok(None)
}

fn compute_fingerprint(entry: &Path, dependencies: &Dependencies) -> Option<String> {
    Some(compute_hash((dependencies.hash?, hash_metadata(entry))).to_string())
}

/// Hashes the size, modification time and permissions of `path`, or of the files below it.
pub fn hash_metadata(path: &Path) -> u64 {
    let Ok(metadata) = fs::metadata(path) else { return 0 };
    if metadata.is_dir() {
        let paths = list_directory_or_empty(path).unwrap_or_default();
        return compute_hash(Vec::from_iter(paths.iter().map(|path| hash_metadata(path))));
    }
    let permissions = format!("{:?}", metadata.permissions());
    compute_hash((metadata.len(), metadata.modified().ok(), permissions))
}

fn get_modified_time(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}
