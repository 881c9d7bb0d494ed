//! The parser. Its input is a line's tokenised body, without the closing zero.

mod arguments;
mod console;
mod expression;
mod reader;
mod statement;

use super::lexeme::{after_spaces, statement_length};
use super::{Expression, Form, LoopTest, Statement};
use crate::token;
use reader::Reader;

/// Every statement of a line, empty ones too, and those that come after a mistake.
pub fn line(text: &[u8]) -> Vec<Statement> {
    let (mut statements, mut at, mut is_branch) = (Vec::new(), 0, false);
    let mut awaits_else = false;
    loop {
        let mut statement = statement(text, at, is_branch);
        match &mut statement.form {
            Form::If(_) => awaits_else = true,
            Form::Else if !is_branch => awaits_else = false,
            Form::Rem(remark) if awaits_else => {
                let length = length_before_else(remark);
                statement.span.end -= remark.len() - length;
                remark.truncate(length);
            }
            _ => {}
        }
        is_branch = statement.is_prefix();
        at = statement.span.end + usize::from(!is_branch);
        statements.push(statement);
        if at > text.len() {
            return statements;
        }
    }
}

/// The statement that starts at an offset. After THEN or ELSE, which is a branch, a line number
/// alone is a statement too.
pub fn statement(text: &[u8], at: usize, is_branch: bool) -> Statement {
    Reader::new(text, at).statement(is_branch)
}

/// The expression that starts at an offset. Its span tells where it stopped.
pub fn expression(text: &[u8], at: usize) -> Expression {
    Reader::new(text, at).expression()
}

/// What follows DO, which the machine reads again each time that the loop goes round.
pub fn loop_test(text: &[u8], at: usize) -> Option<LoopTest> {
    Reader::new(text, at).loop_test()
}

/// A false IF finds its ELSE even in a remark: `if a then rem:else print`.
fn length_before_else(remark: &[u8]) -> usize {
    let mut length = statement_length(remark);
    while let Some(next) = remark.get(length + 1..)
        && after_spaces(next).first() != Some(&token::ELSE)
    {
        length += 1 + statement_length(next);
    }
    length
}
