"""Learning from a teacher, who first plays and then corrects.

A network that copies only the teacher's games has never seen the trouble that its own slips lead
to. So from the second round on the student plays, and the teacher says what it would have done in
each state. The method is known as DAgger.
"""

import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gridwise import _options, halite
from gridwise._errors import InputError
from gridwise._options import FilePath, integer
from gridwise.halite._bots import name_of
from gridwise.train._checks import amount
from gridwise.train._export import export
from gridwise.train._fit import fit
from gridwise.train._history import History
from gridwise.train._policy import Policy, check_policy
from gridwise.train._rounds import FIRST_CURVE_SEED, Rounds, Run
from gridwise.train._score import score

LEARNING_RATE = 0.003
CURVE_GAMES = 6


def imitate(
    out: FilePath,
    *,
    teacher: halite.BotLike | None = None,
    replays: FilePath | Iterable[FilePath] = (),
    winners: bool = False,
    policy: Policy | None = None,
    rounds: int | None = None,
    games: int = 40,
    epochs: float = 1,
    size: Sequence[int] | None = None,
    turn_limit: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    device: str | None = None,
    quiet: bool = False,
) -> Run:
    """Teach a network to steer a fleet as another bot does.

    Args:
        out: The folder for the run. If it holds one with the same settings, that carries on.
        teacher: The bot to copy. By default `captain`, unless there are `replays`.
        replays: Files, or folders of them, to learn from in the first round.
        winners: Take only the winners' moves from the replays.
        policy: What to train. By default the whole-board network, on `full` observations.
        rounds: By default 6. Rounds after the first need a teacher, so with replays alone it is 1.
        games: The games of a round. Each round trains on its own and on the last round's.
        epochs: How many times it goes through those.
        size: The maps' `(width, height)`. By default each seed picks a side from 32 to 64.
        turn_limit: The games' last turn. By default from 400 to 500, by the size.
        seed: For the games, the first weights and the training.
        threads: Games at once. By default one for each core.
        device: As for `fit`.
        quiet: Show neither progress nor each round's result on standard error.
    """
    files = [replays] if isinstance(replays, str | os.PathLike) else list(replays)
    teacher = teacher or (None if files else "captain")
    rounds = integer((6 if teacher else 1) if rounds is None else rounds, "rounds", 1)
    if rounds > 1 and not teacher:
        raise InputError("replays cannot label the student's games: give a teacher, or one round")
    games, seed = integer(games, "games", 1, 10**7), integer(seed, "seed")
    check_policy(policy := Policy.board(seed=seed) if policy is None else policy)
    settings = {
        "recipe": "imitate",
        "teacher": teacher and _name(teacher),
        "replays": [Path(file).name for file in files],
        "winners": bool(winners),
        "rounds": rounds,
        "games": games,
        "epochs": amount(epochs, "epochs", zero=False),
        "size": None if size is None else _options.size(size),
        "turn_limit": _options.optional(turn_limit, "turn_limit"),
        "seed": seed,
    }

    def haul(bot: halite.BotLike) -> float:
        trials, first = min(CURVE_GAMES, games), FIRST_CURVE_SEED
        return score(
            bot, games=trials, seed=first, size=size, turn_limit=turn_limit, threads=threads
        ).mean

    def datasets(number: int) -> Iterator[Path]:
        place = run.place(number)
        if number == 1 and files:
            yield run.dataset(place / "replays", replays=files, winners=winners, threads=threads)
            return
        assert teacher is not None
        student = run.place(number - 1) / "model.onnx" if number > 1 else teacher
        for part, (name, count, rivals) in enumerate(_line_ups(teacher, games)):
            yield run.dataset(
                place / name,
                bot=[student, *rivals],
                seeds=run.seeds(count, number, part),
                teacher=teacher if number > 1 else None,
                player=[0, *(seat for seat, bot in enumerate(rivals, 1) if bot == teacher)],
                size=size,
                turn_limit=turn_limit,
                threads=threads,
            )

    def train(number: int) -> History:
        data = [*(datasets(number - 1) if number > 1 else ()), *datasets(number)]
        history = fit(
            policy,
            data,
            run.place(number),
            epochs=epochs,
            batch=512,
            learning_rate=LEARNING_RATE * (1 - (number - 1) / rounds),
            seed=run.seeds(1, number).start,
            checks=4,
            device=device,
            quiet=quiet,
        )
        export(policy, run.place(number) / "model.onnx")
        return history

    run = Rounds(Path(out), policy, settings, quiet=quiet)
    for name, bot in {_name(bot): bot for bot in (teacher, "greedy") if bot}.items():
        run.compare_with(name, haul(bot))
    for number in range(1, rounds + 1):
        judge = functools.partial(haul, run.place(number) / "model.onnx")
        run.play_round(number, functools.partial(train, number), judge)
    return run.finish(rounds)


def _line_ups(
    teacher: halite.BotLike, games: int
) -> Iterator[tuple[str, int, list[halite.BotLike]]]:
    """A round's games by their opponents, from an empty sea to a crowded one."""
    tenth = games // 10
    parts: list[tuple[str, int, list[halite.BotLike]]] = [
        ("against-idle", games - 7 * tenth, ["idle"]),
        ("against-greedy", 2 * tenth, ["greedy"]),
        ("against-teacher", 4 * tenth, [teacher]),
        ("against-three", tenth, [teacher] * 3),
    ]
    return (part for part in parts if part[1])


def _name(bot: halite.BotLike) -> str:
    return os.fspath(bot) if isinstance(bot, str | os.PathLike) else name_of(bot)
