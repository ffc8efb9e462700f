//! House rules: the board, the fleet, and what the defender must tell.

use gridwise_grid::{Point, Size};

use crate::area::Area;
use crate::named::named;
use crate::{Answer, Axes, Error, MAX_SIDE, Ship, Square};

/// The rules of one game. The default is [`Preset::Classic`].
///
/// ```
/// use gridwise_battleship::{Preset, Rules, Touching};
///
/// let strip = Rules::builder().size("10x1".parse()?).fleet([3, 2]);
/// let strip = strip.touching(Touching::None).build()?;
/// assert_eq!(strip.fleet(), [3, 2]);
/// assert_eq!(Preset::Russian.rules().fleet().len(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: usize,
    height: usize,
    fleet: Vec<usize>,
    touching: Touching,
    sinkings: Sinkings,
    named_hits: bool,
    salvo: usize,
    axes: Axes,
}

impl Rules {
    /// A builder that starts from the classic rules.
    pub fn builder() -> RulesBuilder {
        Self::default().to_builder()
    }

    /// A builder that starts from these rules.
    pub fn to_builder(&self) -> RulesBuilder {
        RulesBuilder(self.clone())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        Size::from_lengths(self.width, self.height).expect("the builder checked the size")
    }

    /// The length of every ship, in the order given.
    pub fn fleet(&self) -> &[usize] {
        &self.fleet
    }

    /// The different lengths in the fleet, longest first.
    pub fn lengths(&self) -> Vec<usize> {
        (1..=MAX_SIDE).rev().filter(|length| self.fleet.contains(length)).collect()
    }

    /// How close ships may lie.
    pub fn touching(&self) -> Touching {
        self.touching
    }

    /// What the defender says when a ship sinks.
    pub fn sinkings(&self) -> Sinkings {
        self.sinkings
    }

    /// Whether the defender tells the length of the ship at every hit.
    pub fn named_hits(&self) -> bool {
        self.named_hits
    }

    /// The most shots in a turn. They are all fired before any is answered.
    pub fn salvo(&self) -> usize {
        self.salvo
    }

    /// How the squares are named. It changes nothing else.
    pub fn axes(&self) -> &Axes {
        &self.axes
    }

    /// Every square of the board, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.board().squares()
    }

    /// Whether the square is on the board.
    pub fn contains(&self, square: impl Into<Point>) -> bool {
        let Point { x, y } = square.into();
        (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y)
    }

    /// The preset with these rules, whatever the order of the fleet and the axes.
    pub fn preset(&self) -> Option<Preset> {
        let fleet = longest_first(self.fleet.iter().copied());
        let sorted = Self { axes: Axes::USUAL, fleet, ..*self };
        Preset::ALL.iter().copied().find(|preset| preset.rules() == sorted)
    }

    /// Fails unless the ships are a layout of the fleet.
    pub fn check_layout(&self, ships: &[Ship]) -> Result<(), Error> {
        let mut open = self.board();
        for &ship in ships {
            if !open.holds(ship) {
                return Err(Error::BadPlacement(self.axes.ship_text(ship)));
            }
            open.clear(ship, self.touching);
        }
        let expected = longest_first(self.fleet.iter().copied());
        let found = longest_first(ships.iter().map(|ship| ship.length()));
        if expected == found { Ok(()) } else { Err(Error::WrongFleet { expected, found }) }
    }

    /// Whether the other rules have the same board and the same ships.
    pub fn has_fleet_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|rules| longest_first(rules.fleet.iter().copied()));
        self.size() == other.size() && ours == theirs
    }

    /// The preset that these rules would be with one shot a turn.
    pub(crate) fn preset_without_salvo(&self) -> Option<Preset> {
        Self { salvo: 1, ..self.clone() }.preset()
    }

    /// Every place for a ship of the fleet.
    pub(crate) fn ships(&self) -> impl Iterator<Item = Ship> {
        self.lengths().into_iter().flat_map(|length| self.board().ships(length))
    }

    /// What the defender says when a ship of this length is hit.
    pub(crate) fn answer(&self, length: usize, sinks: bool) -> Answer {
        let named = self.named_hits.then_some(length);
        match self.sinkings {
            Sinkings::Length if sinks => Answer::Sunk(Some(length)),
            Sinkings::Plain if sinks => Answer::Sunk(named),
            _ => Answer::Hit(named),
        }
    }

    pub(crate) fn board(&self) -> Area {
        Area::board(self.width, self.height)
    }

    /// The place of a square in reading order.
    pub(crate) fn index(&self, square: Square) -> usize {
        square.y() * self.width + square.x()
    }
}

fn longest_first(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut lengths: Vec<usize> = lengths.collect();
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    lengths
}

impl Default for Rules {
    fn default() -> Self {
        Preset::Classic.rules()
    }
}

/// Makes [`Rules`].
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder(Rules);

impl RulesBuilder {
    /// The number of columns and rows, each from 1 to [`MAX_SIDE`].
    pub fn size(self, size: Size) -> Self {
        Self(Rules { width: size.width() as usize, height: size.height() as usize, ..self.0 })
    }

