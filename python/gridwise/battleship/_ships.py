"""Fleets as arguments."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from gridwise._errors import InputError
from gridwise._native import battleship as _native
from gridwise.battleship._squares import Square, SquareLike, named

Ships: TypeAlias = str | Iterable[str | Sequence[SquareLike]]


def ship_words(empty: _native.Position, ships: Ships | None) -> str | None:
    """The fleet as a request spells it."""
    if ships is None or isinstance(ships, str):
        return ships
    return ",".join(_ship_word(empty, ship) for ship in ships)


def _ship_word(empty: _native.Position, ship: str | Sequence[SquareLike]) -> str:
    if isinstance(ship, str):
        return ship
    squares = [named(empty.locate(square)) for square in ship]
    if not squares:
        raise InputError("a ship has no squares")
    first, last = min(squares), max(squares)
    line = {Square(x, y) for x in range(first.x, last.x + 1) for y in range(first.y, last.y + 1)}
    if len(squares) > 2 and set(squares) != line:
        raise InputError(f"the squares {squares} are not a ship")
    return f"{first}-{last}"
