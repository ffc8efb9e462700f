//! The starts and goals of a query, narrowed down to those worth a search.

use gridwise_grid::Cell;

use crate::board::{Board, Heading, Spot};
use crate::moves::AnyMoves;
use crate::place::Places;
use crate::query::Goal;
use crate::{Error, PathMap, Query};

/// Every list is sorted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ends {
    pub(crate) starts: Vec<Cell>,
    /// The goals that may be reachable.
    pub(crate) goals: Vec<Cell>,
    /// The goals as they were asked for.
    pub(crate) aims: Vec<Cell>,
    pub(crate) exempt: Vec<Cell>,
    /// The regions that a start leads into.
    regions: Vec<u32>,
}

impl PathMap {
    /// Replaces `cells` with those of `places`, which must be at least one, and sorts them.
    pub(crate) fn resolve(
        &self,
        places: &Places,
        name: &'static str,
        cells: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        cells.clear();
        for &place in places.as_slice() {
            cells.push(self.cell(place)?);
        }
        cells.sort_unstable();
        cells.dedup();
        if cells.is_empty() { Err(Error::NoEnds(name)) } else { Ok(()) }
    }
}

impl Ends {
    pub(super) fn resolve(&mut self, map: &PathMap, query: &Query) -> Result<(), Error> {
        map.resolve(&query.starts, "starts", &mut self.starts)?;
        match &query.goal {
            Goal::Places(goals) => map.resolve(goals, "goals", &mut self.aims)?,
            Goal::Test(_) => self.aims.clear(),
        }
        map.list_exempt(self.starts.iter().chain(&self.aims), &query.unit, &mut self.exempt);
        Ok(())
    }

    /// Drops the ends where the unit cannot stand, and the goals in other regions than the starts.
    pub(super) fn narrow(&mut self, map: &PathMap, query: &Query) -> Result<(), Error> {
        let moves = AnyMoves::new(map, &query.unit, &self.exempt)?;
        self.starts.retain(|&start| moves.fits(start));
        self.goals.clear();
        self.goals.extend(self.aims.iter().filter(|&&goal| moves.fits(goal)));
        // Walls under a large unit, or under a portal, may join regions in ways not looked for here.
        if self.aims.is_empty()
            || !self.exempt.is_empty()
                && (query.unit.size > 1 || !map.portals.is_empty() || !map.shape.is_lattice())
        {
            return Ok(());
        }
        let regions = map.regions();
        // An end on a wall is in no region, so its neighbours stand in for it.
        let touched = |end: Cell| {
            let dirs = if map.terrain.is_open(end) { 0 } else { map.shape.dirs() };
            (0..dirs).filter_map(move |dir| map.shape.step(end, dir)).chain([end])
        };
        self.regions.clear();
        self.regions.extend(
            self.starts
                .iter()
                .flat_map(|&start| touched(start))
                .filter_map(|cell| regions.of(cell)),
        );
        self.regions.sort_unstable();
        self.goals.retain(|&goal| {
            touched(goal).any(|cell| match regions.of(cell) {
                Some(region) => self.regions.binary_search(&region).is_ok(),
                None => self.starts.binary_search(&cell).is_ok(),
            })
        });
        Ok(())
    }

    /// Makes goals of the cells nearest to an aim among those in the starts' regions, looking in
    /// growing rings. For the default unit on a board, those are exactly the reachable cells.
    pub(super) fn settle_for_closest(&mut self, map: &PathMap, board: &Board) {
        let (regions, ruler) = (map.regions(), board.ruler(map.diagonal_cost()));
        let widest = board.size().width().max(board.size().height()) as i32;
        let mut least = f64::INFINITY;
        for &aim in &self.aims {
            let center = board.spot(aim);
            for radius in 1..widest {
                if ruler.across(Spot { x: radius, y: 0 }) > least {
                    break;
                }
                for (cell, spot) in ring(board, center, radius) {
                    let distance = ruler.across(spot - center);
                    if distance <= least
                        && regions
                            .of(cell)
                            .is_some_and(|region| self.regions.binary_search(&region).is_ok())
                    {
                        if distance < least {
                            self.goals.clear();
                        }
                        least = distance;
                        self.goals.push(cell);
                    }
                }
            }
        }
        self.goals.sort_unstable();
    }
}

/// The cells of the board that are `radius` king's moves from `center`.
fn ring(board: &Board, center: Spot, radius: i32) -> impl Iterator<Item = (Cell, Spot)> {
    let on_board = move |spot| Some((board.cell_within(spot)?, spot));
    let middles =
        Heading::STRAIGHT.into_iter().map(move |side| (side, center + side.offset() * radius));
    middles.filter(move |&(_, middle)| on_board(middle).is_some()).flat_map(
        move |(side, middle)| {
            let along = side.turned(2).offset();
            let half = move |range: std::ops::RangeInclusive<i32>, sign: i32| {
                range.map_while(move |steps| on_board(middle + along * (sign * steps)))
            };
            half(0..=radius, 1).chain(half(1..=radius - 1, -1))
        },
    )
}
