//! A map in a game's own terms, and its files.

use std::path::Path;
use std::sync::Arc;

use gridwise_api::game::{Navigator, Plane};
use gridwise_api::grid::{Reading, TerrainOptions, value_json};
use gridwise_api::{Error, Limit};
use gridwise_formats::{Format, Map, MapFile, image};
use js_sys::{Object, Reflect, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::host::{Result, bundle, options, plain, run, run_on};
use crate::navigation::PathMap;

#[wasm_bindgen]
pub struct Level(pub(crate) Arc<Map>);

impl From<Map> for Level {
    fn from(map: Map) -> Self {
        Self(map.into())
    }
}

#[wasm_bindgen]
impl Level {
    pub fn read(name: &str, files: &Object, reading: &Object) -> Result<Self> {
        let reading: Reading = options(reading)?;
        Ok(run_on(&bundle(files), |context| reading.read(name.as_ref(), context))?.into())
    }

    pub fn of_text(text: &str, files: &Object, reading: &Object) -> Result<Self> {
        let reading: Reading = options(reading)?;
        let map = Map::from_text(text, &reading.read_options())?;
        Ok(run_on(&bundle(files), |context| reading.apply(map, context))?.into())
    }

    /// Another handle to the same level, for a call that takes its argument away.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    /// Its bytes for a worker. Only the same release need read them.
    pub fn pack(&self) -> Result<Vec<u8>> {
        Ok(rmp_serde::to_vec(&self.0).map_err(Error::new)?)
    }

    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        Ok(Self(rmp_serde::from_slice(bytes).map_err(Error::new)?))
    }

    pub fn facts(&self) -> Result<JsValue> {
        let (map, size) = (&self.0, self.0.size());
        plain(&json!({
            "width": size.layer().width(),
            "height": size.layer().height(),
            "depth": size.depth(),
            "origin": map.origin(),
            "layout": map.layout(),
            "legend": Vec::from_iter(map.legend().iter().map(value_json)),
        }))
    }

    pub fn cells(&self) -> Vec<u32> {
        self.0.cells().to_vec()
    }

    pub fn index_at(&self, x: i32, y: i32) -> Result<u32> {
        let cell = Plane::new(self.0.size(), self.0.origin()).cell((x, y).into())?;
        Ok(self.0.cells()[cell.index()])
    }

    pub fn costs(&self, terrain: &Object) -> Result<Vec<f64>> {
        let terrain: TerrainOptions = options(terrain)?;
        run(|context| Ok(terrain.terrain(&self.0, context)?.costs(&self.0)))
    }

    pub fn path_map(&self, how: &Object) -> Result<PathMap> {
        let how = options(how)?;
        Ok(run(|context| Navigator::of_level(self.0.clone(), &how, context))?.into())
    }

    /// The bytes of the file of this name, and of any that it refers to.
    pub fn files(&self, name: &str, terrain: &Object) -> Result<Object> {
        let (path, terrain) = (Path::new(name), options::<TerrainOptions>(terrain)?);
        let encoded = run(|context| {
            let map = terrain.converted((*self.0).clone(), Some(Format::of(path)?), context)?;
            let encoded = map.encode_for(path)?;
            encoded.notes.iter().for_each(|note| context.warn(note.clone()));
            Ok(encoded)
        })?;
        let files = Object::new();
        for (path, bytes) in [(path.into(), encoded.bytes)].into_iter().chain(encoded.beside) {
            _ = Reflect::set(
                &files,
                &path.to_string_lossy().as_ref().into(),
                &Uint8Array::from(&*bytes),
            );
        }
        Ok(files)
    }

    /// What its `.png` holds, as its width, its height and its bytes.
    pub fn pixels(&self) -> Result<Vec<JsValue>> {
        let image = image::decode(&self.0.encode(Format::Png)?.bytes)?;
        run(|context| context.check(Limit::PicturePixels, image.values().len()))?;
        let bytes: Vec<u8> = image.values().iter().flat_map(|pixel| pixel.0).collect();
        let size = image.size();
        Ok(vec![size.width().into(), size.height().into(), Uint8Array::from(&*bytes).into()])
    }
}
