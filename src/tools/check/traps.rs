//! The traps of crunched code: places where the machine reads something other than was meant.

use std::collections::{HashMap, HashSet};

use super::finding::Finding;
use super::subject::{LONGEST_QUOTE, Line, Subject, is_supplied};
use crate::formats::notation;
use crate::syntax::{Class, Form, Mention, Name, Role, Statement};
use crate::token::{self, Context};

/// What the machine tells variables apart by.
type Identity = (Name, Class);

pub fn findings(subject: &Subject) -> Vec<Finding> {
    // A source's names and ELSEs are the cruncher's, which knows these traps.
    if subject.map.is_source() {
        return Vec::new();
    }
    let all_names = subject.statements().flat_map(|(_, statement)| statement.names());
    let assigned = all_names.filter(|name| name.role != Role::Read).map(|name| identity(&name));
    let (assigned, mut names) = (assigned.collect(), Names::default());
    let mut findings = Vec::new();
    for line in &subject.lines {
        let mentions: Vec<_> = line.statements.iter().flat_map(Statement::names).collect();
        findings.extend(mentions.iter().filter_map(|mention| names.clash(line, mention)));
        for offset in swallowed_keywords(line, &mentions, &assigned) {
            findings.push(swallowed(line.stored.body, offset).at(line, offset));
        }
        findings.extend(line.with_takers().filter_map(|(it, takers)| stray_else(line, it, takers)));
    }
    findings
}

fn identity(mention: &Mention) -> Identity {
    (mention.spelling.name, mention.class)
}

/// The spellings met so far.
#[derive(Default)]
struct Names {
    /// Each variable's first, and its line.
    first: HashMap<Identity, (String, u16)>,
    all: HashSet<(Identity, String)>,
}

impl Names {
    fn clash(&mut self, line: &Line, mention: &Mention) -> Option<Finding> {
        let (identity, text) = (identity(mention), &mention.spelling.text);
        let name = notation::from_petscii(&text[..text.len().min(LONGEST_QUOTE)]);
        let is_new = self.all.insert((identity, name.clone()));
        let (first, number) =
            self.first.entry(identity).or_insert((name.clone(), line.stored.number));
        (is_new && *first != name).then(|| {
            let message = format!("`{name}` is the same variable as `{first}` in line {number}");
            Finding::warning("same-name", message)
                .help("only a name's first two characters count")
                .at(line, mention.spelling.span.start)
        })
    }
}

/// Keywords touch names all through crunched code, so one is suspect only with other evidence.
fn swallowed_keywords(
    line: &Line,
    mentions: &[Mention],
    assigned: &HashSet<Identity>,
) -> Vec<usize> {
    let body = line.stored.body;
    let failure = |statement: &Statement| {
        statement
            .mistake()
            .map(|mistake| mistake.at)
            .or(statement.fatal_junk().map(|junk| junk.start))
    };
    let failures: HashSet<usize> = line.live_statements().filter_map(failure).collect();
    let jumps = line.live_statements().flat_map(Statement::lines);
    let jumps: HashSet<usize> = jumps.map(|wanted| wanted.span.start).collect();
    let is_unset = |name: &&Mention| {
        !assigned.contains(&identity(name)) && !is_supplied(name) && name.class != Class::Function
    };
    let unset = mentions.iter().filter(is_unset).map(|name| name.spelling.span);
    let unset: HashSet<usize> =
        unset.flat_map(|span| [span.start, span.start + span.of(body).len() - 1]).collect();
    let is_suspect = |&at: &usize| {
        // Nobody abbreviates by accident.
        let is_spelt = token::keyword(body[at]).is_some_and(|word| {
            word.len() > 1 && line.listed.text[line.listed.span(at)].eq_ignore_ascii_case(word)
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
    let code = token::contexts(body).into_iter().enumerate().filter(|it| it.1 == Context::Code);
    code.map(|(at, _)| at).filter(is_suspect).collect()
}

fn swallowed(body: &[u8], at: usize) -> Finding {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric();
    let before = body[..at].iter().rev().take(LONGEST_QUOTE).take_while(is_part).count();
    let after = body[at + 1..].iter().take(LONGEST_QUOTE).take_while(is_part).count();
    let keyword = token::keyword(body[at]).unwrap_or_default();
    let [before, after] =
        [&body[at - before..at], &body[at + 1..][..after]].map(notation::from_petscii);
    let message =
        format!("`{before}{}{after}` holds the keyword {keyword}", keyword.to_lowercase());
    let help = "keywords are found even inside names; rename the variable, or put a space after it";
    Finding::warning("swallowed-keyword", message).help(help)
}

fn stray_else(line: &Line, statement: &Statement, takers: Option<usize>) -> Option<Finding> {
    let unreachable =
        || Finding::warning("unreachable-else", "no IF takes this ELSE, so it never runs");
    let finding = match takers {
        Some(0) => {
            unreachable().help("a false IF goes on at the first ELSE after it in the same line")
        }
        Some(2..) => Finding::warning("shared-else", "an outer IF takes this ELSE too")
            .help("IFs do not nest: whichever is false goes on at the first ELSE after it"),
        // After any other statement, `then 10 else 20` would be a syntax error.
        _ if matches!(statement.form, Form::Goto(_) | Form::Gosub(_) | Form::Return) => {
            let junk = statement.junk.filter(|junk| line.stored.body[junk.start] == token::ELSE)?;
            return Some(unreachable().help("ELSE needs a colon before it").at(line, junk.start));
        }
        _ => return None,
    };
    Some(finding.at(line, statement.span.start))
}
