"""A walk through a level that is generated afresh for each episode."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from numpy.typing import DTypeLike

from gridwise import _options, _values
from gridwise._native import envs as _native
from gridwise.envs import _batch
from gridwise.envs._single import SingleEnv
from gridwise.envs._vector import NativeVectorEnv
from gridwise.grid import MapLike
from gridwise.wfc._source import Source, as_source


class MazeEnv(SingleEnv):
    """`Gridwise/Maze-v0`: walk from a random start to a random goal, in a fresh connected level.

    An observation is the window around the agent, as `[y, x, channel]`. The actions are north,
    east, south and west, or six on hexagons. A step costs the cell that it ends on, even if it is
    blocked, and the episode terminates at the goal. `info["optimal_cost"]` is its least cost.

    Args:
        source: What levels are made from: a `gridwise.wfc.Source`, or what makes one, such as a
            built-in's name, a sample or a rule file.
        labels: Those of a sample in text or CSV, as for `gridwise.grid.Map`.
        size: The `(width, height)` of a level.
        wall: A value, or several, that cannot be entered, beyond what the source declares.
        cost: The cost of entering other values.
        radius: How far the window reaches each way.
        reward: `"cost"` is minus the cost of each step. `"goal"` is 1 at the goal.
        dtype: `"float32"`, or `"uint8"` for observations as bytes.
        channels_first: Observe `[channel, y, x]`.
        render_mode: `"rgb_array"`, for pictures of the whole level.
    """

    metadata = _batch.metadata(render_fps=8)

    def __init__(
        self,
        *,
        source: Source | MapLike = "dungeon",
        labels: str | None = None,
        size: Sequence[int] = (16, 16),
        wall: _values.Value | Iterable[_values.Value] = (),
        cost: Mapping[Any, float] | None = None,
        radius: int = 5,
        reward: str = "cost",
        dtype: DTypeLike = "float32",
        channels_first: bool = False,
        render_mode: str | None = None,
    ) -> None:
        # Its recipe holds no iterator, so it makes the same games in any process.
        setting: _options.Keywords = {"size": size, "radius": radius, "reward": reward}
        setting |= {
            "wall": _values.words(wall),
            "cost": dict(cost) if isinstance(cost, Mapping) else cost,
        }
        form = _batch.form(dtype, channels_first)
        recipe = partial(_games, as_source(source, labels=labels), setting, form)
        super().__init__(recipe, render_mode)


class MazeVectorEnv(NativeVectorEnv):
    """Many games of `MazeEnv`, whose keywords it also takes."""

    _single = MazeEnv


def _games(
    source: Source, setting: _options.Keywords, form: _options.Keywords, plan: _batch.Plan
) -> _native.Batch:
    return _native.maze(source._native, setting, form, plan)
