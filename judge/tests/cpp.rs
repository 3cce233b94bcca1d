//! Building C and C++ programs with the installed compilers.

use crate::support::{CommandOutput, TestDirectory, is_tool_available};

const JUDGE_CPP: &str = "a.cpp --samples data";
const JUDGE_CPP_WITH_DEBUG: &str = "a.cpp --samples data --debug";

/// Judges `source` as `a.cpp` on the directory `data`.
fn judge_cpp(directory: &TestDirectory, source: &str) -> CommandOutput {
    directory.write_file("a.cpp", source).run_judge(JUDGE_CPP)
}

/// Returns a program without output that declares the unused variables `v0` to `v{count - 1}`.
fn format_unused_variables(count: usize) -> String {
    let declarations: String = (0..count).map(|index| format!("int v{index};\n")).collect();
    format!("int main() {{\n{declarations}}}")
}

#[test]
fn reports_missing_compiler() {
    for (path, variable) in [("a.c", "CC"), ("a.cc", "CXX")] {
        let directory = TestDirectory::with_single_case();
        directory.write_file(path, "int main() {}");
        let arguments = format!("{path} --samples data");
        let output = directory.judge_with_env(variable, "no-such-cc", &arguments);
        output.assert_internal_error(&["no-such-cc", variable]);
    }
}

#[test]
fn shows_cached_warnings_only_on_failure() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    let source = "#include <cstdio>\nint main() { int unused; puts(\"1\"); }";
    judge_cpp(&directory, source).assert_success().assert_not_contains("warning");
    let output = directory.write_case("data/1", "", "2").run_judge(JUDGE_CPP);
    output.assert_failure(&["a.cpp:2", "unused variable", "int unused;"]);
}

#[test]
fn condenses_many_warnings() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    let output = judge_cpp(&directory, &format_unused_variables(20));
    output.assert_failure(&["v19"]).assert_not_contains("int v0;").assert_not_contains("...");
    let output = judge_cpp(&directory, &format_unused_variables(99));
    output.assert_failure(&["v20", "..."]).assert_not_contains("v30");
}

#[test]
fn hides_warnings_from_library_headers() {
    if !is_tool_available("g++") {
        return;
    }
    let (directory, library) = (TestDirectory::with_single_case(), TestDirectory::new());
    library.write_file("lib.h", "inline void f() { int in_library; }");
    directory.write_file("own.h", "inline void g() { int in_header; }");
    directory
        .write_file("a.cpp", "#include <lib.h>\n#include \"own.h\"\nint main() { int in_main; }");
    let output = directory.judge_with_env("CPATH", &library.0, JUDGE_CPP);
    output.assert_failure(&["in_main", "in_header"]).assert_not_contains("in_library");
}

#[test]
fn preserves_cr_in_static_initializer() {
    if is_tool_available("g++") {
        let directory = TestDirectory::new();
        let source = "#include <cstdio>\nint c = getchar();\nint main() { printf(\"%d\", c); }";
        judge_cpp(directory.write_case("data/1", "\r\n", "13"), source).assert_success();
    }
}

#[test]
fn supports_non_ascii_paths() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    let arguments = "我的项目/骑士.cpp --samples data";
    let source = "\u{feff}#include <cstdio>\n#include \"n.h\"\nint main() { printf(\"%d\", N); }";
    directory
        .write_file("我的项目/骑士.cpp", source)
        .write_file("我的项目/n.h", "#include \"../m.h\"");
    directory.write_file("m.h", "#define N 1").run_judge(arguments).assert_success();
    directory
        .write_file("m.h", "#define N undeclared")
        .run_judge(arguments)
        .assert_failure(&["骑士.cpp:3"]);
}

