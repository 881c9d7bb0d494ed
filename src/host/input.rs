//! Reads a user's file, up to a size that no program or disk image comes near.

use crate::formats::disk::Format;
use anyhow::{Context, Result, ensure};
use std::{fs::File, io::Read, path::Path};

const MAX_MEBIBYTES: u64 = 4;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, MAX_MEBIBYTES)
}

pub fn read_up_to(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
    let read = || {
        ensure!(!path.is_dir(), "it is a folder; name a file in it");
        let (limit, mut bytes) = (mebibytes << 20, Vec::new());
        let size = File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(size as u64 <= limit, "it is over {mebibytes} MiB; is this the right file?");
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {path:?}"))
}

/// A file's extension, in small letters.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The kind of disk image that a file is named as.
pub fn disk_format(path: &Path) -> Option<Format> {
    match extension(path).as_str() {
        "d64" => Some(Format::D64),
        "d81" => Some(Format::D81),
        _ => None,
    }
}
