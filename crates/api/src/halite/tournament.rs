//! Many games between bots, to rate them: in each round a new seed, on each size, with every
//! line-up in every seat.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use gridwise_arena::tournament::{Fixture, GameResult, Standings, gauntlet, round_robin};
use gridwise_grid::Size;
use gridwise_render::{Table, grouped};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::games::Purpose;
use super::{Clock, Games, Played, Records, Roster, Rules};
use crate::{Context, Error, Result, Threads, spelling};

/// Far more than can be played, and few enough to list.
const MAX_GAMES: usize = 1_000_000;

/// Asks for a tournament.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Tournament {
    /// Two or more bots
    #[cfg_attr(feature = "clap", arg(value_name = "BOT", help = super::play::bots_help("For each of two or more")))]
    pub bots: Vec<String>,

    /// Show the bots under these names, in order
    #[cfg_attr(feature = "clap", arg(short, long, value_name = "NAME", requires = "bots"))]
    #[serde(deserialize_with = "spelling::values")]
    pub override_names: Vec<String>,

    /// How many seeds to play, each on every size with every line-up in every seat
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", requires = "bots"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().rounds))]
    pub rounds: u32,

    /// The first round's seed [default: that of the results file, or a fresh one, which is printed]
    #[cfg_attr(feature = "clap", arg(short, long, value_name = "N", requires = "bots"))]
    pub seed: Option<u32>,

    /// Sides or WxH, with commas between [default: 32,40,48,56,64]
    #[cfg_attr(feature = "clap", arg(long, visible_alias = "size", value_name = "SIZES"))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ',', requires = "bots"))]
    pub sizes: Option<Vec<MapSize>>,

    /// Players in a game, with commas between; a bot takes several seats if bots are too few
    #[cfg_attr(feature = "clap", arg(long, value_name = "COUNTS", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(requires = "bots", default_values_t = Self::default().players))]
    pub players: Vec<usize>,

    /// Only the first bot meets the others: one at a time, which takes all other seats
    #[cfg_attr(feature = "clap", arg(long, requires = "bots"))]
    pub gauntlet: bool,

    /// Games at once; results do not depend on it [default: one for each core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub threads: Option<Threads>,

    /// The rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rules: Rules,

    /// The time limits.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub clock: Clock,
}

impl Default for Tournament {
    fn default() -> Self {
        let (bots, override_names, seed, sizes, gauntlet, threads, rules, clock) =
            Default::default();
        let (rounds, players) = (10, vec![2]);
        Self { bots, override_names, rounds, seed, sizes, players, gauntlet, threads, rules, clock }
    }
}

/// The size of a map, or the side of a square one.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a side, or a width and a height")]
#[allow(missing_docs, reason = "the names say all")]
pub enum MapSize {
    Side(u32),
    Size(Size),
}

impl FromStr for MapSize {
    type Err = gridwise_grid::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().map(Self::Side).or_else(|_| text.parse().map(Self::Size))
    }
}

/// A tournament's games, and what they say about its bots.
#[derive(Clone, Debug)]
pub struct Rated {
    /// The first round's seed.
    pub seed: u32,
    /// The games, round by round.
    pub games: Vec<GameResult>,
    /// The ratings and records.
    pub standings: Standings,
}

impl Tournament {
    /// Plays the games that `records` lacks, and adds each to it as it ends. The first fault of
    /// each bot is a warning, and the standings count the rest.
    pub fn run(
        &self,
        records: &mut dyn Records,
        roster: &dyn Roster,
        context: &Context,
    ) -> Result<Rated> {
        let purpose = Purpose::Tournament { keeps_replays: records.keeps_replays() };
        let games = Games::new(&self.rules, &self.clock, purpose, context)?;
        let round = self.round(&games, context)?;
        let earlier = if self.seed.is_some() { self.seed } else { records.seed()? };
        let seed = context.seed(earlier.map(u64::from)) as u32;
        let on_seed = |seed| round.iter().map(move |game| Fixture { seed, ..game.clone() });
        let fixtures: Vec<_> =
            (0..self.rounds).flat_map(|n| on_seed(seed.wrapping_add(n))).collect();

        let earlier = records.open(seed, &games.constants, self.rules.turn_limit)?;
        let by_fixture = |game: GameResult| (game.fixture.clone(), game);
        let mut played: HashMap<_, _> = earlier.into_iter().map(by_fixture).collect();
        let pending: Vec<_> =
            fixtures.iter().filter(|&it| !played.contains_key(it)).cloned().collect();
        let (total, resumed) = (fixtures.len(), fixtures.len() - pending.len());
        if resumed > 0 {
            context.remark(format!(
                "resuming from seed {seed}: {resumed} of {total} games are played"
            ));
        }
        if let others @ 1.. = played.len() - resumed {
            context.remark(format!(
                "{others} games in the file are not of this tournament, and stay uncounted"
            ));
        }

        let (records, warned) = (&*records, Mutex::new(HashSet::new()));
        let keep = |Played { result, replay }: &Played| {
            let Fixture { seed, size, bots } = &result.fixture;
            let place = |bot| format!("-{}", self.bots.iter().take_while(|&it| it != bot).count());
            let seats: String = bots.iter().map(place).collect();
            records.add(result, replay.as_ref(), &format!("{seed}-{size}{seats}.hlt"))?;
            let mut warned = warned.lock().unwrap_or_else(PoisonError::into_inner);
            for (bot, fault) in bots.iter().zip(&result.faults) {
                if let Some(fault) = fault
                    && warned.insert(bot.clone())
                {
                    context.warn(format!("on {size}, seed {seed}, `{bot}` was {fault}"));
                }
            }
            Ok(())
        };
        let fresh = games.play_all(&pending, resumed, self.threads, (roster, context), keep)?;
        played.extend(fresh.into_iter().map(by_fixture));
        let mut rated =
            Rated::new(seed, fixtures.iter().filter_map(|it| played.remove(it)).collect());
        for standing in &mut rated.standings.bots {
            let mut named = self.bots.iter().zip(&self.override_names);
            if let Some((_, name)) = named.find(|&(bot, _)| *bot == standing.bot) {
                standing.name.clone_from(name);
            }
        }
        Ok(rated)
    }

