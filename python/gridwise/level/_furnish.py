"""Putting a start, an exit, locks and things on a map."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from gridwise._native import Picture
from gridwise._native import level as _native
from gridwise._options import Keywords
from gridwise._values import Value, words
from gridwise.grid import Cell, Map, MapLike
from gridwise.level._sketch import Span


@dataclass(frozen=True)
class Lock:
    """A `door` that every way to the exit passes, and its `key`, which lies before it."""

    key: tuple[int, ...]
    door: tuple[int, ...]


@dataclass(frozen=True)
class Thing:
    """Something that was put on a map.

    Attributes:
        name: Such as `"start"`, `"key1"` or `"chest"`.
        kind: Such as `"key"`: its class in Tiled, and its entity in LDtk.
        mark: Its character in text.
        at: Its cell.
    """

    name: str
    kind: str
    mark: str
    at: tuple[int, ...]


class Furnished(Map):
    """A map with things on it, which can be played through. Its picture shows how.

    `save` writes the things as objects of a Tiled map, as entities in LDtk, and else as marks.

    Attributes:
        start, exit: Where it starts and ends.
        distance: The steps between the two, with every door open.
        locks: Each `Lock`, in the order in which they are opened.
        things: Each `Thing` that was put on the map.
        route: A walk from the start, by each key and its door in turn, to the exit, as rows.
        out_of_reach: The number of cells of ground that cannot be reached, and were left bare.
        seed: The seed that gives it again.
    """

    def __init__(self, bare: Map, request: Keywords) -> None:
        self._answer = answer = _native.Furnished(bare._native, request)
        super().__init__(answer.map())
        self.seed, self.distance, self.out_of_reach = answer.counts()
        self.start, *stops, self.exit = answer.stops()
        self.locks = [Lock(*pair) for pair in zip(stops[::2], stops[1::2], strict=True)]
        self.things = [Thing(*fields) for fields in answer.things()]
        self.route = answer.route()
        self._recipe = (bare, deepcopy(request) | {"seed": self.seed})

    def _picture(self) -> Picture:
        return self._answer.picture()

    def __reduce__(self) -> tuple[Any, ...]:
        return Furnished, self._recipe


def furnish(
    map: MapLike,
    *,
    seed: int | None = None,
    start: Cell | str | None = None,
    exit: Cell | str | None = None,
    distance: int = 0,
    locks: int = 0,
    door_width: int | None = None,
    scatter: Mapping[str, int] | None = None,
    spacing: int | Mapping[str, int] | None = None,
    from_start: Span | Mapping[str, Span] | None = None,
    in_dead_ends: str | Iterable[str] = (),
    wrap: str = "none",
    wall: Value | Iterable[Value] = (),
    cost: Mapping[Any, float] | None = None,
) -> Furnished:
    """Put a start, an exit, locks with their keys, and other things on a map. Nothing is dug.

    Args:
        map: Whatever `gridwise.grid.Map` takes.
        seed: By default a fresh one, which the level tells.
        start, exit: A cell or a mark. By default the map's own `S` and `E`, or cells far apart.
        distance: The exit is at least so many steps from the start.
        locks: So many doors bar the way to the exit, each with its key before it.
        door_width: A door may be a row of up to so many squares, as thick corridors and shores
            need. By default it is one cell.
        scatter: How many of each thing to spread, such as `{"chest": 5}`.
        spacing: The least steps between things of one name: for all, or by name.
        from_start: Their steps from the start: for all, or by name.
        in_dead_ends: The things that lie at the ends of corridors, and at the backs of rooms with
            one way in.
        wrap: The edges that meet: `"none"`, `"x"`, `"y"` or `"xy"`.
        wall, cost: What the walls are, as for `gridwise.grid.Map.costs`.

    Raises:
        gridwise.NoAnswerError: The map has no place for what was asked.
    """
    request: Keywords = {
        "seed": seed,
        "start": start,
        "exit": exit,
        "distance": distance,
        "locks": locks,
        "door_width": door_width,
        "scatter": scatter,
        "spacing": spacing,
        "from_start": from_start,
        "in_dead_ends": words(in_dead_ends),
        "wrap": wrap,
        "wall": words(wall),
        "cost": cost,
    }
    return Furnished(Map(map), request)
