//! X11, where minifb's keys already follow the layout.

use anyhow::Result;
use minifb::Key;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask,
};

use crate::play::Modifiers;

const USUAL_DPI: f64 = 96.0;
/// In a `_NET_WM_STATE` message: turn the state on or off, at an application's wish.
const TOGGLE: u32 = 2;
const FROM_APPLICATION: u32 = 1;

/// Desktops publish their scale as the resource `Xft.dpi`.
pub fn density() -> f64 {
    let dpi = || {
        let resources =
            x11rb::resource_manager::new_from_default(&x11rb::connect(None).ok()?.0).ok()?;
        resources.get_value::<f64>("Xft.dpi", "").ok()?
    };
    dpi().unwrap_or(USUAL_DPI) / USUAL_DPI
}

/// Where the window was before it filled a screen that has no window manager.
#[derive(Default)]
pub struct Frame(Option<ConfigureWindowAux>);

impl Frame {
    pub fn toggle_full_screen(&mut self, window: &minifb::Window) -> Result<()> {
        let (server, screen) = x11rb::connect(None)?;
        let (screen, id) = (&server.setup().roots[screen], window.get_window_handle() as u32);
        let atom =
            |name: &str| anyhow::Ok(server.intern_atom(false, name.as_bytes())?.reply()?.atom);
        let check = atom("_NET_SUPPORTING_WM_CHECK")?;
        if server
            .get_property(false, screen.root, check, AtomEnum::WINDOW, 0, 1)?
            .reply()?
            .value_len
            > 0
        {
            let wish = [TOGGLE, atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
            let message = ClientMessageEvent::new(32, id, atom("_NET_WM_STATE")?, wish);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            return Ok(server.send_event(false, screen.root, manager, message)?.check()?);
        }
        let area = |x: i16, y: i16, width: u16, height: u16| {
            let corner = ConfigureWindowAux::new().x(i32::from(x)).y(i32::from(y));
            corner.width(u32::from(width)).height(u32::from(height))
        };
        let now = server.get_geometry(id)?.reply()?;
        let wanted = self.0.take().unwrap_or_else(|| {
            self.0 = Some(area(now.x, now.y, now.width, now.height));
            area(0, 0, screen.width_in_pixels, screen.height_in_pixels)
        });
        Ok(server.configure_window(id, &wanted)?.check()?)
    }
}

pub fn is_active(window: &mut minifb::Window) -> bool {
    window.is_active()
}

pub fn held(seen: Modifiers) -> Modifiers {
    seen
}

/// minifb numbers the digits and then the letters from 0, as base 36 does.
pub fn label(key: Key) -> Option<char> {
    char::from_digit(key as u32, 36)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minifb_numbers_its_letters_as_this_file_expects() {
        let labels = [Key::Key0, Key::Key9, Key::A, Key::Z, Key::F1].map(label);
        assert_eq!(labels, [Some('0'), Some('9'), Some('a'), Some('z'), None]);
    }
}
