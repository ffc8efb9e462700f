//! The graph of skylines, in which every layout is one path. See [`super::skyline`].

use std::array;
use std::ops::Range;

use gridwise_grid::Meter;
use rustc_hash::FxHashMap;

use super::MEMORY_LIMIT;
use crate::area::Area;
use crate::partial::Partial;
use crate::{Direction, Error, Ship, Square};

const EDGE_WORK: u64 = 60;

/// A count stops early if the squares ahead would need this much at the present square's rate.
const HOPELESS_BYTES: usize = 4 * MEMORY_LIMIT;

/// Fleets with more different remainders than this are refused outright.
const MOST_REMAINDERS: usize = 1 << 16;

pub(super) struct Graph {
    pub(super) kinds: Vec<Kind>,
    /// The ships that edges place, each with its index in `kinds`.
    pub(super) ships: Vec<(Ship, usize)>,
    /// Every edge leads to a later node. The first node is the start.
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// The number of counts that the nodes' vectors hold in all.
    pub(super) counts: usize,
    /// The node at which the board is done, unless no path gets there.
    pub(super) end: Option<usize>,
    /// The remainders that are multiples of this have no ship left.
    pub(super) fleets: usize,
}

/// Which layouts a graph holds, and which way it reads the board.
#[derive(Clone, Copy, Default)]
pub(super) struct Sweep {
    pub(super) is_transposed: bool,
    /// The most ships that may lie across the rows as they are read.
    pub(super) most_down: Option<usize>,
    /// Whether it holds only the layouts in which the longest ship lies along the rows.
    pub(super) is_longest_across: bool,
    /// Whether a skyline and its mirror image are one node at the start of a row. A path then
    /// stands for a layout in which each row's ships may have been mirrored.
    pub(super) is_folded: bool,
}

impl Sweep {
    /// The lengths in the order of their digits in a remainder, lowest first. A skyline tells most
    /// about the long ships that may lie down, so with those on top its remainders are close together.
    fn lengths(self, partial: &Partial) -> Vec<usize> {
        let mut lengths: Vec<usize> = partial.left.lengths().collect();
        lengths.rotate_right(usize::from(self.is_longest_across));
        lengths
    }
}

/// The ships of one length and direction. A *remainder* is a number with a digit for each length,
/// saying how many such ships are left. One more digit, the highest, says how many more ships may lie
/// down.
pub(super) struct Kind {
    /// The value of one ship in a remainder.
    pub(super) unit: usize,
    /// For each remainder, whether it has such a ship left.
    pub(super) is_left: Vec<bool>,
    is_left_bits: Vec<u64>,
}

pub(super) struct Node {
    /// Where its vector starts among all counts.
    pub(super) offset: u32,
    /// The remainders that its vector holds. No path arrives with any other.
    pub(super) remainders: Range<u32>,
    /// Where its edges end. They start where those of the node before end.
    pub(super) edges_end: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) target: u32,
    /// An index in `ships`, or `u16::MAX` for water.
    pub(super) ship: u16,
}

impl Graph {
    /// `count_size` is the size in bytes of one count, for the limit on memory.
    pub(super) fn build(
        partial: &Partial,
        sweep: Sweep,
        count_size: usize,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let rules = partial.position.rules();
        match if sweep.is_transposed { rules.height() } else { rules.width() } {
            ..=16 => Builder::<16>::new(partial, sweep)?.build(count_size, meter),
            _ => Builder::<32>::new(partial, sweep)?.build(count_size, meter),
        }
    }

    /// The edges out of a node.
    pub(super) fn edges(&self, node: usize) -> &[Edge] {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before].edges_end);
        &self.edges[start as usize..self.nodes[node].edges_end as usize]
    }

    fn bytes(&self, count_size: usize) -> usize {
        self.counts * count_size + size_of_val(&*self.nodes) + size_of_val(&*self.edges)
    }
}

/// For each column, the first row that is not yet decided.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Skyline<const WIDTH: usize>([u8; WIDTH]);

impl<const WIDTH: usize> Skyline<WIDTH> {
    fn raised(&self, floor: &Self) -> Self {
        Self(array::from_fn(|x| self.0[x].max(floor.0[x])))
    }

