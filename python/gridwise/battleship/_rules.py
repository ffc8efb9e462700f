"""House rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict

from gridwise._native import battleship as _native
from gridwise._options import Keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class RuleChanges(TypedDict, total=False):
    """The keywords of `Rules`, which every function that takes `rules` takes too."""

    size: Sequence[int] | None
    fleet: Iterable[int] | None
    touching: str | None
    sinkings: str | None
    named_hits: bool | None
    axes: str | None
    salvo: int | None


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of a game: a preset, with any parts changed.

    Every function that takes `rules` also takes a preset's name for it, and these keywords.

    Args:
        rules: Other rules, or a preset: `"classic"` (the default), `"russian"`, `"sea-battle-8"`,
            `"sea-battle-9"`, `"sploosh-kaboom"` or `"salvo"`.
        size: `(width, height)`, up to 26 each.
        fleet: The length of every ship, sunk ones included.
        touching: Ships may touch anywhere (`"allowed"`), at `"corners"` only, or not (`"none"`).
        sinkings: The defender says `sunk 3` (`"length"`), `sunk` (`"plain"`), or only `hit`
            (`"untold"`).
        named_hits: The defender says `hit 3`.
        axes: The first label of the columns and of the rows, such as `"A,1"`. By default those of
            a board, or else `"1,A"`, which the attribute gives as `None`.
        salvo: The most shots in a turn, which are answered together.
    """

    size: tuple[int, int]
    fleet: tuple[int, ...]
    touching: str
    sinkings: str
    named_hits: bool
    axes: str | None
    salvo: int

    def __init__(self, rules: Rules | str | None = None, **changes: Unpack[RuleChanges]) -> None:
        self._take(empty_position(rules, changes))

    def _take(self, position: _native.Position) -> Rules:
        size, fleet, *rest = position.rules()
        vars(self).update(
            zip(RuleChanges.__annotations__, [size, tuple(fleet), *rest], strict=True)
        )
        return self

    def __str__(self) -> str:
        return empty_position(self, {}).rules_name()


def rule_keywords(rules: Rules | str | None, changes: RuleChanges) -> Keywords:
    """What was said about the rules. A board or a shot log may still settle the rest."""
    if rules is None and not changes:
        return {}
    if unknown := changes.keys() - RuleChanges.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if not isinstance(rules, Rules | str | None):
        raise TypeError(f"rules must be Rules or a preset's name, not {rules!r}")
    said: Keywords = dict(vars(rules)) if isinstance(rules, Rules) else {"preset": rules}
    return said | {name: value for name, value in changes.items() if value is not None}


def empty_position(rules: Rules | str | None, changes: RuleChanges) -> _native.Position:
    """The position before the first shot, which holds the rules."""
    return _native.Position.read(rule_keywords(rules, changes), None, None)
