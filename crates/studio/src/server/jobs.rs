//! Running a request on a worker thread, where it can be watched and cancelled.
//!
//! To cancel, a client closes the connection. The server then drops the request's future, and with
//! it a guard that throws the switch in the work's budget.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Path, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use gridwise_api::Host;
use gridwise_grid::{Budget, Cancel};
use serde::Serialize;

use crate::api::CATALOG;
use crate::refusal::{Refusal, Result};
use crate::work::locked;
use crate::{Handlers, limits};

/// The header in which a client names its request, to ask for its progress.
const JOB_HEADER: &str = "gridwise-job";

/// What all requests share.
#[derive(Default)]
struct Shared {
    jobs: Mutex<HashMap<String, Arc<Job>>>,
    handlers: Handlers,
}

#[derive(Default)]
struct Job {
    cancel: Cancel,
    progress: Mutex<Progress>,
}

/// A `total` of 0 says that the amount is not known.
#[derive(Clone, Copy, Default, Serialize)]
struct Progress {
    done: u64,
    total: u64,
}

impl Host for Job {
    fn progress(&self, done: u64, total: u64, _things: &'static str) {
        *locked(&self.progress) = Progress { done, total };
    }

    fn fresh_seed(&self) -> u32 {
        getrandom::u32().expect("the system has a source of randomness")
    }
}

pub(super) fn router() -> Router {
    let shared = Arc::<Shared>::default();
    let mut router = Router::new().route("/jobs/{name}", get(progress));
    for &route in shared.handlers.routes.0.keys() {
        let method = match route {
            CATALOG => get(catalog),
            _ => post(move |State(shared), request| run(shared, route, request)),
        };
        router = router.route(route, method);
    }
    router
        .method_not_allowed_fallback(async |method: Method| {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route takes no {method}"))
        })
        .with_state(shared)
}

async fn catalog(State(shared): State<Arc<Shared>>) -> Response {
    json_response(StatusCode::OK, shared.handlers.answer(CATALOG, &[], &(), Budget::new()).1)
}

/// `GET /jobs/{name}`: how far a request is, or `null` if it is not running.
async fn progress(State(shared): State<Arc<Shared>>, Path(name): Path<String>) -> Result<Response> {
    let progress = locked(&shared.jobs).get(&name).map(|job| *locked(&job.progress));
    Ok(json_response(StatusCode::OK, serde_json::to_vec(&progress)?))
}

async fn run(shared: Arc<Shared>, route: &'static str, request: Request) -> Result<Response> {
    let (parts, body) = request.into_parts();
    let text = |name: &str| parts.headers.get(name).and_then(|value| value.to_str().ok());
    if !text("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        let reason = "send JSON, with Content-Type: application/json";
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
    }
    limits::check_body(text("content-length").and_then(|text| text.parse().ok()).unwrap_or(0))?;
    let body = to_bytes(body, limits::BODY_BYTES).await.map_err(|_| limits::body_too_large())?;

    let running = Running::start(shared.clone(), text(JOB_HEADER));
    let job = running.job.clone();
    let answer = tokio::task::spawn_blocking(move || {
        shared.handlers.answer(route, &body, &*job, Budget::new().cancel(&job.cancel))
    });
    let (status, json) = answer.await.map_err(|error| {
        let reason = format!("this is a bug in Gridwise: {error}");
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, reason)
    })?;
    Ok(json_response(StatusCode::from_u16(status)?, json))
}

fn json_response(status: StatusCode, body: Vec<u8>) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, json) = self.into_parts();
        json_response(status, json)
    }
}

/// Lists a job while somebody waits for it, and then cancels it.
struct Running {
    shared: Arc<Shared>,
    name: Option<String>,
    job: Arc<Job>,
}

impl Running {
    fn start(shared: Arc<Shared>, name: Option<&str>) -> Self {
        let (name, job) = (name.map(str::to_owned), Arc::<Job>::default());
        locked(&shared.jobs).extend(name.clone().map(|name| (name, job.clone())));
        Self { shared, name, job }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.job.cancel.cancel();
        if let Some(name) = &self.name {
            locked(&self.shared.jobs).remove(name);
        }
    }
}
