//! JavaScript as the front end of a request: its options, errors, warnings and progress.
#![allow(dead_code, reason = "no entry point uses all of it")]

use gridwise_api::{Context, Error, ErrorKind, Host, Limit, Note, Setting, spelling};
use gridwise_formats::{Bundle, Files};
use gridwise_grid::{Budget, Cancel};
use heck::{ToLowerCamelCase, ToSnakeCase};
use js_sys::{Object, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Deserializer;
use wasm_bindgen::prelude::*;

use crate::values::{GridwiseError, properties};

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    fn warn(message: &str);
    /// Whether the work is to go on.
    fn report(done: f64, total: f64) -> bool;
    #[wasm_bindgen(js_name = freshSeed)]
    fn fresh_seed() -> u32;
}

pub type Result<T, E = Thrown> = std::result::Result<T, E>;

/// An error on its way to JavaScript.
pub struct Thrown(Error);

impl<E: Into<Error>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let kind = match error.kind() {
            ErrorKind::Input | ErrorKind::Io(_) => "input",
            ErrorKind::TooLarge => "too-large",
            ErrorKind::NoAnswer => "no-answer",
            ErrorKind::GaveUp => "gave-up",
        };
        GridwiseError::new(&error.spelled(property), kind).into()
    }
}

/// An option as a property: `timeLimit` or `wall: 0`.
fn property(Setting { name, value, .. }: &Setting) -> String {
    let name = name.to_lower_camel_case();
    value.as_ref().map_or_else(|| format!("`{name}`"), |value| format!("`{name}: {value}`"))
}

/// Reads a request from an object. A property that is `undefined` or `null` takes its default.
pub fn options<T: DeserializeOwned>(object: &Object) -> Result<T> {
    let given: Vec<_> = properties(object).collect();
    let named =
        given.iter().map(|(name, it)| (name.to_snake_case(), Deserializer::from(it.clone())));
    spelling::request(named).map_err(|(culprit, fault)| {
        let cause = JsValue::from(fault).unchecked_into::<js_sys::Error>().message();
        let name = culprit.map_or(String::new(), |index| format!("{}: ", given[index].0));
        Error::new(name + &String::from(cause)).into()
    })
}

/// Reads an object of bytes by their files' names.
pub fn bundle(files: &Object) -> Bundle {
    let mut bundle = Bundle::new();
    for (name, bytes) in properties(files) {
        bundle = bundle.with(name, bytes.unchecked_into::<Uint8Array>().to_vec());
    }
    bundle
}

/// An answer as plain objects and arrays.
pub fn plain(answer: &impl Serialize) -> Result<JsValue> {
    Ok(js_sys::JSON::parse(&serde_json::to_string(answer)?).unwrap_throw())
}

/// Runs a request that names no file.
pub fn run<T>(work: impl FnOnce(&Context) -> gridwise_api::Result<T>) -> Result<T> {
    run_on(&Bundle::new(), work)
}

/// Runs a request, until the listener of its progress stops it.
pub fn run_on<T>(
    files: &dyn Files,
    work: impl FnOnce(&Context) -> gridwise_api::Result<T>,
) -> Result<T> {
    let host = Page(Cancel::new());
    Ok(work(&Context { files, host: &host, budget: Budget::new().cancel(&host.0) })?)
}

struct Page(Cancel);

impl Host for Page {
    fn note(&self, note: Note) {
        if let Note::Warning(message) = note {
            warn(&message.spelled(property));
        }
    }

    fn progress(&self, done: u64, total: u64, _things: &'static str) {
        if !report(done as f64, total as f64) {
            self.0.cancel();
        }
    }

    fn fresh_seed(&self) -> u32 {
        fresh_seed()
    }

    /// All of WebAssembly's memory is 4 GiB, and running out of it cannot be caught.
    fn most(&self, limit: Limit) -> usize {
        match limit {
            Limit::GeneratorBytes => 1 << 30,
            Limit::MapCells | Limit::GeneratedCells => 4096 * 4096,
            Limit::PicturePixels | Limit::ObservedValues => 1 << 27,
            _ => usize::MAX,
        }
    }
}
