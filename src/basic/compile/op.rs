//! What a statement compiles to: a flat list of small steps, in the order of the real machine's.
//!
//! Ops work on an *accumulator*, which holds a number or a string's descriptor address; a stack of
//! left operands; a stack of *arguments*, which are whole numbers; and a *target*, the
//! address that an assignment will write. Every `u16` that is a place is an address in the text.

use serde::{Deserialize, Serialize};

use super::{DrawingOp, FileOp, GraphicsOp, MachineCode, UsingOp};
use crate::cost::Cycles;
use crate::error::Error;
use crate::float::Float;
use crate::syntax::Relations;
use crate::syntax::{Kind, Name};

#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    /// What is known of the cost in advance. The op adds whatever depends on its data.
    pub cycles: Cycles,
    /// The text that it came from.
    pub at: u16,
}

/// The ways into program text. One address can be entered in more than one way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Entry {
    /// The colon or zero before a statement.
    Boundary,
    /// The byte before a statement that has no boundary: ELSE, or the start of the direct line.
    Branch,
    /// What follows a DO, when its LOOP goes round.
    Do,
    /// The body of a function.
    Function,
    /// An expression that machine code has asked for.
    Argument,
}

/// With a tag of its own, choosing the op is one look-up.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Op {
    // Between statements.
    /// Starts a statement, and perhaps a line.
    Begin(Option<u16>),
    /// Stands where `Begin` would, after the last line.
    Finish,
    /// Ends a statement, and passes the boundary at this place.
    End(u16),
    /// Passes the boundary at the text pointer, with every check.
    Boundary,
    Trace,
    Fail(Error),
    Unsupported(&'static str),

    // Values.
    Number(Float),
    Float(Name),
    Integer(Name),
    String(Name),
    Reserved(Name),
    Literal {
        text: u16,
        length: u8,
    },
    Element {
        array: Name,
        subscripts: u8,
    },

    // Operators.
    Push,
    Add(Operand),
    Subtract(Operand),
    Multiply(Operand),
    Divide(Operand),
    Power(Operand),
    Compare(Relations, Operand),
    And(Operand),
    Or(Operand),
    Negate,
    Not,
    Join,
    CompareStrings(Relations),

    // Arguments and subscripts.
    Subscript,
    Byte {
        least: u8,
        most: u8,
    },
    Word,
    Whole(u16),

    // Functions.
    Int,
    Peek {
        text_pointer: u16,
    },
    /// Any other function of numbers, by its token.
    NumberFunction(u8),
    /// A function that takes or gives a string, by its token.
    StringFunction(u8),
    /// Remembers one of INSTR's two strings.
    InstrString(u8),
    /// The function's entry is the last argument.
    CallFunction {
        depth: u8,
    },
    FindFunction(Name),
    /// Inside a function, how deep an expression is depends on its caller.
    CheckDepth(u8),
    LeaveFunction,

    // Assignment.
    Target(Name),
    TargetElement {
        array: Name,
        subscripts: u8,
    },
    StoreFloat,
    /// `StoreFloat` and `End` in one, since most statements end so.
    StoreFloatAndEnd(u16),
    StoreInteger,
    StoreString,
    SetClock,
    /// MID$ as a statement, with its limit if that is known in advance.
    Overwrite(Option<u8>),
    Dimension {
        array: Name,
        subscripts: u8,
    },
    Define {
        body: u16,
    },

    // Control.
    /// Goes on if the accumulator is true, or else spends `cycles` and enters `otherwise`.
    If {
        otherwise: u16,
        entry: Entry,
        cycles: Cycles,
    },
    Jump(Jump),
    /// One entry of an ON list: counts down, and jumps on reaching zero.
    Case(Jump),
    Return,
    OpenFor {
        body: u16,
    },
    ForLimit,
    ForStep,
    Next(Option<Name>),
    Do {
        test: Test,
        start: u16,
        end: u16,
    },
    Loop(Test),
    PopDo,
    LeaveLoop(u16),

    Poke,
    Print(Print),
    Using(UsingOp),
    Input(Input),
    File(FileOp),
    Graphics(GraphicsOp),
    Drawing(DrawingOp),
    Command(Command),
}

/// A binary operator's right operand. The simplest kinds are fetched by the operator itself.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Operand {
    /// It is in the accumulator, and the left one has been pushed.
    Computed,
    Number(Float),
    Float(Name),
    /// The left operand is a variable, and is fetched too.
    FloatAndNumber(Name, Float),
    Floats(Name, Name),
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub line: u16,
    /// Where a search for a higher line starts.
    pub next_line: u16,
    /// For a GOSUB, where RETURN will come back to.
    pub comeback: Option<u16>,
    pub cycles: Cycles,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Always,
    While,
    Until,
}

#[derive(Clone, Copy)]
pub enum Print {
    String,
    Number,
    Comma,
    Tab,
    Spc,
    Return,
}

/// READ, INPUT and GET are one routine with three sources of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Data,
    Line,
    Key { waits: bool },
}

#[derive(Clone, Copy)]
pub enum Input {
    BeginData,
    /// Asks for a line. An empty one skips to the end of the statement.
    BeginLine {
        end: u16,
    },
    Item(Source, Kind),
    /// Checks what follows an item, once it has been assigned.
    Delimiter(Source),
    End(Source),
}

/// The statements that are in no hurry.
#[derive(Clone, Copy)]
pub enum Command {
    RequireProgram,
    RequireDirectMode,
    Restore,
    RestoreLine,
    Trap,
    Untrap,
    RequireError,
    Resume,
    ResumeNext,
    ResumeLine,
    Stop,
    End,
    Continue,
    Clear,
    New,
    Run,
    SetTrace(bool),
    SetPlainNames(bool),
    Wait,
    /// Checks SOUND's frequency, before its duration is read.
    CheckFrequency,
    Sound,
    Volume,
    DefineKey,
    ListKeys,
    BeginList,
    List,
    Delete,
    Renumber,
    Auto,
    Help,
    AwaitStopRelease,
    Ready,
    Prompt,
    MachineCode(MachineCode),
}
