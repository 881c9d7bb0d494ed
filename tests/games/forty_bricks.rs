//! `forty-bricks.bas`, rule by rule.

use insta::assert_snapshot;
use plus4::{Model, Stick};

use crate::rig::{self, Rig};

const GAME: &str = "forty-bricks";
/// The bottom row of bricks, and the first columns of a plain and a tough brick in it.
const ROW: u16 = 9;
const PLAIN: u16 = 16;
const TOUGH: u16 = 12;
const CRACKED: u8 = 230;
const GREY: u8 = 0x41;

fn waiting_on(model: Model) -> Rig {
    let mut rig = Rig::at_title(GAME, model);
    rig.tap("space");
    rig.until_drawn();
    rig.frames(5);
    rig
}

fn waiting() -> Rig {
    waiting_on(Model::Plus4)
}

fn playing() -> Rig {
    let mut rig = waiting();
    rig.tap("space");
    rig.until_drawn();
    rig
}

fn bricks(rig: &Rig) -> usize {
    let cells = (5..10).flat_map(|row| (4..36).map(move |column| (column, row)));
    cells.filter(|&(column, row)| rig.cell(column, row).0 > 127).count().div_ceil(4)
}

/// The codes and colours of the bottom row's brick that starts at `column`.
fn brick(rig: &Rig, column: u16) -> [(u8, u8); 4] {
    [0, 1, 2, 3].map(|cell| rig.cell(column + cell, ROW))
}

fn aim_at(rig: &mut Rig, column: u16) {
    rig.throw((f64::from(column) + 0.5, f64::from(ROW * 2 + 2)), (0.0, -1.0));
}

/// Hits the bottom row from below, and waits for the ripple to end.
fn hit(rig: &mut Rig, column: u16) {
    aim_at(rig, column);
    rig.until_bounce();
    rig.until(1.0, |rig| rig.get("f") == 0.0);
}

fn lost() -> Rig {
    let mut rig = playing();
    hit(&mut rig, PLAIN);
    rig.throw((5.0, 43.0), (0.0, 1.0));
    rig.until(2.0, |rig| rig.shows("GAME OVER"));
    rig.frames(5);
    rig
}

fn paused() -> Rig {
    let mut rig = playing();
    hit(&mut rig, PLAIN);
    rig.tap("p");
    rig
}

#[track_caller]
fn assert_restarts_and_quits(rig: &Rig, model: Model) {
    let mut again = rig.clone();
    again.tap("r");
    again.seconds(2.0);
    assert!(again.shows("BRICKS 40") && again.shows("SPACE LAUNCHES"));
    assert_eq!(again.machine.screen_text(), waiting().machine.screen_text());
    let mut quit = rig.clone();
    quit.tap("q");
    quit.assert_left_tidy(model);
}

#[test]
fn every_line_can_be_typed_in() {
    assert!(rig::longest_line(GAME) <= 88);
}

#[test]
fn the_title_explains_the_controls() {
    assert_snapshot!("title", Rig::at_title(GAME, Model::Plus4).snapshot());
}

#[test]
fn the_wall_has_forty_bricks() {
    assert_eq!(bricks(&waiting()), 40);
}

#[test]
fn the_ball_rides_the_paddle_until_space_or_fire_launches_it() {
    let mut rig = waiting();
    rig.key("left", true);
    rig.frames(90);
    rig.key("left", false);
    assert_eq!((rig.paddle(), rig.balls()), ((4, 6), vec![(14, 43)]));
    rig.push(Stick::RIGHT, 150);
    assert_eq!((rig.paddle(), rig.balls()), ((30, 6), vec![(66, 43)]));
    let mut fired = rig.clone();
    fired.push(Stick::FIRE, 8);
    rig.tap("space");
    for mut rig in [rig, fired] {
        rig.until(1.0, |rig| rig.balls()[0].1 < 38);
    }
}

#[test]
fn a_plain_brick_breaks_at_once() {
    let mut rig = playing();
    hit(&mut rig, PLAIN);
    assert!(bricks(&rig) == 39 && rig.shows("BRICKS 39"));
}

