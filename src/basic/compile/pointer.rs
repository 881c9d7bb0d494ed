//! The text pointer: moving it to the parts of the tree, and what that costs. The machine either
//! *reads* its way to a place, which classifies each byte, or *skips* there.

use super::Compiler;
use crate::cost::{Cycles, text as cost};
use crate::error::{Error, Result, require};
use crate::syntax::lexeme::{after_spaces, statement_length};
use crate::syntax::{Expression, LineNumber, Node, Required, Span};

impl<'a> Compiler<'a> {
    pub(super) fn here(&self) -> u16 {
        self.address_of(self.pointer)
    }

    pub(super) fn address_of(&self, offset: usize) -> u16 {
        self.origin.wrapping_add(offset as u16)
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.line[self.pointer..]
    }

    /// Reads the next byte that is not a space.
    pub(super) fn advance(&mut self) {
        let after = self.rest().get(1..).unwrap_or_default();
        let spaces = after.len() - after_spaces(after).len();
        self.charge(spaces as Cycles * cost::byte(b' '));
        self.read_first(self.line.len() - after.len() + spaces);
    }

    /// Starts to read at an offset, with no cost for getting there.
    pub(super) fn read_first(&mut self, offset: usize) {
        self.move_to(offset);
        self.charge(cost::byte(self.rest().first().copied().unwrap_or(0)));
    }

    pub(super) fn read_to(&mut self, offset: usize) {
        self.charge(cost::read_on(self.rest(), offset - self.pointer));
        self.move_to(offset);
    }

    /// The machine looks again at a byte that it has read.
    pub(super) fn reread(&mut self, offset: usize) {
        self.charge(cost::reread(&self.line[offset..]));
    }

    pub(super) fn move_to(&mut self, offset: usize) {
        self.pointer = offset;
        self.look_as_far_as(offset);
    }

    pub(super) fn look_as_far_as(&mut self, offset: usize) {
        self.furthest = self.furthest.max(offset);
    }

    /// What has to be written next. If it is not, reads up to the mistake and raises it.
    pub(super) fn required<'t, T>(&mut self, required: &'t Required<T>) -> Result<&'t T> {
        required.as_ref().map_err(|mistake| {
            self.read_to(mistake.at);
            mistake.error
        })
    }

    pub(super) fn read_mark(&mut self, mark: &Required<Span>) -> Result<()> {
        let mark = self.required(mark)?;
        self.read_to(mark.end);
        Ok(())
    }

    /// Reads the marks that lead to an expression.
    pub(super) fn read_up_to(&mut self, tree: &Expression) -> Result<()> {
        self.read_to(tree.span.start);
        require(tree.node != Node::Missing, Error::Syntax)
    }

    /// All of an expression's reading is charged to its first op.
    pub(super) fn read_over(&mut self, tree: &Expression) -> Result<()> {
        self.read_up_to(tree)?;
        self.read_to(tree.span.end);
        Ok(())
    }

    pub(super) fn line_number(&mut self, line: &Required<LineNumber>) -> Result<LineNumber> {
        let line = *self.required(line)?;
        self.read_to(line.span.end);
        let digits = line.span.of(self.line).iter().filter(|&&byte| byte != b' ').count();
        self.charge(cost::LINE_NUMBER_DIGIT * digits as Cycles);
        Ok(line)
    }

    /// Where a skip to the next colon stops, and its cost.
    pub(super) fn end_of_statement(&mut self) -> (usize, Cycles) {
        self.skip_of(statement_length(self.rest()))
    }

    pub(super) fn end_of_line(&mut self) -> (usize, Cycles) {
        self.skip_of(self.rest().len())
    }

    fn skip_of(&mut self, length: usize) -> (usize, Cycles) {
        self.look_as_far_as(self.pointer + length);
        (self.pointer + length, cost::skip(&self.rest()[..length]))
    }

    pub(super) fn skip(&mut self, find_end: fn(&mut Self) -> (usize, Cycles)) {
        let (end, cycles) = find_end(self);
        self.charge(cycles);
        self.move_to(end);
    }
}
