//! The disk in the drive, and what has been done to it since the host last kept it.
//!
//! On an image, every change is made to the sectors, and the directory is read back from them. A
//! folder or a tape image is only a list of files, for which sectors are made up when asked for.

use super::status::{Status, require};
use crate::formats::ReadError;
use crate::formats::disk::{Block, Disk, File, Format, Image};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// A new file, or new contents for the one with its name.
    Write {
        file: File,
        replaces: bool,
    },
    Remove {
        name: Vec<u8>,
    },
    Rename {
        old: Vec<u8>,
        file: File,
    },
    Collect,
    /// Sectors were written with no regard to files, so only the whole image tells what changed.
    Sectors,
}

/// What the place where the disk is kept allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// Anything, as the disk is kept nowhere.
    Scratchpad,
    Full,
    /// Changes to files, but none to sectors.
    Files,
    ReadOnly,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Medium {
    disk: Disk,
    access: Access,
    changes: Vec<Change>,
    /// The sectors as they were before those changes.
    #[serde(skip)]
    unchanged: Option<Image>,
    #[serde(skip)]
    made_up: Option<Image>,
}

impl Medium {
    pub fn new(disk: Disk, access: Access) -> Self {
        Self { unchanged: disk.image.clone(), disk, access, changes: Vec::new(), made_up: None }
    }

    pub fn disk(&self) -> &Disk {
        &self.disk
    }

    /// What has happened to the disk since this was last asked.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// The sectors as they are now, if they have come about from `kept`.
    pub fn successor_of(&self, kept: &Image) -> Option<&Image> {
        self.disk.image.as_ref().filter(|_| self.unchanged.as_ref() == Some(kept))
    }

    /// Goes on from the disk that the host has.
    pub fn reload(&mut self, disk: Disk) {
        *self = Self::new(disk, self.access);
    }

    pub(super) fn is_sound(&self) -> bool {
        const MOST_BLOCKS: usize = 1 << 26;
        let is_sound = |file: &File| file.blocks < MOST_BLOCKS && file.name.len() <= 16;
        self.disk.blocks < MOST_BLOCKS && self.disk.files.iter().all(is_sound)
    }

    pub(super) fn has_sectors(&self) -> bool {
        self.access != Access::Files && self.disk.image.is_some()
    }

    pub(super) fn require_writable(&self) -> Result<(), Status> {
        let is_damaged = self.has_sectors() && self.disk.damage.is_some();
        require(self.access != Access::ReadOnly && !is_damaged, Status::WriteProtected)
    }

    pub(super) fn named(&self, name: &[u8]) -> Option<&File> {
        self.disk.files.iter().find(|file| file.name == name)
    }

    /// The blocks that a file of this name may take.
    pub(super) fn room_for(&self, name: &[u8]) -> usize {
        self.disk.free_blocks() + self.named(name).map_or(0, |old| old.blocks)
    }

    /// Puts a file in the place of the one with its name, or after the last. One that `is_update`
    /// of the old one stays in its sectors.
    pub(super) fn store(&mut self, file: File, is_update: bool) -> Result<(), Status> {
        self.require_writable()?;
        let old = self.disk.files.iter().position(|old| old.name == file.name);
        let replaces = old.is_some_and(|old| self.disk.files[old].closed);
        if self.has_sectors() {
            self.edit(|image| if is_update { image.update(&file) } else { image.write(&file) })?;
        } else {
            let has_entry = old.is_some() || self.disk.files.len() < self.disk.entries;
            require(has_entry && file.blocks <= self.room_for(&file.name), Status::Full)?;
            match old {
                Some(old) => self.disk.files[old] = file.clone(),
                None => self.disk.files.push(file.clone()),
            }
        }
        self.made_up = None;
        if file.closed {
            self.record(Change::Write { file, replaces });
        }
        Ok(())
    }

