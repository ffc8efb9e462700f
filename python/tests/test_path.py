"""Routes and fields, against a plain Dijkstra, the Moving AI scenarios and the command."""

import copy
import heapq
import math
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import numpy as np
import pytest

import gridwise
from gridwise import grid
from gridwise.path import Graph, PathMap, Scenario, Unit

ROWS = ["....#...", ".##.#.3.", ".#..#.3.", ".#....3.", "...##..."]


def random_costs(seed, dearest, shape=(13, 17)):
    rng = np.random.default_rng(seed)
    costs = rng.integers(1, dearest + 1, shape).astype(float)
    costs[rng.random(shape) < 0.25] = np.inf
    costs[0, 0] = 1
    return costs


def dijkstra(costs, diagonal):
    """The cost from 0,0 to every cell."""
    walls_allowed = {"never": -1, "no-walls": 0, "one-wall": 1, "always": 2}[diagonal]
    best, queue = np.full(costs.shape, np.inf), [(0.0, 0, 0)]
    while queue:
        cost, x, y = heapq.heappop(queue)
        if cost >= best[y, x]:
            continue
        best[y, x] = cost
        for to_x, to_y in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if 0 <= to_x < costs.shape[1] and 0 <= to_y < costs.shape[0]:
                walls = np.isinf([costs[y, to_x], costs[to_y, x]]).sum()
                if to_x == x or to_y == y or walls <= walls_allowed:
                    step = math.hypot(to_x - x, to_y - y) * costs[to_y, to_x]
                    heapq.heappush(queue, (cost + step, to_x, to_y))
    return best


def price(cells, costs):
    assert np.abs(np.diff(cells, axis=0)).max(initial=0) <= 1
    return sum(math.dist(a, b) * costs[b[1], b[0]] for a, b in pairwise(cells))


@pytest.mark.parametrize("diagonal", ["never", "no-walls", "one-wall", "always"])
@pytest.mark.parametrize("dearest", [1, 5])
@pytest.mark.parametrize("algorithm", ["auto", "index"])
def test_every_way_of_asking_agrees_with_dijkstra(diagonal, dearest, algorithm):
    costs = random_costs(2, dearest)
    truth, ground = dijkstra(costs, diagonal), PathMap(costs, diagonal=diagonal)
    assert 100 < np.isfinite(truth).sum() < truth.size
    everywhere, field = np.ones(costs.shape, bool), ground.field(start=(0, 0))
    assert np.allclose(field.costs, truth)
    assert np.allclose(ground.distances((0, 0), everywhere, algorithm=algorithm), truth.ravel())
    routes = ground.find_all((0, 0), everywhere, threads=2)
    for (y, x), route in zip(np.ndindex(costs.shape), routes, strict=True):
        assert np.array_equal(ground.find((0, 0), (x, y)).path, route.path)
        if np.isinf(truth[y, x]):
            assert (route.status, route.cost, route.path.shape) == ("unreachable", None, (0, 2))
            assert not route and len(field.path((x, y))) == 0
            continue
        assert [route.cost, ground.check(route).cost] == pytest.approx([truth[y, x]] * 2)
        for cells in route.path, field.path((x, y)):
            assert cells[[0, -1]].tolist() == [[0, 0], [x, y]]
            assert price(cells, costs) == pytest.approx(truth[y, x])
    assert ground.prepared == (algorithm == "index")


