//! Nobody loses work.

use super::*;

const LINES: &str = "1 print 6*7\n2 rem two\n3 rem three\n";

fn with_lines() -> Seat {
    let mut seat = Seat::at_ready();
    seat.enter(LINES);
    seat
}

#[test]
fn lines_are_kept_as_they_change_until_they_are_saved() {
    let mut seat = with_lines();
    assert_eq!(seat.draft.as_deref(), Some(LINES));
    assert_eq!(seat.enter("2\n3\nrun").draft.as_deref(), Some("1 print 6*7\n"));
    assert_eq!(seat.enter("dsave\"mine\"").wait(20).draft, None);
    // The drive refuses this save.
    assert!(seat.enter("2 end\ndsave\"mine\"").wait(20).draft.is_some());
    assert_eq!(seat.enter("new").draft, None);
    assert!(seat.set_aside.is_empty());
}

#[test]
fn lines_that_leave_memory_by_anything_but_new_are_set_aside() {
    for slip in ["dload\"breakout\"", "delete 1-2", "poke 4098,0", "sys 65529"] {
        assert_eq!(with_lines().enter(slip).wait(100).set_aside, [LINES], "{slip}");
    }
    for slip in ["new", "for i=1 to 99:next:poke 4103,0"] {
        let last = format!("4 {slip}\n");
        let set_aside = with_lines().enter(&last).enter("run").wait(50).set_aside.clone();
        assert_eq!(set_aside, [LINES.to_owned() + &last]);
    }
    let mut seat = with_lines();
    seat.session.load(&Program::from_listing("1 end").unwrap(), "other", None).unwrap();
    assert_eq!(seat.wait(5).set_aside, [LINES]);
}

#[test]
fn a_draft_is_restored_to_run_and_to_be_kept_again() {
    let mut seat = Seat::running("1 goto 1");
    seat.session.restore_lines(&Program::from_listing(LINES).unwrap()).unwrap();
    assert_eq!(seat.wait(5).enter("run").shows(" 42").draft.as_deref(), Some(LINES));
}

#[test]
fn a_restart_leaves_a_typed_or_loaded_program_in_memory() {
    assert_eq!(with_lines().ask(Command::Restart).wait(5).program(), LINES);
    let mut seat = Seat::running("1 end");
    let loaded = seat.enter("dload\"b-breakout\"\nrun").wait(50).program();
    assert_eq!(seat.ask(Command::Restart).wait(5).shows("READY.").program(), loaded);
    assert_eq!(loaded.lines().count(), 10);
    assert_eq!(seat.enter("new").ask(Command::Restart).wait(5).program(), "1 end\n");
}

#[test]
fn a_halt_has_a_way_back_to_ready_with_the_program() {
    let mut seat = with_lines();
    // An opcode that stops the processor for good.
    seat.enter("poke 1630,2:sys 1630").shows("Esc goes to READY");
    seat.tap(HostKey::Escape).wait(5).enter("run").shows(" 42");
    assert_eq!((seat.draft.as_deref(), seat.set_aside.len()), (Some(LINES), 0));
}
