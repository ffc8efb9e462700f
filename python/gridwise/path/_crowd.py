"""Crowds that are stepped once a tick."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwise import _arrays, _options
from gridwise._native import Picture
from gridwise._native.path import Crowd as NativeCrowd
from gridwise.path._graph import Graph
from gridwise.path._map import PathMap
from gridwise.path._results import Overlay

_STATES = np.array(["idle", "moving", "arrived", "blocked", "unreachable"])
_PRIORITIES = -(2**31), 2**31 - 1


class Crowd(Overlay):
    """Units that share a map or a graph, and never collide. The map may be edited at any time.

    A unit goes by its number. Each array is new, and has a row for each unit in the order of `ids`.
    The same calls give the same steps on every machine, also after it was saved and loaded.

    Attributes:
        ground: What the units walk on.
    """

    ground: PathMap | Graph

    def __init__(self, ground: PathMap | Graph) -> None:
        if not isinstance(ground, PathMap | Graph):
            raise TypeError(f"ground must be a PathMap or a Graph, not {type(ground).__name__}")
        self.ground, self._source = ground, ground._source
        self._crowd = NativeCrowd(ground._native)

    def add(
        self,
        cells: Any,
        *,
        size: int = 1,
        speed: float = 1.0,
        priority: int = 0,
        hold: bool = False,
    ) -> NDArray[np.int64]:
        """Add an idle unit on one cell, or on each of several, and return their numbers.

        Args:
            size: Each covers so many cells a side, up to 8, and its cell is the top left one.
            speed: Steps a tick, above 0 and at most 1.
            priority: Units of a lower priority make way for them.
            hold: They do not step aside while they have nowhere to go.
        """
        rank = _options.integer(priority, "priority", *_PRIORITIES)
        walker = _options.integer(size, "size", 1, 8), speed, rank, bool(hold)
        return self._crowd.add(self.ground._native, self._source.cells(cells, "cells"), walker)

    def remove(self, units: ArrayLike) -> None:
        """Take one unit, or several, off the map. Later units may get their numbers."""
        self._crowd.remove(self._numbers(units))

    def send(self, units: ArrayLike, goals: Any) -> None:
        """Send each unit to its goal. Several units with only one goal spread round it."""
        cells = self._source.cells(goals, "goals")
        self._crowd.send(self.ground._native, self._numbers(units), cells)

    def stop(self, units: ArrayLike) -> None:
        """Take back the orders of one unit, or several."""
        self._crowd.stop(self._numbers(units))

    def change(
        self,
        units: ArrayLike,
        *,
        speed: float | None = None,
        priority: int | None = None,
        hold: bool | None = None,
    ) -> None:
        """Change what `add` gave to one unit, or several."""
        rank = _options.optional(priority, "priority", *_PRIORITIES)
        self._crowd.change(self._numbers(units), speed, rank, None if hold is None else bool(hold))

    def step(self, ticks: int = 1) -> None:
        """Advance time. In a tick each unit takes a step, goes on with a slow one, or waits."""
        for _ in range(_options.integer(ticks, "ticks")):
            self._crowd.step(self.ground._native)

    @property
    def ids(self) -> NDArray[np.int64]:
        """The units' numbers, which rise."""
        return self._crowd.numbers("id")

    @property
    def cells(self) -> NDArray[Any]:
        """Where each unit is, or where its unfinished step leads."""
        return self._places("cell")

    @property
    def previous(self) -> NDArray[Any]:
        """Where each unit's step of the last tick began. If it waited, that is its cell."""
        return self._places("from")

    @property
    def progress(self) -> NDArray[np.float64]:
        """How much of that step is done, up to 1. Draw a unit so far between the two."""
        return self._crowd.progress()

    @property
    def goals(self) -> NDArray[Any]:
        """Where each unit was sent. One that is idle has its own cell."""
        return self._places("goal")

    @property
    def sizes(self) -> NDArray[np.int64]:
        """The size of each unit."""
        return self._crowd.numbers("size")

    @property
    def states(self) -> NDArray[np.str_]:
        """Each is `"idle"`, `"moving"`, `"arrived"`, `"blocked"` by others, or `"unreachable"`."""
        return _STATES[self._crowd.numbers("state")]

    @property
    def settled(self) -> bool:
        """Whether every unit is at its place, or knows that it cannot get there."""
        return self._crowd.is_settled()

    @property
    def ticks(self) -> int:
        """The number of ticks so far."""
        return self._crowd.counts()[1]

    def to_bytes(self) -> bytes:
        """All but its ground, for a saved game. Unlike a pickle, later releases read it too."""
        return self._crowd.save()

    @classmethod
    def from_bytes(cls, ground: PathMap | Graph, saved: bytes) -> Crowd:
        """The crowd that `to_bytes` saved, on a ground of the same shape."""
        crowd = cls(ground)
        crowd._crowd = NativeCrowd.load(ground._native, saved)
        return crowd

    def _numbers(self, units: ArrayLike) -> NDArray[np.int64]:
        given = _arrays.array(list(units) if isinstance(units, set) else units, "units", (0, 1))
        if given.dtype == bool:
            _arrays.check_shape(given, "units, as a mask,", (len(self),))
            return np.compress(given, self.ids)
        return np.atleast_1d(_arrays.integers(given, "units", low=0))

    def _places(self, name: str) -> NDArray[Any]:
        return self._source.places(self._crowd.places(self.ground._native, name))

    def _picture(self) -> Picture:
        return self._crowd.picture(self.ground._native, *self._source.backdrop())

    def __len__(self) -> int:
        return self._crowd.counts()[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.ground, self.to_bytes())

    def __repr__(self) -> str:
        return f"<Crowd of {len(self):,} after {self.ticks:,} ticks>"
