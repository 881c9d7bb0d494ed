//! Twelve Walls. This file sets the scenes; the expected figures come from the game's rules.

mod ball;
mod bricks;
mod capsules;
mod controls;
mod game;
mod walls;

use std::ops::{Deref, DerefMut};

use plus4::Model;

use crate::rig::Rig;

const NAME: &str = "twelve-walls";
/// The line in which the game sleeps between frames.
const SLEEP: u16 = 400;

const NORMAL: u8 = 1;
const EXPLOSIVE: u8 = 2;
const STRONG: u8 = 4;
const TOUGH: u8 = 7;
const METAL: u8 = 8;

const RADIUS: f64 = 6.0;
const LEFT_RAIL: f64 = 40.0;
const RIGHT_RAIL: f64 = 520.0;
const TOP_RAIL: f64 = 20.0;
const PADDLE_TOP: f64 = 460.0;

/// A column and a row of the field, each from 1.
type Cell = (i32, i32);

/// Every cell in which a wall can have a brick.
fn cells() -> impl Iterator<Item = Cell> + Clone {
    (1..=12).flat_map(|row| (1..=12).map(move |column| (column, row)))
}

fn centre((column, row): Cell) -> (f64, f64) {
    (f64::from(column) * 40.0 + 20.0, f64::from(row) * 20.0 + 10.0)
}

fn is_breakable(kind: u8) -> bool {
    (NORMAL..METAL).contains(&kind)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[derive(Clone)]
struct Game(Rig);

impl Deref for Game {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.0
    }
}

impl Game {
    fn title() -> Self {
        let mut game = Self(Rig::load(NAME, Model::Plus4));
        game.wait_for("YOU PLAY");
        game
    }

    /// The first wall of game `number`, with the ball on the paddle.
    fn numbered(number: u32) -> Self {
        let mut game = Self::title();
        game.set("g", number.into());
        game.start();
        game
    }

    fn on_autopilot(number: u32) -> Self {
        let mut game = Self::title();
        game.set("g", number.into());
        game.tap("down");
        game.start();
        game
    }

    /// The twelve walls of game `number`, each as it opens.
    fn walls(number: u32) -> impl Iterator<Item = Self> {
        let mut game = Self::numbered(number);
        (1..=12).map(move |wall| {
            if wall > 1 {
                game.set("bl", 0.0);
                game.wait_for(&format!("WALL {wall} "));
            }
            game.clone()
        })
    }

    /// The ball is in play among just these bricks, which hide nothing and never run out.
    fn with_bricks(bricks: &[(Cell, u8)]) -> Self {
        let mut game = Self::numbered(1);
        game.tap("space");
        for (column, row) in cells() {
            game.put((column, row), 0);
            game.set(&format!("p%({column},{row})"), 0.0);
        }
        bricks.iter().for_each(|&(cell, kind)| game.put(cell, kind));
        game.set("bl", 999.0);
        game
    }

    fn start(&mut self) {
        self.tap("space");
        self.wait_for("WALL 1 ");
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.until(10.0, |rig| rig.shows(text) && rig.line() == SLEEP);
        self.frames(2);
    }

    /// Runs until the game has finished a frame's work.
    #[track_caller]
    fn tick(&mut self) {
        self.frames(1);
        self.until(5.0, |rig| rig.line() == SLEEP);
    }

    #[track_caller]
    fn tick_until(&mut self, seconds: u32, mut done: impl FnMut(&Self) -> bool) {
        let deadline = self.machine.frames() + u64::from(seconds) * 50;
        while !done(self) {
            assert!(self.machine.frames() < deadline, "too long:\n{}", self.machine.screen_text());
            self.tick();
        }
    }

    fn brick(&self, (column, row): Cell) -> u8 {
        self.get(&format!("b%({column},{row})")) as u8
    }

    fn put(&mut self, (column, row): Cell, kind: u8) {
        self.set(&format!("b%({column},{row})"), kind.into());
    }

    fn position(&self) -> (f64, f64) {
        (self.get("x(1)"), self.get("y(1)"))
    }

    /// The first ball's heading, in degrees clockwise from straight up.
    fn heading(&self) -> f64 {
        self.get("u(1)").atan2(-self.get("v(1)")).to_degrees()
    }

    fn shoot(&mut self, (x, y): (f64, f64), heading: f64) {
        let (across, up) = heading.to_radians().sin_cos();
        for (name, value) in [("x(1)", x), ("y(1)", y), ("u(1)", across), ("v(1)", -up)] {
            self.set(name, value);
        }
    }

    /// Shoots, and gives the heading after the next bounce.
    #[track_caller]
    fn bounce(&mut self, from: (f64, f64), heading: f64) -> f64 {
        self.shoot(from, heading);
        let before = self.heading();
        self.tick_until(2, |game| game.heading() != before);
        self.heading()
    }

    /// Hits a cell from just below, and gives the points for it.
    #[track_caller]
    fn hit(&mut self, cell: Cell) -> f64 {
        let ((x, y), score) = (centre(cell), self.get("sc"));
        self.bounce((x, y + 20.0), 0.0);
        self.get("sc") - score
    }

    /// Drops the ball on the paddle, `offset` units right of its centre.
    #[track_caller]
    fn catch(&mut self, offset: f64, heading: f64) -> f64 {
        let drift = heading.to_radians().tan() * 10.0;
        self.bounce((self.get("px") + offset + drift, PADDLE_TOP - RADIUS - 10.0), heading)
    }

    /// Lets every ball fall past the paddle, and waits for what comes next.
    fn lose_life(&mut self) {
        let lives = self.get("lv");
        if self.get("hd") == 1.0 {
            self.tap("space");
        }
        for ball in 1..=self.get("nb") as u32 {
            self.set(&format!("y({ball})"), 500.0);
            self.set(&format!("u({ball})"), 0.0);
            self.set(&format!("v({ball})"), 1.0);
        }
        self.tick_until(3, |game| game.get("lv") != lives);
        self.seconds(1.0);
    }

    /// The figure that stands under a word in the left panel.
    fn figure(&self, word: &str) -> f64 {
        let screen = self.machine.screen_text();
        let mut panel = screen.lines().map(|row| row.chars().take(6).collect::<String>());
        panel.find(|row| row.trim() == word).unwrap();
        panel.next().unwrap().trim().parse().unwrap()
    }
}
