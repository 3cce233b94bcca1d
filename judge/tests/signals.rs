//! Signals, process cleanup, and interference from other processes.

use std::ffi::c_int;
use std::fmt::Display;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, io, thread};

use crate::setup::wait_until;
use crate::support::{CommandOutput, SCRIPTED_PROGRAM, TestDirectory, compile_fixture};

const SIGINT: c_int = 2;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;

/// Returns the process IDs that programs have written to the file `pids`.
fn read_pids(directory: &TestDirectory) -> Vec<String> {
    let content = fs::read_to_string(directory.0.join("pids")).unwrap_or_default();
    content.lines().map(String::from).collect()
}

/// Returns whether the process `pid` exists and is not a zombie.
fn is_alive(pid: &str) -> bool {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    stat.rsplit_once(") ").is_some_and(|(_, fields)| !fields.starts_with('Z'))
}

fn have_all_exited(directory: &TestDirectory) -> bool {
    !read_pids(directory).iter().any(|pid| is_alive(pid))
}

/// Sends `signal`, a name or a number, to the process `pid`.
fn send_signal(signal: impl Display, pid: impl Display) {
    let status = Command::new("sh").arg("-c").arg(format!("kill -{signal} {pid}")).status();
    assert!(status.unwrap().success());
}

/// Restores the default action of SIGINT, which `cargo test &` would pass on as ignored.
fn restore_sigint() -> io::Result<()> {
    const SIG_DFL: usize = 0;
    unsafe extern "C" {
        fn signal(number: c_int, handler: usize) -> usize;
    }
    // SAFETY: restoring the default action has no preconditions.
    unsafe { signal(SIGINT, SIG_DFL) };
    Ok(())
}

/// Starts the judge on a program with `depth` generations of detached descendants, and waits until
/// all of them are running.
fn spawn_judge_with_descendants(
    directory: &TestDirectory,
    depth: usize,
    time_limit: &str,
) -> Child {
    directory.write_case("data/1", format!("spawn-detached-chain {depth}"), "ok");
    let mut command =
        directory.create_command(&format!("SCRIPTED --samples data --time-limit {time_limit}"));
    // SAFETY: `signal` is async-signal-safe.
    unsafe { command.pre_exec(restore_sigint) };
    command.env("PID_FILE", directory.0.join("pids"));
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| read_pids(directory).len() > depth);
    judge
}

#[test]
fn kills_process_tree_on_tle() {
    let directory = TestDirectory::new();
    let judge = spawn_judge_with_descendants(&directory, 2, "0.1");
    CommandOutput::from(judge.wait_with_output().unwrap()).assert_failure(&["TLE"]);
    assert!(have_all_exited(&directory));
}

#[test]
fn kills_process_tree_on_judge_exit() {
    for signal in [SIGINT, SIGKILL, SIGTERM] {
        let directory = TestDirectory::new();
        let judge = spawn_judge_with_descendants(&directory, 2, "30");
        send_signal(signal, judge.id());
        // The worker holds stderr open until its cleanup is complete.
        let output = judge.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        CommandOutput::from(output).assert_verdicts(&[]);
        assert!(have_all_exited(&directory));
        assert_eq!(directory.list_directory("tmp"), [""; 0]);
    }
}

#[test]
fn kills_interactive_program_on_judge_exit() {
    let directory = TestDirectory::new();
    directory.write_file("input", "spawn-detached-chain 1");
    let mut command = directory.create_command("run SCRIPTED");
    command.env("PID_FILE", directory.0.join("pids")).stdout(Stdio::null());
    command.stdin(fs::File::open(directory.0.join("input")).unwrap());
    let mut judge = command.spawn().unwrap();
    wait_until(|| read_pids(&directory).len() == 2);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    wait_until(|| have_all_exited(&directory));
    wait_until(|| directory.list_directory("tmp").is_empty());
}

#[test]
fn stops_program_after_worker_death() {
    let directory = TestDirectory::with_single_case();
    let script = r#"echo $$ > "$PID_FILE"; sleep 0.2; kill -9 $PPID; while :; do :; done"#;
    directory.write_script("kill-parent", script);
    let arguments = "kill-parent --samples data --time-limit 0.5";
    let output = directory.judge_with_env("PID_FILE", directory.0.join("pids"), arguments);
    output.assert_internal_error(&["worker"]).assert_verdicts(&[]);
    wait_until(|| !is_alive(&read_pids(&directory)[0]));
}

#[test]
fn enforces_limits_while_judge_is_stopped() {
    let directory = TestDirectory::new();
    let judge = spawn_judge_with_descendants(&directory, 0, "0.1");
    send_signal("STOP", judge.id());
    wait_until(|| have_all_exited(&directory));
    send_signal("CONT", judge.id());
    CommandOutput::from(judge.wait_with_output().unwrap()).assert_failure(&["TLE"]);
}

#[test]
fn reports_truncated_output_as_internal_error() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "fill-stdout 1", "x").write_file("data/2.in", "fill-stdout 1");
    for arguments in ["", "answer", "--files task", "answer --files task"] {
        // The file size limit makes a write fail as on a full disk.
        let script =
            format!(r#"trap '' XFSZ; ulimit -f 64; exec "$0" {arguments} "$1" --samples data"#);
        directory.run_shell(&script).assert_internal_error(&["cannot write"]).assert_verdicts(&[]);
    }
    assert_eq!(directory.list_directory("data"), ["1.in", "1.out", "2.in"]);
}

#[test]
fn keeps_inherited_child_processes() {
    let directory = TestDirectory::new();
    let script =
        r#"trap '' CHLD; sleep 30 >&- 2>&- & echo $! > pids; exec "$0" "$1" --samples data"#;
    directory.write_case("data/1", "ok", "ok").run_shell(script).assert_all_passed(1);
    let pid = &read_pids(&directory)[0];
    assert!(is_alive(pid));
    send_signal(SIGTERM, pid);
}

#[test]
fn excludes_run_queue_time_from_wall_time() {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let allowed_cpus = status.split("Cpus_allowed_list:\t").nth(1).unwrap();
    let cpu = allowed_cpus.split(['-', ',', '\n']).next().unwrap();
    let (directory, program) = (TestDirectory::new(), compile_fixture(SCRIPTED_PROGRAM));
    // The submission shares one CPU with a busy loop, at the lowest priority.
    let script = format!("exec taskset -c {cpu} nice -n 19 '{}'", program.display());
    directory.write_script("low-priority", &script);
    let input = directory.format_file_command("spin-while-file-exists", "running");
    directory.write_case("data/1", input, "ok");
    let mut competitor =
        Command::new("taskset").args(["-c", cpu]).arg(program).arg("spin").spawn().unwrap();
    thread::scope(|scope| {
        let judge =
            scope.spawn(|| directory.run_judge("low-priority --samples data --time-limit 0.4"));
        wait_until(|| directory.0.join("running").exists());
        // The wall time limit is 2.2 s.
        thread::sleep(Duration::from_secs(3));
        let was_running = !judge.is_finished();
        directory.remove_file("running");
        competitor.kill().and_then(|()| competitor.wait()).unwrap();
        judge.join().unwrap().assert_success();
        assert!(was_running);
    });
}

#[test]
fn describes_crash_signal() {
    for (signal, description) in [("TRAP", "check"), ("BUS", "bus error")] {
        let directory = TestDirectory::with_single_case();
        directory.write_script("crash", &format!("kill -{signal} $$"));
        let output = directory.run_judge("crash --samples data");
        output.assert_failure(&["RE"]).assert_summary_contains(&[description]);
    }
}
