"""What searches answer."""

from __future__ import annotations

import abc
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import path as _native
from gridwise.path._recipe import MapRecipe, Recipe

Status: TypeAlias = Literal["found", "partial", "unreachable", "gave-up"]
Verdict: TypeAlias = tuple[Status, str | None]

Answer: TypeAlias = tuple[
    Verdict, float | None, NDArray[np.int64], NDArray[np.int64], str, bool, int
]
"""The first fields of a `Route`, as the engine gives them."""

Ends: TypeAlias = tuple[list[int], list[int]]
"""The ids of the starts, and of the goals."""


class Overlay(Drawable):
    """Something that is drawn over a map, also by `print`. On a graph it has no picture."""

    _recipe: Recipe

    @abc.abstractmethod
    def _draw(self, ground: _native.Ground) -> Picture: ...

    def _picture(self) -> Picture:
        if not isinstance(self._recipe, MapRecipe):
            raise InputError("a graph has no coordinates, and so no picture")
        return self._draw(self._recipe.build())

    def _repr_png_(self) -> bytes | None:
        return super()._repr_png_() if isinstance(self._recipe, MapRecipe) else None

    def __str__(self) -> str:
        text = self._picture().text() if isinstance(self._recipe, MapRecipe) else None
        return repr(self) if text is None else text.removesuffix("\n")


@dataclass(frozen=True, eq=False, repr=False)
class Route(Overlay):
    """The answer to one query. It is true if it has a path.

    Cells are rows of `x, y`, or of `x, y, z` on a map with layers. On a graph they are nodes.

    Attributes:
        status: `"found"`; `"partial"` if it ends at the closest cell; `"unreachable"`; or
            `"gave-up"` if a budget ran out, when there may still be a route.
        reason: Why it gave up, or `None`.
        cost: What it costs, or `None` without a path.
        path: Every cell, both ends included. It is empty if there is no route.
        waypoints: The ends, the turns, and both sides of a portal or a wrapped edge. With
            `smooth`, the corners of the route at any angle.
        algorithm: The method that answered.
        optimal: Whether that method always finds a cheapest route.
        expanded: The number of nodes that it expanded.
        open: With `show_search`, the cells that were seen but not expanded.
        closed: With `show_search`, the cells that were expanded.
    """

    status: Status
    reason: str | None
    cost: float | None
    path: NDArray[Any]
    waypoints: NDArray[Any]
    algorithm: str
    optimal: bool
    expanded: int
    open: NDArray[Any] | None
    closed: NDArray[Any] | None
    _recipe: Recipe
    _ends: Ends
    _smooth: bool

    def _draw(self, ground: _native.Ground) -> Picture:
        cells = ground.cells(self.path)
        kept = ground.cells(self.waypoints) if self._smooth else cells
        closest = cells[-1] if self.status == "partial" else None
        seen = None
        if self.open is not None and self.closed is not None:
            seen = ground.cells(self.open), ground.cells(self.closed)
        effort = f"{self.algorithm}, {self.expanded:,} expanded"
        words = self._verdict(), effort if self.optimal else f"{effort}, not optimal"
        return _native.draw_route(ground, words, self._ends, cells, kept, closest, seen)

    def _verdict(self) -> str:
        if self.cost is None:
            return self.status
        steps = len(self.path) - 1
        return f"{self.status}: cost {self.cost:g} in {steps:,} step{'s' * (steps != 1)}"

    def __bool__(self) -> bool:
        return self.cost is not None

    def __repr__(self) -> str:
        return f"<Route {self._verdict()}>"


@dataclass(frozen=True, eq=False, repr=False)
class Field(Overlay):
    """The cheapest cost between every cell and some goals or starts, and the way there.

    On a graph, its arrays are in the order of the graph's `nodes`.

    Attributes:
        status: `"found"`; `"unreachable"` if the unit cannot stand where the field begins; or
            `"gave-up"` if a budget ran out. The costs that it has are right all the same.
        reason: Why it gave up, or `None`.
        costs: Each cell's cost as `[y, x]`, with infinity where it has none.
        next: At `[y, x]`, the cell one step nearer to the goal or start. A cell that has none, such
            as the goal or a wall, holds itself.
    """

    status: Status
    reason: str | None
    costs: NDArray[np.float64]
    next: NDArray[Any]
    _recipe: Recipe
    _ends: Ends
    _turns_cost: bool

    @property
    def reached(self) -> NDArray[np.bool_]:
        """Which cells have a cost."""
        return np.isfinite(self.costs)

    def path(self, cell: Any) -> NDArray[Any]:
        """The cheapest path from `cell` to a goal, or from a start to it. Empty if it has none."""
        if self._turns_cost:
            raise InputError("with a turn cost, the best step depends on the last one: use find")
        index = self._recipe.index(cell)
        steps = [index] if self.costs[index] < np.inf else []
        while steps and (index := self._recipe.index(self.next[index])) != steps[-1]:
            steps.append(index)
        where = np.array(steps, np.int64).reshape(-1, self.costs.ndim)
        if isinstance(self._recipe, MapRecipe):
            origin = (*self._recipe.map.origin, 0)[: self.costs.ndim]
            cells = where[:, ::-1] + origin
        else:
            cells = self._recipe.places(where[:, 0])
        return cells if self._ends[1] else cells[::-1]

    def _draw(self, ground: _native.Ground) -> Picture:
        following = ground.cells(self.next.reshape(self.costs.size, -1))
        costs = self.costs.ravel().tolist()
        return _native.draw_field(ground, (self._verdict(), ""), self._ends, costs, following)

    def _verdict(self) -> str:
        costs = self.costs[self.reached]
        return f"{self.status}: {costs.size:,} reached within a cost of {costs.max(initial=0):g}"

    def __repr__(self) -> str:
        return f"<Field {self._verdict()}>"


@dataclass(frozen=True)
class Check:
    """Whether a path can still be walked. It is true if it can.

    Attributes:
        cost: What the path costs now, or `None` if it is cut.
        blocked_at: The position in the path of the first cell that cannot be entered, or `None`.
    """

    cost: float | None
    blocked_at: int | None

    def __bool__(self) -> bool:
        return self.blocked_at is None
