"""Self-play: its rewards, that it learns and resumes, and the models that it starts from."""

import copy
import json
import pickle
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

torch = pytest.importorskip("torch")
onnx = pytest.importorskip("onnx")
pytest.importorskip("gymnasium")
events = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")

from gridwise import FormatError, InputError, envs, halite, train  # noqa: E402
from gridwise.train import _credit, _experience, _learner  # noqa: E402
from gridwise.train._command import main  # noqa: E402
from gridwise.train._graph import Graph  # noqa: E402
from gridwise.train._league import Match  # noqa: E402

nn = torch.nn
KEPT = Path(__file__).with_name("kept") / "run-1/round-1/model.onnx"
SHORT = {"size": (16, 16), "turn_limit": 120, "players": 2, "games": 2, "quiet": True}
STATE = halite.play("captain", "captain", seed=3, size=(40, 32), turn_limit=200).state(90)


def chances(policy):
    """What a policy makes of the ships of the second player in `STATE`."""
    if policy.view == "window":
        inputs = [STATE.observe(1, channels=policy.channels, radius=policy.radius)]
    else:
        ships = [[0, *ship.position] for ship in STATE.players[1].ships]
        inputs = [STATE.observe(1, channels=policy.channels, board=True)[None], ships]
    cells, *rest = map(torch.tensor, inputs)
    return policy.module.eval()(cells.permute(0, 3, 1, 2), *rest).softmax(1).detach()


@pytest.fixture(scope="module")
def own_model(tmp_path_factory):
    """A network that is not one of the package's, whose export merges layers."""
    torch.manual_seed(0)
    norm = nn.BatchNorm2d(6)
    norm.running_var.uniform_(0.5, 2)
    layers = nn.Conv2d(9, 6, 2), norm, nn.Hardswish(), nn.MaxPool2d(2), nn.Flatten()
    module = nn.Sequential(*layers, nn.Linear(6, 32), nn.GELU(), nn.Linear(32, 5))
    policy = train.Policy(module, preset="full", radius=1)
    return policy, train.export(policy, tmp_path_factory.mktemp("models") / "own.onnx")


def test_cnn_opens_as_the_network_that_it_is():
    policy, played = train.load("cnn"), STATE.move_probabilities(1, "cnn")
    assert type(policy.module) is type(train.Policy.fleet().module)
    np.testing.assert_allclose(chances(policy), played, atol=1e-4)
    graph = Graph(onnx.load(Path(__file__).parents[2] / "crates/network/src/cnn.onnx"))
    np.testing.assert_allclose(
        chances(train.Policy(graph, view="board", preset="full", radius=8)), played, atol=1e-4
    )
    boards, ships = torch.rand(3, 9, 8, 10), torch.tensor([[2, 1, 1], [0, 9, 7], [2, 4, 0]])
    torch.testing.assert_close(
        graph(boards, ships), policy.module(boards, ships), atol=0.01, rtol=0
    )


def test_cnn_plays_where_holds_are_larger():
    rules = {"size": (16, 16), "turn_limit": 200, "constants": {"MAX_ENERGY": 4000}}
    state = halite.play("captain", "captain", seed=3, **rules).state(120)
    assert max(ship.cargo for player in state.players for ship in player.ships) > 1500
    board = torch.tensor(state.observe(0, preset="full", board=True)).permute(2, 0, 1)[None]
    ships = torch.tensor([[0, *ship.position] for ship in state.players[0].ships])
    assert train.load("cnn").module(board, ships).isfinite().all()


def test_the_fleet_network_turns_and_wraps_with_the_board():
    module = train.Policy.fleet(seed=1).module
    boards = torch.tensor(STATE.observe(1, preset="full", board=True)).permute(2, 0, 1)[None]
    x, y = torch.tensor([ship.position for ship in STATE.players[1].ships]).T
    logits = module(boards, torch.stack([0 * x, x, y], 1))
    turned = module(boards.rot90(-1, (2, 3)), torch.stack([0 * x, 31 - y, x], 1))
    moved = module(boards.roll(25, 3), torch.stack([0 * x, (x + 25) % 40, y], 1))
    assert not torch.allclose(turned, logits, atol=0.01)
    torch.testing.assert_close(turned[:, [1, 2, 3, 0, 4]], logits, atol=1e-3, rtol=0)
    torch.testing.assert_close(moved, logits, atol=1e-3, rtol=0)


