//! Between a page and whatever it is playing: the page's keys become the play layer's, its clock
//! becomes frames, and frames become pixels and samples.

use serde::{Deserialize, Serialize};

use super::{Answer, reply_with};
use crate::machine::Machine;
use crate::play::{Command, HostKey, Input, Modifiers, Pacer};
use crate::ted::sound::Synth;
use crate::ted::{FrameLog, Stick};

/// A game's session, or the studio's debugger.
pub trait Playable {
    fn input(&mut self, input: Input);
    /// Lets a frame of real time pass, and gives its sound.
    fn advance(&mut self) -> Option<FrameLog>;
    fn machine(&self) -> &Machine;
    fn is_paused(&self) -> bool;
    fn notice(&self) -> String;
    /// Drive 8, packed, if it has changed and is to be kept.
    fn take_disk(&mut self) -> Option<String> {
        None
    }
}

#[derive(Deserialize)]
pub struct Tick {
    /// By the page's clock.
    seconds: f64,
    inputs: Vec<PageInput>,
    /// The sample rate, if sound is wanted.
    rate: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum PageInput {
    /// `key` is as a browser's `KeyboardEvent` names it.
    Press {
        id: u32,
        key: String,
        shift: bool,
        ctrl: bool,
        alt: bool,
    },
    Release(u32),
    Tap(String),
    Paste(String),
    Stick {
        up: bool,
        down: bool,
        left: bool,
        right: bool,
        fire: bool,
    },
    Blur,
    Pause,
    Restart,
    Rewind(bool),
}

#[derive(Serialize)]
struct Shown {
    frame: u64,
    paused: bool,
    notice: String,
    samples: usize,
    text: Option<String>,
    disk: Option<String>,
}

#[derive(Default)]
pub struct Console {
    pacer: Option<Pacer>,
    synth: Option<(u32, Synth)>,
}

impl Console {
    pub fn tick(&mut self, played: &mut dyn Playable, tick: Tick) -> Answer {
        tick.inputs.into_iter().filter_map(PageInput::meaning).for_each(|it| played.input(it));
        if tick.rate != self.synth.as_ref().map(|&(rate, _)| rate) {
            self.synth = tick.rate.map(|rate| (rate, Synth::new(rate)));
        }
        let frames = self.frames_due(tick.seconds, played.machine().frames_per_second());
        let mut samples = Vec::new();
        for _ in 0..frames {
            if let (Some(sound), Some((_, synth))) = (played.advance(), &mut self.synth) {
                synth.render(&sound, 1.0, &mut samples);
            }
        }
        let mut attachment: Vec<u8> = samples.iter().flat_map(|it| it.to_le_bytes()).collect();
        if frames > 0 {
            attachment.extend(rgba(played.machine()).as_flattened());
        }
        let shown = Shown {
            frame: played.machine().frames(),
            paused: played.is_paused(),
            notice: played.notice(),
            samples: samples.len(),
            text: (frames > 0).then(|| played.machine().screen_text()),
            disk: played.take_disk(),
        };
        reply_with(shown, attachment)
    }

    /// The frames come by the clock, so the display's rate does not matter.
    fn frames_due(&mut self, now: f64, frames_per_second: f64) -> u32 {
        let mut frames = u32::from(self.pacer.is_none());
        let pacer = self.pacer.get_or_insert(Pacer::starting(now, frames_per_second));
        while pacer.is_late(now) {
            pacer.finish_tick(now, frames_per_second);
            frames += 1;
        }
        frames
    }
}

fn rgba(machine: &Machine) -> Vec<[u8; 4]> {
    let picture = machine.picture();
    let palette: [_; 256] = std::array::from_fn(|colour| {
        let [red, green, blue] = picture.standard().rgb(colour as u8);
        [red, green, blue, u8::MAX]
    });
    picture.pixels().iter().map(|&colour| palette[usize::from(colour)]).collect()
}

impl PageInput {
    fn meaning(self) -> Option<Input> {
        Some(match self {
            Self::Press { id, key, shift, ctrl, alt } => {
                let held = Modifiers { shift, ctrl, alt };
                Input::Press { key: host_key(&key)?, held, id: Some(id) }
            }
            Self::Release(id) => Input::Release(id),
            Self::Tap(key) => Input::tap(host_key(&key)?),
            Self::Paste(text) => Input::Paste(text),
            Self::Stick { up, down, left, right, fire } => {
                let parts = [Stick::UP, Stick::DOWN, Stick::LEFT, Stick::RIGHT, Stick::FIRE];
                let closed = parts.into_iter().zip([up, down, left, right, fire]).filter(|it| it.1);
                Input::Pad(0, closed.fold(Stick::NONE, |stick, (part, _)| stick | part))
            }
            Self::Blur => Input::FocusLost,
            Self::Pause => Input::Command(Command::Pause),
            Self::Restart => Input::Command(Command::Restart),
            Self::Rewind(is_held) => Input::Rewind(is_held),
        })
    }
}

fn host_key(name: &str) -> Option<HostKey> {
    Some(match name {
        "Enter" => HostKey::Enter,
        "Backspace" => HostKey::Backspace,
        "Delete" => HostKey::Delete,
        "Insert" => HostKey::Insert,
        "Home" => HostKey::Home,
        "Escape" => HostKey::Escape,
        "Tab" => HostKey::Tab,
        "ArrowUp" => HostKey::Up,
        "ArrowDown" => HostKey::Down,
        "ArrowLeft" => HostKey::Left,
        "ArrowRight" => HostKey::Right,
        _ => match name.parse() {
            Ok(character) => HostKey::Char(character),
            Err(_) => HostKey::F(name.strip_prefix('F')?.parse().ok()?),
        },
    })
}
