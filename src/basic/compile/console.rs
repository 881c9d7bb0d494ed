//! Compiling PRINT, and the three statements that read items into variables.

use super::{Command, Compiler, Input, Op, Print, Source};
use crate::cost::statements as cost;
use crate::error::Result;
use crate::syntax::{
    Expression, Kind, Node, PrintItem, Punctuated, Required, Statement, Takes, Type, Variable,
};

/// The variables that a statement reads into.
pub type Targets = [Required<Variable>];

impl Compiler<'_> {
    /// Each item is printed before the next is read.
    pub(super) fn print(&mut self, items: &[PrintItem], statement: &Statement) -> Result<()> {
        self.charge(cost::PRINT);
        items.iter().try_for_each(|item| self.print_item(item))?;
        self.read_to(statement.end_of_form());
        if let None | Some(PrintItem::Value(_) | PrintItem::Using { ends_line: true, .. }) =
            items.last()
        {
            self.emit(Op::Print(Print::Return));
        }
        Ok(())
    }

    fn print_item(&mut self, item: &PrintItem) -> Result<()> {
        match item {
            PrintItem::Value(value) => {
                let found = self.value(value, Takes::Anything)?;
                self.print_value(found);
            }
            PrintItem::Semicolon => self.charge(cost::SEMICOLON),
            PrintItem::Comma(comma) => {
                self.read_to(comma.end);
                self.charge(cost::COMMA);
                self.emit(Op::Print(Print::Comma));
            }
            PrintItem::Tab(column) => self.print_gap(column, Print::Tab)?,
            PrintItem::Spc(count) => self.print_gap(count, Print::Spc)?,
            PrintItem::Using { format, values, .. } => self.print_using(format, values)?,
        }
        Ok(())
    }

    fn print_gap(&mut self, size: &Punctuated, gap: Print) -> Result<()> {
        self.charge(cost::TAB_OR_SPC);
        self.punctuated_byte(size)?;
        self.emit(Op::Print(gap));
        Ok(())
    }

    pub(super) fn punctuated_byte(&mut self, byte: &Punctuated) -> Result<()> {
        self.value(&byte.value, Takes::BYTE)?;
        self.read_mark(&byte.mark)
    }

    fn print_value(&mut self, found: Type) {
        let (item, cycles) = match found {
            Type::Number => (Print::Number, cost::PRINT_NUMBER),
            Type::String => (Print::String, cost::PRINT_STRING),
        };
        self.charge(cycles);
        self.emit(Op::Print(item));
    }

    pub(super) fn read_data(&mut self, targets: &Targets) -> Result<()> {
        self.charge(cost::READ);
        self.emit(Op::Input(Input::BeginData));
        self.items(Source::Data, targets)
    }

    pub(super) fn restore(&mut self, line: Option<&Expression>) -> Result<()> {
        let Some(line) = line else { return self.simple(cost::RESTORE, Command::Restore) };
        self.value(line, Takes::Line)?;
        self.simple(cost::RESTORE_LINE, Command::RestoreLine)
    }

    pub(super) fn input(&mut self, prompt: Option<&Punctuated>, targets: &Targets) -> Result<()> {
        if let Some(Punctuated { value, mark }) = prompt
            && let Node::String(text) = &value.node
        {
            self.read_over(value)?;
            self.literal_string(value, text)?;
            self.read_mark(mark)?;
            self.print_value(Type::String);
        }
        self.emit_command(cost::INPUT, Command::RequireProgram);
        self.input_items(targets)
    }

    pub(super) fn input_items(&mut self, targets: &Targets) -> Result<()> {
        let (end, _) = self.end_of_statement();
        self.emit(Op::Input(Input::BeginLine { end: self.address_of(end) }));
        self.items(Source::Line, targets)
    }

    pub(super) fn get(
        &mut self,
        waits: bool,
        file: Option<&Punctuated>,
        targets: &Targets,
    ) -> Result<()> {
        self.emit_command(0, Command::RequireProgram);
        let items = |compiler: &mut Self| compiler.items(Source::Key { waits }, targets);
        match file {
            Some(file) => self.read_from_file(file, items),
            None => items(self),
        }
    }

    /// Each variable is found only after the one before is assigned, so `read i,a(i)` works.
    fn items(&mut self, source: Source, targets: &Targets) -> Result<()> {
        for target in targets {
            let target = self.target(target)?;
            self.charge(match (source, target.name.kind()) {
                (Source::Key { .. }, Kind::String) => cost::GET_STRING,
                (Source::Key { .. }, _) => cost::GET_NUMBER,
                (_, Kind::String) => cost::READ_STRING,
                _ => cost::READ_NUMBER,
            });
            self.emit(Op::Input(Input::Item(source, target.name.kind())));
            self.store(target);
            self.emit(Op::Input(Input::Delimiter(source)));
        }
        self.emit(Op::Input(Input::End(source)));
        Ok(())
    }
}
