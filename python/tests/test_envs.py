"""What every environment promises, single and vector."""

import copy
import multiprocessing
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402

pytestmark = pytest.mark.filterwarnings("error")

NAMES = ["Halite", "Battleship", "Maze"]

# Settings in which both kinds of ending come within a few steps.
SMALL = {
    "ship": ("Halite", {"size": (4, 4), "radius": 3, "turn_limit": 40, "reward": "cargo"}),
    "fleet": (
        "Halite",
        {"size": (8, 8), "radius": 2, "ships": 3, "economy": True, "preset": "full", "players": 4},
    ),
    "board": (
        "Halite",
        {"size": [(4, 4), (6, 2)], "players": [1, 2], "view": "board", "turn_limit": 9},
    ),
    "battleship": ("Battleship", {"size": (3, 2), "fleet": [2, 1], "odds": True}),
    "maze": ("Maze", {"source": ["....", ".#..", "...3", "...."], "size": (3, 3), "radius": 2}),
}
each_setting = pytest.mark.parametrize("setting", SMALL)


def full_name(name):
    return f"gridwise.envs:Gridwise/{name}-v0"


def single(setting, **more):
    name, options = SMALL[setting]
    return gymnasium.make(full_name(name), max_episode_steps=12, **options, **more)


def vector(setting, count=5, **more):
    name, options = SMALL[setting]
    return gymnasium.make_vec(full_name(name), count, max_episode_steps=12, **options, **more)


def play(env, steps, seed=0):
    """What random actions lead to. A single environment is reset when it ends."""
    env.action_space.seed(seed)
    results = []
    for _ in range(steps):
        results.append(env.step(env.action_space.sample()))
        if isinstance(env, gymnasium.Env) and any(results[-1][2:4]):
            results.append(env.reset())
    return results


def same(one, other):
    return data_equivalence(one, other, exact=True)


@pytest.mark.parametrize("name", NAMES)
def test_the_defaults_pass_gymnasiums_checker(name):
    check_env(gymnasium.make(full_name(name)).unwrapped)


@each_setting
def test_other_settings_pass_it_too_and_stay_in_their_spaces(setting):
    env = single(setting)
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=0)
    assert all(result[0] in env.observation_space for result in play(env, 100))
    assert len(env.unwrapped.channels) == env.observation_space.shape[-1]


@each_setting
def test_the_seed_in_the_info_brings_an_episode_back(setting):
    env = single(setting)
    env.reset()
    starts = [env.reset() for _ in range(3)]
    assert len({info["seed"] for _, info in starts}) == 3
    again = single(setting)
    assert same(again.reset(seed=starts[-1][1]["seed"]), starts[-1])
    assert same(play(again, 30), play(env, 30))


def test_copies_that_were_never_seeded_differ():
    env = single("ship")
    assert copy.deepcopy(env).reset()[1]["seed"] != env.reset()[1]["seed"]


@each_setting
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_vector_gives_what_gymnasiums_own_does_on_any_threads(setting, mode):
    def run(envs):
        results = [envs.reset(seed=7)]
        for seed in range(40):
            results += play(envs, 1, seed)
            ended = results[-1][2] | results[-1][3]
            if mode is AutoresetMode.DISABLED and ended.any():
                results.append(envs.reset(options={"reset_mask": ended}))
        return results

    theirs = vector(setting, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    expected = run(theirs)
    for ending in (2,) if setting == "board" else (2, 3):
        assert any(result[ending].any() for result in expected if len(result) == 5)
    for threads in (None, 1, 3):
        ours = vector(setting, autoreset_mode=mode, threads=threads)
        assert type(ours).__module__.startswith("gridwise")
        assert ours.observation_space == theirs.observation_space
        assert ours.action_space == theirs.action_space
        assert same(run(ours), expected)
        assert np.array_equal(ours.action_masks(), theirs.call("action_masks"))


def test_a_vector_takes_a_seed_for_each_game():
    envs = vector("ship", 3)
    assert envs.reset(seed=[5, None, 2])[1]["seed"][::2].tolist() == [5, 2]
    with pytest.raises(ValueError, match="2 seeds were given for 3"):
        envs.reset(seed=[1, 2])


def test_a_buffer_is_reused_only_on_request_and_always_overwritten():
    fresh, reusing = vector("fleet"), vector("fleet", copy=False)
    first, buffer = fresh.reset(seed=1)[0], reusing.reset(seed=1)[0]
    for seed in range(20):
        buffer[:] = np.nan
        [(expected, *_)], [(observations, *_)] = play(fresh, 1, seed), play(reusing, 1, seed)
        assert observations is buffer and not np.shares_memory(expected, first)
        assert np.array_equal(observations, expected)


def test_gymnasiums_vector_wrappers_count_episodes():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector("battleship"))
    envs.reset(seed=0)
    play(envs, 30)
    assert len(envs.return_queue) >= 10
    assert list(envs.return_queue) == [-length for length in envs.length_queue]


