"""The environments under Stable-Baselines3 and SuperSuit, with no glue."""

import numpy as np
import pytest

envs = pytest.importorskip("gridwise.envs")
sb3 = pytest.importorskip("stable_baselines3")

from gymnasium.utils.env_checker import data_equivalence  # noqa: E402
from stable_baselines3.common.env_checker import check_env  # noqa: E402
from stable_baselines3.common.env_util import make_vec_env  # noqa: E402
from stable_baselines3.common.evaluation import evaluate_policy  # noqa: E402

BRIEF = {"n_steps": 8, "batch_size": 16, "n_epochs": 1, "seed": 0, "device": "cpu"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Halite", {"radius": 18, "turn_limit": 6}),
        ("Halite", {"radius": 18, "turn_limit": 6, "channels_first": True, "preset": "full"}),
        ("Maze", {"radius": 18, "max_episode_steps": 5}),
    ],
)
def test_the_cnn_policy_learns_from_bytes(name, options):
    vector = envs.make_sb3_vec(f"Gridwise/{name}-v0", 2, dtype="uint8", **options)
    model = sb3.PPO("CnnPolicy", vector, **BRIEF).learn(16)
    lengths = [episode["l"] for episode in model.ep_info_buffer]
    lengths += evaluate_policy(model, model.env, 2, return_episode_rewards=True)[1]
    assert len(lengths) >= 4 and max(lengths) == 5
    if name == "Halite":
        check_env(envs.HaliteEnv(dtype="uint8", **options))


@pytest.mark.parametrize(
    "options", [{"view": "board"}, {"view": "board", "scripted": True, "action": "scores"}]
)
def test_it_learns_on_the_whole_board(options):
    vector = envs.make_sb3_vec("Gridwise/Halite-v0", 2, size=(4, 4), turn_limit=6, **options)
    assert sb3.PPO("MlpPolicy", vector, **BRIEF).learn(16).ep_info_buffer


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Halite", {"size": (4, 4), "radius": 1, "ships": 2, "turn_limit": 9}),
        ("Battleship", {"size": (3, 2), "fleet": [2], "max_episode_steps": 6}),
    ],
)
def test_the_native_vector_gives_what_its_own_does(name, options):
    def run(vector):
        vector.seed(5), vector.action_space.seed(0)
        results = [vector.reset(), list(vector.reset_infos)]
        for _ in range(30):
            actions = np.array([vector.action_space.sample() for _ in range(3)])
            results += [vector.step(actions), list(vector.reset_infos)]
            results.append(vector.env_method("action_masks", indices=[2, 0]))
        for _, _, _, infos in results[2::3]:
            for info in infos:
                info.get("episode", {}).pop("t", None)
        return results

    name = f"gridwise.envs:Gridwise/{name}-v0"
    ours, theirs = envs.make_sb3_vec(name, 3, **options), make_vec_env(name, 3, env_kwargs=options)
    assert data_equivalence(run(ours), run(theirs), exact=True)


def test_maskable_ppo_finds_the_masks():
    contrib = pytest.importorskip("sb3_contrib")
    vector = envs.make_sb3_vec("Gridwise/Battleship-v0", 2, size=(3, 2), fleet=[2, 1])
    model = contrib.MaskablePPO("MlpPolicy", vector, **BRIEF).learn(64)
    assert max(episode["l"] for episode in model.ep_info_buffer) <= 6


@pytest.mark.parametrize("way", ["keep_agents", "black_death"])
def test_supersuit_trains_on_when_an_agent_leaves_early(way):
    supersuit = pytest.importorskip("supersuit")
    rules = {"players": 4, "size": (4, 4), "radius": 1, "turn_limit": 12}
    rules["constants"] = {"MOVE_COST_RATIO": 9999}
    env = envs.halite_parallel_env(keep_agents=way == "keep_agents", **rules)
    env = supersuit.black_death_v3(env) if way == "black_death" else env
    vector = supersuit.pettingzoo_env_to_vec_env_v1(env)
    vector = supersuit.concat_vec_envs_v1(vector, 2, base_class="stable_baselines3")
    # SuperSuit's vector cannot be given a seed, but among this many games early wrecks are certain.
    steps = []

    def note(variables, _):
        infos = variables["infos"]
        left = [not info or info["rank"] > 0 for info in infos]
        steps.append((any(left) and not variables["dones"].any(), variables["dones"].any()))
        return True

    settings = BRIEF | {"seed": None, "n_steps": 300, "batch_size": 2400}
    sb3.PPO("MlpPolicy", vector, **settings).learn(2400, callback=note)
    early, ended = np.sum(steps, axis=0)
    assert early > 0 and ended >= 20
