"""Maps: what `wfc` makes and `path` searches, from any file or array.

>>> from gridwise import grid
>>> level = grid.Map(["..#", ".3."])
>>> level.costs().tolist()
[[1.0, 1.0, inf], [1.0, 3.0, 1.0]]
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridwise import _arrays
from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import grid as _native
from gridwise._options import FilePath, Keywords
from gridwise._values import Value, word

__all__ = ["Cell", "Map", "MapLike", "Neighbors", "Value", "load"]

Cell: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
"""`(x, y)` from the top left, or `(x, y, z)` on a map with layers."""


def load(
    path: FilePath,
    *,
    layout: str | None = None,
    labels: str | None = None,
    level: int | str | None = None,
    tiles: FilePath | None = None,
) -> Map:
    """Read a map: text, a table, an array, a picture, or a file of Moving AI, ROS, Tiled or LDtk.

    The keywords are those of `Map`.
    """
    reading: Keywords = {"layout": layout, "labels": labels, "level": level, "tiles": tiles}
    return Map(_native.Map.load(path, reading))


class Map(Drawable):
    """A grid of values, which never changes. `np.asarray(map)` gives its `cells`.

    Args:
        source: An array or nested lists of numbers or strings, as `[y, x]` or `[z, y, x]`; a list
            of rows as strings; text of several lines; the name of a file; a Pillow image; or
            another map. For an array of pixels, see `from_image`.
        layout: The shape of the cells, if the source does not say: `"square"`, or `"hex"` or
            `"diamond"` with `-odd-rows`, `-even-rows`, `-odd-columns` or `-even-columns`.
        labels: The labels that text or a CSV file has, where they could be cells: `"none"`,
            `"rows"`, `"columns"` or `"both"`. By default they are recognised, or the doubt is told.
        level: One map of a file or text that holds several: its number from 1, its name in an
            LDtk project, or `"all"` to join them.
        tiles: The rule file or built-in that the values were generated from, which knows its
            tiles' costs, open sides and pictures.
    """

    def __init__(
        self,
        source: MapLike | _native.Map,
        *,
        layout: str | None = None,
        labels: str | None = None,
        level: int | str | None = None,
        tiles: FilePath | None = None,
    ) -> None:
        reading: Keywords = {"layout": layout, "labels": labels, "level": level, "tiles": tiles}
        self._native = _read(source, reading)

    @staticmethod
    def from_image(pixels: ArrayLike, *, layout: str | None = None) -> Map:
        """A map of colours, from RGB or RGBA `[y, x, channel]`: integers to 255, or floats to 1."""
        return Map(_colors(pixels), layout=layout)

    @property
    def size(self) -> tuple[int, ...]:
        """`(width, height)`, or `(width, height, layers)` if it has several."""
        return self.shape[::-1]

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its arrays, which is `size` backwards."""
        return tuple(self._native.shape)

    @property
    def layout(self) -> str:
        """The shape of its cells, such as `"square"` or `"hex-odd-rows"`."""
        return self._native.layout

    @property
    def origin(self) -> tuple[int, int]:
        """The cell that is `array[0, 0]`. It is `(0, 0)`, except on an infinite Tiled map."""
        return self._native.origin

    @property
    def legend(self) -> tuple[Value, ...]:
        """The values that its cells may hold. Some may not occur."""
        return tuple(self._native.legend())

    @property
    def indices(self) -> NDArray[np.uint32]:
        """A new array of each cell's index into `legend`."""
        return self._native.indices()

    @property
    def cells(self) -> NDArray[Any]:
        """A new array of each cell's value: integers, floats or strings."""
        return np.array(self.legend)[self.indices]

    def at(self, cell: Cell) -> Value:
        """What one cell holds."""
        return self._native.at(cell)

    def counts(self) -> dict[Value, int]:
        """How many cells hold each value that occurs."""
        counts: dict[Value, int] = {}
        for value, count in zip(self.legend, self._native.counts(), strict=True):
            if count:
                counts[value] = counts.get(value, 0) + count
        return counts

    def mask(self, *values: Value) -> NDArray[np.bool_]:
        """Which cells hold any of `values`. A tile's name stands for all its turns and parts."""
        chosen = [index for value in values for index in self._native.select(word(value))]
        return np.isin(self.indices, chosen)

    def costs(
        self,
        *,
        wall: Value | Iterable[Value] = (),
        cost: Mapping[Any, float] | None = None,
    ) -> NDArray[np.float64]:
        """The cost of entering each cell, with infinity for a wall.

        In text, `.` and a space cost 1, `#` is a wall and a digit is a cost. A number is a cost, or
        a wall if it is 0, negative or infinite. Tiles may declare their own. Booleans, and whole
        numbers with a 0 among them, may be ids: they are refused until `wall` says.

        Args:
            wall: A value, or several, that are walls.
            cost: The cost of each of some values. With `wall` or `cost`, values of unknown
                terrain cost 1.
        """
        return np.array(self._native.terrain({"wall": wall, "cost": cost}))[self.indices]

    def assumed(
        self,
        *,
        wall: Value | Iterable[Value] = (),
        cost: Mapping[Any, float] | None = None,
    ) -> list[str]:
        """The values that `costs` takes to cost 1 because nothing speaks of them, such as marks."""
        return self._native.assumed({"wall": wall, "cost": cost})

    def terrain(
        self,
        *,
        wall: Value | Iterable[Value] = (),
        cost: Mapping[Any, float] | None = None,
    ) -> Map:
        """The map of its `costs`, with -1 for a wall."""
        return Map(self._native.to_costs({"wall": wall, "cost": cost}))

    def neighbors(self, cell: Cell, *, wrap: str = "none", sides_only: bool = False) -> Neighbors:
        """The cells around `cell`, by direction.

        Args:
            wrap: The edges that are joined: `"none"`, `"x"`, `"y"` or `"xy"`.
            sides_only: Leave out the squares that touch only at a corner.
        """
        request: Keywords = {"at": tuple(cell), "wrap": wrap, "sides_only": sides_only}
        return Neighbors(self, request)

    def window(
        self, cell: Cell, *, radius: int = 4, wrap: str = "none", pad: Value | None = None
    ) -> Map:
        """The square of side `2 * radius + 1` around `cell`. It may be wider than the map.

        Args:
            wrap: The edges past which the map repeats: `"none"`, `"x"`, `"y"` or `"xy"`.
            pad: What lies past the other edges. By default a wall, a clear pixel or no tile.
        """
        return Map(self._native.window({"at": cell, "radius": radius, "wrap": wrap, "pad": pad}))

    def save(
        self,
        path: FilePath,
        *,
        wall: Value | Iterable[Value] = (),
        cost: Mapping[Any, float] | None = None,
    ) -> None:
        """Write it in the map format that the name's ending says, or as a picture to `.svg`.

        A `.png` has a pixel or a tile's picture for each cell, and no axes or key: for those, see
        `save_picture`. A warning tells what the format cannot hold. With `wall` or `cost`, as for
        `costs`, the file holds that terrain, and a Tiled map or an LDtk project keeps all else.
        """
        if os.fspath(path).lower().endswith(".svg"):
            return self.save_picture(path)
        self._native.save(path, {"wall": wall, "cost": cost})

    def save_picture(self, path: FilePath) -> None:
        """Write the picture that a notebook shows to a `.png` or `.svg` file."""
        super().save(path)

    def _picture(self) -> Picture:
        return self._native.picture()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InputError("a map's cells are always copied")
        return np.asarray(self.cells, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Map):
            return NotImplemented
        alike = (self.layout, self.origin) == (other.layout, other.origin)
        return alike and np.array_equal(self.cells, other.cells)

    def __hash__(self) -> int:
        return hash((self.shape, self.layout, self.origin))

    def __str__(self) -> str:
        return self._native.text().removesuffix("\n")

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size))
        return f"<{type(self).__name__} {size} {self.layout}>"


