//! `plus4 debug FILE`: the debugger's commands, from a terminal or a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use rustyline::{DefaultEditor, error::ReadlineError};

use super::headless::input_text;
use super::limit;
use super::output::{self, counted};
use super::setup::{MachineOptions, StateOptions};
use super::source::{SourceOptions, refusal};
use crate::host::process::tell;
use crate::tools::debug::{Command, Debugger, Motion};
use crate::tools::script::{self, default_limit, limit_after};

/// In bytes.
const LONGEST_COMMAND: usize = 1 << 16;
/// How `soak` heads a script that stops in a hang, which raises no error to open at.
const HANG: &str = "# the program hangs";

#[derive(clap::Args)]
#[command(
    after_help = "Commands come from the terminal or a pipe. They are gdb's, and `help` lists them."
)]
pub struct Options {
    /// A listing, .p4b, .prg or .p00 file, a .d64, .d81 or .t64 image, or a .state
    file: PathBuf,
    /// An input script that plays the program; if it leads to an error, the debugger opens there
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Stop each `continue` after this many emulated seconds [default: 600]
    #[arg(long, value_name = "S", value_parser = limit::seconds)]
    seconds: Option<f64>,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    state: StateOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let (machine, map) = options.state.open(&options.file, &options.source, &options.machine)?;
    let script = options.input.as_deref().map(input_text).transpose()?.unwrap_or_default();
    let name = options.input.as_deref().map(output::shown).unwrap_or_default();
    let events = script::read(&script, &map).map_err(|error| refusal(&name, error))?;
    let limit =
        options.seconds.map_or(default_limit(&events, &machine), |it| limit_after(it, &machine));
    let mut debugger = Debugger::new(machine, &map, events, limit);

    let (is_interactive, is_interrupted) =
        (io::stdin().is_terminal(), Arc::new(AtomicBool::new(false)));
    let settings = rustyline::Config::builder().auto_add_history(true).build();
    let mut editor = is_interactive.then(|| DefaultEditor::with_config(settings)).transpose()?;
    if is_interactive {
        signal_hook::flag::register(signal_hook::consts::SIGINT, is_interrupted.clone())?;
        output::print(
            "`help` lists the commands. Ctrl+C interrupts one, and Return repeats a step.\n",
        )?;
    }
    let patience = &mut || !is_interrupted.load(Ordering::Relaxed);
    let stop = match options.input {
        Some(_) if script.starts_with(HANG) => debugger.go(Motion::Continue, patience),
        Some(_) => debugger.open_at_error(patience),
        None => debugger.go(Motion::Start, patience),
    };
    output::print(&debugger.told(&stop))?;

    let (mut repeated, mut refused) = (String::new(), 0);
    while let Some(mut line) = editor.as_mut().map_or_else(piped_line, typed_line)? {
        if line.trim().is_empty() {
            line.clone_from(&repeated);
        }
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        repeated = match Command::read(&line) {
            Ok((Command::Quit, ..)) => break,
            Ok((Command::Go(_), ..)) if is_interactive => line.clone(),
            _ => String::new(),
        };
        is_interrupted.store(false, Ordering::Relaxed);
        match debugger.execute(&line, patience) {
            Ok(told) => output::print(&told)?,
            Err(why) => {
                refused += 1;
                tell(&format!("error: {why}"));
            }
        }
    }
    ensure!(
        is_interactive || refused == 0,
        "{} could not be carried out",
        counted(refused, "command")
    );
    Ok(ExitCode::SUCCESS)
}

/// `None` after Ctrl+D. Ctrl+C only drops what has been typed.
fn typed_line(editor: &mut DefaultEditor) -> Result<Option<String>> {
    loop {
        match editor.readline("(plus4) ") {
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(None),
            line => return line.map(Some).context("cannot read a command"),
        }
    }
}

/// `None` at the end of the input.
fn piped_line() -> Result<Option<String>> {
    let (mut stdin, mut bytes) = (io::stdin().lock().take(LONGEST_COMMAND as u64), Vec::new());
    let length = stdin.read_until(b'\n', &mut bytes).context("cannot read a command")?;
    ensure!(length < LONGEST_COMMAND, "a command can have at most {LONGEST_COMMAND} bytes");
    let line = encoding_rs::UTF_8.decode(&bytes).0;
    Ok((length > 0).then(|| line.trim_end_matches(['\r', '\n']).into()))
}
