//! Any statement as a list of its parts, so that a tool need not know every form.

use super::Role;
use crate::syntax::*;

#[derive(Debug)]
pub enum Part<'a> {
    /// An expression that is not inside another, nor a variable's subscript.
    Value(&'a Expression, Takes),
    /// A variable that is not read but named.
    Variable(&'a Variable, Role),
    /// The function that DEF defines.
    Function(&'a Spelling),
    /// A line to jump to. RESTORE, TRAP and RESUME have a value that takes a line instead.
    Jump(&'a LineNumber),
    Mistake(Mistake),
}

impl<'a> Part<'a> {
    fn or_mistake<T>(required: &'a Required<T>, part: impl FnOnce(&'a T) -> Self) -> Self {
        match required {
            Ok(found) => part(found),
            Err(mistake) => Self::Mistake(*mistake),
        }
    }

    fn variable(variable: &'a Required<Variable>, role: Role) -> Self {
        Self::or_mistake(variable, |variable| Self::Variable(variable, role))
    }

    fn punctuated(punctuated: &'a Punctuated, takes: Takes) -> Vec<Self> {
        let mistake = punctuated.mark.err().map(Self::Mistake);
        [Self::Value(&punctuated.value, takes)].into_iter().chain(mistake).collect()
    }

    fn point(point: &'a Point) -> Vec<Self> {
        let second = if point.is_polar { Takes::Word } else { Takes::Number };
        let [x, y] = &point.coordinates;
        vec![Self::Value(x, Takes::Number), Self::Value(y, second)]
    }

    fn argument(argument: &'a Argument) -> Vec<Self> {
        match argument {
            Argument::Value(value, takes) => vec![Self::Value(value, *takes)],
            Argument::Point(point) => Self::point(point),
            Argument::Target(target) => vec![Self::variable(target, Role::Assigned)],
            Argument::Clr(_) | Argument::Omitted(_) => Vec::new(),
        }
    }

    fn disk_argument(argument: &'a Required<DiskArgument>) -> Option<Self> {
        Some(match argument {
            Ok(DiskArgument::Name { name, .. }) => Self::Value(name, Takes::String),
            Ok(DiskArgument::Drive { number, .. }) => Self::Value(number, Takes::DRIVE),
            Ok(DiskArgument::Unit(number)) => Self::Value(number, Takes::UNIT),
            Ok(DiskArgument::Id(..)) => return None,
            Err(mistake) => Self::Mistake(*mistake),
        })
    }

    fn print_item(item: &'a PrintItem) -> Vec<Self> {
        let anything = |value| Self::Value(value, Takes::Anything);
        match item {
            PrintItem::Value(value) => vec![anything(value)],
            PrintItem::Tab(count) | PrintItem::Spc(count) => Self::punctuated(count, Takes::BYTE),
            PrintItem::Using { format, values, .. } => {
                let format = Self::Value(format, Takes::String);
                [format].into_iter().chain(values.iter().map(anything)).collect()
            }
            PrintItem::Semicolon | PrintItem::Comma(_) => Vec::new(),
        }
    }
}

impl Statement {
    /// In the order of the text.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let assigned = |target| Part::variable(target, Role::Assigned);
        let jump = |line| Part::or_mistake(line, Part::Jump);
        // LIST, DELETE, RENUMBER and AUTO take numbers that need not be those of lines.
        let mistake = |number: &Required<LineNumber>| number.err().map(Part::Mistake);
        let file = |file| Part::punctuated(file, Takes::BYTE);
        let takes = |target: &Required<Variable>| {
            target.as_ref().map_or(Takes::Anything, |target| Takes::of(target.spelling.name))
        };
        let mut parts = Vec::new();
        match &self.form {
            Form::Empty | Form::Rem(_) | Form::Data(_) | Form::Else => {}
            Form::Return | Form::Exit | Form::Resume(Resume::Same | Resume::Next) => {}
            Form::Mistake(mistake) => parts.push(Part::Mistake(*mistake)),
            Form::Let { target, value } => {
                let value = Part::Value(value, takes(target));
                parts.extend([assigned(target), value]);
            }
            Form::Overwrite { target, start, length, value } => {
                parts.push(Part::variable(target, Role::Changed));
                parts.push(Part::Value(start, Takes::Byte(1, u8::MAX)));
                parts.extend(length.iter().map(|length| Part::Value(length, Takes::BYTE)));
                parts.push(Part::Value(value, Takes::String));
            }
            Form::Dim(names) => {
                parts.extend(names.iter().map(|name| Part::variable(name, Role::Declared)));
            }
            Form::Def { name, parameter, body } => parts.extend([
                Part::or_mistake(name, Part::Function),
                Part::variable(parameter, Role::Parameter),
                Part::Value(body, Takes::Number),
            ]),
            Form::If(condition) => parts = Part::punctuated(condition, Takes::Anything),
            Form::Goto(line) | Form::Gosub(line) => parts.push(jump(line)),
            Form::Run(line) => parts.extend(line.iter().map(jump)),
            Form::On { selector, lines, .. } => {
                parts.push(Part::Value(selector, Takes::BYTE));
                parts.extend(lines.iter().map(jump));
            }
            Form::For { counter, from, to, step } => {
                parts.push(assigned(counter));
                let values = [from, to].into_iter().chain(step);
                parts.extend(values.map(|value| Part::Value(value, Takes::Number)));
            }
            Form::Next(names) => {
                parts.extend(names.iter().map(|name| Part::variable(name, Role::Changed)));
            }
            Form::Do(test) | Form::Loop(test) => {
                parts.extend(test.iter().map(|test| Part::Value(&test.condition, Takes::Anything)))
            }
            Form::Trap(line) | Form::Restore(line) => {
                parts.extend(line.iter().map(|line| Part::Value(line, Takes::Line)));
            }
            Form::Resume(Resume::Line(line)) => parts.push(Part::Value(line, Takes::Line)),
            Form::Print { file: number, items } => {
                parts.extend(number.iter().flat_map(file));
                parts.extend(items.iter().flat_map(Part::print_item));
            }
            Form::Read(targets) => parts.extend(targets.iter().map(assigned)),
            Form::Input { file: number, prompt, targets } => {
                parts.extend(number.iter().flat_map(file));
                parts.extend(prompt.iter().flat_map(|text| Part::punctuated(text, Takes::String)));
                parts.extend(targets.iter().map(assigned));
            }
            Form::Get { file: number, targets, .. } => {
                parts.extend(number.iter().flat_map(file));
                parts.extend(targets.iter().map(assigned));
            }
            Form::Command(_, arguments) => parts.extend(arguments.iter().flat_map(Part::argument)),
            Form::Draw { source, strokes } => {
                parts = Part::argument(source);
                parts.extend(strokes.iter().flat_map(|stroke| Part::point(&stroke.to)));
            }
            Form::Disk(_, arguments) => {
                parts.extend(arguments.iter().filter_map(Part::disk_argument));
            }
            Form::List(LineRange { first, last }) | Form::Delete(LineRange { first, last }) => {
                parts.extend([first].into_iter().chain(last).filter_map(mistake));
            }
            Form::Renumber(numbers) => parts.extend(numbers.iter().filter_map(mistake)),
            Form::Auto(step) => parts.extend(mistake(step)),
        }
        parts
    }
}

impl Expression {
    /// The operands, arguments or subscripts that are directly inside it.
    pub fn children(&self) -> Vec<&Expression> {
        match &self.node {
            Node::Negate(operand) | Node::Not(operand) => vec![operand],
            Node::Chain(first, links) => {
                let others = links.iter().map(|(_, right)| right);
                [first.as_ref()].into_iter().chain(others).collect()
            }
            Node::Variable(Variable { subscripts: Some(inside), .. })
            | Node::Brackets(inside)
            | Node::Call(_, inside)
            | Node::UserCall(_, Some(inside)) => inside.items.iter().collect(),
            _ => Vec::new(),
        }
    }
}
