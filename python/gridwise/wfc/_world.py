"""Endless worlds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gridwise import _options
from gridwise._drawable import Drawable
from gridwise._native import Picture
from gridwise._native import wfc as _native
from gridwise._options import Keywords, Progress
from gridwise.grid import Cell, MapLike
from gridwise.wfc._controls import Controls
from gridwise.wfc._forms import box, normalised
from gridwise.wfc._level import Level
from gridwise.wfc._source import Source, as_source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class World(Drawable):
    """An endless map, made a chunk at a time. It draws itself as the four chunks round its origin.

    A chunk is the same whatever was asked for before, and fits its neighbours. What it or its
    source connects is one region in any box of chunks. Counts, runs, borders and joins do not
    apply, and a source's own are dropped.

    Args:
        source: A `Source`, or one sample, rule file or built-in's name.
        size: The size of a chunk, at least 8 by 8. By default the source's.
        seed: By default a fresh one.
        labels, level: As for `Source`.
        bare: As for `generate`.
        world_version: The algorithm, by default the newest. Version 1 drops connectivity.
        controls: `connect`; and `pin`, `ban` and `weight`, but only for the regions `"all"` and,
            except for weights, `"lowest"` and `"highest"`.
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
        level: int | str | None = None,
        bare: bool = False,
        world_version: int | None = None,
        budget: int | None = None,
        time_limit: float | None = None,
        **controls: Unpack[Controls],
    ) -> None:
        self.source = as_source(source, labels=labels, level=level)
        request = normalised(controls, Controls, self.source)
        request |= {"size": size, "seed": seed, "bare": bare, "budget": budget}
        # A pickle holds the request, and so stays the same world.
        self.version = _native.WORLD_VERSION if world_version is None else world_version
        request["world_version"] = self.version
        self._world = _native.World(self.source._native, request | {"time_limit": time_limit})
        self.seed, shape = self._world.seed_and_shape()
        self.size = tuple(shape[::-1])
        self._request = request | {"seed": self.seed, "size": self.size}

    def chunk(self, at: Cell) -> Level:
        """The chunk in column and row `(x, y)`. Its `origin` is its first cell in the world."""
        return Level(self._world.chunk({"chunk": box(at, at, "chunk")}), self.source, self.seed)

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
        request: Keywords = {"chunk": box(first, last, "chunk"), "threads": threads}
        cells = self._world.chunks(request, _options.progress(progress))
        return Level(cells, self.source, self.seed)

    @cached_property
    def _world(self) -> _native.World:
        return _native.World(self.source._native, self._request)

    def _picture(self) -> Picture:
        return self.chunks((-1, -1), (0, 0))._picture()

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_world"}

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size))
        return f"<World of {self.source.name} in {size} chunks, seed {self.seed}>"
