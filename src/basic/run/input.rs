//! READ, INPUT and GET, which cut items from DATA, a typed line or a single key.

use serde::{Deserialize, Serialize};

use super::console::Console;
use super::{Exit, Flow, Next, Pause, Sense, await_alarm, catch_up, strings};
use crate::basic::compile::{Input, Source};
use crate::basic::text::scan;
use crate::bus::Bus;
use crate::cost::{self, statements};
use crate::cpu::vectors::{self, require_stock};
use crate::error::{Error, Result, require};
use crate::kernal::files::{KEYBOARD, NOTHING_THERE};
use crate::kernal::screen::{LineInput, RETURN, Typing};
use crate::memory::map;
use crate::syntax::Kind;

const LONGEST_INPUT: usize = 88;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reader {
    /// Where READ, INPUT or GET has got to.
    item_pointer: u16,
    /// The line that is being typed.
    line_input: Option<LineInput>,
}

#[inline(never)]
pub(super) fn perform(console: &mut Console, reader: &mut Reader, op: Input) -> Flow<Next> {
    let ram = &mut console.bus.ram;
    match op {
        Input::BeginData => reader.item_pointer = ram.word(map::DATA_POINTER),
        Input::BeginLine { end } => return reader.begin_line(console, end),
        Input::Item(Source::Key { waits }, kind) => reader.key_item(console, waits, kind)?,
        Input::Item(source, kind) => reader.item(console, source, kind)?,
        Input::Delimiter(source) => return reader.check_delimiter(console, source),
        Input::End(Source::Data) => ram.set_word(map::DATA_POINTER, reader.item_pointer),
        // Even a plain GET ends CMD.
        Input::End(Source::Key { .. }) if console.has_channel() => console.deselect(),
        Input::End(_) => {
            if console.bus.ram.get(reader.item_pointer) != 0 && !console.has_channel() {
                console.print_text(b"?EXTRA IGNORED\r");
            }
        }
    }
    Ok(Next::Op)
}

impl Reader {
    /// Reads a line into the input buffer, printing `prompt` first.
    pub fn read_line(&mut self, console: &mut Console, prompt: &[u8]) -> Flow {
        require_stock(&console.bus.ram, [vectors::CHRIN])?;
        let line = match console.bus.ram.get(map::INPUT_DEVICE) {
            KEYBOARD => self.typed_line(console, prompt)?,
            _ => line_from_file(console)?,
        };
        require(line.len() <= LONGEST_INPUT, Error::StringTooLong)?;
        console.bus.ram.write(map::INPUT_BUFFER, &[&line[..], &[0]].concat());
        self.item_pointer = map::INPUT_BUFFER - 1;
        console.bus.ram.set(self.item_pointer, b',');
        if !console.has_channel() {
            console.print_return();
        }
        Ok(())
    }

    pub fn typed_line(&mut self, console: &mut Console, prompt: &[u8]) -> Flow<Vec<u8>> {
        if self.line_input.is_none() && !console.has_channel() {
            console.await_output()?;
            console.print_text(prompt);
        }
        let line = loop {
            let input = self.line_input.get_or_insert_with(|| LineInput::begin(console.bus));
            await_alarm(console.bus)?;
            if console.bus.ram.get(map::KEY_COUNT) > 0 {
                console.observer.sense(Sense::Typed, console.bus.ram.get(map::KEY_BUFFER).into());
            }
            match input.take_key(console.bus) {
                Typing::Busy => {}
                Typing::NeedsKey => return Err(Exit::Pause(Pause::NeedsKey)),
                Typing::Entered(line) => break line,
            }
        };
        self.line_input = None;
        Ok(line)
    }

    pub fn abandon_line(&mut self, bus: &mut Bus) {
        if let Some(mut input) = self.line_input.take() {
            input.hide_cursor(bus);
        }
    }

    /// An empty reply leaves every variable as it was.
    fn begin_line(&mut self, console: &mut Console, end_of_statement: u16) -> Flow<Next> {
        loop {
            self.read_line(console, b"? ")?;
            if console.has_channel() && console.bus.ram.get(map::STATUS) & NOTHING_THERE != 0 {
                console.deselect();
                return Ok(Next::Boundary(end_of_statement));
            }
            if console.bus.ram.get(map::INPUT_BUFFER) != 0 {
                return Ok(Next::Op);
            }
            if !console.has_channel() {
                return Ok(Next::Boundary(end_of_statement));
            }
        }
    }

