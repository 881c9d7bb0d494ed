//! Gives each long name one of the machine's, for the plain program. The cruncher chooses again.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Compiler, RowSpan};
use crate::formats::Diagnostic;
use crate::formats::diagnostic::Level;
use crate::syntax::{self, Class, Name, Role, Statement};
use crate::token;
use crate::tools::crunch::{Key, all_names};
use crate::tools::source::lexer::{Lexeme, Word};
use crate::tools::source::map::{RESERVED, nearest};

#[derive(Default)]
pub struct Names {
    /// In the order in which they first appear.
    pub all: Vec<Known>,
    by_name: FxHashMap<String, usize>,
    by_key: FxHashMap<Key, usize>,
    /// Names that are short enough to stay as they are.
    reserved: FxHashSet<Key>,
    /// Those that the machine has no room for.
    refused: FxHashSet<String>,
}

pub struct Known {
    /// In the form of the source map's.
    pub name: String,
    pub key: Key,
    first_read: Option<RowSpan>,
    is_set: bool,
}

/// The class of the name at `index`, which its neighbours decide.
pub fn class_at(words: &[Lexeme], index: usize) -> Class {
    let is = |at: usize, byte| words.get(at).is_some_and(|it| it.word == Word::Byte(byte));
    match () {
        () if is(index.wrapping_sub(1), token::FN) => Class::Function,
        () if is(index + 1, b'(') => Class::Array,
        () => Class::Simple,
    }
}

/// A name as the source map has it.
pub fn with_class(name: &str, class: Class) -> String {
    match class {
        Class::Simple => name.into(),
        Class::Array => format!("{name}("),
        Class::Function => format!("fn {name}"),
    }
}

/// What the machine makes of a name's first two characters.
fn shortened(name: &str) -> Name {
    let (stem, sign) = name.split_at(name.trim_end_matches(['$', '%']).len());
    let text = stem.trim_start_matches(|c: char| !c.is_ascii_lowercase()).replace('_', "") + sign;
    let text = if text == sign { format!("z{sign}") } else { text };
    syntax::lexeme::name(text.to_uppercase().as_bytes()).map_or(Name::TI, |(_, name)| name)
}

fn is_short(name: &str) -> bool {
    name.trim_end_matches(['$', '%']).len() <= 2 && !name.contains('_')
}

impl Names {
    pub fn reserve_short(&mut self, words: &[Lexeme]) {
        for (index, lexeme) in words.iter().enumerate() {
            if let Word::Name(name) = &lexeme.word
                && is_short(name)
            {
                self.reserved.insert((class_at(words, index), shortened(name)));
            }
        }
    }

    /// Notes which names a statement reads and sets. `place` finds an offset in the source.
    pub fn note_uses(
        &mut self,
        statement: &Statement,
        is_damaged: bool,
        place: impl Fn(usize) -> RowSpan,
    ) {
        for mention in statement.names() {
            let Some(&index) = self.by_key.get(&(mention.class, mention.spelling.name)) else {
                continue;
            };
            let known = &mut self.all[index];
            match mention.role {
                // What stands in for the damage may have made a name that nobody wrote.
                Role::Read | Role::Changed if is_damaged => {}
                Role::Read | Role::Changed => {
                    known.first_read.get_or_insert_with(|| place(mention.spelling.span.start));
                }
                Role::Declared => known.is_set |= mention.class != Class::Array,
                Role::Assigned | Role::Parameter => known.is_set = true,
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn machine_name(&mut self, name: &str, class: Class, place: &RowSpan) -> Name {
        let (names, long, own) = (&mut self.names, with_class(name, class), shortened(name));
        if RESERVED.contains(&&*long) || names.refused.contains(&long) {
            return own;
        }
        if let Some(&index) = names.by_name.get(&long) {
            return names.all[index].key.1;
        }
        let is_free = |name: &Name| {
            !names.reserved.contains(&(class, *name)) && !names.by_key.contains_key(&(class, *name))
        };
        let chosen = if is_short(name) { Some(own) } else { all_names(own.kind()).find(is_free) };
        let Some(chosen) = chosen else {
            names.refused.insert(long);
            let count = all_names(own.kind()).count();
            let message =
                format!("`{name}` is one name too many: the machine has {count} of its kind");
            self.messages.error(message, "use an array, or one name for several things", place);
            return own;
        };
        names.by_name.insert(long.clone(), names.all.len());
        names.by_key.insert((class, chosen), names.all.len());
        names.all.push(Known { name: long, key: (class, chosen), first_read: None, is_set: false });
        chosen
    }

    pub(super) fn warn_of_unset_names(&mut self) {
        let all = &self.names.all;
        for known in all.iter().filter(|known| !known.is_set) {
            let Some(place) = &known.first_read else { continue };
            let shown = |name: &str| name.replace('(', "()");
            let set = all.iter().filter(|it| it.is_set).map(|it| &*it.name);
            let help = match (nearest(&known.name, set.chain(self.constants.names())), known.key.0)
            {
                (Some(near), _) => format!("did you mean `{}`?", shown(near)),
                (None, Class::Function) => "define it with DEF".into(),
                (None, _) if known.name.contains('$') => "it is always empty".into(),
                (None, _) => "it is always 0".into(),
            };
            let message = format!("`{}` is read, but never set", shown(&known.name));
            self.messages.add(Diagnostic::new(Level::Warning, message).help(help), place);
        }
    }
}
