//! The machine is the judge of what a formula is worth.

use proptest::prelude::*;

use super::*;
use crate::formats::Program;
use crate::machine::{Machine, Status};
use crate::memory::Model;

const SET_UP: &str = "1 a=1/3:b=-7.5:c%=12:s$=\"hello\":dim d(3,4),e$(2):d(1,2)=.1:e$(1)=\"1f\"\n\
                      2 def fn f(a)=a*a+b:def fn g(x)=fn f(x+1)/a:color 0,3,4:graphic 1,1:draw 1,9,7";

fn ran(listing: &str) -> (Machine, SourceMap) {
    let (program, mut machine) =
        (Program::from_listing(listing).unwrap(), Machine::new(Model::Plus4));
    machine.load(&program).unwrap();
    while machine.run_frame() == Status::Running {}
    (machine, SourceMap::of_program(&program))
}

#[track_caller]
fn assert_agrees(text: &str) {
    let (machine, map) = ran(SET_UP);
    let formula = Formula::parse(text, &map).unwrap();
    let name = if formula.is_string() { "r$" } else { "r" };
    let (judge, _) = ran(&format!("{SET_UP}\n3 {name}={text}"));
    let expected = match judge.fault() {
        Some(fault) => Err(fault.number().unwrap()),
        None => Ok(judge.variable(name).unwrap()),
    };
    let stored = formula.value(machine.bus()).and_then(|value| match value {
        Datum::Number(number) => number.rounded().map(Datum::Number),
        string => Ok(string),
    });
    assert_eq!(stored.map(|value| value.to_value()).map_err(Error::number), expected, "{text}");
}

#[test]
fn every_function_gives_what_the_machine_gives() {
    let formulas = r#"rnd(1) rnd(-3) peek(65301) joy(1) joy(3) rgr(0) rclr(0) rlum(0) rclr(5) rdot(0)
        rdot(1) rdot(2) len(s$) asc(s$) asc("") val(e$(1)) dec(e$(1)) dec("12345") hex$(c%) err$(11)
        str$(a) chr$(65) chr$(256) left$(s$,2) right$(s$,9) mid$(s$,2) mid$(s$,2,2) mid$(s$,0)
        instr(s$,"l") instr(s$,"l",4) instr(s$,"") s$+e$(1)<"i" d(1,2) d(4,0) d(1) u(10) u(11) u$ q
        fng(2) fnh(1) st er el {pi}"#;
    formulas.split_whitespace().for_each(assert_agrees);
}

fn formulas() -> impl Strategy<Value = String> {
    "a|b|c%|q|d\\(1,2\\)|[0-9]{1,3}|[0-9]\\.[0-9]{1,9}".prop_recursive(4, 12, 2, |inner| {
        prop_oneof![
            (inner.clone(), "[-+*/^<=>]|<=|<>| and | or ", inner.clone())
                .prop_map(|(left, operator, right)| format!("{left}{operator}{right}")),
            ("|-|not|abs|sgn|int|sqr|log|exp|sin|cos|tan|atn|fn f", inner)
                .prop_map(|(function, argument)| format!("{function}({argument})")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arithmetic_is_the_machines_to_the_bit(text in formulas()) {
        assert_agrees(&text);
    }
}
