//! Compiling PRINT, and the three statements that read items into variables.

use super::expression::Type;
use super::{Command, Compiler, Input, Op, Print, Source};
use crate::basic::name::Kind;
use crate::basic::parse::lexeme;
use crate::cost::statements as cost;
use crate::error::Result;
use crate::token;

impl Compiler<'_> {
    /// Each item is printed before the next is read, and needs no separator: `print a"b"c`.
    pub(super) fn print(&mut self) -> Result<()> {
        self.charge(cost::PRINT);
        let mut ends_line = true;
        while !self.at_end() {
            if ends_line && self.accept(token::USING) {
                return self.print_using();
            }
            let first = self.peek();
            ends_line = !matches!(first, b';' | b',' | token::TAB | token::SPC);
            if ends_line {
                let found = self.expression()?;
                self.print_value(found);
                continue;
            }
            self.advance();
            match first {
                b';' => self.charge(cost::SEMICOLON),
                b',' => {
                    self.charge(cost::COMMA);
                    self.emit(Op::Print(Print::Comma));
                }
                _ => {
                    self.charge(cost::TAB_OR_SPC);
                    self.byte()?;
                    self.expect(b')')?;
                    self.emit(Op::Print(if first == token::TAB { Print::Tab } else { Print::Spc }));
                }
            }
        }
        if ends_line {
            self.emit(Op::Print(Print::Return));
        }
        Ok(())
    }

    fn print_value(&mut self, found: Type) {
        let (item, cycles) = match found {
            Type::Number => (Print::Number, cost::PRINT_NUMBER),
            Type::String => (Print::String, cost::PRINT_STRING),
        };
        self.charge(cycles);
        self.emit(Op::Print(item));
    }

    pub(super) fn read_data(&mut self) -> Result<()> {
        self.charge(cost::READ);
        self.emit(Op::Input(Input::BeginData));
        self.items(Source::Data)
    }

    pub(super) fn restore(&mut self) -> Result<()> {
        if self.at_end() {
            return self.simple(cost::RESTORE, Command::Restore);
        }
        self.word()?;
        self.simple(cost::RESTORE_LINE, Command::RestoreLine)
    }

    pub(super) fn input(&mut self) -> Result<()> {
        if self.peek() == b'"' {
            let quote = self.rest;
            let prompt = self.read(lexeme::string)?;
            self.literal_string(quote, prompt)?;
            self.expect(b';')?;
            self.print_value(Type::String);
        }
        self.emit_command(cost::INPUT, Command::RequireProgram);
        self.input_items()
    }

    pub(super) fn input_items(&mut self) -> Result<()> {
        let (end, _) = self.end_of_statement();
        self.emit(Op::Input(Input::BeginLine { end: self.address_of(end) }));
        self.items(Source::Line)
    }

    pub(super) fn get(&mut self) -> Result<()> {
        self.emit_command(0, Command::RequireProgram);
        let waits = self.accept(token::KEY);
        if self.accept(b'#') {
            return self.get_from_file(waits);
        }
        self.items(Source::Key { waits })
    }

    /// Each variable is found only after the one before is assigned, so `read i,a(i)` works.
    pub(super) fn items(&mut self, source: Source) -> Result<()> {
        loop {
            let target = self.target()?;
            self.charge(match (source, target.name.kind()) {
                (Source::Key { .. }, Kind::String) => cost::GET_STRING,
                (Source::Key { .. }, _) => cost::GET_NUMBER,
                (_, Kind::String) => cost::READ_STRING,
                _ => cost::READ_NUMBER,
            });
            self.emit(Op::Input(Input::Item(source, target.name.kind())));
            self.store(target);
            self.emit(Op::Input(Input::Delimiter(source)));
            if self.at_end() {
                self.emit(Op::Input(Input::End(source)));
                return Ok(());
            }
            self.expect(b',')?;
        }
    }
}
