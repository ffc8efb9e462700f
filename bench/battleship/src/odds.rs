//! The exact odds of a whole board.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use gridwise_battleship::{
    Arena, Method, Position, Preset, Prior, Rules, Solver, Strategy, Touching,
};
use gridwise_bench::{Table, at_least, at_most, figure, once};

use crate::Result;
use crate::peer::Peer;
use crate::shooters::SEED;

/// The positions in which ships may touch anywhere, or the others.
pub(crate) fn run(may_touch: bool) -> Result<()> {
    let classic = Rules::default;
    let apart = |touching| Rules::builder().touching(touching).build();
    // Targets are ratios to the peer. Those with a factor are four times the first release's.
    let cases = [
        ("classic, empty", classic(), "", Some(300.0)),
        ("classic, 1 miss", classic(), "E5 miss", Some(300.0)),
        ("classic, 3 misses", classic(), "E5 miss,F6 miss,D7 miss", Some(300.0)),
        ("classic, a hit", classic(), "E5 miss,F6 miss,D7 hit", Some(100.0)),
        ("classic, 2 hits in line", classic(), "E5 miss,D4 miss,F6 hit,F7 hit", None),
        ("classic, 2x2 hits", classic(), "C3 miss,G8 miss,E5 hit,E6 hit,F5 hit,F6 hit", None),
        ("classic, a ship sunk", classic(), "E5 miss,F6 hit,F7 hit,F8 sunk 3", None),
        ("classic, corners only", apart(Touching::Corners)?, "", Some(4.0 * 4.7)),
        ("classic, no touching", apart(Touching::None)?, "", Some(4.0 * 12.0)),
        ("Russian, empty", Preset::Russian.rules(), "", Some(4.0 * 35.0)),
        ("Sea Battle 8x8, empty", Preset::SeaBattle8.rules(), "", None),
        ("Sea Battle 9x9, empty", Preset::SeaBattle9.rules(), "", None),
        ("Sploosh Kaboom, empty", Preset::SplooshKaboom.rules(), "", None),
    ];
    let solver = Solver::new().method(Method::Exact);
    // First, so that no other case has raised the peak.
    solver.odds(&Position::new(Preset::Russian.rules()))?;
    let russian_megabytes = peak_megabytes().filter(|_| !may_touch);

    let peer = Peer::build().inspect_err(|why| println!("counter.cpp is left out: {why}")).ok();
    let table = Table::new("Exact odds", &["position", "Gridwise, ms", "counter.cpp, ms", "ratio"]);
    let mut targets = Vec::new();
    for (name, rules, shots, target) in cases {
        if may_touch != (rules.touching() == Touching::Allowed) {
            continue;
        }
        let mut position = Position::new(rules);
        shots.split_terminator(',').try_for_each(|shot| position.record(shot.parse()?))?;
        let ours = best_seconds(Duration::from_millis(300), || Ok(solver.odds(&position)?))?;
        let theirs = peer.as_ref().map(|peer| time_peer(peer, &position)).transpose()?;
        let ratio = theirs.map(|theirs| theirs / ours);
        let figures = [Some(1e3 * ours), theirs.map(|seconds| 1e3 * seconds), ratio];
        let [ours, theirs, times] = figures.map(|value| value.map_or("-".into(), figure));
        table.row(&[name, &ours, &theirs, &times]);
        targets.extend(ratio.zip(target).map(|(ratio, target)| (name, ratio, target)));
    }
    println!();
    targets.into_iter().for_each(|(name, ratio, target)| at_least(name, ratio, target));
    russian_megabytes
        .into_iter()
        .for_each(|peak| at_most("Russian, peak memory, MB", peak, 1000.0));
    Ok(())
}

/// The odds after every shot of a classic game, as a learning environment asks for them.
pub(crate) fn games() -> Result<()> {
    let table = Table::new("Exact odds in classic games", &["shots", "games", "us a shot"]);
    let people = Solver::new().belief(Prior::People.belief(&Rules::default())?);
    for (strategy, games) in [(Strategy::Random, 50), (Strategy::Likeliest, 100)] {
        let (sender, played) = mpsc::channel();
        let arena = Arena::new(Rules::default()).games(games).seed(SEED).threads(1);
        arena.play_observed(|| strategy.shooter(), |it| _ = sender.send(it.position().clone()))?;
        let mut positions = Vec::new();
        for mut position in played.try_iter() {
            while !position.shots().is_empty() {
                positions.push(position.clone());
                position.undo();
            }
        }
        let count = || Ok(positions.iter().try_for_each(|it| it.odds().map(drop))?);
        let each = best_seconds(Duration::from_secs(1), count)? / positions.len() as f64;
        table.row(&[strategy.to_string(), games.to_string(), figure(1e6 * each)]);
    }
    let empty = Position::new(Rules::default());
    let seconds = best_seconds(Duration::from_secs(1), || Ok(people.odds(&empty)?))?;
    println!("\nThe empty board under the belief `people`: {} ms", figure(1e3 * seconds));
    Ok(())
}

/// The peer's seconds, once it has agreed with Gridwise on every square.
fn time_peer(peer: &Peer, position: &Position) -> Result<f64> {
    let mut counts = Vec::new();
    let seconds =
        best_seconds(Duration::from_secs(1), || peer.count(position).map(|all| counts = all))?;
    let odds = position.odds()?;
    let ours: Vec<u128> =
        odds.layouts().into_iter().chain(odds.cells().values().iter().copied()).collect();
    if counts == ours { Ok(seconds) } else { Err("the counts differ".into()) }
}

/// The least time of `work`, run for about `spend`. Noise only ever adds time.
fn best_seconds<T>(spend: Duration, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.is_empty() || start.elapsed() < spend {
        let (result, seconds) = once(&mut work);
        times.push(result.map(|_| seconds)?);
    }
    Ok(times.into_iter().fold(f64::INFINITY, f64::min))
}

/// The most memory that this process has held, where the system tells.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}