    /// The one of it and its mirror image that is lower on the right. Skylines within the next row
    /// still end as it does, so half of those are spared too.
    fn folded(&self, width: usize) -> Self {
        let mut mirrored = *self;
        mirrored.0[..width].reverse();
        if self.0 < mirrored.0 { mirrored } else { *self }
    }

    /// The first undecided square in reading order.
    fn next_square(&self) -> (usize, usize) {
        let y = self.0.iter().copied().fold(u8::MAX, u8::min);
        (self.0.iter().position(|&row| row == y).unwrap_or(0), usize::from(y))
    }
}

/// One thing that may happen at a square: water, or the start of a ship.
struct Move<const WIDTH: usize> {
    /// Its index in [`Graph::ships`] and in [`Graph::kinds`].
    ship: Option<(u16, usize)>,
    /// How many squares of the row must be undecided.
    span: usize,
    floor: Skyline<WIDTH>,
}

/// The skylines that wait at one square.
#[derive(Default)]
struct Layer<const WIDTH: usize> {
    places: FxHashMap<Skyline<WIDTH>, u32>,
    /// Each with the number that edges know it by until its place among the nodes is settled.
    skylines: Vec<(Skyline<WIDTH>, u32)>,
    /// For each skyline, a bit for each remainder that some path arrives with.
    reached: Vec<u64>,
}

struct Builder<const WIDTH: usize> {
    graph: Graph,
    width: usize,
    is_folded: bool,
    /// The words in a set of remainders.
    words: usize,
    moves: Vec<Vec<Move<WIDTH>>>,
    /// One for each square, and a last one for the finished board.
    layers: Vec<Layer<WIDTH>>,
    /// The index among the nodes of each skyline met, by its number.
    node_of: Vec<u32>,
    waiting: usize,
}

impl<const WIDTH: usize> Builder<WIDTH> {
    fn new(partial: &Partial, sweep: Sweep) -> Result<Self, Error> {
        let fleets = partial.left.lengths().map(|length| partial.left.count(length) + 1);
        let fleets = fleets.fold(1, usize::saturating_mul);
        let remainders = fleets.saturating_mul(sweep.most_down.map_or(1, |most| most + 1));
        if remainders > MOST_REMAINDERS {
            return Err(Error::TooLarge);
        }
        let kinds = kinds_of(partial, sweep, fleets, remainders);
        let frame = Frame::new(partial, sweep);
        let squares = frame.width * frame.height;
        let moves = frame.moves(partial);
        let start = frame.floor(&Area::default());
        let ships = frame.ships_on_the_board();
        let (nodes, edges) = (Vec::new(), Vec::new());
        let graph = Graph { kinds, ships, nodes, edges, counts: 0, end: None, fleets };
        let layers = (0..=squares).map(|_| Layer::default()).collect();
        let (width, words) = (frame.width, remainders.div_ceil(64));
        let is_folded = sweep.is_folded;
        let mut builder =
            Self { graph, width, is_folded, words, moves, layers, node_of: vec![], waiting: 0 };
        let mut whole_fleet = vec![0; words];
        whole_fleet[words - 1] = 1 << ((remainders - 1) % 64);
        builder.reach(start, &whole_fleet);
        Ok(builder)
    }

    fn build(mut self, count_size: usize, meter: &mut Meter) -> Result<Graph, Error> {
        let moves = std::mem::take(&mut self.moves);
        let mut after = vec![0; self.words];
        let mut squares_ahead = moves.iter().filter(|moves| moves.len() > 1).count();
        for square in 0..self.layers.len() {
            let layer = std::mem::take(&mut self.layers[square]);
            let bytes_before = self.graph.bytes(count_size);
            let moves = moves.get(square).map_or(&[][..], Vec::as_slice);
            for (&(skyline, number), reached) in
                layer.skylines.iter().zip(layer.reached.chunks(self.words))
            {
                meter.spend((EDGE_WORK + self.words as u64) * moves.len() as u64)?;
                self.add_edges(&skyline, square, moves, reached, &mut after);
                self.add_node(number, reached);
                if self.bytes(count_size) > MEMORY_LIMIT {
                    return Err(Error::TooLarge);
                }
            }
            squares_ahead -= usize::from(moves.len() > 1);
            if (self.graph.bytes(count_size) - bytes_before).saturating_mul(squares_ahead)
                > HOPELESS_BYTES
            {
                return Err(Error::TooLarge);
            }
            self.waiting -= layer.skylines.len();
            self.graph.end = (!layer.skylines.is_empty()).then(|| self.graph.nodes.len() - 1);
        }
        for edge in &mut self.graph.edges {
            edge.target = self.node_of[edge.target as usize];
        }
        Ok(self.graph)
    }

