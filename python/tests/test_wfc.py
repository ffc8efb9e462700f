"""Levels, checked in NumPy against their samples and controls, and against the command."""

import copy
import multiprocessing
import pickle

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import gridwise
from gridwise import grid, wfc

ROWS = ["########", "#....#.#", "#....#.#", "#......#", "###.####", "#.....##", "#.....##"]
SAMPLE = np.array([list(row) for row in ROWS])
WALLS = (SAMPLE == "#").astype(int)
PICTURE = np.array([[250, 240, 200], [10, 20, 30]], np.uint8)[WALLS]
CHESS = ["ab", "ba"]
# Any of three values may touch any other, so only the controls shape a level.
FREE = wfc.Source(["..##~~.~#."], pattern=1)


def windows(cells, side, wrap=False):
    padded = np.pad(cells, (0, side - 1), "wrap") if wrap else cells
    flat = sliding_window_view(padded, (side, side)).reshape(-1, side * side)
    return set(map(tuple, flat.tolist()))


def flood(open_cells, start):
    reached = np.zeros_like(open_cells)
    reached[start[1], start[0]] = True
    while True:
        wide = np.pad(reached, 1)
        near = reached | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
        if np.array_equal(near & open_cells, reached):
            return reached
        reached = near & open_cells


@pytest.mark.parametrize("wrap", ["none", "xy"])
def test_every_window_of_a_level_is_in_the_sample(wrap):
    level = wfc.generate(ROWS, (31, 17), seed=1, symmetry=1, wrap=wrap)
    assert level.cells.shape == (17, 31)
    assert windows(level.cells, 3, wrap == "xy") <= windows(SAMPLE, 3, wrap=True)


def test_a_fresh_seed_is_told_and_gives_the_level_again():
    level = wfc.generate("crypt")
    assert wfc.generate("crypt", seed=level.seed) == level
    assert wfc.generate("crypt", seed=level.seed + 1) != level


@pytest.mark.parametrize(
    "form",
    [
        *(WALLS.astype(dtype) for dtype in [bool, np.uint8, np.int16, ">i4", np.float16, object]),
        np.asfortranarray(WALLS),
        np.repeat(WALLS, 2, axis=1)[:, ::2],
        WALLS.tolist(),
    ],
)
def test_numbers_in_any_form_give_the_same_level(form):
    walls = wfc.generate(ROWS, (12, 9), seed=2).cells == "#"
    assert np.array_equal(np.asarray(wfc.generate(form, (12, 9), seed=2)), walls)


def test_text_in_any_form_gives_the_same_level(tmp_path):
    file = tmp_path / "sample.txt"
    file.write_text("\n".join(ROWS))
    forms = [SAMPLE, SAMPLE.astype("S1"), SAMPLE.tolist(), "\n".join(ROWS), file, str(file)]
    levels = {str(wfc.generate(form, (12, 9), seed=2)) for form in [*forms, grid.Map(ROWS)]}
    assert levels == {str(wfc.generate(ROWS, (12, 9), seed=2))}


def test_a_picture_goes_in_and_comes_out():
    image = pytest.importorskip("PIL.Image")
    walls = wfc.generate(WALLS, (12, 9), seed=2).cells
    expected = np.array([[250, 240, 200], [10, 20, 30]])[walls]
    opaque = np.dstack([PICTURE, np.full(WALLS.shape, 255)])
    paletted = image.fromarray(PICTURE).quantize(2)
    for form in [PICTURE, PICTURE.tolist(), (PICTURE / 255).astype("f4"), opaque, paletted]:
        assert np.array_equal(wfc.generate(form, (12, 9), seed=2).to_image(), expected)
    pinned = wfc.generate(PICTURE, (12, 9), seed=2, pin={(5, 2): "#0a141e"})
    assert pinned.to_image()[2, 5].tolist() == [10, 20, 30]
    clear = wfc.generate(PICTURE, (12, 9), seed=2, exclude=(5, 2)).to_image()
    assert np.argwhere(clear[..., 3] == 0).tolist() == [[2, 5]]


def test_cubes_and_hexagons():
    stack = np.zeros((3, 5, 5), int)
    stack[0] = 1
    level = wfc.generate(stack, (6, 7, 4), seed=1, pin={(2, 3, 0): 1})
    assert level.cells.shape == (4, 7, 6)
    assert level.cells[0].all() and not level.cells[1:].any()
    assert wfc.generate(ROWS, (8, 8), seed=1, layout="hex-odd-rows").layout == "hex-odd-rows"


