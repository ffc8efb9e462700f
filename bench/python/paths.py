"""Paths on game maps from Python, beside pyastar2d and tcod.

    pip install . pyastar2d tcod
    GRIDWISE_DATA=DIR python bench/python/paths.py

Each library makes its map once, and then answers the same queries a call at a time, with every cell
of the path as an array. Each peer is met under a rule that it has: pyastar2d prices a diagonal as a
straight step, so it gets four neighbours, and tcod lets a diagonal pass between walls.
"""

import argparse
import importlib
import math
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise.path import PathMap, Scenario

Cell = tuple[int, int]
Find = Callable[[Cell, Cell], NDArray[Any]]
Peer = Callable[[NDArray[np.float64]], Find]

GAME_MAPS = [
    *("AR0011SR", "Aftershock", "TheFrozenSea", "arena", "brc202d"),
    *("den520d", "icecrown", "orz900d", "scene_mp_2p_01"),
]
TARGET = 10
LEAST_SECONDS = 0.3


def with_pyastar2d(costs: NDArray[np.float64]) -> Find:
    astar_path = importlib.import_module("pyastar2d").astar_path
    weights = costs.astype(np.float32)
    return lambda start, goal: astar_path(weights, start[::-1], goal[::-1], allow_diagonal=False)


def with_tcod_astar(costs: NDArray[np.float64]) -> Find:
    tcod_path = importlib.import_module("tcod.path")
    astar = tcod_path.AStar(np.isfinite(costs).astype(np.int8), diagonal=math.sqrt(2))
    return lambda start, goal: np.array([start[::-1], *astar.get_path(*start[::-1], *goal[::-1])])


def with_tcod_pathfinder(costs: NDArray[np.float64]) -> Find:
    tcod_path = importlib.import_module("tcod.path")
    # It counts in integers, and 1393 / 985 is the square root of 2 to six figures.
    graph = tcod_path.SimpleGraph(
        cost=np.isfinite(costs).astype(np.int8), cardinal=985, diagonal=1393
    )
    finder = tcod_path.Pathfinder(graph)

    def find(start: Cell, goal: Cell) -> NDArray[Any]:
        finder.clear()
        finder.add_root(start[::-1])
        return np.asarray(finder.path_to(goal[::-1]))

    return find


PEERS: list[tuple[str, str, list[Peer]]] = [
    ("pyastar2d", "never", [with_pyastar2d]),
    ("tcod", "always", [with_tcod_pathfinder, with_tcod_astar]),
]


def measure(find: Find, queries: list[tuple[Cell, Cell]]) -> tuple[float, list[float]]:
    """The median processor time of a query in microseconds, and the length of each path."""
    times: list[float] = []
    while sum(times) < LEAST_SECONDS:
        began = time.process_time()
        paths = [find(start, goal) for start, goal in queries]
        times.append(time.process_time() - began)
    lengths = [float(np.hypot(*np.diff(path, axis=0).T).sum()) for path in paths]
    return statistics.median(times) * 1e6 / len(queries), lengths


def compare(file: Path, count: int, diagonal: str, peers: list[Peer]) -> list[float]:
    """Microseconds for the faster way of the peer, unprepared and prepared; seconds to prepare."""
    scenario = Scenario.load(file)
    ground = PathMap(scenario.map, diagonal=diagonal)
    ends = np.stack([scenario.starts, scenario.goals], axis=1)
    ends = ends[np.isfinite(ground.distances(scenario.starts, scenario.goals))]
    chosen = ends[np.arange(count) * len(ends) // count].tolist()
    queries = [(tuple(start), tuple(goal)) for start, goal in chosen]

    def ours(start: Cell, goal: Cell) -> NDArray[Any]:
        return ground.find(start, goal).path

    unprepared = measure(ours, queries)
    began = time.process_time()
    ground.prepare()
    preparing = time.process_time() - began
    prepared = measure(ours, queries)
    theirs = [measure(peer(ground.costs), queries) for peer in peers]
    for _, lengths in [unprepared, *theirs]:
        if not np.allclose(lengths, prepared[1], rtol=1e-6, atol=0):
            sys.exit(f"{file.name}: the lengths differ under the rule {diagonal}")
    return [min(micros for micros, _ in theirs), unprepared[0], prepared[0], preparing]


def print_row(name: str, figures: list[float]) -> None:
    peer, unprepared, prepared, preparing = figures
    cells = [peer, unprepared, peer / unprepared, prepared, peer / prepared]
    numbers = " | ".join(f"{cell:,.{int(cell < 100)}f}" for cell in cells)
    print(f"| {name} | {numbers} | {preparing:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Paths on game maps, beside pyastar2d and tcod.")
    parser.add_argument("maps", nargs="*", default=GAME_MAPS, help="names of Moving AI maps")
    parser.add_argument("--queries", type=int, default=100, help="on each map, evenly spaced")
    arguments = parser.parse_args()
    folder = Path(os.environ.get("GRIDWISE_DATA", "../shared")) / "movingai"
    verdicts = []
    for peer, diagonal, ways in PEERS:
        heading = "Unprepared, µs | Times as fast | Prepared, µs | Times as fast | Preparing, s"
        print(f"\n| Map | {peer}, µs | {heading} |\n| --- |{' --: |' * 6}")
        rows = []
        for name in arguments.maps:
            rows.append(compare(folder / f"{name}.map.scen", arguments.queries, diagonal, ways))
            print_row(name, rows[-1])
        means = [statistics.geometric_mean(column) for column in zip(*rows, strict=True)]
        print_row("Geometric mean", means)
        verdicts.append((peer, means[0] / means[2]))
    print()
    for peer, ratio in verdicts:
        verdict = "met" if ratio >= TARGET else "MISSED"
        print(f"{ratio:.1f}x {peer}: the target of {TARGET}x is {verdict}")


if __name__ == "__main__":
    main()
