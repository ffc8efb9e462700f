"""From whatever users call a bot to a name that the engine can seat."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gridwise import _options
from gridwise._errors import InputError
from gridwise._native import halite as _native
from gridwise._options import FilePath
from gridwise.halite import _orders
from gridwise.halite._orders import Encoded, Moves, Orders
from gridwise.halite._setup import Clock, Setup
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


@dataclass(frozen=True)
class Cast:
    """What some bots' names stand for, beyond those that the engine knows."""

    names: list[str]
    makers: list[tuple[str, Callable[[], Seated]]]
    moved: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Match:
    """Who plays, by seat; on what; and by which clock."""

    bots: list[str]
    cast: Cast
    setup: Setup
    clock: Clock
    threads: int = 1


def cast(bots: Sequence[BotLike]) -> Cast:
    """A name for each bot. Different functions get different names."""
    taken = {os.fspath(bot) for bot in bots if isinstance(bot, str | os.PathLike)}
    result, known = Cast([], []), dict[int, str]()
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
            result.makers.append((known[id(bot)], functools.partial(Seated, bot)))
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


def threads(value: int | None, players: Cast) -> int:
    """Python runs one bot at a time anyway, and in one thread its calls keep their order."""
    return 1 if value is None and players.makers else _options.threads(value)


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
        return _orders.decode(one.makers[0][1]()(state._native, player))
    return _orders.decode(_native.ask(one.names[0], state._native, player))


def names(given: Iterable[str], count: int) -> list[str]:
    """The keyword `override_names`, for `count` bots."""
    result = [given] if isinstance(given, str) else list(given)
    if not all(isinstance(name, str) for name in result):
        raise TypeError(f"override_names must be strings, not {result!r}")
    if len(result) > count:
        raise InputError(f"there are {len(result)} names for {count} bots")
    return result
