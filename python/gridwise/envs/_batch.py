"""The native games under every kind of environment: their spaces, arrays, seeds and copies."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise._native import envs as _native

Observation: TypeAlias = NDArray[np.float32]
Frame: TypeAlias = NDArray[np.uint8]
Info: TypeAlias = dict[str, Any]

_SEEDS = 2**63


class Plan(NamedTuple):
    """How many games a batch has, and how they are run."""

    games: int = 1
    threads: int = 1
    step_limit: int | None = None
    autoreset: bool = False


Recipe: TypeAlias = Callable[[Plan], _native.Batch]
"""Makes the games. It can be pickled, which they cannot."""


class Batch:
    """Games whose arrays have a row for each agent of each game."""

    def __init__(self, recipe: Recipe, plan: Plan) -> None:
        self.recipe, self.plan = recipe, plan
        self.native = recipe(plan)
        self.rows = plan.games * self.native.agents
        self.shape = tuple(self.native.shape)
        choices = self.native.choices
        self.action_shape = (len(choices),) if len(choices) > 1 else ()

    def channels(self) -> tuple[str, ...]:
        return tuple(name for name, _, _ in self.native.layers)

    def observation_space(self) -> spaces.Space[Any]:
        bounds = np.array([bounds for _, *bounds in self.native.layers], np.float32)
        low, high = (np.broadcast_to(bound, self.shape) for bound in bounds.T)
        return spaces.Box(low, high, dtype=np.float32)

    def action_space(self) -> spaces.Space[Any]:
        choices = self.native.choices
        return spaces.MultiDiscrete(choices) if self.action_shape else spaces.Discrete(choices[0])

    def buffer(self) -> Observation:
        """Room for every observation."""
        return np.empty((self.rows, *self.shape), np.float32)

    def reset(
        self,
        seeds: Sequence[int | None],
        out: Observation,
        entropy: np.random.Generator,
        mask: Sequence[bool] | None = None,
    ) -> None:
        """Start the games in `mask`. One without a seed follows its last, or else `entropy`."""
        if not self.native.has_begun():
            seeds = [int(entropy.integers(_SEEDS)) if seed is None else seed for seed in seeds]
        seeds = [None if seed is None else seed % _SEEDS for seed in seeds]
        self.native.reset(seeds, [True] * len(seeds) if mask is None else mask, out)

    def infos(self) -> list[Info]:
        """An info for each row, whose numbers are Python's."""
        report = self.native.report()
        columns = [column.tolist() if column.ndim == 1 else column for column in report.values()]
        return [dict(zip(report, row)) for row in zip(*columns)]

    def frames(self, render_mode: str | None) -> list[Frame] | None:
        if render_mode is None:
            gymnasium.logger.warn('There is nothing to render without render_mode="rgb_array".')
            return None
        return self.native.frames()

    def __getstate__(self) -> tuple[Any, ...]:
        return self.recipe, self.plan, self.native.episodes()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        recipe, plan, episodes = state
        Batch.__init__(self, recipe, plan)
        self.native.restore(episodes)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Batch":
        twin = Batch.__new__(Batch)
        vars(twin).update(vars(self), native=copy.copy(self.native))
        return twin


def actions(value: object, name: str, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Integers of this shape. Their range is the native side's to check."""
    result = _arrays.array(value, name)
    if result.dtype.kind not in "iu":
        wanted = f"integers, not {result.dtype}" if result.ndim else f"an integer, not {value!r}"
        raise TypeError(f"{name} must be {wanted}")
    _arrays.check_shape(result, name, shape)
    return result.astype(np.int64, order="C").reshape(-1)


def seed(value: SupportsIndex | None) -> int | None:
    return _options.optional(value, "seed", high=2**64 - 1)


def check_options(options: Mapping[str, Any] | None, *known: str) -> None:
    """Refuse an option of `reset` that would have no effect."""
    if options is None:
        return
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict or None, not {options!r}")
    for name in options:
        if name not in known:
            raise InputError(
                f"reset has no option {name!r}: a game's settings are given when it is made"
            )


def step_limit(value: SupportsIndex | None) -> int | None:
    return _options.optional(value, "max_episode_steps", 1)


def render_mode(value: str | None, metadata: dict[str, Any]) -> str | None:
    modes = [None, *metadata["render_modes"]]
    if value not in modes:
        raise InputError(f"render_mode must be one of {modes}, not {value!r}")
    return value


def metadata(render_fps: int, *more_modes: str) -> dict[str, Any]:
    return {"render_modes": ["rgb_array", *more_modes], "render_fps": render_fps}
