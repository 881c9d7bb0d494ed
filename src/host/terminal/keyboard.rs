//! The terminal's keys. Most terminals send only presses and their repeats. Those that speak the
//! kitty protocol, and the Windows console, say when a key is let go as well.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::host::play::keys::{self, HostKey, Hotkey, Input};

#[derive(Default)]
pub struct Keyboard {
    reports_releases: bool,
    down: Vec<HostKey>,
}

impl Keyboard {
    pub fn translate(&mut self, event: Event) -> Option<Input> {
        match event {
            Event::Key(key) => self.key(key),
            Event::Paste(text) => keys::paste(&text),
            Event::FocusLost => {
                self.down.clear();
                Some(Input::FocusLost)
            }
            _ => None,
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<Input> {
        self.reports_releases |= kind != KeyEventKind::Press;
        let host_key = holdable(code).filter(|_| self.reports_releases);
        if kind == KeyEventKind::Release {
            self.down.retain(|&held| Some(held) != host_key);
            return host_key.map(Input::Release);
        }
        if host_key.is_some_and(|key| self.down.contains(&key)) {
            return None;
        }
        self.down.extend(host_key);
        match (code, modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Some(Input::Hotkey(Hotkey::Quit)),
            // What some terminals send for Return and Backspace.
            (KeyCode::Char('j'), KeyModifiers::CONTROL) => plain(KeyCode::Enter),
            (KeyCode::Char('h'), KeyModifiers::CONTROL) => plain(KeyCode::Backspace),
            _ => keys::press(code, modifiers, host_key),
        }
    }
}

fn plain(code: KeyCode) -> Option<Input> {
    keys::press(code, KeyModifiers::NONE, None)
}

/// The keys whose release can be relied on to have the name that their press had.
fn holdable(code: KeyCode) -> Option<HostKey> {
    match code {
        KeyCode::Char(key @ ('a'..='z' | 'A'..='Z' | ' ')) => Some(key.to_ascii_lowercase().into()),
        KeyCode::Up => Some(0),
        KeyCode::Down => Some(1),
        KeyCode::Left => Some(2),
        KeyCode::Right => Some(3),
        _ => None,
    }
}
