"""Exported models, as the Rust runtime plays them, and the recipes from end to end."""

import json
import multiprocessing
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch")
onnx = pytest.importorskip("onnx")

from gridwise import FormatError, InputError, halite, train  # noqa: E402
from gridwise.train._arguments import parser  # noqa: E402
from gridwise.train._command import main  # noqa: E402

GRIDWISE = [sys.executable, "-m", "gridwise"]
SHORT = {"seed": 1, "size": (16, 16), "turn_limit": 120}


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    policy = train.Policy.window(channels=["home", "cargo", "halite"], radius=5, seed=1)
    return policy, train.export(policy, tmp_path_factory.mktemp("models") / "my window.onnx")


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    policy = train.Policy.board(seed=1)
    return policy, train.export(policy, tmp_path_factory.mktemp("models") / "board.onnx")


def crowded(size):
    constants = {"INITIAL_ENERGY": 9000}
    replay = halite.play("random", "random", seed=2, size=size, constants=constants, turn_limit=60)
    state = replay.state(28)
    assert len(state.players[1].ships) > 1
    return state


def altered(model, path, **card):
    """A copy of a model with other metadata. `None` takes a key out."""
    proto = onnx.load(model)
    entries = {entry.key: entry.value for entry in proto.metadata_props}
    entries |= {f"gridwise.{key}": value for key, value in card.items()}
    onnx.helper.set_model_props(proto, {key: it for key, it in entries.items() if it is not None})
    onnx.save(proto, path)
    return path


@pytest.mark.parametrize("size", [(64, 64), (20, 10), (12, 4)])
def test_rust_gives_what_pytorch_does(window, board, size):
    state = crowded(size)
    policy, model = window
    windows = torch.tensor(state.observe(1, channels=policy.channels, radius=5))
    expected = policy.module(windows.permute(0, 3, 1, 2)).softmax(1).detach()
    np.testing.assert_allclose(state.move_probabilities(1, model), expected, atol=1e-5)

    policy, model = board
    cells = torch.tensor(state.observe(1, preset="full", board=True)).repeat(2, 1, 1)
    ships = torch.tensor([[0, *ship.position] for ship in state.players[1].ships])
    expected = policy.module(cells.permute(2, 0, 1)[None], ships).softmax(1).detach()
    assert expected.std(0).max() > 1e-3
    np.testing.assert_allclose(state.move_probabilities(1, model), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        (torch.nn.Mish(), "Mish"),
        (torch.nn.Upsample(scale_factor=2, mode="bicubic"), "`Resize` in the mode 'cubic'"),
    ],
)
def test_an_export_that_would_not_play_as_trained_is_refused(tmp_path, layer, words):
    torch.manual_seed(0)
    pooled = torch.nn.AvgPool2d(5), torch.nn.Flatten(), torch.nn.LazyLinear(5)
    policy = train.Policy(torch.nn.Sequential(torch.nn.Conv2d(3, 4, 1), layer, *pooled), radius=2)
    with pytest.raises(InputError, match=words):
        train.export(policy, tmp_path / "model.onnx")
    assert not list(tmp_path.iterdir())


def test_a_model_is_valid_onnx_and_says_what_it_takes(window, board):
    for _, model in (window, board):
        onnx.checker.check_model(model, full_check=True)
        assert b".py" not in model.read_bytes()
    assert {entry.key: entry.value for entry in onnx.load(window[1]).metadata_props} == {
        "gridwise.version": "1",
        "gridwise.view": "window",
        "gridwise.channels": "home,cargo,halite",
        "gridwise.radius": "5",
        "gridwise.temperature": "0.0",
    }


def test_a_model_plays_the_same_behind_the_protocol(window):
    served = shlex.join([*GRIDWISE, "halite", "bot", str(window[1])])
    far = halite.play(served, "greedy", turn_time=None, **SHORT)
    near = halite.play(window[1], "greedy", **SHORT)
    assert far.names == near.names == ("my window", "greedy")
    assert far.state(120) == near.state(120) and near.state(120).players[0].ships


