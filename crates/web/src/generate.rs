//! Rules, and the levels and worlds that are made from them.

use std::sync::Arc;

use gridwise_api::wfc::{self, Corners, Generate};
use gridwise_level::{self as level, BUILT_INS, Region};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::host::{Result, bundle, options, run, run_on};
use crate::level::Level;

#[wasm_bindgen]
pub fn built_ins() -> Vec<String> {
    BUILT_INS.iter().map(|built_in| built_in.name.into()).collect()
}

#[wasm_bindgen]
pub struct Source(pub(crate) level::Source);

#[wasm_bindgen]
impl Source {
    pub fn load(name: &str, files: &Object, how: &Object) -> Result<Self> {
        let (paths, how) = ([name.into()], options(how)?);
        run_on(&bundle(files), |context| wfc::load(&paths, &how, context)).map(Self)
    }

    pub fn learn(samples: Vec<Level>, how: &Object) -> Result<Self> {
        let samples: Vec<_> = samples.into_iter().map(|it| Arc::unwrap_or_clone(it.0)).collect();
        let how = options(how)?;
        run(|context| wfc::learn(&samples, &how, context)).map(Self)
    }

    pub fn generate(
        &self,
        how: &Object,
        fill: Option<Level>,
        guide: Option<Level>,
    ) -> Result<Level> {
        let mut request: Generate = options(how)?;
        [request.request.fill, request.request.guide] =
            [fill, guide].map(|level| Some(Arc::unwrap_or_clone(level?.0)));
        Ok(run(|context| request.run(&self.0, context)?.into_map())?.into())
    }

    pub fn world(&self, how: &Object) -> Result<World> {
        let request: Generate = options(how)?;
        run(|context| request.world(&self.0, context)?.solved()).map(World)
    }
}

#[wasm_bindgen]
pub struct World(wfc::World);

#[wasm_bindgen]
impl World {
    pub fn chunks(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Result<Level> {
        let corners = Corners::try_from(Region::Box((x, y).into(), (to_x, to_y).into()))?;
        Ok(run(|context| self.0.chunks(corners, None, context))?.into())
    }
}
