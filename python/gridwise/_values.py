"""What cells hold, in the words that the engines take: those of the command line."""

import numbers
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

Value: TypeAlias = str | float
"""What a cell holds, in its file's own terms: a character, number, `#rrggbb`, tile id or name."""

Rules: TypeAlias = tuple[list[str], list[tuple[str, float]]]
"""The values that are walls, and those that have a cost."""


def word(value: object) -> str:
    """One value as a word."""
    if isinstance(value, str):
        return value
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real | np.bool_):
        return repr(float(value)).removesuffix(".0")
    raise TypeError(f"a value is a string or a number, not {value!r}")


def words(values: object) -> list[str]:
    """One value, or several, as words."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        return [word(value) for value in values]
    return [word(values)]


def terrain_rules(wall: object, cost: Mapping[Any, float] | None) -> Rules:
    """The keywords `wall` and `cost`, as the engines take them."""
    if not isinstance(cost, Mapping | None):
        raise TypeError(f"cost must map values to costs, such as {{'~': 5}}, not {cost!r}")
    prices: list[tuple[str, float]] = []
    for value, price in (cost or {}).items():
        if not isinstance(price, numbers.Real):
            raise TypeError(f"the cost of {value!r} must be a number, not {price!r}")
        prices.append((word(value), float(price)))
    return words(wall), prices
