//! The terminal's keys. Most terminals send only presses and their repeats. Those that speak the
//! kitty protocol, and the Windows console, say when a key is let go as well.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::play::{HostKey, Input, KeyId, Modifiers};

/// No typist presses this many different keys in one frame.
const LEAST_PASTED: usize = 4;
/// A busy console hands a paste over in parts, so it ends only after this many frames with no key.
const QUIET_FRAMES: u32 = 10;

#[derive(Default)]
pub struct Keyboard {
    /// The Windows console reports AltGr as Ctrl with Alt, and a paste as a burst of keys.
    is_windows_console: bool,
    reports_releases: bool,
    down: Vec<KeyId>,
    /// A burst that may not be over.
    burst: String,
    quiet_frames: u32,
}

impl Keyboard {
    pub fn new(is_windows_console: bool) -> Self {
        Self { is_windows_console, ..Self::default() }
    }

    /// What one frame's events mean.
    pub fn inputs(&mut self, events: Vec<Event>) -> Vec<Input> {
        let mut inputs: Vec<_> =
            events.into_iter().filter_map(|event| self.translate(event)).collect();
        if !self.is_windows_console {
            return inputs;
        }
        let text: Vec<char> = inputs.iter().filter_map(character).collect();
        self.quiet_frames = if text.is_empty() { self.quiet_frames.saturating_add(1) } else { 0 };
        if self.quiet_frames == QUIET_FRAMES && !self.burst.is_empty() {
            inputs.insert(0, Input::Paste(std::mem::take(&mut self.burst)));
        } else if !self.burst.is_empty() || text.chunk_by(char::eq).count() >= LEAST_PASTED {
            self.burst.extend(text);
            inputs.retain(|input| character(input).is_none());
        }
        inputs
    }

    fn translate(&mut self, event: Event) -> Option<Input> {
        match event {
            Event::Key(key) => self.key(key),
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::FocusLost => {
                self.down.clear();
                Some(Input::FocusLost)
            }
            _ => None,
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<Input> {
        self.reports_releases |= kind != KeyEventKind::Press;
        let id = holdable(code).filter(|_| self.reports_releases);
        if kind == KeyEventKind::Release {
            self.down.retain(|&held| Some(held) != id);
            return id.map(Input::Release);
        }
        if id.is_some_and(|id| self.down.contains(&id)) {
            return None;
        }
        self.down.extend(id);
        let [shift, ctrl, alt] = [KeyModifiers::SHIFT, KeyModifiers::CONTROL, KeyModifiers::ALT]
            .map(|modifier| modifiers.contains(modifier));
        let is_alt_gr = self.is_windows_console && ctrl && alt;
        let held = if is_alt_gr { Modifiers::NONE } else { Modifiers { shift, ctrl, alt } };
        Some(match (meaning(code)?, held) {
            // What some terminals send for Return and Backspace.
            (HostKey::Char('j'), Modifiers::CTRL) => Input::tap(HostKey::Enter),
            (HostKey::Char('h'), Modifiers::CTRL) => Input::tap(HostKey::Backspace),
            (key, held) => Input::Press { key, held, id },
        })
    }
}

/// The text that an input is, if it could be part of a paste.
fn character(input: &Input) -> Option<char> {
    match *input {
        Input::Press { key: HostKey::Enter, .. } => Some('\n'),
        Input::Press { key: HostKey::Tab, .. } => Some(' '),
        Input::Press { key: HostKey::Char(it), held, .. } if !held.ctrl && !held.alt => Some(it),
        _ => None,
    }
}

fn meaning(code: KeyCode) -> Option<HostKey> {
    Some(match code {
        KeyCode::Char(character) => HostKey::Char(character),
        KeyCode::F(number) => HostKey::F(number),
        KeyCode::Enter => HostKey::Enter,
        KeyCode::Backspace => HostKey::Backspace,
        KeyCode::Delete => HostKey::Delete,
        KeyCode::Insert => HostKey::Insert,
        KeyCode::Home => HostKey::Home,
        KeyCode::End => HostKey::End,
        KeyCode::PageUp => HostKey::PageUp,
        KeyCode::PageDown => HostKey::PageDown,
        KeyCode::Esc => HostKey::Escape,
        KeyCode::Tab => HostKey::Tab,
        KeyCode::Up => HostKey::Up,
        KeyCode::Down => HostKey::Down,
        KeyCode::Left => HostKey::Left,
        KeyCode::Right => HostKey::Right,
        _ => return None,
    })
}

/// The keys whose release can be relied on to have the name that their press had.
fn holdable(code: KeyCode) -> Option<KeyId> {
    match code {
        KeyCode::Char(key @ ('a'..='z' | 'A'..='Z' | ' ')) => Some(key.to_ascii_lowercase().into()),
        KeyCode::Up => Some(0),
        KeyCode::Down => Some(1),
        KeyCode::Left => Some(2),
        KeyCode::Right => Some(3),
        KeyCode::PageUp => Some(4),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the Windows console gives a text, with AltGr for what a German keyboard has there.
    fn typed(text: &str) -> Vec<Event> {
        let events = |character| {
            let code = if character == '\r' { KeyCode::Enter } else { KeyCode::Char(character) };
            let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
            let held = if "@{}".contains(character) { alt_gr } else { KeyModifiers::NONE };
            [KeyEventKind::Press, KeyEventKind::Release]
                .map(|kind| Event::Key(KeyEvent::new_with_kind(code, held, kind)))
        };
        text.chars().flat_map(events).collect()
    }

    #[test]
    fn on_windows_alt_gr_only_chooses_a_character() {
        assert_eq!(Keyboard::new(true).inputs(typed("@")), [Input::tap(HostKey::Char('@'))]);
    }

    #[test]
    fn on_windows_a_burst_of_keys_is_one_paste() {
        let mut keyboard = Keyboard::new(true);
        let frames = ["10 ?\"{clear}", "", "", "\"\r"].into_iter().chain([""; 20]);
        let frames: Vec<_> = frames.map(|text| keyboard.inputs(typed(text))).collect();
        let inputs =
            frames.concat().into_iter().filter(|input| !matches!(input, Input::Release(_)));
        assert_eq!(Vec::from_iter(inputs), [Input::Paste("10 ?\"{clear}\"\n".into())]);
    }
}
