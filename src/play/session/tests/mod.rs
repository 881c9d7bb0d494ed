//! A session, worked as a front end works it.

mod keeping;
mod menu;
mod rewinding;

use super::*;
use crate::memory::Model;
use crate::play::{Command, HostKey, Modifiers, games};

/// A session, and a front end that keeps drafts as listings in memory.
struct Seat {
    session: Session,
    draft: Option<String>,
    set_aside: Vec<String>,
    /// Those that are not about drafts.
    requests: Vec<Request>,
}

impl Seat {
    fn at_ready() -> Self {
        Self::with(None, Settings::default())
    }

    fn running(listing: &str) -> Self {
        Self::with(Some(listing), Settings::default())
    }

    fn with(listing: Option<&str>, settings: Settings) -> Self {
        let session = Session::new(Start::of(machine(listing)), settings);
        let mut seat = Self { session, draft: None, set_aside: Vec::new(), requests: Vec::new() };
        seat.wait(10);
        seat
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.session.tick(|| true);
            for request in self.session.take_requests() {
                match request {
                    Request::KeepDraft(program) => self.draft = program.as_ref().map(listed),
                    Request::SetDraftAside => self.set_aside.extend(self.draft.take()),
                    other => self.requests.push(other),
                }
            }
        }
        self
    }

    fn give(&mut self, input: Input) -> &mut Self {
        self.session.input(input);
        self.wait(1)
    }

    fn tap(&mut self, key: HostKey) -> &mut Self {
        self.give(Input::tap(key))
    }

    fn ask(&mut self, command: Command) -> &mut Self {
        self.give(Input::Command(command))
    }

    /// Key by key, and Return after each line.
    fn enter(&mut self, lines: &str) -> &mut Self {
        for line in lines.lines() {
            line.chars().for_each(|character| _ = self.tap(HostKey::Char(character)).wait(2));
            self.tap(HostKey::Enter).wait(12);
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.session.paste(text);
        self.wait(30)
    }

    fn program(&self) -> String {
        listed(&self.session.machine().program())
    }

    /// The overlay or else the screen, and then the notice.
    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        let sheet = self.session.overlay().map(|sheet| {
            let rows = sheet.rows().map(|row| row.iter().map(|tile| tile.glyph.unicode()));
            rows.flat_map(|row| row.chain(['\n'])).collect()
        });
        let shown = sheet.unwrap_or(self.session.machine().screen_text()) + &self.session.notice();
        assert!(shown.contains(wanted), "no {wanted:?} in\n{shown}");
        self
    }
}

fn machine(listing: Option<&str>) -> Machine {
    let mut machine = Machine::new(Model::Plus4);
    machine.drive().set_shelf(games::on_shelf);
    if let Some(listing) = listing {
        machine.load(&Program::from_listing(listing).unwrap()).unwrap();
    }
    machine
}

fn listed(program: &Program) -> String {
    crate::formats::listing::write(program, crate::token::Keywords::InFull)
}

#[test]
fn a_pasted_listing_is_entered_whole_and_joins_the_lines_that_are_there() {
    let long = format!("20 print\"{{clear}}{}\"\n", "x".repeat(200));
    let mut seat = Seat::at_ready();
    seat.enter("5 rem mine\n30 stop");
    seat.paste(&format!("\u{feff}{long}30 print 6*7\n\nrun\n").replace('\n', "\r\n")).shows(" 42");
    assert_eq!(seat.program(), format!("5 rem mine\n{long}30 print 6*7\n"));
    assert_eq!(seat.draft, Some(seat.program()));
}

#[test]
fn a_listing_that_cannot_be_read_changes_nothing() {
    let mut seat = Seat::at_ready();
    seat.enter("1 end").paste("10 end\n20 print\"{nonsense}\"").shows("Nothing was pasted");
    assert_eq!(seat.program(), "1 end\n");
}

#[test]
fn a_paste_during_a_program_is_its_input() {
    Seat::running("1 input a,b:print a*b").paste("6\n7\n").shows(" 42");
}

#[test]
fn the_accelerator_follows_the_program_in_memory() {
    let mut seat = Seat::at_ready();
    let mut factor =
        |lines: &str| seat.enter(lines).session.machine().bus().ted.clock.accelerator();
    assert_eq!(factor("1 rem plus4 cpu 30\nrun\ndsave\"fast\""), 30);
    assert_eq!(factor("new"), 1);
    assert_eq!(factor("dload\"fast\""), 30);
    assert_eq!(factor("dload\"breakout\""), 1);
}

#[test]
fn the_pace_is_that_of_the_programs_standard() {
    let mut seat = Seat::running("1 rem plus4 ntsc");
    assert_eq!(seat.session.frames_per_second().round(), 60.0);
    seat.session.load(&Program::from_listing("1 end").unwrap(), "pal", None).unwrap();
    assert_eq!(seat.session.frames_per_second().round(), 50.0);
}

#[test]
fn a_refused_save_is_told_unless_the_program_looks_at_the_status() {
    let mut seat = Seat::at_ready();
    seat.enter("1 end\ndsave\"a\"");
    assert_eq!(seat.session.notice(), "");
    seat.enter("dsave\"a\"").shows("The drive refused: 63, file exists");
    assert!((0..30).any(|_| seat.wait(1).session.is_drive_lit()));
    assert!(!seat.wait(500).session.is_drive_lit());

    let notice = |then: &str| {
        let listing = format!("1 dsave\"a\":dsave\"a\":{then}\n2 goto 2");
        Seat::running(&listing).wait(60).session.notice()
    };
    assert_eq!(notice("e=ds"), "");
    assert!(notice("e=0").starts_with("The drive refused: 63"));
    assert_eq!(notice("open 2,8,2,\"scores,s,r\""), "");
}

#[test]
fn a_game_that_polls_a_stick_is_told_its_keys() {
    Seat::running("1 j=joy(2):goto 1").shows("Stick: Up Down Left Right; fire: Space");
}

#[test]
fn a_state_goes_on_with_no_key_held_and_the_disk_as_it_is_now() {
    let mut seat = Seat::running("1 j=joy(1):get a$:if a$<>\"q\" then 1");
    seat.give(Input::Pad(0, crate::ted::Stick::LEFT)).wait(5);
    let saved = Machine::restore(&seat.session.machine().save_state()).unwrap();
    seat.give(Input::Pad(0, crate::ted::Stick::NONE)).wait(5).enter("q\ndsave\"later\"");
    seat.session.resume(saved);
    assert!(seat.wait(10).session.machine().is_in_program());
    assert_eq!(seat.session.machine().variable("j"), Some(crate::Value::Number(0.0)));
    seat.enter("q\ndirectory").wait(30).shows("LATER");
}
