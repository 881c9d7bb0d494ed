//! The ways to write one line.
//!
//! A false IF goes on after the line's next ELSE, or else at the next line, and so does anything
//! that runs into an ELSE. So as a line grows, three things are owed: where the last statement
//! goes, where the open IFs go if false, and where all that has run into an ELSE goes.

use super::shapes::{Text, ends_in_quote};
use super::track::{REACH, Track};
use super::{KEY, time};
use crate::formats::program::LONGEST_BODY;
use crate::token::DATA;

/// How many drafts go on from each position.
const BEAM: usize = 16;
/// What a key beyond the width costs.
pub const OVERFLOW: u64 = 1 << 32;

/// Rough times, in cycles. The cost model has the real ones, which depend on the values.
const JUMP_TIME: u64 = 500;
const ELSE_TIME: u64 = 100;
const ARITHMETIC_TIME: u64 = 1200;
const READING_TIME: u64 = 80;
pub const SKIPPING_TIME: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Colon,
    /// A node as it is. An IF is true for its `next`.
    Plain(usize),
    Opposite(usize),
    /// An IF as ON, which jumps for its `next` or else for its `otherwise`.
    Switch(usize, bool),
    Flat(usize),
    Else,
    /// To a position.
    Jump(usize),
}

/// How a draft ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tail {
    Nothing,
    Then { takes_goto: bool },
    Else,
    Statement { has_quote: bool },
}

#[derive(Clone, Copy)]
pub struct Draft {
    /// The position of the first node that it does not have.
    pub end: usize,
    /// Bit n: it jumps to position `end + n`, which therefore has to start a line.
    pub targets: u128,
    /// With the line's number.
    pub keys: usize,
    pub bytes: usize,
    pub cost: u64,
    /// How often the rest of the line is skipped over, byte by byte.
    pub skipping: u64,
    flow: Option<usize>,
    if_false: Option<usize>,
    after_line: Option<usize>,
    tail: Tail,
    /// A colon in quotes would hide a DO or a LOOP after THEN from the search for LOOP.
    hides_tokens: bool,
    /// Of the last node.
    pub heat: u64,
    /// Its last piece in [`Writer::pieces`].
    trail: Option<usize>,
}

impl Draft {
    /// Whether its last key can be left off.
    pub fn has_quote(&self) -> bool {
        self.tail == Tail::Statement { has_quote: true }
    }

    fn is_like(&self, other: &Self) -> bool {
        let owed = |it: &Self| {
            (it.end, it.targets, it.flow, it.if_false, it.after_line, it.tail, it.hides_tokens)
        };
        owed(self) == owed(other)
    }

    fn beats(&self, other: &Self) -> bool {
        self.is_like(other) && self.keys <= other.keys && self.cost <= other.cost
    }
}

pub struct Writer<'a> {
    track: &'a Track<'a>,
    /// Each piece of every draft, with the one before it.
    pieces: Vec<(Piece, Option<usize>)>,
}

impl<'a> Writer<'a> {
    pub fn new(track: &'a Track<'a>) -> Self {
        Self { track, pieces: Vec::new() }
    }

    pub fn work(&self) -> usize {
        self.pieces.len()
    }

    pub fn pieces(&self, line: &Draft) -> Vec<Piece> {
        let trail = std::iter::successors(line.trail, |&at| self.pieces[at].1);
        let mut pieces: Vec<_> = trail.map(|at| self.pieces[at].0).collect();
        pieces.reverse();
        pieces
    }

    /// The lines that start at a position and fit; or if there are none, the shortest that do not.
    pub fn lines_from(&mut self, start: usize) -> Vec<Draft> {
        let width = self.track.shapes.goal.width;
        let lines = self.search(start, Some(width));
        if !lines.is_empty() {
            return lines;
        }
        let overflowing = |line: Draft| {
            let excess =
                line.keys.saturating_sub(width).max(line.bytes.saturating_sub(LONGEST_BODY));
            Draft { cost: line.cost + OVERFLOW * excess as u64, ..line }
        };
        self.search(start, None).into_iter().map(overflowing).collect()
    }

