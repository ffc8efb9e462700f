"""What a searchable map or graph was made from, and what its cells are called."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise import _arrays
from gridwise._errors import InputError
from gridwise._native import path as _native
from gridwise._native.grid import Map as NativeMap
from gridwise._options import Keywords
from gridwise.grid import Map

Cells: TypeAlias = tuple[int, ...] | NDArray[np.bool_] | NDArray[np.int64]
"""Cells as the extension takes them: one point, a mask, rows of points, or a row of ids."""

_WHOLE = (int, np.integer)


@dataclass(slots=True, eq=False)
class Unedited:
    """An array of costs, kept as the ground that was made of it, which saves a copy."""

    ground: _native.Ground
    dtype: np.dtype[Any]
    shape: tuple[int, ...]


class MapSource:
    """A map and its terrain. An array of costs becomes a `Map` only when one is asked for."""

    def __init__(
        self, values: Map | NDArray[Any] | Unedited, terrain: Keywords, layout: str | None = None
    ) -> None:
        self.values, self.terrain, self.layout = values, terrain, layout

    @cached_property
    def map(self) -> Map:
        values = self.values
        if isinstance(values, Unedited):
            values = values.ground.costs().astype(values.dtype)
        return values if isinstance(values, Map) else Map(values, layout=self.layout)

    def cells(self, places: Any, name: str) -> Cells:
        """The cell, cells or mark that the argument `name` gave."""
        # One cell is the usual case, and NumPy's checks would take longer than its search.
        if type(places) is tuple and len(places) == 2:
            x, y = places
            if type(x) is type(y) is int or (
                type(x) is not bool and isinstance(x, _WHOLE) and isinstance(y, _WHOLE)
            ):
                return places
        elif type(places) is np.ndarray and places.shape == (2,):
            return self.cells(tuple(places.tolist()), name)
        if isinstance(places, str):
            return _native.named_cell(self.map._native, places)
        points = _arrays.array(list(places) if isinstance(places, set) else places, name)
        if points.dtype == bool:
            _arrays.check_shape(points, f"{name}, as a mask,", self.values.shape)
            return np.ascontiguousarray(points)
        if points.size == 0:
            return np.empty(0, np.int64)
        points = _arrays.integers(points, name, low=-(2**31), high=2**31 - 1)
        if points.ndim not in (1, 2) or points.shape[-1] not in (2, 3):
            wanted = "a cell (x, y), rows of cells, a mark or a boolean mask"
            raise InputError(f"{name} must be {wanted}, but has the shape {points.shape}")
        return np.atleast_2d(points)

    def places(self, native: NDArray[np.int64]) -> NDArray[Any]:
        """Cells from the extension, in the user's terms."""
        return native

    def backdrop(self) -> tuple[NativeMap, Keywords]:
        """The map and the terrain that pictures are drawn on."""
        return self.map._native, self.terrain


@dataclass(frozen=True, eq=False)
class GraphSource:
    """Each node's id."""

    ids: dict[Hashable, int]

    @cached_property
    def names(self) -> NDArray[Any]:
        """The nodes by id: as integers or strings if all are, and else as objects."""
        if any(all(isinstance(node, kind) for node in self.ids) for kind in (int, str)):
            return np.array(list(self.ids))
        return np.fromiter(self.ids, object)

    def cells(self, places: Any, name: str) -> Cells:
        nodes = places if isinstance(places, list | set | np.ndarray) else [places]
        try:
            return np.array([self.ids[node] for node in nodes], np.int64)
        except KeyError as error:
            raise InputError(f"there is no node {error}") from None

    def places(self, native: NDArray[np.int64]) -> NDArray[Any]:
        return self.names[native]

    def backdrop(self) -> tuple[NativeMap, Keywords]:
        raise InputError("a graph has no coordinates, and so no picture")


Source: TypeAlias = MapSource | GraphSource
