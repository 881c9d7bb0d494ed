//! Compiling expressions.

use super::{Command, Compiler, Op, Operand};
use crate::cost::{Cycles, expressions as cost, strings, variables};
use crate::error::{Error, Result, require};
use crate::float::{Calculator, Float};
use crate::syntax::{
    Arguments, Expression, Kind, Name, Node, Operator, Spelling, Takes, Type, Variable, nesting,
};

impl Compiler<'_> {
    /// Evaluates an argument. A byte or a word goes on the stack of whole numbers.
    pub(super) fn value(&mut self, tree: &Expression, takes: Takes) -> Result<Type> {
        let found = self.outermost(tree, 0)?;
        found.must_be(takes.only_type().unwrap_or(found))?;
        match takes {
            Takes::Byte(least, most) => {
                self.reread(self.pointer);
                self.emit(Op::Byte { least, most });
            }
            Takes::Word | Takes::Line => self.emit(Op::Word),
            Takes::Anything | Takes::String | Takes::Number | Takes::Integer => {}
        }
        Ok(found)
    }

    pub(super) fn outermost(&mut self, tree: &Expression, depth: u8) -> Result<Type> {
        self.read_over(tree)?;
        let found = self.inner(tree, depth)?;
        self.blamed = None;
        Ok(found)
    }

    /// An expression that the machine starts afresh: in brackets, or as an argument.
    pub(super) fn inner(&mut self, tree: &Expression, depth: u8) -> Result<Type> {
        self.reread(tree.start_in(self.line));
        self.nested(tree, depth)
    }

    pub(super) fn blame(&mut self, tree: &Expression) {
        self.blamed = Some(tree.start_in(self.line));
    }

    /// Requires that there be exactly `count` arguments, and a closing bracket.
    pub(super) fn close(&mut self, arguments: &Arguments, count: usize) -> Result<()> {
        let is_closed = arguments.closed && arguments.items.len() == count;
        if !is_closed {
            self.blamed = Some(arguments.items[count - 1].span.end);
        }
        require(is_closed, Error::Syntax)
    }

    /// The name of a variable or an array that is about to be looked up.
    pub(super) fn look_up(&mut self, variable: &Variable) -> Result<Name> {
        if self.modes.plain_names {
            self.require_plain(variable.spelling.name)?;
            require(variable.subscripts.is_none(), Error::Syntax)?;
        }
        Ok(self.spell(&variable.spelling))
    }

    pub(super) fn require_plain(&mut self, name: Name) -> Result<()> {
        let is_integer = name.kind() == Kind::Integer;
        if is_integer != self.modes.plain_names {
            self.modes.plain_names = is_integer;
            self.emit_command(0, Command::SetPlainNames(is_integer));
        }
        require(!is_integer, Error::Syntax)
    }

    pub(super) fn spell(&mut self, spelling: &Spelling) -> Name {
        let letters = spelling.text[1..].iter().filter(|byte| byte.is_ascii_uppercase()).count();
        self.charge(variables::LETTER * letters as Cycles);
        spelling.name
    }

    /// Leaves the last subscript in the accumulator, and gives their number.
    pub(super) fn subscripts(&mut self, subscripts: &Arguments, depth: u8) -> Result<u8> {
        let mut depth = depth + nesting::SUBSCRIPT;
        for (index, subscript) in subscripts.items.iter().enumerate() {
            if index > 0 {
                self.emit(Op::Subscript);
                depth += nesting::WAITING;
            }
            self.inner(subscript, depth)?.must_be(Type::Number)?;
            self.charge(variables::SUBSCRIPT);
        }
        self.close(subscripts, subscripts.items.len())?;
        Ok(subscripts.items.len() as u8)
    }

    fn nested(&mut self, tree: &Expression, depth: u8) -> Result<Type> {
        self.blame(tree);
        require(depth <= nesting::DEEPEST, Error::FormulaTooComplex)?;
        if self.checked_depth.is_some_and(|checked| depth > checked) {
            self.checked_depth = Some(depth);
            self.emit(Op::CheckDepth(depth));
        }
        self.evaluate(tree, depth)
    }

    fn evaluate(&mut self, tree: &Expression, depth: u8) -> Result<Type> {
        self.blame(tree);
        let found = match &tree.node {
            Node::Chain(first, links) => return self.chain(first, links, depth),
            Node::Negate(operand) => return self.unary(Op::Negate, cost::NEGATE, operand, depth),
            Node::Not(operand) => return self.unary(Op::Not, cost::NOT, operand, depth),
            Node::Mistake(error) => return Err(*error),
            Node::Missing => return Err(Error::Syntax),
            Node::Number(digits) => self.literal_number(digits)?,
            Node::Pi => self.constant(Float::PI, cost::PI),
            Node::String(text) => self.literal_string(tree, text)?,
            Node::Variable(variable) => self.variable(variable, depth)?,
            Node::Brackets(inside) => {
                self.charge(cost::OPEN_BRACKET);
                let found = self.inner(&inside.items[0], depth + nesting::BRACKETS)?;
                self.close(inside, 1)?;
                self.charge(cost::CLOSE_BRACKET);
                found
            }
            Node::Call(token, arguments) => self.call(tree, *token, arguments, depth)?,
            Node::UserCall(name, argument) => self.user_call(name, argument.as_ref(), depth)?,
        };
        self.reread(tree.span.end);
        Ok(found)
    }

    fn literal_number(&mut self, digits: &[u8]) -> Result<Type> {
        let mut calculator = Calculator::default();
        let parsed = calculator.parse(digits);
        self.charge(calculator.cycles);
        Ok(self.constant(parsed?.0, cost::LITERAL))
    }

    fn constant(&mut self, number: Float, cycles: Cycles) -> Type {
        self.charge(cycles);
        self.emit(Op::Number(number));
        Type::Number
    }

    pub(super) fn literal_string(&mut self, tree: &Expression, text: &[u8]) -> Result<Type> {
        let length = u8::try_from(text.len()).map_err(|_| Error::StringTooLong)?;
        self.charge(strings::LITERAL + strings::measure(text.len()));
        self.emit(Op::Literal { text: self.address_of(tree.start_in(self.line) + 1), length });
        Ok(Type::String)
    }

    fn variable(&mut self, variable: &Variable, depth: u8) -> Result<Type> {
        let name = self.look_up(variable)?;
        let (mut op, mut cycles) = match name.kind() {
            Kind::String => (Op::String(name), variables::STRING),
            Kind::Integer => (Op::Integer(name), variables::INTEGER),
            _ => (Op::Float(name), variables::FLOAT),
        };
        if let Some(subscripts) = &variable.subscripts {
            op = Op::Element { array: name, subscripts: self.subscripts(subscripts, depth)? };
            cycles += variables::ELEMENT;
            self.blamed = Some(variable.span.start);
        } else if name.is_reserved() {
            (op, cycles) = (Op::Reserved(name), 0);
        }
        self.charge(cycles);
        self.emit(op);
        // Any element of DS$() is the disk status too.
        if name == Name::DS_STRING && variable.subscripts.is_some() {
            self.emit(Op::Reserved(name));
        }
        Ok(Type::of(name))
    }

    fn unary(&mut self, op: Op, cycles: Cycles, operand: &Expression, depth: u8) -> Result<Type> {
        self.nested(operand, depth + nesting::OPERAND)?.must_be(Type::Number)?;
        self.charge(cycles);
        self.emit(op);
        Ok(Type::Number)
    }

    fn chain(
        &mut self,
        first: &Expression,
        links: &[(Operator, Expression)],
        depth: u8,
    ) -> Result<Type> {
        let mut left = self.evaluate(first, depth)?;

        for (index, (operator, right)) in links.iter().enumerate() {
            self.blame(right);
            if let Operator::Compare(relations) = operator {
                let signs = relations.ok_or(Error::Syntax)?.0.count_ones() as Cycles;
                self.charge(cost::SECOND_SIGN * (signs - 1));
                self.reread(right.start_in(self.line));
            }
            left = match (left, *operator) {
                (Type::String, Operator::Add) => self.join(right, depth)?,
                (Type::String, Operator::Compare(Some(relations))) => {
                    self.emit(Op::Push);
                    self.nested(right, depth + nesting::OPERAND)?.must_be(Type::String)?;
                    // The second sign is seen while there are still two strings: `"a"<"b"<0`.
                    let is_chained =
                        matches!(links.get(index + 1), Some((Operator::Compare(_), _)));
                    require(!is_chained, Error::TypeMismatch)?;
                    self.charge(strings::COMPARISON);
                    self.emit(Op::CompareStrings(relations));
                    Type::Number
                }
                (Type::String, _) => return Err(Error::TypeMismatch),
                (Type::Number, _) => {
                    self.charge(if index > 0 { cost::CHAINED } else { 0 });
                    self.arithmetic(*operator, right, depth)?
                }
            };
        }
        Ok(left)
    }

    /// Joining has no precedence. It takes one term at once, so `a$+b$*2` fails after the `+`.
    fn join(&mut self, right: &Expression, depth: u8) -> Result<Type> {
        let term = if let Node::Chain(first, _) = &right.node { first } else { right };
        self.emit(Op::Push);
        self.evaluate(term, depth + nesting::WAITING)?.must_be(Type::String)?;
        self.charge(strings::JOIN);
        self.emit(Op::Join);
        require(std::ptr::eq(term, right), Error::TypeMismatch)?;
        Ok(Type::String)
    }

    fn arithmetic(&mut self, operator: Operator, right: &Expression, depth: u8) -> Result<Type> {
        self.emit(Op::Push);
        self.nested(right, depth + nesting::OPERAND)?.must_be(Type::Number)?;
        self.blame(right);
        let operand = self.take_simple_operand();
        let (op, cycles) = match operator {
            Operator::Or => (Op::Or(operand), cost::LOGIC),
            Operator::And => (Op::And(operand), cost::LOGIC),
            Operator::Compare(relations) => {
                (Op::Compare(relations.ok_or(Error::Syntax)?, operand), cost::COMPARISON)
            }
            Operator::Add => (Op::Add(operand), cost::ARITHMETIC),
            Operator::Subtract => (Op::Subtract(operand), cost::ARITHMETIC),
            Operator::Multiply => (Op::Multiply(operand), cost::ARITHMETIC),
            Operator::Divide => (Op::Divide(operand), cost::ARITHMETIC),
            Operator::Power => (Op::Power(operand), cost::ARITHMETIC),
        };
        self.charge(cycles);
        self.emit(op);
        Ok(Type::Number)
    }

    /// Takes back the loads, and the push between them, that the operator can do without.
    fn take_simple_operand(&mut self) -> Operand {
        let newest = |age: usize| self.instructions.iter().nth_back(age).map(|it| it.op);
        let (operand, taken) = match (newest(2), newest(1), newest(0)) {
            (Some(Op::Float(left)), Some(Op::Push), Some(Op::Number(right))) => {
                (Operand::FloatAndNumber(left, right), 3)
            }
            (Some(Op::Float(left)), Some(Op::Push), Some(Op::Float(right))) => {
                (Operand::Floats(left, right), 3)
            }
            (_, Some(Op::Push), Some(Op::Number(right))) => (Operand::Number(right), 2),
            (_, Some(Op::Push), Some(Op::Float(right))) => (Operand::Float(right), 2),
            _ => (Operand::Computed, 0),
        };
        for instruction in self.instructions.split_off(self.instructions.len() - taken) {
            self.charge(instruction.cycles);
        }
        operand
    }
}
