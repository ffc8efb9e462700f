"""Halite for self-play, with opponents of every kind, beside games that are stepped by hand."""

import copy
import pickle

import numpy as np
import pytest

from gridwise import halite

envs = pytest.importorskip("gridwise.envs")

from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.utils.env_checker import data_equivalence  # noqa: E402

pytestmark = pytest.mark.filterwarnings("error")

NORTH, EAST, SOUTH, WEST, STAY, BUILD = range(6)

# Small, crowded and rich, so that ships soon meet, build and sink.
CROWDED = {"turn_limit": 30, "constants": {"INITIAL_ENERGY": 12_000, "DROPOFF_COST": 1500}}
RICH = {"MIN_CELL_PRODUCTION": 2500, "MAX_CELL_PRODUCTION": 2500, "INITIAL_ENERGY": 30_000}
# Long enough for the script to buy ships and build.
LONG = {"size": (32, 32), "turn_limit": 200, "constants": RICH | {"DROPOFF_COST": 500}}
VARIED = {"players": [2, 4], "size": [(8, 8), (12, 6)], "ships": 4, **CROWDED}


def eastward(state, player):
    ships = state.players[player].ships
    return halite.Orders([EAST] * len(ships), spawn=state.turn == 1)


def richest(boards, ships):
    """Scores each move by the halite that it ends on."""
    board, x, y = ships.T
    height, width = boards.shape[1:3]
    offsets = [move.offset for move in list(halite.Move)[:5]]
    cells = [boards[board, (y + down) % height, (x + east) % width, 0] for east, down in offsets]
    return 8 * np.stack(cells, axis=1)


def mixed():
    return envs.Pool(
        ["self", "self", "greedy", "captain", eastward, envs.Batched(richest, ships=3)]
    )


def play(games, steps, seed=0):
    rng, sight, results = np.random.default_rng(seed), games.sight(), []
    for _ in range(steps):
        sight, outcome = games.step(rng.normal(size=(len(sight.ships.id), 5)))
        results.append((sight, outcome))
    return results


def same(one, other):
    return data_equivalence(one, other, exact=True)


@pytest.mark.parametrize("form", [{}, {"dtype": "uint8", "channels_first": True}])
def test_the_rows_are_the_seats_and_ships_of_the_games(form):
    games = envs.HaliteGames(6, opponent=mixed(), **VARIED, **form)
    games.reset(seed=0)
    kinds = set()
    for turn in range(70):
        [(sight, _)], states = play(games, 1, turn), games.game_states
        seats, ships = sight.seats, sight.ships
        boards = [board for group in sight.groups for board in games.decode(group.boards)]
        assert len({group.boards.shape[1:] for group in sight.groups}) == len(sight.groups)
        assert set(seats.game) == set(range(6))
        for row, board in enumerate(boards):
            state, seat = states[seats.game[row]], seats.seat[row]
            expected = state.observe(seat, preset="full", board=True)
            if form:
                assert np.abs(board.transpose(1, 2, 0) - expected.clip(max=2.55)).max() < 0.00501
            else:
                assert np.array_equal(board, expected)
            own, player = ships.row == row, state.players[seat]
            facts = seats.turn[row], seats.turns_left[row], seats.bank[row], seats.seed[row] % 2**32
            assert facts == (state.turn, state.turns_left, player.bank, state.seed)
            assert ships.id[own].tolist() == [ship.id for ship in player.ships]
            assert ships.position[own].tolist() == [list(ship.position) for ship in player.ships]
            assert ships.cargo[own].tolist() == [ship.cargo for ship in player.ships]
            assert ships.action_mask[own, EAST].tolist() == [ship.can_move for ship in player.ships]
            kinds.add((state.size, seats.players[row], seat))
        firsts = np.cumsum([0] + [len(group.boards) for group in sight.groups])
        places = [
            group.ships + np.array([first, 0, 0]) for group, first in zip(sight.groups, firsts)
        ]
        assert np.array_equal(np.concatenate(places), np.c_[ships.row, ships.position])
    assert len(kinds) >= 10


