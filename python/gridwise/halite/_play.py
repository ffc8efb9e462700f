"""Bots at play: in one game, in many, or in a recorded one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridwise import _options
from gridwise._native import halite as _native
from gridwise._options import FilePath, Keywords, Progress
from gridwise.halite import _bots, _orders, _ray, _setup
from gridwise.halite._bots import BotLike
from gridwise.halite._orders import Move, Orders
from gridwise.halite._replay import Replay, Report, load


def play(
    *bots: BotLike | Iterable[BotLike],
    seed: int | None = None,
    size: Sequence[int] | None = None,
    width: int | None = None,
    height: int | None = None,
    players: int | None = None,
    map_type: str = "fractal",
    turn_limit: int | None = None,
    constants: _setup.Constants | None = None,
    strict: bool = False,
    from_snapshot: str | None = None,
    override_names: Iterable[str] = (),
    turn_time: float | None = 2.0,
    start_time: float | None = 30.0,
    no_timeout: bool = False,
) -> Replay:
    """Play one game.

    A command that fails is eliminated, with a warning, and the game goes on. An exception in a
    Python bot ends the game and comes out of this call, as do orders that break a rule.

    Args:
        bots: One for each seat; see `BotLike`.
        seed: The map's seed, below 2**32. By default a fresh one, which the replay tells.
        size: `(width, height)`. By default the seed picks a side from 32 to 64.
        width: The width alone.
        height: The height alone.
        players: Make the map for 1, 2, 4, 8 or 16 players, though fewer play.
        map_type: Only the contest's is supported.
        turn_limit: The last turn. By default from 400 to 500, by the size.
        constants: The `CONSTANTS` to change, as a dict or a JSON file.
        strict: End the game at the first unpaid move or self-collision.
        from_snapshot: Start from this `State.snapshot`, which gives the map and its seed.
        override_names: Names for the players, in order.
        turn_time: The seconds that a command may take over a turn; `None` for no limit.
        start_time: The seconds that it may take to start.
        no_timeout: Lift both limits.
    """
    request, cast = _setup.request(locals()), _bots.cast(_bots.listed(bots))
    native, rows = _native.play(request | {"bots": cast.names}, cast)
    return Replay(native, tuple(Report(fault, tuple(slips), text) for fault, slips, text in rows))


def scores(
    *bots: BotLike | Iterable[BotLike],
    seeds: Iterable[int],
    size: Sequence[int] | None = None,
    turn_limit: int | None = None,
    constants: _setup.Constants | None = None,
    turn_time: float | None = 2.0,
    start_time: float | None = 30.0,
    no_timeout: bool = False,
    threads: int | None = None,
    ray: bool = False,
    progress: Progress | None = None,
) -> NDArray[np.int64]:
    """Play a game on each of `seeds`, and keep only the scores, as `[game, seat]`.

    Args:
        bots: One for each seat. They and the keywords not listed here are those of `play`.
        seeds: The maps, such as `range(100)`.
        threads: Games at once. By default one for each core, or just one if a bot is in Python.
        ray: Play on the Ray cluster that this process is connected to.
        progress: Called after each game, with the number done and the number in all.
    """
    request, cast = _setup.request(locals(), "ray", "progress"), _bots.cast(_bots.listed(bots))
    request |= {"bots": cast.names, "threads": cast.threads(threads)}
    with _ray.placed(cast, ray) as cast:
        rows = _native.scores(request, cast, _options.progress(progress))
    return np.array(rows, np.int64).reshape(len(rows), len(cast.names))


@dataclass(frozen=True)
class Answer:
    """What a bot answered to one turn of a replay.

    Attributes:
        turn: The turn.
        orders: The bot's orders.
        changes: For each ship that would do something else: what it did, and what it would do.
        spawn_changed: Whether the bot spawns where the replay does not, or the reverse.
    """

    turn: int
    orders: Orders
    changes: Mapping[int, tuple[Move, Move]]
    spawn_changed: bool

    @property
    def differs(self) -> bool:
        """Whether anything would have gone otherwise than in the replay."""
        return self.spawn_changed or bool(self.changes)


def feed(
    replay: Replay | FilePath, bot: BotLike, *, player: int, until: int | None = None
) -> list[Answer]:
    """Show a bot a recorded game as `player` saw it, up to and including the turn `until`.

    The game goes on as recorded, whatever the bot answers. There is no time limit.
    """
    recorded, cast = replay if isinstance(replay, Replay) else load(replay), _bots.cast([bot])
    request: Keywords = {"bot": cast.names[0], "player": player, "until": until}
    rows = _native.feed(recorded._native, request, cast)
    return [
        Answer(
            turn,
            _orders.decode(orders),
            {ship: (Move(then), Move(now)) for ship, then, now in changes},
            spawn_changed,
        )
        for turn, orders, changes, spawn_changed in rows
    ]