    /// The length of every ship.
    pub fn fleet(self, lengths: impl IntoIterator<Item = usize>) -> Self {
        Self(Rules { fleet: lengths.into_iter().collect(), ..self.0 })
    }

    /// How close ships may lie.
    pub fn touching(self, touching: Touching) -> Self {
        Self(Rules { touching, ..self.0 })
    }

    /// What the defender says when a ship sinks.
    pub fn sinkings(self, sinkings: Sinkings) -> Self {
        Self(Rules { sinkings, ..self.0 })
    }

    /// Whether the defender tells the length of the ship at every hit.
    pub fn named_hits(self, named_hits: bool) -> Self {
        Self(Rules { named_hits, ..self.0 })
    }

    /// The most shots in a turn, from 1.
    pub fn salvo(self, salvo: usize) -> Self {
        Self(Rules { salvo, ..self.0 })
    }

    /// How the squares are named.
    pub fn axes(self, axes: Axes) -> Self {
        Self(Rules { axes, ..self.0 })
    }

    /// Checks the sizes. A fleet too large for its board is no error: it has no layouts.
    pub fn build(self) -> Result<Rules, Error> {
        let Rules { width, height, ref fleet, .. } = self.0;
        let in_range = |length: &usize| (1..=MAX_SIDE).contains(length);
        if !in_range(&width) || !in_range(&height) {
            return Err(Error::BadSize { width, height });
        }
        if !self.0.axes.cover(width, height) {
            return Err(Error::ShortAxes(self.0.size()));
        }
        if let Some(&length) = fleet.iter().find(|length| !in_range(length)) {
            return Err(Error::BadLength(length));
        }
        if !(1..=MAX_SIDE * MAX_SIDE).contains(&fleet.len()) {
            return Err(Error::BadFleetSize(fleet.len()));
        }
        if self.0.salvo == 0 {
            return Err(Error::NoneAskedFor("shots in a salvo"));
        }
        Ok(self.0)
    }
}

/// How close ships may lie. A stricter rule is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Touching {
    /// They only must not overlap.
    Allowed,
    /// They may meet at a corner, but not along an edge.
    Corners,
    /// They may not meet at all.
    None,
}

named!(Touching, "touching rule", { Allowed => "allowed", Corners => "corners", None => "none" });

impl Touching {
    /// The strictest rule that a layout obeys.
    pub(crate) fn strictest(ships: &[Ship]) -> Self {
        let is_obeyed = |&rule: &Self| {
            (0..ships.len()).all(|at| ships[..at].iter().all(|it| !it.clashes(ships[at], rule)))
        };
        [Self::None, Self::Corners].into_iter().find(is_obeyed).unwrap_or(Self::Allowed)
    }
}

/// What the defender says when a ship sinks.
///
/// A [`Position`](crate::Position) takes `sunk` with or without a length under either of the first
/// two, since a player may fail to note it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sinkings {
    /// `sunk 3`.
    Length,
    /// `sunk`.
    Plain,
    /// Only `hit`, so a ship that was hit all over may look afloat.
    Untold,
}

named!(Sinkings, "sinking rule", { Length => "length", Plain => "plain", Untold => "untold" });

/// Well-known rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// 10x10; ships of 5, 4, 3, 3 and 2, which may touch.
    Classic,
    /// 10x10; one ship of 4, two of 3, three of 2 and four of 1, which may not touch.
    Russian,
    /// 8x8; one ship of 4, three of 3 and three of 2, which may not touch.
    SeaBattle8,
    /// 9x9; three ships of 4 and five of 3, which may not touch.
    SeaBattle9,
    /// 8x8; ships of 4, 3 and 2, which may touch. A sinking does not tell the length.
    SplooshKaboom,
    /// The classic rules, with five shots a turn.
    Salvo,
}

named!(Preset, "preset", {
    Classic => "classic",
    Russian => "russian",
    SeaBattle8 => "sea-battle-8",
    SeaBattle9 => "sea-battle-9",
    SplooshKaboom => "sploosh-kaboom",
    Salvo => "salvo",
});

impl Preset {
    /// The rules that it stands for.
    pub fn rules(self) -> Rules {
        let (side, fleet, touching): (_, &[usize], _) = match self {
            Self::Classic | Self::Salvo => (10, &[5, 4, 3, 3, 2], Touching::Allowed),
            Self::Russian => (10, &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], Touching::None),
            Self::SeaBattle8 => (8, &[4, 3, 3, 3, 2, 2, 2], Touching::None),
            Self::SeaBattle9 => (9, &[4, 4, 4, 3, 3, 3, 3, 3], Touching::None),
            Self::SplooshKaboom => (8, &[4, 3, 2], Touching::Allowed),
        };
        let sinkings = if self == Self::SplooshKaboom { Sinkings::Plain } else { Sinkings::Length };
        let (fleet, axes) = (fleet.to_vec(), Axes::USUAL);
        let (salvo, named_hits) = (if self == Self::Salvo { fleet.len() } else { 1 }, false);
        Rules { width: side, height: side, fleet, touching, sinkings, named_hits, salvo, axes }
    }
}
