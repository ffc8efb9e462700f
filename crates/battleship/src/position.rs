//! What the attacker knows.

use gridwise_grid::{Grid, Point};

use crate::area::Area;
use crate::partial::Partial;
use crate::{Answer, Error, Mark, Odds, Rules, Ship, Shot, Sinkings, Solver, Square};

/// All that the attacker knows: the rules, a board of marks, and the shots fired since, in order.
///
/// A board says which squares belong to sunk ships, but not which ship sank. Shots say when a ship
/// sank, and perhaps its length, but not where it lay. Either may be empty.
///
/// ```
/// use gridwise_battleship::{Position, Rules};
///
/// let mut position = Position::new(Rules::default());
/// position.record("E5 hit".parse()?)?;
/// position.record("E6 hit".parse()?)?;
/// assert_eq!(position.odds()?.best(), ["E4".parse()?, "E7".parse()?]);
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    seen: Vec<Seen>,
    shots: Vec<Shot>,
    unknown: Area,
    struck: Area,
    sunk: Area,
}

/// What is known of one square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Seen {
    mark: Mark,
    /// The length that was told, or 0.
    length: u8,
    /// The number of the shot, from 1, or 0 if the mark is from the board.
    turn: u16,
}

impl Position {
    /// The position before the first shot.
    pub fn new(rules: Rules) -> Self {
        let seen = vec![Seen::default(); rules.size().area()];
        let (unknown, nothing) = (rules.board(), Area::default());
        Self { rules, seen, shots: Vec::new(), unknown, struck: nothing, sunk: nothing }
    }

    /// The position that a board shows.
    pub fn from_board(rules: Rules, board: &Grid<Mark>) -> Result<Self, Error> {
        if board.size() != rules.size() {
            return Err(Error::WrongSize { expected: rules.size(), found: board.size() });
        }
        let mut position = Self::new(rules);
        for square in position.rules.squares() {
            position.set(square, Seen { mark: board[square.point()], ..Seen::default() });
        }
        Ok(position)
    }

    /// Adds a shot. It may make the position impossible: see [`Solver::diagnose`].
    pub fn record(&mut self, shot: Shot) -> Result<(), Error> {
        self.check_target(shot.square)?;
        self.set(shot.square, self.seen_by(shot, self.shots.len() + 1)?);
        self.shots.push(shot);
        Ok(())
    }

    /// Takes back the last shot.
    pub fn undo(&mut self) -> Option<Shot> {
        let shot = self.shots.pop()?;
        self.set(shot.square, Seen::default());
        Some(shot)
    }

    /// Gives an earlier shot another answer.
    pub fn fix(&mut self, shot: Shot) -> Result<(), Error> {
        let turn = self.shots.iter().position(|old| old.square == shot.square);
        let turn = turn.ok_or_else(|| Error::NotShot(self.rules.axes().label(shot.square)))?;
        self.set(shot.square, self.seen_by(shot, turn + 1)?);
        self.shots[turn] = shot;
        Ok(())
    }

