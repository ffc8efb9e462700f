//! The routes of the API, however a request arrives.

use std::collections::BTreeMap;

use gridwise_api::Host;
use gridwise_grid::Budget;
use http::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::{self, Memory};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::work::Work;

type Handler = Box<dyn Fn(&[u8], &Work) -> Result<Vec<u8>> + Send + Sync>;

/// Answers the pages' requests.
pub struct Handlers {
    pub(crate) routes: Routes,
    memory: Memory,
}

impl Default for Handlers {
    fn default() -> Self {
        Self { routes: api::routes(), memory: Memory::default() }
    }
}

impl Handlers {
    /// The HTTP status and the JSON that answer `body` at a route such as `/path/find`.
    /// `host` hears of progress and draws fresh seeds.
    pub fn answer(
        &self,
        route: &str,
        body: &[u8],
        host: &dyn Host,
        budget: Budget,
    ) -> (u16, Vec<u8>) {
        let answer = || {
            let missing = || Refusal::missing(format!("there is no route {route}"));
            let handler = self.routes.0.get(route).ok_or_else(missing)?;
            limits::check_body(body.len())?;
            // It may have been cancelled while it waited.
            budget.meter().check()?;
            handler(body, &Work::new(host, budget, &self.memory))
        };
        let (status, json) = answer().map_or_else(Refusal::into_parts, |it| (StatusCode::OK, it));
        (status.as_u16(), json)
    }
}

#[derive(Default)]
pub(crate) struct Routes(pub(crate) BTreeMap<&'static str, Handler>);

impl Routes {
    pub(crate) fn route(mut self, path: &'static str, handler: Handler) -> Self {
        self.0.insert(path, handler);
        self
    }
}

/// A route that turns JSON into JSON.
pub(crate) fn call<Q: DeserializeOwned + 'static, A: Serialize + 'static>(
    answer: fn(Q, &Work) -> Result<A>,
) -> Handler {
    call_for_json(move |question, work| Ok(serde_json::to_vec(&answer(question, work)?)?))
}

/// Like [`call`], for a route that writes its own JSON, since its answer borrows from its work.
pub(crate) fn call_for_json<Q: DeserializeOwned>(
    answer: impl Fn(Q, &Work) -> Result<Vec<u8>> + Send + Sync + 'static,
) -> Handler {
    Box::new(move |body, work| answer(serde_json::from_slice(body).map_err(unreadable)?, work))
}

/// A bad word, such as a size that a user typed, is told without its place in the JSON.
fn unreadable(error: serde_json::Error) -> Refusal {
    let text = error.to_string();
    match text.rsplit_once(" at line ") {
        Some((cause, _)) if error.is_data() => Refusal::bad(cause),
        _ => Refusal::bad(format!("the request is malformed: {text}")),
    }
}
