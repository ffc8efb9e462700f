//! Who plays whom, where. Every line-up is played from every seat on the same map, so that the
//! luck of the map and of the seat cancels out.

use gridwise_grid::Size;

use super::{Fixture, Tournament};
use crate::Error;

/// Far more than can be played, and few enough to list.
const MAX_GAMES: usize = 1_000_000;

impl Tournament {
    /// The games, round by round, or why they cannot be played.
    pub fn fixtures(&self) -> Result<Vec<Fixture>, Error> {
        self.check()?;
        let mut round: Vec<(Size, Vec<String>)> = Vec::new();
        for &players in &self.players {
            for &size in &self.sizes {
                self.game(self.seed, size, players)?;
                for lineup in self.lineups(players) {
                    round.push((size, lineup.iter().map(|&bot| self.bots[bot].clone()).collect()));
                    if round.len().saturating_mul(self.rounds as usize) > MAX_GAMES {
                        return refuse(format!(
                            "that makes more than {MAX_GAMES} games: play fewer rounds, or a gauntlet"
                        ));
                    }
                }
            }
        }
        let seeds = (0..self.rounds).map(|round| self.seed.wrapping_add(round));
        let games =
            |seed| round.iter().cloned().map(move |(size, bots)| Fixture { seed, size, bots });
        Ok(seeds.flat_map(games).collect())
    }

    fn check(&self) -> Result<(), Error> {
        if self.bots.len() < 2 {
            return refuse("a tournament needs two bots or more; `idle` is one that does nothing");
        }
        if self.bots.iter().any(|bot| bot.trim().is_empty()) {
            return refuse("a bot's command is empty");
        }
        if self.rounds == 0 || self.sizes.is_empty() || self.players.is_empty() {
            return refuse("a tournament needs a round, a size and a number of players");
        }
        if self.players.iter().any(|&players| players < 2) {
            return refuse("a tournament's games need two players or more");
        }
        check_distinct("bot", &self.bots)?;
        check_distinct("size", &self.sizes)?;
        check_distinct("number of players", &self.players)
    }

    /// Each seating of one map, as places in the list of bots.
    fn lineups(&self, seats: usize) -> Box<dyn Iterator<Item = Vec<usize>>> {
        let bots = self.bots.len();
        if self.gauntlet {
            let seating = move |rival, own| {
                (0..seats).map(|seat| if seat == own { 0 } else { rival }).collect()
            };
            return Box::new(
                (1..bots).flat_map(move |rival| (0..seats).map(move |own| seating(rival, own))),
            );
        }
        let rotations = move |group: Vec<usize>| {
            (0..group.len())
                .map(move |turn| group.iter().cycle().skip(turn).take(seats).copied().collect())
        };
        Box::new(groups(bots, seats.min(bots)).flat_map(rotations))
    }
}

/// Every way to pick `size` of `count` things, in dictionary order.
fn groups(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect()), move |group: &Vec<usize>| {
        let last_free = (0..size).rfind(|&place| group[place] < count - size + place)?;
        Some(group[..last_free].iter().copied().chain(group[last_free] + 1..).take(size).collect())
    })
}

fn check_distinct<T: PartialEq + std::fmt::Display>(what: &str, items: &[T]) -> Result<(), Error> {
    match items.iter().enumerate().find(|&(index, item)| items[..index].contains(item)) {
        Some((_, item)) => refuse(format!("the {what} `{item}` is listed twice")),
        None => Ok(()),
    }
}

fn refuse<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Tournament(cause.into()))
}
