"""The questions that maps and graphs both answer."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwise import _arrays, _options
from gridwise._native import path as native
from gridwise._native.path import Ground
from gridwise._options import FilePath, Keywords, Progress
from gridwise.path._field import Field
from gridwise.path._plan import Fault, Plan
from gridwise.path._results import Check, Route, Step
from gridwise.path._source import GraphSource, MapSource
from gridwise.path._unit import Unit

Places = TypeVar("Places")
AnySource = TypeVar("AnySource", MapSource, GraphSource)


class Searchable(Generic[Places, AnySource]):
    """A map or a graph. Any number of threads may search it at once."""

    _source: AnySource
    _native: Ground

    def find(
        self,
        start: Places,
        goal: Places,
        *,
        unit: Unit | None = None,
        algorithm: str = "auto",
        closest: bool = False,
        smooth: bool = False,
        show_search: bool = False,
        budget: int | None = None,
        time_limit: float | None = None,
    ) -> Route:
        """The cheapest route from `start` to `goal`. Either may be several, and the best are used.

        Args:
            unit: Who is moving.
            algorithm: `"auto"` takes the fastest optimal method. `"index"`, `"jps"`, `"astar"`,
                `"dijkstra"` and `"bfs"` are optimal too; `"greedy"` and `"weighted:1.5"` are not.
                `"index"` prepares the map if it has no index.
            closest: If no goal can be reached, go as close to one as possible.
            smooth: Let the waypoints cut straight across open ground, at any angle, and give
                the `smooth_cost` along them.
            show_search: Keep the cells that the search had open and closed when it stopped.
            budget: Give up after expanding this many nodes.
            time_limit: Give up after this many seconds.
        """
        source = self._source
        ends = source.cells(start, "start"), source.cells(goal, "goal")
        options = bool(closest), bool(smooth), algorithm, bool(show_search)
        effort: Keywords = {"budget": budget, "time_limit": time_limit}
        if unit is not None or algorithm != "auto":
            self._get_ready(unit, algorithm)
        return Route(source, native.find(self._native, ends, unit, options, effort))

    def find_all(
        self,
        starts: Places,
        goals: Places,
        *,
        unit: Unit | None = None,
        algorithm: str = "auto",
        threads: int | None = None,
    ) -> list[Route]:
        """The route from each start to the goal in the same position.

        A single start or goal goes with all of the others. The answers do not depend on `threads`,
        which is by default one for each core.
        """
        first, last = self._source.cells(starts, "starts"), self._source.cells(goals, "goals")
        self._get_ready(unit, algorithm)
        routes = native.find_all(
            self._native, (first, last, unit, algorithm, _options.threads(threads))
        )
        return [Route(self._source, route) for route in routes]

    def distances(
        self,
        starts: Places,
        goals: Places,
        *,
        unit: Unit | None = None,
        algorithm: str = "auto",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """Only the costs of `find_all`, which is quicker. Infinity means that there is no route."""
        first, last = self._source.cells(starts, "starts"), self._source.cells(goals, "goals")
        self._get_ready(unit, algorithm)
        return native.distances(
            self._native, (first, last, unit, algorithm, _options.threads(threads))
        )

    def field(
        self,
        *,
        goal: Places | None = None,
        start: Places | None = None,
        flee: Places | None = None,
        initial: ArrayLike | None = None,
        daring: float | None = None,
        range: float = math.inf,
        unit: Unit | None = None,
        budget: int | None = None,
        time_limit: float | None = None,
    ) -> Field:
        """Every cell's cost to `goal`, or from `start`, and the step to take. See `Field.refresh`.

        Args:
            goal: Makes a flow field, toward the nearest if there are several.
            start: Makes a distance map instead. With a `range`, it is where a unit can go.
            flee: Makes a field whose steps lead away from these threats instead. Its costs are 0 or
                less, and the lowest are the safest.
            initial: A cost for each goal or start to begin with, in place of 0. A lower one draws
                from further away. The cells of a mask count row by row.
            daring: Above 1, and by default 1.2. The higher it is, the sooner a unit runs past a
                threat to leave a dead end.
            range: Leave out the cells that cost more than this, or are further from the threats.
            unit, budget, time_limit: As for `find`.
        """
        choices = ("goal", goal), ("start", start), ("flee", flee)
        given = [(name, places) for name, places in choices if places is not None]
        if len(given) != 1:
            raise TypeError("a field needs either goal or start, or else flee")
        [(name, places)] = given
        if initial is not None and isinstance(places, set):
            raise TypeError(f"a set has no order: with initial, give {name} as a list")
        costs = (
            None if initial is None else _arrays.floats(initial, "initial", (0, 1)).ravel().tolist()
        )
        self._get_ready(unit)
        sources = name, self._source.cells(places, name)
        flow = native.Flow(self._native, sources, costs, daring, range)
        flow.refresh(self._native, unit, {"budget": budget, "time_limit": time_limit})
        return Field(self._source, flow, self._native, unit)

    def steps(self, start: Places, *, unit: Unit | None = None) -> list[Step]:
        """The steps that a unit can take from one cell. There are none where it cannot stand."""
        self._get_ready(unit)
        cells, prices = self._native.steps(self._source.cells(start, "start"), unit)
        places = self._source.places(cells).tolist()
        ends = map(tuple, places) if cells.ndim == 2 else places
        return [Step(end, *price) for end, price in zip(ends, prices, strict=True)]

    def would_cut(
        self,
        at: Places,
        start: Places,
        goal: Places,
        *,
        unit: Unit | None = None,
        budget: int | None = None,
        time_limit: float | None = None,
    ) -> bool:
        """Whether walls `at` these cells would take from any start its last route to a goal.

        Nothing changes. It looks only as far as the way round, unless the walls shut an end in.

        Raises:
            GaveUpError: `budget` cells or `time_limit` seconds were not enough.
        """
        self._get_ready(unit)
        cells = self._source.cells
        ends = cells(start, "start"), cells(goal, "goal")
        effort: Keywords = {"budget": budget, "time_limit": time_limit}
        return native.would_cut(self._native, cells(at, "at"), *ends, unit, effort)

    def check(self, path: Route | Places, *, unit: Unit | None = None) -> Check:
        """Walk a route, or a list of cells, on the map as it is now. A cheaper one may exist."""
        cells = self._source.cells(path.path if isinstance(path, Route) else path, "path")
        self._get_ready(unit)
        return Check(*self._native.check(cells, unit))

    def plan(
        self,
        starts: Places | None = None,
        goals: Places | None = None,
        *,
        scen: FilePath | None = None,
        units: int | None = None,
        unit_size: ArrayLike = 1,
        first: bool = False,
        budget: int | None = None,
        time_limit: float | None = None,
        seed: int = 0,
        threads: int = 1,
        progress: Progress | None = None,
    ) -> Plan:
        """Paths from each start to the goal in the same position, on which no units collide.

        Every step takes one tick. A first plan is found at once, and then improved until a limit,
        or for about a second. With no limit, small puzzles are proved unsolvable.

        Args:
            scen, units: In place of cells, a Moving AI scenario, and how many of its lines to take.
            unit_size: The cells that a unit covers on a side: one size for all, or one for each.
            first: Stop at the first plan.
            budget, time_limit: Stop after so much work, at about a million a second, or time.
            seed: Breaks ties another way.
            threads: To improve the plan on. The same budget gives the same plan on any number.
            progress: Told how many of 100 percent are done.
        """
        cells = self._source.cells
        ends = [cells([] if at is None else at, "starts and goals") for at in (starts, goals)]
        request: Keywords = {"scen": scen, "units": units, "unit_size": _sizes(unit_size)}
        request |= {"first": bool(first), "budget": budget, "time_limit": time_limit}
        request |= {"seed": seed, "threads": threads}
        planned = native.Plan(self._native, ends[0], ends[1], request, _options.progress(progress))
        return Plan(self._source, planned)

    def verify(self, plan: Plan | Iterable[Places], *, unit_size: ArrayLike = 1) -> Fault | None:
        """The first collision or illegal step of a plan on the map as it is now, or else `None`.

        Args:
            plan: A `Plan`, or any paths: for each unit a cell for each tick. It stays at the last.
            unit_size: As for `plan`. A `Plan` has its own sizes.
        """
        if isinstance(plan, Plan):
            paths, sizes = list[Any](plan.paths), plan.sizes.tolist()
        else:
            paths, sizes = list(plan), _sizes(unit_size)
        cells = [self._source.cells(path, "each path") for path in paths]
        if (fault := native.verify(self._native, cells, sizes)) is None:
            return None
        kind, tick, units, place, message = fault
        [at] = self._source.places(place).tolist()
        return Fault(kind, tick, tuple(units), tuple(at) if place.ndim == 2 else at, message)

    def prepare(self, *, budget: int | None = None, time_limit: float | None = None) -> None:
        """Build an index that makes later queries faster, unless there is one.

        On squares of one cost it takes up to about 100 bytes a cell, and an edit drops it. On
        other maps it takes up to about 400, and follows edits.

        Raises:
            GaveUpError: `budget` nodes or `time_limit` seconds were not enough. Nothing changes.
        """
        native.prepare(self._native, {"budget": budget, "time_limit": time_limit})

    @property
    def prepared(self) -> bool:
        """Whether it has an index now."""
        return self._native.prepared

    def _get_ready(self, unit: object, algorithm: str = "auto") -> None:
        if unit is not None and not isinstance(unit, Unit):
            raise TypeError(f"unit must be a gridwise.path.Unit, not {unit!r}")
        if _options.text(algorithm, "algorithm") == "index":
            self.prepare()

    def __copy__(self) -> Searchable[Places, AnySource]:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.copy())
        return twin

    def __getstate__(self) -> tuple[dict[str, Any], bool]:
        return vars(self), self.prepared

    def __setstate__(self, state: tuple[dict[str, Any], bool]) -> None:
        attributes, prepared = state
        vars(self).update(attributes)
        if prepared:
            self.prepare()


def _sizes(unit_size: ArrayLike) -> list[int]:
    return [*map(int, _arrays.integers(unit_size, "unit_size", (0, 1), low=1, high=8).flat)]
