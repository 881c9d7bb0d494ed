//! An expression made ready to be worked out many times: numbers are converted, types are checked,
//! and no mistake is left in it.

use super::variable::long_name;
use crate::basic::inspect::Datum;
use crate::error::Error;
use crate::float::{Calculator, Float};
use crate::syntax::{self, Arguments, Expression, Function, Kind, Name, Node, Operator, Type};
use crate::token;
use crate::tools::source::SourceMap;

#[derive(Debug)]
pub enum Term {
    Constant(Datum),
    Variable(Reference),
    /// TI, ST or the like.
    Reserved(Name),
    Negate(Box<Term>),
    Not(Box<Term>),
    /// Operators applied from left to right, each to the result so far.
    Chain(Box<Term>, Vec<(Operator, Term)>),
    /// A built-in function, by its token.
    Call(u8, Vec<Term>),
    UserCall(Name, Box<Term>),
}

/// A variable, or with subscripts an element.
#[derive(Debug)]
pub struct Reference {
    pub name: Name,
    pub subscripts: Vec<Term>,
    /// The author's name for it.
    pub shown: String,
}

#[derive(Clone, Copy)]
pub enum Mistake {
    Basic(Error),
    /// Reading it would change something.
    Intrusive(&'static str),
    /// What looks like one name is two, with this keyword between them.
    SplitName(&'static str),
}

/// Reads all of `tokens` as one expression.
pub fn read(tokens: &[u8], map: &SourceMap) -> Result<(Term, Type), Mistake> {
    let tokens = tokens.trim_ascii_start();
    let tree = syntax::expression(tokens, 0);
    if let Some(mistake) = tree.mistake() {
        return Err(mistake.error.into());
    }
    let read = Reader(Some(map)).term(&tree)?;
    if tree.span.end < tokens.len() {
        return Err(Error::Syntax.into());
    }
    // `score` is well formed, as `sc or e`, and is taken for that only if the program has both.
    match keyword_in_name(tokens).filter(|_| !map.is_source() && has_stranger(&read.0, map)) {
        Some(keyword) => Err(Mistake::SplitName(keyword)),
        None => Ok(read),
    }
}

/// Whether a term has a variable that the program never mentions.
fn has_stranger(term: &Term, map: &SourceMap) -> bool {
    let statements: Vec<_> = map.program().lines().flat_map(|it| syntax::line(it.body)).collect();
    let mentions = statements.iter().flat_map(syntax::Statement::names);
    let known: Vec<Name> = mentions.map(|mention| mention.spelling.name).collect();
    let is_stranger =
        |term| matches!(term, &Term::Variable(Reference { name, .. }) if !known.contains(&name));
    term.parts().into_iter().any(is_stranger)
}

/// Reads the body of a function, from the start of `text`.
pub fn read_body(text: &[u8]) -> Result<Term, Error> {
    let body = Reader(None).typed(&syntax::expression(text.trim_ascii_start(), 0), Type::Number);
    body.map_err(|mistake| match mistake {
        Mistake::Basic(error) => error,
        _ => Error::IllegalDirect,
    })
}

struct Reader<'a>(Option<&'a SourceMap>);

impl Reader<'_> {
    fn term(&self, tree: &Expression) -> Result<(Term, Type), Mistake> {
        let number = |operand| self.typed(operand, Type::Number).map(Box::new);
        let term = match &tree.node {
            Node::Number(text) => {
                Term::Constant(Datum::Number(Calculator::default().parse(text)?.0))
            }
            Node::Pi => Term::Constant(Datum::Number(Float::PI)),
            Node::String(text) => {
                return Ok((Term::Constant(Datum::String(text.to_vec())), Type::String));
            }
            Node::Variable(variable) => return self.variable(variable),
            Node::Brackets(inside) => return self.term(only(inside)?),
            Node::Negate(operand) => Term::Negate(number(operand)?),
            Node::Not(operand) => Term::Not(number(operand)?),
            Node::Chain(first, links) => return self.chain(first, links),
            Node::Call(token, arguments) => return self.call(*token, arguments),
            Node::UserCall(spelling, argument) => {
                let argument = only(argument.as_ref().ok_or(Error::Syntax)?)?;
                Term::UserCall(spelling.name.of_kind(Kind::Function), number(argument)?)
            }
            Node::Mistake(error) => return Err((*error).into()),
            Node::Missing => return Err(Error::Syntax.into()),
        };
        Ok((term, Type::Number))
    }

    fn typed(&self, tree: &Expression, wanted: Type) -> Result<Term, Mistake> {
        let (term, found) = self.term(tree)?;
        if found == wanted { Ok(term) } else { Err(Error::TypeMismatch.into()) }
    }

