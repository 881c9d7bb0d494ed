//! The games that are built into plus4, with their controls.

use std::sync::{Arc, LazyLock};

use crate::formats::Program;
use crate::formats::disk::{File, Kind};

#[derive(Debug, PartialEq, Eq)]
pub struct Game {
    /// As the command line and DLOAD take it.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// Short lines.
    pub controls: &'static str,
    pub listing: &'static str,
    /// One shows the controls itself.
    has_title_screen: bool,
}

impl Game {
    /// What to show as it starts, which may be nothing.
    pub fn hint(&self) -> &'static str {
        if self.has_title_screen { "" } else { self.controls }
    }
}

macro_rules! games {
    ($($name:literal $title:literal $about:literal $controls:literal title_screen: $has:literal,)*) => {
        [$(Game {
            name: $name,
            title: $title,
            about: $about,
            controls: $controls,
            has_title_screen: $has,
            listing: include_str!(concat!("../../programs/", $name, ".bas")),
        }),*]
    };
}

pub static ALL: [Game; 5] = games![
    "b-breakout" "B-Breakout"
    "ten lines, after Haegar's entry in the BASIC 10Liner Contest"
    "Up and Down move the paddle"
    title_screen: false,

    "breakout" "Breakout"
    "the arcade's rules, for one or two players"
    "Left and Right move, Space serves\nP pauses, Q leaves"
    title_screen: true,

    "forty-bricks" "Forty Bricks"
    "bricks that take two hits"
    "Left and Right move, Space launches\nP pauses, R restarts, Q leaves"
    title_screen: true,

    "brick-game" "Brick Game"
    "a hundred bricks, and a paddle whose ends aim"
    "Left and Right move, Space starts\nP pauses, Q leaves"
    title_screen: true,

    "twelve-walls" "Twelve Walls"
    "twelve walls, capsules and chain blasts"
    "Left and Right move, Space fires\nP pauses, Q leaves"
    title_screen: true,
];

/// The games as program files, in the same order.
static SHELF: LazyLock<Arc<[File]>> = LazyLock::new(|| {
    let file = |game: &Game| {
        let program = Program::from_listing(game.listing).expect("the tests play every game");
        File::new(game.name.to_ascii_uppercase().as_bytes(), Kind::Program, &program.to_prg())
    };
    ALL.iter().map(file).collect()
});

/// A game by its name or title: capitals, and what stands between the words, do not matter.
pub fn find(name: &str) -> Option<&'static Game> {
    let plain = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
    ALL.iter().find(|game| plain(game.name) == plain(name))
}

/// The game that a program is, wherever it came from.
pub fn recognise(program: &Program) -> Option<&'static Game> {
    let prg = program.to_prg();
    SHELF.iter().position(|file| *file.bytes == prg).map(|at| &ALL[at])
}

/// What DLOAD finds when the disk has no file of the name.
pub fn shelf() -> Arc<[File]> {
    Arc::clone(&SHELF)
}
