//! macOS, where minifb names a key for what a US keyboard has in its place.

use anyhow::{Context, Result};
use minifb::Key;
use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSEventType, NSWindowCollectionBehavior};

use crate::play::Modifiers;

/// A window is measured in points, and minifb enlarges its picture to the pixels without smoothing.
pub fn density() -> f64 {
    1.0
}

/// The system remembers where the window was.
#[derive(Default)]
pub struct Frame(());

impl Frame {
    pub fn toggle_full_screen(&mut self, _window: &minifb::Window) -> Result<()> {
        let windows =
            MainThreadMarker::new().map(|main| NSApplication::sharedApplication(main).windows());
        let window =
            windows.and_then(|all| all.to_vec().into_iter().find(|it| it.canBecomeMainWindow()));
        let window = window.context("the window cannot be found")?;
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        window.toggleFullScreen(None);
        Ok(())
    }
}

/// minifb's answer is the wrong way round, and does not change when the focus goes.
pub fn is_active(_window: &mut minifb::Window) -> bool {
    MainThreadMarker::new().is_some_and(|main| NSApplication::sharedApplication(main).isActive())
}

pub fn held(seen: Modifiers) -> Modifiers {
    seen
}

/// Digits go by their place, since AZERTY has them there with Shift.
pub fn label(key: Key) -> Option<char> {
    let typed = || {
        let event = NSApplication::sharedApplication(MainThreadMarker::new()?).currentEvent()?;
        // Asking any other kind of event for its characters raises an exception.
        let event = Some(event).filter(|event| event.r#type() == NSEventType::KeyDown)?;
        event.charactersIgnoringModifiers()?.to_string().to_lowercase().chars().next()
    };
    char::from_digit(key as u32, 10).or_else(|| typed().filter(char::is_ascii_alphabetic))
}
