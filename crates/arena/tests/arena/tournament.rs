//! Schedules and ratings.

use std::collections::{BTreeMap, HashSet};

use gridwise_arena::tournament::{Fixture, GameResult, Standings, gauntlet, round_robin};
use gridwise_grid::{Rng, Size};

fn result(seed: u32, bots: &[&str], ranks: &[usize]) -> GameResult {
    let bots = bots.iter().map(|&bot| bot.to_owned()).collect();
    let fixture = Fixture { seed, size: Size::new(32, 32).unwrap(), bots };
    GameResult::new(fixture, ranks.iter().map(|&rank| (rank, 100 * rank as u64, None)))
}

#[test]
fn every_bot_has_every_seat_equally_often() {
    for (bots, players, games) in [(2, 2, 2), (5, 2, 20), (2, 4, 2), (3, 4, 3), (6, 4, 60)] {
        let fixtures = Vec::from_iter(round_robin(bots, players));
        assert_eq!([fixtures.len(), fixtures.iter().collect::<HashSet<_>>().len()], [games; 2]);
        for seat in 0..players {
            let mut counts = BTreeMap::new();
            fixtures.iter().for_each(|game| *counts.entry(game[seat]).or_insert(0) += 1);
            assert_eq!(counts.into_values().collect::<Vec<_>>(), vec![games / bots; bots]);
        }
    }
}

#[test]
fn a_gauntlet_sets_the_first_bot_alone_against_each_other() {
    let lineups = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [0, 2, 2], [2, 0, 2], [2, 2, 0]];
    assert_eq!(Vec::from_iter(gauntlet(3, 3)), lineups);
}

#[test]
fn ratings_find_the_true_order_and_grow_surer() {
    let (names, mut rng) = (["fair", "weak", "strong"], Rng::new(1));
    let game = |seed| {
        let form = [0.3, 0.0, 0.6].map(|skill| skill + rng.unit());
        result(seed, &names, &form.map(|own| form.iter().filter(|&&other| other >= own).count()))
    };
    let mut games: Vec<_> = (0..300).map(game).collect();
    let (early, late) = (Standings::new(&games[..10]), Standings::new(&games));
    assert!(late.bots.iter().map(|bot| &bot.bot).eq(["strong", "fair", "weak"]));
    assert!(late.bots[0].uncertainty < early.bots[0].uncertainty / 2.0);
    rng.shuffle(&mut games);
    assert_eq!(Standings::new(&games), late);
}

#[test]
fn a_bot_with_several_seats_counts_once_a_game() {
    let ranks = |seed| if seed < 8 { [1, 2, 4, 3] } else { [3, 1, 2, 4] };
    let games: Vec<_> =
        (0..10).map(|seed| result(seed, &["a", "b", "a", "b"], &ranks(seed))).collect();
    let standings = Standings::new(&games);
    let a = standings.bots.iter().position(|bot| bot.bot == "a").unwrap();
    let record = &standings.bots[a];
    assert_eq!(
        (record.games, record.wins, record.mean_rank, record.mean_score),
        (10, 8, 2.5, 250.0)
    );
    assert_eq!([standings.meetings[0].ahead[a], standings.meetings[0].ahead[1 - a]], [8, 2]);
}

#[test]
fn the_interval_is_wilsons() {
    let ranks = |seed| if seed < 2 { [2, 1] } else { [1, 2] };
    let games: Vec<_> = (0..10).map(|seed| result(seed, &["a", "b"], &ranks(seed))).collect();
    // The roots of (0.8 - p)^2 = 1.96^2 p (1 - p) / 10.
    let [low, high] = Standings::new(&games).meetings[0].interval;
    assert!((low - 0.4902).abs() < 1e-4 && (high - 0.9433).abs() < 1e-4, "{low} to {high}");
}
