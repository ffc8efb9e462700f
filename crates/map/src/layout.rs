use std::fmt;
use std::str::FromStr;

use gridwise_grid::{AnyTopology, Cube, Diamond, Hex, Point, Size, Size3, Square, Stagger, Wrap};

use crate::words::quoted;
use crate::{Error, Image, Result, Rgba};

/// The shape of a map's cells, and how they lie in its rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Squares, or cubes if the map has layers. Written `square`.
    #[default]
    Square,
    /// Hexagons. Written like `hex-odd-rows`, for which `hex` is short.
    Hex(Stagger),
    /// Staggered isometric squares. Written like `diamond-odd-rows`, for which `diamond` is short.
    Diamond(Stagger),
}

impl Layout {
    /// The lattice of this layout. `corners` says whether flat squares also meet at their corners.
    pub fn topology(self, size: Size3, wrap: Wrap, corners: bool) -> Result<AnyTopology> {
        let flat = size.layer();
        Ok(match (self, size.depth()) {
            (_, 1) if wrap.z => return Err(Error::new("a map without layers cannot wrap in z")),
            (Self::Square, 1) if corners => Square::eight(flat).wrapped(wrap).into(),
            (Self::Square, 1) => Square::four(flat).wrapped(wrap).into(),
            (Self::Square, _) => Cube::new(size).wrapped(wrap).into(),
            (Self::Hex(stagger), 1) => Hex::new(flat, stagger).wrapped(wrap)?.into(),
            (Self::Diamond(stagger), 1) if corners => {
                Diamond::eight(flat, stagger).wrapped(wrap)?.into()
            }
            (Self::Diamond(stagger), 1) => Diamond::four(flat, stagger).wrapped(wrap)?.into(),
            _ => return Err(Error::new(format!("only square maps have layers, not {self} ones"))),
        })
    }

    /// Which lines are pushed along, if any.
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Self::Square => None,
            Self::Hex(stagger) | Self::Diamond(stagger) => Some(stagger),
        }
    }

    /// The layout of a part of the map whose top left cell is `corner`.
    pub fn seen_from(self, corner: Point) -> Self {
        match self {
            Self::Square => self,
            Self::Hex(stagger) => Self::Hex(stagger.seen_from(corner)),
            Self::Diamond(stagger) => Self::Diamond(stagger.seen_from(corner)),
        }
    }

    /// The top left corner of the box around the cell at `point`, in widths and heights of that box.
    pub fn corner(self, point: Point) -> (f64, f64) {
        let (x, y) = (f64::from(point.x), f64::from(point.y));
        let Some(stagger) = self.stagger() else { return (x, y) };
        let pitch = if matches!(self, Self::Hex(_)) { 0.75 } else { 0.5 };
        let push = if stagger.is_pushed(point) { 0.5 } else { 0.0 };
        if stagger.is_rows() { (x + push, y * pitch) } else { (x * pitch, y + push) }
    }

    /// A cell's shape in one colour, in a box of `size` pixels. It is a pixel too large all round,
    /// so that neighbours leave no gaps.
    pub fn plain_tile(self, size: Size, color: Rgba) -> Image {
        Image::from_fn(size, |at| {
            let from_middle = |at: i32, length: u32| {
                ((2.0 * f64::from(at) + 1.0 - f64::from(length)).abs() - 1.0).max(0.0)
                    / f64::from(length)
            };
            let (x, y) = (from_middle(at.x, size.width()), from_middle(at.y, size.height()));
            let inside = match self {
                Self::Square => true,
                Self::Diamond(_) => x + y <= 1.0,
                Self::Hex(stagger) if stagger.is_rows() => x / 2.0 + y <= 1.0,
                Self::Hex(_) => x + y / 2.0 <= 1.0,
            };
            if inside { color } else { Rgba::CLEAR }
        })
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Square => f.write_str("square"),
            Self::Hex(stagger) => write!(f, "hex-{stagger}"),
            Self::Diamond(stagger) => write!(f, "diamond-{stagger}"),
        }
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = text.trim().to_ascii_lowercase();
        let (shape, stagger) = word.split_once('-').unwrap_or((&word, "odd-rows"));
        match shape {
            _ if word == "square" => Ok(Self::Square),
            "hex" => Ok(Self::Hex(stagger.parse()?)),
            "diamond" => Ok(Self::Diamond(stagger.parse()?)),
            _ => Err(Error::new(format!(
                "{} is not a layout: write square, or hex or diamond with a stagger, such as \
                 hex-odd-rows",
                quoted(text)
            ))),
        }
    }
}

gridwise_grid::serde_as_text!(Layout);
