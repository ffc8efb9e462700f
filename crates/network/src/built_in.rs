//! The model of the bot `cnn`. `docs/learning.md` has the command that remakes it.
//!
//! It is part of the program, except in WebAssembly, where a page fetches it only when it is needed.

use std::io;
use std::sync::OnceLock;

use gridwise_map::{Error, ErrorKind, Result};

/// The kind of error that `cnn` gives until its model is [provided](provide).
pub const MISSING: ErrorKind = ErrorKind::Io(io::ErrorKind::NotConnected);

static PROVIDED: OnceLock<Vec<u8>> = OnceLock::new();

/// Hands over the bytes of `cnn.onnx`, where the program has none. A second call does nothing.
pub fn provide(model: Vec<u8>) {
    PROVIDED.get_or_init(|| model);
}

/// The bytes of `cnn.onnx`.
pub fn model() -> Result<&'static [u8]> {
    if cfg!(not(target_family = "wasm")) {
        return Ok(include_bytes!("cnn.onnx"));
    }
    let missing = || Error::of_kind(MISSING, "`cnn` needs its model: first await loadNetwork()");
    PROVIDED.get().map(Vec::as_slice).ok_or_else(missing)
}
