//! Which key of the Plus/4, with which modifier, a key of the host stands for. Characters go by
//! what they are, not by where they lie, so any layout types what its keys say.

use super::input::{HostKey, Modifiers};
use crate::formats::notation;
use crate::kernal::function_keys;
use crate::ted::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub modifier: Option<Key>,
}

impl Chord {
    pub fn of(key: HostKey, held: Modifiers) -> Option<Self> {
        let modifier = held.ctrl.then_some(Key::CTRL).or(held.alt.then_some(Key::COMMODORE));
        let shift = held.shift.then_some(Key::SHIFT);
        let named = |name, modifier| Key::named(name).map(|key| Self { key, modifier });
        match key {
            HostKey::Char(character) => {
                let codes = notation::to_petscii(character.encode_utf8(&mut [0; 4])).ok()?;
                let chord = Self::typing(*codes.first()?)?;
                Some(Self { modifier: modifier.or(chord.modifier), ..chord })
            }
            HostKey::F(number @ 1..=8) => {
                Self::typing(function_keys::CODES[usize::from(number - 1)])
            }
            HostKey::Enter => named("return", shift),
            HostKey::Backspace | HostKey::Delete => named("delete", shift),
            HostKey::Insert => named("delete", Some(Key::SHIFT)),
            HostKey::Home => named("home", shift),
            HostKey::Escape => named("stop", shift),
            HostKey::Tab => named("esc", None),
            HostKey::Up => named("up", None),
            HostKey::Down => named("down", None),
            HostKey::Left => named("left", None),
            HostKey::Right => named("right", None),
            HostKey::F(_) | HostKey::End | HostKey::PageUp | HostKey::PageDown => None,
        }
    }

    fn typing(code: u8) -> Option<Self> {
        Key::for_code(code).map(|(key, modifier)| Self { key, modifier })
    }

    pub fn bits(self) -> u64 {
        self.key.bit() | self.modifier.map_or(0, Key::bit)
    }

    pub fn is_capital(self) -> bool {
        self.modifier == Some(Key::SHIFT)
            && self.key.code(None).is_some_and(|code| code.is_ascii_uppercase())
    }
}

/// The keys that type a text in listing notation, with `?` for what the machine cannot type. As
/// in a file, capitals are not shifted if there is no small letter.
pub fn keys_for(text: &str) -> Option<Vec<u8>> {
    let text = if text.contains(char::is_lowercase) { text.into() } else { text.to_lowercase() };
    let text = text.replace("\r\n", "\n").replace(['\n', '\r'], "{return}");
    let keys = notation::keys(&text, 0).ok()?;
    Some(keys.iter().map(|key| key.symbol.petscii()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(character: char, held: Modifiers) -> Option<u8> {
        Chord::of(HostKey::Char(character), held).and_then(|chord| chord.key.code(chord.modifier))
    }

    #[test]
    fn a_character_types_itself_whatever_shift_made_it() {
        for character in (' '..='@').chain(['[', ']', '^']) {
            assert_eq!(typed(character, Modifiers::SHIFT), Some(character as u8));
        }
        let plain = |character| typed(character, Modifiers::NONE);
        assert_eq!(['a', 'A', '£', 'ö'].map(plain), [Some(65), Some(193), Some(92), None]);
    }

    #[test]
    fn ctrl_and_alt_give_colours_and_graphics() {
        assert_eq!(typed('3', Modifiers::CTRL), Some(28));
        assert_eq!(typed('a', Modifiers::ALT), Some(176));
    }

    #[test]
    fn a_paste_keeps_its_lines_and_reads_braces() {
        assert_eq!(keys_for("a{red}\r\nö\r"), Some(vec![65, 28, 13, 63, 13]));
        assert_eq!(["RUN", "rU"].map(keys_for), [Some(b"RUN".into()), Some(b"R\xd5".into())]);
    }
}
