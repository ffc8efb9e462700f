"""Hidden fleets to fire at."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise._options import Keywords
from gridwise.battleship._position import Position, wrap
from gridwise.battleship._rules import RuleChanges, Rules, empty_position
from gridwise.battleship._squares import Shot, Square, SquareLike, named, told

if TYPE_CHECKING:
    from typing_extensions import Unpack

Ships: TypeAlias = str | Iterable[str | Sequence[SquareLike]]


class _Changing(Drawable):
    """Even a shallow copy of it goes its own way."""

    def __copy__(self) -> Any:
        return copy.deepcopy(self)


class Game(_Changing):
    """A hidden fleet that answers shots. It draws its board, with the ships once it is over.

    Args:
        rules, changes: As for `Rules`.
        ships: Each ship by its ends, such as `["A1-A5", "C1-F1"]`, or as its squares in order.
            By default they are placed at random.
        layouts: How they are placed: by default `"uniform"`, or else `"edges"` or `"clustered"`.
        seed: For placing them. By default a fresh one.

    Attributes:
        seed: The seed that placed the ships, or `None` if they were given.

    Raises:
        ImpossibleError: The fleet does not fit on the board.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        ships: Ships | None = None,
        layouts: str | None = None,
        seed: int | None = None,
        **changes: Unpack[RuleChanges],
    ) -> None:
        empty = empty_position(rules, changes)
        request: Keywords = {
            "ships": _ship_words(empty, ships),
            "layouts": layouts,
            "seed": seed,
        }
        self._native, self.seed = _native.Game.hide(empty, request)

    @property
    def position(self) -> Position:
        """What the attacker knows now. There is no way from it to the ships."""
        return wrap(self._native.position())

    @property
    def ships(self) -> tuple[tuple[Square, ...], ...]:
        """The squares of each ship."""
        return _squares(self._native)

    @property
    def is_over(self) -> bool:
        """Whether the fleet is sunk."""
        return self._native.position().is_over()

    def fire(self, square: SquareLike) -> Shot:
        """Fire at a square that has not been fired at, and hear the answer."""
        return told(self._native.fire(square))

    def _picture(self) -> Picture:
        return self._native.picture()

    def __repr__(self) -> str:
        return f"<Game of {self.position.rules}, {len(self.position.shots)} shots>"


class Duel(_Changing):
    """A game against the computer, in which you fire first. It draws both boards.

    The same seed and shots give the same game as `gridwise battleship play`.

    Args:
        rules, changes: As for `Rules`.
        shooter: The computer's strength: one of `SHOOTERS`, by default `"champion"`.
        ships: Your fleet, as for `Game`. By default it is placed at random.
        seed: By default a fresh one.

    Attributes:
        shooter, seed: What it was made with.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        shooter: str | None = None,
        ships: Ships | None = None,
        seed: int | None = None,
        **changes: Unpack[RuleChanges],
    ) -> None:
        empty = empty_position(rules, changes)
        request: Keywords = {
            "ships": _ship_words(empty, ships),
            "shooter": shooter,
            "seed": seed,
        }
        self._native, self.shooter, self.seed = _native.Duel.start(empty, request)

    @property
    def position(self) -> Position:
        """What you know of the computer's fleet. Give it to `odds` or `advise` for a hint."""
        return wrap(self._native.theirs())

    @property
    def computer(self) -> Position:
        """What the computer knows of your fleet."""
        return wrap(self._native.yours().position())

    @property
    def ships(self) -> tuple[tuple[Square, ...], ...]:
        """The squares of each of your ships."""
        return _squares(self._native.yours())

    @property
    def winner(self) -> str | None:
        """`"player"` or `"computer"`, once a fleet is sunk."""
        return self._native.winner()

    def fire(self, square: SquareLike) -> tuple[Shot, Shot | None]:
        """Play a round: your shot, and the computer's reply unless yours won."""
        shot, reply = self._native.fire(square)
        return told(shot), told(reply) if reply else None

    def _picture(self) -> Picture:
        return self._native.picture()

    def __repr__(self) -> str:
        state = f"won by the {self.winner}" if self.winner else f"{len(self.position.shots)} rounds"
        return f"<Duel against {self.shooter}, {state}>"


def _ship_words(empty: _native.Position, ships: Ships | None) -> str | None:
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


def _squares(game: _native.Game) -> tuple[tuple[Square, ...], ...]:
    return tuple(tuple(map(named, ship)) for ship in game.ships())
