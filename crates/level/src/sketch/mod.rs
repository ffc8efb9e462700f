//! Following a sketch: a rough map of any size and format, which says what should be where.

mod autotile;
mod matching;
pub(crate) mod plan;

use gridwise_grid::{Grid, Point, Size};
use gridwise_map::{Error, Map, Message, Result, Rgba};
use gridwise_wfc::Costs;
use gridwise_wfc::guide::Field;

pub(crate) use self::autotile::{Autotiler, FREE};
pub use self::matching::Meaning;
use self::matching::Palette;
use crate::Source;
use crate::frame::Frame;
use crate::prices::Prices;

/// A sketch is read at no more than so many points to a cell, each way.
const FINEST: u32 = 4;
/// Shares are priced in so many steps.
const STEPS: f32 = 4.0;
/// A kind may lead wherever an enlarged sketch has this much of it, which leaves a style room for
/// its own kind of coast.
const LEEWAY: f32 = 0.6;
/// What a wall costs that cannot fill an area, so that rock is not drawn as pillars.
const FURNITURE: f32 = 0.1;
/// The most different things that a sketch may ask for.
const MOST_WISHES: usize = 64;

impl Source {
    /// What a [guide](crate::Request::guide) is best painted with, the most usual first: a style's
    /// kinds of ground, or else the Wang colours or the values that can fill an area. Each is a name,
    /// and a colour if it has one.
    pub fn paints(&self) -> Vec<(String, Option<Rgba>)> {
        if self.is_cubic() { Vec::new() } else { Palette::of(self).paints() }
    }
}

/// A sketch at the size of a map.
pub(crate) struct Sketch {
    /// Sets of the palette's targets, the likeliest first. The first is empty, and leaves a cell free.
    wishes: Vec<Vec<usize>>,
    /// The share of each wish in each cell.
    field: Field,
    /// Several cells are made of each of its own.
    pub(crate) is_enlarged: bool,
}

impl Sketch {
    /// `notes` is told what each value was taken for, unless that is plain.
    pub(crate) fn new(
        drawn: &Map,
        meanings: &[Meaning],
        source: &Source,
        frame: &Frame,
        notes: &mut Vec<Message>,
    ) -> Result<Self> {
        if source.is_cubic() || drawn.size().depth() > 1 {
            return Err(
                Error::new("a guide is a flat map, for flat rules").hint("leave out", ["guide"])
            );
        }
        let (mut wishes, mut wish_of) = (vec![Vec::new()], Vec::new());
        for targets in Palette::of(source).read(drawn, meanings, notes)? {
            let known = wishes.iter().position(|wish| *wish == targets);
            wish_of.push(known.unwrap_or(wishes.len()));
            wishes.extend(known.is_none().then_some(targets));
        }
        if wishes.len() > MOST_WISHES {
            wish_of = keep_commonest(&mut wishes, wish_of, &drawn.counts());
        }

        let own = drawn.size().layer();
        let fine = |own: u32, cells: u32| own.min(cells.saturating_mul(FINEST));
        let size = Size::new(
            fine(own.width(), frame.size.width()),
            fine(own.height(), frame.size.height()),
        )?;
        let mut field = Field::new(size, wishes.len());
        for (point, shares) in size.points().zip(field.points_mut()) {
            let along = |at: i32, own: u32, read: u32| {
                ((2 * at as u64 + 1) * u64::from(own) / u64::from(2 * read)) as i32
            };
            let at = Point::new(
                along(point.x, own.width(), size.width()),
                along(point.y, own.height(), size.height()),
            );
            shares[own.cell(at).map_or(0, |cell| wish_of[drawn.cells()[cell.index()] as usize])] =
                1.0;
        }
        let is_enlarged = 2 * own.area() < frame.size.area();
        Ok(Self { wishes, field: field.resized(frame.size, frame.wrap), is_enlarged })
    }

    /// For any rules: a value costs the share of a cell's wishes that it does not meet.
    pub(crate) fn costs(&self, source: &Source) -> Costs {
        let (rules, legend) = (source.rules(), source.template().legend());
        let is_furniture = |(tile, &value): (usize, &u32)| {
            rules.pattern_size() == 1
                && legend[value as usize].known_cost() == Some(f64::INFINITY)
                && !matching::fills(source, tile)
        };
        let base: Vec<f32> = rules
            .values()
            .iter()
            .enumerate()
            .map(|it| FURNITURE * f32::from(is_furniture(it)))
            .collect();
        let values = base.len();
        let row = |steps: &[u8]| {
            let mut row = if steps[0] > 0 { vec![0.0; values] } else { base.clone() };
            for (wish, &steps) in self.wishes.iter().zip(steps).filter(|(wish, _)| !wish.is_empty())
            {
                let mut is_met = vec![false; values];
                wish.iter().for_each(|&value| is_met[value] = true);
                row.iter_mut().zip(is_met).for_each(|(cost, is_met)| {
                    *cost += f32::from(steps * u8::from(!is_met)) / STEPS
                });
            }
            row
        };
        let key = |shares: &[f32], steps: &mut Vec<u8>| {
            steps.extend(shares.iter().map(|share| (share * STEPS + 0.5) as u8))
        };
        Prices::by_key(self.field.points(), key, row).costs()
    }

    /// For a Wang set: each cell's colour, or [`FREE`].
    pub(crate) fn colors(&self) -> Grid<u8> {
        let color =
            |&wish: &u8| self.wishes[usize::from(wish)].first().map_or(FREE, |&color| color as u8);
        self.field.leaders(self.wishes.len()).map(color)
    }

    /// For a style: the most that each of its kinds may have at each point of the guide.
    pub(crate) fn ceiling(&self, frame: &Frame, kinds: usize) -> Field {
        let mut ceiling = frame.field(kinds, |cell, _, most| {
            let shares = self.field.at(frame.size.point(gridwise_grid::Cell::new(cell)));
            for (wish, &share) in self.wishes.iter().zip(shares).filter(|it| *it.1 > 0.0) {
                match wish.is_empty() {
                    // A free cell leaves its neighbour's stroke as wide as it was painted.
                    true => {
                        let free = (share - (1.0 - LEEWAY)).max(0.0) / LEEWAY;
                        most.iter_mut().for_each(|most| *most += free);
                    }
                    false => wish.iter().for_each(|&kind| most[kind] += share),
                }
            }
            true
        });
        let full = if self.is_enlarged { LEEWAY } else { 1.0 };
        ceiling.points_mut().flatten().for_each(|most| *most = (*most / full).min(1.0));
        ceiling
    }
}

/// Leaves the cells of the rarest wishes free.
fn keep_commonest(
    wishes: &mut Vec<Vec<usize>>,
    wish_of: Vec<usize>,
    counts: &[usize],
) -> Vec<usize> {
    let mut cells = vec![0; wishes.len()];
    wish_of.iter().zip(counts).for_each(|(&wish, count)| cells[wish] += count);
    let mut kept: Vec<usize> = (0..wishes.len()).collect();
    kept[1..].sort_by_key(|&wish| std::cmp::Reverse(cells[wish]));
    kept.truncate(MOST_WISHES);
    *wishes = kept.iter().map(|&wish| wishes[wish].clone()).collect();
    wish_of
        .into_iter()
        .map(|wish| kept.iter().position(|&other| other == wish).unwrap_or(0))
        .collect()
}
