//! The answer to a request that gets no result: a status, and `{"error": "the reason"}`.
//!
//! Where options would mend it, `cause` is the reason without them, and `hints` lists them as data,
//! for a page to name its own controls. `gave_up` says that the work met a limit.

use std::fmt::Display;

use gridwise_api::{Error, ErrorKind};
use gridwise_network::built_in;
use http::StatusCode;
use serde_json::{Value as Json, json};

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal(StatusCode, Json);

impl Refusal {
    pub(crate) fn new(status: StatusCode, reason: impl Display) -> Self {
        Self(status, json!({ "error": reason.to_string() }))
    }

    pub(crate) fn bad(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub(crate) fn into_parts(self) -> (StatusCode, Vec<u8>) {
        (self.0, self.1.to_string().into_bytes())
    }

    pub(crate) fn missing(reason: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, reason)
    }

    pub(crate) fn too_large(reason: impl Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, format!("{reason}: use the command line for more"))
    }
}

/// The engines and the readers fail only for what the request says.
impl<E: std::error::Error + 'static> From<E> for Refusal {
    fn from(error: E) -> Self {
        let Some(known) = (&error as &dyn std::error::Error).downcast_ref::<Error>() else {
            return Self::bad(error);
        };
        // A worker then fetches the model, and asks again.
        if known.kind() == built_in::MISSING {
            return Self::new(StatusCode::FAILED_DEPENDENCY, known);
        }
        if known.kind() == ErrorKind::TooLarge {
            return Self::too_large(known);
        }
        let (Self(status, mut body), message) = (Self::bad(known), known.message());
        if !message.hints.is_empty() {
            let place = known.to_string().replace(&message.to_string(), "");
            (body["cause"], body["hints"]) = (json!(place + &message.text), json!(message.hints));
        }
        if known.kind() == ErrorKind::GaveUp {
            body["gave_up"] = true.into();
        }
        Self(status, body)
    }
}
