"""Streaming datasets, fitting, and resuming."""

import copy
import errno
import itertools
import json
import tracemalloc
from collections import Counter

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from gridwise import FormatError, InputError, halite, train  # noqa: E402
from gridwise.train._data import Batch, Examples  # noqa: E402

GAMES = {"bot": ["captain", "greedy"], "seed": 7, "turn_limit": 90, "preset": "full"}


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    return halite.make_dataset(folder, games=5, size=(16, 12), radius=3, validation=0.3, **GAMES)


def epoch(dataset, policy, size=64, memory=2048, **options):
    examples = Examples([dataset.folder], "train", policy, memory)
    left, stream = examples.pairs, examples.stream(size, 1, **options)
    while left > 0:
        yield (batch := next(stream))
        left -= len(batch.moves)


def counted(pairs):
    return Counter((window.tobytes(), int(move)) for window, move in pairs)


def stored(dataset):
    """Every training pair, by the engine's own reader."""
    return counted(
        pair for batch in dataset.batches() for pair in zip(batch.observations, batch.move)
    )


def streamed(batches):
    return counted(pair for batch in batches for pair in zip(batch.cells, batch.moves))


def windows_of(batch, radius):
    """The windows of a batch of boards, by rolling each ship to the middle."""
    for (board, x, y), move in zip(batch.ships, batch.moves):
        rolled = np.roll(batch.cells[board], (radius - y, radius - x), (0, 1))
        window = rolled[: 2 * radius + 1, : 2 * radius + 1].copy()
        window[..., 4] = window[radius, radius, 4]
        yield window, move


@pytest.mark.parametrize("store", ["boards", "windows"])
def test_an_epoch_has_every_window_once(store, tmp_path):
    made = halite.make_dataset(tmp_path, games=3, size=(16, 12), radius=3, store=store, **GAMES)
    policy = train.Policy.window(preset="full", radius=3)
    assert streamed(epoch(made, policy, memory=1, augment=False)) == stored(made)


def test_an_epoch_has_every_ship_of_every_board_once(dataset):
    batches = epoch(dataset, train.Policy.board(), augment=False)
    assert counted(pair for batch in batches for pair in windows_of(batch, 3)) == stored(dataset)


def test_augmentation_is_that_of_the_engine(tmp_path):
    options = {"games": 1, "size": (16, 12), "radius": 3, "validation": 0, **GAMES}
    plain = halite.make_dataset(tmp_path / "plain", **options)
    eightfold = stored(halite.make_dataset(tmp_path / "turned", augment=True, **options))
    policy = train.Policy.window(preset="full", radius=3)
    windows = list(epoch(plain, policy, augment=False))
    boards = list(epoch(plain, train.Policy.board(), augment=False))

    def turned(batches):
        return itertools.starmap(Batch.turned, itertools.product(batches, range(8)))

    assert streamed(turned(windows)) == eightfold
    assert counted(pair for batch in turned(boards) for pair in windows_of(batch, 3)) == eightfold
    drawn = streamed(epoch(plain, policy, size=8, augment=True))
    assert drawn.keys() <= eightfold.keys() and drawn != stored(plain)


def test_memory_does_not_grow_with_the_data(dataset):
    def peak(copies):
        examples = Examples([dataset.folder] * copies, "train", train.Policy.board(), 1)
        left, stream = examples.pairs, examples.stream(64, 0, augment=True)
        tracemalloc.start()
        while left > 0:
            left -= len(next(stream).moves)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(12) < 1.5 * peak(2)


def test_the_board_network_wraps():
    module = train.Policy.board(seed=3).module
    boards = torch.rand(1, 9, 12, 20, generator=torch.Generator().manual_seed(0))
    here = module(boards, torch.tensor([[0, 0, 11]]))
    there = module(boards.roll((5, 9), (2, 3)), torch.tensor([[0, 9, 4]]))
    torch.testing.assert_close(here, there, atol=1e-4, rtol=0)
    assert not torch.allclose(here, module(boards, torch.tensor([[0, 9, 4]])), atol=1e-3)


def small(seed=0):
    """A network with dropout and running statistics, which a checkpoint must keep too."""
    torch.manual_seed(seed)
    nn = torch.nn
    layers = nn.BatchNorm2d(9), nn.Flatten(), nn.Linear(81, 32), nn.ReLU(), nn.Dropout(0.1)
    return train.Policy(nn.Sequential(*layers, nn.Linear(32, 5)), preset="full", radius=1)


def test_the_loss_falls_and_accuracy_is_what_the_network_gets(dataset, tmp_path):
    policy = train.Policy.window(preset="full", radius=3)
    history = train.fit(policy, dataset, tmp_path, epochs=6, batch=32, checks=3)
    first, _, last = history.measurements
    assert last.loss < first.loss - 0.1 and last.validation_loss < first.validation_loss
    assert train.History.load(tmp_path) == history
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")

    (held_out,) = dataset.batches("validation", size=10**6)
    logits = train.load(tmp_path).module(torch.tensor(held_out.observations).permute(0, 3, 1, 2))
    right = logits.argmax(1).numpy() == held_out.move
    assert last.accuracy["all"] == pytest.approx(right.mean(), abs=0.02)
    assert last.accuracy["stay"] == pytest.approx(right[held_out.move == 4].mean(), abs=0.02)


