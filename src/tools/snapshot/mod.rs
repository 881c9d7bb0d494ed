//! Snapshots: what is on the screen, as text that a person can review and a diff can point into.
//!
//! A snapshot is a few *layers*, each a grid with a labelled line for every row. The `text` layer is
//! for the eye; the others hold what it cannot show, such as colours and reverse video. Two
//! more, which a script can ask for, hold the sounds and the pace since the snapshot before.

mod camera;
mod compare;
mod picture;
mod review;
mod sounds;

pub use camera::Camera;
pub use compare::{Difference, differences};
pub use picture::pictures;
pub use review::{colour_name, review};

use std::fmt;

use crate::formats::{Diagnostic, ReadError};

const TITLE: &str = "plus4 snapshot";
const VERSION: &str = "1";
/// That of a file with sounds or a pace. Any other stays readable by a plus4 that knows neither.
const VERSION_WITH_TIME: &str = "1.1";
const SOUNDS: &str = "sounds";
const PACE: &str = "pace";

/// The snapshots of one run, in the order in which they were taken.
#[derive(Clone, Default)]
pub struct Album(Vec<Snapshot>);

#[derive(Clone)]
struct Snapshot {
    name: String,
    layers: Vec<Layer>,
}

#[derive(Clone)]
struct Layer {
    name: String,
    /// Each a label and, after a space, its cells.
    rows: Vec<(String, String)>,
}

impl Album {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let rows = (1..).zip(text.lines().map(str::trim));
        let mut rows = rows.filter(|(_, row)| !row.is_empty());
        let mistake = |(number, row): (usize, &str), message: &str| {
            let help = "`plus4 test --update` writes the file afresh";
            ReadError::from(Diagnostic::error(message).at(number, row, 0..row.len()).help(help))
        };
        let first = rows.next().unwrap_or((1, ""));
        match first.1.strip_prefix(TITLE).map(str::trim) {
            Some(VERSION | VERSION_WITH_TIME) => {}
            Some(_) => {
                return Err(mistake(first, "this plus4 reads only version 1 and 1.1 of snapshots"));
            }
            None => return Err(mistake(first, "this is not a file of plus4 snapshots")),
        }
        let mut album = Self::default();
        for (number, row) in rows {
            let added = album.add(row);
            added.ok_or_else(|| mistake((number, row), "this line has no place in a snapshot"))?;
        }
        Ok(album)
    }

    fn add(&mut self, row: &str) -> Option<()> {
        if let Some(name) = row.strip_prefix("== ") {
            self.0.push(Snapshot { name: name.into(), layers: Vec::new() });
        } else if let Some(name) = row.strip_prefix('[') {
            let layer = Layer { name: name.strip_suffix(']')?.into(), rows: Vec::new() };
            self.0.last_mut()?.layers.push(layer);
        } else {
            let (label, cells) = row.split_once(' ')?;
            self.0.last_mut()?.layers.last_mut()?.rows.push((label.into(), cells.into()));
        }
        Some(())
    }
}

impl Snapshot {
    fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }
}

impl fmt::Display for Album {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_time = self.0.iter().any(|it| it.layer(SOUNDS).or(it.layer(PACE)).is_some());
        writeln!(out, "{TITLE} {}", if has_time { VERSION_WITH_TIME } else { VERSION })?;
        for snapshot in &self.0 {
            writeln!(out, "\n== {}", snapshot.name)?;
            for layer in &snapshot.layers {
                writeln!(out, "[{}]", layer.name)?;
                layer
                    .rows
                    .iter()
                    .try_for_each(|(label, cells)| writeln!(out, "{label} {cells}"))?;
            }
        }
        Ok(())
    }
}
