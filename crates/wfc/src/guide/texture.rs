//! Growing a field in the likeness of a sample, from coarse to fine.
//!
//! It starts as noise, beside a sample shrunk until a patch spans a whole lake. Each patch of the
//! field is replaced by a near one of the sample, and the overlaps are averaged. After a few such
//! passes both grow, so that the same small patches now see bays, and at last single tiles.
//!
//! ```text
//!   sample   [#]  ->  [ ## ]  ->  [  ###  ]     shrunk less at each level
//!             |         |            |          patches
//!   noise -> [#]  ->  [ ## ]  ->  [  ###  ]  -> guide
//! ```

use gridwise_grid::{GaveUp, Meter, Rng, Size, Wrap};

use super::crumbs::Crumbs;
use super::patches::Patchwork;
use super::ruler::Ruler;
use super::{Field, Flip, Network, noise, shares};

/// How many points across the sample is at the coarsest level, and the growth from level to level.
const COARSEST: f32 = 13.0;
const GROWTH: f32 = 1.4;
/// Passes at each level. The first has twice as many.
const PASSES: usize = 4;

/// Samples to imitate. Their first channels are the shares of kinds, which sum to 1 at each point.
/// Any further channels, such as the density of trees, are carried along.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The samples at each level, from full size down.
    levels: Vec<Vec<Field>>,
    shares: Vec<f32>,
    flips: Vec<Flip>,
    coarsest_side: usize,
    manner: Manner,
    crumbs: Crumbs,
    ruler: Option<Ruler>,
}

/// How closely patches are followed.
#[derive(Clone, Copy, Debug)]
struct Manner {
    side: usize,
    /// How far a patch may be from the nearest one, and still be drawn.
    blur: f32,
    /// The noise that is added at each new level.
    roughness: f32,
}

const NATURAL: Manner = Manner { side: 3, blur: 0.003, roughness: 1.0 };
const RULED: Manner = Manner { side: 5, blur: 0.01, roughness: 0.0 };

/// What a field must be like, besides its samples.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Demands {
    /// Its size.
    pub size: Size,
    /// The axes on which it wraps.
    pub wrap: Wrap,
    /// The most that each kind may have at each point, with a channel for each kind.
    pub ceiling: Option<Field>,
    /// The share of each kind, if not as in the samples.
    pub shares: Option<Vec<f32>>,
    /// What is to be joined.
    pub networks: Vec<Network>,
}

impl Demands {
    /// A size, and nothing more.
    pub fn new(size: Size) -> Self {
        Self { size, wrap: Wrap::NONE, ceiling: None, shares: None, networks: Vec::new() }
    }
}

impl Texture {
    /// A texture with ragged boundaries and no flips. There is none without a sample, or unless all
    /// have the same channels, of which the first `kinds` are kinds.
    pub fn new(samples: Vec<Field>, kinds: usize) -> Option<Self> {
        let channels = samples.first()?.channels();
        if !(1..=channels).contains(&kinds) || samples.iter().any(|it| it.channels() != channels) {
            return None;
        }
        let shares = shares::leading(samples.iter().flat_map(Field::points), &vec![0.0; kinds]);
        let across = (samples[0].size().area() as f32).sqrt();
        let mut levels = vec![samples];
        while across * scale(levels.len()) * GROWTH.sqrt() >= COARSEST {
            let shrunk =
                |sample: &Field| sample.resized(shrunk(sample.size(), levels.len()), Wrap::NONE);
            levels.push(levels[0].iter().map(shrunk).collect());
        }
        Some(Self {
            crumbs: Crumbs::new(&levels[0], kinds),
            ruler: None,
            levels,
            shares,
            flips: vec![Flip::default()],
            coarsest_side: 5,
            manner: NATURAL,
        })
    }

    /// Lets patches be used in these flips too.
    #[must_use]
    pub fn flips(mut self, flips: impl IntoIterator<Item = Flip>) -> Self {
        self.flips.extend(flips.into_iter().filter(|&flip| flip != Flip::default()));
        self
    }

    /// For samples that were drawn with a ruler: boundaries are kept straight.
    #[must_use]
    pub fn ruled(self) -> Self {
        let ruler = Some(Ruler::new(&self.levels[0], self.shares.len()));
        Self { manner: RULED, coarsest_side: 3, ruler, ..self }
    }

