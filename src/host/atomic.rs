//! Writes files so that they appear whole or not at all, and an older one is never half lost.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file being written under another name. Dropped without `publish`, it is deleted.
pub struct Draft {
    /// None for a device or a pipe such as /dev/stdout, which is written directly.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// Starts a file that will become `path`, and gives the handle to write it through.
    pub fn create(path: &Path) -> Result<(Self, File)> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> Result<(Self, File)> {
        ensure!(!path.is_dir(), "it is a folder; name a file");
        if path.exists() && !path.is_file() {
            return Ok((Self { temporary: None, target: path.into() }, File::create(path)?));
        }
        // Write through a symbolic link instead of replacing it.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().filter(|folder| folder.is_dir());
        let folder = folder.context("its folder does not exist; create it first")?;
        // The builder's own files are private to the user; this gives the usual permissions.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = draft.into_parts();
        Ok((Self { temporary: Some(temporary), target }, file))
    }

    pub fn publish(self) -> Result<()> {
        let renamed = self.temporary.map(|temporary| temporary.persist(&self.target));
        renamed.unwrap_or(Ok(())).with_context(|| cannot_write(&self.target))
    }
}

/// Writes a whole file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let (draft, mut file) = Draft::create(path)?;
    file.write_all(bytes).with_context(|| cannot_write(path))?;
    drop(file);
    draft.publish()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {path:?}")
}
