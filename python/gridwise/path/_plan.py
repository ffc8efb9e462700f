"""Whole plans for many units."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise._native.path import Plan as NativePlan
from gridwise._options import FilePath
from gridwise.path._results import Overlay
from gridwise.path._source import Source

PlanStatus: TypeAlias = Literal["solved", "unsolvable", "gave-up"]


class Plan(Overlay):
    """Paths on which no units collide, or the reason why there are none. It is true if it has them.

    Attributes:
        status: `"solved"`, `"unsolvable"`, or `"gave-up"` if a limit came before the first plan.
        reason: Why it gave up, or `None`.
        cost: The sum of the ticks at which the units last arrive, or `None` without a plan.
        lower_bound: The sum of the units' fewest steps, which no plan can beat.
        first_seconds: The time to the first plan, or `None`.
        seconds, work: What the whole search took.
    """

    _native: NativePlan
    status: PlanStatus
    reason: str | None
    cost: int | None
    lower_bound: int
    first_seconds: float | None
    seconds: float
    work: int

    def __init__(self, source: Source, native: NativePlan) -> None:
        self._source, self._native = source, native
        self.status, self.reason, self.cost, self.lower_bound = native.outcome()
        self.first_seconds, self.seconds, self.work = native.effort()

    @cached_property
    def paths(self) -> list[NDArray[Any]]:
        """For each unit, its cell at each tick until it last arrives. Empty without a plan."""
        return [self._source.places(path) for path in self._native.paths()]

    @cached_property
    def positions(self) -> NDArray[Any]:
        """At `[tick, unit]`, that unit's cell, until the last of them arrives."""
        return self._source.places(self._native.positions())

    @property
    def sizes(self) -> NDArray[np.int64]:
        """The size of each unit."""
        return np.array(self._native.sizes(), np.int64)

    def save(self, path: FilePath) -> None:
        """Film the units to a `.gif`, or draw their paths to a `.png` or `.svg`."""
        if os.fspath(path).lower().endswith(".gif"):
            self._native.film(path, *self._source.backdrop())
        else:
            super().save(path)

    def __bool__(self) -> bool:
        return self.cost is not None

    def __repr__(self) -> str:
        return f"<Plan {self._native.verdict()}>"


@dataclass(frozen=True)
class Fault:
    """The first thing that is wrong with a plan. It prints as a sentence.

    Attributes:
        kind: `"illegal-step"`, `"shared-cell"`, `"swap"` or `"crossing"`.
        tick: When, as a position in the paths.
        units: The unit, or the two that collide.
        at: The cell that they share, or else the one that is entered.
    """

    kind: str
    tick: int
    units: tuple[int, ...]
    at: Any
    message: str

    def __str__(self) -> str:
        return self.message
