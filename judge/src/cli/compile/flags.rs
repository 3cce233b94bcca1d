//! The compiler flags. A solution gets Luogu's, adjusted where this platform would otherwise
//! reject a file that Luogu accepts. These functions run no compiler.

use std::ffi::OsString;
use std::path::Path;

use harness::executor::IoMode;

use super::compiler::split_arguments;
use super::{Language, SourceFile};

/// MinGW misaligns the stack for AVX, so on Windows the assembler must emit unaligned moves.
pub const NATIVE_CPU_FLAGS: &str =
    if cfg!(windows) { "-march=native -Wa,-muse-unaligned-vector-move" } else { "-march=native" };
pub const SANITIZER_FLAGS: &str = "-fsanitize=address,undefined -fno-sanitize-recover=all";
/// These need no runtime library. A failed check executes an illegal instruction.
pub const UBSAN_TRAP_FLAGS: &str = "-fsanitize=undefined -fsanitize-undefined-trap-on-error";
/// These make clang accept what GCC only warns about, and restore `random_shuffle` in libc++.
/// clang has one flag for all narrowing, so it also accepts `int a[] = {1e9}`, which GCC rejects.
const CLANG_COMPATIBILITY_FLAGS: &str = "-Wno-error=register -Wno-error=narrowing \
    -Wno-error=reserved-user-defined-literal -D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE";
/// The assertions of libstdc++ and libc++. The fast mode of libc++ would trap without a line.
const LIBRARY_ASSERTION_FLAGS: &str =
    "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
/// NOIP and CSP compile as C++14.
const CONTEST_CPP_STANDARD: u32 = 14;

/// What a C or C++ compiler supports. `probe` leaves the fields that a source does not need unset.
#[derive(Default)]
pub struct CompilerInfo {
    pub is_clang: bool,
    pub is_msvc: bool,
    /// 17, 14 or 11.
    pub max_cpp_standard: u32,
    pub supports_native_cpu: bool,
    pub supports_sanitizers: bool,
    pub supports_ubsan_traps: bool,
}

/// Returns the linker flags that set a 512 MiB stack. On Linux, the worker sets the size instead.
fn get_stack_size_flags(is_msvc: bool) -> &'static [&'static str] {
    if is_msvc {
        &["/STACK:0x20000000"]
    } else if cfg!(windows) {
        &["-Wl,--stack,0x20000000"]
    } else if cfg!(target_os = "macos") {
        &["-Wl,-stack_size,0x20000000"]
    } else {
        &[]
    }
}

pub fn get_rust_flags(source: &SourceFile, is_msvc: bool) -> Vec<OsString> {
    let edition = format!("--edition {}", source.edition);
    // Without a crate name, rustc rejects a file name such as `my sol.rs`.
    let mut flags = vec!["--crate-name main -C opt-level=2", &edition];
    flags.push(if source.role.is_solution() { "-W warnings" } else { "--cfg ONLINE_JUDGE" });
    flags.push(match source.is_debug {
        true => "-C overflow-checks -C debug-assertions -C debuginfo=line-tables-only",
        false => "-C strip=debuginfo",
    });
    // rustc would write a PDB file, which only a backtrace needs.
    flags.extend((is_msvc && !source.is_debug).then_some("-C link-arg=/DEBUG:NONE"));
    let mut flags = split_arguments(&flags.join(" "));
    flags.extend(get_stack_size_flags(is_msvc).iter().map(|it| format!("-Clink-arg={it}").into()));
    flags
}

/// Returns the flags for the C or C++ file `source`, on the compiler that `info` describes.
pub fn get_compile_flags(source: &SourceFile, info: &CompilerInfo) -> Vec<OsString> {
    let is_solution = source.role.is_solution();
    let cpp_standard = format_cpp_standard_flags(source, info.max_cpp_standard);
    // On ARM, `char` would be unsigned, and never equal to EOF.
    let mut flags = vec!["-O2 -fsigned-char"];
    if Language::from_path(&source.path) == Some(Language::Cpp) {
        flags.extend(info.is_clang.then_some(CLANG_COMPATIBILITY_FLAGS));
        flags.push(&cpp_standard);
    } else if is_solution {
        flags.push("-std=c99");
    }
    if is_solution {
        flags.push("-Wall -fno-asm");
        flags.extend(info.supports_native_cpu.then_some(NATIVE_CPU_FLAGS));
        // Microsoft's printf lacks `%Lf` and `%zu`.
        flags.extend(cfg!(windows).then_some("-D__USE_MINGW_ANSI_STDIO=1"));
    }
    if source.is_debug {
        flags.extend(["-g", LIBRARY_ASSERTION_FLAGS]);
        // MinGW has no sanitizers, and an old one ignores `_GLIBCXX_ASSERTIONS`.
        flags.push(if info.supports_sanitizers { SANITIZER_FLAGS } else { "-D_GLIBCXX_DEBUG" });
        flags.extend(info.supports_ubsan_traps.then_some(UBSAN_TRAP_FLAGS));
    }
    split_arguments(&flags.join(" "))
}

fn format_cpp_standard_flags(source: &SourceFile, max_standard: u32) -> String {
    let standard = match source.io_mode {
        IoMode::Standard => max_standard,
        IoMode::Files { .. } => max_standard.min(CONTEST_CPP_STANDARD),
    };
    // MinGW's strict mode hides `M_PI` and similar extensions, unlike Linux's.
    if source.role.is_solution() && !cfg!(windows) {
        format!("-std=c++{standard} -fPIC")
    } else {
        format!("-std=gnu++{standard}")
    }
}

/// Returns the flags that link C or C++.
pub fn get_link_flags(is_msvc: bool) -> Vec<OsString> {
    let stack_size_flags = get_stack_size_flags(is_msvc);
    if is_msvc {
        return vec![format!("-Wl,{}", stack_size_flags.join(",")).into()];
    }
    // A dynamically linked program would load whichever libstdc++ comes first on the `PATH`.
    let libraries = if cfg!(windows) { "-lm -static" } else { "-lm" };
    split_arguments(&format!("{libraries} {}", stack_size_flags.join(" ")))
}

/// Returns whether the user's `flags` may name a source, an object or a library as an input.
pub fn has_input_file(flags: &[OsString]) -> bool {
    flags.iter().enumerate().any(|(index, flag)| {
        let is_header =
            index > 0 && (flags[index - 1] == "-include" || flags[index - 1] == "-imacros");
        flag.as_encoded_bytes().starts_with(b"@") || (Path::new(flag).is_file() && !is_header)
    })
}

/// Returns whether the user's `flag` is known to add no file to the build.
pub fn is_cacheable_flag(flag: &str) -> bool {
    const PREFIXES: [&str; 11] =
        ["-D", "-U", "-O", "-W", "-w", "-f", "-g", "-m", "-std", "-pedantic", "-pthread"];
    const EXCEPTIONS: [&str; 6] =
        ["-Wl,", "-Wp,", "-Wa,", "-fplugin", "-fprofile", "-fauto-profile"];
    if !flag.starts_with(['-', '@']) {
        // It may be the second argument of `-D NAME`, or of `ccache g++`.
        return !Path::new(flag).is_file();
    }
    let has_prefix = |prefixes: &[&str]| prefixes.iter().any(|prefix| flag.starts_with(prefix));
    flag == "-lm" || flag == "-static" || (has_prefix(&PREFIXES) && !has_prefix(&EXCEPTIONS))
}
