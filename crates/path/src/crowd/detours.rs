//! Distances to one goal in two bits a cell, for squares with four neighbours.
//!
//! A distance is the Manhattan distance plus twice a number of detours. Going out from the goal, a
//! step away from it keeps that number, and a step back toward it adds one. So the cells are flooded
//! a layer of detours at a time, 64 at once, and only as far as anybody asks.
//!
//! ```text
//! G 0 0 0 0      The layers of two neighbours differ by at most one. So whether each has been seen,
//! 0 # # # 0      and whether its layer is odd, tell which of them is closer.
//! 0 # 1 1 0
//! 0 # # 1 0
//! ```

use gridwise_grid::Cell;

use super::blocks::{Blocks, EAST_EDGE, Slot, WEST_EDGE, shifted, spilled};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Detours {
    goal: [u32; 2],
    /// The layers that have been flooded.
    layers: u32,
    /// For each block, the cells that have been seen, and those of them in odd layers.
    cells: Vec<[u64; 2]>,
    /// For each block, one more than its first layer, or 0. It stops at 255.
    first_layers: Vec<u8>,
    /// A bit for each block in which the next layer may begin.
    rim: Vec<u64>,
}

/// What all floods over one map share.
#[derive(Clone, Debug)]
pub(super) struct Floods {
    pub(super) blocks: Blocks,
    /// The cells of each block that a flood may enter.
    pub(super) open: Vec<u64>,
    corners: Vec<[u32; 2]>,
    /// The cells from which each block of the queue is to be filled.
    seeds: Vec<u64>,
    /// A ring, with room for every block.
    queue: Vec<u32>,
    /// The blocks that have been filled, as a measure of work.
    pub(super) work: u64,
}

impl Floods {
    pub(super) fn new(blocks: Blocks) -> Self {
        let (open, seeds) = (vec![0; blocks.count], vec![0; blocks.count]);
        let queue = vec![0; (blocks.count + 1).next_power_of_two()];
        Self { blocks, open, corners: blocks.corners(), seeds, queue, work: 0 }
    }

    #[inline(always)]
    fn sow(&mut self, tail: &mut usize, block: usize, cells: u64) {
        let (last, is_new) = (self.queue.len() - 1, (self.seeds[block] == 0) & (cells != 0));
        self.queue[*tail & last] = block as u32;
        *tail += usize::from(is_new);
        self.seeds[block] |= cells;
    }
}

impl Detours {
    /// Starts afresh in the same memory.
    fn restart(&mut self, floods: &Floods, goal: Cell) {
        let count = floods.blocks.count;
        (self.goal, self.layers) = (floods.blocks.locate(goal), 0);
        if self.cells.is_empty() {
            // Fresh memory that is never written costs nothing.
            (self.cells, self.first_layers) = (vec![[0; 2]; count], vec![0; count]);
            self.rim = vec![0; count.div_ceil(64)];
        } else {
            self.cells.fill([0; 2]);
            self.first_layers.fill(0);
            self.rim.fill(0);
        }
    }

    /// Starts afresh, and gives the number of steps from a cell to the goal, if there is a way.
    pub(super) fn measure(&mut self, floods: &mut Floods, from: Cell, goal: Cell) -> Option<u32> {
        self.restart(floods, goal);
        let ([x, y], [goal_x, goal_y]) = (floods.blocks.locate(from), self.goal);
        let is_reached = self.reach(floods, from);
        is_reached.then(|| x.abs_diff(goal_x) + y.abs_diff(goal_y) + 2 * (self.layers - 1))
    }

    /// No cell of a block is fewer steps from the goal.
    #[inline(always)]
    pub(super) fn least_distance(&self, floods: &Floods, block: usize) -> usize {
        let apart =
            |first: u32, goal: u32| first.saturating_sub(goal) + goal.saturating_sub(first + 7);
        let ([x, y], [goal_x, goal_y]) = (floods.corners[block], self.goal);
        let layer = self.first_layers[block].checked_sub(1).map_or(self.layers, u32::from);
        (apart(x, goal_x) + apart(y, goal_y) + 2 * layer) as usize
    }

