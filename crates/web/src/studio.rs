//! The studio's handlers, with no server.

use std::sync::LazyLock;

use gridwise_studio::Handlers;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::host::{Result, run};

/// The status and the body of the answer to a route such as `/path/find`.
#[wasm_bindgen]
pub fn answer(route: &str, body: &str) -> Result<Vec<JsValue>> {
    static HANDLERS: LazyLock<Handlers> = LazyLock::new(Handlers::default);
    let (status, body) =
        run(|it| Ok(HANDLERS.answer(route, body.as_bytes(), it.host, it.budget.clone())))?;
    Ok(vec![status.into(), Uint8Array::from(&*body).into()])
}
