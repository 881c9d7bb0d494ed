//! Bounces, points and serves. The traces come from the published rules, not from this listing.

use plus4::Stick;

use super::*;

/// Compares every tick of an autopilot's game. Gives ticks, paddle hits and the score at tick 300.
fn follow(seed: u32, trace: &str) -> [i32; 3] {
    let mut rig = autopilot(seed);
    let (mut paddle_hits, mut early_score) = (0, 0);
    for line in trace.lines().skip(1) {
        let [_, row, _, down] = ball(&rig);
        tick(&mut rig);
        let state = read(&rig, ["tk", "mv", "bx", "by", "dx", "dy", "px", "sc"]);
        assert_eq!(state.map(|number| number.to_string()).join("\t"), line);
        paddle_hits += i32::from(row == 18 && down == 1 && rig.get("dy") == -1.0);
        if rig.get("tk") == 300.0 {
            early_score = figures(&rig)[0];
        }
    }
    rig.until(1.0, |rig| rig.shows("YOU WIN!"));
    assert_eq!(rig.get("bl"), 3.0);
    assert_eq!(figures(&rig), [500, 0, 0], "the autopilot sets no best score");
    [rig.get("tk") as i32, paddle_hits, early_score]
}

#[test]
fn the_autopilot_plays_seed_1_as_published() {
    assert_eq!(follow(1, include_str!("seed-1.tsv")), [3703, 110, 75]);
}

#[test]
fn the_autopilot_plays_seed_2_as_published() {
    assert_eq!(follow(2, include_str!("seed-2.tsv")), [2128, 65, 70]);
}

#[test]
fn a_game_starts_with_100_bricks_three_balls_and_the_paddle_in_the_middle() {
    let rig = game(NOVICE);
    assert_eq!(wall().filter(|&(x, y)| has_brick(&rig, x, y)).count(), 100);
    assert_eq!(read(&rig, ["bl", "px", "bx", "by", "dy"]), [3, 26, 29, 18, -1]);
    assert_eq!(figures(&rig), [0, 100, 0]);
}

#[test]
fn the_walls_enclose_60_columns() {
    let mut rig = game(EXPERT);
    assert_eq!(shoot(&mut rig, [1, 10, -1, 1]), [0, 11, -1, 1]);
    assert_eq!(shoot(&mut rig, [0, 10, -1, 1]), [1, 11, 1, 1]);
    assert_eq!(shoot(&mut rig, [58, 10, 1, 1]), [59, 11, 1, 1]);
    assert_eq!(shoot(&mut rig, [59, 10, 1, 1]), [58, 11, -1, 1]);
    assert_eq!(shoot(&mut rig, [30, 0, 1, -1]), [31, 1, 1, 1]);
    assert_eq!(shoot(&mut rig, [0, 0, -1, -1]), [1, 1, 1, 1]);
    assert_eq!(rig.get("sc"), 0.0);
}

#[test]
fn a_brick_scores_5_and_turns_the_ball_by_where_it_lies() {
    let (beside, above, corner) = ((30, 5), (29, 4), (30, 4));
    for (cell, after) in
        [(beside, [28, 4, -1, -1]), (above, [30, 6, 1, 1]), (corner, [28, 6, -1, 1])]
    {
        let mut rig = game_with(&[cell, (0, 2)]);
        assert_eq!(shoot(&mut rig, [29, 5, 1, -1]), after);
        assert!(!has_brick(&rig, cell.0, cell.1));
        assert_eq!(figures(&rig), [5, 1, 0]);
    }
}

#[test]
fn the_ball_cannot_slip_between_bricks_that_touch_at_a_corner() {
    let mut rig = game_with(&[(30, 5), (29, 4), (0, 2)]);
    assert_eq!(shoot(&mut rig, [29, 5, 1, -1]), [28, 6, -1, 1]);
    assert_eq!(figures(&rig), [10, 1, 0]);
}

#[test]
fn a_brick_at_the_side_shields_the_one_at_the_corner() {
    let mut rig = game_with(&[(30, 5), (30, 4)]);
    assert_eq!(shoot(&mut rig, [29, 5, 1, -1]), [28, 4, -1, -1]);
    assert!(has_brick(&rig, 30, 4));
}

#[test]
fn the_ball_waits_if_its_new_way_is_blocked() {
    let mut rig = game_with(&[(29, 4), (30, 6)]);
    assert_eq!(shoot(&mut rig, [29, 5, 1, -1]), [29, 5, 1, 1]);
    assert!(has_brick(&rig, 30, 6));
}

