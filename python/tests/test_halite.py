"""Games, states and replays, against the command and the official engine's records."""

import copy
import json
import multiprocessing
import pickle

import numpy as np
import pytest

from gridwise import FormatError, InputError, halite
from gridwise.halite import Move, Orders

SMALL = {"seed": 1, "size": (16, 12), "turn_limit": 40}


@pytest.fixture(scope="module")
def replay():
    return halite.play("captain", "greedy", **SMALL)


@pytest.fixture(scope="module")
def file(replay, tmp_path_factory):
    path = tmp_path_factory.mktemp("halite") / "game.hlt"
    replay.save(path)
    return path


def test_a_game_is_the_one_that_the_command_plays(replay, command):
    flags = ["--seed", 1, "--size", "16x12", "--turn-limit", 40, "--no-replay", "--no-logs"]
    results = command("halite", "play", *flags, "captain", "greedy")
    assert replay.scores == tuple(results["stats"][seat]["score"] for seat in "01")
    assert replay.ranks == tuple(results["stats"][seat]["rank"] for seat in "01")
    assert replay.state().snapshot == results["final_snapshot"]
    assert (replay.seed, replay.size, replay.turns) == (1, (16, 12), 40)
    assert replay.banks.shape == (41, 2) and tuple(replay.banks[-1]) == replay.scores


def test_one_side_may_be_given_alone():
    assert halite.play("idle", seed=42, width=32, turn_limit=1, no_timeout=True).size == (32, 48)


def test_a_fresh_seed_is_told_and_gives_the_same_game_again():
    first = halite.play("random", turn_limit=5)
    assert halite.play(["random"], seed=first.seed, turn_limit=5).state() == first.state()


def test_scores_are_those_of_single_games():
    rules, seen = {"size": (16, 16), "turn_limit": 60}, []
    table = halite.scores(
        "greedy", "random", seeds=np.array([7, 3, 9]), progress=lambda *n: seen.append(n), **rules
    )
    singles = [halite.play("greedy", "random", seed=seed, **rules).scores for seed in (7, 3, 9)]
    assert np.array_equal(table, singles) and seen == [(1, 3), (2, 3), (3, 3)]
    assert halite.scores("idle", seeds=[]).shape == (0, 1)


def test_a_state_holds_what_the_command_shows(replay, file, command):
    shown, state = command("halite", "show", file, "--turn", 30), replay.state(30)
    assert state.halite.shape == (12, 16) and (state.turn, state.turns_left) == (30, 11)
    for seat, (player, told) in enumerate(zip(state.players, shown["players"], strict=True)):
        assert player.bank == told["bank"] and list(player.shipyard) == told["structures"][0]
        assert state.structures[player.shipyard[::-1]] == seat
        for ship, it in zip(player.ships, told["ships"], strict=True):
            x, y = ship.position
            assert (ship.id, x, y, ship.cargo) == (it["id"], it["x"], it["y"], it["cargo"])
            assert (state.owners[y, x], state.cargo[y, x]) == (seat, ship.cargo)
            assert ship.can_move == (ship.cargo >= state.halite[y, x] // 10)
    assert (state.owners >= 0).sum() == len(state.ships) > 2
    with pytest.raises(ValueError, match="read-only"):
        state.halite[0, 0] = 1


def test_directions_and_distances_wrap(replay):
    state = replay.state(1)
    assert state.distance((0, 5), (14, 6)) == 3
    assert state.toward((0, 5), np.array([14, 6])) == [Move.WEST, Move.SOUTH]
    assert state.destination((0, 0), "north") == (0, 11)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {}),
        (["--preset", "full", "--radius", 3], {"preset": "full", "radius": 3}),
        (["--channels", "home,ships", "--board"], {"channels": ["home", "ships"], "board": True}),
    ],
)
def test_observations_are_the_commands(replay, file, command, tmp_path, flags, options):
    out = tmp_path / "seen.npy"
    command("halite", "observe", file, "--turn", 30, "--player", 1, "--out", out, *flags)
    seen = replay.state(30).observe(1, **options)
    assert seen.dtype == np.float32 and seen.any() and np.array_equal(seen, np.load(out))


def test_an_official_replay_gives_the_official_results(data):
    path = data("halite/replays/16-32-2p-transcript.hlt")
    recorded, told = halite.load(path), json.loads(path.with_suffix(".results.json").read_text())
    assert recorded.scores == tuple(told["stats"][seat]["score"] for seat in "01")
    assert recorded.state(1).halite.sum() == told["map_total_halite"]
    assert halite.verify(recorded) and halite.verify(path).turns == recorded.turns


