//! The judge's side of the worker processes. Jobs run in parallel, and results arrive in order.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, RwLock, mpsc};
use std::{env, iter, thread};

use super::{ExecutionFailure, ExecutionResult, Job, protocol, worker};
use crate::limits::OUTPUT_LIMIT;
use crate::{Error, Result, platform};

/// The disk space that one job may need for its input and its output.
const DISK_BYTES_PER_JOB: u64 = 2 * OUTPUT_LIMIT;

struct Worker {
    process: Child,
    responses: BufReader<ChildStdout>,
}

impl Worker {
    fn spawn() -> io::Result<Worker> {
        // macOS has no `pipe2`, so a worker could inherit the pipe that another thread is creating,
        // and keep it open forever. The judge's threads spawn no other process.
        static SPAWN_LOCK: Mutex<()> = Mutex::new(());
        let _guard = SPAWN_LOCK.lock();
        let mut command = worker::create_command(worker::WORKER_FLAG)?;
        platform::detach_from_terminal(&mut command);
        // A backtrace needs about 40 MiB, which could turn RE into MLE.
        command.env("RUST_BACKTRACE", "0");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let responses = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Worker { process, responses })
    }

    /// Executes `job` on `input`. The outer error is a broken pipe; the inner one is the worker's.
    fn execute_job(&mut self, job: &Job, input: &[u8]) -> io::Result<Result<ExecutionResult>> {
        let requests = self.process.stdin.as_mut().expect("stdin is piped");
        protocol::write_request(&mut BufWriter::new(requests), job, input)?;
        if let Some(error) = protocol::read_status(&mut self.responses)? {
            return Ok(Err(error));
        }
        let response = protocol::read_response(&mut self.responses)?;
        Ok(match protocol::read_status(&mut self.responses)? {
            None => Ok(ExecutionResult::from_response(response, job, input)),
            Some(error) => Err(error),
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // `wait` closes the worker's stdin, which makes it clean up and exit.
        _ = self.process.wait();
    }
}

/// Job counts. Snapshots from before and after a job show which other jobs overlapped with it.
#[derive(Clone, Copy, Default)]
struct JobCounters {
    started: usize,
    finished: usize,
    /// Finished with a worker error, such as a full disk.
    failed: usize,
}

#[derive(Default)]
pub struct WorkerPool {
    max_job_count: usize,
    idle_workers: Mutex<Vec<Worker>>,
    /// A parallel job holds the read lock, and an exclusive job the write lock.
    execution_lock: RwLock<()>,
    /// The commands that have timed out in parallel, and now always run exclusively.
    exclusive_commands: Mutex<HashSet<Vec<OsString>>>,
    counters: Mutex<JobCounters>,
    /// The consumer of `map_in_order` has returned, so the remaining jobs are skipped.
    is_cancelled: AtomicBool,
}

impl WorkerPool {
    /// Creates a pool that runs `job_count` jobs in parallel, or fewer if they could fill the disk.
    /// On a full disk, one job could truncate another's output and then free the space unnoticed.
    pub fn new(job_count: usize) -> WorkerPool {
        let disk_capacity = platform::get_free_bytes(&env::temp_dir()) / DISK_BYTES_PER_JOB;
        let max_job_count = job_count.min(disk_capacity as usize).max(1);
        WorkerPool { max_job_count, ..WorkerPool::default() }
    }

    /// Executes `job` on `input`. If a parallel job may have affected the result, it executes
    /// `job` again exclusively.
    pub fn execute_job(&self, job: &Job, input: &[u8]) -> Result<ExecutionResult> {
        let is_exclusive = self.exclusive_commands.lock().unwrap().contains(&job.command);
        if !is_exclusive && let Some(result) = self.execute_in_parallel(job, input)? {
            return Ok(result);
        }
        let _guard = self.execution_lock.write();
        self.execute_on_idle_worker(job, input)
    }

    /// Executes `job` under the read lock. Returns `None` if a parallel job may have caused a
    /// timeout or filled the disk.
    fn execute_in_parallel(&self, job: &Job, input: &[u8]) -> Result<Option<ExecutionResult>> {
        let _guard = self.execution_lock.read();
        let before = *self.counters.lock().unwrap();
        let result = self.execute_on_idle_worker(job, input)?;
        let after = *self.counters.lock().unwrap();

        // The difference counts the jobs active at any time since `before`, including this one.
        let has_overlapped = after.started - before.finished > 1;
        let is_unreliable_timeout = match result.failure {
            Some(ExecutionFailure::CpuTimeLimit(_)) => has_overlapped,
            Some(ExecutionFailure::WallTimeLimit(_)) => {
                has_overlapped || platform::HAS_SLOW_FIRST_START
            }
            _ => false,
        };
        if is_unreliable_timeout && !job.may_exceed_limits {
            self.exclusive_commands.lock().unwrap().insert(job.command.clone());
            return Ok(None);
        }
        let may_be_truncated = after.failed > before.failed;
        Ok(if may_be_truncated { None } else { Some(result) })
    }

    fn execute_on_idle_worker(&self, job: &Job, input: &[u8]) -> Result<ExecutionResult> {
        if self.is_cancelled.load(Ordering::SeqCst) {
            return Err(Error::Cancelled);
        }
        let idle_worker = self.idle_workers.lock().unwrap().pop();
        let mut worker = idle_worker
            .map_or_else(Worker::spawn, Ok)
            .map_err(|error| format!("cannot spawn a worker process: {error}"))?;
        self.counters.lock().unwrap().started += 1;
        let result = worker.execute_job(job, input).unwrap_or_else(|error| {
            Err(format!("a worker process has died ({})", error.kind()).into())
        });
        self.counters.lock().unwrap().finished += 1;
        match result {
            Ok(_) => self.idle_workers.lock().unwrap().push(worker),
            Err(_) => self.counters.lock().unwrap().failed += 1,
        }
        result
    }

    /// Applies `transform` to `items` in parallel. `consume` receives the results in the order of
    /// `items` as they become available, and may return early.
    pub fn map_in_order<Item, Mapped: Send, Output>(
        &self,
        items: impl IntoIterator<Item = Item, IntoIter: ExactSizeIterator + Send>,
        transform: impl Fn(Item) -> Mapped + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = Mapped>) -> Output,
    ) -> Output {
        let items = items.into_iter();
        let thread_count = self.max_job_count.min(items.len());
        let queue = Mutex::new(items.enumerate());
        let pop_item = || queue.lock().unwrap().next();
        let process_queue = |sender: mpsc::Sender<(usize, Mapped)>| {
            while let Some((index, item)) = pop_item() {
                if sender.send((index, transform(item))).is_err() {
                    break;
                }
            }
        };
        let output = thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in iter::repeat_n(sender, thread_count) {
                scope.spawn(|| process_queue(sender));
            }
            let output = consume(&mut order_by_index(receiver));
            self.is_cancelled.store(true, Ordering::SeqCst);
            output
        });
        self.is_cancelled.store(false, Ordering::SeqCst);
        output
    }
}

/// Yields the values from `receiver` by ascending index, buffering those that arrive early.
fn order_by_index<T>(receiver: mpsc::Receiver<(usize, T)>) -> impl Iterator<Item = T> {
    let mut buffer = HashMap::new();
    (0..).map_while(move |next_index| {
        while !buffer.contains_key(&next_index) {
            let (index, value) = receiver.recv().ok()?;
            buffer.insert(index, value);
        }
        buffer.remove(&next_index)
    })
}
