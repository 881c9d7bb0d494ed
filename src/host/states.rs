//! Where the hotkey saves a state: one file for each program, in the user's data folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::drafts::data_folder;
use super::{atomic, input};
use crate::machine::Machine;

const LONGEST_NAME: usize = 40;
const MOST_MEBIBYTES: u64 = 32;

pub struct Slot(PathBuf);

impl Slot {
    /// `file` tells apart programs that have one name in different folders.
    pub fn of(name: Option<&str>, file: Option<&Path>) -> Result<Self> {
        let name = name.unwrap_or("ready");
        let file = file.filter(|file| file.ends_with(name)).and_then(|it| it.canonicalize().ok());
        let whole = file.as_deref().unwrap_or(Path::new(name));
        let checksum = crc32fast::hash(whole.as_os_str().as_encoded_bytes());
        let safe = name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '-' });
        let safe: String = safe.take(LONGEST_NAME).collect();
        Ok(Self(data_folder("states")?.join(format!("{safe}-{checksum:08x}.state"))))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn save(&self, machine: &Machine) -> Result<()> {
        self.0.parent().map(std::fs::create_dir_all).transpose()?;
        atomic::write(&self.0, &machine.save_state())
    }

    pub fn load(&self) -> Result<Machine> {
        ensure!(self.0.exists(), "No state has been saved for this program");
        let saved = input::read_up_to(&self.0, MOST_MEBIBYTES)?;
        Machine::restore(&saved).map_err(|error| anyhow!("cannot load {:?}: {error}", self.0))
    }
}
