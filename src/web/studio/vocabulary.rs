//! What the editor offers to type: the keywords, and the characters that no keyboard has.

use serde::Serialize;

use crate::formats::notation;
use crate::machine::Machine;
use crate::memory::{Model, map};
use crate::ted::{Standard, font};
use crate::token::{self, Keywords};
use crate::{Program, Status, petscii};

/// The sixteen colours, in the order of their keys.
const COLOURS: [u8; 16] =
    [144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155];
const CONTROLS: [u8; 15] = [147, 19, 145, 17, 157, 29, 18, 146, 130, 132, 14, 142, 148, 20, 27];
const SIGNS: [u8; 3] = [92, 94, 95];
const GRAPHICS: std::ops::RangeInclusive<u8> = 161..=223;

#[derive(Serialize)]
pub struct Vocabulary {
    keywords: Vec<Keyword>,
    characters: Vec<Character>,
}

#[derive(Serialize)]
struct Keyword {
    word: String,
    short: String,
}

#[derive(Serialize)]
struct Character {
    written: String,
    code: u8,
    group: &'static str,
    rows: Option<&'static [u8]>,
    rgb: Option<[u8; 3]>,
}

pub fn vocabulary() -> Vocabulary {
    let plain = |group, code| Character {
        written: notation::write(code),
        code,
        group,
        rows: None,
        rgb: None,
    };
    let colours = COLOURS.into_iter().zip(inks());
    let colours = colours.map(|(code, ink)| Character { rgb: Some(ink), ..plain("colour", code) });
    let controls = CONTROLS.map(|code| plain("control", code));
    let graphics = GRAPHICS.chain(SIGNS).map(|code| {
        let glyph = &font::BUILT_IN[usize::from(petscii::screen_code(code)) * 8..][..8];
        Character { rows: Some(glyph), ..plain("graphic", code) }
    });
    Vocabulary {
        keywords: (token::END..=token::WHILE).filter_map(keyword).collect(),
        characters: colours.chain(controls).chain(graphics).collect(),
    }
}

fn keyword(byte: u8) -> Option<Keyword> {
    let word = token::keyword(byte).filter(|word| word.len() > 1)?;
    let short = token::spell(&[byte], Keywords::Abbreviated).pop()??;
    let word = word.trim_end_matches('(').to_lowercase();
    Some(Keyword { word, short: notation::from_petscii(&short) })
}

/// What each colour code looks like, found by printing in it.
fn inks() -> Vec<[u8; 3]> {
    let samples: String = COLOURS.iter().map(|code| format!("{{{code}}}x")).collect();
    let mut machine = Machine::new(Model::Plus4);
    let program = Program::from_listing(&format!("0 print\"{{clear}}{samples}\""));
    program.and_then(|program| machine.load(&program)).expect("the listing is sound");
    while machine.run_frame() == Status::Running {}
    let cells = map::ATTRIBUTES..map::ATTRIBUTES + COLOURS.len() as u16;
    cells.map(|cell| Standard::Pal.rgb(machine.peek(cell))).collect()
}
