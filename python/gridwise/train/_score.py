"""How well a bot plays."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gridwise import halite
from gridwise._options import FilePath, integer


@dataclass(frozen=True)
class Score:
    """What a bot had in the bank at the end of some games.

    Attributes:
        mean: The mean over the games.
        standard_error: That of the mean, or `None` after a single game.
        wins: The games in which it had more than its opponent.
        games: How many were played.
    """

    mean: float
    standard_error: float | None
    wins: int
    games: int


def score(
    bot: halite.BotLike,
    *,
    against: halite.BotLike = "idle",
    games: int = 20,
    seed: int = 0,
    size: Sequence[int] | None = None,
    turn_limit: int | None = None,
    constants: Mapping[str, float] | FilePath | None = None,
    threads: int | None = None,
) -> Score:
    """Play a bot, such as an exported model, against another. They change seats every game.

    The games' seeds count on from `seed`. The recipes never train on a seed below a million. The
    other keywords are those of `halite.scores`.
    """
    seed, games = integer(seed, "seed"), integer(games, "games", 1, 10**7)
    seeds = range(seed, seed + games)

    def play(*bots: halite.BotLike, seeds: range) -> list[list[int]]:
        banks = halite.scores(
            bots,
            seeds=seeds,
            size=size,
            turn_limit=turn_limit,
            constants=constants,
            threads=threads,
        )
        return list(banks.tolist())

    first = play(bot, against, seeds=seeds[::2])
    second = [banks[::-1] for banks in play(against, bot, seeds=seeds[1::2])]
    own, other = np.array(first + second).T
    error = float(own.std(ddof=1)) / math.sqrt(games) if games > 1 else None
    return Score(float(own.mean()), error, int((own > other).sum()), games)