    fn search(&mut self, start: usize, width: Option<usize>) -> Vec<Draft> {
        let fits = |draft: &Draft| {
            let spared = usize::from(draft.has_quote());
            width.is_none_or(|width| {
                draft.keys - spared <= width && draft.bytes - spared <= LONGEST_BODY
            })
        };
        let keys = self.track.number(start).0;
        let mut drafts = vec![Draft {
            end: start,
            targets: 0,
            keys,
            bytes: 0,
            cost: keys as u64 * KEY,
            skipping: 0,
            flow: Some(start),
            if_false: None,
            after_line: None,
            tail: Tail::Nothing,
            hides_tokens: false,
            heat: 0,
            trail: None,
        }];
        let (mut lines, mut grown) = (Vec::new(), Vec::new());
        for position in start..=self.track.end() {
            let mut here: Vec<_> = drafts.extract_if(.., |draft| draft.end == position).collect();
            here.sort_by_key(|draft| (draft.keys, draft.cost));
            here.truncate(BEAM);
            for draft in here {
                if position > start {
                    self.closed(draft)
                        .filter(fits)
                        .into_iter()
                        .for_each(|it| offer(&mut lines, it));
                }
                let must_end = position > start
                    && (self.track.starts_line[position] || draft.targets & 1 != 0);
                if position < self.track.end() && !must_end {
                    self.grow(draft, &mut grown);
                    grown.drain(..).filter(fits).for_each(|it| offer(&mut drafts, it));
                }
            }
            if drafts.is_empty() || width.is_none() && !lines.is_empty() {
                break;
            }
        }
        lines
    }

    /// Pays all that is owed, and ends the line.
    fn closed(&mut self, mut draft: Draft) -> Option<Draft> {
        if draft.after_line.is_some_and(|it| it != draft.end) || self.track.is_attached(draft.end) {
            return None;
        }
        if draft.flow != Some(draft.end) {
            draft = self.jumped(draft)?;
        }
        if draft.if_false.is_some_and(|it| it != draft.end) {
            draft = self.with_else(draft);
            draft = self.jumped(draft)?;
        }
        if draft.tail == Tail::Nothing {
            draft = self.add(draft, Piece::Colon, 1, 1);
        }
        let tail = Tail::Statement { has_quote: draft.has_quote() };
        Some(Draft {
            flow: None,
            if_false: None,
            after_line: None,
            tail,
            hides_tokens: false,
            ..draft
        })
    }

    /// Adds the next node, in every way that it can be added.
    fn grow(&mut self, draft: Draft, grown: &mut Vec<Draft>) {
        let here = Some(draft.end);
        let led_there = if draft.if_false == here {
            let can_run_on = draft
                .flow
                .is_some_and(|it| it > draft.end && draft.after_line.is_none_or(|owed| owed == it));
            let run_on =
                can_run_on.then_some(Draft { after_line: draft.flow, flow: None, ..draft });
            let jumped = if draft.flow == here { None } else { self.jumped(draft) };
            [run_on, jumped].map(|draft| Some(self.with_else(draft?)))
        } else if draft.flow == here {
            [Some(draft), None]
        } else if self.track.is_orphan[draft.end] {
            [self.jumped(draft), None]
        } else {
            return;
        };
        for draft in led_there.into_iter().flatten().filter(|it| it.after_line != here) {
            self.add_node(Draft { heat: self.track.shape(draft.end).heat, ..draft }, grown);
        }
    }

    fn add_node(&mut self, draft: Draft, grown: &mut Vec<Draft>) {
        let (track, at) = (self.track, draft.end);
        let (node, shape) = (track.node(at), track.shape(at));
        let next = node.next.as_ref().map(|edge| track.position(edge.to));
        let (Some(yes), Some(no)) =
            (next, node.otherwise.as_ref().map(|edge| track.position(edge.to)))
        else {
            let draft = match node.text.is_empty() {
                true => self.add(draft, Piece::Plain(at), 0, 0),
                false => self.statement(draft, Piece::Plain(at), &shape.plain),
            };
            return grown.push(advanced(draft, 1, next));
        };
        let tests = [
            (Piece::Plain(at), Some(&shape.plain), yes, no),
            (Piece::Opposite(at), shape.opposite.as_ref(), no, yes),
        ];
        for (side, (piece, test, if_true, if_false)) in tests.into_iter().enumerate() {
            if let Some(test) = test.filter(|_| draft.if_false.is_none_or(|it| it == if_false)) {
                let mut draft = self.statement(draft, piece, test);
                (draft.tail, draft.if_false) =
                    (Tail::Then { takes_goto: test.takes_goto }, Some(if_false));
                draft.hides_tokens = track.shapes.survey.skips_loops && test.tokens.contains(&b':');
                draft.skipping += draft.heat / 2;
                grown.push(advanced(draft, 1, Some(if_true)));
            }
            if let Some(switches) =
                shape.switches.as_ref().filter(|_| if_false == at + 1 && if_true < track.end())
            {
                let mut draft =
                    self.statement(draft, Piece::Switch(at, side == 0), &switches[side]);
                let (digits, is_zero) = track.number(if_true);
                draft =
                    lengthened(draft, digits - usize::from(is_zero), digits - usize::from(is_zero));
                draft.cost += time(draft.heat, ARITHMETIC_TIME + JUMP_TIME / 2);
                grown.push(advanced(self.aimed(draft, if_true), 1, Some(if_false)));
            }
        }
        if let Some((flat, arms)) = &shape.flat
            && arms.iter().all(|&arm| (at + 1..=at + arms.len()).contains(&track.position(arm)))
        {
            let next =
                track.shapes.graph.nodes[arms[0]].next.as_ref().map(|edge| track.position(edge.to));
            let mut draft = self.statement(draft, Piece::Flat(at), flat);
            draft.cost += time(draft.heat, 2 * ARITHMETIC_TIME);
            grown.push(advanced(draft, 1 + arms.len(), next));
        }
    }

