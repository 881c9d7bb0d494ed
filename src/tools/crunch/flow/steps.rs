//! A program's statements one after another, each in the one spelling that the cruncher works on.

use crate::formats::Program;
use crate::syntax::{self, Form, PrintItem, Punctuated, Span, Statement};
use crate::token::{self, Context, GOSUB, GOTO, LET, THEN};
use crate::tools::crunch::text;
use crate::tools::source::HEADER_SIZE;

pub struct Step {
    pub address: u16,
    pub line: u16,
    pub starts_line: bool,
    /// It follows THEN or ELSE.
    pub is_branch: bool,
    /// With no spaces, no LET and no open quote, and with a semicolon between PRINT's items.
    pub text: Vec<u8>,
    /// What `text` parses to.
    pub statement: Statement,
    /// As the program has it.
    pub written: Vec<u8>,
}

impl Step {
    pub fn is_faulty(&self) -> bool {
        is_faulty(&self.statement)
    }
}

fn is_faulty(statement: &Statement) -> bool {
    statement.mistake().is_some() || statement.junk.is_some()
}

pub fn steps(program: &Program) -> Vec<Step> {
    let mut steps = Vec::new();
    for line in program.lines() {
        let (mut is_branch, mut is_reached) = (false, true);
        for (index, statement) in syntax::line(line.body).into_iter().enumerate() {
            let written = line.body[statement.span.start..statement.span.end].to_vec();
            is_reached |= statement.form == Form::Else;
            // Ten-liners keep their title after a jump.
            let is_comment = !is_reached && is_faulty(&statement);
            let text = if is_comment { Vec::new() } else { regular(&statement, &written) };
            steps.push(Step {
                address: line.address + HEADER_SIZE + statement.span.start as u16,
                line: line.number,
                starts_line: index == 0,
                is_branch,
                statement: text::parse(&text),
                text,
                written,
            });
            // RESUME NEXT can get past a jump that follows THEN.
            is_reached &= is_branch || !matches!(statement.form, Form::Goto(Ok(_)));
            is_branch = statement.is_prefix();
        }
    }
    steps
}

fn regular(statement: &Statement, written: &[u8]) -> Vec<u8> {
    let jump = |keyword, number: u16| [&[keyword], number.to_string().as_bytes()].concat();
    match &statement.form {
        Form::Goto(Ok(line)) => return jump(GOTO, line.number),
        Form::Gosub(Ok(line)) => return jump(GOSUB, line.number),
        Form::Empty => return Vec::new(),
        Form::Rem(_) | Form::Data(_) => return written.into(),
        _ if is_faulty(statement) => return written.into(),
        _ => {}
    }
    let mut text: Vec<u8> = match statement.keyword {
        // Its `i01` may be two spaces.
        Some(token::HEADER) => token::shortest(written),
        _ => {
            let bytes = written.iter().copied().zip(token::contexts(written));
            bytes.filter(|&it| it != (b' ', Context::Code)).map(|(byte, _)| byte).collect()
        }
    };
    if text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
        text.push(b'"');
    }
    match &statement.form {
        Form::Let { .. } if text[0] == LET => text[1..].into(),
        Form::If(Punctuated { mark: Ok(then), .. }) if then.is_empty() => {
            [&text[..], &[THEN]].concat()
        }
        Form::Print { .. } => with_semicolons(&text),
        _ => text,
    }
}

/// Then a change to one item cannot run it into the next.
fn with_semicolons(text: &[u8]) -> Vec<u8> {
    let Form::Print { items, .. } = text::parse(text).form else { return text.into() };
    let between = |pair: &[PrintItem]| match pair {
        [PrintItem::Value(_), PrintItem::Value(next)] => {
            Some((Span::empty_at(next.span.start), b";".into()))
        }
        _ => None,
    };
    text::spliced(text, items.windows(2).filter_map(between).collect())
}
