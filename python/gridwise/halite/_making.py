"""Making a dataset."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise._native import halite as _native
from gridwise._options import FilePath, Progress
from gridwise._values import words
from gridwise.halite import _bots, _ray, _setup
from gridwise.halite._bots import BotLike, Match
from gridwise.halite._dataset import Dataset
from gridwise.halite._replay import Replay


@dataclass(frozen=True)
class Recipe:
    """How a dataset is made."""

    games: Match
    teacher: str | None
    players: list[str]
    winners: bool
    min_score: int
    best: int | None
    channels: list[str]
    radius: int
    windows: bool
    augment: bool
    validation: float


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
    threads: int | None = None,
    ray: bool = False,
    progress: Progress | None = None,
) -> Dataset:
    """Write (observation, move) pairs from replays, from new games, or both.

    A replay that cannot be read, or a game in which a command is eliminated, is left out with a
    warning. Keywords not listed here are those of `play`, `scores` and `State.observe`.

    Args:
        out: The folder. A dataset that is there is replaced, but only once this one is whole.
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
    seated, recorded = _bots.listed([bot]), _recorded(replays)
    if not seated:
        _check_unplayed(recorded, games, seed, seeds, size, turn_limit, constants)
    chosen = _seeds(games, seed, seeds) if seated else []
    if store not in ("boards", "windows"):
        raise InputError(f"store must be 'boards' or 'windows', not {store!r}")
    cast = _bots.cast(seated if teacher is None else [*seated, teacher])
    setup, clock = _setup.setup(size, turn_limit, constants), _setup.clock(turn_time, start_time)
    recipe = Recipe(
        games=Match(cast.names[: len(seated)], cast, setup, clock, _bots.threads(threads, cast)),
        teacher=None if teacher is None else cast.names[-1],
        players=words(player),
        winners=bool(winners),
        min_score=_options.integer(min_score, "min_score", high=2**64 - 1),
        best=_options.optional(best, "best", 1),
        channels=_setup.channels(preset, channels),
        radius=_setup.radius(radius),
        windows=store == "windows",
        augment=bool(augment),
        validation=_arrays.floats(validation, "validation", 0).item(),
    )
    count, progress = len(recorded) + len(chosen), _options.progress(progress)
    if ray:
        with _ray.Cluster(recipe.games) as cluster:
            played = cluster.map(functools.partial(_fetch, recipe), chosen)
            skipped = _native.make_dataset(out, recipe, recorded, played, count, progress)
    else:
        skipped = _native.make_dataset(out, recipe, [*recorded, *chosen], iter(()), count, progress)
    if skipped:
        message = f"skipped {len(skipped)} of {count} games, beginning with {skipped[0]}"
        warnings.warn(message, stacklevel=2)
    dataset = Dataset(out)
    dataset.seed, dataset.skipped = next(iter(chosen), None), tuple(skipped)
    return dataset


def _fetch(
    recipe: Recipe, games: Match, seeds: list[int]
) -> list[tuple[_native.Replay | None, str]]:
    return _native.fetch_games(replace(recipe, games=games), seeds)


def _recorded(
    replays: Replay | FilePath | Iterable[Replay | FilePath],
) -> list[_native.Replay | FilePath]:
    sources: list[_native.Replay | FilePath] = []
    for given in [replays] if isinstance(replays, Replay | str | os.PathLike) else replays:
        if isinstance(given, Replay):
            sources.append(given._native)
        else:
            sources.extend(_native.Replay.expand_folders([os.fspath(given)]))
    return sources


def _check_unplayed(recorded: Sequence[object], *options: object) -> None:
    if not recorded:
        raise InputError("a dataset needs games: give replays= or bot=")
    if any(option is not None for option in options):
        raise InputError("games, seed, seeds, size, turn_limit and constants need bot=")


def _seeds(games: int | None, seed: int | None, seeds: Iterable[int] | None) -> list[int]:
    if seeds is not None:
        if games is not None or seed is not None:
            raise InputError("seeds lists every game: leave out games and seed")
        return _setup.seeds(seeds)
    count = _options.integer(10 if games is None else games, "games", 1, 10**7)
    first = _setup.seed(seed)
    return [(first + game) % 2**32 for game in range(count)]
