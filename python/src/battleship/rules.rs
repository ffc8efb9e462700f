//! House rules.

use gridwise_battleship::{self as battleship, Preset, Sinkings, Touching};
use gridwise_formats::battleship::RuleOptions;
use gridwise_grid::Size;
use gridwise_render::battleship::rules_name;
use pyo3::prelude::*;

use crate::convert::Word;
use crate::error::Result;

/// What a user said about the rules. A board or a shot log may settle the rest.
#[pyclass(frozen, module = "gridwise._native.battleship")]
pub(crate) struct Rules(pub(crate) RuleOptions);

/// The size, fleet, touching, sinkings and named hits.
pub(super) type Parts = ((usize, usize), Vec<usize>, &'static str, &'static str, bool);

#[pymethods]
impl Rules {
    #[new]
    fn new(
        preset: Option<Word<Preset>>,
        size: Option<(u32, u32)>,
        fleet: Option<Vec<usize>>,
        touching: Option<Word<Touching>>,
        sinkings: Option<Word<Sinkings>>,
        named_hits: Option<bool>,
    ) -> Result<Self> {
        let size = size.map(|(width, height)| Size::new(width, height)).transpose()?;
        let options = size.into_iter().fold(RuleOptions::new(), RuleOptions::size);
        let options = preset.into_iter().fold(options, |options, it| options.preset(it.0));
        let options = fleet.into_iter().fold(options, RuleOptions::fleet);
        let options = touching.into_iter().fold(options, |options, it| options.touching(it.0));
        let options = sinkings.into_iter().fold(options, |options, it| options.sinkings(it.0));
        Ok(Self(named_hits.into_iter().fold(options, RuleOptions::named_hits)))
    }

    fn parts(&self) -> Result<Parts> {
        Ok(parts(&self.0.rules()?))
    }

    fn name(&self) -> Result<String> {
        Ok(rules_name(&self.0.rules()?))
    }
}

pub(super) fn parts(rules: &battleship::Rules) -> Parts {
    let (size, fleet) = ((rules.width(), rules.height()), rules.fleet().to_vec());
    (size, fleet, rules.touching().name(), rules.sinkings().name(), rules.named_hits())
}