@each_setting
@pytest.mark.parametrize("make", [single, vector])
def test_a_copy_in_mid_episode_goes_on_alike(setting, make):
    env = make(setting)
    env.reset(seed=3)
    play(env, 15)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = play(env, 30)
    assert all(same(play(other, 30), expected) for other in copies)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_workers_go_on_where_the_parent_was(method):
    envs = [vector(setting, threads=2) for setting in SMALL]
    envs.append(gymnasium.make(full_name("Halite"), opponent="cnn"))  # A network has a thread.
    for each in envs:
        each.reset(seed=1)
        play(each, 3)
    context = multiprocessing.get_context(method)
    answers = context.Queue()
    worker = context.Process(target=play_all, args=(envs, answers), daemon=True)
    worker.start()
    assert same(answers.get(timeout=120), [play(each, 15) for each in envs])
    worker.join()


def play_all(envs, answers):
    answers.put([play(each, 15) for each in envs])


@each_setting
@pytest.mark.parametrize("make", [single, vector])
def test_a_wrong_action_raises_and_changes_nothing(setting, make):
    env, twin = make(setting).unwrapped, make(setting).unwrapped
    good = np.zeros(env.action_space.shape, int)
    with pytest.raises(ResetNeeded, match="has not begun"):
        env.step(good)
    env.reset(seed=2), twin.reset(seed=2)

    def last_is(value):
        action = good.astype(type(value))
        action.flat[-1] = value
        return action

    for action, kind, message in [
        (last_is(999), ValueError, "is 999, but must be from 0 to"),
        (last_is(-1), ValueError, "is -1, but must be from 0 to"),
        (good[..., None], ValueError, "must have the shape"),
        ([[0], [0, 0]], ValueError, "ragged"),
        (last_is(np.nan), TypeError, "integer"),
        (last_is(1.5), TypeError, "integer"),
        ("north", TypeError, "integer"),
        (None, TypeError, "NoneType"),
    ]:
        with pytest.raises(kind, match=message):
            env.step(action)
    assert same(env.step(good.astype(">u2", order="F")), twin.step(good.tolist()))


def test_the_place_of_a_wrong_action_is_named():
    envs = vector("fleet", 2)
    envs.reset(seed=0)
    with pytest.raises(ValueError, match=r"entry 3 of environment 1 is 2, but must be from 0 to 1"):
        envs.step([[0, 0, 0, 1], [5, 5, 5, 2]])


@each_setting
@pytest.mark.parametrize("dtype", ["float32", "uint8"])
@pytest.mark.parametrize("channels_first", [False, True])
def test_every_form_shows_the_same_values(setting, dtype, channels_first):
    plain, env = single(setting), single(setting, dtype=dtype, channels_first=channels_first)
    check_env(env.unwrapped, skip_render_check=True)
    space, runs = env.observation_space, []
    assert space.dtype == dtype and (dtype == "float32" or (space.high == 255).all())
    for each in plain, env:
        runs.append([each.reset(seed=1), *play(each, 60)])
    for (expected, *rest), (found, *others) in zip(*runs):
        values = env.unwrapped.decode(found)
        values = np.moveaxis(values, -3, -1) if channels_first else values
        error = np.abs(values - expected).max()
        assert found in space and same(rest, others)
        assert error == 0 if dtype == "float32" else error < 0.00501


