"""The questions that maps and graphs both answer."""

from __future__ import annotations

import math
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridwise import _options
from gridwise._errors import InputError
from gridwise._native import path as _native
from gridwise.path._recipe import Recipe
from gridwise.path._results import Answer, Check, Ends, Field, Route
from gridwise.path._unit import Unit

Places = TypeVar("Places")
AnyRecipe = TypeVar("AnyRecipe", bound=Recipe)


class Searchable(Generic[Places, AnyRecipe]):
    """A map or a graph. Any number of threads may search it at once."""

    def __init__(self, recipe: AnyRecipe) -> None:
        self._recipe = recipe
        self._ground = recipe.build()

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
            smooth: Let the waypoints cut straight across open ground, at any angle.
            show_search: Keep the cells that the search had open and closed when it stopped.
            budget: Give up after expanding this many nodes.
            time_limit: Give up after this many seconds.
        """
        recipe, ground = self._recipe, self._ground
        ends = recipe.ids(ground, start, "start"), recipe.ids(ground, goal, "goal")
        flags = bool(closest), bool(smooth), bool(show_search)
        limits = _options.limits(budget, time_limit)
        self._get_ready(unit, algorithm)
        answer, seen = _native.find(ground, ends, unit, algorithm, limits, flags)
        return _route(recipe, ends, answer, seen, smooth)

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
        recipe, pairs = self._recipe, self._pairs(starts, goals)
        self._get_ready(unit, algorithm)
        answers = _native.find_all(self._ground, pairs, unit, algorithm, _options.threads(threads))
        return [
            _route(recipe, ([start], [goal]), answer, None, False)
            for (start, goal), answer in zip(pairs, answers, strict=True)
        ]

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
        pairs = self._pairs(starts, goals)
        self._get_ready(unit, algorithm)
        return _native.distances(self._ground, pairs, unit, algorithm, _options.threads(threads))

    def field(
        self,
        *,
        goal: Places | None = None,
        start: Places | None = None,
        range: float = math.inf,
        unit: Unit | None = None,
        budget: int | None = None,
        time_limit: float | None = None,
    ) -> Field:
        """Every cell's cost to `goal`, or from `start`, and the step to take.

        Args:
            goal: Makes a flow field, toward the nearest if there are several.
            start: Makes a distance map instead. With a `range`, it is where a unit can go.
            range: Leave out the cells that cost more than this.
            unit, budget, time_limit: As for `find`.
        """
        if (goal is None) == (start is None):
            raise TypeError("a field needs either goal or start, and not both")
        recipe, ground, toward = self._recipe, self._ground, start is None
        sources = recipe.ids(ground, *((goal, "goal") if toward else (start, "start")))
        self._get_ready(unit)
        limits = _options.limits(budget, time_limit)
        verdict, costs, following = _native.field(ground, sources, toward, range, unit, limits)
        ends: Ends = ([], sources) if toward else (sources, [])
        turns_cost = unit is not None and unit.turn_cost > 0
        return Field(*verdict, costs, recipe.places(following), recipe, ends, turns_cost)

    def check(self, path: Route | Places, *, unit: Unit | None = None) -> Check:
        """Walk a route, or a list of cells, on the map as it is now. A cheaper one may exist."""
        cells = path.path if isinstance(path, Route) else path
        ids = self._recipe.ids(self._ground, cells, "path")
        if not ids:
            raise InputError("the path is empty")
        self._get_ready(unit)
        return Check(*_native.check(self._ground, ids, unit))

    def prepare(self, *, budget: int | None = None, time_limit: float | None = None) -> None:
        """Build an index that makes later queries faster, unless there is one.

        It takes up to about 100 bytes a cell. An edit drops it, unless it is sure to stay right.

        Raises:
            GaveUpError: `budget` nodes or `time_limit` seconds were not enough. Nothing changes.
        """
        limits = _options.limits(budget, time_limit)
        if not self.prepared:
            self._ground.prepare(*limits)

    @property
    def prepared(self) -> bool:
        """Whether it has an index now."""
        return self._ground.index_bytes is not None

    def _get_ready(self, unit: object, algorithm: str = "auto") -> None:
        if unit is not None and not isinstance(unit, Unit):
            raise TypeError(f"unit must be a gridwise.path.Unit, not {unit!r}")
        if _options.text(algorithm, "algorithm") == "index":
            self.prepare()

    def _pairs(self, starts: Places, goals: Places) -> list[tuple[int, int]]:
        first = self._recipe.ids(self._ground, starts, "starts")
        second = self._recipe.ids(self._ground, goals, "goals")
        if len(first) == 1:
            first *= len(second)
        elif len(second) == 1:
            second *= len(first)
        if len(first) != len(second):
            raise InputError(f"{len(first)} starts do not pair with {len(second)} goals")
        return list(zip(first, second, strict=True))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_ground": None, "prepared": self.prepared}

    def __setstate__(self, state: dict[str, Any]) -> None:
        prepared = state.pop("prepared")
        vars(self).update(state, _ground=state["_recipe"].build())
        if prepared:
            self.prepare()


def _route(
    recipe: Recipe,
    ends: Ends,
    answer: Answer,
    seen: tuple[NDArray[np.int64], NDArray[np.int64]] | None,
    smooth: bool,
) -> Route:
    verdict, cost, path, waypoints, algorithm, optimal, expanded = answer
    opened, closed = (None, None) if seen is None else map(recipe.places, seen)
    path, waypoints = recipe.places(path), recipe.places(waypoints)
    return Route(
        *verdict,
        cost,
        path,
        waypoints,
        algorithm,
        optimal,
        expanded,
        opened,
        closed,
        recipe,
        ends,
        smooth,
    )
