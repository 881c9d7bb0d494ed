//! What a session asks of its front end, which alone has files, a clipboard and a window.

use std::path::PathBuf;

use super::games::Game;
use super::input::Command;
use crate::formats::Program;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// One that the session cannot carry out itself, such as Quit, Paste or FullScreen.
    Command(Command),
    /// Put this where it can still be read when its notice has gone.
    Log(String),
    Play(&'static Game),
    /// Run a file, or list a folder.
    Open(PathBuf),
    /// The lines that would be lost if plus4 ended now, or `None` once there are none.
    KeepDraft(Option<Program>),
    /// Those lines have left the machine's memory unsaved. Keep them, and begin another draft.
    SetDraftAside,
    RestoreDraft(PathBuf),
    DiscardDraft(PathBuf),
}
