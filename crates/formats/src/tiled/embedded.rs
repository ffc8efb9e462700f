//! Images that lie within a `.tmx` file. In memory each is a data URL in place of a path.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::{Error, Result};

pub(super) struct Image<'a> {
    /// The ending that its file would have, such as `png`.
    pub(super) format: &'a str,
    pub(super) base64: &'a str,
}

impl<'a> Image<'a> {
    pub(super) fn parse(url: &'a str) -> Option<Self> {
        let (format, base64) = url.strip_prefix("data:image/")?.split_once(";base64,")?;
        let is_ending = format.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_ending.then_some(Self { format, base64 })
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        let damaged = |error| Error::new(format!("an embedded image is damaged: {error}"));
        BASE64_STANDARD.decode(self.base64).map_err(damaged)
    }
}

impl fmt::Display for Image<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "data:image/{};base64,{}", self.format, self.base64)
    }
}
