"""From whatever users call a bot to a name that the engine can seat."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gridwise._native import halite as _native
from gridwise._options import FilePath
from gridwise.halite import _orders
from gridwise.halite._orders import Encoded, Moves, Orders
from gridwise.halite._state import State

Bot: TypeAlias = Callable[[State, int], Orders | Moves]
"""A function from the state and its own seat to its orders."""

BotLike: TypeAlias = FilePath | Bot | type[Bot]
"""A built-in bot's name, an `.onnx` file, a shell command, a `Bot`, or a class of them.

A class is called with no arguments for each seat of each game, so its bots can remember.
"""


class Seated:
    """A Python bot in one seat of one game, as the engine calls it."""

    def __init__(self, bot: Bot | type[Bot]) -> None:
        self._bot: Bot = bot() if isinstance(bot, type) else bot

    def __call__(self, native: _native.State, player: int) -> Encoded:
        state = State(native)
        try:
            return state._encode(self._bot(state, player), player)
        except Exception as error:
            if sys.version_info >= (3, 11):
                where = f"as player {player} on turn {state.turn} of seed {state.seed}"
                error.add_note(f"in the bot {name_of(self._bot)}, {where}")
            raise


@dataclass
class Cast:
    """What some bots' names stand for, beyond those that the engine knows, and where they play."""

    names: list[str] = field(default_factory=list)
    makers: dict[str, Callable[[], Seated]] = field(default_factory=dict)
    models: dict[str, bytes] = field(default_factory=dict)
    cluster: Callable[[bytes, list[bytes]], Iterator[bytes]] | None = None

    def threads(self, asked: int | None) -> int | None:
        """Python runs one bot at a time anyway, and in one thread its calls keep their order."""
        return 1 if asked is None and self.makers else asked


def cast(bots: Sequence[BotLike]) -> Cast:
    """A name for each bot. Different functions get different names."""
    taken = {os.fspath(bot) for bot in bots if isinstance(bot, str | os.PathLike)}
    result, known = Cast(), dict[int, str]()
    for bot in bots:
        if isinstance(bot, str | os.PathLike):
            result.names.append(os.fspath(bot))
            continue
        if not callable(bot):
            raise TypeError(f"a bot is a name, a command, a function or a class, not {bot!r}")
        if id(bot) not in known:
            name = name_of(bot)
            variants = [name, *(f"{name} {number}" for number in range(2, len(bots) + 2))]
            known[id(bot)] = next(variant for variant in variants if variant not in taken)
            taken.add(known[id(bot)])
            result.makers[known[id(bot)]] = functools.partial(Seated, bot)
        result.names.append(known[id(bot)])
    return result


def listed(bots: Iterable[BotLike | Iterable[BotLike]]) -> list[BotLike]:
    """Bots that were given one by one, or in a list."""
    flat: list[BotLike] = []
    for bot in bots:
        if isinstance(bot, str | os.PathLike) or callable(bot) or not isinstance(bot, Iterable):
            flat.append(bot)
        else:
            flat.extend(bot)
    return flat


def name_of(bot: object) -> str:
    if isinstance(bot, functools.partial):
        return name_of(bot.func)
    names = (getattr(bot, "name", None), getattr(bot, "__name__", None), type(bot).__name__)
    return " ".join(next(name for name in names if isinstance(name, str)).split())


def ask(bot: BotLike, state: State, player: int) -> Orders:
    """What a bot would do as `player` in `state`, with its moves as a dict by ship.

    It cannot be a shell command, which must see a game from the start; use `feed` for that.
    """
    if not isinstance(state, State):
        raise TypeError(f"state must be a halite.State, not {state!r}")
    player, one = state._seat(player), cast([bot])
    if one.makers:
        return _orders.decode(one.makers[one.names[0]]()(state._native, player))
    return _orders.decode(_native.ask(one.names[0], state._native, player))