def test_verify_names_the_turn_that_was_changed(replay, tmp_path):
    path = tmp_path / "plain.hlt"
    replay.save(path, compress=False)
    document = json.loads(path.read_text())
    document["full_frames"][7]["energy"]["0"] += 1
    path.write_text(json.dumps(document))
    verdict = halite.verify(path)
    assert not verdict and verdict.difference.startswith("turn 7")


def test_stepping_the_recorded_orders_gives_the_recorded_states():
    recorded = halite.play("captain", "greedy", **SMALL | {"turn_limit": 140})
    game, states = halite.Game(**SMALL | {"turn_limit": 140}), list(recorded.states())
    assert [state.turn for state in states] == list(range(1, 142)) and game.state == states[0]
    for state in states[1:]:
        after = game.step(*(recorded.orders(game.state.turn, seat) for seat in range(2)))
        assert after.ships == state.ships and np.array_equal(after.halite, state.halite)
    assert game.is_over and (game.scores, game.ranks) == (recorded.scores, recorded.ranks)
    assert halite.verify(game.replay())
    with pytest.raises(InputError, match="over"):
        game.step()


@pytest.mark.parametrize(
    "moves", [{0: Move.NORTH}, {np.int8(0): "n"}, ["North"], (0,), np.zeros(1, np.uint8)]
)
def test_a_move_has_many_spellings(moves):
    game = halite.Game(**SMALL)
    x, y = game.step(Orders(spawn=True)).ships[0].position
    assert game.step(moves).ships[0].position == (x, y - 1)


@pytest.mark.parametrize(
    ("orders", "error", "words"),
    [
        ({5: "n"}, InputError, "ship 5, which is not one of its ships"),
        ({0: "build"}, InputError, "on a structure"),
        (Orders(spawn=True), InputError, "spent 1000 halite with 0"),
        ({0: 6}, InputError, "no move 6"),
        ({0: "up"}, InputError, "no move 'up'"),
        ({-1: 0}, InputError, "a ship's id"),
        ([0, 0], InputError, "2 moves for 1 ships"),
        (np.zeros((1, 1), int), InputError, "1 dimensions"),
        (np.array([np.nan]), TypeError, "not nan"),
        ([True], TypeError, "not True"),
        (None, TypeError, "not None"),
        ("n", TypeError, "not 'n'"),
        (Orders(spawn="no"), TypeError, "True or False"),
    ],
)
def test_bad_orders_are_refused_and_change_nothing(orders, error, words):
    game = halite.Game(**SMALL, constants={"INITIAL_ENERGY": np.int64(1000)})
    before = game.step(Orders(spawn=True))
    with pytest.raises(error, match=words):
        game.step(orders)
    assert game.state == before and game.replay().turns == 1


def test_copies_and_pickles_go_on_alike_and_apart():
    def finish(game):
        while not game.is_over:
            game.step(*(halite.ask("random", game.state, seat) for seat in range(2)))
        return game

    game = halite.Game(**SMALL)
    for _ in range(15):
        game.step(*(halite.ask("captain", game.state, seat) for seat in range(2)))
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    ends = [finish(twin).replay() for twin in twins]
    ahead = finish(halite.Game.from_state(game.state))
    assert game.state.turn == 16
    end = finish(game).replay()
    assert all((it.state(), it.statistics) == (end.state(), end.statistics) for it in ends)
    assert ahead.state == game.state
    with pytest.raises(InputError, match="turn 16"):
        ahead.replay()


def test_constants_and_snapshots_set_up_a_game(replay, tmp_path):
    (tmp_path / "rules.json").write_text('{"INITIAL_ENERGY": 77}')
    assert halite.Game(constants=tmp_path / "rules.json").state.players[0].bank == 77
    assert halite.Game(strict=True).state.constants["STRICT_ERRORS"]
    resumed = halite.play("idle", "idle", from_snapshot=replay.state(20).snapshot, turn_limit=1)
    assert np.array_equal(resumed.state(1).cargo, replay.state(20).cargo)
    (tmp_path / "rules.json").write_text('{"GOLD": 77}')
    with pytest.raises(FormatError, match=r"rules\.json.*GOLD.*choose from DROPOFF_COST"):
        halite.Game(constants=tmp_path / "rules.json")


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {}),
        (["--scores"], {"scores": True}),
        (["--turn", 9, "--ship", 1, "--radius", 4], {"turn": 9, "ship": 1, "radius": 4}),
        (
            ["--turn", 9, "--ship", 1, "--channel", "home"],
            {"turn": 9, "ship": 1, "channel": "home"},
        ),
    ],
)
def test_pictures_are_the_commands(replay, file, command, tmp_path, flags, options):
    command("halite", "show", file, "--out", tmp_path / "shown.svg", *flags)
    figure = pickle.loads(pickle.dumps(replay.show(**options)))
    assert figure.to_svg() == (tmp_path / "shown.svg").read_text()


