"""The keywords that several of Halite's functions share, checked and ready for the engine."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TypeAlias

import numpy as np

from gridwise import _options
from gridwise._errors import InputError
from gridwise._native import halite as _native
from gridwise._options import FilePath

CONSTANTS: Mapping[str, float] = MappingProxyType(json.loads(_native.constants(None)))
"""The contest's numbers by their official names. `constants=` changes any of them."""

PRESETS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {name: tuple(channels) for name, channels in _native.presets()}
)
"""The channels of the observations `"basic"` and `"full"`."""

Constants: TypeAlias = Mapping[str, float] | FilePath
"""The constants to change, or a JSON file of them."""

LAST_TURN = 2**32 - 1


@dataclass(frozen=True)
class Setup:
    """The map and the rules."""

    size: tuple[int, ...] | None
    map_players: int | None
    turn_limit: int | None
    constants: str
    snapshot: str | None


@dataclass(frozen=True)
class Clock:
    """The time limits of bots that are commands."""

    turn_time: float | None
    start_time: float | None


def setup(
    size: Sequence[int] | None,
    turn_limit: int | None,
    constants: Constants | None,
    *,
    strict: bool = False,
    map_players: int | None = None,
    snapshot: str | None = None,
) -> Setup:
    changes = _changes(constants) | ({"STRICT_ERRORS": True} if strict else {})
    if not isinstance(snapshot, str | None):
        raise TypeError(f"from_snapshot must be a state's snapshot, not {snapshot!r}")
    return Setup(
        None if size is None else _options.size(size),
        _options.optional(map_players, "players", 1),
        _options.optional(turn_limit, "turn_limit"),
        json.dumps(changes),
        snapshot,
    )


def clock(turn_time: float | None, start_time: float | None) -> Clock:
    return Clock(_seconds(turn_time, "turn_time"), _seconds(start_time, "start_time"))


def seed(value: int | None) -> int:
    """The seed that was given, or a fresh one. It has 32 bits, as the contest's maps do."""
    return _options.seed(_options.optional(value, "seed"))


def seeds(values: Iterable[int]) -> list[int]:
    if not isinstance(values, Iterable):
        raise TypeError(f"seeds must list them, as range(100) does, not be {values!r}")
    return [_options.integer(value, "each seed") for value in values]


def channels(preset: str | None, chosen: Iterable[str] | None) -> list[str]:
    """The channels that were chosen one by one, or as a preset; by default the basic ones."""
    if chosen is not None:
        if preset is not None:
            raise InputError("give a preset or channels, not both")
        names = chosen.split(",") if isinstance(chosen, str) else list(chosen)
        if not all(isinstance(name, str) for name in names):
            raise TypeError(f"channels must be names, such as those in PRESETS, not {names!r}")
        return names
    if preset is not None and _options.text(preset, "preset") not in PRESETS:
        raise InputError(f"there is no preset {preset!r}: choose from {', '.join(PRESETS)}")
    return list(PRESETS[preset or "basic"])


def radius(value: int) -> int:
    return _options.integer(value, "radius", 0, 512)


def _changes(constants: Constants | None) -> dict[str, float]:
    if isinstance(constants, str | os.PathLike):
        return dict(json.loads(_native.constants(constants)))
    if not isinstance(constants, Mapping | None):
        raise TypeError(f"constants must be a dict or a file's name, not {constants!r}")
    changes = {}
    for name, given in (constants or {}).items():
        value = given.item() if isinstance(given, np.generic) else given
        if name not in CONSTANTS:
            raise InputError(f"there is no constant {name!r}: halite.CONSTANTS lists them")
        if not isinstance(value, int | float):
            raise TypeError(f"the constant {name} must be a number, not {value!r}")
        if not abs(value) < 2**63:
            raise InputError(f"the constant {name} cannot be {value}")
        changes[name] = value
    return changes


def _seconds(value: float | None, name: str) -> float | None:
    if (limit := _options.seconds(value, name)) == 0:
        raise InputError(f"{name} must be more than 0 seconds, or None for no limit")
    return limit
