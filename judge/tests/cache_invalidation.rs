//! Changes that must invalidate a cached C or C++ build. Only a program that prints 1 passes.

use std::env::consts::EXE_SUFFIX;

use crate::setup::CACHE_DIRECTORY;
use crate::support::{CommandOutput, TestDirectory, is_tool_available};

const PRINT_N: &str = "#include <cstdio>\nint main() { printf(\"%d\", N); }\n";

fn judge_with_flags(directory: &TestDirectory, flags: &str) -> CommandOutput {
    directory.judge_with_env("CXXFLAGS", flags, "src/a.cpp --samples data")
}

#[test]
fn rebuilds_on_header_or_flag_change() {
    let source = r#"#include <stdio.h>
        #include "n.h"
        #if __has_include("new.h")
        #include "new.h"
        #endif
        #ifdef ONLINE_JUDGE
        int main() { fputs(__TIME__, stderr); printf("%d\n", N); }
        #endif
    "#;
    for (compiler, path, compiler_variable, flags_variable) in
        [("gcc", "a.c", "CC", "CFLAGS"), ("g++", "a.cc", "CXX", "CXXFLAGS")]
    {
        if !is_tool_available(compiler) {
            continue;
        }
        let directory = TestDirectory::with_single_case();
        let arguments = &format!("{path} --samples data");
        directory.write_file(path, source).write_file("n.h", "#include \"nested #1.h\"\n");
        directory.write_file("nested #1.h", "#ifndef N\n#define N 1\n#endif\n");
        directory.run_judge(arguments).assert_success();

        directory.judge_with_env(flags_variable, "-lm -DN=3", arguments).assert_wrong_output("3");
        let command = format!("{compiler} -DN=4");
        directory.judge_with_env(compiler_variable, command, arguments).assert_wrong_output("4");
        directory.write_preserving_mtime("nested #1.h", "#ifndef N\n#define N 2\n#endif\n");
        directory.run_judge(arguments).assert_wrong_output("2");
        directory.write_file("new.h", "#undef N\n#define N 5\n");
        directory.run_judge(arguments).assert_wrong_output("5");
        directory.write_file("new.h", "undeclared name");
        directory.run_judge(arguments).assert_failure(&["CE", "undeclared"]);
    }
}

#[test]
fn rebuilds_on_shadowing_header() {
    if !is_tool_available("g++") {
        return;
    }
    // The first is beside the including file, and the second is in an earlier include directory.
    for shadowing_path in ["lib/n.h", "first/n.h"] {
        let directory = TestDirectory::with_single_case();
        directory.write_file("src/a.cpp", format!("#include \"../lib/all.h\"\n{PRINT_N}"));
        directory.write_file("lib/all.h", "#include \"n.h\"").write_file("first/other.h", "");
        directory.write_file("second/n.h", "#define N 1");
        judge_with_flags(&directory, "-Ifirst -Isecond").assert_success();
        directory.write_file(shadowing_path, "#define N 2");
        judge_with_flags(&directory, "-Ifirst -Isecond").assert_wrong_output("2");
    }
}

#[test]
fn rebuilds_on_has_include_change() {
    if is_tool_available("g++") {
        let directory = TestDirectory::with_single_case();
        let definition = "#if __has_include(<n.h>)\n#define N 2\n#else\n#define N 1\n#endif\n";
        directory
            .write_file("src/a.cpp", format!("{definition}{PRINT_N}"))
            .write_file("inc/other.h", "");
        judge_with_flags(&directory, "-Iinc").assert_success();
        judge_with_flags(directory.write_file("inc/n.h", ""), "-Iinc").assert_wrong_output("2");
    }
}

#[test]
fn rebuilds_on_header_shadowing_pch_content() {
    if !is_tool_available("g++") {
        return;
    }
    let definition = "#ifdef SHADOWED\n#define N 2\n#else\n#define N 1\n#endif\n";
    for (variable, value) in [("CXXFLAGS", "-Iinc"), ("CPATH", "inc")] {
        let directory = TestDirectory::with_single_case();
        let judge = || directory.judge_with_env(variable, value, "a.cpp --samples data");
        directory.write_file("a.cpp", format!("#include <bits/stdc++.h>\n{definition}{PRINT_N}"));
        directory.write_file("inc/other.h", "");
        judge().assert_success();
        directory.write_file("inc/stack", "#include_next <stack>\n#define SHADOWED");
        judge().assert_wrong_output("2");
    }
}

#[cfg(unix)]
#[test]
fn rebuilds_on_linked_file_change() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    directory.write_file("src/a.cpp", format!("int n();\n#define N n()\n{PRINT_N}"));
    let judge_linked_files = |value: u32| {
        directory.write_file("n.cpp", format!("int n() {{ return {value}; }}"));
        directory.run_shell("g++ -c n.cpp && ar rc libn.a n.o").assert_success();
        ["n.cpp", "n.o", "-L. -ln", "-Wl,libn.a"].map(|flags| judge_with_flags(&directory, flags))
    };
    for output in judge_linked_files(1) {
        output.assert_success();
    }
    for output in judge_linked_files(2) {
        output.assert_wrong_output("2");
    }
}

#[test]
fn rebuilds_deleted_or_corrupt_executable() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    directory.write_file("a.cpp", format!("#define N 1\n{PRINT_N}"));
    directory.write_file("a.rs", "fn main() { print!(\"1\") }");
    let judge = || directory.run_judge("a.cpp a.rs --samples data");
    judge().assert_all_passed(2);
    let programs_directory = format!("{CACHE_DIRECTORY}/programs");
    for should_delete in [true, false] {
        let entry_names = directory.list_directory(&programs_directory);
        assert!(!entry_names.is_empty());
        for entry_name in entry_names {
            let executable = format!("{programs_directory}/{entry_name}/main{EXE_SUFFIX}");
            directory.write_file(&executable, "corrupt");
            if should_delete {
                directory.remove_file(&executable);
            }
        }
        judge().assert_all_passed(2);
    }
}

#[cfg(unix)]
#[test]
fn builds_unchanged_source_once() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    let shim = r#"case "$*" in *a.cpp*-o*) printf x >> builds;; esac; exec g++ "$@""#;
    let compiler = directory.write_script("counting-g++", shim);
    directory.write_file("a.cpp", format!("#define N 1\n{PRINT_N}"));
    for _ in 0..2 {
        directory.judge_with_env("CXX", &compiler, "a.cpp --samples data").assert_success();
    }
    assert_eq!(directory.read_file("builds"), "x");
}

#[cfg(target_os = "linux")]
#[test]
fn rebuilds_on_user_pch_change() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    directory.write_file("src/a.cpp", format!("#include \"bits/stdc++.h\"\n{PRINT_N}"));
    let judge_with_pch = |value: u32| {
        directory
            .write_file("n.h", format!("const int N = {value};"))
            .write_file("src/bits/stdc++.h", "");
        let flags = "-O2 -fsigned-char -std=c++17 -fPIC -fno-asm -march=native";
        directory.run_shell(&format!("g++ {flags} n.h -o src/bits/stdc++.h.gch")).assert_success();
        judge_with_flags(&directory, "")
    };
    judge_with_pch(1).assert_all_passed(1);
    judge_with_pch(2).assert_wrong_output("2");
}
