//! A query: climbing the tree from both ends, to find the arcs of the best route.

use gridwise_grid::Cell;

use super::tree::{Arc, Separator, Tree, Vertex};
use super::unfold::Unfolder;
use super::weight::{Weight, Weights, find_sum};
use crate::PathMap;
use crate::moves::Move;
use crate::search::{NO_HEADING, node};

#[derive(Clone, Debug, Default)]
pub(super) struct Climb<W> {
    /// From the start to each depth of its branch, and from each depth of the goal's to the goal.
    labels: [Vec<W>; 2],
    /// The arcs of the best route so far with their weights, the last first.
    arcs: Vec<(Arc, W)>,
    unfolder: Unfolder<W>,
}

impl<W: Weight> Climb<W> {
    pub(super) fn find(
        &mut self,
        tree: &Tree,
        weights: &Weights<W>,
        map: &PathMap,
        (starts, goals): (&[Cell], &[Cell]),
        steps: &mut Vec<Move>,
    ) -> bool {
        let (mut best, mut first) = (W::NONE, None);
        for (&start, &goal) in
            starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal)))
        {
            let Some(ends) = tree.vertex_of(start).zip(tree.vertex_of(goal)) else { return false };
            if let Some(summit) = self.meet(tree, &weights.values, ends.into(), &mut best) {
                self.list_arcs(tree, &weights.values, ends.into(), summit);
                first = Some(start);
            }
        }
        let Some(start) = first else { return false };
        steps.clear();
        steps.push(Move { to: node(start), heading: NO_HEADING, cost: 0.0 });
        self.unfolder.unfold(tree, weights, map, self.arcs.drain(..).rev(), steps);
        true
    }

    /// The depth of the highest cell of the cheapest route, if that beats `best`, which it then replaces.
    fn meet(&mut self, tree: &Tree, weights: &[W], ends: [Vertex; 2], best: &mut W) -> Option<u32> {
        for (labels, end) in self.labels.iter_mut().zip(ends) {
            let separator = tree.separator(end.separator);
            labels.clear();
            labels.resize((separator.top + separator.len) as usize, W::NONE);
            labels[end.depth as usize] = W::default();
        }
        let mut at = ends.map(|end| end.separator);
        while at[0] != at[1] {
            // Of two separators, the later is not above the other.
            let side = usize::from(at[1] > at[0]);
            let separator = tree.separator(at[side]);
            self.rise(tree, weights, separator, side, *best);
            at[side] = separator.parent;
        }
        let (mut summit, mut next) = (None, at[0]);
        while let Some(separator) = tree.separators.get(next as usize) {
            let own = separator.top..separator.top + separator.len;
            let front = tree.boundary(separator).iter().copied().chain(own.clone());
            // Any better route leaves each end's branch by some cell of this front.
            let floors = self.compare(front, best, &mut summit);
            if floors[0] + floors[1] >= *best {
                break;
            }
            for side in [0, 1] {
                self.rise(tree, weights, separator, side, *best - floors[1 - side]);
                self.compare(own.clone(), best, &mut summit);
            }
            next = separator.parent;
        }
        summit
    }

    /// Notes the best route through some depths that both branches share, and gives their least labels.
    #[inline]
    fn compare(
        &self,
        depths: impl Iterator<Item = u32>,
        best: &mut W,
        summit: &mut Option<u32>,
    ) -> [W; 2] {
        let mut floors = [W::NONE; 2];
        depths.for_each(|depth| {
            let [there, on] = [0, 1].map(|side| self.labels[side][depth as usize]);
            floors = [floors[0].or_less(there), floors[1].or_less(on)];
            if there + on < *best {
                (*best, *summit) = (there + on, Some(depth));
            }
        });
        floors
    }

    /// Carries one side's labels up through a separator. Those of `limit` or more lead nowhere useful.
    fn rise(&mut self, tree: &Tree, weights: &[W], separator: &Separator, side: usize, limit: W) {
        let (outer, own) = self.labels[side].split_at_mut(separator.top as usize);
        let (own, boundary) = (&mut own[..separator.len as usize], tree.boundary(separator));
        let Some(last) = own.iter().rposition(|&label| label < limit) else { return };
        let (mut first, end, mut least) = (last, last + 1, own[last]);
        for at in (0..last).rev() {
            if least < own[at] {
                let column = &weights[separator.column(boundary.len() + at, side == 0)];
                let by_lower =
                    W::least_sum(&own[first..end], &column[first - at - 1..end - at - 1]);
                own[at] = own[at].or_less(by_lower);
            }
            if own[at] < limit {
                (first, least) = (at, least.or_less(own[at]));
            }
        }
        let columns = weights[separator.column(0, side == 0).start..].chunks(own.len());
        for (&depth, column) in boundary.iter().zip(columns) {
            let label = &mut outer[depth as usize];
            if least < *label {
                *label = label.or_less(W::least_sum(&own[first..end], &column[first..end]));
            }
        }
    }

    /// Lists the arcs that gave the summit its two labels.
    fn list_arcs(&mut self, tree: &Tree, weights: &[W], ends: [Vertex; 2], summit: u32) {
        self.arcs.clear();
        for side in [1, 0] {
            let (end, labels) = (ends[side], &self.labels[side]);
            let mut high = tree.above(end.separator, summit);
            while high != end {
                let mut index = end.separator;
                let (low, weight) = loop {
                    let separator = tree.separator(index);
                    if let Some(position) = tree.position(separator, high.depth) {
                        let column = &weights[separator.column(position, side == 0)];
                        let first = separator.top + separator.len - column.len() as u32;
                        let label = labels[high.depth as usize];
                        if let Some(at) = find_sum(&labels[first as usize..], column, label) {
                            break (
                                Vertex { separator: index, depth: first + at as u32 },
                                column[at],
                            );
                        }
                    }
                    index = separator.parent;
                };
                self.arcs.push((Arc { low, high, is_up: side == 0 }, weight));
                high = low;
            }
            if side == 1 {
                self.arcs.reverse();
            }
        }
    }
}
