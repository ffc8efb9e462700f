//! Crowds that are stepped. Each call is lent the ground as it is then.

use gridwise_api::grid::TerrainOptions;
use gridwise_api::path::save_crowd;
use gridwise_grid::Cell;
use gridwise_path::{self as path, Member, Walker};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use super::frame::{Cells, Places};
use super::ground::Ground;
use crate::convert::{Array, array};
use crate::error::{Error, Result};
use crate::grid::Map;
use crate::keywords::Keywords;
use crate::picture::Picture;

type Numbers<'py> = PyReadonlyArray1<'py, i64>;

#[pyclass(module = "gridwise._native.path")]
pub(super) struct Crowd(path::Crowd);

#[pymethods]
impl Crowd {
    #[new]
    fn new(ground: &Ground) -> Self {
        Self(path::Crowd::new(&ground.ground.paths))
    }

    #[staticmethod]
    fn load(ground: &Ground, bytes: &[u8]) -> Result<Self> {
        Ok(Self(ground.ground.load_crowd(bytes)?))
    }

    fn save(&self) -> Result<Vec<u8>> {
        Ok(save_crowd(&self.0)?)
    }

    /// Adds a unit on each of the cells, or if one is refused, none.
    fn add<'py>(
        &mut self,
        ground: &Ground,
        cells: Cells<'_, 'py>,
        walker: (u32, f64, i32, bool),
    ) -> Result<Array<'py, i64>> {
        let (size, speed, priority, hold) = walker;
        let walker = Walker::new().size(size).speed(speed).priority(priority).hold(hold);
        let mut units = Vec::new();
        for cell in ground.scene.frame.cells(cells)? {
            match self.0.add(&ground.ground.paths, cell, walker) {
                Ok(unit) => units.push(unit as i64),
                Err(error) => {
                    units.into_iter().try_for_each(|unit| self.0.remove(unit as usize))?;
                    return Err(ground.ground.in_its_terms(error).into());
                }
            }
        }
        array(cells.py(), &[units.len()], units)
    }

    fn remove(&mut self, units: Numbers) -> Result<()> {
        let mut units = self.checked(units)?;
        units.sort_unstable();
        units.dedup();
        Ok(units.into_iter().try_for_each(|unit| self.0.remove(unit))?)
    }

    fn send(&mut self, this: &Bound<Ground>, units: Numbers, goals: Cells) -> Result<()> {
        let (units, (ground, scene)) = (self.checked(units)?, this.borrow().share());
        let (goals, crowd, map) = (scene.frame.cells(goals)?, &mut self.0, &ground.paths);
        this.py().detach(|| match goals[..] {
            _ if goals.len() == units.len() => {
                let mut orders = units.iter().zip(&goals);
                Ok(orders.try_for_each(|(&unit, &goal)| crowd.send(map, unit, goal))?)
            }
            [spot] => Ok(crowd.send_group(map, &units, spot)?),
            _ => Err(Error::input(format!(
                "there are {} goals for {} units: give one for all, or one for each",
                goals.len(),
                units.len()
            ))),
        })
    }

    fn stop(&mut self, units: Numbers) -> Result<()> {
        Ok(self.checked(units)?.into_iter().try_for_each(|unit| self.0.stop(unit))?)
    }

    fn change(
        &mut self,
        units: Numbers,
        speed: Option<f64>,
        priority: Option<i32>,
        hold: Option<bool>,
    ) -> Result<()> {
        for unit in self.checked(units)? {
            speed.map(|speed| self.0.set_speed(unit, speed)).transpose()?;
            priority.map(|priority| self.0.set_priority(unit, priority)).transpose()?;
            hold.map(|hold| self.0.set_hold(unit, hold)).transpose()?;
        }
        Ok(())
    }

    fn step(&mut self, this: &Bound<Ground>) -> Result<()> {
        let (ground, _) = this.borrow().share();
        Ok(this.py().detach(|| self.0.step(&ground.paths))?)
    }

    /// The number of units and of ticks.
    fn counts(&self) -> (usize, u64) {
        (self.0.len(), self.0.ticks())
    }

    fn is_settled(&self) -> bool {
        self.0.is_settled()
    }

    /// Each unit's `cell`, where it comes `from`, or its `goal`.
    fn places<'py>(&self, py: Python<'py>, ground: &Ground, name: &str) -> Result<Places<'py>> {
        let read: fn(Member) -> Cell = match name {
            "from" => |unit| unit.from,
            "goal" => |unit| unit.goal.unwrap_or(unit.cell),
            _ => |unit| unit.cell,
        };
        ground.scene.frame.places(py, vec![self.0.len()], self.0.units().map(read))
    }

    /// Each unit's `id`, `size`, or the number of its `state`.
    fn numbers<'py>(&self, py: Python<'py>, name: &str) -> Result<Array<'py, i64>> {
        let read: fn(Member) -> i64 = match name {
            "state" => |unit| unit.state as i64,
            "size" => |unit| unit.size.into(),
            _ => |unit| unit.id as i64,
        };
        array(py, &[self.0.len()], self.0.units().map(read).collect())
    }

    fn progress<'py>(&self, py: Python<'py>) -> Result<Array<'py, f64>> {
        array(py, &[self.0.len()], self.0.units().map(|unit| unit.progress).collect())
    }

    fn picture(
        &self,
        ground: &Ground,
        map: &Map,
        terrain: Keywords<TerrainOptions>,
    ) -> Result<Picture> {
        ground.scene.picture(&map.0, &terrain.0, |backdrop| backdrop.crowd(&self.0))
    }
}

impl Crowd {
    /// The numbers, if the crowd has all those units.
    fn checked(&self, units: Numbers) -> Result<Vec<usize>> {
        let check =
            |&unit: &i64| self.0.unit(unit as usize).ok_or(path::Error::NoSuchUnit(unit as usize));
        units.as_array().iter().map(|unit| Ok(check(unit)?.id)).collect()
    }
}