def test_any_model_opens_and_can_be_written_again(own_model, tmp_path):
    assert type(train.load(KEPT).module) is type(train.Policy.window().module)
    for model in (KEPT, own_model[1]):
        policy = train.load(model)
        np.testing.assert_allclose(chances(policy), STATE.move_probabilities(1, model), atol=1e-5)

    with torch.no_grad():
        for weights in policy.module.parameters():
            weights *= 1.5
    played = STATE.move_probabilities(1, train.export(policy, tmp_path / "changed.onnx"))
    np.testing.assert_allclose(played, chances(policy), atol=1e-5)
    assert not np.allclose(played, chances(own_model[0]), atol=0.01)

    with pytest.raises(InputError, match="Leave out the module"):
        train.load(own_model[1], copy.deepcopy(own_model[0].module))
    (tmp_path / "empty.onnx").touch()
    with pytest.raises(FormatError, match=r"empty\.onnx"):
        train.load(tmp_path / "empty.onnx")


def test_rewards_and_advantages_are_those_of_each_ship_alone():
    size, turns, keys = (12, 10), [], []
    games = envs.HaliteGames(2, size=size, ships=5, turn_limit=40, opponent="self")
    dice, sight, rewards = np.random.default_rng(0), games.reset(1), _credit.Rewards(size)
    for turn in range(40):
        before, (sight, outcome) = sight, games.step(dice.gumbel(size=(len(sight.ships.id), 5)))
        rewards.add(before.seats, outcome, before.ships.position, before.ships.row)
        turns.append(
            [
                SimpleNamespace(**dict(zip(envs.Deeds._fields, row)))
                for row in zip(*outcome.all_ships)
            ]
        )
        keys += [(turn, game, ship) for game, ship in zip(outcome.ships.game, outcome.ships.id)]
        if outcome.finished:
            break
    ships = {(turn, it.game, it.id): it for turn, deeds in enumerate(turns) for it in deeds}
    trail, values = rewards.trail(), dict(zip(keys, dice.random(len(keys))))

    def around(turn, ship):
        total = 0
        for other in (other for other in turns[turn] if other.game == ship.game):
            gaps = abs(other.destination - ship.destination)
            weight = _credit.FADE ** np.minimum(gaps, size - gaps).sum()
            total += weight * other.reward * (1 if other.seat == ship.seat else -1)
        return total

    def reward(turn, game, number):
        ship, delivery = ships[turn, game, number], _credit.ON_DELIVERY
        if ship.rammed:
            later = enumerate(range(turn, len(turns)))
            return _credit.WRECK * sum(
                _credit.AFTERMATH**age * around(at, ship) for age, at in later
            )
        own = (1 - delivery) * ship.reward + delivery * ship.banked / 1000
        return own + _credit.COMPANY * (around(turn, ship) - ship.reward)

    def advantage(turn, game, number):
        ship, then, rest = ships[turn, game, number], 0, 0
        if (turn + 1, game, number) in ships:
            then, rest = values[turn + 1, game, number], advantage(turn + 1, game, number)
        elif ship.next >= 0:
            return 0
        elif ship.rammed:
            fleet = [
                key for key in keys if key[:2] == (turn, game) and ships[key].seat == ship.seat
            ]
            then = np.mean([values[key] for key in fleet])
        later = _credit.DISCOUNT * (then + _credit.TRACE * rest)
        return reward(turn, game, number) + later - values[turn, game, number]

    assert trail.traded.any() and len(keys) > 300
    np.testing.assert_allclose(trail.rewards, [reward(*key) for key in keys], atol=1e-5)
    found = trail.advantages(np.array(list(values.values())))
    np.testing.assert_allclose(found, [advantage(*key) for key in keys], atol=1e-4)


