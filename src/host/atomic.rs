//! Writes files so that they appear whole or not at all, and an older one is never half lost.

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::NamedTempFile;

/// How the name of an unfinished file starts and ends.
const UNFINISHED: (&str, &str) = (".plus4-", ".tmp");

/// A file being written under another name. Dropped without `publish`, it is deleted.
pub struct Draft {
    route: Route,
    target: PathBuf,
}

enum Route {
    Renamed(NamedTempFile),
    /// A device, a pipe or our own stdout, which is written directly.
    Streamed,
    /// The same, for a writer that goes back over what it has written.
    Spooled {
        spool: File,
        stream: File,
    },
}

impl Draft {
    /// Starts a file that will become `path`, and gives the handle to write it through.
    pub fn create(path: &Path) -> Result<(Self, File)> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    /// The same, with a handle that can seek even if `path` is a pipe.
    pub fn seekable(path: &Path) -> Result<(Self, File)> {
        let (mut draft, file) = Self::create(path)?;
        let Route::Streamed = draft.route else { return Ok((draft, file)) };
        let spool = tempfile::tempfile().with_context(|| cannot_write(path))?;
        draft.route = Route::Spooled { spool: spool.try_clone()?, stream: file };
        Ok((draft, spool))
    }

    fn open(path: &Path) -> Result<(Self, File)> {
        ensure!(!path.is_dir(), "it is a folder; name a file");
        if let Some(stream) = stream(path)? {
            return Ok((Self { route: Route::Streamed, target: path.into() }, stream));
        }
        ensure!(!is_read_only(path), "it is read-only");
        let target = real_path(path)?;
        ensure!(
            target.parent().is_some_and(Path::is_dir),
            "its folder does not exist; create it first"
        );
        let temporary = beside(&target)?;
        let file = temporary.as_file().try_clone()?;
        Ok((Self { route: Route::Renamed(temporary), target }, file))
    }

    pub fn publish(self) -> Result<()> {
        let published = match self.route {
            Route::Renamed(temporary) => replace(&self.target, temporary),
            Route::Streamed => Ok(()),
            Route::Spooled { mut spool, mut stream } => {
                spool.rewind().and_then(|()| io::copy(&mut spool, &mut stream)).map(drop)
            }
        };
        published.with_context(|| cannot_write(&self.target))
    }
}

/// Writes a whole file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let (draft, mut file) = Draft::create(path)?;
    file.write_all(bytes).with_context(|| cannot_write(path))?;
    drop(file);
    draft.publish()
}

/// An empty, hidden file in the folder of `target`. It is locked for as long as it is open, which
/// tells it from one that a killed process has left.
pub fn beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    sweep(folder);
    // The builder's own files are private to the user; this gives the usual permissions.
    tempfile::Builder::new().prefix(UNFINISHED.0).suffix(UNFINISHED.1).make_in(folder, |path| {
        let file = File::create_new(path)?;
        // A file system that has no locks is never swept.
        let was_swept = file.lock().is_ok() && !path.exists();
        // This error makes the builder try another name.
        if was_swept { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(file) }
    })
}

/// Deletes the unfinished files that killed processes have left in a folder, once in a run.
pub fn sweep(folder: &Path) {
    static SWEPT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let Ok(mut swept) = SWEPT.lock() else { return };
    if swept.iter().any(|done| done == folder) {
        return;
    }
    swept.push(folder.into());
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(UNFINISHED.0)
            && name.ends_with(UNFINISHED.1)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // One that cannot be deleted does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// An old file hands on its permissions, and goes only once the new one is known to have fitted.
pub fn replace(target: &Path, mut temporary: NamedTempFile) -> io::Result<()> {
    let old = target.symlink_metadata().ok().filter(fs::Metadata::is_file);
    if let Some(old) = &old {
        temporary.as_file().sync_all()?;
        temporary.as_file().set_permissions(old.permissions())?;
    }
    match fs::rename(temporary.path(), target) {
        // Windows renames nothing over a file that another program has open, as an emulator has
        // its disk image, but may let it be written.
        Err(_) if cfg!(windows) && old.is_some() => overwrite(target, temporary),
        renamed => renamed.inspect(|()| temporary.disable_cleanup(true)),
    }
}

/// Until this has ended, the new contents are whole in a file that no sweep takes.
fn overwrite(target: &Path, temporary: NamedTempFile) -> io::Result<()> {
    let mut old = File::options().write(true).open(target).map_err(|error| {
        io::Error::other(format!("{error}; close any other program that has it open"))
    })?;
    let (mut new, path) = temporary.into_parts();
    let spare = path.with_extension("new");
    fs::rename(&path, &spare)?;
    let written = (new.rewind().and_then(|()| io::copy(&mut new, &mut old)))
        .and_then(|length| old.set_len(length))
        .and_then(|()| old.sync_all());
    written.map_err(|error| io::Error::other(format!("{error}; a whole copy is in {spare:?}")))?;
    drop(new);
    fs::remove_file(spare)
}

/// Where a write to `path` would go: through a symbolic link, instead of over it.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// On Windows a folder's read-only attribute protects nothing: Explorer sets it to mark an icon.
pub fn is_read_only(path: &Path) -> bool {
    let counts = |metadata: &fs::Metadata| !(cfg!(windows) && metadata.is_dir());
    path.metadata().is_ok_and(|metadata| metadata.permissions().readonly() && counts(&metadata))
}

/// Whether writing to `path` would write to our own stdout.
#[cfg(unix)]
pub fn is_stdout(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    // Opening a pipe to compare handles would wait for its other end.
    let (Ok(target), Ok(own)) = (path.metadata(), Handle::stdout()) else { return false };
    (target.dev(), target.ino()) == (own.dev(), own.ino())
}

#[cfg(not(unix))]
pub fn is_stdout(_: &Path) -> bool {
    false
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
