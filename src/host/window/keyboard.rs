//! The window's keys. minifb reports a key going down and then, apart, the character that it typed.
//! The character says what was meant on any layout; the key says for how long it is held.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::Key;

use super::system;
use crate::play::{HostKey, Input, KeyId, Modifiers};
use crate::ted;

/// Polling would miss a key that goes down and up within a frame, and only during an event can the
/// system be asked about it.
#[derive(Clone, Default)]
pub struct Keyboard(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    inputs: Vec<Input>,
    down: Vec<Key>,
    /// What the machine has been told is held.
    modifiers: Modifiers,
    next_character: Source,
}

/// Where the next character comes from.
#[derive(Default)]
enum Source {
    /// A key that minifb has no name for, or a sequence with a dead key.
    #[default]
    Unknown,
    Key(Key),
    /// A press that has been dealt with, or the host's repeat. The machine does its own repeating.
    Spent,
}

impl minifb::InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            self.0.borrow_mut().character(character);
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let mut state = self.0.borrow_mut();
        if down { state.press(key) } else { state.release(key) }
    }
}

impl Keyboard {
    pub fn inputs(&mut self) -> Vec<Input> {
        let mut state = self.0.borrow_mut();
        // On Windows, Alt by itself is no event.
        state.held();
        // A key's character comes with it, or not at all.
        state.next_character = Source::Unknown;
        std::mem::take(&mut state.inputs)
    }

    /// Releases that happen in another window are never reported.
    pub fn forget(&mut self) {
        self.0.take();
    }
}

impl State {
    fn press(&mut self, key: Key) {
        let is_repeat = self.down.contains(&key);
        if !is_repeat {
            self.down.push(key);
        }
        let held = self.held();
        // With Ctrl or Alt a letter or digit gives no character, or a strange one.
        let label = || (held.ctrl || held.alt).then(|| system::label(key))?.map(HostKey::Char);
        let meaning = special(key).or_else(label);
        let is_spent = is_repeat || meaning.is_some();
        self.next_character = if is_spent { Source::Spent } else { Source::Key(key) };
        let id = Some(key as KeyId);
        let pressed = meaning.filter(|_| !is_repeat).map(|key| Input::Press { key, held, id });
        self.inputs.extend(pressed);
    }

    fn release(&mut self, key: Key) {
        self.next_character = Source::Unknown;
        self.down.retain(|&held| held != key);
        self.inputs.push(Input::Release(key as KeyId));
        self.held();
    }

    fn character(&mut self, character: char) {
        let id = match std::mem::take(&mut self.next_character) {
            Source::Unknown => None,
            Source::Key(key) => Some(key as KeyId),
            Source::Spent => return,
        };
        let held = self.held();
        self.inputs.push(Input::Press { key: HostKey::Char(character), held, id });
    }

    fn has_command(&self) -> bool {
        cfg!(target_os = "macos") && self.is_down([Key::LeftSuper, Key::RightSuper])
    }

    fn is_down(&self, keys: [Key; 2]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    /// The modifiers, of whose changes the machine is told. The right Alt key is AltGr.
    fn held(&mut self) -> Modifiers {
        let now = system::held(Modifiers {
            shift: self.is_down([Key::LeftShift, Key::RightShift]),
            ctrl: self.is_down([Key::LeftCtrl, Key::RightCtrl]) || self.has_command(),
            alt: self.down.contains(&Key::LeftAlt),
        });
        let old = std::mem::replace(&mut self.modifiers, now);
        let keys = [
            (ted::Key::SHIFT, old.shift, now.shift),
            (ted::Key::CTRL, old.ctrl, now.ctrl),
            (ted::Key::COMMODORE, old.alt, now.alt),
        ];
        let changed = keys.into_iter().filter(|(_, was, is)| was != is);
        self.inputs.extend(changed.map(|(key, _, is_down)| Input::Modifier(key, is_down)));
        now
    }
}

fn special(key: Key) -> Option<HostKey> {
    Some(match key {
        Key::Enter | Key::NumPadEnter => HostKey::Enter,
        Key::Backspace => HostKey::Backspace,
        Key::Delete => HostKey::Delete,
        Key::Insert => HostKey::Insert,
        Key::Home => HostKey::Home,
        Key::End => HostKey::End,
        Key::PageUp => HostKey::PageUp,
        Key::PageDown => HostKey::PageDown,
        Key::Escape => HostKey::Escape,
        Key::Tab => HostKey::Tab,
        Key::Up => HostKey::Up,
        Key::Down => HostKey::Down,
        Key::Left => HostKey::Left,
        Key::Right => HostKey::Right,
        _ if (Key::F1..=Key::F12).contains(&key) => HostKey::F(key as u8 - Key::F1 as u8 + 1),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minifb_numbers_its_function_keys_as_this_file_expects() {
        assert_eq!([Key::F1, Key::F12].map(special), [1, 12].map(|n| Some(HostKey::F(n))));
    }
}
