//! The options that say which machine to run a program on, and reading an input script.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::output::shown;
use super::source::{Source, refusal};
use crate::bus::Font;
use crate::drive::{Access, Drive};
use crate::host::input;
use crate::machine::{FASTEST, Machine};
use crate::memory::Model;
use crate::ted::font;
use crate::tools::script::{self, Event};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The machine")]
pub struct MachineOptions {
    /// The computer to be: a C16 has 12,277 bytes free, a Plus/4 60,671
    #[arg(long, value_enum, default_value = "plus4")]
    model: ModelName,
    /// Run BASIC N times as fast; frames, TI and sound keep real time [default: as a line
    /// `rem plus4 cpu N` asks, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(FASTEST)))]
    cpu: Option<u32>,
    /// A character set of 2,048 bytes, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub charset: Option<PathBuf>,
    /// Compile every statement afresh, as the tests do to expose a stale cache
    #[arg(long, hide = true)]
    no_caches: bool,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum ModelName {
    Plus4,
    C16,
}

impl MachineOptions {
    /// A machine that is about to run the program or, without one, to say READY.
    pub fn machine(&self, source: Option<&Source>) -> Result<Machine> {
        let model = match self.model {
            ModelName::Plus4 => Model::Plus4,
            ModelName::C16 => Model::C16,
        };
        let font = self.charset.as_deref().map_or(Ok(font::BUILT_IN), read_font)?;
        let mut machine = Machine::with_font(model, font);
        if let Some(source) = source {
            machine.load(&source.program).map_err(|error| refusal(&source.name, error))?;
        }
        if let Some(disk) = source.and_then(|source| source.disk.clone()) {
            *machine.drive() = Drive::new(disk, Access::Scratchpad);
        }
        if let Some(factor) = self.cpu {
            machine.set_accelerator(factor);
        }
        if self.no_caches {
            machine.disable_caches();
        }
        Ok(machine)
    }
}

pub fn read_script(path: &Path) -> Result<Vec<Event>> {
    let bytes = input::read(path)?;
    let events = script::parse(&encoding_rs::UTF_8.decode(&bytes).0);
    events.map_err(|error| refusal(&shown(path), error))
}

fn read_font(path: &Path) -> Result<Font> {
    input::read(path)?.try_into().map_err(|bytes: Vec<u8>| {
        let (name, size) = (shown(path), bytes.len());
        anyhow!("{name} has {size} bytes; a character set is exactly 2,048, with no load address")
    })
}
