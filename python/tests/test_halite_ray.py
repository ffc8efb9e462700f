"""Ray probes outside addresses as it starts, so it only ever runs in namespaces of its own."""

import importlib.util
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from gridwise import halite

needs_ray = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="Ray is not installed")


def isolated():
    """The start of a command that has no network but loopback, and leaves no process behind."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])
    unshare, ip = (shutil.which(program, path=path) for program in ("unshare", "ip"))
    if not unshare or not ip:
        pytest.skip("`unshare` or iproute2's `ip` is not installed")
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    line = [unshare, *as_root, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    line += ["sh", "-c", '"$0" link set lo up && "$@"', ip]
    trial = subprocess.run([*line, "true"], capture_output=True, text=True)
    if trial.returncode != 0:
        pytest.skip(f"there is no network namespace to be had: {trial.stderr.strip()}")
    return line


@needs_ray
@pytest.mark.slow
def test_two_nodes_give_the_results_of_one_machine_though_one_is_killed(tmp_path):
    script = Path(__file__).with_name("ray_cluster.py")
    done = subprocess.run(
        [*isolated(), sys.executable, script, tmp_path],
        env=os.environ | {"RAY_USAGE_STATS_ENABLED": "0", "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=500,
    )
    assert done.returncode == 0 and "all alike" in done.stdout, done.stdout + done.stderr


def test_no_cluster_is_started_unasked(monkeypatch):
    class Unconnected:
        is_initialized = staticmethod(lambda: False)

    monkeypatch.setitem(sys.modules, "ray", Unconnected)
    with pytest.raises(RuntimeError, match=r"ray\.init"):
        halite.scores("idle", seeds=[1], ray=True)
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(ImportError, match=r"gridwise\[ray\]"):
        halite.tournament("idle", "random", ray=True)


def test_tasks_carry_all_that_their_games_need(monkeypatch, tmp_path):
    """A stand-in for Ray pickles each task, and runs it where no model's file is."""
    model = Path(__file__).with_name("kept") / "run-1/round-1/model.onnx"
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path)
    shutil.copy(model, "mine.onnx")

    def get(task):
        work, arguments = pickle.loads(task)
        with monkeypatch.context() as worker:
            worker.chdir("elsewhere")
            return work(*arguments)

    def remote(**_):
        return lambda work: SimpleNamespace(remote=lambda *given: pickle.dumps((work, given)))

    ray = SimpleNamespace(get=get, remote=remote, put=lambda it: it, cancel=id)
    ray.is_initialized, ray.cluster_resources = lambda: True, dict
    monkeypatch.setitem(sys.modules, "ray", ray)

    def results(name, **rules):
        bots, rules = ["mine.onnx", "greedy"], rules | {"turn_limit": 12}
        data = halite.make_dataset(
            name, bot=bots, teacher="captain", player=0, games=3, seed=1, size=(8, 8), **rules
        )
        rated = halite.tournament(bots, sizes=8, rounds=2, seed=1, replay_directory=name, **rules)
        replays = {it.name: halite.load(it).statistics for it in Path(name).glob("*.hlt")}
        scores = halite.scores(bots, seeds=[5, 2], size=(8, 8), **rules).tolist()
        return (data.folder / "train-00000.npz").read_bytes(), rated, replays, scores

    spread = results("spread", ray=True)
    assert spread == results("here") and len(spread[2]) == 4
