"""Halite III, for one agent against opponents or for an agent in every seat."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from numpy.typing import DTypeLike

from gridwise import _extras, _options
from gridwise._errors import InputError
from gridwise._native import envs as _native
from gridwise.envs import _batch, _opponents
from gridwise.envs._opponents import Lineup, Opponents
from gridwise.envs._single import SingleEnv
from gridwise.envs._vector import NativeVectorEnv
from gridwise.halite import _setup
from gridwise.halite._state import State

if TYPE_CHECKING:
    from gridwise.envs._parallel import HaliteParallelEnv

Sizes: TypeAlias = Sequence[int] | Sequence[Sequence[int]]
"""A `(width, height)`, or a list of them from which each episode draws one."""


class HaliteEnv(SingleEnv):
    """`Gridwise/Halite-v0`: mine halite and bring it home, against bots, models or functions.

    An observation is the window around the ship, as `[y, x, channel]`, and the actions are north,
    east, south, west and stay. A fleet has a slot for each ship, with a window and an action each;
    an empty slot shows zeros. The episode terminates with the game, or when the agent is out of it.

    Args:
        players: The number of seats, or a list from which each episode draws. The agent has the
            first seat.
        opponent: Who has the others: a built-in bot's name, an `.onnx` file, a function, or a
            `Pool` of those; or a list with one for each seat.
        view: `"windows"`, or `"board"` for the whole board, with an action for each cell.
        ships: The most ships that the agent has at once, and `"random"` and `"greedy"` too. By
            default 1 with windows, and any number with the board.
        economy: Let the agent spend its bank: action 5 builds a dropoff, and one more entry, 0 or
            1, buys a ship. Otherwise ships are bought for it, in the first half of the game.
        scripted: Give the agent the help of an exported model: a script buys ships, builds
            dropoffs, and keeps the fleet from running into itself.
        action: `"moves"`, or with `scripted` also `"scores"`, five for each ship as from a model.
        size: The `(width, height)` of the map, or a list from which each episode draws.
        turn_limit: The last turn. By default 400, and up to 500 on larger maps.
        constants: The contest's numbers to change, as for `gridwise.halite.play`.
        preset: The channels: `"basic"` or `"full"`, the defaults of windows and of the board.
        channels: Their names, in place of a preset.
        radius: How far a window reaches each way.
        reward: `"bank"` is its change, in thousands. `"cargo"` also counts what is aboard until the
            end. `"rank"` is from 1 for the first place to -1 for the last, at the end.
        dtype: `"float32"`, or `"uint8"` for observations as bytes.
        channels_first: Observe `[channel, y, x]`.
        render_mode: `"rgb_array"`, for pictures of the whole board.
    """

    metadata = _batch.metadata(render_fps=20)

    def __init__(
        self,
        *,
        players: int | Sequence[int] = 2,
        opponent: Opponents = "random",
        view: str = "windows",
        ships: int | None = None,
        economy: bool = False,
        scripted: bool = False,
        action: str = "moves",
        size: Sizes = (32, 32),
        turn_limit: int | None = None,
        constants: _setup.Constants | None = None,
        preset: str | None = None,
        channels: Iterable[str] | None = None,
        radius: int = 16,
        reward: str = "bank",
        dtype: DTypeLike = "float32",
        channels_first: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(_recipe(locals(), 1, opponent), render_mode)

    @property
    def game_state(self) -> State:
        """The game as its players see it now."""
        return State(self._batch.native.states()[0])

    @property
    def opponents(self) -> tuple[str, ...]:
        """The name of whoever has each other seat in this episode."""
        return tuple(self._batch.native.opponents()[0])

    def set_opponent(self, opponent: Opponents) -> None:
        """Play against these from the next episode on."""
        _set_opponent(self._batch, opponent)


class HaliteVectorEnv(NativeVectorEnv):
    """Many games of `HaliteEnv`, whose keywords it also takes."""

    _single = HaliteEnv

    @property
    def game_states(self) -> tuple[State, ...]:
        """Each game as its players see it now."""
        return tuple(map(State, self._batch.native.states()))

    @property
    def opponents(self) -> tuple[tuple[str, ...], ...]:
        """For each game, the name of whoever has each other seat in this episode."""
        return tuple(map(tuple, self._batch.native.opponents()))

    def set_opponent(self, opponent: Opponents) -> None:
        """Play against these from each game's next episode on."""
        _set_opponent(self._batch, opponent)


