//! The one file that the studio may read and write.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::source;
use crate::host::{atomic, input};
use crate::web;

pub struct Document {
    path: PathBuf,
}

/// The file as it is now.
pub struct Version {
    /// Its ending says what the file holds.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Only text that the editor can hold whole is ever replaced.
    pub is_writable: bool,
}

impl Document {
    /// Fails unless the file can be read, or is one that can be begun.
    pub fn at(path: &Path) -> Result<Self> {
        let document = Self { path: path.into() };
        if document.is_new() {
            let folder = atomic::real_path(path)?;
            ensure!(
                folder.parent().is_some_and(Path::is_dir),
                "the folder of {path:?} does not exist; create it first"
            );
        }
        document.read().map(|_| document)
    }

    fn is_new(&self) -> bool {
        !self.path.exists() && ["p4b", "bas"].contains(&input::extension(&self.path).as_str())
    }

    pub fn is_writable(&self) -> bool {
        self.read().is_ok_and(|version| version.is_writable)
    }

    pub fn read(&self) -> Result<Version> {
        let (name, bytes) = match self.is_new() {
            true => (self.path.to_string_lossy().into(), Vec::new()),
            false => source::contents(&self.path)?,
        };
        let is_text = web::editable_text(&bytes).is_some();
        let is_file = self.is_new() || self.path.is_file() && !atomic::is_read_only(&self.path);
        let name = Path::new(&name).file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Version { name, bytes, is_writable: is_text && is_file })
    }

    /// The editor's rows end in LF; the file keeps the ending that it had.
    pub fn replace(&self, old: &Version, text: &str) -> Result<Version> {
        let has_crlf = old.bytes.windows(2).any(|pair| pair == b"\r\n");
        let bytes = text.replace('\n', if has_crlf { "\r\n" } else { "\n" }).into_bytes();
        atomic::write(&self.path, &bytes)?;
        Ok(Version { name: old.name.clone(), bytes, is_writable: true })
    }
}

impl Version {
    /// An HTTP entity tag, which changes with the contents.
    pub fn tag(&self) -> String {
        format!("\"{}-{:08x}\"", self.bytes.len(), crc32fast::hash(&self.bytes))
    }
}
