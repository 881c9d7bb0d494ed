//! An expression that is free of mistakes, without its brackets. They change nothing but the
//! order of evaluation, which the tree holds, so they are written only where that needs them.

use crate::syntax::{
    Arguments, Class, Expression, Function, Kind, Name, Node, Operator, Relations, Type,
};
use crate::token;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// Digits, or π.
    Number(Vec<u8>),
    Text(Vec<u8>),
    /// With its subscripts, if it is an element.
    Variable(Name, Vec<Term>),
    Call(u8, Vec<Term>),
    UserCall(Name, Box<Term>),
    Negate(Box<Term>),
    Not(Box<Term>),
    Binary(Box<Term>, Operator, Box<Term>),
}

impl Term {
    /// In bytes. A longer expression could make a tree too deep for our own stack.
    pub const LONGEST: usize = 1000;

    /// Fails with the part that has a mistake in it, is of the wrong type or is too long.
    pub fn of(expression: &Expression) -> Result<Self, &Expression> {
        match expression.mistake() {
            Some(_) => Err(expression),
            None if expression.span.end - expression.span.start > Self::LONGEST => Err(expression),
            None => Self::typed(expression),
        }
    }

    fn typed(expression: &Expression) -> Result<Self, &Expression> {
        Ok(match &expression.node {
            Node::Number(digits) => {
                Self::Number(digits.iter().copied().filter(|&byte| byte != b' ').collect())
            }
            Node::Pi => Self::Number(vec![token::PI]),
            Node::String(text) => Self::Text(text.clone()),
            Node::Variable(variable) => {
                let subscripts = variable.subscripts.iter().flat_map(|inside| &inside.items);
                let subscripts = subscripts.map(Self::numeric).collect::<Result<_, _>>()?;
                Self::Variable(variable.spelling.name, subscripts)
            }
            Node::Brackets(inside) => Self::typed(&inside.items[0])?,
            Node::Negate(operand) => Self::Negate(Self::numeric(operand)?.into()),
            Node::Not(operand) => Self::Not(Self::numeric(operand)?.into()),
            Node::Chain(first, links) => Self::chain(first, links)?,
            Node::Call(token, arguments) => Self::call(*token, arguments)?,
            Node::UserCall(name, Some(argument)) => {
                Self::UserCall(name.name, Self::numeric(&argument.items[0])?.into())
            }
            _ => return Err(expression),
        })
    }

    fn numeric(expression: &Expression) -> Result<Self, &Expression> {
        Self::giving(expression, Type::Number)
    }

    fn giving(expression: &Expression, wanted: Type) -> Result<Self, &Expression> {
        let term = Self::typed(expression)?;
        if term.gives() == wanted { Ok(term) } else { Err(expression) }
    }

