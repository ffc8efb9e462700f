//! Saving and loading with serde.
//!
//! Small values are saved as the text that they print as, with squares on the usual axes. A larger
//! one is saved as the parts that make it, and made again from them with all the usual checks. So a
//! damaged save is an error, and never a value that would panic later.

use std::time::Duration;

use gridwise_grid::{Grid, Rng, Size, serde_as_text};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::belief::Part;
use crate::{
    Answer, Axes, Belief, Duel, Error, Game, MAX_SIDE, Mark, Memory, Method, Odds, Position, Rules,
    Scores, Ship, Shot, Sinkings, Square, Strategy, Touching,
};

serde_as_text!(Answer);
serde_as_text!(Axes);
serde_as_text!(Ship);
serde_as_text!(Shot);
serde_as_text!(Square);

macro_rules! saved_as_parts {
    ($($type:ty => $parts:ident),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $parts::of(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parts::deserialize(deserializer)?.load().map_err(D::Error::custom)
            }
        }
    )+};
}

saved_as_parts!(Rules => SavedRules, Position => SavedPosition, Game => SavedGame);
saved_as_parts!(Duel => SavedDuel, Odds => SavedOdds, Scores => SavedScores);
saved_as_parts!(Belief => SavedBelief, Memory => SavedMemory);

