"""The keywords that several of Halite's functions share."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TypeAlias

from gridwise._native import halite as _native
from gridwise._options import FilePath, Keywords

Constants: TypeAlias = Mapping[str, float] | FilePath
"""The constants to change, or a JSON file of them."""


def request(arguments: Mapping[str, object], *own: str) -> Keywords:
    """A function's `arguments` as the request of its command, but for those that are its `own`."""
    keywords = {name: value for name, value in arguments.items() if name not in own}
    for name in "turn_time", "start_time":
        if keywords.get(name, 0) is None:
            keywords[name] = math.inf
    if "channels" in keywords:
        keywords["channels"] = split(keywords["channels"])
    return keywords


def split(channels: object) -> object:
    """Channels may be named as on the command line, with commas between."""
    return channels.split(",") if isinstance(channels, str) else channels


def constants(changes: Constants | None) -> dict[str, float]:
    """All constants, with these changed."""
    return dict(json.loads(_native.constants({"constants": changes})))


def channels(preset: str | None, chosen: Iterable[str] | None) -> tuple[str, ...]:
    """The channels that were chosen one by one, or as a preset; by default the basic ones."""
    return tuple(_native.channels({"preset": preset, "channels": split(chosen)}))


CONSTANTS: Mapping[str, float] = MappingProxyType(constants(None))
"""The contest's numbers by their official names. `constants=` changes any of them."""

PRESETS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {name: channels(name, None) for name in ("basic", "full")}
)
"""The channels of the observations `"basic"` and `"full"`."""
