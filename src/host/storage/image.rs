//! A disk image as drive 8. It is read again before each change, so that what another program has
//! put on it meanwhile is kept.

use crate::drive::Change;
use crate::formats::disk::{Disk, File, Image};
use crate::host::{atomic, input};
use anyhow::{Result, ensure};
use std::path::Path;

pub fn read(path: &Path) -> Result<Image> {
    match input::disk_format(path) {
        Some(format) if !path.exists() => Ok(Image::blank(format, &Disk::default())),
        _ => Ok(Image::new(input::read(path)?)?),
    }
}

pub fn apply(path: &Path, changes: &[Change]) -> Result<()> {
    let mut image = read(path)?;
    for change in changes {
        match change {
            Change::Write { file, replaces } => {
                if !replaces {
                    require_new(&image, file)?;
                }
                image.write(file)?;
            }
            Change::Remove { name } => _ = image.remove(name)?,
            Change::Rename { old, file } => {
                require_new(&image, file)?;
                image.rename(old, &file.name)?;
            }
            Change::Format(label) => image = Image::blank(image.format(), label),
        }
    }
    atomic::write(path, image.bytes())
}

fn require_new(image: &Image, file: &File) -> Result<()> {
    ensure!(!image.contains(&file.name)?, "something else has written {}", file.quoted_name());
    Ok(())
}
