//! The files of `web/`: embedded in a release build, and read afresh in a debug build.

use axum::http::{Method, Uri, header};
use axum::response::IntoResponse;
use rust_embed::Embed;

use crate::refusal::{Refusal, Result};

#[derive(Embed)]
#[folder = "web"]
struct Web;

pub(crate) async fn page(method: Method, uri: Uri) -> Result<impl IntoResponse> {
    let asked = match uri.path() {
        "/" => "index.html",
        path => path.trim_start_matches('/'),
    };
    // The request picks from a list, and never spells a path.
    let file = Web::iter().find(|name| name == asked).and_then(|name| Web::get(&name));
    let file = file.filter(|_| method == Method::GET || method == Method::HEAD);
    let file =
        file.ok_or_else(|| Refusal::missing(format!("there is no {method} {}", uri.path())))?;
    let kind = match asked.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.data))
}
