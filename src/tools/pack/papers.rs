//! The texts of an entry: the proof of its lines' lengths, and a description to fill in.

use super::category_name;
use crate::formats::diagnostic::printable;
use crate::formats::{listing, notation};
use crate::ted::Standard;
use crate::token::Keywords;
use crate::tools::page::Game;

/// The lines as they are typed, with their lengths.
pub fn proof(game: &Game) -> String {
    let row = |line: &listing::ListedLine| {
        format!("{:>6}  {}\n", line.typed.len(), notation::from_petscii(&line.typed))
    };
    let rows: String = game.listing.lines.iter().map(row).collect();
    format!(
        "Category: {}\n\n\
         Each length counts the line as typed, with its number and spaces. A capital is a shifted\n\
         letter, and a name in braces is one character.\n\n\
         length  line\n{rows}",
        category_name(game.category)
    )
}

pub fn form(name: &str, game: &Game) -> String {
    let category = category_name(game.category);
    let standard = if game.machine.bus().ted.standard() == Standard::Ntsc { " (NTSC)" } else { "" };
    let about = game.about().lines().map(printable).collect::<Vec<_>>().join("\n");
    let about = if about.is_empty() { "(what the program is)" } else { &about };
    let controls = game.controls.unwrap_or("(the aim and the controls)");
    format!(
        "Title:     {name}\n\
         Author:    (your name)\n\
         Category:  {category}\n\
         Machine:   Commodore Plus/4{standard}, BASIC 3.5\n\
         Emulator:  VICE (xplus4)\n\n\
         ABOUT\n{about}\n\n\
         HOW TO START\n\
         Attach {name}.d64 as drive 8, then type DLOAD\"*\" and RUN.\n\
         Or open {name}.html in a browser.\n\n\
         HOW TO PLAY\n{controls}\n\n\
         THE CODE\n{}",
        if game.map.is_source() { source_notes(name, game) } else { lines_to_explain(game) }
    )
}

fn lines_to_explain(game: &Game) -> String {
    let explain = |line: &str| format!("{}\n  (what this line does)\n", printable(line));
    listing::write(&game.listing.program, Keywords::InFull).lines().map(explain).collect()
}

/// A source explains itself, given the names that its variables have in the entry.
fn source_notes(name: &str, game: &Game) -> String {
    let shown = |name: &str| name.replace('(', "()");
    let names = game.map.variables().iter();
    let names: String =
        names.map(|it| format!("  {:7}{}\n", shown(&it.machine_name), shown(&it.name))).collect();
    let key = if names.is_empty() { "" } else { "The entry's names stand for these:\n" };
    format!(
        "{name}.p4b is the commented listing, from which the lines were crunched.\n{key}{names}"
    )
}
