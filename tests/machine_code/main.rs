//! SYS, USR, the ROM's entry points and interrupt hooks. Expected values are worked out
//! from the observed behaviour of the ROM's routines and the documented behaviour of the NMOS 6502.

mod monitor;
mod ntsc;

use plus4::{Key, Machine, Model, Port, Program, Status, Stick};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Installs the code that follows it, at $0340, as the hook whose vector's low byte is given.
fn hook(vector: u8, code: &str) -> String {
    format!("78 a9 40 8d {vector:02x} 03 a9 03 8d {:02x} 03 58 60 {code}", vector + 1)
}

/// A program that POKEs `code`, in hex, in at 819 ($0333), and then runs `basic` from line 10.
fn start_on(model: Model, code: &str, basic: &str) -> Machine {
    let bytes: Vec<_> = code.split_whitespace().map(|hex| format!("\"{hex}\",")).collect();
    let listing = format!(
        "1 i=819:do:read h$:if h$>\"\" then poke i,dec(h$):i=i+1:loop:else exit:loop\n\
         2 data {}\"\"\n10 {basic}",
        bytes.concat()
    );
    let mut machine = Machine::new(model);
    machine.load(&Program::from_listing(&listing).unwrap()).unwrap();
    machine
}

fn settle(machine: &mut Machine) -> Status {
    let mut frames = (0..500).map(|_| machine.run_frame());
    frames.find(|&status| status != Status::Running).unwrap_or(Status::Running)
}

fn run(code: &str, basic: &str) -> Machine {
    let mut machine = start_on(Model::Plus4, code, basic);
    settle(&mut machine);
    machine
}

