"""Keywords that mean the same in every module."""

import operator
import os
import secrets
from collections.abc import Callable, Mapping, Sequence, Set
from typing import SupportsIndex, TypeAlias

from gridwise._errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

Keywords: TypeAlias = dict[str, object]
"""A request of the application layer, which checks it. What is `None` takes its default."""

Progress: TypeAlias = Callable[[int, int], object]
"""Told after each item how many are done, and how many there are."""


def integer(value: SupportsIndex, name: str, low: int = 0, high: int = 2**32 - 1) -> int:
    """`value` as an `int` from `low` to `high`. NumPy's integers are taken too."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not low <= number <= high:
        raise InputError(f"{name} must be from {low} to {high}, not {number}")
    return number


def optional(
    value: SupportsIndex | None, name: str, low: int = 0, high: int = 2**32 - 1
) -> int | None:
    """Like `integer`, for a keyword that may be `None`."""
    return None if value is None else integer(value, name, low, high)


def text(value: object, name: str) -> str:
    """`value`, which must be a string."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    return value


def progress(value: Progress | None) -> Progress | None:
    """`value`, which must be a function or `None`."""
    if value is not None and not callable(value):
        raise TypeError(f"progress must be a function of (done, total), not {value!r}")
    return value


def seed(value: SupportsIndex | None) -> int:
    """The seed that was given, or a fresh one that is short enough to type again."""
    return secrets.randbits(32) if value is None else integer(value, "seed", high=2**64 - 1)


def threads(value: SupportsIndex | None) -> int:
    """The number of threads. `None` gives 0, which the engines read as one for each core."""
    return 0 if value is None else integer(value, "threads", 1, 1024)


def size(value: Sequence[int], name: str = "size", *, layers: bool = False) -> tuple[int, ...]:
    """`(width, height)`, or also `(width, height, layers)` if `layers` allows it."""
    wanted = "(width, height)" + (" or (width, height, layers)" if layers else "")
    if isinstance(value, str | Set | Mapping) or not hasattr(value, "__len__"):
        raise TypeError(f"{name} must be {wanted}, not {value!r}")
    if not 2 <= len(value) <= 2 + layers:
        raise InputError(f"{name} must be {wanted}, not {value!r}")
    return tuple(integer(side, f"each side of {name}", 1) for side in value)
