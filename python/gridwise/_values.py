"""What cells hold, in the words that the engines take: those of the command line."""

import numbers
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np

Value: TypeAlias = str | float
"""What a cell holds, in its file's own terms: a character, number, `#rrggbb`, tile id or name."""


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


def meanings(means: Mapping[Value, object] | None) -> list[str]:
    """What each value of a guide stands for, as `GUIDE=VALUE`."""
    return [
        f"{drawn}={'|'.join(words(meant))}"
        for value, meant in (means or {}).items()
        for drawn in words(value)
    ]
