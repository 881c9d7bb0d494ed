//! Reads an input script, or points at its first mistake.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::row::Row;
use super::{
    Action, DIRECTIONS, Event, HIGHEST_SEED, JIFFIES_PER_DAY, Mark, Paced, Region, Trigger,
};
use crate::formats::ReadError;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::ted::{Key, Port, Stick};
use crate::tools::condition::{Condition, Formula, Variable};
use crate::tools::source::SourceMap;

const MOST_SNAPSHOTS: usize = 1000;
/// In per cent.
const USUAL_TOLERANCE: f64 = 2.0;
const MOVES: [&str; 6] = ["joy1", "joy2", "press", "release", "type", "stop"];
/// The actions that are not a player's moves, and so need no trigger.
const AT_ONCE: [&str; 9] =
    ["expect", "set", "poke", "seed", "clock", "snapshot", "mask", "sounds", "pace"];

/// Reads a script in the terms of the program that `map` belongs to.
pub fn read(text: &str, map: &SourceMap) -> Result<Vec<Event>, ReadError> {
    let mut snapshots = HashSet::new();
    let event = |(number, text): (usize, String)| {
        Reader { row: Row::new(number, &text), map, snapshots: &mut snapshots }.event()
    };
    rows(text).into_iter().map(event).collect()
}

/// Reads one action, with no trigger.
pub fn action(text: &str, map: &SourceMap) -> Result<Action, ReadError> {
    let mut reader = Reader { row: Row::new(1, text), map, snapshots: &mut HashSet::new() };
    let action = reader.action()?;
    reader.row.end().map(|()| action)
}

/// The row of a script's file that holds the event at `index`.
pub fn row_of_event(text: &str, index: usize) -> Option<usize> {
    rows(text).get(index).map(|row| row.0)
}

/// The rows that hold events, with their numbers.
fn rows(text: &str) -> Vec<(usize, String)> {
    let text = text.trim_end_matches('\u{1A}').replace("\r\n", "\n");
    let rows = (1..).zip(text.split(['\n', '\r']));
    rows.filter(|(_, row)| !row.trim().is_empty() && !row.trim_start().starts_with('#'))
        .map(|(number, row)| (number, row.into()))
        .collect()
}

struct Reader<'a> {
    row: Row<'a>,
    map: &'a SourceMap,
    /// The names of those so far.
    snapshots: &'a mut HashSet<String>,
}

