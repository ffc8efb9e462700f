//! A map that is searched, with its searches and fields.

use gridwise_api::game::{self, Navigator, Route};
use gridwise_grid::{Point, Size};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::host::{Result, options, run};
use crate::points::{Ending, flat, points};

fn keep(route: Route, ending: &Ending) -> Vec<i32> {
    ending.set(route.status, route.cost);
    flat(route.points)
}

#[wasm_bindgen]
pub struct PathMap {
    pub(crate) map: Navigator,
    usual: Routing,
    ending: Ending,
}

impl From<Navigator> for PathMap {
    fn from(map: Navigator) -> Self {
        Self { map, usual: Routing(game::Routing::default()), ending: Ending::default() }
    }
}

#[wasm_bindgen]
impl PathMap {
    pub fn of_costs(width: u32, height: u32, costs: &[f64], how: &Object) -> Result<Self> {
        Ok(Navigator::of_costs(Size::new(width, height)?, costs, &options(how)?)?.into())
    }

    /// The left, the top, the width and the height.
    pub fn bounds(&self) -> Vec<i32> {
        let plane = self.map.plane;
        vec![plane.origin.x, plane.origin.y, plane.width as i32, plane.height as i32]
    }

    pub fn locate(&self, name: &str) -> Result<Vec<i32>> {
        Ok(self.map.locate(name).map(|at| vec![at.x, at.y])?)
    }

    pub fn prepare(&self, effort: &Object) -> Result<()> {
        let effort = options(effort)?;
        run(|context| self.map.prepare(&effort, context))
    }

    pub fn cost(&self, x: i32, y: i32) -> Result<f64> {
        Ok(self.map.cost(Point::new(x, y))?)
    }

    pub fn set_cost(&self, at: &[i32], cost: f64) -> Result<()> {
        Ok(self.map.set_cost(&points(at), cost)?)
    }

    pub fn set_wall(&self, at: &[i32], wall: bool) -> Result<()> {
        Ok(self.map.set_wall(&points(at), wall)?)
    }

    pub fn set_opaque(&self, at: &[i32], opaque: bool) -> Result<()> {
        Ok(self.map.set_opaque(&points(at), opaque)?)
    }

    pub fn set_portal(&self, x: i32, y: i32, to_x: i32, to_y: i32, cost: f64) -> Result<()> {
        Ok(self.map.set_portal(Point::new(x, y), Point::new(to_x, to_y), cost)?)
    }

    pub fn find(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Result<Vec<i32>> {
        self.find_by(x, y, to_x, to_y, &self.usual)
    }

    pub fn find_by(&self, x: i32, y: i32, to_x: i32, to_y: i32, how: &Routing) -> Result<Vec<i32>> {
        let (from, to) = ([Point::new(x, y)], [Point::new(to_x, to_y)]);
        Ok(self.map.find(&from, &to, &how.0, |route| keep(route, &self.ending))?)
    }

    pub fn find_any(&self, from: &[i32], to: &[i32], how: &Routing) -> Result<Vec<i32>> {
        Ok(self.map.find(&points(from), &points(to), &how.0, |route| keep(route, &self.ending))?)
    }

    pub fn search(&self, from: &[i32], to: &[i32], how: &Routing) -> Result<Search> {
        Ok(Search(self.map.search(&points(from), &points(to), &how.0)?, Ending::default()))
    }

    pub fn last_status(&self) -> u8 {
        self.ending.status.get()
    }

    pub fn last_cost(&self) -> f64 {
        self.ending.cost.get()
    }

    pub fn routing(&self, how: &Object) -> Result<Routing> {
        let how = options(how)?;
        run(|context| self.map.routing(&how, context)).map(Routing)
    }

    pub fn would_cut(&self, at: &[i32], from: &[i32], to: &[i32], how: &Routing) -> Result<bool> {
        Ok(self.map.would_cut(&points(at), &points(from), &points(to), &how.0)?)
    }

    pub fn field(&self, request: &Object) -> Result<Field> {
        let request = options(request)?;
        run(|context| self.map.field(&request, context)).map(Field)
    }

    pub fn line_of_sight(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Result<bool> {
        Ok(self.map.line_of_sight(Point::new(x, y), Point::new(to_x, to_y))?)
    }

    pub fn view(&self, x: i32, y: i32, how: &Object) -> Result<Vec<i32>> {
        Ok(self.map.view(Point::new(x, y), &options(how)?, |seen| flat(seen))?)
    }
}

#[wasm_bindgen]
pub struct Routing(game::Routing);

#[wasm_bindgen]
pub struct Search(game::Search, Ending);

#[wasm_bindgen]
impl Search {
    pub fn advance(&self, nodes: f64) -> Result<Option<Vec<i32>>> {
        Ok(self.0.advance(nodes as u64, |route| keep(route, &self.1))?)
    }

    pub fn last_status(&self) -> u8 {
        self.1.status.get()
    }

    pub fn last_cost(&self) -> f64 {
        self.1.cost.get()
    }
}

#[wasm_bindgen]
pub struct Field(game::Field);

#[wasm_bindgen]
impl Field {
    pub fn advance(&self, nodes: f64) -> Result<bool> {
        Ok(self.0.advance(nodes as u64)?)
    }

    pub fn is_stale(&self) -> Result<bool> {
        Ok(self.0.is_stale()?)
    }

    pub fn cost(&self, x: i32, y: i32) -> Result<f64> {
        Ok(self.0.cost(Point::new(x, y))?)
    }

    pub fn costs(&self) -> Result<Vec<f64>> {
        Ok(self.0.costs(|costs| costs.collect())?)
    }

    pub fn next(&self, x: i32, y: i32, from_x: i32, from_y: i32) -> Result<Option<Vec<i32>>> {
        let next = self.0.next(Point::new(x, y), Point::new(from_x, from_y))?;
        Ok(next.map(|to| vec![to.x, to.y]))
    }
}
