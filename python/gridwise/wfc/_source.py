"""Rules: learned from samples, or read from a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise import _arrays
from gridwise._drawable import Drawable, View
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import wfc as _native
from gridwise._native.wfc import Source as NativeSource
from gridwise._options import Keywords
from gridwise._values import Value, words
from gridwise.grid import Map, MapLike

BUILT_INS: Mapping[str, str] = MappingProxyType(dict(_native.built_ins()))
"""The sources that need no file, each with what it makes."""

_MOST_DRAWN = 48


class Source(Drawable):
    """The rules that levels obey. Make one to generate many levels from, or to look at the rules.

    From a sample, every N by N window becomes a pattern, and each window of a level is one of
    those. Below, a tile is a pattern or a tile of a rule file, and is known by its index.

    A Tiled map gives a style instead: its kinds of ground, how they lie, and its objects, which its
    picture shows. Its tiles are then those of its terrain. Any of `pattern`, `symmetry`,
    `wrap_input` and `gap` chooses patterns.

    A source pickles with its samples. A rule file is read again from its absolute path.

    Args:
        sources: One or more samples; or a built-in's name, a `.toml` rule file, a Tiled tileset or
            an XML tileset. A sample is whatever `gridwise.grid.Map` takes, or a picture: a Pillow
            image, or an array `[y, x, channel]` with 3 or 4 channels, of integers to 255 or
            floats to 1. So wrap cubes that are 3 or 4 wide in a `Map`.
        pattern: The side of a pattern. With 1, only which values touch is learned. By default 3,
            or 2 for a Tiled map.
        symmetry: How many turned and mirrored variants count, from 1 to 8; 2 only mirrors. By
            default 8, 1 for a Tiled map, or 2 for an LDtk level.
        wrap_input: The axes on which a sample wraps: `"none"`, `"x"`, `"y"` or `"xy"`. By default
            both, or none for a Tiled map.
        gap: A value, or several, that only separate the drawings in a sample.
        subset: The subset or Wang set of a tileset to use.
        layout: The shape of a sample's cells, if it does not say, such as `"hex-odd-rows"`.
        labels, level: How to read samples from text or files, as for `gridwise.grid.Map`.

    Attributes:
        name: The built-in or the files, for titles.
    """

    def __init__(
        self,
        *sources: MapLike,
        pattern: int | None = None,
        symmetry: int | None = None,
        wrap_input: str | None = None,
        gap: Value | Iterable[Value] = (),
        subset: str | None = None,
        layout: str | None = None,
        labels: str | None = None,
        level: int | str | None = None,
    ) -> None:
        if not sources:
            raise TypeError("give a sample, a rule file or a built-in's name")
        reading: Keywords = {"layout": layout, "labels": labels, "level": level}
        self._options = reading | {
            "pattern": pattern,
            "symmetry": symmetry,
            "wrap_input": wrap_input,
            "gap": words(gap),
            "subset": subset,
        }
        paths = [path_of(source) for source in sources]
        self.name = ", ".join(path.name if path else "sample" for path in paths)
        self._origin: Path | list[Map]
        if len(paths) == 1 and paths[0] and not is_sample_to_read(paths[0], subset):
            self._origin = paths[0].absolute() if paths[0].suffix else paths[0]
        else:
            self._origin = [read_sample(source, **reading) for source in sources]
        self._native = self._load()

    @property
    def size(self) -> tuple[int, ...]:
        """The size of a level when none is given."""
        return tuple(self._native.shape()[::-1])

    @property
    def layout(self) -> str:
        """The shape of its cells, such as `"square"` or `"hex-odd-rows"`."""
        return self._native.template().layout

    @property
    def patterns(self) -> NDArray[Any]:
        """The values of each tile, as `[tile, y, x]`. The tiles of a rule file are 1 by 1."""
        return np.array(self._native.template().legend())[self._native.patterns()]

    @property
    def weights(self) -> NDArray[np.float64]:
        """How often each tile is chosen."""
        return self._native.weights()

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the sides on which tiles meet, such as `"north"`."""
        return tuple(self._native.sides())

    @property
    def dead_ends(self) -> list[tuple[int, str]]:
        """Each tile that can only appear near a border, with a side on which nothing fits."""
        sides = self.sides
        return [(tile, sides[side]) for tile, side in self._native.dead_ends()]

    def allowed(self, side: str) -> NDArray[np.bool_]:
        """A matrix in which `[a, b]` says whether tile `b` may lie on that side of tile `a`."""
        if side not in self.sides:
            raise InputError(f"side is one of {', '.join(self.sides)}, not {side!r}")
        return self._native.allowed(self.sides.index(side))

    def select(self, *tiles: Value) -> list[int]:
        """The indices of the tiles with these names or tags. Patterns have only their indices."""
        return self._native.select(words(tiles))

    def show(self, *tiles: Value) -> View:
        """A picture of the tiles that `select` gives, each with its neighbours on every side."""
        return View(partial(self._picture, words(tiles)))

    @cached_property
    def _native(self) -> NativeSource:
        """Pickles leave it out."""
        return self._load()

    def _load(self) -> NativeSource:
        if isinstance(self._origin, Path):
            return NativeSource.load(self._origin, self._options)
        return NativeSource.learn([sample._native for sample in self._origin], self._options)

    def _picture(self, tiles: Iterable[str] = ()) -> Picture:
        return self._native.picture(self.name, list(tiles), _MOST_DRAWN)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_native"}

    def __repr__(self) -> str:
        return f"<Source {self.name}: {self._native.caption()}>"


def as_source(source: Source | MapLike, **options: Any) -> Source:
    """The source itself, or one made from it with those of the options that are not `None`."""
    given = {name: value for name, value in options.items() if value is not None}
    if not isinstance(source, Source):
        return Source(source, **given)
    if given:
        raise TypeError(f"{', '.join(given)} cannot change a Source: give it to Source()")
    return source


def read_sample(sample: Any, **reading: Any) -> Map:
    """A sample, or a map to fill, as a map. Unlike `Map`, it takes an array's channels for such."""
    if not isinstance(sample, Map | str | os.PathLike) and not _arrays.is_pillow_image(sample):
        sample = _arrays.array(sample, "the sample")
        if sample.ndim == 3 and sample.shape[2] in (3, 4) and sample.dtype.kind in "iuf":
            sample = Map.from_image(sample)
    return Map(sample, **reading)


def path_of(source: object) -> Path | None:
    """The file or built-in that a source names, unless it is the content itself."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        return Path(source)
    return None


def is_sample_to_read(source: object, subset: str | None) -> bool:
    """Whether a source is a sample that is still text or a file, and so may have labels."""
    path = path_of(source)
    return _native.is_sample(path, {"subset": subset}) if path else isinstance(source, str)
