//! `plus4 [FILE]`: run a program, or sit at the prompt.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::disk::{DiskOptions, Keeper};
use super::headless::{self, HeadlessOptions};
use super::play::{self, PlayOptions, Program};
use super::setup::{self, MachineOptions};
use super::source::{self, Source, SourceOptions};
use crate::host::play::keys::HOTKEYS;
use crate::host::{atomic, input};
use crate::machine::Machine;

const PROGRAMS: [&str; 6] = ["bas", "prg", "p00", "t64", "d64", "d81"];

#[derive(clap::Args)]
#[command(after_help = format!("Keys while playing:\n  {}", HOTKEYS.replace('\n', " ")))]
pub struct Options {
    /// The program to run, or the name of a built-in game; without one, plus4 opens at the READY prompt
    file: Option<PathBuf>,
    /// An input script, with events such as `frame 50 joy1 fire` or `idle type run{return}`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    disk: DiskOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    headless: HeadlessOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    options.protect_files()?;
    let file = options.file.as_deref();
    let source = file.map(|file| source::open(file, &options.source)).transpose();
    let launched = source.and_then(|source| options.launch(source));
    let ((mut machine, mut keeper), refusal) = match launched {
        Ok(launched) => (launched, None),
        // The next save may mend it.
        Err(error) if options.play.watch && file.is_some_and(Path::is_file) => {
            (options.launch(None)?, Some(error))
        }
        Err(error) => return Err(error),
    };
    let script = options.input.as_deref().map(setup::read_script).transpose()?.unwrap_or_default();
    if options.headless.headless {
        return headless::run(&options.headless, &mut machine, script, &mut keeper);
    }
    let launch =
        &|| options.launch(file.map(|file| source::read(file, &options.source)).transpose()?);
    let program = Program { file, machine, keeper, script, refusal, launch };
    play::run(&options.play, &options.headless, program)
}

impl Options {
    /// A machine that is about to run the program, with its disk in the drive.
    fn launch(&self, source: Option<Source>) -> Result<(Machine, Keeper)> {
        let mut machine = self.machine.machine(source.as_ref())?;
        let program = self.file.as_deref().zip(source.as_ref());
        let keeper = self.disk.insert(&mut machine, program, !self.headless.headless)?;
        Ok((machine, keeper))
    }

    /// `--png game.bas`, with the picture's name forgotten, must not cost the user a program.
    fn protect_files(&self) -> Result<()> {
        let real = |path: &Path| {
            atomic::real_path(path).ok().filter(|real| real.is_file() || !path.exists())
        };
        let inputs = [
            (&self.file, "the program itself"),
            (&self.input, "the input script"),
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
