//! The keys and joysticks.

use plus4::{Port, Status, Stick};

use super::*;

/// How far the paddle goes in ten frames.
fn travel(game: &Game, hold: impl Fn(&mut Game)) -> f64 {
    let mut game = game.clone();
    hold(&mut game);
    game.frames(10);
    game.get("px") - 280.0
}

#[test]
fn arrows_letters_and_both_sticks_steer_alike() {
    let game = Game::numbered(1);
    let step = travel(&game, |game| game.key("right", true));
    assert!(step > 40.0);
    for (key, expected) in [("d", step), ("left", -step), ("a", -step)] {
        assert_eq!(travel(&game, |game| game.key(key, true)), expected, "{key}");
        let with_space =
            |game: &mut Game| [key, "space"].iter().for_each(|key| game.key(key, true));
        assert_eq!(travel(&game, with_space), expected, "{key} with space");
    }
    // Stick 1 types D when it is pushed left.
    let ways = [(Stick::LEFT, -step), (Stick::RIGHT | Stick::FIRE, step), (Stick::DOWN, 0.0)];
    for port in [Port::One, Port::Two] {
        for (stick, expected) in ways {
            assert_eq!(travel(&game, |game| game.machine.set_joystick(port, stick)), expected);
        }
    }
}

#[test]
fn the_paddle_stops_at_the_rails() {
    let mut game = Game::numbered(1);
    for (key, end) in [("right", RIGHT_RAIL - 40.0), ("left", LEFT_RAIL + 40.0)] {
        game.key(key, true);
        game.seconds(1.0);
        game.key(key, false);
        assert_eq!(game.get("px"), end);
    }
}

#[test]
fn fire_starts_a_game_and_a_second_press_launches() {
    let mut game = Game::title();
    game.stick(Stick::FIRE);
    game.wait_for("WALL 1 ");
    game.seconds(1.0);
    assert_eq!(game.get("hd"), 1.0);
    game.stick(Stick::NONE);
    game.frames(2);
    game.stick(Stick::FIRE);
    game.frames(2);
    assert_eq!(game.get("hd"), 0.0);
}

#[test]
fn the_title_offers_the_game_number_and_the_autopilot() {
    let mut game = Game::title();
    for (key, text) in [
        ("left", "GAME 999"),
        ("right", "GAME 1 "),
        ("right", "GAME 2 "),
        ("up", "AUTOPILOT"),
        ("down", "YOU PLAY"),
    ] {
        game.tap(key);
        assert!(game.shows(text), "{text}");
    }
    game.start();
    assert_eq!(game.figure("GAME"), 2.0);
}

#[test]
fn p_pauses_and_resumes() {
    let mut game = Game::with_bricks(&[]);
    game.tap("p");
    let position = game.position();
    game.seconds(3.0);
    assert!(game.shows("PAUSED"));
    assert_eq!(game.position(), position);
    game.tap("p");
    assert!(!game.shows("PAUSED"));
    assert_ne!(game.position(), position);
}

#[test]
fn fire_ends_the_autopilots_game() {
    let mut game = Game::on_autopilot(1);
    game.seconds(3.0);
    game.tap("space");
    game.wait_for("TO START");
}

#[test]
fn q_and_stop_leave_a_readable_screen_and_all_the_memory() {
    for keys in [&["q", "q"][..], &["stop"]] {
        let mut game = Game::numbered(1);
        keys.iter().for_each(|key| game.tap(key));
        game.until(1.0, |rig| rig.machine.run_frame() == Status::Idle);
        let fresh = plus4::Machine::new(Model::Plus4);
        for (address, mask) in [(0xFF07, 0xFF), (0xFF12, 0xFC), (0xFF13, 0xFF), (56, 0xFF)] {
            assert_eq!(game.machine.peek(address) & mask, fresh.peek(address) & mask);
        }
    }
}

#[test]
fn cont_after_stop_or_q_starts_afresh() {
    for keys in [&["q", "q"][..], &["stop"]] {
        let mut game = Game::numbered(1);
        keys.iter().for_each(|key| game.tap(key));
        game.until(1.0, |rig| rig.shows("READY."));
        game.machine.type_keys("cont{return}").unwrap();
        game.wait_for("YOU PLAY");
        assert_eq!(game.machine.picture().pixels(), title_in_step_with(&game).pixels());
    }
}

/// The title's picture, with its flashing words in the same phase as `game`'s.
fn title_in_step_with(game: &Game) -> plus4::Picture {
    let mut title = Game::title();
    title.until(1.0, |rig| rig.machine.frames() % 32 == game.machine.frames() % 32);
    title.machine.picture()
}
