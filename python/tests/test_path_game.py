"""Sight, steps, cuts and kept fields, in Python and the command, against plain twins."""

import copy
import heapq
import math
import pickle
from fractions import Fraction
from itertools import count, product

import numpy as np
import pytest

from gridwise import GaveUpError, InputError
from gridwise.path import Graph, PathMap, Unit

DIRECTIONS = {
    **{"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)},
    **{"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)},
}
WIDTH, HEIGHT = 13, 10
CELLS = list(product(range(WIDTH), range(HEIGHT)))
A, B = (1, 1), (11, 8)


def random_costs(seed, walls=0.2):
    rng = np.random.default_rng(seed)
    costs = rng.integers(1, 4, (HEIGHT, WIDTH)).astype(float)
    costs[rng.random(costs.shape) < walls] = np.inf
    costs[:3, :3] = costs[-3:, -3:] = 1
    return costs


def edit(ground, costs, rng):
    x, y = CELLS[rng.integers(len(CELLS))]
    if (x, y) not in (A, B):
        costs[y, x] = rng.choice([0.5, 2, np.inf])
        ground.set_cost((x, y), costs[y, x])


@pytest.fixture
def ask(command, tmp_path):
    def run(costs, line):
        np.save(tmp_path / "m.npy", costs)
        name, *flags = line.split()
        return command("path", name, tmp_path / "m.npy", *flags)

    return run


def plain_steps(costs, cell, unit, heading, odd=False):
    """Each step as its cell, cost, direction, and whether the diagonals are odd after it."""
    (x, y), walls = cell, np.argwhere(np.isinf(costs))
    for name, (dx, dy) in DIRECTIONS.items():
        to_x, to_y = x + dx, y + dy
        if (to_x, to_y) not in CELLS or np.isinf(costs[[y, y, to_y, to_y], [x, to_x] * 2]).any():
            continue
        gap = np.abs(walls - (to_y, to_x)).max(axis=1).min() - 1
        ground = costs[to_y, to_x] + unit.wall_cost * max(0, 1 - gap / unit.wall_reach)
        alternates = bool(dx and dy) and unit.alternating_diagonals
        length = 1 + odd if alternates else math.hypot(dx, dy)
        turn = unit.turn_cost * (heading not in (None, name))
        yield (to_x, to_y), length * ground + turn, name, odd != alternates


def plain_costs(costs, starts, unit):
    """From starts, each with its initial cost."""
    best, seen, order = np.full(costs.shape, np.inf), set(), count()
    queue = sorted((cost, next(order), (cell, unit.heading, False)) for cell, cost in starts)
    while queue:
        cost, _, state = heapq.heappop(queue)
        if state not in seen:
            seen.add(state)
            cell, heading, odd = state
            best[cell[::-1]] = min(best[cell[::-1]], cost)
            for to, price, name, after in plain_steps(costs, cell, unit, heading, odd):
                state = to, name if unit.turn_cost else None, after
                heapq.heappush(queue, (cost + price, next(order), state))
    return best


def settle(costs, values):
    """The cheapest way from each cell to any, where that cell's value is added."""
    steps = [(cell, step) for cell in CELLS for step in plain_steps(costs, cell, Unit(), None)]
    before = None
    while not np.array_equal(before, values):
        before = values.copy()
        for (x, y), (to, price, _, _) in steps:
            values[y, x] = min(values[y, x], price + values[to[::-1]])
    return values


def numbers(rows):
    return np.nan_to_num(np.array(rows, float), nan=np.inf)


UNITS = {
    "--heading west --turn-cost 2": Unit(heading="west", turn_cost=2),
    "--wall-cost 3": Unit(wall_cost=3),
    "--wall-cost 3 --wall-reach 3": Unit(wall_cost=3, wall_reach=3),
    "--alternating-diagonals": Unit(alternating_diagonals=True),
}


@pytest.mark.parametrize(("flags", "unit"), UNITS.items(), ids=UNITS)
def test_units_pay_what_a_plain_search_says(flags, unit, ask):
    costs, rng = random_costs(1), np.random.default_rng(1)
    ground = PathMap(costs)
    field = ground.field(start=A, unit=unit)
    for _ in range(9):
        edit(ground, costs, rng)
    truth = plain_costs(costs, [(A, 0)], unit)
    assert field.refresh() and np.allclose(field.costs, truth) and np.isfinite(truth[B[::-1]])
    assert np.allclose(numbers(ask(costs, f"field --from 1,1 {flags}")["costs"]), truth)
    routes = (
        ground.find(A, B, unit=unit).cost,
        ask(costs, f"find --from 1,1 --to 11,8 {flags}")["cost"],
    )
    assert routes == pytest.approx([truth[B[::-1]]] * 2)
    for cell in CELLS:
        steps = plain_steps(costs, cell, unit, unit.heading)
        expected = [(to, pytest.approx(cost), name) for to, cost, name, _ in sorted(steps)]
        assert sorted(ground.steps(cell, unit=unit)) == expected
    listed = ask(costs, f"steps --from 1,1 {flags}")["steps"]
    assert [(tuple(it["to"]), it["cost"], it["direction"]) for it in listed] == ground.steps(
        A, unit=unit
    )


@pytest.mark.parametrize("turn_cost", [0, 2])
def test_a_field_is_followed_where_diagonals_alternate(turn_cost, ask):
    costs, unit = random_costs(2), Unit(alternating_diagonals=True, turn_cost=turn_cost)
    ground = PathMap(costs)
    field = ground.field(goal=A, unit=unit)
    told = ask(costs, f"field --to 1,1 --alternating-diagonals --turn-cost {turn_cost}")
    assert set(told["facing"]) == set(field.facing.names) >= {"even", "odd"}
    loaded = pickle.loads(pickle.dumps(field))
    for y, x in np.argwhere(field.reached):
        cells, steps = [[x, y]], told
        while (after := steps["next"][cells[-1][1]][cells[-1][0]]) is not None:
            steps = told["facing"][steps["heading"][cells[-1][1]][cells[-1][0]]]
            cells.append(after)
        best = ground.find((x, y), A, unit=unit).cost
        for way in cells, field.path((x, y)), loaded.path((x, y)):
            assert tuple(way[-1]) == A and ground.check(way, unit=unit).cost == pytest.approx(best)
        assert field.costs[y, x] == pytest.approx(best)


def test_sources_with_initial_costs(ask):
    costs = random_costs(3)
    ground, values = PathMap(costs), np.full(costs.shape, np.inf)
    values[A[::-1]], values[B[::-1]] = -9, 2.5
    toward, outward = settle(costs, values), plain_costs(costs, [(A, -9), (B, 2.5)], Unit())
    for keyword, flag, truth in ("goal", "--to", toward), ("start", "--from", outward):
        assert np.allclose(ground.field(**{keyword: [A, B]}, initial=[-9, 2.5]).costs, truth)
        told = ask(costs, f"field {flag} 1,1 {flag} 11,8 --initial -9,2.5")
        assert np.allclose(numbers(told["costs"]), truth)


@pytest.mark.parametrize("daring", [None, 3])
def test_fleeing(daring, ask):
    costs, rng = random_costs(4), np.random.default_rng(4)
    ground = PathMap(costs)
    field = ground.field(flee=A, daring=daring)
    for _ in range(3):
        kept = field.costs
        edit(ground, costs, rng)
        threat = plain_costs(costs, [(A, 0)], Unit())
        truth = settle(costs, np.where(np.isinf(threat), np.inf, -(daring or 1.2) * threat))
        assert field.refresh() and np.allclose(kept, truth)
    told = ask(costs, "field --flee 1,1" + (f" --daring {daring}" if daring else ""))
    assert np.allclose(numbers(told["costs"]), truth)
    assert "threat" in str(field) and "costs from -" in repr(field)


@pytest.mark.parametrize("budget", [None, 7])
@pytest.mark.parametrize(
    "unit", [None, Unit(size=2), Unit(turn_cost=1), Unit(heights=np.eye(HEIGHT, WIDTH))]
)
def test_a_refreshed_field_is_a_fresh_one_in_the_same_arrays(unit, budget):
    costs, rng = random_costs(5, walls=0.05), np.random.default_rng(5)
    ground = PathMap(costs)
    field, slices = ground.field(goal=A, unit=unit, budget=budget), 0
    kept, steps = field.costs, field.next
    for _ in range(40):
        edit(ground, costs, rng)
        while not field.refresh(budget=budget):
            assert field.stale and field.status == "gave-up"
            slices += 1
            if slices % 9 == 0:
                assert field.costs is kept
                edit(ground, costs, rng)
        assert not field.stale and np.allclose(kept, ground.field(goal=A, unit=unit).costs)
        assert np.array_equal(steps, field.facing.next[-1])
        assert field.costs is kept and field.next is steps
    assert (slices > 9) == (budget is not None)


def test_a_field_knows_its_map_also_after_a_pickle():
    ground = PathMap(["...", "..."], diagonal="never")
    field = ground.field(goal=(0, 0))
    before, picture = copy.copy(field), str(field)
    ground.set_opaque((1, 1))
    assert not field.stale
    ground.set_wall((1, 0))
    assert field.stale and field.costs[0, 2] == 2 and str(field) == picture
    assert field.refresh() and (field.costs[0, 2], before.costs[0, 2]) == (4, 2)
    assert str(field) == str(ground.field(goal=(0, 0)))
    ground, field = pickle.loads(pickle.dumps((ground, field)))
    ground.set_cost((1, 1), 5)
    assert field.costs[0, 2] == 4 and field.refresh() and field.costs[0, 2] == 8


def test_ctrl_c_stops_a_refresh_and_the_search_for_the_closest_cell(interrupt):
    ground = PathMap(np.ones((700, 700)))
    field = ground.field(goal=(0, 0), unit=Unit(turn_cost=1), budget=1)
    interrupt(field.refresh, after=0.05)
    assert field.stale and field.status == "gave-up"
    costs = np.ones((2500, 2500))
    costs[1:-1] = np.inf
    ground, goals = PathMap(costs), [(x, 2499) for x in range(99)]
    interrupt(lambda: ground.find((0, 0), goals, closest=True), after=0.05)


@pytest.mark.parametrize("size", [1, 2])
def test_a_cut_is_what_building_the_wall_would_do(size, ask):
    costs, unit, starts = random_costs(6, walls=0.03), Unit(size=size), [A, (0, 0)]
    ground, answers = PathMap(costs), set()
    for index in np.random.default_rng(6).permutation(len(CELLS)):
        x, y = cell = CELLS[index]
        built = copy.copy(ground)
        built.set_wall(cell)
        cuts = bool(np.isinf(built.distances(starts, B, unit=unit)).any())
        assert ground.would_cut(cell, starts, B, unit=unit) == cuts
        if cuts not in answers:
            line = f"cut --at {x},{y} --from 1,1 --from 0,0 --to 11,8 --unit-size {size}"
            assert ask(ground.costs, line)["cuts"] == cuts
        answers.add(cuts)
        ground = ground if cuts else built
    assert answers == {False, True}


def test_a_cut_gives_up_with_its_budget():
    corridor, question = PathMap(np.ones((1, 500))), ((250, 0), (0, 0), (499, 0))
    with pytest.raises(GaveUpError):
        corridor.would_cut(*question, budget=100)
    assert corridor.would_cut(*question, budget=2000, time_limit=60)


def test_graphs_have_steps_cuts_and_kept_fields():
    house = Graph([("hall", "cellar", 4), ("hall", "garden"), ("garden", "shed")])
    assert sorted(house.steps("hall")) == [("cellar", 4, None), ("garden", 1, None)]
    assert house.would_cut("garden", "hall", "shed") and not house.would_cut(
        "cellar", "hall", "shed"
    )
    field = house.field(flee="hall", daring=2)
    assert field.next.tolist() == ["cellar", "cellar", "hall", "shed"]
    assert field.refresh() and field.costs.tolist() == [-4, -8, -3, -4]


def plain_view(opaque, eye):
    """Symmetric shadowcasting, with exact slopes."""
    seen = {eye}

    def scan(at, row, low, high):
        was_opaque, half = None, Fraction(1, 2)
        for column in range(math.floor(row * low + half), math.ceil(row * high - half) + 1):
            cell, edge = at(row, column), Fraction(2 * column - 1, 2 * row)
            is_opaque = cell not in CELLS or opaque[cell[::-1]]
            if is_opaque or row * low <= column <= row * high:
                seen.add(cell)
            if was_opaque and not is_opaque:
                low = edge
            if was_opaque is not None and not was_opaque and is_opaque:
                scan(at, row + 1, low, edge)
            was_opaque = is_opaque
        if was_opaque is not None and not was_opaque:
            scan(at, row + 1, low, high)

    x, y = eye
    for sign in 1, -1:
        scan(lambda row, column, sign=sign: (x + column, y + sign * row), 1, -1, 1)
        scan(lambda row, column, sign=sign: (x + sign * row, y + column), 1, -1, 1)
    return seen & set(CELLS)


def cells_of(rows):
    return {(x, y) for x, y in rows}


def test_views_are_those_of_plain_shadowcasting(ask):
    costs, rng, eye = random_costs(7, walls=0.12), np.random.default_rng(7), (6, 4)
    ground = PathMap(costs)
    for _ in range(20):
        edit(ground, costs, rng)
        for cell in CELLS[::13]:
            assert cells_of(ground.view(cell).visible) == plain_view(np.isinf(costs), cell)
    whole = plain_view(np.isinf(costs), eye)
    part = {(x, y) for x, y in whole if math.dist((x, y), eye) <= 4.5 and x - 6 >= abs(y - 4)}
    view = ground.view(eye, radius=4.5, cone=90, bearing=90)
    assert cells_of(view.visible) == part != {eye}
    assert np.array_equal(np.argwhere(view.mask)[:, ::-1], view.visible)
    assert str(pickle.loads(pickle.dumps(view))) == str(view)
    told = ask(costs, "view --from 6,4 --radius 4.5 --cone 90 --bearing 90")
    assert told["visible"] == view.visible.tolist()
    smoke = plain_view(costs == 3, eye)
    assert cells_of(ask(costs, "view --from 6,4 --opaque 3")["visible"]) == smoke != whole
    assert cells_of(PathMap(costs, opaque=3).view(eye).visible) == smoke


def test_windows_smoke_and_hexagons():
    ground = PathMap([".=.#.."], wall=["=", "#"], opaque="#")
    assert ground.view((0, 0)).mask.sum() == 4 and not ground.find((0, 0), (2, 0))
    ground.set_opaque((3, 0), False)
    ground.set_wall((4, 0))
    assert ground.view((0, 0)).mask.sum() == 5 and ground.line_of_sight((0, 0), (4, 0))
    ground.set_opaque((1, 0), None)
    assert not ground.line_of_sight((0, 0), (2, 0))
    hexagons = PathMap(np.ones((9, 9)), layout="hex")
    within = hexagons.field(start=(4, 4), range=3).reached
    assert np.array_equal(hexagons.view((4, 4), radius=3).mask, within) and within.sum() == 37


def test_an_array_is_remembered_as_it_was_given():
    costs = np.float32([[1, 0.1], [np.inf, 2]])
    ground, given = PathMap(costs), costs.copy()
    costs[:] = 7
    ground.set_wall((0, 0))
    assert ground.map == PathMap(given, opaque=2).map


def test_maps_made_for_one_route_each_share_nothing():
    for seed in range(20):
        costs = random_costs(seed, walls=0.1).clip(max=None if seed % 2 else 1)
        costs[0, 5] = np.inf
        truth = plain_costs(costs, [(A, 0)], Unit())[B[::-1]]
        assert (PathMap(costs).find(A, B).cost or np.inf) == pytest.approx(truth)
        assert PathMap(np.ones((1, seed + 2))).find((0, 0), (seed, 0)).cost == seed


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda g: g.view(A, cone=90), InputError, "bearing="),
        (lambda g: g.view(A, bearing=90), InputError, "cone="),
        (lambda g: g.view(A, radius=-1), InputError, "radius"),
        (lambda g: g.view((99, 0)), InputError, "off the"),
        (lambda g: g.field(goal=A, flee=B), TypeError, "flee"),
        (lambda g: g.field(goal=A, daring=2), InputError, "leave out daring="),
        (lambda g: g.field(flee=A, daring=1), InputError, "above 1"),
        (lambda g: g.field(goal=[A, B], initial=[1]), InputError, "2 sources, and 1 cost"),
        (lambda g: g.field(goal={A, B}, initial=[1, 2]), TypeError, "no order"),
        (lambda g: g.field(goal=A, unit=Unit(heading="east")), InputError, "outward"),
        (lambda g: g.steps(A, unit=Unit(heading="up")), InputError, "north"),
        (lambda g: Unit(wall_reach=9), InputError, "1 to 8"),
        (lambda g: Graph([(1, 2)]).steps(1, unit=Unit(heading="east")), InputError, "graph"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call(PathMap(random_costs(0)))
