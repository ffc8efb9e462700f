//! Draws the channels: as whole-number levels for storage, or straight as scaled values.

use std::sync::LazyLock;

use gridwise_grid::Point;

use crate::{Channel, Player, PlayerId, State, Torus};

const BASIC: usize = Channel::BASIC.len();
const FULL: usize = Channel::FULL.len();

/// `[row, column, channel]` values, whose rows start `stride` values apart.
pub(super) struct Canvas<'a, T> {
    pub(super) values: &'a mut [T],
    pub(super) stride: usize,
    pub(super) channels: &'a [Channel],
    pub(super) view: View,
}

/// The rectangle that a canvas shows of a board that repeats without end.
#[derive(Clone, Copy)]
pub(super) struct View {
    torus: Torus,
    /// The cell of the board at the top left.
    corner: Point,
    columns: usize,
    rows: usize,
}

impl View {
    pub(super) fn board(state: &State) -> Self {
        let (columns, rows) = (state.size().width() as usize, state.size().height() as usize);
        Self { torus: state.torus(), corner: Point::default(), columns, rows }
    }

    pub(super) fn window(state: &State, center: Point, radius: usize) -> Self {
        let (torus, side) = (state.torus(), 2 * radius + 1);
        let corner = torus.wrap(center - Point::new(radius as i32, radius as i32));
        Self { torus, corner, columns: side, rows: side }
    }

    /// Paints the `depth` values of each cell in view from the same cell of the board `source`.
    /// It is inlined so that a constant depth unrolls the loop.
    #[inline(always)]
    fn cover<T, S: Copy>(
        self,
        values: &mut [T],
        stride: usize,
        depth: usize,
        source: &[S],
        paint: impl Fn(&mut [T], S),
    ) {
        let ((width, height), mut y) = (self.period(), self.corner.y as usize);
        for row in values.chunks_mut(stride).take(self.rows) {
            let (mut row, source) =
                (&mut row[..self.columns * depth], &source[y * width..][..width]);
            let mut run = &source[self.corner.x as usize..];
            while !row.is_empty() {
                let (cells, rest) = row.split_at_mut(row.len().min(run.len() * depth));
                for (cell, &given) in cells.chunks_exact_mut(depth).zip(run) {
                    paint(cell, given);
                }
                (row, run) = (rest, source);
            }
            y = if y + 1 == height { 0 } else { y + 1 };
        }
    }

    /// The width and height after which the board repeats.
    fn period(self) -> (usize, usize) {
        (self.torus.size().width() as usize, self.torus.size().height() as usize)
    }
}

impl<T: Value> Canvas<'_, T> {
    /// Draws `state` from the side of player `me`. `scratch` is a buffer to reuse.
    pub(super) fn draw(self, state: &State, me: PlayerId, scratch: &mut Vec<i16>) {
        let Self { values, stride, channels, view } = self;
        // The usual channels are cleared as their halite is drawn, which saves a pass over memory.
        let is_basic = channels == Channel::BASIC;
        if is_basic {
            let (table, zero) = (&*TENS, T::of_level(0, Channel::Ships));
            view.cover(values, stride, BASIC, state.halite.values(), |cell, amount| {
                (cell[0], cell[1], cell[2]) = (T::of_amount(amount, table), zero, zero);
            });
        } else {
            clear(values, channels);
        }
        let is_missing = |channel| !is_basic || channel != Channel::Halite;
        Self { values, stride, channels, view }.draw_some(state, me, scratch, is_missing);
    }

    /// Draws the channels that are `wanted`, which must be clear, and leaves the others.
    pub(super) fn draw_some(
        self,
        state: &State,
        me: PlayerId,
        scratch: &mut Vec<i16>,
        wanted: impl Fn(Channel) -> bool,
    ) {
        let Self { values, stride, channels, view } = self;
        for (layer, &channel) in channels.iter().enumerate() {
            if wanted(channel) {
                Plane { values, stride, depth: channels.len(), layer, view, channel }
                    .draw(state, me, scratch);
            }
        }
    }
}

