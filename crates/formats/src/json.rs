//! JSON that is held whole, where each value takes many times its bytes.

use serde_json::Value;

use crate::{Error, Result, limits};

/// Parses [decoded](crate::text::decode) text. The parser itself limits the nesting.
pub fn parse(text: &str) -> Result<Value> {
    limits::VALUES.check_marks(text.as_bytes(), b",")?;
    limits::OBJECTS.check_marks(text.as_bytes(), b"{[")?;
    serde_json::from_str(text).map_err(|error| match error.to_string().starts_with("recursion") {
        true => Error::new("it reaches the limit of 128 levels of nesting").at_line(error.line()),
        false => error.into(),
    })
}
