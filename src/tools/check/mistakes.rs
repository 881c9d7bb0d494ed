//! The errors that a statement raises whenever it is reached.

use std::collections::HashSet;

use super::{Problem, hints};
use crate::basic::survey::{self, Fact};
use crate::error::{Error, not_offered};
use crate::formats::Listing;
use crate::formats::listing::ListedLine;

pub fn problems(listing: &Listing, facts: &[Vec<(usize, Fact)>]) -> Vec<Problem> {
    let numbers: HashSet<u16> = listing.lines.iter().map(|line| line.number).collect();
    let mut problems = Vec::new();
    for (index, (line, facts)) in listing.lines.iter().zip(facts).enumerate() {
        let found = facts.iter().filter_map(|&(offset, fact)| match fact {
            Fact::Fails(error) => Some(failure(line, offset, error).at(index, offset)),
            Fact::Needs(wanted) if !numbers.contains(&wanted) => {
                Some(missing(line, offset, wanted).at(index, offset))
            }
            Fact::AssignsReserved => {
                let names = survey::mentions(&line.body).into_iter().map(|name| name.span.start);
                let name = names.take_while(|&start| start < offset).last().unwrap_or(offset);
                let help = "a name that starts with TI, ST, DS, ER or EL is the machine's own";
                Some(failure(line, name, Error::Syntax).help(help).at(index, name))
            }
            Fact::Unsupported(what) => {
                let problem = Problem::warning("unsupported", not_offered(what));
                Some(problem.help("what follows in this line is not checked").at(index, offset))
            }
            _ => None,
        });
        problems.extend(found);
    }
    problems
}

fn failure(line: &ListedLine, offset: usize, error: Error) -> Problem {
    let kind = if error == Error::Syntax { "syntax" } else { "basic-error" };
    let message = format!("{} error in line {}", error.message().to_lowercase(), line.number);
    let hint = hints::for_syntax_error(&line.body, offset).filter(|_| error == Error::Syntax);
    hint.into_iter().fold(Problem::error(kind, message), Problem::help)
}

fn missing(line: &ListedLine, offset: usize, wanted: u16) -> Problem {
    let message = format!("line {} needs line {wanted}, which does not exist", line.number);
    let no_number = "a missing number means line 0";
    match line.body.get(offset) {
        Some(b'0'..=b'9') => Problem::error("missing-line", message),
        // Crunched code leaves out the entries of an ON list that cannot be chosen.
        Some(b',') => Problem::warning("missing-line", message).help(no_number),
        _ => Problem::error("missing-line", message).help(no_number),
    }
}
