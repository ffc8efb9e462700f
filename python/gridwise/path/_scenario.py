"""The scenarios of the Moving AI benchmarks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise import _options
from gridwise._native import path as _native
from gridwise._options import FilePath
from gridwise._values import Value
from gridwise.grid import Map, MapLike


@dataclass(frozen=True, eq=False)
class Scenario:
    """Queries on one map, with their optimal lengths under the rule `"no-walls"`.

    Attributes:
        map: The map.
        starts, goals: A row of `x, y` for each query.
        lengths: The length of each, as the file gives it.
    """

    map: Map
    starts: NDArray[np.int64] = field(repr=False)
    goals: NDArray[np.int64] = field(repr=False)
    lengths: NDArray[np.float64] = field(repr=False)
    _text: str = field(repr=False)

    @classmethod
    def load(
        cls, path: FilePath, *, map: MapLike | None = None, labels: str | None = None
    ) -> Scenario:
        """Read a `.scen` file. Its map is `map`, or by default the one beside it.

        `labels` are that map's, as for `grid.Map`.
        """
        given = None if map is None else Map(map, labels=labels)._native
        text, rows, level = _native.load_scenario(path, given, labels)
        starts, goals, lengths = (np.array(column) for column in zip(*rows, strict=True))
        return cls(Map(level), starts, goals, lengths, text)

    def run(
        self,
        *,
        algorithm: str = "auto",
        threads: int | None = 1,
        wall: Value | Iterable[Value] = (),
        cost: Mapping[Any, float] | None = None,
    ) -> ScenarioReport:
        """Find each route's waypoints, and compare its length with the file's to within 0.0051.

        `"auto"` prepares an index only if that looks quicker for the whole file. The keywords are
        those of `PathMap` and its `find_all`, but there is one thread unless more are asked for, so
        that the times can be compared.
        """
        rules, count = self.map._terrain_rules(wall, cost), _options.threads(threads)
        queries, skipped, mismatches, preparing, searching, method, size = _native.run_scenario(
            self._text, self.map._native, rules, algorithm, count
        )
        return ScenarioReport(
            queries, skipped, dict(mismatches), preparing, searching, method, size
        )


@dataclass(frozen=True)
class ScenarioReport:
    """How a scenario went.

    Attributes:
        queries: The number of queries that were run.
        skipped: The number that were not, because an end is blocked.
        mismatches: The cost that was found, by the position of each query whose length differs.
        prepare_seconds: The time to build the map and any index.
        search_seconds: The time to answer.
        algorithm: The method that answered.
        index_bytes: The size of the index, or 0 without one.
    """

    queries: int
    skipped: int
    mismatches: dict[int, float | None]
    prepare_seconds: float
    search_seconds: float
    algorithm: str
    index_bytes: int