/// Gives every channel of every cell the level 0.
pub(super) fn clear<T: Value>(values: &mut [T], channels: &[Channel]) {
    let zeros = channels.iter().map(|&channel| T::of_level(0, channel));
    let first = T::of_level(0, channels[0]);
    if zeros.clone().all(|zero| zero == first) {
        return values.fill(first);
    }
    values.iter_mut().zip(zeros).for_each(|(value, zero)| *value = zero);
    let mut done = channels.len();
    while done < values.len() {
        values.copy_within(..done.min(values.len() - done), done);
        done *= 2;
    }
}

/// An amount of halite as a value of its channel.
pub(super) fn halite_value<T: Value>(amount: u32) -> T {
    T::of_amount(amount, &TENS)
}

/// One channel among the interleaved values, all 0 at first.
struct Plane<'a, T> {
    values: &'a mut [T],
    stride: usize,
    depth: usize,
    /// Its place among the `depth` values of a cell.
    layer: usize,
    view: View,
    channel: Channel,
}

impl<T: Value> Plane<'_, T> {
    fn draw(&mut self, state: &State, me: PlayerId, scratch: &mut Vec<i16>) {
        let (own, table) = (state.players.get(me), &*TENS);
        let sign = |owner| if owner == me { 1 } else { -1 };
        let halite = state.halite.values();
        match self.channel {
            Channel::Halite => self.cover(halite, |amount| T::of_amount(amount, table)),
            Channel::Ships => state.ships().for_each(|ship| {
                self.set(ship.position, sign(ship.owner) * i16::of_amount(ship.cargo, table));
            }),
            Channel::Structures => {
                for (owner, player) in state.players.iter().enumerate() {
                    player.structures().for_each(|position| self.set(position, sign(owner)));
                }
            }
            Channel::Owners => {
                state.ships().for_each(|ship| self.set(ship.position, sign(ship.owner)))
            }
            Channel::Cargo => {
                let ships = own.into_iter().flat_map(Player::ships);
                ships.for_each(|ship| self.set(ship.position, level(ship.cargo.into())));
            }
            Channel::TurnsLeft => self.fill(state, state.turns_left().into()),
            Channel::Bank => {
                self.fill(state, own.map_or(0, Player::bank).min(Channel::Bank.divisor() as u64));
            }
            Channel::Inspiration => {
                count_enemies(state, me, scratch);
                let inspires = |count| state.constants.inspires(count as u32).into();
                self.cover(scratch, |count| T::of_level(inspires(count), Channel::Inspiration));
            }
            Channel::Home => {
                let Some(player) = own else { return };
                measure_way_home(state, player, scratch);
                self.cover(scratch, |distance| T::of_level(distance, Channel::Home));
            }
        }
    }

    /// Gives every cell the same level.
    fn fill(&mut self, state: &State, amount: u64) {
        let value = T::of_level(level(amount), self.channel);
        self.cover(state.halite.values(), |_| value);
    }

    /// Sets every cell from the same cell of `source`, which is the whole board.
    fn cover<S: Copy>(&mut self, source: &[S], value: impl Fn(S) -> T) {
        let (view, layer) = (self.view, self.layer);
        let paint = |cell: &mut [T], given| cell[layer] = value(given);
        match self.depth {
            FULL => view.cover(self.values, self.stride, FULL, source, paint),
            depth => view.cover(self.values, self.stride, depth, source, paint),
        }
    }

    /// Sets a cell of the board, as often as it is in view.
    fn set(&mut self, position: Point, level: i16) {
        let View { torus, corner, columns, rows } = self.view;
        let first = torus.shift(position, Point::default() - corner);
        let ((width, height), value) = (self.view.period(), T::of_level(level, self.channel));
        // `step_by` would divide, which costs more than all the rest.
        let mut y = first.y as usize;
        while y < rows {
            let mut x = first.x as usize;
            while x < columns {
                self.values[y * self.stride + x * self.depth + self.layer] = value;
                x += width;
            }
            y += height;
        }
    }
}

/// For each cell, the ships of others than `me` that are near enough to inspire.
fn count_enemies(state: &State, me: PlayerId, counts: &mut Vec<i16>) {
    let torus = state.torus();
    counts.clear();
    counts.resize(state.size().area(), 0);
    for offset in torus.diamond(state.constants.inspiration_radius) {
        for (_, enemy) in state.players.iter().enumerate().filter(|&(id, _)| id != me) {
            for ship in &enemy.ships {
                counts[torus.index(torus.shift(ship.position, offset))] += 1;
            }
        }
    }
}