    /// For samples that show one thing within a wide rim, whose outline would else be copied.
    #[must_use]
    pub fn rimmed(self) -> Self {
        Self { coarsest_side: 3, ..self }
    }

    /// The share of the samples' points at which each kind leads.
    pub fn shares(&self) -> &[f32] {
        &self.shares
    }

    /// A new field. A unit of work takes about as long as one of the solver's.
    pub fn grow(
        &self,
        demands: &Demands,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Field, GaveUp> {
        let level = self.levels.len() - 1;
        let sample = &self.levels[level][rng.index(self.levels[level].len())];
        let field = noise::like(sample, shrunk(demands.size, level), demands.wrap, rng);
        self.refine(field, level, demands, rng, meter)
    }

    /// Makes a field more like the samples in its finest `levels` levels, and keeps its outline.
    pub fn rework(
        &self,
        field: &Field,
        levels: usize,
        demands: &Demands,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Field, GaveUp> {
        self.refine(field.clone(), levels.clamp(1, self.levels.len()) - 1, demands, rng, meter)
    }

    fn refine(
        &self,
        mut field: Field,
        first_level: usize,
        demands: &Demands,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Field, GaveUp> {
        let shares = demands.shares.as_ref().unwrap_or(&self.shares);
        for level in (0..=first_level).rev() {
            let is_coarsest = level == self.levels.len() - 1;
            let side = if is_coarsest { self.coarsest_side } else { self.manner.side };
            let mut patches = Patchwork::new(
                &self.levels[level],
                side,
                &self.flips,
                demands.shares.as_deref(),
                rng,
            );
            let size = shrunk(demands.size, level);
            let ceiling = demands.ceiling.as_ref().map(|it| it.resized(size, demands.wrap));
            field = field.resized(size, demands.wrap);
            // Averaging smooths boundaries and balancing frays them, so each level corrects the last.
            let lack = 1.0 - self.raggedness(&field, level);
            if !is_coarsest {
                noise::roughen(
                    &mut field,
                    self.manner.roughness * (1.0 + 4.0 * lack).clamp(0.0, 2.0),
                    rng,
                );
            }
            let passes = if is_coarsest { 2 * PASSES } else { PASSES };
            for pass in 0..=passes {
                if pass + 1 == passes && !is_coarsest && self.raggedness(&field, level) > 1.0 {
                    patches.stop_balancing();
                }
                if pass > 0 {
                    // Wide matches at first let the rare parts of the sample gather somewhere.
                    let width = if is_coarsest { 1 + passes - pass } else { 1 };
                    field = patches.redraw(
                        &field,
                        demands.wrap,
                        self.manner.blur * width as f32,
                        rng,
                        meter,
                    )?;
                }
                if level == 0 && pass == passes {
                    shares::restore(&mut field, shares);
                    self.crumbs.sweep(&mut field, demands.wrap);
                    if let Some(ruler) = &self.ruler {
                        ruler.straighten(&mut field, demands.wrap);
                    }
                }
                if let Some(ceiling) = &ceiling {
                    shares::cap(&mut field, ceiling, shares);
                }
                // A corridor narrower than a point cannot be seen yet.
                let networks = demands.networks.iter().filter(|it| it.width * scale(level) >= 1.0);
                for network in networks.filter(|_| pass > 0 && pass % 2 == 0) {
                    network.join(
                        &mut field,
                        shares.len(),
                        scale(level),
                        demands.wrap,
                        ceiling.as_ref(),
                    );
                }
            }
        }
        Ok(field)
    }

    /// The length of a field's boundaries for its area, as a multiple of the samples'.
    fn raggedness(&self, field: &Field, level: usize) -> f32 {
        let boundaries = |field: &Field| shares::boundaries(field, self.shares.len());
        let samples = &self.levels[level];
        (boundaries(field) + 1e-3)
            / (samples.iter().map(boundaries).sum::<f32>() / samples.len() as f32 + 1e-3)
    }
}

/// The points of a level to one of full size.
fn scale(level: usize) -> f32 {
    (0..level).fold(1.0, |scale, _| scale / GROWTH)
}

fn shrunk(size: Size, level: usize) -> Size {
    let side = |length: u32| ((length as f32 * scale(level)).round() as u32).max(1);
    Size::new(side(size.width()), side(size.height())).unwrap_or(size)
}
