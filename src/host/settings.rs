//! The user's settings file. Only a window or a terminal reads it, so that no headless run or test
//! can depend on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::input;
use crate::play::{Bindings, Command, Role, Shortcut};
use crate::ted::{Key, Stick};

pub const LARGEST_SCALE: u8 = 16;
const VERSION: u32 = 1;
const STICK: [(&str, Stick); 5] = [
    ("up", Stick::UP),
    ("down", Stick::DOWN),
    ("left", Stick::LEFT),
    ("right", Stick::RIGHT),
    ("fire", Stick::FIRE),
];

#[derive(Default)]
pub struct Preferences {
    pub scale: Option<u8>,
    pub full_screen: bool,
    pub mouse: bool,
    pub mute: bool,
    pub bindings: Bindings,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    version: Option<u32>,
    scale: Option<u8>,
    full_screen: bool,
    mouse: bool,
    mute: bool,
    hotkeys: BTreeMap<String, Keys>,
    stick: BTreeMap<String, Keys>,
    keyboard: BTreeMap<String, Keys>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write a key such as \"Ctrl+Z\", or a list of them")]
enum Keys {
    One(String),
    Several(Vec<String>),
}

impl Preferences {
    /// Reads the file that is named or else, if it is there, the one in the usual place.
    pub fn read(named: Option<&Path>) -> Result<Self> {
        let usual = || Some(dirs::config_dir()?.join("plus4").join("settings.toml"));
        let path = named.map(PathBuf::from).or_else(|| usual().filter(|path| path.exists()));
        let Some(path) = path else { return Ok(Self::default()) };
        let text = encoding_rs::UTF_8.decode(&input::read(&path)?).0.into_owned();
        Self::parse(&text).with_context(|| format!("cannot use the settings in {path:?}"))
    }

    fn parse(text: &str) -> Result<Self> {
        let file: File = toml::from_str(text)?;
        ensure!(file.version.is_none_or(|it| it <= VERSION), "they are for a newer plus4");
        let is_in_range = |scale| (1..=LARGEST_SCALE).contains(&scale);
        ensure!(file.scale.is_none_or(is_in_range), "the scale is from 1 to {LARGEST_SCALE}");
        let File { scale, full_screen, mouse, mute, .. } = file;
        Ok(Self { scale, full_screen, mouse, mute, bindings: file.bindings()? })
    }
}

impl File {
    fn bindings(&self) -> Result<Bindings> {
        let hotkeys = Command::ALL.map(|(command, name, _)| (name, Role::Command(command)));
        let stick = STICK.map(|(name, part)| (name, Role::Stick(part)));
        let keyboard: Vec<_> = (0..64).map(Key).map(|key| (key.name(), Role::Key(key))).collect();
        let tables = [
            ("hotkeys", &self.hotkeys, &hotkeys[..]),
            ("stick", &self.stick, &stick),
            ("keyboard", &self.keyboard, &keyboard),
        ];
        let (mut bindings, mut taken) = (Bindings::default(), Vec::<(Shortcut, &str)>::new());
        for (title, table, roles) in tables {
            for (name, keys) in table {
                let Some(&(_, role)) = roles.iter().find(|role| role.0.eq_ignore_ascii_case(name))
                else {
                    let names: Vec<_> = roles.iter().map(|role| role.0).collect();
                    bail!("[{title}] has no {name:?}; it has {}", names.join(" "));
                };
                let shortcuts = keys.read().map_err(|why| anyhow!("[{title}] {name}: {why}"))?;
                if let Some((key, other)) = taken.iter().find(|(key, _)| shortcuts.contains(key)) {
                    bail!("{key} is given to both {other} and {name}");
                }
                taken.extend(shortcuts.iter().map(|&key| (key, name.as_str())));
                bindings.rebind(role, &shortcuts);
            }
        }
        Ok(bindings)
    }
}

impl Keys {
    fn read(&self) -> Result<Vec<Shortcut>, String> {
        match self {
            Self::One(key) => Ok(vec![key.parse()?]),
            Self::Several(keys) => keys.iter().map(|key| key.parse()).collect(),
        }
    }
}
