"""Rules and batches, against NumPy, the reference data and the command."""

import collections
import csv
import pickle

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import gridwise
from gridwise import wfc

ROADS = """
format = 1
[[tile]]
name = "grass"
weight = 8
sockets = "grass"
[[tile]]
name = "road"
turns = 2
sockets = "road grass road grass"
[[tile]]
name = "pier"
sockets = "sea-land grass grass grass"
"""


def test_patterns_are_the_windows_of_the_samples():
    samples = np.random.default_rng(1).integers(3, size=(2, 6, 7))
    source = wfc.Source(*samples, pattern=2, symmetry=1, wrap_input="none")
    found = sliding_window_view(samples, (2, 2), (1, 2)).reshape(-1, 4)
    patterns = source.patterns
    learned = zip(map(tuple, patterns.reshape(-1, 4).tolist()), source.weights, strict=True)
    assert dict(learned) == collections.Counter(map(tuple, found.tolist()))
    east = (patterns[:, None, :, 1] == patterns[None, :, :, 0]).all(-1)
    south = (patterns[:, None, 1] == patterns[None, :, 0]).all(-1)
    expected = {"east": east, "west": east.T, "south": south, "north": south.T}
    assert set(source.sides) == set(expected)
    assert all(np.array_equal(source.allowed(side), expected[side]) for side in expected)
    with pytest.raises(gridwise.InputError, match="north"):
        source.allowed("up")


def test_gaps_are_not_learned():
    source = wfc.Source(["aa-bb", "aa-bb"], pattern=2, gap="-", wrap_input="none")
    assert sorted(source.patterns.reshape(-1, 4).tolist()) == [["a"] * 4, ["b"] * 4]


@pytest.mark.filterwarnings("ignore:the socket")
def test_a_rule_file_reads_as_the_command_reads_it(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roads.toml").write_text(ROADS)
    answer = command("wfc", "inspect", "roads.toml")
    with pytest.warns(UserWarning, match="`sea-land` of `pier` fits no other") as warned:
        stored = pickle.dumps(wfc.Source("roads.toml"))
    assert warned[0].filename == __file__
    monkeypatch.chdir(tmp_path.parent)
    source = pickle.loads(stored)
    assert source.patterns[:, 0].tolist() == [tile["values"] for tile in answer["tiles"]]
    assert source.weights.tolist() == [tile["weight"] for tile in answer["tiles"]]
    for side in source.sides:
        neighbors = [np.flatnonzero(row).tolist() for row in source.allowed(side)]
        assert neighbors == [tile["neighbors"][side] for tile in answer["tiles"]]
    assert source.dead_ends == [(end["index"], end["side"]) for end in answer["dead_ends"]]
    assert [tile for tile, _ in source.dead_ends] == source.select("pier")


def test_rules_are_drawn_as_the_command_draws_them(command, tmp_path):
    command("wfc", "inspect", "dungeon", "--tile=door", "--out", tmp_path / "rules.svg")
    source = wfc.Source("dungeon")
    view = pickle.loads(pickle.dumps(source.show("door")))
    assert view.to_svg() == (tmp_path / "rules.svg").read_text()
    for thing in [source, wfc.World("coast", (8, 8)), wfc.generate("realm", (8, 8))]:
        assert thing._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(gridwise.InputError, match="no value"):
        source.show("moat")


def test_rule_counts_match_the_reference(data):
    image = pytest.importorskip("PIL.Image")
    with data("wfc/expected.tsv").open() as table:
        entries = list(csv.DictReader(table, delimiter="\t"))[::3]
    assert {entry["model"] for entry in entries} == {"overlapping", "simpletiled"}
    for entry in entries:
        said = dict(pair.split("=") for pair in entry["attributes"].split(";") if pair)
        if entry["model"] == "overlapping":
            with image.open(data(f"wfc/samples/{entry['name']}.png")) as picture:
                source = wfc.Source(
                    np.asarray(picture.convert("RGBA")),
                    pattern=int(said.get("N", 3)),
                    symmetry=int(said.get("symmetry", 8)),
                    wrap_input="none" if said.get("periodicInput") == "False" else "xy",
                )
        else:
            tileset = data(f"wfc/tilesets/{entry['name']}.xml")
            source = wfc.Source(tileset, subset=said.get("subset"))
        found = [len(source.weights), source.allowed("east").sum(), source.allowed("south").sum()]
        counts = [entry["patterns"], entry["pairs_horizontal"], entry["pairs_vertical"]]
        assert found == list(map(int, counts)), entry


@pytest.fixture
def samples_xml(tmp_path):
    (tmp_path / "samples").mkdir()
    pixels = np.array([[0, 0, 0], [255, 255, 255]])
    gridwise.grid.Map.from_image(pixels[[[0, 1], [1, 0]]]).save(tmp_path / "samples/Chess.png")
    dots = np.pad([[1]], (1, 2))
    gridwise.grid.Map.from_image(pixels[dots]).save(tmp_path / "samples/Dots.png")
    entries = [
        'name="Dots" N="2" size="12"',
        'name="Chess" N="2" size="7" periodic="True" screenshots="1"',
        'name="Dots" N="2" size="12" limit="3" screenshots="1"',
        'name="Missing"',
    ]
    file = tmp_path / "samples.xml"
    file.write_text(f"<samples>{''.join(f'<overlapping {it}/>' for it in entries)}</samples>")
    return file


def test_a_batch_writes_what_the_command_writes(command, samples_xml, tmp_path):
    flags = ["--seed=9", "--entry=0", "--entry=1", "--entry=2", "--out", tmp_path / "theirs"]
    theirs = command("wfc", "batch", samples_xml, *flags)["outputs"]
    *ours, failed = wfc.batch(samples_xml, tmp_path / "ours", seed=9)
    assert [it.status for it in ours] == ["solved", "solved", "unsolvable", "unfinished"]
    assert (failed.entry, failed.status, failed.file) == (3, "error", None)
    assert "Missing.png" in failed.reason
    assert [it.seed for it in ours] == [it["seed"] for it in theirs]
    for file in filter(None, (it.file for it in ours)):
        assert file.read_bytes() == (tmp_path / "theirs" / file.name).read_bytes()


def test_a_batch_takes_its_options(samples_xml, tmp_path, interrupt):
    outputs = wfc.batch(samples_xml, tmp_path, entry=0, size=(9, 5), count=3)
    assert [gridwise.grid.load(it.file).size for it in outputs] == [(9, 5)] * 3
    assert wfc.batch(samples_xml, tmp_path, entry=[0], budget=1)[0].status == "gave-up"
    with pytest.raises(gridwise.InputError, match="no entry 4"):
        wfc.batch(samples_xml, tmp_path, entry=4)
    interrupt(lambda: wfc.batch(samples_xml, tmp_path, entry=0, size=(500, 500), count=10_000))
