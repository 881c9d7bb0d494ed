//! What `breakout.bas` and `forty-bricks.bas` have in common: a quarter-cell ball at `x` columns
//! and `y` half rows, and a paddle at `p`.

use plus4::{Model, Status, Stick};

use crate::rig::{FRAMES_PER_SECOND, Rig};

/// The lines that run once the ball has been drawn, and before its next move.
const BETWEEN_MOVES: std::ops::RangeInclusive<u16> = 40..=85;
/// The ball in each quarter of a cell, left to right and then top to bottom.
const BALLS: [u8; 4] = [126, 124, 123, 108];
const PADDLE: [u8; 3] = [85, 120, 73];

impl Rig {
    pub fn at_title(game: &str, model: Model) -> Self {
        let mut rig = Self::load(game, model);
        rig.until(1.0, |rig| rig.shows("TO START"));
        rig.until(5.0, |rig| rig.machine.peek(65298) & 4 == 0);
        rig.frames(10);
        rig
    }

    /// The seconds from RUN to a ball that waits, for a player who presses Space at once.
    pub fn quickest_start(game: &str) -> f64 {
        let mut rig = Self::load(game, Model::Plus4);
        rig.until(1.0, |rig| rig.shows("TO START"));
        rig.tap("space");
        rig.until_drawn();
        assert_eq!(rig.machine.peek(65286) & 16, 16, "the screen is on again");
        rig.machine.frames() as f64 / FRAMES_PER_SECOND
    }

    /// Which way the paddle goes while these keys are held.
    fn way_with(&self, keys: &[&str]) -> i32 {
        let mut rig = self.clone();
        keys.iter().for_each(|key| rig.key(key, true));
        rig.seconds(3.0);
        (i32::from(rig.paddle().0) - i32::from(self.paddle().0)).signum()
    }

    pub fn assert_keys_steer(&self) {
        for (left, right) in [("left", "right"), ("a", "d")] {
            let ways = [&[left][..], &[right], &[left, right]].map(|keys| self.way_with(keys));
            assert_eq!(ways, [-1, 1, 0], "{left} and {right}");
        }
    }

    pub fn until_drawn(&mut self) {
        self.until(5.0, |rig| BETWEEN_MOVES.contains(&rig.line()));
    }

    /// Puts the ball at (`x`, `y`), from where its next move takes it by (`u`, `v`).
    pub fn throw(&mut self, (x, y): (f64, f64), (u, v): (f64, f64)) {
        self.until_drawn();
        for (name, value) in [("x", x), ("y", y), ("u", u), ("v", v)] {
            self.set(name, value);
        }
    }

    /// Runs until the ball has turned up or down, and has been drawn.
    #[track_caller]
    pub fn until_bounce(&mut self) {
        let falling = self.get("v") > 0.0;
        self.until(5.0, |rig| (rig.get("v") > 0.0) != falling);
        self.until_drawn();
    }

    /// Where the screen shows a ball, in half cells.
    pub fn balls(&self) -> Vec<(u16, u16)> {
        let ball = |cell: u16| {
            let (column, row) = (cell % 40, cell / 40);
            let quarter = BALLS.iter().position(|&code| code == self.cell(column, row).0 & 127)?;
            Some((column * 2 + quarter as u16 % 2, row * 2 + quarter as u16 / 2))
        };
        (0..1000).filter_map(ball).collect()
    }

    /// The first column and the width of the paddle that the screen shows.
    pub fn paddle(&self) -> (u16, usize) {
        let row = self.get("q") as u16;
        let columns: Vec<_> = (0..40).filter(|&x| PADDLE.contains(&self.cell(x, row).0)).collect();
        (columns[0], columns.len())
    }

    /// Pausing a copy first keeps half-drawn moves out of the snapshot.
    pub fn paused_snapshot(&self) -> String {
        let mut rig = self.clone();
        rig.machine.type_keys("p").unwrap();
        rig.until(3.0, |rig| rig.shows("PAUSED"));
        rig.frames(5);
        rig.snapshot()
    }

    pub fn push(&mut self, stick: Stick, frames: u64) {
        self.stick(stick);
        self.frames(frames);
        self.stick(Stick::NONE);
        self.frames(8);
    }

    /// Plays with the stick always pushed, which is when BASIC is slowest, and gives the moves a
    /// second that the screen showed. Every frame must show the ball once.
    pub fn pace_with_the_stick_held(&mut self, seconds: f64) -> f64 {
        let (mut moves, mut last) = (0, self.balls());
        for _ in 0..(seconds * FRAMES_PER_SECOND) as u32 {
            let ahead = self.get("x") + self.get("u") > self.get("p") + 3.0;
            self.stick(if ahead { Stick::RIGHT } else { Stick::LEFT });
            self.frames(1);
            let balls = self.balls();
            assert_eq!(balls.len(), 1, "in line {}", self.line());
            if balls != last {
                moves += 1;
                last = balls;
            }
        }
        f64::from(moves) / seconds
    }

    /// How far a ball that meets nothing goes in a second, with the stick at rest and pushed.
    pub fn paces_in_the_open(&self) -> [f64; 2] {
        [Stick::NONE, Stick::LEFT].map(|stick| {
            let mut rig = self.clone();
            rig.throw((20.0, 30.0), (0.0, 0.01));
            rig.set("p", 22.0);
            rig.stick(stick);
            rig.seconds(1.0);
            rig.get("y") - 30.0
        })
    }

    /// Plays at random, but mostly towards the ball, and calls `check` between moves. A BASIC
    /// error shows as READY, because the games trap it to put the font back.
    pub fn play_wildly(&mut self, seed: u64, keys: &[&str], check: impl Fn(&Self)) {
        let mut random = fastrand::Rng::with_seed(seed);
        let slips = [Stick::NONE, Stick::FIRE, Stick::LEFT | Stick::FIRE, Stick::RIGHT | Stick::UP];
        for _ in 0..20_000 {
            let ahead = self.get("x") + self.get("u") > self.get("p") + 2.0;
            let wanted = if ahead { Stick::RIGHT } else { Stick::LEFT };
            self.stick(slips.get(random.usize(..24)).copied().unwrap_or(wanted));
            self.frames(random.u64(1..4));
            if let Some(key) = keys.get(random.usize(..2000)) {
                self.tap(key);
            }
            if BETWEEN_MOVES.contains(&self.line()) {
                check(self);
            }
        }
        assert!(!self.shows("READY."), "{}", self.machine.screen_text());
    }

    /// Waits for READY, and checks that the game has put back what it borrowed.
    pub fn assert_left_tidy(&mut self, model: Model) {
        self.until(2.0, |rig| rig.shows("READY."));
        self.frames(5);
        assert_eq!(self.machine.run_frame(), Status::Idle);
        let mut fresh = Self::from_listing("1 end", model);
        fresh.frames(20);
        // The top of memory, a colour key, key repeat, the font and the colours.
        for at in [55, 56, 275, 1339, 1344, 1351, 65286, 65299, 65301, 65305] {
            assert_eq!(self.machine.peek(at), fresh.machine.peek(at), "at {at}");
        }
        assert_ne!(self.machine.peek(65298) & 4, 0, "the font comes from ROM");
    }

    pub fn is_sounding(&self) -> bool {
        let control = self.machine.peek(65297);
        control & 0x10 != 0 && control & 0x0F != 0
    }
}
