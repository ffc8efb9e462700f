"""The vector Halite environment on one thread, beside the bare engine.

    pip install ".[rl]"
    taskset -c 0 python bench/python/envs.py

A ship-step is one ship of the agent's that gets its action and its next 33x33x3 window. Empty slots
and the opponents' ships do not count, and resets are timed with the rest. The bare engine plays
games of the same kind, and only its turns are timed: no bots, maps, windows or Python.
"""

import argparse
import itertools
import time
from typing import Any

import gymnasium
import numpy as np

from gridwise import halite

TARGET = 500_000


def fleets(ships: int, players: int, side: int) -> dict[str, Any]:
    """Random moves earn little, so the fleet is paid for from the start."""
    bank = {"INITIAL_ENERGY": 20_000 * ships}
    return {"ships": ships, "players": players, "size": (side, side), "constants": bank}


# The name, the number of games, the options, and whether the target applies.
CASES: list[tuple[str, int, dict[str, Any], bool]] = [
    ("One ship (the default)", 64, {}, True),
    ("One ship", 256, {}, True),
    ("One ship", 1024, {}, False),
    ("One ship, against `greedy`", 64, {"opponent": "greedy"}, False),
    ("4 slots", 64, {"ships": 4}, True),
    ("16 slots", 16, fleets(16, 2, 32), True),
    ("32 slots, 64x64, 4 players", 8, fleets(32, 4, 64), True),
]


def step_games(count: int, options: dict[str, Any], copy: bool, seconds: float) -> list[float]:
    """Ship-steps a second under random moves, and the ships in a game on average."""
    name = "gridwise.envs:Gridwise/Halite-v0"
    envs = gymnasium.make_vec(name, count, threads=1, copy=copy, **options)
    assert envs.action_space.shape is not None
    # All ships of a game make the same move. With a move each, most would soon sink each other.
    moves = np.random.default_rng(0).integers(5, size=(997, count))
    moves = moves.repeat(options.get("ships", 1), axis=1).reshape(-1, *envs.action_space.shape)
    ship_steps, start = 0, time.process_time()
    _, info = envs.reset(seed=0)
    ended = np.zeros(count, bool)
    for steps, actions in enumerate(itertools.cycle(moves), 1):
        # A game that has ended spends this step on its reset.
        ship_steps += int(np.count_nonzero(info["ships"][~ended] >= 0))
        _, _, terminated, truncated, info = envs.step(actions)
        ended = terminated | truncated
        if steps % 500 == 0 and time.process_time() - start > seconds:
            break
    return [ship_steps / (time.process_time() - start), ship_steps / steps / count]


def bare_engine(options: dict[str, Any], ships: float) -> float:
    """Ship-steps a second of the first player, among random bots that can buy about as many."""
    bots, bank = ["random"] * options.get("players", 2), {"INITIAL_ENERGY": 1000 * round(ships)}
    ship_steps, seconds = 0, 0.0
    for seed in range(5):
        replay = halite.play(bots, seed=seed, size=options.get("size", (32, 32)), constants=bank)
        ship_steps += sum(len(state.players[0].ships) for state in replay.states())
        seconds += min(halite.verify(replay).step_seconds for _ in range(3))
    return ship_steps / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=2, help="at least, for each figure")
    seconds = parser.parse_args().seconds
    print("| Thousands of ship-steps a second | Games | Ships afloat | `copy=False` | ", end="")
    print(f"`copy=True` | Bytes, `copy=False` | Bare engine |\n| --- |{' --: |' * 6}")
    least, gains = np.inf, []
    for name, count, options, is_judged in CASES:
        (reused, ships), (fresh, _) = (
            step_games(count, options, it, seconds) for it in (False, True)
        )
        packed, _ = step_games(count, options | {"dtype": "uint8"}, False, seconds)
        columns = reused, fresh, packed, bare_engine(options, ships)
        rates = (f"{rate / 1000:,.0f}" for rate in columns)
        gains += [f"{packed / reused:.1f} times with {count:,} games"] * (not options)
        print(f"| {name} | {count} | {ships:.1f} | {' | '.join(rates)} |", flush=True)
        least = min(least, reused) if is_judged else least
    verdict = "met" if least >= TARGET else "MISSED"
    print(f"\nAt least {least:,.0f} against `random`, up to 256 games: {TARGET:,} is {verdict}")
    print(f"With one ship, bytes are faster than floats: {', '.join(gains)}")


if __name__ == "__main__":
    main()
