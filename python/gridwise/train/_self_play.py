"""Learning by reinforcement, against a league of the built-in bots and of past selves.

```text
league.py      who plays whom          experience.py  the games, here or on Ray
credit.py      each ship's rewards     critic.py      what it could have expected
learner.py     the new weights         season.py      all that, round after round
```
"""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gridwise import _extras, _options
from gridwise._errors import InputError
from gridwise._options import FilePath, integer
from gridwise.halite import _ray
from gridwise.train._checks import amount, device_named
from gridwise.train._export import export
from gridwise.train._history import Measurement
from gridwise.train._load import load
from gridwise.train._policy import Policy, check_policy
from gridwise.train._rounds import Rounds, Run

if TYPE_CHECKING:
    from gridwise.envs import Opponent


def self_play(
    out: FilePath,
    *,
    policy: Policy | FilePath = "cnn",
    rounds: int = 60,
    lessons: int = 0,
    games: int = 24,
    league: Iterable[Opponent] = (),
    teacher: Opponent = "captain",
    guidance: float = 0.02,
    learning_rate: float = 0.0005,
    size: Sequence[int] | None = None,
    players: int | None = None,
    turn_limit: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    device: str | None = None,
    ray: bool = False,
    quiet: bool = False,
) -> Run:
    """Improve a network by letting it play, and making likelier the moves that paid.

    Args:
        out: The folder for the run. If it holds one with the same settings, that carries on.
        policy: What to start from: a `Policy`, or anything that `load` opens.
        rounds: How many times to play and train.
        lessons: Rounds before those, in which it only learns how the teacher scores each move. An
            untrained network needs them.
        games: The games of a round. Unless there is a `size`, one on a map larger than 32x32 counts
            for more by its area.
        league: The opponents besides itself and its past selves: built-in bots, models or
            functions. By default mostly `captain`, and at times `greedy` or `idle`.
        teacher: The bot that gives the lessons and the guidance, and that the curves compare with.
        guidance: How strongly it is held to the teacher's advice. At 0 only rewards count.
        learning_rate: The first rate of the rounds. It falls to 0 in a straight line.
        size: The maps' `(width, height)`. By default sides from 32 to 64.
        players: The seats of a game. By default 2, and 4 in a fifth of them.
        turn_limit: The games' last turn. By default from 400 to 500, by the size.
        seed: For the games and the training.
        threads: How many threads step the games. By default as many as pay.
        device: As for `fit`.
        ray: Play the games on the Ray cluster that `ray.init` has connected to.
        quiet: Do not show each round's result on standard error.
    """
    # The other recipes work without these two, and start sooner for it.
    _extras.require("self_play", "train", "gymnasium", "tensorboard")
    from gridwise.envs import Pool
    from gridwise.train._league import League
    from gridwise.train._season import Plan, Season

    start = None
    if isinstance(policy, str | os.PathLike):
        if Path(policy).resolve().is_relative_to(Path(out).resolve()):
            raise InputError(f"the run would replace {policy}, its start: give it another folder")
        start, policy = Path(policy).name, load(policy)
    check_policy(policy)
    if isinstance(league, str | os.PathLike):
        league = [league]
    plan = Plan(
        rounds=integer(rounds, "rounds", 0),
        lessons=integer(lessons, "lessons", 0),
        guidance=amount(guidance, "guidance"),
        learning_rate=amount(learning_rate, "learning_rate", zero=False),
        seed=integer(seed, "seed"),
    )
    if not plan.last:
        raise InputError("there must be a round or a lesson")
    fixtures = League(
        games=integer(games, "games", 1, 10**5),
        size=None if size is None else _options.size(size),
        players=_options.optional(players, "players", 2),
        turn_limit=_options.optional(turn_limit, "turn_limit", 1),
        bots=list(league),
    )
    fixtures.check(teacher)
    teacher_name, *names = Pool([teacher, *fixtures.bots]).names
    who = {"start": start, "teacher": teacher_name, "bots": names}
    settings = {"recipe": "self-play", **vars(plan), **vars(fixtures), **who}
    place = device_named(device)
    if ray:
        _ray.connected()

    run = Rounds(Path(out), policy, settings, quiet=quiet)
    season = Season(run, plan, fixtures, teacher, threads, ray)
    try:
        policy.module.to(place)
        run.compare_with(teacher_name, 100)
        run.compare_with("start", season.judged(Measurement(pairs=0)).score or 0)
        for number in range(1, plan.last + 1):
            run.play_round(number, functools.partial(season.play_round, number))
    finally:
        policy.module.cpu()
        season.close()
    export(policy, run.place(plan.last) / "model.onnx")
    return run.finish(plan.last)
