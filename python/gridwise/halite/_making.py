"""Making a dataset."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from gridwise import _options
from gridwise._native import halite as _native
from gridwise._options import FilePath, Progress
from gridwise.halite import _bots, _ray, _setup
from gridwise.halite._bots import BotLike
from gridwise.halite._dataset import Dataset
from gridwise.halite._replay import Replay


def make_dataset(
    out: FilePath,
    *,
    replays: Replay | FilePath | Iterable[Replay | FilePath] = (),
    bot: BotLike | Iterable[BotLike] = (),
    games: int | None = None,
    seed: int | None = None,
    seeds: Iterable[int] | None = None,
    size: Sequence[int] | None = None,
    turn_limit: int | None = None,
    constants: _setup.Constants | None = None,
    teacher: BotLike | None = None,
    player: int | str | Iterable[int | str] = (),
    winners: bool = False,
    min_score: int = 0,
    best: int | None = None,
    preset: str | None = None,
    channels: Iterable[str] | None = None,
    radius: int = 16,
    store: str = "boards",
    augment: bool = False,
    validation: float = 0.1,
    turn_time: float | None = 2.0,
    start_time: float | None = 30.0,
    no_timeout: bool = False,
    threads: int | None = None,
    ray: bool = False,
    progress: Progress | None = None,
) -> Dataset:
    """Write (observation, move) pairs from replays, from new games, or both.

    A replay that cannot be read, or a game in which a command is eliminated, is left out with a
    warning. Keywords not listed here are those of `play`, `scores` and `State.observe`.

    Args:
        out: The folder. A dataset that is there is replaced, but only once this one is whole.
            While another is being written there, this one is refused.
        replays: Replays, their files, or folders of them.
        bot: Play new games, with this bot alone, or with one of these in each seat.
        games: How many to play; by default 10.
        seed: The first game's, from which the others count on; by default a fresh one.
        seeds: The seed of each game, in place of `games` and `seed`.
        teacher: Record what this bot would do in each state, not what was done.
        player: Take only the moves of these seats, or of the bots with these names.
        winners: Take only those of each game's winner.
        min_score: Take only those of players that scored at least this.
        best: Keep only this many games: those in which such a player scored most.
        store: `"boards"`, to cut windows from when reading, or the far larger `"windows"`.
        augment: Write each training pair in all eight rotations and mirrors.
        validation: The share of the games to hold out.
        ray: Play and label the new games on Ray. Replays are handled here.
    """
    request = _setup.request(locals(), "out", "replays", "ray", "progress")
    seated = _bots.listed([bot])
    cast = _bots.cast(seated if teacher is None else [*seated, teacher])
    request |= {"bot": cast.names[: len(seated)], "threads": cast.threads(threads)}
    if teacher is not None:
        request["teacher"] = cast.names[-1]
    given = [replays] if isinstance(replays, Replay | str | os.PathLike) else replays
    recorded = [each._native if isinstance(each, Replay) else os.fspath(each) for each in given]
    with _ray.placed(cast, ray) as cast:
        first, skipped = _native.make_dataset(
            out, recorded, request, cast, _options.progress(progress)
        )
    dataset = Dataset(out)
    dataset.seed, dataset.skipped = first, tuple(skipped)
    return dataset
