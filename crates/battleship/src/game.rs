//! The defender's side: a hidden fleet that answers shots.

use gridwise_grid::{Budget, Point, Rng};

use crate::area::Area;
use crate::named::named;
use crate::{Answer, Error, Position, Rules, Ship, Shooter, Shot, Solver, Square};
use crate::{belief, hide, sample};

/// A hidden fleet, and the position that the shots at it have given.
///
/// A [`Shooter`](crate::Shooter) is handed the [`position`](Self::position) alone, from which there
/// is no way back to the ships.
///
/// ```
/// use gridwise_battleship::{Game, Rules, Spread, Strategy};
/// use gridwise_grid::Rng;
///
/// let rng = &mut Rng::new(7);
/// let mut game = Game::random(Rules::default(), Spread::Uniform, rng)?;
/// let mut champion = Strategy::Champion.shooter();
/// while !game.position().is_over() {
///     let square = champion.aim(game.position(), rng)?;
///     game.fire(square)?;
/// }
/// assert!((17..100).contains(&game.position().shots().len()));
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    ships: Vec<Ship>,
    position: Position,
}

impl Game {
    /// A game against these ships, which must be a layout of the rules' fleet.
    pub fn new(rules: Rules, ships: Vec<Ship>) -> Result<Self, Error> {
        rules.check_layout(&ships)?;
        Ok(Self { ships, position: Position::new(rules) })
    }

    /// A game against a random layout.
    pub fn random(rules: Rules, spread: Spread, rng: &mut Rng) -> Result<Self, Error> {
        Self::random_within(rules, spread, rng, &Budget::new())
    }

    /// Like [`random`](Self::random), under a budget that counts as a [`Solver`]'s does. Only a
    /// fleet that barely fits takes long to hide.
    pub fn random_within(
        rules: Rules,
        spread: Spread,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (position, budget) = (Position::new(rules), budget.started());
        if !Solver::new().budget(budget.clone()).is_possible(&position)? {
            return Err(Error::Impossible);
        }
        let meter = &mut budget.clone().default_work(Solver::PATIENT_WORK).meter();
        let mut ships = match spread {
            Spread::Hard => return hide::hide(position.rules(), rng, &budget),
            Spread::People => belief::draw_as_people(position.rules(), rng, meter)?,
            _ => sample::layout(&position, rng, meter)?,
        };
        if matches!(spread, Spread::Edges | Spread::Clustered) {
            spread.rearrange(position.rules(), &mut ships, rng);
        }
        Ok(Self { ships, position })
    }

    /// Fires at a square, and records the answer in the position.
    pub fn fire(&mut self, square: impl Into<Point>) -> Result<Answer, Error> {
        let square = Square::try_from(square.into())?;
        self.position.check_target(square)?;
        let answer = match self.ships.iter().find(|ship| ship.covers(square)) {
            None => Answer::Miss,
            Some(ship) => {
                let struck = self.position.struck();
                let sinks = ship.squares().all(|other| other == square || struck.contains(other));
                self.position.rules().answer(ship.length(), sinks)
            }
        };
        self.position.record(Shot { square, answer })?;
        Ok(answer)
    }

    /// Fires a turn's shots in order, until the fleet is sunk. After an error none has been fired.
    pub fn fire_salvo(&mut self, squares: &[Square]) -> Result<&[Shot], Error> {
        for (index, &square) in squares.iter().enumerate() {
            self.position.check_target(square)?;
            if squares[..index].contains(&square) {
                return Err(Error::AlreadyShot(self.position.rules().axes().label(square)));
            }
        }
        let before = self.position.shots().len();
        for &square in squares {
            if !self.position.is_over() {
                self.fire(square)?;
            }
        }
        Ok(&self.position.shots()[before..])
    }

    /// Lets a shooter fire full turns until the fleet is sunk.
    pub fn play_out(&mut self, shooter: &mut impl Shooter, rng: &mut Rng) -> Result<(), Error> {
        while !self.position.is_over() {
            self.play_turn(shooter, self.position.shots_due(), rng)?;
        }
        Ok(())
    }

    pub(crate) fn play_turn(
        &mut self,
        shooter: &mut impl Shooter,
        shots: usize,
        rng: &mut Rng,
    ) -> Result<&[Shot], Error> {
        let squares = shooter.aim_salvo(&self.position, shots, rng)?;
        if squares.len() != shots {
            return Err(Error::WrongSalvo { due: shots, found: squares.len() });
        }
        self.fire_salvo(&squares)
    }

    /// The number of ships that have a square without a hit.
    pub(crate) fn afloat(&self) -> usize {
        self.ships.iter().filter(|&&ship| !self.position.struck().holds(ship)).count()
    }

    /// What the attacker knows.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The hidden fleet.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }
}

/// How a random fleet is spread over the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spread {
    /// Every layout is equally likely.
    #[default]
    Uniform,
    /// Ships tend to lie along the border.
    Edges,
    /// Ships tend to lie as close together as the rules allow.
    Clustered,
    /// As a model of where people put their ships. It needs the classic board and fleet.
    People,
    /// Good shooters are slow to find it. Choosing it takes a few dozen games.
    Hard,
}

named!(Spread, "kind of layout", {
    Uniform => "uniform",
    Edges => "edges",
    Clustered => "clustered",
    People => "people",
    Hard => "hard",
});

impl Spread {
    const SWEEPS: usize = 4;
    /// How much likelier a wholly favoured place is than any other.
    const PREFERENCE: f64 = 20.0;

    /// Moves each ship a few times, to a place drawn by this preference. Its own place is always
    /// free, so this never gets stuck as placing from scratch could.
    fn rearrange(self, rules: &Rules, ships: &mut [Ship], rng: &mut Rng) {
        for moving in (0..ships.len()).cycle().take(Self::SWEEPS * ships.len()) {
            let mut open = rules.board();
            let others = ships.iter().enumerate().filter(|&(index, _)| index != moving);
            others.for_each(|(_, &ship)| open.clear(ship, rules.touching()));
            let favoured = self.favoured(rules, &open);
            let places: Vec<Ship> = open.ships(ships[moving].length()).collect();
            let weight = |ship: &Ship| {
                let inside = ship.squares().filter(|&square| favoured.contains(square)).count();
                let share = inside as f64 / ship.length() as f64;
                1.0 + (Self::PREFERENCE - 1.0) * share * share
            };
            let weights: Vec<f64> = places.iter().map(weight).collect();
            ships[moving] = rng.weighted(&weights).map_or(ships[moving], |index| places[index]);
        }
    }

    fn favoured(self, rules: &Rules, open: &Area) -> Area {
        let (right, bottom) = (rules.width() - 1, rules.height() - 1);
        let on_border = |at: &Square| [0, right].contains(&at.x()) || [0, bottom].contains(&at.y());
        match self {
            Self::Uniform | Self::People | Self::Hard => Area::default(),
            Self::Edges => rules.squares().filter(on_border).collect(),
            Self::Clustered => (rules.board() - *open).neighbors(),
        }
    }
}
