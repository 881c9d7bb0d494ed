//! What the window and the terminal have in common.

use anyhow::Result;

use crate::play::{Input, Session};

/// A screen and a keyboard.
pub trait Console {
    /// What the user has done since the last call. It never waits.
    fn inputs(&mut self) -> Vec<Input>;

    fn show(&mut self, session: &Session) -> Result<()>;

    /// Puts a message where it can still be read when its notice has gone.
    fn log(&mut self, message: &str);

    /// Puts text on the user's clipboard.
    fn copy(&mut self, text: &str) -> Result<()>;

    /// The text on the user's clipboard.
    fn pasted(&mut self) -> Result<String>;

    /// Only a window is asked to.
    fn toggle_full_screen(&mut self) -> Result<()> {
        Ok(())
    }
}
