"""Many games between bots, to rate them."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from gridwise import _options
from gridwise._native import halite as _native
from gridwise._options import FilePath, Progress
from gridwise.halite import _bots, _ray, _setup
from gridwise.halite._bots import BotLike, Match
from gridwise.halite._standings import GameResult, Meeting, Standing, Tournament

Fixture: TypeAlias = tuple[int, tuple[int, int], list[str]]
Played: TypeAlias = tuple[Fixture, list[tuple[int, int, str | None]]]
Tables: TypeAlias = tuple[
    list[Played], list[dict[str, Any]], list[tuple[list[int], list[int], list[float]]]
]


@dataclass(frozen=True)
class Plan:
    """A tournament that is yet to be played."""

    games: Match
    seed: int
    rounds: int
    sizes: list[tuple[int, ...]] | None
    players: list[int]
    gauntlet: bool
    results: str | None
    replay_directory: str | None


def tournament(
    *bots: BotLike | Iterable[BotLike],
    rounds: int = 10,
    seed: int | None = None,
    sizes: int | Iterable[int | Sequence[int]] | None = None,
    players: int | Iterable[int] = 2,
    gauntlet: bool = False,
    results: FilePath | None = None,
    replay_directory: FilePath | None = None,
    override_names: Iterable[str] = (),
    turn_limit: int | None = None,
    constants: _setup.Constants | None = None,
    turn_time: float | None = 2.0,
    start_time: float | None = 30.0,
    threads: int | None = None,
    ray: bool = False,
    progress: Progress | None = None,
) -> Tournament:
    """Rate bots. Each round plays the next seed on every size, with every line-up in every seat.

    Keywords not listed here are those of `play` and `scores`.

    Args:
        bots: Two or more; see `BotLike`. With none, `results` is only read.
        rounds: How many seeds to play.
        seed: The first of them. By default that of `results`, or a fresh one.
        sizes: A list of sides, or of `(width, height)`. By default 32, 40, 48, 56 and 64.
        players: The players in a game, or a list such as `[2, 4]`. With too few bots, each takes
            several seats.
        gauntlet: Only the first bot meets the others: one at a time, which takes all other seats.
        results: Add each game to this JSON Lines file, and skip those that it has. It knows a
            Python bot by its name.
        replay_directory: Save each game in this folder.
        override_names: Show the bots under these names, in order.
    """
    cast, progress = _bots.cast(_bots.listed(bots)), _options.progress(progress)
    names = dict(zip(cast.names, _bots.names(override_names, len(cast.names))))
    if results is not None and not cast.names:
        seed, tables, cut_off = _native.load_results(results)
        if cut_off:
            warnings.warn(f"{results}: the last line is cut off, and left out", stacklevel=2)
        return _result(seed, tables, names)
    if seed is None and results is not None:
        seed = _native.seed_of(results)
    setup, clock = _setup.setup(None, turn_limit, constants), _setup.clock(turn_time, start_time)
    plan = Plan(
        games=Match(cast.names, cast, setup, clock, _bots.threads(threads, cast)),
        seed=_setup.seed(seed),
        rounds=_options.integer(rounds, "rounds", 1),
        sizes=None if sizes is None else [_size(size) for size in _several(sizes)],
        players=[_options.integer(count, "players", 2, 16) for count in _several(players)],
        gauntlet=bool(gauntlet),
        results=None if results is None else os.fspath(results),
        replay_directory=None if replay_directory is None else os.fspath(replay_directory),
    )
    if ray:
        with _ray.Cluster(plan.games) as cluster:
            remote = functools.partial(cluster.map, functools.partial(_play, plan))
            tables = _native.tournament(plan, remote, progress)
    else:
        tables = _native.tournament(plan, None, progress)
    result = _result(plan.seed, tables, names)
    _warn_of_faults(result)
    return result


def _play(
    plan: Plan, games: Match, fixtures: list[Fixture]
) -> list[tuple[Played, _native.Replay | None]]:
    return _native.play_fixtures(replace(plan, games=games), fixtures)


def _several(value: object) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _size(size: int | Sequence[int]) -> tuple[int, ...]:
    return _options.size(size if isinstance(size, Iterable) else (size, size), "a size")


def _result(seed: int, tables: Tables, names: Mapping[str, str]) -> Tournament:
    games, bots, meetings = tables
    standings = tuple(Standing(name=names.get(it["bot"], it["bot"]), **it) for it in bots)
    return Tournament(
        seed,
        tuple(
            GameResult(map_seed, size, tuple(seated), *zip(*seats))
            for (map_seed, size, seated), seats in games
        ),
        standings,
        tuple(
            Meeting((standings[one].bot, standings[other].bot), (won, lost), (low, high))
            for (one, other), (won, lost), (low, high) in meetings
        ),
    )


def _warn_of_faults(result: Tournament) -> None:
    """The first fault of each bot is shown; the standings count the rest."""
    first: dict[str, str] = {}
    for game in result.games:
        for bot, fault in zip(game.bots, game.faults):
            if fault is not None:
                first.setdefault(bot, f"on seed {game.seed}, `{bot}` was {fault}")
    for message in first.values():
        warnings.warn(message, stacklevel=3)
