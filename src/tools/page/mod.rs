//! The web pages: one that plays a game, and the studio. Each is one file, made of a template from
//! `web/`, the core as WebAssembly, and some JSON.

#[cfg(not(target_arch = "wasm32"))]
pub mod built;
mod lines;
pub mod packed;
mod setup;

pub use lines::Lines;
pub use setup::Setup;

use serde::{Deserialize, Serialize};

use crate::formats::{Listing, Program};
use crate::machine::Machine;
use crate::token::{self, Context};
use crate::tools::check::Category;
use crate::tools::source::SourceMap;

const TITLE_SLOT: &str = "<!-- slot:title -->";
const DATA_SLOT: &str = "<!-- slot:data -->";
/// A longer row of a comment is taken to have been broken only for want of room.
const WRAPPED_ROW: usize = 66;

#[derive(Deserialize, Serialize)]
pub struct Template {
    pub html: String,
    /// The WebAssembly module, as text that only the page reads.
    pub core: String,
}

/// A program that is to be handed round.
pub struct Game<'a> {
    pub title: &'a str,
    /// Without them, the page says what the program reads.
    pub controls: Option<&'a str>,
    pub listing: &'a Listing,
    pub map: &'a SourceMap,
    pub category: Option<Category>,
    /// About to run the program.
    pub machine: &'a Machine,
}

#[derive(Serialize)]
struct GameData<'a> {
    core: &'a str,
    /// Names the game's disk in the browser's store, so it must not change between releases.
    id: String,
    title: &'a str,
    about: String,
    controls: String,
    listing: Lines,
    setup: Setup,
}

impl Game<'_> {
    pub fn page(&self, player: &Template) -> String {
        let program = &self.listing.program;
        let data = GameData {
            core: &player.core,
            id: format!("{:08x}.{}", crc32fast::hash(program.bytes()), self.title),
            title: self.title,
            about: self.about(),
            controls: self.controls.map_or_else(|| controls(program).into(), String::from),
            listing: Lines::of(self.listing, self.category),
            setup: Setup::of(self.machine, program, uses_drive(program)),
        };
        player.filled(self.title, &data)
    }

    /// The comment that a source starts with, which is where authors say what the game is.
    pub fn about(&self) -> String {
        let rows = self.map.rows().iter().map_while(|row| row.trim_start().strip_prefix('\''));
        let rows: Vec<&str> = rows.map(str::trim).collect();
        let paragraphs = rows.chunk_by(|row, next| row.len() > WRAPPED_ROW && !next.is_empty());
        paragraphs.map(|rows| rows.join(" ")).collect::<Vec<_>>().join("\n")
    }
}

impl Template {
    /// Whatever the title and the data hold, they stay text.
    pub fn filled(&self, title: &str, data: &impl Serialize) -> String {
        let json = serde_json::to_string(data).expect("the data has only text for keys");
        // JSON has `<` only in strings, and without one nothing can end a script or a title.
        let (json, title) =
            (json.replace('<', "\\u003c"), title.replace('&', "&amp;").replace('<', "&lt;"));
        self.html.replacen(TITLE_SLOT, &title, 1).replacen(DATA_SLOT, &json, 1)
    }
}

fn controls(program: &Program) -> &'static str {
    match (has(program, &[token::JOY]), has(program, &[token::GET, token::INPUT])) {
        (true, true) => "The program reads the joystick and the keyboard.",
        (true, false) => "The program reads the joystick.",
        (false, true) => "The program reads the keyboard.",
        (false, false) => "",
    }
}

/// A game that never opens a file gives away nothing else that was on its disk.
fn uses_drive(program: &Program) -> bool {
    use token::*;
    has(program, &[OPEN, LOAD, DLOAD, VERIFY, DIRECTORY, COPY, RENAME, SYS, USR])
}

fn has(program: &Program, keywords: &[u8]) -> bool {
    let in_line = |body: &[u8]| {
        let mut bytes = body.iter().zip(token::contexts(body));
        bytes.any(|(byte, context)| context == Context::Code && keywords.contains(byte))
    };
    program.lines().any(|line| in_line(line.body))
}
