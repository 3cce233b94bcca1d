//! Behavior that is specific to Windows.

use std::path::PathBuf;
use std::{env, fs};

use crate::support::{CommandOutput, TestDirectory, is_tool_available, run_with_stdin};

/// Returns the first file called `name` in the directories of `PATH`.
fn find_executable(name: &str) -> PathBuf {
    let search_path = env::var_os("PATH").unwrap();
    let mut candidates = env::split_paths(&search_path).map(|directory| directory.join(name));
    candidates.find(|path| path.is_file()).unwrap()
}

#[test]
fn builds_cpp_without_path_or_ascii_cache() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    let source = "#include <iostream>\n#include <cmath>\nint main() { std::cout << (M_PI > 3); }";
    let user_directory = directory.write_file("a.cpp", source).0.join("张三");
    fs::create_dir(&user_directory).unwrap();
    let mut command = directory.create_command("a.cpp --samples data");
    command.env("CXX", find_executable("g++.exe")).env("PATH", "");
    command.env("ProgramData", directory.0.join("program-data"));
    command.env("LOCALAPPDATA", &user_directory).env("TMP", &user_directory);
    run_with_stdin(&mut command, "").assert_success();
}

/// Judges the Python `source` with a `PATH` that has only two stubs and a batch file shim.
fn judge_behind_shims(source: &str) -> CommandOutput {
    let directory = TestDirectory::with_single_case();
    directory.write_file("shims/py.bat", "@exit /b 9009").write_file("shims/python", "#!/bin/sh");
    let shim = format!("@\"{}\" %*", find_executable("python.exe").display());
    directory.write_file("shims/python.bat", shim).write_file("a.py", source);
    directory.judge_with_env("PATH", directory.0.join("shims"), "a.py --samples data")
}

#[test]
fn finds_python_behind_shims() {
    if is_tool_available("python") {
        judge_behind_shims("print(1)").assert_success();
    }
}

#[test]
fn prints_python_syntax_error_as_utf8() {
    if is_tool_available("python") {
        judge_behind_shims("print(1）").assert_failure(&["CE", "print(1）"]);
    }
}

#[test]
fn gives_worker_higher_priority_than_program() {
    if !is_tool_available("python") {
        return;
    }
    let source = "import ctypes, os
HIGH_PRIORITY_CLASS = 0x80
kernel = ctypes.windll.kernel32
basic_information = (ctypes.c_size_t * 6)()
ctypes.windll.ntdll.NtQueryInformationProcess(ctypes.c_void_p(-1), 0, basic_information, 48, None)
parent_pid = basic_information[5]
for pid in parent_pid, os.getpid():
    print(kernel.GetPriorityClass(kernel.OpenProcess(0x1000, 0, pid)) == HIGH_PRIORITY_CLASS)";
    let directory = TestDirectory::new();
    directory.write_case("data/1", "", "True\nFalse").write_file("a.py", source);
    directory.run_judge("a.py --samples data --time-limit 9").assert_success();
}

#[test]
fn removes_working_directory_held_by_orphan() {
    let directory = TestDirectory::new();
    directory.write_case("data/1", "spawn-orphan hold-memory 200", "ok");
    for _ in 0..10 {
        directory.judge_scripted_program("").assert_success();
        assert_eq!(directory.list_directory("tmp"), [""; 0]);
    }
}
