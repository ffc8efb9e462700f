"""What is alike in every module: labels, limits, progress, and having no answer."""

import math
import pickle

import numpy as np
import pytest

import gridwise
from gridwise import battleship, grid, halite, path, wfc

# The first row could be costs, or the numbers of the columns.
DOUBTFUL = "0,1,2,3,4\n5,1,1,1,1\n5,1,9,1,1\n5,1,1,1,1\n"
CELLS = [[5, 1, 1, 1, 1], [5, 1, 9, 1, 1], [5, 1, 1, 1, 1]]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "level.csv").write_text(DOUBTFUL)
    (tmp_path / "level.scen").write_text("version 1\n0 level.csv 5 3 1 0 2 0 1\n")
    return tmp_path / "level.csv"


def maze(source, **labels):
    envs = pytest.importorskip("gridwise.envs")
    return envs.MazeEnv(source=source, size=(6, 6), **labels).reset(seed=1)[0]


READERS = {
    "Map": lambda source, **labels: grid.Map(source, **labels),
    "PathMap": lambda source, **labels: path.PathMap(source, **labels).costs,
    "Unit": lambda source, **labels: path.Unit(heights=source, **labels).heights,
    "Source": lambda source, **labels: wfc.Source(source, **labels).patterns,
    "generate": lambda source, **labels: wfc.generate(source, (9, 9), seed=1, **labels),
    "fill": lambda source, **labels: wfc.generate(
        np.array(CELLS), pattern=1, fill=source, hole=9, seed=1, **labels
    ),
    "World": lambda source, **labels: wfc.World(source, (15, 15), seed=1, **labels).chunk((0, 0)),
    "Maze": maze,
}


@pytest.mark.parametrize("reader", READERS)
def test_labels_settle_the_doubt_wherever_a_map_is_read(reader, file):
    read = READERS[reader]
    for source in file, DOUBTFUL:
        with pytest.raises(gridwise.InputError, match='labels="columns" or labels="none"'):
            read(source)
        assert np.array_equal(read(source, labels="columns"), read(CELLS))


def test_labels_of_a_loaded_map_and_of_a_scenario(file):
    assert grid.load(file, labels="columns").cells.tolist() == CELLS
    assert grid.load(file, labels="none").shape == (4, 5)
    assert grid.Map("# labels none\n" + DOUBTFUL, labels="both").shape == (3, 4)
    for given in None, file:
        scenario = path.Scenario.load(file.with_suffix(".scen"), map=given, labels="columns")
        assert scenario.map.cells.tolist() == CELLS


def test_labels_that_cannot_apply_are_refused(file):
    np.save(file.with_suffix(".npy"), CELLS)
    for words, call in {
        "not none, rows, columns or both": lambda: grid.load(file, labels="top"),
        "leave out labels=": lambda: grid.load(file.with_suffix(".npy"), labels="rows"),
        "labels= is for a map that is read": lambda: grid.Map(CELLS, labels="rows"),
        "labels= is for the file of heights": lambda: path.Unit(labels="rows"),
        "not a sample: leave out labels=": lambda: wfc.generate("dungeon", labels="rows"),
    }.items():
        with pytest.raises(gridwise.InputError, match=words):
            call()


@pytest.mark.parametrize(
    "call",
    [
        lambda **limit: path.PathMap(CELLS).find((0, 0), (4, 2), **limit),
        lambda **limit: path.PathMap(CELLS).field(goal=(0, 0), **limit),
        lambda **limit: path.PathMap(CELLS).prepare(**limit),
        lambda **limit: wfc.generate(CELLS, (6, 6), seed=1, **limit),
        lambda **limit: wfc.World(CELLS, (15, 15), seed=1, **limit),
        lambda **limit: battleship.odds(size=(4, 4), fleet=[2], **limit),
        lambda **limit: battleship.Position().diagnose(**limit),
        lambda **limit: battleship.arena("random", games=1, **limit),
    ],
)
def test_limits_are_read_alike(call):
    call(budget=np.int64(10**9), time_limit=math.inf)
    for limit, error in [
        ({"budget": 1e6}, TypeError),
        ({"budget": -1}, gridwise.InputError),
        ({"budget": 2**64}, gridwise.InputError),
        ({"time_limit": "1"}, TypeError),
        ({"time_limit": math.nan}, gridwise.InputError),
    ]:
        with pytest.raises(error, match=f"^{next(iter(limit))}(: | must be)"):
            call(**limit)


def first_unknown(position):
    return np.argwhere(position.marks == battleship.Mark.UNKNOWN)[0, ::-1]


def batch(folder, **options):
    (folder / "samples").mkdir(exist_ok=True)
    grid.Map.from_image(np.zeros((3, 3, 3))).save(folder / "samples/Night.png")
    (folder / "samples.xml").write_text('<samples><overlapping name="Night" size="6"/></samples>')
    return wfc.batch(folder / "samples.xml", folder / "out", count=6, **options)


GAMES = {"size": (8, 8), "turn_limit": 5}


@pytest.mark.parametrize(
    "call",
    [
        batch,
        lambda _, **how: wfc.World(CELLS, (15, 15), seed=1).chunks((1, 1), (-1, 0), **how),
        lambda _, **how: battleship.arena(["hunt", first_unknown], games=3, **how),
        lambda _, **how: battleship.arena(first_unknown, games=6, **how),
        lambda _, **how: halite.scores("random", seeds=range(6), **GAMES, **how),
        lambda out, **how: halite.make_dataset(out, bot="random", games=6, **GAMES, **how),
        lambda _, **how: halite.tournament("idle", "random", rounds=3, sizes=8, **how),
    ],
)
def test_progress_is_told_alike(call, tmp_path):
    told = []
    call(tmp_path, threads=2, progress=lambda *counts: told.append(counts))
    assert told == [(done, 6) for done in range(1, 7)]
    with pytest.raises(ZeroDivisionError):
        call(tmp_path, progress=lambda *_: 1 / 0)
    with pytest.raises(TypeError, match="progress must be a function"):
        call(tmp_path, progress=True)


@pytest.mark.parametrize(
    "call", [lambda: wfc.World(["ab", "ba"], (9, 9)), lambda: battleship.odds(size=(3, 3))]
)
def test_no_answer_is_one_kind_of_error(call):
    with pytest.raises(gridwise.NoAnswerError) as caught:
        call()
    assert not isinstance(caught.value, gridwise.GaveUpError | gridwise.InputError)
    assert "._" not in type(caught.value).__module__
    assert type(pickle.loads(pickle.dumps(caught.value))) is type(caught.value)
