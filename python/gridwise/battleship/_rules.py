"""House rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from gridwise import _options
from gridwise._native import battleship as _native


class RuleChanges(TypedDict, total=False):
    """The keywords of `Rules`, which every function that takes `rules` takes too."""

    size: Sequence[int] | None
    fleet: Iterable[int] | None
    touching: str | None
    sinkings: str | None
    named_hits: bool | None


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of a game: a preset, with any parts changed.

    Every function that takes `rules` also takes a preset's name for it, and these keywords.

    Args:
        rules: Other rules, or a preset: `"classic"` (the default), `"russian"`, `"sea-battle-8"`,
            `"sea-battle-9"` or `"sploosh-kaboom"`.
        size: `(width, height)`, up to 26 each.
        fleet: The length of every ship, sunk ones included.
        touching: Ships may touch anywhere (`"allowed"`), at `"corners"` only, or not (`"none"`).
        sinkings: The defender says `sunk 3` (`"length"`), `sunk` (`"plain"`), or only `hit`
            (`"untold"`).
        named_hits: The defender says `hit 3`.
    """

    size: tuple[int, int]
    fleet: tuple[int, ...]
    touching: str
    sinkings: str
    named_hits: bool

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        size: Sequence[int] | None = None,
        fleet: Iterable[int] | None = None,
        touching: str | None = None,
        sinkings: str | None = None,
        named_hits: bool | None = None,
    ) -> None:
        changes = RuleChanges(
            size=size, fleet=fleet, touching=touching, sinkings=sinkings, named_hits=named_hits
        )
        size, lengths, *rest = native_rules(rules, changes).parts()
        vars(self).update(zip(changes, [size, tuple(lengths), *rest], strict=True))

    def __str__(self) -> str:
        return native_rules(self, {}).name()


def native_rules(rules: Rules | str | None, changes: RuleChanges) -> _native.Rules:
    """What was said about the rules. A board or a shot log may still settle the rest."""
    if unknown := changes.keys() - RuleChanges.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if not isinstance(rules, Rules | str | None):
        raise TypeError(f"rules must be Rules or a preset's name, not {rules!r}")
    said = dict(vars(rules)) if isinstance(rules, Rules) else {}
    said.update((name, value) for name, value in changes.items() if value is not None)
    size, fleet, named_hits = said.get("size"), said.get("fleet"), said.get("named_hits")
    if isinstance(fleet, str) or not isinstance(fleet, Iterable | None):
        raise TypeError(f"fleet must be lengths, such as [5, 4, 3, 3, 2], not {fleet!r}")
    return _native.Rules(
        rules if isinstance(rules, str) else None,
        None if size is None else _options.size(size),
        None if fleet is None else [_options.integer(ship, "a ship's length") for ship in fleet],
        said.get("touching"),
        said.get("sinkings"),
        None if named_hits is None else bool(named_hits),
    )
