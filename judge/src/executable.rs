//! Reads the static memory size from an executable's header: the code and the global variables
//! that the loader maps, whether or not the program touches them.

use std::path::Path;

use crate::filesystem::read_file_header;

/// Linkers put the segment table well within this many bytes.
const MAX_HEADER_BYTES: usize = 32 << 10;
const PT_LOAD: u64 = 1;
const LC_SEGMENT_64: u64 = 0x19;

/// Returns the static memory size in bytes of the executable `path`, or 0 for an unknown format.
pub fn read_static_size(path: &Path) -> u64 {
    parse_static_size(&read_file_header(path, MAX_HEADER_BYTES)).unwrap_or(0)
}

fn parse_static_size(header: &[u8]) -> Option<u64> {
    match header {
        [0x7f, b'E', b'L', b'F', class, 1, ..] => sum_elf_segments(header, *class == 2),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => sum_mach_o_segments(header),
        [b'M', b'Z', ..] => {
            // `e_lfanew` locates the PE header, which has `SizeOfImage` at offset 80.
            let pe_header = header.get(read_integer(header, 0x3c, 4)? as usize..)?;
            read_integer(pe_header, 80, 4).filter(|_| pe_header.starts_with(b"PE\0\0"))
        }
        _ => None,
    }
}

/// Sums `p_memsz` over the `PT_LOAD` segments of the little-endian ELF file `header`.
fn sum_elf_segments(header: &[u8], is_64_bit: bool) -> Option<u64> {
    // The offsets of `e_phoff`, `e_phentsize` and `p_memsz` depend on the word size.
    let (word_bytes, table_field, entry_size_field, size_field) =
        if is_64_bit { (8, 32, 54, 40) } else { (4, 28, 42, 20) };
    let table = header.get(read_integer(header, table_field, word_bytes)? as usize..)?;
    let entry_bytes = read_integer(header, entry_size_field, 2)? as usize;
    let entry_count = read_integer(header, entry_size_field + 2, 2)? as usize;
    let mut total: u64 = 0;
    for index in 0..entry_count {
        let entry = table.get(index * entry_bytes..)?;
        if read_integer(entry, 0, 4)? == PT_LOAD {
            total = total.saturating_add(read_integer(entry, size_field, word_bytes)?);
        }
    }
    Some(total)
}

/// Sums `vmsize` over the segments of the 64-bit Mach-O file `header`, except `__PAGEZERO`, which
/// only reserves addresses.
fn sum_mach_o_segments(header: &[u8]) -> Option<u64> {
    let command_count = read_integer(header, 16, 2)?;
    let mut command = header.get(32..)?;
    let mut total: u64 = 0;
    for _ in 0..command_count {
        let is_segment = read_integer(command, 0, 4)? == LC_SEGMENT_64;
        if is_segment && !command.get(8..)?.starts_with(b"__PAGEZERO\0") {
            total = total.saturating_add(read_integer(command, 32, 8)?);
        }
        command = command.get(read_integer(command, 4, 4)? as usize..)?;
    }
    Some(total)
}

/// Reads the little-endian integer of `length` bytes at `offset` in `bytes`.
fn read_integer(bytes: &[u8], offset: usize, length: usize) -> Option<u64> {
    let field = bytes.get(offset..offset + length)?;
    Some(field.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// Returns 512 zero bytes, overwritten with the bytes of each of `fields` at its offset.
    fn create_header(fields: &[(usize, &[u8])]) -> Vec<u8> {
        let mut header = vec![0; 512];
        for &(offset, bytes) in fields {
            header[offset..][..bytes.len()].copy_from_slice(bytes);
        }
        header
    }

    fn create_elf_64_header() -> Vec<u8> {
        create_header(&[
            (0, b"\x7fELF\x02\x01"),
            (0x20, &[64]),
            (0x36, &[56, 0, 3]),
            // A `PT_LOAD`, a `PT_DYNAMIC` and another `PT_LOAD`.
            (64, &[1]),
            (64 + 0x28, &5000_u64.to_le_bytes()),
            (120, &[2]),
            (120 + 0x28, &77_u64.to_le_bytes()),
            (176, &[1]),
            (176 + 0x28, &(40_u64 << 30).to_le_bytes()),
        ])
    }

    fn create_pe_header() -> Vec<u8> {
        // The optional header follows the signature and the 20-byte COFF header.
        let size = 800_000_000_u32.to_le_bytes();
        create_header(&[(0, b"MZ"), (0x3c, &[128]), (128, b"PE\0\0"), (128 + 4 + 20 + 56, &size)])
    }

    fn create_mach_o_header() -> Vec<u8> {
        create_header(&[
            (0, &0xfeed_facf_u32.to_le_bytes()),
            (16, &[4]),
            (32, b"\x19\0\0\0\x48\0\0\0__PAGEZERO"),
            (32 + 32, &(1_u64 << 32).to_le_bytes()),
            (104, b"\x19\0\0\0\x48\0\0\0__TEXT"),
            (104 + 32, &16384_u64.to_le_bytes()),
            // An `LC_UUID` of 24 bytes.
            (176, b"\x1b\0\0\0\x18"),
            (200, b"\x19\0\0\0\x48\0\0\0__DATA"),
            (200 + 32, &(5_u64 << 30).to_le_bytes()),
        ])
    }

    #[test]
    fn sums_elf_64_load_segments() {
        assert_eq!(parse_static_size(&create_elf_64_header()), Some((40 << 30) + 5000));
    }

    #[test]
    fn sums_elf_32_load_segments() {
        let header = create_header(&[
            (0, b"\x7fELF\x01\x01"),
            (0x1c, &[52]),
            (0x2a, &[32, 0, 1]),
            (52, &[1]),
            (52 + 0x14, &900_000_u32.to_le_bytes()),
        ]);
        assert_eq!(parse_static_size(&header), Some(900_000));
    }

    #[test]
    fn reads_pe_image_size() {
        assert_eq!(parse_static_size(&create_pe_header()), Some(800_000_000));
    }

    #[test]
    fn sums_mach_o_segments_without_page_zero() {
        assert_eq!(parse_static_size(&create_mach_o_header()), Some((5 << 30) + 16384));
    }

    #[test]
    fn ignores_script() {
        assert_eq!(parse_static_size(b"#!/bin/sh\n"), None);
    }

    #[test]
    fn survives_corrupt_header() {
        let mut random = Random::new(1);
        let headers = [create_elf_64_header(), create_pe_header(), create_mach_o_header()];
        let mut parsed_count = 0;
        for _ in 0..3000 {
            let mut header = random.choose(&headers).clone();
            for _ in 0..4 {
                header[random.generate_below(256)] = *random.choose(&[0, 1, 0x7f, 0xff]);
            }
            header.truncate(random.generate_below(1024));
            parsed_count += usize::from(parse_static_size(&header).is_some());
        }
        assert!((1..3000).contains(&parsed_count));
    }
}
