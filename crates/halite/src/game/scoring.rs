//! Each player's statistics, the test for the end of the game, and the ranks.
//!
//! A player is *able* while it is not eliminated and has a ship or the price of one. It is *active*
//! until the first turn that ends with it not able; from then on it scores 0, even if wrecks on its
//! structures let it play again.

use std::cmp::Ordering;

use gridwise_grid::Point;

use crate::twister::Twister;
use crate::{Game, PlayerId, State};

/// A player's result, and the figures that a replay keeps about it.
///
/// Those from `deposited` on stop at the last turn in which the player was neither eliminated
/// nor bankrupt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Statistics {
    /// Its place, from 1: by how long it lasted, then by its bank on each turn from the last back.
    pub rank: usize,
    /// Its bank, or 0 if it was eliminated or went bankrupt.
    pub score: u64,
    /// The last turn that it lasted; one past the end for a survivor.
    pub last_turn_alive: u32,
    /// A number from the seed that settles a tie in everything else.
    pub tie_breaker: u32,
    /// The ships that it bought.
    pub ships_spawned: u32,
    /// The turn on which it bought the last.
    pub last_spawn_turn: u32,
    /// The halite that it took from cells.
    pub mined: u64,
    /// The cargo that inspiration added to that.
    pub bonus: u64,
    /// The ships that it lost in wrecks.
    pub collisions: u32,
    /// Those lost in a wreck with another of its own.
    pub self_collisions: u32,
    /// Those lost on a structure of its own.
    pub dropoff_collisions: u32,
    /// The cargo of those lost anywhere else.
    pub dropped: u64,
    /// All the halite that it brought home.
    pub deposited: u64,
    /// What each structure took in, the shipyard first.
    pub deliveries: Vec<(Point, u64)>,
    /// The most ships that it had at once.
    pub ships_peak: u32,
    /// The cargo still aboard.
    pub carried_at_end: u64,
    /// The furthest that a ship got from the shipyard.
    pub max_distance: u32,
    /// The mean of that distance over all ships and turns, rounded down.
    pub average_distance: u32,
    /// The number of ships and turns with an enemy ship or structure within distance 2.
    pub encounters: u64,
}

/// What the referee keeps about one player.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Scorecard {
    pub(super) eliminated: bool,
    active: bool,
    pub(super) deposited: u64,
    pub(super) deliveries: Vec<(Point, u64)>,
    /// The score at each record, from the one before the first turn.
    history: Vec<u64>,
    /// How many entries of `history` lead up to `last_turn_alive`.
    records_alive: usize,
    ship_turns: u64,
    total_distance: u64,
    statistics: Statistics,
}

/// The sums over one player's ships at one moment.
#[derive(Clone, Copy, Default)]
struct Census {
    cargo: u64,
    total_distance: u64,
    max_distance: u32,
    encounters: u32,
}

impl Game {
    /// Each player's result and statistics: final once the game is over, and so far until then.
    pub fn statistics(&self) -> Vec<Statistics> {
        let finished = |card: &Scorecard| Statistics {
            rank: 1 + self.scorecards.iter().filter(|other| other.compare(card).is_gt()).count(),
            average_distance: card.total_distance.checked_div(card.ship_turns).unwrap_or(0) as u32,
            ..card.statistics.clone()
        };
        self.scorecards.iter().map(finished).collect()
    }

    pub(super) fn close_turn(&mut self, halted: bool) {
        let turn = self.state.turn;
        self.state.turn += 1;
        self.record(turn);
        let ends_early = self.test_end(turn) || halted;
        if ends_early && self.quirks.early_end_is_short {
            self.finish(turn);
        } else if ends_early || self.state.turns_left() == 0 {
            self.finish(turn + 1);
        }
    }

    pub(super) fn finish(&mut self, turn: u32) {
        self.record(turn);
        self.over = true;
    }

    /// Settles the next turn's inspiration, and counts the board in the statistics of `turn`.
    pub(super) fn record(&mut self, turn: u32) {
        let torus = self.state.torus();
        let near_structure = self.near_structure.values();
        let mut censuses = [Census::default(); crate::MAX_PLAYERS];
        let mut shipyards = [Point::default(); crate::MAX_PLAYERS];
        shipyards
            .iter_mut()
            .zip(&self.state.players)
            .for_each(|(yard, player)| *yard = player.shipyard);
        self.radar.sweep(&mut self.state, |ship, enemy_close| {
            let census = &mut censuses[ship.owner];
            let distance = torus.distance(ship.position, shipyards[ship.owner]);
            let landlords = near_structure[torus.index(ship.position)] & !(1 << ship.owner);
            census.cargo += u64::from(ship.cargo);
            census.total_distance += u64::from(distance);
            census.max_distance = census.max_distance.max(distance);
            census.encounters += u32::from(enemy_close | (landlords != 0));
        });
        for (id, census) in censuses.iter().enumerate().take(self.scorecards.len()) {
            let (able, player) = (self.is_able(id), &self.state.players[id]);
            let card = &mut self.scorecards[id];
            card.statistics.score = if card.active { player.bank } else { 0 };
            card.history.push(card.statistics.score);
            if card.active {
                card.count_fleet(player.ships.len(), census);
            }
            if card.active && able {
                card.mark_alive(turn);
                card.statistics.carried_at_end = census.cargo;
            }
        }
    }

