//! Listing notation: how text stands for PETSCII. Small letters are the unshifted keys, capitals
//! the shifted ones, and braces hold the rest: `{clear}`, `{3 down}`, `{cbm-i*2}`, `{147}`.

pub mod names;
mod unicode;

use super::{Diagnostic, ReadError};
pub use names::Meaning;
use std::num::IntErrorKind;
use std::ops::Range;
pub use unicode::is_invisible;

/// The most that a macro may repeat a character: a screenful.
pub const MAX_REPEAT: usize = 1000;
/// The most characters that one line, or a whole listing, may stand for.
pub const MAX_KEYS: usize = 1_000_000;
/// No macro is longer, so a stray brace costs no long search.
const MAX_MACRO: usize = 200;

/// One character as it was written, before letter case and disputed names are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// An ASCII letter, in the case in which it was written.
    Letter(u8),
    Known(Meaning),
    /// `{byte 43}`: a byte that goes into the program without passing the tokeniser.
    Byte(u8),
    /// Something that stands for no character. [`explain`] says why.
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub symbol: Symbol,
    /// The bytes of the text that stand for it. The repeats of a macro share them.
    pub span: Range<usize>,
}

impl Symbol {
    pub fn code(code: u8) -> Self {
        Self::Known(Meaning::Code(code))
    }

    /// The PETSCII when nothing else is known about the text: capitals are shifted, and a disputed
    /// colour is the one that its name says on a Plus/4.
    pub fn petscii(self) -> u8 {
        use Meaning::*;
        match self {
            Self::Letter(capital @ b'A'..=b'Z') => capital + 128,
            Self::Letter(small) => small.to_ascii_uppercase(),
            Self::Known(Disputed { c64: BLUE, .. }) => BLUE,
            Self::Known(Disputed { plus4: code, .. } | SwappedInStudio { usual: code, .. }) => code,
            Self::Known(Code(code) | Plus4Only(code) | C64Only(code)) | Self::Byte(code) => code,
            Self::Unreadable => b'?',
        }
    }
}

/// `{blu}`, which every tool reads as this code although petcat's Plus/4 dumps mean another.
pub const BLUE: u8 = 31;

/// The PETSCII for some text. An error's excerpt is `text`, as line 1.
pub fn to_petscii(text: &str) -> Result<Vec<u8>, ReadError> {
    let petscii = |key: Key| match key.symbol {
        Symbol::Unreadable => Err(explain(&text[key.span.clone()]).at(1, text, key.span).into()),
        symbol => Ok(symbol.petscii()),
    };
    keys(text, 0)?.into_iter().map(petscii).collect()
}

/// The characters that `text` stands for, from byte `at` on.
pub fn keys(text: &str, mut at: usize) -> Result<Vec<Key>, ReadError> {
    let mut keys = Vec::new();
    while let Some(first) = text[at..].chars().next() {
        let mut ahead = text[at..].bytes().take(MAX_MACRO);
        let close = if first == '{' { ahead.position(|byte| byte == b'}') } else { None };
        let span = at..at + close.map_or(first.len_utf8(), |close| close + 1);
        let runs = match close {
            Some(close) => braces(&text[at + 1..at + close]),
            None => unicode::character(first).map(|run| vec![run]),
        };
        for (symbol, count) in runs.unwrap_or(vec![(Symbol::Unreadable, 1)]) {
            keys.extend(std::iter::repeat_n(Key { symbol, span: span.clone() }, count));
        }
        if keys.len() > MAX_KEYS {
            return Err(too_long().into());
        }
        at = span.end;
    }
    Ok(keys)
}

pub fn too_long() -> Diagnostic {
    Diagnostic::error(format!("the text stands for more than {MAX_KEYS} characters"))
        .help("that is far too big for a Plus/4's memory; is this the right file?")
}

/// A symbol, and how many times it comes.
type Run = (Symbol, usize);

/// What is between braces: one macro or, as some magazines print it, several with commas between.
fn braces(inside: &str) -> Option<Vec<Run>> {
    let inside: String = inside.chars().map(unicode::plain).collect();
    repeated(&inside).map(|run| vec![run]).or_else(|| inside.split(',').map(repeated).collect())
}

/// `down`, `down*3`, `3 down` or `3down`.
fn repeated(text: &str) -> Option<Run> {
    repeated_without_limit(text).filter(|&(_, count)| count <= MAX_REPEAT)
}

fn repeated_without_limit(text: &str) -> Option<Run> {
    let counted = |count: &str, what: &str| {
        let count = match count.trim().parse::<usize>() {
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => usize::MAX,
            count => count.ok()?,
        };
        Some((single(what)?, count))
    };
    let count_first = || {
        let text = text.trim_start();
        let (count, what) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        counted(count, what)
    };
    single(text)
        .map(|symbol| (symbol, 1))
        .or_else(|| text.rsplit_once('*').and_then(|(what, count)| counted(count, what)))
        .or_else(count_first)
}

/// A number, a name, or one character standing for itself.
fn single(text: &str) -> Option<Symbol> {
    let text = if text == " " { text } else { text.trim() };
    if let Some(byte) = text.strip_prefix("byte ") {
        return number(byte).map(Symbol::Byte);
    }
    let mut chars = text.chars();
    match (number(text), chars.next()?, chars.next()) {
        (Some(code), ..) => Some(Symbol::code(code)),
        (None, only, None) => unicode::character(only).map(|run| run.0),
        _ => names::meaning(text).map(Symbol::Known),
    }
}

fn number(text: &str) -> Option<u8> {
    let bases = [("$", 16), ("0x", 16), ("%", 2), ("0b", 2), ("", 10)];
    bases.iter().find_map(|&(prefix, base)| {
        let digits = text.strip_prefix(prefix).filter(|digits| !digits.starts_with('+'))?;
        u8::from_str_radix(digits, base).ok()
    })
}

/// Says what is wrong with the text of an unreadable key.
pub fn explain(written: &str) -> Diagnostic {
    let Some(inside) = written.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return unicode::explain(written);
    };
    let plain: String = inside.chars().map(unicode::plain).collect();
    let mut runs = plain.split(',').chain([&*plain]).filter_map(repeated_without_limit);
    if runs.any(|(_, count)| count > MAX_REPEAT) {
        let message = format!("{written} repeats too often: the limit is {MAX_REPEAT} times");
        return Diagnostic::error(message)
            .help("a string holds 255 characters; print it in a loop");
    }
    let name = inside.trim_matches(|c: char| c.is_ascii_digit() || "* ".contains(c));
    let help = match names::nearest(name) {
        _ if name.is_empty() => "a character's code is 0 to 255".into(),
        _ if single(name).is_some() => {
            format!("a repeat is written {{{name}*3}} or {{3 {name}}}, up to {MAX_REPEAT} times")
        }
        Some(known) => format!("did you mean {{{known}}}?"),
        None => "write a name such as {clear}, or the character's code, such as {147}".into(),
    };
    Diagnostic::error(format!("unknown macro {written}")).help(help)
}

/// Writes a character so that [`to_petscii`] reads it back.
pub fn write(petscii: u8) -> String {
    match petscii {
        b' '..=b'[' | b']' | b'^' => char::from(petscii.to_ascii_lowercase()).into(),
        193..=218 => char::from(petscii - 128).into(),
        _ => format!("{{{}}}", names::name(petscii).unwrap_or_else(|| petscii.to_string())),
    }
}

/// Writes a string of PETSCII, such as a file's name.
pub fn from_petscii(petscii: &[u8]) -> String {
    petscii.iter().copied().map(write).collect()
}
