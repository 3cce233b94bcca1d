//! Encodes numbers, strings and files on a pipe. Each `write_` function has an inverse `read_`.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, Write};

use crate::platform;

/// The capacity of a pipe on Linux.
pub const BUFFER_BYTES: usize = 64 << 10;

pub fn write_number(pipe: &mut impl Write, number: u64) -> io::Result<()> {
    pipe.write_all(&number.to_le_bytes())
}

pub fn read_number(pipe: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    pipe.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}

pub fn write_bytes(pipe: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    write_number(pipe, bytes.len() as u64)?;
    pipe.write_all(bytes)
}

pub fn read_bytes(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; read_number(pipe)? as usize];
    pipe.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Writes the list `strings`. An `Option` is a list of zero or one strings.
pub fn write_strings(
    pipe: &mut impl Write,
    strings: impl IntoIterator<Item: AsRef<OsStr>, IntoIter: ExactSizeIterator>,
) -> io::Result<()> {
    let mut strings = strings.into_iter();
    write_number(pipe, strings.len() as u64)?;
    strings.try_for_each(|string| write_bytes(pipe, string.as_ref().as_encoded_bytes()))
}

pub fn read_strings(pipe: &mut impl Read) -> io::Result<Vec<OsString>> {
    (0..read_number(pipe)?).map(|_| read_bytes(pipe).map(platform::decode_os_string)).collect()
}

/// Streams the first `max_bytes` of `file` in the format of `write_bytes`.
pub fn write_from_file(pipe: &mut impl Write, mut file: &File, max_bytes: u64) -> io::Result<()> {
    let length = file.metadata()?.len().min(max_bytes);
    write_number(pipe, length)?;
    file.rewind()?;
    copy_exact(&mut file, pipe, length as usize)
}

/// Streams a value in the format of `write_bytes` into `file`, and rewinds `file`.
pub fn read_into_file(pipe: &mut impl Read, mut file: &File) -> io::Result<()> {
    let length = read_number(pipe)?;
    copy_exact(pipe, &mut file, length as usize)?;
    file.rewind()
}

/// Copies `length` bytes from `reader` to `writer`. `io::copy` would make eight times as many
/// system calls, or split a small message in two.
fn copy_exact(reader: &mut impl Read, writer: &mut impl Write, length: usize) -> io::Result<()> {
    let mut buffer = vec![0; length.min(BUFFER_BYTES)];
    for offset in (0..length).step_by(BUFFER_BYTES) {
        let chunk = &mut buffer[..BUFFER_BYTES.min(length - offset)];
        reader.read_exact(chunk)?;
        writer.write_all(chunk)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_trips_strings() {
        let mut pipe = Vec::new();
        write_strings(&mut pipe, ["", "a b", "骑士"]).unwrap();
        write_strings(&mut pipe, None::<&str>).unwrap();
        let pipe = &mut &pipe[..];
        assert_eq!(read_strings(pipe).unwrap(), ["", "a b", "骑士"]);
        assert_eq!(read_strings(pipe).unwrap(), [""; 0]);
        assert!(read_strings(pipe).is_err());
    }

    #[test]
    fn round_trips_file_at_buffer_boundaries() {
        let max_bytes = 2 * BUFFER_BYTES;
        for length in [0, 1, BUFFER_BYTES - 1, BUFFER_BYTES, BUFFER_BYTES + 1, max_bytes + 1] {
            let content = Vec::from_iter((0..length).map(|index| (index % 251) as u8));
            let file = platform::create_anonymous_file().unwrap();
            let (mut request, mut response) = (Vec::new(), Vec::new());
            write_bytes(&mut request, &content).unwrap();
            read_into_file(&mut &request[..], &file).unwrap();
            write_from_file(&mut response, &file, max_bytes as u64).unwrap();
            assert!(read_bytes(&mut &response[..]).unwrap() == content[..length.min(max_bytes)]);
        }
    }
}
