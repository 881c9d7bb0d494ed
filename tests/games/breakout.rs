//! `breakout.bas`, rule by rule. The figures are the arcade game's.

mod controls;

use insta::assert_snapshot;
use plus4::{Model, Stick};

use crate::rig::{self, Rig};

const GAME: &str = "breakout";
const WALL_ROWS: std::ops::Range<u16> = 4..12;

fn title() -> Rig {
    Rig::at_title(GAME, Model::Plus4)
}

/// A game chosen with `key`, with its first ball waiting.
fn choose(key: &str) -> Rig {
    let mut rig = title();
    rig.tap(key);
    rig.until_drawn();
    rig.frames(5);
    rig
}

fn serve(rig: &mut Rig) {
    rig.until(5.0, |rig| rig.shows("FIRE OR"));
    rig.tap("space");
    rig.until_drawn();
    assert!(rig.get("v") > 0.0);
}

fn playing(key: &str) -> Rig {
    let mut rig = choose(key);
    serve(&mut rig);
    rig
}

/// For each row from the top, the bricks that the screen shows in it.
fn wall(rig: &Rig) -> Vec<Vec<u16>> {
    let row = |row| (0..14).filter(|brick| rig.cell(1 + 2 * brick, row).0 > 127).collect();
    WALL_ROWS.map(row).collect()
}

fn bricks(rig: &Rig) -> usize {
    wall(rig).concat().len()
}

/// Four characters of the panel, which end where its numbers do.
fn panel(rig: &Rig, row: usize) -> String {
    rig.machine.screen_text().lines().nth(row).unwrap().chars().skip(35).take(4).collect()
}

/// Sends a ball that may break a brick straight up into one.
fn hit(rig: &mut Rig, brick: u16, row: u16) {
    rig.throw((f64::from(2 + 2 * brick), f64::from(row * 2 + 2)), (0.0, -1.0));
    rig.set("f", 1.0);
    rig.until_bounce();
}

/// Drops the ball on the paddle, `along` columns from its left end.
fn bat(rig: &mut Rig, along: f64) {
    rig.throw((rig.get("p") + along, 45.0), (0.0, 1.0));
    rig.until_bounce();
}

/// Drops the ball beside the paddle, and waits for the next ball or the end.
fn miss(rig: &mut Rig) {
    rig.throw((if rig.get("p") < 5.0 { 27.0 } else { 2.0 }, 45.0), (0.0, 1.0));
    rig.until(6.0, |rig| rig.shows("FIRE OR") || rig.shows("OVER"));
    rig.until_drawn();
}

/// Breaks every brick, and leaves the ball falling from the last.
fn clear_wall(rig: &mut Rig) {
    for row in WALL_ROWS.rev() {
        (0..14).for_each(|brick| hit(rig, brick, row));
    }
}

/// Two players have lost two balls each, and player 1 has just cleared a wall with the third.
fn on_the_verge_of_the_secret() -> Rig {
    let mut rig = playing("2");
    for _ in 0..4 {
        miss(&mut rig);
        serve(&mut rig);
    }
    clear_wall(&mut rig);
    rig
}

fn autopilot_to_the_end(rig: &mut Rig) {
    rig.set("au", 1.0);
    rig.until(4000.0, |rig| rig.get("ov") == 1.0);
}

#[test]
fn every_line_can_be_typed_in() {
    assert!(rig::longest_line(GAME) <= 88);
}

#[test]
fn the_title_explains_the_controls() {
    assert_snapshot!("title", title().snapshot());
}

#[test]
fn the_wall_is_eight_rows_of_14_worth_1_3_5_and_7() {
    let mut rig = playing("1");
    assert!(wall(&rig).iter().all(|row| row.len() == 14));
    let (yellow, green, orange, red) = (7, 5, 8, 2);
    let pairs = [(yellow, 1.0), (green, 3.0), (orange, 5.0), (red, 7.0)];
    for (index, row) in WALL_ROWS.rev().enumerate() {
        let (hue, points) = pairs[index / 2];
        assert_eq!(rig.cell(7, row).1 & 15, hue);
        let before = rig.get("sc(0)");
        hit(&mut rig, 3, row);
        assert_eq!(rig.get("sc(0)") - before, points);
        assert_eq!(bricks(&rig), 111 - index);
    }
    assert_eq!(panel(&rig, 10), " 032");
}