def test_the_outcomes_are_those_of_the_game_by_hand():
    games = envs.HaliteGames(1, players=4, size=(8, 8), scripted=False, **CROWDED)
    game, rng = halite.Game(players=4, size=(8, 8), seed=3, **CROWDED), np.random.default_rng(0)
    sight, totals = games.reset(seed=3), np.zeros((5, 4), int)
    while not game.is_over:
        before, ships = game.state, sight.ships
        chances = [0.1, 0.1, 0.1, 0.1, 0.58, 0.02]
        actions, spawn = rng.choice(6, len(ships.id), p=chances), sight.seats.turn % 3 == 1
        spawn &= sight.seats.bank > 4000
        (now, outcome), orders = games.step(actions, spawn=spawn), [halite.Orders()] * 4
        deeds = outcome.ships
        assert ((deeds.action == actions) | (deeds.action == STAY)).all()
        for row, seat in enumerate(sight.seats.seat):
            orders[seat] = halite.Orders(deeds.action[ships.row == row], spawn[row])
        after = game.step(*orders)
        assert same(deeds, outcome.all_ships) and np.array_equal(deeds.id, ships.id)

        afloat = {ship.id: ship for ship in after.ships}
        for row, ship in enumerate(before.ships):
            end = before.destination(ship.position, deeds.action[row])
            assert tuple(deeds.destination[row]) == end
            assert deeds.sunk[row] == (ship.id not in afloat and deeds.action[row] != BUILD)
            rivals = (deeds.destination == end).all(axis=1) & (deeds.seat != ship.owner)
            assert deeds.rammed[row] >= (rivals & deeds.sunk).sum() * deeds.sunk[row]
            if game.is_over or ship.id not in afloat:
                assert deeds.next[row] == -1
                left = 0
            else:
                assert now.ships.id[deeds.next[row]] == ship.id
                left = afloat[ship.id].cargo
            assert round(1000 * deeds.reward[row]) == left + deeds.banked[row] - ship.cargo
        banks = np.array([player.bank for player in after.players])
        assert np.array_equal(outcome.seats.bank, banks)
        assert np.allclose(outcome.seats.reward, (banks - sight.seats.bank) / 1000)
        assert outcome.seats.rival_bank.tolist() == [np.delete(banks, n).max() for n in range(4)]
        assert outcome.seats.rank.tolist() == list(game.ranks)
        assert outcome.seats.next.tolist() == ([-1] * 4 if game.is_over else [0, 1, 2, 3])
        columns = deeds.mined, deeds.sunk, deeds.lost, deeds.rammed, deeds.action == BUILD
        totals += [np.bincount(deeds.seat, column, 4).astype(int) for column in columns]
        sight = now

    assert outcome.finished == [(0, 3, (8, 8), ["self"] * 4, [*game.scores], [*game.ranks])]
    for seat, figures in enumerate(game.replay().statistics):
        assert totals[0, seat] == figures.mined + figures.bonus
        assert totals[2, seat] == figures.dropped + figures.carried_at_end
    assert totals.any(axis=1).all() and sight.seats.turn.tolist() == [1] * 4


def test_a_ship_is_told_what_it_rammed():
    games = envs.HaliteGames(1, scripted=False, size=(6, 3))
    games.reset(seed=0)
    games.step([], spawn=[True, True])
    # The shipyards are at 1,1 and 4,1.
    for moves in [EAST, WEST], [STAY, STAY]:
        sight, _ = games.step(moves, spawn=[False, False])
    deeds = games.step([EAST, STAY], spawn=[False, False])[1].ships
    cargo = (sight.ships.cargo - deeds.burned).tolist()
    assert min(cargo) > 0 and deeds.lost.tolist() == cargo == deeds.rammed_cargo[::-1].tolist()
    assert deeds.sunk.all() and deeds.rammed.tolist() == [1, 1]


def test_a_seat_that_is_out_loses_its_row_and_the_rows_after_it_move_up():
    rules = {"players": 4, "size": (8, 8), "constants": {"INITIAL_ENERGY": 2000}}
    games = envs.HaliteGames(2, scripted=False, **rules)
    games.reset(seed=0)
    games.step([], spawn=[True] * 8)
    sight, outcome = games.step([STAY] * 8, spawn=np.arange(8) == 1)
    assert outcome.seats.next.tolist() == outcome.ships.next.tolist() == [0, -1, 1, 2, 3, 4, 5, 6]
    assert np.flatnonzero(outcome.seats.terminated).tolist() == [1] and outcome.seats.rank[1] == 4
    assert sight.seats.seat.tolist() == [0, 2, 3, 0, 1, 2, 3] and not outcome.finished


@pytest.mark.parametrize("teacher", ["captain", "greedy", eastward])
def test_a_teacher_is_asked_about_every_ship(teacher):
    games = envs.HaliteGames(4, opponent=mixed(), threads=3, **VARIED)
    games.reset(seed=1)
    sight, expected = play(games, 9)[-1][0], []
    for game, seat in zip(sight.seats.game, sight.seats.seat):
        state = games.game_states[game]
        moves = halite.ask(teacher, state, seat).moves
        for ship in state.players[seat].ships:
            expected.append(min(moves.get(ship.id, STAY), STAY) if ship.can_move else STAY)
    assert games.ask(teacher).tolist() == expected and len(set(expected)) > 1
    agrees = games.scores(teacher).argmax(axis=1) == expected
    assert agrees.mean() > 0.3 if teacher == "captain" else agrees.all()


