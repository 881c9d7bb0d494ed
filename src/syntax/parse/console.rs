//! PRINT, the statements that read items into variables, and DATA.

use nom::Parser;
use nom::bytes::complete::take_till;
use nom::combinator::opt;

use super::reader::Reader;
use crate::syntax::lexeme::{self, statement_length};
use crate::syntax::{Datum, Expression, Form, Node, PrintItem, Punctuated, Span};
use crate::token::*;

impl Reader<'_> {
    pub fn print(&mut self, token: u8) -> Form {
        let file = (token != PRINT).then(|| {
            let value = self.expression();
            let mark =
                if self.at_end() { Ok(Span::empty_at(self.at())) } else { self.expect(b',') };
            Punctuated { value, mark }
        });
        let mut items = Vec::new();
        while !self.at_end() {
            let start = self.at();
            // USING is not looked for after a separator.
            if matches!(items.last(), None | Some(PrintItem::Value(_))) && self.accept(USING) {
                items.push(self.using());
                break;
            }
            let mark = lexeme::byte_where(|byte| matches!(*byte, b';' | b',' | TAB | SPC));
            items.push(match self.optional(mark) {
                None => PrintItem::Value(self.expression()),
                Some(b';') => PrintItem::Semicolon,
                Some(b',') => PrintItem::Comma(self.since(start)),
                Some(TAB) => PrintItem::Tab(self.expression_before(b')')),
                Some(_) => PrintItem::Spc(self.expression_before(b')')),
            });
        }
        Form::Print { file, items }
    }

    fn using(&mut self) -> PrintItem {
        let (format, mut values) = (self.expression(), vec![self.expression_after(b";")]);
        if self.accept(b',') {
            values.extend(self.list(Self::expression));
        }
        PrintItem::Using { format, values, ends_line: !self.accept(b';') }
    }

    pub fn input(&mut self, token: u8) -> Form {
        let file = (token == INPUT_FILE).then(|| self.expression_before(b','));
        let prompt = if file.is_none() { self.prompt() } else { None };
        Form::Input { file, prompt, targets: self.variables() }
    }

    /// Only a literal will do.
    fn prompt(&mut self) -> Option<Punctuated> {
        let start = self.at();
        let node = Node::String(self.optional(lexeme::string)?.into());
        let value = Expression { span: self.since(start), node };
        Some(Punctuated { value, mark: self.expect(b';') })
    }

    pub fn get(&mut self) -> Form {
        Form::Get {
            waits: self.accept(KEY),
            file: self.accept(b'#').then(|| self.expression_before(b',')),
            targets: self.variables(),
        }
    }

    /// The items as READ finds them, but no further than the machine skips when it runs into DATA.
    /// The two differ only where an item without quotes has a quote in it.
    pub fn data(&mut self) -> Form {
        let end = self.at() + statement_length(self.rest);
        let items = Self::new(&self.line[..end], self.at()).list(Self::datum);
        self.rest = &self.line[end..];
        Form::Data(items)
    }

    fn datum(&mut self) -> Datum {
        let start = self.at();
        let item = opt(lexeme::string).and(take_till(|byte| byte == b','));
        let (quoted, bare) = self.optional(item).unwrap_or_default();
        Datum {
            span: self.since(start),
            text: quoted.unwrap_or(bare).into(),
            is_quoted: quoted.is_some(),
            has_junk: quoted.is_some() && !bare.is_empty(),
        }
    }
}
