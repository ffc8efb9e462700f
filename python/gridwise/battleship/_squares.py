"""Squares, shots and marks."""

from __future__ import annotations

import enum
from typing import NamedTuple, TypeAlias

from gridwise._native import battleship as _native
from gridwise.grid import Cell

SquareLike: TypeAlias = str | Cell
ShotLike: TypeAlias = "str | Shot | tuple[SquareLike, str]"

_USUAL = _native.Position.read({}, None, None)


class Square(NamedTuple):
    """A cell `(x, y)` that prints as its name: `(6, 1)` is `B7`.

    One that comes from a position with other axes prints as its name on those.
    """

    x: int
    y: int

    @staticmethod
    def of(square: SquareLike) -> Square:
        """The square of a name such as `"B7"`, or of `(x, y)`. See also `Position.square`."""
        return named(_USUAL.locate(square))

    def __repr__(self) -> str:
        return f"{chr(ord('A') + self.y)}{self.x + 1}"


class _Labelled(Square):
    name: str

    def __repr__(self) -> str:
        return self.name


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


def named(place: tuple[int, int, str | None]) -> Square:
    """A square as the engine gives it."""
    x, y, name = place
    if name is None:
        return Square(x, y)
    square = _Labelled(x, y)
    square.name = name
    return square


def shot_word(position: _native.Position, shot: ShotLike) -> str:
    """A shot as the engine reads it."""
    if isinstance(shot, str):
        return shot
    if not isinstance(shot, tuple | list) or len(shot) < 2 or not isinstance(shot[1], str):
        raise TypeError(f"a shot is text such as 'E5 miss', or (square, answer), not {shot!r}")
    answer = shot[1] if len(shot) == 2 else " ".join(str(it) for it in shot[1:] if it is not None)
    return f"{named(position.locate(shot[0]))} {answer}"


def told(shot: tuple[tuple[int, int, str | None], str, int | None]) -> Shot:
    """A shot as the engine gives it."""
    return Shot(named(shot[0]), *shot[1:])
