//! Plays the machine's sound. The game never waits for it: the sound card's clock and ours differ,
//! so each frame's notes are held a little longer or shorter to keep the queue at one length.
//! Their pitch stays exact.

mod device;

use std::sync::mpsc::Receiver;

use crate::ted::FrameLog;
use crate::ted::sound::Synth;
use device::{News, Queue};

/// How much sound should be left, in frames, when the next frame's is added.
const RESERVE: f64 = 0.8;
/// With more than this left, as when the game has caught up after a delay, a frame is dropped.
const MOST_RESERVE: f64 = 1.7;
/// The share of the difference that each frame makes up.
const CORRECTION: f64 = 0.1;

pub struct Speaker {
    news: Receiver<News>,
    output: Option<(Queue, Synth)>,
    has_complained: bool,
    samples: Vec<f32>,
}

impl Speaker {
    pub fn open() -> Self {
        Self { news: device::start(), output: None, has_complained: false, samples: Vec::new() }
    }

    /// Plays one frame. The first time that there is nothing to play on, it gives a notice.
    pub fn play(&mut self, frame: &FrameLog, frames_per_second: f64) -> Option<&'static str> {
        match self.news.try_recv() {
            Ok(News::Opened(queue)) => {
                let synth = Synth::new(queue.sample_rate);
                self.output = Some((queue, synth));
            }
            Ok(News::Silent(notice)) => {
                self.output = None;
                return (!std::mem::replace(&mut self.has_complained, true)).then_some(notice);
            }
            Err(_) => {}
        }
        let (queue, synth) = self.output.as_mut()?;
        let left = queue.samples.buffer().capacity() - queue.samples.slots();
        let length = length_for(left as f64 * frames_per_second / f64::from(queue.sample_rate))?;
        synth.render(frame, length, &mut self.samples);
        for sample in self.samples.drain(..) {
            // It holds many frames, so it is never full.
            let _ = queue.samples.push(sample);
        }
        None
    }
}

/// For how many frames' time to play the next frame, if at all, when `left` are still queued.
fn length_for(left: f64) -> Option<f64> {
    let correction = if left == 0.0 { 1.0 } else { CORRECTION };
    (left <= MOST_RESERVE).then_some(1.0 + (RESERVE - left) * correction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_neither_runs_dry_nor_grows_when_the_clocks_differ() {
        for card_speed in [0.99, 1.0, 1.01] {
            // The card takes blocks of 512 samples, of the 963 in a frame.
            let (block, mut left, mut owed) = (512.0 / 963.0, 0.0, 0.0);
            for _ in 0..100_000 {
                left += length_for(left).expect("no frame is dropped");
                owed += card_speed;
                while owed >= block {
                    (left, owed) = (left - block, owed - block);
                }
                assert!(left > 0.0);
            }
        }
    }
}
