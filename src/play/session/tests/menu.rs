//! The overlay.

use super::*;
use crate::play::overlay::Sheet;
use crate::ted::{Picture, Stick};

fn in_menu(listing: &str) -> Seat {
    let mut seat =
        Seat::with(Some(listing), Settings { games: &games::ALL, ..Settings::default() });
    seat.tap(HostKey::F(10));
    seat
}

#[test]
fn the_machine_waits_under_the_menu_and_gets_none_of_its_keys() {
    let mut seat = in_menu("1 getkey a$:print\"got \"a$:goto 1");
    let frames = seat.session.machine().frames();
    seat.tap(HostKey::Char('k')).tap(HostKey::Enter).shows("Commodore").tap(HostKey::Escape);
    seat.tap(HostKey::Char('p')).tap(HostKey::Enter).shows("a ♠ ┌").wait(20);
    assert_eq!(seat.session.machine().frames(), frames);
    seat.tap(HostKey::F(10)).tap(HostKey::Char('x')).wait(10);
    assert_eq!(seat.session.machine().screen_text().trim(), "GOT X");
}

#[test]
fn a_game_is_chosen_by_keys_pad_or_mouse() {
    let keys = [HostKey::Enter, HostKey::Down, HostKey::Enter].map(Input::tap).to_vec();
    let pushes = [Stick::FIRE, Stick::DOWN, Stick::FIRE].map(|it| [it, Stick::NONE]);
    let pad = pushes.concat().into_iter().map(|stick| Input::Pad(0, stick)).collect();
    let click = |row: usize| {
        let y = (Sheet::TOP + Sheet::ROW_HEIGHT * row + 4) as f32;
        [true, false].map(|is_down| Input::Pointer { x: 100.0, y, is_down })
    };
    for inputs in [keys, pad, [2, 3].map(click).concat()] {
        let mut seat = in_menu("1 end");
        inputs.into_iter().for_each(|input| _ = seat.give(input));
        seat.shows("Left and Right move, Space serves");
        assert_eq!(seat.requests, [Request::Play(games::find("Breakout").unwrap())]);
    }
}

#[test]
fn a_program_on_the_disk_is_run_from_the_menu() {
    let mut seat = Seat::at_ready();
    seat.enter("1 print 6*7\ndsave\"answer\"\nnew").ask(Command::Menu);
    seat.tap(HostKey::Char('f')).tap(HostKey::Enter).shows("answer").tap(HostKey::Enter);
    assert_eq!(seat.wait(10).shows(" 42").session.name(), Some("answer"));
}

#[test]
fn a_hotkey_that_is_rebound_is_named_and_works_in_its_new_place() {
    let mut settings = Settings::default();
    let pause = crate::play::Role::Command(Command::Pause);
    settings.bindings.rebind(pause, &["End".parse().unwrap()]);
    let mut seat = Seat::with(None, settings);
    seat.give(Input::Press { key: HostKey::Char('p'), held: Modifiers::CTRL, id: None });
    assert!(!seat.session.is_paused());
    assert!(seat.tap(HostKey::End).shows("End goes on").session.is_paused());
}

#[test]
fn the_overlay_and_a_long_notice_fit_a_window_of_any_size() {
    let mut seat = in_menu("1 end");
    seat.session.flash(&"a long notice ".repeat(200));
    for size in [(0, 0), (321, 201), (350, 270), (5000, 5000)] {
        let canvas = seat.session.canvas(Some(size));
        assert!(canvas.width >= Picture::WINDOW_WIDTH && canvas.height >= Picture::WINDOW_HEIGHT);
        assert_eq!(canvas.pixels.len(), canvas.width * canvas.height);
    }
}
