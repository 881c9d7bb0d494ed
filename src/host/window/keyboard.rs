//! The window's keys. minifb reports a key going down and then, apart, the character that it typed.
//! The character says what was meant on any layout; the key says for how long it is held.

use std::sync::mpsc::{Receiver, Sender, channel};

use crossterm::event::{KeyCode, KeyModifiers};
use minifb::Key;

use crate::host::play::keys::{self, HostKey, Input};
use crate::ted;

enum Event {
    Key(Key, bool),
    Character(char),
}

/// Polling would miss a key that goes down and up within a frame.
struct Listener(Sender<Event>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            let _ = self.0.send(Event::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(Event::Key(key, down));
    }
}

pub struct Keyboard {
    events: Receiver<Event>,
    down: Vec<Key>,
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

impl Keyboard {
    pub fn attach(window: &mut minifb::Window) -> Self {
        let (sender, events) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Self { events, down: Vec::new(), next_character: Source::Unknown }
    }

    pub fn inputs(&mut self) -> Vec<Input> {
        let events: Vec<_> = self.events.try_iter().collect();
        let inputs = events.into_iter().filter_map(|event| self.translate(event)).collect();
        // A key's character comes with it, or not at all.
        self.next_character = Source::Unknown;
        inputs
    }

    /// Releases that happen in another window are never reported.
    pub fn forget(&mut self) {
        self.down.clear();
    }

    fn translate(&mut self, event: Event) -> Option<Input> {
        let source = std::mem::take(&mut self.next_character);
        match event {
            Event::Key(key, true) => self.press(key),
            Event::Key(key, false) => {
                self.down.retain(|&held| held != key);
                let lifted = modifier(key).map(|modifier| Input::Modifier(modifier, false));
                Some(lifted.unwrap_or(Input::Release(key as HostKey)))
            }
            Event::Character(character) => {
                let host_key = match source {
                    Source::Unknown => None,
                    Source::Key(key) => Some(key as HostKey),
                    Source::Spent => return None,
                };
                keys::press(KeyCode::Char(character), self.held(), host_key)
            }
        }
    }

    fn press(&mut self, key: Key) -> Option<Input> {
        let is_repeat = self.down.contains(&key);
        if !is_repeat {
            self.down.push(key);
        }
        if let Some(modifier) = modifier(key) {
            return Some(Input::Modifier(modifier, true));
        }
        // With Ctrl or Alt a letter or digit gives no character, or a strange one.
        let is_chord = self.held().intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let code = special(key).or(label(key).filter(|_| is_chord).map(KeyCode::Char));
        let is_spent = is_repeat || code.is_some();
        self.next_character = if is_spent { Source::Spent } else { Source::Key(key) };
        keys::press(code.filter(|_| !is_repeat)?, self.held(), Some(key as HostKey))
    }

    fn held(&self) -> KeyModifiers {
        // The right Alt key is AltGr, which Windows reports with a Ctrl that nobody pressed.
        if self.down.contains(&Key::RightAlt) {
            return KeyModifiers::NONE;
        }
        let flags = self.down.iter().filter_map(|&key| modifier(key)).map(|key| match key {
            ted::Key::SHIFT => KeyModifiers::SHIFT,
            ted::Key::CTRL => KeyModifiers::CONTROL,
            _ => KeyModifiers::ALT,
        });
        flags.collect()
    }
}

fn modifier(key: Key) -> Option<ted::Key> {
    match key {
        Key::LeftShift | Key::RightShift => Some(ted::Key::SHIFT),
        Key::LeftCtrl | Key::RightCtrl => Some(ted::Key::CTRL),
        Key::LeftAlt => Some(ted::Key::COMMODORE),
        _ => None,
    }
}

/// minifb numbers the digits and then the letters from 0, as base 36 does.
fn label(key: Key) -> Option<char> {
    char::from_digit(key as u32, 36)
}

fn special(key: Key) -> Option<KeyCode> {
    Some(match key {
        Key::Enter | Key::NumPadEnter => KeyCode::Enter,
        Key::Backspace => KeyCode::Backspace,
        Key::Delete => KeyCode::Delete,
        Key::Insert => KeyCode::Insert,
        Key::Home => KeyCode::Home,
        Key::Escape => KeyCode::Esc,
        Key::Tab => KeyCode::Tab,
        Key::Up => KeyCode::Up,
        Key::Down => KeyCode::Down,
        Key::Left => KeyCode::Left,
        Key::Right => KeyCode::Right,
        _ if (Key::F1..=Key::F12).contains(&key) => KeyCode::F(key as u8 - Key::F1 as u8 + 1),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minifb_numbers_its_keys_as_this_file_expects() {
        let labels = [Key::Key0, Key::Key9, Key::A, Key::Z, Key::F1].map(label);
        assert_eq!(labels, [Some('0'), Some('9'), Some('a'), Some('z'), None]);
        assert_eq!([Key::F1, Key::F12].map(special), [1, 12].map(|n| Some(KeyCode::F(n))));
    }
}
