//! Commands that the judge prints must run when pasted into a POSIX shell.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use crate::random::Random;
use crate::support::{CommandOutput, TestDirectory, run_with_stdin};

const SHELL_SYNTAX: [&str; 20] = [
    " ", "'", "\"", "\\", "$a", "`", "!", ";", "*", "?", "#", "~", "=", "&", "|", "(", ">",
    "{a,b}", "[a]", "%s",
];
/// A combining accent, Hindi, Thai, Chinese, Persian with a non-joiner, an emoji with a joiner, and
/// two non-ASCII spaces.
const UNICODE_TEXT: [&str; 8] =
    ["cafe\u{301}", "हिन्दी", "น้ำ", "张三", "می\u{200c}رود", "👩\u{200d}💻", "\u{a0}", "\u{3000}"];

/// Runs `judge {arguments}` in `sh`.
fn run_in_shell(directory: &TestDirectory, arguments: &str) -> CommandOutput {
    directory.run_shell(&format!("\"$0\" {arguments}"))
}

/// Asserts that the commands of `stress` and of the table work for a program and a test directory
/// in a directory called `name`.
#[track_caller]
fn assert_printed_commands_run(name: &[u8]) {
    let directory = TestDirectory::new();
    let name = std::path::Path::new(OsStr::from_bytes(name));
    directory.install_scripted_program("staging/faulty");
    fs::rename(directory.0.join("staging"), directory.0.join(name)).unwrap();
    for arguments in ["stress --against SCRIPTED --generator GENERATOR", "SCRIPTED"] {
        let mut command = directory.create_command(arguments);
        command.arg(name.join("faulty")).arg("--samples").arg(name.join("data"));
        let output = run_with_stdin(command.env("TEMPLATE", "fail-from-size 0 1"), "");
        let printed_arguments = output.assert_failure(&[]).parse_printed_arguments();
        output.assert_not_contains("\x1b");
        run_in_shell(&directory, printed_arguments).assert_verdicts(&["stress-001 WA"]);
    }
}

#[test]
fn quotes_shell_syntax() {
    for name in ["a$b", "a b", "ann's", "`a`", "a\"b\\", "a!b;*", "~", "#a"] {
        assert_printed_commands_run(name.as_bytes());
    }
}

#[test]
fn preserves_unicode_names() {
    for name in UNICODE_TEXT {
        assert_printed_commands_run(name.as_bytes());
    }
}

#[test]
fn quotes_random_names() {
    let mut random = Random::new(1);
    let fragments = [&SHELL_SYNTAX[..], &UNICODE_TEXT].concat();
    for _ in 0..60 {
        let fragment_count = 1 + random.generate_below(5);
        let name: String = (0..fragment_count).map(|_| *random.choose(&fragments)).collect();
        assert_printed_commands_run(name.as_bytes());
    }
}

#[test]
fn encodes_control_characters() {
    for name in ["a\tb", "a\nb", "a\x1b[2J"] {
        assert_printed_commands_run(name.as_bytes());
    }
}

/// Unzipping an archive from Chinese Windows leaves such names.
#[cfg(target_os = "linux")]
#[test]
fn encodes_gbk_name() {
    assert_printed_commands_run(b"\xd5\xc5\xc8\xfd");
}

#[test]
fn preserves_unicode_in_answer_command() {
    let (directory, name) = (TestDirectory::with_repository(), "cafe\u{301}-हिन्दी");
    directory.write_file(&format!("{name}/1.in"), "ok");
    let output = directory.run_judge(&format!("scripted --samples {name}"));
    let (_, command) = output.stderr.split_once("judge answer").unwrap();
    let arguments = command.split(['`', '\n']).next().unwrap();
    run_in_shell(&directory, &format!("answer {arguments}")).assert_success();
    assert_eq!(directory.read_file(&format!("{name}/1.out")), "ok\n");
}
