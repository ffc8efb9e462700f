from collections.abc import Sequence
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from gridwise._native import Picture
from gridwise._native.grid import Map
from gridwise._options import FilePath, Limits
from gridwise._values import Rules
from gridwise.grid import Cell
from gridwise.path._results import Answer, Verdict
from gridwise.path._unit import Unit

__all__ = [
    "Ground",
    "check",
    "distances",
    "draw_field",
    "draw_route",
    "field",
    "find",
    "find_all",
    "load_edges",
    "load_scenario",
    "run_scenario",
]

_Ids: TypeAlias = Sequence[int]
_Places: TypeAlias = NDArray[np.int64]
_Edge: TypeAlias = tuple[int, int, float, bool]

@final
class Ground:
    @staticmethod
    def of_map(
        map: Map, rules: Rules, wrap: str, diagonal: str | None, diagonal_cost: float | None
    ) -> Ground: ...
    @staticmethod
    def of_graph(node_count: int, edges: Sequence[_Edge]) -> Ground: ...
    def cell(self, at: Cell) -> int: ...
    def cells(self, points: _Places) -> list[int]: ...
    def costs(self) -> NDArray[np.float64]: ...
    @property
    def index_bytes(self) -> int | None: ...
    def line_of_sight(self, start: int, goal: int) -> bool: ...
    def set_wall(self, cell: int, wall: bool) -> None: ...
    def set_cost(self, cell: int, cost: float) -> None: ...
    def set_side(self, cell: int, side: str, closed: bool) -> None: ...
    def set_portal(self, start: int, goal: int, cost: float | None) -> None: ...
    def prepare(self, work: int | None, seconds: float | None) -> None: ...

def find(
    ground: Ground,
    ends: tuple[_Ids, _Ids],
    unit: Unit | None,
    method: str,
    limits: Limits,
    flags: tuple[bool, bool, bool],
) -> tuple[Answer, tuple[_Places, _Places] | None]: ...
def find_all(
    ground: Ground, pairs: Sequence[tuple[int, int]], unit: Unit | None, method: str, threads: int
) -> list[Answer]: ...
def distances(
    ground: Ground, pairs: Sequence[tuple[int, int]], unit: Unit | None, method: str, threads: int
) -> NDArray[np.float64]: ...
def field(
    ground: Ground, sources: _Ids, toward: bool, range: float, unit: Unit | None, limits: Limits
) -> tuple[Verdict, NDArray[np.float64], _Places]: ...
def check(ground: Ground, cells: _Ids, unit: Unit | None) -> tuple[float | None, int | None]: ...
def draw_route(
    ground: Ground,
    words: tuple[str, str],
    ends: tuple[_Ids, _Ids],
    cells: _Ids,
    kept: _Ids,
    closest: int | None,
    seen: tuple[_Ids, _Ids] | None,
) -> Picture: ...
def draw_field(
    ground: Ground,
    words: tuple[str, str],
    ends: tuple[_Ids, _Ids],
    costs: Sequence[float],
    next: _Ids,
) -> Picture: ...
def load_edges(
    path: FilePath, labels: str | None, cost_column: str | None
) -> tuple[list[str], list[_Edge]]: ...
def load_scenario(
    path: FilePath, map: Map | None, labels: str | None
) -> tuple[str, list[tuple[tuple[int, int], tuple[int, int], float]], Map]: ...
def run_scenario(
    text: str, map: Map, rules: Rules, method: str, threads: int
) -> tuple[int, int, list[tuple[int, float | None]], float, float, str, int]: ...
