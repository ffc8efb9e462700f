//! Units that share a map.

use gridwise_api::game::{self, Member};
use gridwise_grid::Point;
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::host::{Result, options};
use crate::navigation::PathMap;

#[wasm_bindgen]
pub struct Crowd(game::Crowd);

#[wasm_bindgen]
impl PathMap {
    pub fn crowd(&self) -> Result<Crowd> {
        Ok(Crowd(self.map.crowd()?))
    }

    pub fn load_crowd(&self, saved: &[u8]) -> Result<Crowd> {
        Ok(Crowd(self.map.load_crowd(saved)?))
    }
}

#[wasm_bindgen]
impl Crowd {
    pub fn add(&self, x: i32, y: i32, how: &Object) -> Result<usize> {
        Ok(self.0.add(Point::new(x, y), &options(how)?)?)
    }

    pub fn remove(&self, unit: usize) -> Result<()> {
        Ok(self.0.remove(unit)?)
    }

    pub fn send(&self, units: &[usize], x: i32, y: i32) -> Result<()> {
        Ok(self.0.send(units, Point::new(x, y))?)
    }

    pub fn stop(&self, unit: usize) -> Result<()> {
        Ok(self.0.stop(unit)?)
    }

    pub fn set_hold(&self, unit: usize, hold: bool) -> Result<()> {
        Ok(self.0.set_hold(unit, hold)?)
    }

    pub fn set_speed(&self, unit: usize, speed: f64) -> Result<()> {
        Ok(self.0.set_speed(unit, speed)?)
    }

    pub fn set_priority(&self, unit: usize, priority: i32) -> Result<()> {
        Ok(self.0.set_priority(unit, priority)?)
    }

    pub fn step(&self) -> Result<bool> {
        Ok(self.0.step()?)
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.0.save()?)
    }

    /// A row of seven numbers for each unit, in the order of the fields of a `Member`.
    pub fn members(&self) -> Result<Vec<f64>> {
        let row = |Member { id, at, from, progress, state }| {
            let [x, y, from_x, from_y] = [at.x, at.y, from.x, from.y].map(f64::from);
            [id as f64, x, y, from_x, from_y, progress, f64::from(state as u8)]
        };
        Ok(self.0.members(|_, members| members.flat_map(row).collect())?)
    }
}
