//! From what a user says and gives to rules and a position.

use std::path::PathBuf;

use gridwise_battleship::{Axes, Position, Preset, Rules, Sinkings, Touching};
use gridwise_formats::battleship::{Board, Fleet, ShotLog};
use gridwise_grid::Size;
use serde::Deserialize;

#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Error, Result};

/// A preset, with some parts changed.
///
/// A part that is not given comes from the board (its size and axes), then from the preset, then
/// from the first line of the shot log or the board, and at last from the classic rules.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Rules"))]
#[serde(default, deny_unknown_fields)]
pub struct RuleOptions {
    /// The rules to start from; the other options change parts of them [default: classic]
    #[cfg_attr(feature = "clap", arg(long = "rules", value_parser = one_of(Preset::ALL, Preset::name)))]
    pub preset: Option<Preset>,

    /// The size of the board, up to 26x26
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH"))]
    pub size: Option<Size>,

    /// The length of every ship, sunk ones included, such as 5,4,3,3,2
    #[cfg_attr(feature = "clap", arg(long, value_name = "LENGTHS"))]
    pub fleet: Option<Fleet>,

    /// Whether ships may touch: anywhere, at corners only, or not at all
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE", value_parser = one_of(Touching::ALL, Touching::name)))]
    pub touching: Option<Touching>,

    /// Whether a sinking is told with its length, without it, or not at all
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE", value_parser = one_of(Sinkings::ALL, Sinkings::name)))]
    pub sinkings: Option<Sinkings>,

    /// Every hit tells the length of its ship
    #[cfg_attr(feature = "clap", arg(long, num_args = 0, default_missing_value = "true"))]
    pub named_hits: Option<bool>,

    /// Salvo: up to this many shots a turn, which are answered together
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub salvo: Option<usize>,

    /// The first label of the columns and of the rows, such as A,1 [default: the board's, or 1,A]
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN,ROW"))]
    pub axes: Option<Axes>,
}

/// A board or a shot log.
#[derive(Clone, Debug)]
pub enum Input {
    /// Its file, which errors then name.
    File(PathBuf),
    /// Its content.
    Text(String),
}

impl RuleOptions {
    /// The rules, when there is no board or log.
    pub fn rules(&self) -> Result<Rules> {
        self.rules_over(None, None, None)
    }

    /// The position after the board, and then the log's shots.
    pub fn position(
        &self,
        board: Option<&Input>,
        log: Option<&Input>,
        context: &Context,
    ) -> Result<Position> {
        let marks = board.map(|board| board.parse(Board::parse, context)).transpose()?;
        let shots = log.map(|log| log.parse(ShotLog::parse, context)).transpose()?;
        let axes = marks.as_ref().and_then(|board| board.axes);
        let axes = axes.or_else(|| shots.as_ref()?.axes(board.is_some()));
        let size = marks.as_ref().map(|board| board.marks.size());
        let named = shots.as_ref().and_then(ShotLog::rules);
        let named = named.or_else(|| marks.as_ref()?.rules.as_ref());
        let rules = self.rules_over(named, size, axes)?;
        let mut position = match marks {
            Some(Board { marks, .. }) => {
                Position::from_board(rules, &marks).map_err(|error| blame(board, error.into()))?
            }
            None => Position::new(rules),
        };
        if let Some(shots) = shots {
            shots.replay(&mut position).map_err(|error| blame(log, error))?;
        }
        Ok(position)
    }

    /// An `earlier` position with these changes to its rules, and then the log's shots.
    pub fn resume(
        &self,
        earlier: &Position,
        log: Option<&Input>,
        context: &Context,
    ) -> Result<Position> {
        let (old, board) = (earlier.rules(), earlier.board());
        let size = board.as_ref().map(|board| board.size());
        let rules = self.rules_over(Some(old), size, Some(*old.axes()))?;
        let mut position = match board {
            Some(board) => Position::from_board(rules, &board)?,
            None => Position::new(rules),
        };
        earlier.shots().iter().try_for_each(|&shot| position.record(shot))?;
        if let Some(log) = log {
            log.parse(|text| ShotLog::parse(text)?.replay(&mut position), context)?;
        }
        Ok(position)
    }

    fn rules_over(
        &self,
        base: Option<&Rules>,
        size: Option<Size>,
        axes: Option<Axes>,
    ) -> Result<Rules> {
        let base = self.preset.map(Preset::rules).or_else(|| base.cloned()).unwrap_or_default();
        let fleet = self.fleet.as_ref().map_or(base.fleet(), |fleet| &fleet.0);
        let rules = Rules::builder()
            .size(self.size.or(size).unwrap_or(base.size()))
            .fleet(fleet.iter().copied())
            .touching(self.touching.unwrap_or(base.touching()))
            .sinkings(self.sinkings.unwrap_or(base.sinkings()))
            .named_hits(self.named_hits.unwrap_or(base.named_hits()))
            .salvo(self.salvo.unwrap_or(base.salvo()))
            .axes(self.axes.or(axes).unwrap_or_default());
        Ok(rules.build()?)
    }
}

impl Input {
    fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T>, context: &Context) -> Result<T> {
        match self {
            Self::File(path) => context.files.parse_text(path, parse),
            Self::Text(text) => parse(text),
        }
    }
}

fn blame(input: Option<&Input>, error: Error) -> Error {
    if let Some(Input::File(path)) = input { error.in_file(path) } else { error }
}

/// A position's shots, as the lines of a log.
pub fn shot_lines(position: &Position) -> Vec<String> {
    position.shots().iter().map(|&shot| position.rules().axes().shot_text(shot)).collect()
}