    fn add_edges(
        &mut self,
        skyline: &Skyline<WIDTH>,
        square: usize,
        moves: &[Move<WIDTH>],
        reached: &[u64],
        after: &mut [u64],
    ) {
        let ahead = &skyline.0[square % self.width..];
        let room = ahead.iter().take_while(|&&row| row == ahead[0]).count();
        for step in moves.iter().filter(|step| step.span <= room) {
            let (ship, remainders) = match step.ship {
                None => (u16::MAX, reached),
                Some((ship, kind)) if self.graph.kinds[kind].take(reached, after) => {
                    (ship, &*after)
                }
                Some(_) => continue,
            };
            let mut next = skyline.raised(&step.floor);
            if self.is_folded && !next.0.contains(&ahead[0]) {
                next = next.folded(self.width);
            }
            let target = self.reach(next, remainders);
            self.graph.edges.push(Edge { target, ship });
        }
    }

    fn add_node(&mut self, number: u32, reached: &[u64]) {
        let words = || (0..).step_by(64).zip(reached).filter(|(_, word)| **word != 0);
        let start = words().next().map_or(0, |(base, word)| base + word.trailing_zeros());
        let end = words().last().map_or(0, |(base, word)| base + 64 - word.leading_zeros());
        let graph = &mut self.graph;
        self.node_of[number as usize] = graph.nodes.len() as u32;
        let (offset, edges_end) = (graph.counts as u32, graph.edges.len() as u32);
        graph.nodes.push(Node { offset, remainders: start..end, edges_end });
        graph.counts += (end - start) as usize;
    }

    /// Notes that a path arrives at `skyline` with these remainders, and returns its number.
    fn reach(&mut self, skyline: Skyline<WIDTH>, remainders: &[u64]) -> u32 {
        let (x, y) = skyline.next_square();
        let layer = &mut self.layers[y * self.width + x];
        let place = *layer.places.entry(skyline).or_insert_with(|| {
            layer.skylines.push((skyline, self.node_of.len() as u32));
            layer.reached.resize(layer.reached.len() + self.words, 0);
            self.node_of.push(0);
            self.waiting += 1;
            layer.skylines.len() as u32 - 1
        }) as usize;
        let reached = &mut layer.reached[place * self.words..];
        reached.iter_mut().zip(remainders).for_each(|(word, more)| *word |= more);
        layer.skylines[place].1
    }

    fn bytes(&self, count_size: usize) -> usize {
        // A hash table is at worst half empty, and is copied when it grows.
        let per_skyline = 4 * size_of::<(Skyline<WIDTH>, u32)>() + 8 * self.words;
        self.graph.bytes(count_size) + size_of_val(&*self.node_of) + self.waiting * per_skyline
    }
}

impl Kind {
    /// Sets `after` to the remainders that are left when such a ship is taken from `before`, and
    /// says whether there are any.
    fn take(&self, before: &[u64], after: &mut [u64]) -> bool {
        let word =
            |index: usize| before.get(index).map_or(0, |word| word & self.is_left_bits[index]);
        let mut any = 0;
        for (index, result) in (self.unit / 64..).zip(after) {
            let pair = u128::from(word(index + 1)) << 64 | u128::from(word(index));
            *result = (pair >> (self.unit % 64)) as u64;
            any |= *result;
        }
        any != 0
    }
}

