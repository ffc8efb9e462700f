"""A game that is stepped by hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gridwise import _options
from gridwise._drawable import Drawable
from gridwise._errors import InputError
from gridwise._native import Picture
from gridwise._native import halite as _native
from gridwise.halite import _setup
from gridwise.halite._orders import Moves, Orders
from gridwise.halite._replay import Replay
from gridwise.halite._state import State


class Game(Drawable):
    """A game that you step turn by turn, with orders for every player.

    >>> game = Game(players=1, seed=1)
    >>> game.step(Orders(spawn=True)).players[0].bank
    4000

    `players` is their number, from 1 to 16. The other keywords are those of `play`. A
    snapshot brings its own players, size and seed.
    """

    _state: State

    def __init__(
        self,
        *,
        players: int = 2,
        seed: int | None = None,
        size: Sequence[int] | None = None,
        turn_limit: int | None = None,
        constants: _setup.Constants | None = None,
        strict: bool = False,
        from_snapshot: str | None = None,
    ) -> None:
        request = _setup.request(locals(), "self", "players")
        self.__setstate__(_native.Game.start(request, _options.integer(players, "players", 1, 16)))

    @classmethod
    def from_state(cls, state: State) -> Game:
        """A game that goes on from `state`, such as for a bot to look ahead in."""
        if not isinstance(state, State):
            raise TypeError(f"state must be a halite.State, not {state!r}")
        game = cls.__new__(cls)
        game.__setstate__(_native.Game.from_state(state._native))
        return game

    @property
    def state(self) -> State:
        """What the players see now."""
        return self._state

    @property
    def seed(self) -> int:
        """The map's seed."""
        return self._state.seed

    @property
    def is_over(self) -> bool:
        """Whether it has ended: at the turn limit, or for want of players or of halite."""
        return self._native.is_over

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score so far."""
        return tuple(score for _, score in self._native.standings())

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's place so far, from 1."""
        return tuple(rank for rank, _ in self._native.standings())

    def step(self, *orders: Orders | Moves) -> State:
        """Play one turn with these orders, by seat, and return the next state.

        Seats that are left out at the end do nothing. `ask` gives a bot's orders.

        Raises:
            InputError: The game is over, or some orders would get their player eliminated. The
                game is then as it was.
        """
        if self.is_over:
            raise InputError("the game is over")
        seats = len(self._state.players)
        if len(orders) > seats:
            raise InputError(f"there are orders for {len(orders)} players, but {seats} play")
        self._native.step([self._state._encode(given, seat) for seat, given in enumerate(orders)])
        self._state = State(self._native.state())
        return self._state

    def copy(self) -> Game:
        """A game that goes on from here by itself."""
        game = type(self).__new__(type(self))
        game._native, game._state = self._native.copy(), self._state
        return game

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.copy()

    def replay(self) -> Replay:
        """The record of the turns so far."""
        names = [f"player {seat}" for seat in range(len(self._state.players))]
        return Replay(self._native.replay(names))

    def _picture(self) -> Picture:
        return self._state._picture()

    def __getstate__(self) -> _native.Game:
        return self._native

    def __setstate__(self, native: _native.Game) -> None:
        self._native, self._state = native, State(native.state())

    def __str__(self) -> str:
        return str(self._state)

    def __repr__(self) -> str:
        width, height = self._state.size
        moment = "over" if self.is_over else f"turn {self._state.turn}"
        return f"<halite.Game {width}x{height}, seed {self.seed}, {moment}>"
