//! A designer's controls, with values and cells as users write them.

use gridwise_grid::Point3;

use super::Region;
use gridwise_formats::text::{number, quoted};
use gridwise_formats::{Error, Result};

/// One demand on an output. Each of `values` is [selected](super::Source::select) by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Control {
    /// Each cell of `region` holds one of `values`.
    Allow { region: Region, values: Vec<String> },
    /// No cell of `region` holds any of `values`.
    Ban { region: Region, values: Vec<String> },
    /// The weight of `values` in `region` is multiplied by `factor`.
    Weight { region: Region, values: Vec<String>, factor: f64 },
    /// `region` is drawn with `value` beforehand, and need not obey the rules within itself.
    Keep { region: Region, value: String },
    /// `region` is no part of the map.
    Exclude { region: Region },
    /// The bottom row is as in the sample, and what was only there is nowhere else.
    Ground,
    /// From `least` to `most` cells hold any of `values`.
    Count { values: Vec<String>, least: usize, most: usize },
    /// At most `length` cells in a line hold any of `values`.
    LongestRun { values: Vec<String>, length: usize },
    /// The cells that hold any of `values` form one region.
    Connect { values: Vec<String> },
    /// `cells` are joined by paths that hold only `values`.
    Join { cells: Vec<Point3>, values: Vec<String> },
}

impl Control {
    /// Reads `REGION=VALUE`.
    pub fn pin(text: &str) -> Result<Self> {
        placed(text).map(|(region, value)| Self::Allow { region, values: vec![value] })
    }

    /// Reads `REGION=VALUE`.
    pub fn keep(text: &str) -> Result<Self> {
        placed(text).map(|(region, value)| Self::Keep { region, value })
    }

    /// Reads `VALUE` or `REGION=VALUE`.
    pub fn ban(text: &str) -> Result<Self> {
        let (region, value) = placed_or_everywhere(text);
        Ok(Self::Ban { region, values: vec![value] })
    }

    /// Reads `VALUE=FACTOR` or `REGION=VALUE=FACTOR`.
    pub fn weight(text: &str) -> Result<Self> {
        let factor =
            |text: &str| number(text).filter(|factor| factor.is_finite() && *factor >= 0.0);
        let (target, factor) = measured(text, factor, "VALUE=FACTOR, with a factor of 0 or more")?;
        let (region, value) = placed_or_everywhere(&target);
        Ok(Self::Weight { region, values: vec![value], factor })
    }

    /// Reads `VALUE=N`.
    pub fn at_least(text: &str) -> Result<Self> {
        counted(text).map(|(values, least)| Self::Count { values, least, most: usize::MAX })
    }

    /// Reads `VALUE=N`.
    pub fn at_most(text: &str) -> Result<Self> {
        counted(text).map(|(values, most)| Self::Count { values, least: 0, most })
    }

    /// Reads `VALUE=N`.
    pub fn longest_run(text: &str) -> Result<Self> {
        counted(text).map(|(values, length)| Self::LongestRun { values, length })
    }

    /// Its place in the order in which controls are applied.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Allow { .. } => 0,
            Self::Ban { .. } => 1,
            Self::Weight { .. } => 2,
            Self::Keep { .. } => 3,
            Self::Count { most: usize::MAX, .. } => 4,
            Self::Count { .. } => 5,
            Self::LongestRun { .. } => 6,
            Self::Ground => 7,
            Self::Connect { .. } => 8,
            Self::Join { .. } => 9,
            Self::Exclude { .. } => 10,
        }
    }
}

/// A value may itself be or hold `=`, so the region is split off the front.
fn placed(text: &str) -> Result<(Region, String)> {
    let parts = text.split_once('=').filter(|(_, value)| !value.is_empty());
    let (region, value) = parts.ok_or_else(|| malformed(text, "X,Y=VALUE, such as 3,4=#"))?;
    Ok((region.parse()?, value.to_owned()))
}

fn placed_or_everywhere(text: &str) -> (Region, String) {
    placed(text).unwrap_or_else(|_| (Region::All, text.to_owned()))
}

fn counted(text: &str) -> Result<(Vec<String>, usize)> {
    let parts = measured(text, |count| count.trim().parse().ok(), "VALUE=N, with a whole number");
    parts.map(|(value, count)| (vec![value], count))
}

/// Likewise, a number is split off the back.
fn measured<N>(text: &str, parse: impl Fn(&str) -> Option<N>, form: &str) -> Result<(String, N)> {
    let parts = text.rsplit_once('=').filter(|(value, _)| !value.is_empty());
    let parts = parts.and_then(|(value, number)| Some((value.to_owned(), parse(number)?)));
    parts.ok_or_else(|| malformed(text, form))
}

fn malformed(text: &str, form: &str) -> Error {
    Error::new(format!("{} is not {form}", quoted(text)))
}
