"""Gymnasium's interface to one game."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gridwise._native.envs import Snapshot
from gridwise.envs import _batch
from gridwise.envs._batch import Batch, Info, Observation, OverBatch, Plan, Recipe


class SingleEnv(OverBatch, gymnasium.Env[Observation, Any]):
    """One game, which can be pickled, copied or put back at any step."""

    def __init__(self, recipe: Recipe, render_mode: str | None) -> None:
        self.render_mode = _batch.render_mode(render_mode, self.metadata)
        self._batch = Batch(recipe, Plan())
        self.channels = self._batch.channels.names
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the episode of `seed`, or without one the next. `info["seed"]` tells which.

        `options={"state": ...}` starts from what `get_state` gave, or from a `halite.State`.
        """
        state, seed = _batch.reset_options(options).get("state"), _batch.seed(seed)
        super().reset(seed=seed)
        out = self._batch.buffer()
        self._batch.reset([seed], out, self.np_random, state=state)
        return out[0], self._batch.native.infos()[0]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Play a step. An action outside the space raises, and changes nothing."""
        batch = self._batch
        if batch.action_shape or type(action) not in (int, np.int64):
            action = batch.actions(action, "the action", batch.action_shape)
        out = np.empty(batch.shape, batch.channels.dtype)
        return out, *batch.native.step_one(action, out)

    def set_state(self, state: Snapshot) -> tuple[Observation, Info]:
        """Go back to what `get_state` gave, here or in an environment with the same options."""
        return self.reset(options={"state": _batch.required(state)})

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions would have an effect, flat, as `MaskablePPO` takes them."""
        return self._batch.native.masks().reshape(-1)

    def render(self) -> Any:
        """A picture of the game, as `[row, column, red green blue]` bytes."""
        frames = self._batch.frames(self.render_mode)
        return None if frames is None else frames[0]
