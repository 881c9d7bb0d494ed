//! Compiling the statements that create and change variables.

use super::{Compiler, Op};
use crate::cost::{expressions, statements as cost, strings, variables};
use crate::error::Result;
use crate::syntax::{Expression, Kind, Name, Node, Operator, Required, Takes, Type, Variable};
use crate::token;

const ASSIGNMENT_DEPTH: u8 = 2;

/// A variable or element whose address is in the target register.
#[derive(Clone, Copy)]
pub struct Target {
    pub name: Name,
    is_element: bool,
}

impl Compiler<'_> {
    pub(super) fn assignment(
        &mut self,
        target: &Required<Variable>,
        value: &Expression,
    ) -> Result<()> {
        self.charge(cost::ASSIGN);
        let target = self.target(target)?;
        self.assigned_value(target, value)
    }

    pub(super) fn read_variable<'t>(
        &mut self,
        variable: &'t Required<Variable>,
    ) -> Result<&'t Variable> {
        self.required(variable).inspect(|variable| self.read_to(variable.span.end))
    }

    /// The target is found, or created, before the value is evaluated.
    pub(super) fn target(&mut self, variable: &Required<Variable>) -> Result<Target> {
        let variable = self.read_variable(variable)?;
        let name = self.look_up(variable)?;
        let op = match &variable.subscripts {
            Some(subscripts) => {
                self.charge(variables::ELEMENT);
                Op::TargetElement { array: name, subscripts: self.subscripts(subscripts, 0)? }
            }
            None => return Ok(self.simple_target(name)),
        };
        self.blamed = Some(variable.span.start);
        self.emit(op);
        self.blamed = None;
        Ok(Target { name, is_element: true })
    }

    pub(super) fn simple_target(&mut self, name: Name) -> Target {
        if name != Name::TI_STRING {
            self.emit(Op::Target(name));
        }
        Target { name, is_element: false }
    }

    pub(super) fn assigned_value(&mut self, target: Target, value: &Expression) -> Result<()> {
        self.outermost(value, ASSIGNMENT_DEPTH)?.must_be(Type::of(target.name))?;
        self.store(target);
        Ok(())
    }

    pub(super) fn store(&mut self, target: Target) {
        let (op, cycles) = match target.name.kind() {
            _ if target.name == Name::TI_STRING && !target.is_element => {
                (Op::SetClock, variables::SET_TI_STRING)
            }
            Kind::String => (Op::StoreString, strings::STORE),
            Kind::Integer => (Op::StoreInteger, variables::STORE_INTEGER),
            _ => (Op::StoreFloat, 0),
        };
        self.charge(cycles);
        self.emit(op);
    }

    pub(super) fn dimension(&mut self, variables: &[Required<Variable>]) -> Result<()> {
        self.charge(cost::DIM);
        for variable in variables {
            let variable = self.read_variable(variable)?;
            let name = self.look_up(variable)?;
            if let Some(bounds) = &variable.subscripts {
                let subscripts = self.subscripts(bounds, 0)?;
                self.charge(cost::DIM_ARRAY);
                self.emit(Op::Dimension { array: name, subscripts });
                self.blamed = None;
            } else {
                self.charge(cost::DIM_VARIABLE);
                self.simple_target(name);
            }
        }
        Ok(())
    }

    /// `mid$(v$,p,n)=s`.
    pub(super) fn overwrite(
        &mut self,
        target: &Required<Variable>,
        start: &Expression,
        length: Option<&Expression>,
        value: &Expression,
    ) -> Result<()> {
        self.charge(strings::OVERWRITE);
        let target = self.target(target)?;
        Type::of(target.name).must_be(Type::String)?;
        if target.name == Name::TI_STRING && !target.is_element {
            return self.unsupported("changing TI$ with MID$");
        }
        self.value(start, Takes::BYTE)?;
        if let Some(length) = length {
            self.charge(expressions::EXTRA_ARGUMENT);
            self.value(length, Takes::BYTE)?;
        } else {
            self.emit(Op::Whole(0));
        }
        self.value(value, Takes::String)?;
        self.emit(Op::Overwrite(overwrite_limit(value)));
        Ok(())
    }
}

/// The machine keeps `n` in a scratch byte that evaluating `s` overwrites, and what is left there
/// is the limit instead. `None` if that depends on the data.
fn overwrite_limit(value: &Expression) -> Option<u8> {
    match &value.node {
        Node::String(_) => Some(token::EQUAL),
        Node::Variable(variable) if variable.subscripts.is_some() => None,
        Node::Variable(variable) => Some(variable.spelling.name.stored()[1]),
        Node::Chain(_, links) if matches!(links.last(), Some((Operator::Add, _))) => None,
        Node::Call(token::LEFT | token::RIGHT | token::MID, _) => Some(u8::MAX),
        _ => Some(b')'),
    }
}
