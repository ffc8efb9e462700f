"""Stable-Baselines3's interface to many games at once."""

import time
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from gridwise._errors import InputError
from gridwise.envs import _batch
from gridwise.envs._batch import Observation
from gridwise.envs._vector import NativeVectorEnv


class NativeVecEnv(VecEnv):
    """A native vector as a `VecEnv`. It gives what `make_vec_env` does, `Monitor`'s figures too."""

    def __init__(self, envs: NativeVectorEnv) -> None:
        self.envs = envs
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata = envs.metadata
        self._returns, self._lengths = np.zeros(self.num_envs), np.zeros(self.num_envs, int)
        self._start = time.time()

    def reset(self) -> Observation:
        """Start every game, with the seeds and options that were set since the last reset."""
        batch, out = self.envs._batch, self.envs._batch.buffer()
        seeds = _batch.seeds(self._seeds, self.num_envs)
        states = [_batch.reset_options(options).get("state") for options in self._options]
        batch.reset(seeds, out, self.envs.np_random)
        for index, state in enumerate(states):
            if state is not None:
                mask = [other == index for other in range(self.num_envs)]
                batch.reset([None] * self.num_envs, out, self.envs.np_random, mask, state)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        self.reset_infos = batch.native.infos()
        return out

    def step_async(self, actions: NDArray[Any]) -> None:
        """Take the actions of the next step."""
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        """Play that step, and start anew the games that it ends."""
        batch, out = self.envs._batch, self.envs._batch.buffer()
        actions = batch.actions(self._actions, "actions", (self.num_envs, *batch.action_shape))
        rewards, terminations, truncations = batch.native.step(actions, out)
        infos, dones = batch.native.infos(), terminations | truncations
        self._returns += rewards
        self._lengths += 1
        for info, is_cut_short in zip(infos, (truncations & ~terminations).tolist()):
            info["TimeLimit.truncated"] = is_cut_short
        if dones.any():
            self._start_anew(dones, infos, out)
        return out, rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        """There is nothing to release."""

    def get_images(self) -> list[NDArray[Any] | None]:
        """A picture of each game, with `render_mode="rgb_array"`."""
        return list(self.envs.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """An attribute of the vector, which all of its games share."""
        own = "single_" if attr_name in ("observation_space", "action_space") else ""
        return [getattr(self.envs, own + attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Set an attribute of the vector, which all of its games share."""
        self._check_all(indices)
        setattr(self.envs, attr_name, value)

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: VecEnvIndices = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        """Call a method of the vector once, and share out what it gives among the games."""
        method = getattr(self.envs, method_name)
        if method_name in ("action_masks", "get_state", "render"):
            each = method(*method_args, **method_kwargs)
            return [None if each is None else each[index] for index in self._get_indices(indices)]
        self._check_all(indices)
        return [method(*method_args, **method_kwargs)] * self.num_envs

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        """True of `Monitor` alone, whose `info["episode"]` it gives."""
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def _check_all(self, indices: VecEnvIndices) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise InputError("the games of a native vector share their settings: give no indices")

    def _start_anew(self, dones: NDArray[np.bool_], infos: list[Any], out: Observation) -> None:
        batch, ended = self.envs._batch, np.flatnonzero(dones).tolist()
        seconds = round(time.time() - self._start, 6)
        for index in ended:
            infos[index]["terminal_observation"] = out[index].copy()
            total, length = round(self._returns[index].item(), 6), self._lengths[index].item()
            infos[index]["episode"] = {"r": total, "l": length, "t": seconds}
        self._returns[dones], self._lengths[dones] = 0, 0
        batch.reset([None] * self.num_envs, out, self.envs.np_random, dones.tolist())
        fresh = batch.native.infos()
        for index in ended:
            self.reset_infos[index] = fresh[index]
