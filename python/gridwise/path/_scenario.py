"""The scenarios of the Moving AI benchmarks."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise._native import path as _native
from gridwise._options import FilePath, Keywords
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

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        map: MapLike | None = None,
        layout: str | None = None,
        labels: str | None = None,
        level: int | str | None = None,
        tiles: FilePath | None = None,
    ) -> Scenario:
        """Read a `.scen` file. Its map is `map`, or by default the one beside it.

        The other keywords are that map's, as for `grid.Map`.
        """
        given = (
            None
            if map is None
            else Map(map, layout=layout, labels=labels, level=level, tiles=tiles)._native
        )
        rows, values = _native.load_scenario(
            path, given, {"layout": layout, "labels": labels, "level": level, "tiles": tiles}
        )
        starts, goals, lengths = (np.array(column) for column in zip(*rows, strict=True))
        return cls(Map(values), starts, goals, lengths)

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
        count = os.cpu_count() if threads is None else threads
        request: Keywords = {"algorithm": algorithm, "threads": count, "wall": wall, "cost": cost}
        rows = list(
            zip(self.starts.tolist(), self.goals.tolist(), self.lengths.tolist(), strict=True)
        )
        queries, skipped, mismatches, preparing, searching, method, size = _native.run_scenario(
            rows, self.map._native, request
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
