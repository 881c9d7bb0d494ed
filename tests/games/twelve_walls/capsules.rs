//! Capsules: where they hide, and what they do.

use std::collections::BTreeSet;

use super::*;
use crate::rig::FRAMES_PER_SECOND;

const LIFE: u8 = 1;
const MULTI: u8 = 2;
const LASER: u8 = 3;
const WIDE: u8 = 4;
const SLOW: u8 = 5;
/// The capsules that run out, and their seconds.
const POWERS: [(u8, f64); 3] = [(LASER, 10.0), (WIDE, 15.0), (SLOW, 10.0)];

impl Game {
    fn hidden(&self) -> Vec<(Cell, u8)> {
        let capsule =
            |(column, row)| ((column, row), self.get(&format!("p%({column},{row})")) as u8);
        cells().map(capsule).filter(|&(_, kind)| kind != 0).collect()
    }

    /// Breaks a brick that hides `capsule`, in this column.
    fn release(&mut self, capsule: u8, column: i32) {
        self.put((column, 12), NORMAL);
        self.set(&format!("p%({column},12)"), capsule.into());
        self.hit((column, 12));
        self.park();
    }

    /// Keeps the first ball busy in a corner.
    fn park(&mut self) {
        self.put((1, 2), METAL);
        self.put((2, 1), METAL);
        self.shoot(centre((1, 1)), 0.0);
    }

    /// Catches a capsule, without the wait for its fall.
    fn collect(&mut self, capsule: u8) {
        self.release(capsule, 6);
        self.set("fy(1)", 449.0);
        self.tick();
        assert_eq!(self.get("nf"), 0.0);
    }

    fn seconds_left(&self, power: u8) -> f64 {
        self.get(&format!("t({power})"))
    }
}

#[test]
fn they_hide_in_14_percent_of_the_bricks_from_4_to_12_with_one_life_at_most() {
    let (mut kinds, mut shares) = (BTreeSet::new(), BTreeSet::new());
    for game in (1..=8).flat_map(Game::walls) {
        let bricks = cells().filter(|&cell| is_breakable(game.brick(cell))).count();
        let (share, hidden) = ((bricks * 14 + 50) / 100, game.hidden());
        assert_eq!(hidden.len(), share.clamp(4, 12));
        assert!(hidden.iter().all(|&(cell, _)| is_breakable(game.brick(cell))));
        assert!(hidden.iter().filter(|&&(_, kind)| kind == LIFE).count() <= 1);
        kinds.extend(hidden.iter().map(|&(_, kind)| kind));
        shares.insert(share);
    }
    assert_eq!(kinds, [LIFE, MULTI, LASER, WIDE, SLOW].into());
    assert!(shares.first() < Some(&4) && shares.last() > Some(&12), "both limits are met");
}

#[test]
fn the_game_number_fixes_them_whatever_was_played_before() {
    let layouts = |number| Game::walls(number).map(|game| game.hidden()).collect::<Vec<_>>();
    let (seventh, eighth) = (layouts(7), layouts(8));
    assert!(seventh.iter().zip(&eighth).all(|(one, other)| one != other));

    let mut game = Game::on_autopilot(7);
    game.tick_until(300, |game| game.shows("WALL 2 "));
    assert_eq!(game.hidden(), seventh[1]);
    game.tap("q");
    game.wait_for("GAME 7");
    game.start();
    assert_eq!(game.hidden(), seventh[0]);
}

#[test]
fn one_drops_from_its_brick_and_pays_100_if_it_is_caught() {
    for (column, points, lives) in [(6, 100.0, 4.0), (10, 0.0, 3.0)] {
        let mut game = Game::with_bricks(&[]);
        game.release(LIFE, column);
        assert_eq!((game.get("nf"), game.get("fx(1)")), (1.0, centre((column, 12)).0));
        game.tick_until(3, |game| game.get("nf") == 0.0);
        assert_eq!((game.get("sc"), game.get("lv")), (50.0 + points, lives));
    }
}

#[test]
fn a_crack_drops_nothing_but_a_blast_does() {
    let mut game = Game::with_bricks(&[((5, 6), TOUGH), ((6, 6), EXPLOSIVE)]);
    game.set("p%(5,6)", WIDE.into());
    game.hit((5, 6));
    assert_eq!(game.get("nf"), 0.0);
    game.hit((6, 6));
    assert_eq!(game.get("nf"), 1.0);
}

#[test]
fn extra_lives_stop_at_6() {
    let mut game = Game::with_bricks(&[]);
    for lives in [4.0, 5.0, 6.0, 6.0] {
        game.collect(LIFE);
        assert_eq!(game.get("lv"), lives);
    }
    game.wait_for("&&&&&&");
}

