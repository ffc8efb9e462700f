"""Where the ships are, and where to fire."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gridwise import _options
from gridwise._drawable import Drawable, View
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise._options import Keywords
from gridwise.battleship._diagnosis import impossible
from gridwise.battleship._memory import Beliefs, believed, rule_changes
from gridwise.battleship._position import Board, Position, Shots, as_position
from gridwise.battleship._rules import Rules
from gridwise.battleship._squares import Square, SquareLike, named

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False, repr=False)
class Odds(Drawable):
    """How many layouts cover each square. It draws itself, and prints, as a heat map.

    Arrays are `[y, x]`, and new on each use. Counts are int64 or, if their sum is too large for
    that, Python's integers. `np.asarray(odds)` gives the `chances`, or density's `cells`.

    Attributes:
        position: What was known.
        method: `"exact"`, `"sample"` or `"density"`.
        layouts: All that fit, or the trials of a sample, or `None` for density. Ships of equal
            length are not told apart. Exact odds that are `weighted` are in 10^12 parts instead.
        best: Every tied likeliest square that has not been fired at.
        sampling, seed: How a sample was drawn, or `None`.
        seconds: The time in the engine.
    """

    position: Position
    method: str
    layouts: int | None
    best: tuple[Square, ...]
    sampling: str | None
    seed: int | None
    seconds: float
    _native: _native.Odds

    @property
    def weighted(self) -> bool:
        """Whether a belief made some layouts likelier than others."""
        return self._native.is_weighted()

    @property
    def cells(self) -> NDArray[Any]:
        """The layouts that cover each square or, for density, the windows over it."""
        return self._array(self._native.cells())

    @property
    def ships(self) -> dict[int, NDArray[Any]]:
        """For each length of ship, its part of `cells`."""
        return {length: self._array(counts) for length, counts in self._native.ships()}

    @property
    def chances(self) -> NDArray[np.float64]:
        """The chance of a ship on each square. Density has none."""
        return self._native.chances()

    @property
    def standard_errors(self) -> NDArray[np.float64] | None:
        """The standard error of each chance, if they were sampled."""
        errors = self._native.standard_errors()
        return None if errors is None else np.reshape(errors, self._shape)

    def chance(self, square: SquareLike) -> float:
        """The chance of a ship on one square."""
        at, (width, height) = self.position.square(square), self.position.rules.size
        if at.x >= width or at.y >= height:
            raise InputError(f"{at} is off the {width}x{height} board")
        return float(self.chances[at.y, at.x])

    def show(self, *, ship: int) -> View:
        """The heat map of the ships of one length."""
        length = _options.integer(ship, "ship")
        if length not in self.position.rules.fleet:
            raise InputError(f"the fleet has no ship of length {length}")
        return View(partial(self._native.picture, length, None))

    @property
    def _shape(self) -> tuple[int, ...]:
        return self.position.rules.size[::-1]

    def _array(self, counts: list[int]) -> NDArray[Any]:
        return np.array(counts, np.int64 if sum(counts) < 2**63 else object).reshape(self._shape)

    def _picture(self) -> Picture:
        return self._native.picture(None, None)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InputError("odds are always copied")
        return np.asarray(self.cells if self.layouts is None else self.chances, dtype)

    def __str__(self) -> str:
        return (self._picture().text() or "").rstrip()

    def __repr__(self) -> str:
        layouts = "" if self.layouts is None else f", {self.layouts:,} layouts"
        layouts = ", weighted" if self.weighted else layouts
        best = " ".join(map(str, self.best[:12])) + " ..." * (len(self.best) > 12)
        return f"<Odds {self.method}{layouts}, best {best or 'none'}>"


def odds(
    board: Board = None,
    *,
    shots: Shots = (),
    rules: Rules | str | None = None,
    method: str | None = None,
    trials: int | None = None,
    sampling: str | None = None,
    ship: int | None = None,
    seed: int | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
    **beliefs: Unpack[Beliefs],
) -> Odds:
    """The odds of a ship on each square. By default every layout that fits is equally likely.

    Args:
        board, shots, rules: As for `Position`, whose other keywords it takes too. The board may be
            a position.
        method: `"exact"`; `"sample"`; `"density"`, which slides each ship over the board alone and
            gives no chances; or by default `"auto"`: exact within the budget, and else a sample.
        trials: The layouts to draw when sampling, by default 10,000.
        sampling: By default `"uniform"`; or `"sequential"`, which places ships one after another
            as most tutorials do. That is biased, and makes `"auto"` sample.
        ship: The result draws the ships of this length alone, as by its `show`.
        layouts: Where ships are believed to lie: by default `"uniform"`, or else `"people"`.
        spacing: Layouts in which no ships touch are this many times as likely.
        weight: A factor for the layouts that have a ship, such as `{"A1-A5": 3}`.
        memory: The opponent's `Memory`, or its file.
        seen: More of their earlier fleets, oldest first, each as `Game` takes its `ships`.
        seed: For sampling. By default a fresh one, which the result tells.
        budget: Steps of about a nanosecond before giving up. By default 2 billion for the exact
            count of `"auto"`, and else 50 billion.
        time_limit: Seconds before giving up. Unlike a budget, it is not reproducible.

    Raises:
        ImpossibleError: No layout fits. Its `diagnosis` says which marks could be wrong.
        gridwise.GaveUpError: A limit was reached, or an exact count is too large.
    """
    position = as_position(board, shots, rules, rule_changes(beliefs))
    request: Keywords = {"method": method, "trials": trials, "sampling": sampling, "ship": ship}
    request["seed"], request["budget"], request["time_limit"] = seed, budget, time_limit
    request |= believed(position._native, beliefs)[0]
    return _odds(position, request)


def _odds(position: Position, request: Keywords) -> Odds:
    native = _native.Odds.of(position._native, request)
    used, layouts, best, drawn, seed, seconds = native.summary()
    if not layouts and (explanation := native.explanation()):
        raise impossible(position, explanation)
    return Odds(position, used, layouts, tuple(map(named, best)), drawn, seed, seconds, native)


@dataclass(frozen=True)
class Advice(Drawable):
    """Where a shooter would fire. It draws itself as the heat map with that square framed.

    Attributes:
        squares: In Salvo, all that are left of the turn. The first is `square`.
    """

    square: Square
    shooter: str
    seed: int
    position: Position = field(repr=False)
    squares: tuple[Square, ...] = field(repr=False)
    _belief: Keywords = field(repr=False, compare=False)

    @cached_property
    def odds(self) -> Odds:
        """The odds of the position, which are worked out on first use."""
        return _odds(self.position, self._belief | {"seed": self.seed})

    @property
    def chance(self) -> float:
        """The chance of a hit."""
        return self.odds.chance(self.square)

    def _picture(self) -> Picture:
        return self.odds._native.picture(None, self.square)


def advise(
    board: Board = None,
    *,
    shots: Shots = (),
    rules: Rules | str | None = None,
    shooter: str | None = None,
    seed: int | None = None,
    **beliefs: Unpack[Beliefs],
) -> Advice:
    """The next shot of a built-in shooter. The likeliest square is not always the best shot.

    Args:
        board, shots, rules: As for `Position`, whose other keywords it takes too. The board may be
            a position.
        shooter: One of `SHOOTERS`, by default `"champion"`.
        layouts, spacing, weight, memory, seen: What it believes, as for `odds`.
        seed: It breaks ties. By default a fresh one, which the result tells.

    Raises:
        ImpossibleError: No layout fits. Its `diagnosis` says which marks could be wrong.
    """
    position = as_position(board, shots, rules, rule_changes(beliefs))
    belief = believed(position._native, beliefs)[0]
    found, shooter, seed = position._native.advise(belief | {"shooter": shooter, "seed": seed})
    if isinstance(found, _native.Explanation):
        raise impossible(position, found)
    squares = tuple(map(named, found))
    return Advice(squares[0], shooter, seed, position, squares, belief)
