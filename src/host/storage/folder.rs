//! A folder as drive 8. The file "NAME" is `name.prg`, `name.seq`, `name.usr` or `name.r00`; any
//! other file shows as locked, so that a program can read it but not harm it. Links and folders do
//! not show.

use crate::drive::Change;
use crate::formats::disk::{Disk, File, Kind, MAX_FILES, stored_name};
use crate::formats::{Program, archive};
use crate::host::{atomic, input};
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The most that a directory line can show: about 16 MB.
const BLOCKS: usize = u16::MAX as usize;
const ENDINGS: [(Kind, &str); 4] = [
    (Kind::Program, "prg"),
    (Kind::Sequential, "seq"),
    (Kind::User, "usr"),
    (Kind::Relative, "r00"),
];
/// A locked file that is larger than this is left out.
const LARGEST_LOCKED: u64 = 1 << 20;

pub struct Folder {
    path: PathBuf,
    /// A disk whose files show where the folder has none of the same name.
    beneath: Option<Disk>,
    /// Where each file that may be changed is, by its name on the disk.
    paths: HashMap<Vec<u8>, PathBuf>,
}

impl Folder {
    pub fn new(path: PathBuf, beneath: Option<Disk>) -> Self {
        Self { path, beneath, paths: HashMap::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&mut self) -> Result<Disk> {
        let beneath = self.beneath.clone().unwrap_or_default();
        let mut disk = Disk { blocks: BLOCKS, entries: MAX_FILES, ..beneath };
        self.paths.clear();
        for path in self.host_files()? {
            let Some(file) = read_file(&path)? else { continue };
            let position = disk.files.iter().position(|other| other.name == file.name);
            if self.paths.contains_key(&file.name) || file.locked && position.is_some() {
                continue;
            }
            if !file.locked {
                self.paths.insert(file.name.clone(), path);
            }
            ensure!(
                file.blocks <= disk.free_blocks() && disk.files.len() < MAX_FILES,
                "it holds more than {MAX_FILES} files or 16 MB; give the disk a folder of its own"
            );
            match position {
                Some(position) => disk.files[position] = file,
                None => disk.files.push(file),
            }
        }
        Ok(disk)
    }

    /// The plain files that are not hidden, in the order of their names.
    fn host_files(&self) -> Result<Vec<PathBuf>> {
        ensure!(!self.path.is_file(), "it is neither a folder nor a .d64 or .d81 image");
        let entries = match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        atomic::sweep(&self.path);
        let mut paths = Vec::new();
        for entry in entries {
            let entry = entry?;
            if entry.file_type()?.is_file() && !entry.file_name().to_string_lossy().starts_with('.')
            {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }

    pub fn apply(&mut self, change: &Change) -> Result<()> {
        match change {
            Change::Write { file, .. } => self.write(file),
            Change::Remove { name } => self.remove(name),
            Change::Rename { old, file } => self.write(file).and_then(|()| self.remove(old)),
            Change::Collect | Change::Sectors => bail!("a folder has no sectors"),
        }
    }

    /// Replaces only a file that the drive has shown. A rename never follows a link.
    fn write(&mut self, file: &File) -> Result<()> {
        fs::create_dir_all(&self.path)?;
        let path = self.path.join(host_name(file));
        let mut draft = atomic::beside(&path)?;
        match file.kind {
            Kind::Relative => draft.write_all(&archive::wrap_r00(file))?,
            _ => draft.write_all(&file.bytes)?,
        }
        if let Some(old) = self.paths.get(&file.name).filter(|old| kind(old) == Some(file.kind)) {
            return Ok(atomic::replace(old, draft)?);
        }
        draft.as_file().sync_all()?;
        let persisted = draft.persist_noclobber(&path).map_err(|failure| failure.error);
        persisted.with_context(|| format!("cannot make {path:?}"))?;
        self.remove(&file.name)?;
        self.paths.insert(file.name.clone(), path);
        Ok(())
    }

    fn remove(&mut self, name: &[u8]) -> Result<()> {
        match self.paths.remove(name).map(fs::remove_file) {
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }
}

fn kind(path: &Path) -> Option<Kind> {
    ENDINGS.into_iter().find(|(_, ending)| *ending == input::extension(path)).map(|(kind, _)| kind)
}

fn read_file(path: &Path) -> Result<Option<File>> {
    let name =
        |name: Option<&std::ffi::OsStr>| disk_name(name.unwrap_or_default().as_encoded_bytes());
    let own = match kind(path) {
        // Old archives have this ending too, and may be of any size.
        Some(Kind::Relative) => input::read_up_to(path, 16)
            .ok()
            .and_then(|bytes| archive::unwrap_r00(&name(path.file_stem()), &bytes)),
        Some(kind) => Some(File::new(&name(path.file_stem()), kind, &input::read_up_to(path, 16)?)),
        None => None,
    };
    if let Some(file) = own {
        return Ok(Some(File { locked: atomic::is_read_only(path), ..file }));
    }
    let is_small = path.metadata()?.len() <= LARGEST_LOCKED;
    let Some(Ok(bytes)) = is_small.then(|| input::read(path)) else { return Ok(None) };
    let listing = (input::extension(path) == "bas").then(|| encoding_rs::UTF_8.decode(&bytes).0);
    let file = match listing.map(|text| Program::from_listing(&text)) {
        Some(Ok(program)) => File::new(&name(path.file_name()), Kind::Program, &program.to_prg()),
        _ => File::new(&name(path.file_name()), Kind::Sequential, &bytes),
    };
    Ok(Some(File { locked: true, ..file }))
}

/// Anything that could mean something to a file system, such as `/` or a leading dot, is written
/// as `%` and its code. So are shifted letters, as some file systems ignore case, and the first
/// letter of a name that Windows keeps for a device.
fn host_name(file: &File) -> String {
    let character = |(at, &byte): (usize, &u8)| match byte {
        _ if at == 0 && names_a_device(&file.name) => format!("%{byte:02x}"),
        b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'+' => char::from(byte.to_ascii_lowercase()).into(),
        b' ' | b'-' | b'.' if at > 0 => char::from(byte).into(),
        _ => format!("%{byte:02x}"),
    };
    let stem: String = file.name.iter().enumerate().map(character).collect();
    let ending = ENDINGS.into_iter().find(|(kind, _)| *kind == file.kind);
    format!("{stem}.{}", ending.map_or("del", |(_, ending)| ending))
}

/// Windows looks only at what comes before the first dot, less any spaces at its end.
fn names_a_device(name: &[u8]) -> bool {
    let first = name.split(|&byte| byte == b'.').next().unwrap_or_default().trim_ascii_end();
    match first {
        [start @ .., b'0'..=b'9'] => matches!(start, b"COM" | b"LPT"),
        _ => matches!(first, b"CON" | b"PRN" | b"AUX" | b"NUL"),
    }
}

fn disk_name(mut host: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    while let [first, rest @ ..] = host {
        let digits = rest.get(..2).filter(|_| *first == b'%').and_then(|d| str::from_utf8(d).ok());
        let code = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        name.push(code.unwrap_or(if first.is_ascii() { first.to_ascii_uppercase() } else { b'-' }));
        host = if code.is_some() { &rest[2..] } else { rest };
    }
    stored_name(&name)
}
