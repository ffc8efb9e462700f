"""The maze against a plain Dijkstra over what its window shows."""

import heapq
import pickle

import numpy as np
import pytest

from gridwise.wfc import Source

envs = pytest.importorskip("gridwise.envs")

SQUARE = [(0, -1), (1, 0), (0, 1), (-1, 0)]
AXIAL = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
SAMPLE = ["..#...", ".3#.#.", ".3..#.", "..###.", "5.....", "5..#.."]


def dijkstra(window, moves, dearest):
    """The least cost from the middle to each cell, with the actions that achieve it."""
    middle = len(window) // 2
    best, queue = {}, [(0, (middle, middle), [])]
    while queue:
        cost, (x, y), actions = heapq.heappop(queue)
        if (x, y) in best:
            continue
        best[x, y] = cost, actions
        for action, (dx, dy) in enumerate(moves):
            if window[y, x, 1 + action]:
                price = round(window[y + dy, x + dx, 0] * dearest)
                heapq.heappush(queue, (cost + price, (x + dx, y + dy), [*actions, action]))
    return best


@pytest.mark.parametrize(
    ("options", "moves", "dearest"),
    [
        ({"source": "dungeon"}, SQUARE, 1),
        ({"source": "crypt"}, SQUARE, 1),
        ({"source": "coast"}, SQUARE, 6),
        ({"source": "realm", "cost": {"plain": 20}}, AXIAL, 20),
        ({"source": SAMPLE}, SQUARE, 5),
        ({"source": SAMPLE, "wall": "5", "cost": {"3": 7}}, SQUARE, 7),
    ],
)
def test_levels_are_fresh_and_connected_and_their_optimal_cost_is_right(options, moves, dearest):
    env, levels = envs.MazeEnv(**options, size=(14, 12), radius=26), set()
    for seed in range(6):
        window, info = env.reset(seed=seed)
        levels.add(window.tobytes())
        best = dijkstra(window, moves, dearest)
        assert len(best) == np.count_nonzero(window[..., 0])
        [(y, x)] = np.argwhere(window[..., env.channels.index("goal")])
        optimal, actions = best[x, y]
        assert info["optimal_cost"] == optimal > 0
        assert np.sign(window[0, 0, -2:]).tolist() == np.sign([x - 26, y - 26]).tolist()

        total = 0
        for left, action in enumerate(actions, 1 - len(actions)):
            _, reward, terminated, truncated, info = env.step(action)
            total += reward
            assert (terminated, truncated) == (left == 0, False)
            assert (info["cost"], info["remaining_cost"]) == (-total, optimal + total)
        assert total == -optimal and np.array_equal(info["position"], info["goal"])
    assert len(levels) == 6


def test_the_window_moves_with_the_agent_and_a_blocked_step_stays():
    whole, env = envs.MazeEnv(radius=40), envs.MazeEnv(radius=3)
    level, info = whole.reset(seed=1)
    start, blocked = info["position"], 0
    window, info = env.reset(seed=1)
    for action in np.random.default_rng(0).integers(4, size=60):
        assert env.action_masks().tolist() == window[3, 3, 1:5].tolist()
        is_open = env.action_masks()[action]
        expected = info["position"] + np.multiply(SQUARE[action], is_open)
        window, reward, terminated, _, info = env.step(action)
        assert np.array_equal(info["position"], expected) and reward == -1
        x, y = expected - start + 40
        assert np.array_equal(window[..., :6], level[y - 3 : y + 4, x - 3 : x + 4, :6])
        assert np.array_equal(window[0, 0, 6:] * 16, info["goal"] - expected)
        blocked += not is_open
        if terminated:
            break
    assert 0 < blocked < 60


def test_the_reward_for_the_goal_comes_at_the_goal_alone():
    env = envs.MazeEnv(source=Source([".."], pattern=1), size=(3, 1), reward="goal")
    _, info = env.reset(seed=0)
    way = (info["goal"] - info["position"])[0]
    actions = [0] + [1 if way > 0 else 3] * abs(way)
    assert [env.step(action)[1] for action in actions] == [0] * abs(way) + [1]


RULES = """
format = 1
[[tile]]
name = "lawn"
sockets = "any"
cost = 2
[[tile]]
name = "hedge"
sockets = "any"
wall = true
"""


@pytest.mark.parametrize(("name", "text"), [("own.txt", "\n".join(SAMPLE)), ("own.toml", RULES)])
def test_a_file_is_a_source(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    env = envs.MazeEnv(source=tmp_path / name, size=(8, 8), radius=8)
    window, info = env.reset(seed=0)
    dearest = 2 if text is RULES else 5
    assert info["optimal_cost"] in [cost for cost, _ in dijkstra(window, SQUARE, dearest).values()]
    assert np.array_equal(pickle.loads(pickle.dumps(env)).step(1)[0], env.step(1)[0])
