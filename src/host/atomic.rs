//! Writes files so that they appear whole or not at all, and an older one is never half lost.

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file being written under another name. Dropped without `publish`, it is deleted.
pub struct Draft {
    /// None for a device, a pipe or our own stdout, which is written directly.
    temporary: Option<NamedTempFile>,
    target: PathBuf,
}

impl Draft {
    /// Starts a file that will become `path`, and gives the handle to write it through.
    pub fn create(path: &Path) -> Result<(Self, File)> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> Result<(Self, File)> {
        ensure!(!path.is_dir(), "it is a folder; name a file");
        if let Some(stream) = stream(path)? {
            return Ok((Self { temporary: None, target: path.into() }, stream));
        }
        ensure!(!is_read_only(path), "it is read-only");
        let target = real_path(path)?;
        ensure!(
            target.parent().is_some_and(Path::is_dir),
            "its folder does not exist; create it first"
        );
        let temporary = beside(&target)?;
        let file = temporary.as_file().try_clone()?;
        Ok((Self { temporary: Some(temporary), target }, file))
    }

    pub fn publish(self) -> Result<()> {
        let Some(temporary) = self.temporary else { return Ok(()) };
        replace(&self.target, temporary).with_context(|| cannot_write(&self.target))
    }
}

/// Writes a whole file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let (draft, mut file) = Draft::create(path)?;
    file.write_all(bytes).with_context(|| cannot_write(path))?;
    drop(file);
    draft.publish()
}

/// An empty, hidden file in the folder of `target`.
pub fn beside(target: &Path) -> io::Result<NamedTempFile> {
    // The builder's own files are private to the user; this gives the usual permissions.
    tempfile::Builder::new().make_in(target.parent().unwrap_or(target), |at| File::create_new(at))
}

/// An old file hands on its permissions, and goes only once the new one is known to have fitted.
pub fn replace(target: &Path, temporary: NamedTempFile) -> io::Result<()> {
    if let Some(old) = target.symlink_metadata().ok().filter(fs::Metadata::is_file) {
        temporary.as_file().sync_all()?;
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok(temporary.into_temp_path().persist(target)?)
}

/// Where a write to `path` would go: through a symbolic link, instead of over it.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

pub fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.permissions().readonly())
}

/// What must not be replaced. After `>> log`, /dev/stdout is a plain file, but still a stream.
fn stream(path: &Path) -> io::Result<Option<File>> {
    if !path.is_file() {
        return path.exists().then(|| File::create(path)).transpose();
    }
    let target = Handle::from_path(path)?;
    let own = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|own| *own == target);
    own.map(|own| own.as_file().try_clone()).transpose()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {path:?}")
}