def halite_parallel_env(
    *,
    players: int = 2,
    view: str = "windows",
    ships: int | None = None,
    economy: bool = False,
    scripted: bool = False,
    action: str = "moves",
    size: Sizes = (32, 32),
    turn_limit: int | None = None,
    constants: _setup.Constants | None = None,
    preset: str | None = None,
    channels: Iterable[str] | None = None,
    radius: int = 16,
    reward: str = "bank",
    dtype: DTypeLike = "float32",
    channels_first: bool = False,
    keep_agents: bool = False,
    max_episode_steps: int | None = None,
    render_mode: str | None = None,
) -> HaliteParallelEnv:
    """Halite for PettingZoo's parallel API, with the agents `player_0`, `player_1` and so on.

    Each sees and acts as the agent of `HaliteEnv` does, and the keywords are the same, except that
    the default preset is `"full"`: `"basic"` does not show a rival's empty ship. All agents are
    truncated at `max_episode_steps`. With `keep_agents`, one that is out stays in `agents`, with
    nothing to do, and terminates with the last.
    """
    options = locals() | {"preset": _opponents.full(preset, channels)}
    _extras.require("halite_parallel_env", "rl", "pettingzoo")
    from gridwise.envs._parallel import HaliteParallelEnv

    recipe = _recipe(options, _options.integer(players, "players", 1, 16), None)
    batch = _batch.Batch(recipe, _batch.Plan(step_limit=_batch.step_limit(max_episode_steps)))
    width, height = map(max, zip(*recipe.args[0]["size"]))
    keep_agents = _batch.flag(keep_agents, "keep_agents")
    return HaliteParallelEnv(batch, (width, height), keep_agents, render_mode)


def setting(options: Mapping[str, Any]) -> dict[str, Any]:
    """The games that episodes are drawn from, and the channels that are seen of them.

    It holds no file's name and no iterator, so it makes the same games in any process.
    """
    players, size = options["players"], options["size"]
    counts = list(players) if isinstance(players, Iterable) else [players]
    is_several = hasattr(size, "__len__") and all(hasattr(each, "__len__") for each in size)
    sizes = size if is_several and not isinstance(size, str) else [size]
    return {
        "players": [_options.integer(count, "players", 1, 16) for count in counts],
        "size": [_options.size(each) for each in sizes],
        "ships": options["ships"],
        "turn_limit": options["turn_limit"],
        "constants": _setup.constants(options["constants"]),
        "channels": _setup.channels(options["preset"], options["channels"]),
    }


def _recipe(
    options: Mapping[str, Any], agents: int, opponent: Opponents | None
) -> functools.partial[_native.Batch]:
    options, view = dict(options), options["view"]
    if view == "board":
        options["preset"] = _opponents.full(options["preset"], options["channels"])
    elif view != "windows":
        raise InputError(f'view must be "windows" or "board", not {view!r}')
    elif options["ships"] is None:
        options["ships"] = 1
    games = setting(options) | {"radius": options["radius"]}
    posing = {"agents": agents, "board": view == "board", "reward": options["reward"]}
    posing["control"] = _control(options["economy"], options["scripted"], options["action"])
    form = _batch.form(options["dtype"], options["channels_first"])
    lineup = Lineup([], []) if agents > 1 else _opponents.lineup(opponent or [], games["players"])
    return functools.partial(_games, games, posing, form, lineup=lineup)


def _games(
    games: _options.Keywords,
    posing: _options.Keywords,
    form: _options.Keywords,
    plan: _batch.Plan,
    *,
    lineup: Lineup,
) -> _native.Batch:
    return _native.halite(games, posing, form, lineup, plan)


def _control(economy: bool, scripted: bool, action: str) -> str:
    economy, scripted = _batch.flag(economy, "economy"), _batch.flag(scripted, "scripted")
    if action not in ("moves", "scores"):
        raise InputError(f'action must be "moves" or "scores", not {action!r}')
    if economy and scripted:
        raise InputError("with scripted=True the script spends the bank, so economy must be False")
    if scripted:
        return "ScriptedScores" if action == "scores" else "ScriptedMoves"
    if action == "scores":
        raise InputError('action="scores" needs scripted=True, which chooses the moves by them')
    return "Economy" if economy else "Moves"


def _set_opponent(batch: _batch.Batch, opponent: Opponents) -> None:
    assert isinstance(batch.recipe, functools.partial)
    lineup = _opponents.lineup(opponent, batch.recipe.args[0]["players"])
    batch.native.set_opponents(lineup)
    batch.recipe = functools.partial(batch.recipe, lineup=lineup)