    /// The games of one round, on seed 0, or why they cannot be played.
    fn round(&self, games: &Games, context: &Context) -> Result<Vec<Fixture>> {
        let mut sizes = Vec::new();
        for &size in self.sizes.as_deref().unwrap_or(&[32, 40, 48, 56, 64].map(MapSize::Side)) {
            sizes.push(match size {
                MapSize::Side(side) => Size::new(side, side)?,
                MapSize::Size(size) => size,
            });
        }
        self.check(&sizes)?;
        let (count, mut round) = (self.bots.len(), Vec::new());
        for &seats in &self.players {
            let lineups: Box<dyn Iterator<Item = Vec<usize>>> = if self.gauntlet {
                Box::new(gauntlet(count, seats))
            } else {
                Box::new(round_robin(count, seats))
            };
            let lineups: Vec<_> = lineups.take(MAX_GAMES + 1).collect();
            let each_round = round.len() + lineups.len() * sizes.len();
            if each_round.saturating_mul(self.rounds as usize) > MAX_GAMES {
                let error = Error::new(format!("that makes more than {MAX_GAMES} games"));
                return Err(error.hint("play fewer with", ["rounds", "gauntlet"]));
            }
            for &size in &sizes {
                for lineup in &lineups {
                    let bots = lineup.iter().map(|&bot| self.bots[bot].clone()).collect();
                    round.push(Fixture { seed: 0, size, bots });
                }
                games.start(&round[round.len() - 1], context)?;
            }
        }
        Ok(round)
    }

    fn check(&self, sizes: &[Size]) -> Result<()> {
        let (names, bots) = (self.override_names.len(), self.bots.len());
        if bots < 2 {
            return refuse("a tournament needs two bots or more; `idle` is one that does nothing");
        }
        if names > bots {
            return refuse(format!("there are {names} names for {bots} bots"));
        }
        if self.bots.iter().any(|bot| bot.trim().is_empty()) {
            return refuse("a bot's command is empty");
        }
        if self.rounds == 0 || sizes.is_empty() || self.players.is_empty() {
            return refuse("a tournament needs a round, a size and a number of players");
        }
        if let Some(count) = self.players.iter().find(|count| !(2..=16).contains(*count)) {
            return refuse(format!(
                "a tournament's games have from two players to 16, not {count}"
            ));
        }
        check_distinct("bot", &self.bots)?;
        check_distinct("size", sizes)?;
        check_distinct("number of players", &self.players)
    }
}

fn check_distinct<T: PartialEq + Display>(what: &str, items: &[T]) -> Result<()> {
    match (0..items.len()).find(|&at| items[..at].contains(&items[at])) {
        Some(at) => refuse(format!("the {what} `{}` is listed twice", items[at])),
        None => Ok(()),
    }
}

fn refuse(cause: impl Display) -> Result<()> {
    Err(Error::new(cause))
}

impl Rated {
    fn new(seed: u32, games: Vec<GameResult>) -> Self {
        Self { seed, standings: Standings::new(&games), games }
    }

    /// All the games in a results file.
    pub fn read(path: &Path, context: &Context) -> Result<Self> {
        let results = gridwise_halite_io::tournament::load(context.files, path)?;
        if results.cut_off {
            context.warn(format!("{}: the last line is cut off, and left out", path.display()));
        }
        Ok(Self::new(results.seed, results.games))
    }

    /// The standings, and the number of games.
    pub fn json(&self) -> Json {
        let Standings { bots, meetings, .. } = &self.standings;
        json!({"seed": self.seed, "games": self.games.len(), "standings": bots, "meetings": meetings})
    }

    /// The bots and then their meetings, for people.
    pub fn tables(&self) -> [Table; 2] {
        let Standings { bots, meetings, .. } = &self.standings;
        let names: HashMap<_, _> =
            bots.iter().map(|bot| (&bot.bot, bot.name.replace(char::is_control, " "))).collect();
        let bots = bots.iter().zip(1u32..).map(|(bot, place)| {
            vec![
                place.to_string(),
                names[&bot.bot].clone(),
                format!("{:.1} ± {:.1}", bot.rating, bot.uncertainty),
                grouped(bot.games),
                grouped(bot.wins),
                format!("{:.2}", bot.mean_rank),
                grouped(bot.mean_score.round()),
                grouped(bot.eliminations),
            ]
        });
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let meetings = meetings.iter().map(|meeting| {
            let ([one, other], [ahead, behind]) = (&meeting.bots, meeting.ahead);
            let (one, other) = (names[one].clone(), names[other].clone());
            let share = percent(ahead as f64 / (ahead + behind) as f64);
            let interval = meeting.interval.map(percent).join(" to ");
            vec![one, other, grouped(ahead), grouped(behind), share, interval]
        });
        let of_bots =
            ["place", "bot", "rating", "games", "wins", "mean rank", "mean score", "eliminated"];
        let of_meetings = ["bot", "against", "ahead", "behind", "share", "95% interval"];
        [Table::new(&of_bots, bots), Table::new(&of_meetings, meetings)]
    }
}