#[test]
fn a_tough_brick_turns_grey_and_then_breaks() {
    let mut rig = playing();
    hit(&mut rig, TOUGH);
    assert_eq!(brick(&rig, TOUGH), [(CRACKED, GREY); 4]);
    assert!(bricks(&rig) == 40 && rig.shows("BRICKS 40"));
    hit(&mut rig, TOUGH);
    assert_eq!(brick(&rig, TOUGH).map(|cell| cell.0), [b' '; 4]);
    assert!(bricks(&rig) == 39 && rig.shows("BRICKS 39"));
}

#[test]
fn the_ripple_spreads_from_the_point_of_impact() {
    let playing = playing();
    for (column, impact) in [PLAIN, TOUGH].into_iter().flat_map(|x| (0..4).map(move |at| (x, at))) {
        let mut rig = playing.clone();
        let whole = brick(&rig, column);
        aim_at(&mut rig, column + impact);
        let mut frames_whole = [0; 4];
        for _ in 0..40 {
            rig.frames(1);
            let now = brick(&rig, column);
            (0..4).for_each(|cell| frames_whole[cell] += u32::from(now[cell] == whole[cell]));
        }
        let distance = |cell: usize| cell.abs_diff(impact.into());
        for (near, far) in (0..16).map(|pair| (pair / 4, pair % 4)) {
            let is_in_order = frames_whole[near] < frames_whole[far];
            assert!(is_in_order || distance(near) >= distance(far), "{impact}: {frames_whole:?}");
        }
        assert!(frames_whole.iter().all(|&frames| frames < 40));
        for beside in [column - 1, column + 4] {
            assert_eq!(rig.cell(beside, ROW), playing.cell(beside, ROW));
        }
    }
}

#[test]
fn a_second_hit_finishes_the_first_ripple() {
    let mut rig = playing();
    aim_at(&mut rig, PLAIN);
    rig.until_bounce();
    hit(&mut rig, 28);
    assert_eq!(brick(&rig, PLAIN).map(|cell| cell.0), [b' '; 4]);
    assert!(bricks(&rig) == 38 && rig.shows("BRICKS 38"));
}

#[test]
fn the_side_of_a_brick_turns_the_ball_sideways() {
    let mut rig = playing();
    hit(&mut rig, PLAIN);
    rig.throw((19.8, 18.0), (0.5, 1.0));
    rig.until(1.0, |rig| rig.shows("BRICKS 38"));
    assert!(rig.get("u") < 0.0 && rig.get("v") > 0.0);
}

#[test]
fn the_place_on_the_paddle_aims_the_ball() {
    let rig = playing();
    let steps = [-0.4, 2.0, 4.0, 6.4].map(|along| {
        let mut rig = rig.clone();
        rig.throw((rig.get("p") + along, 43.0), (0.0, 1.0));
        rig.until_bounce();
        rig.get("u")
    });
    assert!(steps.is_sorted_by(|left, right| left < right) && steps[1] * steps[2] < 0.0);
}

#[test]
fn every_hit_sounds() {
    let mut rig = playing();
    rig.frames(5);
    let up = (0.0, -1.0);
    let (wall, paddle) = (((4.2, 30.0), (-0.5, 1.0)), ((20.0, 43.0), (0.0, 1.0)));
    for (place, step) in
        [wall, paddle, ((9.0, 4.5), up), ((17.0, 20.0), up), ((13.0, 20.0), up), ((13.0, 20.0), up)]
    {
        rig.throw(place, step);
        assert!(!rig.is_sounding());
        rig.until(0.3, |rig| rig.is_sounding());
        rig.until_drawn();
        rig.throw((20.0, 30.0), (0.0, 1.0));
        rig.seconds(0.5);
    }
}

#[test]
fn p_pauses_and_only_space_resumes() {
    let mut rig = paused();
    let balls = rig.balls();
    rig.tap("p");
    rig.push(Stick::LEFT, 20);
    rig.seconds(10.0);
    assert!(rig.shows("PAUSED") && rig.balls() == balls);
    rig.tap("space");
    rig.frames(5);
    assert!(!rig.shows("PAUSED") && rig.balls() != balls);
}

