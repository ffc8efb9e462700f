"""Crowds that are stepped, and whole plans."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import gridwise
from gridwise import path

KEPT = Path(__file__).parent / "kept/crowd-1.bin"


def field(**options):
    return path.PathMap(np.ones((12, 20)), **options)


def army():
    crowd = path.Crowd(field())
    units = crowd.add([(x, y) for x in range(3) for y in range(8)])
    crowd.send(units[:20], (15, 6))
    crowd.send(units[20:], [(19, y) for y in range(4)])
    crowd.send(crowd.add((0, 9), size=2, speed=0.5), (17, 10))
    crowd.step(3)
    return crowd


def test_a_crowd_arrives_round_a_new_wall_and_never_collides():
    crowd = army()
    crowd.ground.set_wall([(10, y) for y in range(9)])
    history = [crowd.cells]
    while not crowd.settled:
        crowd.step()
        history.append(crowd.cells)
    assert crowd.ground.verify(np.stack(history, axis=1), unit_size=crowd.sizes) is None
    assert (crowd.states == "arrived").all()
    assert np.array_equal(crowd.cells[20:], crowd.goals[20:])
    assert "a arrived" in str(crowd)
    crowd.remove(crowd.sizes == 1)
    assert crowd.ids.tolist() == [24]


def test_a_saved_crowd_goes_on_alike():
    crowd = army()
    twins = pickle.loads(pickle.dumps(crowd)), path.Crowd.from_bytes(field(), crowd.to_bytes())
    crowd.step(9)
    for twin in twins:
        twin.step(9)
        assert np.array_equal(twin.cells, crowd.cells)
        assert np.array_equal(twin.progress, crowd.progress)


def test_a_crowd_of_the_first_version_still_loads():
    crowd = path.Crowd.from_bytes(field(), KEPT.read_bytes())
    assert (len(crowd), crowd.ticks) == (25, 3)
    crowd.step(200)
    assert (crowd.states == "arrived").all()


def test_a_refused_call_changes_nothing():
    crowd = army()
    saved = crowd.to_bytes()
    for words, call in {
        "no unit 99": lambda: crowd.remove([0, 99]),
        "2 goals for 3 units": lambda: crowd.send([0, 1, 2], [(5, 5), (6, 6)]),
        "not a valid speed": lambda: crowd.change([0, 1], speed=2, hold=True),
        "cannot be read": lambda: path.Crowd.from_bytes(field(), saved[:50]),
        "a map of 240 cells": lambda: path.Crowd.from_bytes(path.PathMap(["..."]), saved),
        "made for": lambda: path.Crowd.from_bytes(field(wrap="x"), saved),
    }.items():
        with pytest.raises(gridwise.InputError, match=words):
            call()
    assert crowd.to_bytes() == saved
    with pytest.raises(gridwise.InputError, match="units 25 and 26 have the same start, 9,9"):
        crowd.add([(9, 9), (9, 9)])
    assert len(crowd) == 25


def test_a_plan_is_arrays_and_a_film(tmp_path):
    ground, told = field(diagonal="never"), []
    starts = np.array([(x, y) for x in (0, 19) for y in range(12)])
    plan = ground.plan(starts, starts[::-1], budget=30_000, progress=lambda *it: told.append(it))
    assert (plan.status, told[-1]) == ("solved", (100, 100))
    assert plan.lower_bound == np.abs(starts - starts[::-1]).sum()
    assert plan.cost == sum(len(cells) - 1 for cells in plan.paths)
    assert np.array_equal(plan.positions[[0, -1]], [starts, starts[::-1]])
    assert ground.verify(pickle.loads(pickle.dumps(plan))) is None
    path.PathMap([".."]).plan((0, 0), (1, 0)).save(tmp_path / "a.gif")
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")


def test_plans_and_faults_on_a_graph():
    line = path.Graph([("a", "b"), ("b", "c")])
    plan = line.plan(["a", "c"], ["c", "a"])
    assert (plan.status, bool(plan), plan.paths) == ("unsolvable", False, [])
    assert line.plan(["a", "b"], ["b", "c"]).positions.tolist() == [["a", "b"], ["b", "c"]]
    fault = line.verify([["a", "b"], ["c", "b"]])
    assert (fault.kind, fault.tick, fault.units, fault.at) == ("shared-cell", 1, (0, 1), "b")
