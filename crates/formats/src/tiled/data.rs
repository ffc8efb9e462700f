//! The global tile ids of a layer or a chunk, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read};
use gridwise_map::tiled::json::field;
use serde_json::Value as Json;

use crate::text::quoted;
use crate::{Error, Result};

/// The `count` ids in the `data` of `holder`, which is `layer` or one of its chunks.
pub(super) fn decode(holder: &Json, layer: &Json, count: usize) -> Result<Vec<u32>> {
    let ids = match holder["data"].as_str() {
        Some(text) => {
            let bytes = unpack(text, layer["compression"].as_str().unwrap_or_default(), 4 * count)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        None => field::<Vec<u32>>(holder, "data")?,
    };
    match ids.len() {
        found if found < count => {
            Err(Error::new(format!("it has {found} tiles for {count} cells")))
        }
        found if found > count => {
            Err(Error::new(format!("it has more tiles than its {count} cells")))
        }
        _ => Ok(ids),
    }
}

/// Unpacks little more than `length` bytes, whatever the data claims.
fn unpack(text: &str, compression: &str, length: usize) -> Result<Vec<u8>> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = packed.map_err(|error| Error::new(format!("its Base64 is damaged: {error}")))?;
    let damaged = |error| Error::new(format!("its {compression} data is damaged: {error}"));
    let source: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(crate::zstd::decoder(&packed).map_err(damaged)?),
        other => return Err(Error::new(format!("{} is not zlib, gzip or zstd", quoted(other)))),
    };
    let mut bytes = Vec::with_capacity(length + 4);
    source.take(length as u64 + 4).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

/// The `data` for `ids`, in the encoding that `layer` names.
pub(super) fn encode(ids: &[u32], layer: &Json) -> Json {
    if layer["encoding"] != "base64" {
        return ids.into();
    }
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    let written = match layer["compression"].as_str() {
        Some("zlib") => read::ZlibEncoder::new(&bytes[..], Compression::default())
            .read_to_end(&mut packed)
            .map(drop),
        Some("gzip") => read::GzEncoder::new(&bytes[..], Compression::default())
            .read_to_end(&mut packed)
            .map(drop),
        Some("zstd") => return BASE64_STANDARD.encode(crate::zstd::compress(&bytes, 0)).into(),
        _ => return BASE64_STANDARD.encode(bytes).into(),
    };
    written.expect("packing from memory to memory does not fail");
    BASE64_STANDARD.encode(packed).into()
}