    fn statement(&mut self, draft: Draft, piece: Piece, text: &Text) -> Draft {
        let stands_apart = match self.track.shapes.survey.is_rigid {
            true => !self.track.is_attached(draft.end),
            // READ does not see `then data`.
            false => draft.hides_tokens || text.tokens[0] == DATA,
        };
        let draft = self.separated(draft, stands_apart);
        let mut draft = self.add(draft, piece, text.keys, text.bytes);
        draft.cost += time(draft.heat, READING_TIME * text.bytes as u64);
        Draft {
            tail: Tail::Statement { has_quote: ends_in_quote(&text.tokens) },
            hides_tokens: false,
            ..draft
        }
    }

    /// Adds a colon if one is needed.
    fn separated(&mut self, draft: Draft, even_after_prefix: bool) -> Draft {
        match draft.tail {
            Tail::Nothing => draft,
            Tail::Then { .. } | Tail::Else if !even_after_prefix => draft,
            _ => Draft { tail: Tail::Nothing, ..self.add(draft, Piece::Colon, 1, 1) },
        }
    }

    /// Makes the last statement go where it has to, if anywhere.
    fn jumped(&mut self, draft: Draft) -> Option<Draft> {
        let Some(target) = draft.flow else { return Some(draft) };
        if self.track.is_attached(target) {
            return None;
        }
        let draft = self.separated(draft, self.track.shapes.survey.is_rigid);
        let (keys, bytes) = match (draft.tail, self.track.number(target)) {
            // END takes the place of a jump to the end.
            _ if target == self.track.end() => (2, 1),
            (Tail::Then { takes_goto: true }, (_, true)) => (0, 0),
            (Tail::Then { .. } | Tail::Else, (digits, _)) => (digits, digits),
            (_, (_, true)) => (2, 1),
            (_, (digits, _)) => (2 + digits, 1 + digits),
        };
        let mut draft = self.add(draft, Piece::Jump(target), keys, bytes);
        draft.cost += time(draft.heat, JUMP_TIME / 2);
        draft.skipping += draft.heat / 2;
        Some(Draft {
            flow: None,
            tail: Tail::Statement { has_quote: false },
            ..self.aimed(draft, target)
        })
    }

    fn aimed(&self, draft: Draft, target: usize) -> Draft {
        match target.checked_sub(draft.end) {
            Some(ahead @ ..=REACH)
                if target < self.track.end() && !self.track.starts_line[target] =>
            {
                Draft { targets: draft.targets | 1 << ahead, ..draft }
            }
            _ => draft,
        }
    }

    fn with_else(&mut self, draft: Draft) -> Draft {
        let draft = self.separated(draft, true);
        let mut draft = self.add(draft, Piece::Else, 2, 1);
        draft.cost += time(draft.heat, ELSE_TIME);
        Draft {
            flow: draft.if_false,
            if_false: None,
            tail: Tail::Else,
            hides_tokens: false,
            ..draft
        }
    }

    fn add(&mut self, draft: Draft, piece: Piece, keys: usize, bytes: usize) -> Draft {
        self.pieces.push((piece, draft.trail));
        Draft { trail: Some(self.pieces.len() - 1), ..lengthened(draft, keys, bytes) }
    }
}

fn lengthened(draft: Draft, keys: usize, bytes: usize) -> Draft {
    let cost = draft.cost + KEY * keys as u64 + time(draft.skipping, SKIPPING_TIME * bytes as u64);
    Draft { keys: draft.keys + keys, bytes: draft.bytes + bytes, cost, ..draft }
}

fn advanced(draft: Draft, nodes: usize, flow: Option<usize>) -> Draft {
    Draft { end: draft.end + nodes, targets: draft.targets >> nodes, flow, ..draft }
}

/// Keeps a draft unless another is as good in every way.
fn offer(drafts: &mut Vec<Draft>, draft: Draft) {
    if !drafts.iter().any(|other| other.beats(&draft)) {
        drafts.retain(|other| !draft.beats(other));
        drafts.push(draft);
    }
}
