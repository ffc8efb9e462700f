"""Stable-Baselines3's PPO, unmodified, learns to mine halite and bring it home.

    pip install "gridwise[rl]" stable-baselines3
    python learn_with_sb3.py

It is then measured beside random moves, on maps that it has not seen.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

UNSEEN = 1_000_000


def make_env() -> gymnasium.Env[Any, Any]:
    """A short game, with a window small enough for a plain network."""
    return gymnasium.make(
        "gridwise.envs:Gridwise/Halite-v0",
        turn_limit=100,
        radius=2,
        channels=["halite", "structures", "cargo", "home"],
    )


def measure(name: str, policy: Callable[[Any], Any], games: int) -> None:
    """Print the halite that a policy banks in a game."""
    env, banked = make_env(), np.zeros(games)
    for game in range(games):
        (window, _), ended = env.reset(seed=UNSEEN + game), False
        while not ended:
            window, reward, terminated, truncated, _ = env.step(policy(window))
            banked[game] += 1000 * float(reward)
            ended = terminated or truncated
    error = banked.std(ddof=1) / games**0.5
    print(f"{name}: {banked.mean():.0f} ± {error:.0f} halite a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=150_000, help="how long to train")
    parser.add_argument("--games", type=int, default=100, help="how many games to measure")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    envs = make_vec_env(make_env, n_envs=32, seed=0)
    model = PPO("MlpPolicy", envs, n_steps=64, batch_size=256, learning_rate=2e-3, seed=0)
    start = time.process_time()
    model.learn(arguments.steps)
    print(f"Trained for {model.num_timesteps} steps in {time.process_time() - start:.0f} s")

    rng = np.random.default_rng(0)
    measure("Random", lambda _: rng.integers(5), arguments.games)
    measure("PPO", lambda window: model.predict(window)[0], arguments.games)


if __name__ == "__main__":
    main()
