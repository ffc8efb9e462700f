//! Running a request on a worker thread, where it can be watched and cancelled.
//!
//! To cancel, a client closes the connection. The server then drops the request's future, and with
//! it a guard that throws the switch in the work's budget.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::body::to_bytes;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use gridwise_api::{Context, Host, Limit, Note};
use gridwise_formats::Files;
use gridwise_grid::{Budget, Cancel};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::Memory;
use crate::limits;
use crate::refusal::{Refusal, Result};

/// The header in which a client names its request, to ask for its progress.
const JOB_HEADER: &str = "gridwise-job";

/// What all requests share.
#[derive(Default)]
pub(crate) struct Shared {
    jobs: Mutex<HashMap<String, Arc<Work>>>,
    memory: Arc<Memory>,
}

/// One request's means.
pub(crate) struct Work {
    arrived: Instant,
    cancel: Cancel,
    progress: Mutex<Progress>,
    notes: Mutex<Vec<String>>,
    pub(crate) memory: Arc<Memory>,
}

/// A `total` of 0 says that the amount is not known.
#[derive(Clone, Copy, Default, Serialize)]
struct Progress {
    done: u64,
    total: u64,
}

impl Work {
    /// What is left of the request's time.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new().time(limits::TIME.saturating_sub(self.arrived.elapsed())).cancel(&self.cancel)
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        *locked(&self.progress) = Progress { done, total };
    }

    /// What the request may use. `files` are those that came with it, so it never reads the disk.
    pub(crate) fn context<'a>(&'a self, files: &'a dyn Files) -> Context<'a> {
        Context { files, host: self, budget: self.budget() }
    }

    /// What the user was to be told so far.
    pub(crate) fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.notes))
    }
}

impl Host for Work {
    fn note(&self, note: Note) {
        if let Note::Warning(message) | Note::Remark(message) = note {
            locked(&self.notes).push(message.to_string());
        }
    }

    fn progress(&self, done: u64, total: u64, _things: &'static str) {
        self.report(done, total);
    }

    fn fresh_seed(&self) -> u32 {
        getrandom::u32().expect("the system has a source of randomness")
    }

    fn most(&self, limit: Limit) -> usize {
        limits::most(limit)
    }
}

/// A `POST` route that turns JSON into JSON.
pub(crate) fn call<Q: DeserializeOwned + 'static, A: Serialize + 'static>(
    answer: fn(Q, &Work) -> Result<A>,
) -> MethodRouter<Arc<Shared>> {
    call_for_json(move |question, work| Ok(serde_json::to_vec(&answer(question, work)?)?))
}

/// Like [`call`], for a route that writes its own JSON, since its answer borrows from its work.
pub(crate) fn call_for_json<Q: DeserializeOwned + 'static>(
    answer: impl Fn(Q, &Work) -> Result<Vec<u8>> + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<Shared>> {
    post(move |State(shared): State<Arc<Shared>>, request: Request| {
        run(
            shared,
            request,
            Box::new(move |body, work| {
                let question = serde_json::from_slice(body).map_err(unreadable)?;
                answer(question, work)
            }),
        )
    })
}

/// A bad word, such as a size that a user typed, is told without its place in the JSON.
fn unreadable(error: serde_json::Error) -> Refusal {
    let text = error.to_string();
    match text.rsplit_once(" at line ") {
        Some((cause, _)) if error.is_data() => Refusal::bad(cause),
        _ => Refusal::bad(format!("the request is malformed: {text}")),
    }
}

/// `GET /jobs/{name}`: how far a request is, or `null` if it is not running.
pub(crate) async fn progress(
    State(shared): State<Arc<Shared>>,
    Path(name): Path<String>,
) -> Result<Response> {
    let progress = locked(&shared.jobs).get(&name).map(|work| *locked(&work.progress));
    Ok(json_response(serde_json::to_vec(&progress)?))
}

pub(crate) fn json_response(body: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body).into_response()
}

/// No lock here guards more than one assignment, so a panic elsewhere cannot leave it half done.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Task = Box<dyn FnOnce(&[u8], &Work) -> Result<Vec<u8>> + Send>;

async fn run(shared: Arc<Shared>, request: Request, task: Task) -> Result<Response> {
    let (parts, body) = request.into_parts();
    let text = |name: &str| parts.headers.get(name).and_then(|value| value.to_str().ok());
    if !text("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        let reason = "send JSON, with Content-Type: application/json";
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
    }
    let too_large = || {
        let most = limits::BODY_BYTES;
        Refusal::too_large(format!("at most {most} bytes in a request are taken here"))
    };
    if text("content-length").and_then(|text| text.parse().ok()) > Some(limits::BODY_BYTES) {
        return Err(too_large());
    }
    let body = to_bytes(body, limits::BODY_BYTES).await.map_err(|_| too_large())?;

    let running = Running::start(shared, text(JOB_HEADER));
    let work = running.work.clone();
    let answer = tokio::task::spawn_blocking(move || {
        // It may have been cancelled while it waited for a worker.
        work.budget().meter().check()?;
        task(&body, &work)
    });
    let failed = |error| {
        Refusal::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("this is a bug in Gridwise: {error}"),
        )
    };
    answer.await.map_err(failed)?.map(json_response)
}

/// Lists a piece of work while somebody waits for it, and then cancels it.
struct Running {
    shared: Arc<Shared>,
    name: Option<String>,
    work: Arc<Work>,
}

impl Running {
    fn start(shared: Arc<Shared>, name: Option<&str>) -> Self {
        let (name, memory) = (name.map(str::to_owned), shared.memory.clone());
        let work = Arc::new(Work {
            arrived: Instant::now(),
            cancel: Cancel::new(),
            progress: Mutex::default(),
            notes: Mutex::default(),
            memory,
        });
        locked(&shared.jobs).extend(name.clone().map(|name| (name, work.clone())));
        Self { shared, name, work }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.work.cancel.cancel();
        if let Some(name) = &self.name {
            locked(&self.shared.jobs).remove(name);
        }
    }
}
