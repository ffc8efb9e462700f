"""Hidden fleets to fire at."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from gridwise import _options
from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise.battleship._position import Position, wrap
from gridwise.battleship._rules import RuleChanges, Rules, native_rules
from gridwise.battleship._squares import Shot, Square, SquareLike, read_shot, square_word

if TYPE_CHECKING:
    from typing_extensions import Unpack

Ships: TypeAlias = str | Iterable[str | Sequence[SquareLike]]


class Game(Drawable):
    """A hidden fleet that answers shots. It draws its board, with the ships once it is over.

    Args:
        rules, changes: As for `Rules`.
        ships: Each ship by its ends, such as `["A1-A5", "C1-F1"]`, or as its squares in order.
            By default they are placed at random.
        layouts: How they are placed: `"uniform"`, or tending to the `"edges"`, or `"clustered"`.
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
        layouts: str = "uniform",
        seed: int | None = None,
        **changes: Unpack[RuleChanges],
    ) -> None:
        said = native_rules(rules, changes)
        self.seed: int | None = None
        if ships is None:
            self.seed = _options.seed(seed)
            self._native = _native.Game.random(said, _options.text(layouts, "layouts"), self.seed)
        else:
            self._native = _native.Game(said, _ship_words(ships))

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
        return self.position.is_over

    def fire(self, square: SquareLike) -> Shot:
        """Fire at a square that has not been fired at, and hear the answer."""
        return read_shot(self._native.fire(square_word(square)))

    def _picture(self) -> Picture:
        return self._native.picture(self.is_over)

    def __reduce__(self) -> tuple[Any, ...]:
        again = partial(Game, self.position.rules, ships=self._native.ships())
        return again, (), (self.seed, self.position.shots)

    def __setstate__(self, state: tuple[int | None, tuple[Shot, ...]]) -> None:
        self.seed, shots = state
        for shot in shots:
            self.fire(shot.square)

    def __repr__(self) -> str:
        return f"<Game of {self.position.rules}, {len(self.position.shots)} shots>"


class Duel(Drawable):
    """A game against the computer, in which you fire first. It draws both boards.

    The same seed and shots give the same game as `gridwise battleship play`.

    Args:
        rules, changes: As for `Rules`.
        shooter: The computer's strength: one of `SHOOTERS`.
        ships: Your fleet, as for `Game`. By default it is placed at random.
        seed: By default a fresh one.

    Attributes:
        shooter, seed: What it was made with.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        shooter: str = "champion",
        ships: Ships | None = None,
        seed: int | None = None,
        **changes: Unpack[RuleChanges],
    ) -> None:
        said = native_rules(rules, changes)
        self.shooter, self.seed = shooter, _options.seed(seed)
        self._placed = None if ships is None else _ship_words(ships)
        yours = None if self._placed is None else _native.Game(said, self._placed)
        self._native = _native.Duel(said, shooter, yours, self.seed)

    @property
    def position(self) -> Position:
        """What you know of the computer's fleet. Give it to `odds` or `advise` for a hint."""
        return wrap(self._native.theirs().position())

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
        shot, reply = self._native.fire(square_word(square))
        return read_shot(shot), read_shot(reply) if reply else None

    def _picture(self) -> Picture:
        return self._native.picture()

    def __reduce__(self) -> tuple[Any, ...]:
        again = partial(Duel, shooter=self.shooter, ships=self._placed, seed=self.seed)
        return again, (self.position.rules,), self.position.shots

    def __setstate__(self, shots: tuple[Shot, ...]) -> None:
        for shot in shots:
            self.fire(shot.square)

    def __repr__(self) -> str:
        state = f"won by the {self.winner}" if self.winner else f"{len(self.position.shots)} rounds"
        return f"<Duel against {self.shooter}, {state}>"


def _ship_words(ships: Ships) -> list[str]:
    return ships.split(",") if isinstance(ships, str) else [_ship_word(ship) for ship in ships]


def _ship_word(ship: str | Sequence[SquareLike]) -> str:
    if isinstance(ship, str):
        return ship
    squares = [Square.of(square) for square in ship]
    if not squares:
        raise InputError("a ship has no squares")
    first, last = min(squares), max(squares)
    line = {Square(x, y) for x in range(first.x, last.x + 1) for y in range(first.y, last.y + 1)}
    if len(squares) > 2 and set(squares) != line:
        raise InputError(f"the squares {squares} are not a ship")
    return f"{first}-{last}"


def _squares(game: _native.Game) -> tuple[tuple[Square, ...], ...]:
    return tuple(tuple(Square(x, y) for x, y in ship) for ship in game.squares())
