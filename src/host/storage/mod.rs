//! Where drive 8's disk is kept between runs: a folder or a disk image. Each change reaches it
//! whole or not at all.

mod folder;
mod image;

use crate::drive::{Access, Drive, Medium};
use crate::formats::disk::Disk;
use crate::host::atomic::is_read_only;
use anyhow::{Context, Result};
use folder::Folder;
use std::path::{Path, PathBuf};

pub struct Storage {
    home: Home,
    /// The disk as it was last read, in case it cannot be read again.
    disk: Disk,
}

enum Home {
    Folder(Folder),
    Image(PathBuf),
}

impl Storage {
    /// A folder, or a `.d64` or `.d81` image. One that does not exist is made at the first save.
    pub fn open(path: &Path) -> Result<Self> {
        Self::at(match super::input::disk_format(path) {
            Some(_) if !path.is_dir() => Home::Image(path.into()),
            _ => Home::Folder(Folder::new(path.into(), None)),
        })
    }

    /// The user's own folder. A program from an image sees that image's files, and its saves go
    /// to a folder with the image's name, so that the image stays as it is.
    pub fn personal(image: Option<(&Path, Disk)>) -> Result<Self> {
        let data =
            dirs::data_dir().context("cannot find your data folder; name one with --disk")?;
        Self::at(Home::Folder(match image {
            None => Folder::new(data.join("plus4").join("disk"), None),
            Some((path, disk)) => {
                let name = path.file_name().unwrap_or_default();
                Folder::new(data.join("plus4").join("images").join(name), Some(disk))
            }
        }))
    }

    fn at(home: Home) -> Result<Self> {
        let mut storage = Self { home, disk: Disk::default() };
        storage.read().with_context(|| format!("cannot use {:?} as the disk", storage.path()))?;
        Ok(storage)
    }

    pub fn path(&self) -> &Path {
        match &self.home {
            Home::Folder(folder) => folder.path(),
            Home::Image(path) => path,
        }
    }

    /// The disk, for a drive.
    pub fn medium(&self) -> Medium {
        let access = match self.home {
            _ if is_read_only(self.path()) => Access::ReadOnly,
            Home::Folder(_) => Access::Files,
            Home::Image(_) if self.disk.damage.is_some() => Access::ReadOnly,
            Home::Image(_) => Access::Full,
        };
        Medium::new(self.disk.clone(), access)
    }

    /// Keeps what the drive has changed, and says whether it had. After a failure the drive shows
    /// what was really kept, and reports a write error.
    pub fn keep(&mut self, drive: &mut Drive) -> Result<bool> {
        let changes = drive.medium.take_changes();
        if changes.is_empty() {
            return Ok(false);
        }
        let kept = match &mut self.home {
            Home::Folder(folder) => changes.iter().try_for_each(|change| folder.apply(change)),
            Home::Image(path) => image::apply(path, &changes, &mut drive.medium),
        };
        kept.map(|()| true).map_err(|error| {
            // The first failure is the one to tell.
            let _ = self.read();
            drive.medium.reload(self.disk.clone());
            drive.fail();
            error.context(format!("cannot save to the disk {:?}", self.path()))
        })
    }

    fn read(&mut self) -> Result<()> {
        self.disk = match &mut self.home {
            Home::Folder(folder) => folder.read()?,
            Home::Image(path) => image::read(path)?.disk()?,
        };
        Ok(())
    }
}
