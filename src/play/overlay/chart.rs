//! The chart of the graphics and colours that a real keyboard has printed on its keys.

use super::sheet::{Glyph, PLAIN, QUIET, Sheet};
use crate::petscii;
use crate::play::chord::Chord;
use crate::play::input::{HostKey, Modifiers};

const KEYS: &str = "abcdefghijklmnopqrstuvwxyz@*+-£";
const KEYS_ACROSS: usize = 5;
/// Dark, so that a graphic's place in its cell shows.
const GRAPHIC: (u8, u8) = (0x71, 0x00);

/// `colours` are the machine's own table of what the colour keys give.
pub fn draw(sheet: &mut Sheet, colours: [u8; 16]) {
    sheet.write(2, 1, "Each key with Shift, and with left Alt", QUIET);
    for (at, letter) in KEYS.chars().enumerate() {
        let (row, column) = (4 + at / KEYS_ACROSS * 2, 1 + at % KEYS_ACROSS * 8);
        sheet.write(row, column, &letter.to_string(), PLAIN);
        // Shift with a sign is another sign on the host, so only a letter's can be typed.
        let shifted =
            letter.is_alphabetic().then(|| code(letter.to_ascii_uppercase(), Modifiers::NONE));
        for (offset, code) in [(2, shifted.flatten()), (4, code(letter, Modifiers::ALT))] {
            let Some(code) = code else { continue };
            sheet.put(row, column + offset, Glyph::Graphic(petscii::screen_code(code)), GRAPHIC);
        }
    }
    for ((row, name), colours) in [(18, "Ctrl"), (20, "Alt")].into_iter().zip(colours.chunks(8)) {
        sheet.write(row, 1, name, QUIET);
        for (at, colour) in colours.iter().map(|colour| colour & 0x7F).enumerate() {
            sheet.write(row, 7 + 4 * at, &(at + 1).to_string(), PLAIN);
            sheet.write(row, 8 + 4 * at, "  ", (colour, colour));
        }
    }
}

fn code(character: char, held: Modifiers) -> Option<u8> {
    let chord = Chord::of(HostKey::Char(character), held)?;
    chord.key.code(chord.modifier)
}
