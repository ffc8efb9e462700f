//! A designer's controls, declared once.
//!
//! The command's flags, a rule file's `[controls]`, the studio's fields and Python's keywords are all
//! the fields of [`Controls`], and their help is its documentation.

use gridwise_grid::{Cell, Point3};
use gridwise_map::words::{listed, quoted};
use gridwise_map::{Error, Result};
use gridwise_wfc::Generator;
use serde::Deserialize;

use crate::{Ban, Count, Placed, Region, Source, WALKABLE, Weight, Zone};

/// What a level must be like, beyond its rules. Controls add up.
///
/// ```
/// use gridwise_level::{Controls, Count, Placed};
///
/// let mut controls = Controls::default();
/// controls.pin.push(Placed::new((3, 4), ["floor"]));
/// controls.at_least.push(Count::new(["chest"], 2));
/// controls.weight.push("left=door=3".parse()?);
/// # Ok::<(), gridwise_map::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Control"))]
#[cfg_attr(feature = "clap", command(mut_args = allow_hyphens))]
#[non_exhaustive]
pub struct Controls {
    /// The cells of REGION hold VALUE
    #[cfg_attr(feature = "clap", arg(long, value_name = "REGION=VALUE"))]
    pub pin: Vec<Placed>,

    /// Each cell of the border holds one of these values
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE"))]
    pub border: Vec<String>,

    /// No cell, or no cell of REGION, holds VALUE
    #[cfg_attr(feature = "clap", arg(long, value_name = "[REGION=]VALUE"))]
    pub ban: Vec<Ban>,

    /// Multiply the weight of VALUE by N; after 0 it appears only where it is forced
    #[cfg_attr(feature = "clap", arg(long, value_name = "[REGION=]VALUE=N"))]
    pub weight: Vec<Weight>,

    /// Like a pin, but the cells are drawn already, and may break the rules among themselves
    #[cfg_attr(feature = "clap", arg(long, value_name = "REGION=VALUE"))]
    pub keep: Vec<Placed>,

    /// At least N cells hold VALUE
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE=N"))]
    pub at_least: Vec<Count>,

    /// At most N cells hold VALUE
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE=N"))]
    pub at_most: Vec<Count>,

    /// At most N cells in a straight line hold VALUE
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE=N"))]
    pub longest_run: Vec<Count>,

    /// The bottom row is as in the sample, and what was only there is nowhere else
    #[cfg_attr(feature = "clap", arg(long))]
    pub ground: bool,

    /// All cells that hold any of these values form one region; `walkable` names all but walls
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE"))]
    pub connect: Vec<String>,

    /// These cells are joined to each other; the rest may fall as it will
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y"))]
    pub join: Vec<Point3>,

    /// The values through which those cells are joined, if not all that are `walkable`
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE"))]
    pub through: Vec<String>,

    /// The cells are no part of the map
    #[cfg_attr(feature = "clap", arg(long, value_name = "REGION"))]
    pub exclude: Vec<Region>,
}

impl Controls {
    /// Adds the controls to a generator for the rules of `source`. `cells` finds a region's cells.
    ///
    /// The order is fixed, so that a seed gives the same map however the controls were written.
    pub(crate) fn apply(
        &self,
        mut generator: Generator<u32>,
        source: &Source,
        cells: impl Fn(&Region) -> Result<Vec<Cell>>,
    ) -> Result<Generator<u32>> {
        for pin in &self.pin {
            generator = generator.allow(cells(&pin.region)?, source.select(&pin.values)?);
        }
        if !self.border.is_empty() {
            generator = generator.allow(cells(&Zone::Border.into())?, source.select(&self.border)?);
        }
        for ban in &self.ban {
            generator = generator.ban(cells(&ban.region)?, source.select(&ban.values)?);
        }
        for Weight { region, values, factor } in &self.weight {
            generator = generator.weight(cells(region)?, source.select(values)?, *factor);
        }
        for keep in &self.keep {
            let value = only_value(source, &keep.values)?;
            for cell in cells(&keep.region)? {
                generator = generator.keep(cell, value);
            }
        }
        for least in &self.at_least {
            generator = generator.count(source.select(&least.values)?, least.count..);
        }
        for most in &self.at_most {
            generator = generator.count(source.select(&most.values)?, ..=most.count);
        }
        for run in &self.longest_run {
            generator = generator.longest_run(source.select(&run.values)?, run.count);
        }
        if self.ground {
            generator = generator.ground(cells(&Zone::Bottom.into())?);
        }
        if !self.connect.is_empty() {
            generator = generator.connect(source.select(&self.connect)?);
        }
        if !self.join.is_empty() || !self.through.is_empty() {
            if self.join.len() < 2 {
                return Err(
                    Error::new("a join needs two cells or more").hint("give them with", ["join"])
                );
            }
            let walkable = [WALKABLE.to_owned()];
            let through = if self.through.is_empty() { &walkable[..] } else { &self.through };
            let joined = cells(&Region::Cells(self.join.clone()))?;
            generator = generator.join(joined, source.select(through)?);
        }
        for region in &self.exclude {
            generator = generator.exclude(cells(region)?);
        }
        Ok(generator)
    }
}

fn only_value(source: &Source, words: &[String]) -> Result<u32> {
    match source.select(words)?[..] {
        [value] => Ok(value),
        ref values => Err(Error::new(format!(
            "a kept cell holds one value, and {} names {}",
            quoted(words.join("|")),
            listed(values.iter().map(|&value| source.name(value)))
        ))),
    }
}

/// A value may be `-`, and a cell of a Tiled map negative.
#[cfg(feature = "clap")]
fn allow_hyphens(flag: clap::Arg) -> clap::Arg {
    let is_valued = flag.get_help_heading() == Some("Control") && flag.get_action().takes_values();
    if is_valued { flag.allow_hyphen_values(true) } else { flag }
}
