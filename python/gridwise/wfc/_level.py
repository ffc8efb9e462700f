"""What generating gives: a level, or the proof that there is none."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise._errors import InputError, NoAnswerError
from gridwise._native import Picture
from gridwise._native import grid as _native_grid
from gridwise._native import wfc as _native
from gridwise._options import FilePath, Keywords
from gridwise.grid import Map, Value
from gridwise.wfc._source import Source


class UnsolvableError(NoAnswerError):
    """It is proved that no level obeys the rules and the controls.

    Attributes:
        cell: Where the contradiction is, or `None` for a `World`.
    """

    __module__ = "gridwise.wfc"

    def __init__(self, reason: str, cell: Sequence[int] | None = None) -> None:
        super().__init__(reason)
        self.cell = None if cell is None else tuple(cell)


@dataclass(frozen=True)
class Stats:
    """What a search did. `work` is in the units of `budget`: visits to a cell."""

    choices: int
    repairs: int
    restarts: int
    work: int
    seconds: float


class Level(Map):
    """A generated map, in its source's own values. `generate` and `World` make them.

    Attributes:
        source: The rules that it obeys.
        seed: The seed that gives it again.
        stats: What the search did, or `None` for a part of a `World`.
    """

    def __init__(
        self,
        cells: _native_grid.Map,
        source: Source,
        seed: int,
        stats: Stats | None = None,
        recipe: tuple[Keywords, Sequence[_native_grid.Map | None]] | None = None,
    ) -> None:
        super().__init__(cells)
        self.source, self.seed, self.stats, self._recipe = source, seed, stats, recipe

    def to_image(self) -> NDArray[np.uint8]:
        """The pixels of its `.png`, as `[y, x, channel]`: RGB, or RGBA if any is not opaque.

        From a picture, that is a pixel for each cell. Tiles give their own pictures.
        """
        pixels = _native.level_pixels(self._native)
        return pixels if (pixels[..., 3] < 255).any() else pixels[..., :3].copy()

    def save(
        self,
        path: FilePath,
        *,
        wall: Value | Iterable[Value] = (),
        cost: Mapping[Any, float] | None = None,
    ) -> None:
        """Write it as `Map.save` does, or write a film of its collapse to a `.gif`."""
        if not os.fspath(path).lower().endswith(".gif"):
            super().save(path, wall=wall, cost=cost)
        elif self._recipe:
            _native.film(self.source._native, *self._recipe, path)
        else:
            raise InputError("a GIF shows one collapse, and a chunk is made of many")

    def _picture(self) -> Picture:
        return _native.level_picture(self._native, self.source.name, self.seed)

    def __repr__(self) -> str:
        return f"<Level {'x'.join(map(str, self.size))} of {self.source.name}, seed {self.seed}>"
