//! From the bends of a route over equal costs to its waypoints and cells.
//!
//! A jumping search goes diagonally first and then straight. A stretch of two such headings is drawn
//! again like the pixels of a line, which is as short, as far as no wall is in the way.
//!
//! ```text
//!   a . . . . . .        a * . . . . .
//!   . * . . . . .   ->   . . * * * . .
//!   . . * * * * b        . . . . . * b
//! ```

use gridwise_grid::Cell;

use super::{Board, Heading, Spot};

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    /// For each straight leg, its heading and the position of its last cell.
    legs: Vec<(Heading, usize)>,
    line: Vec<Cell>,
}

impl Board {
    /// Writes the waypoints of a line through `bends`, and counts its straight and diagonal steps.
    pub(crate) fn list_turns(&self, bends: &[Spot], waypoints: &mut Vec<Cell>) -> (u32, u32) {
        let (mut steps, mut diagonals) = (0, 0);
        let (mut kept, mut heading) = (0, Spot { x: 0, y: 0 });
        waypoints.resize(bends.len(), self.cell(bends[0]));
        // Without branches, because turns follow no pattern.
        for leg in bends.windows(2) {
            let offset = leg[1] - leg[0];
            let (moves, along) =
                (offset.steps() != 0, Spot { x: offset.x.signum(), y: offset.y.signum() });
            kept += usize::from(moves & (along != heading));
            heading = if moves { along } else { heading };
            waypoints[kept] = self.cell(leg[1]);
            steps += offset.steps() as u32;
            diagonals += offset.x.abs().min(offset.y.abs()) as u32;
        }
        waypoints.truncate(kept + 1);
        (steps - diagonals, diagonals)
    }
}

impl Listing {
    /// Lists the cells of a route, straightened, and makes its waypoints agree with them.
    pub(crate) fn list(&mut self, board: &Board, waypoints: &mut Vec<Cell>, cells: &mut Vec<Cell>) {
        self.join(board, waypoints, cells);
        self.line.resize(self.line.len().max(cells.len()), cells[0]);
        // Where there are diagonals, a cheapest route has no room to cut a right angle.
        let widest = if board.has_diagonals() { 1 } else { 2 };
        let (mut from, mut leg, mut is_redrawn) = (0, 0, false);
        while let Some(&[(first, bend), (second, _)]) = self.legs.get(leg..leg + 2) {
            if second != first.turned(widest) && second != first.turned(-widest) {
                (from, leg) = (bend, leg + 1);
                continue;
            }
            let is_alike =
                |&&(heading, _): &&(Heading, usize)| heading == first || heading == second;
            leg += self.legs[leg..].iter().take_while(is_alike).count() - 1;
            // What is left of the last leg may begin the next stretch.
            let (last_bend, last) = (self.legs[leg - 1].1, self.legs[leg].1);
            while from < last_bend {
                from = self.straighten(board, [first, second], cells, from, last);
                is_redrawn = true;
            }
            leg += usize::from(from == last);
        }
        if is_redrawn {
            list_bends(cells, waypoints);
        }
    }

    /// Walks straight from each waypoint to the next.
    fn join(&mut self, board: &Board, waypoints: &[Cell], cells: &mut Vec<Cell>) {
        const BLOCK: usize = 8;
        self.legs.clear();
        let (mut from, mut count) = (board.spot(waypoints[0]), 0);
        for to in waypoints[1..].iter().map(|&cell| board.spot(cell)) {
            count += (to - from).steps() as usize;
            self.legs.push((Heading::along(to - from), count));
            from = to;
        }
        // Cells are written a block at a time, and the next leg overwrites what is too many.
        cells.resize(count + 1 + BLOCK, waypoints[0]);
        let mut first = 0;
        for (&start, &(heading, last)) in waypoints.iter().zip(&self.legs) {
            for at in (first..last).step_by(BLOCK) {
                let block: [Cell; BLOCK] =
                    std::array::from_fn(|step| board.ahead(start, heading, at - first + step + 1));
                cells[at + 1..][..BLOCK].copy_from_slice(&block);
            }
            first = last;
        }
        cells.truncate(count + 1);
    }

    /// Draws a line from the position `from` to one far on, at most `last`, and gives that.
    fn straighten(
        &mut self,
        board: &Board,
        headings: [Heading; 2],
        cells: &mut [Cell],
        from: usize,
        last: usize,
    ) -> usize {
        let (start, [first, second]) = (board.spot(cells[from]), headings.map(Heading::offset));
        let (mut good, mut bad, mut probe) = (from + 1, last + 1, last);
        // A line at least half as long as one that failed will do.
        while bad - good > good - from {
            // The offset is a sum of the two headings, and the second's share is their cross product.
            let offset = board.spot(cells[probe]) - start;
            let seconds = (offset.x * first.y - offset.y * first.x)
                * (second.x * first.y - second.y * first.x);
            let line = &mut self.line[..probe - from];
            if seconds == 0 || seconds as usize == line.len() {
                // It is straight already.
                good = probe;
            } else if draw(board, cells[from], headings, seconds, line) {
                cells[from + 1..=probe].copy_from_slice(line);
                good = probe;
            } else {
                bad = probe;
            }
            probe = good.midpoint(bad);
        }
        good
    }
}

/// Fills `line` with the cells after `start`, of which `seconds` are entered in the second heading.
/// It says whether every step is legal.
#[inline]
fn draw(
    board: &Board,
    start: Cell,
    headings: [Heading; 2],
    seconds: i32,
    line: &mut [Cell],
) -> bool {
    // The share of second steps so far, in fixed point, carries when one is due.
    let share = ((seconds as u64) << 32).div_ceil(line.len() as u64) as u32;
    let (mut cell, mut owed) = (start.index() as u32, 1u32 << 31);
    // A step is its stride and its bit in one number, so that one choice picks both.
    let [first, second] = headings.map(|it| (board.stride(it) << 8) as i64 | i64::from(it.bit()));
    for next in line {
        let is_due;
        (owed, is_due) = owed.overflowing_add(share);
        let step = std::hint::select_unpredictable(is_due, second, first);
        if board.legal(Cell::new(cell as usize)) & step as u8 == 0 {
            return false;
        }
        cell = cell.wrapping_add((step >> 8) as u32);
        *next = Cell::new(cell as usize);
    }
    true
}

/// Writes the ends of a path, and the cells where it turns.
fn list_bends(cells: &[Cell], waypoints: &mut Vec<Cell>) {
    waypoints.clear();
    waypoints.resize(cells.len(), cells[0]);
    let mut kept = 1;
    for three in cells.windows(3) {
        waypoints[kept] = three[1];
        kept += usize::from(three[0].index() + three[2].index() != 2 * three[1].index());
    }
    waypoints[kept] = cells[cells.len() - 1];
    waypoints.truncate(kept + 1);
}
