"""What is believed of an opponent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, cast

from gridwise._native import battleship as _native
from gridwise._options import FilePath, Keywords
from gridwise.battleship._position import Position
from gridwise.battleship._rules import RuleChanges, Rules, empty_position
from gridwise.battleship._ships import Ships, ship_words

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Memory:
    """The fleets that one opponent has placed. Give it as `memory=` to play on their habits.

    Args:
        path: Its file, as for the command's `--memory`. It is read now if it exists, and written
            after each change. By default there is none.
        rules, changes: As for `Rules`.
    """

    def __init__(
        self,
        path: FilePath | None = None,
        *,
        rules: Rules | str | None = None,
        **changes: Unpack[RuleChanges],
    ) -> None:
        self._open(empty_position(rules, changes), path)

    def _open(self, position: _native.Position, path: FilePath | None) -> Memory:
        self._position, self._path = position, None if path is None else Path(path).absolute()
        self._native = _native.Memory.open(position, self._path)
        return self

    @property
    def fleets(self) -> tuple[str, ...]:
        """The last 100 fleets, oldest first, each as `ships=` takes it."""
        return tuple(self._native.fleets(self._position))

    def learn(self, fleet: Ships | Position) -> None:
        """Add a game's fleet: its ships as for `Game`, or the position in which it was sunk."""
        if isinstance(fleet, Position):
            self._become(self._native.with_game(fleet._native))
        else:
            self._become(self._native.with_fleet(ship_words(self._position, fleet) or ""))

    def forget(self) -> None:
        """Take the opponent for a stranger again."""
        self._become(_native.Memory.open(self._position, None))

    def _become(self, native: _native.Memory) -> None:
        if self._path:
            native.save(self._path)
        self._native = native

    def __repr__(self) -> str:
        games = len(self.fleets)
        return f"<Memory of {games} game{'s' * (games != 1)}>"


class Beliefs(RuleChanges, total=False):
    """The keywords that say what is believed of the opponent, beside those of `Rules`."""

    layouts: str | None
    spacing: float | None
    weight: Mapping[str, float] | None
    memory: Memory | FilePath | None
    seen: Iterable[Ships]


def rule_changes(beliefs: Beliefs) -> RuleChanges:
    """The other keywords, with any that are misspelt."""
    own = Beliefs.__annotations__.keys() - RuleChanges.__annotations__.keys()
    return cast(RuleChanges, {name: it for name, it in beliefs.items() if name not in own})


def believed(position: _native.Position, beliefs: Beliefs) -> tuple[Keywords, Memory | None]:
    """That part of a request, and the memory. A file is opened under the position's rules."""
    memory, seen = beliefs.get("memory"), beliefs.get("seen", ())
    if not (memory is None or isinstance(memory, Memory)):
        memory = Memory.__new__(Memory)._open(position, memory)
    fleets = memory._native.fleets(position) if memory else []
    fleets += [ship_words(position, it) or "" for it in ([seen] if isinstance(seen, str) else seen)]
    request: Keywords = {name: beliefs.get(name) for name in ("layouts", "spacing", "weight")}
    return request | {"seen": fleets or None}, memory
