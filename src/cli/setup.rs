//! The options that say which machine to run a program on, or which saved state to go on from.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::output::shown;
use super::source::{self, Source, SourceOptions, refusal};
use crate::bus::Font;
use crate::drive::{Access, Medium};
use crate::host::input;
use crate::machine::{FASTEST, Machine};
use crate::memory::Model;
use crate::ted::{Standard, font};
use crate::tools::source::SourceMap;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The machine")]
pub struct MachineOptions {
    /// The computer to be: a C16 has 12,277 bytes free, a Plus/4 60,671
    #[arg(long, value_enum, default_value = "plus4")]
    model: ModelName,
    /// Be the American model, with 60 frames a second [default: as a line `rem plus4 ntsc` asks]
    #[arg(long)]
    ntsc: bool,
    /// Run BASIC N times as fast; frames, TI and sound keep real time [default: as a line
    /// `rem plus4 cpu N` asks, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(FASTEST)))]
    cpu: Option<u32>,
    /// A character set of 2,048 bytes, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub charset: Option<PathBuf>,
    /// Let drive 8 take as long as a real 1551 does [default: next to no time]
    #[arg(long)]
    real_drive: bool,
    /// Compile every statement afresh, as the tests do to expose a stale cache
    #[arg(long, hide = true)]
    no_caches: bool,
}

#[derive(clap::Args)]
pub struct StateOptions {
    /// Go on from a saved state; so does a FILE that ends in .state
    #[arg(long, value_name = "FILE", help_heading = "The machine")]
    pub load_state: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum ModelName {
    Plus4,
    C16,
}

impl MachineOptions {
    /// A machine that is about to run the program or, without one, to say READY.
    pub fn machine(&self, source: Option<&Source>) -> Result<Machine> {
        let font = self.charset.as_deref().map_or(Ok(font::BUILT_IN), read_font)?;
        let mut machine = Machine::with_font(self.model(), font);
        if self.ntsc {
            machine.choose_standard(Standard::Ntsc);
        }
        if let Some(source) = source {
            machine.load(&source.program).map_err(|error| refusal(&source.name, error))?;
        }
        if let Some(disk) = source.and_then(|source| source.disk.clone()) {
            machine.drive().medium = Medium::new(disk, Access::Scratchpad);
        }
        Ok(self.tuned(machine))
    }

    /// The machine in a saved state, if there is one, or else one that is about to run the program.
    /// With both, the program gives the names, and so must be the one that the state holds.
    pub fn resumed(&self, source: Option<&Source>, state: Option<&Path>) -> Result<Machine> {
        let Some(path) = state else { return self.machine(source) };
        let name = shown(path);
        let machine = Machine::restore(&input::read(path)?).map_err(|it| refusal(&name, it))?;
        let is_own_model = self.model() == Model::Plus4 || machine.bus().ram.model() == Model::C16;
        ensure!(
            is_own_model
                && self.charset.is_none()
                && (!self.ntsc || machine.standard() == Standard::Ntsc),
            "{name} has a machine of its own; leave out --model, --ntsc and --charset"
        );
        if let Some(source) = source.filter(|it| !it.program.lines().eq(machine.program().lines()))
        {
            bail!("{name} holds another program than {}; give the state alone", source.name);
        }
        Ok(self.tuned(machine))
    }

    fn model(&self) -> Model {
        match self.model {
            ModelName::Plus4 => Model::Plus4,
            ModelName::C16 => Model::C16,
        }
    }

    fn tuned(&self, mut machine: Machine) -> Machine {
        if let Some(factor) = self.cpu {
            machine.set_accelerator(factor);
        }
        machine.drive().mechanism.takes_real_time |= self.real_drive;
        if self.no_caches {
            machine.disable_caches();
        }
        machine
    }
}

impl StateOptions {
    /// The program and the state that a command names. Its FILE can be either.
    pub fn files<'a>(&'a self, file: Option<&'a Path>) -> Result<[Option<&'a Path>; 2]> {
        let [program, state] = program_or_state(file);
        ensure!(state.is_none() || self.load_state.is_none(), "give only one state");
        Ok([program, state.or(self.load_state.as_deref())])
    }

    /// The machine that a tool starts from, and the terms in which it speaks of its program.
    pub fn open(
        &self,
        file: &Path,
        reading: &SourceOptions,
        options: &MachineOptions,
    ) -> Result<(Machine, SourceMap)> {
        let [program, state] = self.files(Some(file))?;
        let source = program.map(|file| source::open(file, reading)).transpose()?;
        let machine = options.resumed(source.as_ref(), state)?;
        let map = source.map_or_else(|| SourceMap::of_program(&machine.program()), |it| it.map);
        Ok((machine, map))
    }
}

pub fn program_or_state(file: Option<&Path>) -> [Option<&Path>; 2] {
    let is_state = file.is_some_and(|file| input::extension(file) == "state");
    if is_state { [None, file] } else { [file, None] }
}

fn read_font(path: &Path) -> Result<Font> {
    input::read(path)?.try_into().map_err(|bytes: Vec<u8>| {
        let (name, size) = (shown(path), bytes.len());
        anyhow!("{name} has {size} bytes; a character set is exactly 2,048, with no load address")
    })
}
