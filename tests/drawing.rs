//! What a recording of a finished run cannot show: drawing in progress, and drawing gone wrong.

use plus4::{Key, Machine, Model, Program};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn load(model: Model, listing: &str) -> Machine {
    let mut machine = Machine::new(model);
    machine.load(&Program::from_listing(listing).unwrap()).unwrap();
    machine
}

fn run(machine: &mut Machine, frames: u32) {
    for _ in 0..frames {
        machine.run_frame();
    }
}

fn pixels_set(machine: &Machine) -> u32 {
    (0x2000..0x2000 + 8000).map(|address| machine.peek(address).count_ones()).sum()
}

fn assert_prints(model: Model, listing: &str, expected: &str) {
    let mut machine = load(model, listing);
    run(&mut machine, 200);
    let words = Vec::from_iter(machine.screen_text().split_whitespace()).join(" ");
    assert!(words.contains(expected), "{words}");
}

#[test]
fn slow_drawing_grows_from_frame_to_frame() {
    for statement in [
        "circle1,160,100,90",
        "paint1,0,0",
        "box1,0,0,99,99,0,1",
        "draw1,0,0to319,199",
        "sshapea$,0,0,39,39:gshapea$,0,0,1",
    ] {
        let mut machine = load(Model::Plus4, &format!("10 graphic1,1:{statement}"));
        let mut counts = Vec::new();
        for _ in 0..30 {
            run(&mut machine, 1);
            counts.push(pixels_set(&machine));
        }
        counts.dedup();
        assert!(counts.len() > 7, "{statement}: {counts:?}");
    }
}

#[test]
fn stop_breaks_into_paint() {
    let mut machine = load(Model::Plus4, "10 graphic1,1:paint1,0,0");
    run(&mut machine, 50);
    machine.set_key(Key::named("stop").unwrap(), true);
    run(&mut machine, 50);
    assert!(machine.screen_text().contains("BREAK IN 10"), "{}", machine.screen_text());
    // The key is looked at between runs, and each run is a whole column.
    assert!(pixels_set(&machine) < 2000 && pixels_set(&machine).is_multiple_of(200));
}

#[test]
fn paint_without_room_for_a_seed_leaves_the_cursor_on_it() {
    let listing = "10 graphic1,1:trap30:poke51,peek(49):poke52,peek(50)
                   20 poke55,peek(49):poke56,peek(50):paint1,5,9
                   30 poke52,253:poke56,253:printerr$(er);rdot(0);rdot(1)";
    assert_prints(Model::Plus4, listing, "OUT OF MEMORY 4 0");
}

#[test]
fn a_shape_of_252_bytes_is_empty_and_one_of_253_too_long() {
    let listing = "10 graphic1,1:forh=250to252:sshapea$,0,0,7,h:printlen(a$);:next";
    assert_prints(Model::Plus4, listing, "255 0 ?STRING TOO LONG");
}

#[test]
fn a_c16_gives_up_its_memory_and_keeps_its_strings() {
    let listing = r#"10 a$="x"+"y":graphic1,1:printpeek(56);a$;:graphicclr:printpeek(56);a$"#;
    assert_prints(Model::C16, listing, "24 XY 63 XY");
}

/// Each `?` stands for a number.
const STATEMENTS: &[&str] = &[
    "graphic?and3,1",
    "graphic?and3",
    "graphicclr",
    "scale?and1",
    "scnclr",
    "draw,?,?to?,?to?;?",
    "locate?,?",
    "box,?,?,?,?,?,?and1",
    "circle,?,?,?,?,?,?,?,?",
    "paint,?,?,?and1",
    "char,?and31,?and15,a$,?",
    "sshapea$,?,?,?,?",
    "gshapea$,?,?,?and3",
    "a$=a$+chr$(?and255)+\"#$.#^^^^\"",
    "printusinga$;?,a$,-?/7,1e30*?",
    "printrdot(2)rgr(0)rclr(?and3)rlum(?and3)",
    "poke43+(?and15),?and255",
    "poke131+(?and7),?and255",
    "poke117,?and255",
    "poke740+(?and3),?and255",
    "poke1331+(?and1),?and255",
];

fn statement() -> impl Strategy<Value = String> {
    let number = prop_oneof![
        4 => 0..40,
        2 => -20..400,
        1 => select(&[255, 16384, 32767, 32768, 33024, 65535, -32768, -65535][..]),
    ];
    (select(STATEMENTS), prop::array::uniform8(number)).prop_map(|(statement, numbers)| {
        let fill = |text: String, number| text.replacen('?', &format!("({number})"), 1);
        numbers.into_iter().fold(statement.to_string(), fill)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_drawing_gives_control_back_each_frame(
        model in select(&[Model::Plus4, Model::C16][..]),
        statements in prop::collection::vec(statement(), 1..20),
    ) {
        let lines = (3..).zip(&statements).map(|(number, text)| format!("{number} {text}\n"));
        let listing = format!("1 trap2:graphic1:goto3\n2 resumenext\n{}", String::from_iter(lines));
        let mut machine = load(model, &listing);
        for frame in 1..=500 {
            if machine.run_frame() == plus4::Status::Halted {
                break;
            }
            prop_assert_eq!(machine.frames(), frame);
        }
    }
}
