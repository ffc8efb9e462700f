"""Fleets that are hard to find."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gridwise._drawable import Drawable
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise._options import Keywords
from gridwise.battleship._rules import RuleChanges, Rules, empty_position
from gridwise.battleship._ships import Ships, ship_words

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Rating:
    """The mean shots that a shooter needs for a fleet, and `usual`ly, with standard errors."""

    mean: float
    standard_error: float | None
    usual: float
    usual_error: float | None


@dataclass(frozen=True, eq=False)
class Hiding(Drawable):
    """A fleet, and each shooter's `Rating` by name. It draws the fleet.

    Attributes:
        ships: Each ship by its ends, as `Game` and `Duel` take them.
    """

    ships: tuple[str, ...]
    shooters: dict[str, Rating]
    seed: int
    _native: _native.Hiding = field(repr=False)

    def _picture(self) -> Picture:
        return self._native.picture()


def hide(
    rules: Rules | str | None = None,
    *,
    ships: Ships | None = None,
    games: int | None = None,
    seed: int | None = None,
    **changes: Unpack[RuleChanges],
) -> Hiding:
    """Draw a fleet that good shooters are slow to find, and rate it.

    Args:
        rules, changes: As for `Rules`.
        ships: A fleet to rate instead, as for `Game`.
        games: The games for each shooter of the rating, by default 50.
        seed: By default a fresh one, which the result tells.

    Raises:
        ImpossibleError: The fleet does not fit on the board.
    """
    empty = empty_position(rules, changes)
    request: Keywords = {"ships": ship_words(empty, ships), "games": games, "seed": seed}
    native = _native.Hiding.of(empty, request)
    found = json.loads(native.json())
    shooters = {it.pop("name"): Rating(**it) for it in found["shooters"]}
    return Hiding(tuple(found["ships"]), shooters, found["seed"], native)
