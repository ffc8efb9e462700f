"""Halite III, for one agent against built-in bots or for an agent in every seat."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from gridwise import _extras, _options
from gridwise._errors import InputError
from gridwise._native import envs as _native
from gridwise.envs import _batch
from gridwise.envs._single import SingleEnv
from gridwise.envs._vector import NativeVectorEnv
from gridwise.halite import _setup

if TYPE_CHECKING:
    from gridwise.envs._parallel import HaliteParallelEnv


class HaliteEnv(SingleEnv):
    """`Gridwise/Halite-v0`: mine halite and bring it home, against built-in bots.

    An observation is the window around the ship, as `[y, x, channel]`, and the actions are north,
    east, south, west and stay. A fleet has a slot for each ship, with a window and an action each;
    an empty slot shows zeros. The episode terminates with the game, or when the agent is out of it.

    Args:
        players: The number of seats. The agent has the first.
        opponent: The built-in bot in the others, or one for each.
        ships: The most ships that the agent has at once, or any bot but `"captain"` and `"cnn"`.
        economy: Let the agent spend its bank: action 5 builds a dropoff, and one more entry, 0 or
            1, buys a ship. Otherwise ships are bought for it, in the first half of the game.
        size: The `(width, height)` of the map.
        turn_limit: The last turn. By default 400, and up to 500 on larger maps.
        constants: The contest's numbers to change, as for `gridwise.halite.play`.
        preset: The channels: `"basic"`, the default, or `"full"`.
        channels: Their names, in place of a preset.
        radius: How far a window reaches each way.
        reward: `"bank"` is its change, in thousands. `"cargo"` also counts what is aboard until the
            end. `"rank"` is from 1 for the first place to -1 for the last, at the end.
        render_mode: `"rgb_array"`, for pictures of the whole board.
    """

    metadata = _batch.metadata(render_fps=20)

    def __init__(
        self,
        *,
        players: int = 2,
        opponent: str | Sequence[str] = "random",
        ships: int = 1,
        economy: bool = False,
        size: Sequence[int] = (32, 32),
        turn_limit: int | None = None,
        constants: _setup.Constants | None = None,
        preset: str | None = None,
        channels: Iterable[str] | None = None,
        radius: int = 16,
        reward: str = "bank",
        render_mode: str | None = None,
    ) -> None:
        setting = _setup.request(
            locals(), "self", "__class__", "players", "opponent", "render_mode"
        )
        opponents = _opponents(opponent, _players(players) - 1)
        super().__init__(_recipe(setting, 1, opponents), render_mode)


class HaliteVectorEnv(NativeVectorEnv):
    """Many games of `HaliteEnv`, whose keywords it also takes."""

    _single = HaliteEnv


def halite_parallel_env(
    *,
    players: int = 2,
    ships: int = 1,
    economy: bool = False,
    size: Sequence[int] = (32, 32),
    turn_limit: int | None = None,
    constants: _setup.Constants | None = None,
    preset: str | None = None,
    channels: Iterable[str] | None = None,
    radius: int = 16,
    reward: str = "bank",
    max_episode_steps: int | None = None,
    render_mode: str | None = None,
) -> HaliteParallelEnv:
    """Halite for PettingZoo's parallel API, with the agents `player_0`, `player_1` and so on.

    Each sees and acts as the agent of `HaliteEnv` does, and the keywords are the same, except that
    the default preset is `"full"`: `"basic"` does not show a rival's empty ship. All agents are
    truncated at `max_episode_steps`.
    """
    setting = _setup.request(locals(), "players", "max_episode_steps", "render_mode")
    _extras.require("halite_parallel_env", "rl", "pettingzoo")
    from gridwise.envs._parallel import HaliteParallelEnv

    if preset is None and channels is None:
        setting["preset"] = "full"
    plan = _batch.Plan(step_limit=_batch.step_limit(max_episode_steps))
    return HaliteParallelEnv(
        _batch.Batch(_recipe(setting, _players(players), []), plan), render_mode
    )


def _recipe(setting: dict[str, Any], agents: int, opponents: list[str]) -> _batch.Recipe:
    """It holds no file's name and no iterator, so it makes the same games in any process."""
    setting["constants"] = _setup.constants(setting["constants"])
    setting["channels"] = _setup.channels(setting.pop("preset"), setting["channels"])
    return functools.partial(_games, setting | {"agents": agents, "opponents": opponents})


def _games(setting: _options.Keywords, plan: _batch.Plan) -> _native.Batch:
    return _native.halite(setting, plan)


def _players(value: int) -> int:
    return _options.integer(value, "players", 1, 16)


def _opponents(given: str | Sequence[str], count: int) -> list[str]:
    names: list[Any] = list(given) if isinstance(given, list | tuple) else [given] * count
    if len(names) != count:
        raise InputError(f"{count + 1} players need {count} opponents, not {len(names)}")
    return [_options.text(name, "a built-in opponent's name") for name in names]
