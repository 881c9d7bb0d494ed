//! Carries out a typed command: text in, text out.

use super::command::{Command, help};
use super::{Debugger, Motion, Patience, Position, Reason, Site, Stop, Subject, Write};
use crate::formats::diagnostic::printable;
use crate::tools::report::{clipped, framed};
use crate::tools::script;

/// The rows that `list` shows on either side.
const CONTEXT: usize = 5;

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
            Command::Delete => self.delete_all(rest),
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
        message + &located(&self.position())
    }

    fn added(&mut self, is_temporary: bool) -> String {
        let Some(probe) = self.probes.last_mut() else { return String::new() };
        probe.is_temporary = is_temporary;
        format!("{}: {}\n", probe.breakpoint.id, probe.breakpoint.description)
    }

    fn delete_all(&mut self, ids: &str) -> Result<String, String> {
        if ids.is_empty() {
            self.probes.clear();
        }
        for id in ids.split_whitespace() {
            if !id.parse().is_ok_and(|id| self.delete(id)) {
                return Err(format!("there is no breakpoint {}", printable(id)));
            }
        }
        Ok(String::new())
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
            let all = self.breakpoints().into_iter();
            (
                all.map(|it| format!("{}: {}\n", it.id, it.description)).collect(),
                "No breakpoints.\n",
            )
        } else if is(&["variables", "vars", "locals"]) {
            let all = self.variables().into_iter();
            (all.map(|it| format!("{} = {}\n", it.name, it.value)).collect(), "No variables.\n")
        } else if is(&["stack"]) {
            let frames = (1..).zip(self.stack());
            let frames = frames.map(|(n, it)| format!("#{n}  {}, in {}\n", it.text, it.site.place));
            let here = self.position().site.map(|site| format!("#0  {}\n", site.place));
            (here.into_iter().chain(frames).collect(), "No FOR, DO or GOSUB is open.\n")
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
            format!("{write}\n{}", site.map(Site::quoted).unwrap_or_default())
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
        let row = |it: &crate::tools::profile::RowCost| {
            let mark = if Some(it.row) == here { "=>" } else { "  " };
            let number = if self.map.is_source() { format!("{:>4}  ", it.row) } else { " ".into() };
            format!("{}\n", format!("{mark}{number}{}", clipped(&it.cost.text, 0).0).trim_end())
        };
        Ok(shown.iter().map(row).collect())
    }
}

fn located(position: &Position) -> String {
    let located =
        |site: &Site| format!("{}, at {:.2} s\n{}", site.place, position.seconds, site.quoted());
    position.site.as_ref().map(located).unwrap_or_default()
}
