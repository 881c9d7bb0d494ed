//! The games that are built into plus4, and `plus4 games`, which names them.

use std::path::Path;

use super::output;

macro_rules! games {
    ($($name:literal $about:literal,)*) => {
        [$(($name, $about, include_bytes!(concat!("../../programs/", $name, ".bas")))),*]
    };
}

const GAMES: [(&str, &str, &[u8]); 5] = games![
    "b-breakout" "ten lines, after Haegar's entry in the BASIC 10Liner Contest",
    "breakout" "the arcade's rules, for one or two players",
    "forty-bricks" "bricks that take two hits",
    "brick-game" "a hundred bricks, and a paddle whose ends aim",
    "twelve-walls" "twelve walls, capsules and chain blasts",
];

/// The listing of the game that `path` names. A real file of that name comes first.
pub fn listing(path: &Path) -> Option<&'static [u8]> {
    let game = GAMES.iter().find(|(name, ..)| path == Path::new(name));
    game.filter(|_| !path.is_file()).map(|&(.., listing)| listing)
}

pub fn run() -> anyhow::Result<()> {
    let rows: String = GAMES.iter().map(|(name, about, _)| format!("{name:14}{about}\n")).collect();
    output::print(&(rows + "\n`plus4 NAME` plays one, and `plus4 list NAME` prints it.\n"))
}