    fn variable(&self, variable: &syntax::Variable) -> Result<(Term, Type), Mistake> {
        let name = variable.spelling.name;
        let subscripts = variable.subscripts.as_ref().map_or(Ok(&[][..]), items)?;
        let term = match name {
            Name::DS | Name::DS_STRING => return Err(Mistake::Intrusive("the drive's status")),
            _ if name.is_reserved() && subscripts.is_empty() => Term::Reserved(name),
            _ => {
                let shown = self.0.map(|map| long_name(map, name, !subscripts.is_empty()));
                let subscripts = subscripts.iter().map(|it| self.typed(it, Type::Number));
                let subscripts = subscripts.collect::<Result<_, _>>()?;
                Term::Variable(Reference { name, subscripts, shown: shown.unwrap_or_default() })
            }
        };
        Ok((term, Type::of(name)))
    }

    fn chain(
        &self,
        first: &Expression,
        links: &[(Operator, Expression)],
    ) -> Result<(Term, Type), Mistake> {
        let ((first, mut left), mut read) = (self.term(first)?, Vec::new());
        for (operator, right) in links {
            read.push((*operator, self.typed(right, left)?));
            left = match (operator, left) {
                (Operator::Compare(None), _) => return Err(Error::Syntax.into()),
                (Operator::Compare(_), _) => Type::Number,
                (Operator::Add, _) | (_, Type::Number) => left,
                (_, Type::String) => return Err(Error::TypeMismatch.into()),
            };
        }
        Ok((Term::Chain(first.into(), read), left))
    }

    fn call(&self, function: u8, arguments: &Arguments) -> Result<(Term, Type), Mistake> {
        if function == token::USR {
            return Err(Mistake::Intrusive("USR"));
        }
        let (given, Function { takes, needs, gives }) = (items(arguments)?, Function::of(function));
        if !(needs..=takes.len()).contains(&given.len()) {
            return Err(Error::Syntax.into());
        }
        let read = given.iter().zip(takes).map(|(argument, takes)| match takes.only_type() {
            Some(wanted) => self.typed(argument, wanted),
            None => Ok(self.term(argument)?.0),
        });
        Ok((Term::Call(function, read.collect::<Result<_, _>>()?), gives))
    }
}

fn items(arguments: &Arguments) -> Result<&[Expression], Error> {
    if arguments.closed { Ok(&arguments.items) } else { Err(Error::Syntax) }
}

fn only(arguments: &Arguments) -> Result<&Expression, Error> {
    if let [only] = items(arguments)? { Ok(only) } else { Err(Error::Syntax) }
}

impl Term {
    /// This term and all those within it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::Constant(_) | Self::Reserved(_) => Vec::new(),
            Self::Variable(Reference { subscripts: terms, .. }) | Self::Call(_, terms) => {
                terms.iter().collect()
            }
            Self::Negate(term) | Self::Not(term) | Self::UserCall(_, term) => vec![term],
            Self::Chain(first, links) => {
                [&**first].into_iter().chain(links.iter().map(|link| &link.1)).collect()
            }
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    pub fn is_clock(&self) -> bool {
        matches!(self, Self::Reserved(Name::TI | Name::TI_STRING))
    }
}

impl From<Error> for Mistake {
    fn from(error: Error) -> Self {
        Self::Basic(error)
    }
}

impl Mistake {
    /// The rest of a sentence that starts with the expression.
    pub fn explain(self, tokens: &[u8], map: &SourceMap) -> String {
        match self {
            Self::Intrusive(what) => format!("uses {what}, which would change the machine"),
            Self::Basic(Error::TypeMismatch) => "mixes strings with numbers".into(),
            Self::Basic(Error::Overflow) => "has a number that is too large for BASIC".into(),
            Self::Basic(Error::FormulaTooComplex) => "is nested too deeply".into(),
            Self::SplitName(keyword) => format!(
                "has the keyword {keyword} inside a name; give just a name's first two letters, or \
                 put spaces round the keyword"
            ),
            Self::Basic(_) => match keyword_in_name(tokens).filter(|_| !map.is_source()) {
                Some(keyword) => Self::SplitName(keyword).explain(tokens, map),
                None => "is not a BASIC expression".into(),
            },
        }
    }
}

/// A keyword that follows a letter at once, as OR does in `score`.
fn keyword_in_name(tokens: &[u8]) -> Option<&'static str> {
    let is_word = |keyword: &&str| keyword.starts_with(|c: char| c.is_ascii_alphabetic());
    let code = tokens.split(|&byte| byte == b'"').step_by(2);
    let after_letters = code.flat_map(|it| it.windows(2)).filter(|it| it[0].is_ascii_uppercase());
    after_letters.filter_map(|it| token::keyword(it[1])).find(is_word)
}