    /// The odds by the default [`Solver`]: exact where that is quick, and sampled otherwise.
    pub fn odds(&self) -> Result<Odds, Error> {
        Solver::new().odds(self)
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board that the shots followed, unless it was empty.
    pub fn board(&self) -> Option<Grid<Mark>> {
        let mut board = Grid::filled(self.rules.size(), Mark::Unknown);
        for square in self.rules.squares().filter(|&square| self.seen(square).turn == 0) {
            board[square.point()] = self.mark(square);
        }
        board.values().iter().any(|&mark| mark != Mark::Unknown).then_some(board)
    }

    /// The shots recorded, in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The mark of every square. The hits on a ship that a shot sank are shown as sunk once there
    /// is only one place where that ship can lie.
    pub fn marks(&self) -> Grid<Mark> {
        let mut marks = Grid::filled(self.rules.size(), Mark::Unknown);
        self.rules.squares().for_each(|square| marks[square.point()] = self.mark(square));
        for ship in Partial::settled(self).1.into_iter().filter(|&ship| self.struck.holds(ship)) {
            ship.squares().for_each(|square| marks[square.point()] = Mark::Sunk);
        }
        marks
    }

    /// Whether the fleet has taken a hit on every square.
    pub fn is_over(&self) -> bool {
        self.struck.len() >= self.rules.fleet().iter().sum()
    }

    /// The shots of a full turn: the rules' salvo, or all the squares that are left.
    pub fn shots_due(&self) -> usize {
        if self.rules.salvo() == 1 { 1 } else { self.rules.salvo().min(self.unknown.len()) }
    }

    /// Fails unless the square is on the board and has not been fired at.
    #[inline]
    pub fn check_target(&self, square: impl Into<Point>) -> Result<(), Error> {
        let square = Square::try_from(square.into())?;
        let label = || self.rules.axes().label(square);
        if !self.rules.contains(square) {
            return Err(Error::OffBoard { square: label(), size: self.rules.size() });
        }
        if self.unknown.contains(square) { Ok(()) } else { Err(Error::AlreadyShot(label())) }
    }

    /// Whether a ship on the board would have given the marks and answers on its own squares.
    pub(crate) fn allows(&self, ship: Ship) -> bool {
        let (mut is_whole, mut last_turn, mut sunk_on_board, mut sinking) = (true, 0, 0, None);
        for seen in ship.squares().map(|square| self.seen(square)) {
            if seen.length != 0 && usize::from(seen.length) != ship.length() {
                return false;
            }
            last_turn = last_turn.max(seen.turn);
            match seen.mark {
                Mark::Miss => return false,
                Mark::Unknown => is_whole = false,
                Mark::Hit => {}
                Mark::Sunk if seen.turn == 0 => sunk_on_board += 1,
                Mark::Sunk if sinking.is_some() => return false,
                Mark::Sunk => sinking = Some(seen.turn),
            }
        }
        match sinking {
            _ if sunk_on_board > 0 => sunk_on_board == ship.length(),
            Some(turn) => is_whole && turn == last_turn,
            None => !is_whole || self.rules.sinkings() == Sinkings::Untold,
        }
    }

    /// The mark as it was given, with nothing deduced.
    pub(crate) fn mark(&self, square: Square) -> Mark {
        self.seen(square).mark
    }

    /// The number of the shot at this square, from 1, and its answer.
    pub(crate) fn shot_at(&self, square: Square) -> Option<(usize, Answer)> {
        let turn = usize::from(self.seen(square).turn);
        Some((turn, self.shots[turn.checked_sub(1)?].answer))
    }

    pub(crate) fn told_length(&self, square: Square) -> Option<usize> {
        Some(usize::from(self.seen(square).length)).filter(|&length| length != 0)
    }

    pub(crate) fn unknown(&self) -> Area {
        self.unknown
    }

    /// The squares marked hit or sunk.
    pub(crate) fn struck(&self) -> Area {
        self.struck
    }

    /// The squares marked sunk, with nothing deduced.
    pub(crate) fn sunk(&self) -> Area {
        self.sunk
    }

    fn seen(&self, square: Square) -> Seen {
        self.seen[self.rules.index(square)]
    }

    fn seen_by(&self, shot: Shot, turn: usize) -> Result<Seen, Error> {
        let length = match shot.answer.length() {
            Some(length) if self.rules.fleet().contains(&length) => length as u8,
            Some(length) => return Err(Error::NoSuchShip(length)),
            None => 0,
        };
        Ok(Seen { mark: shot.answer.mark(), length, turn: turn as u16 })
    }

    fn set(&mut self, square: Square, seen: Seen) {
        self.seen[self.rules.index(square)] = seen;
        for (area, is_member) in [
            (&mut self.unknown, seen.mark == Mark::Unknown),
            (&mut self.struck, matches!(seen.mark, Mark::Hit | Mark::Sunk)),
            (&mut self.sunk, seen.mark == Mark::Sunk),
        ] {
            if is_member { area.insert(square) } else { area.remove(square) }
        }
    }
}
