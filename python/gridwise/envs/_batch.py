"""The native games under every kind of environment: their spaces, arrays, seeds and copies."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise._native import envs as _native
from gridwise.halite._state import State

Observation: TypeAlias = NDArray[Any]
Frame: TypeAlias = NDArray[np.uint8]
Info: TypeAlias = dict[str, Any]

SEEDS = 2**63

# Trainers need bounds. A score outside them is taken too.
_SCORES = 20.0

_INT64 = np.dtype(np.int64)

_T = TypeVar("_T")


class Plan(NamedTuple):
    """How many games a batch has, and how they are run."""

    games: int = 1
    threads: int = 1
    step_limit: int | None = None
    autoreset: bool = False


Recipe: TypeAlias = Callable[[Plan], _native.Batch]
"""Makes the games. It can be pickled, which they cannot."""


class Channels:
    """The channels of an observation, and how their values are written."""

    def __init__(self, layers: Sequence[tuple[Any, ...]], as_bytes: bool, first: bool) -> None:
        self.names = tuple(name for name, *_ in layers)
        self.dtype, self.first = np.dtype(np.uint8 if as_bytes else np.float32), first
        columns = np.array([numbers for _, *numbers in layers], np.float32).T
        self.least, self.most, self.scale, self.zero = (
            columns[..., None, None] if first else columns
        )

    def space(self, shape: tuple[int, ...]) -> spaces.Box:
        if self.dtype == np.uint8:
            return spaces.Box(0, 255, shape, np.uint8)
        low, high = np.broadcast_to(self.least, shape), np.broadcast_to(self.most, shape)
        return spaces.Box(low, high, dtype=np.float32)

    def decode(self, observations: ArrayLike) -> NDArray[np.float32]:
        values, axis = _arrays.array(observations, "observations"), -3 if self.first else -1
        if values.ndim < -axis or values.shape[axis] != len(self.names):
            raise InputError(
                f"observations have {len(self.names)} channels along axis {axis}, but these have "
                f"the shape {values.shape}"
            )
        floats = values.astype(np.float32)
        return (floats - self.zero) / self.scale if self.dtype == np.uint8 else floats


class Batch:
    """Games whose arrays have a row for each agent of each game."""

    def __init__(self, recipe: Recipe, plan: Plan) -> None:
        self.recipe, self.plan = recipe, plan
        self.native = recipe(plan)
        self.rows = plan.games * self.native.agents
        self.shape = tuple(self.native.shape)
        self.channels = Channels(self.native.layers, *self.native.format)
        choices, scored = self.native.choices, self.native.scores
        self.takes_scores = scored is not None
        self.action_shape = tuple(scored or ((len(choices),) if len(choices) > 1 else ()))

    def observation_space(self) -> spaces.Space[Any]:
        return self.channels.space(self.shape)

    def action_space(self) -> spaces.Space[Any]:
        if self.takes_scores:
            return spaces.Box(-_SCORES, _SCORES, self.action_shape, np.float32)
        choices = self.native.choices
        return spaces.MultiDiscrete(choices) if self.action_shape else spaces.Discrete(choices[0])

    def buffer(self) -> Observation:
        """Room for every observation."""
        return np.empty((self.rows, *self.shape), self.channels.dtype)

    def actions(self, value: object, name: str, shape: tuple[int, ...]) -> NDArray[Any]:
        """Actions of this shape. Their range is the native side's to check."""
        return (scores if self.takes_scores else integers)(value, name, shape)

    def reset(
        self,
        seeds: Sequence[int | None],
        out: Observation,
        entropy: np.random.Generator,
        mask: Sequence[bool] | None = None,
        state: object = None,
    ) -> None:
        """Start the games in `mask`. One without a seed follows its last, or else `entropy`."""
        mask = [True] * len(seeds) if mask is None else mask
        if is_snapshot(state, seeds):
            assert isinstance(state, _native.Snapshot)
            self.native.restore(state, mask)
            self.native.observe(out)
            return
        if not self.native.has_begun():
            seeds = [int(entropy.integers(SEEDS)) if seed is None else seed for seed in seeds]
        seeds = [None if seed is None else seed % SEEDS for seed in seeds]
        if isinstance(state, State):
            self.native.start_from(state._native, seeds, mask)
            self.native.observe(out)
        else:
            self.native.reset(seeds, mask, out)

    def frames(self, render_mode: str | None) -> list[Frame] | None:
        if render_mode is None:
            gymnasium.logger.warn('There is nothing to render without render_mode="rgb_array".')
            return None
        # Maps of several sizes are drawn in several, which a video could not tile.
        frames = self.native.frames()
        largest = np.max([frame.shape for frame in frames], axis=0)
        return [np.pad(it, [(0, gap) for gap in largest - it.shape], "edge") for it in frames]

    def __getstate__(self) -> tuple[Any, ...]:
        return self.recipe, self.plan, self.native.snapshot(True)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        recipe, plan, snapshot = state
        Batch.__init__(self, recipe, plan)
        self.native.restore(snapshot, [True] * plan.games)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Batch":
        twin = alike(self)
        twin.native = self.native.__copy__()
        return twin


