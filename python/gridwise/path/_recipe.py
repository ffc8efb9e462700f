"""How a searchable map is made, and what its cells are called.

A recipe is small, pickles, and never changes. So it stands in for the native map in a pickle, and a
result keeps one to draw the map as it was, however that is edited later.
"""

from __future__ import annotations

import abc
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise import _arrays
from gridwise._errors import InputError
from gridwise._native.path import Ground
from gridwise._values import Rules
from gridwise.grid import Map

Edit: TypeAlias = tuple[tuple[Any, ...], object]
"""A method of `Ground` with the arguments that say where, and the value that is set there."""

_WHOLE = (int, np.integer)


class Recipe(abc.ABC):
    """What maps and graphs have in common."""

    @abc.abstractmethod
    def build(self) -> Ground:
        """A new native map."""

    @abc.abstractmethod
    def ids(self, ground: Ground, places: Any, name: str) -> list[int]:
        """The ids of one cell or node, or of several, which the argument `name` gave."""

    @abc.abstractmethod
    def places(self, native: NDArray[np.int64]) -> NDArray[Any]:
        """Cells or nodes from the engine, in the user's terms."""

    @abc.abstractmethod
    def index(self, place: Any) -> tuple[int, ...]:
        """Where a cell or node lies in an array of them all."""


@dataclass(frozen=True, eq=False)
class MapRecipe(Recipe):
    """A map, its settings, and the first `edit_count` of a list of edits that only grows."""

    map: Map
    rules: Rules
    wrap: str
    diagonal: str | None
    diagonal_cost: float | None
    edits: list[Edit]
    edit_count: int = 0
    compact_at: int = 1024

    def build(self) -> Ground:
        settings = self.rules, self.wrap, self.diagonal, self.diagonal_cost
        ground = Ground.of_map(self.map._native, *settings)
        for (method, *where), value in self.edits[: self.edit_count]:
            getattr(ground, method)(*where, value)
        return ground

    def after(self, made: Iterable[Edit]) -> MapRecipe:
        """The recipe with more edits, in constant time for each on average."""
        is_latest = self.edit_count == len(self.edits)
        edits = self.edits if is_latest else self.edits[: self.edit_count]
        edits.extend(made)
        if len(edits) < self.compact_at:
            return replace(self, edits=edits, edit_count=len(edits))
        # Only the last edit of each thing counts, and these keep their order.
        latest: dict[tuple[Any, ...], object] = {}
        for where, value in reversed(edits):
            latest.setdefault(where, value)
        edits = list(reversed(latest.items()))
        return replace(self, edits=edits, edit_count=len(edits), compact_at=2 * len(edits) + 1024)

    def ids(self, ground: Ground, places: Any, name: str) -> list[int]:
        # One cell is the usual case, and NumPy's checks would take longer than its search.
        if _is_one_cell(places):
            return [ground.cell(places)]
        points = _arrays.array(list(places) if isinstance(places, set) else places, name)
        if points.dtype == bool:
            _arrays.check_shape(points, f"{name}, as a mask,", self.map.shape)
            return list(np.flatnonzero(points).tolist())
        if points.size == 0:
            return []
        points = _arrays.integers(points, name, low=-(2**31), high=2**31 - 1)
        if points.ndim not in (1, 2) or points.shape[-1] not in (2, 3):
            wanted = "a cell (x, y), rows of cells, or a boolean mask"
            raise InputError(f"{name} must be {wanted}, but has the shape {points.shape}")
        return ground.cells(np.atleast_2d(points))

    def places(self, native: NDArray[np.int64]) -> NDArray[Any]:
        return native

    def index(self, place: Any) -> tuple[int, ...]:
        self.map.at(place)
        (x, y, *layer), (left, top) = place, self.map.origin
        return (*(layer or [0]), y - top, x - left)[-len(self.map.shape) :]


@dataclass(frozen=True, eq=False)
class GraphRecipe(Recipe):
    """Each node's id, and edges as two ids, a cost and whether they lead one way."""

    nodes: dict[Hashable, int]
    edges: Sequence[tuple[int, int, float, bool]]

    def build(self) -> Ground:
        return Ground.of_graph(len(self.nodes), self.edges)

    def ids(self, ground: Ground, places: Any, name: str) -> list[int]:
        are_several = isinstance(places, list | set | np.ndarray)
        return [self.index(node)[0] for node in (places if are_several else [places])]

    def places(self, native: NDArray[np.int64]) -> NDArray[Any]:
        return self.names[native]

    def index(self, place: Any) -> tuple[int, ...]:
        if place not in self.nodes:
            raise InputError(f"there is no node {place!r}")
        return (self.nodes[place],)

    @cached_property
    def names(self) -> NDArray[Any]:
        """The nodes by id: as integers or strings if all are, and else as objects."""
        if any(all(isinstance(node, kind) for node in self.nodes) for kind in (int, str)):
            return np.array(list(self.nodes))
        return np.fromiter(self.nodes, object)


def _is_one_cell(places: Any) -> bool:
    if type(places) is np.ndarray:
        return places.shape == (2,) and places.dtype.kind in "iu"
    is_pair = type(places) is tuple and len(places) == 2
    return is_pair and isinstance(places[0], _WHOLE) and isinstance(places[1], _WHOLE)
