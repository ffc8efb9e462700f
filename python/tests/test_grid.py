"""Maps from arrays, text and files, against NumPy and the command."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import gridwise
from gridwise import grid

ROWS = ["..#3", ".#..", "9..."]
NUMBERS = np.arange(1, 13).reshape(3, 4)


@pytest.mark.parametrize(
    "source",
    [
        *(NUMBERS.astype(kind) for kind in ("u1", "i2", ">i4", "u8", "f2", ">f8", object)),
        NUMBERS.tolist(),
        np.asfortranarray(NUMBERS),
        np.repeat(NUMBERS[::-1], 2, axis=1)[::-1, ::2],
        np.frombuffer(b"\0" + NUMBERS.astype(float).tobytes(), float, offset=1).reshape(3, 4),
    ],
)
def test_any_dtype_and_order_gives_the_same_map(source):
    level = grid.Map(source)
    assert (level.size, level.shape, level.at((3, 1))) == ((4, 3), (3, 4), NUMBERS[1, 3])
    assert np.array_equal(level, NUMBERS)


def test_every_spelling_of_text_gives_the_same_map(tmp_path):
    (tmp_path / "level.txt").write_text("\n".join(ROWS))
    nested = [list(row) for row in ROWS]
    sources = [nested, np.array(nested), np.array(nested, "S1"), "\n".join(ROWS)]
    for source in [*sources, tmp_path / "level.txt", str(tmp_path / "level.txt")]:
        assert grid.Map(source) == grid.Map(ROWS)
        assert grid.Map(source).legend == (".", "#", "3", "9")
    assert str(grid.Map(ROWS)) == "\n".join(ROWS)
    assert grid.Map(ROWS) != grid.Map(ROWS, layout="hex")


def test_text_follows_the_rules_of_files(tmp_path):
    margins = " ## \n  # \n    "
    (tmp_path / "margins.txt").write_text(margins)
    assert grid.Map(margins) == grid.load(tmp_path / "margins.txt") == grid.Map(margins.split("\n"))
    assert grid.Map([" ##", "#S E#"]) == grid.Map([" ##  ", "#S E#"])
    assert grid.Map([" ##", "#S E#"]).assumed() == ["S", "E"]

    two = "..\n.#\n\nHall\n##\n#.\n"
    with pytest.raises(gridwise.InputError, match=r"2 levels.*level="):
        grid.Map(two)
    assert str(grid.Map(two, level=2)) == "##\n#."
    assert grid.Map(two, level="all").size == (2, 4)

    ids = grid.Map([[0, 5, 2]])
    with pytest.raises(gridwise.InputError, match="wall=0"):
        ids.costs()
    assert ids.costs(wall=5).tolist() == [[1, np.inf, 1]]
    assert pickle.loads(pickle.dumps(grid.Map("-1,7\n7,7\n"))).assumed(wall=7) == ["-1"]


def test_terrain():
    level, wall = grid.Map(ROWS), np.inf
    assert level.counts() == {".": 8, "#": 2, "3": 1, "9": 1}
    assert np.argwhere(level.mask("3", "9")).tolist() == [[0, 3], [2, 0]]
    assert level.costs()[0].tolist() == [1, 1, wall, 3]
    assert level.costs(wall="3", cost={".": 0.5})[0].tolist() == [0.5, 0.5, wall, wall]
    assert level.terrain().cells[0].tolist() == [1, 1, -1, 3]
    assert grid.Map([[True, False]]).costs(wall=True).tolist() == [[wall, 1]]
    assert grid.Map(np.float32([[0.1, 2]])).costs(wall=np.float32(0.1)).tolist() == [[wall, 2]]
    with pytest.warns(UserWarning, match="no cell holds `x`") as caught:
        level.costs(wall="x")
    assert caught[0].filename == __file__


def test_pixels():
    level = grid.Map.from_image([[[0, 0, 0], [255, 128, 0]]])
    assert level.cells.tolist() == [["#000000", "#ff8000"]]
    assert level.costs(wall="#000000").tolist() == [[np.inf, 1]]
    assert grid.Map.from_image(np.float32([[[0, 1, 1]]])).legend == ("#00ffff",)


def test_a_pillow_image_is_read_as_its_file_is(tmp_path):
    image = pytest.importorskip("PIL.Image").fromarray(NUMBERS.reshape(2, 2, 3).astype(np.uint8))
    for form in image, image.quantize(4), image.convert("L"):
        form.save(tmp_path / "level.png")
        assert grid.Map(form) == grid.load(tmp_path / "level.png")


@pytest.mark.parametrize("wrap", ["none", "xy"])
def test_windows_are_those_of_numpy(wrap):
    how = {"mode": "wrap"} if wrap == "xy" else {"constant_values": 0}
    padded = np.pad(NUMBERS, 5, **how)
    for y, x in np.ndindex(NUMBERS.shape):
        window = grid.Map(NUMBERS).window((x, y), radius=5, wrap=wrap, pad=0)
        assert np.array_equal(window, padded[y : y + 11, x : x + 11])


@pytest.mark.parametrize("layout", ["square", "hex-even-columns", "diamond"])
def test_neighbors_are_those_of_the_command(layout, command, tmp_path):
    file = tmp_path / "level.txt"
    grid.Map(ROWS).save(file)
    told = command("grid", "neighbors", file, "--at", "0,1", "--wrap", "x", "--layout", layout)
    around = grid.load(file, layout=layout).neighbors((0, 1), wrap="x")
    assert dict(around) == {each["direction"]: tuple(each["cell"]) for each in told["neighbors"]}
    assert around.to_svg().startswith("<svg")


def test_layers():
    cube = np.arange(1, 25).reshape(2, 3, 4)
    level = grid.Map(cube)
    assert (level.size, level.at((3, 2, 1))) == ((4, 3, 2), cube[1, 2, 3])
    assert level.neighbors((0, 0, 0))["up"] == (0, 0, 1)


@pytest.mark.parametrize("ending", ["txt", "csv", "npy", "tmx", "tmj"])
def test_files_keep_the_terrain(ending, tmp_path):
    grid.Map(ROWS).save(tmp_path / f"level.{ending}")
    assert np.array_equal(grid.load(tmp_path / f"level.{ending}").costs(), grid.Map(ROWS).costs())


def test_advice_is_spelled_in_keywords(tmp_path):
    with pytest.warns(UserWarning, match='with layout="hex-odd-rows"$'):
        grid.Map([["#ffffff", "#000000"]], layout="hex-odd-rows").save(tmp_path / "level.png")
    with pytest.raises(gridwise.InputError, match=r'with layout="square"$'):
        grid.Map(NUMBERS, layout="hex-odd-rows").save(tmp_path / "level.npy")


def test_pictures(tmp_path):
    image = pytest.importorskip("PIL.Image")
    level = grid.Map(ROWS)
    level.save_picture(tmp_path / "level.png")
    assert (tmp_path / "level.png").read_bytes() == level._repr_png_()
    assert np.array_equal(image.open(tmp_path / "level.png").convert("RGB"), level.to_rgb())
    level.save(tmp_path / "level.svg")
    assert (tmp_path / "level.svg").read_text() == level.to_svg()
    with pytest.warns(UserWarning, match="written with"):
        level.save(tmp_path / "cells.png")
    assert image.open(tmp_path / "cells.png").size == level.size


def test_a_pickle_keeps_numbers_and_their_legend():
    level = grid.Map(np.random.default_rng(0).random((9, 9)))
    for each in level, level.window((4, 4), radius=1), grid.Map(level, layout="hex"):
        copy = pickle.loads(pickle.dumps(each))
        assert (copy, copy.legend) == (each, each.legend)


def test_a_pickle_loses_nothing_of_a_tiled_map(data, tmp_path):
    files = sorted(data("tiled").rglob("*.tmx"))
    assert files
    for file in files:
        level = grid.load(file)
        copy = pickle.loads(pickle.dumps(level))
        level.save(tmp_path / "level.tmx")
        copy.save(tmp_path / "copy.tmx")
        assert (tmp_path / "copy.tmx").read_bytes() == (tmp_path / "level.tmx").read_bytes()
        assert copy == level
        if np.prod(level.size) < 1000:
            assert copy.to_svg() == level.to_svg()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: grid.Map([1, 2]), ValueError, "2 or 3 dimensions"),
        (lambda: grid.Map(np.ones((0, 3))), ValueError, "at least one cell"),
        (lambda: grid.Map([[1, 2], [3]]), ValueError, "ragged"),
        (lambda: grid.Map([[".", "."], ["."]]), ValueError, "ragged"),
        (lambda: grid.Map([[1, np.nan]]), ValueError, r"\[0, 1\].*NaN"),
        (lambda: grid.Map([[1, 2**53 + 1]]), ValueError, r"\[0, 1\] is 9007199254740993"),
        (
            lambda: grid.Map(ROWS).costs(cost={".": "2"}),
            TypeError,
            "cost: expected a number, not string",
        ),
        (lambda: grid.Map([[1j]]), TypeError, "complex"),
        (lambda: grid.Map([[1, None]]), TypeError, "real numbers"),
        (lambda: grid.Map(None), TypeError, "not NoneType"),
        (lambda: grid.Map(np.ma.masked_equal(NUMBERS, 2)), ValueError, "masked"),
        (lambda: grid.Map("no-such-map.txt"), FileNotFoundError, "no-such-map.txt"),
        (lambda: grid.Map(ROWS, layout="round"), ValueError, "not a layout"),
        (lambda: grid.Map([[0, 1]]).costs(), ValueError, "wall=0 or wall=1"),
        (lambda: grid.Map(ROWS).costs(cost={".": np.nan}), ValueError, "above 0"),
        (lambda: grid.Map(ROWS).costs(cost=[1]), TypeError, "a number for each value"),
        (lambda: grid.Map(ROWS).mask("a --b"), ValueError, "no cell holds `a --b`"),
        (lambda: grid.Map(ROWS).at((4, 0)), ValueError, "off the 4x3 map"),
        (lambda: grid.Map(ROWS).at((0.5, 0)), TypeError, "integers"),
        (lambda: grid.Map(ROWS).window((0, 0), radius=-1), ValueError, "radius"),
        (lambda: grid.Map(ROWS).save("level.doc"), gridwise.FormatError, "not a map format"),
        (lambda: grid.Map.from_image([[[0, 0, 256]]]), ValueError, "from 0 to 255"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words) as caught:
        call()
    assert type(pickle.loads(pickle.dumps(caught.value))) is type(caught.value)


def test_a_tiled_map_saved_with_walls_keeps_its_objects(tmp_path):
    source = Path(__file__).parents[2] / "crates/cli/tests/cases/tiled/objwall.tmx"
    level = grid.load(source)
    level.save(tmp_path / "walled.tmx", wall="layer:Collisions")
    assert "<objectgroup" in (tmp_path / "walled.tmx").read_text()
    walls = np.isinf(grid.load(tmp_path / "walled.tmx").costs())
    assert walls.any() and np.array_equal(walls, np.isinf(level.costs(wall="layer:Collisions")))
