//! `plus4 [FILE]`: run a program, or sit at the prompt.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};

use super::disk::{DiskOptions, Keeper};
use super::headless::{self, HeadlessOptions};
use super::play::{self, PlayOptions};
use super::setup::{MachineOptions, StateOptions, program_or_state};
use super::source::{self, Source, SourceOptions};
use crate::host::browse::PROGRAMS;
use crate::host::{atomic, input};
use crate::play::{Start, games};
use crate::tools::source::SourceMap;

#[derive(clap::Args)]
pub struct Options {
    /// The program to run, or the name of a built-in game; without one, plus4 opens at the READY prompt
    pub(super) file: Option<PathBuf>,
    /// An input script, with events such as `frame 50 joy1 fire` or `idle type run{return}`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    disk: DiskOptions,
    #[command(flatten)]
    pub(super) play: PlayOptions,
    #[command(flatten)]
    pub(super) source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    state: StateOptions,
    #[command(flatten)]
    pub(super) headless: HeadlessOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    options.protect_files()?;
    let [file, state] = options.state.files(options.file.as_deref())?;
    ensure!(state.is_none() || !options.play.watch, "a state has its own program; drop --watch");
    let source = file.map(|file| source::open(file, &options.source)).transpose();
    let ((start, mut keeper), refusal) = match source.and_then(|source| options.launch(source)) {
        Ok(launched) => (launched, None),
        // The next save may mend it.
        Err(error) if options.play.watch && file.is_some_and(Path::is_file) => {
            (options.start(None, None)?, Some(error))
        }
        Err(error) => return Err(error),
    };
    if options.headless.headless {
        return headless::run(&options.headless, start, &mut keeper);
    }
    play::run(&options, (start, keeper), refusal)
}

impl Options {
    /// A run of another file, on the same kind of machine.
    pub(super) fn open(&self, file: &Path) -> Result<(Start, Keeper)> {
        let [program, state] = program_or_state(Some(file));
        let source = program.map(|file| source::read(file, &SourceOptions::default()));
        self.start(program.zip(source.transpose()?), state)
    }

    /// The run that the command line asks for.
    pub(super) fn launch(&self, source: Option<Source>) -> Result<(Start, Keeper)> {
        let [file, state] = self.state.files(self.file.as_deref())?;
        let (mut start, keeper) = self.start(file.zip(source), state)?;
        if let Some(path) = &self.input {
            start.script =
                headless::read_script(path, &start.map.clone().unwrap_or_default())?.into();
        }
        Ok((start, keeper))
    }

    /// A machine that is about to run the program or to go on from the state, with its disk.
    fn start(
        &self,
        program: Option<(&Path, Source)>,
        state: Option<&Path>,
    ) -> Result<(Start, Keeper)> {
        let opened = program.as_ref().map(|(file, source)| (*file, source));
        let is_played = !self.headless.headless;
        let mut machine = self.machine.resumed(opened.map(|(_, source)| source), state)?;
        let saved_drive = state.map(|_| machine.drive().clone());
        let keeper = self.disk.insert(&mut machine, opened, is_played)?;
        // The state's files stay open, on the disk as it is now.
        if let Some(mut drive) = saved_drive {
            drive.take_disk_from(machine.drive());
            *machine.drive() = drive;
        }
        machine.drive().set_shelf(games::on_shelf);
        let mut start =
            Start { last_frame: self.headless.last_frame(&machine), ..Start::of(machine) };
        let file = program.as_ref().map(|(file, _)| *file).or(state);
        start.name = file.and_then(Path::file_name).map(|name| name.to_string_lossy().into());
        if let Some((_, source)) = program {
            if is_played {
                start.hint = games::recognise(&source.program).map(|game| game.hint().into());
            }
            start.map = Some(Rc::new(source.map));
        } else if state.is_some() {
            start.map = Some(Rc::new(SourceMap::of_program(&start.machine.program())));
        }
        Ok((start, keeper))
    }

    /// `--png game.bas`, with the picture's name forgotten, must not cost the user a program.
    fn protect_files(&self) -> Result<()> {
        let real = |path: &Path| {
            atomic::real_path(path).ok().filter(|real| real.is_file() || !path.exists())
        };
        let inputs = [
            (&self.file, "the program itself"),
            (&self.input, "the input script"),
            (&self.state.load_state, "the state to go on from"),
            (&self.play.settings, "the settings file"),
            (&self.disk.disk, "the disk"),
            (&self.machine.charset, "the character set"),
        ];
        let mut roles = HashMap::new();
        for (path, role) in inputs {
            if let Some(path) = path.as_deref().and_then(real) {
                roles.entry(path).or_insert(role);
            }
        }
        for output in self.headless.outputs().chain(self.play.record.as_deref()) {
            ensure!(output != Path::new("-"), "results go to files; for stdout, write /dev/stdout");
            let Some(path) = real(output) else { continue };
            let is_program =
                output.is_file() && PROGRAMS.contains(&input::extension(output).as_str());
            let role = roles.insert(path, "named for two results");
            if let Some(role) = role.or(is_program.then_some("a program")) {
                bail!("{output:?} is {role}; write to another file");
            }
        }
        Ok(())
    }
}
