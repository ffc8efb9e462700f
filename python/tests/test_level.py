"""`gridwise.level`, against the command and against a player who sees only the text."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import gridwise
from gridwise import grid, level, path, wfc

KINDS = ["rooms", "caves", "maze", "islands"]


def finishes(text, without=""):
    """Whether `S` reaches `E`, where a capital opens once its small letter has been walked on."""
    cells = {(x, y): it for y, row in enumerate(text.split("\n")) for x, it in enumerate(row)}
    todo = [at for at, it in cells.items() if it == "S"]
    seen, held, waiting = set(todo), {"s", "e"}, {}
    while todo:
        x, y = at = todo.pop()
        if cells[at].isupper() and cells[at].lower() not in held:
            waiting[cells[at].lower()] = at
            continue
        if cells[at].islower() and cells[at] != without:
            held.add(cells[at])
            todo += [waiting.pop(cells[at])] if cells[at] in waiting else []
        beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - seen
        seen |= beside
        todo += [to for to in beside if cells[to] != "#"]
    return any(cells[at] == "E" for at in seen)


@pytest.mark.parametrize("kind", KINDS)
def test_the_text_of_a_furnished_sketch_can_be_finished_and_needs_each_key(kind):
    keys = "ab" if kind in ("rooms", "maze") else ""
    for seed in range(25):
        plan = level.sketch(kind, (40, 24), seed=seed)
        assert plan.share == np.mean(plan.cells != "#")
        text = str(level.furnish(plan, seed=seed, locks=len(keys), scatter={"$": 3}))
        assert finishes(text)
        assert not any(finishes(text, without=key) for key in keys)


def test_a_seed_gives_what_the_command_gives(command, tmp_path):
    bare, ready = tmp_path / "bare.txt", tmp_path / "ready.txt"
    command("level", "sketch", "rooms", "--seed", 3, "--room-size", "4:7", "--out", bare)
    plan = level.sketch("rooms", seed=3, room_size=(4, 7))
    assert plan == plan.plan == grid.load(bare)

    told, found = command("level", "inspect", bare), level.inspect(bare)
    assert [list(room.center) for room in found.rooms] == [it["center"] for it in told["rooms"]]
    assert [list(join.rooms) for join in found.joins] == [it["rooms"] for it in told["joins"]]
    assert found.chokepoints.tolist() == told["chokepoints"]
    assert found.dead_ends.tolist() == told["dead_ends"]
    assert (found.loops, found.farthest.steps) == (told["loops"], told["farthest"]["steps"])
    assert np.bincount(found.labels.ravel() + 1)[1:].tolist() == [it.cells for it in found.rooms]

    flags = "--seed 5 --locks 2 --scatter orc=6 --scatter chest=2 --spacing orc=5 --from-start 9:"
    told = command("level", "furnish", bare, *flags.split(), "--in-dead-ends=chest", "--out", ready)
    made = level.furnish(
        plan,
        seed=5,
        locks=2,
        scatter={"orc": 6, "chest": 2},
        spacing={"orc": 5},
        from_start=(9, None),
        in_dead_ends="chest",
    )
    assert str(made) == str(grid.load(ready))
    assert [list(made.start), list(made.exit)] == [told["start"], told["exit"]]
    assert [{"key": list(it.key), "door": list(it.door)} for it in made.locks] == told["locks"]
    assert made.route.tolist() == told["route"]
    assert path.PathMap(made, diagonal="never").find("start", "exit").cost == made.distance


def test_a_dressed_sketch_keeps_its_plan_and_saves_its_things_as_objects(tmp_path):
    dressed = level.sketch("rooms", (36, 24), seed=1, dress=wfc.Source("dungeon"))
    assert np.mean(np.isinf(dressed.costs()) == dressed.plan.mask("#")) > 0.98
    made = level.furnish(dressed, locks=2)
    made.save(tmp_path / "level.tmx")
    objects = ElementTree.parse(tmp_path / "level.tmx").findall("*[@name='Things']/object")
    places = {it.get("name"): tuple(float(it.get(axis)) // 12 for axis in "xy") for it in objects}
    assert places == {thing.name: thing.at for thing in made.things}


def test_arrays_and_cells_of_any_kind_are_taken():
    walls = np.zeros((3, 7), bool)
    walls[[0, 2], 3] = True
    made = level.furnish(walls, wall=True, start=np.array([0, 0]), exit=(6, 2), locks=1, seed=1)
    assert (made.start, made.exit, made.locks[0].door) == ((0, 0), (6, 2), (3, 1))
    assert level.inspect(np.ones((2, 1, 3))).dead_ends.shape == (0, 3)
    assert level.inspect(["##"]).farthest is None


def test_results_pickle_and_draw():
    plan = level.sketch("caves", (20, 14))
    for result in plan, level.inspect(plan), level.furnish(plan, scatter={"gem": 2}):
        copy = pickle.loads(pickle.dumps(result))
        assert (str(copy), repr(copy), copy.to_svg()) == (
            str(result),
            repr(result),
            result.to_svg(),
        )


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (
            lambda: level.sketch("rooms", (20, 20), rooms=50),
            gridwise.NoAnswerError,
            "change rooms=",
        ),
        (lambda: level.sketch("towns"), gridwise.InputError, "kind: .*islands"),
        (lambda: level.sketch("maze", share=0.5), gridwise.InputError, "leave out share="),
        (lambda: level.sketch("rooms", room_size=(9, 4)), gridwise.InputError, "room_size: "),
        (lambda: level.furnish(["....", "...."], locks=1), gridwise.NoAnswerError, "0 locks"),
        (lambda: level.furnish(["...."], scatter={"orc": -1}), gridwise.InputError, "scatter: "),
        (lambda: level.furnish(["...."], locks="2"), TypeError, "locks: "),
    ],
)
def test_what_cannot_be_met_is_told(call, error, words):
    with pytest.raises(error, match=words):
        call()
