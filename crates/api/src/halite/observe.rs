//! What a player's ships see, as an array.

use gridwise_formats::npy;
use gridwise_halite::{Channel, Observer, Planes, PlayerId, Ship, State};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::View;
use crate::{Context, Limit, Result};

/// Asks for an observation.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Observe {
    /// The player, from 0
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub player: PlayerId,

    /// Write the whole board, [rows, columns, channels], instead of a window for each ship
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "radius"))]
    #[serde(default)]
    pub board: bool,

    /// What it holds.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub view: View,
}

/// An array of floats, which are worked out as they are asked for.
#[derive(Clone, Debug)]
pub struct Observation<'a> {
    /// `[ships, rows, columns, channels]`, or for the board the last three.
    pub shape: Vec<usize>,
    /// The channels.
    pub channels: &'a [Channel],
    state: &'a State,
    player: PlayerId,
    ships: &'a [Ship],
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Board(Planes),
    Windows(Observer),
}

impl Observe {
    /// Looks at `state`.
    pub fn run<'a>(&'a self, state: &'a State, context: &Context) -> Result<Observation<'a>> {
        state.check_player(self.player)?;
        let (channels, ships) = (self.view.channels()?, state.player(self.player).ships());
        let (shape, source) = if self.board {
            let (mut planes, size) = (Planes::new(channels)?, state.size());
            planes.draw(state, self.player);
            (
                vec![size.height() as usize, size.width() as usize, channels.len()],
                Source::Board(planes),
            )
        } else {
            let observer = Observer::new(channels, self.view.radius)?;
            context
                .check(Limit::ObservedValues, ships.len().saturating_mul(observer.window_len()))?;
            ([&[ships.len()][..], &observer.shape()].concat(), Source::Windows(observer))
        };
        Ok(Observation { shape, channels, state, player: self.player, ships, source })
    }
}

impl Observation<'_> {
    /// Fills `values`, which has room for its shape.
    pub fn fill(&mut self, values: &mut [f32]) {
        match &mut self.source {
            Source::Board(planes) => {
                let depth = self.channels.len();
                for (layer, channel) in self.channels.iter().enumerate() {
                    let (levels, divisor) = (planes.levels(), channel.divisor());
                    for at in (layer..levels.len()).step_by(depth) {
                        values[at] = f32::from(levels[at]) / divisor;
                    }
                }
            }
            Source::Windows(observer) => {
                observer.fill_slots(self.state, self.player, self.ships.iter().map(Some), values);
            }
        }
    }

    /// Gives `write` a `.npy` file in parts, since a fleet's wide windows may not fit in memory.
    pub fn write_npy(&mut self, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let observer = match &mut self.source {
            Source::Windows(observer) => observer,
            Source::Board(planes) => {
                return write(&npy::encode(&self.shape, &planes.values().collect::<Vec<_>>()));
            }
        };
        observer.look(self.state, self.player);
        write(&npy::header::<f32>(&self.shape))?;
        let (mut window, mut bytes) = (vec![0.0; observer.window_len()], Vec::new());
        for ship in self.ships {
            observer.write_window(ship.position, &mut window)?;
            bytes.clear();
            npy::extend(&mut bytes, &window);
            write(&bytes)?;
        }
        Ok(())
    }

    /// Its shape, its channels, and the player's ships in their order.
    pub fn json(&self) -> Json {
        let ships = self.ships.iter().map(|ship| {
            json!({"id": ship.id, "x": ship.position.x, "y": ship.position.y, "cargo": ship.cargo})
        });
        json!({"shape": self.shape, "channels": self.channels, "ships": Json::from_iter(ships)})
    }
}