    /// Gives the number of files that went.
    pub(super) fn remove(&mut self, is_doomed: impl Fn(&File) -> bool) -> Result<usize, Status> {
        self.require_writable()?;
        let doomed = self.disk.files.extract_if(.., |file| is_doomed(file));
        let names: Vec<_> = doomed.map(|file| file.name).collect();
        if self.has_sectors() {
            self.edit(|image| names.iter().try_for_each(|name| image.remove(name)))?;
        }
        names.iter().for_each(|name| self.record(Change::Remove { name: name.clone() }));
        Ok(names.len())
    }

    pub(super) fn rename(&mut self, old: &File, new: Vec<u8>) -> Result<(), Status> {
        self.require_writable()?;
        let file = File { name: new, ..old.clone() };
        if self.has_sectors() {
            self.edit(|image| image.rename(&old.name, &file.name))?;
        } else if let Some(entry) = self.disk.files.iter_mut().find(|file| *file == old) {
            *entry = file.clone();
        }
        self.record(Change::Rename { old: old.name.clone(), file });
        Ok(())
    }

    pub(super) fn collect(&mut self) -> Result<(), Status> {
        self.remove(|file| !file.closed)?;
        if self.has_sectors() {
            self.edit(Image::collect)?;
            self.record(Change::Collect);
        }
        Ok(())
    }

    pub(super) fn format(&mut self, title: Vec<u8>, id: [u8; 5]) -> Result<(), Status> {
        let format = self.disk.image.as_ref().map_or(Format::D64, Image::format);
        self.set_sectors(Image::blank(format, &Disk { title, id, ..Disk::default() }))
    }

    /// A list's files are laid out as far as they fit, on the image that lies beneath it if one does.
    pub(super) fn sectors(&mut self) -> &Image {
        let (disk, has_sectors) = (&self.disk, self.has_sectors());
        disk.image.as_ref().filter(|_| has_sectors).unwrap_or_else(|| {
            self.made_up.get_or_insert_with(|| {
                let mut image =
                    disk.image.clone().unwrap_or_else(|| Image::blank(Format::D64, disk));
                let beneath = image.disk().unwrap_or_default().files;
                let gone = beneath.iter().filter(|old| !disk.files.contains(old));
                gone.for_each(|old| _ = image.remove(&old.name));
                let new = disk.files.iter().filter(|file| !beneath.contains(file));
                new.for_each(|file| _ = image.write(file));
                image
            })
        })
    }

    /// Changes sectors directly. This can damage the directory, and can mend it.
    pub(super) fn edit_sectors(&mut self, edit: impl FnOnce(&mut Image)) -> Result<(), Status> {
        let mut image = self.disk.image.clone().ok_or(Status::WriteProtected)?;
        edit(&mut image);
        self.set_sectors(image)
    }

    pub(super) fn require_sector(&mut self, block: Block) -> Result<(), Status> {
        require(self.sectors().has(block), Status::IllegalSector(block))
    }

    fn set_sectors(&mut self, image: Image) -> Result<(), Status> {
        require(matches!(self.access, Access::Scratchpad | Access::Full), Status::WriteProtected)?;
        self.disk = image.disk().map_err(|_| Status::WriteError)?;
        self.record(Change::Sectors);
        Ok(())
    }

    fn edit(
        &mut self,
        edit: impl FnOnce(&mut Image) -> Result<(), ReadError>,
    ) -> Result<(), Status> {
        let mut image = self.disk.image.clone().ok_or(Status::WriteProtected)?;
        edit(&mut image).map_err(|_| Status::Full)?;
        self.disk = image.disk().map_err(|_| Status::WriteError)?;
        Ok(())
    }

    fn record(&mut self, change: Change) {
        self.made_up = None;
        if self.access == Access::Scratchpad {
            return;
        }
        // A program that saves over and over need not wear the host's disk out.
        match (self.changes.last_mut(), change) {
            (Some(Change::Write { file: old, .. }), Change::Write { file, .. })
                if old.name == file.name =>
            {
                *old = file;
            }
            (Some(Change::Sectors), Change::Sectors) => {}
            (_, change) => self.changes.push(change),
        }
    }
}