def test_an_interrupted_run_ends_as_an_unbroken_one(dataset, tmp_path):
    options = {"epochs": 2.5, "batch": 100, "checks": 4, "memory": 1}
    data = [dataset, dataset.folder]
    whole = small()
    expected = train.fit(whole, data, tmp_path / "whole", **options)

    steps = itertools.count()

    def press_ctrl_c(*_):
        if next(steps) == dataset.count() * 5 // 100 * 2 // 3:
            raise KeyboardInterrupt

    broken = small()
    broken.module[2].weight.register_hook(press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        train.fit(broken, data, tmp_path / "broken", **options)
    assert len(train.History.load(tmp_path / "broken").measurements) == 2

    resumed = small(seed=1)
    assert train.fit(resumed, data, tmp_path / "broken", **options) == expected
    torch.testing.assert_close(
        resumed.module.state_dict(), whole.module.state_dict(), atol=0, rtol=0
    )
    with pytest.raises(InputError, match="batch 100, not 50"):
        train.fit(small(), data, tmp_path / "broken", **options | {"batch": 50})
    with pytest.raises(InputError, match="network of your own"):
        train.load(tmp_path / "broken")


def test_a_full_disk_leaves_the_last_checkpoint(dataset, tmp_path, monkeypatch):
    policy, weights, save = small(), [], torch.save

    def fill_the_disk(state, file):
        if not weights:
            weights.append(copy.deepcopy(state["weights"]))
            return save(state, file)
        file.write(b"PK")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(torch, "save", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        train.fit(policy, dataset, tmp_path, checks=2)
    torch.testing.assert_close(
        train.load(tmp_path, small(1).module).module.state_dict(), weights[0]
    )
    assert {file.name for file in tmp_path.iterdir()} == {
        "checkpoint.pt",
        "curves.png",
        "history.json",
    }


def test_wrong_arguments_are_named(dataset, tmp_path):
    basic = halite.make_dataset(tmp_path / "basic", **GAMES | {"preset": "basic"}, games=1)
    windows = halite.make_dataset(tmp_path / "windows", games=1, store="windows", radius=2, **GAMES)
    linear = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(3, 6))
    out = tmp_path / "run"
    for words, call in {
        "lacks the channels owners, cargo": lambda: train.fit(small(), basic, out),
        "takes whole boards": lambda: train.fit(train.Policy.board(), windows, out),
        "radius 2, but the network takes 16": lambda: train.fit(
            train.Policy.window(), windows, out
        ),
        "epochs must be more than 0": lambda: train.fit(small(), dataset, out, epochs=np.nan),
        "device 'abacus'": lambda: train.fit(small(), dataset, out, device="abacus"),
        "no pairs": lambda: train.fit(small(), [], out),
        r"\[3, 5\] for 3 ships, not \[3, 6\]": lambda: train.Policy(linear, radius=0),
        r"fails on inputs of shape \[3, 3, 33, 33\]": lambda: train.Policy(linear),
        "no channel `gold`: choose from halite": lambda: train.Policy.window(channels=["gold"]),
        "must end in .onnx": lambda: train.export(small(), tmp_path / "model.pt"),
        "give a teacher": lambda: train.imitate(out, replays="games", rounds=2),
    }.items():
        with pytest.raises(InputError, match=words):
            call()
    for call in [
        lambda: train.fit(linear, dataset, out),
        lambda: train.export(linear, out / "model.onnx"),
        lambda: train.from_nothing(out, policy=linear),
        lambda: train.imitate(out, policy=linear),
    ]:
        with pytest.raises(TypeError, match="must be a Policy"):
            call()
    with pytest.raises(InputError, match="epochs"):
        train.from_nothing(out, epochs=0)
    assert not out.exists()


def test_a_slip_does_not_claim_the_folder(tmp_path):
    options = {"games": 1, "size": np.array([16, 12]), "turn_limit": 20, "quiet": True}
    for name in "gmaes", "gaems":
        with pytest.raises(InputError, match=f"every game was skipped.*{name}"):
            train.imitate(tmp_path / "run", replays=tmp_path / name, **options)


def test_damaged_and_later_files_are_refused(tmp_path):
    made = halite.make_dataset(tmp_path / "data", games=1, validation=0, **GAMES)
    (shard,) = made.folder.glob("*.npz")
    shard.write_bytes(shard.read_bytes()[:999])
    with pytest.raises(FormatError, match=f"{shard.name} is damaged"):
        train.fit(small(), made, tmp_path / "run")
    for content in (b"", b"PK\x03\x04", b"hello"):
        (tmp_path / "checkpoint.pt").write_bytes(content)
        with pytest.raises(FormatError, match="not a checkpoint"):
            train.load(tmp_path)
    later = {"format": "gridwise-training-history", "version": 2}
    (tmp_path / "history.json").write_text(json.dumps(later))
    with pytest.raises(FormatError, match="version 2"):
        train.History.load(tmp_path)
