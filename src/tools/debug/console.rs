//! Carries out a typed command: text in, text out.

use super::breakpoints::Probe;
use super::command::{Command, help};
use super::subject;
use super::{Debugger, Location, Motion, Patience, Position, Reason, Stop, Subject, Write};
use crate::formats::diagnostic::printable;
use crate::tools::condition::Formula;
use crate::tools::profile::RowCost;
use crate::tools::report::{clipped, framed};
use crate::tools::script;

/// The rows that `list` shows on either side.
const CONTEXT: usize = 5;
const BYTES_IN_ROW: usize = 16;

impl Debugger {
    /// What a command prints, or why it is refused.
    pub fn execute(&mut self, line: &str, patience: Patience) -> Result<String, String> {
        let (command, name, untrimmed) = Command::read(line)?;
        let rest = untrimmed.trim();
        let arguments = command.arguments();
        let is_needed = arguments.starts_with(|c: char| c.is_ascii_uppercase());
        if is_needed && rest.is_empty()
            || arguments.is_empty() && !rest.is_empty() && command != Command::Help
        {
            return Err(format!("write `{}`", format!("{name} {arguments}").trim_end()));
        }
        match command {
            Command::Break | Command::BreakOnce => {
                self.add_breakpoint(rest).map(|_| self.added(command == Command::BreakOnce))
            }
            Command::Watch => self.watch(rest).map(|_| self.added(false)),
            Command::Catch => {
                self.catch_errors();
                Ok(self.added(false))
            }
            Command::Delete => {
                let ids = self.chosen_breakpoints(rest)?;
                self.probes.retain(|probe| !ids.contains(&probe.breakpoint.id));
                Ok(String::new())
            }
            Command::Enable(is_enabled) => {
                let ids = self.chosen_breakpoints(rest)?;
                let chosen = self.probes.iter_mut().filter(|it| ids.contains(&it.breakpoint.id));
                chosen.for_each(|probe| probe.is_enabled = is_enabled);
                Ok(String::new())
            }
            Command::Go(motion) => self.repeat(motion, rest, patience),
            Command::Run => {
                self.now = self.timeline.checkpoint(|_| false);
                self.repeat(Motion::Continue, "", patience)
            }
            Command::Until => {
                let id = self.add_breakpoint(rest)?;
                let told = self.repeat(Motion::Continue, "", patience);
                self.delete(id);
                told
            }
            Command::Time => {
                let seconds = rest.parse().ok().filter(|seconds: &f64| *seconds >= 0.0);
                let frame =
                    seconds.ok_or("give a number of seconds")? * self.machine().frames_per_second();
                self.repeat(Motion::ToFrame(frame.ceil() as u64), "", patience)
            }
            Command::Print => self.evaluate(rest).map(|it| format!("{} = {it}\n", printable(rest))),
            Command::Display => self.display(rest),
            Command::Undisplay => {
                let ids = chosen(rest, "display", self.displays.iter().map(|it| it.0).collect())?;
                self.displays.retain(|display| !ids.contains(&display.0));
                Ok(String::new())
            }
            Command::Examine => self.examine(rest),
            Command::Here => Ok(located(&self.position())),
            Command::Info => self.info(rest),
            Command::Variables => self.info("variables"),
            Command::Stack => self.info("stack"),
            Command::Why => self.explain(rest, patience),
            Command::List => self.list(rest),
            Command::Screen => Ok(framed(&self.machine().screen_text())),
            Command::Action => {
                let gdb_word = ["var ", "variable "].iter().find_map(|it| rest.strip_prefix(it));
                let gdb_word =
                    gdb_word.filter(|it| name == "set" && !it.trim_start().starts_with('='));
                let text = gdb_word.map_or(format!("{name}{untrimmed}"), |it| format!("set {it}"));
                let action = script::action(&text, &self.map).map_err(|error| {
                    let help = error.0.help.iter().map(|help| format!("; {help}"));
                    error.0.message.clone() + &help.collect::<String>()
                })?;
                self.perform(action).map(|()| String::new())
            }
            Command::Help => Ok(help()),
            Command::Quit => Ok(String::new()),
        }
    }

    /// Why the debugger has stopped, and where it is.
    pub fn told(&self, stop: &Stop) -> String {
        let message: String = stop.message.lines().map(|line| format!("{line}\n")).collect();
        let displays: String = self.displays.iter().map(|it| self.displayed(it)).collect();
        message + &located(&self.position()) + &displays
    }

    fn added(&mut self, is_temporary: bool) -> String {
        let Some(probe) = self.probes.last_mut() else { return String::new() };
        probe.is_temporary = is_temporary;
        format!("{}: {}\n", probe.breakpoint.id, probe.breakpoint.description)
    }

    fn chosen_breakpoints(&self, words: &str) -> Result<Vec<u32>, String> {
        chosen(words, "breakpoint", self.probes.iter().map(|it| it.breakpoint.id).collect())
    }

    fn display(&mut self, text: &str) -> Result<String, String> {
        // A mistake is refused now. An error in working it out may pass.
        Formula::parse(&text.replace("()", "(0)"), &self.map)?;
        self.last_id += 1;
        let display = (self.last_id, text.to_owned());
        self.displays.push(display.clone());
        Ok(self.displayed(&display))
    }

    fn displayed(&self, (id, text): &(u32, String)) -> String {
        format!("{id}: {} = {}\n", printable(text), self.evaluate(text).unwrap_or_else(|why| why))
    }

