"""What the attacker knows."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridwise import _arrays, _options
from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise._options import FilePath
from gridwise.battleship._diagnosis import Change, Diagnosis, ImpossibleError
from gridwise.battleship._rules import RuleChanges, Rules, native_rules
from gridwise.battleship._squares import Shot, ShotLike, Square, read_shot, shot_word

if TYPE_CHECKING:
    from typing_extensions import Unpack

Board: TypeAlias = "Position | FilePath | ArrayLike | None"
Shots: TypeAlias = FilePath | Iterable[ShotLike]

_SYMBOLS = ".-+#"
_ROW = re.compile(r"[-.+#\s]*")
_SHOT = re.compile(r"\s*[a-z]\d+\s+[a-z]+(\s+\d+)?\s*", re.IGNORECASE)


class Position(Drawable):
    """All that the attacker knows: the rules, a board of marks, and the shots since, in order.

    It never changes: `after`, `undone` and `fixed` give new ones. It prints as a board, and
    `np.asarray(position)` gives its `marks`.

    Args:
        board: Rows of `.` unknown, `-` miss, `+` hit on a ship afloat and `#` sunk, as text, a list
            or a file; an array `[y, x]` of those characters or of `Mark`s; or another position.
            Its shape gives the size. By default it is empty.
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
        earlier: list[str] = []
        if isinstance(board, Position):
            rules, earlier, board = rules or board.rules, board._native.shots(), board._native.board
        said, (log, later) = native_rules(rules, changes), _read_shots(shots)
        if earlier and log:
            log, later = None, _native.Position(said, None, log).shots()
        self._native = _native.Position(said, _read_board(board), log).after(earlier + later)

    @cached_property
    def rules(self) -> Rules:
        """The rules of the game."""
        size, fleet, touching, sinkings, named = self._native.rules()
        return Rules(size=size, fleet=fleet, touching=touching, sinkings=sinkings, named_hits=named)

    @property
    def shots(self) -> tuple[Shot, ...]:
        """The shots since the board, in order."""
        return tuple(map(read_shot, self._native.shots()))

    @property
    def marks(self) -> NDArray[np.int8]:
        """A new array of each square's `Mark`. Hits show as sunk once their ship is known."""
        return np.array([list(map(_SYMBOLS.index, row)) for row in str(self).split()], np.int8)

    @property
    def is_over(self) -> bool:
        """Whether every square of the fleet is hit."""
        return self._native.is_over()

    def after(self, *shots: ShotLike) -> Position:
        """The position after more shots, such as `"E5 miss"`. It may be impossible."""
        return wrap(self._native.after([shot_word(shot) for shot in shots]))

    def undone(self) -> Position:
        """The position before the last shot."""
        if not self.shots:
            raise InputError("there is no shot to undo")
        return self._with_shots(self.shots[:-1])

    def fixed(self, shot: ShotLike) -> Position:
        """The position with another answer to one of its shots."""
        (fix,) = Position(shots=[shot], rules=self.rules).shots
        if all(old.square != fix.square for old in self.shots):
            raise InputError(f"{fix.square} was not fired at")
        return self._with_shots(fix if old.square == fix.square else old for old in self.shots)

    def diagnose(
        self, *, budget: int | None = None, time_limit: float | None = None
    ) -> Diagnosis | None:
        """Why no layout fits, or `None` if one does. This is far quicker than counting them.

        Raises:
            gridwise.GaveUpError: A limit was reached before it was known whether one fits.
        """
        limits = _options.limits(budget, time_limit)
        return None if self._native.is_possible(*limits) else self._explain(*limits)

    def save_shots(self, path: FilePath) -> None:
        """Write the shots as a log, which `shots=` and the command read, rules included."""
        self._native.save_shots(path)
        if set(self._native.board or "") - set(".\n"):
            warnings.warn(f"{path}: a shot log does not hold the board before it", stacklevel=2)

    def _explain(self, budget: int | None, time_limit: float | None) -> Diagnosis:
        cause, found, complete, text = self._native.diagnose(budget, time_limit)
        mends = tuple(
            tuple(Change(Square.of(square), shot, old, new) for square, shot, old, new in mend)
            for mend in found
        )
        return Diagnosis(self, cause, mends, complete, text.rstrip())

    def _impossible(self, budget: int | None, time_limit: float | None) -> ImpossibleError:
        diagnosis = self._explain(budget, time_limit)
        return ImpossibleError(f"no layout fits. {diagnosis}", diagnosis)

    def _with_shots(self, shots: Iterable[ShotLike]) -> Position:
        return Position(self._native.board, shots=shots, rules=self.rules)

    def _picture(self) -> Picture:
        count = len(self._native.shots())
        return self._native.picture(f"{count} shot{'s' * (count != 1)}" if count else "Board", [])

    def _key(self) -> tuple[Rules, str, tuple[str, ...]]:
        board = self._native.board or ""
        return self.rules, board if board.strip(".\n") else "", tuple(self._native.shots())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InputError("a position's marks are always copied")
        return np.asarray(self.marks, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        again = partial(Position, shots=self._native.shots(), rules=self.rules)
        return again, (self._native.board,)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return self._native.marks().rstrip()

    def __repr__(self) -> str:
        return f"<Position of {self.rules}, {len(self._native.shots())} shots>"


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
    for y, row in enumerate(rows):
        if not row or row.strip(_SYMBOLS):
            raise InputError(f"board[{y}] is {row!r}, but must be of the marks {_SYMBOLS}")
    return "\n".join(rows)


def _read_shots(shots: Shots) -> tuple[str | Path | None, list[str]]:
    """A log as its text or its file, or else single shots."""
    if isinstance(shots, Shot) or (isinstance(shots, str) and _SHOT.fullmatch(shots)):
        return None, [shot_word(shots)]
    if isinstance(shots, str) and ("\n" in shots or not shots):
        return shots, []
    if isinstance(shots, str | os.PathLike):
        return Path(shots), []
    if isinstance(shots, Mapping) or not isinstance(shots, Iterable):
        raise TypeError(f"shots must be a list of shots, a shot log or its file, not {shots!r}")
    return None, [shot_word(shot) for shot in shots]
