"""Batches from datasets of any size.

Shards are shuffled and read a few at a time, and batches are drawn from those few together::

    shards:  7 2 9 0 | 4 1 8 3 | 6 5        a new order for each epoch
             one pool  next pool            only one is in memory

Every shuffle is seeded by its place in this order, so a count of pairs is all that a checkpoint
needs to carry on exactly where it stopped.
"""

import itertools
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import torch
from numpy.typing import NDArray

from gridwise import halite
from gridwise._errors import FormatError, InputError
from gridwise.train._policy import Policy

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

BUILD = 5
"""The label of a ship that became a dropoff. Building is scripted, so no loss counts it."""

SHARD_MEGABYTES = 32


@dataclass(frozen=True)
class Batch:
    """Windows or boards as `[n, row, column, channel]`, and the moves to learn."""

    cells: Floats
    moves: Integers
    ships: Integers | None = None
    """On boards, each ship's board, x and y."""

    def logits(self, module: torch.nn.Module) -> torch.Tensor:
        """What a module makes of it, on the device that has the module's weights."""
        device = next(module.parameters(), torch.zeros(())).device
        inputs = [torch.from_numpy(self.cells).to(device).permute(0, 3, 1, 2)]
        if self.ships is not None:
            inputs.append(torch.from_numpy(self.ships).to(device))
        logits: torch.Tensor = module(*inputs)
        return logits.float()

    def turned(self, symmetry: int) -> "Batch":
        """Mirrored if `symmetry` is 4 or more, then turned `symmetry % 4` quarters clockwise."""
        cells, moves, ships = self.cells, self.moves, self.ships
        if symmetry >= 4:
            cells, moves = cells[:, :, ::-1], np.where(moves < 4, -moves % 4, moves)
            if ships is not None:
                ships = ships * [1, -1, 1] + [0, cells.shape[2] - 1, 0]
        for _ in range(symmetry % 4):
            cells, moves = np.rot90(cells, -1, (1, 2)), np.where(moves < 4, (moves + 1) % 4, moves)
            if ships is not None:
                ships = ships[:, [0, 2, 1]] * [1, -1, 1] + [0, cells.shape[2] - 1, 0]
        return Batch(cells.copy(), moves, ships)


@dataclass(frozen=True)
class _Shard:
    path: Path
    pairs: int
    stored: tuple[str, ...]
    divisors: tuple[float, ...]
    """For the policy's channels."""


