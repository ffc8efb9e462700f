//! One move for each ship, so that no two end on the same cell and the total cost is least.
//!
//! This is an assignment problem with five choices a ship, solved by shortest augmenting paths.
//! Ships come one at a time. One whose best cell is taken may push its holder to another cell,
//! who may push the next, along the cheapest chain that ends on a free cell. Each cell on the way
//! gets a price, which keeps every ship so far on its best choice. Swaps and convoys need no rules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A move that a ship may make.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bid {
    /// The cell that it needs to itself, if any.
    pub(super) cell: Option<usize>,
    pub(super) cost: i64,
}

/// A ship's five moves; `None` where it has no such move.
pub(super) type Bids = [Option<Bid>; 5];

/// A ship, and which of its bids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pick {
    ship: usize,
    bid: usize,
}

/// The bid that each ship gets. Each must have one that no other ship depends on, such as staying.
pub(super) fn resolve(bids: &[Bids], cells: usize) -> Vec<usize> {
    let mut market = Market {
        bids,
        holders: vec![None; cells],
        prices: vec![0; cells],
        picks: vec![0; bids.len()],
        offers: BinaryHeap::new(),
        reached: Vec::new(),
    };
    (0..bids.len()).for_each(|ship| market.admit(ship));
    market.picks
}

struct Market<'a> {
    bids: &'a [Bids],
    holders: Vec<Option<u32>>,
    prices: Vec<i64>,
    picks: Vec<usize>,
    /// The ways to lengthen a chain, each with the cost of the whole chain.
    offers: BinaryHeap<Reverse<(i64, Pick)>>,
    /// The held cells that a chain has reached: at what cost, and by which move.
    reached: Vec<(usize, i64, Pick)>,
}

impl Market<'_> {
    fn admit(&mut self, newcomer: usize) {
        self.offers.clear();
        self.reached.clear();
        self.offer(newcomer, 0);
        while let Some(Reverse((cost, pick))) = self.offers.pop() {
            let held = self.cell(pick).and_then(|cell| Some((cell, self.holders[cell]? as usize)));
            let Some((cell, holder)) = held else { return self.shift(newcomer, pick, cost) };
            if self.reached.iter().all(|&(other, ..)| other != cell) {
                self.reached.push((cell, cost, pick));
                let paid = self.bids[holder][self.picks[holder]].map_or(0, |bid| self.outlay(bid));
                self.offer(holder, cost - paid);
            }
        }
    }

    fn offer(&mut self, ship: usize, base: i64) {
        for (index, bid) in self.bids[ship].iter().enumerate() {
            if let &Some(bid) = bid {
                self.offers.push(Reverse((base + self.outlay(bid), Pick { ship, bid: index })));
            }
        }
    }

    /// Moves each ship of the chain that ends with `pick`, from the last back to the newcomer.
    fn shift(&mut self, newcomer: usize, mut pick: Pick, total: i64) {
        self.reached.iter().for_each(|&(cell, cost, _)| self.prices[cell] += total - cost);
        loop {
            let vacated = self.cell(Pick { bid: self.picks[pick.ship], ..pick });
            self.picks[pick.ship] = pick.bid;
            if let Some(cell) = self.cell(pick) {
                self.holders[cell] = Some(pick.ship as u32);
            }
            match self.reached.iter().find(|&&(cell, ..)| Some(cell) == vacated) {
                Some(&(.., pusher)) if pick.ship != newcomer => pick = pusher,
                _ => return,
            }
        }
    }

    fn cell(&self, pick: Pick) -> Option<usize> {
        self.bids[pick.ship][pick.bid]?.cell
    }

    fn outlay(&self, bid: Bid) -> i64 {
        bid.cost + bid.cell.map_or(0, |cell| self.prices[cell])
    }
}

#[cfg(test)]
mod tests {
    use gridwise_grid::Rng;

    use super::*;

    /// The total cost of these picks, or `None` if they clash.
    fn total(bids: &[Bids], picks: &[usize]) -> Option<i64> {
        let chosen: Vec<Bid> =
            bids.iter().zip(picks).map(|(bids, &pick)| bids[pick]).collect::<Option<_>>()?;
        let mut cells: Vec<_> = chosen.iter().filter_map(|bid| bid.cell).collect();
        cells.sort_unstable();
        cells.is_sorted_by(|a, b| a < b).then(|| chosen.iter().map(|bid| bid.cost).sum())
    }

    #[test]
    fn finds_what_trying_everything_does() {
        const SHIPS: u32 = 5;
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let bids = (0..SHIPS as usize).map(|ship| {
                std::array::from_fn(|index| {
                    let cell = if index == 4 {
                        Some(ship)
                    } else {
                        rng.chance(0.95).then(|| rng.index(6))
                    };
                    (index == 4 || rng.chance(0.8))
                        .then(|| Bid { cell, cost: rng.below(40) as i64 - 10 })
                })
            });
            let bids: Vec<Bids> = bids.collect();
            let picks = |code: usize| {
                (0..SHIPS).map(|ship| code / 5usize.pow(ship) % 5).collect::<Vec<_>>()
            };
            let best = (0..5usize.pow(SHIPS)).filter_map(|code| total(&bids, &picks(code))).min();
            assert_eq!(total(&bids, &resolve(&bids, 6)), best);
        }
    }
}
