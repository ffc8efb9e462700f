"""Who plays whom in a round of self-play, and on which maps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gridwise import envs
from gridwise.envs import Opponent
from gridwise.train._policy import Policy
from gridwise.train._rounds import FIRST_TRAINING_SEED

SIDES = (32, 40, 48, 56, 64)
"""Those of the contest's maps."""

GAMES_AT_ONCE = 8
"""On 32x32. Fewer make a network's batches too small, and more leave a cluster too few tasks."""

BOTS = {"captain": 0.5, "greedy": 0.05, "idle": 0.05}
"""The share of the other seats that each built-in bot has."""

SELF, PAST_SELF = 0.2, 0.2
FOUR_PLAYERS = 0.2


@dataclass(frozen=True)
class Match:
    """Some games of one kind, which are played side by side."""

    seeds: range
    size: Sequence[int]
    players: int
    turn_limit: int | None
    rivals: Sequence[tuple[Opponent | Policy, float]]
    """Who may have the other seats, with their weights. `"self"` is the learner too."""


@dataclass(frozen=True)
class League:
    """The games that a learner is given. What is `None` varies."""

    games: int
    size: Sequence[int] | None
    players: int | None
    turn_limit: int | None
    bots: Sequence[Opponent]

    def check(self, teacher: Opponent) -> None:
        """Refuse games that cannot be played, before the run claims its folder."""
        envs.HaliteGames(
            size=self.size or (32, 32),
            players=self.players or 2,
            turn_limit=self.turn_limit,
            opponent=envs.Pool([teacher, *self.bots]),
        )

    def lesson(self, dice: np.random.Generator) -> list[Match]:
        """Games in which the teacher has the learner's seats, and most others too."""
        return self._matches(dice, lambda: [("self", 0.9), ("greedy", 0.05), ("idle", 0.05)])

    def round(
        self, dice: np.random.Generator, earlier: range, recall: Callable[[int], Policy]
    ) -> list[Match]:
        """Games against the bots, itself, and what it was after one of the `earlier` rounds."""
        share = sum(BOTS.values())
        bots = [(bot, share / len(self.bots)) for bot in self.bots] or list(BOTS.items())

        def rivals() -> list[tuple[Opponent | Policy, float]]:
            return [*bots, ("self", SELF), (recall(int(dice.choice(earlier))), PAST_SELF)]

        return self._matches(dice, rivals)

    def _matches(
        self,
        dice: np.random.Generator,
        rivals: Callable[[], Sequence[tuple[Opponent | Policy, float]]],
    ) -> list[Match]:
        matches = []
        for done in range(0, self.games, GAMES_AT_ONCE):
            games, side = min(GAMES_AT_ONCE, self.games - done), int(dice.choice(SIDES))
            if self.size is None:
                # A larger map has more ships, so fewer games of it teach as much.
                games = max(1, round(games * (SIDES[0] / side) ** 2))
            players = self.players or (4 if dice.random() < FOUR_PLAYERS else 2)
            first = int(dice.integers(FIRST_TRAINING_SEED, 2**32 - games))
            seeds, size = range(first, first + games), self.size or (side, side)
            matches.append(Match(seeds, size, players, self.turn_limit, rivals()))
        return matches
