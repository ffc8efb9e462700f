//! A crowd in a running game. It travels with each request, so the studio keeps nothing of it.

use std::collections::BTreeMap;

use gridwise_api::{Context, Limit};
use gridwise_grid::{Cell, Meter};
use gridwise_path::{Activity, Crowd, Error, Member, PathMap, Walker};
use serde::{Deserialize, Serialize};

use super::files::Bytes;
use crate::limits;
use crate::refusal::{Refusal, Result};

/// Gives a crowd orders, and then lets it move.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Tick {
    /// That of an earlier answer. Without one, there are no units yet.
    crowd: Option<Bytes>,
    orders: Vec<Order>,
    /// Fewer are played if the crowd settles.
    ticks: usize,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
enum Order {
    /// Puts a unit on each of the cells where one fits, until `most` have been added.
    Add {
        cells: Vec<Cell>,
        size: Option<u32>,
        speed: Option<f64>,
        most: Option<usize>,
    },
    Send {
        units: Vec<usize>,
        to: Cell,
    },
    Stop {
        units: Vec<usize>,
        #[serde(default)]
        hold: bool,
    },
    Remove {
        units: Vec<usize>,
    },
}

#[derive(Serialize)]
pub(super) struct Ticked {
    crowd: Bytes,
    added: Vec<usize>,
    units: Vec<Unit>,
    /// Before the first tick and after each: every unit's `cell`, `from`, `progress` and `state`.
    frames: Vec<Vec<(Cell, Cell, f32, Activity)>>,
    settled: bool,
}

/// What no tick changes of a unit.
#[derive(Serialize)]
struct Unit {
    id: usize,
    size: u32,
    hold: bool,
    goal: Option<Cell>,
}

impl Tick {
    pub(super) fn run(&self, map: &PathMap, context: &Context) -> Result<Ticked> {
        if self.ticks > limits::TICKS {
            return Err(Refusal::bad(format!("a request plays {} ticks at most", limits::TICKS)));
        }
        let (mut crowd, mut meter) = (self.load(map, context)?, context.budget.meter());
        let mut added = Vec::new();
        for order in &self.orders {
            meter.check()?;
            added.extend(order.give(&mut crowd, map, &mut meter, context)?);
        }

        let place = |unit: Member| (unit.cell, unit.from, unit.progress as f32, unit.state);
        let mut frames = vec![crowd.units().map(place).collect()];
        let mut settled = false;
        // Only a tick shows whether an edit of the map has unsettled the crowd.
        while frames.len() <= self.ticks && !settled {
            meter.check()?;
            crowd.step(map)?;
            frames.push(crowd.units().map(place).collect());
            settled = crowd.is_settled();
        }
        let unit = |Member { id, size, hold, goal, .. }| Unit { id, size, hold, goal };
        let units = crowd.units().map(unit).collect();
        Ok(Ticked { crowd: Bytes(rmp_serde::to_vec(&crowd)?), added, units, frames, settled })
    }

    fn load(&self, map: &PathMap, context: &Context) -> Result<Crowd> {
        let Some(Bytes(saved)) = &self.crowd else { return Ok(Crowd::new(map)) };
        let mut saved = rmp_serde::Deserializer::from_read_ref(saved);
        let mut crowd =
            Crowd::deserialize_within(&mut saved, context.host.most(Limit::MapCells))
                .map_err(|error| Refusal::bad(format!("the crowd cannot be read: {error}")))?;
        if crowd.len() > limits::UNITS {
            return Err(Refusal::too_large(full()));
        }
        // An order to nobody asks whether the map still has the crowd's grid.
        match crowd.send_group(map, &[], Cell::new(0)) {
            Err(Error::Unsupported { .. }) => regridded(&crowd, map, context),
            result => Ok(result.map(|()| crowd)?),
        }
    }
}

impl Order {
    /// Returns the units that it added.
    fn give(
        &self,
        crowd: &mut Crowd,
        map: &PathMap,
        meter: &mut Meter,
        context: &Context,
    ) -> Result<Vec<usize>> {
        let mut added = Vec::new();
        match self {
            Self::Add { cells, size, speed, most } => {
                let walker = Walker::new().size(size.unwrap_or(1)).speed(speed.unwrap_or(1.0));
                for &cell in cells {
                    meter.spend(1)?;
                    if Some(added.len()) == *most {
                        break;
                    } else if crowd.len() == limits::UNITS {
                        context.warn(full());
                        break;
                    }
                    added.extend(add_if_room(crowd, map, cell, walker)?);
                }
            }
            Self::Send { units, to } => {
                for &unit in units {
                    crowd.set_hold(unit, false)?;
                }
                crowd.send_group(map, units, *to)?;
            }
            Self::Stop { units, hold } => {
                for &unit in units {
                    crowd.stop(unit)?;
                    crowd.set_hold(unit, *hold)?;
                }
            }
            Self::Remove { units } => {
                for &unit in units {
                    crowd.remove(unit)?;
                }
            }
        }
        Ok(added)
    }
}

fn full() -> String {
    format!("the studio takes {} units at most", limits::UNITS)
}

fn add_if_room(
    crowd: &mut Crowd,
    map: &PathMap,
    cell: Cell,
    walker: Walker,
) -> Result<Option<usize>> {
    match crowd.add(map, cell, walker) {
        Err(Error::NoRoom { .. } | Error::SharedEnd { .. }) => Ok(None),
        result => Ok(Some(result?)),
    }
}

/// The same units with the same goals, on a map that has another layout or wrap.
fn regridded(old: &Crowd, map: &PathMap, context: &Context) -> Result<Crowd> {
    let mut crowd = Crowd::new(map);
    let mut groups: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for Member { cell, goal, size, speed, hold, .. } in old.units() {
        let walker = Walker::new().size(size).speed(speed).hold(hold);
        if let Some(unit) = add_if_room(&mut crowd, map, cell, walker)?
            && let Some(goal) = goal
        {
            groups.entry(goal).or_default().push(unit);
        }
    }
    for (goal, units) in groups {
        context.budget.meter().check()?;
        crowd.send_group(map, &units, goal)?;
    }
    if crowd.len() < old.len() {
        let lost = old.len() - crowd.len();
        context.warn(format!("on this grid there is no room for {lost} of the units"));
    }
    Ok(crowd)
}