@pytest.mark.parametrize(
    ("flags", "settings", "options"),
    [
        ("--wrap x --diagonal-cost 1.5", {"wrap": "x", "diagonal_cost": 1.5}, {}),
        ("--layout hex --cost 3=7", {"layout": "hex", "cost": {"3": 7}}, {}),
        ("--portal 0,0:6,1=2", {"portal": [((0, 0), (6, 1), 2)]}, {}),
        ("--turn-cost 2", {}, {"unit": Unit(turn_cost=2)}),
        ("--heights {heights}", {}, {"unit": Unit(heights=np.arange(40).reshape(5, 8))}),
        ("--unit-size 2 --occupied-ends", {}, {"unit": Unit(size=2, occupied_ends=True)}),
        ("--wall 3 --wall # --closest", {"wall": ["3", "#"]}, {"closest": True}),
        ("--smooth --algorithm greedy", {}, {"smooth": True, "algorithm": "greedy"}),
        ("--budget 3 --show-search", {}, {"budget": 3, "show_search": True}),
    ],
)
def test_routes_are_those_of_the_command(flags, settings, options, command, tmp_path):
    file, heights = tmp_path / "level.txt", tmp_path / "heights.npy"
    grid.Map(ROWS).save(file)
    np.save(heights, np.arange(40).reshape(5, 8))
    flags = [flag.format(heights=heights) for flag in flags.split()]
    told = command("path", "find", file, "--from", "0,0", "--to", "6,2", *flags)
    route = PathMap(file, **settings).find((0, 0), (6, 2), **options)
    del told["seconds"], told["assumed"]
    assert {key: np.asarray(getattr(route, key)).tolist() for key in told} == told
    assert route.to_rgb().ndim == 3


def test_a_flow_field_is_that_of_the_command(command, tmp_path):
    level = grid.Map(ROWS)
    level.save(tmp_path / "level.txt")
    told = command("path", "field", tmp_path / "level.txt", "--to-value", "3", "--range", "6")
    field = PathMap(level).field(goal=level.mask("3"), range=6)
    assert np.array_equal(field.costs, np.nan_to_num(np.array(told["costs"], float), nan=np.inf))
    for y, x in np.ndindex(level.shape):
        assert field.next[y, x].tolist() == (told["next"][y][x] or [x, y])
    assert field.reached.sum() == told["reached"]
    assert field.path((7, 0))[0].tolist() == [7, 0]


@pytest.mark.parametrize("diagonal", ["never", "no-walls"])
def test_with_a_turn_cost_a_field_is_followed_by_heading(diagonal):
    costs, unit = random_costs(2, 2), Unit(turn_cost=5)
    ground = PathMap(costs, diagonal=diagonal)
    field = ground.field(goal=(0, 0), unit=unit)
    facing, loaded = field.facing, pickle.loads(pickle.dumps(field))
    assert (facing.next != field.next).any() and np.array_equal(facing.costs[-1], field.costs)
    for y, x in np.argwhere(field.reached):
        cells, heading = [[x, y]], -1
        while cells[-1] != [0, 0]:
            at = heading, *cells[-1][::-1]
            cells.append(facing.next[at].tolist())
            heading = facing.heading[at]
        turns = np.diff(cells, n=2, axis=0).any(axis=1).sum()
        best = ground.find((x, y), (0, 0), unit=unit).cost
        assert [price(cells, costs) + 5 * turns, field.costs[y, x]] == pytest.approx([best] * 2)
        for each in field, loaded:
            assert ground.check(each.path((x, y)), unit=unit).cost == pytest.approx(best)


def test_marks_are_cells():
    maze = PathMap(["S.#", "..#", "#.E"], diagonal="never")
    assert maze.find("S", "E").cost == 4 and not maze.line_of_sight("S", "E")
    assert maze.assumed == ("S", "E") and "taken to cost 1" in str(maze.find("S", "E"))
    assert maze.field(goal="E").path("S")[-1].tolist() == [2, 2]
    maze.add_portal("S", "E", 0.5)
    assert maze.distances("S", "E").tolist() == [0.5]


@pytest.mark.parametrize("layout", [None, "hex"])
@pytest.mark.parametrize(
    ("values", "wall"),
    [
        (random_costs(1, 9), ()),
        (random_costs(1, 9).astype(np.float32).T, ()),
        (np.nan_to_num(random_costs(1, 9), posinf=-1), ()),
        (np.nan_to_num(random_costs(1, 9), posinf=0).astype(np.uint8), 0),
        (np.nan_to_num(random_costs(1, 9), posinf=0).astype(np.uint8), 9),
        (np.isinf(random_costs(1, 9)), True),
        (np.isinf(random_costs(1, 9)), False),
    ],
)
def test_an_array_is_searched_as_its_map_is(values, wall, layout):
    mine = values.copy(order="K")
    direct = PathMap(mine, wall=wall, layout=layout)
    mine[:] = 1
    level = grid.Map(values, layout=layout)
    by_map = PathMap(level, wall=wall)
    assert direct.map == level and np.array_equal(direct.costs, by_map.costs)
    fields = [
        ground.field(start=np.argwhere(np.isfinite(ground.costs))[9, ::-1])
        for ground in (direct, by_map)
    ]
    assert np.array_equal(*(field.costs for field in fields))
    assert fields[0].to_svg() == fields[1].to_svg()


