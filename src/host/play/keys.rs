//! What a key of the host means: a hotkey, or a key of the Plus/4 with its modifier. Characters go
//! by what they are, not by where they lie, so any layout types what its keys say.

use crossterm::event::{KeyCode, KeyModifiers};

use crate::formats::notation;
use crate::kernal::function_keys;
use crate::ted::{Key, Stick};

/// For `--help` and the first notice.
pub const HOTKEYS: &str = "Esc STOP, Ctrl+P pause, F9 mute,\n\
                           Ctrl+R restart, Ctrl+W warp,\n\
                           F12 screenshot, Ctrl+Q quit";

const STICK_KEYS: [(&str, Stick); 5] = [
    ("up", Stick::UP),
    ("down", Stick::DOWN),
    ("left", Stick::LEFT),
    ("right", Stick::RIGHT),
    ("space", Stick::FIRE),
];

/// Tells one key of the host from another, so that a release finds its press.
pub type HostKey = u32;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press(HostKey, Chord),
    Release(HostKey),
    /// A press whose release will never be reported.
    Tap(Chord),
    /// Shift, Ctrl or the Commodore key, going down or up by itself.
    #[cfg(feature = "window")]
    Modifier(Key, bool),
    Paste(Vec<u8>),
    FocusLost,
    Hotkey(Hotkey),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    Pause,
    Restart,
    Warp,
    Mute,
    Screenshot,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub modifier: Option<Key>,
}

impl Chord {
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

    /// What this is while the arrow keys are a joystick.
    pub fn stick(self) -> Option<Stick> {
        STICK_KEYS.iter().find(|(name, _)| *name == self.key.name()).map(|&(_, stick)| stick)
    }
}

/// What pressing a key does. `host_key` is `None` if its release will not be reported.
pub fn press(code: KeyCode, held: KeyModifiers, host_key: Option<HostKey>) -> Option<Input> {
    let typed = |chord| host_key.map_or(Input::Tap(chord), |key| Input::Press(key, chord));
    hotkey(code, held).map(Input::Hotkey).or_else(|| chord(code, held).map(typed))
}

/// The keys that type a text in listing notation, with `?` for what the machine cannot type. As
/// in a file, capitals are not shifted if there is no small letter.
pub fn paste(text: &str) -> Option<Input> {
    let text = if text.contains(char::is_lowercase) { text.into() } else { text.to_lowercase() };
    let text = text.replace("\r\n", "\n").replace(['\n', '\r'], "{return}");
    let keys = notation::keys(&text, 0).ok()?;
    Some(Input::Paste(keys.iter().map(|key| key.symbol.petscii()).collect()))
}

fn hotkey(code: KeyCode, held: KeyModifiers) -> Option<Hotkey> {
    Some(match code {
        KeyCode::F(9) => Hotkey::Mute,
        KeyCode::F(12) => Hotkey::Screenshot,
        _ if !held.contains(KeyModifiers::CONTROL) => return None,
        KeyCode::Char('p' | 'P') => Hotkey::Pause,
        KeyCode::Char('r' | 'R') => Hotkey::Restart,
        KeyCode::Char('w' | 'W') => Hotkey::Warp,
        KeyCode::Char('q' | 'Q') => Hotkey::Quit,
        _ => return None,
    })
}

fn chord(code: KeyCode, held: KeyModifiers) -> Option<Chord> {
    let modifier = [(KeyModifiers::CONTROL, Key::CTRL), (KeyModifiers::ALT, Key::COMMODORE)]
        .into_iter()
        .find_map(|(host, key)| held.contains(host).then_some(key));
    let shift = held.contains(KeyModifiers::SHIFT).then_some(Key::SHIFT);
    let named = |name, modifier| Key::named(name).map(|key| Chord { key, modifier });
    match code {
        KeyCode::Char(character) => {
            let codes = notation::to_petscii(character.encode_utf8(&mut [0; 4])).ok()?;
            let chord = Chord::typing(*codes.first()?)?;
            Some(Chord { modifier: modifier.or(chord.modifier), ..chord })
        }
        KeyCode::F(number @ 1..=8) => Chord::typing(function_keys::CODES[usize::from(number - 1)]),
        KeyCode::Enter => named("return", shift),
        KeyCode::Backspace | KeyCode::Delete => named("delete", shift),
        KeyCode::Insert => named("delete", Some(Key::SHIFT)),
        KeyCode::Home => named("home", shift),
        KeyCode::Esc => named("stop", shift),
        KeyCode::Tab => named("esc", None),
        KeyCode::Up => named("up", None),
        KeyCode::Down => named("down", None),
        KeyCode::Left => named("left", None),
        KeyCode::Right => named("right", None),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(code: KeyCode, held: KeyModifiers) -> Option<u8> {
        chord(code, held).and_then(|chord| chord.key.code(chord.modifier))
    }

    #[test]
    fn a_character_types_itself_whatever_shift_made_it() {
        for character in (' '..='@').chain(['[', ']', '^']) {
            assert_eq!(typed(KeyCode::Char(character), KeyModifiers::SHIFT), Some(character as u8));
        }
        let plain = |character| typed(KeyCode::Char(character), KeyModifiers::NONE);
        assert_eq!(['a', 'A', '£', 'ö'].map(plain), [Some(65), Some(193), Some(92), None]);
    }

    #[test]
    fn ctrl_and_alt_give_colours_and_graphics() {
        assert_eq!(typed(KeyCode::Char('3'), KeyModifiers::CONTROL), Some(28));
        assert_eq!(typed(KeyCode::Char('a'), KeyModifiers::ALT), Some(176));
    }

    #[test]
    fn a_paste_keeps_its_lines_and_reads_braces() {
        assert_eq!(paste("a{red}\r\nö\r"), Some(Input::Paste(vec![65, 28, 13, 63, 13])));
        assert_eq!(
            ["RUN", "rU"].map(paste),
            [&b"RUN"[..], b"R\xd5"].map(|keys| Some(Input::Paste(keys.into())))
        );
    }
}
