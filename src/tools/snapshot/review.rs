//! Differences as a person reads them in a log: colours by name, and long lists collapsed.

use std::fmt;

use super::compare::Difference;
use crate::formats::diagnostic::printable;
use crate::ted::registers;

/// Of one layer, and of a run's snapshots. Any more are only named.
const MOST_ROWS: usize = 3;
const MOST_SNAPSHOTS: usize = 3;
/// Of the kinds of change of colour in one row, and of the snapshots that are only named.
const MOST_NAMED: usize = 4;
/// A longer row is cut down to the part in which it first differs.
const LONGEST_ROW: usize = 100;
const HUES: [&str; 16] = [
    "black",
    "white",
    "red",
    "cyan",
    "purple",
    "green",
    "blue",
    "yellow",
    "orange",
    "brown",
    "yellow-green",
    "pink",
    "blue-green",
    "light blue",
    "dark blue",
    "light green",
];

/// A paragraph for each difference that is shown, and a line for each group that is not.
pub fn review(differences: &[Difference]) -> Vec<String> {
    let snapshots: Vec<_> = differences.chunk_by(|a, b| a.snapshot == b.snapshot).collect();
    let (shown, others) = snapshots.split_at(snapshots.len().min(MOST_SNAPSHOTS));
    let mut told: Vec<String> = shown.iter().flat_map(|it| in_snapshot(it)).collect();
    if !others.is_empty() {
        let names = others.iter().map(|snapshot| printable(&snapshot[0].snapshot)).collect();
        told.push(format!("and in {}, which --json lists", some_of(names, ", ")));
    }
    told
}

fn in_snapshot(differences: &[Difference]) -> Vec<String> {
    // Where the text differs the codes do too, which says nothing new.
    let is_told_by_text = |codes: &Difference| {
        let is_same = |text: &Difference| (text.row, &text.columns) == (codes.row, &codes.columns);
        let mut texts = differences.iter().filter(|it| it.layer.as_deref() == Some("text"));
        codes.layer.as_deref() == Some("codes") && texts.any(is_same)
    };
    let news: Vec<&Difference> = differences.iter().filter(|it| !is_told_by_text(it)).collect();
    let layer = |layer: &[&Difference]| {
        let most = if layer[0].row.is_some() { MOST_ROWS } else { layer.len() };
        let (shown, others) = layer.split_at(layer.len().min(most));
        let mut rows: Vec<usize> = others.iter().filter_map(|it| it.row).collect();
        rows.dedup();
        let rest = (!rows.is_empty()).then(|| format!("  and in {}", numbered("row", &rows)));
        shown.iter().map(ToString::to_string).chain(rest).collect::<Vec<_>>()
    };
    news.chunk_by(|a, b| a.layer == b.layer).flat_map(layer).collect()
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.layer {
            Some(layer) => write!(out, "snapshot {}: {layer}", self.snapshot)?,
            None if self.snapshot.is_empty() => write!(out, "the snapshots taken")?,
            None => write!(out, "snapshot {}: its layers", self.snapshot)?,
        }
        self.row.iter().try_for_each(|row| write!(out, ", row {row}"))?;
        if !self.columns.is_empty() {
            write!(out, ", {}", numbered("column", &self.columns))?;
        }
        let pairs = self.expected.chars().zip(self.actual.chars());
        let shared = pairs.take_while(|(expected, actual)| expected == actual).count();
        let is_long =
            [&self.expected, &self.actual].iter().any(|it| it.chars().count() > LONGEST_ROW);
        let skipped = if is_long { shared.saturating_sub(LONGEST_ROW / 5) } else { 0 };
        for (sign, row) in [('-', &self.expected), ('+', &self.actual)] {
            let mut rest = row.chars().skip(skipped);
            let part: String = rest.by_ref().take(LONGEST_ROW).collect();
            let [before, after] =
                [skipped > 0, rest.next().is_some()].map(|it| if it { "…" } else { "" });
            write!(out, "\n  {sign} {before}{}{after}", printable(&part))?;
        }
        self.note.iter().try_for_each(|note| write!(out, "\n  {}", printable(note)))
    }
}

/// `row 3`, or `rows 3-5, 9`.
fn numbered(noun: &str, numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", runs.collect::<Vec<_>>().join(", "))
}

fn some_of(mut all: Vec<String>, separator: &str) -> String {
    if let more @ 2.. = all.len().saturating_sub(MOST_NAMED) {
        all.splice(MOST_NAMED.., [format!("{more} more")]);
    }
    all.join(separator)
}

/// What became of the colours in some cells of a row, each kind of change once.
pub fn colour_changes(columns: &[usize], before: &[String], after: &[String]) -> String {
    let mut changes = Vec::new();
    for &column in columns {
        let [old, new] = [before, after].map(|cells| cells.get(column).map_or("", String::as_str));
        let change = colour_change(old, new);
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    some_of(changes, "; ")
}

pub fn setting_change(name: &str, old: &str, new: &str) -> Option<String> {
    let is_colour = ["background", "border", "$ff16", "$ff17", "$ff18"].contains(&name);
    let is_ntsc = |byte| u8::from_str_radix(byte, 16).is_ok_and(|it| it & registers::NTSC != 0);
    match (name, is_ntsc(old), is_ntsc(new)) {
        ("$ff07", true, false) => Some("NTSC became PAL; was it written with --ntsc?".into()),
        ("$ff07", false, true) => Some("PAL became NTSC".into()),
        _ => is_colour.then(|| colour_change(old, new)),
    }
}

fn colour_change(old: &str, new: &str) -> String {
    let name =
        |hexadecimal| u8::from_str_radix(hexadecimal, 16).map_or("no colour".into(), colour_name);
    format!("{} became {}", name(old), name(new))
}

/// By its hue's name and its luminance, which is COLOR's last argument.
pub fn colour_name(byte: u8) -> String {
    let flashing = if byte >= 0x80 { "flashing " } else { "" };
    format!("{flashing}{} {}", HUES[usize::from(byte & 15)], byte >> 4 & 7)
}
