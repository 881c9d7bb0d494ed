//! `--disk`: what is in drive 8 while a program runs, and keeping what the program saves.

use super::output::shown;
use super::source::Source;
use crate::host::{process::tell, storage::Storage};
use crate::machine::Machine;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct DiskOptions {
    /// A folder, .d64 or .d81 to be drive 8 [default: your data folder; with --headless, memory]
    #[arg(long, value_name = "PATH")]
    pub disk: Option<PathBuf>,
}

/// Where the disk in the drive is kept, if anywhere.
pub struct Keeper {
    storage: Option<Storage>,
    /// The user did not choose the place, and has not yet been told of it.
    is_unannounced: bool,
}

impl DiskOptions {
    /// Puts the disk in the drive. Without the option, a program from an image has that image's
    /// files, and only a person at a window or terminal gets a disk that lasts.
    pub fn insert(
        &self,
        machine: &mut Machine,
        program: Option<(&Path, &Source)>,
        is_interactive: bool,
    ) -> Result<Keeper> {
        let image = program.and_then(|(path, source)| Some((path, source.disk.clone()?)));
        let storage = match &self.disk {
            Some(path) => Some(Storage::open(path)?),
            // Most programs never use the disk, so they should run without one.
            None if is_interactive => Storage::personal(image)
                .inspect_err(|error| tell(&format!("plus4: saves will not last: {error:#}")))
                .ok(),
            None => None,
        };
        if let Some(storage) = &storage {
            let medium = storage.medium();
            if let (Some(path), Some(warning)) = (&self.disk, medium.disk().warning()) {
                tell(&warning.render(&shown(path)));
            }
            machine.drive().medium = medium;
        }
        Ok(Keeper { storage, is_unannounced: self.disk.is_none() })
    }
}

impl Keeper {
    pub fn has_storage(&self) -> bool {
        self.storage.is_some()
    }

    /// Keeps whatever has been saved since the last call. It costs nothing if there is none, so
    /// call it after each frame. The machine can go on after an error: DS then gives 25.
    /// The first time that the place is news to the user, it says where that is.
    pub fn keep(&mut self, machine: &mut Machine) -> Result<Option<String>> {
        let Some(storage) = &mut self.storage else { return Ok(None) };
        let is_news = storage.keep(machine.drive())? && std::mem::take(&mut self.is_unannounced);
        Ok(is_news.then(|| format!("saved files are kept in {:?}", storage.path())))
    }
}
