//! Tokenising under a hook. The line is changed where it lies, at the text pointer, and an
//! extension is asked about each character of code before BASIC looks for its own keywords.

use super::EXTENSION;
use crate::basic::run::machine_code::Border;
use crate::basic::run::{Exit, Flow, Next, Pause, prompt};
use crate::basic::text::scan;
use crate::cost::prompt::crunch;
use crate::cost::{Cycles, machine_code as cost};
use crate::cpu::Stop;
use crate::cpu::vectors::{PROMPT, TOKENISE, TOKENISE_EXTENSION};
use crate::memory::map;
use crate::token::Tokeniser;

impl Border<'_> {
    pub(in crate::basic::run) fn call_tokeniser(&mut self, comeback: u16) -> Next {
        let next = self.call(self.console.bus.ram.word(TOKENISE), comeback);
        self.processor.read_text(self.console.bus, false);
        next
    }

    pub(in crate::basic::run) fn begin_tokenising(&mut self) {
        let bus = &mut *self.console.bus;
        let start = bus.ram.word(map::TEXT_POINTER);
        self.processor.push_word(&mut bus.ram, start);
        self.processor.read_text(bus, false);
        self.ask_extension(TOKENISE_EXTENSION);
    }

    /// Carry is clear if the extension has found a keyword, of Y characters, for the token in A.
    /// At the end of the line, this returns its length with the zero in Y.
    pub(in crate::basic::run) fn tokenise_piece(&mut self) -> Flow {
        let (cpu, bus) = (&mut *self.processor, &mut *self.console.bus);
        let at = bus.ram.word(map::TEXT_POINTER);
        let text = scan::rest_of_line(&bus.ram, at);
        if text.is_empty() {
            let start = cpu.pull_word(&bus.ram);
            bus.ram.set_word(map::TEXT_POINTER, start);
            cpu.y = at.wrapping_sub(start).wrapping_add(1) as u8;
            cpu.leave_subroutine(&bus.ram);
            return Ok(());
        }
        let (tokens, length) = match cpu.carry() {
            true => first_piece(text),
            false if cpu.y >= 2 => (vec![EXTENSION, cpu.a], text.len().min(cpu.y.into())),
            false => return Err(Stop::crash(format_args!("a keyword of one letter")).into()),
        };
        let rest = &text[length..];
        let line = [&tokens, rest, &[0]].concat();
        bus.spend(match cpu.carry() {
            true => crunch(text) - crunch(rest),
            false => cost::EXTENSION_KEYWORD + cost::BYTE_MOVED * rest.len() as Cycles,
        });
        bus.ram.write(at, &line);
        bus.ram.set_word(map::TEXT_POINTER, at.wrapping_add(tokens.len() as u16));
        cpu.read_text(bus, false);
        self.ask_extension(TOKENISE_EXTENSION);
        Ok(())
    }

    pub(in crate::basic::run) fn store_tokenised_line(&mut self) -> Flow<Next> {
        let ram = &self.console.bus.ram;
        let (number, prompt) = (ram.word(map::ADDRESS_ARGUMENT), ram.word(PROMPT));
        let body = scan::rest_of_line(ram, ram.word(map::TEXT_POINTER)).to_vec();
        prompt::store_line(&mut self.console, number, &body)?;
        self.notes.has_typed_lines = true;
        self.processor.program_counter = prompt;
        Err(Exit::Pause(Pause::NewText))
    }
}

/// The tokens for a character, a keyword, a string, a remark or some data, and its typed length.
fn first_piece(text: &[u8]) -> (Vec<u8>, usize) {
    let (mut tokeniser, mut tokens) = (Tokeniser::default(), Vec::new());
    while let Some(piece) = tokeniser.next_in(text) {
        tokens.extend(piece.byte);
        if tokeniser.is_in_code() {
            break;
        }
    }
    (tokens, tokeniser.at())
}
