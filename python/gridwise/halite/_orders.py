"""What a player tells its ships to do."""

from __future__ import annotations

import enum
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError


class Move(enum.IntEnum):
    """What one ship does in a turn. The numbers are those of a dataset's labels."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3
    STAY = 4
    BUILD = 5

    @property
    def offset(self) -> tuple[int, int]:
        """What it adds to `(x, y)`, before wrapping. North is `(0, -1)`."""
        return ((0, -1), (1, 0), (0, 1), (-1, 0), (0, 0), (0, 0))[self]


Moves: TypeAlias = Mapping[int, int | str] | Sequence[int | str] | NDArray[np.integer[Any]]
"""A move for some ships by their ids, or one for each ship by ascending id, as windows come.

A move is a `Move`, its number, its name such as `"north"`, or the protocol's letter such as `"n"`.
"""


@dataclass(frozen=True)
class Orders:
    """One player's turn.

    Attributes:
        moves: What its ships do; see `Moves`. A ship that has none stays and mines.
        spawn: Whether it buys a ship.
    """

    moves: Moves = field(default_factory=dict)
    spawn: bool = False


Encoded: TypeAlias = tuple[list[tuple[int, int]], bool]

_WORDS = {move.name.lower(): move for move in Move} | dict(zip("neswoc", Move))


def encode(given: Orders | Moves, ships: Sequence[int]) -> Encoded:
    """The orders of the player whose ships have these ids, as the engine takes them."""
    moves, spawn = (given.moves, given.spawn) if isinstance(given, Orders) else (given, False)
    if not isinstance(spawn, bool | np.bool_):
        raise TypeError(f"spawn must be True or False, not {spawn!r}")
    if not isinstance(moves, Mapping):
        moves = _by_ship(moves, ships)
    pairs = [(_options.integer(ship, "a ship's id"), int(move(it))) for ship, it in moves.items()]
    return pairs, bool(spawn)


def decode(encoded: Encoded) -> Orders:
    pairs, spawn = encoded
    return Orders({ship: Move(number) for ship, number in pairs}, spawn)


def move(value: object) -> Move:
    """A move from any of its spellings."""
    if isinstance(value, str):
        if value.lower() in _WORDS:
            return _WORDS[value.lower()]
    elif isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"a move is a Move, an integer or a name, not {value!r}")
    elif 0 <= int(value) < len(Move):
        return Move(int(value))
    choices = ", ".join(f"{known.name.lower()} {known.value}" for known in Move)
    raise InputError(f"there is no move {value!r}: choose from {choices}")


def _by_ship(moves: object, ships: Sequence[int]) -> dict[int, Any]:
    if hasattr(moves, "__array__"):
        moves = _arrays.array(moves, "moves", 1).tolist()
    if not isinstance(moves, list | tuple):
        raise TypeError(
            f"orders are an Orders, a dict of moves by ship or a list of moves, not {moves!r}"
        )
    if len(moves) != len(ships):
        raise InputError(f"there are {len(moves)} moves for {len(ships)} ships")
    return dict(zip(ships, moves))