    /// Floods until it has seen a cell, and says whether it could.
    #[inline(always)]
    pub(super) fn reach(&mut self, floods: &mut Floods, cell: Cell) -> bool {
        let slot = floods.blocks.slot(cell);
        self.has_seen(slot) || self.flood_to(floods, slot)
    }

    /// The headings of the steps from a cell that lead closer, as far as it has been flooded.
    #[inline(always)]
    pub(super) fn closer(&self, blocks: &Blocks, cell: Cell) -> u8 {
        let ([x, y], [goal_x, goal_y]) = (blocks.locate(cell), self.goal);
        let look = |at| {
            let Slot { block, bit } = blocks.slot_at(at);
            self.cells[block].map(|cells| (cells >> bit) as u8 & 1)
        };
        let around = [look([x, y - 1]), look([x + 1, y]), look([x, y + 1]), look([x - 1, y])];
        let gather = |values: [u8; 4]| values[0] | values[1] << 1 | values[2] << 2 | values[3] << 3;
        let (seen, odd) = (gather(around.map(|bits| bits[0])), gather(around.map(|bits| bits[1])));
        let toward = gather([y > goal_y, x < goal_x, y < goal_y, x > goal_x].map(u8::from));
        let [is_seen, is_odd] = look([x, y]);
        // Toward the goal it must be of the same layer, and away from it of another.
        let suits = odd ^ is_odd.wrapping_neg() ^ toward;
        seen & (suits | is_seen.wrapping_sub(1))
    }

    #[inline]
    pub(super) fn is_closer(&self, blocks: &Blocks, from: Cell, to: Cell) -> bool {
        blocks
            .heading(from, to)
            .is_some_and(|heading| self.closer(blocks, from) >> heading & 1 != 0)
    }

    /// Whether it can have been made for these blocks.
    #[cfg(feature = "serde")]
    pub(super) fn suits(&self, blocks: &Blocks) -> bool {
        let Slot { block: goal, .. } = blocks.slot_at(self.goal);
        let lengths = [self.cells.len(), self.first_layers.len(), self.rim.len()];
        let is_inner =
            |block: usize| (blocks.stride..blocks.count - blocks.stride).contains(&block);
        let mut rim = (0..64 * self.rim.len()).filter(|at| self.rim[at / 64] >> (at % 64) & 1 != 0);
        lengths == [blocks.count, blocks.count, blocks.count.div_ceil(64)]
            && is_inner(goal)
            && self.layers as usize <= 64 * blocks.count
            && rim.all(is_inner)
    }

    #[inline(always)]
    fn has_seen(&self, slot: Slot) -> bool {
        slot.is_in(self.cells[slot.block][0])
    }

    #[inline(never)]
    fn flood_to(&mut self, floods: &mut Floods, slot: Slot) -> bool {
        if !slot.is_in(floods.open[slot.block]) {
            return false;
        }
        while !self.has_seen(slot) {
            let queued = self.sow_layer(floods);
            if queued == 0 {
                return false;
            }
            self.fill_layer(floods, queued);
            self.layers += 1;
        }
        true
    }

    /// Queues the cells with which the next layer begins: the goal, or all that border the seen ones.
    fn sow_layer(&mut self, floods: &mut Floods) -> usize {
        let (mut tail, stride) = (0, floods.blocks.stride);
        if self.layers == 0 {
            let goal = floods.blocks.slot_at(self.goal);
            floods.sow(&mut tail, goal.block, goal.mask() & floods.open[goal.block]);
        }
        for word in 0..self.rim.len() {
            let mut bits = std::mem::take(&mut self.rim[word]);
            while bits != 0 {
                let block = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let seen = |block: usize| self.cells[block][0];
                let border = shifted([seen(block); 4])
                    | seen(block + stride) << 56
                    | (seen(block - 1) & EAST_EDGE) >> 7
                    | seen(block - stride) >> 56
                    | (seen(block + 1) & WEST_EDGE) << 7;
                floods.sow(&mut tail, block, border & floods.open[block] & !seen(block));
            }
        }
        tail
    }

