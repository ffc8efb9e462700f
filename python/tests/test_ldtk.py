"""What we write passes LDtk's schema, and looks as an importer would draw it."""

import json
import pickle

import numpy as np
import pytest
from PIL import Image

from gridwise import grid, wfc

jsonschema = pytest.importorskip("jsonschema")

SAMPLES = [
    "AutoLayers_1_basic",
    "AutoLayers_7_Biomes",
    "SeparateLevelFiles",
    "Test_file_for_API_showing_all_features",
    "Typical_2D_platformer_example",
    "Typical_TopDown_example",
]


@pytest.fixture
def checked(data):
    """`checked(path)` is a project with its levels inside, once it has passed the checks."""
    schema = json.loads((data("ldtk") / "JSON_SCHEMA.json").read_text())

    def load(path):
        project = json.loads(path.read_text())
        for level in project["levels"]:
            if level["externalRelPath"]:
                own = json.loads((path.parent / level["externalRelPath"]).read_text())
                assert [own[key] for key in ("iid", "pxWid")] == [level["iid"], level["pxWid"]]
                level["layerInstances"] = own["layerInstances"]
        jsonschema.Draft7Validator(schema).validate(project)

        layers = [layer for level in project["levels"] for layer in level["layerInstances"]]
        entities = [entity for layer in layers for entity in layer["entityInstances"]]
        iids = [it["iid"] for it in project["levels"] + layers + entities]
        defs = [it for kind in project["defs"].values() for it in kind]
        uids = [it["uid"] for it in project["levels"] + defs]
        assert len(set(iids)) == len(iids) and len(set(uids)) == len(uids)
        assert max(uids) < project["nextUid"]
        for level in project["levels"]:
            order = [layer["layerDefUid"] for layer in level["layerInstances"]]
            assert order == [layer["uid"] for layer in project["defs"]["layers"]]
        return project

    return load


