//! The tokeniser in reverse: what to type so that a line gets exactly these bytes.

use super::{Context, DATA, PRINT, REM, keyword, pieces};

/// No match reads further ahead than this.
const LOOKAHEAD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keywords {
    InFull,
    Abbreviated,
}

/// For each byte of a line's body, the PETSCII that types it. `None` where nothing does, as for
/// the letters T and O side by side, or a `+` that is not a token.
pub fn spell(body: &[u8], keywords: Keywords) -> Vec<Option<Vec<u8>>> {
    let spellings = spell_backwards(body, keywords);
    // An abbreviation can join the letters before it into another keyword.
    match keywords {
        Keywords::Abbreviated if spellings.contains(&None) => {
            let untypable =
                |spellings: &Vec<Option<_>>| spellings.iter().filter(|s| s.is_none()).count();
            std::cmp::min_by_key(spellings, spell_backwards(body, Keywords::InFull), untypable)
        }
        _ => spellings,
    }
}

/// What a spelling becomes depends on what follows it, so the last is chosen first.
fn spell_backwards(body: &[u8], keywords: Keywords) -> Vec<Option<Vec<u8>>> {
    let (mut spellings, mut following) = (Vec::new(), Following::default());
    for (&byte, context) in body.iter().zip(contexts(body)).rev() {
        let spelling = following.spelling(byte, context, keywords);
        following.prepend(spelling.as_deref());
        spellings.push(spelling);
    }
    spellings.reverse();
    spellings
}

/// The keys that come after the byte that is being spelt.
#[derive(Clone, Default)]
pub(super) struct Following(Vec<u8>);

impl Following {
    pub fn spelling(&self, byte: u8, context: Context, keywords: Keywords) -> Option<Vec<u8>> {
        let fits = |spelling: &Vec<u8>| {
            let typed = [&spelling[..], &self.0].concat();
            let piece = pieces(&typed).next();
            piece.is_some_and(|piece| piece.byte == Some(byte) && piece.typed.end == spelling.len())
        };
        match context {
            Context::Code => candidates(byte, keywords).into_iter().find(fits),
            _ => Some(vec![byte]),
        }
    }

    /// What cannot be typed is part of no keyword.
    pub fn prepend(&mut self, keys: Option<&[u8]>) {
        self.0.splice(..0, keys.unwrap_or(&[0]).iter().copied());
        self.0.truncate(LOOKAHEAD);
    }
}

/// The ways to type a byte of code, shortest first.
fn candidates(byte: u8, keywords: Keywords) -> Vec<Vec<u8>> {
    let Some(word) = keyword(byte).map(str::as_bytes) else { return vec![vec![byte]] };
    let abbreviation = |last: usize| [&word[..last], &[word[last] | 0x80]].concat();
    match keywords {
        Keywords::InFull => vec![word.into()],
        Keywords::Abbreviated if byte == PRINT => vec![b"?".into()],
        Keywords::Abbreviated => {
            (1..word.len() - 1).map(abbreviation).chain([word.into()]).collect()
        }
    }
}

/// What the tokeniser will take each byte to be part of.
pub fn contexts(body: &[u8]) -> Vec<Context> {
    let (mut quoted, mut outer) = (false, Context::Code);
    let context = |&byte: &u8| {
        let context = if quoted { Context::Quoted } else { outer };
        match (context, byte) {
            (Context::Code, REM) => outer = Context::Remark,
            (Context::Code, DATA) => outer = Context::Data,
            (Context::Data, b':') => outer = Context::Code,
            (_, b'"') => quoted = !quoted,
            _ => {}
        }
        context
    };
    body.iter().map(context).collect()
}