    fn fill_layer(&mut self, floods: &mut Floods, mut tail: usize) {
        let (mut head, last, stride) = (0, floods.queue.len() - 1, floods.blocks.stride);
        let odd = u64::from(self.layers & 1).wrapping_neg();
        let layer = (self.layers + 1).min(255) as u8;
        while head < tail {
            let block = floods.queue[head & last] as usize;
            head += 1;
            let free = floods.open[block] & !self.cells[block][0];
            let away = self.away(floods.corners[block]);
            let filled = fill(std::mem::take(&mut floods.seeds[block]), free, away);
            if self.cells[block][0] == 0 {
                self.first_layers[block] = layer;
            }
            self.cells[block][0] |= filled;
            self.cells[block][1] |= filled & odd;
            self.rim[block / 64] |= u64::from(filled != free) << (block % 64);
            let onward = spilled(block, stride, away);
            for ((next, cells), (_, onward)) in
                spilled(block, stride, [filled; 4]).into_iter().zip(onward)
            {
                let cells = cells & floods.open[next] & !self.cells[next][0];
                floods.sow(&mut tail, next, cells & onward);
                self.rim[next / 64] |= u64::from(cells & !onward != 0) << (next % 64);
            }
        }
        floods.work += head as u64;
    }

    /// The cells of a block from which a step north, east, south or west leads away from the goal.
    #[inline(always)]
    fn away(&self, [x, y]: [u32; 2]) -> [u64; 4] {
        const COLUMNS: [u64; 9] = first_lines(WEST_EDGE, 1);
        const ROWS: [u64; 9] = first_lines(0xff, 8);
        let before = |limit: u32, first: u32| limit.saturating_sub(first).min(8) as usize;
        let [goal_x, goal_y] = self.goal;
        [
            ROWS[before(goal_y + 1, y)],
            !COLUMNS[before(goal_x, x)],
            !ROWS[before(goal_y, y)],
            COLUMNS[before(goal_x + 1, x)],
        ]
    }
}

/// The first 0 to 8 rows or columns of a block.
const fn first_lines(first: u64, stride: usize) -> [u64; 9] {
    let (mut lines, mut count) = ([0; 9], 0);
    while count < 8 {
        lines[count + 1] = lines[count] | first << (count * stride);
        count += 1;
    }
    lines
}

/// The `free` cells of a block that steps `away` lead to from the seeds.
#[inline(always)]
fn fill(mut cells: u64, free: u64, [north, east, south, west]: [u64; 4]) -> u64 {
    // Steps of 1, 2 and 4 cells add up to any run.
    let up = |mut cells: u64, mut enterable: u64, stride: u32| {
        for length in [stride, 2 * stride, 4 * stride] {
            cells |= enterable & cells << length;
            enterable &= enterable << length;
        }
        cells
    };
    let down = |mut cells: u64, mut enterable: u64, stride: u32| {
        for length in [stride, 2 * stride, 4 * stride] {
            cells |= enterable & cells >> length;
            enterable &= enterable >> length;
        }
        cells
    };
    let (east, west) = (free & (east & !EAST_EDGE) << 1, free & (west & !WEST_EDGE) >> 1);
    let (north, south) = (free & north >> 8, free & south << 8);
    loop {
        cells = up(cells, east, 1) | down(cells, west, 1);
        cells = up(cells, south, 8) | down(cells, north, 8);
        if (east & cells << 1 | west & cells >> 1) & !cells == 0 {
            return cells;
        }
    }
}
