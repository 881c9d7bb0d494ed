//! From the words of one statement to its tokens, and the mistakes in it.

use super::names::class_at;
use super::{Code, Compiler, Row, RowSpan};
use crate::error::Error;
use crate::syntax::{self, Class, Expression, Form, Node, Part, Role, Statement, Takes, Type};
use crate::token::*;
use crate::tools::crunch::algebra::{Term, spelling};
use crate::tools::source::lexer::{self, Lexeme, Word};
use crate::tools::source::map::RESERVED;

/// A statement's tokens so far, and the word that each came from.
#[derive(Default)]
struct Tokens {
    bytes: Vec<u8>,
    words: Vec<usize>,
    jumps: Vec<(usize, usize)>,
    /// A mistake in it has been reported.
    has_failed: bool,
    is_expression: bool,
}

impl Tokens {
    fn push(&mut self, bytes: &[u8], word: usize) {
        self.bytes.extend(bytes);
        self.words.resize(self.bytes.len(), word);
    }
}

impl Compiler<'_> {
    /// `None` if it has a mistake, which has then been reported.
    pub(super) fn statement(&mut self, row: &Row, words: &[Lexeme]) -> Option<Code> {
        self.checked(row, words, &[], &[])
    }

    /// An expression is checked as the condition of an IF.
    pub(super) fn expression(&mut self, row: &Row, words: &[Lexeme]) -> Option<Code> {
        let mut code = self.checked(row, words, &[IF], &[THEN])?;
        code.tokens = code.tokens[1..code.tokens.len() - 1].into();
        Some(code)
    }

    fn checked(
        &mut self,
        row: &Row,
        words: &[Lexeme],
        before: &[u8],
        after: &[u8],
    ) -> Option<Code> {
        let mut tokens = Tokens {
            has_failed: row.is_damaged,
            is_expression: !before.is_empty(),
            ..Tokens::default()
        };
        tokens.push(before, 0);
        for index in 0..words.len() {
            self.translate(row, words, index, &mut tokens);
        }
        tokens.push(after, words.len());
        let statement = syntax::statement(&tokens.bytes, 0, false);
        let word_at = |offset: usize| tokens.words.get(offset).copied().unwrap_or(words.len());
        let place = |offset: usize| word_place(row, words, word_at(offset));
        self.names.note_uses(&statement, row.is_damaged, place);
        if tokens.has_failed {
            return None;
        }
        let left_over = (statement.span.end < tokens.bytes.len()).then_some(statement.span.end);
        let junk = statement.junk.map(|junk| junk.start).or(left_over);
        let found = match statement.mistake() {
            Some(mistake) if mistake.error != Error::Syntax => Some((
                mistake.at,
                "this is nested too deeply".into(),
                "work it out in steps".into(),
            )),
            mistake => match mistake.map(|mistake| mistake.at).or(junk) {
                Some(at) => {
                    let (message, help) = self.syntax_error(row, words, word_at(at));
                    Some((at, message, help))
                }
                None => misuse(&statement, self.labels.has_numbers()),
            },
        };
        if let Some((at, message, help)) = found {
            self.messages.error(message, help, &place(at));
            return None;
        }
        Some(Code { tokens: tokens.bytes, jumps: tokens.jumps, place: row.place(words) })
    }

    fn translate(&mut self, row: &Row, words: &[Lexeme], index: usize, tokens: &mut Tokens) {
        let (lexeme, place) = (&words[index], word_place(row, words, index));
        let is_value = |word: &Word| matches!(word, Word::Name(_) | Word::Number(_));
        // The machine would read `print a b` as one name.
        if index > 0 && is_value(&words[index - 1].word) && is_value(&lexeme.word) {
            tokens.push(b";", index);
        }
        let bytes = match &lexeme.word {
            word if is_value(word) && self.is_target(words, index) => {
                let label = self.find_label(&place);
                tokens.has_failed |= label.is_none();
                tokens.jumps.extend(label.map(|label| (label, tokens.bytes.len())));
                b"0".into()
            }
            Word::Name(name) if is_disk_parameter(words, index) => name.to_uppercase().into(),
            Word::Name(name) => match (self.constants.get(name), class_at(words, index)) {
                (Some(constant), Class::Simple)
                    if !tokens.is_expression && is_assigned(words, index) =>
                {
                    let message = format!("`{name}` is a constant, and cannot be assigned to");
                    let help = format!("it is defined in row {}; use a variable", constant.row);
                    self.messages.error(message, help, &place);
                    tokens.has_failed = true;
                    b"A".into()
                }
                (Some(constant), Class::Simple) => constant.tokens(),
                (_, class) => spelling(self.machine_name(name, class, &place)),
            },
            Word::Item(item) => self.item(row, item, &place),
            Word::String(text) => Term::Text(text.clone()).tokens(),
            Word::Number(bytes) | Word::Remark(bytes) => bytes.clone(),
            Word::Byte(byte) => vec![*byte],
        };
        tokens.push(&bytes, index);
    }

    /// Whether a name or number stands where BASIC has a line number.
    fn is_target(&self, words: &[Lexeme], index: usize) -> bool {
        let is_jump = |it: &Lexeme| matches!(it.word, Word::Byte(GOTO | GOSUB));
        match (&words[0].word, &words[index].word) {
            (Word::Byte(GOTO | GOSUB | RUN), _) => index == 1,
            (Word::Byte(GO), _) => index == 2,
            (Word::Byte(ON), _) => words[..index].iter().any(is_jump),
            // With numbered labels, these can work out their line.
            (Word::Byte(RESTORE | TRAP | RESUME), word) if words.len() == 2 => match word {
                Word::Name(name) if self.labels.has_numbers() => self.labels.has(name),
                _ => true,
            },
            _ => false,
        }
    }

    /// An item of DATA may be a constant's name, a number such as `$ff`, or a sum of those.
    fn item(&mut self, row: &Row, item: &[u8], place: &RowSpan) -> Vec<u8> {
        let written = self.messages.written(place);
        let mut words = lexer::words(written).unwrap_or_default();
        match &words[..] {
            [Lexeme { word: Word::Number(digits), .. }] if written.starts_with(['$', '%']) => {
                digits.clone()
            }
            _ if self.is_constant_item(&words, written) => {
                let start = place.span.start;
                words
                    .iter_mut()
                    .for_each(|it| it.span = start + it.span.start..start + it.span.end);
                self.constant_item(row, &words, place).unwrap_or_default()
            }
            _ if item.contains(&b'"') && !is_one_string(item) => {
                let help = "put the whole item in quotes, and no quote inside it";
                self.messages.error("this item is only partly in quotes", help, place);
                Vec::new()
            }
            _ => item.into(),
        }
    }

    /// Any other item is text, as `level 1` is even if `level` is a constant.
    fn is_constant_item(&self, words: &[Lexeme], written: &str) -> bool {
        let is_constant = |it: &Lexeme| match &it.word {
            Word::Name(name) => self.constants.get(name).is_some(),
            Word::Number(_) => written[it.span.clone()].starts_with(['$', '%']),
            _ => false,
        };
        let is_value = |it: &Lexeme| matches!(it.word, Word::Name(_) | Word::Number(_));
        let is_other_name = |it: &Lexeme| matches!(it.word, Word::Name(_)) && !is_constant(it);
        words.iter().any(is_constant)
            && !words.iter().any(is_other_name)
            && !words.windows(2).any(|pair| pair.iter().all(is_value))
            && words.last().is_some_and(|it| is_value(it) || it.word == Word::Byte(b')'))
    }

    fn syntax_error(&self, row: &Row, words: &[Lexeme], index: usize) -> (String, String) {
        let written = |index| self.messages.written(&word_place(row, words, index));
        let is_keyword = |index| {
            index < words.len()
                && written(index).starts_with(|it: char| it.is_ascii_alphabetic())
                && lexer::keyword(&written(index).to_lowercase()).is_some()
        };
        let count = |wanted: &[u8]| {
            words.iter().filter(|it| wanted.iter().any(|&byte| it.word == Word::Byte(byte))).count()
        };
        let is_assignment = words.get(1).is_some_and(|it| it.word == Word::Byte(EQUAL));
        let has_pair = |first: &[u8]| {
            let is_pair = |it: &[Lexeme]| {
                first.iter().any(|&byte| it[0].word == Word::Byte(byte))
                    && it[1].word == Word::Byte(EQUAL)
            };
            words.windows(2).any(is_pair)
        };
        let help = match words.first().map(|it| &it.word) {
            _ if has_pair(&[EQUAL]) => "BASIC compares with a single =".into(),
            Some(Word::Name(_)) if has_pair(&[PLUS, MINUS, TIMES, DIVIDE]) => {
                format!("write it out, as in `{0} = {0} + 1`", written(0))
            }
            Some(Word::Byte(IF)) if index == words.len() && count(&[THEN]) == 0 => {
                "an IF needs `then` after its condition".into()
            }
            Some(Word::Byte(WHILE | UNTIL)) if !is_assignment => {
                format!("a loop is written `do {} ...`, and ends with `loop`", written(0))
            }
            _ if is_assignment && is_keyword(0) => {
                format!("`{}` is a keyword, so it cannot be a name", written(0))
            }
            _ if count(&[b'(', TAB, SPC]) != count(b")") => "the brackets do not pair up".into(),
            Some(Word::Number(_)) => {
                "a source has labels, such as `start:`, and no line numbers; the name of a listing ends in .bas".into()
            }
            Some(Word::Name(_)) if count(&[EQUAL]) == 0 => format!(
                "`{}` is no keyword; a label needs a colon, and an assignment needs =",
                written(0)
            ),
            _ if is_keyword(index) => {
                format!("`{}` is a keyword, so it cannot be a name or a label", written(index))
            }
            _ => "BASIC would stop here with a syntax error".into(),
        };
        match index < words.len() {
            true => (format!("`{}` does not belong here", written(index)), help),
            false => ("something is missing at the end of this statement".into(), help),
        }
    }

    /// Reports that words are not in the form that `help` gives.
    pub(super) fn complain(&mut self, row: &Row, words: &[Lexeme], help: &str) {
        if !row.is_damaged {
            self.messages.error("this cannot be read", help, &row.place(words));
        }
    }
}

