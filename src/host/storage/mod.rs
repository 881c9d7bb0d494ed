//! Where drive 8's disk is kept between runs: a folder or a disk image. Each change reaches it
//! whole or not at all.

mod folder;
mod image;

use crate::drive::{Access, Change, Drive};
use crate::formats::disk::Disk;
use crate::host::atomic::is_read_only;
use anyhow::{Context, Result};
use folder::Folder;
use std::path::{Path, PathBuf};

pub struct Storage {
    medium: Medium,
    /// The disk as it was last read, in case it cannot be read again.
    disk: Disk,
}

enum Medium {
    Folder(Folder),
    Image(PathBuf),
}

impl Storage {
    /// A folder, or a `.d64` or `.d81` image. One that does not exist is made at the first save.
    pub fn open(path: &Path) -> Result<Self> {
        Self::at(match super::input::disk_format(path) {
            Some(_) if !path.is_dir() => Medium::Image(path.into()),
            _ => Medium::Folder(Folder::new(path.into(), None)),
        })
    }

    /// The user's own folder. A program from an image sees that image's files, and its saves go
    /// to a folder with the image's name, so that the image stays as it is.
    pub fn personal(image: Option<(&Path, Disk)>) -> Result<Self> {
        let data =
            dirs::data_dir().context("cannot find your data folder; name one with --disk")?;
        Self::at(Medium::Folder(match image {
            None => Folder::new(data.join("plus4").join("disk"), None),
            Some((path, disk)) => {
                let name = path.file_name().unwrap_or_default();
                Folder::new(data.join("plus4").join("images").join(name), Some(disk))
            }
        }))
    }

    fn at(medium: Medium) -> Result<Self> {
        let mut storage = Self { medium, disk: Disk::default() };
        storage.read().with_context(|| format!("cannot use {:?} as the disk", storage.path()))?;
        Ok(storage)
    }

    pub fn path(&self) -> &Path {
        match &self.medium {
            Medium::Folder(folder) => folder.path(),
            Medium::Image(path) => path,
        }
    }

    /// A drive with this disk in it.
    pub fn drive(&self) -> Drive {
        let access = match self.medium {
            _ if is_read_only(self.path()) => Access::ReadOnly,
            Medium::Folder(_) => Access::Files,
            Medium::Image(_) => Access::Full,
        };
        Drive::new(self.disk.clone(), access)
    }

    /// Keeps what the drive has changed, and says whether it had. After a failure the drive shows
    /// what was really kept, and reports a write error.
    pub fn keep(&mut self, drive: &mut Drive) -> Result<bool> {
        let changes = drive.take_changes();
        if changes.is_empty() {
            return Ok(false);
        }
        self.apply(&changes).map(|()| true).map_err(|error| {
            // The first failure is the one to tell.
            let _ = self.read();
            drive.fail(self.disk.clone());
            error.context(format!("cannot save to the disk {:?}", self.path()))
        })
    }

    fn read(&mut self) -> Result<()> {
        self.disk = match &mut self.medium {
            Medium::Folder(folder) => folder.read()?,
            Medium::Image(path) => image::read(path)?.disk()?,
        };
        Ok(())
    }

    fn apply(&mut self, changes: &[Change]) -> Result<()> {
        match &mut self.medium {
            Medium::Folder(folder) => changes.iter().try_for_each(|change| folder.apply(change)),
            Medium::Image(path) => image::apply(path, changes),
        }
    }
}
