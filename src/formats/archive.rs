//! The wrappers in which emulators keep files with their names: `.t64`, `.p00` and `.r00`.

use super::disk::{Disk, File, Kind, MAX_FILES, MAX_NAME};
use super::{Diagnostic, ReadError};

const T64_HEADER: usize = 64;
const T64_ENTRY: usize = 32;
const P00_HEADER: usize = 26;
const P00_SIGNATURE: &[u8] = b"C64File\0";

/// The bytes of the program that a `.p00` file wraps.
pub fn unwrap_p00(bytes: &[u8]) -> Result<&[u8], ReadError> {
    let program = bytes.get(P00_HEADER..).filter(|_| bytes.starts_with(P00_SIGNATURE));
    program.ok_or_else(|| refusal("this does not start as a .p00 file does"))
}

/// A relative file from the `.r00` that wraps it, whose header ends with the record length.
pub fn unwrap_r00(name: &[u8], bytes: &[u8]) -> Option<File> {
    let records = unwrap_p00(bytes).ok()?;
    let record_length = Some(bytes[P00_HEADER - 1]).filter(|&length| length > 0)?;
    Some(File::relative(name, record_length, records))
}

pub fn wrap_r00(file: &File) -> Vec<u8> {
    let mut bytes = [P00_SIGNATURE, &file.name].concat();
    bytes.resize(P00_HEADER - 1, 0);
    [&bytes[..], &[file.record_length], &file.bytes].concat()
}

/// The files of a `.t64` tape image, as a disk with no room for more.
pub fn read_t64(bytes: &[u8]) -> Result<Disk, ReadError> {
    let header = bytes.get(..T64_HEADER).filter(|header| header.starts_with(b"C64"));
    let header = header.ok_or_else(|| refusal("this does not start as a .t64 image does"))?;
    // Some tools give the number of entries as zero.
    let count = word(header, 34).max(1);
    let table = bytes.get(T64_HEADER..T64_HEADER + count * T64_ENTRY);
    let table = table.ok_or_else(|| refusal("the tape image ends in its list of files"))?;
    let entries: Vec<_> = table.chunks(T64_ENTRY).filter(|entry| entry[0] == 1).collect();
    if entries.len() > MAX_FILES {
        return Err(refusal(&format!("the tape image lists more than {MAX_FILES} files")));
    }
    let offset = |entry: &[u8]| word(entry, 8) | word(entry, 10) << 16;
    let file = |entry: &&[u8]| {
        // The end address is often too high, so the next file ends this one too.
        let start = offset(entry);
        let next = entries.iter().map(|entry| offset(entry)).filter(|&next| next > start).min();
        let length = word(entry, 4).wrapping_sub(word(entry, 2)) & 0xffff;
        let end = start.saturating_add(length).min(next.unwrap_or(usize::MAX)).min(bytes.len());
        // The type is a directory's. Tools that do not know that give programs 0, 1 or the like.
        let (kind, address) = match entry[1] {
            0x81 => (Kind::Sequential, &[][..]),
            0x83 => (Kind::User, &[][..]),
            _ => (Kind::Program, &entry[2..4]),
        };
        let contents = [address, bytes.get(start..end).unwrap_or_default()].concat();
        File::new(unpadded(&entry[16..]), kind, &contents)
    };
    let (title, files) = (unpadded(&header[40..][..MAX_NAME]).into(), entries.iter().map(file));
    let (id, files) = (*b"T64  ", files.collect());
    Ok(Disk { title, id, files, blocks: 0, entries: MAX_FILES, ..Disk::default() })
}

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn unpadded(name: &[u8]) -> &[u8] {
    &name[..name.iter().rposition(|byte| !b" \0\xa0".contains(byte)).map_or(0, |last| last + 1)]
}

fn refusal(message: &str) -> ReadError {
    let help = "the file is truncated, or is something else; get a whole copy";
    Diagnostic::error(message).help(help).into()
}
