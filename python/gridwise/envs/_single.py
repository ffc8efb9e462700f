"""Gymnasium's interface to one game."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gridwise.envs import _batch
from gridwise.envs._batch import Batch, Info, Observation, Plan, Recipe


class SingleEnv(gymnasium.Env[Observation, Any]):
    """One game, which can be pickled or deep-copied at any step."""

    channels: tuple[str, ...]
    """The names along the last axis of an observation."""

    def __init__(self, recipe: Recipe, render_mode: str | None) -> None:
        self.render_mode = _batch.render_mode(render_mode, self.metadata)
        self._batch = Batch(recipe, Plan())
        self.channels = self._batch.channels()
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the episode of `seed`, or without one the next. `info["seed"]` tells which."""
        _batch.check_options(options)
        seed = _batch.seed(seed)
        super().reset(seed=seed)
        out = self._batch.buffer()
        self._batch.reset([seed], out, self.np_random)
        return out[0], self._batch.infos()[0]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Play a step. An action outside the space raises, and changes nothing."""
        batch, out = self._batch, self._batch.buffer()
        action = _batch.actions(action, "the action", batch.action_shape)
        reward, terminated, truncated = batch.native.step(action, out)
        return out[0], reward.item(), terminated.item(), truncated.item(), batch.infos()[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions would have an effect, flat, as `MaskablePPO` takes them."""
        return self._batch.native.masks().reshape(-1)

    def render(self) -> Any:
        """A picture of the game, as `[row, column, red green blue]` bytes."""
        frames = self._batch.frames(self.render_mode)
        return None if frames is None else frames[0]