@pytest.mark.parametrize("player", ["teacher", "explorer"])
def test_lessons_and_rewards_each_teach_by_themselves(player):
    torch.manual_seed(0)
    module = nn.Sequential(nn.Flatten(), nn.Linear(81, 64), nn.ReLU(), nn.Linear(64, 5))
    policy, dice = train.Policy(module, preset="full", radius=1), np.random.default_rng(0)
    learner = _learner.Learner(policy, 0, None)

    def games(seed, player):
        match = Match(range(seed, seed + 12), (16, 16), 2, 130, [("idle", 1)])
        return _experience.play(match, policy, "captain", player=player, threads=1)

    before = games(0, "explorer").trail.rewards.mean()
    for seed in range(100, 700, 100):
        if player == "teacher":
            learner.take_lesson([games(seed, player)], lambda _: 0.03, dice)
        else:
            learner.reinforce([games(seed, player)], lambda _: 0.03, dice, guidance=0)
    after = games(0, "explorer").trail.rewards.mean()
    assert after > 1.5 * before > 0


def test_a_stopped_run_ends_as_an_unbroken_one_and_so_does_one_on_ray(
    own_model, tmp_path, monkeypatch
):
    def run(name, **more):
        options = SHORT | {"lessons": 1, "rounds": 3, "league": [KEPT, "greedy"]} | more
        return train.self_play(tmp_path / name, policy=own_model[1], **options)

    def press_ctrl_c(learner, folder):
        save(learner, folder)
        if folder.name == "round-3":
            raise KeyboardInterrupt

    whole, save = run("whole"), _learner.Learner.save
    assert whole.model.read_bytes() != own_model[1].read_bytes()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_learner.Learner, "save", press_ctrl_c)
        run("broken")
    resumed = run("broken")
    assert (
        resumed.history == whole.history and resumed.model.read_bytes() == whole.model.read_bytes()
    )
    with pytest.raises(InputError, match="games 2, not 3"):
        run("broken", games=3)

    log = events.EventAccumulator(str(tmp_path / "broken/tensorboard")).Reload()
    logged = {each.step: each.value for each in log.Scalars("score")}
    points = enumerate(whole.history.measurements, 1)
    assert logged == pytest.approx({number: point.score for number, point in points})
    assert [each.step for each in log.Scalars("entropy")] == [2, 3, 4]

    def get(task):
        work, arguments = pickle.loads(task)
        return work(*arguments)

    def remote(**_):
        return lambda work: SimpleNamespace(remote=lambda *given: pickle.dumps((work, given)))

    ray = SimpleNamespace(get=get, remote=remote, put=lambda it: it, cancel=id)
    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(is_initialized=bool))
    with pytest.raises(RuntimeError, match=r"ray\.init"):
        run("spread", ray=True)
    monkeypatch.setitem(
        sys.modules, "ray", SimpleNamespace(is_initialized=lambda: True, **vars(ray))
    )
    assert run("spread", ray=True).model.read_bytes() == whole.model.read_bytes()


def test_wrong_settings_claim_no_folder(own_model, tmp_path):
    for words, options in {
        "a round or a lesson": {"rounds": 0},
        "guidance must be 0 or more": {"guidance": -1},
        "captian": {"league": ["captian"]},
        "admiral": {"teacher": "admiral"},
        "players": {"players": 1},
        "abacus": {"device": "abacus"},
    }.items():
        with pytest.raises(InputError, match=words):
            train.self_play(tmp_path / "run", policy=own_model[0], **options)
    with pytest.raises(TypeError, match="must be a Policy"):
        train.self_play(tmp_path / "run", policy=nn.Identity())
    assert not (tmp_path / "run").exists()


def test_the_command_goes_on_from_a_run_of_its_own(own_model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    line = ["self-play", "--rounds=1", "--games=1", "--size=32x32", "--turn-limit=99", "--json"]
    assert main([*line, "--network", str(own_model[1]), "--out", "first"]) == 0
    assert main([*line, "--network", "first", "--out", "second"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[1])["model"] == "second/model.onnx"
    assert main([*line, "--network", "second", "--out", "second"]) == 2
    assert "another folder" in capsys.readouterr().err
    assert main([*line, "--network", "first", "--turn-limit=9"]) == 2
    assert "none was bought" in capsys.readouterr().err
    assert main([*line, "--radius", "3"]) == 2
    assert "cnn has its own channels" in capsys.readouterr().err
