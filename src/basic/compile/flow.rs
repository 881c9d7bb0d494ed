//! Compiling branches, jumps and loops. The two ends of a loop are paired only while running.

use super::{Compiler, Entry, Jump, Op, Test};
use crate::basic::text::scan;
use crate::cost::{Cycles, statements as cost, text};
use crate::error::{Error, Result, require};
use crate::float::Float;
use crate::syntax::{
    self, Expression, LineNumber, LoopTest, Punctuated, Required, Statement, Takes, Type, Variable,
};

/// A search through the text that has been priced.
#[derive(Clone, Copy)]
pub struct Search {
    from: usize,
    to: usize,
    cycles: Cycles,
}

impl Compiler<'_> {
    /// An IF, up to the statement that follows it. It has the same ELSE as an IF just before it.
    pub(super) fn condition(
        &mut self,
        condition: &Punctuated,
        outer: Option<Search>,
    ) -> Result<Search> {
        self.value(&condition.value, Takes::Anything)?;
        self.read_mark(&condition.mark)?;
        if condition.mark.is_ok_and(|then| !then.is_empty()) {
            self.charge(cost::THEN);
        }
        let for_else = self.search(outer, scan::to_else);
        self.emit(Op::If {
            otherwise: self.address_of(for_else.to),
            entry: if for_else.to == self.line.len() { Entry::Boundary } else { Entry::Branch },
            cycles: cost::IF_FALSE + for_else.cycles,
        });
        self.charge(cost::IF_TRUE);
        Ok(for_else)
    }

    /// Prices a search from the pointer. One from `earlier` in the statement ends in the same place,
    /// so a line of IFs or a long ON is gone over only once.
    fn search(&mut self, earlier: Option<Search>, scan: fn(&[u8]) -> (usize, Cycles)) -> Search {
        let from = self.pointer;
        let (to, cycles) = earlier.map_or_else(
            || {
                let (distance, cycles) = scan(self.rest());
                (from + distance, cycles)
            },
            |earlier| (earlier.to, earlier.cycles - text::skip(&self.line[earlier.from..from])),
        );
        self.look_as_far_as(to);
        Search { from, to, cycles }
    }

    /// Whatever follows the line number is never seen.
    pub(super) fn jump(
        &mut self,
        line: &Required<LineNumber>,
        is_gosub: bool,
        statement: &Statement,
    ) -> Result<()> {
        self.destination(line, is_gosub, None, Op::Jump)?;
        self.move_to(statement.span.end);
        Ok(())
    }

    pub(super) fn on(
        &mut self,
        selector: &Expression,
        is_gosub: bool,
        lines: &[Required<LineNumber>],
    ) -> Result<()> {
        self.charge(cost::ON);
        self.value(selector, Takes::BYTE)?;
        let mut for_end = None;
        for line in lines {
            for_end = Some(self.destination(line, is_gosub, for_end, Op::Case)?);
            self.charge(cost::ON_ENTRY_PASSED);
        }
        Ok(())
    }

    /// A jump first finds the end of its own line, to search on from there.
    fn destination(
        &mut self,
        line: &Required<LineNumber>,
        is_gosub: bool,
        earlier: Option<Search>,
        op: fn(Jump) -> Op,
    ) -> Result<Search> {
        let LineNumber { span, number } = self.line_number(line)?;
        let for_end = self.search(earlier, |rest| (rest.len(), text::skip(rest)));
        self.blamed = Some(span.start);
        self.emit(op(Jump {
            line: number,
            next_line: self.address_of(for_end.to + 1),
            comeback: is_gosub.then_some(self.address_of(span.start)),
            cycles: cost::GOTO + for_end.cycles + if is_gosub { cost::GOSUB } else { 0 },
        }));
        self.blamed = None;
        Ok(for_end)
    }

    pub(super) fn return_from_gosub(&mut self) -> Result<()> {
        self.charge(cost::RETURN);
        self.emit(Op::Return);
        Ok(())
    }

    pub(super) fn open_for(
        &mut self,
        counter: &Required<Variable>,
        from: &Expression,
        to: &Expression,
        step: Option<&Expression>,
    ) -> Result<()> {
        self.charge(cost::FOR);
        let name = self.plain_name(counter)?;
        let target = self.simple_target(name);
        self.assigned_value(target, from)?;
        let (end, skip) = self.end_of_statement();
        self.charge(skip);
        self.emit(Op::OpenFor { body: self.address_of(end) });
        self.read_up_to(to)?;
        Type::of(name).must_be(Type::Number)?;
        self.value(to, Takes::Number)?;
        self.emit(Op::ForLimit);
        if let Some(step) = step {
            self.charge(cost::STEP);
            self.value(step, Takes::Number)?;
        } else {
            self.emit(Op::Number(Float::ONE));
        }
        self.emit(Op::ForStep);
        Ok(())
    }

    /// A further name is read only once the loop before it has ended.
    pub(super) fn next(&mut self, counters: &[Required<Variable>]) -> Result<()> {
        if counters.is_empty() {
            self.charge(cost::NEXT);
            self.emit(Op::Next(None));
            self.charge(cost::NEXT_ENDS);
        }
        for (index, counter) in counters.iter().enumerate() {
            self.charge(cost::NEXT + if index > 0 { cost::NEXT_FURTHER_NAME } else { 0 });
            let counter = self.read_variable(counter)?;
            // No loop can have been opened with an element.
            require(counter.subscripts.is_none(), Error::NextWithoutFor)?;
            let name = self.look_up(counter)?;
            self.charge(cost::NEXT_NAME);
            self.emit(Op::Next(Some(name)));
            self.charge(cost::NEXT_ENDS);
        }
        Ok(())
    }

    pub(super) fn open_do(&mut self, test: Option<&LoopTest>) -> Result<()> {
        let start = self.here();
        let test = self.test(test, cost::DO, cost::DO_WITH_CONDITION)?;
        self.emit(Op::Do { test, start, end: self.here() });
        Ok(())
    }

    pub(super) fn do_again(&mut self) -> Result<()> {
        self.charge(cost::LOOP_REPEATS);
        self.open_do(syntax::loop_test(self.line, 0).as_ref())
    }

    pub(super) fn close_do(&mut self, test: Option<&LoopTest>) -> Result<()> {
        let test = self.test(test, cost::LOOP, cost::LOOP_WITH_CONDITION)?;
        self.emit(Op::Loop(test));
        Ok(())
    }

    pub(super) fn exit(&mut self, statement: &Statement) -> Result<()> {
        self.charge(cost::EXIT);
        self.emit(Op::PopDo);
        require(statement.junk.is_none(), Error::Syntax)?;
        self.emit(Op::LeaveLoop(self.here()));
        Ok(())
    }

    fn test(
        &mut self,
        test: Option<&LoopTest>,
        cost_without: Cycles,
        cost_with: Cycles,
    ) -> Result<Test> {
        let Some(LoopTest { is_until, condition }) = test else {
            self.charge(cost_without);
            return Ok(Test::Always);
        };
        self.charge(cost_with);
        self.value(condition, Takes::Anything)?;
        Ok(if *is_until { Test::Until } else { Test::While })
    }
}
