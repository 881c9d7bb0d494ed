//! Any statement as a list of its parts, so that a tool need not know every form.

use super::Role;
use crate::syntax::*;

/// Writes the walk once, for reading and for changing. Each form's parts are in the text's order.
macro_rules! walk {
    ($Part:ident, $parts:ident, $children:ident, $iter:ident $(, $mut:tt)?) => {
        #[derive(Debug)]
        pub enum $Part<'a> {
            /// An expression that is not inside another, nor a variable's subscript.
            Value(&'a $($mut)? Expression, Takes),
            /// A variable that is not read but named.
            Variable(&'a $($mut)? Variable, Role),
            /// The function that DEF defines.
            Function(&'a $($mut)? Spelling),
            /// A line to jump to. RESTORE, TRAP and RESUME have a value that takes a line instead.
            Jump(&'a $($mut)? LineNumber),
            /// A number that LIST, DELETE, RENUMBER or AUTO is given.
            Limit(&'a $($mut)? LineNumber),
            Mistake(Mistake),
        }

        impl<'a> $Part<'a> {
            fn or_mistake<T>(
                required: &'a $($mut)? Required<T>,
                part: impl FnOnce(&'a $($mut)? T) -> Self,
            ) -> Self {
                match required {
                    Ok(found) => part(found),
                    Err(mistake) => Self::Mistake(*mistake),
                }
            }

            fn variable(variable: &'a $($mut)? Required<Variable>, role: Role) -> Self {
                Self::or_mistake(variable, |variable| Self::Variable(variable, role))
            }

            fn punctuated(punctuated: &'a $($mut)? Punctuated, takes: Takes) -> Vec<Self> {
                let mistake = punctuated.mark.err().map(Self::Mistake);
                [Self::Value(&$($mut)? punctuated.value, takes)].into_iter().chain(mistake).collect()
            }

            fn point(point: &'a $($mut)? Point) -> Vec<Self> {
                let second = if point.is_polar { Takes::Word } else { Takes::Number };
                let [x, y] = &$($mut)? point.coordinates;
                vec![Self::Value(x, Takes::Number), Self::Value(y, second)]
            }

            fn argument(argument: &'a $($mut)? Argument) -> Vec<Self> {
                match argument {
                    Argument::Value(value, takes) => vec![Self::Value(value, *takes)],
                    Argument::Point(point) => Self::point(point),
                    Argument::Target(target) => vec![Self::variable(target, Role::Assigned)],
                    Argument::Clr(_) | Argument::Omitted(_) => Vec::new(),
                }
            }

            fn disk_argument(argument: &'a $($mut)? Required<DiskArgument>) -> Option<Self> {
                Some(match argument {
                    Ok(DiskArgument::Name { name, .. }) => Self::Value(name, Takes::String),
                    Ok(DiskArgument::Drive { number, .. }) => Self::Value(number, Takes::DRIVE),
                    Ok(DiskArgument::Unit(number)) => Self::Value(number, Takes::UNIT),
                    Ok(DiskArgument::Id(..)) => return None,
                    Err(mistake) => Self::Mistake(*mistake),
                })
            }

            fn print_item(item: &'a $($mut)? PrintItem) -> Vec<Self> {
                let anything = |value| Self::Value(value, Takes::Anything);
                match item {
                    PrintItem::Value(value) => vec![anything(value)],
                    PrintItem::Tab(count) | PrintItem::Spc(count) => Self::punctuated(count, Takes::BYTE),
                    PrintItem::Using { format, values, .. } => {
                        let format = Self::Value(format, Takes::String);
                        [format].into_iter().chain(values.$iter().map(anything)).collect()
                    }
                    PrintItem::Semicolon | PrintItem::Comma(_) => Vec::new(),
                }
            }
        }

        impl Statement {
            pub fn $parts(&$($mut)? self) -> Vec<$Part<'_>> {
                use $Part as P;
                let assigned = |target| P::variable(target, Role::Assigned);
                let jump = |line| P::or_mistake(line, P::Jump);
                let limit = |line| P::or_mistake(line, P::Limit);
                let file = |file| P::punctuated(file, Takes::BYTE);
                let takes = |target: &Required<Variable>| {
                    target.as_ref().map_or(Takes::Anything, |target| Takes::of(target.spelling.name))
                };
                let mut parts = Vec::new();
                match &$($mut)? self.form {
                    Form::Empty | Form::Rem(_) | Form::Data(_) | Form::Else => {}
                    Form::Return | Form::Exit | Form::Resume(Resume::Same | Resume::Next) => {}
                    Form::Mistake(mistake) => parts.push(P::Mistake(*mistake)),
                    Form::Let { target, value } => {
                        let value = P::Value(value, takes(target));
                        parts.extend([assigned(target), value]);
                    }
                    Form::Overwrite { target, start, length, value } => {
                        parts.push(P::variable(target, Role::Changed));
                        parts.push(P::Value(start, Takes::Byte(1, u8::MAX)));
                        parts.extend(length.$iter().map(|length| P::Value(length, Takes::BYTE)));
                        parts.push(P::Value(value, Takes::String));
                    }
                    Form::Dim(names) => {
                        parts.extend(names.$iter().map(|name| P::variable(name, Role::Declared)));
                    }
                    Form::Def { name, parameter, body } => parts.extend([
                        P::or_mistake(name, P::Function),
                        P::variable(parameter, Role::Parameter),
                        P::Value(body, Takes::Number),
                    ]),
                    Form::If(condition) => parts = P::punctuated(condition, Takes::Anything),
                    Form::Goto(line) | Form::Gosub(line) => parts.push(jump(line)),
                    Form::Run(line) => parts.extend(line.$iter().map(jump)),
                    Form::On { selector, lines, .. } => {
                        parts.push(P::Value(selector, Takes::BYTE));
                        parts.extend(lines.$iter().map(jump));
                    }
                    Form::For { counter, from, to, step } => {
                        parts.push(assigned(counter));
                        let values = [from, to].into_iter().chain(step);
                        parts.extend(values.map(|value| P::Value(value, Takes::Number)));
                    }
                    Form::Next(names) => {
                        parts.extend(names.$iter().map(|name| P::variable(name, Role::Changed)));
                    }
                    Form::Do(test) | Form::Loop(test) => parts.extend(
                        test.$iter().map(|test| P::Value(&$($mut)? test.condition, Takes::Anything)),
                    ),
                    Form::Trap(line) | Form::Restore(line) => {
                        parts.extend(line.$iter().map(|line| P::Value(line, Takes::Line)));
                    }
                    Form::Resume(Resume::Line(line)) => parts.push(P::Value(line, Takes::Line)),
                    Form::Print { file: number, items } => {
                        parts.extend(number.$iter().flat_map(file));
                        parts.extend(items.$iter().flat_map(P::print_item));
                    }
                    Form::Read(targets) => parts.extend(targets.$iter().map(assigned)),
                    Form::Input { file: number, prompt, targets } => {
                        parts.extend(number.$iter().flat_map(file));
                        parts.extend(prompt.$iter().flat_map(|text| P::punctuated(text, Takes::String)));
                        parts.extend(targets.$iter().map(assigned));
                    }
                    Form::Get { file: number, targets, .. } => {
                        parts.extend(number.$iter().flat_map(file));
                        parts.extend(targets.$iter().map(assigned));
                    }
                    Form::Command(_, arguments) => parts.extend(arguments.$iter().flat_map(P::argument)),
                    Form::Draw { source, strokes } => {
                        parts = P::argument(source);
                        parts.extend(strokes.$iter().flat_map(|stroke| P::point(&$($mut)? stroke.to)));
                    }
                    Form::Disk(_, arguments) => {
                        parts.extend(arguments.$iter().filter_map(P::disk_argument));
                    }
                    Form::List(LineRange { first, last }) | Form::Delete(LineRange { first, last }) => {
                        parts.extend([first].into_iter().chain(last).map(limit));
                    }
                    Form::Renumber(numbers) => parts.extend(numbers.$iter().map(limit)),
                    Form::Auto(step) => parts.push(limit(step)),
                }
                parts
            }
        }

        impl Expression {
            /// The operands, arguments or subscripts that are directly inside it.
            pub fn $children(&$($mut)? self) -> Vec<&$($mut)? Expression> {
                match &$($mut)? self.node {
                    Node::Negate(operand) | Node::Not(operand) => vec![operand],
                    Node::Chain(first, links) => {
                        let others = links.$iter().map(|(_, right)| right);
                        [&$($mut)? **first].into_iter().chain(others).collect()
                    }
                    Node::Variable(Variable { subscripts: Some(inside), .. })
                    | Node::Brackets(inside)
                    | Node::Call(_, inside)
                    | Node::UserCall(_, Some(inside)) => inside.items.$iter().collect(),
                    _ => Vec::new(),
                }
            }
        }
    };
}

walk!(Part, parts, children, iter);
walk!(PartMut, parts_mut, children_mut, iter_mut, mut);
