"""The forms in which Python gives a control. Each type carries the function that normalises it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gridwise import _arrays
from gridwise._errors import InputError
from gridwise._values import Value, words
from gridwise.grid import Cell
from gridwise.wfc._source import Source


def regions(region: Any, name: str, source: Source) -> list[object]:
    """A region as words, boxes, cells and masks that together cover it."""
    if isinstance(region, str):
        return [region]
    if _is_cell(region):
        return [box(region, region, name)]
    if isinstance(region, list | set) and not _is_mask(region):
        return [part for item in region for part in regions(item, name, source)]
    if isinstance(region, tuple) and not _is_mask(region):
        if len(region) not in (0, 2):
            raise InputError(f"a box of {name} has two corners: put several cells in a list")
        return [box(region[0], region[1], name)] if region else []
    array = _arrays.array(region, f"a region of {name}", (2, 3))
    if array.dtype != bool and array.ndim == 2 and array.shape[1] == len(source.size):
        return [{"cells": _coordinates(array, name)}]
    mask = _arrays.booleans(array, f"a mask of {name}")
    return [{"mask": (mask.shape[::-1], mask.tobytes())}]


def box(first: Cell, last: Cell, name: str) -> object:
    """The cells from one corner to the other."""
    corner = _coordinates(first, name)
    return {"box": (corner, corner if last is first else _coordinates(last, name))}


def _cells(cells: Iterable[Cell], name: str, _: Source) -> list[object]:
    return [_coordinates(cell, name) for cell in cells]


def _values(values: object, *_: object) -> list[str]:
    return words(values)


def _placed(placed: object, name: str, source: Source) -> list[object]:
    named = [(region, words(values)) for region, values in _pairs(placed, name)]
    return [(part, values) for region, values in named for part in regions(region, name, source)]


def _bans(bans: Any, name: str, source: Source) -> list[object]:
    if not isinstance(bans, Mapping):
        items = bans if _is_several(bans) else [bans]
        bans = [item if _is_several(item) else ("all", item) for item in items]
    return _placed(bans, name, source)


def _weights(weights: object, name: str, source: Source) -> list[object]:
    result: list[object] = []
    for key, item in _pairs(weights, name):
        region, factors = (key, item) if isinstance(item, Mapping) else ("all", {key: item})
        for part in regions(region, name, source):
            result += [(part, words(values), factor) for values, factor in factors.items()]
    return result


def _counts(counts: object, name: str, _: Source) -> list[object]:
    if not isinstance(counts, Mapping):
        raise TypeError(f"{name} must map values to numbers, such as {{'#': 5}}, not {counts!r}")
    return [(words(values), count) for values, count in counts.items()]


Region: TypeAlias = Annotated[str | ArrayLike, regions]
"""Some cells of a level.

A cell `(x, y)` or `(x, y, z)`; a box, as a tuple of two corners, both included; a boolean mask of
the level's shape; an integer array with a cell in each row; one of `"all"`, `"border"`, `"top"`,
`"bottom"`, `"left"`, `"right"`, `"lowest"` and `"highest"`; or a list of any of these.
"""

Cells: TypeAlias = Annotated[Iterable[Cell], _cells]

Values: TypeAlias = Annotated[Value | Iterable[Value], _values]
"""A value, or any of several."""

Placed: TypeAlias = Annotated[Mapping[Any, Values] | Iterable[tuple[Region, Values]], _placed]
"""Values by region, such as `{(3, 4): "."}`. A mask cannot be a key, so pairs will do too."""

Bans: TypeAlias = Annotated[Values | Placed | Iterable[Value | tuple[Region, Values]], _bans]
"""Values for everywhere, or values by region."""

Weights: TypeAlias = Annotated[
    Mapping[Any, float | Mapping[Any, float]] | Iterable[tuple[Region, Mapping[Any, float]]],
    _weights,
]
"""Factors by value, such as `{"tree": 3}`, or such factors by region."""

Counts: TypeAlias = Annotated[Mapping[Any, int] | None, _counts]
"""Numbers by value, such as `{"door": 5}`."""


def normalised(given: Mapping[str, object], declared: type, source: Source) -> dict[str, object]:
    """Keywords as the native half takes them, each by the type that is declared for it."""
    result = {}
    for name, value in given.items():
        if name not in declared.__annotations__:
            raise TypeError(f"there is no keyword {name!r}")
        if value is not None:
            functions = getattr(declared.__annotations__[name], "__metadata__", None)
            result[name] = functions[0](value, name, source) if functions else value
    return result


def _coordinates(cells: object, name: str) -> object:
    if type(cells) is tuple and all(type(number) is int for number in cells):
        return cells  # NumPy would take longer than a small level does.
    return _arrays.integers(cells, f"a cell of {name}", low=-(2**31), high=2**31 - 1).tolist()


def _pairs(value: Any, name: str) -> list[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return list(value.items())
    pairs = list(value) if _is_several(value) else [value]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(f"{name} must be a mapping or a list of pairs, not {value!r}")
    return pairs


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_cell(value: Any) -> bool:
    is_flat = isinstance(value, Sequence) or np.ndim(value) == 1
    return is_flat and len(value) > 0 and isinstance(value[0], Real)


def _is_mask(value: Any) -> bool:
    """Whether nested lists hold booleans."""
    while isinstance(value, list | tuple) and value:
        value = value[0]
    return isinstance(value, bool | np.bool_)