#[test]
fn the_autopilot_scores_448_a_wall_and_896_a_game_on_a_c16() {
    let mut rig = Rig::at_title(GAME, Model::C16);
    rig.tap("a");
    rig.until(400.0, |rig| rig.get("sc(0)") >= 100.0);
    assert_snapshot!("mid_play", rig.paused_snapshot());
    rig.until(2000.0, |rig| rig.get("br(0)") == 0.0);
    assert_eq!((rig.get("sc(0)"), bricks(&rig)), (448.0, 0));
    rig.until(10.0, |rig| bricks(rig) == 112);
    rig.until(2000.0, |rig| rig.get("ov") == 1.0);
    assert_eq!((panel(&rig, 10).as_str(), bricks(&rig), rig.get("bn(0)")), (" 896", 0, 1.0));
    rig.until(1.0, |rig| rig.shows("PERFECT"));
    assert!(!rig.shows("OVER"));
}

#[test]
fn a_game_has_three_balls_and_leaves_a_best_score() {
    let mut rig = choose("1");
    for ball in 1..=3 {
        assert!(rig.shows(&format!("BALL   {ball}")) && !rig.shows("OVER"));
        serve(&mut rig);
        hit(&mut rig, ball, 11);
        miss(&mut rig);
    }
    assert!(rig.shows("OVER"));
    rig.tap("space");
    rig.until(2.0, |rig| rig.shows("TO START"));
    rig.tap("1");
    rig.until_drawn();
    assert_eq!((panel(&rig, 10), panel(&rig, 14)), (" 000".into(), "   3".into()));
    assert_eq!((bricks(&rig), rig.paddle().1), (112, 6));
}

#[test]
fn two_players_alternate_and_keep_their_own_walls() {
    let mut rig = choose("2");
    let mut walls = [wall(&rig), wall(&rig)];
    for turn in 0..6 {
        let (player, ball) = (turn % 2, turn / 2 + 1);
        assert!(rig.shows(&format!("PLAYER {}", player + 1)));
        assert!(rig.shows(&format!("BALL   {ball}")));
        assert_eq!(wall(&rig), walls[player]);
        serve(&mut rig);
        for row in (11 - player as u16..12).rev() {
            hit(&mut rig, turn as u16, row);
        }
        walls[player] = wall(&rig);
        miss(&mut rig);
    }
    assert!(rig.shows("OVER"));
    assert_eq!((panel(&rig, 10), panel(&rig, 12)), (" 003".into(), " 006".into()));
}

#[test]
fn the_wall_stands_still_between_two_balls() {
    let mut rig = playing("1");
    hit(&mut rig, 3, 11);
    let standing = wall(&rig);
    rig.throw((2.0, 45.0), (0.0, 1.0));
    rig.until(6.0, |rig| {
        assert_eq!(wall(rig), standing);
        rig.shows("FIRE OR")
    });
}

#[test]
fn a_wall_cleared_by_a_lost_ball_is_replaced_for_the_next() {
    let mut rig = playing("1");
    clear_wall(&mut rig);
    miss(&mut rig);
    assert_eq!((bricks(&rig), rig.get("wl(0)")), (112, 2.0));
}

#[test]
fn the_place_on_the_paddle_aims_the_ball() {
    let rig = playing("1");
    let slopes = [-0.4, 1.0, 2.5, 3.5, 5.0, 6.4].map(|along| {
        let mut rig = rig.clone();
        bat(&mut rig, along);
        rig.get("u") / -rig.get("v")
    });
    assert!(slopes.is_sorted_by(|left, right| left < right), "{slopes:?}");
    assert!((0..3).all(|place| (slopes[place] + slopes[5 - place]).abs() < 1e-6), "{slopes:?}");
}

#[test]
fn a_ball_passes_through_bricks_after_one_until_it_touches_a_wall_or_the_paddle() {
    let mut rig = playing("1");
    hit(&mut rig, 0, 11);
    let after_one = wall(&rig);
    rig.throw((10.2, 25.0), (0.3, -1.0));
    while rig.get("y") > 5.0 {
        assert!(!rig.balls().is_empty());
        rig.frames(1);
    }
    assert_eq!((wall(&rig), rig.get("sc(0)"), rig.balls()[0].1 < 8), (after_one, 1.0, true));
    let whole = |x| rig.cell(x, 7).0 == if x % 2 == 1 { 204 } else { 239 };
    assert!((1..29).all(whole));

    let (top, left, right) = (((9.0, 2.5), 0.0), ((1.2, 30.0), -0.5), ((28.8, 30.0), 0.5));
    for (place, u) in [top, left, right] {
        let mut rig = rig.clone();
        rig.throw(place, (u, -1.0));
        rig.until(2.0, |rig| bricks(rig) == 110);
    }
    bat(&mut rig, 3.0);
    rig.until(3.0, |rig| bricks(rig) == 110);
}

