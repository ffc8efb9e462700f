//! Mazes, by a growing tree. Nodes lie at odd coordinates, with a wall or a gap between two.
//!
//! Going on from the newest node makes long corridors and few dead ends, and from any node many. A
//! loop is one more gap, and a dead end too many is filled in back to its fork.

use gridwise_grid::{Grid, Rng, Size};
use gridwise_map::Result;

use super::{FLOOR, Sketch, WALL};
use crate::{counted, unmet};

/// While the tree grows, a node has one of these bits for each direction in which it has not
/// reached the next one. So a step reads one cell, rather than four.
const WAYS: [u8; 4] = [0x10, 0x20, 0x40, 0x80];
/// The chances of going on from any node, which are tried in turn until there are enough dead ends.
const BRANCHINGS: [f64; 4] = [0.0, 0.15, 0.5, 1.0];

/// Twelve draws of one from each set of four directions, in which each has an equal share.
const DRAWS: [[u8; 16]; 12] = {
    let mut draws = [[0; 16]; 12];
    let mut set = 1;
    while set < 16 {
        let (mut draw, mut dir) = (0, 0);
        while draw < 12 {
            if set >> dir & 1 == 1 {
                draws[draw][set] = dir;
                draw += 1;
            }
            dir = (dir + 1) % 4;
        }
        set += 1;
    }
    draws
};

struct Maze {
    width: usize,
    height: usize,
    /// With one more row above and below, so that every node has four others to look at.
    cells: Vec<u8>,
}

pub(super) fn draw(sketch: &Sketch, size: Size, rng: &mut Rng) -> Result<Grid<u8>> {
    let odd = |length: u32| ((length - 1) | 1) as usize;
    let (width, height) = (odd(size.width()), odd(size.height()));
    let (loops, most_loops) =
        (sketch.loops.unwrap_or(0) as usize, (width / 2 - 1) * (height / 2 - 1));
    if loops > most_loops {
        let most = counted(most_loops, "loop");
        return Err(unmet(format!("a maze of {} has at most {most}, not {loops}", sketch.size))
            .hint("change", ["loops", "size"]));
    }
    let wanted = sketch.dead_ends.map(|count| count as usize);
    if loops == 0 && wanted.is_some_and(|count| count < 2) {
        let cause = "a maze without a loop has at least 2 dead ends".to_owned();
        return Err(unmet(cause).hint("change", ["dead_ends", "loops"]));
    }
    let mut most = 0;
    for branching in BRANCHINGS {
        let mut maze = Maze::grown(width, height, branching, rng);
        maze.add_loops(loops, rng);
        if let Some(wanted) = wanted {
            let found = maze.keep_dead_ends(wanted, rng);
            if found < wanted {
                most = most.max(found);
                continue;
            }
        }
        maze.cells.truncate((height + 1) * width);
        maze.cells.drain(..width);
        return Ok(Grid::from_vec(Size::from_lengths(width, height)?, maze.cells)?);
    }
    let (most, wanted) = (counted(most, "dead end"), wanted.unwrap_or(0));
    Err(unmet(format!("a maze of {} came to {most} at most, not {wanted}", sketch.size))
        .hint("change", ["dead_ends", "loops", "size"]))
}

impl Maze {
    fn grown(width: usize, height: usize, branching: f64, rng: &mut Rng) -> Self {
        let mut cells = vec![WALL; width * (height + 2)];
        for (y, row) in cells.chunks_mut(width).enumerate().skip(2).step_by(2).take(height / 2) {
            let [north, east, south, west] = WAYS;
            let upright = if y > 2 { north } else { 0 } | if y + 1 < height { south } else { 0 };
            row.chunks_exact_mut(2).for_each(|pair| pair[1] = FLOOR | upright | east | west);
            row[1] &= !west;
            row[width - 2] &= !east;
        }
        let steps = [-(width as isize), 1, width as isize, -1];
        let mut draws = [[0; 16]; 12];
        for (step, &dir) in draws.as_flattened_mut().iter_mut().zip(DRAWS.as_flattened()) {
            *step = steps[usize::from(dir) % 4];
        }
        let reach = |cells: &mut [u8], node: usize| {
            for (dir, step) in steps.into_iter().enumerate() {
                cells[node.wrapping_add_signed(2 * step)] &= !WAYS[dir ^ 2];
            }
        };
        let mut node = (2 * rng.index(height / 2) + 2) * width + 2 * rng.index(width / 2) + 1;
        reach(&mut cells, node);
        // The nodes that may have a way left. A way is added without a branch, which is hard to predict.
        let (mut open, mut count) = (vec![0; width * height / 4 + 1], 0);
        let (mut ways, mut own) = (usize::from(cells[node] >> 4), rng.clone());
        loop {
            if ways != 0 {
                open[count] = node as u32;
                count += usize::from(ways & (ways - 1) != 0);
                let step = draws[own.index(12)][ways % 16];
                let gap = node.wrapping_add_signed(step);
                node = node.wrapping_add_signed(2 * step);
                ways = usize::from(cells[node] >> 4);
                cells[gap] = FLOOR;
                reach(&mut cells, node);
                if branching > 0.0 && own.chance(branching) {
                    open[count] = node as u32;
                    open.swap(count, own.index(count + 1));
                    node = open[count] as usize;
                    ways = usize::from(cells[node] >> 4);
                }
            } else if count > 0 {
                count -= 1;
                node = open[count] as usize;
                ways = usize::from(cells[node] >> 4);
            } else {
                *rng = own;
                return Self { width, height, cells };
            }
        }
    }

    fn nodes(&self) -> impl Iterator<Item = usize> + use<> {
        let width = self.width;
        (2..=self.height).step_by(2).flat_map(move |y| (y * width + 1..(y + 1) * width).step_by(2))
    }

    fn around(&self, cell: usize, value: u8) -> impl Iterator<Item = usize> {
        let around = [cell - self.width, cell + 1, cell + self.width, cell - 1];
        around.into_iter().filter(move |&next| self.cells[next] == value)
    }

    /// Opens walls between nodes, first those that leave no post standing alone.
    fn add_loops(&mut self, mut loops: usize, rng: &mut Rng) {
        if loops == 0 {
            return;
        }
        let mut walls = Vec::new();
        for node in self.nodes() {
            for (along, across) in [(1, self.width), (self.width, 1)] {
                if self.cells[node + along] == WALL && self.cells[node + 2 * along] == FLOOR {
                    walls.push((node + along, across));
                }
            }
        }
        rng.shuffle(&mut walls);
        for spares_posts in [true, false] {
            for &(wall, across) in &walls {
                let is_alone = |post: usize| self.around(post, WALL).count() == 1;
                let is_spared =
                    spares_posts && (is_alone(wall - across) || is_alone(wall + across));
                if loops > 0 && self.cells[wall] == WALL && !is_spared {
                    self.cells[wall] = FLOOR;
                    loops -= 1;
                }
            }
        }
    }

    /// Fills in all but `wanted` dead ends, and returns how many there were.
    fn keep_dead_ends(&mut self, wanted: usize, rng: &mut Rng) -> usize {
        let is_end = |maze: &Self, cell: usize| maze.around(cell, FLOOR).count() == 1;
        let mut ends: Vec<usize> = self.nodes().filter(|&node| is_end(self, node)).collect();
        rng.shuffle(&mut ends);
        for mut cell in ends.iter().copied().skip(wanted) {
            while is_end(self, cell) {
                self.cells[cell] = WALL;
                cell = self.around(cell, FLOOR).next().unwrap_or(cell);
            }
        }
        ends.len()
    }
}
