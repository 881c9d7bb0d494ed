//! A statement as it was written.
//!
//! BASIC has no blocks, so a line is a flat list. IF and ELSE are prefixes: each is a statement of
//! its own, and the next follows with no colon. `if a then 10:else b=1` is four statements.

use super::{Expression, Mistake, Required, Span, Spelling, Takes, Variable};
use crate::token;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// From its first byte to the colon, the end of the line, or the statement after a prefix.
    pub span: Span,
    /// The token that starts it. `a=1`, `then 10` and an empty statement have none.
    pub keyword: Option<u8>,
    pub form: Form,
    /// Text that is left over before the colon. It is a syntax error once the statement is done,
    /// if the machine goes on from there: after `goto 10` it never does.
    pub junk: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Empty,
    /// A token that starts no statement.
    Mistake(Mistake),
    Rem(Vec<u8>),
    Data(Vec<Datum>),

    Let {
        target: Required<Variable>,
        value: Expression,
    },
    /// `mid$(target,start,length)=value`.
    Overwrite {
        target: Required<Variable>,
        start: Expression,
        length: Option<Expression>,
        value: Expression,
    },
    Dim(Vec<Required<Variable>>),
    /// A mistake in the body, or junk after it, is met only when the function is called.
    Def {
        name: Required<Spelling>,
        parameter: Required<Variable>,
        body: Expression,
    },

    /// The condition and its THEN, whose span is empty in `if a goto 10`. When it is false, the
    /// machine goes on after the line's next ELSE that follows a colon, whichever IF that was
    /// meant for.
    If(Punctuated),
    /// When the machine runs into it, the rest of the line is a remark.
    Else,
    /// Also `go to`, and a number alone after THEN or ELSE.
    Goto(Required<LineNumber>),
    Gosub(Required<LineNumber>),
    On {
        selector: Expression,
        is_gosub: bool,
        lines: Vec<Required<LineNumber>>,
    },
    Return,
    For {
        counter: Required<Variable>,
        from: Expression,
        to: Expression,
        step: Option<Expression>,
    },
    Next(Vec<Required<Variable>>),
    Do(Option<LoopTest>),
    Loop(Option<LoopTest>),
    Exit,
    Run(Option<Required<LineNumber>>),
    Trap(Option<Expression>),
    Resume(Resume),
    Restore(Option<Expression>),

    /// PRINT, or PRINT# and CMD with their file.
    Print {
        file: Option<Punctuated>,
        items: Vec<PrintItem>,
    },
    Read(Vec<Required<Variable>>),
    Input {
        file: Option<Punctuated>,
        prompt: Option<Punctuated>,
        targets: Vec<Required<Variable>>,
    },
    /// It waits if it is GETKEY.
    Get {
        waits: bool,
        file: Option<Punctuated>,
        targets: Vec<Required<Variable>>,
    },

    /// Any statement that only takes a fixed list of arguments, from END to CIRCLE, by its token.
    /// There is an entry for each that it can take, except that KEY alone has none.
    Command(u8, Vec<Argument>),
    Draw {
        source: Argument,
        strokes: Vec<Stroke>,
    },
    /// DIRECTORY to BACKUP, by its token.
    Disk(u8, Vec<Required<DiskArgument>>),

    List(LineRange),
    Delete(LineRange),
    /// The first new number, the step and the first old number.
    Renumber([Required<LineNumber>; 3]),
    Auto(Required<LineNumber>),
}

/// An expression and the mark that has to follow it before anything more is done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Punctuated {
    pub value: Expression,
    pub mark: Required<Span>,
}

/// No digits at all are line 0, with an empty span, so `goto` alone is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineNumber {
    pub span: Span,
    pub number: u16,
}

/// `n`, `n-`, `-m`, `n-m`, `-` or nothing. It has a `last` if it has a dash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineRange {
    pub first: Required<LineNumber>,
    pub last: Option<Required<LineNumber>>,
}

/// An item of DATA.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datum {
    pub span: Span,
    /// What READ gives a string. Without quotes it keeps its trailing spaces.
    pub text: Vec<u8>,
    pub is_quoted: bool,
    /// Whether READ fails on it, as it does if more follows the closing quote.
    pub has_junk: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoopTest {
    pub is_until: bool,
    pub condition: Expression,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resume {
    Same,
    Next,
    Line(Expression),
}

/// Items need no separator: `print a"b"c`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PrintItem {
    Value(Expression),
    Semicolon,
    Comma(Span),
    /// These two end with their closing bracket.
    Tab(Punctuated),
    Spc(Punctuated),
    /// Always the last item. It ends the line unless a semicolon follows its values.
    Using {
        format: Expression,
        values: Vec<Expression>,
        ends_line: bool,
    },
}

/// Commas part them. Those that are omitted at the end of a statement have no comma.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Value(Expression, Takes),
    Point(Point),
    /// The string that SSHAPE fills.
    Target(Required<Variable>),
    /// The CLR of `graphic clr`.
    Clr(Span),
    /// An empty place, at this offset. A point is one place, not two: `circle1,,20`.
    Omitted(usize),
}

/// `x,y`, or `distance;angle` if it is polar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub coordinates: [Expression; 2],
    /// Whether each is written with a sign, which makes it relative to the pixel cursor. Only the
    /// text decides that: `-5` and `+5` are, but `(-5)` is not.
    pub are_signed: [bool; 2],
    pub is_polar: bool,
}

/// A point of DRAW, after TO if it is a line and after a comma if not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub is_line: bool,
    pub to: Point,
}

/// They come in any order: `directory d0,u(8),"c*"`. A `side` is 0 before any TO, and 1 after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiskArgument {
    Name { side: u8, name: Expression },
    Drive { side: u8, number: Expression },
    Unit(Expression),
    Id([u8; 2], Span),
}

impl Argument {
    pub fn value(&self) -> Option<&Expression> {
        match self {
            Self::Value(value, _) => Some(value),
            _ => None,
        }
    }
}

impl Statement {
    /// Whether another statement follows it with no colon.
    pub fn is_prefix(&self) -> bool {
        matches!(self.form, Form::Else | Form::If(Punctuated { mark: Ok(_), .. }))
    }

    /// Whether the machine always goes on elsewhere, and does not come back.
    pub fn always_leaves(&self) -> bool {
        matches!(self.form, Form::Goto(_) | Form::Run(_) | Form::Return | Form::Resume(_))
    }

    /// Its junk, unless a jump leaves without looking, or machine code may read it after SYS.
    pub fn fatal_junk(&self) -> Option<Span> {
        let may_leave =
            self.always_leaves() || matches!(self.form, Form::Gosub(_) | Form::On { .. });
        self.junk.filter(|_| !may_leave && self.keyword != Some(token::SYS))
    }

    /// The offset at which the grammar stopped.
    pub fn end_of_form(&self) -> usize {
        self.junk.map_or(self.span.end, |junk| junk.start)
    }
}
