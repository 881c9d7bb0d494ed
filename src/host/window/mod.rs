//! The window: the picture, as large as fits, in a margin of the border's colour.

mod keyboard;
mod scale;
mod system;

use anyhow::{Context, Result, anyhow};
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::clipboard::Clipboard;
use super::console::Console;
use crate::formats::diagnostic::printable;
use crate::play::{Canvas, Command, Input, Session};
use crate::ted::Picture;
use keyboard::Keyboard;

/// On a display of the usual density.
const USUAL_SCALE: f64 = 2.0;
/// minifb does not say when the window is uncovered, so even a still picture is sent this often.
const REFRESH_FRAMES: u32 = 12;

pub struct Window {
    window: minifb::Window,
    frame: system::Frame,
    keyboard: Keyboard,
    clipboard: Clipboard,
    pointer: Option<Input>,
    had_focus: bool,
    title: String,
    /// What is on show, the window's size at the time, and for how many frames.
    shown: (Canvas, (usize, usize)),
    still_frames: u32,
    buffer: Vec<u32>,
}

impl Window {
    pub fn open(name: Option<&str>, scale: Option<u8>) -> Result<Self> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::Center, ..Default::default() };
        let usual = (USUAL_SCALE * system::density().clamp(1.0, 4.0)) as u8;
        let scale = usize::from(scale.unwrap_or(usual));
        let (title, width, height) = (title(name), Picture::WIDTH * scale, Picture::HEIGHT * scale);
        let mut window = minifb::Window::new(&title, width, height, options).map_err(|error| {
            anyhow!(
                "there is no display to open a window on ({error})\n\
                 use --headless to run without one, or --terminal to play in this terminal"
            )
        })?;
        // Its own pacing drifts.
        window.set_target_fps(0);
        let keyboard = Keyboard::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        let (frame, clipboard, pointer, had_focus, shown, still_frames, buffer) =
            Default::default();
        Ok(Self {
            window,
            frame,
            keyboard,
            clipboard,
            pointer,
            had_focus,
            title,
            shown,
            still_frames,
            buffer,
        })
    }

    fn pointer(&self) -> Option<Input> {
        let (x, y) = self.window.get_unscaled_mouse_pos(MouseMode::Pass)?;
        let size = self.window.get_size();
        let in_picture = |at: f32, side: usize, picture: usize| {
            (at - side as f32 / 2.0) / scale::factor(size) as f32 + picture as f32 / 2.0
        };
        let (x, y) =
            (in_picture(x, size.0, Picture::WIDTH), in_picture(y, size.1, Picture::HEIGHT));
        Some(Input::Pointer { x, y, is_down: self.window.get_mouse_down(MouseButton::Left) })
    }
}

impl Console for Window {
    fn inputs(&mut self) -> Vec<Input> {
        self.window.update();
        let mut inputs = self.keyboard.inputs();
        // With no window manager the window never has the focus, but still gets keys.
        let has_focus = system::is_active(&mut self.window);
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.keyboard.forget();
            inputs.push(Input::FocusLost);
        }
        let pointer = self.pointer();
        if pointer != self.pointer {
            inputs.extend(pointer.clone());
            self.pointer = pointer;
        }
        if !self.window.is_open() {
            inputs.push(Input::Command(Command::Quit));
        }
        inputs
    }

    fn show(&mut self, session: &Session) -> Result<()> {
        let title = title(session.name());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let size = self.window.get_size();
        // A minimised window has no size on Windows.
        if size.0 == 0 || size.1 == 0 {
            return Ok(());
        }
        let factor = scale::factor(size);
        let room = |side: usize| (side as f64 / factor + 1e-9) as usize;
        let wanted = (session.canvas(Some((room(size.0), room(size.1)))), size);
        self.still_frames += 1;
        if wanted == self.shown && self.still_frames < REFRESH_FRAMES {
            return Ok(());
        }
        (self.shown, self.still_frames) = (wanted, 0);
        scale::enlarge(&self.shown.0, factor, size, &mut self.buffer);
        self.window.update_with_buffer(&self.buffer, size.0, size.1).context("cannot draw")
    }

    fn log(&mut self, message: &str) {
        crate::host::process::tell(message);
    }

    fn copy(&mut self, text: &str) -> Result<()> {
        self.clipboard.copy(text)
    }

    fn pasted(&mut self) -> Result<String> {
        self.clipboard.text()
    }

    fn toggle_full_screen(&mut self) -> Result<()> {
        self.frame.toggle_full_screen(&self.window).context("cannot change to or from full screen")
    }
}

fn title(name: Option<&str>) -> String {
    name.map_or("plus4".into(), |name| format!("{} - plus4", printable(name)))
}
