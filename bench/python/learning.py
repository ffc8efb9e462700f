"""What the networks bank on maps that they have never seen, and how fast they are played.

pip install ".[train]"
python bench/python/learning.py [cnn] [duels] [runtime] [turns] [from-nothing]
"""

import argparse
import itertools
import math
import statistics
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
import torch

from gridwise import envs, halite, train
from gridwise.train._from_nothing import GAME

GAMES = 40
DUELS = 200
SHORT_GAMES = 1000


def report(name: str, measured: float, target: float, is_met: bool) -> None:
    print(f"{name}: {measured:,.2f} (target {target}: {'met' if is_met else 'MISSED'})")


def haul(score: train.Score) -> str:
    return f"{score.mean:,.0f} ± {score.standard_error:,.0f}"


def cnn(folder: Path) -> None:
    untrained = train.export(train.Policy.fleet(seed=0), folder / "untrained.onnx")
    bots: dict[str, halite.BotLike] = {"`captain`": "captain", "`cnn`": "cnn", "`greedy`": "greedy"}
    bots["Untrained, with the same scripts"] = untrained
    alone = {name: train.score(bot, games=GAMES) for name, bot in bots.items()}
    print(
        "\n| Bot | Banked against `idle` | Of `captain`'s against `idle` | Wins against `greedy` |"
    )
    print("| --- | --: | --: | --: |")
    shares, wins = {}, {}
    for name, bot in bots.items():
        shares[name] = alone[name].mean / alone["`captain`"].mean
        wins[name] = train.score(bot, against="greedy", games=GAMES).wins
        print(f"| {name} | {haul(alone[name])} | {shares[name]:.1%} | {wins[name]} of {GAMES} |")
    report(
        "Share of `captain`'s haul against `idle`", shares["`cnn`"], 0.75, shares["`cnn`"] >= 0.75
    )
    report(
        "Share of games won against `greedy`", wins["`cnn`"] / GAMES, 0.5, wins["`cnn`"] > GAMES / 2
    )


def duels(_: Path) -> None:
    """They change seats every game, and each seed picks its size."""
    seeds = range(DUELS)
    first = halite.scores("cnn", "captain", seeds=seeds[::2])
    second = halite.scores("captain", "cnn", seeds=seeds[1::2])[:, ::-1]
    own, teachers = np.concatenate([first, second]).astype(float).T
    share, won = own.sum() / teachers.sum(), (own > teachers).mean()
    # That of a ratio of means, to the first order.
    share_error = (own - share * teachers).std(ddof=1) / math.sqrt(DUELS) / teachers.mean()
    won_error = math.sqrt(won * (1 - won) / DUELS)
    print(
        f"\nIn {DUELS} duels `cnn` banks {share:.1%} ± {share_error:.1%} of what `captain` does, "
        f"and wins {won:.1%} ± {won_error:.1%}"
    )
    report("Share of `captain`'s haul in duels", share, 0.8, share >= 0.8)
    report("Share of duels won", won, 0.25, won >= 0.25)


def runtime(folder: Path) -> None:
    """Ours draws the observations too, and PyTorch is handed them."""
    torch.set_num_threads(1)
    models: dict[str, str | Path] = {"`cnn`": "cnn"}
    for name, policy in {"board": train.Policy.board(), "window": train.Policy.window()}.items():
        models[f"`{name}`"] = train.export(policy, folder / f"{name}.onnx")
    print("\n| Network | Games at once | Gridwise | PyTorch | Times as fast |")
    print("| --- | --: | --: | --: | --: |")
    ratios = []
    for (name, model), count in itertools.product(models.items(), (1, 8, 32)):
        ours, theirs = (1000 * seconds / count for seconds in race(model, count))
        ratios.append(theirs / ours)
        print(f"| {name} | {count} | {ours:.2f} ms | {theirs:.2f} ms | {ratios[-1]:.1f} |")
    report("The least of those", min(ratios), 1, min(ratios) >= 1)


def race(model: str | Path, count: int) -> list[float]:
    """The median seconds that each runtime takes to score a fleet in each of so many games."""
    policy = train.load(model)
    games = envs.HaliteGames(count, opponent="captain", channels=policy.channels, threads=1)
    sight = games.reset(seed=0)
    for _ in range(200):
        sight, _outcome = games.step(games.scores("captain"))
    ((cells, ships),) = sight.groups
    if policy.view == "window":
        seats = zip(games.game_states, sight.seats.seat)
        cells = np.concatenate([it.observe(seat, channels=policy.channels) for it, seat in seats])
    inputs = [torch.from_numpy(cells).permute(0, 3, 1, 2), torch.from_numpy(ships)]
    inputs = inputs if policy.view == "board" else inputs[:1]
    runners = (lambda: games.scores(model), lambda: policy.module(*inputs))
    seconds: list[list[float]] = [[], []]
    with torch.inference_mode():
        for _ in range(5):
            for run, times in zip(runners, seconds):
                times += timeit.repeat(run, timer=time.process_time, number=1, repeat=128 // count)
    return [statistics.median(times) for times in seconds]


def turns(_: Path) -> None:
    seconds, most_ships = [], 0
    for state in halite.play("cnn", "idle", seed=1, size=(64, 64)).states():
        start = time.perf_counter()
        halite.ask("cnn", state, 0)
        seconds.append(time.perf_counter() - start)
        most_ships = max(most_ships, len(state.players[0].ships))
    median = statistics.median(seconds) * 1000
    print(f"\nA turn on 64x64, with up to {most_ships} ships: {median:.1f} ms in the median")
    report("The slowest, in ms", max(seconds) * 1000, 2000, max(seconds) < 2)


def from_nothing(folder: Path) -> None:
    start = time.perf_counter()
    train.from_nothing(folder / "run", quiet=True)
    minutes = (time.perf_counter() - start) / 60
    dice = train.score("random", games=SHORT_GAMES, **GAME)
    learned = train.score(folder / "run/model.onnx", games=SHORT_GAMES, **GAME)
    print(f"\nFrom nothing, one ship banks {haul(learned)}, and at random {haul(dice)}")
    report("Times as much", learned.mean / dice.mean, 5, learned.mean >= 5 * dice.mean)
    report("Minutes of training", minutes, 15, minutes <= 15)


PARTS = {
    "cnn": cnn,
    "duels": duels,
    "runtime": runtime,
    "turns": turns,
    "from-nothing": from_nothing,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    for part in parser.parse_args().parts:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder))


if __name__ == "__main__":
    main()
