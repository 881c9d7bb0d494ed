//! BASIC's own vectors, by which a program extends it. All but the one for operands
//! lead to the program's machine code, which comes back by an entry point in `routines`.
//!
//! They cost nothing while they are untouched. They are watched as compiled text is, and a hook on
//! statements keeps that watch raised, which sends every boundary the careful way.

mod listing;
mod tokenising;

use super::machine_code::Border;
use super::{Exit, Flow, Next, prompt, trap};
use crate::basic::cache::Resident;
use crate::basic::compile::Entry;
use crate::basic::text::lines::HEADER_SIZE;
use crate::basic::text::scan;
use crate::cost::{machine_code as cost, text};
use crate::cpu::vectors::{self, ERROR, PROMPT, RUN_EXTENSION, STATEMENT, STOP, TERM};
use crate::error::{Error, require};
use crate::kernal::entry;
use crate::kernal::keyboard::DECODER;
use crate::memory::{Ram, Watch, map};
use crate::syntax::lexeme::after_spaces;
use crate::token::{ELSE, THEN};

/// Marks the token after it as one that an extension has added.
pub const EXTENSION: u8 = 0xFE;
/// The number with which READY takes the error vector.
pub const NO_ERROR: u8 = 0x80;
/// The routine that reads program text, which extensions of BASIC patch.
const TEXT_READER_SIZE: usize = 33;

/// The hooks that would act within every statement, or on any key.
#[inline(always)]
pub fn require_stock_statements(ram: &Ram) -> Flow {
    if ram.array(entry::NEXT_CHARACTER) != [0; TEXT_READER_SIZE] {
        let what = "patching the routine at $0473 (1139) that reads BASIC's text";
        return Err(Exit::not_offered(what));
    } else if ram.word(map::DECODE_VECTOR) != DECODER {
        return Err(vectors::refuse(ram, "key-decoding", map::DECODE_VECTOR).into());
    }
    Ok(vectors::require_stock(ram, [TERM, STOP])?)
}

#[inline(always)]
pub fn has_statement_hook(ram: &Ram) -> bool {
    !vectors::is_stock(ram, STATEMENT)
}

/// Makes any of those send the next boundary the careful way.
pub fn watch_statement_hooks(ram: &mut Ram) {
    ram.watch(entry::NEXT_CHARACTER, TEXT_READER_SIZE, Watch::Code);
    for vector in [STATEMENT, TERM, STOP, map::DECODE_VECTOR] {
        ram.watch(vector, 2, Watch::Code);
    }
    if has_statement_hook(ram) {
        ram.presume_changes();
    }
}