    fn chain<'a>(
        first: &'a Expression,
        links: &'a [(Operator, Expression)],
    ) -> Result<Self, &'a Expression> {
        let (mut left, mut has_compared_strings) = (Self::typed(first)?, false);
        for (operator, right) in links {
            let (is_string, compares) = (left.gives() == Type::String, is_comparison(*operator));
            if is_string && !compares && *operator != Operator::Add
                || has_compared_strings && compares
            {
                return Err(right);
            }
            has_compared_strings = is_string && compares;
            let right = Self::giving(right, left.gives())?;
            left = left.with(*operator, right);
        }
        Ok(left)
    }

    fn call(token: u8, arguments: &Arguments) -> Result<Self, &Expression> {
        let given = arguments.items.iter().zip(Function::of(token).takes);
        let terms = given.map(|(argument, takes)| match token {
            token::FRE => Self::typed(argument),
            _ => Self::giving(argument, takes.only_type().unwrap_or(Type::Number)),
        });
        Ok(Self::Call(token, terms.collect::<Result<_, _>>()?))
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(self.into(), operator, right.into())
    }

    pub fn gives(&self) -> Type {
        match self {
            Self::Text(_) => Type::String,
            Self::Variable(name, _) => Type::of(*name),
            Self::Call(token, _) => Function::of(*token).gives,
            Self::Binary(_, Operator::Add, right) => right.gives(),
            _ => Type::Number,
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Text(_) => Vec::new(),
            Self::Variable(_, inside) | Self::Call(_, inside) => inside.iter().collect(),
            Self::UserCall(_, inside) | Self::Negate(inside) | Self::Not(inside) => vec![inside],
            Self::Binary(left, _, right) => vec![left, right],
        }
    }

    /// Itself and all that is inside it.
    pub fn descendants(&self) -> Vec<&Self> {
        let (mut found, mut waiting) = (Vec::new(), vec![self]);
        while let Some(next) = waiting.pop() {
            found.push(next);
            waiting.extend(next.children().into_iter().rev());
        }
        found
    }

    pub fn map_children(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Number(_) | Self::Text(_) => self.clone(),
            Self::Variable(name, inside) => {
                Self::Variable(*name, inside.iter().map(change).collect())
            }
            Self::Call(token, inside) => Self::Call(*token, inside.iter().map(change).collect()),
            Self::UserCall(name, inside) => Self::UserCall(*name, change(inside).into()),
            Self::Negate(inside) => Self::Negate(change(inside).into()),
            Self::Not(inside) => Self::Not(change(inside).into()),
            Self::Binary(left, operator, right) => change(left).with(*operator, change(right)),
        }
    }

    pub fn replacing(&self, old: &Self, new: &Self) -> Self {
        if self == old { new.clone() } else { self.map_children(|it| it.replacing(old, new)) }
    }

    /// The variable or array that this node itself reads.
    pub fn variable(&self) -> Option<(Class, Name)> {
        let Self::Variable(name, subscripts) = self else { return None };
        Some((if subscripts.is_empty() { Class::Simple } else { Class::Array }, *name))
    }

    pub fn tokens(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(&mut text, 0);
        text
    }

    /// About how many keys type it, once every name is one letter.
    pub fn keys(&self) -> usize {
        let is_long = |term: &&Self| term.variable().is_some_and(|it| it.1.stored()[1] & 0x7F != 0);
        token::typed_length(&self.tokens()) - self.descendants().into_iter().filter(is_long).count()
    }

    /// `following` is the precedence of the operator that comes next, which a sign must not take.
    fn write(&self, text: &mut Vec<u8>, following: u8) {
        match self {
            Self::Number(digits) => text.extend(digits),
            Self::Text(inside) => text.extend([b"\"", &inside[..], b"\""].concat()),
            Self::Variable(name, subscripts) => {
                text.extend(spelling(*name));
                write_list(text, subscripts);
            }
            Self::Call(token, arguments) => {
                text.push(*token);
                write_list(text, arguments);
            }
            Self::UserCall(name, argument) => {
                text.push(token::FN);
                text.extend(spelling(*name));
                argument.write_bracketed(text);
            }
            Self::Negate(_) if following > Operator::NEGATE => self.write_bracketed(text),
            Self::Not(_) if following > Operator::NOT => self.write_bracketed(text),
            Self::Negate(operand) => {
                text.push(token::MINUS);
                operand.write_operand(text, Operator::NEGATE, following);
            }
            Self::Not(operand) => {
                text.push(token::NOT);
                operand.write_operand(text, Operator::NOT, following);
            }
            Self::Binary(left, operator, right) => {
                let level = operator.precedence();
                // `"a"<"b"<0` is a type mismatch.
                let compares_strings = matches!(&**left, Self::Binary(_, inner, operand)
                    if is_comparison(*inner) && operand.gives() == Type::String);
                left.write_operand(text, level - u8::from(!compares_strings), level);
                text.extend(signs(*operator));
                right.write_operand(text, level, following);
            }
        }
    }

    /// In brackets, unless it binds tighter than `level`.
    fn write_operand(&self, text: &mut Vec<u8>, level: u8, following: u8) {
        match self {
            Self::Binary(_, operator, _) if operator.precedence() <= level => {
                self.write_bracketed(text);
            }
            _ => self.write(text, following),
        }
    }

    fn write_bracketed(&self, text: &mut Vec<u8>) {
        write_list(text, std::slice::from_ref(self));
    }
}

fn write_list(text: &mut Vec<u8>, terms: &[Term]) {
    for (index, term) in terms.iter().enumerate() {
        text.push(if index == 0 { b'(' } else { b',' });
        term.write(text, 0);
    }
    text.extend(terms.first().map(|_| b')'));
}

fn is_comparison(operator: Operator) -> bool {
    matches!(operator, Operator::Compare(_))
}

fn signs(operator: Operator) -> Vec<u8> {
    match operator {
        Operator::Or => vec![token::OR],
        Operator::And => vec![token::AND],
        Operator::Add => vec![token::PLUS],
        Operator::Subtract => vec![token::MINUS],
        Operator::Multiply => vec![token::TIMES],
        Operator::Divide => vec![token::DIVIDE],
        Operator::Power => vec![token::POWER],
        Operator::Compare(relations) => {
            let Relations(bits) = relations.unwrap_or(Relations(0));
            let all = [(4, token::LESS), (1, token::GREATER), (2, token::EQUAL)];
            all.into_iter().filter(|(bit, _)| bits & bit != 0).map(|(_, sign)| sign).collect()
        }
    }
}

/// The characters of a name that count, with its `$` or `%`.
pub fn spelling(name: Name) -> Vec<u8> {
    let sign = match name.kind() {
        Kind::String => b'$',
        Kind::Integer => b'%',
        Kind::Float | Kind::Function => 0,
    };
    let [first, second] = name.stored().map(|byte| byte & 0x7F);
    [first, second, sign].into_iter().filter(|&byte| byte != 0).collect()
}
