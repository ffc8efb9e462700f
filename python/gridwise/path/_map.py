"""A map that is searched and edited."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwise import _arrays
from gridwise._native.path import Ground, view
from gridwise._options import FilePath, Keywords
from gridwise._values import Value, words
from gridwise.grid import Cell, Map, MapLike
from gridwise.path._results import Overlay, View
from gridwise.path._search import Searchable
from gridwise.path._source import Cells, MapSource, Unedited

_NONE = ()
_FLOATS = np.dtype(np.float32), np.dtype(np.float64)


class PathMap(Searchable[ArrayLike, MapSource], Overlay):
    """A map with its terrain and rules of movement. Make it once, and search it often.

    A step costs its length times the cost of the cell entered. A cell is `(x, y)`, or a mark
    such as `"S"` that only it holds. Wherever several cells are allowed, give rows of `(x, y)`, or
    a boolean mask of the map's shape.

    Args:
        source: A `grid.Map`, such as a generated level, or anything that makes one: an array of
            costs, rows of text or a file's name.
        wall, cost: The values that are walls, and what others cost, as for `grid.Map.costs`.
            For an array of booleans, say `wall=True` or `wall=False`.
        diagonal: How many of the two cells beside a diagonal step may be walls: `"never"` (no
            diagonals), `"no-walls"` (the default), `"one-wall"` or `"always"`.
        diagonal_cost: The length of a diagonal step, by default the square root of 2.
        wrap: The edges that are joined: `"none"`, `"x"`, `"y"` or `"xy"`.
        opaque: The values that block sight. By default the walls do.
        portal: One-way steps, each `(start, goal)` or `(start, goal, cost)`.
        layout, labels, level, tiles: What the source may leave unsaid, as for `grid.Map`.

    Attributes:
        assumed: The values that were taken to cost 1, since nothing speaks of them.
    """

    _source: MapSource
    _native: Ground
    assumed: tuple[str, ...]

    def __init__(
        self,
        source: MapLike,
        *,
        wall: Value | Iterable[Value] = _NONE,
        cost: Mapping[Any, float] | None = None,
        opaque: Value | Iterable[Value] = _NONE,
        diagonal: str | None = None,
        diagonal_cost: float | None = None,
        wrap: str = "none",
        portal: Sequence[Sequence[Any]] = (),
        layout: str | None = None,
        labels: str | None = None,
        level: int | str | None = None,
        tiles: FilePath | None = None,
    ) -> None:
        options: Keywords = {"diagonal": diagonal, "diagonal_cost": diagonal_cost, "wrap": wrap}
        # Copies, since pictures read them later.
        walls = [] if wall is _NONE else words(wall)
        terrain: Keywords = {"wall": walls, "cost": None if cost is None else copy.copy(cost)}
        is_plain = (
            (cost, labels, level, tiles) == (None,) * 4 and opaque is _NONE and len(portal) == 0
        )
        if is_plain and type(source) is np.ndarray:
            costs = _as_costs(source, wall)
            if costs is not None and (
                ground := Ground.of_costs(costs, {"layout": layout}, options)
            ):
                kept = (
                    source.copy() if walls else Unedited(ground.copy(), source.dtype, source.shape)
                )
                self._source = MapSource(kept, terrain, layout)
                self._native, self.assumed = ground, ()
                return
        values = Map(source, layout=layout, labels=labels, level=level, tiles=tiles)
        self._native, assumed = Ground.of_map(
            values._native, terrain, {**options, "portal": portal}, {"opaque": words(opaque)}
        )
        self._source, self.assumed = MapSource(values, terrain), tuple(assumed)

    @property
    def map(self) -> Map:
        """The map that it was made from. Edits do not show in it."""
        return self._source.map

    @property
    def costs(self) -> NDArray[np.float64]:
        """A new array of what entering each cell costs now, with infinity for a wall."""
        return self._native.costs()

    def line_of_sight(self, start: Cell | str, goal: Cell | str) -> bool:
        """Whether the line between two cells' centres touches nothing opaque but those two."""
        return self._native.line_of_sight(*self._ends(start, goal))

    def view(
        self,
        start: Cell | str,
        *,
        radius: float | None = None,
        cone: float | None = None,
        bearing: float | None = None,
    ) -> View:
        """All that is seen from `start`. Two clear cells see each other, or neither does.

        Args:
            radius: See no further: in a straight line on squares, and in steps on hexagons.
            cone: See only within a cone of this whole width, in degrees.
            bearing: Where the cone points, in degrees clockwise from the top of the map.
        """
        source = self._source
        return View(source, view(self._native, source.cells(start, "start"), radius, cone, bearing))

    def set_opaque(self, cells: ArrayLike, opaque: bool | None = True) -> None:
        """Say whether cells block sight: `False` for a window, `True` for smoke.

        With `None`, they block it while they are walls.
        """
        truth = None if opaque is None else bool(opaque)
        self._native.set_opaque(self._source.cells(cells, "cells"), truth)

    def set_wall(self, cells: ArrayLike, wall: bool = True) -> None:
        """Raise or remove a wall on one cell, or several. A cell keeps its cost underneath."""
        self._native.set_wall(self._source.cells(cells, "cells"), bool(wall))

    def set_cost(self, cells: ArrayLike, cost: float) -> None:
        """Give one cell, or several, a cost, and remove any wall. Infinity raises one instead."""
        cost = float(_arrays.floats(cost, "cost", 0))
        self._native.set_cost(self._source.cells(cells, "cells"), cost)

    def set_side(self, cell: Cell | str, side: str, closed: bool = True) -> None:
        """Close or reopen a side of a cell, such as `"north"`: a fence that blocks both ways."""
        self._native.set_side(self._source.cells(cell, "cell"), side, bool(closed))

    def add_portal(self, start: Cell | str, goal: Cell | str, cost: float = 1.0) -> None:
        """Add a one-way step between any two cells. It replaces an earlier one between them."""
        self._native.set_portal(*self._ends(start, goal), float(_arrays.floats(cost, "cost", 0)))

    def remove_portal(self, start: Cell | str, goal: Cell | str) -> None:
        """Remove the portal from `start` to `goal`, if there is one."""
        self._native.set_portal(*self._ends(start, goal), None)

    def _ends(self, start: Cell | str, goal: Cell | str) -> tuple[Cells, Cells]:
        return self._source.cells(start, "start"), self._source.cells(goal, "goal")

    def __repr__(self) -> str:
        size = "x".join(map(str, self.map.size))
        assumed = f", taking {', '.join(map(repr, self.assumed))} to cost 1" if self.assumed else ""
        return f"<PathMap {size} {self.map.layout}{', prepared' * self.prepared}{assumed}>"


def _as_costs(values: NDArray[Any], wall: object) -> NDArray[np.floating[Any]] | None:
    """Numbers as floats in row order, with infinity for `wall`, unless that takes a legend."""
    if wall is _NONE and values.dtype in _FLOATS and values.flags.carray:
        return values
    if values.dtype.kind not in "biuf" or values.ndim not in (2, 3) or values.size == 0:
        return None
    if isinstance(wall, int | float):
        walls = values == wall
        if not walls.any():
            return None
        values = np.where(walls, np.inf, 1.0 if values.dtype == bool else values)
    elif not isinstance(wall, tuple) or wall:
        return None
    return np.require(
        values,
        np.promote_types(values.dtype, np.float32) if values.itemsize <= 8 else float,
        ["C", "A"],
    )
