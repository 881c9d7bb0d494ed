//! Says where two runs' snapshots differ, by row and column.

use std::fmt;

use serde::Serialize;

use super::{Album, Layer, Snapshot};
use crate::formats::diagnostic::printable;
use crate::kernal::screen::COLUMNS;

/// Enough to show the widest row, which is a bitmap's.
const WIDEST: usize = 4 * COLUMNS as usize + 2;

#[derive(Serialize, Default)]
pub struct Difference {
    snapshot: String,
    layer: Option<String>,
    row: Option<usize>,
    /// Those that differ.
    columns: Vec<usize>,
    /// The line of the snapshot file, and what the run gave for it.
    expected: String,
    actual: String,
}

pub fn differences(expected: &Album, actual: &Album) -> Vec<Difference> {
    let names = |album: &Album| list(album.0.iter().map(|snapshot| &snapshot.name));
    let (old, new) = (names(expected), names(actual));
    if old != new {
        return vec![Difference { expected: old, actual: new, ..Difference::default() }];
    }
    expected.0.iter().zip(&actual.0).flat_map(|(old, new)| in_snapshot(old, new)).collect()
}

fn in_snapshot(expected: &Snapshot, actual: &Snapshot) -> Vec<Difference> {
    let names = |snapshot: &Snapshot| list(snapshot.layers.iter().map(|layer| &layer.name));
    let (old, new, mut found) = (names(expected), names(actual), Vec::new());
    if old != new {
        found.push(Difference { expected: old, actual: new, ..Difference::default() });
    }
    for layer in &actual.layers {
        let old = expected.layers.iter().find(|old| old.name == layer.name);
        found.extend(old.into_iter().flat_map(|old| in_layer(old, layer)));
    }
    found.into_iter().map(|found| Difference { snapshot: actual.name.clone(), ..found }).collect()
}

fn in_layer(expected: &Layer, actual: &Layer) -> Vec<Difference> {
    let labels = |layer: &Layer| list(layer.rows.iter().map(|(label, _)| label));
    let difference = |expected, actual_row| Difference {
        layer: Some(actual.name.clone()),
        expected,
        actual: actual_row,
        ..Difference::default()
    };
    if labels(expected) != labels(actual) {
        return vec![difference(labels(expected), labels(actual))];
    }
    let rows = expected.rows.iter().zip(&actual.rows).filter(|(old, new)| old != new);
    rows.map(|((label, old), (_, new))| {
        let Ok(row) = label.trim_end_matches(['a', 'b']).parse() else {
            return difference(format!("{label} {old}"), format!("{label} {new}"));
        };
        let width = if label.ends_with(['a', 'b']) { 4 } else { 1 };
        let [before, after] = [old, new].map(|row| cells(row, width));
        let columns = (0..COLUMNS.into()).filter(|&at| before.get(at) != after.get(at)).collect();
        Difference { row: Some(row), columns, ..difference(old.clone(), new.clone()) }
    })
    .collect()
}

/// A row is either characters in a frame, `width` to a cell, or runs such as `20*40`.
fn cells(row: &str, width: usize) -> Vec<String> {
    if let Some(framed) = row.strip_prefix('│') {
        let characters: Vec<char> = framed.chars().take(WIDEST).collect();
        return characters.chunks(width).map(String::from_iter).collect();
    }
    let runs = row.split(' ').flat_map(|run| {
        let (cell, count) = run.split_once('*').unwrap_or((run, "1"));
        std::iter::repeat_n(cell.to_owned(), count.parse().unwrap_or(1))
    });
    runs.take(COLUMNS.into()).collect()
}

fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(String::as_str).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.layer {
            Some(layer) => write!(out, "snapshot {}: {layer}", self.snapshot)?,
            None if self.snapshot.is_empty() => write!(out, "the snapshots taken")?,
            None => write!(out, "snapshot {}: its layers", self.snapshot)?,
        }
        self.row.iter().try_for_each(|row| write!(out, ", row {row}"))?;
        let runs = self.columns.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        match self.columns.len() {
            0 => {}
            1 => write!(out, ", column {}", self.columns[0])?,
            _ => write!(out, ", columns {}", runs.collect::<Vec<_>>().join(", "))?,
        }
        let shown = |row: &str| printable(&row.chars().take(WIDEST).collect::<String>());
        write!(out, "\n  - {}\n  + {}", shown(&self.expected), shown(&self.actual))
    }
}