/// The kinds, lowest digit first and across before down.
fn kinds_of(partial: &Partial, sweep: Sweep, fleets: usize, remainders: usize) -> Vec<Kind> {
    let down_unit = sweep.most_down.map_or(0, |_| fleets);
    let pack = |bits: &[bool]| bits.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit));
    let (mut kinds, mut unit) = (Vec::new(), 1);
    for base in sweep.lengths(partial).into_iter().map(|length| partial.left.count(length) + 1) {
        for extra in [0, down_unit] {
            let is_left = (0..remainders).map(|left| left / unit % base > 0 && left >= extra);
            let is_left: Vec<bool> = is_left.collect();
            let is_left_bits = is_left.chunks(64).map(pack).collect();
            kinds.push(Kind { unit: unit + extra, is_left, is_left_bits });
        }
        unit *= base;
    }
    kinds
}

/// The board, turned as it is read.
struct Frame {
    is_transposed: bool,
    width: usize,
    height: usize,
    hits: Area,
    /// The ships that can be placed, each with its kind.
    ships: Vec<(Ship, usize)>,
    /// The squares that need no deciding, because no ship can lie on them.
    idle: Area,
}

impl Frame {
    fn new(partial: &Partial, sweep: Sweep) -> Self {
        let is_transposed = sweep.is_transposed;
        let across = partial.left.lengths().last().filter(|_| sweep.is_longest_across);
        let (width, height) = (partial.position.rules().width(), partial.position.rules().height());
        let turn = |ship: Ship| if is_transposed { ship.transposed() } else { ship };
        let ships: Vec<_> = (0..)
            .step_by(2)
            .zip(sweep.lengths(partial))
            .flat_map(|(kind, length)| partial.open.ships(length).map(move |ship| (ship, kind)))
            .filter(|&(ship, _)| partial.accepts(ship))
            .map(|(ship, kind)| (turn(ship), kind + turn(ship).direction() as usize))
            .filter(|(ship, _)| {
                Some(ship.length()) != across || ship.direction() == Direction::Across
            })
            .collect();
        let hits = if is_transposed { partial.hits.transposed() } else { partial.hits };
        let (width, height) = if is_transposed { (height, width) } else { (width, height) };
        let used: Area = ships.iter().flat_map(|(ship, _)| ship.squares()).collect();
        let idle = Area::board(width, height) - used - hits;
        Self { is_transposed, width, height, hits, ships, idle }
    }

    /// The moves at each square, in reading order.
    fn moves<const WIDTH: usize>(&self, partial: &Partial) -> Vec<Vec<Move<WIDTH>>> {
        let board = Area::board(self.width, self.height);
        let water = |square: Square| {
            let floor = self.floor(&Area::from_iter([square]));
            (!self.hits.contains(square)).then_some(Move { ship: None, span: 1, floor })
        };
        let mut moves: Vec<Vec<_>> = board.squares().map(|at| Vec::from_iter(water(at))).collect();
        for (index, &(ship, kind)) in (0..).zip(&self.ships) {
            let mut unclaimed = board;
            unclaimed.clear(ship, partial.touching());
            let span = if ship.direction() == Direction::Across { ship.length() } else { 1 };
            let step =
                Move { ship: Some((index, kind)), span, floor: self.floor(&(board - unclaimed)) };
            moves[ship.start().y() * self.width + ship.start().x()].push(step);
        }
        moves
    }

    /// The lowest skyline that has passed `decided` and does not stop at an idle square.
    fn floor<const WIDTH: usize>(&self, decided: &Area) -> Skyline<WIDTH> {
        let mut rows = [0; WIDTH];
        decided.squares().for_each(|square| rows[square.x()] = square.y() + 1);
        Skyline(array::from_fn(|x| {
            let stops = |&y: &usize| x < self.width && !self.idle.contains(Square::at(x, y));
            (rows[x]..self.height).find(stops).unwrap_or(self.height) as u8
        }))
    }

    fn ships_on_the_board(&self) -> Vec<(Ship, usize)> {
        let turn = |ship: Ship| if self.is_transposed { ship.transposed() } else { ship };
        self.ships.iter().map(|&(ship, kind)| (turn(ship), kind)).collect()
    }
}