@each_setting
@pytest.mark.parametrize("make", [single, vector])
def test_the_mask_in_the_info_is_for_sampling(setting, make):
    env, refused = make(setting), 0
    env.action_space.seed(0)
    info = env.reset(seed=0)[1]
    choices = single(setting).action_space
    choices = choices.nvec if choices.shape else [choices.n]
    for _ in range(40):
        action, allowed = (
            env.action_space.sample(mask=info["action_mask"]),
            env.unwrapped.action_masks(),
        )
        allowed, starts = np.atleast_2d(allowed), np.cumsum([0, *choices[:-1]])
        chosen = np.take_along_axis(allowed, np.reshape(action, (len(allowed), -1)) + starts, 1)
        assert action in env.action_space and chosen[allowed.any(axis=1)].all()
        refused += (~allowed).sum()
        *_, terminated, truncated, info = env.step(action)
        if make is single and (terminated or truncated):
            info = env.reset()[1]
    assert refused


@pytest.mark.parametrize("name", NAMES)
def test_a_limit_of_minus_one_is_none(name):
    options = {"turn_limit": 1100, "opponent": "idle", "radius": 0} if name == "Halite" else {}
    envs = gymnasium.make_vec(full_name(name), 1, max_episode_steps=-1, **options)
    envs.reset(seed=0)
    assert not any(envs.step([0])[3] for _ in range(1001))


@each_setting
@pytest.mark.parametrize("make", [single, vector])
def test_a_state_is_gone_back_to_here_or_elsewhere(setting, make):
    env, other = make(setting).unwrapped, make(setting).unwrapped
    with pytest.raises(ResetNeeded):
        env.get_state()
    env.reset(seed=3)
    *_, (seen, *_, info) = play(env, 5)
    state, expected = env.get_state(), play(env, 30)
    for go_back, going_on in [
        (lambda: env.set_state(state), env),
        (lambda: other.reset(options={"state": pickle.loads(pickle.dumps(state))}), other),
    ]:
        assert same(go_back(), (seen, info)) and same(play(going_on, 30), expected)
    with pytest.raises(ValueError, match="its own seed"):
        env.reset(seed=1, options={"state": state})
    with pytest.raises(TypeError, match="get_state"):
        env.set_state(None)


@each_setting
def test_one_games_state_is_given_to_many(setting):
    env, envs = single(setting).unwrapped, vector(setting)
    envs.reset(seed=0)
    *_, (before, *_) = play(envs, 2)
    seen, _ = env.set_state(envs.get_state()[-2])
    assert same(seen, before[3])
    mask = np.array([True, True, False, False, False])
    after, _ = envs.reset(options={"state": env.get_state(), "reset_mask": mask})
    assert same(after, before[[3, 3, 2, 3, 4]])
    with pytest.raises(ValueError, match="of 5 games"):
        env.set_state(envs.get_state())


@pytest.mark.parametrize(
    ("setting", "change"),
    [
        ("ship", {"ships": 2}),
        ("ship", {"size": (6, 6)}),
        ("ship", {"reward": "bank"}),
        ("board", {"view": "windows"}),
        ("battleship", {"size": (4, 2)}),
        ("maze", {"size": (5, 5)}),
    ],
)
def test_a_state_from_other_options_is_refused_and_changes_nothing(setting, change):
    name, options = SMALL[setting]
    env, other = single(setting).unwrapped, gymnasium.make(full_name(name), **options | change)
    env.reset(seed=1), other.reset(seed=2)
    twin = copy.deepcopy(env)
    with pytest.raises(ValueError, match="the state"):
        env.set_state(other.unwrapped.get_state())
    assert same(play(env, 5), play(twin, 5))


def test_a_copy_has_dice_of_its_own():
    env = single("ship").unwrapped
    env.reset(seed=1), env.action_space.seed(1)
    twin = copy.deepcopy(env)
    draws = [
        [(it.action_space.sample(), it.np_random.random()) for _ in range(9)] for it in (env, twin)
    ]
    assert draws[0] == draws[1]


