//! A map of the benchmark with the first lines of a scenario.

use std::fs::read_to_string;

use gridwise_grid::{Point, Size, Square};
use gridwise_path::PathMap;

use crate::Result;

pub(crate) struct Instance {
    size: Size,
    pub(crate) open: Vec<bool>,
    pub(crate) ends: Vec<(Point, Point)>,
}

impl Instance {
    pub(crate) fn load(map: &str, scenario: &str, units: usize) -> Result<Self> {
        let folder = gridwise_testkit::data("crowds").ok_or("the maps for crowds are missing")?;
        let text = read_to_string(folder.join(format!("{map}.map")))?;
        let rows: Vec<_> = text.lines().skip(4).collect();
        let size = Size::from_lengths(rows[0].len(), rows.len())?;
        let open = rows.concat().chars().map(|tile| tile == '.').collect();
        let mut ends = Vec::new();
        let scenario = read_to_string(folder.join(format!("{map}-{scenario}.scen")))?;
        for line in scenario.lines().skip(1).take(units) {
            let numbers = line.split('\t').skip(4).take(4).map(str::parse);
            let at: Vec<i32> = numbers.collect::<std::result::Result<_, _>>()?;
            ends.push((Point::new(at[0], at[1]), Point::new(at[2], at[3])));
        }
        Ok(Self { size, open, ends })
    }

    /// A fresh map, on which nothing has been worked out yet.
    pub(crate) fn map(&self) -> Result<PathMap> {
        Ok(PathMap::from_mask(Square::four(self.size), self.open.clone())?)
    }
}