def test_a_lone_ship_takes_the_likeliest_move_or_draws_one(window, tmp_path):
    def choices(temperature):
        model = altered(window[1], tmp_path / "one.onnx", ships="1", temperature=temperature)
        replay = halite.play(model, "idle", constants={"MOVE_COST_RATIO": 10**6}, **SHORT)
        for turn in range(2, 120):
            state, later = replay.state(turn), replay.state(turn + 1)
            (ship,), (moved,) = state.players[0].ships, later.players[0].ships
            cells = [state.destination(ship.position, move) for move in range(5)]
            yield cells.index(moved.position), state.move_probabilities(0, model)[0]

    assert all(move == chances.argmax() for move, chances in choices("0"))
    moves, chances = zip(*choices("1"))
    assert np.bincount(moves) == pytest.approx(np.sum(chances, 0), abs=14)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ({"radius": "16"}, r"wrong inputs.*\[any, 11, 11, 3\].*\[any, 33, 33, 3\]"),
        ({"channels": "halite"}, r"wrong inputs.*\[any, 11, 11, 1\]"),
        ({"view": "board"}, "wrong inputs.*`board`.*`ships`, integers"),
        ({"channels": "halite,gold,home"}, "`gridwise.channels` is `halite,gold,home`"),
        ({"version": "2"}, "version `2`"),
        ({"version": None}, "no `gridwise.version`"),
        ({"temperature": "nan"}, "temperature"),
        ({"ships": "0"}, "from 1 up"),
    ],
)
def test_a_wrong_model_is_refused(window, tmp_path, card, words):
    with pytest.raises(FormatError, match=f"wrong.onnx: .*{words}"):
        halite.play(altered(window[1], tmp_path / "wrong.onnx", **card), "idle")


def test_wrong_outputs_are_refused_or_lose_the_game(window, tmp_path):
    def ending_in(operator, *more, **attributes):
        proto = onnx.load(window[1])
        proto.graph.node[-1].output[0] = "before"
        last = onnx.helper.make_node(operator, ["before", *more], ["logits"], **attributes)
        proto.graph.node.append(last)
        onnx.save(proto, tmp_path / "odd.onnx")
        return tmp_path / "odd.onnx"

    with pytest.raises(FormatError, match=r"wrong output.*\[2, 10\]"):
        halite.play(ending_in("Concat", "before", axis=1), "idle")
    with pytest.raises(FormatError, match="scores a move as NaN"):
        halite.play(ending_in("Log"), "idle")

    class Overflowing(torch.nn.Module):
        def forward(self, windows):
            return (windows.flatten(1).sum(1, keepdim=True) * 1e3).exp().repeat(1, 5)

    model = train.export(train.Policy(Overflowing(), radius=2), tmp_path / "late.onnx")
    with pytest.warns(UserWarning, match="turn 2.*scores a move as inf"):
        assert halite.play(model, "idle", **SHORT).ranks == (2, 1)


def banked(model):
    return halite.play(model, "cnn", **SHORT).scores


@pytest.mark.filterwarnings("ignore:.*fork")
def test_models_play_in_a_forked_child(board):
    expected = banked(board[1])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(banked, [board[1]]).get(60) == expected


