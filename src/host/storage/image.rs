//! A disk image as drive 8. It is read again before each change, so that what another program has
//! put on it meanwhile is kept.

use crate::drive::{Change, Medium};
use crate::formats::disk::{Disk, File, Image};
use crate::host::{atomic, input};
use anyhow::{Result, bail, ensure};
use std::path::Path;

pub fn read(path: &Path) -> Result<Image> {
    match input::disk_format(path) {
        Some(format) if !path.exists() => Ok(Image::blank(format, &Disk::default())),
        _ => Ok(Image::new(input::read(path)?)?),
    }
}

pub fn apply(path: &Path, changes: &[Change], medium: &mut Medium) -> Result<()> {
    let kept = read(path)?;
    let image = match medium.successor_of(&kept) {
        Some(image) => image.clone(),
        None => merged(kept, changes)?,
    };
    atomic::write(path, image.bytes())?;
    medium.reload(image.disk()?);
    Ok(())
}

/// Repeats the drive's changes on an image other than the one that it made them to.
fn merged(mut image: Image, changes: &[Change]) -> Result<Image> {
    for change in changes {
        match change {
            Change::Write { file, replaces } => {
                if !replaces {
                    require_new(&image, file)?;
                }
                image.write(file)?;
            }
            Change::Remove { name } => image.remove(name)?,
            Change::Rename { old, file } => {
                require_new(&image, file)?;
                image.rename(old, &file.name)?;
            }
            Change::Collect => image.collect()?,
            Change::Sectors => bail!("something else has changed it, so no sector is written"),
        }
    }
    Ok(image)
}

fn require_new(image: &Image, file: &File) -> Result<()> {
    ensure!(!image.contains(&file.name)?, "something else has written {}", file.quoted_name());
    Ok(())
}