    fn item(&mut self, console: &mut Console, source: Source, kind: Kind) -> Flow {
        if matches!(console.bus.ram.get(self.item_pointer), 0 | b':') || self.line_input.is_some() {
            match source {
                Source::Line => self.read_line(console, b"?? ")?,
                _ => self.item_pointer = scan::next_data(console.bus, self.item_pointer)?,
            }
        }
        self.item_pointer = scan::read_from(console.bus, self.item_pointer.wrapping_add(1));
        Ok(if kind == Kind::String {
            self.string_item(console)
        } else {
            self.number_item(console)
        }?)
    }

    fn key_item(&mut self, console: &mut Console, waits: bool, kind: Kind) -> Flow {
        catch_up(console.bus)?;
        require_stock(&console.bus.ram, [vectors::GETIN])?;
        let mut key = console.files.read(console.bus);
        if console.bus.ram.get(map::INPUT_DEVICE) == KEYBOARD {
            key = console.observer.sense(Sense::Key, key.into()) as u8;
        }
        if key == 0 && waits {
            return Err(Exit::Pause(Pause::NeedsKey));
        }
        console.bus.spend(if key == 0 { 0 } else { statements::GET_KEY });
        console.bus.ram.set_array(map::INPUT_BUFFER, [key, 0]);
        self.item_pointer = map::INPUT_BUFFER;
        if kind != Kind::String {
            return Ok(self.number_item(console)?);
        }
        self.item_pointer += 1;
        let length = (key != 0).into();
        Ok(strings::copy_to_temporary(console.bus, console.registers, map::INPUT_BUFFER, length)?)
    }

    /// Without quotes it keeps its trailing spaces, and any quotes inside it.
    fn string_item(&mut self, Console { bus, registers, .. }: &mut Console) -> Result<()> {
        let quoted = bus.ram.get(self.item_pointer) == b'"';
        let start = self.item_pointer.wrapping_add(quoted.into());
        let ends: &[u8] = if quoted { b"\0\"" } else { b"\0,:" };
        let text = bus.ram.tail(start).split(|byte| ends.contains(byte)).next();
        let length = text.map_or(0, <[u8]>::len);
        let end = start.wrapping_add(length as u16);
        let after = end.wrapping_add((bus.ram.get(end) == b'"').into());
        self.item_pointer = scan::read_from(bus, after);
        bus.spend(cost::strings::measure(length));
        let length = u8::try_from(length).map_err(|_| Error::StringTooLong)?;
        strings::copy_to_temporary(bus, registers, start, length)
    }

    fn number_item(&mut self, Console { bus, registers, .. }: &mut Console) -> Result<()> {
        let length = strings::read_number(bus, registers, self.item_pointer, usize::MAX)?;
        self.item_pointer = self.item_pointer.wrapping_add(length as u16);
        Ok(())
    }

    fn check_delimiter(&self, console: &mut Console, source: Source) -> Flow<Next> {
        match source {
            _ if matches!(console.bus.ram.get(self.item_pointer), 0 | b',' | b':') => Ok(Next::Op),
            Source::Line | Source::Key { .. } if console.has_channel() => {
                Err(Error::FileData.into())
            }
            Source::Line => {
                console.print_text(b"?REDO FROM START\r");
                Ok(Next::Boundary(console.bus.ram.word(map::RESTART_POINT)))
            }
            _ => Err(Error::TypeMismatch.into()),
        }
    }
}

/// Reads up to a return from a device other than the keyboard, or one byte more than fits.
fn line_from_file(console: &mut Console) -> Flow<Vec<u8>> {
    // INPUT# of a file's empty last line goes round for ever, so let the clock be served.
    catch_up(console.bus)?;
    let bytes = std::iter::repeat_with(|| console.files.read(console.bus));
    Ok(bytes.take(LONGEST_INPUT + 1).take_while(|&byte| byte != RETURN).collect())
}
