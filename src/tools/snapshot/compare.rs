//! Says where two runs' snapshots differ, by row and column.

use serde::Serialize;

use super::review::{colour_changes, setting_change};
use super::{Album, Layer, PACE, SOUNDS, Snapshot};
use crate::kernal::screen::COLUMNS;

/// Enough to show the widest row, which is a bitmap's.
const WIDEST: usize = 4 * COLUMNS as usize + 2;

#[derive(Serialize, Default)]
pub struct Difference {
    pub snapshot: String,
    pub layer: Option<String>,
    pub row: Option<usize>,
    /// Those that differ.
    pub columns: Vec<usize>,
    /// The line of the snapshot file, and what the run gave for it.
    pub expected: String,
    pub actual: String,
    /// The change in words, for a colour or a pace.
    pub note: Option<String>,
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
        let old = expected.layer(&layer.name);
        found.extend(old.into_iter().flat_map(|old| in_layer(old, layer)));
    }
    found.into_iter().map(|found| Difference { snapshot: actual.name.clone(), ..found }).collect()
}

fn in_layer(expected: &Layer, actual: &Layer) -> Vec<Difference> {
    if actual.name == SOUNDS {
        return in_sounds(expected, actual).into_iter().collect();
    }
    let labels = |layer: &Layer| list(layer.rows.iter().map(|(label, _)| label));
    if labels(expected) != labels(actual) {
        return vec![Difference::of(actual, labels(expected), labels(actual))];
    }
    let rows = expected.rows.iter().zip(&actual.rows).filter(|(old, new)| old != new);
    rows.filter_map(|((label, old), (_, new))| {
        let named = || Difference::of(actual, format!("{label} {old}"), format!("{label} {new}"));
        let row = match label.trim_end_matches(['a', 'b']).parse() {
            _ if actual.name == PACE => {
                return pace_change(old, new).map(|it| Difference { note: Some(it), ..named() });
            }
            Ok(row) => row,
            Err(_) => return Some(Difference { note: setting_change(label, old, new), ..named() }),
        };
        let width = if label.ends_with(['a', 'b']) { 4 } else { 1 };
        let [before, after] = [old, new].map(|row| cells(row, width));
        let columns: Vec<usize> =
            (0..COLUMNS.into()).filter(|&at| before.get(at) != after.get(at)).collect();
        let note = (actual.name == "colours").then(|| colour_changes(&columns, &before, &after));
        let whole = Difference::of(actual, old.clone(), new.clone());
        Some(Difference { row: Some(row), columns, note, ..whole })
    })
    .collect()
}

/// A row is either characters in a frame, `width` to a cell, or runs such as `20*40`.
pub fn cells(row: &str, width: usize) -> Vec<String> {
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

/// The first place at which the lists part. After it they are out of step.
fn in_sounds(expected: &Layer, actual: &Layer) -> Option<Difference> {
    let sound = |layer: &Layer, index: usize| match layer.rows.get(index) {
        Some((number, sound)) => format!("{number} {sound}"),
        None => "no more sounds".into(),
    };
    let mut indices = 0..expected.rows.len().max(actual.rows.len());
    let first = indices.find(|&index| expected.rows.get(index) != actual.rows.get(index))?;
    Some(Difference::of(actual, sound(expected, first), sound(actual, first)))
}

/// A row is such as `11.800 passes a second, within 2%`. The tolerance is the script's.
fn pace_change(expected: &str, actual: &str) -> Option<String> {
    let rate = |row: &str| row.split(' ').next()?.parse().ok().filter(|it: &f64| it.is_finite());
    let tolerance = actual.rsplit(' ').next().and_then(|it| it.strip_suffix('%')?.parse().ok());
    let (Some(old), Some(new)) = (rate(expected), rate(actual)) else {
        return Some("the stored pace is not a number".into());
    };
    let change = (new - old) / old * 100.0;
    match change {
        _ if new == old || change.abs() <= tolerance.unwrap_or(0.0) => None,
        _ if old == 0.0 || new == 0.0 => Some("only one of the runs passed it twice".into()),
        ..0.0 => Some(format!("{:.1}% slower", -change)),
        _ => Some(format!("{change:.1}% faster")),
    }
}

impl Difference {
    fn of(layer: &Layer, expected: String, actual: String) -> Self {
        Self { layer: Some(layer.name.clone()), expected, actual, ..Self::default() }
    }
}
