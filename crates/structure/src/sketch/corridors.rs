//! Digging between rooms, so that no corridor touches another, or a room but at its doors.

use std::ops::RangeInclusive;

use gridwise_grid::{Grid, Point, Rng, Size};

use super::{DOOR, FLOOR, WALL};

/// How often other doors are tried for a corridor, and other ways out of a room for a dead end.
const TRIES: usize = 12;

/// A box of cells, by axis. Both corners are in it.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) low: [i32; 2],
    pub(super) high: [i32; 2],
}

impl Area {
    pub(super) fn of(size: Size) -> Self {
        Self { low: [0, 0], high: [size.width() as i32 - 1, size.height() as i32 - 1] }
    }

    pub(super) fn length(self, axis: usize) -> i32 {
        self.high[axis] - self.low[axis] + 1
    }

    /// The parts before and after a line.
    pub(super) fn cut(self, axis: usize, line: i32) -> [Self; 2] {
        let mut halves = [self; 2];
        (halves[0].high[axis], halves[1].low[axis]) = (line - 1, line + 1);
        halves
    }

    /// The coordinates on an axis that both have.
    pub(super) fn shared(self, other: Self, axis: usize) -> RangeInclusive<i32> {
        self.low[axis].max(other.low[axis])..=self.high[axis].min(other.high[axis])
    }

    /// The area without its first and last line, on each axis where that leaves any.
    fn inner(self) -> Self {
        let inset = |axis: usize| i32::from(self.length(axis) > 2);
        Self {
            low: [0, 1].map(|axis| self.low[axis] + inset(axis)),
            high: [0, 1].map(|axis| self.high[axis] - inset(axis)),
        }
    }

    fn contains(self, at: Point) -> bool {
        (self.low[0]..=self.high[0]).contains(&at.x) && (self.low[1]..=self.high[1]).contains(&at.y)
    }
}

/// Two rooms on either side of a free line, which crosses `axis` at `line`.
pub(super) struct Link {
    pub(super) rooms: [usize; 2],
    pub(super) axis: usize,
    pub(super) line: i32,
}

pub(super) struct Digger<'a> {
    drawing: Grid<u8>,
    rooms: &'a [Area],
    has_doors: bool,
    /// The corridor that is being tried.
    cells: Vec<Point>,
}

impl<'a> Digger<'a> {
    pub(super) fn new(size: Size, rooms: &'a [Area], has_doors: bool) -> Self {
        let mut drawing = Grid::filled(size, WALL);
        for room in rooms {
            for y in room.low[1]..=room.high[1] {
                let start = y as usize * size.width() as usize + room.low[0] as usize;
                drawing.values_mut()[start..][..room.length(0) as usize].fill(FLOOR);
            }
        }
        Self { drawing, rooms, has_doors, cells: Vec::new() }
    }

    pub(super) fn into_drawing(self) -> Grid<u8> {
        self.drawing
    }

    /// Digs a corridor, straight if it can, and tells whether there was space for one.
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
            let corners = [
                (rooms[0].high[axis] + 1, doors[0]),
                (link.line, doors[0]),
                (link.line, doors[1]),
                (rooms[1].low[axis] - 1, doors[1]),
            ];
            if self.dig(axis, &corners, &rooms) {
                return true;
            }
        }
        false
    }

    /// Digs up to `wanted` corridors that lead out of a room, turn and end, and returns how many.
    pub(super) fn add_dead_ends(&mut self, wanted: usize, rng: &mut Rng) -> usize {
        let mut order: Vec<Area> = self.rooms.to_vec();
        rng.shuffle(&mut order);
        let mut count = 0;
        for &room in order.iter().cycle().take(4 * TRIES * order.len()) {
            if count == wanted {
                break;
            }
            let (axis, sign) = (rng.index(2), if rng.chance(0.5) { 1 } else { -1 });
            let door = if sign > 0 { room.high[axis] + 1 } else { room.low[axis] - 1 };
            let across = among(room.inner().shared(room, 1 - axis), rng);
            let (out, aside) = (among(1..=4, rng), among(-5..=5, rng));
            let turn = door + sign * out;
            let corners = [(door, across), (turn, across), (turn, across + aside)];
            count += usize::from(out + aside.abs() >= 3 && self.dig(axis, &corners, &[room]));
        }
        count
    }

    /// Digs from corner to corner, each given along `axis` and across it, unless that would touch
    /// the border or any ground but the `rooms` at its ends.
    fn dig(&mut self, axis: usize, corners: &[(i32, i32)], rooms: &[Area]) -> bool {
        let point = |&(along, across): &(i32, i32)| match axis {
            0 => Point::new(along, across),
            _ => Point::new(across, along),
        };
        let mut at = point(&corners[0]);
        self.cells.clear();
        self.cells.push(at);
        for to in corners.iter().map(point) {
            while at != to {
                at = at + Point::new((to.x - at.x).signum(), (to.y - at.y).signum());
                self.cells.push(at);
            }
        }
        let is_rock = |at: Point| match self.drawing.get(at) {
            Some(&WALL) => true,
            _ => rooms.iter().any(|room| room.contains(at)),
        };
        let is_clear =
            |&at: &Point| (-1..=1).all(|dy| (-1..=1).all(|dx| is_rock(at + Point::new(dx, dy))));
        if !self.cells.iter().all(is_clear) {
            return false;
        }
        self.cells.iter().for_each(|&at| self.drawing[at] = FLOOR);
        if self.has_doors {
            [self.cells[0], at]
                .into_iter()
                .take(rooms.len())
                .for_each(|at| self.drawing[at] = DOOR);
        }
        true
    }
}

fn among(range: RangeInclusive<i32>, rng: &mut Rng) -> i32 {
    range.start() + rng.index((range.end() - range.start() + 1) as usize) as i32
}
