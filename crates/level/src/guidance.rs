//! What a job follows besides its rules and controls: a sketch, a landscape, or a sample's style.

use std::sync::Arc;

use gridwise_grid::{Cell, Grid, Rng};
use gridwise_map::{Error, Map, Message, Result};
use gridwise_wfc::Costs;

use crate::frame::Frame;
use crate::landscape::{Bands, Patches};
use crate::sketch::{Autotiler, FREE, Sketch, plan};
use crate::{Region, Request, Source};

/// A picture wider or higher than this is no map of cells, but a painting of one.
const WIDEST_PICTURE: u32 = 256;

/// What gives a plain generator its costs.
#[derive(Clone, Debug)]
pub(crate) enum Guidance {
    Sketch(Costs),
    Bands {
        frame: Frame,
        bands: Bands,
    },
    /// The sketch's colours, whose free cells the patches fill.
    Wang {
        frame: Frame,
        wang: Arc<Autotiler>,
        sketched: Grid<u8>,
        by_majority: bool,
        patches: Option<Patches>,
    },
}

impl Guidance {
    /// That of a source without a style, if it has any.
    pub(crate) fn new(
        source: &Source,
        request: &Request,
        canvas: &Map,
        notes: &mut Vec<Message>,
    ) -> Result<Option<Self>> {
        let landscape = source
            .landscape
            .as_ref()
            .filter(|it| !request.bare && canvas.cells().len() >= it.least_area);
        if request.guide.is_none()
            && request.means.is_empty()
            && landscape.is_none()
            && source.wang.is_none()
        {
            return Ok(None);
        }
        if let Some(costs) = plan::costs(source, request, canvas)? {
            return Ok(Some(Self::Sketch(costs)));
        }
        let frame = Frame::new(canvas.layout(), canvas.size().layer(), request.wrap)?;
        let sketch = sketch(source, request, &frame, notes)?;
        Ok(match (&source.wang, sketch, landscape) {
            (Some(wang), sketch, _) => {
                let patches =
                    Patches::new(wang, source, &request.controls)?.filter(|_| !request.bare);
                let by_majority = sketch.as_ref().is_none_or(|sketch| sketch.is_enlarged);
                let is_guided = sketch.is_some() || patches.is_some();
                let sketched =
                    sketch.map_or_else(|| Grid::filled(frame.size, FREE), |sketch| sketch.colors());
                is_guided.then(|| Self::Wang {
                    frame,
                    wang: wang.clone(),
                    sketched,
                    by_majority,
                    patches,
                })
            }
            (None, Some(sketch), _) => Some(Self::Sketch(sketch.costs(source))),
            (None, None, Some(landscape)) => {
                let cells =
                    |region: &Region| -> Result<Vec<Cell>> { region.cells(canvas, request.wrap) };
                Some(Self::Bands { bands: landscape.on(&frame, source, cells)?, frame })
            }
            (None, None, None) => None,
        })
    }

    pub(crate) fn costs(&self, seed: u64) -> Costs {
        let rng = &mut Rng::for_item(seed, 0);
        match self {
            Self::Sketch(costs) => costs.clone(),
            Self::Bands { frame, bands } => bands.costs(frame, rng),
            Self::Wang { frame, wang, sketched, by_majority, patches } => {
                let mut colors = sketched.clone();
                if let Some(patches) =
                    patches.as_ref().filter(|_| sketched.values().contains(&FREE))
                {
                    for (color, &own) in
                        colors.values_mut().iter_mut().zip(patches.colors(frame, rng).values())
                    {
                        *color = if *color == FREE { own } else { *color };
                    }
                }
                wang.costs(frame, &colors, *by_majority)
            }
        }
    }
}

/// The request's guide, at the size of the frame.
pub(crate) fn sketch(
    source: &Source,
    request: &Request,
    frame: &Frame,
    notes: &mut Vec<Message>,
) -> Result<Option<Sketch>> {
    match &request.guide {
        Some(drawn) => Sketch::new(drawn, &request.means, source, frame, notes).map(Some),
        None if request.means.is_empty() => Ok(None),
        None => Err(Error::new("there is no guide whose values could mean anything")
            .hint("give one with", ["guide"])),
    }
}

/// The size of a map that follows a guide: the guide's own, unless that is a large picture.
pub(crate) fn size_of(guide: &Map) -> Result<gridwise_grid::Size> {
    let size = guide.size().layer();
    let is_picture = matches!(guide.legend()[0].value, gridwise_map::Value::Color(_));
    let longest = size.width().max(size.height());
    let shrunk = |length: u32| (length * 64 / longest).max(1);
    Ok(if is_picture && longest > WIDEST_PICTURE {
        gridwise_grid::Size::new(shrunk(size.width()), shrunk(size.height()))?
    } else {
        size
    })
}
