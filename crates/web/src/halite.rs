//! Halite III: a game that is stepped, and its bots.

use gridwise_api::Error;
use gridwise_api::halite::{Observe, Play};
use gridwise_arena::protocol::parse_commands;
use gridwise_halite::replay::Recorder;
use gridwise_halite::{self as halite, Command};
use gridwise_halite_io::replay::{self, Compression};
use gridwise_network::{Network, bots};
use js_sys::{Float32Array, Object};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::host::{Result, options, plain, run};

#[wasm_bindgen]
pub struct Game(Recorder);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(players: usize, request: &Object) -> Result<Self> {
        let request: Play = options(request)?;
        Ok(Self(Recorder::new(run(|context| request.start(players, context))?)))
    }

    /// Plays a turn, with a line of the protocol's commands for each player.
    pub fn step(&mut self, lines: Vec<String>) -> Result<()> {
        let (game, mut orders) = (self.0.game(), Vec::new());
        let players = game.state().players().len();
        if game.is_over() {
            return Err(Error::new("the game is over").into());
        } else if lines.len() != players {
            let cause = format!("there are {players} players, and orders for {}", lines.len());
            return Err(Error::new(cause).into());
        }
        for (player, line) in lines.iter().enumerate() {
            parse_commands(line.as_bytes(), orders.push_mut(Vec::new()))
                .map_err(|fault| Error::new(format!("player {player}: {fault}")))?;
        }
        self.0.step(&orders);
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.0.game().is_over()
    }

    pub fn state(&self) -> Result<JsValue> {
        let state = self.0.game().state();
        plain(&json!({
            "turn": state.turn(),
            "turnLimit": state.turn_limit(),
            "seed": state.seed(),
            "size": state.size(),
            "players": state.players(),
        }))
    }

    pub fn halite(&self) -> Vec<u32> {
        self.0.game().state().halite().values().to_vec()
    }

    pub fn standings(&self) -> Result<JsValue> {
        let players = self.0.game().statistics().into_iter();
        plain(&Vec::from_iter(players.map(|it| json!({"rank": it.rank, "score": it.score}))))
    }

    /// The shape, and the values.
    pub fn observe(&self, request: &Object) -> Result<Vec<JsValue>> {
        let request: Observe = options(request)?;
        let mut observation = run(|context| request.run(self.0.game().state(), context))?;
        let mut values = vec![0.0; observation.shape.iter().product()];
        observation.fill(&mut values);
        Ok(vec![plain(&observation.shape)?, Float32Array::from(&*values).into()])
    }

    pub fn replay(&self, names: Vec<String>) -> Result<Vec<u8>> {
        Ok(replay::encode(&self.0.clone().finish(names)?, Compression::Zstd))
    }
}

#[wasm_bindgen]
pub struct Bot(Box<dyn halite::Bot>);

#[wasm_bindgen]
impl Bot {
    pub fn named(name: &str) -> Result<Self> {
        Ok(Self(bots::by_name(name)?))
    }

    pub fn of_model(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Box::new(Network::from_bytes("model", bytes)?)))
    }

    pub fn play(&mut self, game: &Game, player: usize) -> Result<String> {
        let (state, mut commands) = (game.0.game().state(), Vec::new());
        state.check_player(player)?;
        self.0.try_play(state, player, &mut commands).map_err(Error::new)?;
        Ok(commands.iter().map(Command::to_string).collect::<Vec<_>>().join(" "))
    }
}