def test_tiles_bring_their_terrain_back_to_a_plain_array():
    level = gridwise.wfc.generate("dungeon", (12, 10), seed=1)
    assert np.array_equal(PathMap(level.cells, tiles="dungeon").costs, PathMap(level).costs)


def test_the_best_of_several_ends():
    ground = PathMap(ROWS)
    assert ground.find([(0, 0), (7, 4)], {(7, 0), (3, 0)}).path[-1].tolist() == [3, 0]
    assert ground.find(np.uint8([0, 0]), (np.int64(3), 0)).cost == 3
    assert ground.distances([], []).shape == (0,)


def test_layers_and_negative_coordinates(data):
    tower = PathMap(np.ones((3, 2, 2)))
    assert tower.find((0, 0, 0), (0, 0, 2)).path.tolist() == [[0, 0, 0], [0, 0, 1], [0, 0, 2]]
    assert tower.field(goal=(1, 1, 0)).path((1, 1, 2)).tolist() == [[1, 1, 2], [1, 1, 1], [1, 1, 0]]
    levels = map(grid.load, sorted(data("tiled").rglob("*.tmx")))
    level = next(level for level in levels if min(level.origin) < 0)
    ground, (x, y) = PathMap(level, cost={level.legend[0]: 1}, layout="square"), level.origin
    steps = [[x, y], [x + 1, y]]
    assert ground.find(*steps).path.tolist() == steps
    assert ground.field(goal=steps[1]).path(steps[0]).tolist() == steps


def test_edits():
    ground = PathMap(["....."], diagonal="never")
    ground.prepare()
    route = ground.find((0, 0), (4, 0))
    picture = str(route)
    ground.set_cost([(1, 0), (2, 0)], 3)
    assert ground.check(route).cost == ground.find((0, 0), (4, 0)).cost == 8
    ground.set_wall((2, 0))
    assert ground.check(route).blocked_at == 2 and not ground.line_of_sight((0, 0), (4, 0))
    assert str(route) == picture and ".3#.." in str(ground)
    ground.add_portal((0, 0), (3, 0), 0.5)
    assert ground.distances([(0, 0), (4, 0)], [(4, 0), (0, 0)]).tolist() == [1.5, np.inf]
    ground.remove_portal((0, 0), (3, 0))
    ground.set_wall((2, 0), False)
    assert ground.costs.tolist() == [[1, 3, 3, 1, 1]]
    ground.set_side((3, 0), "east")
    assert not ground.find((0, 0), (4, 0))


def test_copies_keep_thousands_of_edits_and_go_their_own_way():
    rng, ground = np.random.default_rng(1), PathMap(np.ones((6, 6)))
    for _ in range(3000):
        cell, other = rng.integers(6, size=(2, 2))
        match rng.integers(4):
            case 0:
                ground.set_wall(cell, rng.random() < 0.2)
            case 1:
                ground.set_cost(cell, rng.choice([1, 2, 7, np.inf]))
            case 2:
                ground.set_side(cell, rng.choice(["east", "west"]), rng.random() < 0.2)
            case 3:
                ground.add_portal((0, 0), other, rng.integers(5, 20))
    ground.prepare()
    twins = [pickle.loads(pickle.dumps(ground)), copy.copy(ground)]
    assert all(twin.prepared for twin in twins)
    for each in [*twins, ground]:
        each.set_wall(np.ones((6, 6), bool), False)
    for twin in twins:
        assert np.array_equal(twin.field(start=(0, 0)).costs, ground.field(start=(0, 0)).costs)
    twins[1].set_wall((1, 1))
    ground.set_wall((2, 2))
    assert np.argwhere(np.isinf(copy.copy(ground).costs)).tolist() == [[2, 2]]


