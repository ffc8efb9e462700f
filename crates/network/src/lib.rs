//! A neural network as a bot. The network scores each ship's five moves, and a [`Steward`] does the
//! rest: it spawns, builds, and takes the best moves that do not collide.
//!
//! ```text
//! state -> windows, or the board -> runtime/ -> a score for each move -> steward -> commands
//! ```

pub mod bots;
pub mod built_in;
mod card;
mod graph;
mod loaded;
mod runtime;

use std::fmt;
use std::sync::Arc;

use card::View;
use graph::{Sight, VALUES_AT_ONCE};
use gridwise_grid::Rng;
use gridwise_halite::bots::Steward;
use gridwise_halite::{Bot, Command, Observer, Planes, PlayerId, State};
use gridwise_map::Result;
use loaded::Loaded;

/// A number for each move, in the order of [`Direction::ALL`](gridwise_halite::Direction::ALL).
type Moves = [f32; 5];

/// A bot that an ONNX model steers.
///
/// ```
/// use gridwise_halite::{Command, Game};
/// use gridwise_network::Network;
///
/// let mut game = Game::builder().build()?;
/// game.step(&[[Command::Spawn]]);
/// let ships = Network::cnn()?.probabilities(game.state(), 0)?;
/// assert!((ships[0].iter().sum::<f32>() - 1.0).abs() < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Network {
    name: String,
    model: Arc<Loaded>,
    eyes: Eyes,
    steward: Steward,
}

enum Eyes {
    Windows(Observer),
    Board(Planes),
}

impl Network {
    /// The name of the model that comes built in.
    pub const BUILT_IN: &str = "cnn";

    /// The built-in bot `cnn`.
    pub fn cnn() -> Result<Self> {
        Self::new(Self::BUILT_IN, Loaded::new(built_in::model()?, true)?)
    }

    /// The model in the bytes of an `.onnx` file, after a trial run.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::new(name, Loaded::new(bytes, false)?)
    }

    fn new(name: &str, model: Arc<Loaded>) -> Result<Self> {
        let card = &model.card;
        let eyes = match card.view {
            View::Window => Observer::new(&card.channels, card.radius).map(Eyes::Windows),
            View::Board => Planes::new(&card.channels).map(Eyes::Board),
        };
        let (eyes, steward) = (eyes?, Steward::new(card.ships));
        Ok(Self { name: name.to_owned(), model, eyes, steward })
    }

    /// The chance that the network gives to north, east, south, west and staying, for each of a
    /// player's ships by ascending id.
    pub fn probabilities(&mut self, state: &State, player: PlayerId) -> Result<Vec<Moves>> {
        let ships = self.log_probabilities([(state, player)])?;
        Ok(ships.into_iter().map(|moves| moves.map(f32::exp)).collect())
    }

    /// The floats that have this name in the model's graph, when it is shown a player's ships. They
    /// are in row-major order. This is for finding where two runtimes part.
    pub fn value(&mut self, state: &State, player: PlayerId, name: &str) -> Result<Vec<f32>> {
        state.check_player(player)?;
        self.model.graph().value(&self.eyes.look(state, player, self.model.card.radius), name)
    }

    /// Adds the commands of a seat in each of several games, as [`Bot::play`] would one by one. Small
    /// fleets' windows share a run of the network, which is quicker.
    pub fn play_all(&mut self, seats: &mut [(&State, PlayerId, &mut Vec<Command>)]) -> Result<()> {
        let mut scores = self.log_probabilities(seats.iter().map(|&(state, me, _)| (state, me)))?;
        let mut rest = &mut scores[..];
        for (state, me, commands) in seats {
            let scores;
            (scores, rest) = rest.split_at_mut(state.player(*me).ships().len());
            if self.model.card.temperature > 0.0 {
                explore(scores, self.model.card.temperature, state, *me);
            }
            self.steward.command(state, *me, scores, commands);
        }
        Ok(())
    }

    /// Those of all ships of these seats, end to end.
    fn log_probabilities<'a>(
        &mut self,
        seats: impl IntoIterator<Item = (&'a State, PlayerId)>,
    ) -> Result<Vec<Moves>> {
        let (mut logits, mut waiting) = (Vec::new(), Vec::new());
        let (mut graph, mut seats) = (self.model.graph(), seats.into_iter().peekable());
        while let Some((state, player)) = seats.next() {
            state.check_player(player)?;
            match self.eyes.look(state, player, self.model.card.radius) {
                Sight::Windows { values, shape } if graph.judges_apart => {
                    waiting.extend_from_slice(values);
                    if waiting.len() >= VALUES_AT_ONCE || seats.peek().is_none() {
                        logits.extend(graph.logits(&Sight::Windows { values: &waiting, shape })?);
                        waiting.clear();
                    }
                }
                sight if sight.ships() > 0 => logits.extend(graph.logits(&sight)?),
                _ => {}
            }
        }
        Ok(logits.into_iter().map(log_softmax).collect())
    }
}

