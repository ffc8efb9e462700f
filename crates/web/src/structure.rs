//! Levels with a structure.

use gridwise_api::level::{Furnish, Inspect, Sketch};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::generate::Source;
use crate::host::{Result, options, plain, run};
use crate::level::Level;

fn sketched(how: &Object, dress: Option<&gridwise_level::Source>) -> Result<Level> {
    let request: Sketch = options(how)?;
    Ok(run(|context| request.run(dress, context))?.map.into())
}

#[wasm_bindgen]
impl Source {
    pub fn sketch(&self, how: &Object) -> Result<Level> {
        sketched(how, Some(&self.0))
    }
}

#[wasm_bindgen]
impl Level {
    pub fn sketch(how: &Object) -> Result<Self> {
        sketched(how, None)
    }

    pub fn inspect(&self, how: &Object) -> Result<JsValue> {
        let request: Inspect = options(how)?;
        plain(&run(|context| request.run(&self.0, context))?.json())
    }

    /// The furnished level, and where its things are.
    pub fn furnish(&self, how: &Object) -> Result<Vec<JsValue>> {
        let request: Furnish = options(how)?;
        let furnished = run(|context| request.run(&self.0, context))?;
        let places = plain(&furnished.json())?;
        Ok(vec![Self::from(furnished.level.map).into(), places])
    }
}
