//! A game against the computer.

use gridwise_grid::{Budget, Point, Rng};

use crate::named::named;
use crate::{Belief, Error, Game, Rules, Ship, Shot, Spread, Square, Strategy};

/// Two fleets, fired at in turn. The seed and the player's shots settle the whole game.
///
/// ```
/// use gridwise_battleship::{Duel, Rules, Strategy};
///
/// let mut duel = Duel::new(&Rules::default(), Strategy::Champion, None, 7)?;
/// let round = duel.play_round((4, 4))?;
/// assert_eq!(duel.theirs().position().shots(), [round.shot]);
/// assert!(round.reply.is_some() && duel.winner().is_none());
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duel {
    pub(crate) theirs: Game,
    pub(crate) yours: Game,
    pub(crate) computer: Strategy,
    pub(crate) belief: Belief,
    pub(crate) rng: Rng,
}

/// The two shots of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Round {
    /// The player's.
    pub shot: Shot,
    /// The computer's, unless the player's won.
    pub reply: Option<Shot>,
}

/// The shots of a round under any rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn {
    /// The player's, up to the one that won.
    pub shots: Vec<Shot>,
    /// The computer's, likewise.
    pub replies: Vec<Shot>,
}

/// One of the two sides of a [`Duel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The one who fires first.
    Player,
    /// The built-in shooter.
    Computer,
}

named!(Side, "side", { Player => "player", Computer => "computer" });

impl Duel {
    /// A game in which the player fires first. Without `ships`, their fleet is placed at random.
    pub fn new(
        rules: &Rules,
        computer: Strategy,
        ships: Option<Vec<Ship>>,
        seed: u64,
    ) -> Result<Self, Error> {
        Self::new_within(rules, computer, ships, seed, &Budget::new())
    }

    /// Like [`new`](Self::new), with a budget for hiding each fleet.
    pub fn new_within(
        rules: &Rules,
        computer: Strategy,
        ships: Option<Vec<Ship>>,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let placed = ships.map(|ships| Game::new(rules.clone(), ships)).transpose()?;
        let mut rng = Rng::new(seed);
        let mut hide = || Game::random_within(rules.clone(), Spread::Uniform, &mut rng, budget);
        let (theirs, yours) = (hide()?, placed.map_or_else(hide, Ok)?);
        Ok(Self { theirs, yours, computer, belief: Belief::default(), rng })
    }

    /// What the computer believes of the player's fleet.
    #[must_use]
    pub fn believing(self, belief: Belief) -> Self {
        Self { belief, ..self }
    }

    /// The player's shot at `square`, and the computer's reply. After an error nothing has changed.
    pub fn play_round(&mut self, square: impl Into<Point>) -> Result<Round, Error> {
        self.play_round_within(square, &Budget::new())
    }

    /// Like [`play_round`](Self::play_round), with a budget for the computer's shot.
    pub fn play_round_within(
        &mut self,
        square: impl Into<Point>,
        budget: &Budget,
    ) -> Result<Round, Error> {
        let Turn { shots, replies } = self.play_turn(&[square.into().try_into()?], budget)?;
        Ok(Round { shot: shots[0], reply: replies.first().copied() })
    }

    /// The player's [`shots_due`](Self::shots_due), and the computer's reply, for which the budget
    /// is. After an error nothing has changed.
    pub fn play_turn(&mut self, squares: &[Square], budget: &Budget) -> Result<Turn, Error> {
        if self.winner().is_some() {
            return Err(Error::GameOver);
        }
        if squares.len() != self.shots_due() {
            return Err(Error::WrongSalvo { due: self.shots_due(), found: squares.len() });
        }
        let (mut theirs, mut rng) = (self.theirs.clone(), self.rng.clone());
        let mut turn = Turn { shots: theirs.fire_salvo(squares)?.to_vec(), replies: Vec::new() };
        if !theirs.position().is_over() {
            let mut shooter = self.computer.believing(&self.belief, budget);
            let shots = shots_due(&theirs, &self.yours);
            turn.replies = self.yours.play_turn(&mut shooter, shots, &mut rng)?.to_vec();
        }
        (self.theirs, self.rng) = (theirs, rng);
        Ok(turn)
    }

    /// The shots of the player's next turn: one for each ship afloat, up to the rules' salvo.
    pub fn shots_due(&self) -> usize {
        shots_due(&self.yours, &self.theirs)
    }

    /// The turns so far.
    pub fn turns(&self) -> Vec<Turn> {
        let afresh = |game: &Game| {
            let rules = game.position().rules().clone();
            Game::new(rules, game.ships().to_vec()).expect("a game has a layout")
        };
        let (mut theirs, mut yours, mut turns) =
            (afresh(&self.theirs), afresh(&self.yours), vec![]);
        let replay = |attacker: &Game, target: &mut Game, whole: &Game| {
            let later = whole.position().shots().iter().skip(target.position().shots().len());
            let squares: Vec<_> =
                later.take(shots_due(attacker, target)).map(|it| it.square).collect();
            target.fire_salvo(&squares).map(<[Shot]>::to_vec).unwrap_or_default()
        };
        loop {
            let shots = replay(&yours, &mut theirs, &self.theirs);
            if shots.is_empty() {
                return turns;
            }
            turns.push(Turn { shots, replies: replay(&theirs, &mut yours, &self.yours) });
        }
    }

    /// The computer's fleet, which the player fires at.
    pub fn theirs(&self) -> &Game {
        &self.theirs
    }

    /// The player's fleet.
    pub fn yours(&self) -> &Game {
        &self.yours
    }

    /// How the computer shoots.
    pub fn computer(&self) -> Strategy {
        self.computer
    }

    /// Who sank the other's fleet, once one has.
    pub fn winner(&self) -> Option<Side> {
        let sides = [(&self.theirs, Side::Player), (&self.yours, Side::Computer)];
        sides.into_iter().find(|(target, _)| target.position().is_over()).map(|(_, side)| side)
    }
}

fn shots_due(attacker: &Game, target: &Game) -> usize {
    attacker.afloat().min(target.position().shots_due())
}
