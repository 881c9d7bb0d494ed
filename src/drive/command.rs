//! The commands that channel 15 takes. Only a command's first letter counts, so `s0:a` and
//! `scratch0:a` are the same.

use super::Drive;
use super::channel::require_whole;
use super::name::{NO_DRIVE_1, is_pattern, split, without_drive};
use super::status::{Status, require};
use crate::cost::files as cost;
use crate::formats::disk::{File, Kind, stored_name};

/// Without the return at its end.
pub const LONGEST: usize = 41;

impl Drive {
    pub(super) fn execute(&mut self, command: &[u8]) {
        let outcome = self.obey(command);
        self.report(outcome);
        if let ([b'M', b'-', b'R', arguments @ ..], Ok(())) = (command, outcome) {
            self.reply = self.memory.answer(arguments);
        }
    }

    /// Any status but 00 is the error, even where it tells of success.
    fn obey(&mut self, whole: &[u8]) -> Result<(), Status> {
        let command = whole.strip_suffix(b"\r").unwrap_or(whole);
        require(command.len() <= LONGEST, Status::CommandTooLong)?;
        let action = match command {
            [b'I' | b'V', .., b'1'] => return Err(NO_DRIVE_1),
            [b'I', ..] => {
                self.channels = Default::default();
                self.mechanism.work(cost::LOOK_UP, 1);
                return Ok(());
            }
            [b'U', b'I' | b'J' | b'9' | b':', ..] => {
                self.channels = Default::default();
                return Err(Status::PowerOn);
            }
            [b'V', ..] => return self.collect(),
            // Their arguments are bytes, of which the last may well be 13.
            [b'P', ..] => return self.position(&whole[1..]),
            [b'M', b'-', b'W', ..] => return self.memory.accept(&whole[3..]),
            [b'M', b'-', b'R', ..] => return Ok(()),
            [b'B' | b'U', ..] => return self.block_command(command),
            [b'&', ..] => return Err(Status::NoUtility),
            [b'S', ..] => Self::scratch,
            [b'R', ..] => Self::rename,
            [b'C', ..] if command.contains(&b':') => Self::copy,
            [b'N', ..] => Self::format,
            _ => return Err(Status::UnknownCommand),
        };
        require(command.contains(&b':'), Status::NoName)?;
        let names = without_drive(command)?;
        self.mechanism.work(cost::LOOK_UP, 1);
        action(self, names)
    }

    fn scratch(&mut self, names: &[u8]) -> Result<(), Status> {
        let (patterns, channels) = (list(names)?, &self.channels);
        let free = self.medium.disk().free_blocks();
        let count = self.medium.remove(|file| {
            let is_held = channels.iter().flatten().any(|channel| channel.holds(file));
            !file.locked && !is_held && patterns.iter().any(|pattern| file.matches(pattern))
        })?;
        self.mechanism.work(cost::SCRATCH_FILE, count);
        self.mechanism
            .work(cost::READ_SECTOR, self.medium.disk().free_blocks().saturating_sub(free));
        Err(Status::Scratched(count))
    }

    fn collect(&mut self) -> Result<(), Status> {
        self.medium.collect()?;
        self.channels = Default::default();
        self.mechanism.work(cost::COLLECT, 1);
        let blocks = self.medium.disk().files.iter().map(|file| file.blocks).sum();
        self.mechanism.work(cost::READ_SECTOR, blocks);
        Ok(())
    }

    fn rename(&mut self, names: &[u8]) -> Result<(), Status> {
        let (new, old) = new_and_old(names)?;
        require(!old.contains(&b','), Status::Malformed)?;
        let old = without_drive(old)?;
        let file = self.medium.disk().files.iter().find(|file| file.matches(old));
        let file = file.ok_or(Status::NotFound)?.clone();
        self.require_unused(&new)?;
        require(file.closed, Status::WriteFileOpen)?;
        self.require_unlocked(&file)?;
        self.mechanism.work(cost::RENAME, 1);
        self.medium.rename(&file, new)
    }

    /// Joins the old files into a new one, which has the first one's type.
    fn copy(&mut self, names: &[u8]) -> Result<(), Status> {
        let (new, old) = new_and_old(names)?;
        let sources = list(old)?.into_iter().map(|name| self.find(name, None));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        for file in &sources {
            require(file.closed, Status::WriteFileOpen)?;
            require_whole(file)?;
            require(file.record_length == sources[0].record_length, Status::TypeMismatch)?;
        }
        let bytes: Vec<_> = sources.iter().flat_map(|file| file.bytes.iter().copied()).collect();
        let copy = match sources[0].kind {
            Kind::Relative => File::relative(&new, sources[0].record_length, &bytes),
            kind => File::new(&new, kind, &bytes),
        };
        self.require_unused(&copy.name)?;
        self.mechanism.work(cost::READ_SECTOR + cost::WRITE_SECTOR, copy.blocks);
        self.mechanism.work(cost::CREATE_RELATIVE, usize::from(copy.kind == Kind::Relative));
        self.mechanism.work(cost::FINISH, 1);
        self.medium.store(copy, false)
    }

    fn format(&mut self, label: &[u8]) -> Result<(), Status> {
        let (title, new_id) = split(label, b',').unwrap_or((label, &[]));
        let mut id = self.medium.disk().id;
        id.iter_mut().zip(new_id).take(2).for_each(|(old, new)| *old = *new);
        self.medium.format(stored_name(title), id)?;
        self.channels = Default::default();
        self.mechanism
            .work(if new_id.is_empty() { cost::CLEAR_DIRECTORY } else { cost::FORMAT }, 1);
        Ok(())
    }
}

/// The two sides of `new=old`, on neither of which a pattern will do.
fn new_and_old(names: &[u8]) -> Result<(Vec<u8>, &[u8]), Status> {
    let (new, old) = split(names, b'=').filter(|_| !is_pattern(names)).ok_or(Status::Malformed)?;
    Ok((stored_name(new), old))
}

/// Names between commas, each of which may have its own drive. There is always one.
fn list(names: &[u8]) -> Result<Vec<&[u8]>, Status> {
    names.split(|&byte| byte == b',').map(without_drive).collect()
}