class OverBatch:
    """What the environments over a `Batch` have in common."""

    _batch: Batch

    channels: tuple[str, ...]
    """The names of the channels of an observation."""

    def get_state(self) -> _native.Snapshot:
        """The episode as it is now, with its opponents, for `set_state` to go back to."""
        return self._batch.native.snapshot(False)

    def decode(self, observations: ArrayLike) -> NDArray[np.float32]:
        """The values that observations stand for, which differ from them if they are bytes."""
        return self._batch.channels.decode(observations)

    def __deepcopy__(self: _T, memo: dict[int, Any]) -> _T:
        """A copy that shares what never changes, such as the bounds of the spaces."""
        twin = memo[id(self)] = alike(self)
        for name, value in vars(self).items():
            if name in ("observation_spaces", "action_spaces"):
                setattr(twin, name, {agent: _copy(space, memo) for agent, space in value.items()})
            elif name not in ("channels", "spec"):
                setattr(twin, name, _copy(value, memo))
        return twin


def alike(original: _T) -> _T:
    """A shallow copy, in a fraction of the time of `copy.copy`."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin


def _copy(original: Any, memo: dict[int, Any]) -> Any:
    """A deep copy. That of a space or of its dice takes a fraction of `copy.deepcopy`'s time."""
    if isinstance(original, spaces.Box | spaces.Discrete | spaces.MultiDiscrete):
        space = alike(original)
        space._np_random = original._np_random and _copy(original._np_random, memo)
        return space
    if isinstance(original, np.random.Generator):
        bits = original.bit_generator
        twin = type(bits)(bits._seed_seq)  # type: ignore[attr-defined]
        twin.state = bits.state
        return np.random.Generator(twin)
    return copy.deepcopy(original, memo)


def required(state: object) -> _native.Snapshot:
    if not isinstance(state, _native.Snapshot):
        raise TypeError(f"state must come from get_state, not be {state!r}")
    return state


def is_snapshot(state: object, seeds: Iterable[int | None]) -> bool:
    """Whether a state to start from is a snapshot, and not a position of Halite or `None`."""
    if state is None or isinstance(state, State):
        return False
    if not isinstance(state, _native.Snapshot):
        raise TypeError(f"a state comes from get_state, or is a halite.State, not {state!r}")
    if any(seed is not None for seed in seeds):
        raise InputError("a state from get_state has its own seed, so give no other")
    return True


def integers(value: object, name: str, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Integers of this shape, in row order."""
    is_plain = type(value) is np.ndarray and value.dtype is _INT64 and value.shape == shape
    if is_plain and value.flags.c_contiguous and value.flags.aligned:  # type: ignore[attr-defined]
        return value  # type: ignore[return-value]
    result = _arrays.array(value, name)
    if result.dtype.kind not in "iu" and result.size:
        wanted = f"integers, not {result.dtype}" if result.ndim else f"an integer, not {value!r}"
        raise TypeError(f"{name} must be {wanted}")
    _arrays.check_shape(result, name, shape)
    return result.astype(np.int64, order="C")


def scores(value: object, name: str, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Real numbers of this shape, in row order."""
    result = _arrays.array(value, name)
    if result.dtype.kind not in "fiu":
        raise TypeError(f"{name} must be real numbers, not {result.dtype}")
    _arrays.check_shape(result, name, shape)
    return np.require(result, np.float32, ["C", "A"])


def seed(value: SupportsIndex | None) -> int | None:
    return _options.optional(value, "seed", high=2**64 - 1)


def seeds(given: int | Sequence[int | None] | None, count: int) -> list[int | None]:
    """A seed for each game: `given + i`, or `given[i]`."""
    if not isinstance(given, Iterable):
        first = seed(given)
        return [None if first is None else first + index for index in range(count)]
    result = [seed(each) for each in given]
    if len(result) != count:
        raise InputError(f"{len(result)} seeds were given for {count} environments")
    return result


def reset_options(options: Mapping[str, Any] | None, *known: str) -> Mapping[str, Any]:
    """Refuse an option of `reset` that would have no effect. All take `"state"`."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict or None, not {options!r}")
    for name in options:
        if name != "state" and name not in known:
            raise InputError(
                f"reset has no option {name!r}: a game's settings are given when it is made"
            )
    return options


def form(dtype: DTypeLike, channels_first: bool) -> _options.Keywords:
    """How observations are written, as the native side takes it."""
    try:
        name = np.dtype(dtype).name
    except TypeError:
        name = None
    if name not in ("float32", "uint8"):
        raise InputError(f'dtype must be "float32" or "uint8", not {dtype!r}')
    return {"bytes": name == "uint8", "channels_first": flag(channels_first, "channels_first")}


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def step_limit(value: SupportsIndex | None) -> int | None:
    """As for `gymnasium.make`, -1 is no limit."""
    return None if value == -1 else _options.optional(value, "max_episode_steps", 1)


def render_mode(value: str | None, metadata: dict[str, Any]) -> str | None:
    modes = [None, *metadata["render_modes"]]
    if value not in modes:
        raise InputError(f"render_mode must be one of {modes}, not {value!r}")
    return value


def metadata(render_fps: int, *more_modes: str) -> dict[str, Any]:
    return {"render_modes": ["rgb_array", *more_modes], "render_fps": render_fps}
