//! What a front end reports: keys by what they mean, pads, the pointer, and commands.

use crate::ted::{Key, Stick};

/// Tells one key of the host from another, so that a release finds its press.
pub type KeyId = u32;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A key going down; the host's repeats of a held key are left out. One with no `id` is a
    /// tap, whose release will never be reported.
    Press {
        key: HostKey,
        held: Modifiers,
        id: Option<KeyId>,
    },
    Release(KeyId),
    /// Shift, Ctrl or the Commodore key, going down or up by itself.
    Modifier(Key, bool),
    /// Text in listing notation, to be typed.
    Paste(String),
    /// Where a game pad or a touch stick now leans. Pad 0 is the stick that the program polls, and
    /// pad 1 the other.
    Pad(usize, Stick),
    /// The mouse, in the picture's pixels from the border's corner. It may be outside the picture.
    Pointer {
        x: f32,
        y: f32,
        is_down: bool,
    },
    FocusLost,
    Command(Command),
    /// A rewind button going down or up.
    Rewind(bool),
}

impl Input {
    pub fn tap(key: HostKey) -> Self {
        Self::Press { key, held: Modifiers::NONE, id: None }
    }
}

/// A key of the host's keyboard. A character is what the layout makes of it, Shift included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    Char(char),
    F(u8),
    Enter,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Escape,
    Tab,
    Up,
    Down,
    Left,
    Right,
}

/// AltGr is none of these: it only chooses a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
}

impl Modifiers {
    pub const NONE: Self = Self { shift: false, ctrl: false, alt: false };
    pub const SHIFT: Self = Self { shift: true, ..Self::NONE };
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
    pub const ALT: Self = Self { alt: true, ..Self::NONE };
}

/// Something asked of plus4, and not of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Menu,
    Open,
    Unsaved,
    Pause,
    Rewind,
    Restart,
    Warp,
    Mute,
    Paste,
    CopyScreen,
    CopyProgram,
    SaveState,
    LoadState,
    FullScreen,
    Screenshot,
    Quit,
}

impl Command {
    /// Each with its name in the settings file, and in the overlay.
    pub const ALL: [(Self, &str, &str); 16] = [
        (Self::Menu, "menu", "This menu"),
        (Self::Open, "open", "Open a file"),
        (Self::Unsaved, "unsaved", "Unsaved lines"),
        (Self::Pause, "pause", "Pause"),
        (Self::Rewind, "rewind", "Rewind, while held"),
        (Self::Restart, "restart", "Restart"),
        (Self::Warp, "warp", "Warp"),
        (Self::Mute, "mute", "Sound off or on"),
        (Self::Paste, "paste", "Paste"),
        (Self::CopyScreen, "copy-screen", "Copy the screen"),
        (Self::CopyProgram, "copy-program", "Copy the program"),
        (Self::SaveState, "save-state", "Save the state"),
        (Self::LoadState, "load-state", "Load the state"),
        (Self::FullScreen, "full-screen", "Full screen"),
        (Self::Screenshot, "screenshot", "Screenshot"),
        (Self::Quit, "quit", "Quit"),
    ];

    pub fn title(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_commands_are_listed_in_their_own_order() {
        assert!((0..).zip(super::Command::ALL).all(|(at, (command, ..))| command as u8 == at));
    }
}
