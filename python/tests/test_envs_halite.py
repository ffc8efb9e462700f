"""The Halite environments beside a game that is stepped by hand, with windows from NumPy."""

import copy
import pickle

import numpy as np
import pytest

from gridwise import halite

envs = pytest.importorskip("gridwise.envs")
checkers = pytest.importorskip("pettingzoo.test")

from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.utils.env_checker import data_equivalence  # noqa: E402
from pettingzoo.utils import parallel_to_aec  # noqa: E402

pytestmark = pytest.mark.filterwarnings("error")

NORTH, EAST, SOUTH, WEST, STAY, BUILD = range(6)


def rolled_windows(state, player, ids, radius):
    """The `basic` window of each slot, from a board that is rolled and repeated."""

    def side(owners):
        return np.select([owners == player, owners >= 0], [1, -1])

    def rounded(amounts):
        return np.array([[round(amount / 1000, 2) for amount in row] for row in amounts.tolist()])

    planes = (
        rounded(state.halite),
        side(state.owners) * rounded(state.cargo),
        side(state.structures),
    )
    board, length = np.stack(planes, axis=-1), 2 * radius + 1
    windows = np.zeros((len(ids), length, length, 3), np.float32)
    for ship in state.players[player].ships:
        x, y = ship.position
        rolled = np.roll(board, (radius - y, radius - x), axis=(0, 1))
        repeats = length // min(state.size) + 1
        windows[ids.index(ship.id)] = np.tile(rolled, (repeats, repeats, 1))[:length, :length]
    return windows


def automatic_orders(state, player, ids, actions):
    """The moves, and a ship if there is room, money and time for one."""
    own = state.players[player]
    moves = {ship.id: actions[ids.index(ship.id)] if ship.can_move else STAY for ship in own.ships}
    ends = [state.destination(ship.position, moves[ship.id]) for ship in own.ships]
    fits = -1 in ids and own.bank >= 1000 and own.shipyard not in ends
    return halite.Orders(moves, spawn=fits and state.turn <= state.turns_left)


def limited(bot, state, player, ships):
    orders = halite.ask(bot, state, player)
    has_room = bot == "captain" or len(state.players[player].ships) < ships
    return halite.Orders(orders.moves, orders.spawn and has_room)


@pytest.mark.parametrize(
    ("ships", "opponent", "size", "radius"),
    [
        (1, ["greedy"], (32, 32), 16),
        (1, ["captain", "random", "idle"], (8, 6), 9),
        (6, ["random"], (12, 10), 2),
        (6, ["greedy"], (12, 10), 7),
    ],
)
def test_it_is_the_contests_game_seen_through_windows(ships, opponent, size, radius):
    rules = {"players": len(opponent) + 1, "size": size, "turn_limit": 50}
    env = envs.HaliteEnv(ships=ships, opponent=opponent, radius=radius, **rules)
    game, rng = halite.Game(seed=5, **rules), np.random.default_rng(0)

    def play(orders):
        bots = enumerate(opponent, 1)
        return game.step(orders, *(limited(bot, game.state, seat, ships) for seat, bot in bots))

    state, (windows, info) = play(halite.Orders(spawn=True)), env.reset(seed=5)
    terminated, most = False, 0
    while not terminated:
        ids = info["ships"].tolist()
        expected = rolled_windows(state, 0, ids, radius)
        assert np.array_equal(windows, expected if ships > 1 else expected[0])
        actions = rng.choice(5, ships, p=[0.15] * 4 + [0.4])
        bank, state = info["bank"], play(automatic_orders(state, 0, ids, actions.tolist()))
        windows, reward, terminated, truncated, info = env.step(actions.squeeze())
        own = state.players[0]
        assert (info["turn"], info["bank"]) == (state.turn, own.bank)
        assert info["cargo"] == sum(ship.cargo for ship in own.ships)
        assert all(info["ships"][ids.index(it.id)] == it.id for it in own.ships if it.id in ids)
        assert reward == (own.bank - bank) / 1000
        assert (terminated, truncated) == (game.is_over or not own.ships, False)
        most = max(most, len(own.ships))
    assert state.turn > 10 and most >= min(ships, 3)


