"""Drawing the plan of a level."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from gridwise._native import Picture
from gridwise._native import grid as _native_grid
from gridwise._native import level as _native
from gridwise._native.wfc import level_picture
from gridwise._options import Keywords
from gridwise._values import Value, meanings
from gridwise.grid import Map, MapLike
from gridwise.wfc._source import Source, as_source

Span: TypeAlias = int | tuple[int | None, int | None]
"""One whole number, or the least and the most. `None` leaves an end open."""


class Sketch(Map):
    """A new level. Unless it is dressed, `#` is a wall, `.` is ground and `+` is a door.

    Attributes:
        plan: The same level, bare.
        kind: What was drawn, such as `"rooms"`.
        seed: The seed that gives it again.
        share: How much of the plan is ground, from 0 to 1.
    """

    def __init__(
        self, cells: _native_grid.Map, plan: Map, kind: str, seed: int, share: float
    ) -> None:
        super().__init__(cells)
        self.plan, self.kind, self.seed, self.share = plan, kind, seed, share

    def _picture(self) -> Picture:
        return level_picture(self._native, self.kind, self.seed)

    def __repr__(self) -> str:
        return f"<Sketch {'x'.join(map(str, self.size))} of {self.kind}, seed {self.seed}>"


def sketch(
    kind: str,
    size: Sequence[int] | None = None,
    *,
    seed: int | None = None,
    rooms: int | None = None,
    room_size: Span | None = None,
    loops: int | None = None,
    dead_ends: int | None = None,
    share: float | None = None,
    scale: int | None = None,
    thickness: int | None = None,
    dress: Source | MapLike | None = None,
    means: Mapping[Value, Value | Iterable[Value]] | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
) -> Sketch:
    """Draw a level whose ground is connected and walled in, as `gridwise level sketch` does.

    A number that is given is met exactly. What is left out suits the size.

    Args:
        kind: `"rooms"`, `"caves"`, `"maze"` or `"islands"`.
        size: `(width, height)`. By default `(60, 36)`.
        seed: By default a fresh one, which the sketch tells.
        rooms: Of rooms: how many.
        room_size: Of rooms: the cells along a side of each.
        loops: Of rooms and a maze: the ways that lead round.
        dead_ends: Of rooms and a maze: the corridors that lead nowhere.
        share: Of caves and islands: about how much is ground, from 0 to 1.
        scale: Of caves and islands: about how many cells across a chamber or an island is.
        thickness: The width of corridors, tunnels and bridges.
        dress: Draw it in the tiles of this source, as `gridwise.wfc.generate` takes it.
        means: The source's values that `"wall"` and `"ground"` stand for.
        budget, time_limit: When to give up dressing it.

    Raises:
        gridwise.NoAnswerError: It cannot be met, such as 50 rooms on 20x20.
    """
    request: Keywords = {
        "kind": kind,
        "size": size,
        "seed": seed,
        "rooms": rooms,
        "room_size": room_size,
        "loops": loops,
        "dead_ends": dead_ends,
        "share": share,
        "scale": scale,
        "thickness": thickness,
        "means": meanings(means),
        "budget": budget,
        "time_limit": time_limit,
    }
    source = None if dress is None else as_source(dress)._native
    cells, plan, its_seed, its_share = _native.sketch(request, source)
    return Sketch(cells, Map(plan), kind, its_seed, its_share)
