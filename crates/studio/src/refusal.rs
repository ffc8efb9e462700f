//! The answer to a request that gets no result: a status, and `{"error": "the reason"}`.
//!
//! Where options would mend it, `hints` lists them as data, for a page to offer its own controls.

use std::fmt::Display;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use gridwise_api::{Error, ErrorKind, Hint};
use serde_json::json;

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal(StatusCode, String, Vec<Hint>);

impl Refusal {
    pub(crate) fn new(status: StatusCode, reason: impl Display) -> Self {
        Self(status, reason.to_string(), Vec::new())
    }

    pub(crate) fn bad(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub(crate) fn foreign(reason: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, reason)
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
        match known.kind() {
            ErrorKind::TooLarge => Self::too_large(known),
            _ => Self(StatusCode::BAD_REQUEST, known.to_string(), known.message().hints.clone()),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({ "error": self.1 });
        if !self.2.is_empty() {
            body["hints"] = json!(self.2);
        }
        (self.0, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
    }
}
