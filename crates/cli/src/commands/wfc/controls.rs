//! The flags with which a designer controls the result.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_formats::{Layout, Map, MapFile};
use gridwise_grid::Point3;
use gridwise_level::{Control, Fill, Region, Request, WALKABLE};

#[derive(Args)]
#[command(next_help_heading = "Control")]
pub(super) struct ControlFlags {
    /// The cells hold VALUE. Here and below, a REGION is X,Y or X,Y:X,Y, or all, border, top,
    /// bottom, left, right, lowest or highest; and a VALUE may be several, as in 'A|B'
    #[arg(long, value_name = "REGION=VALUE", allow_hyphen_values = true, value_parser = Control::pin)]
    pin: Vec<Control>,

    /// No cell, or no cell of the region, holds VALUE
    #[arg(long, value_name = "[REGION=]VALUE", allow_hyphen_values = true, value_parser = Control::ban)]
    ban: Vec<Control>,

    /// Multiply the weight of VALUE; after 0 it appears only where it is forced
    #[arg(long, value_name = "[REGION=]VALUE=N", allow_hyphen_values = true, value_parser = Control::weight)]
    weight: Vec<Control>,

    /// Each cell of the border holds one of these values
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    border: Vec<String>,

    /// The bottom row is as in the sample, and what was only there is nowhere else
    #[arg(long)]
    ground: bool,

    /// At least N cells hold VALUE
    #[arg(long, value_name = "VALUE=N", allow_hyphen_values = true, value_parser = Control::at_least)]
    at_least: Vec<Control>,

    /// At most N cells hold VALUE
    #[arg(long, value_name = "VALUE=N", allow_hyphen_values = true, value_parser = Control::at_most)]
    at_most: Vec<Control>,

    /// At most N cells in a straight line hold VALUE
    #[arg(long, value_name = "VALUE=N", allow_hyphen_values = true, value_parser = Control::longest_run)]
    longest_run: Vec<Control>,

    /// All cells that hold any of these values form one region; `walkable` names all but walls
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    connect: Vec<String>,

    /// These cells are joined to each other; the rest may fall as it will
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    join: Vec<Point3>,

    /// The values through which --join goes
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, default_value = WALKABLE, requires = "join")]
    through: Vec<String>,

    /// Like --pin, but the cells are drawn already, and may break the rules among themselves
    #[arg(long, value_name = "REGION=VALUE", allow_hyphen_values = true, value_parser = Control::keep)]
    keep: Vec<Control>,

    /// The cells are no part of the map
    #[arg(long, value_name = "REGION", allow_hyphen_values = true)]
    exclude: Vec<Region>,

    /// Keep what this map has drawn, and fill its holes: `?`, clear pixels or empty Tiled cells
    #[arg(long, value_name = "MAP")]
    fill: Option<PathBuf>,

    /// The value that marks the holes of --fill instead
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, requires = "fill")]
    hole: Vec<String>,

    /// Make a hole in the map of --fill
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, requires = "fill")]
    erase: Vec<Region>,

    /// Drop the controls that a built-in or a rule file comes with
    #[arg(long)]
    pub(super) bare: bool,
}

impl ControlFlags {
    /// What the flags ask for. `layout` is that of a map to fill, if its file does not say.
    pub(super) fn request(&self, layout: Option<Layout>) -> Result<Request> {
        anyhow::ensure!(self.join.len() != 1, "--join needs two cells or more: repeat it");
        let given = |values: &[String]| (!values.is_empty()).then(|| values.to_vec());
        let parsed = [&self.pin, &self.ban, &self.weight, &self.keep];
        let counts = [&self.at_least, &self.at_most, &self.longest_run];
        let others = [
            given(&self.border).map(|values| Control::Allow { region: Region::Border, values }),
            self.ground.then_some(Control::Ground),
            given(&self.connect).map(|values| Control::Connect { values }),
            (!self.join.is_empty())
                .then(|| Control::Join { cells: self.join.clone(), values: self.through.clone() }),
        ];
        let controls = (parsed.into_iter().chain(counts).flatten().cloned())
            .chain(others.into_iter().flatten())
            .chain(self.exclude.iter().map(|&region| Control::Exclude { region }));
        let mut request = controls.fold(Request::new(), Request::control);
        if let Some(path) = &self.fill {
            let map = Map::load(path)?;
            let layout = layout.unwrap_or(map.layout());
            let fill = self.hole.iter().fold(Fill::new(map.with_layout(layout)), Fill::hole);
            request = request.fill(self.erase.iter().copied().fold(fill, Fill::erase));
        }
        Ok(if self.bare { request.bare() } else { request })
    }
}
