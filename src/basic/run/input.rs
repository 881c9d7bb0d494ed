//! READ, INPUT and GET, which cut items from DATA, a typed line or a single key.

use super::{Basic, Exit, Flow, Pause};
use crate::basic::compile::{Input, Source};
use crate::basic::name::Kind;
use crate::basic::text::scan;
use crate::cost::{statements as cost, strings, text};
use crate::cpu::vectors;
use crate::error::{Error, Result, require};
use crate::float::Calculator;
use crate::kernal::files::{KEYBOARD, NOTHING_THERE};
use crate::kernal::screen::{LineInput, Typing};
use crate::memory::map;

const LONGEST_INPUT: usize = 88;

impl Basic {
    #[inline(never)]
    pub(super) fn input(&mut self, step: Input) -> Flow {
        match step {
            Input::BeginData => self.item_pointer = self.bus.ram.word(map::DATA_POINTER),
            Input::BeginLine { end } => self.begin_line(end)?,
            Input::Item(Source::Key { waits }, kind) => self.key_item(waits, kind)?,
            Input::Item(source, kind) => {
                if matches!(self.bus.ram.get(self.item_pointer), 0 | b':')
                    || self.line_input.is_some()
                {
                    self.find_more_items(source)?;
                }
                self.item_pointer =
                    scan::read_from(&mut self.bus, self.item_pointer.wrapping_add(1));
                if kind == Kind::String { self.string_item()? } else { self.number_item()? }
            }
            Input::Delimiter(source) => self.check_delimiter(source)?,
            Input::End(Source::Data) => self.bus.ram.set_word(map::DATA_POINTER, self.item_pointer),
            // Even a plain GET ends CMD.
            Input::End(Source::Key { .. }) if self.has_channel() => self.deselect(),
            Input::End(_) => {
                if self.bus.ram.get(self.item_pointer) != 0 && !self.has_channel() {
                    self.print_text(b"?EXTRA IGNORED\r");
                }
            }
        }
        Ok(())
    }

    /// Reads a line into the input buffer, printing `prompt` first.
    pub(super) fn read_line(&mut self, prompt: &[u8]) -> Flow {
        self.require_stock([vectors::CHRIN])?;
        let line = match self.bus.ram.get(map::INPUT_DEVICE) {
            KEYBOARD => self.typed_line(prompt)?,
            _ => self.line_from_file(LONGEST_INPUT)?,
        };
        require(line.len() <= LONGEST_INPUT, Error::StringTooLong)?;
        self.bus.ram.write(map::INPUT_BUFFER, &[&line[..], &[0]].concat());
        self.item_pointer = map::INPUT_BUFFER - 1;
        self.bus.ram.set(self.item_pointer, b',');
        if !self.has_channel() {
            self.print_return();
        }
        Ok(())
    }

    pub(super) fn typed_line(&mut self, prompt: &[u8]) -> Flow<Vec<u8>> {
        if self.line_input.is_none() && !self.has_channel() {
            self.await_output()?;
            self.print_text(prompt);
        }
        let line = loop {
            let input = self.line_input.get_or_insert_with(|| LineInput::begin(&mut self.bus));
            if self.bus.ted.clock.is_due() {
                return Err(Exit::Pause(Pause::Alarm));
            }
            match input.take_key(&mut self.bus) {
                Typing::Busy => {}
                Typing::NeedsKey => return Err(Exit::Pause(Pause::NeedsKey)),
                Typing::Entered(line) => break line,
            }
        };
        self.line_input = None;
        Ok(line)
    }

    fn has_channel(&self) -> bool {
        self.bus.ram.get(map::CHANNEL) != 0
    }

    /// An empty reply leaves every variable as it was.
    fn begin_line(&mut self, end_of_statement: u16) -> Flow {
        loop {
            self.read_line(b"? ")?;
            if self.has_channel() && self.bus.ram.get(map::STATUS) & NOTHING_THERE != 0 {
                self.deselect();
                self.pass_boundary(end_of_statement);
                return Ok(());
            }
            if self.bus.ram.get(map::INPUT_BUFFER) != 0 {
                return Ok(());
            }
            if !self.has_channel() {
                self.pass_boundary(end_of_statement);
                return Ok(());
            }
        }
    }

    fn find_more_items(&mut self, source: Source) -> Flow {
        if source == Source::Line {
            return self.read_line(b"?? ");
        }
        self.item_pointer = scan::next_data(&mut self.bus, self.item_pointer)?;
        Ok(())
    }

    fn key_item(&mut self, waits: bool, kind: Kind) -> Flow {
        self.catch_up()?;
        self.require_stock([vectors::GETIN])?;
        let key = self.files.read(&mut self.bus);
        if key == 0 && waits {
            return Err(Exit::Pause(Pause::NeedsKey));
        }
        self.bus.spend(if key == 0 { 0 } else { cost::GET_KEY });
        self.bus.ram.set_array(map::INPUT_BUFFER, [key, 0]);
        self.item_pointer = map::INPUT_BUFFER;
        if kind == Kind::String {
            self.item_pointer += 1;
            return self.copy_to_temporary(map::INPUT_BUFFER, (key != 0).into());
        }
        self.number_item()
    }

    /// Without quotes it keeps its trailing spaces, and any quotes inside it.
    fn string_item(&mut self) -> Flow {
        let quoted = self.bus.ram.get(self.item_pointer) == b'"';
        let start = self.item_pointer.wrapping_add(quoted.into());
        let ends: &[u8] = if quoted { b"\0\"" } else { b"\0,:" };
        let text = self.bus.ram.tail(start).split(|byte| ends.contains(byte)).next();
        let length = text.map_or(0, <[u8]>::len);
        let end = start.wrapping_add(length as u16);
        let after = end.wrapping_add((self.bus.ram.get(end) == b'"').into());
        self.item_pointer = scan::read_from(&mut self.bus, after);
        self.bus.spend(strings::measure(length));
        self.copy_to_temporary(start, u8::try_from(length).map_err(|_| Error::StringTooLong)?)
    }

    fn number_item(&mut self) -> Flow {
        let length = self.read_number(self.item_pointer, usize::MAX)?;
        self.item_pointer = self.item_pointer.wrapping_add(length as u16);
        Ok(())
    }

    /// Loads the number that is written in at most `room` bytes at `address`, and gives its length.
    pub(super) fn read_number(&mut self, address: u16, room: usize) -> Result<usize> {
        let (digits, mut calculator) = (self.bus.ram.slice(address, room), Calculator::default());
        let parsed = calculator.parse(digits);
        let reading = parsed.map_or(0, |(_, length)| text::read_on(digits, length));
        self.bus.spend(calculator.cycles + reading);
        let (number, length) = parsed?;
        self.accumulator = number;
        Ok(length)
    }

    fn check_delimiter(&mut self, source: Source) -> Flow {
        match source {
            _ if matches!(self.bus.ram.get(self.item_pointer), 0 | b',' | b':') => Ok(()),
            Source::Line | Source::Key { .. } if self.has_channel() => Err(Error::FileData.into()),
            Source::Line => {
                self.print_text(b"?REDO FROM START\r");
                self.pass_boundary(self.bus.ram.word(map::RESTART_POINT));
                Ok(())
            }
            _ => Err(Error::TypeMismatch.into()),
        }
    }
}
