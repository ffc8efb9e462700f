"""Paths, fields and sight from Python, beside pyastar2d, SciPy and tcod.

    pip install . pyastar2d scipy tcod
    GRIDWISE_DATA=DIR python bench/python/paths.py [--quick]

On game maps, each library makes its map once, and then answers the same queries a call at a time,
with every cell of the path as an array. Each peer is met under a rule that it has: pyastar2d prices
a diagonal as a straight step, so it gets four neighbours, and tcod lets a diagonal pass between
walls. The other tables use seeded arrays and four neighbours, and `--quick` measures only those.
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
Flood = Callable[[], NDArray[Any]]
Race = tuple[float, float, bool]
"""Microseconds for the peer and for Gridwise, and whether their answers agree."""

GAME_MAPS = [
    *("AR0011SR", "Aftershock", "TheFrozenSea", "arena", "brc202d"),
    *("den520d", "icecrown", "orz900d", "scene_mp_2p_01"),
]
TARGET = 10
LEAST_SECONDS = 0.3
UNREACHED = 2**31 - 1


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
    return [min(each for each, _ in theirs), unprepared[0], prepared[0], preparing]


def print_row(name: str, figures: list[float]) -> None:
    peer, unprepared, prepared, preparing = figures
    cells = [peer, unprepared, peer / unprepared, prepared, peer / prepared]
    numbers = " | ".join(f"{cell:,.{int(cell < 100)}f}" for cell in cells)
    print(f"| {name} | {numbers} | {preparing:.2f} |", flush=True)


def micros(call: Callable[[], object]) -> float:
    """The median processor time of a call, over five rounds of at least 20 ms."""
    call()
    rounds = []
    for _ in range(5):
        began, calls = time.process_time(), 0
        while time.process_time() - began < 0.02:
            for _ in range(calls + 1):
                call()
            calls += calls + 1
        rounds.append((time.process_time() - began) / calls)
    return statistics.median(rounds) * 1e6


def seeded_costs(side: int, kind: str) -> NDArray[np.float32]:
    """Open ground, a fifth walls, or costs from 1 to 9. Two opposite corners are clear."""
    rng = np.random.default_rng(side)
    costs = rng.integers(1, 10 if kind == "costs" else 2, (side, side)).astype(np.float32)
    if kind == "walls":
        costs[rng.random(costs.shape) < 0.2] = np.inf
        costs[:4, :4] = costs[-4:, -4:] = 1
    return costs


def one_route(side: int, kind: str) -> Race:
    """From an array to the route between two corners."""
    costs, goal = seeded_costs(side, kind), (side - 1, side - 1)
    astar_path = importlib.import_module("pyastar2d").astar_path

    def ours() -> NDArray[Any]:
        return PathMap(costs, diagonal="never").find((0, 0), goal).path

    def theirs() -> NDArray[Any]:
        return np.asarray(astar_path(costs, (0, 0), goal, allow_diagonal=False))

    agree = costs[tuple(theirs().T)].sum() == costs[tuple(ours().T[::-1])].sum() > 0
    return micros(theirs), micros(ours), bool(agree)


def field_beside(peer: Callable[[NDArray[np.float32]], Flood]) -> Callable[[int, str], Race]:
    """Every cell's cost from a corner, on a map that each library has made already."""

    def race(side: int, kind: str) -> Race:
        costs = seeded_costs(side, kind)
        ground, theirs = PathMap(costs, diagonal="never"), peer(costs)

        def ours() -> NDArray[Any]:
            return ground.field(start=(0, 0)).costs

        agree = np.array_equal(
            theirs().clip(max=UNREACHED).ravel(), ours().clip(max=UNREACHED).ravel()
        )
        return micros(theirs), micros(ours), agree

    return race


def scipy_field(costs: NDArray[np.float32]) -> Flood:
    sparse = importlib.import_module("scipy.sparse")
    dijkstra = importlib.import_module("scipy.sparse.csgraph").dijkstra
    ids, prices = np.arange(costs.size, dtype=np.int32).reshape(costs.shape), costs.ravel()
    pairs = np.hstack([[it[:-1].ravel(), it[1:].ravel()] for it in (ids, ids.T)])
    pairs = np.hstack([pairs, pairs[::-1]])
    first, second = pairs[:, np.isfinite(prices[pairs]).all(axis=0)]
    graph = sparse.csr_array((prices[second].astype(float), (first, second)), (costs.size,) * 2)
    return lambda: np.asarray(dijkstra(graph, indices=0))