#[test]
fn detects_out_of_bounds_without_sanitizers() {
    if !is_tool_available("g++") {
        return;
    }
    let directory = TestDirectory::with_single_case();
    // MinGW has no sanitizers, and an old version ignores `_GLIBCXX_ASSERTIONS` too.
    let compiler = cfg_select! {
        unix => directory.write_script(
            "mingw",
            r#"case "$*" in *=address*) exit 1;; esac; exec g++ "$@" -U_GLIBCXX_ASSERTIONS"#,
        ),
        _ => std::path::PathBuf::from("g++"),
    };
    for declaration in ["int a[4];", "std::vector<int> a(4);"] {
        let judge = |index: &str, arguments: &str| {
            let includes = "#include <cstdio>\n#include <vector>";
            let main = format!("int main(int argc, char**) {{ a[{index}] = 1; puts(\"1\"); }}");
            directory.write_file("a.cpp", format!("{includes}\n{declaration}\n{main}"));
            directory.judge_with_env("CXX", &compiler, arguments)
        };
        judge("argc + 3", JUDGE_CPP).assert_success();
        let output = judge("argc + 3", JUDGE_CPP_WITH_DEBUG);
        output.assert_failure(&["RE"]).assert_stderr_contains(&["sanitizers"]);
        judge("argc + 2", JUDGE_CPP_WITH_DEBUG).assert_success();
    }
}

