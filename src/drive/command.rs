//! The commands that channel 15 takes. Only a command's first letter counts, so `s0:a` and
//! `scratch0:a` are the same.

use super::name::{split, without_drive};
use super::status::{Status, require};
use super::{Access, Change, Drive};
use crate::formats::disk::{Disk, File, stored_name};

pub const LONGEST: usize = 58;

impl Drive {
    /// Any status but 00 is the error, even where it tells of success.
    pub(super) fn execute(&mut self, command: &[u8]) -> Result<(), Status> {
        let command = command.strip_suffix(b"\r").unwrap_or(command);
        require(command.len() <= LONGEST, Status::CommandTooLong)?;
        let action = match command {
            [] | [b'I', ..] => return Ok(()),
            [b'U', b'I' | b'J' | b'9' | b':', ..] => {
                self.channels = Default::default();
                return Err(Status::PowerOn);
            }
            [b'V', ..] => return self.collect(),
            [b'S', ..] => Self::scratch,
            [b'R', ..] => Self::rename,
            [b'C', ..] => Self::copy,
            [b'N', ..] => Self::format,
            _ => return Err(Status::UnknownCommand),
        };
        require(command.contains(&b':'), Status::NoName)?;
        let names = without_drive(command)?;
        self.require_writable()?;
        action(self, names)
    }

    fn scratch(&mut self, names: &[u8]) -> Result<(), Status> {
        let patterns = list(names)?;
        let count = self.remove(|file| !file.locked && patterns.iter().any(|p| file.matches(p)));
        Err(Status::Scratched(count))
    }

    fn collect(&mut self) -> Result<(), Status> {
        self.require_writable()?;
        self.channels = Default::default();
        self.remove(|file| !file.closed);
        Ok(())
    }

    fn remove(&mut self, is_doomed: impl Fn(&File) -> bool) -> usize {
        let doomed: Vec<_> = self.disk.files.extract_if(.., |file| is_doomed(file)).collect();
        doomed.iter().for_each(|file| self.record(Change::Remove { name: file.name.clone() }));
        doomed.len()
    }

    fn rename(&mut self, names: &[u8]) -> Result<(), Status> {
        let (new, old) = split(names, b'=').ok_or(Status::Malformed)?;
        let (new, old) = (stored_name(new), without_drive(old)?);
        let position = self.disk.files.iter().position(|file| file.matches(old));
        let position = position.ok_or(Status::NotFound)?;
        self.require_unused(&new)?;
        let file = &mut self.disk.files[position];
        require(file.closed, Status::WriteFileOpen)?;
        require(!file.locked, Status::WriteProtected)?;
        let (old, file) = (std::mem::replace(&mut file.name, new), file.clone());
        self.record(Change::Rename { old, file });
        Ok(())
    }

    /// Joins the old files into a new one, which has the first one's type.
    fn copy(&mut self, names: &[u8]) -> Result<(), Status> {
        let (new, old) = split(names, b'=').ok_or(Status::Malformed)?;
        let sources = list(old)?.into_iter().map(|name| self.find(name, None));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        let bytes: Vec<_> = sources.iter().flat_map(|file| file.bytes.iter().copied()).collect();
        let copy = File::new(new, sources[0].kind, &bytes);
        self.require_unused(&copy.name)?;
        self.store(copy)
    }

    fn format(&mut self, label: &[u8]) -> Result<(), Status> {
        require(self.access != Access::Files, Status::WriteProtected)?;
        let (title, new_id) = split(label, b',').unwrap_or((label, &[]));
        let mut id = self.disk.id;
        id.iter_mut().zip(new_id).take(2).for_each(|(old, new)| *old = *new);
        self.disk = Disk { title: stored_name(title), id, files: Vec::new(), ..self.disk };
        self.channels = Default::default();
        self.record(Change::Format(self.disk.clone()));
        Ok(())
    }
}

/// Names between commas, each of which may have its own drive. There is always one.
fn list(names: &[u8]) -> Result<Vec<&[u8]>, Status> {
    names.split(|&byte| byte == b',').map(without_drive).collect()
}
