//! The command line: which command was asked for, and how a failure is told.

mod build;
mod check;
mod crunch;
mod debug;
mod disk;
mod expand;
mod games;
mod headless;
mod limit;
mod list;
mod output;
mod pack;
mod play;
mod profile;
mod run;
mod setup;
mod soak;
mod source;
mod studio;
mod test;

use anyhow::Result;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use std::path::Path;
use std::process::ExitCode;

use crate::host::process::tell;

/// The exit code for a bad call or a bad file.
const BAD_CALL: u8 = 2;
/// The letters that may be wrong in a mistyped command.
const MOST_SLIPS: usize = 2;

/// It fits a screen. `--help-all`, and each command's own help, are clap's.
const SHORT_HELP: &str = "\
plus4                          the READY prompt; F10 opens the keys and the menu
plus4 breakout                 play a built-in game; `plus4 games` names them
plus4 game.bas                 run a .bas, .p4b, .prg, .d64, .d81 or .t64 file
plus4 game.p4b --watch         and restart it at every save
plus4 game.bas --headless      run with no window, and print the last screen
plus4 build game.bas -o g.prg  make a file for a real machine

A Commodore Plus/4 for BASIC 3.5 that needs no Commodore ROM.
Usage: plus4 [FILE] [OPTIONS], or plus4 COMMAND

Options
  --terminal       play in this terminal   --disk PATH     a folder or image
  --full-screen    fill the screen         --model c16     a C16
  --scale N        the window's size       --ntsc          the American model
  --speed X        2, 0.5 or max           --record FILE   keep the game's keys
  --mouse          steer with the mouse    --input FILE    replay them

Commands
  Write   studio, check, list, debug, profile
  Test    test, soak
  Share   crunch, expand, build, pack

`plus4 --help-all` has every option, and `plus4 help COMMAND` a command's.";

#[derive(Parser)]
#[command(name = "plus4", version, about, args_conflicts_with_subcommands = true)]
#[command(override_help = SHORT_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print every command and option
    #[arg(long)]
    help_all: bool,
    #[command(flatten)]
    run: run::Options,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Name the games that are built in
    Games,
    /// Print a program as text, or a disk's directory
    List(list::Options),
    /// Write a program as a .prg file or onto a disk image, for a real machine or an emulator
    Build(build::Options),
    /// Find mistakes without running, and measure lines for the BASIC 10Liner Contest
    Check(check::Options),
    /// Run listings with their input scripts, and compare the screens with snapshots
    Test(test::Options),
    /// Play a program many times at random, and write a script for each error that it has
    Soak(soak::Options),
    /// Show how much of a real machine's time each line takes
    Profile(profile::Options),
    /// Write an entry for the BASIC 10Liner Contest as a ZIP
    Pack(pack::Options),
    /// Pack a source or listing into short lines, and try that it still behaves the same
    Crunch(crunch::Options),
    /// Turn a listing into readable .p4b source
    Expand(expand::Options),
    /// Step through a program, forwards and backwards
    Debug(debug::Options),
    /// Write a game in the browser, beside the running machine
    Studio(studio::Options),
    /// Print a completion script for a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs the `plus4` command with this process's arguments. It is public only for the binary's sake.
#[doc(hidden)]
pub fn run_cli() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => dispatch(cli).map_err(|error| format!("plus4: {error:#}")),
        Err(error) if error.use_stderr() => Err(explain(error).to_string()),
        Err(help) => help.exit(),
    };
    outcome.unwrap_or_else(|message| {
        tell(&message);
        ExitCode::from(BAD_CALL)
    })
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let done = |()| ExitCode::SUCCESS;
    match cli.command {
        None if cli.help_all => {
            let all = Cli::command().override_help(None).render_long_help();
            output::print(&all.to_string()).map(done)
        }
        None => run::run(cli.run),
        Some(Command::Games) => games::run().map(done),
        Some(Command::List(options)) => list::run(options).map(done),
        Some(Command::Build(options)) => build::run(options).map(done),
        Some(Command::Check(options)) => check::run(options),
        Some(Command::Test(options)) => test::run(options),
        Some(Command::Soak(options)) => soak::run(options),
        Some(Command::Profile(options)) => profile::run(options),
        Some(Command::Pack(options)) => pack::run(options),
        Some(Command::Crunch(options)) => crunch::run(options),
        Some(Command::Expand(options)) => expand::run(options),
        Some(Command::Debug(options)) => debug::run(options),
        Some(Command::Studio(options)) => studio::run(options),
        Some(Command::Completions { shell }) => completions(shell).map(done),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    // clap_complete panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "plus4", &mut script);
    output::print(&String::from_utf8(script)?)
}

/// clap takes `plus4 chek game.bas` for a file and a stray word; say what was probably meant.
fn explain(error: clap::Error) -> clap::Error {
    if !matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict) {
        return error;
    }
    let advice = "to run a program, give only its file; for anything else, put the command first";
    let is_misplaced = error.get(ContextKind::InvalidSubcommand).is_some();
    let misplaced = || is_misplaced.then(|| Cli::command().error(error.kind(), advice));
    mistyped_command().or_else(misplaced).unwrap_or(error)
}

/// The error for a first argument that is no file but resembles a command.
fn mistyped_command() -> Option<clap::Error> {
    let word = std::env::args_os().nth(1)?;
    let commands = Command::augment_subcommands(clap::Command::new("plus4"));
    // clap alone would take `run` for `crunch`.
    let is_near = |command: &clap::Command| {
        strsim::damerau_levenshtein(command.get_name(), &word.to_string_lossy()) <= MOST_SLIPS
    };
    if Path::new(&word).exists() || !commands.get_subcommands().any(is_near) {
        return None;
    }
    commands
        .try_get_matches_from(["plus4".into(), word])
        .err()
        .filter(|error| error.get(ContextKind::SuggestedSubcommand).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_help_fits_a_screen_and_agrees_with_the_command_line() {
        assert!(SHORT_HELP.lines().count() < 24 && SHORT_HELP.lines().all(|row| row.len() <= 80));
        let cli = Cli::command();
        let words = || SHORT_HELP.split(|it: char| !it.is_alphabetic() && it != '-');
        for flag in words().filter_map(|word| word.strip_prefix("--")) {
            assert!(cli.get_arguments().any(|known| known.get_long() == Some(flag)), "{flag}");
        }
        for command in cli.get_subcommands().map(clap::Command::get_name) {
            assert!(command == "completions" || words().any(|word| word == command), "{command}");
        }
    }
}
