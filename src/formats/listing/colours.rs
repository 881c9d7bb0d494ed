//! Settles the colour names on which tools disagree. The Plus/4 shows other colours than the C64
//! for codes 150 to 155, and petcat's Plus/4 mode moves some of the C64's names to match.

use super::{ColourNames, options::Tool, rows::Rows};
use crate::formats::diagnostic::{Diagnostic, Level};
use crate::formats::notation::{BLUE, Meaning, Symbol};

/// Replaces each disputed name by a code. Warns once about each name for which that is a guess.
pub fn settle(listing: &mut Rows, chosen: Option<ColourNames>) {
    let evidence = chosen.or_else(|| evidence(listing));
    let is_dump = listing.tool == Some(Tool::Petcat);
    let is_studio = listing.tool == Some(Tool::C64Studio);
    let mut guessed = Vec::new();
    for row in &mut listing.rows {
        for at in 0..row.keys.len() {
            let key = &row.keys[at];
            let code = match key.symbol {
                Symbol::Known(Meaning::SwappedInStudio { studio, .. }) if is_studio => studio,
                Symbol::Known(Meaning::Disputed { plus4, c64 }) => {
                    let written = &row.text[key.span.clone()];
                    let known = match evidence {
                        // petcat writes {blu} for dark blue, but itself reads it as blue.
                        Some(ColourNames::Plus4) if c64 == BLUE && !is_dump => {
                            chosen.map(|_| plus4)
                        }
                        None if c64 == BLUE && !is_dump => Some(c64),
                        Some(ColourNames::Plus4) => Some(plus4),
                        Some(ColourNames::C64) => Some(c64),
                        None => None,
                    };
                    let code = known.unwrap_or(key.symbol.petscii());
                    if known.is_none() && !guessed.contains(&plus4) {
                        guessed.push(plus4);
                        listing
                            .notes
                            .extend([row.point(warning(written, plus4, c64, code), &key.span)]);
                    }
                    code
                }
                _ => continue,
            };
            row.keys[at].symbol = Symbol::code(code);
        }
    }
}

/// What the listing's header and its other names say, unless they say both or nothing.
fn evidence(listing: &Rows) -> Option<ColourNames> {
    let is_dump = listing.tool == Some(Tool::Petcat);
    let (mut plus4, mut c64) = (false, listing.tool.is_some() && !is_dump);
    for row in &listing.rows {
        for key in &row.keys {
            let written = || &row.text[key.span.clone()];
            match key.symbol {
                Symbol::Known(Meaning::Plus4Only(_)) => plus4 = true,
                Symbol::Known(Meaning::C64Only(_)) => c64 = true,
                // petcat's dumps for the C64 have no {pink}.
                Symbol::Known(Meaning::Disputed { .. }) => {
                    plus4 |= is_dump && written() == "{pink}"
                }
                // Only CBM prg Studio and tok64 name keys in this way.
                _ => c64 |= ["{cm ", "{sh ", "{ct "].iter().any(|key| written().starts_with(key)),
            }
        }
    }
    (plus4 != c64).then_some(if plus4 { ColourNames::Plus4 } else { ColourNames::C64 })
}

fn warning(written: &str, plus4: u8, c64: u8, taken: u8) -> Diagnostic {
    let message = format!(
        "{written} is code {plus4} in petcat's Plus/4 listings and {c64} in others; reading it as {taken}"
    );
    Diagnostic::new(Level::Warning, message).help(format!(
        "choose with --colour-names plus4 or --colour-names c64, or write {{{plus4}}} or {{{c64}}}"
    ))
}
