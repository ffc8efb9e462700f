"""A map that is searched and edited."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwise import _arrays
from gridwise._native import Picture
from gridwise._native import path as _native
from gridwise._options import FilePath
from gridwise._values import Value
from gridwise.grid import Cell, Map, MapLike
from gridwise.path._recipe import Edit, MapRecipe
from gridwise.path._results import Overlay
from gridwise.path._search import Searchable


class PathMap(Searchable[ArrayLike, MapRecipe], Overlay):
    """A map with its terrain and rules of movement. Make it once, and search it often.

    A step costs its length times the cost of the cell entered. Wherever several cells are allowed,
    give rows of `(x, y)`, or a boolean mask of the map's shape.

    Args:
        source: A `grid.Map`, such as a generated level, or anything that makes one: an array of
            costs, rows of text or a file's name.
        wall, cost: The values that are walls, and what others cost, as for `grid.Map.costs`.
            For an array of booleans, say `wall=True` or `wall=False`.
        diagonal: How many of the two cells beside a diagonal step may be walls: `"never"` (no
            diagonals), `"no-walls"` (the default), `"one-wall"` or `"always"`.
        diagonal_cost: The length of a diagonal step, by default the square root of 2.
        wrap: The edges that are joined: `"none"`, `"x"`, `"y"` or `"xy"`.
        layout, labels, tiles: What the source may leave unsaid, as for `grid.Map`.
    """

    _recipe: MapRecipe

    def __init__(
        self,
        source: MapLike,
        *,
        wall: Value | Iterable[Value] = (),
        cost: Mapping[Any, float] | None = None,
        diagonal: str | None = None,
        diagonal_cost: float | None = None,
        wrap: str = "none",
        layout: str | None = None,
        labels: str | None = None,
        tiles: FilePath | None = None,
    ) -> None:
        level = Map(source, layout=layout, labels=labels, tiles=tiles)
        rules = level._terrain_rules(wall, cost)
        super().__init__(MapRecipe(level, rules, wrap, diagonal, diagonal_cost, []))

    @property
    def map(self) -> Map:
        """The map that it was made from. Edits do not show in it."""
        return self._recipe.map

    @property
    def costs(self) -> NDArray[np.float64]:
        """A new array of what entering each cell costs now, with infinity for a wall."""
        return self._ground.costs()

    def line_of_sight(self, start: Cell, goal: Cell) -> bool:
        """Whether the line between two cells' centres touches no wall. The ends may be walls."""
        return self._ground.line_of_sight(self._ground.cell(start), self._ground.cell(goal))

    def set_wall(self, cells: ArrayLike, wall: bool = True) -> None:
        """Raise or remove a wall on one cell, or several. A cell keeps its cost underneath."""
        ids = self._recipe.ids(self._ground, cells, "cells")
        self._edit([(("set_wall", cell), bool(wall)) for cell in ids])

    def set_cost(self, cells: ArrayLike, cost: float) -> None:
        """Give one cell, or several, a cost, and remove any wall. Infinity raises one instead."""
        cost = float(_arrays.floats(cost, "cost", 0))
        if cost == math.inf:
            return self.set_wall(cells)
        ids = self._recipe.ids(self._ground, cells, "cells")
        self._edit([(("set_cost", cell), cost) for cell in ids])

    def set_side(self, cell: Cell, side: str, closed: bool = True) -> None:
        """Close or reopen a side of a cell, such as `"north"`: a fence that blocks both ways."""
        self._edit([(("set_side", self._ground.cell(cell), side), bool(closed))])

    def add_portal(self, start: Cell, goal: Cell, cost: float = 1.0) -> None:
        """Add a one-way step between any two cells. It replaces an earlier one between them."""
        self._set_portal(start, goal, float(_arrays.floats(cost, "cost", 0)))

    def remove_portal(self, start: Cell, goal: Cell) -> None:
        """Remove the portal from `start` to `goal`, if there is one."""
        self._set_portal(start, goal, None)

    def _set_portal(self, start: Cell, goal: Cell, cost: float | None) -> None:
        self._edit([(("set_portal", self._ground.cell(start), self._ground.cell(goal)), cost)])

    def _edit(self, edits: list[Edit]) -> None:
        """Make edits, and note those that were made, even if one is refused or Ctrl-C comes."""
        made = []
        try:
            for edit in edits:
                (method, *where), value = edit
                getattr(self._ground, method)(*where, value)
                made.append(edit)
        finally:
            self._recipe = self._recipe.after(made)

    def _draw(self, ground: _native.Ground) -> Picture:
        return _native.draw_route(ground, ("", ""), ([], []), [], [], None, None)

    def __repr__(self) -> str:
        size = "x".join(map(str, self.map.size))
        return f"<PathMap {size} {self.map.layout}{', prepared' * self.prepared}>"
