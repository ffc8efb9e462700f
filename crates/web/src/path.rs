//! The entry point for routes alone, which has a part of the calls of `navigation`.
//!
//! It must be small, so it calls the engine directly: `api` would bring in serde, and all that a level
//! may hold. Without them, it has no options that name a file, a mark or a method.

use std::cell::RefCell;
use std::fmt::Display;
use std::str::FromStr;

use gridwise_grid::{Budget, Point, Size, Wrap};
use gridwise_map::Layout;
use gridwise_path::{self as path, Query, Searcher, Unit};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::points::{Ending, flat, points};
use crate::values::{GridwiseError, properties};

type Result<T, E = Refusal> = std::result::Result<T, E>;

/// What is wrong with the input.
pub struct Refusal(String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(message): Refusal) -> Self {
        GridwiseError::new(&message, "input").into()
    }
}

/// An option's name and its value.
struct Given(String, JsValue);

impl Given {
    fn all(how: &Object) -> impl Iterator<Item = Self> {
        properties(how).map(|(name, value)| Self(name, value))
    }

    fn refusal(&self, cause: &str) -> Refusal {
        Refusal(format!("{}: {cause}", self.0))
    }

    fn unknown(&self) -> Refusal {
        self.refusal("gridwise/path has no such option here, and gridwise/navigation has more")
    }

    fn switch(&self) -> Result<bool> {
        self.1.as_bool().ok_or_else(|| self.refusal("expected true or false"))
    }

    fn number(&self) -> Result<f64> {
        self.1.as_f64().ok_or_else(|| self.refusal("expected a number"))
    }

    fn count(&self) -> Result<u32> {
        let whole = self.1.as_f64().filter(|&number| f64::from(number as u32) == number);
        Ok(whole.ok_or_else(|| self.refusal("expected a whole number from 0 to 2^32 - 1"))? as u32)
    }

    fn word<T: FromStr<Err: Display>>(&self) -> Result<T> {
        let word = self.1.as_string().ok_or_else(|| self.refusal("expected a string"))?;
        word.parse().map_err(|error: T::Err| self.refusal(&error.to_string()))
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Routing {
    closest: bool,
    waypoints: bool,
    budget: Budget,
    unit: Unit<'static>,
}

#[wasm_bindgen]
pub struct PathMap {
    map: path::PathMap,
    size: Size,
    searcher: RefCell<Searcher>,
    ending: Ending,
}

#[wasm_bindgen]
impl PathMap {
    pub fn of_costs(width: u32, height: u32, costs: &[f64], how: &Object) -> Result<Self> {
        let (mut layout, mut wrap) = (Layout::default(), Wrap::NONE);
        let (mut diagonal, mut diagonal_cost) = (None, None);
        for given in Given::all(how) {
            match &*given.0 {
                "layout" => layout = given.word()?,
                "wrap" => wrap = given.word()?,
                "diagonal" => diagonal = Some(given.word()?),
                "diagonalCost" => diagonal_cost = Some(given.number()?),
                _ => return Err(given.unknown()),
            }
        }
        let size = Size::new(width, height)?;
        let mut map = path::PathMap::from_array(layout.topology(size.into(), wrap, true)?, costs)?;
        diagonal.map_or(Ok(()), |rule| map.set_diagonal(rule))?;
        diagonal_cost.map_or(Ok(()), |cost| map.set_diagonal_cost(cost))?;
        Ok(Self { map, size, searcher: RefCell::default(), ending: Ending::default() })
    }

    /// The left, the top, the width and the height.
    pub fn bounds(&self) -> Vec<i32> {
        vec![0, 0, self.size.width() as i32, self.size.height() as i32]
    }

    pub fn prepare(&mut self) -> Result<()> {
        if self.map.prepare_squares(&Budget::new())? {
            return Ok(());
        }
        Err("gridwise/path prepares only unwrapped squares of one cost: \
             for this map, import from gridwise/navigation"
            .into())
    }

    pub fn cost(&self, x: i32, y: i32) -> Result<f64> {
        Ok(self.map.cost(self.map.cell(Point::new(x, y))?).unwrap_or(f64::INFINITY))
    }

    pub fn set_cost(&mut self, at: &[i32], cost: f64) -> Result<()> {
        Ok(self.map.set_costs(points(at).into_iter().map(|at| (at, cost)))?)
    }

    pub fn set_wall(&mut self, at: &[i32], wall: bool) -> Result<()> {
        Ok(self.map.set_walls(points(at), wall)?)
    }

    pub fn routing(&self, how: &Object) -> Result<Routing> {
        let mut it = Routing::default();
        for given in Given::all(how) {
            match &*given.0 {
                "closest" => it.closest = given.switch()?,
                "waypoints" => it.waypoints = given.switch()?,
                "budget" => it.budget = it.budget.work(given.count()?.into()),
                "unitSize" => it.unit = it.unit.size(given.count()?),
                "turnCost" => it.unit = it.unit.turn_cost(given.number()?),
                "wallCost" => it.unit = it.unit.wall_cost(given.number()?),
                "wallReach" => it.unit = it.unit.wall_reach(given.count()?),
                "occupiedEnds" => it.unit = it.unit.occupied_ends(given.switch()?),
                "alternatingDiagonals" => it.unit = it.unit.alternating_diagonals(given.switch()?),
                _ => return Err(given.unknown()),
            }
        }
        Ok(it)
    }

    pub fn find(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Result<Vec<i32>> {
        self.find_by(x, y, to_x, to_y, &Routing::default())
    }

    pub fn find_by(&self, x: i32, y: i32, to_x: i32, to_y: i32, how: &Routing) -> Result<Vec<i32>> {
        self.answer(Query::new((x, y), (to_x, to_y)), how)
    }

    pub fn find_any(&self, from: &[i32], to: &[i32], how: &Routing) -> Result<Vec<i32>> {
        self.answer(Query::between(points(from), points(to)), how)
    }

    pub fn last_status(&self) -> u8 {
        self.ending.status.get()
    }

    pub fn last_cost(&self) -> f64 {
        self.ending.cost.get()
    }

    fn answer(&self, ends: Query<'static>, how: &Routing) -> Result<Vec<i32>> {
        let query = ends.unit(&how.unit).closest(how.closest).waypoints_only(how.waypoints);
        let mut searcher = self.searcher.borrow_mut();
        let route = searcher.find(&self.map, &query.budget(how.budget.clone()))?;
        self.ending.set(route.status(), route.cost().unwrap_or(f64::INFINITY));
        let cells = if how.waypoints { route.waypoints() } else { route.cells() };
        Ok(flat(cells.iter().map(|&cell| self.size.point(cell))))
    }
}
