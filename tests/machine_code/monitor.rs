//! What the recordings in `conformance/cases/monitor.txt` cannot show: the monitor with a drive,
//! without Commodore's ROM, across saved states, and under any typing at all.

use fastrand::Rng;
use plus4::{Key, Machine, Status};

use crate::{run, settle, words};

fn command(machine: &mut Machine, line: &str) -> String {
    machine.type_keys(&format!("{{clear}}{line}{{return}}")).unwrap();
    settle(machine);
    words(machine)
}

/// The answers are those of the reference with a 1551.
#[test]
fn memory_is_saved_verified_and_loaded() {
    let mut machine = run("", "monitor");
    for (line, answer) in [
        (">3000 1 2 3", ":........"),
        ("s\"a\",8,3000,3003", "SAVING A"),
        ("v\"a\",8", "SEARCHING FOR A VERIFYING"),
        ("f 3001 3003 9", "3003 9"),
        ("v\"a\",8", "SEARCHING FOR A VERIFYING ERROR"),
        ("l\"a\",8", "SEARCHING FOR A LOADING"),
        ("m 3000 3000", ">3000 01 02 03 09 00 00 00 00 :........"),
        ("l\"b\",8", "SEARCHING FOR B I/O ERROR #4"),
        ("l\"a\",9", "SEARCHING FOR A I/O ERROR #5"),
    ] {
        let screen = command(&mut machine, line);
        assert!(screen.ends_with(answer), "{screen}");
    }
}

#[test]
fn missing_rom_is_named_and_only_a_copy_of_it_halts() {
    let mut machine = run("", "monitor");
    for line in ["m 8000", "d 8000", "h 7000 9000 1 2 3", "c 3000 3000 8000"] {
        let screen = command(&mut machine, line);
        assert!(screen.ends_with("?NO ROM AT 8000 IN PLUS4"), "{screen}");
    }
    assert_eq!(command(&mut machine, "t d000 dfff 3000"), "T D000 DFFF 3000");
    assert!((0x3008..0x3010).any(|at| machine.peek(at) != 0));
    command(&mut machine, "x");
    assert_eq!(command(&mut machine, "list 10"), "LIST 10 10 MONITOR READY.");

    command(&mut machine, "monitor{return}t e000 e0ff 3000");
    assert_eq!(machine.run_frame(), Status::Halted);
    assert!(machine.fault().unwrap().to_string().contains("cannot copy $E000"));
}

#[test]
fn the_stop_key_ends_a_long_listing() {
    for line in ["m 3000 7000", "d 3000 7000", "h 3000 7000 0"] {
        let mut machine = run("", "monitor");
        machine.type_keys(&format!("{line}{{return}}")).unwrap();
        (0..10).for_each(|_| assert_eq!(machine.run_frame(), Status::Running));
        machine.set_key(Key::named("stop").unwrap(), true);
        assert!((0..5).any(|_| machine.run_frame() == Status::Idle), "{line}");
    }
}

#[test]
fn a_state_that_is_saved_in_any_frame_goes_on_the_same() {
    let mut left_alone = run("", "monitor");
    let mut restored = left_alone.clone();
    for line in ["f 3000 33ff ea", "t 3000 33ff 3400", "h 3700 3900 ea 0", "d 3000", "m", "x"] {
        for machine in [&mut left_alone, &mut restored] {
            machine.type_keys(&format!("{line}{{return}}")).unwrap();
        }
        while [left_alone.run_frame(), restored.run_frame()] == [Status::Running; 2] {
            restored = Machine::restore(&restored.save_state()).unwrap();
        }
        assert!(left_alone.save_state() == restored.save_state(), "{line}");
    }
    assert!(words(&restored).ends_with("X READY."));
}

#[test]
fn whatever_is_typed_frames_go_by_and_the_state_can_be_restored() {
    let commands = "a c d f g h l m r s t v . > ;".split(' ').collect::<Vec<_>>();
    let pieces = "0 8 3000 3008 d7fe fffe ff19 , ' \" : # $ ( ) lda bne ??? {up} {pi}".split(' ');
    let (pieces, mut random) = (pieces.collect::<Vec<_>>(), Rng::with_seed(264));
    let start = run("", "monitor");
    for _ in 0..300 {
        let mut line = random.choice(&commands).unwrap().to_string();
        for _ in 0..random.usize(..6) {
            line += random.choice([" ", " ", ""]).unwrap();
            line += random.choice(&pieces).unwrap();
        }
        let mut machine = start.clone();
        machine.type_keys(&format!("{line}{{return}}")).unwrap();
        let has_halted = (0..8).any(|_| machine.run_frame() == Status::Halted);
        assert!(has_halted || machine.frames() == start.frames() + 8, "{line}");
        assert!(Machine::restore(&machine.save_state()).is_ok(), "{line}");
    }
}