def test_controls_hold():
    cells = wfc.generate(
        FREE,
        (20, 14),
        seed=3,
        border="#",
        pin={(2, 5): "~", ((6, 2), (9, 3)): (".", "~")},
        ban={((12, 1), (18, 4)): "~"},
        at_least={"~": 30},
        at_most={"~": 35},
        longest_run={"~": 2},
        connect=[".", "~"],
    ).cells
    inside = np.pad(np.ones((12, 18), bool), 1)
    assert (cells[~inside] == "#").all() and cells[5, 2] == "~"
    assert (cells[2:4, 6:10] != "#").all() and (cells[1:5, 12:19] != "~").all()
    assert 30 <= (cells == "~").sum() <= 35
    assert not any(sliding_window_view(cells == "~", 3, axis).all(-1).any() for axis in (0, 1))
    assert np.array_equal(flood(cells != "#", (2, 5)), cells != "#")


def test_joined_cells_are_joined():
    for seed in range(5):
        level = wfc.generate(FREE, (15, 15), seed=seed, join=[(0, 0), (14, 9)], through="~")
        assert flood(level.cells == "~", (0, 0))[9, 14]


def test_regions_as_masks_and_lists():
    mask = np.random.default_rng(1).random((9, 13)) < 0.4
    cells = np.argwhere(mask)[:, ::-1]
    for region in [mask, mask.astype(np.uint8), mask.tolist(), cells, cells.tolist()]:
        level = wfc.generate(FREE, (13, 9), seed=1, exclude=region)
        assert np.array_equal(level.cells == "_", mask)
    level = wfc.generate(FREE, (13, 9), seed=1, pin=[(mask, "~")], ban=[(~mask, "~"), "#"])
    assert np.array_equal(level.cells, np.where(mask, "~", "."))
    level = wfc.generate(FREE, (13, 9), seed=1, weight=[(mask, {"#": 0}), (~mask, {"#": 1e9})])
    assert np.array_equal(level.cells == "#", ~mask)


def test_holes_are_filled_and_the_drawing_is_kept():
    first = wfc.generate(WALLS, (20, 16), seed=1)
    turns = [np.rot90(side, turn) for side in (WALLS, WALLS.T) for turn in range(4)]
    known = set().union(*(windows(turn, 3, wrap=True) for turn in turns))
    holes = np.zeros(first.shape, bool)
    holes[3:13, 4:18] = True
    sketch = np.where(holes, -1, first.cells)
    for options in [{"fill": sketch, "hole": -1}, {"fill": first, "erase": holes}]:
        cells = wfc.generate(WALLS, seed=2, **options).cells
        assert np.array_equal(cells[~holes], first.cells[~holes])
        assert not np.array_equal(cells, first.cells)
        assert windows(cells, 3) <= known
    with pytest.warns(UserWarning, match="the rules lack"):
        assert wfc.generate(FREE, fill=["S??", "#??"], seed=1).at((0, 0)) == "S"


def test_one_level_of_several_is_the_sample_or_the_map_to_fill():
    assert set(wfc.generate("aa\naa\n\nbb\nbb\n", (4, 4), level=2).cells.flat) == {"b"}
    assert wfc.generate(FREE, fill="#?\n##\n\n~~\n?~\n", level=2).at((1, 1)) == "~"


def test_hexagons_are_filled_from_their_own_array():
    first = wfc.generate("realm", (12, 10), seed=1)
    again = wfc.generate("realm", fill=first.cells, erase=((4, 3), (8, 6)), seed=2)
    assert np.array_equal(again.cells[:3], first.cells[:3])


