//! Which statement a token starts, and those that assign, branch and loop.

use super::reader::Reader;
use crate::syntax::lexeme::{self, statement_length};
use crate::syntax::{
    Form, LineNumber, LineRange, LoopTest, Mistake, Punctuated, Required, Resume, Span, Statement,
    signature,
};
use crate::token::*;

impl Reader<'_> {
    pub fn statement(&mut self, is_branch: bool) -> Statement {
        let start = self.at();
        let keyword = self.optional(lexeme::byte_where(|&byte| byte >= END));
        let form = match keyword {
            Some(token) => self.after_keyword(token, start),
            None if self.at_end() => Form::Empty,
            None if is_branch && self.peek().is_ascii_digit() => Form::Goto(self.line_number()),
            None => self.assignment(),
        };
        let mut statement = Statement { span: self.since(start), keyword, form, junk: None };
        if statement.is_prefix() {
            return statement;
        }
        if !self.at_end() {
            statement.span.end += statement_length(self.rest);
            statement.junk = Some(Span { start: self.at(), end: statement.span.end });
        } else if self.rest.is_empty() && statement.mistake().is_some() {
            // The mistake took the rest of the line, but RESUME NEXT goes on from the colon.
            statement.span.end = start + statement_length(&self.line[start..]);
        }
        statement
    }

    fn after_keyword(&mut self, token: u8, start: usize) -> Form {
        match token {
            REM => {
                self.rest = &[];
                Form::Rem(self.line[start + 1..].into())
            }
            DATA => self.data(),

            LET => self.assignment(),
            MID => self.overwrite(),
            DIM => Form::Dim(self.variables()),
            DEF => self.definition(),

            IF => self.condition(),
            ELSE => Form::Else,
            GOTO => Form::Goto(self.line_number()),
            GO => Form::Goto(self.expect(TO).and_then(|_| self.line_number())),
            GOSUB => Form::Gosub(self.line_number()),
            ON => self.on(),
            RETURN => Form::Return,
            FOR => Form::For {
                counter: self.simple_variable(),
                from: self.expression_after(&[EQUAL]),
                to: self.expression_after(&[TO]),
                step: self.accept(STEP).then(|| self.expression()),
            },
            NEXT if self.at_end() => Form::Next(Vec::new()),
            NEXT => Form::Next(self.list(Self::variable)),
            DO => Form::Do(self.loop_test()),
            LOOP => Form::Loop(self.loop_test()),
            EXIT => Form::Exit,
            // Anything after RUN is a line: `run"x"` means line 0.
            RUN => Form::Run(self.unless_at_end(Self::line_number)),
            TRAP => Form::Trap(self.unless_at_end(Self::expression)),
            RESUME if self.at_end() => Form::Resume(Resume::Same),
            RESUME if self.accept(NEXT) => Form::Resume(Resume::Next),
            RESUME => Form::Resume(Resume::Line(self.expression_starting(u8::is_ascii_digit))),
            RESTORE => Form::Restore(self.unless_at_end(Self::expression)),

            PRINT | PRINT_FILE | CMD => self.print(token),
            READ => Form::Read(self.variables()),
            INPUT | INPUT_FILE => self.input(token),
            GET => self.get(),

            KEY if self.at_end() => Form::Command(KEY, Vec::new()),
            DRAW => self.draw(),
            DIRECTORY..=BACKUP => Form::Disk(token, self.disk_arguments(token)),

            LIST => Form::List(self.line_range()),
            DELETE if self.at_end() => {
                Form::Delete(LineRange { first: Err(self.mistake()), last: None })
            }
            DELETE => Form::Delete(self.line_range()),
            RENUMBER => {
                Form::Renumber([self.line_number(), self.further_line(), self.further_line()])
            }
            AUTO => Form::Auto(self.line_number()),

            _ => match signature::parameters(token) {
                Some(parameters) => Form::Command(token, self.arguments(parameters)),
                None => {
                    self.rest = &[];
                    Form::Mistake(Mistake::syntax(start))
                }
            },
        }
    }

    fn assignment(&mut self) -> Form {
        Form::Let { target: self.variable(), value: self.expression_after(&[EQUAL]) }
    }

    fn overwrite(&mut self) -> Form {
        Form::Overwrite {
            target: self.expect(b'(').and_then(|_| self.variable()),
            start: self.expression_after(b","),
            length: (self.peek() != b')').then(|| self.expression_after(b",")),
            value: self.expression_after(&[b')', EQUAL]),
        }
    }

    fn definition(&mut self) -> Form {
        let grammar = self.grammar();
        Form::Def {
            name: self.expect(FN).and_then(|_| self.required(|text| grammar.spelling(text))),
            parameter: self.expect(b'(').and_then(|_| self.simple_variable()),
            body: self.expression_after(&[b')', EQUAL]),
        }
    }

    fn condition(&mut self) -> Form {
        let value = self.expression();
        let mark =
            if self.peek() == GOTO { Ok(Span::empty_at(self.at())) } else { self.expect(THEN) };
        Form::If(Punctuated { value, mark })
    }

    fn on(&mut self) -> Form {
        let (selector, is_gosub) = (self.expression(), self.peek() == GOSUB);
        let lines = match self.expect(if is_gosub { GOSUB } else { GOTO }) {
            Ok(_) => self.list(Self::line_number),
            Err(mistake) => vec![Err(mistake)],
        };
        Form::On { selector, is_gosub, lines }
    }

    pub fn loop_test(&mut self) -> Option<LoopTest> {
        let is_until = self.peek() == UNTIL;
        self.unless_at_end(|reader| LoopTest {
            is_until,
            condition: reader.expression_after(&[if is_until { UNTIL } else { WHILE }]),
        })
    }

    fn line_range(&mut self) -> LineRange {
        LineRange {
            first: self.line_number(),
            last: self.accept(MINUS).then(|| self.line_number()),
        }
    }

    fn further_line(&mut self) -> Required<LineNumber> {
        if !self.at_end() {
            self.expect(b',')?;
        }
        self.line_number()
    }
}
