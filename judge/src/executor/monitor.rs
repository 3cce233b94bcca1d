//! Spawns a program, and kills it when it exceeds a limit or the judge exits. A worker's main
//! thread waits for the program, and its monitor thread polls the resource usage.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::ResourceUsage;
use crate::limits::{OUTPUT_LIMIT, ResourceLimits};
use crate::platform::{self, ProcessTree, UsageSample};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const UNLIMITED: ResourceLimits =
    ResourceLimits { cpu_time: Duration::from_secs(1 << 30), memory_bytes: u64::MAX };

/// The destinations of a program's output. The streams are files rather than pipes, so they need
/// no reader, and an orphaned child that holds them open blocks nothing.
pub struct OutputFiles {
    pub stdout: File,
    pub stderr: File,
    /// The expected output file with `IoMode::Files`.
    pub output_path: Option<PathBuf>,
}

impl OutputFiles {
    fn exceeds_output_limit(&self) -> bool {
        let mut metadata = vec![self.stdout.metadata(), self.stderr.metadata()];
        metadata.extend(self.output_path.as_ref().map(fs::metadata));
        metadata.iter().flatten().any(|metadata| metadata.len() > OUTPUT_LIMIT)
    }
}

struct MonitoredProcess {
    tree: Arc<ProcessTree>,
    limits: ResourceLimits,
    /// `None` in interactive mode.
    outputs: Option<OutputFiles>,
    start_time: Instant,
    usage: ResourceUsage,
    last_sample: UsageSample,
}

static CURRENT_PROCESS: Mutex<Option<MonitoredProcess>> = Mutex::new(None);

impl MonitoredProcess {
    fn record_sample(&mut self, sample: UsageSample) {
        // A sum over several processes is not atomic, so it must appear in two consecutive samples.
        let tree_memory_bytes = sample.tree_memory_bytes.min(self.last_sample.tree_memory_bytes);
        // The kernel discards the run queue time of a process that exits, so keep the maximum.
        let run_queue_time = sample.run_queue_time.max(self.last_sample.run_queue_time);
        self.last_sample = UsageSample { run_queue_time, ..sample };
        self.usage.cpu_time = self.usage.cpu_time.max(sample.cpu_time);
        self.usage.memory_bytes =
            self.usage.memory_bytes.max(sample.max_process_memory_bytes).max(tree_memory_bytes);
    }

    /// Samples the resource usage, and returns whether any limit is exceeded.
    fn poll_limits(&mut self) -> bool {
        // Once a limit is exceeded, a later sample must not lower the usage again.
        if self.usage.find_exceeded_limit(self.limits).is_none() {
            self.record_sample(self.tree.sample_usage());
            self.usage.wall_time =
                self.start_time.elapsed().saturating_sub(self.last_sample.run_queue_time);
        }
        self.outputs.as_ref().is_some_and(OutputFiles::exceeds_output_limit)
            || self.usage.find_exceeded_limit(self.limits).is_some()
    }
}

/// The monitor thread. It kills the current program on a limit, or when `judge_pid` has exited.
pub fn enforce_limits(judge_pid: u32) {
    loop {
        thread::sleep(POLL_INTERVAL);
        if let Some(process) = CURRENT_PROCESS.lock().unwrap().as_mut()
            && (process.poll_limits() || !platform::is_judge_running(judge_pid))
        {
            process.tree.kill();
        }
    }
}

/// Runs `command` under `limits`, writing to `outputs`. Returns when its process tree is gone.
pub fn run_with_limits(
    command: &mut Command,
    limits: ResourceLimits,
    outputs: OutputFiles,
) -> io::Result<(ExitStatus, ResourceUsage, OutputFiles)> {
    command.stdout(outputs.stdout.try_clone()?).stderr(outputs.stderr.try_clone()?);
    let (status, process) = run_monitored(command, limits, Some(outputs))?;
    Ok((status, process.usage, process.outputs.expect("`outputs` was passed")))
}

/// Runs `command` on the user's standard streams.
pub fn run_without_limits(command: &mut Command) -> io::Result<ExitStatus> {
    Ok(run_monitored(command, UNLIMITED, None)?.0)
}

fn run_monitored(
    command: &mut Command,
    limits: ResourceLimits,
    outputs: Option<OutputFiles>,
) -> io::Result<(ExitStatus, MonitoredProcess)> {
    let is_interactive = outputs.is_none();
    let tree = Arc::new(ProcessTree::spawn(command, limits, is_interactive)?);
    *CURRENT_PROCESS.lock().unwrap() = Some(MonitoredProcess {
        tree: Arc::clone(&tree),
        limits,
        outputs,
        start_time: Instant::now(),
        usage: ResourceUsage::default(),
        last_sample: UsageSample::default(),
    });
    tree.wait_for_root();
    let mut process = CURRENT_PROCESS.lock().unwrap().take().expect("only this thread takes it");
    let (status, final_sample) = tree.kill_and_reap()?;
    process.record_sample(final_sample);
    Ok((status, process))
}
