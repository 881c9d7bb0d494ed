//! The traps of crunched code: places where the machine reads something other than was meant.

use std::collections::{HashMap, HashSet};

use super::Problem;
use crate::basic::survey::{self, Fact, Identity, Mention};
use crate::error::Error;
use crate::formats::listing::ListedLine;
use crate::formats::{Listing, notation};
use crate::token;

/// The most of a name or word that a message quotes.
const LONGEST_QUOTE: usize = 24;

pub fn problems(listing: &Listing, facts: &[Vec<(usize, Fact)>]) -> Vec<Problem> {
    let assigned = facts.iter().flatten().filter_map(|(_, fact)| match fact {
        Fact::Assigns(identity) => Some(*identity),
        _ => None,
    });
    let (assigned, mut names) = (assigned.collect(), Names::default());
    let mut problems = Vec::new();
    for (index, (line, facts)) in listing.lines.iter().zip(facts).enumerate() {
        let mentions = survey::mentions(&line.body);
        for mention in &mentions {
            problems.extend(names.clash(line, mention).map(|p| p.at(index, mention.span.start)));
        }
        for offset in swallowed_keywords(line, facts, &mentions, &assigned) {
            problems.push(swallowed(&line.body, offset).at(index, offset));
        }
        for &(offset, fact) in facts {
            problems.extend(stray_else(fact).map(|problem| problem.at(index, offset)));
        }
    }
    problems
}

/// The spellings met so far.
#[derive(Default)]
struct Names {
    /// Each variable's first, and its line.
    first: HashMap<Identity, (String, u16)>,
    all: HashSet<(Identity, String)>,
}

impl Names {
    fn clash(&mut self, line: &ListedLine, mention: &Mention) -> Option<Problem> {
        let letters = line.body[mention.span.clone()].iter().filter(|&&byte| byte != b' ');
        let name =
            notation::from_petscii(&letters.copied().take(LONGEST_QUOTE).collect::<Vec<_>>());
        let is_new = self.all.insert((mention.identity, name.clone()));
        let (first, number) =
            self.first.entry(mention.identity).or_insert((name.clone(), line.number));
        (is_new && *first != name).then(|| {
            let message = format!("`{name}` is the same variable as `{first}` in line {number}");
            Problem::warning("same-name", message).help("only a name's first two characters count")
        })
    }
}

/// Keywords touch names all through crunched code, so one is suspect only with other evidence.
fn swallowed_keywords(
    line: &ListedLine,
    facts: &[(usize, Fact)],
    mentions: &[Mention],
    assigned: &HashSet<Identity>,
) -> Vec<usize> {
    let body = &line.body;
    let places = |wanted: fn(Fact) -> bool| -> HashSet<usize> {
        facts.iter().filter(|(_, fact)| wanted(*fact)).map(|&(offset, _)| offset).collect()
    };
    let failures = places(|fact| fact == Fact::Fails(Error::Syntax));
    let jumps = places(|fact| matches!(fact, Fact::Needs(_)));
    let is_unset =
        |name: &&Mention| !assigned.contains(&name.identity) && !name.identity.is_supplied();
    let unset = mentions.iter().filter(is_unset);
    let unset: HashSet<usize> =
        unset.flat_map(|name| [name.span.start, name.span.end - 1]).collect();
    let is_suspect = |&at: &usize| {
        // Nobody abbreviates by accident.
        let is_spelt = token::keyword(body[at]).is_some_and(|word| {
            word.len() > 1 && line.text[line.span(at)].eq_ignore_ascii_case(word)
        });
        let (before, after) = (&body[..at], &body[at + 1..]);
        let letter_follows = after.first().is_some_and(u8::is_ascii_uppercase);
        let touches = letter_follows || before.last().is_some_and(u8::is_ascii_uppercase);
        let names_something = || {
            let rest =
                after.iter().find(|byte| !byte.is_ascii_alphanumeric() && !b"$%".contains(byte));
            after.first().is_some_and(u8::is_ascii_alphanumeric) && rest == Some(&b'=')
        };
        is_spelt
            && match body[at] {
                // `remain=5`
                token::REM | token::DATA => names_something(),
                // `score=1`, `tand7`
                _ if failures.contains(&at) => touches && body[at] != token::ELSE,
                _ if failures.contains(&(at + 1)) || jumps.contains(&(at + 1)) => letter_follows,
                // `print score`, where nothing sets `sc` or `e`
                token::OR | token::AND | token::NOT => {
                    letter_follows
                        && (unset.contains(&(at + 1)) || unset.contains(&at.wrapping_sub(1)))
                }
                _ => false,
            }
    };
    survey::code(body).into_iter().filter(is_suspect).collect()
}

fn swallowed(body: &[u8], at: usize) -> Problem {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric();
    let before = body[..at].iter().rev().take(LONGEST_QUOTE).take_while(is_part).count();
    let after = body[at + 1..].iter().take(LONGEST_QUOTE).take_while(is_part).count();
    let keyword = token::keyword(body[at]).unwrap_or_default();
    let [before, after] =
        [&body[at - before..at], &body[at + 1..][..after]].map(notation::from_petscii);
    let message =
        format!("`{before}{}{after}` holds the keyword {keyword}", keyword.to_lowercase());
    let help = "keywords are found even inside names; rename the variable, or put a space after it";
    Problem::warning("swallowed-keyword", message).help(help)
}

fn stray_else(fact: Fact) -> Option<Problem> {
    match fact {
        Fact::Else(0) => Some(
            Problem::warning("unreachable-else", "no IF takes this ELSE, so it never runs")
                .help("a false IF goes on at the first ELSE after it in the same line"),
        ),
        Fact::Else(2..) => Some(
            Problem::warning("shared-else", "an outer IF takes this ELSE too")
                .help("IFs do not nest: whichever is false goes on at the first ELSE after it"),
        ),
        _ => None,
    }
}
