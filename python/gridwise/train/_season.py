"""The rounds of self-play: the games, the training, and what is measured of both."""

import copy
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch.utils.tensorboard import SummaryWriter

from gridwise._errors import InputError
from gridwise.envs import Opponent
from gridwise.halite import _ray
from gridwise.train import _checkpoint
from gridwise.train._experience import Experience, play
from gridwise.train._history import History, Measurement
from gridwise.train._league import GAMES_AT_ONCE, League, Match
from gridwise.train._learner import Figures, Learner
from gridwise.train._policy import Policy
from gridwise.train._rounds import FIRST_CURVE_SEED, Rounds

LESSON_RATE = 0.008
CHECKS = 10
CURVE_GAMES = 24


@dataclass(frozen=True)
class Plan:
    """How long a run is, and how fast it learns."""

    rounds: int
    lessons: int
    guidance: float
    learning_rate: float
    seed: int

    @property
    def last(self) -> int:
        return self.lessons + self.rounds

    def rate(self, number: int, share: float) -> float:
        """The learning rate when this share of a round is done. It climbs through the first."""
        if number <= self.lessons:
            top, done, count = LESSON_RATE, number - 1 + share, self.lessons
        else:
            top, done, count = self.learning_rate, number - 1 - self.lessons + share, self.rounds
        return top * min(done, 1 - done / count)

    def is_check(self, number: int) -> bool:
        is_due = number * CHECKS // self.last > (number - 1) * CHECKS // self.last
        return is_due or number == self.lessons


class Season:
    """The rounds of a run. Each follows from the last one's checkpoint and from the seed."""

    def __init__(
        self,
        run: Rounds,
        plan: Plan,
        league: League,
        teacher: Opponent,
        threads: int | None,
        ray: bool,
    ) -> None:
        self.run, self.plan, self.league, self.teacher = run, plan, league, teacher
        self.threads, self.ray = threads, ray
        self.start = copy.deepcopy(run.policy)
        self._writer: SummaryWriter | None = None

    def play_round(self, number: int) -> History:
        plan, dice = self.plan, np.random.default_rng([self.plan.seed, number])
        earlier = self.run.place(number - 1) if number > 1 else None
        learner, rate = (
            Learner(self.run.policy, plan.seed, earlier),
            functools.partial(plan.rate, number),
        )
        if number <= plan.lessons:
            played = self._play(self.league.lesson(dice), "teacher")
            figures = learner.take_lesson(played, rate, dice)
        else:
            matches = self.league.round(dice, range(plan.lessons, number), self._recall)
            played = self._play(matches, "explorer")
            figures = learner.reinforce(played, rate, dice, plan.guidance) | _shares(played)
        learner.save(self.run.place(number))

        point = Measurement(pairs=int(figures.pop("pairs")), loss=figures["loss"])
        if plan.is_check(number):
            point = self.judged(point)
            figures["score"] = point.score or 0
        self._log(number, figures)
        return History((point,))

    def judged(self, point: Measurement) -> Measurement:
        """With what the policy banks in duels with its teacher, in hundredths of the teacher's."""
        league = self.league
        seeds = range(FIRST_CURVE_SEED, FIRST_CURVE_SEED + min(CURVE_GAMES, league.games))
        duels = Match(seeds, league.size or (32, 32), 2, league.turn_limit, [(self.teacher, 1)])
        parts = (seeds[at : at + GAMES_AT_ONCE] for at in range(0, len(seeds), GAMES_AT_ONCE))
        played = self._play([replace(duels, seeds=part) for part in parts], "bot")
        scores = np.concatenate([match.scores[match.free] for match in played])
        best = np.concatenate([match.advice[match.free].argmax(1) for match in played])
        point = point._validated(torch.from_numpy(scores), torch.from_numpy(best))
        return replace(point, score=next(iter(_shares(played).values()), None))

    def _play(self, matches: list[Match], player: str) -> list[Experience]:
        policy = self.run.policy
        if self.ray:
            (policy := copy.deepcopy(policy)).module.cpu()
        task = functools.partial(
            play, policy=policy, teacher=self.teacher, player=player, threads=self.threads
        )
        played = _ray.spread(task, matches) if self.ray else list(map(task, matches))
        if not any(match.free.any() for match in played):
            raise InputError("no ship would pay in games so short or so small, so none was bought")
        return played

    def _recall(self, number: int) -> Policy:
        """The policy as it was after a round."""
        past = copy.deepcopy(self.start)
        if number:
            _checkpoint.restore(past.module, _checkpoint.read(self.run.place(number)))
        return past

    def _log(self, number: int, figures: Figures) -> None:
        if self._writer is None:
            # A round that is played again after a stop replaces what it had logged.
            self._writer = SummaryWriter(self.run.folder / "tensorboard", purge_step=number)
        for name, value in figures.items():
            self._writer.add_scalar(name, value, number)
        self._writer.flush()

    def close(self) -> None:
        if self._writer:
            self._writer.close()


def _shares(played: Sequence[Experience]) -> Figures:
    """What the learner banked in duels with each opponent, in hundredths of what that did."""
    banks: dict[str, list[int]] = {}
    for result in (result for match in played for result in match.results):
        if len(result.names) == 2 and result.names.count("self") == 1:
            own = result.names.index("self")
            totals = banks.setdefault(f"against/{result.names[1 - own]}", [0, 0])
            totals[0] += result.scores[own]
            totals[1] += result.scores[1 - own]
    return {name: 100 * own / max(1, other) for name, (own, other) in banks.items()}
