"""The board between two turns."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwise import _options
from gridwise._drawable import Drawable, View
from gridwise._native import Picture
from gridwise._native import halite as _native
from gridwise._options import FilePath, Keywords
from gridwise.grid import Cell
from gridwise.halite import _orders, _setup
from gridwise.halite._orders import Move


class Ship(NamedTuple):
    """A ship. It is `inspired` if it would mine with a bonus, and `can_move` if it can pay to."""

    id: int
    owner: int
    position: tuple[int, int]
    cargo: int
    inspired: bool
    can_move: bool


class Player(NamedTuple):
    """What a player has: `dropoffs` come oldest first, and `ships` by ascending id."""

    bank: int
    shipyard: tuple[int, int]
    dropoffs: tuple[tuple[int, int], ...]
    ships: tuple[Ship, ...]


class State(Drawable):
    """All that the players see when they choose a turn's moves. It never changes.

    It comes from a `Game` or a `Replay`, or is given to a bot. Its arrays are `[y, x]`, and
    read-only.
    """

    def __init__(
        self, native: _native.State, names: Sequence[str] = (), turns: int | None = None
    ) -> None:
        if not isinstance(native, _native.State):
            raise TypeError("a State comes from a Game or a Replay")
        self._native, self._names, self._turns = native, names, turns

    @property
    def turn(self) -> int:
        """The turn that is about to be played, from 1."""
        return self._native.turn

    @property
    def turn_limit(self) -> int:
        """The last turn."""
        return self._native.turn_limit

    @property
    def turns_left(self) -> int:
        """The turns still to be played, this one included."""
        return max(self.turn_limit + 1 - self.turn, 0)

    @property
    def seed(self) -> int:
        """The map's seed."""
        return self._native.seed

    @property
    def size(self) -> tuple[int, int]:
        """`(width, height)`."""
        return self._native.size

    @functools.cached_property
    def constants(self) -> Mapping[str, float]:
        """This game's numbers, by the names in `CONSTANTS`."""
        return MappingProxyType(json.loads(self._native.constants()))

    @property
    def snapshot(self) -> str:
        """The position as the official engine's line of text, for `from_snapshot=`."""
        return self._native.snapshot()

    @functools.cached_property
    def players(self) -> tuple[Player, ...]:
        """Every player by seat, eliminated ones included."""
        return tuple(
            Player(
                bank,
                shipyard,
                tuple(dropoffs),
                tuple(ship for ship in self.ships if ship.owner == seat),
            )
            for seat, (bank, shipyard, dropoffs) in enumerate(self._native.players())
        )

    @functools.cached_property
    def ships(self) -> tuple[Ship, ...]:
        """Every ship, by owner and then by id."""
        return tuple(map(Ship._make, self._native.ships()))

    @functools.cached_property
    def halite(self) -> NDArray[np.int64]:
        """The halite in each cell."""
        return _read_only(self._native.halite())

    @functools.cached_property
    def owners(self) -> NDArray[np.int64]:
        """The owner of each cell's ship, or -1."""
        return self._plane(-1, ((ship.position, ship.owner) for ship in self.ships))

    @functools.cached_property
    def cargo(self) -> NDArray[np.int64]:
        """The cargo of each cell's ship, or 0."""
        return self._plane(0, ((ship.position, ship.cargo) for ship in self.ships))

    @functools.cached_property
    def structures(self) -> NDArray[np.int64]:
        """The owner of each cell's shipyard or dropoff, or -1."""
        seats = enumerate(self.players)
        return self._plane(-1, ((at, n) for n, it in seats for at in (it.shipyard, *it.dropoffs)))

    def distance(self, start: Cell, end: Cell) -> int:
        """The fewest moves between two cells, on a map that wraps."""
        return self._native.distance(self._wrapped(start), self._wrapped(end))

    def toward(self, start: Cell, end: Cell) -> list[Move]:
        """The moves that bring a ship nearer to `end`: two, one, or none if it is there."""
        return list(map(Move, self._native.toward(self._wrapped(start), self._wrapped(end))))

    def destination(self, start: Cell, move: int | str) -> tuple[int, int]:
        """The cell on which a move ends."""
        (x, y), (east, south) = self._wrapped(start), _orders.move(move).offset
        return self._wrapped((x + east, y + south))

    def observe(
        self,
        player: int,
        *,
        preset: str | None = None,
        channels: Iterable[str] | None = None,
        radius: int = 16,
        board: bool = False,
    ) -> NDArray[np.float32]:
        """A window around each of a player's ships, as `[ship, row, column, channel]`.

        Args:
            player: The seat from whose side it is seen. Its ships come by ascending id.
            preset: `"basic"`, the default, or `"full"`; see `PRESETS`.
            channels: The names of channels, in place of a preset.
            radius: How far a window reaches each way.
            board: Give the whole board instead, as `[row, column, channel]`.
        """
        request: Keywords = {"player": player, "radius": radius, "board": board}
        request["preset"], request["channels"] = preset, _setup.split(channels)
        return self._native.observe(request, np.empty)

    def move_probabilities(self, player: int, model: FilePath = "cnn") -> NDArray[np.float32]:
        """The chance that a network gives to each of a player's ships' moves, as `[ship, move]`.

        Args:
            player: The seat. Its ships come by ascending id, and the five moves as in `Move`.
            model: The built-in `"cnn"`, or an ONNX file that `gridwise.train.export` wrote.
        """
        return self._native.move_probabilities(self._seat(player), model)

    def show(
        self, *, ship: int | None = None, radius: int = 16, channel: str | None = None
    ) -> View:
        """A picture of the board, or of the window of the `ship` with this id, or its `channel`."""
        return View(
            functools.partial(self._draw, {"ship": ship, "radius": radius, "channel": channel})
        )

    def _picture(self) -> Picture:
        return self._draw({})

    def _draw(self, request: Keywords) -> Picture:
        names = self._names or [f"player {seat}" for seat in range(len(self.players))]
        turns = self.turn_limit if self._turns is None else self._turns
        return self._native.show(request, names, turns)

    def _seat(self, player: int) -> int:
        return _options.integer(player, "player", 0, len(self.players) - 1)

    def _encode(self, orders: _orders.Orders | _orders.Moves, player: int) -> _orders.Encoded:
        return _orders.encode(orders, [ship.id for ship in self.players[player].ships])

    def _wrapped(self, cell: Cell) -> tuple[int, int]:
        if not hasattr(cell, "__len__") or len(cell) != 2:
            raise TypeError(f"a cell is (x, y), not {cell!r}")
        x, y = (_options.integer(part, "x and y", -(2**31), 2**31) for part in cell)
        width, height = self.size
        return x % width, y % height

    def _plane(self, blank: int, cells: Iterable[tuple[tuple[int, int], int]]) -> NDArray[np.int64]:
        plane = np.full(self.size[::-1], blank, np.int64)
        for (x, y), value in cells:
            plane[y, x] = value
        return _read_only(plane)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._native == other._native

    def __hash__(self) -> int:
        return hash((self.seed, self.turn, self.ships))

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._native, self._names, self._turns)

    def __str__(self) -> str:
        return str(self.show())

    def __repr__(self) -> str:
        (width, height), banks = self.size, [player.bank for player in self.players]
        return f"<halite.State {width}x{height}, turn {self.turn}, banks {banks}>"


def _read_only(array: NDArray[np.int64]) -> NDArray[np.int64]:
    array.flags.writeable = False
    return array
