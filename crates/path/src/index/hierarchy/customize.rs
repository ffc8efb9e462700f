//! Working out the weights: all of them, or those that some edits have changed.
//!
//! All at once, each separator gathers the steps of its cells and the ways through the parts below it
//! in a dense matrix over its front. Floyd and Warshall's rule, with only its own cells as go-betweens,
//! then gives its arcs, and the ways across its own part for the separator above.

use std::collections::BTreeSet;

use gridwise_grid::{Cell, GaveUp, Meter};

use super::reserve::{Arrivals, RESERVE};
use super::tree::{Arc, Separator, Tree, Vertex};
use super::weight::{Scale, Weight, Weights};
use crate::PathMap;
use crate::moves::{Move, Moves, Walk};
use crate::search::node;

impl<W: Weight> Weights<W> {
    pub(super) fn new(
        tree: &Tree,
        map: &PathMap,
        scale: Scale,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let moves = [false, true].map(|backward| scale.moves(map).backward(backward));
        let mut values = Vec::with_capacity(tree.weight_count);
        // For each part whose separator above is still to come, the weights across it.
        let mut across: Vec<W> = Vec::new();
        let (mut matrix, mut positions, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        for index in (0..tree.separators.len() as u32).rev() {
            let separator = tree.separator(index);
            let outer = separator.boundary_len as usize;
            let size = outer + separator.len as usize;
            positions.resize(positions.len().max((separator.top + separator.len) as usize), 0);
            (0..size).for_each(|position| {
                positions[tree.depth(separator, position) as usize] = position
            });
            matrix.clear();
            matrix.resize(size * size, W::NONE);

            for child in tree.children(index) {
                targets.clear();
                targets.extend(tree.boundary(child).iter().map(|&depth| positions[depth as usize]));
                let first = across.len() - targets.len().pow(2);
                for (&from, weights) in
                    targets.iter().zip(across[first..].chunks(targets.len().max(1)))
                {
                    let row = &mut matrix[from * size..][..size];
                    for (&to, &weight) in targets.iter().zip(weights) {
                        row[to] = row[to].or_less(weight);
                    }
                }
                across.truncate(first);
            }
            for (depth, cell) in tree.residents(index) {
                let own = positions[depth as usize];
                for (moves, backward) in
                    moves.iter().zip([false, true]).filter(|it| it.0.fits(cell))
                {
                    let enter = |step: Move| {
                        let depth = tree.vertices[step.to as usize].depth;
                        if depth < tree.depth(separator, own) {
                            let other = positions[depth as usize];
                            let at = if backward { other * size + own } else { own * size + other };
                            matrix[at] = matrix[at].or_less(scale.weigh(step));
                        }
                    };
                    moves.for_each(node(cell), enter).expect("only closures fail");
                }
            }

            for row in (0..size).rev() {
                meter.spend(1 + u64::from(separator.len) / 16)?;
                let (upper, lower) = matrix.split_at_mut((row + 1) * size);
                pass_through(&mut upper[row * size..], lower, outer.max(row + 1));
            }
            for position in 0..size {
                values.extend(
                    (outer.max(position + 1)..size).map(|own| matrix[own * size + position]),
                );
            }
            for (position, row) in matrix.chunks(size).enumerate() {
                values.extend_from_slice(&row[outer.max(position + 1)..]);
            }
            matrix.chunks(size).take(outer).for_each(|row| across.extend_from_slice(&row[..outer]));
        }
        Ok(Self { values, scale })
    }

    /// Follows some edits from the lowest arcs up, unless that turns out slower than starting afresh.
    pub(super) fn mend(
        &mut self,
        tree: &Tree,
        map: &PathMap,
        edits: &[[Cell; 2]],
        arrivals: &Arrivals,
    ) -> bool {
        let (moves, mut doubtful) = (self.scale.moves(map), BTreeSet::new());
        // A cell that has just moved takes its steps from the arcs of one vertex to those of another.
        let vertices = |cell| {
            let left = arrivals.moved.get(&cell).copied().flatten();
            tree.vertex_of(cell).into_iter().chain(left)
        };
        for [cell, other] in
            edits.iter().copied().chain(arrivals.moved.keys().map(|&cell| [cell; 2]))
        {
            let mut doubt = |from, to| {
                for from in vertices(from) {
                    doubtful.extend(vertices(to).filter_map(|to| tree.arc_between(from, to)));
                }
            };
            doubt(cell, other);
            map.shape.for_each_near(cell, 1, |from| {
                let neighbors = (0..map.shape.dirs()).filter_map(|dir| map.shape.step(from, dir));
                neighbors.for_each(|to| doubt(from, to));
            });
            let portals = map.portals.at(cell, false).chain(map.portals.at(cell, true));
            portals.for_each(|portal| doubt(portal.from, portal.to));
        }
        let mut swept = BTreeSet::new();
        let mut allowance = 4 * self.values.len() + (1 << 16);
        while let Some(arc) = doubtful.pop_last() {
            let (from, to) = arc.ends();
            let cells = tree.resident(from).zip(tree.resident(to));
            let step = cells.and_then(|(from, to)| moves.between(from, to));
            let mut weight = step.map_or(W::NONE, |step| self.scale.weigh(step));
            let mut next = arc.low.separator;
            while let Some(detours) = tree.detours(arc, next) {
                let (down, up) = detours.weights(&self.values);
                (weight, next) =
                    (weight.or_less(W::least_sum(down, up)), detours.first.separator + 1);
            }
            let slot = tree.slot(arc).expect("only arcs are doubted");
            let before = std::mem::replace(&mut self.values[slot], weight);
            let mut work = 64;
            if before != weight && arc.high.separator == RESERVE && arc.low.separator != RESERVE {
                doubt_branch(tree, arc, &mut swept, &mut doubtful);
            } else if before != weight {
                work += self.doubt_above(tree, arc, [before, weight], &mut doubtful);
            }
            let Some(left) = allowance.checked_sub(work) else { return false };
            allowance = left;
        }
        true
    }

    /// Lists the arcs that ran along a changed one, or now should, and says how many it looked at.
    fn doubt_above(
        &self,
        tree: &Tree,
        arc: Arc,
        [before, after]: [W; 2],
        doubtful: &mut BTreeSet<Arc>,
    ) -> usize {
        let Arc { low, high, is_up } = arc;
        let position = |separator: &Separator, depth| {
            tree.position(separator, depth).expect("the cells of a front all have arcs")
        };
        let (separator, upper) = (tree.separator(low.separator), tree.separator(high.separator));
        let count = position(separator, low.depth);
        // The third cell rises through the front, so where its arc with `high` lies moves one way only.
        let (mut third, mut high_in_front) = (low, position(separator, high.depth));
        let mut third_in_front = position(upper, high.depth);
        for at in (0..count).rev() {
            let (depth, last) = (tree.depth(separator, at), third.separator);
            third = tree.above(last, depth);
            let slot = if depth > high.depth {
                let own = tree.separator(third.separator);
                if third.separator != last {
                    high_in_front = position(own, high.depth);
                }
                own.slot(depth, high_in_front, is_up)
            } else if depth < high.depth {
                while tree.depth(upper, third_in_front) > depth {
                    third_in_front -= 1;
                }
                upper.slot(high.depth, third_in_front, !is_up)
            } else {
                continue;
            };
            let (rest, known) =
                (self.values[separator.slot(low.depth, at, !is_up)], self.values[slot]);
            if after + rest < known || before + rest == known && known < W::NONE {
                doubtful.insert(if is_up { Arc::new(third, high) } else { Arc::new(high, third) });
            }
        }
        count
    }
}

/// Lists all arcs between a cell of the reserve and the branch of a changed arc of it. Most of them
/// change with that, and asking which do would take longer.
fn doubt_branch(
    tree: &Tree,
    Arc { low, high, is_up }: Arc,
    swept: &mut BTreeSet<(u32, u32, bool)>,
    doubtful: &mut BTreeSet<Arc>,
) {
    let mut index = low.separator;
    while let Some(separator) = tree.separators.get(index as usize)
        && swept.insert((index, high.depth, is_up))
    {
        let depths = separator.top.max(tree.vacancies)..separator.top + separator.len;
        for depth in depths.filter(|&depth| depth != high.depth) {
            let third = Vertex { separator: index, depth };
            doubtful.insert(if is_up { Arc::new(third, high) } else { Arc::new(high, third) });
        }
        index = separator.parent;
    }
}

/// Lowers a row of a matrix by the ways through each position from `first` on, the last first. `rest`
/// ends with the finished rows of those positions.
#[inline]
fn pass_through<W: Weight>(row: &mut [W], rest: &[W], first: usize) {
    let size = row.len();
    let onward = |position: usize| &rest[rest.len() - (size - position) * size..][..position];
    let lower = |row: &mut [W], weight: W, onward: &[W]| {
        row.iter_mut().zip(onward).for_each(|(known, &more)| *known = known.or_less(weight + more));
    };
    let mut end = size;
    // Four at a time save three of every four loads and stores of the row.
    while end >= first + 4 {
        end -= 4;
        for position in (end + 1..end + 4).rev() {
            let weight = row[position];
            lower(&mut row[end..], weight, &onward(position)[end..]);
        }
        let [a, b, c, d] = [0, 1, 2, 3].map(|offset| row[end + offset]);
        if a.or_less(b).or_less(c.or_less(d)) < W::NONE {
            let [by_a, by_b, by_c, by_d] = [0, 1, 2, 3].map(|offset| &onward(end + offset)[..end]);
            for (at, known) in row[..end].iter_mut().enumerate() {
                let least = (a + by_a[at])
                    .or_less(b + by_b[at])
                    .or_less((c + by_c[at]).or_less(d + by_d[at]));
                *known = known.or_less(least);
            }
        }
    }
    for position in (first..end).rev() {
        let weight = row[position];
        lower(row, weight, onward(position));
    }
}
