"""Fields, which follow the edits of their map."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise._native.path import Flow, Ground
from gridwise._options import Keywords
from gridwise.path._results import Overlay, Status
from gridwise.path._source import Source
from gridwise.path._unit import Unit


@dataclass(frozen=True, eq=False)
class Facing:
    """A field for units that are under way, as arrays of `[heading, y, x]`.

    A heading is the direction of the last step, as an index into `names`. The heading -1 is that of
    a unit that may leave any way: one that starts, has left a portal, or has no turn cost.

    Attributes:
        names: The headings that make a difference, such as `"north"`. Where diagonals
            alternate, they tell too whether those taken so far are `"even"` or `"odd"`.
        costs: What is left to pay, with any turn that comes first.
        next: The cell to step to. A cell that has none holds itself.
        heading: The heading after that step.
    """

    names: tuple[str, ...]
    costs: NDArray[np.float64]
    next: NDArray[Any]
    heading: NDArray[np.int8]


class Field(Overlay):
    """The cheapest cost between every cell and some goals, starts or threats, and the way there.

    It describes the map as it was when it was computed, or last refreshed. On a graph, its arrays
    are in the order of the graph's `nodes`.
    """

    _native: Flow

    def __init__(self, source: Source, native: Flow, ground: Ground, unit: Unit | None) -> None:
        self._source, self._native, self._ground, self._unit = source, native, ground, unit
        # The arrays that have been handed out, and the names of those that are up to date.
        self._arrays: dict[str, NDArray[Any]] = {}
        self._current: set[str] = set()

    @property
    def status(self) -> Status:
        """`"found"`; `"unreachable"` if the unit cannot stand where the field begins; or
        `"gave-up"` if a budget ran out. The costs that it has are right all the same."""
        return self._native.outcome()[0]

    @property
    def reason(self) -> str | None:
        """Why it gave up, or `None`."""
        return self._native.outcome()[1]

    @property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's cost as `[y, x]`, with infinity where it has none. It is always one array."""
        return self._array("costs")

    @property
    def next(self) -> NDArray[Any]:
        """At `[y, x]`, the cell one step nearer to the goal or start, or to safety.

        A cell that has none, such as the goal or a wall, holds itself. With a turn cost or
        alternating diagonals this is only the first step: follow `facing` or `path`.
        """
        return self._array("next")

    @cached_property
    def facing(self) -> Facing:
        """The steps for each heading. Following them costs what `costs` says, turns included."""
        names, costs, following, heading = self._native.facing()
        return Facing(tuple(names), costs, self._source.places(following), heading)

    @property
    def reached(self) -> NDArray[np.bool_]:
        """Which cells have a cost."""
        return np.isfinite(self.costs)

    @property
    def stale(self) -> bool:
        """Whether it needs a `refresh`: the map was edited, or it gave up, or was in a pickle."""
        return self._native.is_stale(self._ground)

    def refresh(self, *, budget: int | None = None, time_limit: float | None = None) -> bool:
        """Catch up with the map's edits, in time that follows what they change.

        The arrays `costs` and `next` are changed in place, so copy one to keep it or write in it.

        Args:
            budget, time_limit: Stop after so many nodes or seconds. The next call goes on from
                there, and the map may be edited meanwhile.

        Returns:
            Whether the field is complete.
        """
        effort: Keywords = {"budget": budget, "time_limit": time_limit}
        were_current, self._current = self._current, set()
        vars(self).pop("facing", None)
        changed = self._native.refresh(self._ground, self._unit, effort)
        if self.status == "gave-up":
            return False
        for name, array in self._arrays.items():
            if changed is not None and name in were_current:
                values = self._read(name, only_changed=True)
                array.reshape(-1, *values.shape[1:])[changed] = values
            else:
                array[...] = self._read(name)
        self._current.update(self._arrays)
        return True

    def path(self, cell: Any) -> NDArray[Any]:
        """The cheapest path from `cell` to a goal, or from a start to it. Empty if it has none."""
        return self._source.places(self._native.path(self._source.cells(cell, "cell")))

    def _array(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            self._arrays[name] = self._read(name)
        elif name not in self._current:
            self._arrays[name][...] = self._read(name)
        self._current.add(name)
        return self._arrays[name]

    def _read(self, name: str, only_changed: bool = False) -> NDArray[Any]:
        if name == "costs":
            return self._native.costs(only_changed)
        return self._source.places(self._native.next(only_changed))

    def __copy__(self) -> Field:
        return Field(self._source, copy.copy(self._native), self._ground, self._unit)

    def __reduce__(self) -> tuple[Any, ...]:
        return Field, (self._source, self._native, self._ground, self._unit)

    def __repr__(self) -> str:
        return f"<Field {self._native.verdict()}>"
