//! Digging between rooms, so that no corridor touches another, or a room but at its doors.

use gridwise_grid::{Grid, Rng, Size};

use super::area::Area;
use super::{DOOR, FLOOR, WALL, among};

/// How often other doors are tried for a corridor, and other ways out of a room for a dead end.
const TRIES: usize = 12;
/// So many cells of a room's row are dug at once.
const RUN: usize = size_of::<u128>();

/// Two rooms on either side of a free line, which crosses `axis` at `line`.
pub(super) struct Link {
    pub(super) rooms: [usize; 2],
    pub(super) axis: usize,
    pub(super) line: i32,
}

pub(super) struct Drawing {
    pub(super) cells: Grid<u8>,
    /// How many of them are no walls.
    pub(super) ground: usize,
}

/// A straight part of a corridor, from one coordinate on `axis` to another that is no lower.
#[derive(Clone, Copy)]
struct Leg {
    axis: usize,
    ends: [i32; 2],
    across: i32,
}

impl Leg {
    fn new(axis: usize, [from, to]: [i32; 2], across: i32) -> Self {
        Self { axis, ends: [from.min(to), from.max(to)], across }
    }
}

pub(super) struct Digger<'a> {
    drawing: Drawing,
    rooms: &'a [Area],
    /// By axis: from the index of one cell to that of the next.
    strides: [usize; 2],
    door: u8,
}

impl<'a> Digger<'a> {
    pub(super) fn new(size: Size, rooms: &'a [Area], has_doors: bool) -> Self {
        let (mut cells, mut ground) = (vec![WALL; size.area() + RUN], 0);
        let width = size.width() as usize;
        for room in rooms {
            for left in (room.low[0]..room.high[0] + 1).step_by(RUN) {
                let run = floor_run(room.high[0] + 1 - left);
                for y in room.low[1]..room.high[1] + 1 {
                    let start = y as usize * width + left as usize;
                    if let Some(cells) = cells[start..].first_chunk_mut() {
                        *cells = (u128::from_le_bytes(*cells) | run).to_le_bytes();
                    }
                }
            }
            ground += (room.length(0) * room.length(1)) as usize;
        }
        cells.truncate(size.area());
        let cells = Grid::from_vec(size, cells).expect("it has a value for each cell");
        let door = if has_doors { DOOR } else { FLOOR };
        Self { drawing: Drawing { cells, ground }, rooms, strides: [1, width], door }
    }

    pub(super) fn into_drawing(self) -> Drawing {
        self.drawing
    }

    /// Digs a corridor, straight if it can, and tells whether there was space for one.
    ///
    /// It keeps to its two plots and their free line, so it could only touch another on that line.
    pub(super) fn join(&mut self, link: &Link, rng: &mut Rng) -> bool {
        let (rooms, axis) = (link.rooms.map(|room| self.rooms[room]), link.axis);
        let [from, to] = rooms.map(Area::inner);
        let straight = from.shared(to, 1 - axis);
        for attempt in 0..TRIES {
            let doors = if !straight.is_empty() && attempt < TRIES / 2 {
                [among(straight.clone(), rng); 2]
            } else if attempt + 1 < TRIES {
                [from, to].map(|room| among(room.shared(room, 1 - axis), rng))
            } else {
                let nearest =
                    |room: Area, at: i32| at.clamp(room.low[1 - axis], room.high[1 - axis]);
                let door = nearest(from, to.low[1 - axis]);
                [door, nearest(to, door)]
            };
            let bend = Leg::new(1 - axis, doors, link.line);
            let clear = Leg { ends: [bend.ends[0] - 1, bend.ends[1] + 1], ..bend };
            if self.cells(clear).all(|cell| self.drawing.cells.values()[cell] == WALL) {
                let ends = [rooms[0].high[axis] + 1, rooms[1].low[axis] - 1];
                if doors[0] == doors[1] {
                    self.dig(Leg::new(axis, ends, doors[0]));
                } else {
                    self.dig(Leg::new(axis, [ends[0], link.line - 1], doors[0]));
                    self.dig(bend);
                    self.dig(Leg::new(axis, [link.line + 1, ends[1]], doors[1]));
                }
                self.put_door(axis, ends[0], doors[0]);
                self.put_door(axis, ends[1], doors[1]);
                return true;
            }
        }
        false
    }

    /// Digs up to `wanted` corridors that lead out of a room, turn and end, and returns how many.
    pub(super) fn add_dead_ends(&mut self, wanted: usize, rng: &mut Rng) -> usize {
        let (mut order, mut count) = (self.rooms.to_vec(), 0);
        for turn in (0..order.len()).cycle().take(4 * TRIES * order.len()) {
            if count == wanted {
                break;
            }
            // They are shuffled only as far as they are needed.
            let other = turn + rng.index(order.len() - turn);
            order.swap(turn, other);
            let (room, axis, side) = (order[turn], rng.index(2), rng.index(2));
            let sign = 2 * side as i32 - 1;
            let door = [room.low, room.high][side][axis] + sign;
            let across = among(room.inner().shared(room, 1 - axis), rng);
            let (out, aside) = (among(1..=4, rng), among(-5..=5, rng));
            let (turn, end) = (door + sign * out, across + aside);
            let whole = Area::of(self.drawing.cells.size());
            let is_within = |axis: usize, at: i32| 0 < at && at < whole.high[axis];
            if out + aside.abs() < 3 || !is_within(axis, turn) || !is_within(1 - axis, end) {
                continue;
            }
            let legs = |past: i32, end: i32| {
                let first = Leg::new(axis, [door, turn + past * sign], across);
                [first, Leg::new(1 - axis, [across, end], turn)]
            };
            if legs(1, end + aside.signum()).into_iter().all(|leg| self.is_rock(leg)) {
                legs(-1, end).into_iter().for_each(|leg| self.dig(leg));
                self.put_door(axis, door, across);
                count += 1;
            }
        }
        count
    }

    fn index(&self, axis: usize, along: i32, across: i32) -> usize {
        along as usize * self.strides[axis] + across as usize * self.strides[1 - axis]
    }

    fn cells(
        &self,
        Leg { axis, ends, across }: Leg,
    ) -> impl ExactSizeIterator<Item = usize> + use<> {
        let (first, stride) = (self.index(axis, ends[0], across), self.strides[axis]);
        (0..(ends[1] - ends[0] + 1) as usize).map(move |step| first + step * stride)
    }

    /// Whether all is rock along a leg, and on both of its sides.
    fn is_rock(&self, leg: Leg) -> bool {
        let (values, side) = (self.drawing.cells.values(), self.strides[1 - leg.axis]);
        self.cells(leg).all(|cell| values[cell - side] | values[cell] | values[cell + side] == WALL)
    }

    fn dig(&mut self, leg: Leg) {
        let cells = self.cells(leg);
        self.drawing.ground += cells.len();
        cells.for_each(|cell| self.drawing.cells.values_mut()[cell] = FLOOR);
    }

    fn put_door(&mut self, axis: usize, along: i32, across: i32) {
        let cell = self.index(axis, along, across);
        self.drawing.cells.values_mut()[cell] = self.door;
    }
}

/// The bytes of a run that starts with up to `length` cells of floor.
fn floor_run(length: i32) -> u128 {
    u128::from_le_bytes([FLOOR; RUN]) >> (8 * RUN.saturating_sub(length as usize))
}
