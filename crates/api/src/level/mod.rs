//! Levels with a structure: sketching one, inspecting any map, and furnishing it.
//!
//! A request that cannot be met, such as 50 rooms on 20x20, is an error of the kind
//! [`NoAnswer`](crate::ErrorKind::NoAnswer) that gives the cause.
//!
//! ```
//! use gridwise_api::{Context, level};
//! use gridwise_formats::Bundle;
//!
//! let files = Bundle::new();
//! let context = Context::new(&files);
//! let sketch: level::Sketch = serde_json::from_str(r#"{"kind": "maze", "size": [21, 11]}"#)?;
//! let map = sketch.run(None, &context)?.map;
//! let furnish: level::Furnish = serde_json::from_str(r#"{"locks": 2, "scatter": {"coin": 3}}"#)?;
//! assert_eq!(furnish.run(&map, &context)?.level.things.len(), 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod each;
mod furnish;
mod inspect;
mod sketch;

pub use each::Each;
pub use furnish::{Furnish, Furnished};
use gridwise_grid::{Cell, Point3};
use gridwise_map::{Map, Rgba};
use gridwise_render::Figure;
pub use gridwise_structure::{Kind, Span};
pub use inspect::{Inspect, Inspected};
use serde::{Serialize, Serializer};
pub use sketch::{Sketch, Sketched, load};

/// A cell as `[x, y]`, or as `[x, y, z]` on a map with layers.
#[derive(Clone, Copy)]
struct At<'a>(&'a Map, Cell);

impl Serialize for At<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Point3 { x, y, z } = self.0.point(self.1);
        [x, y, z][..2 + usize::from(self.0.size().depth() > 1)].serialize(serializer)
    }
}

fn all_at<'a>(map: &'a Map, cells: &[Cell]) -> Vec<At<'a>> {
    cells.iter().map(|&cell| At(map, cell)).collect()
}

/// Draws a walk, which breaks where it crosses a wrapped edge.
fn with_route(mut figure: Figure, map: &Map, route: &[Cell], color: Rgba) -> Figure {
    let points: Vec<_> = route.iter().map(|&cell| map.size().point(cell)).collect();
    for part in points.chunk_by(|a, b| (a.x - b.x).abs() <= 1 && (a.y - b.y).abs() <= 1) {
        figure = figure.line(part.iter().copied(), color);
    }
    figure
}
