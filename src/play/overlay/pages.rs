//! What the overlay's own pages list.

use super::{Choice, Item, Page};
use crate::formats::disk::{Disk, Kind};
use crate::formats::notation;
use crate::play::bindings::{Bindings, Role};
use crate::play::games::Game;
use crate::play::input::Command;
use crate::play::request::Request;
use crate::play::session::Settings;
use crate::ted::Stick;

const MACHINE_KEYS: [(&str, &str); 8] = [
    ("Run/Stop", "Esc"),
    ("Commodore", "left Alt"),
    ("Control", "Ctrl"),
    ("Esc", "Tab"),
    ("Del, Inst", "Backspace, Insert"),
    ("Home, Clear", "Home, Shift+Home"),
    ("Function keys, Help", "F1 to F7, F8"),
    ("£ ↑ ← pi", "\\ ^ _ ~"),
];
const STICK: [(&str, Stick); 5] = [
    ("Stick up", Stick::UP),
    ("Stick down", Stick::DOWN),
    ("Stick left", Stick::LEFT),
    ("Stick right", Stick::RIGHT),
    ("Fire", Stick::FIRE),
];

pub fn home(settings: &Settings) -> Page {
    let mut items = vec![
        Item::new("Keys", Choice::Keys),
        Item::new("PETSCII graphics", Choice::Chart),
        Item::new("Files on the disk", Choice::Disk),
    ];
    if !settings.games.is_empty() {
        items.insert(0, Item::new("Games", Choice::Games));
    }
    let is_in_menu = |command: &&Command| ![Command::Menu, Command::Rewind].contains(command);
    items.extend(settings.bindings.offered().iter().filter(is_in_menu).map(|&command| {
        let aside = settings.bindings.shortcut(command).map(|key| key.to_string());
        Item::new(command.title(), Choice::Command(command)).aside(&aside.unwrap_or_default())
    }));
    Page::new("plus4", items)
}

pub fn keys(bindings: &Bindings) -> Page {
    let row = |(label, aside): (&str, &str)| Item::new(label, Choice::Nothing).aside(aside);
    let bound = |(label, role): (&str, Role)| {
        let keys: Vec<_> = bindings.shortcuts(role).map(|key| key.to_string()).collect();
        (!keys.is_empty()).then(|| row((label, &keys.join(", "))))
    };
    let commands = Command::ALL.map(|(command, _, title)| (title, Role::Command(command)));
    let stick = STICK.map(|(label, part)| (label, Role::Stick(part)));
    // The menu already names the hotkeys of its own rows, so they come last.
    let (first, later): (Vec<_>, Vec<_>) =
        commands.into_iter().partition(|&(_, role)| role == Role::Command(Command::Rewind));
    let items = (MACHINE_KEYS.into_iter().map(row))
        .chain(stick.into_iter().chain(first).chain(later).filter_map(bound));
    Page::new("Keys", items.collect())
}

pub fn games(games: &'static [Game]) -> Page {
    let item = |game: &'static Game| Item {
        detail: format!("{}: {}.\n\n{}", game.title, game.about, game.controls),
        ..Item::new(game.title, Choice::Request(Request::Play(game)))
    };
    Page::new("Games", games.iter().map(item).collect())
}

pub fn disk(disk: &Disk) -> Page {
    let items = disk.files.iter().map(|file| {
        let runs = file.kind == Kind::Program && file.closed && file.damage.is_none();
        let choice = if runs { Choice::Run(file.clone()) } else { Choice::Nothing };
        let aside = format!("{} {}", file.blocks, file.kind.label().to_lowercase());
        Item::new(&notation::from_petscii(&file.name), choice).aside(&aside)
    });
    Page::new(&format!("Drive 8: {} blocks free", disk.free_blocks()), items.collect())
}