#[test]
fn the_two_cells_at_each_end_of_the_paddle_aim() {
    let mut rig = game(EXPERT);
    for arriving in [-1, 1] {
        for (x, leaving) in (26..).zip([-1, -1, arriving, arriving, arriving, 1, 1]) {
            assert_eq!(shoot(&mut rig, [x, 18, arriving, 1]), [x + leaving, 17, leaving, -1]);
        }
    }
}

#[test]
fn the_paddles_corners_send_the_ball_back_and_beyond_them_it_falls() {
    let mut rig = game(EXPERT);
    assert_eq!(shoot(&mut rig, [25, 18, 1, 1]), [24, 17, -1, -1]);
    assert_eq!(shoot(&mut rig, [33, 18, -1, 1]), [34, 17, 1, -1]);
    assert_eq!(shoot(&mut rig, [25, 18, -1, 1]), [24, 19, -1, 1]);
    assert_eq!(shoot(&mut rig, [33, 18, 1, 1]), [34, 19, 1, 1]);
}

#[test]
fn a_lost_ball_costs_20_down_to_0_and_the_third_ends_the_game() {
    let mut rig = game(EXPERT);
    rig.set("sc", 35.0);
    rig.set("px", 40.0);
    for (score, balls, message) in [(15, 2, "BALL LOST"), (0, 1, "LAST BALL!")] {
        lose_ball(&mut rig);
        assert_eq!(read(&rig, ["bl", "bx", "by", "dy"]), [balls, 43, 18, -1]);
        assert_eq!(figures(&rig)[0], score);
        assert!(rig.shows(message));
    }
    lose_ball(&mut rig);
    rig.until(2.0, |rig| rig.shows("GAME  OVER"));
    rig.seconds(3.0);
    assert_eq!(read(&rig, ["bl", "tk"]), [0, 3]);
}

#[test]
fn the_last_brick_wins_and_the_best_score_stays_for_the_next_game() {
    let mut rig = game_with(&[(29, 4)]);
    shoot(&mut rig, [29, 5, 1, -1]);
    rig.until(1.0, |rig| rig.shows("YOU WIN!"));
    rig.until(2.0, |rig| rig.shows("PLAY AGAIN"));
    rig.tap("space");
    assert_eq!(figures(&rig), [0, 100, 5]);
    assert!(rig.shows("GET READY") && has_brick(&rig, 0, 2));
}

#[test]
fn serves_follow_xorshift32() {
    let title = title();
    for seed in [1, 2, 3, 0x8000_0000, 0xDEAD_BEEF, u32::MAX] {
        let (mut rig, mut state) = (start(title.clone(), seed), seed);
        for _ in 0..3 {
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
            let bits = (0..32).map(|bit| (rig.get(&format!("r%({bit})")) as u32) << bit);
            assert_eq!(bits.sum::<u32>(), state);
            assert_eq!(rig.get("dx"), if state & 1 == 1 { 1.0 } else { -1.0 });
            lose_ball(&mut rig);
        }
    }
}

#[test]
fn without_a_seed_the_clock_chooses_the_serve() {
    let mut title = title();
    let mut serve = |_| {
        title.frames(1);
        ball(&start(title.clone(), 0))[2]
    };
    let serves: Vec<_> = (0..16).map(&mut serve).collect();
    assert!(serves.contains(&-1) && serves.contains(&1), "{serves:?}");
}

#[test]
fn in_300_random_games_the_ball_is_never_inside_anything_solid() {
    let mut title = title();
    title.tap("left");
    let mut random = fastrand::Rng::with_seed(6);
    for seed in 1..=300 {
        let mut rig = start(title.clone(), seed);
        while rig.get("ov") == 0.0 {
            rig.stick([Stick::NONE, Stick::LEFT, Stick::RIGHT][random.usize(..3)]);
            tick(&mut rig);
            assert!(rig.get("tk") < 10_000.0, "seed {seed}: the game never ends");
            let [x, y, paddle, balls] = read(&rig, ["bx", "by", "px", "bl"]);
            let on_board = (0..60).contains(&x) && (0..20).contains(&y);
            let in_paddle = y == 19 && (paddle..paddle + 7).contains(&x);
            assert!(on_board || balls == 0, "seed {seed}: outside at {x},{y}");
            assert!(!in_paddle && !has_brick(&rig, x, y), "seed {seed}: inside at {x},{y}");
        }
        let standing = wall().filter(|&(x, y)| has_brick(&rig, x, y)).count();
        assert_eq!(figures(&rig)[1], standing as i32, "seed {seed}");
    }
}
