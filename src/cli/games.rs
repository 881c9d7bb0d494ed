//! `plus4 games`, and a game's name in place of a file's.

use std::path::Path;

use super::output;
use crate::play::games::{self, Game};

/// The listing of the game that `path` names. A real file of that name comes first.
pub fn listing(path: &Path) -> Option<&'static [u8]> {
    games::find(path.to_str()?).filter(|_| !path.is_file()).map(|game| game.listing.as_bytes())
}

pub fn run() -> anyhow::Result<()> {
    let row = |Game { name, about, .. }: &Game| format!("{name:14}{about}\n");
    let rows: String = games::ALL.iter().map(row).collect();
    output::print(&(rows + "\n`plus4 NAME` plays one, and `plus4 list NAME` prints it.\n"))
}
