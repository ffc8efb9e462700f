//! The keywords that say what to generate.

use gridwise_grid::{Point3, Size3};
use gridwise_level::{self as wfc, Control, Fill, Region};
use pyo3::prelude::*;

use crate::error::Result;
use crate::grid::Map;

type Values = Vec<String>;

/// `gridwise.wfc._request.Request`, whose regions are written as on the command line.
#[derive(FromPyObject)]
pub(super) struct Request {
    size: Option<String>,
    wrap: String,
    pin: Vec<(String, Values)>,
    ban: Vec<(String, Values)>,
    weight: Vec<(String, Values, f64)>,
    keep: Vec<(String, String)>,
    at_least: Vec<(Values, usize)>,
    at_most: Vec<(Values, usize)>,
    longest_run: Vec<(Values, usize)>,
    ground: bool,
    connect: Values,
    join: Vec<String>,
    through: Values,
    exclude: Vec<String>,
    fill: Option<Py<Map>>,
    hole: Values,
    erase: Vec<String>,
    bare: bool,
    memory_limit: Option<u32>,
}

impl Request {
    pub(super) fn get(&self) -> Result<wfc::Request> {
        let mut request = wfc::Request::new().wrap(self.wrap.parse()?);
        if let Some(size) = &self.size {
            request = request.size(size.parse::<Size3>()?);
        }
        if let Some(mebibytes) = self.memory_limit {
            request = request.memory_limit(u64::from(mebibytes) << 20);
        }
        if let Some(map) = &self.fill {
            let fill = self.hole.iter().fold(Fill::new((*map.get().0).clone()), Fill::hole);
            let erased = self.erase.iter().map(|region| region.parse::<Region>());
            let erased = erased.collect::<Result<Vec<_>, _>>()?;
            request = request.fill(erased.into_iter().fold(fill, Fill::erase));
        }
        let request = self.controls()?.into_iter().fold(request, wfc::Request::control);
        Ok(if self.bare { request.bare() } else { request })
    }

    fn controls(&self) -> Result<Vec<Control>> {
        let mut controls = Vec::new();
        for (region, values) in self.pin.clone() {
            controls.push(Control::Allow { region: region.parse()?, values });
        }
        for (region, values) in self.ban.clone() {
            controls.push(Control::Ban { region: region.parse()?, values });
        }
        for (region, values, factor) in self.weight.clone() {
            controls.push(Control::Weight { region: region.parse()?, values, factor });
        }
        for (region, value) in self.keep.clone() {
            controls.push(Control::Keep { region: region.parse()?, value });
        }
        for (values, least) in self.at_least.clone() {
            controls.push(Control::Count { values, least, most: usize::MAX });
        }
        for (values, most) in self.at_most.clone() {
            controls.push(Control::Count { values, least: 0, most });
        }
        for (values, length) in self.longest_run.clone() {
            controls.push(Control::LongestRun { values, length });
        }
        controls.extend(self.ground.then_some(Control::Ground));
        if !self.connect.is_empty() {
            controls.push(Control::Connect { values: self.connect.clone() });
        }
        if !self.join.is_empty() {
            let cells = self.join.iter().map(|cell| cell.parse::<Point3>());
            let cells = cells.collect::<Result<_, _>>()?;
            controls.push(Control::Join { cells, values: self.through.clone() });
        }
        for region in &self.exclude {
            controls.push(Control::Exclude { region: region.parse()? });
        }
        Ok(controls)
    }
}
