"""Gymnasium's interface to many games at once."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise.envs import _batch
from gridwise.envs._batch import Batch, Info, Observation, Plan
from gridwise.envs._single import SingleEnv

Flags = NDArray[np.bool_]


class NativeVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games that are stepped in native code, over threads and without the GIL."""

    _single: ClassVar[type[SingleEnv]]

    channels: tuple[str, ...]
    """The names along the last axis of an observation."""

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
            max_episode_steps: The step at which an episode is truncated.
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
        self.action_space = batch_space(single.action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Start game `i` with `seed + i` or `seed[i]`: all, or those in `options["reset_mask"]`."""
        _batch.check_options(options, "reset_mask")
        seeds, out = self._seeds(seed), self._buffer()
        mask = np.ones(self.num_envs, bool)
        if options and "reset_mask" in options:
            mask = _arrays.booleans(options["reset_mask"], "reset_mask")
            _arrays.check_shape(mask, "reset_mask", (self.num_envs,))
            self._batch.native.observe(out)
        super().reset(seed=seeds[0])
        self._batch.reset(seeds, out, self.np_random, mask.tolist())
        return out, self._info(mask)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Play a step in every game. One action outside the space raises, and changes nothing."""
        batch, out = self._batch, self._buffer()
        actions = _batch.actions(actions, "actions", (self.num_envs, *batch.action_shape))
        rewards, terminations, truncations = batch.native.step(actions, out)
        finals = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            finals = self._start_anew(terminations | truncations, out)
        return out, rewards, terminations, truncations, self._info() | finals

    def action_masks(self) -> Flags:
        """Which actions would have an effect, with a flat row for each game."""
        return self._batch.native.masks()

    def render(self) -> Any:
        """A tuple with a picture of each game, as `[row, column, red green blue]` bytes."""
        frames = self._batch.frames(self.render_mode)
        return None if frames is None else tuple(frames)

    def _buffer(self) -> Observation:
        return self._batch.buffer() if self._reused is None else self._reused

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if not isinstance(seed, Iterable):
            first = _batch.seed(seed)
            return [None if first is None else first + index for index in range(self.num_envs)]
        seeds = [_batch.seed(each) for each in seed]
        if len(seeds) != self.num_envs:
            raise InputError(f"{len(seeds)} seeds were given for {self.num_envs} environments")
        return seeds

    def _info(self, mask: Flags | None = None) -> Info:
        """The info of the games in `mask`, with Gymnasium's `_key` beside each key."""
        info = self._batch.native.report()
        if mask is None:
            mask = np.ones(self.num_envs, bool)
        else:
            for column in info.values():
                column[~mask] = 0
        return info | {f"_{key}": mask.copy() for key in info}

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
