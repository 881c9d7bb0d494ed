//! The sound device, looked after by a thread of its own because opening and closing it can block.

use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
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

/// Ends when nobody listens any more, or at once if there is no device to begin with.
fn look_after_device(news: &Sender<News>) -> Option<()> {
    hush_library();
    let mut notice = None;
    loop {
        let (lost, is_lost) = sync_channel(1);
        match open(&lost) {
            Ok((_stream, queue)) => {
                news.send(News::Opened(queue)).ok()?;
                is_lost.recv().ok()?;
                notice = Some("the sound device has gone; playing on without it");
            }
            Err(_) if notice.is_some() => {}
            Err(_) => {
                return news.send(News::Silent("no sound device; playing without sound")).ok();
            }
        }
        news.send(News::Silent(notice?)).ok()?;
        thread::sleep(RETRY_AFTER);
    }
}

/// ALSA prints a screenful about each device that is not there, unless this thread collects it.
fn hush_library() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

fn open(lost: &SyncSender<()>) -> Result<(Stream, Queue)> {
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
    build(&device, StreamConfig { buffer_size, ..config }, lost.clone())
        .or_else(|_| build(&device, config, lost.clone()))
}

fn build<T: cpal::SizedSample + cpal::FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    lost: SyncSender<()>,
) -> Result<(Stream, Queue)> {
    let (samples, queued) = RingBuffer::new(config.sample_rate as usize / 4);
    let mut reader = Reader { queued, last: 0.0, jump: 0.0, is_dry: true };
    let fill = move |block: &mut [T], _: &cpal::OutputCallbackInfo| {
        for channels in block.chunks_mut(config.channels.into()) {
            channels.fill(T::from_sample(reader.next()));
        }
    };
    let mut trouble = Trouble::default();
    let fail = move |error: cpal::Error| {
        if trouble.is_fatal(error.kind(), Instant::now()) {
            let _ = lost.try_send(());
        }
        // A failing device is asked again at once, which would take a whole core.
        if error.kind() == ErrorKind::BackendError {
            thread::sleep(Duration::from_millis(1));
        }
    };
    let stream = device.build_output_stream(config, fill, fail, None)?;
    stream.play()?;
    Ok((stream, Queue { samples, sample_rate: config.sample_rate }))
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
