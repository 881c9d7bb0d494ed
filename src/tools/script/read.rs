//! Reads an input script, or points at its first mistake.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::{Action, DIRECTIONS, Event, HIGHEST_SEED, JIFFIES_PER_DAY, Region, Trigger};
use crate::formats::{Diagnostic, ReadError, notation};
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::ted::{Key, Port, Stick};

const MOST_SNAPSHOTS: usize = 1000;
/// Word processors curl them.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub fn parse(text: &str) -> Result<Vec<Event>, ReadError> {
    let text = text.trim_end_matches('\u{1A}').replace("\r\n", "\n");
    let (rows, mut names) = ((1..).zip(text.split(['\n', '\r'])), HashSet::new());
    rows.filter(|(_, row)| !row.trim().is_empty() && !row.trim_start().starts_with('#'))
        .map(|(number, row)| Row { number, text: row, word: 0..0, names: &mut names }.event())
        .collect()
}

struct Row<'a> {
    number: usize,
    text: &'a str,
    /// The word last taken.
    word: Range<usize>,
    /// Those of the snapshots so far.
    names: &'a mut HashSet<String>,
}

impl Row<'_> {
    fn event(&mut self) -> Result<Event, ReadError> {
        let event = Event { trigger: self.trigger()?, action: self.action()? };
        match self.next_word() {
            word if word.is_empty() || word.starts_with('#') => Ok(event),
            _ => Err(self.expected("the end of the line", "put each event on a line of its own")),
        }
    }

    fn trigger(&mut self) -> Result<Trigger, ReadError> {
        match self.next_word().as_str() {
            "step" => self.count().map(Trigger::Step),
            "frame" => self.count().map(Trigger::Frame),
            "idle" => Ok(Trigger::Idle),
            "after" => self.count().map(Trigger::After),
            "text" => self.quoted().map(Trigger::Text),
            "line" => Ok(Trigger::Line {
                number: self.within("a line number", 0..=u16::MAX)?,
                pass: if self.accept(&["pass"]) { self.count()? } else { 1 },
            }),
            // What is not a player's move needs no trigger.
            "seed" | "clock" | "snapshot" | "mask" => {
                self.word = 0..0;
                Ok(Trigger::After(0))
            }
            _ => {
                let help = "start with `step N`, `frame N`, `after N`, `idle`, `text \"...\"` \
                            or `line N`";
                Err(self.expected("a trigger", help))
            }
        }
    }

    fn action(&mut self) -> Result<Action, ReadError> {
        match self.next_word().as_str() {
            "joy1" => Ok(Action::Joystick(Port::One, self.stick()?)),
            "joy2" => Ok(Action::Joystick(Port::Two, self.stick()?)),
            "press" => Ok(Action::Key(self.key()?, true)),
            "release" => Ok(Action::Key(self.key()?, false)),
            "type" => self.keys().map(Action::Type),
            "seed" => self.within("a seed", 1..=HIGHEST_SEED).map(Action::Seed),
            "clock" => self.within("a value of TI", 0..=JIFFIES_PER_DAY - 1).map(Action::Clock),
            "snapshot" => self.name().map(Action::Snapshot),
            "mask" if self.accept(&["none"]) => Ok(Action::Mask(None)),
            "mask" => Ok(Action::Mask(Some(self.region()?))),
            "stop" => Ok(Action::Stop),
            _ => {
                let help =
                    "use joy1, joy2, press, release, type, seed, clock, snapshot, mask or stop";
                Err(self.expected("an action", help))
            }
        }
    }

    fn count(&mut self) -> Result<u64, ReadError> {
        let count = self.next_word().parse();
        count.map_err(|_| self.expected("a whole number", "write digits only, as in `frame 500`"))
    }

    fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, ReadError>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let number = self.next_word().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            self.expected(what, &format!("write a whole number from {least} to {most}"))
        })
    }

    fn quoted(&mut self) -> Result<String, ReadError> {
        self.next_word();
        let inside = self.text[self.word.start..].strip_prefix(QUOTES);
        let fits = |text: &str| (1..=COLUMNS.into()).contains(&text.chars().count());
        match inside.and_then(|inside| inside.split_once(QUOTES)) {
            Some((text, rest)) if fits(text) && !text.contains(char::is_control) => {
                self.word.end = self.text.len() - rest.len();
                Ok(text.to_lowercase())
            }
            _ => {
                let help = "put 1 to 40 characters in quotes, as in `text \"game over\" stop`";
                Err(self.expected("some text", help))
            }
        }
    }

    fn name(&mut self) -> Result<String, ReadError> {
        let name = self.next_word();
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
            Err(self.expected("a name", "use letters, digits and - _ . as in `snapshot level-2`"))
        } else if !self.names.insert(name.clone()) {
            Err(self.expected("a new name", "an earlier snapshot has this one"))
        } else if self.names.len() > MOST_SNAPSHOTS {
            let help = format!("a script can take {MOST_SNAPSHOTS}; split it");
            Err(self.expected("no more snapshots", &help))
        } else {
            Ok(name)
        }
    }

    fn region(&mut self) -> Result<Region, ReadError> {
        let rows = self.accept(&["row", "rows"]).then(|| self.cells(ROWS)).transpose()?;
        let columns =
            self.accept(&["column", "columns"]).then(|| self.cells(COLUMNS)).transpose()?;
        if rows.is_none() && columns.is_none() {
            self.next_word();
            let help = "write `mask row 0`, `mask rows 0-1 columns 30-39` or `mask none`";
            return Err(self.expected("a region", help));
        }
        Ok(Region {
            rows: rows.unwrap_or(0..=ROWS - 1),
            columns: columns.unwrap_or(0..=COLUMNS - 1),
        })
    }

    /// `3` or `3-7`.
    fn cells(&mut self, count: u8) -> Result<RangeInclusive<u8>, ReadError> {
        let word = self.next_word();
        let (first, last) = word.split_once('-').unwrap_or((&word, &word));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last && last < count => Ok(first..=last),
            _ => {
                let help =
                    format!("write a number or a range, such as 3-7, within 0-{}", count - 1);
                Err(self.expected("a part of the screen", &help))
            }
        }
    }

    fn stick(&mut self) -> Result<Stick, ReadError> {
        let word = self.next_word();
        let mut parts = word.split('+').filter(|&part| part != "none");
        let stick = parts.try_fold(Stick::NONE, |stick, part| {
            DIRECTIONS.iter().find(|(name, _)| *name == part).map(|&(_, part)| stick | part)
        });
        let help = "use up, down, left, right and fire, joined by +, or none";
        stick.ok_or_else(|| self.expected("a stick's position", help))
    }

    fn key(&mut self) -> Result<Key, ReadError> {
        let help = "use a letter, digit or sign, or delete, return, pound, help, f1, f2, f3, shift, \
                    down, up, left, right, esc, home, ctrl, space, commodore or stop";
        Key::named(&self.next_word()).ok_or_else(|| self.expected("a key", help))
    }

    /// The rest of the line after one blank. Any further blanks are typed.
    fn keys(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut rest = self.text[self.word.end..].chars();
        rest.next();
        self.word = self.text.len() - rest.as_str().len()..self.text.len();
        notation::to_petscii(rest.as_str()).map_err(|ReadError(mistake)| {
            let span = mistake.excerpt.as_ref().map_or(0..0, |excerpt| excerpt.span.clone());
            let span = self.word.start + span.start..self.word.start + span.end;
            mistake.at(self.number, self.text, span).into()
        })
    }

    /// In lower case, and empty at the end of the line.
    fn next_word(&mut self) -> String {
        let rest = self.text[self.word.end..].trim_start();
        let start = self.text.len() - rest.len();
        self.word = start..start + rest.find(char::is_whitespace).unwrap_or(rest.len());
        self.text[self.word.clone()].to_ascii_lowercase()
    }

    /// Takes the next word if it is one of these.
    fn accept(&mut self, words: &[&str]) -> bool {
        let before = self.word.clone();
        let is_one = words.contains(&self.next_word().as_str());
        if !is_one {
            self.word = before;
        }
        is_one
    }

    fn expected(&self, what: &str, help: &str) -> ReadError {
        let error = Diagnostic::error(format!("expected {what}"));
        error.at(self.number, self.text, self.word.clone()).help(help).into()
    }
}
