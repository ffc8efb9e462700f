"""What searches answer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise._drawable import Drawable
from gridwise._native import Picture
from gridwise._native.path import Flow, Ground, Plan
from gridwise._native.path import Route as NativeRoute
from gridwise._native.path import View as NativeView
from gridwise.path._source import MapSource, Source

Status: TypeAlias = Literal["found", "partial", "unreachable", "gave-up"]


class Overlay(Drawable):
    """Something that is drawn over a map, also by `print`. On a graph it has no picture."""

    _source: Source
    _native: Ground | NativeRoute | NativeView | Flow | Plan

    def _picture(self) -> Picture:
        return self._native.picture(*self._source.backdrop())

    def _repr_png_(self) -> bytes | None:
        return super()._repr_png_() if isinstance(self._source, MapSource) else None

    def __str__(self) -> str:
        text = self._picture().text() if isinstance(self._source, MapSource) else None
        return repr(self) if text is None else text.removesuffix("\n")


class Route(Overlay):
    """The answer to one query. It is true if it has a path.

    Cells are rows of `x, y`, or of `x, y, z` on a map with layers. On a graph they are nodes.

    Attributes:
        path: Every cell, both ends included. It is empty if there is no route.
    """

    _native: NativeRoute
    path: NDArray[Any]

    def __init__(self, source: Source, native: NativeRoute) -> None:
        self._source, self._native, self.path = source, native, source.places(native.path())

    @property
    def status(self) -> Status:
        """`"found"`; `"partial"` if it ends at the closest cell; `"unreachable"`; or `"gave-up"`
        if a budget ran out, when there may still be a route."""
        return self._native.outcome()[0]

    @property
    def reason(self) -> str | None:
        """Why it gave up, or `None`."""
        return self._native.outcome()[1]

    @property
    def cost(self) -> float | None:
        """What it costs, or `None` without a path."""
        return self._native.outcome()[2]

    @property
    def smooth_cost(self) -> float | None:
        """With `smooth`, what it costs along the straight legs between its waypoints."""
        return self._native.outcome()[3]

    @property
    def algorithm(self) -> str:
        """The method that answered."""
        return self._native.effort()[0]

    @property
    def optimal(self) -> bool:
        """Whether that method always finds a cheapest route."""
        return self._native.effort()[1]

    @property
    def expanded(self) -> int:
        """The number of nodes that it expanded."""
        return self._native.effort()[2]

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


class View(Overlay):
    """What is seen from a cell: itself, the clear cells, and the opaque ones that bound them."""

    _native: NativeView

    def __init__(self, source: MapSource, native: NativeView) -> None:
        self._source, self._native = source, native

    @property
    def visible(self) -> NDArray[np.int64]:
        """A new array of the cells as rows of `x, y`, from the top left."""
        return self._native.visible()

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """At `[y, x]`, whether that cell is seen."""
        return self._native.mask()

    def __repr__(self) -> str:
        return f"<View {self._native.verdict()}>"


class Step(NamedTuple):
    """A legal step.

    Attributes:
        to: The cell entered, or on a graph the node.
        cost: What the unit pays, with any turn.
        direction: Such as `"north"`, or `None` through a portal and on a graph.
    """

    to: Any
    cost: float
    direction: str | None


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
