//! Other platforms and file systems, simulated by replacing one libc function with `LD_PRELOAD`.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{
    CommandOutput, EXIT_SUCCESS, TestDirectory, is_tool_available, read_repository_file,
    run_with_stdin,
};

/// Returns a `judge` command in which the C code `mock` overrides libc.
fn create_mocked_command(directory: &TestDirectory, mock: &str, arguments: &str) -> Command {
    let headers = ["errno.h", "fcntl.h", "sys/statvfs.h", "sys/syscall.h", "unistd.h"];
    let includes = headers.map(|header| format!("#include <{header}>\n")).concat();
    directory.write_file("mock.c", includes + mock);
    directory.run_shell("gcc -shared -fPIC mock.c -o mock.so").assert_success();
    let mut command = directory.create_command(arguments);
    command.env("LD_PRELOAD", "./mock.so");
    command
}

/// Judges the scripted program on the directory `data`, with `mock` overriding libc.
fn judge_with_mock(directory: &TestDirectory, mock: &str, options: &str) -> CommandOutput {
    let arguments = format!("SCRIPTED --samples data {options}");
    run_with_stdin(&mut create_mocked_command(directory, mock, &arguments), "")
}

/// WSL 1 lacks this system call.
#[test]
fn runs_without_memfd_create() {
    if is_tool_available("gcc") {
        let directory = TestDirectory::new();
        let mock = r#"int memfd_create() { creat("called", 0600); errno = ENOSYS; return -1; }"#;
        judge_with_mock(directory.write_case("data/1", "echo\n1", "1"), mock, "").assert_success();
        assert!(directory.0.join("called").exists());
        assert_eq!(directory.list_directory("tmp"), [""; 0]);
    }
}

#[test]
fn limits_jobs_by_free_disk_space() {
    if !is_tool_available("gcc") {
        return;
    }
    for (free_mib, verdicts) in [(256, ["1 AC", "2 AC"]), (255, ["1 TLE", "2 AC"])] {
        let directory = TestDirectory::new();
        let mock = format!(
            "int statvfs(const char *path, struct statvfs *result) {{
                result->f_frsize = 1 << 20;
                result->f_bavail = {free_mib};
                return 0;
            }}"
        );
        directory.write_barrier_cases();
        judge_with_mock(&directory, &mock, "--jobs 2 --time-limit 0.3").assert_verdicts(&verdicts);
    }
}

/// macOS lacks `pipe2`, so a child that another thread spawns can inherit a new pipe.
#[test]
fn exits_without_atomic_cloexec() {
    if !is_tool_available("gcc") {
        return;
    }
    let mock = r#"int pipe2(int descriptors[2], int flags) {
        int result = pipe(descriptors);
        close(creat("called", 0600));
        usleep(descriptors[0] % 3 * 400); /* Unequal delays desynchronize the threads. */
        for (int i = 0; i < 2; i++) fcntl(descriptors[i], F_SETFD, FD_CLOEXEC);
        return result;
    }"#;
    let directory = TestDirectory::new();
    for index in 1..=8 {
        directory.write_case(&format!("data/{index}"), "ok", "ok");
    }
    directory.write_file("a.rs", r#"fn main() { println!("ok") }"#);
    let mut command = create_mocked_command(&directory, mock, "a.rs --samples data --jobs 8");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    // The first iteration builds the program. The leak is a race, so it needs many more.
    for iteration in 0..20 {
        let mut judge = command.spawn().unwrap();
        let deadline = Instant::now() + Duration::from_mins(1);
        while judge.try_wait().unwrap().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
        judge.kill().unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(EXIT_SUCCESS), "iteration {iteration}");
        directory.remove_file("called");
    }
}

/// MinGW.org's `stdlib.h` hides `_fmode` under `-std=c99`.
#[test]
fn compiles_binary_streams_with_mingw_org_headers() {
    if !is_tool_available("gcc") {
        return;
    }
    let directory = TestDirectory::new();
    directory.write_file("fcntl.h", "#define _O_BINARY 0x8000");
    directory.write_file("io.h", "int _isatty(int), _setmode(int, int);");
    directory.write_file("stdlib.h", "#ifndef __STRICT_ANSI__\nextern int _fmode;\n#endif");
    directory.write_file("a.c", read_repository_file("judge/src/cli/compile/binary_streams.c"));
    directory.run_shell("gcc -std=c99 -fsyntax-only -Werror -I. a.c").assert_success();
}

/// Runs `answer --files sum` with the Python reference `source` on `inputs`. Access times never
/// advance, as on a file system mounted with `noatime`.
fn answer_without_atime(source: &str, inputs: &[&str]) -> (TestDirectory, CommandOutput) {
    let directory = TestDirectory::new();
    for (index, input) in inputs.iter().enumerate() {
        directory.write_file(&format!("data/{index}.in"), input);
    }
    directory.write_file("sum.py", source);
    let mock = "#include <linux/stat.h>
    int statx(int directory, const char *path, int flags, unsigned mask, struct statx *result) {
        int status = syscall(SYS_statx, directory, path, flags, mask, result);
        if (status == 0) result->stx_atime.tv_sec = result->stx_atime.tv_nsec = 0;
        return status;
    }";
    let mut command =
        create_mocked_command(&directory, mock, "answer sum.py --samples data --files sum");
    let output = run_with_stdin(&mut command, "");
    (directory, output)
}

/// Returns a Python program that executes `statement` after reading `numbers` from `input_name`,
/// and then writes their sum. A missing file is read as empty.
fn format_python_adder(input_name: &str, statement: &str) -> String {
    format!(
        "import os
numbers = open('{input_name}').read().split() if os.path.exists('{input_name}') else []
{statement}
print(sum(map(int, numbers)), file=open('sum.out', 'w'))"
    )
}

#[test]
fn rejects_wrong_input_name_without_atime() {
    if is_tool_available("gcc") && is_tool_available("python3") {
        let (directory, output) =
            answer_without_atime(&format_python_adder("in.txt", ""), &["1 2"]);
        output.assert_internal_error(&["sum.py", "sum.in"]);
        assert_eq!(directory.list_directory("data"), ["0.in"]);
    }
}

#[test]
fn accepts_correct_reference_without_atime() {
    if !is_tool_available("gcc") || !is_tool_available("python3") {
        return;
    }
    // On an empty input, these print the first input's answer, crash, and never finish.
    for statement in ["", "assert numbers", "while not numbers: pass"] {
        let source = format_python_adder("sum.in", statement);
        let (directory, output) = answer_without_atime(&source, &["0 0", "1 2"]);
        output.assert_success();
        assert_eq!(
            [directory.read_file("data/0.out"), directory.read_file("data/1.out")],
            ["0\n", "3\n"]
        );
    }
}

/// On macOS, `waitid` returns for a stopped child even without `WSTOPPED`.
#[test]
fn keeps_stopped_program_alive_in_run() {
    if !is_tool_available("gcc") {
        return;
    }
    let mock = "int waitid(int type, int id, void *info, int options) {
        const int wstopped = 2;
        return syscall(SYS_waitid, type, id, info, options | wstopped, 0);
    }";
    let directory = TestDirectory::new();
    // The background job resumes the script some time after it has stopped itself.
    let script = "(until grep -q '^State:.T' /proc/$$/status; do sleep 0.05; done
        sleep 0.3; kill -CONT $$) &
        kill -STOP $$; echo resumed";
    directory.write_script("stop", script);
    let output = run_with_stdin(&mut create_mocked_command(&directory, mock, "run stop"), "");
    output.assert_success().assert_stdout_eq("resumed\n");
}
