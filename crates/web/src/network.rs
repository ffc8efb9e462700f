//! The model of the bot `cnn`, which is fetched apart.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn provide_network(model: Vec<u8>) {
    gridwise_network::built_in::provide(model);
}
