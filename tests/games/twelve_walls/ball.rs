//! How the ball flies and bounces.

use fastrand::Rng;

use super::*;
use crate::rig::FRAMES_PER_SECOND;

/// Twenty times the speed of the twelfth wall.
const WILD_SPEED: f64 = 20.0 * 519.0;
/// The only line in which a ball's place and heading can be half stored.
const STORE_BALL: u16 = 1080;

fn random_heading(random: &mut Rng) -> f64 {
    random.f64() * 140.0 - 70.0 + if random.bool() { 180.0 } else { 0.0 }
}

/// How far a point is from the nearest brick, and from the rails.
fn clearance(game: &Game, (x, y): (f64, f64)) -> f64 {
    let distance = |cell| {
        let (middle_x, middle_y) = centre(cell);
        ((x - middle_x).abs() - 20.0).max(0.0).hypot(((y - middle_y).abs() - 10.0).max(0.0))
    };
    let bricks = cells().filter(|&cell| distance(cell) < 20.0 && game.brick(cell) != 0);
    bricks.map(distance).chain([x - LEFT_RAIL, RIGHT_RAIL - x, y - TOP_RAIL]).fold(20.0, f64::min)
}

#[test]
fn it_waits_on_the_paddle_until_it_is_launched() {
    let mut game = Game::numbered(1);
    game.key("left", true);
    game.seconds(5.0);
    assert_eq!(game.get("px"), LEFT_RAIL + 40.0);
    assert_eq!(game.position(), (game.get("px") + 10.0, PADDLE_TOP - RADIUS));
    game.tap("space");
    assert!(game.position().1 < 420.0);
    assert!(!game.shows("FIRST LIGHT"));
}

#[test]
fn the_rails_are_480_apart_and_reflect_it() {
    let mut game = Game::with_bricks(&[]);
    assert_near(game.bounce((80.0, 300.0), -50.0), 50.0, 1e-6);
    let (x, y) = game.position();
    let turning_point = 300.0 - (80.0 - LEFT_RAIL - RADIUS) / 50f64.to_radians().tan();
    assert_near(x - (turning_point - y) * 50f64.to_radians().tan(), LEFT_RAIL + RADIUS, 1e-3);

    assert_near(game.bounce((480.0, 300.0), 50.0), -50.0, 1e-6);
    let (x, y) = game.position();
    assert_near(x + (turning_point - y) * 50f64.to_radians().tan(), RIGHT_RAIL - RADIUS, 1e-3);
    assert_near(game.bounce((280.0, 60.0), 30.0), 150.0, 1e-6);
}

#[test]
fn the_place_on_the_paddle_alone_sets_the_angle_up_to_60_degrees() {
    let mut game = Game::with_bricks(&[]);
    for incoming in [115.0, 180.0, 230.0] {
        for offset in [-45.0, -40.0, -20.0, -5.0, 0.0, 10.0, 30.0, 40.0, 45.0] {
            let expected = f64::clamp(offset / 40.0, -1.0, 1.0) * 60.0;
            assert_near(game.catch(offset, incoming), expected, 1e-3);
        }
    }
}

#[test]
fn it_falls_past_the_end_of_the_paddle() {
    let mut game = Game::with_bricks(&[]);
    game.shoot((280.0 + 40.0 + RADIUS + 1.0, 440.0), 180.0);
    game.tick_until(2, |game| game.get("lv") == 2.0);
}

#[test]
fn a_rounded_corner_glances_it_off() {
    let mut game = Game::with_bricks(&[((6, 6), METAL)]);
    // Half a radius outside the corner, the surface is tilted by 60 degrees from upright.
    assert_near(game.bounce((280.0 + RADIUS / 2.0, 180.0), 0.0), 120.0, 1e-3);
    assert_near(game.bounce((279.0, 180.0), 0.0).abs(), 180.0, 1e-3);
    // This path cuts the corner of a square box, but clears the circle.
    game.shoot((280.0 + 4.5 - 30.0, 140.0 + 4.5 + 30.0), 45.0);
    game.frames(15);
    assert_near(game.heading(), 45.0, 1e-6);
}

#[test]
fn no_bounce_leaves_it_flatter_than_20_degrees() {
    let mut game = Game::with_bricks(&[((6, 6), METAL)]);
    let mut flattest = 90.0;
    for hundredth in 1..100 {
        let heading = game.bounce((280.0 + RADIUS * f64::from(hundredth) / 100.0, 150.0), 0.0);
        flattest = f64::min(flattest, (heading.abs() - 90.0).abs());
    }
    assert_near(flattest, 20.0, 1e-4);
}