#[test]
fn the_ball_speeds_up_after_4_and_12_hits_and_at_orange_and_red() {
    let mut rig = playing("1");
    let mut speed = rig.get("v");
    let mut is_faster = |rig: &Rig| {
        let before = std::mem::replace(&mut speed, rig.get("v").abs());
        assert!(speed > before - 1e-6);
        speed > before + 0.1
    };
    for hits in 1..=14 {
        bat(&mut rig, 2.0);
        assert_eq!(is_faster(&rig), hits == 4 || hits == 12, "hit {hits}");
    }
    for row in WALL_ROWS.rev() {
        let v = rig.get("v").abs();
        rig.throw((8.0, f64::from(row * 2 + 2)), (0.0, -v));
        rig.set("f", 1.0);
        rig.until_bounce();
        assert_eq!(is_faster(&rig), row == 7 || row == 5, "row {row}");
    }
    miss(&mut rig);
    serve(&mut rig);
    assert_eq!(rig.get("v"), 1.0);
}

#[test]
fn the_top_wall_halves_the_paddle_once_for_that_ball() {
    let mut rig = playing("1");
    for _ in 0..2 {
        rig.throw((9.0, 2.5), (0.0, -1.0));
        rig.until_bounce();
        assert_eq!(rig.paddle().1, 3);
    }
    rig.throw((rig.get("p") + 4.0, 45.0), (0.0, 1.0));
    rig.until(4.0, |rig| rig.shows("FIRE OR"));
    assert_eq!(rig.paddle().1, 6);
}

#[test]
fn the_secret_gives_player_2_a_third_wall_and_a_thousands_digit() {
    let mut rig = on_the_verge_of_the_secret();
    miss(&mut rig);
    serve(&mut rig);
    assert_eq!(panel(&rig, 12), " 000");
    autopilot_to_the_end(&mut rig);
    assert_eq!((panel(&rig, 10), panel(&rig, 12)), (" 448".into(), "1344".into()));
}

#[test]
fn a_touch_of_a_side_wall_spoils_the_secret() {
    let mut rig = on_the_verge_of_the_secret();
    rig.throw((1.2, 30.0), (-0.5, 1.0));
    rig.until(1.0, |rig| rig.get("u") > 0.0);
    miss(&mut rig);
    serve(&mut rig);
    autopilot_to_the_end(&mut rig);
    assert_eq!(panel(&rig, 12), " 896");
}

#[test]
fn an_earlier_ball_does_not_open_the_secret() {
    let mut rig = playing("2");
    clear_wall(&mut rig);
    miss(&mut rig);
    assert_eq!(rig.get("wm(1)"), 2.0);
}

#[test]
fn the_closing_display_fills_the_width_and_breaks_nothing() {
    let mut rig = choose("1");
    for _ in 0..3 {
        serve(&mut rig);
        miss(&mut rig);
    }
    let (mut turns, mut falling) = (0, true);
    rig.stick(Stick::LEFT);
    for _ in 0..6000 {
        rig.frames(1);
        turns += u32::from(falling != (rig.get("v") > 0.0));
        falling = rig.get("v") > 0.0;
    }
    assert!(turns > 50, "{turns}");
    assert_eq!((rig.paddle(), bricks(&rig), rig.get("sc(0)")), ((1, 28), 112, 0.0));
}

#[test]
fn walls_bricks_and_the_paddle_all_sound() {
    let rig = playing("1");
    for (place, step) in
        [((1.2, 30.0), (-0.5, 1.0)), ((9.0, 24.5), (0.0, -1.0)), ((14.0, 45.0), (0.0, 1.0))]
    {
        let mut rig = rig.clone();
        rig.throw(place, step);
        assert!(!rig.is_sounding());
        rig.until(0.3, |rig| rig.is_sounding());
    }
}

#[test]
fn the_ball_makes_ten_moves_a_second_without_flicker() {
    for model in [Model::Plus4, Model::C16] {
        let mut rig = Rig::at_title(GAME, model);
        rig.tap("1");
        serve(&mut rig);
        let pace = rig.pace_with_the_stick_held(30.0);
        println!("{pace:.1} moves a second");
        assert!(pace >= 10.0 && rig.get("sc(0)") > 5.0);
    }
}

#[test]
fn moving_the_paddle_does_not_slow_the_ball() {
    let [resting, moving] = playing("1").paces_in_the_open();
    assert!((0.9..1.1).contains(&(moving / resting)), "{moving} against {resting}");
}

#[test]
fn wild_play_keeps_one_ball_in_the_court_and_the_wall_true() {
    let mut rig = Rig::at_title(GAME, Model::C16);
    rig.tap("2");
    rig.play_wildly(1, &["p", "space", "up", "f1"], |rig| {
        let [(x, y)] = rig.balls()[..] else { panic!("{}", rig.machine.screen_text()) };
        assert!((2..58).contains(&x) && (2..46).contains(&y));
        assert_eq!(bricks(rig) as f64, rig.get(&format!("br({})", rig.get("pl"))));
    });
}
