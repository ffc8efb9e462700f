"""Styles and guides, against the command and against the guide itself."""

import pickle

import numpy as np
import pytest

import gridwise
from gridwise import wfc


@pytest.fixture
def sample(tmp_path):
    wfc.generate("coast", (24, 18), seed=3).save(tmp_path / "mine.tmx")
    return tmp_path / "mine.tmx"


def test_a_guided_style_gives_the_level_of_the_command(command, sample, tmp_path):
    (tmp_path / "sketch.txt").write_text("aab\nabb\n")
    flags = ["--means=a=sea", "--means=b=grass|wood", "--size=18x12", "--seed=2"]
    flags += ["--guide", tmp_path / "sketch.txt", "--out", tmp_path / "theirs.tmx"]
    command("wfc", "generate", sample, *flags)
    source = pickle.loads(pickle.dumps(wfc.Source(sample)))
    means = {"a": "sea", "b": ("grass", "wood")}
    level = wfc.generate(source, (18, 12), seed=2, guide=["aab", "abb"], means=means)
    level.save(tmp_path / "ours.tmx")
    assert (tmp_path / "ours.tmx").read_text() == (tmp_path / "theirs.tmx").read_text()


def test_an_array_is_a_guide():
    guide = np.arange(48).reshape(6, 8) % 5 // 3
    source = wfc.Source(["..##.", ".##.."], pattern=1)
    level = wfc.generate(source, guide=guide, means={0: ".", 1: "#"})
    assert ((np.asarray(level) == "#") == guide).all()


def test_a_contact_sheet_grows_with_its_levels(sample):
    levels = [wfc.generate(sample, seed=seed) for seed in range(2)]
    one, two = (wfc.contact_sheet(levels[:count]).to_rgb() for count in (1, 2))
    assert two.shape[1] > one.shape[1] > 2 * 24 * 12
    with pytest.raises(gridwise.InputError, match="at least one"):
        wfc.contact_sheet([])


def test_several_levels_have_the_seeds_that_follow():
    levels = wfc.generate("crypt", (12, 12), seed=5, count=3)
    assert levels == [wfc.generate("crypt", (12, 12), seed=seed) for seed in (5, 6, 7)]
    assert levels[0] != levels[1]
