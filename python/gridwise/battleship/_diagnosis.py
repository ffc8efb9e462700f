"""Why no layout fits a position."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gridwise._drawable import Drawable
from gridwise._errors import NoAnswerError
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise.battleship._squares import Square

if TYPE_CHECKING:
    from gridwise.battleship._position import Position


class ImpossibleError(NoAnswerError):
    """No layout of the fleet fits.

    Attributes:
        diagnosis: What would mend the position, or `None` if a fleet was to be hidden.
    """

    __module__ = "gridwise.battleship"

    def __init__(self, reason: str, diagnosis: Diagnosis | None = None) -> None:
        super().__init__(reason)
        self.diagnosis = diagnosis


@dataclass(frozen=True)
class Change:
    """A change to one square's mark or answer, such as from `"hit"` to `"sunk 2"`.

    Attributes:
        shot: The number of the shot, from 1, or `None` for a mark of the board.
    """

    square: Square
    shot: int | None
    before: str
    after: str


@dataclass(frozen=True)
class Diagnosis(Drawable):
    """Why a position is impossible. It prints as advice, and draws the marks in doubt.

    Attributes:
        cause: `"fleet"` if it fits not even the empty board, `"marks"`, or `"unknown"` if the
            search for the wrong marks gave up.
        mends: The smallest sets of changes, any one of which makes the position possible.
        complete: Whether those are all such sets.
    """

    position: Position
    cause: str
    mends: tuple[tuple[Change, ...], ...]
    complete: bool
    _native: _native.Explanation = field(repr=False, compare=False)

    def _picture(self) -> Picture:
        return self._native.picture()

    def __str__(self) -> str:
        return self._native.text()


def diagnosis_of(position: Position, native: _native.Explanation) -> Diagnosis:
    """A diagnosis that the engine made."""
    found = json.loads(native.json())
    mends = tuple(
        tuple(
            Change(position.square(it["square"]), it.get("shot"), it["from"], it["to"])
            for it in mend
        )
        for mend in found["mends"]
    )
    return Diagnosis(position, found["cause"], mends, found["complete"], native)


def impossible(position: Position, native: _native.Explanation) -> ImpossibleError:
    """The exception for a position that no layout fits."""
    return ImpossibleError(f"no layout fits. {native.text()}", diagnosis_of(position, native))
