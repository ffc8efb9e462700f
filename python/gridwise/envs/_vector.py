"""Gymnasium's interface to many games at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from gridwise import _arrays, _extras, _options
from gridwise._errors import InputError
from gridwise._native.envs import Snapshot
from gridwise.envs import _batch
from gridwise.envs._batch import Batch, Info, Observation, OverBatch, Plan
from gridwise.envs._single import SingleEnv

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv

Flags = NDArray[np.bool_]


class Choices(spaces.MultiDiscrete):
    """A choice for each game. `sample(mask=)` also takes the vector's `info["action_mask"]`."""

    def sample(self, mask: Any = None, *more: Any, **keywords: Any) -> NDArray[Any]:
        """Random actions, among those that `mask` allows."""
        return super().sample(mask if mask is None else tuple(mask), *more, **keywords)


class RowsOfChoices(spaces.Box):
    """Several for each game, which Gymnasium holds in a `Box`. It takes that mask too."""

    def sample(self, mask: Any = None, *more: Any, **keywords: Any) -> NDArray[Any]:
        """Random actions, among those that `mask` allows."""
        if mask is None:
            return super().sample(None, *more, **keywords)
        rows = spaces.MultiDiscrete(self.high.astype(np.int64) + 1, seed=self.np_random)
        return rows.sample(tuple(mask), *more, **keywords)


class NativeVectorEnv(OverBatch, VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games that are stepped in native code, over threads and without the GIL."""

    _single: ClassVar[type[SingleEnv]]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int | None = None,
        copy: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        """Make the games. Their results are those of single environments with the same seeds.

        Args:
            num_envs: How many.
            threads: How many threads step them. By default as many as pay, up to one a core.
            copy: If false, every call returns the same array of observations, overwritten.
            autoreset_mode: When the next episode starts, as in Gymnasium's own.
            max_episode_steps: The step at which an episode is truncated, or -1 for none.
            **options: Those of the single environment.
        """
        self.num_envs = _options.integer(num_envs, "num_envs", 1)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        plan = Plan(
            self.num_envs,
            _options.threads(threads),
            _batch.step_limit(max_episode_steps),
            autoreset=self.autoreset_mode is AutoresetMode.NEXT_STEP,
        )
        single = self._single(**options)
        self._batch = Batch(single._batch.recipe, plan)
        self._reused = None if copy else self._batch.buffer()
        self.metadata = {**single.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode, self.channels = single.render_mode, single.channels
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, self.num_envs)
        self.action_space = _action_space(single.action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Start game `i` with `seed + i` or `seed[i]`: all, or those in `options["reset_mask"]`.

        `options["state"]` starts them from what `get_state` gave, or from a `halite.State`.
        """
        given = _batch.reset_options(options, "reset_mask")
        seeds, out = _batch.seeds(seed, self.num_envs), self._buffer()
        mask = np.ones(self.num_envs, bool)
        if "reset_mask" in given:
            mask = _arrays.booleans(given["reset_mask"], "reset_mask")
            _arrays.check_shape(mask, "reset_mask", (self.num_envs,))
            self._batch.native.observe(out)
        super().reset(seed=seeds[0])
        self._batch.reset(seeds, out, self.np_random, mask.tolist(), given.get("state"))
        return out, self._info(mask)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Play a step in every game. One action outside the space raises, and changes nothing."""
        batch, out = self._batch, self._buffer()
        actions = batch.actions(actions, "actions", (self.num_envs, *batch.action_shape))
        rewards, terminations, truncations = batch.native.step(actions, out)
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return out, rewards, terminations, truncations, batch.native.report()
        finals = self._start_anew(terminations | truncations, out)
        return out, rewards, terminations, truncations, batch.native.report() | finals

    def set_state(self, state: Snapshot) -> tuple[Observation, Info]:
        """Go back to what `get_state` gave. The state of one game is given to all."""
        return self.reset(options={"state": _batch.required(state)})

    def action_masks(self) -> Flags:
        """Which actions would have an effect, with a flat row for each game."""
        return self._batch.native.masks()

    def render(self) -> Any:
        """A tuple with a picture of each game, as `[row, column, red green blue]` bytes."""
        frames = self._batch.frames(self.render_mode)
        return None if frames is None else tuple(frames)

    def _buffer(self) -> Observation:
        return self._batch.buffer() if self._reused is None else self._reused

    def _info(self, mask: Flags) -> Info:
        """The info of the games in `mask`, with Gymnasium's `_key` beside each key."""
        info = self._batch.native.report()
        for column in info.values():
            column[~mask] = None if column.dtype == object else 0
        return info

    def _start_anew(self, ended: Flags, out: Observation) -> Info:
        """Reset the games that have ended, and return what they last showed."""
        if not ended.any():
            return {}
        observations = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            observations[index] = out[index].copy()
        finals = {"final_obs": observations, "final_info": self._info(ended)}
        self._batch.reset([None] * self.num_envs, out, self.np_random, ended.tolist())
        return finals | {f"_{key}": ended.copy() for key in finals}


def make_sb3_vec(name: str, num_envs: int = 1, **options: Any) -> VecEnv:
    """A native vector with Stable-Baselines3's interface, to give straight to its algorithms.

    Args:
        name: Such as `"Gridwise/Halite-v0"`.
        num_envs: How many games.
        **options: Those of the game, and `threads` and `max_episode_steps`.
    """
    _extras.require("make_sb3_vec", "sb3", "stable_baselines3")
    from gridwise.envs._sb3 import NativeVecEnv

    envs = gymnasium.make_vec(name, num_envs, autoreset_mode=AutoresetMode.DISABLED, **options)
    if not isinstance(envs, NativeVectorEnv):
        raise InputError(f"{name} is not one of Gridwise's native vectors")
    return NativeVecEnv(envs)


def _action_space(single: spaces.Space[Any], count: int) -> spaces.Space[Any]:
    space = batch_space(single, count)
    if isinstance(space, spaces.MultiDiscrete):
        return Choices(space.nvec)
    if isinstance(single, spaces.MultiDiscrete) and isinstance(space, spaces.Box):
        return RowsOfChoices(space.low, space.high, dtype=np.int64)
    return space