def test_results_pickle_with_their_pictures():
    ground = PathMap(ROWS)
    for result in ground.find((0, 0), (7, 0), show_search=True), ground.field(goal=(7, 0)), ground:
        assert pickle.loads(pickle.dumps(result))._repr_png_() == result._repr_png_()


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_workers(method):
    ground, goals = PathMap(ROWS), [(7, 0), (7, 4)]
    expected = ground.distances((0, 0), goals, algorithm="index", threads=2)
    with multiprocessing.get_context(method).Pool(1) as pool:
        routes = pool.apply_async(ground.find_all, ((0, 0), goals), {"threads": 2}).get(120)
    assert [route.cost for route in routes] == pytest.approx(expected)
    assert routes[0].algorithm == "index"


def test_threads_search_while_another_edits():
    ground = PathMap(np.ones((120, 120)), diagonal="never")
    with ThreadPoolExecutor(2) as pool:
        find = lambda _: ground.find((0, 0), (119, 0), algorithm="dijkstra").cost  # noqa: E731
        costs = pool.map(find, range(100))
        for turn in range(500):
            ground.set_wall((60, 0), turn % 2 == 0)
        assert set(costs) <= {119, 121}


def test_ctrl_c_stops_long_calls(interrupt):
    ground, slow = PathMap(random_costs(2, 9, (700, 700))), Unit(turn_cost=1)
    ground.set_wall([(699, 699), (698, 699), (0, 1)], False)
    for call in [
        lambda: ground.distances((0, 0), [(699, 699)] * 100_000),
        lambda: ground.find((0, 0), (699, 699), unit=slow, algorithm="dijkstra", closest=True),
        lambda: ground.field(start=(0, 0), unit=slow),
        ground.prepare,
    ]:
        interrupt(call, after=0.05)
    assert not ground.prepared and ground.find((0, 0), (0, 1))


def test_budgets():
    ground = PathMap(random_costs(2, 5))
    field, route = ground.field(start=(0, 0), budget=5), ground.find((0, 0), (0, 0), time_limit=0)
    assert field.status == route.status == "gave-up"
    assert "work" in field.reason and "time" in route.reason
    assert ground.field(start=(0, 0)).reason is None
    with pytest.raises(gridwise.GaveUpError):
        ground.prepare(budget=5)


def test_graphs(tmp_path):
    (tmp_path / "house.edges").write_text("hall cellar 4\nhall garden\ngarden -> cellar 0.5\nattic")
    house = pickle.loads(pickle.dumps(Graph.load(tmp_path / "house.edges")))
    route = house.find("hall", "cellar")
    assert (route.cost, route.path.tolist()) == (1.5, ["hall", "garden", "cellar"])
    assert route._repr_png_() is None and "1.5" in str(route)
    assert house.distances("cellar", house.nodes).tolist() == [4, 0, 5, np.inf]
    assert house.field(goal="cellar").path("hall").tolist() == ["hall", "garden", "cellar"]
    assert house.check(["cellar", "garden"]).blocked_at == 1

    mixed = Graph([((0, 0), "a", 2), ("a", 7)], directed=True)
    assert mixed.find((0, 0), 7).path.tolist() == [(0, 0), "a", 7]
    assert not mixed.find(7, "a")
    assert Graph(np.array([[5, 6], [6, 9]])).field(start=5).next.tolist() == [5, 5, 6]


def test_doubts_about_a_list_of_edges_name_their_keyword(tmp_path):
    two, ends = tmp_path / "two.csv", tmp_path / "ends.edges"
    two.write_text("from,to,km,minutes\na,b,10,7")
    ends.write_text("start end\nstart a\na end")
    for file, words in (two, "cost_column="), (ends, 'labels="none"'):
        with pytest.raises(gridwise.FormatError, match=words):
            Graph.load(file)
    assert Graph.load(two, cost_column="km").find("a", "b").cost == 10
    assert Graph.load(ends, labels="none").find("start", "end").cost == 1
    two.write_text("from,to,cost,lanes\na,b,10,2")
    with pytest.warns(UserWarning, match="not of `lanes`"):
        Graph.load(two)