def test_with_the_economy_the_agent_spends_and_what_it_cannot_pay_is_not_done():
    env = envs.HaliteEnv(ships=2, economy=True, opponent="idle", radius=1)
    assert env.action_space.nvec.tolist() == [6, 6, 2]
    env.reset(seed=1)
    assert np.flatnonzero(env.action_masks()).tolist() == [0, 1, 2, 3, 4, 6 + STAY, 12, 13]
    *_, info = env.step([BUILD, BUILD, 0])
    assert (info["bank"], info["ships"].tolist()) == (4000, [0, -1])
    env.step([EAST, STAY, 0])
    twin = copy.deepcopy(env)

    *_, info = env.step([BUILD, STAY, 1])
    assert (info["bank"], info["ships"].tolist()) == (3000, [0, 1])
    *_, info = env.step([STAY, WEST, 1])
    assert info["bank"] == 3000 and not env.action_masks()[-1]

    windows, reward, terminated, _, info = twin.step([BUILD, STAY, 0])
    assert -4 < reward < -3 and terminated and info["rank"] == 2 and not windows.any()


def test_cargo_counts_at_once_and_is_taken_back_at_the_end():
    def rewards(kind):
        env = envs.HaliteEnv(players=1, turn_limit=9, reward=kind)
        env.reset(seed=1)
        return [env.step(action)[1] for action in [EAST, STAY, STAY, WEST, WEST, STAY, STAY, STAY]]

    bank, cargo = rewards("bank"), rewards("cargo")
    assert np.flatnonzero(bank).tolist() == [3] and cargo[1] > 0 > cargo[-1]
    assert sum(cargo) == pytest.approx(sum(bank))


@pytest.mark.parametrize("opponent", ["greedy", "captain"])
def test_the_rank_is_paid_at_the_end(opponent):
    env = envs.HaliteEnv(opponent=opponent, reward="rank", turn_limit=200, radius=0)
    env.reset(seed=2)
    assert [env.step(STAY)[1:3] for _ in range(199)] == [(0, False)] * 198 + [(-1, True)]


@pytest.mark.parametrize("channels_first", [False, True])
@pytest.mark.parametrize(
    ("ships", "size", "radius", "preset"),
    [(1, (32, 32), 16, "basic"), (1, (6, 4), 7, "full"), (12, (16, 16), 6, "basic")],
)
def test_bytes_follow_the_game_through_wrecks_and_resets(
    ships, size, radius, preset, channels_first
):
    options = {"ships": ships, "size": size, "radius": radius, "preset": preset, "turn_limit": 60}
    options |= {"opponent": "captain", "constants": {"INITIAL_ENERGY": 20_000, "DROPOFF_COST": 500}}
    plain = envs.HaliteVectorEnv(3, **options)
    packed = envs.HaliteVectorEnv(3, dtype="uint8", channels_first=channels_first, **options)
    zero = np.array([128 * (name in ("ships", "structures", "owners")) for name in plain.channels])
    plain.reset(seed=0), packed.reset(seed=0), plain.action_space.seed(0)
    for _ in range(130):
        actions = plain.action_space.sample()
        values, found = plain.step(actions)[0], packed.step(actions)[0]
        found = np.moveaxis(found, -3, -1) if channels_first else found
        assert np.abs(found - (100 * values + zero).clip(0, 255)).max() < 0.501


