"""From the keywords that control a level to the words that the engine takes."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise._native import grid as _native_grid
from gridwise._values import Value, words

Region: TypeAlias = str | ArrayLike
"""Some cells of a level.

A cell `(x, y)` or `(x, y, z)`; a box, as a tuple of two corners, both included; a boolean mask of
the level's shape; an integer array with a cell in each row; one of `"all"`, `"border"`, `"top"`,
`"bottom"`, `"left"`, `"right"`, `"lowest"` and `"highest"`; or a list of any of these.
"""

Values: TypeAlias = Value | Iterable[Value]

Placed: TypeAlias = Mapping[Any, Values] | Iterable[tuple[Region, Values]]
"""Values by region. A mask cannot be a key, so pairs will do too."""

Weights: TypeAlias = (
    Mapping[Any, float | Mapping[Any, float]] | Iterable[tuple[Region, Mapping[Any, float]]]
)
"""Factors by value, or such factors by region."""


@dataclass(frozen=True)
class Request:
    """What to generate, as the native half takes it."""

    size: str | None = None
    wrap: str = "none"
    pin: list[tuple[str, list[str]]] = field(default_factory=list)
    ban: list[tuple[str, list[str]]] = field(default_factory=list)
    weight: list[tuple[str, list[str], float]] = field(default_factory=list)
    keep: list[tuple[str, str]] = field(default_factory=list)
    at_least: list[tuple[list[str], int]] = field(default_factory=list)
    at_most: list[tuple[list[str], int]] = field(default_factory=list)
    longest_run: list[tuple[list[str], int]] = field(default_factory=list)
    ground: bool = False
    connect: list[str] = field(default_factory=list)
    join: list[str] = field(default_factory=list)
    through: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    fill: _native_grid.Map | None = None
    hole: list[str] = field(default_factory=list)
    erase: list[str] = field(default_factory=list)
    bare: bool = False
    memory_limit: int | None = None


@dataclass(frozen=True)
class Canvas:
    """The place of the level to be, against which regions are read."""

    size: tuple[int, ...]
    origin: tuple[int, int] = (0, 0)

    @property
    def size_word(self) -> str:
        """The size as the command line writes it."""
        return "x".join(map(str, self.size))

    def placed(self, placed: Placed, name: str) -> list[tuple[str, list[str]]]:
        """Each region of `pin` or `ban`, with its values."""
        named = [(region, _some(values, name)) for region, values in _pairs(placed, name)]
        return [(box, values) for region, values in named for box in self.regions(region, name)]

    def bans(self, ban: Any) -> list[tuple[str, list[str]]]:
        """As `placed`, and values without a region are banned everywhere."""
        if isinstance(ban, Mapping):
            return self.placed(ban, "ban")
        items = list(ban) if _is_several(ban) else [ban]
        return self.placed([item if _is_several(item) else ("all", item) for item in items], "ban")

    def kept(self, keep: Placed) -> list[tuple[str, str]]:
        """Each region of `keep`, with its one value."""
        placed = self.placed(keep, "keep")
        if any(len(values) > 1 for _, values in placed):
            raise InputError("a kept cell holds one value: use pin to allow several")
        return [(box, values[0]) for box, values in placed]

    def weights(self, weight: Weights) -> list[tuple[str, list[str], float]]:
        """Each region of `weight`, with values and their factor."""
        result = []
        for key, item in _pairs(weight, "weight"):
            region, factors = (key, item) if isinstance(item, Mapping) else ("all", {key: item})
            boxes = list(self.regions(region, "weight"))
            for values, factor in factors.items():
                named, checked = _some(values, "weight"), _factor(factor)
                result += [(box, named, checked) for box in boxes]
        return result

    def regions(self, region: Any, name: str) -> Iterator[str]:
        """A region as names and boxes that together cover it."""
        if isinstance(region, str):
            yield region
        elif isinstance(region, list | set) and not _is_cell(region) and not _is_mask(region):
            for part in region:
                yield from self.regions(part, name)
        elif _is_cell(region):
            yield cell_word(region, name)
        elif isinstance(region, tuple) and not _is_mask(region):
            if len(region) not in (0, 2):
                raise InputError(f"a box of {name} has two corners: put several cells in a list")
            if region:
                yield ":".join(cell_word(corner, name) for corner in region)
        else:
            cells = _arrays.array(region, f"a region of {name}", (2, 3))
            if cells.dtype != bool and cells.ndim == 2 and cells.shape[1] == len(self.size):
                yield from (cell_word(cell, name) for cell in cells)
            else:
                yield from self._runs(_arrays.booleans(cells, f"a mask of {name}"), name)

    def _runs(self, mask: NDArray[np.bool_], name: str) -> Iterator[str]:
        _arrays.check_shape(mask, f"a mask of {name}", self.size[::-1])
        layers = mask.reshape(-1, *mask.shape[-2:]).astype(np.int8)
        steps = np.diff(layers, prepend=0, append=0)
        left, top = self.origin
        starts, ends = np.argwhere(steps == 1).tolist(), np.nonzero(steps == -1)[2].tolist()
        for (z, y, x), end in zip(starts, ends, strict=True):
            yield f"{left + x},{top + y},{z}:{left + end - 1},{top + y},{z}"


def cell_word(cell: Any, name: str) -> str:
    """A cell as the command line writes it."""
    point = _arrays.integers(cell, f"a cell of {name}", low=-(2**31), high=2**31 - 1)
    if point.shape not in ((2,), (3,)):
        raise InputError(f"a cell of {name} is (x, y) or (x, y, z), not {cell!r}")
    return ",".join(map(str, point.tolist()))


def counts(limits: Mapping[Any, int] | None, name: str) -> list[tuple[list[str], int]]:
    """Each limit of `at_least`, `at_most` or `longest_run`, after its values."""
    if not isinstance(limits, Mapping | None):
        raise TypeError(f"{name} must map values to numbers, such as {{'#': 5}}, not {limits!r}")
    items = (limits or {}).items()
    return [(_some(values, name), _options.integer(limit, name)) for values, limit in items]


def _pairs(value: Any, name: str) -> list[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return list(value.items())
    pairs = list(value) if _is_several(value) else [value]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(f"{name} must be a mapping or a list of pairs, not {value!r}")
    return pairs


def _some(values: object, name: str) -> list[str]:
    if named := words(values):
        return named
    raise InputError(f"{name} names no value")


def _factor(factor: Any) -> float:
    if not isinstance(factor, numbers.Real):
        raise TypeError(f"a weight must be a number, not {factor!r}")
    if not 0 <= float(factor) < math.inf:
        raise InputError(f"a weight must be 0 or more, and finite, not {factor}")
    return float(factor)


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_cell(value: Any) -> bool:
    is_flat = isinstance(value, Sequence) or np.ndim(value) == 1
    return is_flat and len(value) > 0 and isinstance(value[0], numbers.Real)


def _is_mask(value: Any) -> bool:
    """Whether nested lists hold booleans."""
    while isinstance(value, list | tuple) and value:
        value = value[0]
    return isinstance(value, bool | np.bool_)