/// For each cell, the distance to the player's nearest structure. It is worked in 16 bits and an
/// axis at a time, so that a row takes a few vector instructions.
fn measure_way_home(state: &State, player: &Player, distances: &mut Vec<i16>) {
    let (width, height) = (state.size().width() as i16, state.size().height() as i16);
    let along = |from: i16, to: i32, length: i16| {
        let gap = from.wrapping_sub(to as i16).wrapping_abs();
        gap.min(length.wrapping_sub(gap))
    };
    distances.clear();
    distances.resize(state.size().area(), i16::MAX);
    for home in player.structures() {
        for (y, row) in (0..height).zip(distances.chunks_exact_mut(width as usize)) {
            let down = along(y, home.y, height);
            for (x, nearest) in row.iter_mut().enumerate() {
                *nearest = (*nearest).min(down.wrapping_add(along(x as i16, home.x, width)));
            }
        }
    }
}

/// What a canvas holds: a level, that level divided by its channel's divisor, or that as a byte.
#[allow(unreachable_pub, reason = "it seals `Sample`")]
pub trait Value: Copy + Default + PartialEq {
    fn of_level(level: i16, channel: Channel) -> Self;

    /// An amount of halite, rounded to tens.
    fn of_amount(amount: u32, table: &Tens) -> Self;
}

impl Value for i16 {
    fn of_level(level: i16, _: Channel) -> Self {
        level
    }

    #[inline]
    fn of_amount(amount: u32, table: &Tens) -> Self {
        table.levels.get(amount as usize).copied().unwrap_or_else(|| tens(amount))
    }
}

impl Value for f32 {
    #[inline]
    fn of_level(level: i16, channel: Channel) -> Self {
        Self::from(level) / channel.divisor()
    }

    #[inline]
    fn of_amount(amount: u32, table: &Tens) -> Self {
        let rare = || Self::of_level(tens(amount), Channel::Halite);
        table.values.get(amount as usize).copied().unwrap_or_else(rare)
    }
}

impl Value for u8 {
    #[inline]
    fn of_level(level: i16, channel: Channel) -> Self {
        let hundredths = f32::from(level) * (Channel::BYTE_SCALE / channel.divisor());
        (hundredths + (f32::from(channel.byte_zero()) + 0.5)) as Self
    }

    #[inline]
    fn of_amount(amount: u32, table: &Tens) -> Self {
        i16::of_amount(amount, table).min(Self::MAX.into()) as Self
    }
}

/// The usual amounts of halite, already rounded.
#[allow(unreachable_pub, reason = "`Value` names it")]
pub struct Tens {
    levels: [i16; 2048],
    values: [f32; 2048],
}

static TENS: LazyLock<Tens> = LazyLock::new(|| {
    let levels = std::array::from_fn(|amount| tens(amount as u32));
    Tens { levels, values: levels.map(|level| f32::of_level(level, Channel::Halite)) }
});

/// Python's `round(amount / 1000, 2)` in hundredths. A half goes the way in which the double
/// missed the true quotient, and to the even neighbour only if it did not miss.
#[cold]
fn tens(amount: u32) -> i16 {
    let (tens, units) = (amount / 10, amount % 10);
    let miss = (f64::from(amount) / 1000.0).mul_add(1000.0, -f64::from(amount));
    let up = units > 5 || units == 5 && (miss > 0.0 || miss == 0.0 && tens % 2 == 1);
    level(u64::from(tens) + u64::from(up))
}

fn level(amount: u64) -> i16 {
    amount.try_into().unwrap_or(i16::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_as_their_doubles_print() {
        assert_eq!(
            [5, 15, 25, 45, 125, 995].map(|amount| i16::of_amount(amount, &TENS)),
            [1, 1, 3, 4, 12, 99]
        );
        for amount in 0..20_000 {
            let printed = format!("{:.2}", f64::from(amount) / 1000.0).replace('.', "");
            assert_eq!(Ok(i16::of_amount(amount, &TENS)), printed.parse(), "{amount}");
        }
    }
}
