//! Seeded random programs that use the drive rightly and wrongly.

use plus4::{Machine, Model, Program, Status};

fn statement(dice: &mut fastrand::Rng) -> String {
    let (file, byte) = (dice.u8(2..5), dice.u8(35..));
    let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
    let (name, other) = (pick(&["a", "b", "r", "@:a", "*", "$", "#", ""]), pick(&["a", "b", "r"]));
    let mode = pick(&["", ",w", ",a", ",m", ",p,w", ",l,{1}", ",l,{254}", ",l,{255}", ",l,x"]);
    let block = pick(&["18 0", "18 1", "17 0", "17 10", "1 20", "36 0"]);
    let command = |text: String| format!("print#15,\"{text}\"");
    match dice.u8(..12) {
        0..=2 => format!("close{file}:open{file},8,{file},\"{name}{mode}\""),
        3 | 4 => format!("print#{file},chr$({byte})spc({})", dice.u8(..)),
        5 => format!("get#{file},a$,b$,c$:printa$b$st;"),
        6 => command(format!("p{{{file}}}{{{byte}}}{{{}}}{{{}}}", dice.u8(1..3), dice.u8(1..30))),
        7 => command(format!("u{} {file} 0 {block}", dice.u8(1..3))),
        8 => command(format!("b-{} {file} {byte} {block}", ["p", "r", "w"][dice.usize(..3)])),
        9 => command(format!("b-{} 0 {block}", ["a", "f"][dice.usize(..2)])),
        10 => command(format!("{}:{name}={other}", ["r", "c", "s", "v"][dice.usize(..4)])),
        _ => "printds;".into(),
    }
}

#[test]
fn a_machine_that_is_saved_in_the_middle_of_any_of_them_ends_the_same() {
    for seed in 0..60 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let lines = (10..130).map(|line| format!("{line} {}\n", statement(&mut dice)));
        let listing =
            format!("1 open15,8,15:trap999\n{}998 end\n999 resumenext", String::from_iter(lines));
        let mut machine = Machine::new(Model::Plus4);
        machine.load(&Program::from_listing(&listing).unwrap()).unwrap();
        (0..dice.u8(5..40)).for_each(|_| _ = machine.run_frame());
        let restored = Machine::restore(&machine.save_state()).unwrap();
        let [first, second] = [machine, restored].map(|mut machine| {
            assert!((0..2000).any(|_| machine.run_frame() == Status::Idle), "{listing}");
            machine.save_state()
        });
        assert!(first == second, "{listing}");
    }
}
