//! Keys pressed as people press them, on a real machine.

use super::*;
use crate::basic::Value;
use crate::formats::Program;
use crate::memory::Model;
use crate::tools::player;

/// Collects what is typed in K$.
const TYPIST: &str = "1 getkey a$:k$=k$+a$:goto 1";
/// Reads stick 2 three times a second, and counts the reads that find it up, down and fired.
const SLOW_GAME: &str = "1 j=joy(2):u=u-(j=1):d=d-(j=5):f=f-(j=128):for i=1 to 200:next:goto 1";

struct Desk {
    machine: Machine,
    controls: Controls,
}

impl Desk {
    fn new(listing: &str, arrows: Arrows) -> Self {
        Self::with(listing, &Settings { arrows, ..Settings::default() })
    }

    fn with(listing: &str, settings: &Settings) -> Self {
        let mut machine = Machine::new(Model::Plus4);
        machine.load(&Program::from_listing(listing).unwrap()).unwrap();
        let mut desk = Self { machine, controls: Controls::new(settings) };
        desk.run([], 10);
        desk
    }

    fn run(&mut self, inputs: impl IntoIterator<Item = Input>, frames: u32) -> &mut Self {
        let mut inputs = Vec::from_iter(inputs);
        for _ in 0..frames {
            for action in self.controls.update(&self.machine, std::mem::take(&mut inputs)) {
                player::perform(&action, &mut self.machine);
            }
            self.machine.run_frame();
        }
        self
    }

    fn number(&self, name: &str) -> f64 {
        let Some(Value::Number(number)) = self.machine.variable(name) else { panic!("no {name}") };
        number
    }

    fn typed(&self) -> String {
        let Some(Value::String(text)) = self.machine.variable("k$") else { return String::new() };
        text
    }
}

fn press(key: HostKey, id: KeyId) -> Input {
    Input::Press { key, held: Modifiers::NONE, id: Some(id) }
}

#[test]
fn a_burst_of_keys_is_typed_in_order() {
    let text = "hello \"Aa\"  1000000000000+(x)";
    let mut desk = Desk::new(TYPIST, Arrows::Auto);
    assert_eq!(desk.run(text.chars().map(HostKey::Char).map(Input::tap), 100).typed(), text);
}

#[test]
fn overlapping_keys_are_typed_once_each() {
    let mut desk = Desk::new(TYPIST, Arrows::Auto);
    for (id, letter) in (0..).zip("nru".chars()) {
        desk.run([press(HostKey::Char(letter), id)], 2);
    }
    for id in [2, 1, 0] {
        desk.run([Input::Release(id)], 2);
    }
    assert_eq!(desk.run([], 20).typed(), "nru");
}

#[test]
fn a_held_key_repeats_until_the_focus_goes() {
    let mut desk = Desk::new(TYPIST, Arrows::Auto);
    let typed = desk.run([press(HostKey::Char('a'), 0)], 40).run([Input::FocusLost], 2).typed();
    assert!(typed.len() > 3);
    assert_eq!(desk.run([], 50).typed(), typed);
}

#[test]
fn a_terminals_repeats_do_not_pile_up() {
    let mut desk = Desk::new(TYPIST, Arrows::Auto);
    for _ in 0..200 {
        desk.run([Input::tap(HostKey::Char('a'))], 1);
    }
    assert_eq!(desk.run([], 20).typed(), desk.run([], 200).typed());
}

#[test]
fn the_briefest_tap_is_read_once_by_a_slow_game() {
    let mut desk = Desk::new(SLOW_GAME, Arrows::Auto);
    for code in [HostKey::Up, HostKey::Char(' ')].repeat(10) {
        desk.run([press(code, 0), Input::Release(0)], 37);
    }
    assert_eq!(["u", "d", "f"].map(|name| desk.number(name)), [10.0, 0.0, 10.0]);
}

#[test]
fn the_later_of_two_opposite_arrows_wins_while_it_is_held() {
    let mut desk = Desk::new(SLOW_GAME, Arrows::Auto);
    desk.run([press(HostKey::Up, 0), press(HostKey::Down, 1)], 50);
    assert!(desk.number("u") == 0.0 && desk.number("d") > 1.0);
    assert!(desk.run([Input::Release(1)], 50).number("u") > 1.0);
}

#[test]
fn an_arrow_held_before_the_game_starts_becomes_the_stick() {
    let mut desk = Desk::new("1 for i=1 to 500:next\n2 j=joy(1):goto 2", Arrows::Auto);
    assert_eq!(desk.run([press(HostKey::Left, 0)], 100).number("j"), 7.0);
}