def test_threads_change_nothing_and_copies_go_on_alike():
    def made(threads):
        games = envs.HaliteGames(5, opponent=mixed(), threads=threads, **VARIED)
        games.reset(seed=2)
        play(games, 12)
        games.set_opponent(envs.Pool(["random", "self"]))
        return games

    games = made(1)
    others, saved = (
        [made(3), copy.deepcopy(games), pickle.loads(pickle.dumps(games))],
        games.get_state(),
    )
    expected = play(games, 50)
    games.set_state(pickle.loads(pickle.dumps(saved)))
    assert all(same(play(other, 50), expected) for other in [games, *others])
    first, second = (set(outcome.finished[0].names) for _, outcome in expected if outcome.finished)
    assert "random" not in first and second <= {"random", "self"}

    sight = games.set_state(saved[3])
    assert len(set(games.game_states)) == 1 and set(sight.seats.game) == set(range(5))
    state = halite.play("greedy", "greedy", seed=1, size=(10, 10), turn_limit=20).state(9)
    assert games.reset(state=state).seats.turn.min() == 9 and set(games.game_states) == {state}


def test_a_pool_is_drawn_from_by_its_weights():
    pool = envs.Pool({"idle": 3, "random": 1, "greedy": 0})
    vector = envs.HaliteVectorEnv(400, opponent=pool, size=(4, 4), radius=0)
    vector.reset(seed=0)
    names = [name for (name,) in vector.opponents]
    assert 270 < names.count("idle") < 330 and "greedy" not in names
    single = envs.HaliteEnv(opponent=pool, size=(4, 4))
    for seed in range(10):
        single.reset(seed=seed)
        assert single.opponents == (names[seed],)


@pytest.mark.parametrize("kind", ["games", "vector"])
def test_a_batched_opponent_is_called_once_a_step_for_each_size(kind):
    calls = []

    def counting(boards, ships):
        calls.append(boards.shape)
        return richest(boards, ships)

    options = {"opponent": envs.Batched(counting, preset="basic", ships=2), "threads": 2, **VARIED}
    games = (
        envs.HaliteGames(9, **options) if kind == "games" else envs.HaliteVectorEnv(9, **options)
    )
    games.reset(seed=0)
    if kind == "games":
        play(games, 2)
    else:
        games.step(np.full((9, 4), STAY))
    assert sorted(shape[1:] for shape in calls) == [(6, 12, 3), (8, 8, 3)]
    assert sum(shape[0] for shape in calls) == sum(len(it.players) - 1 for it in games.game_states)


def test_a_function_plays_as_it_does_in_a_game_of_its_own():
    env = envs.HaliteEnv(opponent=eastward, size=(8, 8), radius=0)
    env.reset(seed=1)
    game = halite.Game(size=(8, 8), seed=1)
    game.step(halite.Orders(spawn=True), eastward(game.state, 1))
    for _ in range(3):
        env.step(STAY)
        assert env.game_state == game.step({}, eastward(game.state, 1))


@pytest.mark.parametrize(
    ("opponent", "kind", "message"),
    [
        (lambda state, player: [][0] if state.turn == 3 else {}, IndexError, "out of range"),
        (lambda state, player: {99: "n"} if state.turn == 3 else {}, ValueError, "broke a rule"),
        (envs.Batched(lambda boards, ships: [0] * 5), ValueError, "must have the shape"),
        (envs.Batched(lambda _, ships: np.full((len(ships), 5), np.nan)), ValueError, "is NaN"),
    ],
)
def test_an_opponent_that_fails_stops_the_games(opponent, kind, message):
    games, env = envs.HaliteGames(2, opponent=opponent), envs.HaliteEnv(opponent=opponent)
    games.reset(seed=0), env.reset(seed=0)
    for go_on in lambda: play(games, 3), lambda: [env.step(STAY) for _ in range(2)]:
        with pytest.raises(kind, match=message):
            go_on()
        with pytest.raises(ResetNeeded):
            go_on()


