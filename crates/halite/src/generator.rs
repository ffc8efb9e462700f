//! The contest's map generator: one tile of layered noise, mirrored once for each player.
//!
//! ```text
//! 0 | 1      Four players. A seed must give the official engine's map on every platform,
//! --+--      so the order of the arithmetic here is part of the format.
//! 2 | 3
//! ```

use gridwise_grid::{Grid, Point, Size};

use crate::twister::Twister;
use crate::{Constants, Error, MAX_SIDE, Player, State};

/// The side of the square map that a seed gets when no size is asked for: 32, 40, 48, 56 or 64.
pub fn default_side(seed: u32) -> u32 {
    32 + 8 * (Twister::new(seed).next() % 5)
}

pub(crate) struct Map {
    pub(crate) halite: Grid<u32>,
    pub(crate) shipyards: Vec<Point>,
}

pub(crate) fn generate(
    seed: u32,
    size: Size,
    players: usize,
    constants: &Constants,
) -> Result<Map, Error> {
    check_size(size)?;
    let tile_size = tile_size(size, players)?;
    let shipyard = first_shipyard(tile_size, players);
    let mut map = Map { halite: tile(seed, tile_size, constants), shipyards: vec![shipyard] };
    map.halite[shipyard] = 0;
    for doubling in 0..players.ilog2() {
        map =
            if doubling % 2 == 0 { map.doubled() } else { map.transposed().doubled().transposed() };
    }
    Ok(map)
}

pub(crate) fn check_size(size: Size) -> Result<(), Error> {
    Error::check_range("the map's width", size.width().into(), 1, MAX_SIDE.into())?;
    Error::check_range("the map's height", size.height().into(), 1, MAX_SIDE.into())
}

impl Map {
    /// Whether `state` is the untouched start of a game on this map.
    pub(crate) fn starts(&self, state: &State) -> bool {
        let fresh = |(id, player): (usize, &Player)| {
            self.shipyards.get(id) == Some(&player.shipyard)
                && player.bank == u64::from(state.constants.initial_bank)
                && player.ships.is_empty()
                && player.dropoffs.is_empty()
        };
        self.halite == state.halite && state.players.iter().enumerate().all(fresh)
    }

    /// The map with its mirror image to the right.
    fn doubled(mut self) -> Self {
        let right = 2 * self.halite.size().width() as i32 - 1;
        let images = self.shipyards.iter().map(|yard| Point::new(right - yard.x, yard.y));
        self.shipyards.extend(images.collect::<Vec<_>>());
        let rows = self.halite.rows().map(|row| row.iter().chain(row.iter().rev()).copied());
        Self { halite: Grid::from_rows(rows).expect("the rows are equally long"), ..self }
    }

    fn transposed(self) -> Self {
        let shipyards = self.shipyards.into_iter().map(Point::transposed).collect();
        Self { halite: self.halite.transposed(), shipyards }
    }
}

fn tile_size(size: Size, players: usize) -> Result<Size, Error> {
    let (columns, rows) = match players {
        1 => (1, 1),
        2 => (2, 1),
        4 => (2, 2),
        8 => (4, 2),
        16 => (4, 4),
        _ => return Err(Error::MapPlayers(players)),
    };
    Size::new(size.width() / columns, size.height() / rows)
        .ok()
        .filter(|tile| tile.area() * players == size.area())
        .ok_or(Error::UnevenMap { size, players, columns, rows })
}

fn first_shipyard(tile: Size, players: usize) -> Point {
    let (width, height) = (tile.width() as i32, tile.height() as i32);
    let inset = |side: i32| (8.0 + f64::from(side - 16) / 24.0 * 20.0) as i32;
    match (width, height) {
        (16..=40, 16..=40) if players > 2 => Point::new(inset(width), inset(height)),
        (16..=40, 16..=40) => Point::new(inset(width), height / 2),
        _ => Point::new(width / 2, height / 2),
    }
}

fn tile(seed: u32, size: Size, constants: &Constants) -> Grid<u32> {
    let mut twister = Twister::new(seed);
    let noise = Grid::from_fn(size, |_| power(twister.unit(), constants.noise_exponent));
    let layers = size.width().min(size.height()).ilog2();
    let relief = Grid::from_fn(size, |point| {
        let (mut total, mut amplitude) = (0.0, 1.0);
        for layer in (0..layers).rev() {
            total += amplitude * smooth(&noise, 1 << layer, point);
            amplitude *= constants.persistence;
        }
        power(total + amplitude * noise[point], constants.map_exponent)
    });
    let top = relief.values().iter().copied().fold(0.0, f64::max);
    let spread = constants.max_peak_halite - constants.min_peak_halite + 1;
    let scale = f64::from(constants.min_peak_halite + twister.next() % spread) / top;
    relief.map(|height| (height * scale).round() as u32)
}

/// The bilinear blend at `point` of the noise at multiples of `step`, which wraps inside the tile.
fn smooth(noise: &Grid<f64>, step: i32, point: Point) -> f64 {
    let between = |at: i32, length: u32| {
        let before = at / step * step;
        let after = if before + step < length as i32 { before + step } else { 0 };
        (before, after, f64::from(at - before) / f64::from(step))
    };
    let (left, right, across) = between(point.x, noise.size().width());
    let (top, bottom, down) = between(point.y, noise.size().height());
    let row =
        |y| (1.0 - across) * noise[Point::new(left, y)] + across * noise[Point::new(right, y)];
    (1.0 - down) * row(top) + down * row(bottom)
}

/// The platform's own `pow` may differ in the last bit, and that can change a cell.
fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 { base * base } else { libm::pow(base, exponent) }
}
