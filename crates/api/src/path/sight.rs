//! What can be seen from a cell: one other cell, or all that there is.

use std::borrow::Cow;

use gridwise_grid::Cell;
use gridwise_path::{PathMap, ViewQuery};
use gridwise_render::{Figure, counted};
use serde::{Deserialize, Serialize};

use super::json::CellJson;
use super::{Backdrop, CellStyle, Ground, Place};
use crate::{Error, Result, spelling};

/// What blocks sight.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Opacity {
    /// Cells that hold VALUE block sight, and no others do [default: the walls]
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    #[serde(deserialize_with = "spelling::values")]
    pub opaque: Vec<String>,
}

impl Opacity {
    /// The map of `ground`, with its windows and its smoke. Other cells are opaque while they are walls.
    pub fn apply<'a>(&self, ground: &'a Ground) -> Result<Cow<'a, PathMap>> {
        let mut paths = Cow::Borrowed(&ground.paths);
        if self.opaque.is_empty() {
            return Ok(paths);
        }
        let mut opaque = vec![false; ground.cell_count()];
        for cell in ground.cells(&[], &self.opaque)? {
            opaque[cell.index()] = true;
        }
        for (cell, opaque) in (0..).map(Cell::new).zip(opaque) {
            if paths.is_opaque(cell) != opaque {
                paths.to_mut().set_opaque(cell, opaque)?;
            }
        }
        Ok(paths)
    }
}

/// Asks whether the line between the centres of two cells is clear.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Sight {
    /// The cell to look from, or a mark such as S
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub from: Place,

    /// The cell to look at. It may be opaque
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub to: Place,

    /// What blocks sight.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub opacity: Opacity,
}

/// The answer to a [`Sight`].
#[derive(Clone, Debug, Serialize)]
pub struct Sighting {
    /// Whether the line is clear.
    pub visible: bool,
    /// The cells that it joins.
    #[serde(skip)]
    pub ends: [Cell; 2],
    assumed: Vec<String>,
}

impl Sight {
    /// Looks across `ground`.
    pub fn run(&self, ground: &Ground) -> Result<Sighting> {
        let (from, to) = (ground.cell(&self.from)?, ground.cell(&self.to)?);
        let paths = self.opacity.apply(ground)?;
        let visible = paths.line_of_sight(from, to).map_err(|error| ground.blame(error))?;
        Ok(Sighting { visible, ends: [from, to], assumed: ground.assumed().to_vec() })
    }
}

/// Asks for a field of view.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct View {
    /// The cell to look from, or a mark such as S
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub from: Place,

    /// How far and which way to look.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub options: ViewOptions,

    /// What blocks sight.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub opacity: Opacity,
}

/// How far and which way an eye looks.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct ViewOptions {
    /// See no further than this: in a straight line on squares, and in steps on hexagons [default: no limit]
    #[cfg_attr(feature = "clap", arg(long, value_name = "R", allow_negative_numbers = true))]
    pub radius: Option<f64>,

    /// See only within a cone of this whole width [default: all round]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEGREES", allow_negative_numbers = true))]
    pub cone: Option<f64>,

    /// Where the cone points, clockwise from the top of the map: 90 is to the right
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEGREES", allow_negative_numbers = true))]
    pub bearing: Option<f64>,
}

/// The answer to a [`View`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seen {
    /// Where it is seen from.
    pub eye: Cell,
    /// The visible cells in no order, with the eye's own and the opaque ones that bound the view.
    pub cells: Vec<Cell>,
}

impl View {
    /// Looks round on `ground`.
    pub fn run(&self, ground: &Ground) -> Result<Seen> {
        let (eye, paths) = (ground.cell(&self.from)?, self.opacity.apply(ground)?);
        self.options.look(&paths, eye).map_err(|error| ground.blame(error))
    }
}

impl ViewOptions {
    /// What is seen from `eye`.
    pub fn look(&self, paths: &PathMap, eye: Cell) -> Result<Seen> {
        Ok(Seen { eye, cells: paths.view(&self.query(eye)?)?.cells().to_vec() })
    }

    pub(crate) fn query(&self, eye: Cell) -> Result<ViewQuery> {
        let query = ViewQuery::new(eye).radius(self.radius.unwrap_or(f64::INFINITY));
        match (self.bearing, self.cone) {
            (Some(bearing), Some(width)) => Ok(query.cone(bearing, width)),
            (None, None) => Ok(query),
            (None, _) => Err(Error::new("the cone has no direction").hint("add", ["bearing"])),
            (_, None) => Err(Error::new("a bearing needs a cone").hint("add", ["cone"])),
        }
    }
}

impl Seen {
    /// The visible cells, row by row.
    pub fn sorted(&self) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        cells
    }

    /// All of it, with the cells of `ground` in a style.
    pub fn json<'a>(&self, ground: &'a Ground, style: CellStyle) -> impl Serialize + use<'a> {
        #[derive(Serialize)]
        struct Json<'a> {
            visible: Vec<CellJson<'a>>,
            assumed: &'a [String],
        }
        let visible = self.sorted().into_iter().map(|cell| CellJson(ground, style, cell));
        Json { visible: visible.collect(), assumed: ground.assumed() }
    }

    /// How much is seen, in a line.
    pub fn verdict(&self) -> String {
        format!("{} in view", counted(self.cells.len() as u64, "cell"))
    }

    /// The map, with what is not seen in shadow.
    pub fn figure(&self, backdrop: &Backdrop) -> Figure {
        backdrop.overlay(&self.verdict(), "").view(self.eye, &self.cells).figure()
    }
}
