//! The colours of every picture. Pairs that must be told apart also differ in lightness or shape.

use gridwise_formats::Rgba;

/// The background of a drawing.
pub const PAPER: Rgba = Rgba::WHITE;
/// Titles and labels.
pub const INK: Rgba = Rgba::hex(0x1f2430);
/// Axis labels and captions.
pub(crate) const FAINT_INK: Rgba = Rgba::hex(0x667085);
/// Grid lines and frames.
pub const RULE: Rgba = Rgba::hex(0xd5d9e0);
/// A cell that cannot be entered.
pub const WALL: Rgba = Rgba::hex(0x39404e);
/// The cheapest ground.
pub const FLOOR: Rgba = Rgba::hex(0xf3efe6);
/// The dearest ground.
pub(crate) const ROUGH: Rgba = Rgba::hex(0xa9824f);
/// What lies over the picture of a wall.
pub(crate) const WALL_VEIL: Rgba = Rgba::hex(0xb0123c).with_alpha(140);
/// What lies over the picture of dear ground, the more thickly the dearer it is.
pub(crate) const DEAR_VEIL: Rgba = Rgba::hex(0x6a3df0);
/// Where a route starts.
pub const START: Rgba = Rgba::hex(0x009e73);
/// Where a route ends.
pub const GOAL: Rgba = Rgba::hex(0xd55e00);
/// A route, or the cell in question.
pub const ACCENT: Rgba = Rgba::hex(0x0072b2);
/// Cells that are picked out, such as neighbours.
pub const HIGHLIGHT: Rgba = Rgba::hex(0xe69f00);
/// A second arrow in a cell. It stands out on every colour of a field.
pub(crate) const SIDE_ARROW: Rgba = Rgba::hex(0xff3d8b);

/// Dark or light ink, whichever is easier to read on `background`.
pub(crate) fn ink_on(background: Rgba) -> Rgba {
    let [red, green, blue, _] = background.over(PAPER).0.map(u32::from);
    if 299 * red + 587 * green + 114 * blue > 135_000 { INK } else { Rgba::WHITE }
}

/// A scale of colours whose lightness changes evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ramp {
    /// Dark violet through red to pale yellow: chances.
    Heat,
    /// Yellow through green to dark violet: distances.
    Distance,
    /// Dark blue to yellow: amounts.
    Amount,
    /// From the colour of floor to that of rough ground: costs of terrain.
    Cost,
}

impl Ramp {
    /// The colour that lies `share` of the way along, from 0 to 1.
    pub fn at(self, share: f64) -> Rgba {
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        let color = match self {
            Self::Heat => colorous::INFERNO.eval_continuous(0.08 + 0.88 * share),
            Self::Distance => colorous::VIRIDIS.eval_continuous(1.0 - share),
            Self::Amount => colorous::CIVIDIS.eval_continuous(share),
            Self::Cost => return FLOOR.mixed(ROUGH, share),
        };
        Rgba([color.r, color.g, color.b, 0xff])
    }
}
