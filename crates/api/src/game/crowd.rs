//! Units that share a map.

use std::sync::Mutex;

use gridwise_grid::Point;
use gridwise_path::{self as path, Activity, PathMap, Walker};
use serde::Deserialize;

use super::{Navigator, locked};
use crate::Result;
use crate::path::save_crowd;

/// What a new unit of a crowd is like.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MemberOptions {
    /// It covers N by N cells, and its cell is the top left one [default: 1]
    #[cfg_attr(feature = "clap", arg(long))]
    size: Option<u32>,

    /// Cells a tick, above 0 and at most 1 [default: 1]
    #[cfg_attr(feature = "clap", arg(long))]
    speed: Option<f64>,

    /// Units of a lower priority make way for it [default: 0]
    #[cfg_attr(feature = "clap", arg(long))]
    priority: Option<i32>,

    /// It does not step aside while it is idle
    #[cfg_attr(feature = "clap", arg(long))]
    hold: bool,
}

/// A unit of a crowd, as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Its number.
    pub id: usize,
    /// The cell that it is on, or is entering.
    pub at: Point,
    /// The cell that it is leaving, or else `at`.
    pub from: Point,
    /// How much of that step is done, from 0 to 1.
    pub progress: f64,
    /// What it is doing.
    pub state: Activity,
}

/// Units that are stepped once a tick, and never collide.
#[derive(Debug)]
pub struct Crowd {
    map: Navigator,
    crowd: Mutex<path::Crowd>,
}

impl Navigator {
    /// A crowd on this map, with no units yet.
    pub fn crowd(&self) -> Result<Crowd> {
        let crowd = path::Crowd::new(&self.lock()?.ground.paths).into();
        Ok(Crowd { map: self.clone(), crowd })
    }

    /// The crowd that was [saved](Crowd::save), on this map.
    pub fn load_crowd(&self, saved: &[u8]) -> Result<Crowd> {
        let crowd = self.lock()?.ground.load_crowd(saved)?.into();
        Ok(Crowd { map: self.clone(), crowd })
    }
}

impl Crowd {
    /// Adds an idle unit, and returns its number.
    pub fn add(&self, at: Point, options: &MemberOptions) -> Result<usize> {
        let walker = Walker::new()
            .size(options.size.unwrap_or(1))
            .speed(options.speed.unwrap_or(1.0))
            .priority(options.priority.unwrap_or(0))
            .hold(options.hold);
        let at = self.map.plane.cell(at)?;
        self.change(|crowd, paths| crowd.add(paths, at, walker))
    }

    /// Takes a unit off the map. A later one may get its number.
    pub fn remove(&self, unit: usize) -> Result<()> {
        self.change(|crowd, _| crowd.remove(unit))
    }

    /// Orders one unit to a cell, or several to spread around it.
    pub fn send(&self, units: &[usize], goal: Point) -> Result<()> {
        let goal = self.map.plane.cell(goal)?;
        self.change(|crowd, paths| match *units {
            [unit] => crowd.send(paths, unit, goal),
            _ => crowd.send_group(paths, units, goal),
        })
    }

    /// Takes back a unit's order.
    pub fn stop(&self, unit: usize) -> Result<()> {
        self.change(|crowd, _| crowd.stop(unit))
    }

    /// Whether a unit stays where it is while idle, or steps aside for others.
    pub fn set_hold(&self, unit: usize, hold: bool) -> Result<()> {
        self.change(|crowd, _| crowd.set_hold(unit, hold))
    }

    /// Gives a unit another speed.
    pub fn set_speed(&self, unit: usize, speed: f64) -> Result<()> {
        self.change(|crowd, _| crowd.set_speed(unit, speed))
    }

    /// Gives a unit another priority.
    pub fn set_priority(&self, unit: usize, priority: i32) -> Result<()> {
        self.change(|crowd, _| crowd.set_priority(unit, priority))
    }

    /// Moves every unit on by one tick, and tells whether any is still under way.
    pub fn step(&self) -> Result<bool> {
        self.change(|crowd, paths| crowd.step(paths).map(|()| !crowd.is_settled()))
    }

    /// Lends `read` the number of units, and each of them in the order of their numbers.
    pub fn members<T>(
        &self,
        read: impl FnOnce(usize, &mut dyn Iterator<Item = Member>) -> T,
    ) -> Result<T> {
        let (crowd, plane) = (locked(&self.crowd)?, self.map.plane);
        let mut members = crowd.units().map(|unit| Member {
            id: unit.id,
            at: plane.point(unit.cell),
            from: plane.point(unit.from),
            progress: unit.progress,
            state: unit.state,
        });
        Ok(read(crowd.len(), &mut members))
    }

    /// All that decides its next steps, but for its map.
    pub fn save(&self) -> Result<Vec<u8>> {
        save_crowd(&*locked(&self.crowd)?)
    }

    fn change<T>(
        &self,
        change: impl FnOnce(&mut path::Crowd, &PathMap) -> Result<T, path::Error>,
    ) -> Result<T> {
        Ok(change(&mut *locked(&self.crowd)?, &self.map.lock()?.ground.paths)?)
    }
}
