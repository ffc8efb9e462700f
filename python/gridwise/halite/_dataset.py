"""Reading a dataset."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise import _options
from gridwise._errors import InputError
from gridwise._native import halite as _native
from gridwise._options import FilePath

_SPLITS = ("train", "validation")


@dataclass(frozen=True)
class DatasetGame:
    """A game in a dataset.

    Attributes:
        source: Its replay's file, or who played it.
        seed: Its map's seed.
        split: `"train"` or `"validation"`.
        players: The seats whose moves were taken.
        scores: Their scores.
        pairs: The number of its pairs.
    """

    source: str
    seed: int
    split: str
    players: tuple[int, ...]
    scores: tuple[int, ...]
    pairs: int


@dataclass(frozen=True, eq=False)
class Batch:
    """Some pairs, each one ship on one turn. Every array has them along its first axis.

    Attributes:
        observations: The windows, as `[pair, row, column, channel]`.
        move: The label: the number of a `Move`.
        spawn: 1 if the player spawned on that turn.
        game: The game's place in `Dataset.games`.
        turn: The turn.
        player: The seat.
        ship: The ship's id.
        x: The column of the window's centre, on the board as `symmetry` turned it.
        y: Its row.
        symmetry: From 4 up, left and right were swapped; then came `symmetry % 4` quarter turns
            clockwise.
    """

    observations: NDArray[np.float32]
    move: NDArray[np.int64]
    spawn: NDArray[np.int64]
    game: NDArray[np.int64]
    turn: NDArray[np.int64]
    player: NDArray[np.int64]
    ship: NDArray[np.int64]
    x: NDArray[np.int64]
    y: NDArray[np.int64]
    symmetry: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.move)


class Dataset:
    """The dataset in a folder, read one shard at a time. A pickle holds only the way to it.

    Attributes:
        folder: Where it is.
        channels: The names of a window's channels, in order.
        radius: How far a window reaches each way.
        games: The games that it has pairs from.
        seed: Straight from `make_dataset`, the seed of the first game played; otherwise `None`.
        skipped: Straight from `make_dataset`, why each game that was left out was.
    """

    def __init__(self, folder: FilePath) -> None:
        self._native = _native.Dataset(folder := Path(folder).absolute())
        manifest = json.loads(self._native.manifest())
        self._shards: list[dict[str, Any]] = manifest["shards"]
        self.folder: Path = folder
        self.channels: tuple[str, ...] = tuple(it["name"] for it in manifest["channels"])
        self.radius: int = manifest["radius"]
        self.games = tuple(
            DatasetGame(**it | {"players": tuple(it["players"]), "scores": tuple(it["scores"])})
            for it in manifest["games"]
        )
        self.seed: int | None = None
        self.skipped: tuple[str, ...] = ()

    def count(self, split: str = "train") -> int:
        """The number of pairs in `"train"` or `"validation"`."""
        return sum(self._shards[number]["pairs"] for number in self._numbers(split))

    def batches(
        self,
        split: str = "train",
        *,
        size: int = 256,
        shuffle: bool = False,
        seed: int | None = None,
    ) -> Iterator[Batch]:
        """Every pair of `"train"` or `"validation"` once.

        Args:
            split: The part to read.
            size: The pairs in a batch. The last batch of each shard may have fewer.
            shuffle: Take the shards, and the pairs of each, in a random order.
            seed: The seed of that order. By default a fresh one.
        """
        numbers, size = self._numbers(split), _options.integer(size, "size", 1)
        dice = np.random.default_rng(_options.seed(seed))
        return self._read(numbers, size, dice if shuffle else None)

    def _read(
        self, numbers: list[int], size: int, dice: np.random.Generator | None
    ) -> Iterator[Batch]:
        order = np.arange if dice is None else dice.permutation
        side = 2 * self.radius + 1
        for place in order(len(numbers)):
            shard = self._native.shard(numbers[place])
            columns = shard.pairs().T
            pairs = order(columns.shape[1])
            for first in range(0, len(pairs), size):
                chosen = pairs[first : first + size]
                windows = np.empty((len(chosen), side, side, len(self.channels)), np.float32)
                shard.windows(chosen.tolist(), windows)
                yield Batch(windows, *(column[chosen] for column in columns))

    def _numbers(self, split: str) -> list[int]:
        if split not in _SPLITS:
            raise InputError(f"split must be 'train' or 'validation', not {split!r}")
        return [number for number, shard in enumerate(self._shards) if shard["split"] == split]

    def __reduce__(self) -> tuple[Any, ...]:
        return Dataset, (self.folder,), {"seed": self.seed, "skipped": self.skipped}

    def __repr__(self) -> str:
        pairs = " and ".join(f"{self.count(split):,} {split}" for split in _SPLITS)
        return f"<halite.Dataset in {self.folder}: {pairs} pairs>"
