//! What minifb lacks or gets wrong, asked of each system. Each has the same few functions:
//!
//! - `density()`: the display's pixels to one of a usual display. It is called before the window opens.
//! - `Frame::toggle_full_screen(window)`
//! - `is_active(window)`: whether it has the focus
//! - `held(seen)`: the modifiers at the key event being handled, given those that minifb has reported
//! - `label(key)`: the letter or digit on that key, in the user's layout

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod this;

pub use this::{Frame, density, held, is_active, label};
