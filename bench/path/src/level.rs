//! The Moving AI maps and their queries, read here so that the benchmark builds only the engine.

use std::error::Error;
use std::path::Path;

use gridwise_grid::{Point, Rng, Size};

pub(crate) type Ends = (Point, Point);

pub(crate) struct Level {
    pub(crate) name: String,
    pub(crate) size: Size,
    /// 1, or infinity for a wall.
    pub(crate) costs: Vec<f64>,
    pub(crate) queries: Vec<Ends>,
}

impl Level {
    /// Reads `NAME.map.scen`, and `NAME.map` beside it.
    pub(crate) fn load(scenario: &Path) -> Result<Self, Box<dyn Error>> {
        let path = scenario.with_extension("");
        let text = std::fs::read_to_string(&path)?;
        let rows: Vec<_> = text.lines().skip(4).collect();
        let size = Size::from_lengths(rows[0].len(), rows.len())?;
        let cost = |tile| if ".GS".contains(tile) { 1.0 } else { f64::INFINITY };
        let costs = rows.iter().flat_map(|row| row.chars()).map(cost).collect();
        let mut queries = Vec::new();
        for line in std::fs::read_to_string(scenario)?.lines() {
            let numbers = line.split_whitespace().skip(4).take(4).map(str::parse);
            if let [x, y, to_x, to_y] = numbers.collect::<Result<Vec<_>, _>>()?[..] {
                queries.push((Point::new(x, y), Point::new(to_x, to_y)));
            }
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, size, costs, queries })
    }

    /// The same walls, on patches of 8 by 8 cells that cost from 1 to 9.
    pub(crate) fn rough_costs(&self) -> Vec<f64> {
        let patch = |point: Point| {
            1.0 + Rng::for_item((point.x / 8) as u64, (point.y / 8) as u64).below(9) as f64
        };
        self.size.points().zip(&self.costs).map(|(point, cost)| cost * patch(point)).collect()
    }
}
