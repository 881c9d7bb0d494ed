//! The keys that mean something other than what they type: hotkeys, the stick's keys, and any that
//! the user has made into a key of the Plus/4.

use std::fmt;
use std::str::FromStr;

use super::input::{Command, HostKey, Modifiers};
use crate::ted::{Key, Stick};

const NAMED_KEYS: [(&str, HostKey); 15] = [
    ("Space", HostKey::Char(' ')),
    ("Enter", HostKey::Enter),
    ("Backspace", HostKey::Backspace),
    ("Delete", HostKey::Delete),
    ("Insert", HostKey::Insert),
    ("Home", HostKey::Home),
    ("End", HostKey::End),
    ("PageUp", HostKey::PageUp),
    ("PageDown", HostKey::PageDown),
    ("Esc", HostKey::Escape),
    ("Tab", HostKey::Tab),
    ("Up", HostKey::Up),
    ("Down", HostKey::Down),
    ("Left", HostKey::Left),
    ("Right", HostKey::Right),
];

/// A key with its modifiers, written as `Ctrl+Shift+C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// A letter is a small one.
    key: HostKey,
    held: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Command(Command),
    /// A direction or the button, while the arrows are a stick.
    Stick(Stick),
    Key(Key),
}

#[derive(Clone, Debug)]
pub struct Bindings {
    bound: Vec<(Shortcut, Role)>,
    /// The commands that this front end has. The others are on no key and in no menu.
    offered: Vec<Command>,
}

impl Default for Bindings {
    fn default() -> Self {
        use Command::*;
        let plain = |key| Shortcut::new(key, Modifiers::NONE);
        let ctrl = |letter| Shortcut::new(HostKey::Char(letter), Modifiers::CTRL);
        // F1 to F8 are the machine's, and it gives Ctrl with these letters no use of its own.
        let commands = [
            (plain(HostKey::F(10)), Menu),
            (ctrl('g'), Menu),
            (ctrl('o'), Open),
            (ctrl('u'), Unsaved),
            (ctrl('p'), Pause),
            (plain(HostKey::PageUp), Rewind),
            (ctrl('r'), Restart),
            (ctrl('w'), Warp),
            (plain(HostKey::F(9)), Mute),
            (ctrl('v'), Paste),
            (Shortcut::new(HostKey::Insert, Modifiers::SHIFT), Paste),
            (ctrl('y'), CopyScreen),
            (ctrl('c'), CopyProgram),
            (ctrl('k'), SaveState),
            (ctrl('l'), LoadState),
            (plain(HostKey::F(11)), FullScreen),
            (Shortcut::new(HostKey::Enter, Modifiers::ALT), FullScreen),
            (plain(HostKey::F(12)), Screenshot),
            (ctrl('q'), Quit),
            (Shortcut::new(HostKey::F(4), Modifiers::ALT), Quit),
        ];
        let stick = [
            (HostKey::Up, Stick::UP),
            (HostKey::Down, Stick::DOWN),
            (HostKey::Left, Stick::LEFT),
            (HostKey::Right, Stick::RIGHT),
            (HostKey::Char(' '), Stick::FIRE),
        ];
        let commands = commands.map(|(shortcut, command)| (shortcut, Role::Command(command)));
        let stick = stick.map(|(key, part)| (plain(key), Role::Stick(part)));
        let offered = Command::ALL.map(|(command, ..)| command).into();
        Self { bound: [&commands[..], &stick].concat(), offered }
    }
}

impl Bindings {
    /// Takes a role off its keys, and puts it on these, whatever they did before.
    pub fn rebind(&mut self, role: Role, shortcuts: &[Shortcut]) {
        self.bound.retain(|(shortcut, old)| *old != role && !shortcuts.contains(shortcut));
        self.bound.extend(shortcuts.iter().map(|&shortcut| (shortcut, role)));
    }

    pub fn offer_only(&mut self, commands: &[Command]) {
        self.offered.retain(|command| commands.contains(command));
        self.bound.retain(|(_, role)| !matches!(role, Role::Command(c) if !commands.contains(c)));
    }

