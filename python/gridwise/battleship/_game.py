"""Hidden fleets to fire at."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gridwise._drawable import Drawable
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise._options import Keywords
from gridwise.battleship._memory import Beliefs, believed, rule_changes
from gridwise.battleship._position import Position, wrap
from gridwise.battleship._rules import RuleChanges, Rules, empty_position
from gridwise.battleship._ships import Ships, ship_words
from gridwise.battleship._squares import Shot, Square, SquareLike, named, told

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
        layouts: How they are placed: by default `"uniform"`, or else `"edges"`, `"clustered"`,
            `"people"` or `"hard"`.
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
            "ships": ship_words(empty, ships),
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
        rules: As for `Rules`, whose other keywords it takes too.
        shooter: The computer's strength: one of `SHOOTERS`, by default `"champion"`.
        ships: Your fleet, as for `Game`. By default it is placed at random.
        layouts, spacing, weight, memory, seen: What the computer believes, as for `odds`. Under the
            classic rules `layouts` is by default `"people"`. If you gave `ships`, the memory learns
            them when the game is over.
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
        **beliefs: Unpack[Beliefs],
    ) -> None:
        empty = empty_position(rules, rule_changes(beliefs))
        request: Keywords = {
            "ships": ship_words(empty, ships),
            "shooter": shooter,
            "seed": seed,
        }
        belief, memory = believed(empty, beliefs)
        self._memory = memory if request["ships"] else None
        self._native, self.shooter, self.seed = _native.Duel.start(empty, request | belief)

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
        self._remember()
        return told(shot), told(reply) if reply else None

    @property
    def shots_due(self) -> int:
        """The shots of your next turn: in Salvo, one for each of your ships afloat."""
        return self._native.shots_due()

    def fire_salvo(self, squares: Iterable[SquareLike]) -> tuple[list[Shot], list[Shot]]:
        """Play a round of `shots_due` squares: your shots, and the computer's."""
        shots, replies = self._native.fire_salvo(list(squares))
        self._remember()
        return list(map(told, shots)), list(map(told, replies))

    def _remember(self) -> None:
        if self._memory and self.winner:
            self._memory.learn(self.ships)

    def _picture(self) -> Picture:
        return self._native.picture()

    def __repr__(self) -> str:
        played = (
            f"{len(self.position.shots)} {'shots' if self.position.rules.salvo > 1 else 'rounds'}"
        )
        state = f"won by the {self.winner}" if self.winner else played
        return f"<Duel against {self.shooter}, {state}>"


def _squares(game: _native.Game) -> tuple[tuple[Square, ...], ...]:
    return tuple(tuple(map(named, ship)) for ship in game.ships())