#[test]
fn it_starts_at_320_units_a_second_and_gains_4_5_percent_a_wall() {
    for (wall, mut game) in (0..).zip(Game::walls(1)) {
        game.tap("space");
        let mut flown = 0.0;
        for _ in 0..10 {
            game.shoot((280.0, 440.0), 0.0);
            game.frames(10);
            flown += 440.0 - game.position().1;
        }
        let expected = 320.0 * 1.045f64.powi(wall);
        assert_near(flown / 100.0 * FRAMES_PER_SECOND, expected, expected / 400.0);
    }
}

#[test]
fn it_moves_on_every_frame_by_whole_steps_of_a_240th_of_a_second() {
    let mut game = Game::with_bricks(&[]);
    game.shoot((280.0, 440.0), 0.0);
    for _ in 0..50 {
        let before = game.position().1;
        game.frames(1);
        let steps = (before - game.position().1) / (320.0 / 240.0);
        assert_near(steps, steps.round().clamp(4.0, 5.0), 1e-4);
    }
}

#[test]
fn its_speed_holds_throughout_a_wall() {
    let mut game = Game::on_autopilot(1);
    game.tick_until(3, |game| game.get("hd") == 0.0);
    game.tick_until(300, |game| {
        assert_near(game.get("sp") * game.get("u(1)").hypot(game.get("v(1)")), 320.0, 0.001);
        game.get("bl") == 0.0
    });
}

#[test]
fn wild_shots_never_end_in_a_brick_or_outside_the_field() {
    let mut random = Rng::with_seed(12);
    for mut wall in Game::walls(1) {
        wall.tap("space");
        wall.set("sp", WILD_SPEED);
        // Bricks that break would take the evidence with them, so half the shots meet metal.
        let mut metal = wall.clone();
        cells().filter(|&cell| wall.brick(cell) != 0).for_each(|cell| metal.put(cell, METAL));
        for scene in [wall, metal] {
            for _ in 0..125 {
                let mut game = scene.clone();
                let start = std::iter::repeat_with(|| (random.f64() * 560.0, random.f64() * 300.0))
                    .find(|&start| clearance(&game, start) > RADIUS)
                    .unwrap();
                let heading = random_heading(&mut random);
                game.shoot(start, heading);
                for _ in 0..5 {
                    // At this speed the game may never be caught asleep.
                    game.frames(1);
                    game.until(1.0, |rig| rig.line() != STORE_BALL);
                    if game.get("nb") == 0.0 {
                        break;
                    }
                    let room = clearance(&game, game.position());
                    assert!(room > RADIUS - 1e-3, "{room} from {start:?} at {heading}");
                    assert!(game.get("v(1)").abs() > 20f64.to_radians().sin() - 1e-6);
                }
            }
        }
    }
}

#[test]
fn wild_shots_never_slip_between_bricks_that_meet_at_a_corner() {
    let ring = cells().filter(|(column, row)| (column - 6).abs() + (row - 6).abs() == 3);
    let mut game = Game::with_bricks(&ring.map(|cell| (cell, METAL)).collect::<Vec<_>>());
    game.set("sp", WILD_SPEED);
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        game.shoot(centre((6, 6)), random_heading(&mut random));
        for _ in 0..4 {
            game.tick();
            let (x, y) = game.position();
            assert!(((x / 40.0) as i32 - 6).abs() + ((y / 20.0) as i32 - 6).abs() < 3, "{x}, {y}");
        }
    }
}

/// The ball has just left the paddle, and now runs up and down between the top rail and metal.
fn trapped() -> Game {
    let mut game = Game::with_bricks(&[((6, 4), METAL), ((2, 6), TOUGH)]);
    game.catch(0.0, 180.0);
    game.shoot((260.0, 50.0), 0.0);
    game
}

fn seconds_until_nudged(game: &mut Game) -> f64 {
    let start = game.machine.frames();
    game.tick_until(12, |game| game.get("u(1)").abs() > 1e-6);
    (game.machine.frames() - start) as f64 / FRAMES_PER_SECOND
}

#[test]
fn ten_idle_seconds_turn_its_next_bounce_by_a_few_degrees() {
    let mut game = trapped();
    assert_near(seconds_until_nudged(&mut game), 10.07, 0.1);
    assert_near(game.get("u(1)").abs().asin().to_degrees(), 4.5, 1.5);
}

#[test]
fn the_paddle_or_a_breakable_brick_puts_off_the_nudge() {
    let progress: [fn(&mut Game) -> f64; 2] =
        [|game| game.hit((2, 6)), |game| game.catch(0.0, 180.0)];
    for make_progress in progress {
        let mut game = trapped();
        game.seconds(8.0);
        make_progress(&mut game);
        game.shoot((260.0, 50.0), 0.0);
        assert_near(seconds_until_nudged(&mut game), 10.07, 0.1);
    }
}