class Examples:
    """One split of some datasets, as a policy sees it."""

    def __init__(self, folders: Sequence[Path], split: str, policy: Policy, memory: int) -> None:
        self._policy = policy
        self._shards = [shard for folder in folders for shard in _shards(folder, split, policy)]
        # Joining a pool's shards holds them twice for a moment.
        self._at_once = max(1, memory // (2 * SHARD_MEGABYTES))
        self.pairs = sum(shard.pairs for shard in self._shards)

    def stream(self, size: int, seed: int, *, augment: bool, start: int = 0) -> Iterator[Batch]:
        """Epoch after epoch of batches of about `size` pairs, less the first `start` pairs."""
        for epoch in itertools.count():
            order = np.random.default_rng([seed, epoch]).permutation(len(self._shards))
            pools = -(-len(order) // self._at_once)
            for number, members in enumerate(np.array_split(order, pools)):
                shards = [self._shards[member] for member in members]
                pairs = sum(shard.pairs for shard in shards)
                if start < pairs:
                    dice = np.random.default_rng([seed, epoch, number + 1])
                    yield from self._draw(shards, size, dice, augment, start)
                start = max(0, start - pairs)

    def _draw(
        self, shards: list[_Shard], size: int, dice: np.random.Generator, augment: bool, skip: int
    ) -> Iterator[Batch]:
        plan = [
            (stack, pairs, int(dice.integers(8)) * augment)
            for stack in _load(shards, self._policy)
            for pairs in stack.deal(size, dice)
        ]
        for place in dice.permutation(len(plan)):
            stack, pairs, symmetry = plan[place]
            if skip <= 0:
                yield stack.batch(pairs).turned(symmetry)
            skip -= len(pairs)


@dataclass(frozen=True)
class Stack:
    """Stored boards or windows of one shape, and their pairs."""

    policy: Policy
    cells: NDArray[Any]
    divisors: Floats
    pairs: Integers
    """Each pair's place in `cells`, x, y and move."""

    def deal(self, size: int, dice: np.random.Generator) -> list[Integers]:
        """The pairs, shuffled into batches. The ships of a whole board stay together."""
        if self.policy.view == "window":
            return np.array_split(dice.permutation(self.pairs), -(-len(self.pairs) // size))
        ranks = dice.permutation(len(self.cells))[self.pairs[:, 0]]
        order = np.argsort(ranks, kind="stable")
        firsts = np.flatnonzero(np.diff(ranks[order], prepend=-1))
        # A board costs the same however few ships it has, so their number is limited too.
        filled = firsts + np.arange(len(firsts)) * _least_ships(self.cells)
        return np.split(self.pairs[order], firsts[1:][np.diff(filled // size) > 0])

    def batch(self, pairs: Integers) -> Batch:
        place, x, y, moves = pairs.T
        _, height, width, depth = self.cells.shape
        radius = self.policy.radius
        if self.policy.view == "board":
            boards, place = np.unique(place, return_inverse=True)
            repeats = [max(1, -(-radius // side)) for side in (height, width)]
            cells = np.tile(self._values(self.cells[boards]), [1, *repeats, 1])
            return Batch(cells, moves, np.stack([place, x, y], 1))
        span = np.arange(-radius, radius + 1)
        rows = place[:, None] * height + (y[:, None] + span) % height
        cells = rows[:, :, None] * width + (x[:, None, None] + span) % width
        windows = self._values(self.cells.reshape(-1, depth).take(cells, 0))
        for channel, name in enumerate(self.policy.channels):
            if name == "cargo":  # the middle ship's, in every cell
                windows[..., channel] = windows[:, radius, radius, channel, None, None]
        return Batch(windows, moves)

    def _values(self, cells: NDArray[Any]) -> Floats:
        """PyTorch widens 16-bit floats many times as fast as NumPy does."""
        return (torch.from_numpy(cells).float() / torch.from_numpy(self.divisors)).numpy()


def _least_ships(cells: NDArray[Any]) -> int:
    return int(cells.shape[1] * cells.shape[2]) // 512


def _load(shards: list[_Shard], policy: Policy) -> Iterator[Stack]:
    groups = defaultdict(list)
    for shard in shards:
        cells, pairs, divisors = _read(shard, policy)
        groups[cells.shape[1:], divisors].append((cells, pairs))
    while groups:
        (_, divisors), group = groups.popitem()
        firsts = itertools.accumulate((len(cells) for cells, _ in group), initial=0)
        numbered = [
            np.add(pairs, [first, 0, 0, 0])
            for (_, pairs), first in zip(group, firsts, strict=False)
        ]
        cells = np.concatenate([cells for cells, _ in group])
        yield Stack(policy, cells, np.array(divisors, np.float32), np.concatenate(numbered))


def _read(shard: _Shard, policy: Policy) -> tuple[NDArray[Any], Integers, tuple[float, ...]]:
    """A shard's cells, pairs and divisors. A stored window is a board with a ship in its middle."""
    try:
        with np.load(shard.path) as arrays:
            if "observations" not in arrays:
                cells = np.stack([arrays[name] for name in policy.channels], -1)
                columns = [arrays[name] for name in ("board", "x", "y", "move")]
                return cells, np.stack(columns, 1).astype(np.int64), shard.divisors
            cells = arrays["observations"][
                ..., [shard.stored.index(name) for name in policy.channels]
            ]
            middle = np.full(len(cells), cells.shape[1] // 2)
            pairs = np.stack([np.arange(len(cells)), middle, middle, arrays["move"]], 1)
            return cells, pairs, (1.0,) * len(policy.channels)
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
        raise FormatError(f"{shard.path} is damaged: {error}") from error


def _shards(folder: Path, split: str, policy: Policy) -> list[_Shard]:
    manifest = json.loads(halite.Dataset(folder)._native.manifest())
    divisors = {channel["name"]: channel["divisor"] for channel in manifest["channels"]}
    if missing := [name for name in policy.channels if name not in divisors]:
        raise InputError(
            f"{folder} lacks the channels {', '.join(missing)}, which the network takes"
        )
    if manifest["layout"] == "windows" and policy.view == "board":
        raise InputError(f"{folder} stores windows, but the network takes whole boards")
    if manifest["layout"] == "windows" and manifest["radius"] < policy.radius:
        raise InputError(
            f"{folder} stores windows of radius {manifest['radius']}, "
            f"but the network takes {policy.radius}"
        )
    wanted = tuple(divisors[name] for name in policy.channels)
    return [
        _Shard(folder / shard["file"], shard["pairs"], tuple(divisors), wanted)
        for shard in manifest["shards"]
        if shard["split"] == split
    ]
