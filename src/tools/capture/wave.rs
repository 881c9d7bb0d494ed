//! Streams the machine's sound into a 16-bit mono WAV.

use crate::ted::FrameLog;
use crate::ted::sound::Synth;
use std::io::{self, Seek, Write};

const SAMPLE_RATE: u32 = 48_000;
/// A WAV file's sizes have 32 bits.
const MOST_HOURS: u32 = 12;

/// It goes back at the end, to put the length in the header.
pub struct Wave<W: Write + Seek> {
    writer: hound::WavWriter<W>,
    synth: Synth,
    samples: Vec<f32>,
}

impl<W: Write + Seek> Wave<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::new(output, format).map_err(io::Error::other)?;
        Ok(Self { writer, synth: Synth::new(SAMPLE_RATE), samples: Vec::new() })
    }

    /// Adds one frame's sound.
    pub fn add(&mut self, frame: &FrameLog) -> io::Result<()> {
        if self.writer.duration() >= MOST_HOURS * 3600 * SAMPLE_RATE {
            let reason =
                format!("a WAV file holds at most {MOST_HOURS} hours; make the run shorter");
            return Err(io::Error::other(reason));
        }
        self.synth.render(frame, 1.0, &mut self.samples);
        for sample in self.samples.drain(..) {
            let sample = (sample * f32::from(i16::MAX)) as i16;
            self.writer.write_sample(sample).map_err(io::Error::other)?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.writer.finalize().map_err(io::Error::other)
    }
}
