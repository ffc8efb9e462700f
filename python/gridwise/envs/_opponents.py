"""Who can take a seat in Halite, and the pools that they are drawn from."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridwise import _arrays, _options
from gridwise._errors import InputError
from gridwise.envs import _batch
from gridwise.halite import _bots, _setup


@dataclass(frozen=True)
class Model:
    """A model in memory, such as a checkpoint that was just exported.

    Attributes:
        onnx: The bytes of its `.onnx` file.
        name: Its name in results.
    """

    onnx: bytes
    name: str = "model"

    def __repr__(self) -> str:
        return f"<envs.Model {self.name!r}, {len(self.onnx):,} bytes>"


@dataclass(frozen=True)
class Batched:
    """An opponent that scores the moves of all of its ships, in all games, at once.

    In each step `function(boards, ships)` is called once for each size of map. `boards` has the
    board from the side of each seat that it plays, and `ships` each ship's board, x and y. It
    returns `[ship, move]` scores, such as a network's logits, and gets a model's scripted help.

    Attributes:
        function: Scores the moves. It must decide from its arguments alone.
        name: Its name in results. By default, the function's.
        preset: The channels of its boards: `"full"`, the default, or `"basic"`.
        channels: Their names, in place of a preset.
        dtype: `"float32"` or `"uint8"`.
        channels_first: Whether boards are `[board, channel, y, x]`, not `[board, y, x, channel]`.
        ships: Keep a fleet of this size and build nothing, as a model exported with `ships` does.
    """

    function: Callable[[NDArray[Any], NDArray[np.int64]], ArrayLike]
    _: KW_ONLY
    name: str | None = None
    preset: str | None = None
    channels: Sequence[str] | None = None
    dtype: DTypeLike = "float32"
    channels_first: bool = False
    ships: int | None = None

    def __call__(self, boards: NDArray[Any], ships: NDArray[np.int64]) -> NDArray[np.float32]:
        """What the function gives, if that is five scores for each ship."""
        name = f"the scores of {self.name or _bots.name_of(self.function)}"
        return _batch.scores(self.function(boards, ships), name, (len(ships), 5))


Opponent: TypeAlias = _options.FilePath | Model | Batched | _bots.Bot
"""A built-in bot's name, an `.onnx` file, a `Model`, a `Batched` function or a `halite.Bot`."""


class Entrant(NamedTuple):
    """An opponent as the native side takes it. It holds no file's name, so it pickles anywhere."""

    name: str
    model: bytes | None = None
    function: Callable[..., Any] | None = None
    sight: tuple[tuple[str, ...], _options.Keywords, int | None] | None = None


class Pool:
    """Opponents, of which each episode draws one for a seat, by its seed.

    Files are read at once, so later changes to them do not count.

    Args:
        opponents: The opponents, or a mapping from them to their weights.
        weights: How often each is drawn, in proportion. By default, all alike.
    """

    names: tuple[str, ...]
    """Each opponent's name in results."""

    weights: tuple[float, ...]
    """Each opponent's weight."""

    def __init__(
        self,
        opponents: Iterable[Opponent] | Mapping[Any, float],
        weights: ArrayLike | None = None,
    ) -> None:
        if isinstance(opponents, str) or not isinstance(opponents, Iterable):
            raise TypeError(f"a pool is made of a list of opponents, not of {opponents!r}")
        if isinstance(opponents, Mapping):
            if weights is not None:
                raise TypeError("give weights in the mapping or as `weights`, not both")
            weights = list(opponents.values())
        self._entrants = [entrant(opponent) for opponent in opponents]
        shape = (len(self._entrants),)
        shares = np.ones(shape) if weights is None else _arrays.floats(weights, "weights")
        _arrays.check_shape(shares, "weights", shape)
        self.names = tuple(each.name for each in self._entrants)
        self.weights = tuple(shares.tolist())

    def __repr__(self) -> str:
        return f"<envs.Pool {list(zip(self.names, self.weights))}>"


Opponents: TypeAlias = Opponent | Pool | Sequence[Opponent | Pool]
"""An opponent or a pool for all other seats, or a list with one for each."""


class Lineup(NamedTuple):
    """Everyone who may play, and for each pool its members' places among them and weights."""

    entrants: list[Entrant]
    pools: list[list[tuple[int, float]]]


def lineup(given: Opponents, players: Sequence[int]) -> Lineup:
    """An opponent that is given for several seats is one entrant, and so is asked in one batch."""
    seats = [given]
    if isinstance(given, list | tuple):
        seats = list(given)
        for count in players:
            if len(seats) != count - 1:
                raise InputError(f"{count} players need {count - 1} opponents, not {len(seats)}")
    entrants: list[Entrant] = []
    pools = []
    for seat in seats:
        pool = seat if isinstance(seat, Pool) else Pool([seat])  # type: ignore[list-item]
        for each in pool._entrants:
            if each not in entrants:
                entrants.append(each)
        pools.append(list(zip(map(entrants.index, pool._entrants), pool.weights)))
    return Lineup(entrants, pools)


def entrant(opponent: Opponent) -> Entrant:
    if isinstance(opponent, Model):
        return Entrant(_options.text(opponent.name, "a model's name"), bytes(opponent.onnx))
    if isinstance(opponent, Batched):
        channels = _setup.channels(full(opponent.preset, opponent.channels), opponent.channels)
        form = _batch.form(opponent.dtype, opponent.channels_first)
        sight = channels, form, _options.optional(opponent.ships, "ships", 1)
        return Entrant(opponent.name or _bots.name_of(opponent.function), None, opponent, sight)
    if isinstance(opponent, str | os.PathLike):
        path = Path(opponent)
        if isinstance(opponent, str) and path.suffix.lower() != ".onnx":
            return Entrant(opponent)
        return Entrant(path.stem, path.read_bytes())
    if isinstance(opponent, type):
        raise TypeError(
            f"the opponent {opponent.__name__} is a class, whose bots could not be copied or put "
            "back with their games: give a function that decides from the state alone"
        )
    if not callable(opponent):
        raise TypeError(f"an opponent is a name, a model or a function, not {opponent!r}")
    return Entrant(_bots.name_of(opponent), None, _bots.Seated(opponent))


def full(preset: str | None, channels: Iterable[str] | None) -> str | None:
    """The preset where that is `"full"` by default."""
    return "full" if preset is None and channels is None else preset
