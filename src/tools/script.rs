//! Input scripts: one event a line, each a trigger and an action, such as `step 200 joy1 up+fire`.

use crate::formats::{Diagnostic, ReadError, notation};
use crate::ted::{Key, Port, Stick};

const DIRECTIONS: [(&str, Stick); 6] = [
    ("none", Stick::NONE),
    ("up", Stick::UP),
    ("down", Stick::DOWN),
    ("left", Stick::LEFT),
    ("right", Stick::RIGHT),
    ("fire", Stick::FIRE),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub trigger: Trigger,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// When this many steps have run, before the next begins.
    Step(u64),
    Frame(u64),
    /// When the machine waits for a key and none is buffered.
    Idle,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Joystick(Port, Stick),
    Key(Key, bool),
    Type(Vec<u8>),
    Stop,
}

pub fn parse(text: &str) -> Result<Vec<Event>, ReadError> {
    let text = text.trim_end_matches('\u{1A}').replace("\r\n", "\n");
    let rows = (1..).zip(text.split(['\n', '\r']));
    rows.filter(|(_, row)| !row.trim().is_empty() && !row.trim_start().starts_with('#'))
        .map(|(number, row)| Row { number, text: row, word: 0..0 }.event())
        .collect()
}

struct Row<'a> {
    number: usize,
    text: &'a str,
    /// The word last taken.
    word: std::ops::Range<usize>,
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
            _ => {
                Err(self
                    .expected("a trigger", "an event starts with `step N`, `frame N` or `idle`"))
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
            "stop" => Ok(Action::Stop),
            _ => Err(self.expected("an action", "use joy1, joy2, press, release, type or stop")),
        }
    }

    fn count(&mut self) -> Result<u64, ReadError> {
        let count = self.next_word().parse();
        count.map_err(|_| self.expected("a whole number", "write digits only, as in `frame 500`"))
    }

    fn stick(&mut self) -> Result<Stick, ReadError> {
        let stick = self.next_word().split('+').try_fold(Stick::NONE, |stick, part| {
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

    fn expected(&self, what: &str, help: &str) -> ReadError {
        let error = Diagnostic::error(format!("expected {what}"));
        error.at(self.number, self.text, self.word.clone()).help(help).into()
    }
}
