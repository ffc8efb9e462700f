"""Learning with no teacher: play at random, copy the luckiest games, and repeat."""

import functools
from pathlib import Path
from typing import Any

from gridwise import halite
from gridwise._options import FilePath, integer
from gridwise.train._checks import amount
from gridwise.train._export import convert, export_converted
from gridwise.train._fit import fit
from gridwise.train._history import History
from gridwise.train._policy import Policy, check_policy
from gridwise.train._rounds import FIRST_CURVE_SEED, Rounds, Run
from gridwise.train._score import score

# A bank that buys one ship and no more, so that the final score is just what was brought home.
GAME: dict[str, Any] = {"size": (32, 32), "turn_limit": 50, "constants": {"INITIAL_ENERGY": 1000}}

KEPT = 0.1
"""The share of each round's games that are good enough to copy."""

EXPLORING, PLAYING = 1.0, 0.5
"""Temperatures. Random ships mostly stay, since they often cannot pay to move, so a young network
that took only its likeliest move would never leave its first cell."""

CURVE_GAMES = 400


def from_nothing(
    out: FilePath,
    *,
    policy: Policy | None = None,
    rounds: int = 10,
    games: int = 2000,
    epochs: float = 4,
    seed: int = 0,
    threads: int | None = None,
    device: str | None = None,
    quiet: bool = False,
) -> Run:
    """Teach one ship to bank halite in 50 turns, from its own games alone.

    The first round's ship moves at random. Each round trains on the best tenth of its games, and
    the next plays that network with some exploration.

    Args:
        out: The folder for the run. If it holds one with the same settings, that carries on.
        policy: What to train. By default the small window network, on `basic` windows.
        rounds: How many times to play and train. A finished run can be given more.
        games: The games of a round.
        epochs: How many times a round goes through the games that it keeps.
        seed: For the games, the first weights and the training.
        threads: Games at once. By default one for each core.
        device: As for `fit`.
        quiet: Show neither progress nor each round's result on standard error.
    """
    rounds, games = integer(rounds, "rounds", 1), integer(games, "games", 1, 10**7)
    epochs, seed = amount(epochs, "epochs", zero=False), integer(seed, "seed")
    check_policy(policy := Policy.window(seed=seed) if policy is None else policy)
    settings = {"recipe": "from-nothing", "games": games, "epochs": epochs, "seed": seed}
    run = Rounds(Path(out), policy, settings, quiet=quiet)

    def banked(bot: halite.BotLike) -> float:
        trials = min(CURVE_GAMES, games)
        return score(bot, games=trials, seed=FIRST_CURVE_SEED, threads=threads, **GAME).mean

    def train(number: int) -> History:
        place = run.place(number)
        best_games = run.dataset(
            place / "games",
            bot=[run.place(number - 1) / "explorer.onnx" if number > 1 else "random", "idle"],
            seeds=run.seeds(games, number),
            player=0,
            best=max(1, round(KEPT * games)),
            threads=threads,
            **GAME,
        )
        history = fit(
            policy,
            best_games,
            place,
            epochs=epochs,
            batch=128,
            seed=run.seeds(1, number).start,
            checks=1,
            device=device,
            quiet=quiet,
        )
        model = convert(policy)
        export_converted(model, policy, place / "explorer.onnx", temperature=EXPLORING, ships=1)
        export_converted(model, policy, place / "model.onnx", temperature=PLAYING, ships=1)
        return history

    run.compare_with("random", banked("random"))
    for number in range(1, rounds + 1):
        judge = functools.partial(banked, run.place(number) / "model.onnx")
        run.play_round(number, functools.partial(train, number), judge)
    return run.finish(rounds)
