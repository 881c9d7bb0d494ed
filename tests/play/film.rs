//! `--wav` and `--gif`.

use super::{Folder, TONE, pitch};

fn wav(listing: &str, limit: &str) -> Vec<f32> {
    let folder = Folder::with(listing);
    folder.stdout(&format!("game.bas --headless --wav game.wav {limit}"));
    let mut reader = hound::WavReader::open(folder.path("game.wav")).unwrap();
    reader.samples::<i16>().map(|sample| f32::from(sample.unwrap())).collect()
}

#[test]
fn a_wav_has_the_runs_pitch_and_length() {
    let samples = wav(TONE.0, "--frames 100");
    assert!((pitch(&samples) - TONE.1).abs() < 0.05);
    assert!((samples.len() as f64 / 48_000.0 - 100.0 / 49.86).abs() < 0.001);
}

#[test]
fn a_wav_has_the_whole_of_the_last_note() {
    let seconds = wav("1 vol 8:sound 1,770,50", "").len() as f64 / 48_000.0;
    assert!((1.0..1.1).contains(&seconds), "{seconds}");
}

#[test]
fn a_gif_has_each_picture_for_as_long_as_it_showed() {
    let folder = Folder::with("1 for c=2 to 4:poke 65305,c:t=ti:do:loop until ti>=t+60:next");
    folder.stdout("game.bas --headless --gif game.gif");
    let bytes = folder.read("game.gif");
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
    let stills: Vec<_> = frames.filter(|frame| frame.delay > 10).collect();
    assert_eq!(stills.iter().map(|still| still.buffer[0]).collect::<Vec<_>>(), [2, 3, 4]);
    assert!(stills.iter().all(|still| still.delay.abs_diff(100) <= 6));
}