    pub fn offered(&self) -> &[Command] {
        &self.offered
    }

    /// A binding that does not name Shift holds with it too. The stick's keys hold with any
    /// modifier, which a player may be leaning on.
    pub fn role(&self, key: HostKey, held: Modifiers) -> Option<Role> {
        let find = |held| {
            let wanted = Shortcut::new(key, held);
            self.bound.iter().find(|(shortcut, _)| *shortcut == wanted).map(|&(_, role)| role)
        };
        let as_stick = || find(Modifiers::NONE).filter(|role| matches!(role, Role::Stick(_)));
        find(held).or_else(|| find(Modifiers { shift: false, ..held })).or_else(as_stick)
    }

    pub fn shortcuts(&self, role: Role) -> impl Iterator<Item = Shortcut> {
        self.bound.iter().filter(move |(_, bound)| *bound == role).map(|&(shortcut, _)| shortcut)
    }

    pub fn shortcut(&self, command: Command) -> Option<Shortcut> {
        self.shortcuts(Role::Command(command)).next()
    }

    /// `Ctrl+P goes on`, or nothing if the command is on no key.
    pub fn advice(&self, command: Command, effect: &str) -> Option<String> {
        self.shortcut(command).map(|shortcut| format!("{shortcut} {effect}"))
    }
}

impl Shortcut {
    pub fn new(key: HostKey, held: Modifiers) -> Self {
        match key {
            HostKey::Char(letter) => Self { key: HostKey::Char(letter.to_ascii_lowercase()), held },
            _ => Self { key, held },
        }
    }
}

impl FromStr for Shortcut {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut name, mut held) = (text.trim(), Modifiers::NONE);
        while let Some((modifier, rest)) = name.split_once('+').filter(|(m, _)| !m.is_empty()) {
            match modifier.trim().to_lowercase().as_str() {
                "shift" => held.shift = true,
                "ctrl" => held.ctrl = true,
                "alt" => held.alt = true,
                _ => return Err(format!("{modifier:?} is not Shift, Ctrl or Alt")),
            }
            name = rest.trim();
        }
        let named = NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let number = name.strip_prefix(['f', 'F']).and_then(|digits| digits.parse().ok());
        let key = (named.map(|&(_, key)| key))
            .or(number.filter(|number| (1..=12).contains(number)).map(HostKey::F))
            .or(name.parse().ok().map(HostKey::Char));
        key.map(|key| Self::new(key, held)).ok_or_else(|| {
            let names = NAMED_KEYS.map(|(name, _)| name).join(", ");
            format!("{text:?} is no key; write one character, F1 to F12, or one of {names}")
        })
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Modifiers { shift, ctrl, alt } = self.held;
        for (is_held, name) in [(ctrl, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")] {
            out.write_str(if is_held { name } else { "" })?;
        }
        match (NAMED_KEYS.iter().find(|(_, key)| *key == self.key), self.key) {
            (Some((name, _)), _) => out.write_str(name),
            (None, HostKey::F(number)) => write!(out, "F{number}"),
            (None, HostKey::Char(character)) => write!(out, "{}", character.to_ascii_uppercase()),
            (None, _) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_reads_back_as_it_is_written() {
        let odd = ["ctrl + +", "+", "F", "shift+ALT+f12"].map(|text| text.parse().unwrap());
        for shortcut in Bindings::default().bound.iter().map(|bound| bound.0).chain(odd) {
            assert_eq!(shortcut.to_string().parse(), Ok(shortcut));
        }
        assert!(
            ["", "f13", "ctrl", "ctrl+", "win+a"].iter().all(|t| t.parse::<Shortcut>().is_err())
        );
    }

    #[test]
    fn a_hotkey_needs_exactly_its_ctrl_and_alt() {
        let role = |held| Bindings::default().role(HostKey::Char('Q'), held);
        let quit = Some(Role::Command(Command::Quit));
        assert_eq!(role(Modifiers { shift: true, ..Modifiers::CTRL }), quit);
        assert_eq!(role(Modifiers { alt: true, ..Modifiers::CTRL }), None);
        assert_eq!(role(Modifiers::NONE), None);
    }
}
