//! A whole front end, on the public API alone: `cargo run --example front_end game.bas`.
//!
//! It runs a listing at the real pace and shows the screen as text, with a meter for the sound.
//! Lines that you type go to the machine's keyboard, except `/save` and `/back`, which keep a
//! state and return to it.

use std::error::Error;
use std::sync::mpsc::{self, TryRecvError};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use plus4::{Audio, Machine, Model, Program, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give the path of a listing")?;
    let mut machine = Machine::new(Model::Plus4);
    machine.load(&Program::from_listing(&fs::read_to_string(path)?)?)?;

    let (sender, typed) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    });

    let (mut audio, mut saved) = (Audio::new(48_000), machine.save_state());
    let (mut due, mut shown) = (Instant::now(), String::new());
    loop {
        let status = machine.run_frame();
        let peak = audio.samples(&machine).iter().fold(0.0_f32, |peak, &it| peak.max(it));
        let screen = machine.screen_text() + &"♪".repeat((peak * 20.0) as usize);
        if screen != shown {
            println!("\x1b[H\x1b[J{screen}");
            shown = screen;
        }
        match typed.try_recv().as_deref() {
            Ok("/save") => saved = machine.save_state(),
            Ok("/back") => machine = Machine::restore(&saved)?,
            Ok(line) => machine.type_keys(&format!("{line}{{return}}"))?,
            Err(TryRecvError::Disconnected) if status != Status::Running => return Ok(()),
            Err(_) => {}
        }
        due += Duration::from_secs_f64(1.0 / machine.frames_per_second());
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}