/// The screen's words, with single spaces between them.
fn words(machine: &Machine) -> String {
    machine.screen_text().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn prints(code: &str, basic: &str, expected: &str) {
    let machine = run(code, basic);
    assert_eq!(words(&machine), format!("{expected} READY.").trim(), "{:?}", machine.fault());
}

#[track_caller]
fn halts(code: &str, basic: &str, expected: &str) {
    let mut machine = run(code, basic);
    assert_eq!(machine.run_frame(), Status::Halted, "{}", words(&machine));
    let message = machine.fault().unwrap().to_string();
    assert!(message.contains(expected), "{message}");
}

const REGISTERS: &str = "print peek(2034);peek(2035);peek(2036);peek(2037)";

#[test]
fn sys_passes_registers_and_sets_up_the_stack() {
    prints("60", &format!("sys819:{REGISTERS}"), "0 0 0 48");
    prints("e8 c8 0a 60", &format!("poke2034,129:sys819:sys819:{REGISTERS}"), "4 2 2 48");
    let returns = "print peek(2035);hex$(peek(503)+256*peek(504)+1);peek(20)+256*peek(21)";
    prints("ba 60", &format!("for i=1 to 1:sys819:{returns}"), "246 A7CF 819");
    prints("60", "sys 65536", "?ILLEGAL QUANTITY ERROR IN 10");
    prints("60", "sys819,1", "?SYNTAX ERROR IN 10");
}

#[test]
fn decimal_mode_has_the_nmos_flags() {
    let sum = |code: &str, expected| {
        prints(&format!("f8 {code} d8 60"), "sys819:print hex$(peek(2034));peek(2037)", expected)
    };
    sum("18 a9 99 69 01", "0000 177");
    sum("38 a9 79 69 00", "0080 240");
    sum("18 a9 0f 69 0f", "0014 48");
    sum("38 a9 00 e9 01", "0099 176");
    sum("18 a9 46 e9 12", "0033 49");
    sum("38 a9 00 e9 21", "0079 176");
}

#[test]
fn a_read_modify_write_costs_the_same_across_a_page() {
    let frames = |low: &str| {
        let code = format!("a2 80 a0 00 fe {low} 30 88 d0 fa c6 d8 d0 f6 60");
        run(&code, "sys819").frames()
    };
    assert_eq!(frames("00"), frames("f0"));
}

#[test]
fn undocumented_opcodes_run_or_halt() {
    prints("a7 d8 c7 d8 60", "poke216,7:sys819:print peek(2034);peek(2035);peek(216)", "7 7 6");
    halts("02", "sys819", "JAM opcode at $0333");
    halts("9c 00 30", "sys819", "unstable opcode $9C");
}

#[test]
fn rom_that_is_not_served_halts_with_the_address_and_line() {
    halts("", "sys 57344", "line 10: cannot run $E000 (57344): plus4 has no Commodore ROM");
    halts("ad 00 90 60", "sys819", "cannot read $9000");
    halts("f8 60", "sys819", "decimal mode");
    halts("78 8d 3f ff 60", "sys819", "RAM switched in");
    halts("8d 3f ff 4c 36 03", "sys819", "no vector at $FFFE");
    prints("a9 41 2c a9 93 4c d2 ff", "sys819", "A");
}

#[test]
fn code_may_rewrite_the_program_and_its_variables() {
    // Finds the next "1" after the SYS, and makes it a "2".
    let code = "a0 00 c8 b1 3b c9 31 d0 f9 a9 32 91 3b 60";
    prints(code, "for i=0 to 2:if i=2 then sys819\n20 print 1:next", "1 1 2");
    // Renames the first variable, I, to J.
    let rename = "a0 00 a9 4a 91 2d 60";
    prints(rename, "poke1281,51:poke1282,3:i=5:print j;i;usr(0)+j;i", "0 5 5 0");
}

#[test]
fn usr_works_on_the_accumulator() {
    let usr =
        |code, basic, expected| prints(code, &format!("poke1281,51:poke1282,3:{basic}"), expected);
    usr("e6 61 60", "print 1+usr(usr(-.75))*2", "-5");
    usr("a5 62 85 d8 60", "a=usr(21):print peek(216)", "168");
    usr("20 71 98 c8 4c 71 94", "print usr(-300.5)", "-300");
    usr("a0 00 b1 64 a8 a9 00 6c f4 02", "a$=\"four\":print usr(a$)", "4");
    usr("60", "print usr(\"a\")", "?TYPE MISMATCH ERROR IN 10");
    prints("", "print usr(1)", "?ILLEGAL QUANTITY ERROR IN 10");
}

#[test]
fn routines_read_their_arguments() {
    let code = "20 91 94 20 e1 9d 20 91 94 20 84 9d 8a a0 00 91 14 60";
    prints(code, "def fn f(x)=x*2:for i=1 to 2:sys819, 215+i ,fn f(i):next:print peek(217)", "4");
    prints(code, "sys819,216,256", "?ILLEGAL QUANTITY ERROR IN 10");
    prints(code, "sys819,\"a\",1", "?TYPE MISMATCH ERROR IN 10");
    prints(code, "trap 20:sys819,216\n20 print er", "11");
    prints("20 73 04 20 d2 ff 4c 73 04", "sys819, x:print\"y\"", "XY");
    prints("a2 14 4c 83 86", "sys819", "?DIVISION BY ZERO ERROR IN 10");
    halts("4c 84 9d", "poke1281,51:poke1282,3:print usr(0)", "from a USR routine");
}

#[test]
fn fetch_routines_read_the_ram_under_rom() {
    let pointers = "poke49153,77:poke216,0:poke217,192";
    prints("a0 01 a9 d8 4c 94 04", &format!("{pointers}:sys819:print peek(2034)"), "77");
    prints("a0 01 4c d9 07", &format!("{pointers}:poke2015,216:sys819:print peek(2034)"), "77");
}

#[test]
fn the_jump_table_prints_and_tells() {
    prints("20 4f ff 48 49 00 a9 3c 4c 10 fb", "sys819", "HI3C");
    prints("a9 30 a2 39 4c 5f a4", "sys819", "12345");
    prints("a9 3a a0 03 4c 88 90 4f 4b 00", "sys819", "OK");
    prints("", &format!("sys65517:{REGISTERS}"), "0 40 25 48");
    prints("a9 00 aa a0 01 4c db ff", "sys819:print int(ti/100)", "655");
    prints("", "ti$=\"010000\":sys65502:print peek(2036)", "3");
    prints("", "color 0,1:print\"x\":sys65412:sys65409:print peek(65301)", "241");
    prints("", &format!("poke1319,65:poke239,1:sys65508:{REGISTERS}"), "65 1 65 48");
}

#[test]
fn chrin_runs_the_line_editor() {
    let mut machine = run("a2 00 20 cf ff 95 d8 e8 c9 0d d0 f6 60", "sys819");
    assert_eq!((machine.run_frame(), words(&machine).as_str()), (Status::Idle, ""));
    machine.type_keys("ax{del}b{return}").unwrap();
    settle(&mut machine);
    assert_eq!([216, 217, 218].map(|at| machine.peek(at)), *b"AB\r");
}

#[test]
fn the_jump_table_reaches_the_drive() {
    let name = "poke216,70:poke2034,1:poke2035,216:poke2036,0:sys65469";
    let file = format!("{name}:poke2034,2:poke2035,8:poke2036,0:sys65466");
    let save = "poke218,51:poke219,3:poke2034,218:poke2035,53:poke2036,3:sys65496";
    let load = "poke2034,0:poke2035,0:poke2036,48:sys65493";
    let result = "print peek(12289);peek(2035);peek(2037)and1";
    prints("01 07", &format!("{file}:{save}:{load}:{result}"), "7 2 0");
    prints("", &format!("{file}:{load}:print peek(2034);peek(2037)and1"), "4 1");
    // Prints the first two bytes of the status: through a file, and then on the bare bus.
    let echo = "20 cf ff 20 d2 ff";
    prints(&format!("a2 01 20 c6 ff {echo} {echo} 4c cc ff"), "open1,8,15,\"i\":sys819", "00");
    let echo = "20 a5 ff 20 d2 ff";
    let code = format!("a9 08 20 b4 ff a9 6f 20 96 ff {echo} {echo} 4c ab ff");
    prints(&code, "open2,8,2,\"none\":sys819", "62");
}

#[test]
fn basic_can_be_left_and_restarted() {
    prints("", "print 1:sys32771:print 2", "1");
    prints("", "sys32768", "PLUS4 BASIC V3.5 60671 BYTES FREE");
    prints(
        "20 be 8b 4c dc 8b",
        "print a;:a=1:poke216,peek(216)+1:if peek(216)<2 then sys819",
        "0 0",
    );
    let mut machine = run("", "color 0,1:sys65529");
    assert_eq!(machine.peek(0xFF15), 241);
    machine.type_keys("{clear}poke4098,1:sys34840:list10{return}").unwrap();
    settle(&mut machine);
    assert!(words(&machine).contains("10 COLOR 0,1:SYS65529"), "{}", words(&machine));
}

/// How much the byte at `address` grows in 50 frames.
fn growth(machine: &mut Machine, address: u16) -> u8 {
    let before = machine.peek(address);
    (0..50).for_each(|_| assert_ne!(machine.run_frame(), Status::Halted));
    machine.peek(address).wrapping_sub(before)
}

#[test]
fn hooks_are_called_whatever_the_machine_is_doing() {
    // The last two spin in machine code, from $0345: clearing the screen, and idly.
    let spin = "a9 93 20 d2 ff 4c 45 03 4c 4d 03";
    for basic in ["end", "do:a=sin(1)^2:loop", "wait 217,1", "sys837", "sys845"] {
        let basic = format!("sys819:{basic}");
        for (vector, exit, calls) in [(0x12, "42", 50), (0x14, "0e", 100)] {
            let mut machine = run(&hook(vector, &format!("e6 d8 4c {exit} ce {spin}")), &basic);
            assert_eq!(growth(&mut machine, 216), calls, "{basic}");
            assert_eq!(growth(&mut machine, 165), 60, "{basic}");
        }
    }
}

#[test]
fn a_hook_finds_the_beam_on_its_own_line() {
    let code = hook(0x12, "ad 1d ff 85 d8 4c 42 ce");
    let mut machine = run(&code, "sys819:do:a=sin(1)^2:loop");
    for _ in 0..50 {
        machine.run_frame();
        assert_eq!(machine.peek(216), 205);
    }
}

#[test]
fn a_hook_that_replaces_the_handler_stops_the_clock() {
    let mut machine = run(&hook(0x14, "e6 d8 0e 09 ff 4c be fc"), "sys819:do:a=a+1:loop");
    let steps = machine.steps();
    assert_eq!([216, 165].map(|address| growth(&mut machine, address)), [50, 0]);
    assert!(machine.steps() > steps + 500);
}

#[test]
fn an_interrupt_waits_while_it_is_disabled() {
    let delay = "78 ca d0 fd 88 d0 fa 60";
    prints(delay, "t=ti:sys819:t=ti-t:sound1,0,3:sound1,0,3:print t<4;ti>t", "-1 -1");
}

#[test]
fn endless_loops_give_every_frame_back() {
    let loops = [
        "4c 33 03".into(),
        "78 4c 34 03".into(),
        hook(0x12, "4c 40 03"),
        hook(0x14, "4c c3 fc"),
        hook(0x14, "58 4c 41 03"),
    ];
    for code in loops {
        let mut machine = run(&code, "sys819:do:loop");
        let frames = machine.frames();
        machine.set_key(Key::named("stop").unwrap(), true);
        assert_eq!(machine.run_frame(), Status::Running, "{code}");
        assert_eq!(machine.frames(), frames + 1);
    }
}

#[test]
fn the_jump_table_follows_vectors_and_basic_names_those_it_cannot() {
    prints("18 69 01 4c 4b ec", "poke804,51:poke805,3:poke2034,65:sys65490:sys65418", "B");
    halts("", "poke804,51:print", "line 10: the CHROUT vector at $0324 (804)");
    halts("", "for i=0 to 1:poke776,214+i:next", "cannot run $8BD7");
    halts("", "poke768,0:trap 20:a=1/0\n20 goto 20", "cannot run $8600");
    halts("", "poke770,0", "cannot run $8700");
    halts("", "poke778,0", "term vector");
    halts("", "poke774,0:list", "cannot run $8B00");
    halts("", "poke806,0", "STOP vector");
    halts("", "poke808,0:get a$", "GETIN vector");
    halts("", "poke816,0:save\"a\",8", "SAVE vector");
    halts("", "poke1139,76", "$0473");
    prints("", "poke806,103:poke774,187:list10", "10");
}

/// Random bytes soon halt, so most pieces are calls of routines, or stores in the system's pages.
fn piece() -> impl Strategy<Value = Vec<u8>> {
    #[rustfmt::skip]
    let others = vec![
        0x0473, 0x0494, 0x07D9, 0x8000, 0x8003, 0x8683, 0x8712, 0x8818, 0x8BBE, 0x8BDC, 0x9088,
        0x9314, 0x932C, 0x9471, 0x9491, 0x9871, 0x9D81, 0x9DE1, 0xA45F, 0xA7CF, 0xCE0E, 0xCE42,
        0xD88B, 0xDA89, 0xDAF7, 0xDB70, 0xFB10, 0xFCB3, 0xFCC3, 0xFCF0, 0xFCF1, 0xFF49, 0xFF4F,
        0x8956, 0x8BD3, 0x8BD6, 0x8BD9, 0x9493, 0x9DD2, 0xF44C, 0xFCF2, 0xFCF3, 0xFCF4, 0xFF52,
        0x896A, 0x8B6E, 0x8B88, 0x8C8B, 0xFCF5,
    ];
    let routine =
        prop_oneof![(0..41_u16).prop_map(|n| 0xFF81 + 3 * n), prop::sample::select(others)];
    let cell = prop_oneof![0..0x100_u16, 0x4E0..0x570_u16, 0x7E0..0x800_u16, 0xFF00..0xFF1A_u16];
    let with = |opcode, address: u16| [&[opcode][..], &address.to_le_bytes()].concat();
    prop_oneof![
        1 => prop::collection::vec(any::<u8>(), 1..4),
        2 => any::<[u8; 3]>().prop_map(|[a, x, y]| vec![0xA9, a, 0xA2, x, 0xA0, y]),
        3 => routine.prop_map(move |address| with(0x20, address)),
        3 => cell.prop_map(move |address| with(0x8D, address)),
    ]
}

#[test]
fn code_that_reads_a_stick_sees_it() {
    let mut machine = run("a9 fb 8d 08 ff ad 08 ff 85 d8 4c 33 03", "sys819");
    assert_eq!(machine.peek(216), 0xFF);
    machine.set_joystick(Port::One, Stick::UP | Stick::FIRE);
    machine.run_frame();
    assert_eq!(machine.peek(216), 0xBE);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7501),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_keep_time_and_run_the_same_in_a_clone(
        pieces in prop::collection::vec(piece(), 1..16),
        noise in prop::collection::vec(any::<u8>(), 0..24),
        model in prop::sample::select(vec![Model::Plus4, Model::C16]),
        call in prop::sample::select(vec!["sys832,1,2", "print usr(7)/3;1/usr(i)", "sys819"]),
    ) {
        let bytes = pieces.concat().into_iter().chain(noise).chain([0x60]);
        let code: String = bytes.map(|byte| format!("{byte:02x} ")).collect();
        let basic = format!("poke1281,64:poke1282,3:do:{call}:print \"a\";i:loop");
        let mut machine = start_on(model, &hook(0x12, &code), &basic);
        let mut twin = machine.clone();
        for frame in 0..150 {
            if frame % 16 == 0 {
                twin = machine.clone();
            }
            prop_assert_eq!(machine.run_frame(), twin.run_frame());
            prop_assert!(machine.frames() == frame + 1 || machine.run_frame() == Status::Halted);
        }
        prop_assert!((0..0x1000).all(|address| machine.peek(address) == twin.peek(address)));
        prop_assert!(machine.picture() == twin.picture());
    }
}