/// Past the last word, the place just after it.
fn word_place(row: &Row, words: &[Lexeme], index: usize) -> RowSpan {
    let end = words.last().map_or(0, |last| last.span.end);
    RowSpan { row: row.number, span: words.get(index).map_or(end..end, |it| it.span.clone()) }
}

fn depth_at(words: &[Lexeme], index: usize) -> isize {
    let step = |it: &Lexeme| match it.word {
        Word::Byte(b'(' | TAB | SPC) => 1,
        Word::Byte(b')') => -1,
        _ => 0,
    };
    words[..index].iter().map(step).sum()
}

/// The `d0`, `u8` and `i01` of a disk statement are no names.
fn is_disk_parameter(words: &[Lexeme], index: usize) -> bool {
    matches!(words[0].word, Word::Byte(DIRECTORY..=BACKUP))
        && matches!(words[index - 1].word, Word::Byte(DIRECTORY..=BACKUP | b',' | TO | ON))
        && depth_at(words, index) == 0
}

fn is_assigned(words: &[Lexeme], index: usize) -> bool {
    let is_file_or_prompt = || {
        matches!(words[index - 1].word, Word::Byte(INPUT_FILE | b'#'))
            || words.get(index + 1).is_some_and(|next| next.word == Word::Byte(b';'))
    };
    match words[0].word {
        Word::Name(_) => index == 0,
        Word::Byte(LET | FOR | SSHAPE) => index == 1,
        Word::Byte(MID) => index == 2,
        Word::Byte(DEF) => index == 4,
        Word::Byte(READ | INPUT | INPUT_FILE | GET | NEXT | DIM) => {
            depth_at(words, index) == 0 && !is_file_or_prompt()
        }
        _ => false,
    }
}

