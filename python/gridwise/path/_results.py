"""What searches answer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native.path import Flow, Ground
from gridwise._native.path import Route as NativeRoute
from gridwise.path._source import MapSource, Source

Status: TypeAlias = Literal["found", "partial", "unreachable", "gave-up"]


class Overlay(Drawable):
    """Something that is drawn over a map, also by `print`. On a graph it has no picture."""

    _source: Source
    _native: Ground | NativeRoute | Flow

    def _picture(self) -> Picture:
        if not isinstance(self._source, MapSource):
            raise InputError("a graph has no coordinates, and so no picture")
        return self._native.picture(self._source.map._native, self._source.terrain)

    def _repr_png_(self) -> bytes | None:
        return super()._repr_png_() if isinstance(self._source, MapSource) else None

    def __str__(self) -> str:
        text = self._picture().text() if isinstance(self._source, MapSource) else None
        return repr(self) if text is None else text.removesuffix("\n")


class Route(Overlay):
    """The answer to one query. It is true if it has a path.

    Cells are rows of `x, y`, or of `x, y, z` on a map with layers. On a graph they are nodes.

    Attributes:
        status: `"found"`; `"partial"` if it ends at the closest cell; `"unreachable"`; or
            `"gave-up"` if a budget ran out, when there may still be a route.
        reason: Why it gave up, or `None`.
        cost: What it costs, or `None` without a path.
        smooth_cost: With `smooth`, what it costs along the straight legs between its waypoints.
        path: Every cell, both ends included. It is empty if there is no route.
        algorithm: The method that answered.
        optimal: Whether that method always finds a cheapest route.
        expanded: The number of nodes that it expanded.
    """

    _native: NativeRoute
    status: Status
    reason: str | None
    cost: float | None
    smooth_cost: float | None
    path: NDArray[Any]
    algorithm: str
    optimal: bool
    expanded: int

    def __init__(self, source: Source, native: NativeRoute) -> None:
        self._source, self._native = source, native
        self.status, self.reason, self.cost, self.smooth_cost = native.outcome()
        self.algorithm, self.optimal, self.expanded = native.effort()
        self.path = source.places(native.path())

    @cached_property
    def waypoints(self) -> NDArray[Any]:
        """The ends, the turns, and both sides of a portal or a wrapped edge.

        With `smooth`, they are the corners of the route at any angle.
        """
        return self._source.places(self._native.waypoints())

    @cached_property
    def open(self) -> NDArray[Any] | None:
        """With `show_search`, the cells that were seen but not expanded."""
        cells = self._native.seen(closed=False)
        return None if cells is None else self._source.places(cells)

    @cached_property
    def closed(self) -> NDArray[Any] | None:
        """With `show_search`, the cells that were expanded."""
        cells = self._native.seen(closed=True)
        return None if cells is None else self._source.places(cells)

    def __bool__(self) -> bool:
        return self.cost is not None

    def __repr__(self) -> str:
        return f"<Route {self._native.verdict()}>"


@dataclass(frozen=True, eq=False)
class Facing:
    """A field for units that are under way, as arrays of `[heading, y, x]`.

    A heading is the direction of the last step, as an index into `names`. The heading -1 is that of
    a unit that may leave any way: one that starts, has left a portal, or has no turn cost.

    Attributes:
        names: The headings that make a difference, such as `"north"`.
        costs: What is left to pay, with any turn that comes first.
        next: The cell to step to. A cell that has none holds itself.
        heading: The heading after that step.
    """

    names: tuple[str, ...]
    costs: NDArray[np.float64]
    next: NDArray[Any]
    heading: NDArray[np.int8]


class Field(Overlay):
    """The cheapest cost between every cell and some goals or starts, and the way there.

    On a graph, its arrays are in the order of the graph's `nodes`.

    Attributes:
        status: `"found"`; `"unreachable"` if the unit cannot stand where the field begins; or
            `"gave-up"` if a budget ran out. The costs that it has are right all the same.
        reason: Why it gave up, or `None`.
        costs: Each cell's cost as `[y, x]`, with infinity where it has none.
    """

    _native: Flow
    status: Status
    reason: str | None
    costs: NDArray[np.float64]

    def __init__(self, source: Source, native: Flow) -> None:
        self._source, self._native = source, native
        self.status, self.reason, self.costs = native.outcome()

    @cached_property
    def next(self) -> NDArray[Any]:
        """At `[y, x]`, the cell one step nearer to the goal or start.

        A cell that has none, such as the goal or a wall, holds itself. With a turn cost this is
        only the first step: follow `facing` or `path`.
        """
        return self._source.places(self._native.next())

    @cached_property
    def facing(self) -> Facing:
        """The steps for each heading. Following them costs what `costs` says, turns included."""
        names, costs, following, heading = self._native.facing()
        return Facing(tuple(names), costs, self._source.places(following), heading)

    @property
    def reached(self) -> NDArray[np.bool_]:
        """Which cells have a cost."""
        return np.isfinite(self.costs)

    def path(self, cell: Any) -> NDArray[Any]:
        """The cheapest path from `cell` to a goal, or from a start to it. Empty if it has none."""
        return self._source.places(self._native.path(self._source.cells(cell, "cell")))

    def __repr__(self) -> str:
        return f"<Field {self._native.verdict()}>"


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
