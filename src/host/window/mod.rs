//! The window: the picture at a whole multiple of its size, in a margin of the border's colour.

mod caption;
mod keyboard;

use anyhow::{Context, Result, anyhow};
use minifb::{ScaleMode, WindowOptions};

use super::play::Console;
use super::play::keys::{Hotkey, Input};
use crate::machine::Machine;
use crate::ted::Picture;
use keyboard::Keyboard;

const FIRST_SCALE: usize = 2;
/// minifb does not say when the window is uncovered, so even a still picture is sent this often.
const REFRESH_FRAMES: u32 = 12;

pub struct Window {
    window: minifb::Window,
    keyboard: Keyboard,
    had_focus: bool,
    /// The colours on show, the window's size at the time, and for how many frames.
    shown: (Vec<u8>, (usize, usize)),
    still_frames: u32,
    buffer: Vec<u32>,
}

impl Window {
    pub fn open(title: &str) -> Result<Self> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::Center, ..Default::default() };
        let [width, height] = [Picture::WIDTH, Picture::HEIGHT].map(|side| side * FIRST_SCALE);
        let mut window = minifb::Window::new(title, width, height, options).map_err(|error| {
            anyhow!(
                "there is no display to open a window on ({error})\n\
                 use --headless to run without one, or --terminal to play in this terminal"
            )
        })?;
        // Its own pacing drifts.
        window.set_target_fps(0);
        let keyboard = Keyboard::attach(&mut window);
        let (shown, buffer) = Default::default();
        Ok(Self { window, keyboard, had_focus: false, shown, still_frames: 0, buffer })
    }
}

impl Console for Window {
    fn inputs(&mut self) -> Vec<Input> {
        self.window.update();
        let mut inputs = self.keyboard.inputs();
        // With no window manager the window never has the focus, but still gets keys.
        if std::mem::replace(&mut self.had_focus, self.window.is_active()) && !self.had_focus {
            self.keyboard.forget();
            inputs.push(Input::FocusLost);
        }
        if !self.window.is_open() {
            inputs.push(Input::Hotkey(Hotkey::Quit));
        }
        inputs
    }

    fn show(&mut self, machine: &Machine, notice: &str) -> Result<()> {
        let mut colours = machine.picture().pixels().to_vec();
        let [red, green, blue] = Picture::rgb(colours[0]);
        caption::draw(&mut colours, notice);
        let wanted = (colours, self.window.get_size());
        self.still_frames += 1;
        if wanted == self.shown && self.still_frames < REFRESH_FRAMES {
            return Ok(());
        }
        (self.shown, self.still_frames) = (wanted, 0);
        let (colours, (width, height)) = &self.shown;
        let scale = (width / Picture::WIDTH).min(height / Picture::HEIGHT).max(1);
        enlarge(colours, scale, &mut self.buffer);
        self.window.set_background_color(red, green, blue);
        let (width, height) = (Picture::WIDTH * scale, Picture::HEIGHT * scale);
        self.window.update_with_buffer(&self.buffer, width, height).context("cannot draw")
    }

    fn log(&mut self, message: &str) {
        crate::host::process::tell(message);
    }
}

fn enlarge(colours: &[u8], scale: usize, buffer: &mut Vec<u32>) {
    let width = Picture::WIDTH * scale;
    buffer.resize(colours.len() * scale * scale, 0);
    for (row, band) in colours.chunks(Picture::WIDTH).zip(buffer.chunks_mut(width * scale)) {
        for (&colour, run) in row.iter().zip(band.chunks_mut(scale)) {
            let [red, green, blue] = Picture::rgb(colour);
            run.fill(u32::from_be_bytes([0, red, green, blue]));
        }
        (1..scale).for_each(|copy| band.copy_within(..width, copy * width));
    }
}
