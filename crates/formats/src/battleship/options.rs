//! Rules as a user gives them: a preset, with some parts changed.

use std::path::Path;

use gridwise_battleship::{Axes, Position, Preset, Rules, Sinkings, Touching};
use gridwise_grid::Size;

use super::{Board, ShotLog};
use crate::text::quoted;
use crate::{Error, Result, disk};

/// What a user said about the rules.
///
/// A part that is not given comes from the board (its size), then from the preset, then from the
/// shot log's first line, and at last from the classic rules.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RuleOptions {
    preset: Option<Preset>,
    size: Option<Size>,
    fleet: Option<Vec<usize>>,
    touching: Option<Touching>,
    sinkings: Option<Sinkings>,
    named_hits: Option<bool>,
    axes: Option<Axes>,
}

impl RuleOptions {
    /// Nothing said.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rules to start from.
    pub fn preset(self, preset: Preset) -> Self {
        Self { preset: Some(preset), ..self }
    }

    /// The size of the board.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The length of every ship.
    pub fn fleet(self, lengths: Vec<usize>) -> Self {
        Self { fleet: Some(lengths), ..self }
    }

    /// How close ships may lie.
    pub fn touching(self, touching: Touching) -> Self {
        Self { touching: Some(touching), ..self }
    }

    /// What the defender says when a ship sinks.
    pub fn sinkings(self, sinkings: Sinkings) -> Self {
        Self { sinkings: Some(sinkings), ..self }
    }

    /// Whether the defender tells the length of the ship at every hit.
    pub fn named_hits(self, named_hits: bool) -> Self {
        Self { named_hits: Some(named_hits), ..self }
    }

    /// How the squares are named.
    pub fn axes(self, axes: Axes) -> Self {
        Self { axes: Some(axes), ..self }
    }

    /// The rules, when there is no board or log.
    pub fn rules(&self) -> Result<Rules> {
        self.rules_over(None, None)
    }

    /// The position after the board, and then the log's shots.
    pub fn position(&self, board: Option<&Board>, log: Option<&ShotLog>) -> Result<Position> {
        let mut position = start(self.rules_over(board, log)?, board)?;
        log.map_or(Ok(()), |log| log.replay(&mut position))?;
        Ok(position)
    }

    /// Like [`Self::position`], from files.
    pub fn load(&self, board_path: Option<&Path>, log_path: Option<&Path>) -> Result<Position> {
        let board = board_path.map(|path| disk::parse_text(path, Board::parse)).transpose()?;
        let log = log_path.map(|path| disk::parse_text(path, ShotLog::parse)).transpose()?;
        let blame = |path: Option<&Path>, error| path.into_iter().fold(error, Error::in_file);
        let rules = self.rules_over(board.as_ref(), log.as_ref())?;
        let mut position =
            start(rules, board.as_ref()).map_err(|error| blame(board_path, error))?;
        if let Some(log) = log {
            log.replay(&mut position).map_err(|error| blame(log_path, error))?;
        }
        Ok(position)
    }

    fn rules_over(&self, board: Option<&Board>, log: Option<&ShotLog>) -> Result<Rules> {
        let base =
            self.preset.map(Preset::rules).or_else(|| log?.rules().cloned()).unwrap_or_default();
        let size = self.size.or(board.map(|board| board.marks.size())).unwrap_or(base.size());
        let axes = self.axes.or_else(|| board?.axes).or_else(|| log?.axes(board.is_some()));
        let builder = Rules::builder()
            .size(size)
            .axes(axes.unwrap_or_default())
            .fleet(self.fleet.as_deref().unwrap_or(base.fleet()).iter().copied())
            .touching(self.touching.unwrap_or(base.touching()))
            .sinkings(self.sinkings.unwrap_or(base.sinkings()))
            .named_hits(self.named_hits.unwrap_or(base.named_hits()));
        Ok(builder.build()?)
    }
}

fn start(rules: Rules, board: Option<&Board>) -> Result<Position> {
    match board {
        Some(board) => Ok(Position::from_board(rules, &board.marks)?),
        None => Ok(Position::new(rules)),
    }
}

/// Reads the lengths of a fleet, such as `5,4,3,3,2`.
pub fn parse_fleet(text: &str) -> Result<Vec<usize>> {
    let lengths = text.split(',').map(|length| length.trim().parse().ok()).collect::<Option<_>>();
    lengths.ok_or_else(|| {
        Error::new(format!("{} is not a fleet: give lengths such as 5,4,3,3,2", quoted(text)))
    })
}