#[test]
fn notes_undefined_behavior_only_after_debug_pass() {
    if !is_tool_available("gcc") {
        return;
    }
    let (directory, note) = (TestDirectory::with_single_case(), "undefined behavior");
    directory.write_file("a.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    let output = directory.run_judge("a.c --samples data --debug");
    assert_eq!(output.assert_success().stdout.matches(note).count(), 1);
    output.assert_stdout_contains(&["TLE"]);
    let arguments = "a.c --against SCRIPTED --generator GENERATOR --samples data --runs 1 --debug";
    directory.run_stress("echo\n1", arguments).assert_success().assert_stdout_contains(&[note]);

    directory.run_judge("a.c --samples data").assert_success().assert_not_contains(note);
    directory.write_case("data/1", "", "2");
    directory.run_judge("a.c --samples data --debug").assert_failure(&[]).assert_not_contains(note);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::process::Command;

    use super::{JUDGE_CPP, JUDGE_CPP_WITH_DEBUG, format_unused_variables, judge_cpp};
    use crate::setup::CACHE_DIRECTORY;
    use crate::support::{
        EXIT_SUCCESS, TestDirectory, is_tool_available, read_repository_file, report_skipped_test,
        run_with_stdin,
    };

    const INCLUDE_STDCXX: &str = "#include <bits/stdc++.h>\n";
    const PRINT_ONE: &str = "int main() { std::cout << std::vector<int>(1).size(); }";
    const PCH_NOTE: &str = "precompiling";

    fn is_libcxx_available() -> bool {
        if !is_tool_available("clang++") {
            return false;
        }
        let mut clang = Command::new("clang++");
        clang.args(["-stdlib=libc++", "-fsyntax-only", "-x", "c++", "-"]);
        let output = run_with_stdin(&mut clang, "#include <map>");
        let is_available = output.exit_code == Some(EXIT_SUCCESS);
        if !is_available {
            report_skipped_test("libc++");
        }
        is_available
    }

    #[test]
    fn allows_gnu_extensions_only_in_helpers() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        let source = "int main(int argc, char **argv) { typeof(argc) one = 1; return one; }";
        judge_cpp(&directory, source).assert_failure(&["CE", "typeof"]);
        let output =
            directory.write_case("data/1", "ok", "").judge_scripted_program("--checker a.cpp");
        output.assert_failure(&["WA"]).assert_summary_contains(&["checker"]);
    }

    #[test]
    fn overrides_standard_with_cxxflags() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::new();
        let source = "consteval int zero() { return 0; }\nint main() { return zero(); }";
        judge_cpp(directory.write_case("data/1", "", ""), source).assert_failure(&["CE"]);
        directory.judge_with_env("CXXFLAGS", "-std=c++20", JUDGE_CPP).assert_success();
    }

    #[test]
    fn links_files_named_in_cxxflags() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        directory
            .write_file("one.cpp", "int one() { return 1; }")
            .write_file("n.h", "#define N one()");
        directory.write_file("all.h", "#include <cstdio>\n#include \"n.h\"\nint one();");
        directory.write_file("a.cpp", "#include \"all.h\"\nint main() { printf(\"%d\", N); }");
        directory.run_shell("g++ -c one.cpp && ar rc libone.a one.o").assert_success();
        for flags in ["-L . -l one", "-Wl,libone.a", "one.cpp"] {
            directory.judge_with_env("CXXFLAGS", flags, JUDGE_CPP).assert_success();
        }
        // A second source file must not hide the first one's dependencies.
        directory.write_file("n.h", "#define N 2");
        directory.judge_with_env("CXXFLAGS", "one.cpp", JUDGE_CPP).assert_wrong_output("2");
    }

    #[test]
    fn falls_back_to_flags_of_old_compiler() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        let shim = r#"case "$*" in
                *++17*|*native*|*sanitize*|*c++-header*) echo unsupported >&2; exit 1;;
            esac
            exec g++ "$@""#;
        let compiler = directory.write_script("old-g++", shim);
        let main = "int main() { std::cout << (__cplusplus == 201402); }";
        directory.write_file("a.cpp", format!("{INCLUDE_STDCXX}{main}"));
        let output = directory.judge_with_env("CXX", compiler, JUDGE_CPP_WITH_DEBUG);
        output.assert_success().assert_stderr_contains(&["sanitizers"]);
    }

    /// One test, since each new cache spends seconds on the precompiled header.
    #[test]
    fn preserves_verdicts_across_pch_lifecycle() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        let judge = |source: String| judge_cpp(&directory, &source);
        let output = judge(format!("{INCLUDE_STDCXX}{PRINT_ONE}"));
        output.assert_success().assert_stderr_contains(&[PCH_NOTE]);
        let output = judge(format!("{INCLUDE_STDCXX}{INCLUDE_STDCXX}{PRINT_ONE}"));
        output.assert_success().assert_not_contains(PCH_NOTE);
        let output = judge(format!("{INCLUDE_STDCXX}int main() {{ undeclared }}"));
        output.assert_failure(&["CE", "undeclared"]);
        let failed_assertion = "int main() { assert(false); std::cout << 1; }";
        judge(format!("#define NDEBUG\n{INCLUDE_STDCXX}{failed_assertion}")).assert_success();

        let headers_directory = format!("{CACHE_DIRECTORY}/headers");
        let entry_name = &directory.list_directory(&headers_directory)[0];
        let pch_path = format!("{headers_directory}/{entry_name}/bits/stdc++.h.gch");
        let pch_file = File::options().write(true).open(directory.0.join(pch_path)).unwrap();
        pch_file.set_len(1 << 20).unwrap();
        let output = judge(format!("{INCLUDE_STDCXX}{PRINT_ONE} // after truncation"));
        output.assert_success().assert_stderr_contains(&[PCH_NOTE]);
    }

    #[test]
    fn compiles_with_pch() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        // `-H` lists the included headers, and marks a precompiled one with `!`.
        let compiler = directory.write_script("tracing-g++", r#"exec g++ -H "$@" 2>> headers"#);
        for comment in ["// first", "// second"] {
            directory.write_file("a.cpp", format!("{INCLUDE_STDCXX}{PRINT_ONE} {comment}"));
            directory.write_file("headers", "");
            directory.judge_with_env("CXX", &compiler, JUDGE_CPP).assert_success();
        }
        let headers = directory.read_file("headers");
        assert!(headers.starts_with("! ") && !headers.contains("vector"), "{headers}");
    }

    #[test]
    fn forces_signed_char() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        let compiler = directory.write_script("arm-g++", r#"exec g++ -funsigned-char "$@""#);
        let main = r#"int main() { char c; while ((c = getchar()) != EOF); puts("1"); }"#;
        directory.write_file("a.cpp", format!("#include <cstdio>\n{main}"));
        directory.judge_with_env("CXX", compiler, JUDGE_CPP).assert_success();
    }

    #[test]
    fn accepts_gcc_idioms_with_libcxx() {
        if !is_libcxx_available() {
            return;
        }
        let directory = TestDirectory::with_single_case();
        let function = "void f(int *a) { register int n = 2; std::random_shuffle(a, a + n); }";
        directory.write_file("a.cpp", format!("{INCLUDE_STDCXX}{function}\n{PRINT_ONE}"));
        let output = directory.judge_with_env("CXX", "clang++ -stdlib=libc++", JUDGE_CPP);
        output.assert_success().assert_not_contains(PCH_NOTE);
    }

    #[test]
    fn builds_with_werror_under_clang() {
        if !is_tool_available("clang++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        // Adds the warning that clang 14 lacks, as an error.
        let shim = r#"for argument; do
                case $argument in -x) is_unused=1;; -|*.cpp|*.c|*.h|*.o) is_unused=;; esac
            done
            [ "$is_unused" ] && echo "error: '-x' after last input file has no effect" >&2 && exit 1
            exec clang++ "$@""#;
        let compiler = directory.write_script("recent-clang++", shim);
        directory.write_file("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }");
        let mut command = directory.create_command(JUDGE_CPP);
        command.env("CXX", compiler).env("CXXFLAGS", "-Werror");
        run_with_stdin(&mut command, "").assert_all_passed(1);
    }

    #[test]
    fn documents_narrowing_difference_of_clang() {
        if !is_tool_available("g++") || !is_tool_available("clang++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        let declaration = "int a[] = {1e9}";
        let source = format!("#include <cstdio>\n{declaration};\nint main() {{ puts(\"1\"); }}");
        judge_cpp(&directory, &source).assert_failure(&["CE", "narrowing"]);
        directory.judge_with_env("CXX", "clang++", JUDGE_CPP).assert_success();
        assert!(read_repository_file("judge/README.md").contains(declaration));
    }

    #[test]
    fn shows_many_warnings_of_localized_gcc() {
        if !is_tool_available("g++") {
            return;
        }
        let directory = TestDirectory::with_single_case();
        // Translates the diagnostics as GCC does, if the locale variables select Chinese.
        let shim = r#"case ${LC_ALL:-${LC_MESSAGES:-$LANG}} in zh_CN*) ;; *) exec g++ "$@";; esac
            case $LANGUAGE in C|en*) exec g++ "$@";; esac
            LC_ALL=C g++ "$@" 2> "diagnostics-$$"; status=$?
            sed 's/ warning: / 警告：/; s/ note: / 附注：/; s/In function/在函数/' "diagnostics-$$" >&2
            exit $status"#;
        let compiler = directory.write_script("localized-g++", shim);
        directory.write_file("a.cpp", format_unused_variables(20));
        let mut command = directory.create_command(JUDGE_CPP);
        command.env("CXX", compiler).env("LC_ALL", "zh_CN.UTF-8").env_remove("LANGUAGE");
        let output = run_with_stdin(&mut command, "");
        output.assert_failure(&["a.cpp:2:", "v0", "v19"]).assert_not_contains("int v0;");
    }

    /// Hardening requires libc++ 18, so the test prints the macro's value instead.
    #[test]
    fn enables_libcxx_hardening_with_debug() {
        if is_tool_available("g++") {
            let directory = TestDirectory::with_single_case();
            let modes = "enum { _LIBCPP_HARDENING_MODE_FAST, _LIBCPP_HARDENING_MODE_DEBUG };";
            let main = r#"int main() { printf("%d", _LIBCPP_HARDENING_MODE); }"#;
            directory.write_file("a.cpp", format!("#include <cstdio>\n{modes}\n{main}"));
            directory.run_judge(JUDGE_CPP_WITH_DEBUG).assert_success();
        }
    }
}
