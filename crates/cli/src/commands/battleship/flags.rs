//! The flags that the Battleship commands share.

use clap::Args;
use gridwise_battleship::{Axes, Preset, Sinkings, Touching};
use gridwise_formats::battleship::{RuleOptions, parse_fleet};
use gridwise_grid::Size;

use crate::words::one_of;

/// Hides the `Vec` from clap, which would take it for a flag that is repeated.
type Fleet = Vec<usize>;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// The rules to start from; the other flags change parts of them [default: classic]
    #[arg(long, value_name = "PRESET", value_parser = one_of(Preset::ALL, Preset::name))]
    rules: Option<Preset>,

    /// The size of the board, up to 26x26
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// The length of every ship, sunk ones included, such as 5,4,3,3,2
    #[arg(long, value_name = "LENGTHS", value_parser = parse_fleet)]
    fleet: Option<Fleet>,

    /// Whether ships may touch: anywhere, at corners only, or not at all
    #[arg(long, value_name = "RULE", value_parser = one_of(Touching::ALL, Touching::name))]
    touching: Option<Touching>,

    /// Whether a sinking is told with its length, without it, or not at all
    #[arg(long, value_name = "RULE", value_parser = one_of(Sinkings::ALL, Sinkings::name))]
    sinkings: Option<Sinkings>,

    /// Every hit tells the length of its ship
    #[arg(long)]
    named_hits: bool,

    /// The first label of the columns and of the rows, such as A,1 [default: the board's, or 1,A]
    #[arg(long, value_name = "COLUMN,ROW")]
    axes: Option<Axes>,
}

impl RuleFlags {
    pub(super) fn options(&self) -> RuleOptions {
        let options = self.rules.into_iter().fold(RuleOptions::new(), RuleOptions::preset);
        let options = self.size.into_iter().fold(options, RuleOptions::size);
        let options = self.fleet.clone().into_iter().fold(options, RuleOptions::fleet);
        let options = self.touching.into_iter().fold(options, RuleOptions::touching);
        let options = self.sinkings.into_iter().fold(options, RuleOptions::sinkings);
        let options = self.axes.into_iter().fold(options, RuleOptions::axes);
        if self.named_hits { options.named_hits(true) } else { options }
    }
}