impl Border<'_> {
    /// Where the program has hooked `vector`, if it has.
    fn hook(&self, vector: u16) -> Option<u16> {
        let ram = &self.console.bus.ram;
        (!vectors::is_stock(ram, vector)).then(|| ram.word(vector))
    }

    /// Passes the boundary at the text pointer, and leaves that on the byte before the statement.
    #[cold]
    pub(super) fn enter_statement_hook(&mut self) -> Next {
        let bus = &mut *self.console.bus;
        let at = bus.ram.word(map::TEXT_POINTER);
        let (header, cycles) =
            if bus.ram.get(at) == 0 { (HEADER_SIZE, text::LINE) } else { (0, text::COLON) };
        bus.ram.set_word(map::TEXT_POINTER, at.wrapping_add(header));
        bus.spend(cycles - cost::DISPATCH);
        let hook = bus.ram.word(STATEMENT);
        self.jump(hook)
    }

    /// The statement starts at the text pointer, or just after it if `is_unread`.
    pub(super) fn run_statement(&mut self, is_unread: bool) -> Flow<Next> {
        self.unwind();
        let bus = &mut *self.console.bus;
        let start = bus.ram.word(map::TEXT_POINTER).wrapping_add(is_unread.into());
        let first = after_spaces(scan::rest_of_line(&bus.ram, start)).first().map_or(0, |&it| it);
        // Only after THEN or ELSE is a number a statement.
        require(!first.is_ascii_digit(), Error::Syntax)?;
        bus.spend(cost::DISPATCH);
        if !is_unread {
            bus.spend(-text::byte(first) - cost::CALL_READER);
        }
        Ok(Next::EnterAfresh(Entry::Branch, start.wrapping_sub(1)))
    }

    /// To the grammar an extension's statement is a mistake, so this is where it is noticed.
    pub(super) fn raise(&mut self, error: Error, here: u16) -> Next {
        if let Some(hook) = self.hook(RUN_EXTENSION)
            && error == Error::Syntax
            && is_extension_statement(&self.console.bus.ram, here)
        {
            let next = self.call(hook, entry::NEXT_STATEMENT);
            self.console.bus.ram.set_word(map::TEXT_POINTER, here);
            self.processor.read_text(self.console.bus, true);
            self.ask_extension(RUN_EXTENSION);
            return next;
        }
        match self.hook(ERROR) {
            Some(hook) => {
                self.console.bus.ram.set_word(map::TEXT_POINTER, here);
                self.enter_error_hook(hook, error.number())
            }
            None => self.handle_error(error, here),
        }
    }

    fn enter_error_hook(&mut self, hook: u16, number: u8) -> Next {
        self.unwind();
        let next = self.jump(hook);
        self.processor.x = number;
        self.processor.set_sign_and_zero(number);
        next
    }

    /// What lies behind the error vector.
    pub(super) fn handle_error(&mut self, error: Error, here: u16) -> Next {
        self.unwind();
        let (console, lines) = (&mut self.console, &mut self.lookups.lines);
        match trap::trap_or_report(console, lines, self.notes, error, here) {
            Ok(next) => self.after_report(next),
            Err(another) => self.raise(another, here),
        }
    }

    pub(super) fn obey_stop_key(&mut self, here: u16) -> Next {
        let next = trap::obey_stop_key(&mut self.console, here);
        self.after_report(next)
    }

    pub(super) fn stop(&mut self, here: u16) -> Next {
        let next = trap::stop(&mut self.console, here);
        self.after_report(next)
    }

    /// The READY that follows an error's message, or BREAK, does not take the error vector.
    fn after_report(&mut self, next: Next) -> Next {
        match next {
            Next::Resident(Resident::Ready) if self.hook(ERROR).is_some() => {
                self.jump(entry::SAY_READY)
            }
            _ => next,
        }
    }

    pub(super) fn ready(&mut self) -> Flow<Next> {
        match self.hook(ERROR) {
            Some(hook) => Ok(self.enter_error_hook(hook, NO_ERROR)),
            None => self.say_ready(),
        }
    }

    pub(super) fn say_ready(&mut self) -> Flow<Next> {
        prompt::say_ready(&mut self.console)?;
        Ok(self.prompt())
    }

    pub(super) fn prompt(&mut self) -> Next {
        self.hook(PROMPT).map_or(Next::Resident(Resident::Prompt), |hook| self.jump(hook))
    }

    /// An extension that knows the keyword or token in hand answers by clearing carry.
    fn ask_extension(&mut self, vector: u16) {
        self.processor.set_carry(true);
        self.processor.program_counter = self.console.bus.ram.word(vector);
    }
}

/// Whether the byte at `at` marks an extension's token, and is the first of its statement.
fn is_extension_statement(ram: &Ram, at: u16) -> bool {
    let line_starts =
        [ram.word(map::RESTART_POINT).wrapping_add(HEADER_SIZE), map::INPUT_BUFFER - 1];
    let before = (0..at).rfind(|&before| line_starts.contains(&before) || ram.get(before) != b' ');
    ram.get(at) == EXTENSION
        && before.is_some_and(|before| {
            line_starts.contains(&before) || matches!(ram.get(before), b':' | THEN | ELSE)
        })
}
