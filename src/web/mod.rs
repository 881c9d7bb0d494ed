//! The cores of the web pages, which answer the calls that `web/src/core/protocol.ts` describes.
//! Each is built as WebAssembly, with the feature `player` or `studio`. The binary has both too, so
//! that tests can compare the committed builds with the source.
//!
//! A message is the length of some JSON, that JSON, and an attachment of bytes.

mod console;
#[cfg(all(target_arch = "wasm32", feature = "player"))]
mod exports;
mod player;
#[cfg(any(not(target_arch = "wasm32"), feature = "studio"))]
mod studio;

pub use player::PlayerCore;
#[cfg(not(target_arch = "wasm32"))]
pub use studio::page::{is_studio_page, studio_page};
#[cfg(any(not(target_arch = "wasm32"), feature = "studio"))]
pub use studio::{StudioCore, editable_text};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Core: Default {
    type Call: DeserializeOwned;

    fn obey(&mut self, call: Self::Call, attachment: &[u8]) -> Answer;

    /// The reply to a message, with its own length before it.
    fn answer(&mut self, message: &[u8]) -> Vec<u8> {
        let answer = split(message).and_then(|(call, attachment)| self.obey(call, attachment));
        let Reply { json, attachment } = answer.unwrap_or_else(|refusal| Reply {
            json: serde_json::to_vec(&Err::<(), _>(refusal)).unwrap_or_default(),
            attachment: Vec::new(),
        });
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let whole = size_of::<u32>() + json.len() + attachment.len();
        [&length(whole)[..], &length(json.len()), &json, &attachment].concat()
    }
}

pub struct Reply {
    json: Vec<u8>,
    attachment: Vec<u8>,
}

/// A refusal is in words for the user.
type Answer = Result<Reply, String>;

fn split<Call: DeserializeOwned>(message: &[u8]) -> Result<(Call, &[u8]), String> {
    let parts = message
        .split_first_chunk()
        .and_then(|(&length, rest)| rest.split_at_checked(u32::from_le_bytes(length) as usize));
    let (json, attachment) = parts.ok_or("the message is cut short")?;
    Ok((serde_json::from_slice(json).map_err(|error| error.to_string())?, attachment))
}

fn reply(value: impl Serialize) -> Answer {
    reply_with(value, Vec::new())
}

fn reply_with(value: impl Serialize, attachment: Vec<u8>) -> Answer {
    let json = serde_json::to_vec(&Ok::<_, ()>(value)).map_err(|error| error.to_string())?;
    Ok(Reply { json, attachment })
}
