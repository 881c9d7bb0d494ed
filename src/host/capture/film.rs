//! The GIF and the WAV of a run, whichever of them are wanted.

use super::animation::Animation;
use super::wave::Wave;
use crate::machine::Machine;
use anyhow::Result;
use std::path::Path;

pub struct Film {
    animation: Option<Animation>,
    wave: Option<Wave>,
}

impl Film {
    pub fn create(gif: Option<&Path>, wav: Option<&Path>) -> Result<Self> {
        Ok(Self {
            animation: gif.map(Animation::create).transpose()?,
            wave: wav.map(Wave::create).transpose()?,
        })
    }

    pub fn is_wanted(&self) -> bool {
        self.animation.is_some() || self.wave.is_some()
    }

    /// Adds the frame that has just ended.
    pub fn add(&mut self, machine: &Machine) -> Result<()> {
        if let Some(animation) = &mut self.animation {
            animation.add(machine.picture())?;
        }
        self.wave.as_mut().map_or(Ok(()), |wave| wave.add(machine.bus().ted.last_frame()))
    }

    /// Lets the sound run on, up to `last_frame`: a program often ends as its last note begins.
    pub fn finish_notes(&mut self, machine: &Machine, last_frame: u64) -> Result<()> {
        let Some(wave) = &mut self.wave else { return Ok(()) };
        machine.clone().finish_notes(last_frame, |frame| wave.add(frame))
    }

    /// A run can stop in mid-frame, so the GIF ends with the picture as it was left.
    pub fn finish(self, machine: &Machine) -> Result<()> {
        if let Some(mut animation) = self.animation {
            animation.add(machine.picture())?;
            animation.finish()?;
        }
        self.wave.map_or(Ok(()), Wave::finish)
    }
}
