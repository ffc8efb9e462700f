"""The `basic` windows in vectorised NumPy.

Prints the median seconds of the faster of two methods, and a checksum of the windows.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]
State = tuple[int, Ints, Ints, Ints]
Cut = Callable[[Floats, Ints, Ints], Floats]

RADIUS = 16
SIDE = 2 * RADIUS + 1
ROUNDED = np.array([round(amount / 1000, 2) for amount in range(100_000)], np.float32)
BUFFER = np.zeros((1000, SIDE, SIDE, 3), np.float32)


def padded_board(halite: Ints, ships: Ints, structures: Ints, player: int) -> Floats:
    board: Floats = np.zeros((*halite.shape, 3), np.float32)
    board[..., 0] = ROUNDED[halite]
    owner, x, y, cargo = ships
    board[y, x, 1] = np.where(owner == player, ROUNDED[cargo], -ROUNDED[cargo])
    owner, x, y = structures
    board[y, x, 2] = np.where(owner == player, 1, -1)
    board = np.concatenate([board[:, -RADIUS:], board, board[:, :RADIUS]], axis=1)
    return np.concatenate([board[-RADIUS:], board, board[:RADIUS]])


def by_slices(board: Floats, xs: Ints, ys: Ints) -> Floats:
    for index, (x, y) in enumerate(zip(xs.tolist(), ys.tolist())):
        BUFFER[index] = board[y : y + SIDE, x : x + SIDE]
    return BUFFER[: len(xs)]


def by_view(board: Floats, xs: Ints, ys: Ints) -> Floats:
    view = np.lib.stride_tricks.sliding_window_view(board, (SIDE, SIDE, 3))
    windows: Floats = view[ys, xs, 0]
    return windows


def all_windows(states: list[State], cut: Cut) -> Iterator[Floats]:
    for players, halite, ships, structures in states:
        for player in range(players):
            own = ships[0] == player
            board = padded_board(halite, ships, structures, player)
            yield cut(board, ships[1][own], ships[2][own])


def median_seconds(states: list[State], cut: Cut) -> float:
    times: list[float] = []
    while sum(times) < 2:
        start = time.perf_counter()
        for _ in all_windows(states, cut):
            pass
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def checksum(windows: Floats) -> int:
    hundredths = np.rint(windows.ravel() * 100).astype(np.int64)
    return int(hundredths @ np.arange(1, hundredths.size + 1))


def to_arrays(state: dict[str, Any]) -> State:
    ships = np.array(state["ships"], np.intp).reshape(-1, 4).T.copy()
    structures = np.array(state["structures"], np.intp).T.copy()
    return state["players"], np.array(state["halite"], np.intp), ships, structures


def main() -> None:
    with open(sys.argv[1]) as file:
        states = [to_arrays(state) for state in json.load(file)]
    seconds, cut = min(
        ((median_seconds(states, cut), cut) for cut in (by_slices, by_view)),
        key=lambda result: result[0],
    )
    print(json.dumps([seconds, sum(map(checksum, all_windows(states, cut)))]))


main()
