//! Windows, where minifb never reports Alt, and names a key for what a US keyboard has in its place.

#![allow(unsafe_code, reason = "the system's calls have no safe binding in windows-sys")]

use anyhow::{Result, ensure};
use minifb::Key;
use windows_sys::Win32::Foundation::RECT;
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, GetDpiForSystem, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyState, MAPVK_VSC_TO_VK, MapVirtualKeyW, VIRTUAL_KEY, VK_CONTROL, VK_LMENU, VK_RMENU,
    VK_SHIFT,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetWindowLongW, GetWindowRect, SWP_FRAMECHANGED, SetWindowLongW, SetWindowPos,
    USER_DEFAULT_SCREEN_DPI, WS_OVERLAPPEDWINDOW,
};

use crate::play::Modifiers;

/// The rows of the keyboard, each with the scan code of its first key.
#[rustfmt::skip]
const ROWS: [(u32, &[Key]); 4] = {
    use Key::*;
    [
        (0x02, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
        (0x10, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
        (0x1E, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote]),
        (0x2B, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    ]
};

/// Unless it is told that plus4 minds the density, Windows stretches the window and blurs it.
pub fn density() -> f64 {
    // SAFETY: neither call takes a pointer to memory.
    let dpi = unsafe {
        SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
        GetDpiForSystem()
    };
    f64::from(dpi) / f64::from(USER_DEFAULT_SCREEN_DPI)
}

/// The window's style and place before it filled the screen.
#[derive(Default)]
pub struct Frame(Option<(i32, RECT)>);

impl Frame {
    pub fn toggle_full_screen(&mut self, window: &minifb::Window) -> Result<()> {
        let (handle, mut now) = (window.get_window_handle(), RECT::default());
        let mut monitor =
            MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: the handle is that of an open window of this thread, and the pointers are to locals.
        unsafe {
            let nearest = MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST);
            let is_known =
                GetWindowRect(handle, &mut now) != 0 && GetMonitorInfoW(nearest, &mut monitor) != 0;
            ensure!(is_known, "the screen's size is not known");
            let style = GetWindowLongW(handle, GWL_STYLE);
            let (style, RECT { left, top, right, bottom }) = self.0.take().unwrap_or_else(|| {
                self.0 = Some((style, now));
                (style & !(WS_OVERLAPPEDWINDOW as i32), monitor.rcMonitor)
            });
            SetWindowLongW(handle, GWL_STYLE, style);
            SetWindowPos(
                handle,
                std::ptr::null_mut(),
                left,
                top,
                right - left,
                bottom - top,
                SWP_FRAMECHANGED,
            );
        }
        Ok(())
    }
}

pub fn is_active(window: &mut minifb::Window) -> bool {
    window.is_active()
}

/// AltGr is the right Alt with a Ctrl that nobody pressed, and Ctrl with the left Alt does the same.
pub fn held(_seen: Modifiers) -> Modifiers {
    // SAFETY: it takes any number. It answers for the message being handled, not for this instant.
    let is_down = |key: VIRTUAL_KEY| unsafe { GetKeyState(key.into()) } < 0;
    let (ctrl, alt) = (is_down(VK_CONTROL), is_down(VK_LMENU));
    let is_alt_gr = is_down(VK_RMENU) || ctrl && alt;
    Modifiers { shift: is_down(VK_SHIFT), ctrl: ctrl && !is_alt_gr, alt: alt && !is_alt_gr }
}

/// The virtual key of a letter or digit is its character.
pub fn label(key: Key) -> Option<char> {
    let in_row = |&(first, keys): &(u32, &[Key])| {
        (first..).zip(keys).find(|(_, it)| **it == key).map(|it| it.0)
    };
    let scan_code = ROWS.iter().find_map(in_row)?;
    // SAFETY: it takes any numbers.
    let virtual_key = unsafe { MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK) };
    let label =
        char::from_u32(virtual_key).filter(|it| it.is_ascii_digit() || it.is_ascii_uppercase());
    label.map(|label| label.to_ascii_lowercase())
}
