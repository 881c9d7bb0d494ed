//! The debugger's commands and their names, which follow gdb's.

use super::Motion;
use crate::formats::diagnostic::printable;
use crate::tools::report::clipped;
use crate::tools::source::nearest;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Break,
    BreakOnce,
    Watch,
    Catch,
    Delete,
    Enable(bool),
    Go(Motion),
    Run,
    Until,
    Time,
    Print,
    Display,
    Undisplay,
    Examine,
    Here,
    Info,
    Variables,
    Stack,
    Why,
    List,
    Screen,
    /// One of a script's.
    Action,
    Help,
    Quit,
}

/// Each command's names, its arguments and what it does.
#[rustfmt::skip]
const COMMANDS: &[(Command, &str, &str, &str)] = &[
    (Command::Break, "break b", "[PLACE] [if CONDITION]", "stop at a line, label or row, or when a condition comes true"),
    (Command::BreakOnce, "tbreak", "...", "the same, only once"),
    (Command::Watch, "watch", "WHAT", "stop when an expression, an address or `cell COLUMN,ROW` changes"),
    (Command::Catch, "catch", "", "stop at errors that a TRAP takes"),
    (Command::Delete, "delete d", "[N...]", "delete some breakpoints and watches, or all"),
    (Command::Enable(false), "disable", "[N...]", "keep them, but pass over them"),
    (Command::Enable(true), "enable", "[N...]", "stop at them again"),
    (Command::Go(Motion::Step), "step s", "[N]", "run one statement"),
    (Command::Go(Motion::Next), "next n", "[N]", "the same, with any subroutine that it calls"),
    (Command::Go(Motion::Finish), "finish", "", "run until the subroutine has returned"),
    (Command::Go(Motion::Continue), "continue c", "[N]", "run to the next breakpoint"),
    (Command::Until, "until u advance", "PLACE", "run to a place"),
    (Command::Go(Motion::StepBack), "reverse-step rs back", "[N]", "these four go backwards"),
    (Command::Go(Motion::NextBack), "reverse-next rn", "[N]", ""),
    (Command::Go(Motion::FinishBack), "reverse-finish", "", ""),
    (Command::Go(Motion::ContinueBack), "reverse-continue rc", "[N]", ""),
    (Command::Go(Motion::Start), "start", "", "go to the first statement"),
    (Command::Run, "run r", "", "go to the start, and continue"),
    (Command::Time, "time", "SECONDS", "go to a time in the run"),
    (Command::Print, "print p ?", "EXPRESSION", "show a value; `a()` is a whole array"),
    (Command::Display, "display", "EXPRESSION", "show it at every stop"),
    (Command::Undisplay, "undisplay", "[N...]", "no longer show some of those, or any"),
    (Command::Examine, "x", "[/N] ADDRESS", "show 16 bytes of memory, or N"),
    (Command::Here, "frame f", "", "show where the run stands"),
    (Command::Variables, "variables vars", "", "show all variables"),
    (Command::Stack, "backtrace bt where stack", "", "show the open FORs, DOs and GOSUBs"),
    (Command::Info, "info i", "[WHAT]", "show breakpoints, variables or the stack"),
    (Command::Why, "why", "WHAT", "name what last wrote a variable, an address or `cell COLUMN,ROW`"),
    (Command::List, "list l", "[PLACE]", "show the rows round here"),
    (Command::Screen, "screen", "", "show the text screen"),
    (Command::Action, "set poke seed", "...", "change the machine, as a script does"),
    (Command::Action, "joy1 joy2 press release type", "...", "give it input, as a script does"),
    (Command::Help, "help h", "", "show this"),
    (Command::Quit, "quit q exit", "", ""),
];

impl Command {
    /// The command that a line starts with, its full name, and the rest of the line. Any start of
    /// a name will do that no other command shares.
    pub fn read(line: &str) -> Result<(Self, &'static str, &str), String> {
        let line = line.trim_start();
        let ends_word = |c: char| c.is_whitespace() || "/(".contains(c);
        let end = if line.starts_with(['?', '/', '(']) { Some(1) } else { line.find(ends_word) };
        let (word, rest) = line.split_at(end.unwrap_or(line.len()));
        let word = word.to_lowercase();
        let all = || COMMANDS.iter().flat_map(|it| it.1.split(' ').map(|name| (it.0, name)));
        let mut found: Vec<_> = all().filter(|it| it.1 == word).collect();
        if found.is_empty() {
            found = all().filter(|it| it.1.starts_with(&word)).collect();
            found.dedup_by(|a, b| a.0 == b.0 && a.0 != Self::Action);
        }
        match found[..] {
            [(Self::Action, name)] => Ok((Self::Action, name, rest)),
            [(command, _)] => Ok((command, command.names().next().unwrap_or_default(), rest)),
            [] => {
                let guess = nearest(&word, all().map(|it| it.1));
                let help =
                    guess.map_or("`help` lists them".into(), |it| format!("did you mean `{it}`?"));
                Err(format!("there is no command `{}`; {help}", clipped(&printable(&word), 0).0))
            }
            _ => {
                let names: Vec<_> = found.iter().map(|it| it.1).collect();
                Err(format!("`{word}` could be {}", names.join(" or ")))
            }
        }
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        COMMANDS.iter().filter(move |it| it.0 == self).flat_map(|it| it.1.split(' '))
    }

    /// As `help` shows them: in brackets if they can be left out.
    pub fn arguments(self) -> &'static str {
        COMMANDS.iter().find(|it| it.0 == self).map_or("", |it| it.2)
    }
}

pub fn help() -> String {
    let line = |&(_, names, arguments, meaning): &(Command, &str, &str, &str)| {
        let usage = format!("{} {arguments}", names.replace(' ', ", "));
        format!("{}\n", format!("{usage:<37} {meaning}").trim_end())
    };
    COMMANDS.iter().map(line).collect()
}
