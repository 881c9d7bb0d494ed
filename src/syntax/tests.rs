//! Properties of the parser on seeded random bytes, and the shapes that tools rely on.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{collection::vec, sample::select};

use super::*;
use crate::token::{self, crunch};

/// Any bytes, with enough of BASIC's own that the parser gets deep into statements.
fn body() -> impl Strategy<Value = Vec<u8>> {
    let likely = select(crunch(b"AB1 1.,,;::(())\"$%#=+-<IFTHENELSETOFNMID$"));
    vec(prop_oneof![1 => 1..=255u8, 1 => token::END..=token::WHILE, 6 => likely], 0..60)
}

fn holds(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn statements_cover_their_line_but_for_colons_and_spaces(body in body()) {
        let (mut at, mut gap) = (0, &b""[..]);
        for statement in line(&body) {
            let between = &body[at..statement.span.start];
            prop_assert_eq!(between.trim_ascii_end(), gap);
            (at, gap) = (statement.span.end, if statement.is_prefix() { &b""[..] } else { b":" });
        }
        prop_assert_eq!(at, body.len());
    }

    #[test]
    fn spans_nest_and_each_names_its_own_text(body in body()) {
        for statement in line(&body) {
            if let Some(mistake) = statement.mistake() {
                prop_assert!((statement.span.start..=body.len()).contains(&mistake.at));
                continue;
            }
            for tree in statement.expressions() {
                prop_assert!(holds(statement.span, tree.span));
                let spans: Vec<_> = tree.children().iter().map(|child| child.span).collect();
                prop_assert!(spans.iter().all(|&span| holds(tree.span, span)));
                prop_assert!(spans.is_sorted_by(|a, b| a.end <= b.start));
                prop_assert_eq!(&expression(&body[..tree.span.end], tree.span.start), tree);
            }
            for mention in statement.names() {
                let mut written = mention.spelling.span.of(&body).to_vec();
                written.retain(|&byte| byte != b' ');
                prop_assert_eq!(&written, &mention.spelling.text);
            }
        }
    }

    #[test]
    fn dropping_spaces_changes_no_statement(body in body()) {
        let outline = |body: &[u8]| -> Vec<_> {
            let outline = |statement: &Statement| {
                let names: Vec<_> = statement.names().iter().map(|it| it.spelling.name).collect();
                let lines: Vec<_> = statement.lines().iter().map(|it| it.number).collect();
                let items = match &statement.form {
                    Form::Data(items) => items.iter().map(|it| it.text.clone()).collect(),
                    _ => Vec::new(),
                };
                (statement.keyword, names, lines, items, statement.mistake().map(|it| it.error))
            };
            line(body).iter().map(outline).collect()
        };
        prop_assert_eq!(outline(&token::shortest(&body)), outline(&body));
    }
}

#[test]
fn if_and_else_are_prefixes() {
    let body = crunch(b"IF A THEN 10 X:ELSE B=1");
    let texts: Vec<_> = line(&body).iter().map(|it| it.span.of(&body).to_vec()).collect();
    assert_eq!(texts, [&b"IF A THEN"[..], b"10 X", b"ELSE", b"B=1"].map(crunch));
}

#[test]
fn a_mistake_is_a_node_and_the_next_statement_is_still_parsed() {
    let [print, assignment] = &line(&crunch(b"PRINT\"A\";1+:B=2"))[..] else { panic!() };
    assert_eq!(print.mistake(), Some(Mistake::syntax(7)));
    assert_eq!(print.expressions()[0].node, Node::String(b"A".into()));
    assert_eq!(assignment.mistake(), None);
}

#[test]
fn the_deepest_line_is_too_complex_and_overflows_no_stack() {
    for opening in [&b"("[..], b"-", b"NOT", b"A(", b"1^-", b"ABS("] {
        let body = [crunch(b"A="), crunch(opening).repeat(LONGEST_LINE / 3)].concat();
        let error = line(&body)[0].mistake().map(|mistake| mistake.error);
        assert_eq!(error, Some(crate::error::Error::FormulaTooComplex));
    }
}
