//! The units of a query, checked against the map.

use gridwise_grid::Cell;

use super::PlanQuery;
use crate::crowd::owners::Owners;
use crate::crowd::steps::{Steps, for_each_under};
use crate::{Error, PathMap, Walker};

#[derive(Clone, Copy, Debug)]
pub(super) struct Trip {
    pub(super) start: Cell,
    pub(super) goal: Cell,
    pub(super) size: u32,
    /// The fewest steps from the start to the goal, once they are measured.
    pub(super) length: u32,
}

impl PlanQuery {
    pub(super) fn trips<'a>(&self, map: &'a PathMap) -> Result<(Vec<Trip>, Steps<'a>), Error> {
        if self.ends.is_empty() {
            return Err(Error::NoEnds("units"));
        } else if !self.sizes.is_empty() && self.sizes.len() != self.ends.len() {
            return Err(Error::Unsupported { what: "a list of sizes", needs: "one for each unit" });
        }
        let mut trips = Vec::with_capacity(self.ends.len());
        for (unit, &[start, goal]) in self.ends.iter().enumerate() {
            let size = self.sizes.get(unit).copied().unwrap_or(1);
            Walker::new().size(size).validate_on(map)?;
            trips.push(Trip { start: map.cell(start)?, goal: map.cell(goal)?, size, length: 0 });
        }
        let steps = Steps::new(map, |size| self.sizes.contains(&size));
        check_ends(&steps, "start", trips.iter().map(|trip| (trip.size, trip.start)))?;
        check_ends(&steps, "goal", trips.iter().map(|trip| (trip.size, trip.goal)))?;
        Ok((trips, steps))
    }
}

/// Refuses units of these sizes that cannot all stand at these places.
fn check_ends(
    steps: &Steps,
    end: &'static str,
    units: impl Iterator<Item = (u32, Cell)>,
) -> Result<(), Error> {
    let shape = &steps.map.shape;
    let mut owners = Owners::new(shape.cell_count());
    for (unit, (size, place)) in units.enumerate() {
        if !steps.fits(size, place) {
            return Err(Error::NoRoom { unit, place: shape.place(place), end });
        }
        if let Some((other, cell)) = owners.first_under(shape, size, place) {
            return Err(Error::SharedEnd { units: [other, unit], place: shape.place(cell), end });
        }
        for_each_under(shape, size, place, |cell| owners.set(cell, unit));
    }
    Ok(())
}
