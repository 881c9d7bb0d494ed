//! The GIF and the WAV of a run as files, whichever of them are wanted.

use super::atomic::Draft;
use crate::machine::Machine;
use crate::tools::capture::{Animation, Wave};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

pub use crate::tools::capture::png;

const NO_GIF: &str = "cannot write the GIF";
const NO_WAV: &str = "cannot write the WAV";

pub struct Film {
    /// The GIF's file waits here for the first frame, which tells its colours and its pace.
    gif: Option<(Draft, File)>,
    animation: Option<Animation<BufWriter<File>>>,
    wav: Option<(Draft, Wave<BufWriter<File>>)>,
}

impl Film {
    pub fn create(gif: Option<&Path>, wav: Option<&Path>) -> Result<Self> {
        let start_wave = |path| -> Result<_> {
            let (draft, file) = Draft::seekable(path)?;
            Ok((draft, Wave::new(BufWriter::new(file)).context(NO_WAV)?))
        };
        let gif = gif.map(Draft::create).transpose()?;
        Ok(Self { gif, animation: None, wav: wav.map(start_wave).transpose()? })
    }

    pub fn is_wanted(&self) -> bool {
        self.gif.is_some() || self.wav.is_some()
    }

    /// Adds the frame that has just ended.
    pub fn add(&mut self, machine: &Machine) -> Result<()> {
        self.add_picture(machine).context(NO_GIF)?;
        let Some((_, wave)) = &mut self.wav else { return Ok(()) };
        wave.add(machine.bus().ted.last_frame()).context(NO_WAV)
    }

    fn add_picture(&mut self, machine: &Machine) -> std::io::Result<()> {
        let Some((_, file)) = &self.gif else { return Ok(()) };
        let picture = machine.picture();
        let animation = match &mut self.animation {
            Some(animation) => animation,
            none => {
                none.insert(Animation::new(BufWriter::new(file.try_clone()?), picture.standard())?)
            }
        };
        animation.add(picture)
    }

    /// Lets the sound run on, up to `last_frame`: a program often ends as its last note begins.
    pub fn finish_notes(&mut self, machine: &Machine, last_frame: u64) -> Result<()> {
        let Some((_, wave)) = &mut self.wav else { return Ok(()) };
        machine.clone().finish_notes(last_frame, |frame| wave.add(frame)).context(NO_WAV)
    }

    /// A run can stop in mid-frame, so the GIF ends with the picture as it was left.
    pub fn finish(mut self, machine: &Machine) -> Result<()> {
        self.add_picture(machine).context(NO_GIF)?;
        if let Some(((draft, _), animation)) = self.gif.zip(self.animation) {
            animation.finish().and_then(|mut file| file.flush()).context(NO_GIF)?;
            draft.publish()?;
        }
        let Some((draft, wave)) = self.wav else { return Ok(()) };
        wave.finish().context(NO_WAV)?;
        draft.publish()
    }
}
