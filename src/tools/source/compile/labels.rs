//! Labels. One that is a number, such as `100:`, fixes the number of its line.

use rustc_hash::FxHashMap;

use super::{Compiler, Row, RowSpan};
use crate::formats::listing::MAX_LINE_NUMBER;
use crate::tools::source::lexer::Word;
use crate::tools::source::map::nearest;

/// A label is known by its index. Those that block IFs need have no name, and come last.
#[derive(Default)]
pub struct Labels {
    pub named: Vec<(String, RowSpan)>,
    by_name: FxHashMap<String, usize>,
    unnamed: usize,
    has_numbers: bool,
}

impl Labels {
    pub fn unnamed(&mut self) -> usize {
        self.unnamed += 1;
        self.count() - 1
    }

    pub fn count(&self) -> usize {
        self.named.len() + self.unnamed
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn has_numbers(&self) -> bool {
        self.has_numbers
    }

    pub fn number(&self, label: usize) -> Option<u16> {
        self.named.get(label)?.0.parse().ok()
    }
}

/// Case does not count, and nor do zeros before a number.
fn label_name(written: &str) -> String {
    written.parse::<u64>().map_or(written.to_lowercase(), |number| number.to_string())
}

impl Compiler<'_> {
    pub(super) fn declare_labels(&mut self, row: &mut Row) {
        while let [first, colon, ..] = &row.words[..]
            && matches!(first.word, Word::Name(_) | Word::Number(_))
            && colon.word == Word::Byte(b':')
        {
            let (is_number, place) =
                (matches!(first.word, Word::Number(_)), row.place(&row.words[..1]));
            let name = label_name(self.messages.written(&place));
            row.words.drain(..2);
            if is_number && !name.parse::<u16>().is_ok_and(|number| number <= MAX_LINE_NUMBER) {
                let help =
                    format!("a label is a name, or a line's number from 0 to {MAX_LINE_NUMBER}");
                self.messages.error("this is no label", help, &place);
            } else if let Some(&earlier) = self.labels.by_name.get(&name) {
                let row = self.labels.named[earlier].1.row;
                let help = format!("the first is in row {row}; rename one of them");
                self.messages.error(format!("the label `{name}` is defined twice"), help, &place);
            } else {
                let labels = &mut self.labels;
                row.labels.push(labels.named.len());
                labels.by_name.insert(name.clone(), labels.named.len());
                labels.named.push((name, place));
                labels.has_numbers |= is_number;
            }
        }
    }

    /// The label that is written at a place. If there is none, that is reported.
    pub(super) fn find_label(&mut self, place: &RowSpan) -> Option<usize> {
        let name = label_name(self.messages.written(place));
        let found = self.labels.by_name.get(&name).copied();
        if found.is_none() && !self.messages.is_full() {
            let help = match nearest(&name, self.labels.named.iter().map(|label| &*label.0)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("put `{name}:` at the start of the row to go to"),
            };
            self.messages.error(format!("there is no label `{name}`"), help, place);
        }
        found
    }
}
