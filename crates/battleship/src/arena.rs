//! Shooters measured on the same layouts.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use gridwise_grid::{Budget, Rng, Stopwatch, parallel};

use crate::{Error, Game, Rules, Ship, Shooter, Spread};

/// Games are handed to threads in at most this many batches, to keep the results small.
const MOST_BATCHES: u64 = 1024;

/// Plays many games, to see how many shots a shooter needs.
///
/// Game `n` has the same layout for every shooter, and the scores do not depend on the threads.
///
/// ```
/// use gridwise_battleship::{Arena, Rules, Strategy};
///
/// let arena = Arena::new(Rules::default()).games(50).seed(7);
/// let random = arena.play(|| Strategy::Random.shooter())?;
/// let density = arena.play(|| Strategy::Density.shooter())?;
/// assert!(density.mean() < random.mean());
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Arena {
    rules: Rules,
    spread: Spread,
    layouts: Vec<Vec<Ship>>,
    games: u64,
    seed: u64,
    threads: usize,
    budget: Budget,
}

impl Arena {
    /// The number of games unless [`games`](Self::games) says otherwise.
    pub const DEFAULT_GAMES: u64 = 1000;

    /// 1,000 games on uniform layouts from seed 0, on every core.
    pub fn new(rules: Rules) -> Self {
        let (spread, budget) = (Spread::Uniform, Budget::new());
        let (layouts, games) = (Vec::new(), Self::DEFAULT_GAMES);
        Self { rules, spread, layouts, games, seed: 0, threads: 0, budget }
    }

    /// How the fleets are spread.
    pub fn spread(self, spread: Spread) -> Self {
        Self { spread, ..self }
    }

    /// The fleets to play, in turn and over again, in place of random ones.
    pub fn layouts(self, layouts: Vec<Vec<Ship>>) -> Self {
        Self { layouts, ..self }
    }

    /// The number of games.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The seed of the layouts and of the shooters' choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of threads, or 0 for one on each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// When to give up. A limit on work counts the shots of one game.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Plays every game. Each thread makes itself one shooter.
    pub fn play<S: Shooter>(&self, shooter: impl Fn() -> S + Sync) -> Result<Scores, Error> {
        self.play_observed(shooter, |_| ())
    }

    /// Like [`play`](Self::play), and shows `observer` each finished game, in no fixed order.
    pub fn play_observed<S: Shooter>(
        &self,
        shooter: impl Fn() -> S + Sync,
        observer: impl Fn(&Game) + Sync,
    ) -> Result<Scores, Error> {
        if self.games == 0 {
            return Err(Error::NoneAskedFor("games"));
        }
        let batch_size = self.games.div_ceil(MOST_BATCHES);
        let batches = self.games.div_ceil(batch_size) as usize;
        let (fresh_meter, hiding) = (self.budget.meter(), self.budget.without_work().started());
        let play_batch = |shooter: &mut S, batch: usize| -> Result<Scores, Error> {
            let first = batch as u64 * batch_size;
            let mut scores = Scores::new(&self.rules);
            for number in first..self.games.min(first.saturating_add(batch_size)) {
                let meter = &mut fresh_meter.clone();
                meter.spend(0)?;
                let rng = &mut Rng::for_item(self.seed, number);
                let rules = self.rules.clone();
                let mut game = match number.checked_rem(self.layouts.len() as u64) {
                    Some(index) => Game::new(rules, self.layouts[index as usize].clone())?,
                    None => Game::random_within(rules, self.spread, rng, &hiding)?,
                };
                let started = Stopwatch::start();
                while !game.position().is_over() {
                    // A shot may take seconds, so the clock and the token are looked at for each.
                    let shots = game.position().shots_due();
                    meter.spend(shots as u64).and_then(|()| meter.check())?;
                    game.play_turn(shooter, shots, rng)?;
                }
                scores.time += started.elapsed();
                scores.games_by_shots[game.position().shots().len()] += 1;
                observer(&game);
            }
            Ok(scores)
        };
        // Only batches after a failure are skipped, so the first error is the same on any threads.
        let failed = AtomicUsize::new(usize::MAX);
        let results = parallel::map(self.threads, batches, shooter, |shooter, batch| {
            let note_failure = |_: &Error| _ = failed.fetch_min(batch, Ordering::Relaxed);
            let is_needed = batch < failed.load(Ordering::Relaxed);
            is_needed.then(|| play_batch(shooter, batch).inspect_err(note_failure))
        });
        let total = Scores::new(&self.rules);
        results.into_iter().flatten().try_fold(total, |total, batch| Ok(total.plus(&batch?)))
    }
}

/// How many shots a shooter needed, over at least one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores {
    pub(crate) games_by_shots: Vec<u64>,
    pub(crate) time: Duration,
}

impl Scores {
    fn new(rules: &Rules) -> Self {
        Self { games_by_shots: vec![0; rules.size().area() + 1], time: Duration::ZERO }
    }

    fn plus(mut self, other: &Self) -> Self {
        self.games_by_shots.iter_mut().zip(&other.games_by_shots).for_each(|(a, b)| *a += b);
        self.time += other.time;
        self
    }

    /// At index `n`, the number of games that took `n` shots.
    pub fn games_by_shots(&self) -> &[u64] {
        &self.games_by_shots
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games_by_shots.iter().sum()
    }

    /// The mean number of shots.
    pub fn mean(&self) -> f64 {
        self.sum_of(|shots| shots) / self.games() as f64
    }

    /// The standard error of the mean, or `None` after a single game.
    pub fn standard_error(&self) -> Option<f64> {
        let (games, mean) = (self.games() as f64, self.mean());
        let squares = self.sum_of(|shots| (shots - mean) * (shots - mean));
        (games > 1.0).then(|| (squares / (games - 1.0) / games).sqrt())
    }

    /// The fewest shots within which half of the games were won.
    pub fn median(&self) -> usize {
        self.shots_to_win(self.games().div_ceil(2))
    }

    /// The shots of the shortest game.
    pub fn best(&self) -> usize {
        self.shots_to_win(1)
    }

    /// The shots of the longest game.
    pub fn worst(&self) -> usize {
        self.shots_to_win(self.games())
    }

    /// The time spent shooting, summed over the threads.
    pub fn time(&self) -> Duration {
        self.time
    }

    fn shots_to_win(&self, games: u64) -> usize {
        let mut won = 0;
        let is_enough = |count: &u64| {
            won += count;
            won >= games
        };
        self.games_by_shots.iter().position(is_enough).unwrap_or(0)
    }

    fn sum_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let games = self.games_by_shots.iter().enumerate();
        games.map(|(shots, &count)| value(shots as f64) * count as f64).sum()
    }
}
