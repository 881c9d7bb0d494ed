//! The TED's two voices, turned into samples. Each is a 10-bit counter, clocked every four ticks,
//! that flips a square wave; the second can clock a noise register instead.
//!
//! The output only ever steps from level to level. Each step is laid down as a short, low-passed
//! pulse and the pulses are summed, so overtones too high for the sample rate never fold back.

use super::FrameLog;
use super::registers::{self as reg, HOLD_VOICES, NOISE_ON, VOICE_1_ON, VOICE_2_ON};
use std::f64::consts::{PI, TAU};

const TICKS_PER_COUNT: usize = 4;
/// A voice that does not oscillate drifts high after this long, which is 0.85 s.
const DRIFT_COUNTS: u32 = 188_428;

const CONTROL: usize = reg::SOUND_CONTROL as usize;
/// The registers with each voice's low eight and high two bits.
const FREQUENCY: [[u8; 2]; 2] =
    [[reg::VOICE_1_LOW, reg::BITMAP_BASE], [reg::VOICE_2_LOW, reg::VOICE_2_HIGH]];
/// The level of one voice at each volume. Volumes above 8 are the same as 8.
const WEIGHTS: [u8; 9] = [0, 6, 16, 26, 36, 46, 56, 66, 75];
/// Leaves headroom above both voices at full volume.
const FULL_SCALE: f32 = 300.0;

/// The length of a pulse in samples.
const TAPS: usize = 32;
/// How many places between two samples a pulse can start at.
const PHASES: usize = 512;
/// The pulses' cut-off, as a share of the sample rate.
const CUT_OFF: f64 = 0.41;
/// Below this many hertz the output fades, which takes out its DC.
const HIGH_PASS: f64 = 20.0;

#[derive(Clone, Copy)]
struct Voice {
    high: bool,
    /// Counts until the next flip.
    left: u16,
    /// For how many counts the period has been 1, at which the wave stands still.
    stalled: u32,
}

impl Voice {
    fn starting(period: u16) -> Self {
        Self { high: true, left: period, stalled: 0 }
    }

    /// Counts once, and says whether the wave flipped. A new period waits for the next flip.
    fn count(&mut self, period: u16) -> bool {
        self.left -= 1;
        if self.left > 0 {
            return false;
        }
        let flips = self.stalled == 0;
        self.left = period;
        self.stalled = if period == 1 { self.stalled.saturating_add(1) } else { 0 };
        self.high = self.high != flips || self.stalled > DRIFT_COUNTS;
        flips
    }
}

/// The sound half of the chip.
struct Generator {
    registers: [u8; reg::COUNT],
    voices: [Voice; 2],
    noise: u8,
}

impl Generator {
    fn period(&self, voice: usize) -> u16 {
        let [low, high] = FREQUENCY[voice].map(|register| self.registers[usize::from(register)]);
        match u16::from_le_bytes([low, high & reg::FREQUENCY_HIGH]) {
            1023 => 1024,
            value => 1023 - value,
        }
    }

    fn count(&mut self) {
        let periods = [self.period(0), self.period(1)];
        if self.registers[CONTROL] & HOLD_VOICES != 0 {
            self.voices = periods.map(Voice::starting);
            self.noise = 0xff;
            return;
        }
        self.voices[0].count(periods[0]);
        if self.voices[1].count(periods[1]) {
            let feedback = (self.noise & 0b1011_0010).count_ones() as u8 & 1;
            self.noise = self.noise << 1 | feedback;
        }
    }

    fn level(&self) -> u8 {
        let control = self.registers[CONTROL];
        let first = control & VOICE_1_ON != 0 && self.voices[0].high;
        let second = if control & VOICE_2_ON != 0 {
            self.voices[1].high
        } else {
            control & NOISE_ON != 0 && self.noise & 1 == 0
        };
        (u8::from(first) + u8::from(second)) * WEIGHTS[usize::from(control & reg::VOLUME).min(8)]
    }
}

/// Makes band-limited mono samples from what each frame wrote to the sound registers.
pub struct Synth {
    generator: Generator,
    level: u8,
    sample_rate: f64,
    pulses: Vec<[f32; TAPS]>,
    /// The pulses laid down so far, summed, from the next sample on.
    steps: Vec<f32>,
    /// How far past that sample the frame starts.
    start: f64,
    /// The part of a count that the last frame left over.
    spare_count: f64,
    output: f32,
}

impl Synth {
    pub fn new(sample_rate: u32) -> Self {
        Self {
            generator: Generator {
                registers: [0; reg::COUNT],
                voices: [Voice::starting(1); 2],
                noise: 0xff,
            },
            level: 0,
            sample_rate: sample_rate.into(),
            pulses: (0..PHASES).map(pulse).collect(),
            steps: Vec::new(),
            start: 0.0,
            spare_count: 0.0,
            output: 0.0,
        }
    }

