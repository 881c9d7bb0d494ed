//! Numbers a layout's lines and writes them out.

use rustc_hash::FxHashMap;

use super::line::Piece;
use super::marks;
use super::pack::{Layout, Row};
use super::shapes::{Shapes, Text, ends_in_quote};
use super::track::Track;
use crate::formats::Program;
use crate::formats::listing::MAX_LINE_NUMBER;
use crate::formats::program::{END_LINK, LINE_OVERHEAD, LONGEST_BODY, START};
use crate::token::{self, DATA, ELSE, GOTO, IF};
use crate::tools::crunch::flow::{Node, Reference};
use crate::tools::crunch::names::Naming;
use crate::tools::crunch::{Packed, Refusal, text};
use crate::tools::source::HEADER_SIZE;

/// Why a line starts where it does, with the origin of the statement that is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    /// A jump leads to this statement.
    Target(u16),
    /// This IF takes the rest of the line before.
    If(u16),
    Other,
}

/// A statement of the crunched program.
pub struct Placed {
    pub tokens: Vec<u8>,
    pub origin: u16,
    /// What it is, unless it is DATA, a remark or empty.
    pub piece: Option<Piece>,
    pub line: usize,
    pub address: u16,
}

impl Placed {
    fn is_prefix(&self) -> bool {
        matches!(self.tokens.first(), Some(&(IF | ELSE)))
    }
}

struct Emitter<'a> {
    track: &'a Track<'a>,
    numbers: Vec<u16>,
    /// The line that starts at each position, and the one whose DATA starts with each item.
    by_position: FxHashMap<usize, usize>,
    by_item: FxHashMap<usize, usize>,
    placed: Vec<Placed>,
    /// For each position, the first statement that is placed for it or after it.
    firsts: Vec<usize>,
    is_target: Vec<bool>,
}

pub fn emit(shapes: &Shapes, layout: &Layout, naming: &Naming) -> Result<Packed, Refusal> {
    let (track, graph) = (&Track::new(shapes, &layout.order), shapes.graph);
    let rows = layout.rows.iter().enumerate();
    let code = rows.clone().filter(|(_, row)| !row.pieces.is_empty());
    let mut emitter = Emitter {
        track,
        numbers: numbers(track, &layout.rows)?,
        // DATA may come before the first statement, and still `goto` alone leads there.
        by_position: code
            .map(|(line, row)| (row.start, if row.start == 0 { 0 } else { line }))
            .collect(),
        by_item: rows
            .clone()
            .filter(|it| !it.1.data.is_empty())
            .map(|(line, row)| (row.data.start, line))
            .collect(),
        placed: Vec::new(),
        firsts: vec![usize::MAX; track.end() + 1],
        is_target: vec![false; layout.rows.len() + graph.remarks.len()],
    };
    rows.for_each(|(line, row)| emitter.place_row(line, row));
    for (line, (origin, tokens)) in (layout.rows.len()..).zip(graph.remarks.clone()) {
        emitter.placed.push(Placed { tokens, origin, piece: None, line, address: 0 });
    }
    let bodies = emitter.join()?;
    let lines = emitter.numbers.iter().zip(&bodies).map(|(&number, body)| (number, &body[..]));
    let program = Program::link(lines.collect(), &END_LINK)
        .map_err(|error| Refusal { address: None, message: *error.0 })?;
    let address =
        |node: usize| Some(emitter.placed.get(emitter.firsts[track.position(node)])?.address);
    Ok(Packed {
        program,
        statements: emitter.placed.iter().map(|it| (it.address, it.origin)).collect(),
        entries: graph
            .lines
            .iter()
            .filter_map(|&(line, node)| Some((line, address(node)?)))
            .collect(),
        marks: marks::place(track, &emitter.placed, &emitter.by_position),
        breaks: emitter.breaks(),
        naming: naming.clone(),
    })
}

