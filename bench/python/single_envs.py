"""Each environment on one thread, beside Gymnasium's CartPole and MiniGrid's FourRooms.

    pip install ".[rl]" minigrid
    taskset -c 0 python bench/python/single_envs.py

Environments are made by `gymnasium.make`, with its wrappers. A figure is the least of several
passes, which take turns, so that a slow moment of the machine falls on all alike.
"""

import argparse
import copy
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

from gridwise import halite
from gridwise.envs import HaliteGames

Pass = Callable[[], float]
"""Gives the seconds that one call took."""


def make(name: str, **options: Any) -> Any:
    is_ours = name in ("Halite", "Battleship", "Maze")
    env = gymnasium.make(f"gridwise.envs:Gridwise/{name}-v0" if is_ours else name, **options)
    env.reset(seed=0)
    return env


def repeating(call: Callable[[], object], count: int) -> Pass:
    def run() -> float:
        start = time.process_time()
        for _ in range(count):
            call()
        return (time.process_time() - start) / count

    return run


def stepping(name: str, **options: Any) -> Pass:
    """Steps under random actions. The resets between episodes are not timed."""
    env = make(name, **options)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(3000)]

    def run() -> float:
        seconds, start = 0.0, time.perf_counter()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                seconds += time.perf_counter() - start
                env.reset()
                start = time.perf_counter()
        return (seconds + time.perf_counter() - start) / len(actions)

    return run


def shooting(is_greedy: bool, games: int) -> Pass:
    """Whole games with the odds, set-up counted: at a likeliest square, or at any new one."""

    def run() -> float:
        rng, steps, start = np.random.default_rng(0), 0, time.process_time()
        env = make("Battleship", odds=True)
        for seed in range(games):
            (board, _), terminated, order = env.reset(seed=seed), False, iter(rng.permutation(100))
            while not terminated:
                action = board[..., -1].argmax() if is_greedy else next(order)
                board, _, terminated, _, _ = env.step(action)
                steps += 1
        return (time.process_time() - start) / steps

    return run


def copies() -> dict[str, Pass]:
    game, env = halite.Game(seed=1, size=(32, 32)), make("Halite").unwrapped
    while game.state.turn < 300:
        game.step(*(halite.ask("captain", game.state, seat) for seat in range(2)))
        env.step(4)
    state = env.get_state()
    return {
        "`deepcopy` of a `halite.Game` at turn 300": repeating(lambda: copy.deepcopy(game), 1000),
        "`deepcopy` of Halite, unwrapped": repeating(lambda: copy.deepcopy(env), 1000),
        "`get_state`": repeating(env.get_state, 1000),
        "`set_state`, with its observation": repeating(lambda: env.set_state(state), 1000),
    }


def self_play(count: int = 16) -> Pass:
    """A turn of a duel at 32x32 with both seats' boards, scores and script, at turn 150."""
    games = HaliteGames(count, threads=1)
    games.reset(seed=0)
    for _ in range(150):
        games.step(games.scores("captain"))
    state, scores = games.get_state(), games.scores("captain")

    def run() -> float:
        games.set_state(state)
        return repeating(lambda: games.step(scores), 1)() / count

    return run


def least(passes: dict[str, Pass], rounds: int) -> dict[str, float]:
    times = np.min([[run() for run in passes.values()] for _ in range(rounds)], axis=0)
    for name, seconds in zip(passes, times):
        print(f"| {name} | {seconds * 1e6:,.1f} |", flush=True)
    return dict(zip(passes, times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    print("| Call | Microseconds |\n| --- | --: |")
    names = "CartPole-v1", "Halite", "Battleship", "Maze"
    steps = {f"A step of {name}": stepping(name) for name in names}
    steps["A step of Halite, in bytes"] = stepping("Halite", dtype="uint8")
    cart_pole, *ours = least(steps, rounds).values()
    envs = {"FourRooms": make("minigrid:MiniGrid-FourRooms-v0"), "Maze": make("Maze")}
    resets = {f"A reset of {name}": repeating(env.reset, 300) for name, env in envs.items()}
    four_rooms, maze = least(resets, rounds).values()
    least(copies() | {"A turn of a game for self-play": self_play()}, rounds)
    odds = {"A step with odds, at random": shooting(False, 10)}
    least(odds | {"A step with odds, at a likeliest square": shooting(True, 50)}, 2)
    print()
    for target, ratio in [
        ("The dearest step, over CartPole's", max(ours) / cart_pole),
        ("A maze's reset, over that of FourRooms", maze / four_rooms),
    ]:
        print(f"{target}: {ratio:.2f}, so the target of 1 is {'met' if ratio <= 1 else 'MISSED'}")


if __name__ == "__main__":
    main()
