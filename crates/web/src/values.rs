//! What every entry point shares with JavaScript: its error, and the properties of an object.

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    pub type GridwiseError;
    #[wasm_bindgen(constructor)]
    pub fn new(message: &str, kind: &str) -> GridwiseError;
}

/// A panic cannot unwind here, so it is thrown.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        let message = format!("this is a bug in Gridwise: {panic}");
        wasm_bindgen::throw_val(GridwiseError::new(&message, "bug").into())
    }));
}

/// The names and values of an object's properties, but for those that are `undefined` or `null`.
pub fn properties(object: &Object) -> impl Iterator<Item = (String, JsValue)> {
    let pairs = Object::entries(object).into_iter().map(JsValue::unchecked_into::<Array>);
    let named = pairs.map(|pair| (pair.get(0).as_string().unwrap_or_default(), pair.get(1)));
    named.filter(|(_, value)| !value.is_null_or_undefined())
}
