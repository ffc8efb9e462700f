//! Ratings and records, from the results of games.

use std::collections::BTreeMap;

use serde::Serialize;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::GameResult;

/// What a set of games says about its bots.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standings {
    /// The bots, highest rating first.
    pub bots: Vec<Standing>,
    /// Each pair of bots that met, in the order of `bots`.
    pub meetings: Vec<Meeting>,
}

/// One bot's rating and record.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name or command.
    pub bot: String,
    /// What it is shown as, which is at first the same.
    pub name: String,
    /// Its Weng-Lin rating, which starts at 25.
    pub rating: f64,
    /// The standard deviation of that, which starts at 25/3.
    pub uncertainty: f64,
    /// The games in which it had a seat.
    pub games: usize,
    /// Those that it won.
    pub wins: usize,
    /// Its mean place, over all its seats.
    pub mean_rank: f64,
    /// Its mean score, likewise.
    pub mean_score: f64,
    /// The seats from which it was eliminated.
    pub eliminations: usize,
}

/// How two bots did in the games that both played. A bot with several seats counts by its best.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Meeting {
    /// The two, the higher rated first.
    pub bots: [String; 2],
    /// The games in which each finished ahead of the other.
    pub ahead: [usize; 2],
    /// Wilson's 95% interval for the first one's share, which takes the games as independent.
    pub interval: [f64; 2],
}

impl Standings {
    /// Rates the bots. The order of `games` does not matter: they are taken seed by seed.
    pub fn new(games: &[GameResult]) -> Self {
        let mut records: BTreeMap<&str, Record> = BTreeMap::new();
        let mut games: Vec<_> = games.iter().collect();
        games.sort_by_key(|&GameResult { fixture, .. }| {
            (fixture.seed, fixture.size.width(), fixture.size.height(), &fixture.bots)
        });
        games.into_iter().for_each(|game| enter(&mut records, game));
        let mut bots: Vec<_> = records.iter().map(|(bot, record)| record.standing(bot)).collect();
        bots.sort_by(|a, b| b.rating.total_cmp(&a.rating));

        let ahead_of = |one: &str, other: &str| *records[one].ahead_of.get(other).unwrap_or(&0);
        let mut meetings = Vec::new();
        for (place, Standing { bot: one, .. }) in bots.iter().enumerate() {
            for Standing { bot: other, .. } in &bots[place + 1..] {
                let ahead = [ahead_of(one, other), ahead_of(other, one)];
                if ahead != [0, 0] {
                    let (bots, interval) = ([one.clone(), other.clone()], wilson(ahead));
                    meetings.push(Meeting { bots, ahead, interval });
                }
            }
        }
        Self { bots, meetings }
    }
}

fn wilson([ahead, behind]: [usize; 2]) -> [f64; 2] {
    let games = (ahead + behind) as f64;
    let (share, prior) = (ahead as f64 / games, 1.96 * 1.96 / games);
    let spread = (prior * (share * (1.0 - share) + prior / 4.0)).sqrt();
    [-spread, spread].map(|side| ((share + prior / 2.0 + side) / (1.0 + prior)).clamp(0.0, 1.0))
}

#[derive(Default)]
struct Record<'a> {
    rating: WengLinRating,
    games: usize,
    wins: usize,
    seats: usize,
    ranks: f64,
    scores: f64,
    eliminations: usize,
    ahead_of: BTreeMap<&'a str, usize>,
}

impl Record<'_> {
    fn standing(&self, bot: &str) -> Standing {
        Standing {
            bot: bot.to_owned(),
            name: bot.to_owned(),
            rating: self.rating.rating,
            uncertainty: self.rating.uncertainty,
            games: self.games,
            wins: self.wins,
            mean_rank: self.ranks / self.seats as f64,
            mean_score: self.scores / self.seats as f64,
            eliminations: self.eliminations,
        }
    }
}

fn enter<'a>(records: &mut BTreeMap<&'a str, Record<'a>>, game: &'a GameResult) {
    let seats = || game.fixture.bots.iter().map(String::as_str).zip(game.ranks.iter().copied());
    let before: Vec<_> = seats().map(|(bot, _)| [records.entry(bot).or_default().rating]).collect();
    let teams = before
        .iter()
        .zip(seats())
        .map(|(team, (_, rank))| (&team[..], MultiTeamOutcome::new(rank)));
    let after = weng_lin_multi_team(&teams.collect::<Vec<_>>(), &WengLinConfig::new());

    let mut sides: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    seats().enumerate().for_each(|(seat, (bot, _))| sides.entry(bot).or_default().push(seat));
    let best_rank = |own: &[usize]| own.iter().map(|&seat| game.ranks[seat]).min();
    for (bot, own) in &sides {
        let record = records.entry(bot).or_default();
        // A bot with several seats gets the mean of what each would have got.
        let mean = |part: fn(&WengLinRating) -> f64| {
            own.iter().map(|&seat| part(&after[seat][0])).sum::<f64>() / own.len() as f64
        };
        record.rating = WengLinRating {
            rating: mean(|new| new.rating),
            uncertainty: mean(|new| new.uncertainty),
        };
        record.games += 1;
        record.wins += usize::from(best_rank(own) == Some(1));
        for &seat in own {
            record.seats += 1;
            record.ranks += game.ranks[seat] as f64;
            record.scores += game.scores.get(seat).map_or(0.0, |&score| score as f64);
            record.eliminations += usize::from(matches!(game.faults.get(seat), Some(Some(_))));
        }
        for (rival, _) in sides.iter().filter(|(_, theirs)| best_rank(own) < best_rank(theirs)) {
            *record.ahead_of.entry(rival).or_default() += 1;
        }
    }
}
