//! Going back in time, and recordings that do.

use super::*;
use crate::machine::Until;
use crate::ted::Stick;
use crate::tools::player::Player;
use crate::tools::script;
use crate::tools::source::SourceMap;

/// Its RAM depends on every key and every lean of the stick, and on when each came.
const WITNESS: &str = "1 get a$:h=h*.999+joy(1)*ti+asc(a$+\"@\"):print a$;:goto 1";

fn recording(listing: &str) -> Seat {
    Seat::with(Some(listing), Settings { records: true, ..Settings::default() })
}

fn rewind(seat: &mut Seat, ticks: u32) -> u64 {
    seat.give(Input::Rewind(true)).wait(ticks);
    let frames = seat.session.machine().frames();
    seat.give(Input::Rewind(false));
    frames
}

#[test]
fn a_held_key_goes_back_at_twice_the_pace_for_a_minute_and_no_more() {
    let mut seat = Seat::running("1 getkey a$");
    let now = seat.wait(4000).session.machine().frames();
    assert!((now - rewind(&mut seat, 100)).abs_diff(200) <= 6);
    let seconds = (now - rewind(&mut seat, 2000)) as f64 / seat.session.frames_per_second();
    assert!((60.0..61.0).contains(&seconds), "{seconds}");
    seat.shows("as far back as it goes");
}

#[test]
fn a_rewind_undoes_a_halt() {
    let mut seat = Seat::running("1 getkey a$:poke 1630,2:sys 1630");
    assert!(seat.wait(50).tap(HostKey::Enter).wait(5).session.failure().is_some());
    rewind(&mut seat, 10);
    assert_eq!((seat.session.failure(), seat.session.notice()), (None, String::new()));
}

#[test]
fn a_rewind_takes_back_no_file_and_loses_no_line() {
    let mut seat = Seat::at_ready();
    rewind(seat.enter("1 end\ndsave\"kept\"\n2 end"), 200);
    assert_eq!(seat.session.machine().program().lines().count(), 0);
    assert_eq!(seat.set_aside, ["1 end\n2 end\n"]);
    seat.wait(10).enter("directory").wait(30).shows("KEPT");
}

#[test]
fn a_recording_does_not_go_back_past_a_save() {
    let mut seat = recording("1 getkey a$:dsave\"a\"");
    rewind(seat.wait(50).tap(HostKey::Enter).wait(50), 100);
    seat.shows("cannot go back past a save").shows("READY.");
}

#[test]
fn whatever_is_played_and_rewound_replays_to_the_same_ram() {
    for seed in 0..40 {
        let (mut random, mut seat) = (fastrand::Rng::with_seed(seed), recording(WITNESS));
        for _ in 0..60 {
            let keys = [HostKey::Char('a'), HostKey::Char('B'), HostKey::Left, HostKey::PageUp];
            let id = random.u32(..4);
            let key = keys[id as usize];
            let input = match random.u8(..12) {
                0..3 => Input::Press { key, held: Modifiers::NONE, id: Some(id) },
                3..7 => Input::Release(id),
                7 => Input::tap(key),
                8 => Input::Pad(0, [Stick::NONE, Stick::UP, Stick::FIRE][random.usize(..3)]),
                9 => Input::Paste("some pasted text".into()),
                10 => Input::FocusLost,
                _ => Input::Command(Command::Pause),
            };
            seat.give(input).wait(random.u32(..15));
        }
        let (text, mut replay) = (seat.session.recording().unwrap(), machine(Some(WITNESS)));
        let events = script::read(&text, &SourceMap::of_program(&replay.program())).unwrap();
        Player::new(events, Until::NEVER).play(&mut replay);
        assert!(replay.memory() == seat.session.machine().memory(), "seed {seed}:\n{text}");
    }
}

#[test]
fn a_recording_that_starts_from_a_state_replays_from_it() {
    let mut first = Seat::running(WITNESS);
    let mut replay = first.give(Input::Pad(0, Stick::UP)).wait(30).session.machine().clone();
    let settings = Settings { records: true, ..Settings::default() };
    first.session = Session::new(Start::of(replay.clone()), settings);
    let text = first.wait(7).enter("ab").session.recording().unwrap();
    Player::new(script::read(&text, &SourceMap::default()).unwrap(), Until::NEVER)
        .play(&mut replay);
    assert!(replay.memory() == first.session.machine().memory(), "{text}");
}
