"""Endless worlds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gridwise import _options
from gridwise._drawable import Drawable
from gridwise._native import Picture
from gridwise._native import wfc as _native
from gridwise._options import Progress
from gridwise.grid import Cell, MapLike
from gridwise.wfc._level import Level
from gridwise.wfc._request import Canvas, Placed, Request, Values, Weights
from gridwise.wfc._source import Source, as_source


class World(Drawable):
    """An endless map, made a chunk at a time. It draws itself as the four chunks round its origin.

    A chunk is the same whatever was asked for before, and fits its neighbours. Counts, runs,
    borders and connectivity do not apply, and a source's own are dropped.

    Args:
        source: A `Source`, or one sample, rule file or built-in's name.
        size: The size of a chunk, at least 8 by 8. By default the source's.
        seed: By default a fresh one.
        labels: As for `Source`.
        pin, ban, weight, bare: As for `generate`, but only for the regions `"all"` and, except for
            weights, `"lowest"` and `"highest"`.
        budget, time_limit: When to give up on the wrapped chunk that the world starts from.

    Attributes:
        source, size, seed: What it was made from.
        version: That of the algorithm. While it and the rules stay the same, so does every chunk.

    Raises:
        UnsolvableError: The rules cannot fill a chunk of this size that wraps.
        gridwise.GaveUpError: A limit was reached.
    """

    version: int = _native.WORLD_VERSION

    def __init__(
        self,
        source: Source | MapLike,
        size: Sequence[int] | None = None,
        *,
        seed: int | None = None,
        labels: str | None = None,
        pin: Placed = (),
        ban: Values | Placed = (),
        weight: Weights = (),
        bare: bool = False,
        budget: int | None = None,
        time_limit: float | None = None,
    ) -> None:
        self.source = as_source(source, labels=labels)
        self.size = self.source.size if size is None else _options.size(size, layers=True)
        self.seed = _options.seed(seed)
        canvas = Canvas(self.size)
        self._request = Request(
            size=canvas.size_word,
            pin=canvas.placed(pin, "pin"),
            ban=canvas.bans(ban),
            weight=canvas.weights(weight),
            bare=bool(bare),
        )
        self._budget, time_limit = _options.limits(budget, time_limit)
        self._world = self._start(time_limit)

    def chunk(self, at: Cell) -> Level:
        """The chunk in column and row `(x, y)`. Its `origin` is its first cell in the world."""
        return self.chunks(at, at)

    def chunks(
        self,
        first: Cell,
        last: Cell,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Level:
        """The chunks from one corner to the other, both included, as one level.

        Args:
            threads: By default one for each core. The level does not depend on it.
            progress: Called after each chunk, with the number done and the number in all.
        """
        workers, progress = _options.threads(threads), _options.progress(progress)
        return Level(self._world.chunks(first, last, workers, progress), self.source, self.seed)

    @cached_property
    def _world(self) -> _native.World:
        return self._start(None)

    def _start(self, time_limit: float | None) -> _native.World:
        return _native.World(
            self.source._native, self._request, self.seed, self._budget, time_limit
        )

    def _picture(self) -> Picture:
        return self.chunks((-1, -1), (0, 0))._picture()

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_world"}

    def __repr__(self) -> str:
        return f"<World of {self.source.name} in {self._request.size} chunks, seed {self.seed}>"
