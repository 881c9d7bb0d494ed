//! The shortest way to type a line. The machine passes over spaces in code, but the tokeniser does
//! not: `s to p` needs one of its spaces, or it would be STOP.

use super::spell::{Following, contexts};
use super::{Context, DATA, HEADER, Keywords, spell};

/// A line's tokens, with only the spaces that mean something or that it takes to type them.
pub fn shortest(body: &[u8]) -> Vec<u8> {
    let bare = without_idle_spaces(body);
    let (mut following, mut reversed) = (Following::default(), Vec::new());
    for (&byte, context) in bare.iter().zip(contexts(&bare)).rev() {
        let fits = |after: &Following| after.spelling(byte, context, Keywords::Abbreviated);
        let mut keys = fits(&following);
        if keys.is_none() {
            let mut spaced = following.clone();
            spaced.prepend(Some(b" "));
            keys = fits(&spaced);
            if keys.is_some() {
                following = spaced;
                reversed.push(b' ');
            }
        }
        following.prepend(keys.as_deref());
        reversed.push(byte);
    }
    reversed.reverse();
    // A number alone would delete its line.
    if reversed.is_empty() { body.into() } else { reversed }
}

/// How many keys type exactly these tokens, with every keyword abbreviated.
pub fn typed_length(body: &[u8]) -> usize {
    spell(body, Keywords::Abbreviated).iter().map(|keys| keys.as_ref().map_or(1, Vec::len)).sum()
}

fn without_idle_spaces(body: &[u8]) -> Vec<u8> {
    let (mut kept, mut item, mut has_header) = (Vec::new(), Item::Before, false);
    for (&byte, context) in body.iter().zip(contexts(body)) {
        let is_idle = match context {
            // The two characters of `header"a",d0,i01` are taken as they stand.
            Context::Code => {
                !(has_header && matches!(kept[..], [.., b',', b'I'] | [.., b',', b'I', _]))
            }
            Context::Data => matches!(item, Item::Before | Item::Quoted),
            Context::Quoted | Context::Remark => false,
        };
        item = match (context, item, byte) {
            (Context::Code, Item::Confused, _) => item,
            (Context::Code, _, DATA) => Item::Before,
            (Context::Data, Item::Bare, b'"') | (_, Item::Confused, _) => Item::Confused,
            (Context::Data, _, b',') => Item::Before,
            (Context::Data, Item::Before, b'"') => Item::Quoted,
            (Context::Data, _, b' ') | (Context::Code | Context::Quoted | Context::Remark, ..) => {
                item
            }
            (Context::Data, ..) => Item::Bare,
        };
        has_header |= context == Context::Code && byte == HEADER;
        if byte != b' ' || !is_idle {
            kept.push(byte);
        }
    }
    kept
}

/// Where READ is in an item of DATA.
#[derive(Clone, Copy)]
enum Item {
    Before,
    Quoted,
    /// Its spaces are part of it, the last ones too.
    Bare,
    /// After a quote inside a bare item, READ and the tokeniser disagree on what is quoted.
    Confused,
}
