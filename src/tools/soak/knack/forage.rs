//! The knack of walking to the nearest gem, or dot, by the shortest way that the screen shows.

use std::collections::VecDeque;

use crate::tools::soak::gauges::Gauge;
use crate::tools::soak::levers::Control;
use crate::tools::soak::scene::{BLANK, STEPS, beside};
use crate::tools::soak::walk::Walk;

/// How many cells are looked at for one of effort.
const CELLS_TO_AN_EFFORT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Food {
    Code(u8),
    /// Whatever the player has been seen to walk on, other than blanks.
    Anything,
}

/// If there is any to be had. It allows for the move that is under way if it `looks_ahead`, and of
/// several ways it takes the one that starts nearest to `first_step`.
pub fn control(
    walk: &mut Walk,
    food: Food,
    looks_ahead: bool,
    first_step: usize,
) -> Option<Control> {
    let (atlas, scene) = (&walk.soak.atlas, walk.sampler().scene.as_ref()?);
    let (avatar, place) = (atlas.reading.avatar?, scene.place?);
    let mut is_floor = [false; 256];
    atlas.reading.trodden.iter().for_each(|code| is_floor[usize::from(*code)] = true);
    let is_open = |cell: &usize| is_floor[usize::from(scene.screen[*cell])];
    let is_food = |code: u8| food == Food::Code(code) || food == Food::Anything && code != BLANK;
    let under_way = atlas.levers.step(&walk.control, Gauge::Glyph(avatar));
    let next = beside(place, under_way).filter(|_| looks_ahead && !walk.is_waiting());
    let start = next.filter(is_open).unwrap_or(place);

    let turned = STEPS.into_iter().cycle().skip(first_step).take(STEPS.len());
    let lever = |step| Some((step, atlas.levers.control_for(Gauge::Glyph(avatar), step)?));
    let levers: Vec<(i64, &Control)> = turned.filter_map(lever).collect();
    let (mut is_seen, mut count) = (vec![false; scene.screen.len()], 0);
    let mut queue = VecDeque::from([(start, None::<&Control>)]);
    is_seen[start] = true;
    let found = loop {
        let Some((cell, first)) = queue.pop_front() else { break None };
        if first.is_some() && is_food(scene.screen[cell]) {
            break first.cloned();
        }
        count += 1;
        for &(step, control) in &levers {
            let next = beside(cell, step).filter(|it| !std::mem::replace(&mut is_seen[*it], true));
            queue.extend(next.filter(is_open).map(|next| (next, first.or(Some(control)))));
        }
    };
    walk.report.effort += 4 + (count / CELLS_TO_AN_EFFORT) as u64;
    found
}
