"""What a map is like to walk in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from gridwise._drawable import Drawable
from gridwise._native import Picture
from gridwise._native import level as _native
from gridwise._options import Keywords
from gridwise._values import Value, words
from gridwise.grid import Map, MapLike


@dataclass(frozen=True)
class Room:
    """An open place, at least three cells wide.

    Attributes:
        center: A cell in its middle, far from its walls.
        corners: The top left and the bottom right corner of the box around it.
        cells: The number of its cells.
        joins: The number of joins that it is part of. With one, it is a dead end.
    """

    center: tuple[int, ...]
    corners: tuple[tuple[int, ...], tuple[int, ...]]
    cells: int
    joins: int


@dataclass(frozen=True)
class Join:
    """A passage that touches several rooms, or an opening between two.

    Attributes:
        rooms: The indices of the rooms.
        at: A cell about its middle.
        cells: The number of cells in the passage. An opening has none.
    """

    rooms: tuple[int, ...]
    at: tuple[int, ...]
    cells: int


@dataclass(frozen=True)
class Farthest:
    """The two cells with the longest shortest way between them.

    Attributes:
        ends: The cells.
        steps: The length of that way.
        exact: Whether it is proved that no two are farther apart.
    """

    ends: tuple[tuple[int, ...], tuple[int, ...]]
    steps: int
    exact: bool


class Structure(Drawable):
    """What `inspect` found. It prints and draws as the map, with all of this marked.

    Attributes:
        regions: The number of cells in each connected part of the ground, the largest first.
        rooms: Each `Room`, in reading order.
        joins: Each `Join` between rooms.
        labels: For each cell, the index of its room, or -1.
        loops: The number of obstacles that one can walk round, pillars apart.
        chokepoints: The cells where one wall would split the ground, as rows.
        dead_ends: The cells with one way out, as rows.
        farthest: The `Farthest` cells, or `None` if there is no ground.
        route: A shortest way between those, as rows.
    """

    def __init__(self, map: Map, request: Keywords) -> None:
        self._recipe = (map, request)
        self._native = found = _native.Inspected(map._native, request)
        self.regions, self.loops = found.counts()
        self.rooms = [Room(*fields) for fields in found.rooms()]
        self.joins = [Join(*fields) for fields in found.joins()]
        self.labels = found.labels()
        self.chokepoints, self.dead_ends, self.route = found.cells()
        pair = found.farthest()
        self.farthest = None if pair is None else Farthest(*pair)

    def _picture(self) -> Picture:
        return self._native.picture(True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Structure, self._recipe

    def __str__(self) -> str:
        return (self._native.picture(False).text() or "").removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Structure: {self._native.verdict()}>"


def inspect(
    map: MapLike,
    *,
    pillar: int = 4,
    wrap: str = "none",
    wall: Value | Iterable[Value] = (),
    cost: Mapping[Any, float] | None = None,
) -> Structure:
    """Find a map's rooms and how they join, its chokepoints, loops, dead ends and farthest cells.

    Args:
        map: Whatever `gridwise.grid.Map` takes.
        pillar: An obstacle of at most so many cells, in open ground, makes no loop and divides no
            room.
        wrap: The edges that meet: `"none"`, `"x"`, `"y"` or `"xy"`.
        wall, cost: What the walls are, as for `gridwise.grid.Map.costs`.
    """
    return Structure(Map(map), {"pillar": pillar, "wrap": wrap, "wall": words(wall), "cost": cost})
