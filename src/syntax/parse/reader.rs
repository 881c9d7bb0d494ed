//! Running nom's parsers one after another along a line, and making a node of any that fails.

use nom::Parser;

use super::expression::Grammar;
use crate::syntax::lexeme::{self, Text};
use crate::syntax::{Expression, LineNumber, Mistake, Node, Punctuated, Required, Span, Variable};

pub struct Reader<'a> {
    pub line: Text<'a>,
    /// What has not been read. It never starts with a space.
    pub rest: Text<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(line: Text<'a>, at: usize) -> Self {
        Self { line, rest: lexeme::after_spaces(line.get(at..).unwrap_or_default()) }
    }

    pub fn grammar(&self) -> Grammar {
        Grammar::of(self.line)
    }

    pub fn at(&self) -> usize {
        self.line.len() - self.rest.len()
    }

    pub fn since(&self, start: usize) -> Span {
        Span { start, end: self.at() }
    }

    /// The next byte, or 0 at the end of the line.
    pub fn peek(&self) -> u8 {
        self.rest.first().copied().unwrap_or(0)
    }

    pub fn at_end(&self) -> bool {
        matches!(self.peek(), 0 | b':')
    }

    /// Nothing after a mistake is ever looked at, so it takes the rest of the line.
    pub fn mistake(&mut self) -> Mistake {
        let mistake = Mistake::syntax(self.at());
        self.rest = &[];
        mistake
    }

    pub fn optional<T>(
        &mut self,
        mut parser: impl Parser<Text<'a>, Output = T, Error = ()>,
    ) -> Option<T> {
        let (rest, found) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(found)
    }

    pub fn required<T>(
        &mut self,
        parser: impl Parser<Text<'a>, Output = T, Error = ()>,
    ) -> Required<T> {
        self.optional(parser).ok_or_else(|| self.mistake())
    }

    pub fn accept(&mut self, byte: u8) -> bool {
        self.optional(lexeme::byte(byte)).is_some()
    }

    pub fn expect(&mut self, byte: u8) -> Required<Span> {
        let start = self.at();
        self.required(lexeme::byte(byte)).map(|_| self.since(start))
    }

    pub fn expression(&mut self) -> Expression {
        let (rest, expression) = self.grammar().expression(self.rest);
        self.rest = rest;
        expression
    }

    /// An expression that has to come after these marks.
    pub fn expression_after(&mut self, marks: &[u8]) -> Expression {
        match marks.iter().try_for_each(|&mark| self.expect(mark).map(drop)) {
            Ok(()) => self.expression(),
            Err(mistake) => missing(mistake),
        }
    }

    /// An expression that has to start with a byte of some kind.
    pub fn expression_starting(&mut self, fits: fn(&u8) -> bool) -> Expression {
        if fits(&self.peek()) { self.expression() } else { missing(self.mistake()) }
    }

    pub fn expression_before(&mut self, mark: u8) -> Punctuated {
        Punctuated { value: self.expression(), mark: self.expect(mark) }
    }

    pub fn variable(&mut self) -> Required<Variable> {
        let grammar = self.grammar();
        self.required(|text| grammar.variable(text))
    }

    /// A variable as FOR and DEF read it, which is never an element.
    pub fn simple_variable(&mut self) -> Required<Variable> {
        let grammar = self.grammar();
        let spelling = self.required(|text| grammar.spelling(text))?;
        Ok(Variable { span: spelling.span, spelling, subscripts: None })
    }

    /// One or more, up to the end of the statement.
    pub fn variables(&mut self) -> Vec<Required<Variable>> {
        let mut variables = vec![self.variable()];
        while !self.at_end() {
            variables.push(self.expect(b',').and_then(|_| self.variable()));
        }
        variables
    }

    /// One or more, for as long as there are commas.
    pub fn list<T>(&mut self, item: fn(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.accept(b',') {
            items.push(item(self));
        }
        items
    }

    pub fn unless_at_end<T>(&mut self, item: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (!self.at_end()).then(|| item(self))
    }

    pub fn line_number(&mut self) -> Required<LineNumber> {
        let start = self.at();
        let number = self.required(lexeme::line_number)?;
        Ok(LineNumber { span: self.since(start), number })
    }
}

pub fn missing(mistake: Mistake) -> Expression {
    Expression { span: Span::empty_at(mistake.at), node: Node::Missing }
}
