//! Where a real machine's time goes, by the program's lines and by its file's rows.

use std::collections::BTreeMap;

use serde::Serialize;

use super::player::Player;
use super::report::{self, Report};
use super::script::Event;
use super::source::SourceMap;
use super::trace::{Tally, Trace};
use crate::formats::diagnostic::printable;
use crate::formats::program::Line;
use crate::machine::{Machine, Until};

#[derive(Serialize)]
pub struct Profile {
    #[serde(flatten)]
    pub times: Times,
    pub run: Report,
}

#[derive(Serialize)]
pub struct Times {
    /// For which the program ran, less its waits for a key.
    pub seconds: f64,
    pub lines: Vec<LineCost>,
    /// Every row of a source, or the row in which each of a listing's lines starts.
    pub rows: Vec<RowCost>,
}

#[derive(Serialize)]
pub struct LineCost {
    pub number: u16,
    #[serde(flatten)]
    pub cost: Cost,
}

#[derive(Serialize)]
pub struct RowCost {
    pub row: usize,
    #[serde(flatten)]
    pub cost: Cost,
}

#[derive(Clone, Serialize)]
pub struct Cost {
    pub milliseconds: f64,
    /// From 0 to 1.
    pub share: f64,
    pub passes: u64,
    /// While in play: see [`super::trace::Pace`].
    pub passes_per_second: f64,
    pub statements: u64,
    pub text: String,
}

impl Profile {
    /// Runs a machine that is about to run the map's program.
    pub fn measure(
        machine: &mut Machine,
        map: &SourceMap,
        events: Vec<Event>,
        limits: Until,
    ) -> Self {
        let mut player = Player::new(events, limits);
        player.trace = Some(Trace::new(map, 0));
        let stopped = player.play(machine);
        let run = Report::new(machine, &player, stopped, map);
        Self { times: Times::of(&player.trace.unwrap_or_default(), map), run }
    }
}

impl Times {
    pub fn of(trace: &Trace, map: &SourceMap) -> Self {
        let program = map.program();
        let seconds = program.lines().fold(0.0, |sum, it| sum + trace.of_line(it.number).seconds);
        let cost = |tally: &Tally, text: &str| Cost {
            milliseconds: rounded(tally.seconds * 1e3, 3),
            share: if seconds > 0.0 { rounded(tally.seconds / seconds, 6) } else { 0.0 },
            passes: tally.passes,
            passes_per_second: rounded(tally.pace.rate(), 3),
            statements: tally.statements,
            text: printable(text),
        };
        let listed = |line: &Line| map.excerpt(line.address).filter(|_| !map.is_source());
        let line = |line: Line| {
            let spelled = || format!("{} {}", line.number, report::spell(line.body));
            let text = listed(&line).map_or_else(spelled, |excerpt| excerpt.text);
            LineCost { number: line.number, cost: cost(&trace.of_line(line.number), text.trim()) }
        };
        let lines: Vec<LineCost> = program.lines().map(line).collect();
        let rows = if map.is_source() {
            let (tallies, unused) = (by_row(trace), Tally::default());
            let row = |(row, text): (usize, &String)| RowCost {
                row,
                cost: cost(tallies.get(&row).unwrap_or(&unused), text.trim_end()),
            };
            (1..).zip(map.rows()).map(row).collect()
        } else {
            let row = |(line, costed): (Line, &LineCost)| {
                Some(RowCost { row: listed(&line)?.line, cost: costed.cost.clone() })
            };
            program.lines().zip(&lines).filter_map(row).collect()
        };
        Self { seconds: rounded(seconds, 6), lines, rows }
    }
}

/// A row has the time of all its statements, and the passes of the first of them that ran.
fn by_row(trace: &Trace) -> BTreeMap<usize, Tally> {
    let mut statements: Vec<_> = trace.statements().collect();
    statements.sort_by_key(|&(address, ..)| address);
    let mut rows = BTreeMap::<usize, Tally>::new();
    for (_, row, tally) in statements {
        let add = |sum: &mut Tally| {
            sum.seconds += tally.seconds;
            sum.statements += tally.statements;
        };
        rows.entry(row).and_modify(add).or_insert_with(|| tally.clone());
    }
    rows
}

fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}