fn is_one_string(item: &[u8]) -> bool {
    matches!(item, [b'"', inside @ .., b'"'] if !inside.contains(&b'"'))
}

/// Where a statement that is well formed still cannot work, and what to say of it.
fn misuse(statement: &Statement, has_numbered_labels: bool) -> Option<(usize, String, String)> {
    let mismatch = |wrong: &Expression| {
        let (is, wanted) = match wrong.gives() {
            Type::String => ("a string", "a number"),
            Type::Number => ("a number", "a string"),
        };
        let message = format!("type mismatch: {is} cannot stand here");
        (wrong.span.start, message, format!("write {wanted}; the name of a string ends in $"))
    };
    statement.parts().into_iter().find_map(|part| match part {
        Part::Jump(line) if line.span.is_empty() => Some((
            line.span.start,
            "a label is missing here".into(),
            "a label is a name, and no keyword".into(),
        )),
        Part::Value(line, Takes::Line)
            if !has_numbered_labels && !matches!(line.node, Node::Number(_)) =>
        {
            let help = "name a label; or number the labels, as in `100:`, to fix their lines";
            Some((
                line.span.start,
                "a source's lines have no numbers to work out".into(),
                help.into(),
            ))
        }
        Part::Value(Expression { span, .. }, _) if span.end - span.start > Term::LONGEST => Some((
            span.start,
            "this is too long for any line".into(),
            "work it out in steps".into(),
        )),
        Part::Value(value, takes) => match Term::of(value) {
            Err(wrong) => Some(mismatch(wrong)),
            Ok(term) => takes.only_type().filter(|&it| it != term.gives()).map(|_| mismatch(value)),
        },
        Part::Variable(variable, role) => {
            let name = String::from_utf8_lossy(&variable.spelling.text).to_lowercase();
            let is_supplied =
                RESERVED.contains(&&*name) && name != "ti$" && variable.subscripts.is_none();
            let is_counter = matches!(statement.form, Form::For { .. });
            let (message, help) = match role {
                _ if is_supplied => {
                    (format!("the machine supplies the value of `{name}`"), "use another name")
                }
                Role::Assigned if is_counter && name.ends_with(['$', '%']) => {
                    ("FOR cannot count with this variable".into(), "use a name without $ or %")
                }
                _ => return None,
            };
            Some((variable.span.start, message, help.into()))
        }
        _ => None,
    })
}
