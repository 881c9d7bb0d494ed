//! Which ops each form of statement gets.

use super::{Compiler, Op};
use crate::cost::statements as cost;
use crate::error::Result;
use crate::syntax::{self, Form, Statement};

impl Compiler<'_> {
    /// The statement at the pointer, with any IFs before it.
    pub(super) fn statements(&mut self, mut is_branch: bool) -> Result<()> {
        let mut otherwise = None;
        loop {
            let statement = syntax::statement(self.line, self.pointer, is_branch);
            self.begin(&statement);
            let Form::If(condition) = &statement.form else { return self.statement(&statement) };
            otherwise = Some(self.condition(condition, otherwise)?);
            is_branch = true;
        }
    }

    fn begin(&mut self, statement: &Statement) {
        match (&statement.form, statement.keyword) {
            (Form::Empty, _) => {}
            (Form::Goto(_), None) => self.charge(cost::THEN_LINE_NUMBER),
            _ if self.modes.tracing => self.emit(Op::Trace),
            _ => {}
        }
        if statement.keyword.is_some() {
            self.advance();
        }
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match &statement.form {
            Form::Empty | Form::If(_) => Ok(()),
            Form::Mistake(mistake) => {
                self.blamed = Some(mistake.at);
                Err(mistake.error)
            }
            Form::Rem(_) | Form::Else => {
                self.charge(cost::REM);
                self.skip(Self::end_of_line);
                Ok(())
            }
            Form::Data(_) => {
                self.charge(cost::DATA);
                self.skip(Self::end_of_statement);
                Ok(())
            }

            Form::Let { target, value } => {
                self.charge(statement.keyword.map_or(0, |_| cost::LET));
                self.assignment(target, value)
            }
            Form::Overwrite { target, start, length, value } => {
                self.overwrite(target, start, length.as_ref(), value)
            }
            Form::Dim(variables) => self.dimension(variables),
            Form::Def { name, parameter, body } => self.define(name, parameter, body),

            Form::Goto(line) => self.jump(line, false, statement),
            Form::Gosub(line) => self.jump(line, true, statement),
            Form::On { selector, is_gosub, lines } => self.on(selector, *is_gosub, lines),
            Form::Return => self.return_from_gosub(),
            Form::For { counter, from, to, step } => {
                self.open_for(counter, from, to, step.as_ref())
            }
            Form::Next(counters) => self.next(counters),
            Form::Do(test) => self.open_do(test.as_ref()),
            Form::Loop(test) => self.close_do(test.as_ref()),
            Form::Exit => self.exit(statement),
            Form::Run(line) => self.run(line.as_ref(), statement),
            Form::Trap(line) => self.trap(line.as_ref()),
            Form::Resume(at) => self.resume(at, statement),
            Form::Restore(line) => self.restore(line.as_ref()),

            Form::Print { file: None, items } => self.print(items, statement),
            Form::Print { file: Some(file), items } => self.print_to_file(file, items, statement),
            Form::Read(targets) => self.read_data(targets),
            Form::Input { file: None, prompt, targets } => self.input(prompt.as_ref(), targets),
            Form::Input { file: Some(file), targets, .. } => self.input_from_file(file, targets),
            Form::Get { waits, file, targets } => self.get(*waits, file.as_ref(), targets),

            Form::Command(token, arguments) => self.command(*token, arguments, statement),
            Form::Draw { source, strokes } => self.draw(source, strokes),
            Form::Disk(token, arguments) => self.disk_statement(*token, arguments),

            Form::List(range) => self.list(range, statement),
            Form::Delete(range) => self.delete(range, statement),
            Form::Renumber(numbers) => self.renumber(numbers),
            Form::Auto(step) => self.auto(step),
        }
    }
}
