//! No program, however broken, can panic the machine or keep it past the end of a frame.

use fastrand::Rng;
use plus4::{Key, Machine, Model, Port, Program, Status, Stick};

const STATEMENTS: &str = "print ~;$,~|a=~|a%=~|a$=$|b(~)=~|c$(~,~)=$|dim d(~),e$(~)|if ~ then @|\
    if ~ then @:else @|for i=~ to ~ step ~|next|next i,j|do|do while ~|loop until ~|loop|exit|\
    goto #|gosub #|return|on ~ goto #,#|on ~ gosub #|read a,a$|data 1,x,\"y\",|restore|restore #|\
    def fnf(x)=~|mid$(a$,~,~)=$|trap #|resume|resume next|resume #|tron|troff|clr|run|list|help|\
    get a$|input a,b$|key ~,$|key|sound ~,~,~|vol ~|wait ~,~|ti$=$|print using $;~,$|pudef $|\
    graphic ~,~|graphic clr|color ~,~,~|scnclr|char ~,~,~,$|draw ~,~,~ to ~;~|box ~,~,~,~,~,~,~|\
    circle ~,~,~,~,~,~,~,~,~|paint ~,~,~|sshape a$,~,~,~,~|gshape $,~,~,~|locate ~,~|scale ~|\
    open ~,~,~,$|close ~|print#~,$|input#~,a$|get#~,a$|cmd ~|dsave $|dload $|load $,8,1|directory|\
    print chr$(27)chr$(64+~);|print tab(~)spc(~)|stop|cont|new|sys ~";
const NUMBERS: &str = "0|1|1|1|2|3|8|10|39|100|255|256|65535|.5|1e38|1e-38|-~|a|a%|i|ti|st|er|ds|\
    b(~)|(~)|~+~|~-~|~*~|~/~|~^~|~and~|not~|~<~|$=$|len($)|val($)|asc($)|dec($)|instr($,$,~)|\
    fre(0)|peek(~)|rnd(~)|int(~)|sqr(~)|log(~)|exp(~)|tan(~)|atn(~)|fnf(~)|joy(~)|rdot(~)|usr(~)";
const STRINGS: &str = "\"\"|\"a\"|\"##.#\"|\"{clr}{down}{inst}\"|a$|c$(~,~)|ti$|ds$|$+$|chr$(~)|\
    str$(~)|hex$(~)|err$(~)|left$($,~)|right$($,~)|mid$($,~,~)";
const COMMANDS: &str = "run|cont|list|renumber|renumber 63990,99|delete 10-30|auto 5|20 @|@|@:@";

/// Picks one of `choices`, and fills in `@` (a statement), `~` (a number), `$` (a string) and `#`.
fn invent(random: &mut Rng, choices: &str, depth: u8) -> String {
    let is_simple = |choice: &&str| !choice.contains(['@', '~', '(']) && !choice.starts_with('$');
    let choices: Vec<&str> =
        choices.split('|').filter(|choice| depth < 3 || is_simple(choice)).collect();
    let (mut text, mut previous) = (String::new(), ' ');
    for mark in random.choice(choices).unwrap().chars() {
        let is_suffix = previous.is_ascii_alphabetic() || text.matches('"').count() % 2 == 1;
        text += &match mark {
            '@' => invent(random, STATEMENTS, depth + 1),
            '~' => invent(random, NUMBERS, depth + 1),
            '$' if !is_suffix => invent(random, STRINGS, depth + 1),
            '#' if !is_suffix => (10 * random.u8(1..9)).to_string(),
            _ => mark.to_string(),
        };
        previous = mark;
    }
    text
}

/// Errors are passed over, so that the program keeps going.
fn listing(random: &mut Rng, extra: impl Fn(&mut Rng) -> String) -> String {
    let mut text = "1 trap 99\n98 goto 1\n99 resume next\n".to_string();
    for line in 1..9 {
        let [first, second] = [(); 2].map(|()| invent(random, STATEMENTS, 0));
        text += &format!("{line}0 {first}:{}:{second}\n", extra(random));
    }
    text
}