@pytest.mark.parametrize(
    ("source", "flags", "options"),
    [
        *((name, "", {}) for name in wfc.BUILT_INS),
        (
            "dungeon",
            "--size 20x14 --pin 3,3=floor --ban 10,2:15,6=hall --weight door=3 --at-least chest=2 "
            "--at-most pillar=4 --longest-run passage=4 --join 3,3 --join 16,10 --order fewest",
            {
                "size": (20, 14),
                "join": [(3, 3), (16, 10)],
                "longest_run": {"passage": 4},
                "at_most": {"pillar": 4},
                "at_least": {"chest": 2},
                "weight": {"door": 3},
                "ban": {((10, 2), (15, 6)): "hall"},
                "pin": {(3, 3): "floor"},
                "order": "fewest",
            },
        ),
        (
            "crypt",
            "--bare --pattern 3 --symmetry 2 --wrap-input none --wrap x --method complete "
            "--keep 9,9=. --exclude 0,0:2,2 --ground",
            {
                "bare": True,
                "pattern": 3,
                "symmetry": 2,
                "wrap_input": "none",
                "wrap": "x",
                "method": "complete",
                "keep": {(9, 9): "."},
                "exclude": ((0, 0), (2, 2)),
                "ground": True,
            },
        ),
    ],
)
def test_a_seed_gives_the_level_of_the_command(command, tmp_path, source, flags, options):
    theirs, ours = tmp_path / "theirs.csv", tmp_path / "ours.csv"
    answer = command("wfc", "generate", source, "--seed", 5, "--out", theirs, *flags.split())
    level = wfc.generate(source, seed=5, **options)
    level.save(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    assert (level.stats.choices, level.stats.work) == (answer["choices"], answer["work"])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_files_are_those_of_the_command(command, tmp_path):
    names = [f"level.{end}" for end in ["txt", "csv", "png", "npy", "map", "tmx", "tmj", "gif"]]
    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    theirs.mkdir(), ours.mkdir()
    outs = [f"--out={theirs / name}" for name in names]
    flags = ["--size=9x8", "--seed=4", f"--picture={theirs / 'picture.svg'}"]
    command("wfc", "generate", "crypt", *flags, *outs)
    level = pickle.loads(pickle.dumps(wfc.generate("crypt", (9, 8), seed=4)))
    for name in [*names, "picture.svg"]:
        level.save(ours / name)
        assert (ours / name).read_bytes() == (theirs / name).read_bytes(), name
    wfc.generate("town", (4, 4, 8), seed=1).save(ours / "town.vox")
    assert (ours / "town.vox").read_bytes().startswith(b"VOX ")


def test_a_level_goes_into_path_with_its_open_sides(command, tmp_path):
    level = wfc.generate("dungeon", seed=4, pin={(3, 3): "floor", (28, 18): "floor"})
    level.save(tmp_path / "level.tmx")
    answer = command("path", "find", tmp_path / "level.tmx", "--from=3,3", "--to=28,18")
    route = gridwise.path.PathMap(level).find((3, 3), (28, 18))
    assert route.path.tolist() == answer["path"]


def test_no_answer_and_giving_up_differ():
    with pytest.raises(wfc.UnsolvableError, match="nothing can sit") as caught:
        wfc.generate(CHESS, (6, 6), pattern=1, pin={(2, 3): "a", (3, 3): "a"})
    assert not isinstance(caught.value, gridwise.GaveUpError | ValueError)
    assert pickle.loads(pickle.dumps(caught.value)).cell in [(2, 3), (3, 3)]
    with pytest.raises(wfc.UnsolvableError, match="bare=True"):
        wfc.generate("crypt", pin={(0, 0): "."})
    for name, limit in [("budget", 10), ("time_limit", 0)]:
        with pytest.raises(gridwise.GaveUpError, match=f"allow more with {name}=;"):
            wfc.generate("crypt", seed=1, **{name: limit})


def test_chunks_fit_in_any_order(command, tmp_path):
    source = wfc.Source(ROWS, pattern=2)
    whole = wfc.World(source, (10, 8), seed=7).chunks((-1, -1), (1, 0), threads=2)
    assert (whole.origin, whole.size) == ((-10, -8), (30, 16))
    assert windows(whole.cells, 2) <= {tuple(it.flat) for it in source.patterns}
    world = pickle.loads(pickle.dumps(wfc.World(source, (10, 8), seed=7)))
    for x, y in [(1, 0), (-1, -1), (0, 0)]:
        part = whole.cells[8 * y + 8 :][:8, 10 * x + 10 :][:, :10]
        assert np.array_equal(world.chunk((x, y)).cells, part)

    flags = ["--size=12x12", "--seed=7", "--chunk=-2,3", "--ban=boat", "--weight=tree=4"]
    answer = command("wfc", "generate", "coast", *flags, "--out", tmp_path / "chunk.csv")
    coast = wfc.World("coast", (12, 12), seed=7, ban="boat", weight={"tree": 4})
    assert np.array_equal(coast.chunk((-2, 3)).cells, grid.load(tmp_path / "chunk.csv").cells)
    both = {"seed": 7, "ban": "boat", "weight": {"tree": 4}, "chunk": ((-2, 3), (-1, 3))}
    assert wfc.generate("coast", (12, 12), **both) == coast.chunks((-2, 3), (-1, 3))
    assert coast.version == answer["world_version"]


def test_a_world_keeps_its_version():
    new, old = (wfc.World("dungeon", (10, 10), seed=7, world_version=it) for it in (None, 1))
    assert (new.version, old.version) == (2, 1)
    assert new.chunk((0, 0)) != old.chunk((0, 0))
    assert pickle.loads(pickle.dumps(old)).chunk((0, 0)) == old.chunk((0, 0))
    once = wfc.generate("dungeon", (10, 10), seed=7, chunk=(0, 0), world_version=1)
    assert once == old.chunk((0, 0))


def test_what_a_world_cannot_do(tmp_path):
    with pytest.raises(wfc.UnsolvableError, match="wraps"):
        wfc.World(CHESS, (9, 9))
    with pytest.raises(gridwise.GaveUpError):
        wfc.World("coast", budget=10)
    with pytest.raises(gridwise.InputError, match="no edges"):
        wfc.World("coast", pin={"top": "sea"})
    with pytest.raises(gridwise.InputError, match="GIF"):
        wfc.World(CHESS, (8, 8)).chunk((0, 0)).save(tmp_path / "chunk.gif")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"source": [[1.0, np.nan], [1, 2]]}, ValueError, "NaN"),
        ({"source": np.full((4, 4, 3), np.nan)}, ValueError, "NaN"),
        ({"source": np.full((4, 4, 3), 256)}, ValueError, "255"),
        ({"source": [1, 2, 3]}, ValueError, "dimensions"),
        ({"source": np.zeros((0, 4))}, ValueError, "at least one cell"),
        ({"source": [[1, 2], [3]]}, ValueError, "ragged"),
        ({"source": np.ones((4, 4), complex)}, TypeError, "complex"),
        ({"source": None}, TypeError, "NoneType"),
        ({"source": "dungon"}, ValueError, "dungeon"),
        ({"source": "missing.toml"}, FileNotFoundError, "missing.toml"),
        ({"source": "dungeon", "pattern": 2}, ValueError, "pattern"),
        ({"pattern": 2}, TypeError, "Source"),
        ({"size": 10}, TypeError, "a width, a height"),
        ({"size": (0, 4)}, ValueError, "size"),
        ({"size": (4, 4, 4)}, ValueError, "flat"),
        ({"size": (4000, 4000), "memory_limit": 1}, ValueError, "memory"),
        ({"seed": -1}, ValueError, "seed"),
        ({"wrap": True}, TypeError, "wrap"),
        ({"wrap": "both ways"}, ValueError, "xy"),
        ({"order": "best"}, ValueError, "entropy"),
        ({"pin": {(99, 0): "."}}, ValueError, "off the"),
        ({"pin": {(1.5, 0): "."}}, ValueError, "whole"),
        ({"pin": {(1, 1): "x"}}, ValueError, "no value"),
        ({"pin": {(1, 1): []}}, ValueError, "no value"),
        ({"pin": {"middle": "."}}, ValueError, "region"),
        ({"pin": "1,1=."}, TypeError, "mapping"),
        ({"keep": {(1, 1): ".#"}}, ValueError, "no value"),
        ({"exclude": np.ones((3, 3), bool)}, ValueError, "shape"),
        ({"exclude": ((1, 1), (2, 2), (3, 3))}, ValueError, "two corners"),
        ({"weight": {"#": np.nan}}, ValueError, "weight"),
        ({"at_least": {"#": -1}}, ValueError, "at_least"),
        ({"at_most": 3}, TypeError, "at_most"),
        ({"join": [(1, 1)]}, ValueError, "two cells"),
        ({"through": "."}, ValueError, "two cells"),
        ({"pins": {(1, 1): "."}}, TypeError, "no keyword 'pins'"),
        ({"chunk": (0, 0, 1)}, ValueError, "as deep as"),
        ({"chunk": (0, 0), "order": "random"}, ValueError, "leave out order="),
        ({"erase": "top"}, ValueError, "fill"),
        ({"fill": ["..", "##"]}, ValueError, "no holes"),
        ({"time_limit": np.nan}, ValueError, "time_limit"),
    ],
)
def test_bad_input_is_named(options, error, message):
    with pytest.raises(error, match=message):
        wfc.generate(**{"source": FREE, **options})


def test_long_calls_stop_on_ctrl_c(interrupt):
    # The counts clash only in sum, which the search cannot see.
    hopeless = {"at_least": {"#": 300}, "longest_run": {"#": 2}, "budget": 2**62}
    interrupt(lambda: wfc.generate(FREE, (20, 20), seed=1, **hopeless))
    world = wfc.World("coast", (32, 32), seed=1)
    interrupt(lambda: world.chunks((0, 0), (100, 100)))
    assert world.chunk((0, 0)) == copy.copy(world).chunk((0, 0))


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers(start):
    source, world = wfc.Source(ROWS), wfc.World("coast", (8, 8), seed=1)
    level, chunk = wfc.generate(source, (12, 9)), world.chunk((2, 1))
    with multiprocessing.get_context(start).Pool(1) as pool:
        theirs = pool.apply(wfc.generate, (source, (12, 9)), {"seed": level.seed})
        assert pool.apply(world.chunk, ((2, 1),)) == chunk
    assert (theirs, theirs.seed, theirs.to_svg()) == (level, level.seed, level.to_svg())