impl Reader<'_> {
    fn event(&mut self) -> Result<Event, ReadError> {
        let event = Event { trigger: self.trigger()?, action: self.action()? };
        self.row.end().map(|()| event)
    }

    fn trigger(&mut self) -> Result<Trigger, ReadError> {
        match self.row.next_word().as_str() {
            "step" => self.row.count().map(Trigger::Step),
            "frame" => self.row.count().map(Trigger::Frame),
            "idle" => Ok(Trigger::Idle),
            "after" => self.row.count().map(Trigger::After),
            "text" => self.row.quoted().map(Trigger::Text),
            "shows" => self.row.quoted().map(Trigger::Shows),
            "when" => {
                let text = self.row.expression(starts_with_action)?;
                self.row.checked(Condition::parse(&text, self.map)).map(Trigger::When)
            }
            "line" if self.map.is_source() => {
                Ok(Trigger::At { mark: self.mark()?, pass: self.pass()? })
            }
            "line" => {
                let number = self.row.within("a line number", 0..=u16::MAX)?;
                Ok(Trigger::Line { number, pass: self.pass()? })
            }
            word if AT_ONCE.contains(&word) => {
                self.row.word = 0..0;
                Ok(Trigger::After(0))
            }
            _ => {
                let help = "start with `line N`, `shows \"...\"`, `when CONDITION`, `idle`, \
                            `after N`, `frame N` or `step N`";
                Err(self.row.expected("a trigger", help))
            }
        }
    }

    fn action(&mut self) -> Result<Action, ReadError> {
        match self.row.next_word().as_str() {
            "joy1" => Ok(Action::Joystick(Port::One, self.stick()?)),
            "joy2" => Ok(Action::Joystick(Port::Two, self.stick()?)),
            "press" => Ok(Action::Key(self.key()?, true)),
            "release" => Ok(Action::Key(self.key()?, false)),
            "type" => self.row.keys().map(Action::Type),
            "seed" => self.row.within("a seed", 1..=HIGHEST_SEED).map(Action::Seed),
            "clock" => self.row.within("a value of TI", 0..=JIFFIES_PER_DAY - 1).map(Action::Clock),
            "snapshot" => self.name().map(Action::Snapshot),
            "mask" if self.row.accept(&["none"]) => Ok(Action::Mask(None)),
            "mask" => Ok(Action::Mask(Some(self.region()?))),
            "sounds" => match self.row.next_word().as_str() {
                switch @ ("on" | "off") => Ok(Action::Sounds(switch == "on")),
                _ => Err(self.row.expected("on or off", "write `sounds on`")),
            },
            "pace" if self.row.accept(&["none"]) => Ok(Action::Pace(None)),
            "pace" => {
                Ok(Action::Pace(Some(Paced { mark: self.mark()?, tolerance: self.tolerance()? })))
            }
            "expect" => {
                let text = self.row.expression(|_| false)?;
                self.row.checked(Condition::parse(&text, self.map)).map(Action::Expect)
            }
            "set" => self.assignment(),
            "poke" => {
                let address = self.number(',')?;
                self.row.sign(',', "write `poke ADDRESS,VALUE`")?;
                Ok(Action::Poke(address, self.number('#')?))
            }
            "stop" => Ok(Action::Stop),
            _ => {
                let help = format!("use one of {}, {}", MOVES.join(", "), AT_ONCE.join(", "));
                Err(self.row.expected("an action", &help))
            }
        }
    }

    fn pass(&mut self) -> Result<u64, ReadError> {
        if self.row.accept(&["pass"]) { self.row.count() } else { Ok(1) }
    }

    fn mark(&mut self) -> Result<Mark, ReadError> {
        let name = self.row.next_word();
        if name.is_empty() {
            return Err(self.row.expected("a place", "give a line, or a .p4b's label or row"));
        }
        Ok(Mark { address: self.row.checked(self.map.find(&name))?.address, name })
    }

    fn tolerance(&mut self) -> Result<f64, ReadError> {
        if !self.row.accept(&["within"]) {
            return Ok(USUAL_TOLERANCE);
        }
        let word = self.row.next_word();
        let number = word.strip_suffix('%').or(self.row.accept(&["%"]).then_some(&word));
        let tolerance = number.and_then(|number| number.parse().ok());
        tolerance.filter(|tolerance| (0.0..100.0).contains(tolerance)).ok_or_else(|| {
            self.row.expected("a tolerance", "write less than 100%, as in `within 2.5%`")
        })
    }

    fn assignment(&mut self) -> Result<Action, ReadError> {
        let name = self.row.expression(|rest| rest.starts_with('='))?;
        let variable = self.row.checked(Variable::parse(&name, self.map))?;
        self.row.sign('=', "write `set NAME=VALUE`")?;
        let text = self.row.expression(|_| false)?;
        let value = self.row.checked(Formula::parse(&text, self.map))?;
        match (variable.is_string(), value.is_string()) {
            (true, false) => Err(self.row.expected("a string", "put it in quotes")),
            (false, true) => {
                Err(self.row.expected("a number", "only a name with $ holds a string"))
            }
            _ => Ok(Action::Set(variable, value)),
        }
    }

    fn number(&mut self, end: char) -> Result<Formula, ReadError> {
        let text = self.row.expression(|rest| rest.starts_with(end))?;
        match self.row.checked(Formula::parse(&text, self.map))? {
            string if string.is_string() => Err(self.row.expected("a number", "this is a string")),
            number => Ok(number),
        }
    }

    fn name(&mut self) -> Result<String, ReadError> {
        let name = self.row.next_word();
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
            Err(self
                .row
                .expected("a name", "use letters, digits and - _ . as in `snapshot level-2`"))
        } else if !self.snapshots.insert(name.clone()) {
            Err(self.row.expected("a new name", "an earlier snapshot has this one"))
        } else if self.snapshots.len() > MOST_SNAPSHOTS {
            let help = format!("a script can take {MOST_SNAPSHOTS}; split it");
            Err(self.row.expected("no more snapshots", &help))
        } else {
            Ok(name)
        }
    }

    fn region(&mut self) -> Result<Region, ReadError> {
        let rows = self.row.accept(&["row", "rows"]).then(|| self.cells(ROWS)).transpose()?;
        let columns =
            self.row.accept(&["column", "columns"]).then(|| self.cells(COLUMNS)).transpose()?;
        if rows.is_none() && columns.is_none() {
            self.row.next_word();
            let help = "write `mask row 0`, `mask rows 0-1 columns 30-39` or `mask none`";
            return Err(self.row.expected("a region", help));
        }
        Ok(Region {
            rows: rows.unwrap_or(0..=ROWS - 1),
            columns: columns.unwrap_or(0..=COLUMNS - 1),
        })
    }

    /// `3` or `3-7`.
    fn cells(&mut self, count: u8) -> Result<RangeInclusive<u8>, ReadError> {
        let word = self.row.next_word();
        let (first, last) = word.split_once('-').unwrap_or((&word, &word));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last && last < count => Ok(first..=last),
            _ => {
                let help =
                    format!("write a number or a range, such as 3-7, within 0-{}", count - 1);
                Err(self.row.expected("a part of the screen", &help))
            }
        }
    }

    fn stick(&mut self) -> Result<Stick, ReadError> {
        let word = self.row.next_word();
        let mut parts = word.split('+').filter(|&part| part != "none");
        let stick = parts.try_fold(Stick::NONE, |stick, part| {
            DIRECTIONS.iter().find(|(name, _)| *name == part).map(|&(_, part)| stick | part)
        });
        let help = "use up, down, left, right and fire, joined by +, or none";
        stick.ok_or_else(|| self.row.expected("a stick's position", help))
    }

    fn key(&mut self) -> Result<Key, ReadError> {
        let help = "use a letter, digit or sign, or delete, return, pound, help, f1, f2, f3, shift, \
                    down, up, left, right, esc, home, ctrl, space, commodore or stop";
        Key::named(&self.row.next_word()).ok_or_else(|| self.row.expected("a key", help))
    }
}

fn starts_with_action(text: &str) -> bool {
    let word =
        text.strip_prefix(char::is_whitespace).and_then(|it| it.split(char::is_whitespace).next());
    word.is_some_and(|word| MOVES.iter().chain(&AT_ONCE).any(|it| it.eq_ignore_ascii_case(word)))
}
