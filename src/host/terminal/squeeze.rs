//! Showing 25 rows in a terminal that has fewer. The usual one has 24, and nearly every screen has
//! two neighbouring rows that can share one, since one is blank wherever they differ.

use super::cells::Cell;

/// How many cells of a row may join another's without their being mistaken for part of it: a ball.
const STRAYS: usize = 2;

/// The upper of the rows that share. The choice is kept while it serves, so that nothing jumps.
#[derive(Default)]
pub struct Squeeze(Option<usize>);

impl Squeeze {
    /// Cuts `rows` down to `height`, and gives back those that there is no place for. Rows above
    /// the cursor go rather than its own, as if the screen had scrolled.
    pub fn fit(
        &mut self,
        rows: &mut Vec<Vec<Cell>>,
        height: usize,
        cursor: Option<usize>,
    ) -> Vec<Vec<Cell>> {
        if rows.len() == height + 1 {
            self.share(rows, cursor);
        }
        let scrolled = cursor.map_or(0, |row| (row + 1).saturating_sub(height));
        rows.drain(..scrolled.min(rows.len().saturating_sub(height)));
        rows.split_off(height.min(rows.len()))
    }

    fn share(&mut self, rows: &mut Vec<Vec<Cell>>, cursor: Option<usize>) {
        let blank = commonest_blank(rows);
        let cost = |upper: usize| {
            let pair = rows.get(upper..upper + 2)?;
            let differing = pair[0].iter().zip(&pair[1]).filter(|(one, other)| one != other);
            let own = [
                differing.clone().filter(|it| *it.1 == blank).count(),
                differing.clone().filter(|it| *it.0 == blank).count(),
            ];
            let is_lossless = own[0] + own[1] == differing.count();
            // The cursor's row looks blank for half the time.
            let has_cursor = cursor.is_some_and(|row| (upper..upper + 2).contains(&row));
            let fits = is_lossless && !has_cursor && own[0].min(own[1]) <= STRAYS;
            fits.then_some((own[0].min(own[1]), own[0] + own[1]))
        };
        let best = || {
            (0..rows.len())
                .rev()
                .filter_map(|upper| Some((cost(upper)?, upper)))
                .min_by_key(|it| it.0)
        };
        self.0 = self.0.filter(|&upper| cost(upper).is_some()).or_else(|| Some(best()?.1));
        let Some(upper) = self.0 else { return };
        let lower = rows.remove(upper + 1);
        rows[upper]
            .iter_mut()
            .zip(lower)
            .filter(|(cell, _)| **cell == blank)
            .for_each(|(cell, other)| *cell = other);
    }
}

fn commonest_blank(rows: &[Vec<Cell>]) -> Cell {
    let mut counts = [0; 128];
    let papers = rows.iter().flatten().filter(|cell| !cell.has_ink()).filter_map(|cell| cell.paper);
    papers.for_each(|paper| counts[usize::from(paper & 0x7F)] += 1);
    Cell::blank((0..128).max_by_key(|&paper| counts[usize::from(paper)]))
}
