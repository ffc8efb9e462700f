//! How far the controls leave room for keeping to the sample.

use super::{Control, Plan};
use crate::Error;
use crate::layout::Selection;
use crate::search::{Aims, Region};

/// A count that takes more than this share of the cells from the sample's asks for another map.
const LEEWAY: f64 = 0.05;
/// So does a weight on values that have more than this share of the sample.
const MINOR_SHARE: f64 = 0.1;

impl Plan {
    pub(super) fn aims(&self) -> Result<Aims, Error> {
        let is_weight = |control: &Control| matches!(control, Control::Weight(..));
        let is_weighted = self.costs.is_some() || self.controls.iter().any(is_weight);
        if self.is_polished && is_weighted {
            let problem =
                "keeps to the source's frequencies, and a weight or a guide asks for others";
            return Err(Error::invalid("polish", problem));
        }
        let is_unlike = self.costs.is_some() || self.controls.iter().any(|it| self.is_unlike(it));
        let is_counted = |values: &Vec<u32>| {
            self.controls.iter().any(|it| matches!(it, Control::Count(same, _) if same == values))
        };
        let mut regions = Vec::new();
        for control in self.controls.iter().filter(|_| self.model.tiles.is_sampled && !is_unlike) {
            if let Control::Connect(values, None) = control
                && !is_counted(values)
            {
                let values = Selection::new(&self.model, |value| values.contains(&value));
                regions.push(Region { values });
            }
        }
        let is_fed_back = self.is_fed_back && !is_weighted && !is_unlike;
        Ok(Aims { is_fed_back, is_polished: self.is_polished, regions })
    }

    /// Whether a control asks for a map whose shares of values are not the sample's.
    fn is_unlike(&self, control: &Control) -> bool {
        match control {
            Control::Weight(_, values, _) => self.share(values) > MINOR_SHARE,
            Control::Count(values, range) => {
                let [least, most] = range.map(|count| count as f64 / self.grid.cell_count() as f64);
                !(least - LEEWAY..=most + LEEWAY).contains(&self.share(values))
            }
            _ => false,
        }
    }

    /// The share of the weights that shows one of the values.
    fn share(&self, values: &[u32]) -> f64 {
        let model = &self.model;
        let shows = |&tile: &usize| values.binary_search(&model.pattern(tile)[0]).is_ok();
        let showing = (0..model.tile_count()).filter(shows).map(|tile| model.odds[tile]);
        showing.sum::<f64>() / model.odds.iter().sum::<f64>()
    }
}
