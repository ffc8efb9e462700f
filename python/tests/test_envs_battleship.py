"""The Battleship environment against a list of every layout."""

import itertools

import numpy as np
import pytest

envs = pytest.importorskip("gridwise.envs")

WIDTH, HEIGHT, FLEET = 5, 4, [3, 2, 2]


def places(length):
    cells = np.arange(WIDTH * HEIGHT).reshape(HEIGHT, WIDTH)
    lines = [*cells.tolist(), *cells.T.tolist()]
    return [set(line[at : at + length]) for line in lines for at in range(len(line) - length + 1)]


def answer(layout, fired, square):
    """Whether a shot hits, and the length of the ship that it sinks, or 0."""
    ship = next((ship for ship in layout if square in ship), None)
    return ship is not None, len(ship) if ship and ship <= fired else 0


@pytest.mark.parametrize("seed", range(4))
def test_the_channels_and_masks_follow_the_layouts_that_still_fit(seed):
    env = envs.BattleshipEnv(size=(WIDTH, HEIGHT), fleet=FLEET, odds=True, reward="hits")
    assert env.channels == ("unknown", "miss", "hit", "sunk", "afloat-3", "afloat-2", "odds")
    layouts = itertools.product(*map(places, FLEET))
    layouts = [layout for layout in layouts if len(set().union(*layout)) == sum(FLEET)]
    board, info = env.reset(seed=seed)
    fired, struck, terminated = set(), set(), False
    for square in np.random.default_rng(seed).permutation(WIDTH * HEIGHT).tolist():
        unknown, miss, hit, sunk, *_, odds = board.reshape(WIDTH * HEIGHT, -1).T
        legal = [other not in fired for other in range(WIDTH * HEIGHT)]
        assert (
            unknown.tolist() == info["action_mask"].tolist() == env.action_masks().tolist() == legal
        )
        assert set(np.flatnonzero(miss)) == fired - struck
        assert set(np.flatnonzero(hit + sunk)) == struck
        covered = [cell for layout in layouts for ship in layout for cell in ship]
        chances = np.bincount(covered, minlength=WIDTH * HEIGHT) / len(layouts)
        np.testing.assert_allclose(odds, chances * legal, rtol=1e-6)
        assert terminated == (len(struck) == sum(FLEET))
        if terminated:
            break

        afloat = board[0, 0, 4:6]
        board, reward, terminated, truncated, info = env.step(square)
        fired.add(square)
        struck |= {square} if reward else set()
        told = reward == 1, int((board[0, 0, 4:6] < afloat) @ [3, 2])
        layouts = [layout for layout in layouts if answer(layout, fired, square) == told]
        assert (info["shots"], info["hits"], truncated) == (len(fired), len(struck), False)
    assert terminated and not board[..., 4:].any()


@pytest.mark.parametrize("reward", ["shots", "hits"])
def test_a_second_shot_at_a_square_is_wasted(reward):
    env = envs.BattleshipEnv(reward=reward)
    env.reset(seed=0)
    before, *_ = env.step(17)
    after, paid, terminated, _, info = env.step(17)
    assert np.array_equal(before, after) and not after[1, 7, 0]
    assert (paid, terminated, info["shots"]) == (-1, False, 2)


def test_sampling_with_the_mask_ends_within_the_board():
    env = envs.BattleshipEnv(rules="russian", layouts="edges")
    env.action_space.seed(0)
    (_, info), total, terminated = env.reset(seed=0), 0, False
    while not terminated:
        _, reward, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    assert -total == info["shots"] <= 100 and info["hits"] == 20
