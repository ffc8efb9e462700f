use std::fmt;
use std::sync::Arc;

use gridwise_grid::{Budget, Cell};

use crate::place::Places;
use crate::{Method, Place, Unit};

/// A question for a map: from where, to where, for whom, and how hard to try.
///
/// ```
/// use gridwise_grid::{Point, Size, Square};
/// use gridwise_path::{PathMap, Query, Unit};
///
/// let map = PathMap::new(Square::four(Size::new(5, 5)?));
/// let exits = [(4, 4), (0, 3)];
/// let route = map.find(&Query::between([(1, 0)], exits).unit(&Unit::new().turn_cost(1.0)))?;
/// assert_eq!(route.cost(), Some(5.0));
/// assert_eq!(map.point(route.cells()[4]), Some(Point::new(0, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query<'a> {
    pub(crate) starts: Places,
    pub(crate) goal: Goal<'a>,
    pub(crate) unit: Unit<'a>,
    pub(crate) method: Method,
    pub(crate) budget: Budget,
    pub(crate) closest: bool,
    pub(crate) waypoints_only: bool,
    pub(crate) flood: bool,
}

#[derive(Clone)]
pub(crate) enum Goal<'a> {
    Places(Places),
    Test(Arc<dyn Fn(Cell) -> bool + Send + Sync + 'a>),
}

impl<'a> Query<'a> {
    /// The cheapest route from one place to another.
    pub fn new(start: impl Into<Place>, goal: impl Into<Place>) -> Self {
        Self::with(Places::One(start.into()), Goal::Places(Places::One(goal.into())))
    }

    /// The cheapest route from any of the starts to any of the goals, in one search.
    pub fn between(
        starts: impl IntoIterator<Item = impl Into<Place>>,
        goals: impl IntoIterator<Item = impl Into<Place>>,
    ) -> Self {
        Self::with(Places::new(starts), Goal::Places(Places::new(goals)))
    }

    /// The cheapest route from any of the starts to a cell that passes a test.
    pub fn until(
        starts: impl IntoIterator<Item = impl Into<Place>>,
        is_goal: impl Fn(Cell) -> bool + Send + Sync + 'a,
    ) -> Self {
        Self::with(Places::new(starts), Goal::Test(Arc::new(is_goal)))
    }

    /// Who is moving.
    #[inline]
    pub fn unit(self, unit: &Unit<'a>) -> Self {
        Self { unit: unit.clone(), ..self }
    }

    /// How to search. The default is [`Method::Auto`].
    #[inline]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// When to give up. A unit of work is one expanded node; by default there is no limit.
    #[inline]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// If no goal can be reached, goes to the reachable cell that is nearest to one across open
    /// ground, and among those to the cheapest. The route is then [`Partial`](crate::Status::Partial).
    #[inline]
    pub fn closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Leaves [`Route::cells`](crate::Route::cells) empty, and gives the waypoints as the search
    /// found them. That saves listing and straightening the cells, which on a prepared map takes
    /// longer than the search.
    #[inline]
    pub fn waypoints_only(self, waypoints_only: bool) -> Self {
        Self { waypoints_only, ..self }
    }

    /// Searches all that can be reached before it gives up on a goal, although the map's regions
    /// could tell at once that there is no route. It is for a [`Search`](crate::Search) that is watched.
    pub fn flood(self, flood: bool) -> Self {
        Self { flood, ..self }
    }

    #[inline]
    fn with(starts: Places, goal: Goal<'a>) -> Self {
        let (unit, method, budget) = (Unit::new(), Method::Auto, Budget::new());
        Self {
            starts,
            goal,
            unit,
            method,
            budget,
            closest: false,
            waypoints_only: false,
            flood: false,
        }
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Places(places) => places.fmt(f),
            Self::Test(_) => f.write_str("Test"),
        }
    }
}
