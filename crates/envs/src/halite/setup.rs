//! What kind of game each episode is, and who plays in it.

use std::sync::Arc;

use gridwise_grid::{Rng, Size};
use gridwise_halite::{Constants, Game, MAX_PLAYERS};

use super::{Player, Pool};
use crate::error::check_range;
use crate::{Error, Result};

/// The largest fleet that can be asked for.
const MAX_SHIPS: usize = 1024;

/// The games of Halite that episodes are drawn from.
#[derive(Clone)]
pub struct Setup {
    /// The numbers of seats, of which each episode draws one.
    pub players: Vec<usize>,
    /// The sizes of the map, of which each episode draws one.
    pub sizes: Vec<Size>,
    /// Who is drawn for the seats that are not an agent's for certain: a pool for all, or for each.
    pub opponents: Vec<Pool>,
    /// The most ships that an agent has at once, or any of the engine's bots but `captain`.
    pub ships: Option<usize>,
    /// The last turn, unless it follows from the size.
    pub turn_limit: Option<u32>,
    /// The numbers behind the rules.
    pub constants: Constants,
}

/// One ship each against `random`, on 32x32.
impl Default for Setup {
    fn default() -> Self {
        Self {
            players: vec![2],
            sizes: vec![Size::new(32, 32).expect("the contest's sizes are valid")],
            opponents: vec![Player::named("random").expect("it is built in").into()],
            ships: Some(1),
            turn_limit: None,
            constants: Constants::default(),
        }
    }
}

impl Setup {
    /// Checks that every episode can be played with this many `agents`, and gives a game of each
    /// size and number of players.
    pub(super) fn check(&self, agents: usize) -> Result<Vec<Game>> {
        if self.players.is_empty() || self.sizes.is_empty() {
            return Err(Error::Invalid("there must be a size and a number of players".into()));
        }
        check_range("ships", self.ships.unwrap_or(1), 1, MAX_SHIPS)?;
        check_range("the number of agents", agents, 1, MAX_PLAYERS)?;
        self.check_seats(agents)?;
        let mut kinds: Vec<_> = (self.sizes.iter())
            .flat_map(|&size| self.players.iter().map(move |&players| (size, players)))
            .collect();
        kinds.sort_by_key(|(size, players)| (size.width(), size.height(), *players));
        kinds.dedup();
        kinds.into_iter().map(|(size, players)| self.build(0, size, players)).collect()
    }

    pub(super) fn check_seats(&self, agents: usize) -> Result<()> {
        for &players in &self.players {
            check_range("the number of players", players, agents, MAX_PLAYERS)?;
            let (needed, given) = (players - agents, self.opponents.len());
            if given != 1 && given != needed {
                let cause = format!("{players} players need {needed} opponents, not {given}");
                return Err(Error::Invalid(cause));
            }
        }
        Ok(())
    }

    /// The smallest rectangle that holds every size.
    pub(super) fn frame(&self) -> Result<Size> {
        let longest = |side: fn(Size) -> u32| self.sizes.iter().copied().map(side).max();
        Ok(Size::new(longest(Size::width).unwrap_or(1), longest(Size::height).unwrap_or(1))?)
    }

    /// The game of an episode, on the contest's map for the low 32 bits of its `seed`.
    pub(super) fn game(&self, seed: u64) -> Result<Game> {
        let mut rng = Rng::for_item(seed, 1);
        let size = self.sizes[rng.index(self.sizes.len())];
        self.build(seed as u32, size, self.players[rng.index(self.players.len())])
    }

    /// Who plays in the episode of `seed`: first the `agents`, then whoever is drawn.
    pub(super) fn lineup(&self, seed: u64, agents: usize, players: usize) -> Vec<Arc<Player>> {
        let mut rng = Rng::for_item(seed, 2);
        let drawn = self.opponents.iter().cycle().map(|pool| pool.draw(&mut rng));
        std::iter::repeat_n(Player::agent(), agents).chain(drawn).take(players).collect()
    }

    fn build(&self, seed: u32, size: Size, players: usize) -> Result<Game> {
        let mut builder = Game::builder().seed(seed).size(size).players(players);
        if let Some(turns) = self.turn_limit {
            builder = builder.turn_limit(turns);
        }
        Ok(builder.constants(self.constants.clone()).build()?)
    }
}
