"""What the attacker knows."""

from __future__ import annotations

import copyreg
import os
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridwise import _arrays
from gridwise._drawable import Drawable
from gridwise._errors import InputError, warn
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise._options import FilePath
from gridwise.battleship._diagnosis import Diagnosis, diagnosis_of
from gridwise.battleship._rules import RuleChanges, Rules, rule_keywords
from gridwise.battleship._squares import Shot, ShotLike, Square, SquareLike, named, shot_word, told

if TYPE_CHECKING:
    from typing_extensions import Unpack

Board: TypeAlias = "Position | FilePath | ArrayLike | None"
Shots: TypeAlias = FilePath | Iterable[ShotLike]

_SYMBOLS = ".-+#"
_ROW = re.compile(r"[-.+#\s]*|[XOxo]*\.[.XOxo]*")
_LABEL = re.compile(r"\s*[^\WXOxo]")
_SHOT = re.compile(r"\s*([^\W\d]\d+|\d+[^\W\d])\s[\w\s]+")


class Position(Drawable):
    """All that the attacker knows: the rules, a board of marks, and the shots since, in order.

    It never changes: `after`, `undone` and `fixed` give new ones. It prints as a board, and
    `np.asarray(position)` gives its `marks`.

    Args:
        board: Rows of `.` unknown, `-` miss, `+` hit on a ship afloat and `#` sunk, as text, a list
            or a file; an array `[y, x]` of those characters or of `Mark`s; or another position.
            Its shape gives the size, and its labels the axes.
            By default it is empty.
        shots: A shot log, as text or a file, or a list such as `["E5 miss", "E7 sunk 2"]`. An item
            may also be a `Shot`, or a pair such as `((4, 4), "miss")`.
        rules, changes: As for `Rules`. By default those that a shot log names, or the classic.
    """

    _native: _native.Position

    def __init__(
        self,
        board: Board = None,
        *,
        shots: Shots = (),
        rules: Rules | str | None = None,
        **changes: Unpack[RuleChanges],
    ) -> None:
        said, (log, later) = rule_keywords(rules, changes), _read_shots(shots)
        if isinstance(board, Position):
            self._native = board._native.resume(said, log)
        else:
            self._native = _native.Position.read(said, _read_board(board), log)
        if later:
            self._native = self._native.after([shot_word(self._native, shot) for shot in later])

    @cached_property
    def rules(self) -> Rules:
        """The rules of the game."""
        return Rules.__new__(Rules)._take(self._native)

    @property
    def shots(self) -> tuple[Shot, ...]:
        """The shots since the board, in order."""
        return tuple(map(told, self._native.shots()))

    @property
    def marks(self) -> NDArray[np.int8]:
        """A new array of each square's `Mark`. Hits show as sunk once their ship is known."""
        return (
            np.frombuffer(self._native.marks(), np.int8)
            .reshape(self._native.rules()[0][::-1])
            .copy()
        )

    @property
    def is_over(self) -> bool:
        """Whether every square of the fleet is hit."""
        return self._native.is_over()

    def square(self, square: SquareLike) -> Square:
        """The square of a name on this position's axes, or of `(x, y)`."""
        return named(self._native.locate(square))

    def after(self, *shots: ShotLike) -> Position:
        """The position after more shots, such as `"E5 miss"`. It may be impossible."""
        return wrap(self._native.after([shot_word(self._native, shot) for shot in shots]))

    def undone(self) -> Position:
        """The position before the last shot."""
        return wrap(self._native.undone())

    def fixed(self, shot: ShotLike) -> Position:
        """The position with another answer to one of its shots."""
        return wrap(self._native.fixed(shot_word(self._native, shot)))

    def diagnose(
        self, *, budget: int | None = None, time_limit: float | None = None
    ) -> Diagnosis | None:
        """Why no layout fits, or `None` if one does. This is far quicker than counting them.

        Raises:
            gridwise.GaveUpError: A limit was reached before it was known whether one fits.
        """
        found = self._native.diagnose({"budget": budget, "time_limit": time_limit})
        return None if found is None else diagnosis_of(self, found)

    def save_shots(self, path: FilePath) -> None:
        """Write the shots as a log, which `shots=` and the command read, rules included."""
        if not self._native.save_shots(path):
            warn(f"{path}: a shot log does not hold the board before it")

    def _picture(self) -> Picture:
        count = len(self._native.shots())
        return self._native.picture(f"{count} shot{'s' * (count != 1)}" if count else "Board")

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InputError("a position's marks are always copied")
        return np.asarray(self.marks, dtype)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __str__(self) -> str:
        return self._native.text().rstrip()

    def __repr__(self) -> str:
        return f"<Position of {self.rules}, {len(self._native.shots())} shots>"


def _reduce(native: object) -> tuple[Any, ...]:
    return _native.load, (_native.save(native),)


for _name in "Position", "Explanation", "Odds", "Game", "Duel", "Standings", "Hiding", "Memory":
    copyreg.pickle(getattr(_native, _name), _reduce)


def wrap(native: _native.Position) -> Position:
    """A position that the engine made."""
    position = Position.__new__(Position)
    position._native = native
    return position


def as_position(
    board: Board, shots: Shots, rules: Rules | str | None, changes: RuleChanges
) -> Position:
    """The position that the arguments give, which is `board` itself if they add nothing."""
    is_unchanged = isinstance(shots, tuple) and not shots and rules is None and not changes
    if isinstance(board, Position) and is_unchanged:
        return board
    return Position(board, shots=shots, rules=rules, **changes)


def _read_board(board: object) -> str | Path | None:
    """A board as its text, or as its file."""
    if board is None or (isinstance(board, str) and ("\n" in board or _ROW.fullmatch(board))):
        return board
    if isinstance(board, str | os.PathLike):
        return Path(board)
    marks = _arrays.array(board, "board")
    if marks.dtype.kind not in "SUT":
        codes = _arrays.integers(marks, "board", 2, low=0, high=len(_SYMBOLS) - 1)
        return "\n".join("".join(_SYMBOLS[code] for code in row) for row in codes.tolist())
    text = np.char.decode(marks) if marks.dtype.kind == "S" else marks
    rows = ["".join(row) for row in _arrays.array(text, "board", (1, 2)).tolist()]
    # The reader of text would take such a row for a title or a blank line, and drop it.
    is_labelled = len(rows) > 1 and all(_LABEL.match(row) for row in rows[1:])
    for y, row in enumerate(rows):
        if not is_labelled and (not row.strip() or row.strip(_SYMBOLS + "XOxo ")):
            raise InputError(f"board[{y}] is {row!r}, but must be of the marks {_SYMBOLS}XO")
    return "\n".join(rows)


def _read_shots(shots: Shots) -> tuple[str | Path | None, list[ShotLike]]:
    """A log as its text or its file, or else single shots."""
    if isinstance(shots, Shot):
        return None, [shots]
    if isinstance(shots, str) and ("\n" in shots or not shots or _SHOT.fullmatch(shots)):
        return shots, []
    if isinstance(shots, str | os.PathLike):
        return Path(shots), []
    if isinstance(shots, Mapping) or not isinstance(shots, Iterable):
        raise TypeError(f"shots must be a list of shots, a shot log or its file, not {shots!r}")
    return None, list(shots)