#[test]
fn r_restarts_and_q_quits_at_any_point() {
    let mut moved = waiting();
    moved.push(Stick::LEFT, 20);
    let mut rallying = playing();
    hit(&mut rallying, TOUGH);
    for rig in [moved, rallying, paused()] {
        assert_restarts_and_quits(&rig, Model::Plus4);
    }
}

#[test]
fn a_stick_pulled_down_is_not_r() {
    let mut rallying = playing();
    hit(&mut rallying, PLAIN);
    rallying.push(Stick::LEFT, 3);
    for rig in [rallying, paused(), lost()] {
        for (delay, frames) in (0..3).flat_map(|delay| (1..12).map(move |frames| (delay, frames))) {
            let mut rig = rig.clone();
            rig.push(Stick::RIGHT, 2);
            rig.frames(delay);
            rig.push(Stick::DOWN, frames);
            assert!(rig.shows("BRICKS 39"), "after {frames} frames down");
        }
    }
}

#[test]
fn one_miss_loses_and_offers_r_and_q() {
    let rig = lost();
    assert!(rig.shows("R RESTART  Q QUIT") && rig.balls().is_empty());
    assert_restarts_and_quits(&rig, Model::Plus4);
}

#[test]
fn the_autopilot_wins_on_a_c16_and_the_win_offers_r_and_q() {
    let mut rig = Rig::at_title(GAME, Model::C16);
    rig.tap("a");
    rig.until(200.0, |rig| rig.get("br") == 28.0);
    assert_snapshot!("mid_play", rig.paused_snapshot());
    rig.until(1000.0, |rig| rig.shows("YOU WIN"));
    rig.frames(5);
    assert!(bricks(&rig) == 0 && rig.shows("BRICKS 0 "));
    assert_restarts_and_quits(&rig, Model::C16);
}

#[test]
fn stop_leaves_the_machine_as_it_was() {
    let mut rig = playing();
    rig.tap("stop");
    rig.assert_left_tidy(Model::Plus4);
}

#[test]
fn the_ball_makes_ten_moves_a_second_without_flicker() {
    for model in [Model::Plus4, Model::C16] {
        let mut rig = waiting_on(model);
        rig.tap("space");
        let pace = rig.pace_with_the_stick_held(30.0);
        println!("{pace:.1} moves a second");
        assert!(pace >= 10.0 && bricks(&rig) < 36);
    }
}

#[test]
fn moving_the_paddle_does_not_slow_the_ball() {
    let [resting, moving] = playing().paces_in_the_open();
    assert!((0.9..1.1).contains(&(moving / resting)), "{moving} against {resting}");
}

#[test]
fn wild_play_keeps_one_ball_in_the_court_and_the_wall_true() {
    waiting_on(Model::C16).play_wildly(1, &["p", "space", "r", "r", "r"], |rig| {
        let [(x, y)] = rig.balls()[..] else { panic!("{}", rig.machine.screen_text()) };
        assert!((8..72).contains(&x) && (4..44).contains(&y));
        assert!(rig.get("f") > 0.0 || bricks(rig) as f64 == rig.get("br"));
    });
}

#[test]
fn a_and_d_steer_too_and_opposite_keys_cancel() {
    waiting().assert_keys_steer();
}

#[test]
fn p_pauses_before_the_launch_too() {
    let mut rig = waiting();
    rig.tap("p");
    rig.push(Stick::LEFT, 20);
    assert!(rig.shows("PAUSED") && rig.paddle() == (17, 6));
    rig.tap("space");
    assert!(rig.shows("SPACE LAUNCHES") && rig.get("v") == 0.0);
}

#[test]
fn a_game_can_start_within_five_seconds() {
    let seconds = Rig::quickest_start(GAME);
    println!("{seconds:.1} s to start");
    assert!(seconds < 5.0);
}