    /// Retires the players that went bankrupt in `turn`, and tells whether the game ends with it.
    fn test_end(&mut self, turn: u32) -> bool {
        if self.state.total_halite == 0 {
            return self.quirks.empty_map_ends || self.state.ships().all(|ship| ship.cargo == 0);
        }
        let mut able_players = 0;
        for player in 0..self.scorecards.len() {
            if self.is_able(player) {
                able_players += 1;
            } else if std::mem::take(&mut self.scorecards[player].active)
                && !self.quirks.bankruptcy_is_backdated
            {
                self.scorecards[player].mark_alive(turn);
            }
            if able_players == 2 && self.quirks.hasty_end_test {
                break;
            }
        }
        able_players < self.scorecards.len().min(2)
    }

    fn is_able(&self, id: PlayerId) -> bool {
        let player = &self.state.players[id];
        let price = self.state.constants.ship_cost + u32::from(self.quirks.needs_spare_halite);
        !self.scorecards[id].eliminated && (!player.ships.is_empty() || player.bank >= price.into())
    }
}

impl Scorecard {
    /// Room for the history of any usual game, without reserving for a huge turn limit.
    const MAX_RESERVED_TURNS: u32 = 4096;

    pub(super) fn open(state: &State) -> Vec<Self> {
        let mut twister = Twister::new(state.seed);
        let records = state.turns_left().min(Self::MAX_RESERVED_TURNS) as usize + 2;
        let open = |player: &crate::Player| Self {
            active: true,
            deliveries: player.structures().map(|position| (position, 0)).collect(),
            history: Vec::with_capacity(records),
            records_alive: 1,
            statistics: Statistics { tie_breaker: twister.next(), ..Statistics::default() },
            ..Self::default()
        };
        state.players.iter().map(open).collect()
    }

    /// Whether a card that was loaded could be this player's, with room to count on.
    #[cfg(feature = "serde")]
    pub(super) fn fits(&self, player: &crate::Player) -> bool {
        use crate::state::{MAX_BANK, MAX_ID};
        let figures = &self.statistics;
        let amounts = [self.deposited, self.ship_turns, self.total_distance];
        let more = [figures.mined, figures.bonus, figures.dropped, figures.encounters];
        let delivered = self.deliveries.iter().map(|&(_, amount)| amount);
        let wrecks = [figures.collisions, figures.self_collisions, figures.dropoff_collisions];
        self.deliveries.iter().map(|&(position, _)| position).eq(player.structures())
            && self.records_alive <= self.history.len()
            && (player.ships.is_empty() || !self.eliminated)
            && amounts.into_iter().chain(more).chain(delivered).all(|amount| amount <= MAX_BANK)
            && wrecks.into_iter().chain([figures.ships_spawned]).all(|n| u64::from(n) <= MAX_ID)
    }

    pub(super) fn eliminate(&mut self) {
        (self.eliminated, self.active) = (true, false);
    }

    pub(super) fn count_spawn(&mut self, turn: u32) {
        self.statistics.ships_spawned += 1;
        self.statistics.last_spawn_turn = turn;
    }

    pub(super) fn count_mining(&mut self, mined: u64, bonus: u64) {
        self.statistics.mined += mined;
        self.statistics.bonus += bonus;
    }

    pub(super) fn count_wreck(&mut self, ships: u32, cargo: u32, at_home: bool) {
        let statistics = &mut self.statistics;
        statistics.collisions += ships;
        if ships > 1 {
            statistics.self_collisions += ships;
        }
        if at_home {
            statistics.dropoff_collisions += ships;
        } else {
            statistics.dropped += u64::from(cargo);
        }
    }

    pub(super) fn count_delivery(&mut self, structure: Point, amount: u64) {
        self.deposited += amount;
        if let Some((_, total)) = self.deliveries.iter_mut().find(|(at, _)| *at == structure) {
            *total += amount;
        }
    }

    fn count_fleet(&mut self, ships: usize, census: &Census) {
        self.ship_turns += ships as u64;
        self.total_distance += census.total_distance;
        let statistics = &mut self.statistics;
        statistics.deposited = self.deposited;
        statistics.deliveries.clone_from(&self.deliveries);
        statistics.ships_peak = statistics.ships_peak.max(ships as u32);
        statistics.max_distance = statistics.max_distance.max(census.max_distance);
        statistics.encounters += u64::from(census.encounters);
    }

    fn mark_alive(&mut self, turn: u32) {
        self.statistics.last_turn_alive = turn;
        self.records_alive = self.history.len();
    }

    /// The better player is the greater.
    fn compare(&self, other: &Self) -> Ordering {
        let (own, theirs) = (&self.statistics, &other.statistics);
        let scores = [self, other].map(|card| card.history[..card.records_alive].iter().rev());
        let [own_scores, their_scores] = scores;
        (own.last_turn_alive.cmp(&theirs.last_turn_alive))
            .then_with(|| own_scores.cmp(their_scores))
            .then(own.tie_breaker.cmp(&theirs.tie_breaker))
    }
}
