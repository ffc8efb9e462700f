//! Dressing a plan of walls and ground in the tiles of any source.

use gridwise_map::{Entry, Map, Result, Rgba, TerrainRules, Value};

use crate::{Request, Source, WALKABLE};

/// What a wall looks like to a source that knows none.
const ROCK: Rgba = Rgba::hex(0x202028);

impl Source {
    /// The request for a level that follows `plan`, such as a sketch, with all its ground connected.
    ///
    /// Its guide has the values `wall` and `ground`, so any tile that can be walked on may stand for
    /// ground, whatever the plan calls it.
    pub fn dressing(&self, plan: &Map) -> Result<Request> {
        let guide = Some(self.guide_of(plan)?);
        let mut request = Request { guide, ..Request::of_size(plan.size()) };
        if self.knows_walls() {
            request.controls.connect.push(WALKABLE.into());
        }
        Ok(request)
    }

    /// A map whose first entry is `wall`, and whose second is `ground`.
    pub(crate) fn guide_of(&self, plan: &Map) -> Result<Map> {
        let terrain = TerrainRules::new().apply(plan)?;
        let color_of = |cost: f64| {
            let alike = plan.legend().iter().zip(terrain.by_entry()).find(|(_, own)| **own == cost);
            alike.and_then(|(entry, _)| entry.color)
        };
        let (wall, ground) = match self.knows_walls() {
            _ if self.is_int_grid() => (None, None),
            true => (color_of(f64::INFINITY), None),
            false => (color_of(f64::INFINITY).or(Some(ROCK)), color_of(1.0)),
        };
        let entry = |name: &str, cost, color| Entry {
            cost: Some(cost),
            color,
            ..Entry::new(Value::Name(name.into()))
        };
        let legend = vec![entry("wall", f64::INFINITY, wall), entry("ground", 1.0, ground)];
        let is_ground = |&entry: &u32| u32::from(terrain.by_entry()[entry as usize].is_finite());
        Map::new(plan.size(), plan.cells().iter().map(is_ground).collect(), legend)
    }

    /// Whether it is an LDtk level whose tiles come from rules.
    pub(crate) fn is_int_grid(&self) -> bool {
        let template = self.template();
        template.project().is_some() && !matches!(template.legend()[0].value, Value::Tiles(_))
    }

    /// Whether some of its values are walls, and some are known not to be.
    pub(crate) fn knows_walls(&self) -> bool {
        let cost = |value: &u32| self.template().legend()[*value as usize].known_cost();
        let costs = || self.rules().values().iter().filter_map(cost);
        costs().any(f64::is_infinite) && costs().any(f64::is_finite)
    }
}