fn numbers(track: &Track, rows: &[Row]) -> Result<Vec<u16>, Refusal> {
    let graph = track.shapes.graph;
    let references = graph.nodes.iter().flat_map(|node| &node.references);
    let missing: Vec<_> = references
        .filter_map(|it| if let Reference::Missing(it) = it { Some(*it) } else { None })
        .collect();
    let first = |row: &Row| (!row.pieces.is_empty()).then(|| track.node(row.start));
    let (mut numbers, mut next) = (Vec::new(), 0);
    for node in rows.iter().map(first).chain(graph.remarks.iter().map(|_| None)) {
        let free = || (next..=MAX_LINE_NUMBER).find(|number| !missing.contains(number));
        let Some(number) = node.and_then(|it| it.pin).or_else(free).filter(|&it| it >= next) else {
            let message = "the lines before this one need more numbers than there are";
            let help = "leave more room between the numbers, or allow longer lines";
            return Err(Refusal::new(node.map(|it| it.origin), message, help));
        };
        numbers.push(number);
        next = number + 1;
    }
    Ok(numbers)
}

impl Emitter<'_> {
    fn place_row(&mut self, line: usize, row: &Row) {
        let start = self.placed.len();
        let items = &self.track.shapes.graph.data[row.data.clone()];
        let data = items.first().map(|first| {
            let texts: Vec<_> = items.iter().map(|item| &item.text[..]).collect();
            Placed {
                tokens: [vec![DATA], texts.join(&b',')].concat(),
                origin: first.origin,
                piece: None,
                line,
                address: 0,
            }
        });
        // Whichever comes last can lose its closing quote.
        let code_has_quote = matches!(row.pieces.iter().rev().find(|it| !self.is_blank(**it)),
            Some(&Piece::Plain(at)) if ends_in_quote(&self.track.shape(at).plain.tokens));
        let (before, after) = if code_has_quote { (data, None) } else { (None, data) };
        self.placed.extend(before);
        let (mut origin, mut is_open) = (0, true);
        for &piece in &row.pieces {
            if let Piece::Plain(at) | Piece::Opposite(at) | Piece::Switch(at, _) | Piece::Flat(at) =
                piece
            {
                (self.firsts[at], origin) = (self.placed.len(), self.track.node(at).origin);
            }
            let follows_prefix = self.placed[start..].last().is_some_and(Placed::is_prefix);
            let tokens = match piece {
                Piece::Colon if !follows_prefix && !is_open => continue,
                _ if self.is_blank(piece) => continue,
                _ => self.tokens(piece, follows_prefix),
            };
            let origin = self.jump_origin(piece, &row.pieces).unwrap_or(origin);
            is_open = false;
            self.placed.push(Placed {
                tokens,
                origin,
                piece: Some(piece).filter(|it| *it != Piece::Colon),
                line,
                address: 0,
            });
        }
        if self.placed[start..].last().is_some_and(Placed::is_prefix) {
            self.placed.push(Placed { tokens: Vec::new(), origin, piece: None, line, address: 0 });
        }
        self.placed.extend(after);
    }

    fn is_blank(&self, piece: Piece) -> bool {
        matches!(piece, Piece::Plain(at) if self.track.node(at).text.is_empty())
    }

    /// The GOTO that a jump stands for, if the author wrote one.
    fn jump_origin(&self, jump: Piece, pieces: &[Piece]) -> Option<u16> {
        let Piece::Jump(target) = jump else { return None };
        let nodes = pieces.iter().rev().filter_map(|piece| match *piece {
            Piece::Plain(at) | Piece::Opposite(at) | Piece::Switch(at, _) => {
                Some(self.track.node(at))
            }
            _ => None,
        });
        nodes.flat_map(Node::ways_on).find(|edge| self.track.position(edge.to) == target)?.jump
    }

    fn tokens(&mut self, piece: Piece, follows_prefix: bool) -> Vec<u8> {
        let track = self.track;
        let text = |text: Option<&Text>| text.map_or(Vec::new(), |it| it.tokens.clone());
        let tokens = match piece {
            Piece::Colon => Vec::new(),
            Piece::Else => vec![ELSE],
            Piece::Plain(at) => self.with_lines(&track.shape(at).plain.tokens, track.node(at)),
            Piece::Opposite(at) => text(track.shape(at).opposite.as_ref()),
            Piece::Switch(at, for_next) => {
                let edge = track.node(at).ways_on().nth(usize::from(!for_next));
                let number = edge.map(|edge| self.number(track.position(edge.to)));
                text::with_lines(
                    &text(track.shape(at).switches.as_ref().map(|it| &it[usize::from(!for_next)])),
                    number,
                )
            }
            Piece::Flat(at) => track.shape(at).flat.as_ref().map_or(Vec::new(), |(flat, arms)| {
                arms.iter().for_each(|&arm| self.firsts[track.position(arm)] = self.placed.len());
                self.with_lines(&flat.tokens, &track.shapes.graph.nodes[arms[0]])
            }),
            Piece::Jump(target) if target == track.end() => vec![token::END],
            Piece::Jump(target) => text::with_lines(&[GOTO], [self.number(target)]),
        };
        match (&tokens[..], self.placed.last_mut()) {
            ([GOTO], Some(test)) if follows_prefix => match test.piece {
                Some(Piece::Plain(at))
                    if matches!(piece, Piece::Jump(_)) && track.shape(at).plain.takes_goto =>
                {
                    test.tokens.pop();
                    tokens
                }
                Some(Piece::Opposite(at))
                    if track.shape(at).opposite.as_ref().is_some_and(|it| it.takes_goto) =>
                {
                    test.tokens.pop();
                    tokens
                }
                _ => b"0".into(),
            },
            ([GOTO, digits @ ..], _) if follows_prefix => digits.into(),
            _ => token::shortest(&tokens),
        }
    }

    fn with_lines(&mut self, tokens: &[u8], owner: &Node) -> Vec<u8> {
        let number = |reference: &Reference| match reference {
            Reference::Code(edge) => self.number(self.track.position(edge.to)),
            Reference::Data(item) => self.numbers[self.by_item[item]],
            Reference::Missing(number) => *number,
        };
        text::with_lines(tokens, owner.references.iter().map(number).collect::<Vec<_>>())
    }

    fn number(&mut self, position: usize) -> u16 {
        let line = self.by_position[&position];
        self.is_target[line] = true;
        self.numbers[line]
    }

    /// Gives every statement its address, and every line its body.
    fn join(&mut self) -> Result<Vec<Vec<u8>>, Refusal> {
        let (mut bodies, mut address) = (Vec::new(), usize::from(START));
        for line in self.placed.chunk_by_mut(|a, b| a.line == b.line) {
            let (mut body, mut needs_colon) = (Vec::new(), false);
            for statement in &mut *line {
                body.extend(needs_colon.then_some(b':'));
                statement.address = (address + usize::from(HEADER_SIZE) + body.len()) as u16;
                body.extend(&statement.tokens);
                needs_colon = !statement.is_prefix();
            }
            let last = &line[line.len() - 1].tokens;
            if last.first() != Some(&token::REM) && ends_in_quote(last) {
                body.pop();
            }
            body.extend(body.is_empty().then_some(b':'));
            if body.len() > LONGEST_BODY {
                let longest = line.iter().max_by_key(|it| it.tokens.len()).map(|it| it.origin);
                let message = format!(
                    "this needs a line of {} bytes, and the machine's hold {LONGEST_BODY}",
                    body.len()
                );
                return Err(Refusal::new(longest, message, "split it into shorter statements"));
            }
            address += body.len() + LINE_OVERHEAD;
            bodies.push(body);
        }
        Ok(bodies)
    }

    fn breaks(&self) -> Vec<Break> {
        let (mut breaks, mut open_if) = (Vec::new(), None);
        for (line, is_target) in self.placed.chunk_by(|a, b| a.line == b.line).zip(&self.is_target)
        {
            let first = line.iter().find(|it| it.piece.is_some()).map(|it| it.origin);
            breaks.push(match (first, open_if) {
                _ if breaks.is_empty() => Break::Other,
                (Some(origin), _) if *is_target => Break::Target(origin),
                (Some(_), Some(origin)) => Break::If(origin),
                _ => Break::Other,
            });
            open_if = line.iter().find(|it| it.tokens.first() == Some(&IF)).map(|it| it.origin);
        }
        breaks
    }
}
