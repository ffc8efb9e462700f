"""What each ship is rewarded for, and how much better a move turned out than was expected.

A game is won by a whole fleet, which tells one ship next to nothing. So a ship is paid for its own
haul, and also for what happens around it: more for what friends gain, less for what enemies gain.
That makes it worth its while to take a cell from an enemy, or not to inspire one.

```text
each turn   own haul + COMPANY * (friends' hauls - enemies' hauls, each fading with distance)
on a wreck  all hauls around the wreck from then on: both cargoes, and who picks them up
```
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise.envs import Outcome, Seats
from gridwise.train._data import Floats, Integers

DISCOUNT = 0.97
"""What is left of a reward a turn later."""

TRACE = 0.82
"""At 0 a move is judged by the critic's view of the next turn alone, at 1 by all that follows."""

COMPANY, FADE = 0.35, 0.75
"""The weight of others' hauls, and what is left of it a step away."""

ON_DELIVERY = 0.25
"""The share of a haul that is paid only once it is banked."""

WRECK, AFTERMATH = 0.75, 0.9
"""The weight of the hauls around a wreck, and what is left of it a turn later."""

SHIP_WAGE = 0.004
"""About what a ship is worth for each turn that is left, in thousands."""


@dataclass(frozen=True)
class Trail:
    """A row for each ship and turn, in the order of the turns."""

    situations: Floats
    """What the critic is shown."""
    rewards: Floats
    next: Integers
    """The same ship's row a turn later, or -1."""
    boards: Integers
    traded: NDArray[np.bool_]
    """Whether it sank with an enemy, which was as good a ship as any."""
    cut_short: NDArray[np.bool_]
    """Whether its trail ends for no fault of its own, as when it becomes a dropoff."""
    turns: list[int]
    """The row at which each turn begins, and the end."""

    def advantages(self, values: Floats) -> Floats:
        """By how much each row beat its value. The method is generalised advantage estimation."""
        fleets = np.bincount(self.boards, values) / np.maximum(1, np.bincount(self.boards))
        last = np.where(self.traded, fleets[self.boards], 0)
        later = np.where(self.next >= 0, values[self.next], last)
        surprises = np.where(self.cut_short, 0, self.rewards + DISCOUNT * later - values)
        # One more at the end, for the ships that have no next row.
        advantages = np.zeros(len(values) + 1, np.float32)
        for first, end in reversed(list(pairwise(self.turns))):
            rest = advantages[self.next[first:end]]
            advantages[first:end] = surprises[first:end] + DISCOUNT * TRACE * rest
        return advantages[:-1]


class Rewards:
    """Makes a `Trail` from the turns of games of one size."""

    def __init__(self, size: Sequence[int]) -> None:
        self._across, self._down = map(_fading, size)
        self._turns: list[tuple[Seats, Outcome, Floats, Integers]] = []

    def add(self, seats: Seats, outcome: Outcome, situations: Floats, boards: Integers) -> None:
        """Note a turn. Each ship has a situation, and the number of its seat's row."""
        self._turns.append((seats, outcome, situations, boards))

    def trail(self) -> Trail:
        """The turns are gone through from the last, as a wreck's reward depends on later ones."""
        rows = np.cumsum([0, *(len(boards) for *_, boards in self._turns)])
        first_boards = np.cumsum([0, *(len(seats.game) for seats, *_ in self._turns)])
        columns: dict[str, list[NDArray[Any]]] = defaultdict(list)
        aftermath = None
        for turn, (seats, outcome, situations, boards) in reversed(list(enumerate(self._turns))):
            ships, hauls, is_last = outcome.ships, self._hauls(seats, outcome), aftermath is None
            goes_on = (outcome.seats.next >= 0)[:, None, None]
            later = 0 if aftermath is None else aftermath[outcome.seats.next] * goes_on
            aftermath = hauls + AFTERMATH * later

            cells = boards, ships.destination[:, 1], ships.destination[:, 0]
            own = (1 - ON_DELIVERY) * ships.reward + ON_DELIVERY * ships.banked / 1000
            # With more players, those who stay out of a wreck gain by it.
            loss = (1 - _rivalry(seats)[boards]) * SHIP_WAGE * seats.turns_left[boards]
            traded, sails_on = ships.rammed > 0, ships.next >= 0
            sailing = own + COMPANY * (hauls[cells] - ships.reward)
            row = {
                "situations": situations,
                "rewards": np.where(traded, WRECK * aftermath[cells] - loss, sailing),
                "next": np.where(sails_on & (not is_last), rows[turn + 1] + ships.next, -1),
                "boards": first_boards[turn] + boards,
                "traded": traded,
                "cut_short": (ships.action == 5) | (sails_on & is_last),
            }
            for name, column in row.items():
                columns[name].append(column)
        joined = {name: np.concatenate(parts[::-1]) for name, parts in columns.items()}
        return Trail(**joined, turns=rows.tolist())

    def _hauls(self, seats: Seats, outcome: Outcome) -> Floats:
        """For each seat and cell, what its ships gained around there, less what enemies did."""
        ships = outcome.all_ships
        seat, ship = np.nonzero(seats.game[:, None] == ships.game)
        weights = np.where(ships.seat[ship] == seats.seat[seat], 1, -_rivalry(seats)[seat])
        hauls = np.zeros((len(seats.game), len(self._down), len(self._across)), np.float32)
        x, y = ships.destination[ship].T
        np.add.at(hauls, (seat, y, x), (weights * ships.reward[ship]).astype(np.float32))
        spread: Floats = self._down @ hauls @ self._across
        return spread


def _rivalry(seats: Seats) -> NDArray[np.float64]:
    """What one enemy's loss is worth to each seat."""
    return 1 / np.maximum(1, seats.players - 1)


def _fading(side: int) -> Floats:
    gaps = np.abs(np.arange(side)[:, None] - np.arange(side))
    return np.asarray(FADE ** np.minimum(gaps, side - gaps), np.float32)