impl Eyes {
    fn look(&mut self, state: &State, player: PlayerId, radius: u32) -> Sight<'_> {
        match self {
            Self::Windows(observer) => {
                Sight::Windows { shape: observer.shape(), values: observer.windows(state, player) }
            }
            Self::Board(planes) => {
                planes.draw(state, player);
                let (values, shape) = repeated(planes, radius as usize);
                let ships = state.player(player).ships().iter();
                let ships = ships.map(|ship| [ship.position.x, ship.position.y]).collect();
                Sight::Board { values, shape, ships }
            }
        }
    }
}

impl Bot for Network {
    fn name(&self) -> &str {
        &self.name
    }

    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>) {
        _ = self.try_play(state, me, commands);
    }

    fn try_play(
        &mut self,
        state: &State,
        me: PlayerId,
        commands: &mut Vec<Command>,
    ) -> Result<(), String> {
        self.play_all(&mut [(state, me, commands)]).map_err(|error| error.to_string())
    }

    fn scores(&mut self, state: &State, me: PlayerId) -> Option<Vec<Moves>> {
        self.log_probabilities([(state, me)]).ok()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Network").field(&self.name).field(&self.model.card).finish()
    }
}

/// The board's values and shape, repeated along any side that is shorter than `least`. On a torus
/// that changes nothing that a ship can see, and it lets a network wrap that far.
fn repeated(planes: &Planes, least: usize) -> (Vec<f32>, [usize; 3]) {
    let [height, width] = [planes.size().height(), planes.size().width()].map(|side| side as usize);
    let [down, across] = [height, width].map(|side| least.div_ceil(side).max(1));
    let (values, depth) = (planes.values().collect::<Vec<_>>(), planes.channels().len());
    if [down, across] == [1, 1] {
        return (values, [height, width, depth]);
    }
    let rows = values.chunks_exact(width * depth).map(|row| row.repeat(across));
    (rows.collect::<Vec<_>>().concat().repeat(down), [height * down, width * across, depth])
}

/// A network's logits for one ship, as the scores that its [`Steward`] is given.
pub fn log_softmax(logits: Moves) -> Moves {
    let top = logits.into_iter().fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|logit| (logit - top).exp()).sum();
    logits.map(|logit| logit - top - total.ln())
}

/// Adds Gumbel noise, after which a ship's best move is a draw from `softmax(scores / temperature)`.
/// The dice are the game's seed, the seat and the turn, so a game can be played again.
fn explore(scores: &mut [Moves], temperature: f32, state: &State, me: PlayerId) {
    let seat = Rng::item_seed(state.seed().into(), me as u64);
    let mut rng = Rng::for_item(seat, state.turn().into());
    for score in scores.as_flattened_mut() {
        *score -= temperature * (-rng.unit().max(f64::MIN_POSITIVE).ln()).ln() as f32;
    }
}