def imported(level, folder):
    """The level's stored tiles over its background, as a game draws them."""
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]), level["__bgColor"])
    for layer in reversed(level["layerInstances"]):
        tiles, side = layer["autoLayerTiles"] + layer["gridTiles"], layer["__gridSize"]
        if tiles:
            sheet = np.array(Image.open(folder / layer["__tilesetRelPath"]).convert("RGBA"))
        for tile in tiles:
            x, y = tile["src"]
            part = sheet[y : y + side, x : x + side]
            part = part[:: -1 if tile["f"] & 2 else 1, :: -1 if tile["f"] & 1 else 1].copy()
            part[..., 3] = np.round(part[..., 3] * tile["a"] * layer["__opacity"])
            corner = np.add(tile["px"], [layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"]])
            picture.alpha_composite(Image.fromarray(part), tuple(corner.tolist()))
    return np.array(picture).astype(int)


def assert_looks_alike(level, map, folder):
    map.save(folder / "ours.png")
    ours = np.array(Image.open(folder / "ours.png").convert("RGBA"))
    assert np.abs(ours - imported(level, folder)).max() <= 2


@pytest.mark.parametrize("name", SAMPLES)
def test_a_generated_level_joins_its_project(checked, data, tmp_path, name):
    path = data("ldtk") / f"{name}.ldtk"
    sample = grid.load(path, level=2 if name.startswith("Test") else 1)
    level = pickle.loads(pickle.dumps(wfc.generate(sample, (16, 16), seed=1)))
    level.save(tmp_path / "new.ldtk")

    *old, new = checked(tmp_path / "new.ldtk")["levels"]
    assert [it["iid"] for it in old] == [it["iid"] for it in json.loads(path.read_text())["levels"]]
    assert level.cells.ravel().tolist() in [layer["intGridCsv"] for layer in new["layerInstances"]]
    if name != "SeparateLevelFiles":
        assert any(layer["autoLayerTiles"] for layer in new["layerInstances"])
        assert_looks_alike(new, level, tmp_path)


def test_other_maps_get_a_project_of_their_own(checked, tmp_path):
    grid.Map(["S.#", "3.E"]).save(tmp_path / "marks.ldtk")
    things, terrain = checked(tmp_path / "marks.ldtk")["levels"][0]["layerInstances"]
    places = {it["__identifier"]: it["__grid"] for it in things["entityInstances"]}
    assert (places, terrain["intGridCsv"]) == (
        {"Start": [0, 0], "Exit": [2, 1]},
        [0, 0, 1, 2, 0, 0],
    )

    level = wfc.generate("dungeon", (12, 8), seed=1)
    level.save(tmp_path / "art.ldtk")
    assert_looks_alike(checked(tmp_path / "art.ldtk")["levels"][0], level, tmp_path)
    assert np.array_equal(grid.load(tmp_path / "art.ldtk").costs(), level.costs())


def test_a_painted_level_teaches_a_style(checked, command, tmp_path):
    path, new, redone = (tmp_path / f"{name}.ldtk" for name in ("mine", "new", "redone"))
    command("wfc", "generate", "coast", "--size", "24x16", "--seed", 3, "--out", path)
    assert command("wfc", "inspect", path)["kinds"]

    level = wfc.generate(grid.load(path), seed=1)
    level.save(new)
    assert_looks_alike(checked(new)["levels"][1], level, tmp_path)
    walls = [np.isinf(it.costs()).mean() for it in (grid.load(path), grid.load(new, level=2))]
    assert walls[0] > 0.2 and abs(walls[0] - walls[1]) < 0.1

    flags = ["--fill", path, "--erase", "12,0:23,15", "--seed", 1, "--out", redone]
    command("wfc", "generate", path, *flags)
    (before,), (after,) = checked(path)["levels"], checked(redone)["levels"]
    old, now = (imported(it, tmp_path) for it in (before, after))
    kept = before["pxWid"] // 2
    assert np.array_equal(old[:, :kept], now[:, :kept]) and not np.array_equal(old, now)


def test_a_filled_level_keeps_its_entities_and_the_rest(checked, command, data, tmp_path):
    path, out = data("ldtk") / "Typical_TopDown_example.ldtk", tmp_path / "redone.ldtk"
    flags = ["--level", 2, "--fill", path, "--erase", "0,0:15,7", "--seed", 1, "--out", out]
    command("wfc", "generate", path, *flags)
    before, after = (grid.load(it, level=2).cells for it in (path, out))
    assert np.array_equal(before[8:], after[8:]) and not np.array_equal(before, after)
    old, new = json.loads(path.read_text())["levels"], checked(out)["levels"]
    assert [it["layerInstances"][0] for it in new] == [it["layerInstances"][0] for it in old]


def test_a_level_is_a_guide_by_its_walls(data):
    guide = grid.load(data("ldtk") / "Typical_TopDown_example.ldtk", level=2)
    level = wfc.generate(wfc.Source(["#.", ".#", "##", ".."], pattern=1), guide=guide, seed=1)
    assert np.array_equal(level.cells == "#", guide.cells == 1)


def test_a_guide_that_names_no_wall_has_one_wherever_it_has_a_number(data, tmp_path):
    path = tmp_path / "guide.ldtk"
    project = (data("ldtk") / "Typical_TopDown_example.ldtk").read_text()
    path.write_text(project.replace('"walls"', '"stuff"'))
    guide = grid.load(path, level=2)
    with pytest.raises(ValueError, match="stuff"):
        guide.costs()
    level = wfc.generate(wfc.Source(["#.", ".#", "##", ".."], pattern=1), guide=guide, seed=1)
    assert np.array_equal(level.cells == "#", guide.cells == 1)


def test_a_sketch_is_dressed_and_furnished_within_a_project(checked, command, data, tmp_path):
    path = data("ldtk") / "Typical_TopDown_example.ldtk"
    bare, out = tmp_path / "bare.ldtk", tmp_path / "out.ldtk"
    flags = ["--size", "48x32", "--seed", 1, "--dress", path, "--level", 1, "--out", bare]
    command("level", "sketch", "rooms", *flags)
    command("level", "furnish", bare, "--level", 4, "--locks", 2, "--seed", 1, "--out", out)
    entities = checked(out)["levels"][3]["layerInstances"][0]["entityInstances"]
    kinds = {it["iid"]: it["__identifier"] for it in entities}
    assert sorted(kinds.values()) == ["Door", "Door", "Exit", "Key", "Key", "Player"]
    fields = [field for it in entities for field in it["fieldInstances"]]
    opened = {it["__value"]["entityIid"] for it in fields if it["__identifier"] == "opens"}
    assert [kinds[iid] for iid in opened] == ["Door", "Door"]
    cells = grid.load(out, level=4).cells
    assert all(cells[y, x] == 0 for x, y in (it["__grid"] for it in entities))
