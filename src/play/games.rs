//! The games that are built into plus4, with their controls.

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
    pub fn program(&self) -> Program {
        Program::from_listing(self.listing).expect("the tests play every game")
    }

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

/// A game by its name or title: capitals, and what stands between the words, do not matter.
pub fn find(name: &str) -> Option<&'static Game> {
    let plain = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
    ALL.iter().find(|game| plain(game.name) == plain(name))
}

/// The game that a program is, wherever it came from.
pub fn recognise(program: &Program) -> Option<&'static Game> {
    let length = program.lines().count();
    let is_line = |row: &&str| row.starts_with(|first: char| first.is_ascii_digit());
    // Reading a listing takes far longer than counting its lines.
    let as_long = |game: &&Game| game.listing.lines().filter(is_line).count() == length;
    ALL.iter().filter(as_long).find(|game| game.program() == *program)
}

/// What DLOAD finds when the disk has no file of the name.
pub fn on_shelf(name: &[u8]) -> Option<File> {
    let game = ALL.iter().find(|game| game.name.to_ascii_uppercase().as_bytes() == name)?;
    Some(File::new(name, Kind::Program, &game.program().to_prg()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_is_on_the_shelf_and_is_recognised() {
        for game in &ALL {
            let file = on_shelf(game.name.to_uppercase().as_bytes()).unwrap();
            assert_eq!(recognise(&Program::from_prg(&file.bytes).unwrap()), Some(game));
        }
    }
}
