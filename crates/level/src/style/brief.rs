//! A request for maps in a style, made ready for any seed.

use std::sync::Arc;

use gridwise_grid::{Cell, Topology};
use gridwise_map::Result;
use gridwise_wfc::Generator;
use gridwise_wfc::guide::{Demands, Field, Network};

use super::Style;
use super::character::{Way, depth};
use super::landmark::Site;
use super::terms::Terms;
use crate::frame::{Frame, Quarters};

#[derive(Clone, Debug)]
pub(crate) struct Brief {
    pub(super) style: Arc<Style>,
    pub(super) frame: Frame,
    pub(super) terms: Terms,
    pub(super) demands: Demands,
    /// By cell: it is drawn already, or no part of the map, so that objects keep off it.
    pub(crate) is_drawn: Vec<bool>,
    /// Those of them that are walls, whatever their terrain.
    pub(crate) drawn_walls: Vec<Cell>,
    /// The sample's roads and open ground, which are each to be one region unless the controls
    /// forbid it.
    pub(super) ways: Vec<Way>,
    /// Nothing but the sample says what the map should be like.
    pub(super) is_free: bool,
    /// The most that a sketch lets each kind have at each point.
    pub(super) sketch: Option<Field>,
}

impl Brief {
    /// Unless it `is_bare`, a map keeps the sample's rim, roads and connected ground.
    pub(crate) fn new(style: Arc<Style>, frame: Frame, terms: Terms, is_bare: bool) -> Self {
        let frame = frame.by_corners(style.by_corners);
        let mut demands = Demands::new(frame.guide_size());
        (demands.wrap, demands.shares) = (frame.wrap, terms.shares.clone());
        let ways = if is_bare { Vec::new() } else { style.ways.clone() };
        demands.ceiling = (!is_bare).then(|| rim(&style, &frame));
        demands.networks = networks(&ways, &terms);
        let is_drawn = vec![false; frame.size.area()];
        Self {
            style,
            frame,
            terms,
            demands,
            is_drawn,
            drawn_walls: Vec::new(),
            ways,
            is_free: true,
            sketch: None,
        }
    }

    /// Lets a sketch say which kinds may be where, in the place of the sample's own layout. The rim
    /// stays where the sketch allows it.
    pub(crate) fn follow(&mut self, sketch: Field) {
        let mut ceiling = self.demands.ceiling.take().unwrap_or_else(|| sketch.clone());
        ceiling.points_mut().zip(sketch.points()).for_each(|(most, drawn)| narrow(most, drawn));
        let sample = self.demands.shares.as_deref().unwrap_or(self.style.texture.shares());
        let mut shares = vec![0.0; sample.len()];
        for most in ceiling.points() {
            let likely = || most.iter().zip(sample).map(|(most, share)| most * (share + 1e-4));
            let total = likely().sum::<f32>().max(1e-9) * ceiling.size().area() as f32;
            shares.iter_mut().zip(likely()).for_each(|(share, likely)| *share += likely / total);
        }
        // What the sketch joins stays joined, but nothing is dug that it lacks.
        self.ways.retain(|way| way.network.cut_off(&sketch, self.frame.wrap) == 0.0);
        self.demands.networks = networks(&self.ways, &self.terms);
        self.sketch = Some(sketch);
        (self.demands.shares, self.demands.ceiling, self.is_free) =
            (Some(shares), Some(ceiling), false);
    }

