"""Who is moving."""

import os
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise.grid import Map, MapLike


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Unit:
    """Everything that may differ between two units on one map.

    Args:
        size: It covers `size` by `size` cells from its top left one; on hexagons, all within
            `size - 1` steps. It pays for the dearest cell under it.
        turn_cost: The cost of each change of direction.
        heading: The direction that it faces at the start, such as `"east"`. A first step another
            way costs a turn.
        wall_cost: What each cell that touches a wall costs more.
        wall_reach: The wall cost fades evenly over so many cells, from 1 to 8.
        alternating_diagonals: Diagonal steps are 1 and 2 long in turn, as on a tabletop.
        occupied_ends: Walls under the starts and goals count as open.
        heights: A number for each cell, as an array, a map or a file. Each step also costs the
            height that it climbs.
        labels: Those of the text or CSV file of `heights`, as for `grid.Map`.
    """

    size: int
    turn_cost: float
    heading: str | None
    wall_cost: float
    wall_reach: int
    alternating_diagonals: bool
    occupied_ends: bool
    heights: NDArray[np.float64] | None

    def __init__(
        self,
        *,
        size: int = 1,
        turn_cost: float = 0.0,
        heading: str | None = None,
        wall_cost: float = 0.0,
        wall_reach: int = 1,
        alternating_diagonals: bool = False,
        occupied_ends: bool = False,
        heights: MapLike | None = None,
        labels: str | None = None,
    ) -> None:
        if labels is not None:
            if heights is None:
                raise InputError("labels= is for the file of heights=")
            heights = Map(heights, labels=labels)
        vars(self).update(
            size=_options.integer(size, "size", 1),
            turn_cost=float(_arrays.floats(turn_cost, "turn_cost", 0)),
            heading=None if heading is None else _options.text(heading, "heading"),
            wall_cost=float(_arrays.floats(wall_cost, "wall_cost", 0)),
            wall_reach=_options.integer(wall_reach, "wall_reach", 1, 8),
            alternating_diagonals=bool(alternating_diagonals),
            occupied_ends=bool(occupied_ends),
            heights=None if heights is None else _heights(heights),
        )

    def __repr__(self) -> str:
        plain = vars(Unit())
        said = [
            f"{name}={'...' if isinstance(value, np.ndarray) else repr(value)}"
            for name, value in vars(self).items()
            if isinstance(value, np.ndarray) or value != plain[name]
        ]
        return f"Unit({', '.join(said)})"


def _heights(source: MapLike) -> NDArray[np.float64]:
    if isinstance(source, Map | str | os.PathLike):
        cells = Map(source).cells
        try:
            source = cells.astype(float)
        except ValueError as error:
            raise InputError(f"heights must be numbers: {error}") from None
    heights = _arrays.floats(source, "heights").copy()
    if np.isinf(heights).any():
        raise InputError("heights must be finite")
    heights.flags.writeable = False
    return heights