def tcod_field(costs: NDArray[np.float32]) -> Flood:
    tcod_path = importlib.import_module("tcod.path")
    prices = np.where(np.isinf(costs), 0, costs).astype(np.int8)

    def flood() -> NDArray[Any]:
        found = np.full(costs.shape, UNREACHED, np.int32)
        found[0, 0] = 0
        tcod_path.dijkstra2d(found, prices, 1, None, out=found)
        return found

    return flood


def refresh(side: int, kind: str) -> Race:
    """A field after each of 99 new walls, beside computing it again."""
    ground = PathMap(seeded_costs(side, kind), diagonal="never")
    field, times = ground.field(goal=(0, 0)), []
    kept = field.costs
    for x, y in np.random.default_rng(1).integers(4, side, (99, 2)).tolist():
        began = time.perf_counter()
        ground.set_wall((x, y))
        field.refresh()
        times.append(time.perf_counter() - began)
    agree = np.array_equal(kept, ground.field(goal=(0, 0)).costs)
    return micros(lambda: ground.field(goal=(0, 0)).costs), statistics.median(times) * 1e6, agree


def view(side: int, radius: int) -> Race:
    """The mask of what is seen from the middle, among pillars on one cell in thirty."""
    tcod = importlib.import_module("tcod")
    clear, eye = np.random.default_rng(side).random((side, side)) > 1 / 30, (side // 2, side // 2)
    clear[eye] = True
    ground, method = PathMap(clear, wall=False), tcod.constants.FOV_SYMMETRIC_SHADOWCAST

    def ours() -> NDArray[Any]:
        return ground.view(eye, radius=radius).mask

    def theirs() -> NDArray[Any]:
        return np.asarray(tcod.map.compute_fov(clear, eye, radius, algorithm=method))

    # tcod leaves out the cells at exactly the radius, and its slopes are rounded.
    inside = np.hypot(*(np.indices(clear.shape) - side // 2)) < radius
    return micros(theirs), micros(ours), (ours() != theirs())[inside].mean() < 0.01


def on_arrays() -> None:
    def grounds(*sides: int) -> list[tuple[int, Any]]:
        return [(side, kind) for side in sides for kind in ("open", "walls", "costs")]

    radii = [(80, 10), (80, 40), (256, 10), (256, 40), (256, 120)]
    tables: list[tuple[str, str, Callable[[int, Any], Race], list[tuple[int, Any]], int]] = [
        ("From an array to a route", "pyastar2d", one_route, grounds(20, 64, 256, 1024), 2),
        ("A field", "SciPy", field_beside(scipy_field), grounds(20, 64, 256, 512), 2),
        ("A field", "tcod", field_beside(tcod_field), grounds(20, 64, 256, 512), 2),
        ("An edit and a refresh", "Afresh", refresh, grounds(256, 512), 100),
        ("A view, by radius", "tcod", view, radii, 2),
    ]
    for work, peer, race, cases, target in tables:
        print(f"\n| {work} | {peer}, µs | Gridwise, µs | Times as fast |\n| --- |{' --: |' * 3}")
        ratios = []
        for side, kind in cases:
            name, (theirs, ours, agree) = f"{side}x{side}, {kind}", race(side, kind)
            if not agree:
                sys.exit(f"{work}, {name}: the answers differ")
            ratios.append(theirs / ours)
            print(f"| {name} | {theirs:,.1f} | {ours:,.1f} | {ratios[-1]:.2f} |", flush=True)
        mean, least = statistics.geometric_mean(ratios), min(ratios)
        verdict = "met" if mean >= target and least >= 1 else "MISSED"
        print(f"\n{mean:.1f}x, and at least {least:.2f}x: the target of {target}x is {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Paths, beside pyastar2d, SciPy and tcod.")
    parser.add_argument("maps", nargs="*", default=GAME_MAPS, help="names of Moving AI maps")
    parser.add_argument("--queries", type=int, default=100, help="on each map, evenly spaced")
    parser.add_argument("--quick", action="store_true", help="leave out the game maps")
    arguments = parser.parse_args()
    on_arrays()
    if arguments.quick:
        return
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
