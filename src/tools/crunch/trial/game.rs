//! One run of a trial: leading, on a script or on generated play, or following.

use super::monkey::Monkey;
use super::witness::{KEYS, Record, TYPED, Witness, World};
use crate::drive::{Access, Drive};
use crate::formats::disk::Disk;
use crate::formats::{Program, ReadError};
use crate::machine::{Machine, Reached, Until};
use crate::memory::Model;
use crate::ted::Key;
use crate::tools::player::Player;
use crate::tools::script::{self, Action, Event};

/// The effort of a game, from when the program first looks for a player.
const GAME: u64 = 40_000;
/// And of a program that never does, or of a script.
const LONGEST_RUN: u64 = 600_000;
const LONGEST_SCRIPT: u64 = 20_000_000;
/// Drawing takes many frames for a statement, and much of the host's time for a frame.
const FRAME_EFFORT: u64 = 3;
const MOST_DEEDS: usize = 1_000_000;
/// The frames between looks at the effort.
const SLICE: u64 = 10;
/// A follower may take so many statements more or fewer, between two deeds, and be the same.
const LEEWAY: u64 = 8;

pub struct Contestant {
    /// About to run its program.
    machine: Machine,
    pub reached: Vec<bool>,
}

/// What a leader has done.
pub struct Game {
    pub record: Record,
    pub effort: u64,
    /// It depends on a player or a seed, so what happens in it need not happen in every run.
    pub is_chancy: bool,
    seed: u32,
    /// It came to wait for a key that never came, as at READY.
    has_ended: bool,
}

impl Game {
    /// Whether any further deed of its follower is one that it would not have done.
    pub fn must_fall_silent(&self) -> bool {
        self.has_ended || self.silence() > 0
    }

    /// For how many statements its follower has to do nothing after the last deed.
    fn silence(&self) -> u64 {
        let silent = self.record.statements - self.record.last_deed.0;
        if self.has_ended { u64::MAX } else { (silent / LEEWAY).saturating_sub(100) }
    }
}

impl Contestant {
    pub fn new(program: &Program, disk: Option<&Disk>) -> Result<Self, ReadError> {
        let mut machine = Machine::new(Model::Plus4);
        machine.load(program)?;
        *machine.drive() = Drive::new(disk.cloned().unwrap_or_default(), Access::Scratchpad);
        Ok(Self { machine, reached: vec![false; 1 << 16] })
    }

    fn seeded(&self, seed: u32) -> Machine {
        let mut machine = self.machine.clone();
        if seed > 0 {
            machine.seed_random(seed);
        }
        machine
    }

    /// A follower could not be changed at the same moment, so the script's first seed is sown at the
    /// start, only its input is played, and the STOP key ends it.
    pub fn play_script(&mut self, events: &[Event]) -> Game {
        let seed = events
            .iter()
            .find_map(|it| if let Action::Seed(seed) = it.action { Some(seed) } else { None });
        let input = |event: &Event| {
            let action = match &event.action {
                Action::Key(Key::STOP, true) | Action::Stop => Action::Stop,
                action @ (Action::Joystick(..)
                | Action::Key(..)
                | Action::Type(_)
                | Action::Clock(_)) => action.clone(),
                _ => Action::Mask(None),
            };
            Event { trigger: event.trigger.clone(), action }
        };
        let (seed, events) = (seed.unwrap_or(0), events.iter().map(input).collect::<Vec<_>>());
        let mut machine = self.seeded(seed);
        let limit = script::default_limit(&events, &machine);
        let mut player = Player::new(events, limit);
        let mut witness = Witness::new(World::Real, (MOST_DEEDS, 0), &mut self.reached);
        while !witness.has_seen_enough() && effort(&machine) < LONGEST_SCRIPT {
            let frame = machine.frames() + SLICE;
            if player.play_observed(&mut machine, frame, &mut witness).is_some() {
                break;
            }
        }
        Game {
            record: witness.record,
            effort: effort(&machine),
            is_chancy: true,
            seed,
            has_ended: false,
        }
    }

    pub fn play_generated(&mut self, monkey: &mut Monkey, seed: u32) -> Game {
        let mut machine = self.seeded(seed);
        let mut witness =
            Witness::new(World::Generated(monkey), (MOST_DEEDS, 0), &mut self.reached);
        let (mut limit, mut has_ended) = (LONGEST_RUN, false);
        while effort(&machine) < limit && !has_ended && !witness.has_seen_enough() {
            let reached = run_slice(&mut machine, &mut witness);
            let World::Generated(monkey) = &mut witness.world else { break };
            match reached {
                Reached::Idle if witness.has_found_no_key => limit -= 1,
                Reached::Idle if machine.is_in_program() => machine.type_petscii(&monkey.reply()),
                Reached::Idle | Reached::Halt => has_ended = true,
                Reached::Frame | Reached::Step => {}
            }
            if monkey.is_wanted {
                limit = limit.min(effort(&machine) + GAME);
            }
        }
        let record = witness.record;
        Game {
            record,
            effort: effort(&machine),
            is_chancy: monkey.is_wanted || seed > 0,
            seed,
            has_ended,
        }
    }

    pub fn follow(&mut self, lead: &Game) -> Record {
        let (mut machine, inputs) = (self.seeded(lead.seed), &lead.record.inputs);
        let enough = (lead.record.deeds.len(), lead.silence());
        let mut witness = Witness::new(World::Replayed(inputs), enough, &mut self.reached);
        while !witness.has_seen_enough() && effort(&machine) < LEEWAY * lead.effort + GAME {
            let reached = run_slice(&mut machine, &mut witness);
            let next = |channel: usize| inputs[channel].get(witness.record.inputs[channel].len());
            match (reached, witness.has_found_no_key, next(KEYS), next(TYPED)) {
                (Reached::Frame | Reached::Step, ..) | (Reached::Idle, true, Some(_), _) => {}
                (Reached::Idle, false, _, Some(&key)) => machine.type_petscii(&[key as u8]),
                _ => break,
            }
        }
        witness.record
    }
}

fn run_slice(machine: &mut Machine, witness: &mut Witness) -> Reached {
    let until = Until { frame: machine.frames() + SLICE, step: machine.steps() + GAME, idle: true };
    machine.run_observed(until, witness)
}

fn effort(machine: &Machine) -> u64 {
    machine.effort() + FRAME_EFFORT * machine.frames()
}
