//! Routes and fields, drawn from the arrays that Python holds.

use gridwise_formats::{Entry, Map, TerrainRules, Value};
use gridwise_grid::Cell;
use gridwise_render::Figure;
use gridwise_render::path::{Overlay, Reach};
use pyo3::prelude::*;

use super::{Ground, ids};
use crate::error::Result;
use crate::picture::Picture;

type Ids = Vec<u32>;

/// The map with a route's cells, of which smoothing has `kept` some, and its open and closed cells.
#[pyfunction]
pub(super) fn draw_route(
    ground: &Ground,
    words: (String, String),
    ends: (Ids, Ids),
    cells: Ids,
    kept: Ids,
    closest: Option<u32>,
    seen: Option<(Ids, Ids)>,
) -> Result<Picture> {
    let mut overlay = overlay(ground, words)?;
    if let Some((open, closed)) = seen {
        overlay = overlay.search(&ids(open), &ids(closed));
    }
    let overlay = overlay.smooth_route(&ids(cells), &ids(kept));
    Ok(finish(overlay.closest(closest.map(super::id)), ground, ends))
}

/// The map with a field's costs, and with arrows if it has goals.
#[pyfunction]
pub(super) fn draw_field(
    ground: &Ground,
    words: (String, String),
    ends: (Ids, Ids),
    costs: Vec<f64>,
    next: Ids,
) -> Result<Picture> {
    let mut reached: Vec<_> =
        (0..costs.len()).filter(|&index| costs[index].is_finite()).map(Cell::new).collect();
    reached.sort_by(|a, b| costs[a.index()].total_cmp(&costs[b.index()]));
    let (overlay, field) = (overlay(ground, words)?, Numbers { reached, costs, next: ids(next) });
    let overlay = if ends.1.is_empty() { overlay.distances(&field) } else { overlay.flow(&field) };
    Ok(finish(overlay, ground, ends))
}

/// The map under a title and a caption. Once its terrain is edited, it shows its costs instead.
fn overlay(ground: &Ground, (title, caption): (String, String)) -> Result<Overlay<'_>> {
    let (map, terrain) = ground.source()?;
    let figure = if ground.cell_costs().eq(terrain.costs(map)) {
        Figure::of_map(map, Some(terrain))
    } else {
        let entry = |&bits: &u64| {
            let cost = f64::from_bits(bits);
            Entry { cost: Some(cost), ..Entry::new(Value::Number(cost)) }
        };
        let costs = Map::from_values(map.size(), ground.cell_costs().map(f64::to_bits), entry)?;
        let costs = costs.with_layout(map.layout()).with_origin(map.origin());
        Figure::of_map(&costs, TerrainRules::new().apply(&costs).ok().as_ref())
    };
    Ok(Overlay::new(figure.title(title).caption(caption), map))
}

fn finish(overlay: Overlay, ground: &Ground, (starts, goals): (Ids, Ids)) -> Picture {
    overlay.portals(&ground.paths).goals(&ids(goals)).starts(&ids(starts)).figure().into()
}

struct Numbers {
    reached: Vec<Cell>,
    costs: Vec<f64>,
    next: Vec<Cell>,
}

impl Reach for Numbers {
    fn cells(&self) -> &[Cell] {
        &self.reached
    }

    fn cost(&self, cell: Cell) -> Option<f64> {
        self.costs.get(cell.index()).copied().filter(|cost| cost.is_finite())
    }

    fn next(&self, cell: Cell) -> Option<Cell> {
        self.next.get(cell.index()).copied().filter(|&next| next != cell)
    }
}