def test_scenarios(data, tmp_path):
    file = data("movingai/den520d.map.scen")
    scenario = pickle.loads(pickle.dumps(Scenario.load(file)))
    found = PathMap(scenario.map).distances(scenario.starts, scenario.goals)
    assert np.abs(found - scenario.lengths).max() <= 0.0051
    report = scenario.run(algorithm="index")
    assert (report.queries, report.mismatches, report.algorithm) == (len(found), {}, "index")

    queries = ["0 a.map 3 1 0 0 2 0 2", "0 a.map 3 1 0 0 1 0 5"]
    (tmp_path / "a.scen").write_text("\n".join(["version 1", *queries]))
    assert Scenario.load(tmp_path / "a.scen", map=["..."]).run().mismatches == {1: 1.0}


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda g: g.find((0, 0), (8, 0)), ValueError, "off the 8x5 map"),
        (lambda g: g.find((0, 0), (2**70, 0)), (TypeError, ValueError), "cell"),
        (lambda g: g.find((0, 0), [(0, 2**40)]), ValueError, "goal"),
        (lambda g: g.find((0, 0), (0.5, 1)), ValueError, "whole"),
        (lambda g: g.find((0, 0), (np.nan, 1)), ValueError, "NaN"),
        (lambda g: g.find((0, 0), "E"), ValueError, "nor a mark"),
        (lambda g: g.find((0, 0), "#"), ValueError, "cells hold"),
        (lambda g: g.line_of_sight((0, 0), [(1, 0), (2, 0)]), ValueError, "one cell"),
        (lambda g: g.find((0, 0), None), TypeError, "goal"),
        (lambda g: g.find((0, 0), []), ValueError, "no goals"),
        (lambda g: g.find((0,), (1, 1)), ValueError, r"\(x, y\)"),
        (lambda g: g.find((0, 0), np.ones((8, 5), bool)), ValueError, r"shape \(5, 8\)"),
        (lambda g: g.find((0, 0), (1, 0), algorithm="jps"), ValueError, "different costs"),
        (lambda g: g.find((0, 0), (1, 0), algorithm="best"), ValueError, "not a method"),
        (lambda g: g.find((0, 0), (1, 0), budget=-1), ValueError, "budget"),
        (lambda g: g.find((0, 0), (1, 0), time_limit=np.nan), ValueError, "time_limit"),
        (lambda g: g.find((0, 0), (1, 0), unit=2), TypeError, "Unit"),
        (lambda g: g.find((0, 0), (1, 0), unit=Unit(turn_cost=-1)), ValueError, "turn cost"),
        (lambda g: g.find((0, 0), (1, 0), unit=Unit(heights=[[1]])), ValueError, "shape"),
        (lambda g: g.distances([(0, 0)] * 2, [(1, 0)] * 3), ValueError, "do not pair"),
        (lambda g: g.distances((0, 0), (1, 0), threads=0), ValueError, "threads"),
        (lambda g: g.field(), TypeError, "goal or start"),
        (lambda g: g.field(goal=(0, 0), range=np.nan), ValueError, "range"),
        (lambda g: g.set_cost((0, 0), 0), ValueError, "above 0"),
        (lambda g: g.set_cost((0, 0), np.nan), ValueError, "NaN"),
        (lambda g: g.set_side((0, 0), "up"), ValueError, "north"),
        (lambda g: g.add_portal((0, 0), (1, 0), -1), ValueError, "portal cost"),
        (lambda g: PathMap([[True, False]]), ValueError, "wall="),
        (lambda g: PathMap(ROWS, diagonal="often"), ValueError, "diagonal rule"),
        (lambda g: Unit(heights=[[np.inf]]), ValueError, "finite"),
        (lambda g: Graph([("a", "b", np.nan)]), ValueError, "cost"),
        (lambda g: Graph({("a", "b"): 5}), TypeError, "not a mapping"),
        (lambda g: Graph(["ab"]), TypeError, "an edge"),
        (lambda g: Graph([(1, 2)]).find(1, 3), ValueError, "no node 3"),
        (lambda g: Graph([(1, 2)]).find(1, 2).save("a.png"), ValueError, "no picture"),
    ],
)
def test_bad_input(call, error, words):
    ground = PathMap(ROWS)
    with pytest.raises(error, match=words):
        call(ground)
    assert np.array_equal(copy.copy(ground).costs, grid.Map(ROWS).costs())
