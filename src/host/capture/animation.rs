//! Streams frames into a GIF. A picture is written when the next one differs, which is when its
//! duration is known, and then only the rows that changed.

use crate::host::atomic::Draft;
use crate::ted::Picture;
use crate::ted::clock::FRAMES_PER_SECOND;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;

const FAILED: &str = "cannot write the GIF";
/// A GIF's delays are 16-bit hundredths of a second, so a longer still is written in parts.
const LONGEST_STILL: u64 = 30_000;

pub struct Animation {
    draft: Draft,
    encoder: gif::Encoder<BufWriter<File>>,
    showing: Option<Still>,
    frames: u64,
}

/// A picture that is waiting to be written.
struct Still {
    picture: Picture,
    changed_rows: Range<usize>,
    first_frame: u64,
}

impl Animation {
    pub fn create(path: &Path) -> Result<Self> {
        let (draft, file) = Draft::create(path)?;
        let (width, height) = (Picture::WIDTH as u16, Picture::HEIGHT as u16);
        let mut encoder =
            gif::Encoder::new(BufWriter::new(file), width, height, &super::palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { draft, encoder, showing: None, frames: 0 })
    }

    /// Adds one frame's time.
    pub fn add(&mut self, picture: Picture) -> Result<()> {
        let changed_rows = match &self.showing {
            Some(still) if self.frames - still.first_frame < LONGEST_STILL => {
                changed_rows(&still.picture, &picture)
            }
            _ => Some(0..Picture::HEIGHT),
        };
        if let Some(changed_rows) = changed_rows {
            self.write_still()?;
            self.showing = Some(Still { picture, changed_rows, first_frame: self.frames });
        }
        self.frames += 1;
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_still()?;
        self.encoder.into_inner().context(FAILED)?.flush().context(FAILED)?;
        self.draft.publish()
    }

    fn write_still(&mut self) -> Result<()> {
        let Some(Still { picture, changed_rows: rows, first_frame }) = self.showing.take() else {
            return Ok(());
        };
        // Rounding the times rather than the delays keeps the whole as long as the run.
        let hundredths = |frame: u64| (frame as f64 * 100.0 / FRAMES_PER_SECOND).round();
        let frame = gif::Frame {
            delay: (hundredths(self.frames) - hundredths(first_frame)) as u16,
            top: rows.start as u16,
            width: Picture::WIDTH as u16,
            height: rows.len() as u16,
            buffer: picture.pixels()[rows.start * Picture::WIDTH..rows.end * Picture::WIDTH].into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).context(FAILED)
    }
}

fn changed_rows(old: &Picture, new: &Picture) -> Option<Range<usize>> {
    let differs = |y: &usize| old.row(*y) != new.row(*y);
    let rows = || 0..Picture::HEIGHT;
    Some(rows().find(differs)?..rows().rfind(differs)? + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ted::{FrameLog, registers, video};

    #[test]
    fn equal_frames_merge_and_the_whole_keeps_its_length() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.gif");
        let mut animation = Animation::create(&path).unwrap();
        for (border, frames) in [(0x32, 1), (0x45, 498), (0x32, 1)] {
            let mut log = FrameLog::default();
            log.registers[usize::from(registers::BORDER)] = border;
            for _ in 0..frames {
                animation.add(video::render(&log, |_| 0, &[0; 2048])).unwrap();
            }
        }
        animation.finish().unwrap();

        let decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
        let frames = decoder.into_iter().map(|frame| frame.unwrap());
        let stills: Vec<_> = frames.map(|frame| (frame.buffer[0], frame.delay)).collect();
        // 500 frames last 10.03 seconds.
        assert_eq!(stills, [(0x32, 2), (0x45, 999), (0x32, 2)]);
    }
}