@pytest.mark.parametrize("scripted", [False, True])
def test_the_board_has_a_move_and_a_reward_for_each_ship(scripted):
    rules = {"size": [(12, 6), (8, 8)], "turn_limit": 40, "constants": {"INITIAL_ENERGY": 9000}}
    env = envs.HaliteEnv(view="board", scripted=scripted, opponent="idle", ships=7, **rules)
    rng, sizes, lost = np.random.default_rng(0), set(), 0
    assert env.observation_space.shape[:2] == (8, 12) and env.action_space.shape == (96,)
    for seed in range(4):
        (board, info), terminated = env.reset(seed=seed), False
        sizes.add(size := tuple(info["size"]))
        earned, banked = 0, 0
        while not terminated:
            state = env.game_state
            expected = state.observe(0, preset="full", board=True)
            padding = (0, 8 - size[1]), (0, 12 - size[0]), (0, 0)
            assert np.array_equal(board, np.pad(expected, padding))
            cells = {
                y * 12 + x: ship for ship in state.players[0].ships for x, y in [ship.position]
            }
            assert info["ships"].tolist() == [cells[n].id if n in cells else -1 for n in range(96)]
            actions, bank, known = rng.integers(5, size=96), info["bank"], state.ships
            board, _, terminated, _, info = env.step(actions)
            made, afloat = info["ship_actions"], {ship.id: ship for ship in env.game_state.ships}
            assert np.flatnonzero(made >= 0).tolist() == sorted(cells)
            assert not info["ship_rewards"][made < 0].any()
            for cell, ship in cells.items():
                assert scripted or made[cell] == (actions[cell] if ship.can_move else STAY)
                end = state.destination(ship.position, made[cell])
                assert ship.id not in afloat or afloat[ship.id].position == end
                lost += ship.id not in afloat and state.turns_left > 15
            earned += info["ship_rewards"].sum()
            newest = max(afloat, default=0) > max(ship.id for ship in known)
            banked += info["bank"] - bank + 1000 * newest
        assert not scripted or earned == pytest.approx(banked / 1000)
    assert len(sizes) == 2 and (lost == 0) == scripted


def test_an_episode_starts_from_any_position_that_fits():
    replay = halite.play("greedy", "greedy", seed=1, size=(16, 16), turn_limit=60)
    state, rules = replay.state(30), {"size": (16, 16), "turn_limit": 60}
    env = envs.HaliteEnv(ships=8, opponent="greedy", **rules)
    windows, info = env.reset(options={"state": state})
    ids = [ship.id for ship in state.players[0].ships]
    assert env.game_state == state and info["ships"].tolist() == [*ids, *[-1] * 8][:8]
    assert np.array_equal(windows[: len(ids)], state.observe(0))
    assert env.step([STAY] * 8)[4]["turn"] == 31
    for options, start, message in [
        (rules, state, f"an agent with {len(ids)} ships"),
        ({"ships": 8}, state, "a size of 16x16"),
        ({"view": "board", "size": (16, 16), "turn_limit": 9}, state, "more `turns-left`"),
        ({"view": "board", **rules}, replay.state(), "the game is over"),
    ]:
        with pytest.raises(ValueError, match=message):
            envs.HaliteEnv(**options).reset(options={"state": start})
    with pytest.raises(ValueError, match="not a game of Halite"):
        envs.MazeEnv().reset(options={"state": state})


def test_new_opponents_come_with_the_next_episode_and_outlive_a_pickle():
    env = envs.HaliteEnv(opponent="greedy", players=4)
    env.reset(seed=0)
    env.set_opponent(["idle", "cnn", envs.Pool(["random"])])
    for each in env, pickle.loads(pickle.dumps(env)):
        assert each.opponents == ("greedy",) * 3
        each.reset()
        assert each.opponents == ("idle", "cnn", "random")


@pytest.mark.parametrize("form", [{}, {"dtype": "uint8", "channels_first": True}])
def test_the_parallel_state_is_the_board_from_each_side(form):
    env = envs.halite_parallel_env(players=4, size=(12, 8), radius=1, **form)
    env.reset(seed=1)
    env.step(dict.fromkeys(env.agents, EAST))
    boards = [env.game_state.observe(seat, preset="full", board=True) for seat in range(4)]
    values = env.decode(env.state())
    assert env.state() in env.state_space
    assert np.allclose(np.moveaxis(values, 1, -1) if form else values, boards, atol=0.00501)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 4, "ships": 3, "economy": True, "radius": 2},
        {"players": 4, "size": (4, 4), "radius": 1, "keep_agents": True},
        {"view": "board", "scripted": True, "action": "scores", "size": (8, 8), "turn_limit": 30},
    ],
)
def test_pettingzoos_checkers_pass(options):
    checkers.parallel_api_test(envs.halite_parallel_env(**options))
    checkers.parallel_seed_test(lambda: envs.halite_parallel_env(**options), 50)