fn survives(random: &mut Rng, program: &Program) {
    let mut machine = Machine::new(if random.u8(..4) == 0 { Model::C16 } else { Model::Plus4 });
    machine.load(program).unwrap();
    for frame in 1..=150 {
        match machine.run_frame() {
            Status::Halted => return assert!(machine.fault().is_some()),
            Status::Idle => machine.type_keys(&(invent(random, COMMANDS, 0) + "{return}")).unwrap(),
            _ => {}
        }
        assert_eq!(machine.frames(), frame);
        machine.set_key(Key::named("stop").unwrap(), frame % 50 == 0);
        machine.set_joystick(Port::Two, if frame % 7 == 0 { Stick::UP } else { Stick::NONE });
    }
    // Whatever a program has done to the machine, it can be saved, and goes on the same.
    let mut restored = Machine::restore(&machine.save_state()).unwrap();
    for _ in 0..3 {
        assert_eq!(restored.run_frame(), machine.run_frame());
    }
    assert_eq!(restored.steps(), machine.steps());
    assert_eq!(restored.screen_text(), machine.screen_text());
}

/// `PLUS4_SEEDS` asks for a longer search.
fn for_each_seed(make: impl Fn(&mut Rng) -> Option<Program> + Sync + std::panic::RefUnwindSafe) {
    let seeds = std::env::var("PLUS4_SEEDS").map_or(1500, |count| count.parse().unwrap());
    let mut programs = 0;
    for seed in 0..seeds {
        let ran = std::panic::catch_unwind(|| {
            let mut random = Rng::with_seed(seed);
            make(&mut random).map(|program| survives(&mut random, &program)).is_some()
        });
        programs += u64::from(ran.unwrap_or_else(|_| panic!("seed {seed} failed")));
    }
    assert!(programs > seeds / 2, "only {programs} of the programs could be read");
}

#[test]
fn any_program_text() {
    for_each_seed(|random| {
        Program::from_listing(&listing(random, |random| invent(random, STATEMENTS, 0))).ok()
    });
}

#[test]
fn any_poke() {
    for_each_seed(|random| {
        let poke = |random: &mut Rng| {
            let places =
                [0..=0xFF, 0x10..=0x87, 0..=0x7FF, 0x7E5..=0x7FF, 0x1000..=0x1400, 0xFF00..=0xFF1F];
            let place = random.choice(places).filter(|_| random.u8(..8) > 0).unwrap_or(0..=0xFFFF);
            let bytes = [0, 255, random.u8(..), random.u8(..)];
            format!("poke {},{}", random.u16(place), random.choice(bytes).unwrap())
        };
        Program::from_listing(&listing(random, poke)).ok()
    });
}

#[test]
fn any_program_bytes() {
    for_each_seed(|random| {
        let mut file = Program::from_listing(&listing(random, |_| String::new())).ok()?.to_prg();
        for _ in 0..random.usize(1..60) {
            let at = random.usize(2..file.len() - 3);
            file[at] = random.u8(1..);
        }
        Program::from_prg(&file).ok()
    });
}

#[test]
fn the_deepest_nesting_is_an_error_and_not_a_crash() {
    for (opening, closing) in [("(", ")"), ("-", ""), ("a(", ")"), ("1^-", ""), ("abs(", ")")] {
        for depth in [48, 1000] {
            let line = format!("10 a={}1{}", opening.repeat(depth), closing.repeat(depth));
            let mut machine = Machine::new(Model::Plus4);
            machine.load(&Program::from_listing(&line).unwrap()).unwrap();
            while machine.run_frame() == Status::Running {}
            assert_eq!(machine.fault().unwrap().to_string(), "?FORMULA TOO COMPLEX ERROR IN 10");
        }
    }
}

#[test]
fn loading_a_channel_that_never_ends_ends() {
    let mut machine = Machine::new(Model::Plus4);
    machine.load(&Program::from_listing("10 verify\"#\",8").unwrap()).unwrap();
    machine.run_frame();
    assert_eq!(machine.steps(), 1);
}
