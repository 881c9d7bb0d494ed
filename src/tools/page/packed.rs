//! Bytes as text that is safe in a link or a browser's store: deflated, with zlib's checksum, in
//! base 64, after a version and a point.

use base64::prelude::*;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

const VERSION: u32 = 1;
const LEVEL: u8 = 6;
/// The largest disk image is smaller, and so is any program that a Plus/4 can hold, with comments.
pub const MOST_BYTES: usize = 1 << 20;
pub const TOO_BIG: &str = "it holds over 1 MiB, far more than a Plus/4 does";
const DAMAGED: &str = "it is damaged or cut short";

pub fn pack(bytes: &[u8]) -> String {
    format!("v{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, LEVEL)))
}

pub fn unpack(text: &str) -> Result<Vec<u8>, &'static str> {
    let (version, body) =
        text.strip_prefix('v').and_then(|it| it.split_once('.')).ok_or(DAMAGED)?;
    match version.parse() {
        Ok(VERSION) if body.len() > 2 * MOST_BYTES => return Err(TOO_BIG),
        Ok(VERSION) => {}
        Ok(VERSION..) => return Err("it was made by a newer plus4"),
        _ => return Err(DAMAGED),
    }
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(body).map_err(|_| DAMAGED)?;
    decompress_to_vec_zlib_with_limit(&deflated, MOST_BYTES)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { TOO_BIG } else { DAMAGED })
}