#[test]
fn arrows_are_cursor_keys_once_polling_has_stopped() {
    let listing = "1 j=joy(1)\n2 get a$:k$=k$+a$:goto 2";
    let mut desk = Desk::new(listing, Arrows::Auto);
    desk.run([], 50).run([Input::tap(HostKey::Down), Input::tap(HostKey::Char(' '))], 20);
    assert_eq!(desk.typed(), "{down} ");
}

#[test]
fn either_role_can_be_pinned() {
    let mut desk = Desk::new(SLOW_GAME, Arrows::Cursor);
    assert_eq!(desk.run([press(HostKey::Up, 0)], 50).number("u"), 0.0);
    // Stick 1 shares its wire for up with the 5 key.
    let mut desk = Desk::new(TYPIST, Arrows::Stick(Port::One));
    desk.run([Input::tap(HostKey::Up)], 10).run([Input::tap(HostKey::Char(' '))], 10);
    assert_eq!(desk.typed(), "5 ");
}

#[test]
fn a_tap_on_stop_outlasts_a_long_statement() {
    let mut desk = Desk::new("1 graphic 1,1\n2 circle 1,160,100,90:goto 2", Arrows::Auto);
    desk.run([], 20).run([Input::tap(HostKey::Escape)], 200);
    assert_eq!(desk.machine.status(), Status::Idle);
}

#[test]
fn a_tap_on_stop_reaches_a_trap_at_once() {
    let mut desk = Desk::new("1 trap 3\n2 goto 2\n3 e=er", Arrows::Auto);
    assert_eq!(desk.run([Input::tap(HostKey::Escape)], 10).number("e"), 30.0);
}

#[test]
fn the_first_pad_is_the_polled_stick_and_its_briefest_tap_is_read() {
    let mut desk = Desk::new(SLOW_GAME, Arrows::Auto);
    desk.run(
        [Input::Pad(0, Stick::UP), Input::Pad(0, Stick::NONE), Input::Pad(1, Stick::DOWN)],
        60,
    );
    assert_eq!(["u", "d"].map(|name| desk.number(name)), [1.0, 0.0]);
}

#[test]
fn two_pads_are_two_sticks() {
    let mut desk = Desk::new("1 a=joy(1):b=joy(2):goto 1", Arrows::Auto);
    desk.run([Input::Pad(0, Stick::LEFT | Stick::FIRE), Input::Pad(1, Stick::RIGHT)], 5);
    assert_eq!(["a", "b"].map(|name| desk.number(name)), [135.0, 3.0]);
}

#[test]
fn a_letter_that_is_bound_to_the_stick_still_types_at_a_prompt() {
    let mut settings = Settings::default();
    settings.bindings.rebind(Role::Stick(Stick::UP), &["w".parse().unwrap()]);
    let w = || [Input::tap(HostKey::Char('w'))];
    let mut desk = Desk::with(SLOW_GAME, &settings);
    assert_eq!(desk.run(w(), 50).run([Input::tap(HostKey::Up)], 50).number("u"), 1.0);
    assert_eq!(Desk::with(TYPIST, &settings).run(w(), 10).typed(), "w");
}

#[test]
fn the_mouse_moves_a_paddle_in_proportion_and_only_when_asked_to() {
    const PADDLE: &str = "1 j=joy(1):x=x-(j=3)+(j=7):goto 1";
    let travel = |mouse, x| {
        let mut desk = Desk::with(PADDLE, &Settings { mouse, ..Settings::default() });
        let to = |x, y| [Input::Pointer { x, y, is_down: false }];
        desk.run(to(0.0, 0.0), 1).run(to(x, 9.0), 100).number("x")
    };
    let (near, far) = (travel(true, 100.0), travel(true, -300.0));
    assert!(near > 5.0 && (far / near + 3.0).abs() < 0.4, "{near} and {far}");
    assert_eq!(travel(false, 100.0), 0.0);
}

#[test]
fn a_long_paste_is_typed_whole_unless_stop_calls_it_off() {
    let paste = |lines| [Input::Paste("n=n+1\n".repeat(lines))];
    let mut desk = Desk::new("1 n=0", Arrows::Auto);
    assert_eq!(desk.run(paste(50), 1500).number("n"), 50.0);
    let typed = desk.run(paste(9000), 10).run([Input::tap(HostKey::Escape)], 200).number("n");
    assert_eq!(desk.run([], 200).number("n"), typed);
}
