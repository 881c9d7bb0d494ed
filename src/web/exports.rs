//! The two functions that the WebAssembly module exports. The page writes a message into the room
//! that the first makes, and reads the reply from where the second says.

// Only for `no_mangle`: the buffers are ordinary vectors.
#![allow(unsafe_code)]

use std::cell::RefCell;

use super::Core;
#[cfg(not(feature = "studio"))]
use super::PlayerCore as Chosen;
#[cfg(feature = "studio")]
use super::StudioCore as Chosen;

thread_local! {
    static CORE: RefCell<Chosen> = RefCell::default();
    /// The message, and then its reply.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn make_room(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = CORE.with_borrow_mut(|core| core.answer(buffer));
        buffer.as_ptr()
    })
}
