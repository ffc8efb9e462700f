//! Writes a Battleship shooter, and measures it against two built-in ones.

use gridwise::battleship::{Arena, Error, Position, Preset, Scores, Shooter, Square, Strategy};
use gridwise::grid::Rng;

/// Fires where the shortest ship that is not yet found is likeliest to lie.
struct SmallestFirst;

impl Shooter for SmallestFirst {
    fn aim(&mut self, position: &Position, _: &mut Rng) -> Result<Square, Error> {
        let odds = position.odds()?;
        let targets = || position.rules().squares().filter(|&at| position.check_target(at).is_ok());
        // The lengths come longest first, so the last that has a target is the shortest.
        let best_by_length = odds.ships().filter_map(|(_, counts)| {
            targets().filter(|at| counts[at.point()] > 0).max_by_key(|at| counts[at.point()])
        });
        best_by_length.last().ok_or(Error::GameOver)
    }
}

fn main() -> Result<(), Error> {
    let arena = Arena::new(Preset::SplooshKaboom.rules()).games(500).seed(1);
    let report = |name: &str, scores: Scores| println!("{name:15} {:.1} shots", scores.mean());
    report("smallest first", arena.play(|| SmallestFirst)?);
    for strategy in [Strategy::Hunt, Strategy::Likeliest] {
        report(strategy.name(), arena.play(|| strategy.shooter())?);
    }
    Ok(())
}
