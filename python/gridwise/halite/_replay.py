"""Recorded games."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridwise import _options
from gridwise._drawable import Drawable, View
from gridwise._errors import FormatError
from gridwise._native import Picture
from gridwise._native import halite as _native
from gridwise._options import FilePath
from gridwise.halite import _orders, _setup
from gridwise.halite._orders import Orders
from gridwise.halite._state import State

_STATES_AT_ONCE = 64


@dataclass(frozen=True)
class Statistics:
    """A player's result.

    Attributes:
        rank: Its place, from 1.
        score: Its bank, or 0 if it was eliminated or went bankrupt.
        last_turn_alive: The last turn that it lasted; one past the end for a survivor.
        ships_spawned: The ships that it bought.
        ships_peak: The most that it had at once.
        mined: The halite that it took from cells.
        bonus: The cargo that inspiration added to that.
        deposited: All that it brought home, spent or not.
        deliveries: The cell of each structure and what it took in, the shipyard first.
        carried_at_end: The cargo still aboard.
        collisions: The ships that it lost in wrecks.
        self_collisions: Those lost in a wreck with another of its own.
        dropoff_collisions: Those lost on a structure of its own.
        dropped: The cargo of those lost anywhere else.
    """

    rank: int
    score: int
    last_turn_alive: int
    ships_spawned: int
    ships_peak: int
    mined: int
    bonus: int
    deposited: int
    deliveries: tuple[tuple[tuple[int, int], int], ...]
    carried_at_end: int
    collisions: int
    self_collisions: int
    dropoff_collisions: int
    dropped: int


@dataclass(frozen=True)
class Report:
    """How a bot behaved.

    Attributes:
        elimination: When and why it was eliminated, if it was.
        warnings: Its unpaid moves and self-collisions, each after its turn.
        stderr: The end of what a command wrote to its standard error.
    """

    elimination: str | None
    warnings: tuple[tuple[int, str], ...]
    stderr: str


@dataclass(frozen=True)
class Verdict:
    """How a replay compares with the engine's own play of it. It is true if it `matches`.

    Attributes:
        difference: The first difference, with its turn.
        turns: The replay's length.
        step_seconds: The time in the engine's turns alone.
    """

    difference: str | None
    turns: int
    step_seconds: float

    @property
    def matches(self) -> bool:
        """Whether there is no difference."""
        return self.difference is None

    def __bool__(self) -> bool:
        return self.matches


class Replay(Drawable):
    """A recorded game, from `play`, `load` or `Game.replay`. It draws as its final board."""

    def __init__(self, native: _native.Replay, reports: tuple[Report, ...] = ()) -> None:
        if not isinstance(native, _native.Replay):
            raise TypeError("a Replay comes from halite.load, halite.play or Game.replay")
        self._native, self._reports = native, reports

    @property
    def seed(self) -> int:
        """The map's seed."""
        return self._native.seed

    @property
    def size(self) -> tuple[int, int]:
        """`(width, height)`."""
        return self._native.size

    @property
    def turns(self) -> int:
        """The number of turns that were played."""
        return self._native.turns

    @property
    def names(self) -> tuple[str, ...]:
        """The bots' names, by seat."""
        return tuple(self._native.names())

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score."""
        return tuple(player.score for player in self.statistics)

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's place, from 1."""
        return tuple(player.rank for player in self.statistics)

    @functools.cached_property
    def statistics(self) -> tuple[Statistics, ...]:
        """Each seat's result in full."""
        players = self._native.statistics()
        for player in players:
            player["deliveries"] = tuple(player["deliveries"])
        return tuple(Statistics(*(it[part.name] for part in fields(Statistics))) for it in players)

    @property
    def reports(self) -> tuple[Report, ...]:
        """How each bot behaved. Only `play` has them: a file keeps none."""
        return self._reports

    @property
    def banks(self) -> NDArray[np.int64]:
        """A new array of `[turn, player]`: the banks at the start, and after each turn."""
        return np.array(self._native.banks(), np.int64).T

    def state(self, turn: int | None = None) -> State:
        """What the players saw when they chose the moves of `turn`, from 1; by default the end."""
        turn = self.turns + 1 if turn is None else _options.integer(turn, "turn", 1, self.turns + 1)
        return State(self._native.states(turn, 1)[0], self.names, self.turns)

    def states(self) -> Iterator[State]:
        """The `state` of each turn in order, and then that of the end."""
        names = self.names
        for first in range(1, self.turns + 2, _STATES_AT_ONCE):
            for native in self._native.states(first, _STATES_AT_ONCE):
                yield State(native, names, self.turns)

    def orders(self, turn: int, player: int) -> Orders | None:
        """What a player asked for in a turn, or `None` if it was out of the game."""
        turn = _options.integer(turn, "turn", 1, self.turns)
        given = self._native.orders(turn, self._seat(player))
        return None if given is None else _orders.decode(given)

    def transcript(self, player: int, *, until: int | None = None) -> str:
        """All that a player was sent over the protocol, up to and including the turn `until`."""
        return self._native.transcript({"player": player, "until": until})

    def show(
        self,
        *,
        turn: int | None = None,
        ship: int | None = None,
        radius: int = 16,
        channel: str | None = None,
        scores: bool = False,
    ) -> View:
        """A picture of one turn, as `State.show` draws it; or with `scores`, of banks over time."""
        return View(functools.partial(self._native.show, _setup.request(locals(), "self")))

    def save(self, path: FilePath, *, every: int = 1, compress: bool = True) -> None:
        """Write the replay to `.hlt`, the whole game to `.gif`, or its end to `.png` or `.svg`.

        Args:
            path: The file, whose ending picks the format.
            every: In a `.gif`, show only every so many turns.
            compress: If false, a `.hlt` is plain JSON.
        """
        ending = Path(path).suffix.lower()
        if ending not in (".hlt", ".gif", ".png", ".svg"):
            raise FormatError(f"{os.fspath(path)}: the name must end in .hlt, .gif, .png or .svg")
        self._native.save(path, bool(compress), {"every": every if ending == ".gif" else None})

    def _picture(self) -> Picture:
        return self.state()._picture()

    def _seat(self, player: int) -> int:
        return _options.integer(player, "player", 0, len(self.names) - 1)

    def __repr__(self) -> str:
        width, height = self.size
        results = ", ".join(f"{name} {score}" for name, score in zip(self.names, self.scores))
        return f"<halite.Replay {width}x{height}, seed {self.seed}, {self.turns} turns: {results}>"


def load(path: FilePath) -> Replay:
    """Read a `.hlt` replay of this engine or the official one, compressed or not."""
    return Replay(_native.Replay.load(path))


def verify(replay: Replay | FilePath) -> Verdict:
    """Make the map from the seed, play the moves again, and compare every frame and statistic."""
    return Verdict(*_native.verify(replay._native if isinstance(replay, Replay) else replay))