    /// Reads `ADDRESS` or `/COUNT ADDRESS`. gdb's letters for a format can follow the count.
    fn examine(&self, text: &str) -> Result<String, String> {
        const USAGE: &str = "write `x ADDRESS` or `x/COUNT ADDRESS`";
        let (count, address) = match text.strip_prefix('/') {
            Some(text) => text.split_once(char::is_whitespace).ok_or(USAGE)?,
            None => ("", text),
        };
        let count = match count.trim_end_matches(char::is_alphabetic) {
            "" => BYTES_IN_ROW,
            digits => digits.parse().map_err(|_| USAGE)?,
        };
        let first = subject::number(address, self.machine(), &self.map)?;
        let addresses: Vec<u16> = (first..=u16::MAX).take(count).collect();
        let row = |row: &[u16]| {
            let bytes: String =
                row.iter().map(|&at| format!(" {:02x}", self.machine().peek(at))).collect();
            format!("{0:>5} ${0:04x}:{bytes}\n", row[0])
        };
        Ok(addresses.chunks(BYTES_IN_ROW).map(row).collect())
    }

    fn repeat(
        &mut self,
        motion: Motion,
        count: &str,
        patience: Patience,
    ) -> Result<String, String> {
        let count = if count.is_empty() { Some(1) } else { count.parse().ok() };
        let count: u64 =
            count.filter(|&count| count > 0).ok_or("give a number of times, from 1")?;
        let is_in_subroutine = self.stack().iter().any(|frame| frame.kind == "gosub");
        if matches!(motion, Motion::Finish | Motion::FinishBack) && !is_in_subroutine {
            return Err("no GOSUB is open".into());
        }
        let expected = match motion {
            Motion::Continue | Motion::ContinueBack => Reason::Breakpoint,
            _ => Reason::Arrived,
        };
        let mut stop = self.go(motion, patience);
        for _ in 1..count {
            if stop.reason != expected || !patience() {
                break;
            }
            stop = self.go(motion, patience);
        }
        Ok(self.told(&stop))
    }

    fn info(&self, what: &str) -> Result<String, String> {
        let is = |names: &[&str]| names.iter().any(|name| name.starts_with(&what.to_lowercase()));
        let (lines, otherwise): (Vec<String>, _) = if is(&["breakpoints", "watchpoints"]) {
            let listed = |Probe { breakpoint, is_enabled, .. }: &Probe| {
                let state = if *is_enabled { "" } else { " (disabled)" };
                format!("{}: {}{state}\n", breakpoint.id, breakpoint.description)
            };
            (self.probes.iter().map(listed).collect(), "No breakpoints.\n")
        } else if is(&["variables", "vars", "locals"]) {
            let all = self.variables().into_iter();
            (all.map(|it| format!("{} = {}\n", it.name, it.value)).collect(), "No variables.\n")
        } else if is(&["stack"]) {
            let frames = (1..).zip(self.stack());
            let frames = frames.map(|(n, it)| format!("#{n}  {}, in {}\n", it.text, it.site.place));
            let here = self.position().site.map(|site| format!("#0  {}\n", site.place));
            (here.into_iter().chain(frames).collect(), "No FOR, DO or GOSUB is open.\n")
        } else if is(&["line", "frame"]) {
            (vec![located(&self.position())], "")
        } else {
            return Err("write `info breakpoints`, `info variables` or `info stack`".into());
        };
        Ok(if lines.is_empty() { otherwise.into() } else { lines.concat() })
    }

    fn explain(&self, text: &str, patience: Patience) -> Result<String, String> {
        let subject = Subject::parse(text, self.machine(), &self.map)?;
        let writes = self.why(&subject, patience)?;
        if writes.is_empty() {
            let name = printable(&subject.name());
            return Ok(format!("Nothing has written {name} since the start.\n"));
        }
        let explained = |write: &Write| {
            let site = write.position.site.as_ref().filter(|_| write.writer.is_none());
            format!("{write}\n{}", site.map(Location::quoted).unwrap_or_default())
        };
        Ok(writes.iter().map(explained).collect())
    }

    fn list(&self, place: &str) -> Result<String, String> {
        let here = self.position().site.and_then(|site| site.row);
        let middle = match place {
            "" => here,
            _ => self.map.excerpt(self.map.find(place)?.address).map(|excerpt| excerpt.line),
        };
        let rows = self.times().rows;
        let middle = rows.iter().position(|it| Some(it.row) == middle).unwrap_or(0);
        let shown = &rows[middle.saturating_sub(CONTEXT)..rows.len().min(middle + CONTEXT + 1)];
        let row = |it: &RowCost| {
            let mark = if Some(it.row) == here { "=>" } else { "  " };
            let number = if self.map.is_source() { format!("{:>4}  ", it.row) } else { " ".into() };
            format!("{}\n", format!("{mark}{number}{}", clipped(&it.cost.text, 0).0).trim_end())
        };
        Ok(shown.iter().map(row).collect())
    }
}

/// Those of `all` that the words name or, with no words, all of them.
fn chosen(words: &str, noun: &str, all: Vec<u32>) -> Result<Vec<u32>, String> {
    let id = |word: &str| {
        let id = word.parse().ok().filter(|id| all.contains(id));
        id.ok_or_else(|| format!("there is no {noun} {}", printable(word)))
    };
    if words.is_empty() { Ok(all) } else { words.split_whitespace().map(id).collect() }
}

fn located(position: &Position) -> String {
    let located = |site: &Location| {
        format!("{}, at {:.2} s\n{}", site.place, position.seconds, site.quoted())
    };
    position.site.as_ref().map(located).unwrap_or_default()
}
