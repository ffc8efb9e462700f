"""What the networks bank on maps that they have never seen, and how long `cnn` takes over a turn.

pip install ".[train]"
python bench/python/learning.py [cnn] [turns] [from-nothing]
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from gridwise import halite, train
from gridwise.train._from_nothing import GAME

GAMES = 40
SHORT_GAMES = 1000


def report(name: str, measured: float, target: float, is_met: bool) -> None:
    print(f"{name}: {measured:,.2f} (target {target}: {'met' if is_met else 'MISSED'})")


def haul(score: train.Score) -> str:
    return f"{score.mean:,.0f} ± {score.standard_error:,.0f}"


def cnn(folder: Path) -> None:
    untrained = train.export(train.Policy.board(seed=0), folder / "untrained.onnx")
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
    own, teachers = halite.scores("cnn", "captain", seeds=range(GAMES)).T
    share, won = own.sum() / teachers.sum(), (own > teachers).sum()
    print(f"\nIn duels `cnn` banks {share:.0%} of what `captain` does, and wins {won} of {GAMES}")
    report(
        "Share of `captain`'s haul against `idle`", shares["`cnn`"], 0.75, shares["`cnn`"] >= 0.75
    )
    report(
        "Share of games won against `greedy`", wins["`cnn`"] / GAMES, 0.5, wins["`cnn`"] > GAMES / 2
    )


def turns(_: Path) -> None:
    """Each turn loads the model anew, which a bot in a game does only once."""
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


PARTS = {"cnn": cnn, "turns": turns, "from-nothing": from_nothing}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    for part in parser.parse_args().parts:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder))


if __name__ == "__main__":
    main()
