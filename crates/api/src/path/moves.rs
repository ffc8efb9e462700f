//! The steps that a unit can take from a cell.

use gridwise_grid::{AnyTopology, Cell, Topology};
use gridwise_path::Unit;
use serde::{Deserialize, Serialize};

use super::json::CellJson;
use super::{CellStyle, Ground, Place, UnitOptions};
use crate::{Context, Result};

/// Asks for the legal steps from a cell.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Moves {
    /// Where the unit stands: a cell, a mark such as S, or a node's name
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub from: Place,

    /// Who is moving.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub unit: UnitOptions,
}

/// A legal step.
#[derive(Clone, Debug, Serialize)]
pub struct Move<C = Cell> {
    /// The cell entered.
    pub to: C,
    /// The name of its direction. A portal has none, and nor has the edge of a graph.
    pub direction: Option<String>,
    /// What the unit pays, with any turn.
    pub cost: f64,
}

impl Moves {
    /// Lists them on `ground`.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<Vec<Move>> {
        ground.moves(ground.cell(&self.from)?, &self.unit.read(ground, context)?)
    }

    /// The steps, with the cells of `ground` in a style.
    pub fn json<'a>(
        moves: &[Move],
        ground: &'a Ground,
        style: CellStyle,
    ) -> impl Serialize + use<'a> {
        #[derive(Serialize)]
        struct Json<'a> {
            steps: Vec<Move<CellJson<'a>>>,
            assumed: &'a [String],
        }
        let spell = |Move { to, direction, cost }| Move {
            to: CellJson(ground, style, to),
            direction,
            cost,
        };
        Json { steps: moves.iter().cloned().map(spell).collect(), assumed: ground.assumed() }
    }
}

impl Ground {
    /// The steps that `unit` can take from a cell. There are none where it cannot stand.
    pub fn moves(&self, from: Cell, unit: &Unit) -> Result<Vec<Move>> {
        let (topology, mut moves) = (self.paths.topology(), Vec::new());
        for step in self.paths.steps(from, unit).map_err(|error| self.blame(error))? {
            let dir = step.dir.filter(|_| !matches!(topology, AnyTopology::Graph(_)));
            let direction = dir.map(|dir| topology.dir_name(dir).into());
            moves.push(Move { to: step.to, direction, cost: step.cost });
        }
        Ok(moves)
    }
}
