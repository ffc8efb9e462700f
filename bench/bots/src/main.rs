//! Measures the built-in Halite bots against their targets.
//!
//! ```text
//! cargo run --release -p bench-bots
//! cargo run --release -p bench-bots -- speed
//! cargo run --release -p bench-bots -- tune PLAYERS GAMES
//! ```

mod tune;

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use gridwise_bench::{Table, at_least, figure, once};
use gridwise_grid::Size;
use gridwise_halite::bots::{self, Captain};
use gridwise_halite::{Bot, Game, Statistics};

const SIDES: [u32; 5] = [32, 40, 48, 56, 64];
/// What TheDuck314's bot banks against `idle` on 32x32, over seeds 1, 2 and 3.
const FINALIST_BANK: f64 = 226_000.0;
const GAMES_AGAINST_GREEDY: u32 = 20;

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => against_idle().and_then(|()| against_greedy()).and_then(|()| speed()),
        [task] if task == "speed" => speed(),
        [task, players, games] if task == "tune" => tune::run(players.parse()?, games.parse()?),
        _ => bail!("give no arguments, `speed`, or `tune PLAYERS GAMES`"),
    }
}

fn against_idle() -> Result<()> {
    let table = Table::new("Against idle on 32x32", &["bot, seeds", "banked", "share of the map"]);
    let measure = |bot: &str, seeds: RangeInclusive<u32>| -> Result<[f64; 2]> {
        let (mut bank, mut halite) = (0.0, 0.0);
        for seed in seeds.clone() {
            let game = game(seed, 32, 2)?;
            halite += game.state().total_halite() as f64;
            bank += play(game, &[bot, "idle"])?[0].score as f64;
        }
        let name = format!("{bot}, {} to {}", seeds.start(), seeds.end());
        table.row(&[name, figure(bank), figure(bank / halite)]);
        Ok([bank, halite])
    };
    measure("greedy", 1..=3)?;
    measure("greedy", 4..=23)?;
    let [bank, halite] = measure("captain", 1..=3)?;
    let [other_bank, other_halite] = measure("captain", 4..=23)?;
    println!();
    at_least("banked on seeds 1 to 3", bank, FINALIST_BANK);
    let finalist_percent = (1000.0 * FINALIST_BANK / halite).ceil() / 10.0;
    at_least(
        "percent of the map on other seeds",
        100.0 * other_bank / other_halite,
        finalist_percent,
    );
    Ok(())
}

fn against_greedy() -> Result<()> {
    let title =
        format!("Captain's wins in {GAMES_AGAINST_GREEDY} games, with greedy in the other seats");
    let table = Table::new(&title, &["size", "2 players", "4 players"]);
    let mut fewest = GAMES_AGAINST_GREEDY;
    for side in SIDES {
        let mut row = vec![format!("{side}x{side}")];
        for players in [2, 4] {
            let mut wins = 0;
            for seed in 1..=GAMES_AGAINST_GREEDY {
                let (mut names, seat) = (vec!["greedy"; players], seed as usize % players);
                names[seat] = "captain";
                wins += u32::from(play(game(seed, side, players)?, &names)?[seat].rank == 1);
            }
            fewest = fewest.min(wins);
            row.push(wins.to_string());
        }
        table.row(&row);
    }
    println!();
    at_least("least share of wins", f64::from(fewest) / f64::from(GAMES_AGAINST_GREEDY), 0.9);
    Ok(())
}

/// Each turn is timed by itself, so that the median holds on a machine that is doing other work.
fn speed() -> Result<()> {
    let title = "Microseconds for one captain's turn, with captains in every seat";
    let table = Table::new(title, &["game", "median"]);
    for (side, players) in [(32, 2), (32, 4), (64, 2), (64, 4)] {
        let mut times = Vec::new();
        for seed in 1..=3 {
            let mut game = game(seed, side, players)?;
            let mut seats = vec![(Captain::new(), Vec::new()); players];
            while !game.is_over() {
                for (me, (captain, commands)) in seats.iter_mut().enumerate() {
                    commands.clear();
                    times.push(1e6 * once(|| captain.play(game.state(), me, commands)).1);
                }
                game.step(&seats.iter().map(|(_, commands)| commands).collect::<Vec<_>>());
            }
        }
        times.sort_by(f64::total_cmp);
        table.row(&[format!("{side}x{side}, {players} players"), figure(times[times.len() / 2])]);
    }
    Ok(())
}

fn game(seed: u32, side: u32, players: usize) -> Result<Game> {
    Ok(Game::builder().seed(seed).size(Size::new(side, side)?).players(players).build()?)
}

fn play(mut game: Game, names: &[&str]) -> Result<Vec<Statistics>> {
    game.play(&mut names.iter().map(|name| bots::by_name(name)).collect::<Result<Vec<_>, _>>()?);
    Ok(game.statistics())
}
