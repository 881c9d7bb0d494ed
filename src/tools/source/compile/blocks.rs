//! IF in its two forms, and `assert`.
//!
//! A one-row IF is BASIC's own. A block IF becomes `if c then:else:goto other`, which needs no
//! opposite of its condition, and leaves RESUME NEXT a statement to go on from.

use super::{Assertion, Code, Compiler, Item, Row, RowSpan};
use crate::token::{ELSE, END, EQUAL, GOTO, IF, OR, REM, THEN};
use crate::tools::source::lexer::{Lexeme, Word};

#[derive(Default)]
pub struct Blocks {
    open: Vec<Block>,
    /// How many statements and labels the author has written so far.
    written: usize,
}

struct Block {
    place: RowSpan,
    /// What `Blocks::written` was at its start.
    written: usize,
    /// Where each arm starts among the items, and its condition. A last ELSE has none.
    arms: Vec<(usize, Option<Vec<u8>>)>,
    /// The label that the latest condition goes to if it fails.
    next_arm: Option<usize>,
    end: usize,
}

/// What comes between colons, or after THEN or ELSE.
enum Phrase<'a> {
    /// Its condition, and all of its words.
    If(&'a [Lexeme], &'a [Lexeme]),
    Else(&'a [Lexeme]),
    EndIf(&'a [Lexeme]),
    Other(&'a [Lexeme]),
}

fn phrases(mut words: &[Lexeme]) -> Vec<Phrase<'_>> {
    let mut phrases = Vec::new();
    while let [first, rest @ ..] = words {
        let find = |ends: &[u8]| {
            let is_end = |it: &Lexeme| ends.iter().any(|&byte| it.word == Word::Byte(byte));
            words.iter().position(is_end).unwrap_or(words.len())
        };
        let is = |at: usize, byte| words.get(at).is_some_and(|it| it.word == Word::Byte(byte));
        let (phrase, length) = match first.word {
            Word::Byte(IF) => {
                let end = find(&[THEN, GOTO, b':']);
                let length = end + usize::from(is(end, THEN));
                match is(end, THEN) || is(end, GOTO) {
                    true => (Phrase::If(&rest[..end - 1], &words[..length]), length),
                    false => (Phrase::Other(&words[..end]), end),
                }
            }
            Word::Byte(ELSE) => (Phrase::Else(&words[..1]), 1),
            Word::Byte(END) if is(1, IF) => {
                (Phrase::EndIf(&words[..2]), 2 + usize::from(is(2, b':')))
            }
            _ => {
                let end = find(&[b':', ELSE]);
                (Phrase::Other(&words[..end]), end + usize::from(is(end, b':')))
            }
        };
        phrases.push(phrase);
        words = &words[length..];
    }
    phrases
}

impl Compiler<'_> {
    pub(super) fn lower(&mut self, row: &Row) {
        self.items.extend(row.labels.iter().copied().map(Item::Label));
        self.blocks.written += row.labels.len();
        let phrases = phrases(&row.words);
        let mut rest = &phrases[..];
        loop {
            rest = match rest {
                [] => return,
                [Phrase::If(condition, words)] => {
                    let (place, written) = (row.place(words), self.blocks.written);
                    let (arms, end) = (Vec::new(), self.labels.unnamed());
                    self.blocks.open.push(Block { place, written, arms, next_arm: None, end });
                    return self.open_arm(row, condition, words);
                }
                [Phrase::If(..), ..] => return self.lower_one_row_if(row, rest),
                [Phrase::Else(word), Phrase::If(condition, words), after @ ..] => {
                    if self.close_arm(&row.place(word)) {
                        self.open_arm(row, condition, words);
                    }
                    after
                }
                [Phrase::Else(word), after @ ..] => {
                    if self.close_arm(&row.place(word)) {
                        let start = self.items.len();
                        self.blocks
                            .open
                            .last_mut()
                            .into_iter()
                            .for_each(|it| it.arms.push((start, None)));
                    }
                    after
                }
                [Phrase::EndIf(words), after @ ..] => {
                    self.end_block(&row.place(words));
                    after
                }
                [Phrase::Other([]), after @ ..] => after,
                [Phrase::Other(words), after @ ..] => {
                    self.lower_statement(row, words);
                    after
                }
            };
        }
    }

    fn lower_statement(&mut self, row: &Row, words: &[Lexeme]) {
        let is_named = |name| {
            words[0].word.is_named(name)
                && words.get(1).is_none_or(|it| it.word != Word::Byte(EQUAL))
        };
        if is_named("assert") && words.len() > 1 {
            let condition = self.expression(row, &words[1..]);
            let assertion = condition.map(|condition| Assertion { condition, guards: Vec::new() });
            return self.items.extend(assertion.map(Item::Assert));
        }
        if is_named("const") {
            return self.complain(row, words, "write `const NAME = value` on a row of its own");
        }
        self.blocks.written += 1;
        match self.statement(row, words) {
            // The machine looks for plus4's remarks at the start of a line.
            Some(code) if code.tokens[0] == REM => self.items.push(Item::Remark(code)),
            code => self.items.extend(code.map(Item::Code)),
        }
    }

    fn lower_one_row_if(&mut self, row: &Row, phrases: &[Phrase]) {
        let (start, written) = (self.items.len(), self.blocks.written);
        let (mut guards, mut guarded, mut is_branch) = (Vec::new(), Vec::new(), false);
        for (index, phrase) in phrases.iter().enumerate() {
            match phrase {
                Phrase::If(_, words) if index + 1 == phrases.len() => {
                    let help = "make the outer IF a block too";
                    self.messages.error(
                        "a block IF cannot start inside a one-row IF",
                        help,
                        &row.place(words),
                    );
                }
                Phrase::If(condition, words) => guards.push(self.lower_test(row, condition, words)),
                Phrase::Else(word) => {
                    let failures = guards.iter().map(|guard| failure(guard));
                    guards = vec![failures.collect::<Vec<_>>().join(&OR)];
                    // The machine finds an ELSE only after a colon.
                    if is_branch {
                        self.push_code(&[], None, &row.place(word));
                    }
                    self.push_code(&[ELSE], None, &row.place(word));
                }
                Phrase::EndIf(words) => {
                    let help =
                        "a one-row IF ends with its row; for a block, end the row after THEN";
                    self.messages.error("this IF needs no `end if`", help, &row.place(words));
                }
                Phrase::Other([]) if is_branch => self.push_code(&[], None, &row.place(&row.words)),
                Phrase::Other([]) => {}
                Phrase::Other(word @ [Lexeme { word: Word::Name(_) | Word::Number(_), .. }])
                    if is_branch =>
                {
                    let place = row.place(word);
                    let label = self.find_label(&place);
                    self.blocks.written += 1;
                    self.push_code(&[GOTO, b'0'], label, &place);
                }
                Phrase::Other(words) => {
                    let before = self.items.len();
                    self.lower_statement(row, words);
                    guarded.extend(asserts(&self.items[before..], &guards));
                }
            }
            is_branch = matches!(phrase, Phrase::If(..) | Phrase::Else(_));
        }
        self.items.push(Item::EndOfLine);
        self.drop_if_only_asserts(start, written, guarded);
    }

    /// Adds an IF up to its THEN, and gives its condition.
    fn lower_test(&mut self, row: &Row, condition: &[Lexeme], words: &[Lexeme]) -> Vec<u8> {
        if condition.is_empty() {
            self.complain(row, words, "IF needs a condition");
            return Vec::new();
        }
        let code = self.expression(row, condition);
        let tokens = code.map(|code| code.tokens).unwrap_or_default();
        self.push_code(&[&[IF], &tokens[..], &[THEN]].concat(), None, &row.place(words));
        tokens
    }

    fn open_arm(&mut self, row: &Row, condition: &[Lexeme], words: &[Lexeme]) {
        let (start, place, next_arm) = (self.items.len(), row.place(words), self.labels.unnamed());
        let condition = self.lower_test(row, condition, words);
        [&[][..], &[ELSE], &[]].iter().for_each(|tokens| self.push_code(tokens, None, &place));
        self.push_code(&[GOTO, b'0'], Some(next_arm), &place);
        self.items.push(Item::EndOfLine);
        if let Some(block) = self.blocks.open.last_mut() {
            block.arms.push((start, Some(condition)));
            block.next_arm = Some(next_arm);
        }
    }

    /// Returns whether there was an arm that an ELSE can follow.
    fn close_arm(&mut self, place: &RowSpan) -> bool {
        let Some(block) = self.blocks.open.last_mut() else {
            let help =
                "a one-row IF reaches to the end of its row; for a block, end the row after THEN";
            self.messages.error("this ELSE belongs to no block IF", help, place);
            return false;
        };
        let Some(next_arm) = block.next_arm.take() else {
            let help = format!("is an `end if` missing? The IF is in row {}", block.place.row);
            self.messages.error("this IF has had its ELSE already", help, place);
            return false;
        };
        let end = block.end;
        self.push_code(&[GOTO, b'0'], Some(end), place);
        self.items.push(Item::Label(next_arm));
        true
    }

    fn end_block(&mut self, place: &RowSpan) {
        let Some(block) = self.blocks.open.pop() else {
            let help = "only an IF whose row ends after THEN needs one";
            return self.messages.error("this `end if` closes no block IF", help, place);
        };
        self.items.extend(block.next_arm.into_iter().chain([block.end]).map(Item::Label));
        if self.blocks.written > block.written {
            return;
        }
        let (mut failures, mut guarded) = (Vec::new(), Vec::new());
        for (index, (start, condition)) in block.arms.iter().enumerate() {
            let end = block.arms.get(index + 1).map_or(self.items.len(), |next| next.0);
            let guards: Vec<_> = failures.iter().chain(condition).cloned().collect();
            guarded.extend(asserts(&self.items[*start..end], &guards));
            failures.extend(condition.as_deref().map(failure));
        }
        self.drop_if_only_asserts(block.arms[0].0, block.written, guarded);
    }

    /// An IF that holds nothing but asserts adds nothing to the program either.
    fn drop_if_only_asserts(&mut self, start: usize, written: usize, guarded: Vec<Assertion>) {
        if self.blocks.written == written && !guarded.is_empty() {
            self.items.truncate(start);
            self.items.extend(guarded.into_iter().map(Item::Assert));
        }
    }

    pub(super) fn close_blocks(&mut self) {
        for block in std::mem::take(&mut self.blocks.open) {
            let help = "close it with `end if`, or put its statement on the same row";
            self.messages.error("this IF is never closed", help, &block.place);
        }
    }

    fn push_code(&mut self, tokens: &[u8], label: Option<usize>, place: &RowSpan) {
        let jumps = label.map(|label| (label, 1)).into_iter().collect();
        self.items.push(Item::Code(Code { tokens: tokens.into(), jumps, place: place.clone() }));
    }
}

/// The asserts among some items, as they are checked without the IF that they stand in.
fn asserts(items: &[Item], guards: &[Vec<u8>]) -> Vec<Assertion> {
    let guarded = |item: &Item| match item {
        Item::Assert(it) => Some(Assertion { guards: [guards, &it.guards].concat(), ..it.clone() }),
        _ => None,
    };
    items.iter().filter_map(guarded).collect()
}

fn failure(condition: &[u8]) -> Vec<u8> {
    [b"(", condition, &[b')', EQUAL, b'0']].concat()
}