def test_from_nothing_learns_to_bank_and_can_be_given_more_rounds(tmp_path):
    line = [sys.executable, "-m", "gridwise.train", "--radius", "4", "--games", "500", "--json"]
    done = subprocess.run([*line, "--rounds", "2"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    first = json.loads(done.stdout)
    assert 35 < first["baselines"]["random"] < 65 and "round 2: loss" in done.stderr

    before = (tmp_path / "run/round-2/checkpoint.pt").stat().st_mtime_ns
    policy = train.Policy.window(radius=4)
    run = train.from_nothing(tmp_path / "run", policy=policy, games=500, rounds=3)
    assert (tmp_path / "run/round-2/checkpoint.pt").stat().st_mtime_ns == before
    one, two, three = run.history.measurements
    assert [vars(one), vars(two)] == first["measurements"] and three.loss < one.loss
    rules = {"size": (32, 32), "turn_limit": 50, "constants": {"INITIAL_ENERGY": 1000}}
    assert train.score(run.model, games=200, **rules).mean > 2 * first["baselines"]["random"]


def test_a_run_of_format_1_still_opens(tmp_path):
    """`kept/run-1` is never remade: users have folders like it."""
    folder = shutil.copytree(Path(__file__).parent / "kept/run-1", tmp_path / "run")
    policy = train.Policy.window(radius=1, seed=9)
    run = train.from_nothing(folder, policy=policy, rounds=1, games=100, quiet=True)
    assert (
        run.history.measurements == train.History.load(folder / "round-1/round.json").measurements
    )
    assert run.history.measurements[0].pairs == 1764
    with pytest.raises(InputError, match="games 100, not 50"):
        train.from_nothing(folder, policy=policy, rounds=1, games=50)

    state = crowded((20, 10))
    windows = torch.tensor(state.observe(1, radius=1)).permute(0, 3, 1, 2)
    for module in (policy.module, train.load(folder / "round-1").module):
        expected = module(windows).softmax(1).detach()
        np.testing.assert_allclose(state.move_probabilities(1, run.model), expected, atol=1e-5)


def test_imitation_of_replays_and_then_of_a_teacher(tmp_path):
    (tmp_path / "games").mkdir()
    for seed in range(4):
        halite.play("greedy", "captain", **SHORT | {"seed": seed}).save(
            tmp_path / f"games/{seed}.hlt"
        )
    policy = train.Policy.window(preset="full", radius=3)
    options = {"rounds": 2, "games": 10, "epochs": 6, "size": (16, 16), "turn_limit": 120}
    run = train.imitate(
        tmp_path / "run", replays=tmp_path / "games", teacher="greedy", policy=policy, **options
    )
    points = run.history.measurements
    assert points[-1].loss < points[0].loss - 0.1
    assert [point.score is not None for point in points] == [False, False, False, True] * 2
    (game, *_) = halite.Dataset(tmp_path / "run/round-2/against-idle").games
    assert game.source.endswith("model.onnx against idle, labelled by greedy")
    assert game.seed >= 1_000_000
    assert halite.play(run.model, "idle", **SHORT).statistics[0].mined > 0


def test_every_help_ends_in_examples_that_parse(capsys):
    for command in "from-nothing", "imitate", "self-play", "fit", "export", "score", "plot":
        with pytest.raises(SystemExit):
            main([command, "--help"])
        examples = capsys.readouterr().out.partition("\nexamples:\n")[2].splitlines()
        assert {parser().parse_args(line.split()[3:]).command for line in examples} == {command}


def test_each_step_is_a_command(tmp_path, monkeypatch, capsys):
    def run(line, code=0):
        assert main(line.split()) == code
        printed = capsys.readouterr()
        return printed.err if code else json.loads(printed.out)

    monkeypatch.chdir(tmp_path)
    halite.make_dataset("data", bot=["captain", "idle"], games=3, **SHORT)
    (tmp_path / "mine.py").write_text(
        "from torch import nn\nfrom gridwise.train import Policy\n"
        "def make(): return Policy(nn.Sequential(nn.Flatten(), nn.Linear(27, 5)), radius=1)"
    )
    games = "--games 2 --size 16x16 --turn-limit 120"
    fitted = run(f"fit data --network mine.py:make --checks 1 {games} --json")
    assert "network of your own" in run("export run --out a.onnx", 2)
    assert run("export run --network mine.py:make --out a.onnx --json")["model"] == "a.onnx"
    own, idle = run(f"score a.onnx idle --seed 500000 {games} --json")["scores"]
    assert own["mean"] == fitted["measurements"][-1]["score"]
    assert idle == {"bot": "idle", "mean": 5000, "standard_error": 0, "wins": 0, "games": 2}
    run("plot run --out curves.svg --json")
    assert "Game score" in (tmp_path / "curves.svg").read_text()
    assert "nowhere" in run("fit nowhere", 2)
    assert "missing.onnx" in run("score missing.onnx", 2)
    assert "must be window, board or" in run("fit data --network deep", 2)
