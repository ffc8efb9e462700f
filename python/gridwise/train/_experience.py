"""Playing a match, and keeping what a learner needs of it."""

import functools
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from gridwise import envs, halite
from gridwise.envs import Opponent, Result
from gridwise.train._credit import Rewards, Trail
from gridwise.train._critic import describe
from gridwise.train._data import Floats, Integers, Stack
from gridwise.train._league import Match
from gridwise.train._policy import Policy, evaluating

TEMPERATURE = 0.5
"""How freely ships try other moves than their likeliest. At 1 a fleet blunders too often."""

LESSON_TURNS = 2
"""One turn is much like the next, so a lesson keeps one in this many."""


@dataclass(frozen=True)
class Experience:
    """A match's boards, and a row for each ship of the learner's on each of them."""

    boards: NDArray[np.float16]
    """`[board, y, x, channel]`, in the policy's channels."""
    ships: Integers
    """Each row's board, x and y."""
    free: NDArray[np.bool_]
    """Whether the ship could pay for a move, and so had a choice."""
    advice: Floats
    """The teacher's score of each move."""
    scores: Floats
    """The player's."""
    moves: Integers
    """The move that it drew. The script may have given it another, to avoid a collision."""
    trail: Trail | None
    results: list[Result]

    def stack(self, policy: Policy) -> Stack:
        """The rows in which there was a choice. Each has its number in place of a move."""
        return _stack(policy, self.boards, self.ships, np.flatnonzero(self.free))


def play(
    match: Match, policy: Policy, teacher: Opponent, *, player: str, threads: int | None = None
) -> Experience:
    """Play each game of a match to its end.

    Who chooses the learner's moves is the `player`: the `"teacher"` or the `"explorer"`, which
    draw them, or the policy as a `"bot"`, which takes the likeliest.
    """
    rivals = [_as_opponent(it) if isinstance(it, Policy) else it for it, _ in match.rivals]
    games = envs.HaliteGames(
        len(match.seeds),
        players=match.players,
        opponent=envs.Pool(rivals, [weight for _, weight in match.rivals]),
        size=match.size,
        turn_limit=match.turn_limit,
        threads=threads,
    )
    channels = [games.channels.index(name) for name in policy.channels]
    dice, sight = np.random.default_rng(match.seeds.start), games.reset(match.seeds.start)
    columns: dict[str, list[NDArray[Any]]] = defaultdict(list)
    rewards, kept = Rewards(match.size), 0
    results: dict[int, Result] = {}
    while len(results) < len(match.seeds):
        ((full, ships),) = sight.groups
        boards = full if policy.channels == halite.PRESETS["full"] else full[..., channels]
        advice = games.scores(teacher)
        scores = advice if player == "teacher" else _scores(policy, boards, ships)
        # With this noise added, a ship's best move is a draw by the probabilities.
        drawn = scores + dice.gumbel(0, 0 if player == "bot" else TEMPERATURE, scores.shape)
        before, (sight, outcome) = sight, games.step(drawn)
        results = {result.game: result for result in outcome.finished} | results
        if player == "explorer":
            rewards.add(before.seats, outcome, describe(full, ships), ships[:, 0])
        elif dice.integers(LESSON_TURNS) and kept:
            continue
        turn = {
            "boards": torch.from_numpy(boards).half().numpy(),
            "ships": np.add(ships, [kept, 0, 0]),
            "free": before.ships.action_mask[:, 0],
            "advice": advice,
            "scores": scores,
            "moves": drawn.argmax(1),
        }
        for name, column in turn.items():
            columns[name].append(column)
        kept += len(boards)
    return Experience(
        **{name: np.concatenate(parts) for name, parts in columns.items()},
        trail=rewards.trail() if player == "explorer" else None,
        results=list(results.values()),
    )


def _as_opponent(policy: Policy) -> envs.Batched:
    scores = functools.partial(_scores, policy)
    return envs.Batched(scores, name="past self", channels=policy.channels)


def _scores(policy: Policy, boards: NDArray[Any], ships: Integers) -> Floats:
    """The log probability of each ship's moves."""
    if not len(ships):
        return np.zeros((0, 5), np.float32)
    stack = _stack(policy, boards, ships, np.arange(len(ships)))
    with evaluating(policy.module):
        return stack.batch(stack.pairs).logits(policy.module).log_softmax(1).cpu().numpy()


def _stack(policy: Policy, boards: NDArray[Any], ships: Integers, rows: Integers) -> Stack:
    return Stack(policy, boards, np.ones(1, np.float32), np.column_stack([ships[rows], rows]))
