"""Shooters measured on the same layouts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise import _options
from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import battleship as _native
from gridwise._options import FilePath, Keywords, Progress
from gridwise.battleship._position import Position, wrap
from gridwise.battleship._rules import RuleChanges, Rules, empty_position
from gridwise.battleship._squares import SquareLike

if TYPE_CHECKING:
    from typing_extensions import Unpack

SHOOTERS: tuple[str, ...] = tuple(_native.SHOOTERS)
"""The built-in shooters, weakest first."""

Function: TypeAlias = Callable[[Position], SquareLike]
Shooter: TypeAlias = str | Function


@dataclass(frozen=True, eq=False)
class Scores:
    """How many shots one shooter needed to sink the fleet.

    Attributes:
        standard_error: That of the mean, or `None` after a single game.
        games_by_shots: At index `n`, the number of games that took `n` shots.
        seconds: The time spent shooting, summed over the threads.
    """

    mean: float
    standard_error: float | None
    median: int
    best: int
    worst: int
    games_by_shots: NDArray[np.int64] = field(repr=False)
    seconds: float


class Standings(Drawable, Mapping[str, Scores]):
    """Each shooter's `Scores`, by name. It prints as a table, and draws their distributions.

    Attributes:
        seed: The seed that gives the same layouts again.
    """

    def __init__(self, native: _native.Standings) -> None:
        self.seed, scores = native.summary()
        self._native = native
        self._scores = {
            name: Scores(*it[:5], np.array(it[5], np.int64), it[6]) for name, it in scores
        }

    def _picture(self) -> Picture:
        return self._native.picture()

    def __getitem__(self, name: str) -> Scores:
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __repr__(self) -> str:
        return self._native.text().rstrip()


def arena(
    shooter: Shooter | Iterable[Shooter] | Mapping[str, Shooter] = SHOOTERS,
    *,
    games: int | None = None,
    layouts: str | None = None,
    fleets: FilePath | None = None,
    belief: str | None = None,
    rules: Rules | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
    **changes: Unpack[RuleChanges],
) -> Standings:
    """Measure shooters on the same layouts.

    Args:
        shooter: One shooter, several, or several by name. Each is one of `SHOOTERS`, or a function
            from a `Position` to a square. A function plays on the calling thread, and its
            exceptions pass through.
        games: The games for each shooter, by default 1,000.
        layouts: How fleets are placed: by default `"uniform"`, or else `"edges"`, `"clustered"`,
            `"people"` or `"hard"`.
        fleets: A file of fleets to play instead, one a line, such as that of a `Memory`.
        belief: What the built-in shooters believe: `"uniform"` or `"people"`. By default the
            latter only on people's layouts.
        rules, changes: As for `Rules`.
        seed: By default a fresh one, which the result tells.
        threads: By default one for each core. The scores do not depend on it.
        budget: The most shots in one game.
        time_limit: The most seconds for all the games.
        progress: Called after each game, with the number done and the number in all.

    Raises:
        ImpossibleError: The fleet does not fit on the board.
        gridwise.GaveUpError: A limit was reached.
    """
    entrants = [
        (name, it if isinstance(it, str) else partial(_aim, it))
        for name, it in _entrants(shooter).items()
    ]
    request: Keywords = {"games": games, "layouts": layouts, "seed": seed, "threads": threads}
    request |= {"budget": budget, "time_limit": time_limit, "fleets": fleets, "belief": belief}
    empty, progress = empty_position(rules, changes), _options.progress(progress)
    return Standings(_native.Standings.play(empty, entrants, request, progress))


def _entrants(shooters: Shooter | Iterable[Shooter] | Mapping[str, Shooter]) -> dict[str, Shooter]:
    """The shooters by name, checked before any of them plays."""
    if isinstance(shooters, Mapping):
        named = [(str(name), shooter) for name, shooter in shooters.items()]
    elif isinstance(shooters, Iterable) and not isinstance(shooters, str):
        named = [(_name(shooter), shooter) for shooter in shooters]
    else:
        named = [(_name(shooters), shooters)]
    for _, shooter in named:
        if not isinstance(shooter, str) and not callable(shooter):
            raise TypeError(f"a shooter is a name or a function, not {shooter!r}")
    if not named:
        raise InputError("there is no shooter")
    if len(dict(named)) < len(named):
        raise InputError("two shooters have the same name: give them in a dict, by name")
    return dict(named)


def _name(shooter: object) -> str:
    return shooter if isinstance(shooter, str) else getattr(shooter, "__name__", "shooter")


def _aim(function: Function, position: _native.Position) -> tuple[int, int]:
    return position.locate(function(wrap(position)))[:2]
