//! Classifies a file as test data, a source, a document, a backup or a compiled program.

use std::path::Path;

use super::path_parser;
use crate::filesystem::{
    BYTE_ORDER_MARK, get_file_name, get_lowercase_extension, read_file_header,
};

const BACKUP_EXTENSIONS: &str = "bak orig old swp tmp";
/// Any language that a user may keep beside test data, whether or not the judge compiles it.
const SOURCE_EXTENSIONS: &str =
    "rs cpp cc cxx c py h hpp java class kt pas go js cs pyc sh bat ps1";
/// The last line has the project files of Dev-C++, Code::Blocks and Visual Studio.
const DOCUMENT_EXTENSIONS: &str = "md pdf html tex doc docx png jpg jpeg gif svg yml yaml \
                                   xls xlsx ppt pptx zip rar 7z mp3 mp4 desc hint log \
                                   dev layout cbp depend sln vcxproj filters user pdb";
/// These file names may also end in `.txt`.
const DOCUMENT_NAMES: [&str; 8] =
    ["readme", "license", "notes", "statement", "limits", "makefile", "desktop.ini", "thumbs.db"];
/// The magic numbers of executables, object files and libraries on Linux, Windows and macOS.
const MAGIC_NUMBERS: [&[u8]; 6] =
    [b"\x7fELF", b"MZ", b"\x64\x86", b"\x4c\x01", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// A longer first line is classified by this many bytes.
const MAX_FIRST_LINE_BYTES: usize = 1024;

/// Returns whether the extension of `path` is in the space-separated list `extensions`.
fn has_extension(path: &Path, extensions: &str) -> bool {
    let extension = get_lowercase_extension(path);
    extensions.split(' ').any(|candidate| candidate == extension)
}

pub fn is_backup(path: &Path) -> bool {
    get_file_name(path).ends_with(['~', '#']) || has_extension(path, BACKUP_EXTENSIONS)
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, SOURCE_EXTENSIONS)
}

pub fn is_document(path: &Path) -> bool {
    has_extension(path, DOCUMENT_EXTENSIONS)
}

/// Returns whether `path` holds machine code. The name `a.out` alone suggests an answer.
pub fn is_compiled(path: &Path) -> bool {
    let header = read_file_header(path, 64);
    header.contains(&0) && MAGIC_NUMBERS.iter().any(|magic| header.starts_with(magic))
}

/// Returns whether the file name of `path`, without its directory, marks an input or an answer.
pub fn has_data_name(path: &Path) -> bool {
    path_parser::parse_strictly(get_file_name(path).as_ref()).is_some()
}

pub(super) fn is_source_or_document(path: &Path) -> bool {
    let name = get_file_name(path).to_lowercase();
    is_source(path) || is_document(path) || DOCUMENT_NAMES.contains(&name.trim_end_matches(".txt"))
}

/// Returns whether `path` is a source that Notepad has saved with `.txt` appended.
pub(super) fn is_source_saved_as_text(path: &Path) -> bool {
    has_extension(path, "txt")
        && is_source(&path.with_extension(""))
        && !has_numeric_first_line(path)
}

/// Returns whether the first nonblank line of the file `path` holds only numbers, which is a
/// heuristic for test data.
pub(super) fn has_numeric_first_line(path: &Path) -> bool {
    let mut header = read_file_header(path, MAX_FIRST_LINE_BYTES);
    if header.len() == MAX_FIRST_LINE_BYTES {
        // The last number may be cut off after its sign or its point.
        header.push(b'0');
    }
    let text = String::from_utf8_lossy(header.trim_prefix(BYTE_ORDER_MARK));
    let first_line = text.trim_start().split(['\n', '\r']).next().unwrap_or("");
    // `1.` starts a list, and `nan` is a word.
    let is_number = |token: &str| {
        token.ends_with(|character: char| character.is_ascii_digit())
            && token.parse::<f64>().is_ok()
    };
    !first_line.is_empty() && first_line.split_whitespace().all(is_number)
}
