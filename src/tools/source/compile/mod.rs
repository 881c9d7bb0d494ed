//! Turns a source into a *plain* program: ordinary BASIC 3.5 that does what the rows say in the
//! most obvious way. The cruncher takes it from there, and its result is tried against this.

mod blocks;
mod constants;
mod labels;
mod link;
mod messages;
mod names;
mod rows;
mod statement;
mod verbatim;

pub use link::Compiled;
pub use names::with_class;
pub use verbatim::{VERBATIM, verbatim_listing};

use super::lexer::Word;
use crate::formats::Diagnostic;
use crate::tools::check::Category;
use blocks::Blocks;
use constants::Constants;
use labels::Labels;
use messages::{Messages, RowSpan};
use names::Names;
use rows::Row;

/// All that is known of a source as its rows are read.
#[derive(Default)]
struct Compiler<'a> {
    messages: Messages<'a>,
    names: Names,
    constants: Constants,
    labels: Labels,
    blocks: Blocks,
    items: Vec<Item>,
    category: Option<Category>,
}

/// A piece of the plain program.
enum Item {
    Label(usize),
    Code(Code),
    Assert(Assertion),
    /// `rem plus4`, which needs a line of its own.
    Remark(Code),
    EndOfLine,
}

/// A statement in tokens, with the machine's names.
#[derive(Clone)]
struct Code {
    tokens: Vec<u8>,
    /// Labels, and the offsets in `tokens` at which their line numbers belong.
    jumps: Vec<(usize, usize)>,
    place: RowSpan,
}

#[derive(Clone)]
struct Assertion {
    condition: Code,
    guards: Vec<Vec<u8>>,
}

/// A failure gives every error, and the warnings among them.
pub fn compile(text: &str) -> Result<Compiled, Vec<Diagnostic>> {
    let texts = rows::split(text);
    let mut compiler = Compiler { messages: Messages::about(&texts), ..Compiler::default() };
    let mut rows: Vec<_> = (1..).zip(&texts).filter_map(|(at, it)| compiler.read(at, it)).collect();
    rows.iter().for_each(|row| compiler.names.reserve_short(&row.words));
    rows.iter_mut().for_each(|row| compiler.declare(row));
    rows.iter().for_each(|row| compiler.lower(row));
    compiler.close_blocks();
    compiler.warn_of_unset_names();
    compiler.link()
}

impl Compiler<'_> {
    /// Takes a row's labels and constants off it, so that any row may use them.
    fn declare(&mut self, row: &mut Row) {
        self.declare_labels(row);
        while let [first, second, ..] = &row.words[..]
            && first.word.is_named("const")
            && !matches!(second.word, Word::Byte(b'(' | crate::token::EQUAL))
        {
            let words = row.take_statement();
            self.define_constants(row, &words);
        }
    }
}