def test_the_checkers_of_the_turn_based_form_pass_too():
    checkers.api_test(parallel_to_aec(envs.halite_parallel_env()), 50)
    checkers.render_test(lambda **options: parallel_to_aec(envs.halite_parallel_env(**options)))


@pytest.mark.parametrize("players", [2, 4])
def test_each_agent_sees_the_game_from_its_own_side(players):
    rules = {"players": players, "size": (16, 16), "turn_limit": 20}
    env = envs.halite_parallel_env(ships=2, preset="basic", radius=8, **rules)
    game, rng = halite.Game(seed=3, **rules), np.random.default_rng(1)
    state, (windows, infos) = game.step(*[halite.Orders(spawn=True)] * players), env.reset(seed=3)
    while env.agents:
        actions, orders = {}, [halite.Orders()] * players
        for agent in env.agents:
            seat, ids = env.possible_agents.index(agent), infos[agent]["ships"].tolist()
            assert np.array_equal(windows[agent], rolled_windows(state, seat, ids, 8))
            actions[agent] = rng.integers(5, size=2).tolist()
            orders[seat] = automatic_orders(state, seat, ids, actions[agent])
        state, (windows, _, terminations, truncations, infos) = (
            game.step(*orders),
            env.step(actions),
        )
    assert game.is_over and all(terminations.values()) and not any(truncations.values())
    # Those that stayed in come first, in the contest's order.
    afloat = [seat for seat, player in enumerate(state.players) if player.ships]
    afloat.sort(key=game.ranks.__getitem__)
    assert [infos[f"player_{seat}"]["rank"] - 1 for seat in afloat] == list(range(len(afloat)))


def test_agents_whose_ships_sink_leave_and_rank_last():
    env = envs.halite_parallel_env(
        players=4,
        size=(10, 8),
        reward="rank",
        max_episode_steps=7,
        constants={"MOVE_COST_RATIO": 9999, "INSPIRATION_ENABLED": False},
    )
    env.reset(seed=0)
    # The shipyards are at 2,2 and 7,2, so these two meet at 5,2.
    for move in STAY, WEST:
        env.step(dict.fromkeys(env.agents, STAY) | {"player_0": EAST, "player_1": move})
    actions = dict.fromkeys(env.agents, STAY) | {"player_0": EAST, "player_1": WEST}
    _, rewards, terminations, _, _ = env.step(actions)
    assert list(terminations.values()) == [True, True, False, False]
    assert sorted(rewards.values()) == pytest.approx([-1, -1 / 3, 0, 0])
    assert env.agents == ["player_2", "player_3"]

    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
    copies[-1].reset()
    assert list(copies[-1].set_state(env.get_state())[0]) == env.agents
    ends = [[each.step(actions) for _ in range(4)][-1] for each in copies]
    assert ends[0][3] == {"player_2": True, "player_3": True} and not env.agents
    assert data_equivalence(ends[1:], [ends[0]] * 3, exact=True)
    assert env.step({}) == ({},) * 5
    with pytest.raises(ResetNeeded):
        env.step(actions)


def test_wrong_actions_of_agents_raise_and_change_nothing():
    env = envs.halite_parallel_env()
    env.reset(seed=0)
    for actions, kind, message in [
        ({"player_0": 0}, ValueError, "no action for player_1"),
        ({"player_0": 0, "player_1": 5}, ValueError, "player 1 is 5"),
        ({"player_0": 0, "player_1": np.nan}, TypeError, "player_1 must be an integer"),
        ({"player_0": 0, "player_1": 0, "player_2": 0}, ValueError, "no agent 'player_2'"),
        ([0, 0], TypeError, "dict"),
    ]:
        with pytest.raises(kind, match=message):
            env.step(actions)
    assert env.step({"player_0": 0, "player_1": 0})[4]["player_0"]["turn"] == 3


def test_the_parallel_form_refuses_an_unknown_option():
    with pytest.raises(ValueError, match="no option 'size'"):
        envs.halite_parallel_env().reset(options={"size": (8, 8)})
