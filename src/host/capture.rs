//! The GIF and the WAV of a run as files, whichever of them are wanted.

use super::atomic::Draft;
use crate::machine::Machine;
use crate::ted::Picture;
use crate::tools::capture::{Animation, Wave};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

const NO_GIF: &str = "cannot write the GIF";
const NO_WAV: &str = "cannot write the WAV";
/// How far the machine may run ahead of the GIF.
const WAITING_PICTURES: usize = 32;

pub struct Film {
    gif: Option<(Draft, Encoder)>,
    wav: Option<(Draft, Wave<BufWriter<File>>)>,
}

impl Film {
    pub fn create(gif: Option<&Path>, wav: Option<&Path>) -> Result<Self> {
        let start_wave = |path| -> Result<_> {
            let (draft, file) = Draft::seekable(path)?;
            Ok((draft, Wave::new(BufWriter::new(file)).context(NO_WAV)?))
        };
        let gif = gif.map(Draft::create).transpose()?;
        let gif = gif.map(|(draft, file)| (draft, Encoder::start(file)));
        Ok(Self { gif, wav: wav.map(start_wave).transpose()? })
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

    fn add_picture(&mut self, machine: &Machine) -> io::Result<()> {
        self.gif.as_mut().map_or(Ok(()), |(_, encoder)| encoder.add(machine.picture()))
    }

    /// Lets the sound run on, up to `last_frame`: a program often ends as its last note begins.
    pub fn finish_notes(&mut self, machine: &Machine, last_frame: u64) -> Result<()> {
        let Some((_, wave)) = &mut self.wav else { return Ok(()) };
        machine.clone().finish_notes(last_frame, |frame| wave.add(frame)).context(NO_WAV)
    }

    /// A run can stop in mid-frame, so the GIF ends with the picture as it was left.
    pub fn finish(mut self, machine: &Machine) -> Result<()> {
        self.add_picture(machine).context(NO_GIF)?;
        if let Some((draft, mut encoder)) = self.gif {
            encoder.finish().context(NO_GIF)?;
            draft.publish()?;
        }
        let Some((draft, wave)) = self.wav else { return Ok(()) };
        wave.finish().context(NO_WAV)?;
        draft.publish()
    }
}

/// Compresses pictures on a thread of its own, while the machine draws the next. `None` once it
/// has ended.
struct Encoder(Option<(SyncSender<Picture>, JoinHandle<io::Result<()>>)>);

impl Encoder {
    fn start(file: File) -> Self {
        let (sender, receiver) = sync_channel::<Picture>(WAITING_PICTURES);
        let encode = move || {
            // The first picture tells the colours and the pace.
            let mut pictures = receiver.into_iter().peekable();
            let Some(standard) = pictures.peek().map(Picture::standard) else { return Ok(()) };
            let mut animation = Animation::new(BufWriter::new(file), standard)?;
            pictures.try_for_each(|picture| animation.add(picture))?;
            animation.finish()?.flush()
        };
        Self(Some((sender, thread::spawn(encode))))
    }

    /// Only a failure makes the thread stop taking pictures.
    fn add(&mut self, picture: Picture) -> io::Result<()> {
        let is_taken = self.0.as_ref().is_some_and(|(sender, _)| sender.send(picture).is_ok());
        if is_taken { Ok(()) } else { self.finish() }
    }

    fn finish(&mut self) -> io::Result<()> {
        let (sender, thread) = self.0.take().ok_or(io::ErrorKind::BrokenPipe)?;
        drop(sender);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