fn ensure(is_sound: bool, fault: &'static str) -> Result<(), Error> {
    if is_sound { Ok(()) } else { Err(Error::Damaged(fault)) }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRules {
    size: Size,
    fleet: Vec<usize>,
    touching: Touching,
    sinkings: Sinkings,
    named_hits: bool,
    axes: Axes,
    #[serde(default)]
    salvo: Option<usize>,
}

impl SavedRules {
    fn of(rules: &Rules) -> Self {
        Self {
            size: rules.size(),
            fleet: rules.fleet().to_vec(),
            touching: rules.touching(),
            sinkings: rules.sinkings(),
            named_hits: rules.named_hits(),
            axes: *rules.axes(),
            salvo: Some(rules.salvo()),
        }
    }

    fn load(self) -> Result<Rules, Error> {
        let rules = Rules::builder().size(self.size).fleet(self.fleet).touching(self.touching);
        let rules = rules.salvo(self.salvo.unwrap_or(1));
        rules.sinkings(self.sinkings).named_hits(self.named_hits).axes(self.axes).build()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPosition {
    rules: Rules,
    /// Rows of marks, unless the shots began on an empty board.
    board: Option<Vec<String>>,
    shots: Vec<Shot>,
}

impl SavedPosition {
    fn of(position: &Position) -> Self {
        let row = |row: &[Mark]| row.iter().map(|mark| mark.symbol()).collect();
        let board = position.board().map(|board| board.rows().map(row).collect());
        Self { rules: position.rules().clone(), board, shots: position.shots().to_vec() }
    }

    fn load(self) -> Result<Position, Error> {
        let mut position = match self.board {
            None => Position::new(self.rules),
            Some(rows) => {
                let marks = |row: &String| row.chars().map(Mark::from_symbol).collect();
                let rows: Option<Vec<Vec<Mark>>> = rows.iter().map(marks).collect();
                let board = rows.and_then(|rows| Grid::from_rows(rows).ok());
                let board = board.ok_or(Error::Damaged("the board is not rows of marks"))?;
                Position::from_board(self.rules, &board)?
            }
        };
        for shot in self.shots {
            position.record(shot)?;
        }
        Ok(position)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedGame {
    rules: Rules,
    ships: Vec<Ship>,
    shots: Vec<Shot>,
}

impl SavedGame {
    fn of(game: &Game) -> Self {
        let (rules, shots) = (game.position().rules().clone(), game.position().shots().to_vec());
        Self { rules, ships: game.ships().to_vec(), shots }
    }

    fn load(self) -> Result<Game, Error> {
        let mut game = Game::new(self.rules, self.ships)?;
        for shot in self.shots {
            ensure(game.fire(shot.square)? == shot.answer, "an answer is not that of the ships")?;
        }
        Ok(game)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedDuel {
    theirs: Game,
    yours: Game,
    computer: Strategy,
    rng: Rng,
    #[serde(default)]
    belief: Belief,
}

impl SavedDuel {
    fn of(duel: &Duel) -> Self {
        let Duel { theirs, yours, computer, belief, rng } = duel.clone();
        Self { theirs, yours, computer, rng, belief }
    }

    fn load(self) -> Result<Duel, Error> {
        let Self { theirs, yours, computer, rng, belief } = self;
        let duel = Duel { theirs, yours, computer, belief, rng };
        let (player, other) = (duel.theirs.position(), duel.yours.position());
        ensure(player.rules() == other.rules(), "the two sides have different rules")?;
        let turns = duel.turns();
        let is_in_turn = turns.iter().map(|it| it.shots.len()).sum::<usize>()
            == player.shots().len()
            && turns.iter().map(|it| it.replies.len()).sum::<usize>() == other.shots().len()
            && turns.last().is_none_or(|last| last.replies.is_empty() == player.is_over());
        ensure(is_in_turn, "the two sides did not fire in turn")?;
        Ok(duel)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedBelief {
    parts: Vec<SavedPart>,
    layouts: Vec<(Vec<Ship>, f64)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPart {
    scale: f64,
    touching: Touching,
    placements: Vec<(Ship, f64)>,
}

impl SavedBelief {
    fn of(belief: &Belief) -> Self {
        let part = |&Part { scale, touching, ref placements }: &Part| {
            let mut placements: Vec<_> = placements.0.iter().map(|(&a, &b)| (a, b)).collect();
            placements.sort_unstable_by_key(|&(ship, _)| ship);
            SavedPart { scale, touching, placements }
        };
        Self { parts: belief.parts.iter().map(part).collect(), layouts: belief.layouts.clone() }
    }

    fn load(self) -> Result<Belief, Error> {
        let Self { parts, layouts } = self;
        let of_ships = parts.iter().flat_map(|part| part.placements.iter().map(|it| it.1));
        let mut weights =
            of_ships.chain(parts.iter().map(|it| it.scale)).chain(layouts.iter().map(|it| it.1));
        ensure(weights.all(|it| it > 0.0 && it.is_finite()), "a weight is not above 0")?;
        let is_open = parts.iter().any(|part| part.touching == Touching::Allowed);
        ensure(is_open, "the belief rules some layouts out")?;
        let part = |SavedPart { scale, touching, placements }| Part {
            scale,
            touching,
            placements: placements.into_iter().collect(),
        };
        Ok(Belief { parts: parts.into_iter().map(part).collect(), layouts })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMemory {
    rules: Rules,
    layouts: Vec<Vec<Ship>>,
}

impl SavedMemory {
    fn of(memory: &Memory) -> Self {
        Self { rules: memory.rules().clone(), layouts: memory.layouts().to_vec() }
    }

    fn load(self) -> Result<Memory, Error> {
        let mut memory = Memory::new(self.rules);
        self.layouts.iter().try_for_each(|ships| memory.learn(ships))?;
        Ok(memory)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedOdds {
    method: Method,
    layouts: Option<u128>,
    ships: Vec<(usize, Grid<u128>)>,
    standard_errors: Option<Grid<f64>>,
    best: Vec<Square>,
    #[serde(default)]
    is_weighted: bool,
}

impl SavedOdds {
    fn of(odds: &Odds) -> Self {
        let Odds { method, layouts, ships, standard_errors, best, is_weighted, cells: _ } =
            odds.clone();
        Self { method, layouts, ships, standard_errors, best, is_weighted }
    }

    fn load(self) -> Result<Odds, Error> {
        let Self { method, layouts, ships, standard_errors, best, is_weighted } = self;
        let size = ships.first().ok_or(Error::Damaged("the odds have no ships"))?.1.size();
        let mut sizes = ships.iter().map(|(_, counts)| counts.size());
        let is_one_board = sizes.all(|other| other == size)
            && standard_errors.as_ref().is_none_or(|errors| errors.size() == size)
            && best.iter().all(|square| size.contains(square.point()));
        ensure(is_one_board, "the odds are not of one board")?;
        let is_counted = layouts.is_some() || method == Method::Density;
        ensure(method != Method::Auto && is_counted, "the odds are not those of their method")?;
        let mut cells = Grid::filled(size, 0_u128);
        for point in size.points() {
            let total =
                ships.iter().try_fold(0_u128, |sum, (_, each)| sum.checked_add(each[point]));
            cells[point] = (total.filter(|&total| total <= layouts.unwrap_or(u128::MAX)))
                .ok_or(Error::Damaged("a square has more layouts than the board"))?;
        }
        Ok(Odds { method, layouts, cells, ships, standard_errors, best, is_weighted })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedScores {
    games_by_shots: Vec<u64>,
    time: Duration,
}

impl SavedScores {
    fn of(scores: &Scores) -> Self {
        Self { games_by_shots: scores.games_by_shots().to_vec(), time: scores.time() }
    }

    fn load(self) -> Result<Scores, Error> {
        let Self { games_by_shots, time } = self;
        let games = games_by_shots.iter().try_fold(0_u64, |sum, &games| sum.checked_add(games));
        ensure(games.is_some_and(|games| games > 0), "the scores have no games, or too many")?;
        let most_shots = MAX_SIDE * MAX_SIDE;
        ensure(games_by_shots.len() <= most_shots + 1, "a game has more shots than any board")?;
        Ok(Scores { games_by_shots, time })
    }
}
