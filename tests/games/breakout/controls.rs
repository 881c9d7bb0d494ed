//! The title's menu, the paddle, and the keys that pause and quit.

use plus4::{Model, Stick};

use super::{GAME, choose, playing, title};
use crate::rig::Rig;

#[test]
fn the_stick_alone_chooses_a_game_and_serves() {
    let mut rig = title();
    for stick in [Stick::DOWN, Stick::DOWN, Stick::DOWN, Stick::UP, Stick::FIRE] {
        rig.push(stick, 5);
    }
    rig.until_drawn();
    assert!(rig.shows("2UP"));
    rig.seconds(2.0);
    assert_eq!(rig.get("v"), 0.0);
    rig.push(Stick::FIRE, 5);
    assert!(rig.get("v") > 0.0);
}

#[test]
fn space_starts_a_game_for_one() {
    let rig = choose("space");
    assert!(rig.shows("PLAYER 1") && rig.shows("BALL   1") && !rig.shows("2UP"));
}

#[test]
fn keys_and_stick_move_the_paddle_as_far_as_the_walls() {
    let mut rig = choose("1");
    for (key, stick, end) in [("left", Stick::LEFT, 1), ("right", Stick::RIGHT, 23)] {
        for stick in [stick, stick | Stick::DOWN] {
            let mut rig = rig.clone();
            rig.push(stick, 110);
            assert_eq!(rig.paddle(), (end, 6));
        }
        rig.key(key, true);
        rig.frames(110);
        rig.key(key, false);
        assert_eq!(rig.paddle(), (end, 6));
    }
    rig.push(Stick::LEFT | Stick::FIRE, 20);
    assert!(rig.paddle().0 < 20);
}

#[test]
fn p_pauses_until_space() {
    let mut rig = playing("1");
    rig.tap("p");
    let balls = rig.balls();
    rig.seconds(10.0);
    assert!(rig.shows("PAUSED") && rig.balls() == balls);
    rig.tap("space");
    assert!(!rig.shows("PAUSED") && rig.balls() != balls);
}

#[test]
fn q_and_stop_leave_the_machine_as_it_was() {
    for model in [Model::Plus4, Model::C16] {
        let mut rig = Rig::at_title(GAME, model);
        rig.tap("a");
        rig.seconds(5.0);
        let mut stopped = rig.clone();
        stopped.tap("stop");
        stopped.assert_left_tidy(model);
        rig.tap("q");
        rig.until(2.0, |rig| rig.shows("TO START"));
        rig.tap("q");
        rig.assert_left_tidy(model);
    }
}

#[test]
fn a_and_d_steer_too_and_opposite_keys_cancel() {
    choose("1").assert_keys_steer();
}

#[test]
fn p_pauses_before_the_serve_too() {
    let mut rig = choose("1");
    rig.tap("p");
    rig.push(Stick::LEFT, 20);
    assert!(rig.shows("PAUSED") && !rig.shows("FIRE OR") && rig.paddle() == (12, 6));
    rig.tap("space");
    assert!(rig.shows("FIRE OR") && rig.get("v") == 0.0);
}

#[test]
fn a_game_can_start_within_five_seconds() {
    let seconds = Rig::quickest_start(GAME);
    println!("{seconds:.1} s to start");
    assert!(seconds < 5.0);
}
