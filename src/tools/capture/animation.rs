//! Streams frames into a GIF. A picture is written when the next one differs, which is when its
//! duration is known, and then only the rectangle that changed.

use super::lzw::Compressor;
use crate::ted::{Picture, Standard};
use std::io::{self, Write};
use std::ops::Range;

/// A GIF's delays are 16-bit hundredths of a second, so a longer still is written in parts.
const LONGEST_STILL: u64 = 30_000;
/// Viewers show a picture for a tenth of a second if it asks for less than this many hundredths.
const SHORTEST_DELAY: u64 = 2;
/// The changed rectangle is found in steps of a cell's width.
const STEP: usize = 8;

pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    compressor: Compressor,
    standard: Standard,
    showing: Option<Still>,
    frames: u64,
    /// How long the pictures that have been written last, in hundredths of a second.
    written: u64,
}

/// A picture that is waiting to be written.
struct Still {
    picture: Picture,
    changed: Area,
    first_frame: u64,
}

struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl<W: Write> Animation<W> {
    pub fn new(output: W, standard: Standard) -> io::Result<Self> {
        let (width, height) = (Picture::WIDTH as u16, Picture::HEIGHT as u16);
        let encoder = gif::Encoder::new(output, width, height, &super::palette(standard));
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let compressor = Compressor::new();
        Ok(Self { encoder, compressor, standard, showing: None, frames: 0, written: 0 })
    }

    /// Adds one frame's time.
    pub fn add(&mut self, picture: Picture) -> io::Result<()> {
        let mut changed = match &self.showing {
            Some(still) if self.frames - still.first_frame < LONGEST_STILL => {
                Area::between(&still.picture, &picture)
            }
            _ => Some(Area { columns: 0..Picture::WIDTH, rows: 0..Picture::HEIGHT }),
        };
        // NTSC's frames are shorter than a viewer can show, so one in six gives way to the next.
        if self.delay() < SHORTEST_DELAY
            && let Some(area) = &mut changed
            && let Some(dropped) = self.showing.take()
        {
            *area = area.with(&dropped.changed);
        }
        if let Some(changed) = changed {
            self.write_still()?;
            self.showing = Some(Still { picture, changed, first_frame: self.frames });
        }
        self.frames += 1;
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.write_still()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    /// Rounding the times rather than the delays keeps the whole as long as the run.
    fn delay(&self) -> u64 {
        let now = (self.frames as f64 * 100.0 / self.standard.frames_per_second()).round();
        now as u64 - self.written
    }

    fn write_still(&mut self) -> io::Result<()> {
        let Some(Still { picture, changed: Area { columns, rows }, .. }) = self.showing.take()
        else {
            return Ok(());
        };
        let lines: Vec<_> = rows.clone().map(|y| &picture.row(y)[columns.clone()]).collect();
        let frame = gif::Frame {
            delay: self.delay().max(SHORTEST_DELAY) as u16,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: self.compressor.compress(&lines.concat()).into(),
            ..gif::Frame::default()
        };
        self.written += self.delay();
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)
    }
}

impl Area {
    /// Where two pictures differ.
    fn between(old: &Picture, new: &Picture) -> Option<Self> {
        let differs = |y: &usize| old.row(*y) != new.row(*y);
        let all = || 0..Picture::HEIGHT;
        let rows = all().find(differs)?..all().rfind(differs)? + 1;
        let differs = |step: &usize| {
            let at = |picture: &Picture, y| picture.row(y).as_chunks::<STEP>().0[*step];
            rows.clone().any(|y| at(old, y) != at(new, y))
        };
        let steps = || 0..Picture::WIDTH / STEP;
        let (first, last) = (steps().find(differs)?, steps().rfind(differs)?);
        Some(Self { columns: first * STEP..(last + 1) * STEP, rows })
    }

    fn with(&self, other: &Self) -> Self {
        let span = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: span(&self.columns, &other.columns), rows: span(&self.rows, &other.rows) }
    }
}