MapLike: TypeAlias = Map | FilePath | ArrayLike
"""Whatever `Map` takes."""


class Neighbors(Drawable, Mapping[str, tuple[int, ...]]):
    """The cells around one cell, by their directions, such as `"north"`."""

    def __init__(self, level: Map, request: Keywords) -> None:
        self._level, self._request = level, request
        self._around = dict(level._native.neighbors(request).around())

    def _picture(self) -> Picture:
        return self._level._native.neighbors(self._request).picture()

    def __getitem__(self, direction: str) -> tuple[int, ...]:
        return self._around[direction]

    def __iter__(self) -> Iterator[str]:
        return iter(self._around)

    def __len__(self) -> int:
        return len(self._around)

    def __repr__(self) -> str:
        return repr(self._around)


def _colors(pixels: object) -> _native.Map:
    colors = _arrays.pixels(pixels, "pixels").view(">u4")[..., 0]
    return _native.Map.from_colors(colors.astype(np.uint32))


def _read(source: object, reading: Keywords) -> _native.Map:
    if isinstance(source, str) and "\n" in source:
        return _native.Map.from_text(_unindented(source), reading)
    if isinstance(source, str | os.PathLike):
        return _native.Map.load(source, reading)
    for keyword in ("labels", "level"):
        if reading[keyword] is not None:
            raise InputError(f"{keyword}= is for a map that is read from text or from a file")
    if _is_ragged_text(source):
        return _native.Map.from_text(json.dumps(source, ensure_ascii=False), reading)
    return _cells(source).read_as(reading)


def _unindented(text: str) -> str:
    """A block in triple quotes, without the indentation of the code around it."""
    *lines, last = text.split("\n")
    rows = lines if last.isspace() else [*lines, last]
    margin = min((len(row) - len(row.lstrip(" ")) for row in rows if row.strip()), default=0)
    is_block = not lines[0] or (last.isspace() and len(last) <= margin)
    return "\n".join(row[margin:] for row in rows) if is_block else text


def _is_ragged_text(source: object) -> bool:
    if not isinstance(source, list | tuple) or not all(isinstance(row, str) for row in source):
        return False
    return len(set(map(len, source))) > 1


def _cells(source: object) -> _native.Map:
    if isinstance(source, Map):
        return source._native
    if isinstance(source, _native.Map):
        return source
    if _arrays.is_pillow_image(source):
        return _colors(source)
    cells = _arrays.array(source, "the map")
    if cells.dtype.kind in "iu":
        # A map's numbers are floats, in which larger ones would merge with their neighbours.
        cells = _arrays.integers(cells, "the map", low=-(2**53), high=2**53)
    if cells.dtype.kind not in "SUT":
        return _native.Map.from_numbers(_arrays.floats(cells, "the map", (2, 3)))
    rows = (np.char.decode(cells) if cells.dtype.kind == "S" else cells).tolist()
    if cells.ndim == 1:
        rows = [list(row) for row in rows]
    cells = _arrays.array(rows, "the map", (2, 3))
    legend, indices = np.unique(cells, return_inverse=True)
    return _native.Map.from_words(indices.reshape(cells.shape).astype(np.int64), legend.tolist())
