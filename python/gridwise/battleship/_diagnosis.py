"""Why no layout fits a position."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gridwise._drawable import Drawable
from gridwise._errors import NoAnswerError
from gridwise._native import Picture
from gridwise.battleship._squares import Square

if TYPE_CHECKING:
    from gridwise.battleship._position import Position

_MOST_FRAMED = 12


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
    _text: str = field(repr=False)

    def _picture(self) -> Picture:
        doubt = [str(change.square) for mend in self.mends[:_MOST_FRAMED] for change in mend]
        return self.position._native.picture("No layout fits", doubt)

    def __str__(self) -> str:
        return self._text
