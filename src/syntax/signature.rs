//! What each command and function takes. Every type is known in advance, since a name says what
//! it holds.

use super::{Expression, Kind, Name, Node, Operator};
use crate::error::{Error, Result, require};
use crate::token::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    String,
}

/// What the machine requires of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Anything,
    String,
    Number,
    /// From -32768 to 32767.
    Integer,
    /// From the first to the second, once its fraction is dropped.
    Byte(u8, u8),
    /// From 0 to 65535.
    Word,
    /// A word that is the number of a line.
    Line,
}

impl Type {
    pub fn of(name: Name) -> Self {
        if name.kind() == Kind::String { Self::String } else { Self::Number }
    }

    pub fn must_be(self, wanted: Self) -> Result<()> {
        require(self == wanted, Error::TypeMismatch)
    }
}

impl Takes {
    pub const BYTE: Self = Self::Byte(0, u8::MAX);
    pub const DRIVE: Self = Self::Byte(0, 1);
    pub const UNIT: Self = Self::Byte(3, 31);

    /// What can be assigned to a name.
    pub fn of(name: Name) -> Self {
        match name.kind() {
            Kind::String => Self::String,
            Kind::Integer => Self::Integer,
            Kind::Float | Kind::Function => Self::Number,
        }
    }

    pub fn only_type(self) -> Option<Type> {
        match self {
            Self::Anything => None,
            Self::String => Some(Type::String),
            _ => Some(Type::Number),
        }
    }
}

impl Expression {
    /// The type of its value, if it has one at all.
    pub fn gives(&self) -> Type {
        match &self.node {
            Node::String(_) => Type::String,
            Node::Variable(variable) => Type::of(variable.spelling.name),
            Node::Brackets(inside) => inside.items[0].gives(),
            Node::Call(token, _) => Function::of(*token).gives,
            Node::Chain(first, links) if links.iter().all(|link| link.0 == Operator::Add) => {
                first.gives()
            }
            _ => Type::Number,
        }
    }
}

/// A built-in function.
pub struct Function {
    pub takes: &'static [Takes],
    /// How many arguments it cannot do without.
    pub needs: usize,
    pub gives: Type,
}

impl Function {
    pub fn of(token: u8) -> Self {
        let takes: &[Takes] = match token {
            LEFT | RIGHT => &[Takes::String, Takes::BYTE],
            MID => &[Takes::String, Takes::Byte(1, u8::MAX), Takes::BYTE],
            INSTR => &[Takes::String, Takes::String, Takes::Byte(1, u8::MAX)],
            LEN | ASC | VAL | DEC => &[Takes::String],
            // PEEK and RGR never look at the type, and run on whatever a string leaves behind.
            FRE | POS | USR | PEEK | RGR => &[Takes::Anything],
            CHR => &[Takes::BYTE],
            ERR => &[Takes::Byte(1, 36)],
            JOY => &[Takes::Byte(1, 2)],
            RCLR | RLUM => &[Takes::Byte(0, 4)],
            RDOT => &[Takes::Byte(0, 2)],
            HEX => &[Takes::Word],
            _ => &[Takes::Number],
        };
        let gives = match token {
            STR | CHR | HEX | ERR | LEFT | RIGHT | MID => Type::String,
            _ => Type::Number,
        };
        Self { takes, needs: takes.len().min(2), gives }
    }
}

/// One place in a command's list of arguments.
pub(super) type Parameter = (Presence, Shape);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Needed,
    /// The statement may end before it.
    Last,
    /// It may also be left empty before a comma.
    Optional,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Value(Takes),
    Point,
    Target,
    /// A graphics mode, or CLR.
    Mode,
}

pub(super) const GRAPHICS_MODE: Takes = Takes::Byte(0, 4);
/// The colour source that the drawing statements start with.
pub(super) const SOURCE: Parameter = (Presence::Optional, Shape::Value(Takes::BYTE));

/// The parameters of a statement that has nothing else to it.
pub(super) fn parameters(token: u8) -> Option<&'static [Parameter]> {
    use Presence::*;
    use Shape::*;
    use Takes::Byte;
    const BYTE: Shape = Value(Takes::BYTE);
    const WORD: Shape = Value(Takes::Word);
    const STRING: Shape = Value(Takes::String);
    const FLAG: Shape = Value(Byte(0, 1));

    Some(match token {
        END | STOP | CONT | CLR | NEW | TRON | TROFF | HELP | MONITOR | SCNCLR => &[],
        POKE => &[(Needed, WORD), (Needed, BYTE)],
        WAIT => &[(Needed, WORD), (Needed, BYTE), (Last, BYTE)],
        SYS => &[(Needed, WORD)],
        SOUND => &[(Needed, Value(Byte(1, 3))), (Needed, WORD), (Needed, WORD)],
        VOL => &[(Needed, Value(Byte(0, 8)))],
        KEY => &[(Needed, Value(Byte(1, 8))), (Needed, STRING)],
        PUDEF => &[(Needed, STRING)],

        OPEN => &[(Needed, BYTE), (Last, BYTE), (Last, BYTE), (Last, STRING)],
        CLOSE => &[(Needed, BYTE)],
        LOAD | SAVE | VERIFY => &[(Last, STRING), (Last, BYTE), (Last, BYTE)],

        GRAPHIC => &[(Needed, Mode), (Optional, FLAG)],
        COLOR => &[
            (Needed, Value(Byte(0, 4))),
            (Needed, Value(Byte(1, 16))),
            (Optional, Value(Byte(0, 7))),
        ],
        CHAR => &[
            SOURCE,
            (Needed, Value(Byte(0, 39))),
            (Needed, Value(Byte(0, 24))),
            (Needed, STRING),
            (Optional, BYTE),
        ],
        SCALE => &[(Needed, FLAG)],
        LOCATE => &[(Needed, Point)],
        BOX => &[SOURCE, (Needed, Point), (Optional, Point), (Optional, WORD), (Optional, FLAG)],
        // The centre, two radii, the arc's start and end, the rotation and the step.
        CIRCLE => &[
            SOURCE,
            (Optional, Point),
            (Optional, WORD),
            (Optional, WORD),
            (Optional, WORD),
            (Optional, WORD),
            (Optional, WORD),
            (Optional, Value(Byte(1, u8::MAX))),
        ],
        PAINT => &[SOURCE, (Optional, Point), (Optional, FLAG)],
        SSHAPE => &[(Needed, Target), (Needed, Point), (Optional, Point)],
        GSHAPE => &[(Needed, STRING), (Optional, Point), (Optional, Value(Byte(0, 4)))],
        _ => return None,
    })
}
