"""Who is moving."""

import os

import numpy as np
from numpy.typing import NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise.grid import Map, MapLike


class Unit:
    """Everything that may differ between two units on one map.

    Args:
        size: It covers `size` by `size` cells from its top left one; on hexagons, all within
            `size - 1` steps. It pays for the dearest cell under it.
        turn_cost: The cost of each change of direction.
        occupied_ends: Walls under the starts and goals count as open.
        heights: A number for each cell, as an array, a map or a file. Each step also costs the
            height that it climbs.
    """

    def __init__(
        self,
        *,
        size: int = 1,
        turn_cost: float = 0.0,
        occupied_ends: bool = False,
        heights: MapLike | None = None,
    ) -> None:
        self.size = _options.integer(size, "size", 1)
        self.turn_cost = float(_arrays.floats(turn_cost, "turn_cost", 0))
        self.occupied_ends = bool(occupied_ends)
        self.heights = None if heights is None else _heights(heights)

    def __repr__(self) -> str:
        climbs = "" if self.heights is None else ", heights=..."
        return (
            f"Unit(size={self.size}, turn_cost={self.turn_cost}, "
            f"occupied_ends={self.occupied_ends}{climbs})"
        )


def _heights(source: MapLike) -> NDArray[np.float64]:
    if isinstance(source, Map | str | os.PathLike):
        try:
            source = Map(source).cells.astype(float)
        except ValueError as error:
            raise InputError(f"heights must be numbers: {error}") from None
    heights = _arrays.floats(source, "heights").copy()
    if np.isinf(heights).any():
        raise InputError("heights must be finite")
    heights.flags.writeable = False
    return heights