def test_wrong_actions_raise_and_change_nothing():
    games = envs.HaliteGames(1)
    with pytest.raises(ResetNeeded):
        games.step([])
    games.reset(seed=0)
    sight, _ = games.step([])
    for actions, more, kind, message in [
        ([0], {}, ValueError, "1 actions were given, but 2"),
        ([0, 5], {}, ValueError, "action 1 is 5, but must be from 0 to 4"),
        ([0.5, 1], {}, TypeError, "integers"),
        (np.zeros((2, 6)), {}, ValueError, "shape"),
        (np.zeros((3, 5)), {}, ValueError, "15 scores were given, but 10"),
        (np.full((2, 5), np.nan), {}, ValueError, "score is NaN"),
        ([0, 0], {"spawn": [1, 1]}, ValueError, "script buys"),
    ]:
        with pytest.raises(kind, match=message):
            games.step(actions, **more)
    assert same(games.sight(), sight)
    masked = np.where(np.arange(5) == WEST, 0, -np.inf)
    assert games.step([masked, masked])[1].ships.action.tolist() == [WEST, WEST]


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"opponent": "admiral"}, ValueError, "no built-in bot `admiral`"),
        ({"opponent": "missing.onnx"}, FileNotFoundError, "missing.onnx"),
        ({"opponent": envs.Model(b"words", "junk")}, ValueError, "junk.*ONNX"),
        ({"opponent": envs.Pool([])}, ValueError, "weight above 0"),
        ({"opponent": envs.Pool(["idle", "self"], [2, -1])}, ValueError, "negative"),
        ({"opponent": ["idle"], "players": [2, 4]}, ValueError, "4 players need 3 opponents"),
        ({"opponent": halite.Game}, TypeError, "is a class"),
        ({"opponent": 3}, TypeError, "a name, a model or a function"),
        ({"size": [(32, 32), (33, 32)]}, ValueError, "cannot be shared by 2"),
        ({"size": []}, ValueError, "must be a size"),
        ({"size": 32}, TypeError, "width, height"),
        ({"players": [2, 17]}, ValueError, "from 1 to 16"),
        ({"dtype": "float64"}, ValueError, "uint8"),
    ],
)
@pytest.mark.parametrize("make", [envs.HaliteGames, envs.HaliteVectorEnv])
def test_a_wrong_option_is_refused_at_once(make, options, kind, message):
    with pytest.raises(kind, match=message):
        make(2, **options)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A policy whose arithmetic is exact, so that PyTorch and our runtime agree to the bit."""
    torch, train = pytest.importorskip("torch"), pytest.importorskip("gridwise.train")

    class Forager(torch.nn.Module):
        def forward(self, boards, ships):
            board, x, y = ships.unbind(1)
            rows = torch.cat([boards[:, :, -1:], boards, boards[:, :, :1]], 2)
            cells = torch.cat([rows[..., -1:], rows, rows[..., :1]], 3).permute(0, 2, 3, 1)
            offsets = [move.offset for move in list(halite.Move)[:5]]
            ends = [cells[board, y + 1 + down, x + 1 + east] for east, down in offsets]
            riches, cargo, home = torch.stack(ends, 1).unbind(2)
            foraging = riches * torch.tensor([4.0, 4, 4, 4, 16])
            return torch.where(cargo[:, 4:] > 0.5, home * -64, foraging)

    policy = train.Policy(Forager(), view="board", channels=["halite", "cargo", "home"], radius=1)
    model = train.export(policy, tmp_path_factory.mktemp("models") / "forager.onnx")

    def logits(boards, ships):
        return policy.module(torch.from_numpy(boards), torch.from_numpy(ships)).numpy()

    return model, logits, {"channels": policy.channels, "channels_first": True}


def states_as_bots(*bots):
    replay = halite.play(*bots, seed=7, **LONG)
    last = replay.state().players
    assert all(player.bank > 2000 for player in last) and any(it.dropoffs for it in last)
    return list(replay.states())


def test_a_policy_in_every_seat_plays_the_very_game_of_its_export(exported):
    model, logits, sight_of = exported
    games = envs.HaliteGames(1, **sight_of, **LONG)
    sight = games.reset(seed=7)
    for expected in states_as_bots(model, model)[:200]:
        assert games.game_states == (expected,)
        sight, outcome = games.step(logits(*sight.groups[0]))
    assert outcome.finished


@pytest.mark.parametrize("opponent", ["file", "bytes", "batched"])
def test_so_does_one_in_gymnasiums_form_against_itself(exported, opponent):
    model, logits, sight_of = exported
    opponent = {
        "file": model,
        "bytes": envs.Model(model.read_bytes()),
        "batched": envs.Batched(logits, **sight_of),
    }[opponent]
    posing = {"view": "board", "scripted": True, "action": "scores", "opponent": opponent}
    env = envs.HaliteEnv(**posing, **sight_of, **LONG)
    board, info = env.reset(seed=7)
    for expected in states_as_bots(model, model)[1:200]:
        assert env.game_state == expected
        y, x = np.nonzero(info["ships"].reshape(32, 32) >= 0)
        scores = np.zeros((32, 32, 5))
        scores[y, x] = logits(board[None], np.c_[0 * x, x, y])
        board, _, terminated, _, info = env.step(scores)
    assert terminated
