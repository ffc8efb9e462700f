"""Many games between bots, to rate them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from gridwise import _options
from gridwise._native import halite as _native
from gridwise._options import FilePath, Progress
from gridwise.halite import _bots, _ray, _setup
from gridwise.halite._bots import BotLike
from gridwise.halite._standings import GameResult, Meeting, Standing, Tournament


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
    no_timeout: bool = False,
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
    request = _setup.request(locals(), "results", "replay_directory", "ray", "progress")
    cast = _bots.cast(_bots.listed(bots))
    request |= {"bots": cast.names, "threads": cast.threads(threads)}
    request |= {"sizes": _several(sizes), "players": _several(players)}
    with _ray.placed(cast, ray) as cast:
        answer, games, *tables = _native.tournament(
            request, results, replay_directory, cast, _options.progress(progress)
        )
    return Tournament(
        answer["seed"],
        tuple(GameResult(**_frozen(game)) for game in games),
        tuple(Standing(**bot) for bot in answer["standings"]),
        tuple(Meeting(**_frozen(meeting)) for meeting in answer["meetings"]),
        *tables,
    )


def _several(value: object) -> object:
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return value if is_list or value is None else [value]


def _frozen(fields: dict[str, Any]) -> dict[str, Any]:
    if "size" in fields:
        fields["size"] = [int(side) for side in fields["size"].split("x")]
    return {name: tuple(it) if isinstance(it, list) else it for name, it in fields.items()}