    /// Makes the guide agree with the cells that a generator's controls have narrowed.
    pub(crate) fn heed(&mut self, generator: &Generator<u32>) -> Result<()> {
        let (solver, kinds) = (generator.solver()?, self.style.kinds.len());
        let possible = |cell: Cell| {
            let mut possible = [0_u64; 4];
            for (&tile, _) in solver.candidates(cell) {
                let quarters = self.style.tiles[tile as usize].quarters;
                possible.iter_mut().zip(quarters).for_each(|(set, kind)| *set |= 1 << kind);
            }
            possible
        };
        let is_narrowed =
            |cell: Cell| (1..self.style.tiles.len()).contains(&solver.tiles_left(cell));
        let possible: Vec<Option<[u64; 4]>> = self
            .frame
            .lattice
            .cells()
            .map(|cell| is_narrowed(cell).then(|| possible(cell)))
            .collect();
        let narrowed = self.frame.field(kinds, |cell, quarter, most| {
            let Some(sets) = possible[cell] else { return false };
            (0..).zip(most).for_each(|(kind, most)| *most += (sets[quarter] >> kind & 1) as f32);
            true
        });

        let ceiling = self.demands.ceiling.get_or_insert_with(|| unbounded(&self.frame, kinds));
        for (most, narrowed) in ceiling
            .points_mut()
            .zip(narrowed.points())
            .filter(|it| it.1.iter().any(|&most| most > 0.0))
        {
            narrow(most, narrowed);
        }
        if self.is_drawn.contains(&true) {
            self.ways.clear();
        }
        self.is_free = false;
        Ok(())
    }

    /// Whether all of the map is to be made, with the sample's shares, so that grafts know what to
    /// aim for.
    pub(super) fn is_grafted(&self) -> bool {
        self.demands.shares.is_none() && !self.is_drawn.contains(&true)
    }

    /// The demands, with the ground under some landmarks fixed.
    pub(super) fn demands_with(&self, sites: &[Site]) -> Demands {
        let mut demands = self.demands.clone();
        let kinds = self.style.kinds.len();
        for &(cell, quarters) in sites.iter().flat_map(|site| &site.ground) {
            let ceiling = demands.ceiling.get_or_insert_with(|| unbounded(&self.frame, kinds));
            let probes = self.frame.probes(self.frame.size.point(cell));
            for (probe, kind) in probes.into_iter().zip(quarters) {
                ceiling.at_mut(probe).fill(0.0);
                ceiling.at_mut(probe)[usize::from(kind)] = 1.0;
            }
        }
        demands
    }

    /// Whether the ceiling leaves room for a tile with these quarters.
    pub(super) fn allows(&self, cell: Cell, quarters: Quarters) -> bool {
        let mut probes = self.frame.probes(self.frame.size.point(cell)).into_iter().zip(quarters);
        let Some(ceiling) = &self.demands.ceiling else { return true };
        probes.all(|(probe, kind)| ceiling.at(probe)[usize::from(kind)] > 0.1)
    }
}

/// A ceiling that allows anything anywhere.
fn unbounded(frame: &Frame, kinds: usize) -> Field {
    let mut ceiling = Field::new(frame.guide_size(), kinds);
    ceiling.points_mut().for_each(|most| most.fill(1.0));
    ceiling
}

fn networks(ways: &[Way], terms: &Terms) -> Vec<Network> {
    ways.iter().map(|way| &way.network).chain(&terms.networks).cloned().collect()
}

/// Lowers a point of a ceiling to another. Where the two disagree, the other wins.
fn narrow(most: &mut [f32], other: &[f32]) {
    let agree = most.iter().zip(other).map(|(a, b)| a.min(*b)).sum::<f32>() >= 0.99;
    for (most, &other) in most.iter_mut().zip(other) {
        *most = if agree { most.min(other) } else { other };
    }
}

/// The ceiling that keeps kinds away from the edge, as they were in the sample.
fn rim(style: &Style, frame: &Frame) -> Field {
    let size = frame.guide_size();
    let shrink = |now: u32, before: u32| (now as f32 / before as f32).min(1.0);
    let scale = shrink(frame.size.width(), style.size.width())
        .min(shrink(frame.size.height(), style.size.height()));
    let mut ceiling = Field::new(size, style.kinds.len());
    for (point, most) in size.points().zip(ceiling.points_mut()) {
        let depth = depth(point, size, frame.wrap) as f32;
        for (most, &margin) in most.iter_mut().zip(&style.margins) {
            let margin = if margin > 0.0 {
                (margin * scale).max(1.0) + f32::from(frame.by_corners)
            } else {
                0.0
            };
            *most = f32::from(depth >= margin);
        }
    }
    ceiling
}
