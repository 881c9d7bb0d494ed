//! Which statements ran and which ways their branches went, by the rows of the author's file.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use super::Subject;
use super::outline::Entry;
use crate::formats::diagnostic::printable;
use crate::syntax::Form;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub reached: usize,
    pub total: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    All,
    /// It ran, but some statement did not, or some branch did not go every way.
    Part,
    None,
}

/// A row of the file that has statements.
#[derive(Clone, Serialize)]
pub struct Row {
    pub row: usize,
    /// That of its first statement.
    pub line: u16,
    pub state: Reach,
    /// What is missing from a row that is reached in part.
    pub gaps: Vec<Gap>,
    #[serde(skip)]
    text: String,
    /// The most plays that any of its statements ran in.
    #[serde(skip)]
    plays: u64,
    /// For each branch, the plays that took each way, or `None` if it never ran.
    #[serde(skip)]
    branches: Vec<Vec<Option<u64>>>,
}

#[derive(Clone, Serialize)]
pub struct Gap {
    /// In characters, from 0.
    pub column: usize,
    pub what: String,
}

#[derive(Clone, Serialize)]
pub struct Coverage {
    pub statements: Tally,
    pub branches: Tally,
    pub rows: Vec<Row>,
    /// The lines of which nothing ran, apart from those of only DATA or a remark.
    #[serde(skip)]
    pub unreached: Vec<u16>,
    /// All of a source's rows.
    #[serde(skip)]
    source: Vec<String>,
}

impl Tally {
    fn count(&mut self, plays: u64) {
        self.total += 1;
        self.reached += usize::from(plays > 0);
    }
}

impl Coverage {
    /// `passes` has the number of plays that passed each of the outline's marks.
    pub(super) fn new(Subject { map, outline, .. }: &Subject, passes: &[u64]) -> Self {
        let (mut statements, mut branches) = (Tally::default(), Tally::default());
        let (mut rows, mut lines) = (BTreeMap::new(), BTreeMap::new());
        let mut is_after_gap = false;
        for (entry, &plays) in outline.entries.iter().zip(passes).filter(|it| it.0.counts()) {
            let ways = &passes[entry.ways.clone()];
            statements.count(plays);
            ways.iter().for_each(|&plays| branches.count(plays));
            *lines.entry(entry.line).or_insert(false) |= plays > 0;
            let Some(excerpt) = map.excerpt(entry.address) else { continue };
            let before = excerpt.text.get(..excerpt.span.start).unwrap_or_default();
            let column = printable(before).chars().count();
            let row = rows.entry(excerpt.line).or_insert_with(|| {
                is_after_gap = false;
                let (gaps, branches, text) = (Vec::new(), Vec::new(), printable(&excerpt.text));
                let (row, line) = (excerpt.line, entry.line);
                Row { row, line, state: Reach::All, gaps, text, plays: 0, branches }
            });
            row.plays = row.plays.max(plays);
            if !ways.is_empty() {
                row.branches.push(ways.iter().map(|&it| (plays > 0).then_some(it)).collect());
            }
            // Statements that did not run are plain to see after a branch that did not lead to them.
            let gap =
                if plays == 0 { Some("never runs".into()) } else { missing_ways(entry, ways) };
            let is_plain = plays == 0 && is_after_gap;
            is_after_gap = gap.is_some();
            row.gaps.extend(gap.filter(|_| !is_plain).map(|what| Gap { column, what }));
        }
        for row in rows.values_mut() {
            if row.plays == 0 {
                (row.state, row.gaps) = (Reach::None, Vec::new());
            } else if !row.gaps.is_empty() {
                row.state = Reach::Part;
            }
        }
        let unreached = lines.into_iter().filter(|line| !line.1).map(|line| line.0).collect();
        let (rows, source) = (rows.into_values().collect(), map.rows().to_vec());
        Self { statements, branches, rows, unreached, source }
    }

    /// The listing or source, with `#` before a row that never ran and `~` before one with gaps.
    pub fn listing(&self) -> String {
        let shown = |row: &Row| {
            let sign = [' ', '~', '#'][row.state as usize];
            let gaps =
                row.gaps.iter().map(|it| format!("  {}^ {}\n", " ".repeat(it.column), it.what));
            format!("{sign} {}\n{}", row.text.trim_end(), gaps.collect::<String>())
        };
        if self.source.is_empty() {
            return self.rows.iter().map(shown).collect();
        }
        let source = (1..).zip(&self.source).map(|(number, text)| {
            match self.rows.binary_search_by_key(&number, |row| row.row) {
                Ok(index) => shown(&self.rows[index]),
                Err(_) => format!("  {}", printable(text)).trim_end().to_owned() + "\n",
            }
        });
        source.collect()
    }

    /// The tracefile that genhtml and most CI services read. Its counts are of plays.
    pub fn lcov(&self, path: &str) -> String {
        let (mut text, mut rows, mut ways) =
            (format!("TN:\nSF:{path}\n"), Tally::default(), Tally::default());
        for Row { row, branches, .. } in &self.rows {
            for (block, branch) in branches.iter().enumerate() {
                for (way, plays) in branch.iter().enumerate() {
                    ways.count(plays.unwrap_or_default());
                    let plays = plays.map_or("-".into(), |plays| plays.to_string());
                    _ = writeln!(text, "BRDA:{row},{block},{way},{plays}");
                }
            }
        }
        _ = writeln!(text, "BRF:{}\nBRH:{}", ways.total, ways.reached);
        for Row { row, plays, .. } in &self.rows {
            rows.count(*plays);
            _ = writeln!(text, "DA:{row},{plays}");
        }
        text + &format!("LF:{}\nLH:{}\nend_of_record\n", rows.total, rows.reached)
    }
}

fn missing_ways(entry: &Entry, ways: &[u64]) -> Option<String> {
    let name = |way: usize| match (&entry.statement.form, way) {
        (Form::On { lines, .. }, _) if way == lines.len() => "never falls through".into(),
        (Form::On { .. }, _) => format!("never takes choice {}", way + 1),
        (Form::If(_), 0) => "never true".into(),
        (Form::If(_), _) => "never false".into(),
        (Form::Do(_), 0) => "never enters".into(),
        (_, 0) => "never goes round".into(),
        _ => "never ends the loop".to_owned(),
    };
    let missing: Vec<String> = (0..ways.len()).filter(|&way| ways[way] == 0).map(name).collect();
    (!missing.is_empty()).then(|| missing.join(", "))
}
