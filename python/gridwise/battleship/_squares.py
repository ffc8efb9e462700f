"""Squares, shots and marks."""

from __future__ import annotations

import enum
from typing import NamedTuple, TypeAlias

from gridwise import _options
from gridwise._native import battleship as _native
from gridwise.grid import Cell

SquareLike: TypeAlias = str | Cell
ShotLike: TypeAlias = "str | Shot | tuple[SquareLike, str]"

_LAST = 25


class Square(NamedTuple):
    """A cell `(x, y)` that prints as its name: `(6, 1)` is `B7`."""

    x: int
    y: int

    @staticmethod
    def of(square: SquareLike) -> Square:
        """The square of a name such as `"B7"`, or of `(x, y)`."""
        if isinstance(square, str):
            return Square(*_native.locate(square))
        if not hasattr(square, "__len__") or len(square) != 2:
            raise TypeError(f"a square is a name such as 'B7', or (x, y), not {square!r}")
        x, y = square
        return Square(_options.integer(x, "x", high=_LAST), _options.integer(y, "y", high=_LAST))

    def __repr__(self) -> str:
        return f"{chr(ord('A') + self.y)}{self.x + 1}"


class Shot(NamedTuple):
    """A shot and what the defender said. It prints as a line of a shot log: `E7 sunk 2`."""

    square: Square
    answer: str
    """`"miss"`, `"hit"` or `"sunk"`."""
    length: int | None = None
    """The length of the ship, if it was told."""

    def __repr__(self) -> str:
        return " ".join(str(part) for part in self if part is not None)


class Mark(enum.IntEnum):
    """What a square of a board shows. In text they are `.`, `-`, `+` and `#`."""

    UNKNOWN = 0
    MISS = 1
    HIT = 2
    SUNK = 3


def square_word(square: SquareLike) -> str:
    """A square as the engine reads it."""
    return str(Square.of(square))


def shot_word(shot: ShotLike) -> str:
    """A shot as the engine reads it."""
    if isinstance(shot, str):
        return shot
    if not isinstance(shot, tuple | list) or len(shot) < 2 or not isinstance(shot[1], str):
        raise TypeError(f"a shot is text such as 'E5 miss', or (square, answer), not {shot!r}")
    return " ".join([square_word(shot[0]), *(str(part) for part in shot[1:] if part is not None)])


def read_shot(line: str) -> Shot:
    """A shot as the engine wrote it."""
    square, answer, *length = line.split()
    return Shot(Square.of(square), answer, *map(int, length))
