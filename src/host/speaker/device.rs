//! The sound device, looked after by a thread of its own because opening and closing it can block.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, SampleFormat, Stream, StreamConfig};
use rtrb::{Consumer, Producer, RingBuffer};

/// Left to choose, a sound server may buffer seconds.
const BLOCKS_PER_SECOND: u32 = 100;
const RETRY_AFTER: Duration = Duration::from_secs(2);
/// Errors that keep coming for this long mean that the device has gone.
const PATIENCE: Duration = Duration::from_millis(500);
/// What is left of a jump after each sample.
const FADE: f32 = 0.99;

pub enum News {
    Opened(Queue),
    Silent(&'static str),
}

pub struct Queue {
    pub samples: Producer<f32>,
    pub sample_rate: u32,
}

pub fn start() -> Receiver<News> {
    let (news, receiver) = channel();
    thread::spawn(move || look_after_device(&news));
    receiver
}

/// Ends when nobody listens any more.
fn look_after_device(news: &Sender<News>) -> Option<()> {
    hush_library();
    let mut notice = "no sound device; playing without sound";
    loop {
        let health = Arc::default();
        if let Ok((_stream, queue)) = open(&health) {
            news.send(News::Opened(queue)).ok()?;
            while !health.has_gone() {
                thread::sleep(PATIENCE);
            }
            notice = "the sound device has gone; playing on without it";
        }
        news.send(News::Silent(notice)).ok()?;
        thread::sleep(RETRY_AFTER);
    }
}

/// ALSA prints a screenful about each device that is not there, unless this thread collects it.
fn hush_library() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

fn open(health: &Arc<Health>) -> Result<(Stream, Queue)> {
    let device = cpal::default_host().default_output_device().context("no device")?;
    let default = device.default_output_config()?;
    let build = match default.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U8 => build::<u8>,
        other => bail!("samples of type {other}"),
    };
    let config = default.config();
    let buffer_size = BufferSize::Fixed(config.sample_rate / BLOCKS_PER_SECOND);
    build(&device, StreamConfig { buffer_size, ..config }, health)
        .or_else(|_| build(&device, config, health))
}

fn build<T: cpal::SizedSample + cpal::FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    health: &Arc<Health>,
) -> Result<(Stream, Queue)> {
    let (samples, queued) = RingBuffer::new(config.sample_rate as usize / 4);
    let mut reader = Reader { queued, last: 0.0, jump: 0.0, is_dry: true };
    let (filled, failed) = (Arc::clone(health), Arc::clone(health));
    let fill = move |block: &mut [T], _: &cpal::OutputCallbackInfo| {
        filled.note_block();
        for channels in block.chunks_mut(config.channels.into()) {
            channels.fill(T::from_sample(reader.next()));
        }
    };
    let mut trouble = Trouble::default();
    let fail = move |error: cpal::Error| {
        failed.note_error(trouble.is_fatal(error.kind(), Instant::now()));
        // A failing device is asked again at once, which would take a whole core.
        if error.kind() == ErrorKind::BackendError {
            thread::sleep(Duration::from_millis(1));
        }
    };
    let stream = device.build_output_stream(config, fill, fail, None)?;
    stream.play()?;
    Ok((stream, Queue { samples, sample_rate: config.sample_rate }))
}

/// What a stream's callbacks have seen. WASAPI gives one error for a lost device, of any kind, and
/// then never calls again; so an error that no block follows is fatal too.
#[derive(Default)]
struct Health {
    is_lost: AtomicBool,
    has_unanswered_error: AtomicBool,
    /// It had one at the last look as well.
    is_suspect: AtomicBool,
}

impl Health {
    fn note_block(&self) {
        self.has_unanswered_error.store(false, Ordering::Relaxed);
        self.is_suspect.store(false, Ordering::Relaxed);
    }

    fn note_error(&self, is_fatal: bool) {
        self.is_lost.fetch_or(is_fatal, Ordering::Relaxed);
        self.has_unanswered_error.store(true, Ordering::Relaxed);
    }

    /// To be asked once in each spell of [`PATIENCE`].
    fn has_gone(&self) -> bool {
        let is_silent = self.has_unanswered_error.load(Ordering::Relaxed);
        let was_silent = self.is_suspect.swap(is_silent, Ordering::Relaxed);
        self.is_lost.load(Ordering::Relaxed) || is_silent && was_silent
    }
}

/// When the current run of errors began, and when the last came. A sound server gives the same error
/// when it stumbles as when it has gone, and only time tells them apart.
#[derive(Default)]
struct Trouble(Option<(Instant, Instant)>);

impl Trouble {
    fn is_fatal(&mut self, kind: ErrorKind, now: Instant) -> bool {
        match kind {
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun => false,
            ErrorKind::BackendError => {
                let run = self.0.filter(|&(_, last)| now - last < PATIENCE / 5);
                let first = run.map_or(now, |(first, _)| first);
                self.0 = Some((first, now));
                now - first > PATIENCE
            }
            _ => true,
        }
    }
}

/// Takes samples from the queue. Where it runs dry or starts again, the jump would be a click, so
/// it is faded out instead.
struct Reader {
    queued: Consumer<f32>,
    last: f32,
    jump: f32,
    is_dry: bool,
}

impl Reader {
    fn next(&mut self) -> f32 {
        let sample = self.queued.pop().ok();
        if std::mem::replace(&mut self.is_dry, sample.is_none()) != self.is_dry {
            self.jump = self.last - sample.unwrap_or(0.0);
        }
        self.jump = if self.jump.abs() < 1e-6 { 0.0 } else { self.jump * FADE };
        self.last = sample.unwrap_or(0.0) + self.jump;
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_errors_that_do_not_let_up_mean_a_lost_device() {
        let is_lost = |gap: u64| {
            let (mut trouble, start) = (Trouble::default(), Instant::now());
            let mut times = (0..1000).map(|count| start + Duration::from_millis(count * gap));
            times.any(|now| trouble.is_fatal(ErrorKind::BackendError, now))
        };
        assert_eq!([1, 300].map(is_lost), [true, false]);
    }

    #[test]
    fn one_error_and_then_silence_means_a_lost_device() {
        let health = Health::default();
        health.note_error(false);
        assert!(!health.has_gone());
        health.note_block();
        health.note_error(false);
        assert_eq!([health.has_gone(), health.has_gone()], [false, true]);
    }

    #[test]
    fn running_dry_and_starting_again_make_no_click() {
        let (mut samples, queued) = RingBuffer::new(1000);
        let mut reader = Reader { queued, last: 0.0, jump: 0.0, is_dry: true };
        let mut heard = vec![0.0];
        for level in [0.2, -0.2] {
            (0..1000).for_each(|_| samples.push(level).unwrap());
            heard.extend((0..2000).map(|_| reader.next()));
        }
        assert!(heard.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.003));
        assert!(heard[1000] > 0.199 && heard[2000].abs() < 0.001 && heard[3000] < -0.199);
    }
}