def test_an_episode_that_is_over_needs_a_reset():
    envs = vector("ship", 2, autoreset_mode="Disabled")
    envs.reset(seed=0)
    with pytest.raises(ResetNeeded, match=r"environment \d is over"):
        play(envs, 13)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("Halite", {"opponent": "admiral"}, "no built-in bot `admiral`"),
        ("Halite", {"opponent": ["idle"], "players": 4}, "3 opponents"),
        ("Halite", {"ships": 0}, "ships"),
        ("Halite", {"size": (31, 32)}, "cannot be shared by 2"),
        ("Halite", {"turn_limit": 1}, "first turn"),
        ("Halite", {"reward": "glory"}, "bank, cargo, rank"),
        ("Halite", {"reward": "rank", "players": 1}, "two players"),
        ("Halite", {"channels": ["gold"]}, "no channel `gold`"),
        ("Halite", {"ships": 1024, "radius": 512}, "fewer or smaller windows"),
        ("Halite", {"num_envs": 0}, "num_envs"),
        ("Halite", {"view": "above"}, "windows"),
        ("Halite", {"action": "scores"}, "needs scripted"),
        ("Halite", {"scripted": True, "economy": True}, "economy must be False"),
        ("Halite", {"opponent": "self"}, "HaliteGames"),
        ("Maze", {"dtype": "int8"}, "uint8"),
        ("Halite", {"render_mode": "ansi"}, "rgb_array"),
        ("Battleship", {"size": (2, 2)}, "no layout"),
        ("Battleship", {"layouts": "corners"}, "uniform, edges"),
        ("Maze", {"source": "town"}, "not cubes"),
        ("Maze", {"source": ["aab", "abb", "bba"]}, "no terrain is known"),
        ("Maze", {"source": ["###", "###", "###"]}, "only walls"),
        ("Maze", {"wall": "lava"}, "lava"),
        ("Maze", {"size": (2, 2)}, "room for a start and a goal"),
    ],
)
def test_a_wrong_option_is_refused_at_once(name, options, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make_vec(full_name(name), **options)


@each_setting
def test_a_reset_refuses_an_unknown_option(setting):
    for env in single(setting), vector(setting):
        env.reset(seed=1, options={})
        with pytest.raises(ValueError, match="no option 'size'"):
            env.reset(options={"size": (8, 8)})


def test_the_frames_of_a_vector_are_of_one_size_though_its_maps_are_not():
    envs = vector("board", render_mode="rgb_array")
    assert len(np.unique(envs.reset(seed=0)[1]["size"], axis=0)) == 2
    assert len({frame.shape for frame in envs.render()}) == 1


@pytest.mark.parametrize("setting", [name for name in SMALL if name != "board"])
def test_frames_keep_their_size_and_show_the_play(setting):
    env, envs = (
        single(setting, render_mode="rgb_array"),
        vector(setting, 1, render_mode="rgb_array"),
    )
    env.reset(seed=4), envs.reset(seed=4)
    first = env.render()
    assert same(envs.render(), (first,))
    play(env, 14)
    last = env.render()
    assert (last.shape, last.dtype) == ((*first.shape[:2], 3), np.uint8)
    assert (first != last).any()


def test_a_long_reset_stops_on_ctrl_c_and_shuts_other_threads_out(interrupt):
    envs = gymnasium.make_vec(full_name("Maze"), 2000, size=(64, 64), radius=0, threads=1)
    refusals = []

    def intrude():
        with pytest.raises(RuntimeError, match="another thread") as refusal:
            envs.action_masks()
        refusals.append(refusal)

    intruder = threading.Timer(0.3, intrude)
    intruder.start()
    interrupt(lambda: envs.reset(seed=0), after=0.8)
    intruder.join()
    assert refusals
    with pytest.raises(ResetNeeded):
        envs.step(np.zeros(2000, int))


@pytest.mark.parametrize("missing", ["gymnasium", "pettingzoo"])
def test_a_missing_extra_is_named(missing):
    code = f"import sys; sys.modules[{missing!r}] = None\n"
    code += "import gridwise.envs; gridwise.envs.halite_parallel_env()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert f'needs {missing}: pip install "gridwise[rl]"' in done.stderr
