//! Keys and joysticks: steering, pausing, the title's choices and leaving.

use plus4::{Port, Status, Stick};

use super::*;

fn paddle_after(ticks: usize, rig: &mut Rig) -> i32 {
    (0..ticks).for_each(|_| tick(rig));
    rig.get("px") as i32
}

fn flick(rig: &mut Rig, port: Port, stick: Stick) {
    for stick in [stick, Stick::NONE] {
        rig.machine.set_joystick(port, stick);
        rig.frames(5);
    }
}

#[test]
fn a_held_key_moves_the_paddle_two_cells_a_tick_as_far_as_the_wall() {
    for (key, moved, end) in [("a", 20, 0), ("left", 20, 0), ("d", 32, 53), ("right", 32, 53)] {
        let mut rig = game(NOVICE);
        rig.key(key, true);
        assert_eq!(paddle_after(3, &mut rig), moved, "{key}");
        assert_eq!(paddle_after(12, &mut rig), end, "{key}");
    }
}

/// Stick 1 pushed left types D.
#[test]
fn either_stick_steers_and_what_it_types_is_ignored() {
    let sticks = [
        (Stick::LEFT, 20),
        (Stick::LEFT | Stick::UP, 20),
        (Stick::LEFT | Stick::DOWN, 20),
        (Stick::RIGHT, 32),
        (Stick::RIGHT | Stick::UP, 32),
        (Stick::RIGHT | Stick::DOWN, 32),
        (Stick::UP, 26),
        (Stick::DOWN, 26),
    ];
    let game = game(NOVICE);
    for port in [Port::One, Port::Two] {
        for (stick, moved) in sticks {
            let mut rig = game.clone();
            rig.machine.set_joystick(port, stick);
            assert_eq!(paddle_after(3, &mut rig), moved);
            rig.machine.set_joystick(port, Stick::NONE);
            assert_eq!(paddle_after(3, &mut rig), moved);
        }
    }
}

#[test]
fn before_a_serve_the_ball_rides_on_the_paddle() {
    let mut rig = game(NOVICE);
    rig.tap("a");
    let [ticks, paddle, x] = read(&rig, ["tk", "px", "bx"]);
    assert!(paddle < 26);
    assert_eq!((ticks, x), (0, paddle + 3));
}

#[test]
fn a_tap_between_two_ticks_is_one_move() {
    let mut rig = game(NOVICE);
    tick(&mut rig);
    rig.key("d", true);
    rig.frames(1);
    rig.key("d", false);
    assert_eq!(paddle_after(3, &mut rig), 28);
}

const HANDS: [fn(&mut Rig, bool); 3] = [
    |rig, down| rig.key("p", down),
    |rig, down| rig.key("space", down),
    |rig, down| rig.stick(if down { Stick::FIRE } else { Stick::NONE }),
];

#[test]
fn p_pauses_and_p_space_or_fire_resumes_however_long_it_is_held() {
    for hand in HANDS {
        let mut rig = game(ADVANCED);
        tick(&mut rig);
        rig.key("p", true);
        rig.seconds(1.0);
        rig.key("p", false);
        rig.tap("left");
        assert!(rig.shows("PAUSED"));
        assert_eq!(rig.get("tk"), 1.0);
        hand(&mut rig, true);
        rig.seconds(1.0);
        assert!(!rig.shows("PAUSED"));
        assert_eq!(read(&rig, ["tk", "px"]), [21, 26]);
    }
}

#[test]
fn what_starts_a_game_does_not_pause_it() {
    for hand in &HANDS[1..] {
        let mut rig = game(ADVANCED);
        hand(&mut rig, true);
        rig.seconds(1.5);
        assert!(!rig.shows("PAUSED") && rig.get("tk") > 0.0);
    }
}

#[test]
fn a_stick_chooses_the_speed_and_the_autopilot_and_starts() {
    for port in [Port::One, Port::Two] {
        let mut rig = title();
        assert!(rig.shows("NOVICE") && rig.shows("YOU PLAY"));
        flick(&mut rig, port, Stick::RIGHT);
        flick(&mut rig, port, Stick::DOWN);
        assert!(rig.shows("ADVANCED") && rig.shows("AUTOPILOT"));
        flick(&mut rig, port, Stick::FIRE);
        assert!(rig.shows("GET READY"));
        assert_eq!(read(&rig, ["tl", "au"]), [50, 1]);
    }
}

#[test]
fn q_and_esc_go_back_to_the_title_even_from_a_pause() {
    for keys in [&["q"][..], &["esc"], &["p", "q"]] {
        let mut rig = game(NOVICE);
        keys.iter().for_each(|key| rig.tap(key));
        assert!(rig.shows("FIRE OR SPACE TO START"), "{keys:?}");
    }
}

#[test]
fn quitting_or_the_stop_key_leaves_the_machine_as_it_was() {
    // The top of memory, key repeat, the font, and the background and border.
    let settings = |rig: &Rig| {
        let [source, rest @ ..] =
            [65298, 56, 1344, 1351, 65299, 65301, 65305].map(|at| rig.machine.peek(at));
        (source & 4, rest)
    };
    let fresh = Rig::from_listing("10 end", Model::Plus4);
    for (mut rig, key) in [(title(), "q"), (title(), "stop"), (game(NOVICE), "stop")] {
        rig.tap(key);
        assert_eq!(rig.machine.run_frame(), Status::Idle);
        assert!(rig.shows("FINAL SCORE: 0") && !rig.shows(" IN "));
        assert_eq!(settings(&rig), settings(&fresh));
    }
}

#[test]
fn a_c16_is_told_that_it_is_too_small() {
    let mut rig = Rig::load("brick-game", Model::C16);
    rig.until(1.0, |rig| rig.shows("THIS GAME NEEDS 64K"));
}
