//! A machine that is saved and restored, over and over, must run exactly as one that is left alone.

use fastrand::Rng;
use plus4::{Key, Machine, Model, Port, Program, Status, Stick};
use rayon::prelude::*;

use crate::case::{self, Case};

const STOPS_PER_CASE: u32 = 10;
const STICKS: [Stick; 4] = [Stick::NONE, Stick::UP, Stick::DOWN, Stick::FIRE];

/// RAM, and everything else down to the cycle by way of the saved bytes.
fn assert_same(left_alone: &Machine, restored: &Machine, name: &str) {
    let at = (0..=u16::MAX).find(|&at| left_alone.peek(at) != restored.peek(at));
    assert_eq!(at, None, "{name}: RAM differs in frame {}", left_alone.frames());
    assert_eq!(left_alone.steps(), restored.steps(), "{name}");
    assert!(left_alone.picture().pixels() == restored.picture().pixels(), "{name}: the picture");
    assert!(left_alone.save_state() == restored.save_state(), "{name}: the state");
}

/// Types what the case's script types, whenever the machine waits, and stops at random.
fn survives_restoring(case: &Case, program: &Program) {
    let mut random = Rng::with_seed(crc32fast::hash(case.name.as_bytes()).into());
    let script = String::from_utf8_lossy(&case.script);
    let mut answers = script.lines().filter_map(|row| Some(row.split_once(" type ")?.1));
    let recorded_frames = (case.facts["seconds"].parse::<f64>().unwrap() * 50.0) as u32;
    let longest_stretch = (2 * recorded_frames / STOPS_PER_CASE).clamp(1, 100);

    let mut left_alone = Machine::new(Model::Plus4);
    left_alone.load(program).unwrap();
    let mut restored = left_alone.clone();
    for _ in 0..STOPS_PER_CASE {
        let (frames, stick) = (random.u32(1..=longest_stretch), STICKS[random.usize(..4)]);
        let steps = if random.u8(..4) == 0 { random.u64(1..6) } else { 0 };
        for _ in 0..frames {
            let status = left_alone.run_frame();
            assert_eq!(restored.run_frame(), status, "{}", case.name);
            if let Some(keys) = (status == Status::Idle).then(|| answers.next()).flatten() {
                left_alone.type_keys(keys).unwrap();
                restored.type_keys(keys).unwrap();
            }
        }
        for machine in [&mut left_alone, &mut restored] {
            machine.set_joystick(Port::One, stick);
            if steps > 0 {
                machine.run_steps(steps);
            }
        }
        restored = Machine::restore(&restored.save_state())
            .unwrap_or_else(|error| panic!("{}: {error}", case.name));
    }
    left_alone.run_frame();
    restored.run_frame();
    assert_same(&left_alone, &restored, &case.name);
}

#[test]
fn every_recorded_case_runs_on_the_same_from_any_frame() {
    let cases: Vec<Case> = case::groups().iter().flat_map(|group| case::read(group)).collect();
    let programs: Vec<(&Case, Program)> =
        cases.iter().filter_map(|case| Some((case, case.to_program()?))).collect();
    assert!(programs.len() * 100 > cases.len() * 95, "{} of {}", programs.len(), cases.len());
    programs.par_iter().for_each(|(case, program)| survives_restoring(case, program));
}

#[test]
fn a_state_can_be_saved_in_every_frame_of_a_long_statement() {
    for (listing, keys) in [
        ("10 input\"name\";a$,b:print a$;b", "ab{left}c{return}x{return}7{return}"),
        ("10 graphic 1,1:circle 1,160,100,30:paint 1,160,100:graphic 0", ""),
        ("10 rem one\n20 rem two\n30 for i=1 to 9:print:next:list", ""),
        ("10 vol 8:for i=1 to 3:sound 1,i*200,9:next", ""),
        ("10 for i=0 to 6:read b:poke 1630+i,b:next:sys 1630:data 232,208,253,200,208,250,96", ""),
        ("10 def fn a(x)=x+peek(65309):for i=1 to 60:s=s+fn a(fn a(i)):next:print s", ""),
        ("10 open 2,8,2,\"f,s,w\":for i=1 to 30:print#2,i:next:close 2:directory", ""),
        ("10 trap 30\n20 goto 20\n30 print el:stop", ""),
    ] {
        let mut left_alone = Machine::new(Model::Plus4);
        left_alone.load(&Program::from_listing(listing).unwrap()).unwrap();
        left_alone.type_keys(keys).unwrap();
        let mut restored = left_alone.clone();
        for frame in 0..80 {
            for machine in [&mut left_alone, &mut restored] {
                machine.set_key(Key::named("stop").unwrap(), (70..74).contains(&frame));
                machine.run_frame();
            }
            restored = Machine::restore(&restored.save_state()).unwrap();
        }
        assert_same(&left_alone, &restored, listing);
    }
}

fn refusal(bytes: &[u8]) -> String {
    Machine::restore(bytes).unwrap_err().to_string()
}

#[test]
fn damaged_and_newer_states_are_refused() {
    let saved = Machine::new(Model::C16).save_state();
    let heading = b"plus4 state 1\n".len();
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let (mut damaged, at) = (saved.clone(), random.usize(heading..saved.len()));
        damaged[at] ^= random.u8(1..);
        assert!(refusal(&damaged).contains("damaged"));
        assert!(refusal(&saved[..at]).contains("damaged"));
    }
    assert!(refusal(&[b"plus4 state 2\n", &saved[heading..]].concat()).contains("version 2"));
    assert!(refusal(b"10 print").contains("not a state"));
}
