//! A machine's sound as samples, for someone who embeds it.

use std::fmt;

use super::Machine;
use crate::ted::sound::Synth;

/// Turns the TED's two voices into samples. Its waves go on from one frame to the next, so keep
/// one for as long as the machine plays.
///
/// ```
/// use plus4::{Audio, Machine, Model, Program};
///
/// let mut machine = Machine::new(Model::Plus4);
/// machine.load(&Program::from_listing("10 vol 8:sound 1,770,60")?)?;
/// let (mut audio, mut samples) = (Audio::new(48_000), Vec::new());
/// for _ in 0..50 {
///     machine.run_frame();
///     samples.extend_from_slice(audio.samples(&machine));
/// }
/// assert_eq!(samples.len() / 1000, 48);
/// assert!(samples.iter().any(|&sample| sample > 0.05));
/// # Ok::<(), plus4::ReadError>(())
/// ```
pub struct Audio {
    synth: Synth,
    samples: Vec<f32>,
}

impl Audio {
    /// `sample_rate` is in hertz, and is brought within 1,000 to 768,000.
    pub fn new(sample_rate: u32) -> Self {
        Self { synth: Synth::new(sample_rate.clamp(1000, 768_000)), samples: Vec::new() }
    }

    /// The mono samples, from -1 to 1, of the frame that `machine` has just completed.
    pub fn samples(&mut self, machine: &Machine) -> &[f32] {
        self.samples.clear();
        self.synth.render(machine.bus.ted.last_frame(), 1.0, &mut self.samples);
        &self.samples
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Audio").finish_non_exhaustive()
    }
}
