//! Streams the machine's sound into a 16-bit mono WAV.

use crate::host::atomic::Draft;
use crate::ted::FrameLog;
use crate::ted::sound::Synth;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

const FAILED: &str = "cannot write the WAV";
const SAMPLE_RATE: u32 = 48_000;
/// A WAV file's sizes have 32 bits.
const MOST_HOURS: u32 = 12;

pub struct Wave {
    draft: Draft,
    writer: hound::WavWriter<BufWriter<File>>,
    synth: Synth,
    samples: Vec<f32>,
}

impl Wave {
    pub fn create(path: &Path) -> Result<Self> {
        let (draft, file) = Draft::create(path)?;
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::new(BufWriter::new(file), format).context(FAILED)?;
        Ok(Self { draft, writer, synth: Synth::new(SAMPLE_RATE), samples: Vec::new() })
    }

    /// Adds one frame's sound.
    pub fn add(&mut self, frame: &FrameLog) -> Result<()> {
        ensure!(
            self.writer.duration() < MOST_HOURS * 3600 * SAMPLE_RATE,
            "a WAV file holds at most {MOST_HOURS} hours; make the run shorter"
        );
        self.synth.render(frame, 1.0, &mut self.samples);
        for sample in self.samples.drain(..) {
            let sample = (sample * f32::from(i16::MAX)) as i16;
            self.writer.write_sample(sample).context(FAILED)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finalize().context(FAILED)?;
        self.draft.publish()
    }
}
