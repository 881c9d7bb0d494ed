//! A program as it lies in memory. Each line is a link (the address of the next line), a number,
//! a body and a zero; a link whose high byte is zero ends the program. A `.prg` file is those
//! bytes after the address that they were saved from.

use super::diagnostic::Level;
use super::{Diagnostic, Listing, ReadError, foreign, listing::Options};

/// Where BASIC's text starts on a machine that has just been switched on.
pub const START: u16 = crate::memory::map::PROGRAM;
/// The bytes from there to the I/O chips at $FD00.
pub const MAX_SIZE: usize = 0xfd00 - START as usize;
/// A line's link, number and closing zero.
pub const LINE_OVERHEAD: usize = 5;
/// The most bytes of tokens in a line that the real machine can link. It counts them in a byte.
pub const LONGEST_BODY: usize = 250;
/// The link that ends a program.
pub const END_LINK: [u8; 2] = [0, 0];

/// A tokenised BASIC program that fits a Plus/4's memory.
///
/// ```
/// let program = plus4::Program::from_listing("10 end")?;
/// assert_eq!(program.to_prg(), [0x01, 0x10, 0x07, 0x10, 10, 0, 0x80, 0, 0, 0]);
/// # Ok::<(), plus4::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: u16,
    /// The tokenised text, without its closing zero.
    pub body: &'a [u8],
    /// The address of the line's link. The body starts four bytes on.
    pub address: u16,
}

impl Program {
    /// Reads a text listing in any of the usual dialects, as if its lines were typed in.
    pub fn from_listing(text: &str) -> Result<Program, ReadError> {
        Ok(Listing::read(text, Options::default())?.program)
    }

    /// Reads a `.prg` file as LOAD does: it is moved to the start of BASIC and its lines are
    /// linked anew. Any bytes after the last line are kept.
    pub fn from_prg(file: &[u8]) -> Result<Program, ReadError> {
        let (address, text) = match *file {
            // Saved from $1000, say, with the zero that comes before every program.
            [0, page, 0, ..]
                if foreign::machine_code(u16::from_le_bytes([1, page]), &file[3..]).is_none() =>
            {
                (u16::from_le_bytes([1, page]), &file[3..])
            }
            [low, high, ..] => (u16::from_le_bytes([low, high]), &file[2..]),
            _ => (START, &[][..]),
        };
        if let Some(refusal) = foreign::tape(file).or_else(|| foreign::machine_code(address, text))
        {
            return Err(refusal.into());
        }
        let (lines, tail) = split(text);
        match tail {
            [_, 0, ..] => Self::link(lines, tail),
            // Some tools leave off the very last zero.
            [0] => Self::link(lines, &END_LINK),
            _ => Err(cut_short(lines.last()).into()),
        }
    }

    /// The program as a `.prg` file that loads at $1001.
    pub fn to_prg(&self) -> Vec<u8> {
        [&START.to_le_bytes(), self.bytes()].concat()
    }

    /// The whole lines in `text`, which lay in a machine's RAM and may have been POKEd.
    pub(crate) fn from_memory(text: &[u8]) -> Program {
        let (lines, tail) = split(text);
        let tail = if matches!(tail, [_, 0, ..]) { tail } else { &END_LINK };
        Self::link(lines, tail).unwrap_or_else(|_| Self::empty())
    }

    pub(crate) fn empty() -> Program {
        Program { bytes: END_LINK.into() }
    }

    /// Lays numbered bodies end to end, followed by `tail`, which starts with the closing link.
    pub(crate) fn link(lines: Vec<(u16, &[u8])>, tail: &[u8]) -> Result<Program, ReadError> {
        let text: usize = lines.iter().map(|(_, body)| body.len() + LINE_OVERHEAD).sum();
        if text + tail.len() > MAX_SIZE {
            return Err(too_big(text + tail.len()).into());
        }
        let mut bytes = Vec::with_capacity(text + tail.len());
        for (number, body) in lines {
            let next = START + (bytes.len() + body.len() + LINE_OVERHEAD) as u16;
            bytes.extend([&next.to_le_bytes(), &number.to_le_bytes(), body, &[0]].concat());
        }
        bytes.extend(tail);
        Ok(Program { bytes })
    }

    /// The text as it lies at [`START`], with the closing link and any bytes after it.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The lines, in the order in which they lie in memory.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut next = START;
        split(&self.bytes).0.into_iter().map(move |(number, body)| {
            let address = next;
            next += (body.len() + LINE_OVERHEAD) as u16;
            Line { number, body, address }
        })
    }

    /// The closing link and any bytes after it.
    pub(crate) fn tail(&self) -> &[u8] {
        split(&self.bytes).1
    }
}

/// Finds the lines by their closing zeros, not by their links, and returns what follows them too.
fn split(mut text: &[u8]) -> (Vec<(u16, &[u8])>, &[u8]) {
    let mut lines = Vec::new();
    while let [_, 1..=255, low, high, rest @ ..] = text
        && let Some(length) = rest.iter().position(|&byte| byte == 0)
    {
        lines.push((u16::from_le_bytes([*low, *high]), &rest[..length]));
        text = &rest[length + 1..];
    }
    (lines, text)
}

/// A warning for each line that plus4 runs, but that a real machine could not even load.
pub fn overlong_lines(program: &Program) -> Vec<Diagnostic> {
    program.lines().filter_map(|line| overlong(&line)).collect()
}

pub fn overlong(line: &Line) -> Option<Diagnostic> {
    let (number, length) = (line.number, line.body.len());
    (length > LONGEST_BODY).then(|| {
        let message = format!(
            "line {number} has {length} bytes of tokens, and more than {LONGEST_BODY} hang a real \
             machine or corrupt the program as it is loaded"
        );
        let help = format!("split the line, or cut {} from it", length - LONGEST_BODY);
        Diagnostic::new(Level::Warning, message).help(help)
    })
}

fn cut_short(last: Option<&(u16, &[u8])>) -> Diagnostic {
    let place = last.map_or("before its first line ends".into(), |l| format!("after line {}", l.0));
    Diagnostic::error(format!("the program is cut short {place}"))
        .help("the file is truncated, or is not BASIC; get a whole copy")
}

fn too_big(size: usize) -> Diagnostic {
    Diagnostic::error(format!(
        "the program is too big for memory: it needs {size} bytes, and a Plus/4 has {MAX_SIZE}"
    ))
    .help("shorten it, or split it into programs that LOAD each other")
}
