"""Many games of Halite with agents in any seats, for self-play."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridwise import _arrays, _options
from gridwise._native import envs as _native
from gridwise.envs import _batch, _halite, _opponents, _rows
from gridwise.envs._opponents import Opponent, Opponents
from gridwise.envs._rows import Outcome, Sight
from gridwise.halite import _setup
from gridwise.halite._state import State


class HaliteGames:
    """Whole games of Halite, stepped together, with an agent in every seat or in some.

    Nothing is padded: there is a row for each seat that an agent plays, and one for each of its
    ships. A game starts at its first turn, and starts anew in the step in which it ends.

    >>> games = HaliteGames(8, players=[2, 4], turn_limit=50)
    >>> sight = games.reset(seed=0)
    >>> sight, outcome = games.step(games.ask("captain"))

    Args:
        num_games: How many.
        players: The number of seats, or a list from which each episode draws.
        opponent: One seat is always an agent's, and which one is drawn. This says who has the
            others, as for `HaliteEnv`, and `"self"` is one more agent.
        size: The `(width, height)` of the map, or a list from which each episode draws.
        scripted: Give agents the help of an exported model: a script buys ships, builds dropoffs,
            and keeps the fleet from running into itself.
        ships: The most ships that an agent has at once, and `"random"` and `"greedy"` too. The
            script then keeps a fleet of that size, and builds nothing.
        turn_limit: The last turn. By default 400, and up to 500 on larger maps.
        constants: The contest's numbers to change, as for `gridwise.halite.play`.
        preset: The channels: `"full"`, the default, or `"basic"`.
        channels: Their names, in place of a preset.
        dtype: `"float32"`, or `"uint8"` for boards as bytes.
        channels_first: Boards are `[board, channel, y, x]`.
        threads: How many threads step the games. By default as many as pay, up to one a core.
    """

    num_games: int
    """The number of games."""

    channels: tuple[str, ...]
    """The names of the channels of a board."""

    def __init__(
        self,
        num_games: int = 1,
        *,
        players: int | Sequence[int] = 2,
        opponent: Opponents = "self",
        size: _halite.Sizes = (32, 32),
        scripted: bool = True,
        ships: int | None = None,
        turn_limit: int | None = None,
        constants: _setup.Constants | None = None,
        preset: str | None = None,
        channels: Iterable[str] | None = None,
        dtype: DTypeLike = "float32",
        channels_first: bool = False,
        threads: int | None = None,
    ) -> None:
        self._setting = _halite.setting(locals() | {"preset": _opponents.full(preset, channels)})
        self.num_games = _options.integer(num_games, "num_games", 1)
        self._scripted, self._threads = _batch.flag(scripted, "scripted"), _options.threads(threads)
        self._form = _batch.form(dtype, channels_first)
        self._lineup = _opponents.lineup(opponent, self._setting["players"])
        self._make()

    def reset(
        self,
        seed: int | Sequence[int | None] | None = None,
        *,
        state: State | None = None,
    ) -> Sight:
        """Start game `i` with `seed + i` or `seed[i]`, on its own map or from `state`."""
        given = _batch.seeds(seed, self.num_games)
        seeds = [secrets.randbits(63) if each is None else each % _batch.SEEDS for each in given]
        if state is None:
            self._native.reset(seeds)
        elif isinstance(state, State):
            self._native.start_from(state._native, seeds)
        else:
            raise TypeError(f"state must be a halite.State, not {state!r}")
        return self.sight()

    def sight(self) -> Sight:
        """What the agents see now, in fresh arrays."""
        groups, seats, ships = self._native.sight()
        return Sight(
            list(map(_rows.Group._make, groups)), _rows.Seats(**seats), _rows.Ships(**ships)
        )

    def step(self, actions: ArrayLike, *, spawn: ArrayLike | None = None) -> tuple[Sight, Outcome]:
        """Play a turn of every game. A wrong argument raises, and changes nothing.

        Args:
            actions: For each ship of the last sight, a move or five scores, such as logits. Without
                the script there are no scores, and the action 5 builds a dropoff.
            spawn: Without the script, whether each seat buys a ship. By default one is bought
                whenever it can be, in the first half of the game.
        """
        given = _arrays.array(actions, "actions", (1, 2))
        checked: NDArray[Any]
        if given.ndim == 2:
            checked = _batch.scores(given, "actions", (len(given), 5))
        else:
            checked = _batch.integers(given, "actions", given.shape)
        spawns = None if spawn is None else _arrays.booleans(spawn, "spawn", 1).tolist()
        seats, ships, all_ships, finished = self._native.step(checked, spawns)
        deeds = _rows.Deeds(**ships), _rows.Deeds(**all_ships)
        results = list(map(_rows.Result._make, finished))
        return self.sight(), Outcome(_rows.SeatOutcomes(**seats), *deeds, results)

    def ask(self, teacher: Opponent) -> NDArray[np.int64]:
        """What each ship of the last sight would do if `teacher` had its seat.

        With the script, which builds by itself, a ship that would become a dropoff stays.
        """
        actions = self._native.ask(self._teacher(teacher))
        return np.minimum(actions, 4) if self._scripted else actions

    def scores(self, teacher: Opponent) -> NDArray[np.float32]:
        """How well `teacher` likes each move of those ships, on the scale of log probabilities.

        One that has no scores of its own gives 0 to the move that it would make, and -8 to others.
        """
        return self._native.scores(self._teacher(teacher))

    def set_opponent(self, opponent: Opponents) -> None:
        """Draw from these from each game's next episode on."""
        lineup = _opponents.lineup(opponent, self._setting["players"])
        self._native.set_opponents(lineup)
        self._lineup = lineup

    @property
    def game_states(self) -> tuple[State, ...]:
        """Each game as its players see it now."""
        return tuple(map(State, self._native.states()))

    def get_state(self) -> _native.Snapshot:
        """The episodes as they are now, with their opponents, for `set_state` to go back to."""
        return self._native.snapshot()

    def set_state(self, state: _native.Snapshot) -> Sight:
        """Go back to what `get_state` gave. The state of one game is given to all."""
        self._native.restore(_batch.required(state))
        return self.sight()

    def decode(self, boards: ArrayLike) -> NDArray[np.float32]:
        """The values that boards stand for, which differ from them if they are bytes."""
        return self._channels.decode(boards)

    def _make(self) -> None:
        self._native = _native.halite_games(
            self._setting, self._scripted, self._form, self._lineup, self.num_games, self._threads
        )
        self._channels = _batch.Channels(self._native.layers, *map(bool, self._form.values()))
        self.channels = self._channels.names
        self._asked: tuple[_opponents.Entrant, _native.Teacher] | None = None

    def _teacher(self, teacher: Opponent) -> _native.Teacher:
        """The last one stays loaded, as it is likely to be asked in every step."""
        entrant = _opponents.entrant(teacher)
        if self._asked is None or self._asked[0] != entrant:
            self._asked = entrant, _native.Teacher(entrant)
        return self._asked[1]

    def __getstate__(self) -> dict[str, Any]:
        saved = self.get_state() if self._native.has_begun() else None
        return vars(self) | {"_native": saved, "_asked": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make()
        if state["_native"] is not None:
            self._native.restore(state["_native"])

    def __deepcopy__(self, memo: dict[int, Any]) -> HaliteGames:
        twin = _batch.alike(self)
        twin._native = self._native.__copy__()
        return twin

    def __repr__(self) -> str:
        return f"<envs.HaliteGames of {self.num_games}>"
