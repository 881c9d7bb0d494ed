//! The files that the studio hands out. They are those that the commands write.

use std::io;

use serde::Deserialize;

use super::run::{Run, has_failed};
use crate::formats::notation;
use crate::play::games;
use crate::tools::capture::Animation;
use crate::tools::debug::Motion;
use crate::tools::pack::{self, Entry};
use crate::tools::page::{Game, Template};

const GIF_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Listing,
    Prg,
    D64,
    Html,
    Gif,
    Zip,
}

/// The file's name, and its bytes.
pub fn make(run: &Run, format: Format, player: &Template) -> Result<(String, Vec<u8>), String> {
    let built = &run.built;
    let (program, name) = (&built.listing.program, pack::disk_name(&built.stem));
    let known = games::recognise(program);
    let game = Game {
        title: known.map_or(&built.stem, |game| game.title),
        controls: known.map(|game| game.controls),
        listing: &built.listing,
        map: &built.map,
        category: built.category,
        machine: &built.machine,
    };
    let (ending, bytes) = match format {
        Format::Listing => ("bas", Ok(typed_lines(&game).into())),
        Format::Prg => ("prg", Ok(program.to_prg())),
        Format::D64 => ("d64", pack::disk_with(&name, program).map_err(io::Error::other)),
        Format::Html => ("html", Ok(game.page(player).into())),
        Format::Gif => ("gif", animation(run)),
        Format::Zip => {
            if let Some(error) = &built.error {
                return Err(format!("an entry must pass its check, and this does not: {error}"));
            }
            let screenshot = run.debugger.machine().picture();
            let entry = Entry { game, name: &name, screenshot, description: None };
            (
                "zip",
                entry
                    .members(player)
                    .and_then(|members| pack::zip(&members).map_err(io::Error::other)),
            )
        }
    };
    Ok((format!("{}.{ending}", built.stem), bytes.map_err(|error| error.to_string())?))
}

fn typed_lines(game: &Game) -> String {
    game.listing.lines.iter().map(|line| notation::from_petscii(&line.typed) + "\n").collect()
}

/// The seconds up to now. A run that is younger than that is played on.
fn animation(run: &Run) -> io::Result<Vec<u8>> {
    let mut debugger = run.debugger.clone();
    let machine = debugger.machine();
    let frames = (GIF_SECONDS * machine.frames_per_second()) as u64;
    let first = machine.frames().saturating_sub(frames);
    let mut animation = Animation::new(Vec::new(), machine.standard())?;
    for frame in first + 1..=first + frames {
        let stop = debugger.go(Motion::ToFrame(frame), &mut || true);
        animation.add(debugger.machine().picture())?;
        if has_failed(&stop) {
            break;
        }
    }
    animation.finish()
}