def test_results_draw_themselves(replay, tmp_path):
    for result in (replay, replay.state(3), halite.Game(**SMALL)):
        assert result._repr_png_().startswith(b"\x89PNG")
    assert "captain: bank 5000" in str(replay.state(1))
    replay.save(tmp_path / "game.gif", every=20)
    assert (tmp_path / "game.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_games_are_played_in_workers_and_come_back(replay, method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        played = pool.apply(halite.play, ("captain", "greedy"), SMALL)
        orders = pool.apply(halite.ask, ("greedy", replay.state(9), 1))
    assert (played.statistics, played.reports) == (replay.statistics, replay.reports)
    assert played.state(20) == replay.state(20) and orders == replay.orders(9, 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: halite.play(), InputError, "1 to 16 bots"),
        (lambda _: halite.play(3), TypeError, "a bot is"),
        (lambda _: halite.play("idle", seed=2**32), InputError, "seed"),
        (lambda _: halite.play("idle", size=32), TypeError, "size: .* width and a height"),
        (lambda _: halite.play("idle", "idle", size=(15, 15)), InputError, "multiple of 2"),
        (lambda _: halite.play("idle", size=(2**31, 2**31)), InputError, "too many"),
        (lambda _: halite.play("idle", turn_time=float("nan")), InputError, "turn_time"),
        (lambda _: halite.play("idle", constants={"GOLD": 1}), InputError, "no constant `GOLD`"),
        (lambda _: halite.play("idle", constants={"MAX_ENERGY": np.nan}), InputError, "nan"),
        (lambda _: halite.play("idle", constants={"MAX_ENERGY": 0}), InputError, "MAX_ENERGY"),
        (lambda _: halite.play("idle", turn_time=0), InputError, "turn_time="),
        (lambda _: halite.play("idle", map_type="basic"), InputError, "`basic` is not supported"),
        (lambda _: halite.play("idle", size=(8, 8), width=8), InputError, "leave out size="),
        (lambda _: halite.play("idle", from_snapshot="x"), InputError, "not a snapshot"),
        (lambda _: halite.scores("idle", seeds=5), TypeError, "seeds: .* sequence"),
        (lambda _: halite.load("missing.hlt"), FileNotFoundError, "missing.hlt"),
        (lambda _: halite.load(__file__), FormatError, "not a Halite III replay"),
        (lambda _: halite.Replay("game.hlt"), TypeError, "halite.load"),
        (lambda it: it.state().observe(0, channels=[1]), TypeError, "channels: .* a string"),
        (lambda it: it.state(0), InputError, "from 1 to 41"),
        (lambda it: it.orders(1, 2), InputError, "player"),
        (lambda it: it.save("game.txt"), FormatError, ".hlt"),
        (lambda it: it.show(ship=99), InputError, "ship 99"),
        (lambda it: it.state().observe(2), InputError, "player"),
        (lambda it: it.state().observe(0, channels=["gold"]), InputError, "no channel `gold`"),
        (lambda it: it.state().observe(0, channels=[]), InputError, "number of channels"),
        (lambda it: it.state().observe(0, preset="all"), InputError, "`basic` or `full`"),
        (lambda it: it.state().observe(0, radius=-1), InputError, "radius"),
        (lambda it: it.state().distance((0.5, 0), (0, 0)), TypeError, "integer"),
        (lambda it: halite.ask("nobody", it.state(), 0), InputError, "no built-in bot `nobody`"),
    ],
)
def test_bad_arguments_are_named(replay, call, error, words):
    with pytest.raises(error, match=words):
        call(replay)


def test_ctrl_c_stops_a_film_and_leaves_no_file(interrupt, tmp_path):
    endless = halite.play("idle", size=(4, 4), turn_limit=50_000)
    interrupt(lambda: endless.save(tmp_path / "game.gif"))
    assert not list(tmp_path.iterdir())
