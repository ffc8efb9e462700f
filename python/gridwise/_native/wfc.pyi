from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from gridwise._native import Picture
from gridwise._native.grid import Map
from gridwise._options import FilePath, Progress
from gridwise.grid import Cell
from gridwise.wfc._request import Request
from gridwise.wfc._source import Options

__all__ = [
    "WORLD_VERSION",
    "Run",
    "Source",
    "World",
    "batch",
    "built_ins",
    "level_picture",
    "level_pixels",
]

WORLD_VERSION: int

@final
class Source:
    @staticmethod
    def load(path: FilePath, options: Options) -> Source: ...
    @staticmethod
    def learn(samples: Sequence[Map], options: Options) -> Source: ...
    def notes(self) -> list[str]: ...
    def has_controls(self) -> bool: ...
    def shape(self) -> list[int]: ...
    def template(self) -> Map: ...
    def patterns(self) -> NDArray[np.uint32]: ...
    def weights(self) -> NDArray[np.float64]: ...
    def sides(self) -> list[str]: ...
    def allowed(self, side: int) -> NDArray[np.bool_]: ...
    def dead_ends(self) -> list[tuple[int, int]]: ...
    def select(self, words: Sequence[str]) -> list[int]: ...
    def caption(self) -> str: ...
    def picture(self, title: str, words: Sequence[str], most: int) -> Picture: ...

@final
class Run:
    def __new__(
        cls, source: Source, request: Request, seed: int, order: str, method: str
    ) -> Self: ...
    def notes(self) -> list[str]: ...
    def solve(
        self, budget: int | None, time_limit: float | None
    ) -> tuple[Map, float, tuple[int, int, int, int]]: ...
    def film(self, path: FilePath, choices: int) -> None: ...

@final
class World:
    def __new__(
        cls,
        source: Source,
        request: Request,
        seed: int,
        budget: int | None,
        time_limit: float | None,
    ) -> Self: ...
    def chunks(self, first: Cell, last: Cell, threads: int, progress: Progress | None) -> Map: ...

def batch(
    list: FilePath,
    out: FilePath,
    options: Mapping[str, object],
    budget: int | None,
    time_limit: float | None,
    progress: Progress | None,
) -> tuple[list[tuple[int, str, str, Path | None, float, int, str | None]], list[str]]: ...
def built_ins() -> list[tuple[str, str]]: ...
def level_picture(map: Map, title: str, seed: int) -> Picture: ...
def level_pixels(map: Map) -> NDArray[np.uint8]: ...