    /// Appends one frame's sound, stretched to `length` frames with no change of pitch.
    pub fn render(&mut self, frame: &FrameLog, length: f64, samples: &mut Vec<f32>) {
        let ticks = usize::from(frame.standard.ticks_per_frame());
        let counts_per_second = frame.standard.ticks_per_second() / TICKS_PER_COUNT as f64;
        let samples_per_count = self.sample_rate / counts_per_second;
        // An NTSC frame ends half way through a count.
        let due = self.spare_count + ticks as f64 / TICKS_PER_COUNT as f64 * length;
        let counts = due as usize;
        self.spare_count = due.fract();
        let end = self.start + counts as f64 * samples_per_count;
        self.steps.resize(end as usize + TAPS, 0.0);
        self.generator.registers = frame.registers;
        let mut writes = frame.writes.iter().peekable();
        for count in 0..counts {
            let next_tick = (count + 1) * ticks / counts;
            while let Some(write) = writes.next_if(|write| usize::from(write.tick) < next_tick) {
                self.generator.registers[usize::from(write.register)] = write.value;
            }
            self.generator.count();
            self.step_to(self.generator.level(), self.start + count as f64 * samples_per_count);
        }
        self.start = end.fract();
        self.sum(end as usize, samples);
    }

    fn step_to(&mut self, level: u8, time: f64) {
        if level == self.level {
            return;
        }
        let height = (f32::from(level) - f32::from(self.level)) / FULL_SCALE;
        self.level = level;
        let pulse = &self.pulses[(time.fract() * PHASES as f64) as usize];
        for (step, share) in self.steps[time as usize..].iter_mut().zip(pulse) {
            *step += height * share;
        }
    }

    /// Turns the first `count` steps into samples. The sum leaks, which is the high-pass filter.
    fn sum(&mut self, count: usize, samples: &mut Vec<f32>) {
        let kept = (-TAU * HIGH_PASS / self.sample_rate).exp() as f32;
        for step in self.steps.drain(..count) {
            self.output = self.output * kept + step;
            samples.push(self.output);
        }
        // Left to decay, the sum would reach subnormal numbers, which are slow.
        if self.output.abs() < 1e-9 {
            self.output = 0.0;
        }
    }
}

/// A sinc under a Blackman window, `phase / PHASES` of a sample late, scaled to sum to 1.
fn pulse(phase: usize) -> [f32; TAPS] {
    let centre = (TAPS / 2 - 1) as f64 + (phase as f64 + 0.5) / PHASES as f64;
    let taps: [f64; TAPS] = std::array::from_fn(|tap| {
        let x = tap as f64 - centre;
        let angle = PI * x / (TAPS / 2) as f64;
        let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        window * (TAU * CUT_OFF * x).sin() / x
    });
    let sum: f64 = taps.iter().sum();
    taps.map(|tap| (tap / sum) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 48_000;

    /// The second second of voice 1 at a value, under a control byte, in frames of three lengths.
    fn note(value: u16, control: u8) -> Vec<f32> {
        let mut frame = FrameLog::default();
        [frame.registers[0x0e], frame.registers[0x12]] = value.to_le_bytes();
        frame.registers[CONTROL] = control;
        let (mut synth, mut samples) = (Synth::new(RATE), Vec::new());
        for length in [1.0, 0.7, 1.3].repeat(34) {
            synth.render(&frame, length, &mut samples);
        }
        samples[RATE as usize..][..RATE as usize].to_vec()
    }

    /// The amplitude of one frequency, under a Hann window.
    fn amplitude(samples: &[f32], hertz: f64) -> f64 {
        let length = samples.len() as f64;
        let part = |wave: fn(f64) -> f64| -> f64 {
            let terms = samples.iter().zip(0..).map(|(&sample, i)| {
                let window = 1.0 - (TAU * f64::from(i) / length).cos();
                f64::from(sample) * window * wave(TAU * hertz * f64::from(i) / f64::from(RATE))
            });
            terms.sum()
        };
        2.0 * part(f64::sin).hypot(part(f64::cos)) / length
    }

    #[test]
    fn a_note_has_its_pitch_and_no_dc() {
        let samples = note(771, VOICE_1_ON | 8);
        // A square wave's fundamental is 2 / pi of its height.
        assert!((amplitude(&samples, 110_840.5 / 252.0) - 0.25 * 2.0 / PI).abs() < 0.002);
        assert!(amplitude(&samples, 0.0) < 0.001);
    }

    #[test]
    fn overtones_above_half_the_sample_rate_do_not_fold_back() {
        let samples = note(1012, VOICE_1_ON | 8);
        let pitch = 110_840.5 / 11.0;
        for overtone in [3.0, 5.0, 7.0] {
            let alias = (overtone * pitch - f64::from(RATE)).abs();
            assert!(amplitude(&samples, alias) < amplitude(&samples, pitch) / 1000.0);
        }
    }

    #[test]
    fn a_stalled_or_held_voice_is_silent() {
        for samples in [note(1022, VOICE_1_ON | 8), note(771, HOLD_VOICES | VOICE_1_ON | 8)] {
            assert!(samples.iter().all(|sample| sample.abs() < 1e-4));
        }
    }

    #[test]
    fn noise_follows_the_chips_sequence() {
        let mut generator = Synth::new(RATE).generator;
        // A period of 2 counts.
        (generator.registers[0x0f], generator.registers[0x10]) = (0xfd, 3);
        let mut next_bit = || {
            generator.count();
            generator.count();
            char::from(b'0' + (generator.noise & 1))
        };
        let bits: String = (0..255 + 16).map(|_| next_bit()).collect();
        assert_eq!([&bits[..16], &bits[255..]], ["0011011110111010"; 2]);
    }
}
