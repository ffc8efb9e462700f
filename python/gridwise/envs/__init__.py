"""Learning environments, for Gymnasium and PettingZoo. They need `pip install "gridwise[rl]"`.

Importing this registers `Gridwise/Halite-v0`, `Gridwise/Battleship-v0` and `Gridwise/Maze-v0`.

>>> import gymnasium
>>> env = gymnasium.make("gridwise.envs:Gridwise/Halite-v0")
>>> window, info = env.reset(seed=1)
>>> window.shape
(33, 33, 3)

`gymnasium.make_vec` takes the same names, and steps many games at once in native code.
`make_sb3_vec` does that for Stable-Baselines3, and `HaliteGames` is Halite for self-play.
"""

# ruff: noqa: E402
from gridwise import _extras

_extras.require(__name__, "rl", "gymnasium")

import gymnasium

from gridwise._native.envs import Snapshot
from gridwise.envs._battleship import BattleshipEnv, BattleshipVectorEnv
from gridwise.envs._games import HaliteGames
from gridwise.envs._halite import HaliteEnv, HaliteVectorEnv, halite_parallel_env
from gridwise.envs._maze import MazeEnv, MazeVectorEnv
from gridwise.envs._opponents import Batched, Model, Opponent, Pool
from gridwise.envs._rows import Deeds, Group, Outcome, Result, SeatOutcomes, Seats, Ships, Sight
from gridwise.envs._vector import make_sb3_vec

__all__ = [
    "Batched",
    "BattleshipEnv",
    "BattleshipVectorEnv",
    "Deeds",
    "Group",
    "HaliteEnv",
    "HaliteGames",
    "HaliteVectorEnv",
    "MazeEnv",
    "MazeVectorEnv",
    "Model",
    "Opponent",
    "Outcome",
    "Pool",
    "Result",
    "SeatOutcomes",
    "Seats",
    "Ships",
    "Sight",
    "Snapshot",
    "halite_parallel_env",
    "make_sb3_vec",
]


def _register(name: str, max_episode_steps: int | None) -> None:
    gymnasium.register(
        f"Gridwise/{name}-v0",
        entry_point=f"{__name__}:{name}Env",
        vector_entry_point=f"{__name__}:{name}VectorEnv",
        max_episode_steps=max_episode_steps,
    )


# Halite ends by itself. In the others an agent can waste its steps for ever.
_register("Halite", None)
_register("Battleship", 1000)
_register("Maze", 500)