#[test]
fn multi_ball_stops_at_8_and_only_the_last_ball_costs_a_life() {
    let mut game = Game::with_bricks(&[]);
    for balls in [3.0, 8.0, 8.0] {
        game.collect(MULTI);
        assert_eq!(game.get("nb"), balls);
    }
    for left in (0..8).rev() {
        assert_eq!(game.get("lv"), 3.0);
        game.shoot((100.0, 509.0), 180.0);
        game.tick();
        assert_eq!(game.get("nb"), f64::from(left));
    }
    game.tick_until(2, |game| game.get("hd") == 1.0);
    assert_eq!((game.get("lv"), game.get("nb")), (2.0, 1.0));
}

#[test]
fn each_ball_has_its_own_combo() {
    let mut game = Game::with_bricks(&[((4, 6), NORMAL), ((8, 6), NORMAL)]);
    game.collect(MULTI);
    game.catch(0.0, 180.0);
    assert_eq!([game.hit((4, 6)), game.hit((8, 6))], [50.0, 100.0]);
    assert_eq!([game.get("c(1)"), game.get("c(2)")], [2.0, 1.0]);
}

#[test]
fn the_laser_fires_on_demand_and_scores_without_the_combo() {
    let column = [(4, NORMAL), (5, EXPLOSIVE), (6, NORMAL), (7, STRONG)];
    let mut bricks = column.map(|(row, kind)| ((6, row), kind)).to_vec();
    bricks.extend([((7, 9), METAL), ((7, 8), NORMAL)]);
    let mut game = Game::with_bricks(&bricks);
    game.park();
    game.tap("space");
    assert_eq!(game.get("nl"), 0.0);

    game.collect(LASER);
    game.seconds(1.0);
    assert_eq!((game.get("nl"), game.get("sc")), (0.0, 150.0));
    game.key("space", true);
    game.seconds(4.0);
    assert_eq!(game.get("sc"), 150.0 + 10.0 + 100.0 + 50.0 + 80.0 + 50.0);
    assert_eq!([game.brick((7, 9)), game.brick((7, 8))], [METAL, NORMAL]);
    assert_eq!(game.get("c(1)"), 1.0);
}

#[test]
fn the_wide_paddle_reaches_further_and_still_spans_60_degrees() {
    let mut game = Game::with_bricks(&[]);
    game.collect(WIDE);
    game.tick();
    assert_near(game.catch(60.0, 180.0), 60.0, 1e-3);
    assert_near(game.catch(-30.0, 180.0), -30.0, 1e-3);
}

#[test]
fn slow_takes_30_percent_off_the_speed() {
    let mut game = Game::with_bricks(&[]);
    game.collect(SLOW);
    game.shoot((280.0, 440.0), 0.0);
    game.frames(50);
    assert_near((440.0 - game.position().1) / 50.0 * FRAMES_PER_SECOND, 224.0, 1.0);
}

#[test]
fn catching_a_running_power_restarts_its_clock() {
    for (power, seconds) in POWERS {
        let mut game = Game::with_bricks(&[]);
        game.collect(power);
        game.seconds(4.0);
        game.collect(power);
        game.seconds(seconds - 0.1);
        assert!(game.seconds_left(power) > 0.0);
        game.seconds(0.2);
        assert_eq!((game.seconds_left(power), game.get("pw")), (0.0, 40.0));
    }
}

#[test]
fn powers_run_together_until_a_life_is_lost_or_the_wall_is_cleared() {
    let mut game = Game::with_bricks(&[]);
    POWERS.iter().for_each(|&(power, _)| game.collect(power));
    game.release(LIFE, 6);
    assert!(POWERS.iter().all(|&(power, _)| game.seconds_left(power) > 9.0));

    let mut lost = game.clone();
    lost.lose_life();
    game.set("bl", 0.0);
    game.wait_for("WALL 2 ");
    for game in [lost, game] {
        assert_eq!(POWERS.map(|(power, _)| game.seconds_left(power)), [0.0; 3]);
        assert_eq!((game.get("pw"), game.get("nf")), (40.0, 0.0));
    }
}

/// H is the same upside down. M is heavy at the top, and W at the bottom.
#[test]
fn the_m_and_w_capsules_do_not_look_like_h() {
    let game = Game::title();
    let ink = |capsule: u32, rows: [u32; 3]| -> u32 {
        let byte = |at: u32| (game.get(&format!("s%({at})")) as u8).count_zeros();
        rows.iter().map(|row| byte(8 + 32 * capsule + row) + byte(24 + 32 * capsule + row)).sum()
    };
    let (multi, wide, top, bottom) = (2, 4, [1, 2, 3], [4, 5, 6]);
    assert!(ink(multi, top) >= ink(multi, bottom) + 2);
    assert!(ink(wide, bottom) >= ink(wide, top) + 2);
}
