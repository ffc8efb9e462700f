"""Plays on a real Ray of two nodes, and kills one in mid-game. `test_halite_ray.py` runs it."""

import contextlib
import os
import socket
import sys
import tempfile
import threading
import time
from pathlib import Path

from gridwise import halite

if [name for _, name in socket.if_nameindex()] != ["lo"]:
    sys.exit("this may only run in a network namespace that has loopback alone")
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import ray
from ray.cluster_utils import Cluster

FOLDER = Path(sys.argv[1]).resolve()
NODE = {"num_cpus": 1, "object_store_memory": 80 << 20, "node_ip_address": "127.0.0.1"}
# A dead node refuses connections, and so is soon noticed; a busy machine is given time.
TIMING = {
    "health_check_period_ms": 500,
    "health_check_failure_threshold": 3,
    "health_check_timeout_ms": 60_000,
    "worker_register_timeout_seconds": 300,
}


def student(doomed=None):
    """A bot that plays as `greedy`, but hangs in its second game on the node with this id."""

    def student(state, me):
        if doomed and state.turn == 9 and ray.get_runtime_context().get_node_id() == doomed:
            assert Path.cwd() != FOLDER, "relative paths must mean nothing on a node"
            if (FOLDER / f"{doomed}.played").exists():
                (FOLDER / f"{doomed}.hanging").touch()
                time.sleep(600)
            (FOLDER / f"{doomed}.played").touch()
        elif doomed and state.turn == 9:
            # The other node must not finish everything before the doomed one has started.
            wait_for(FOLDER / f"{doomed}.hanging")
        return halite.ask("greedy", state, me)

    return student


def wait_for(path):
    while not path.exists():
        time.sleep(0.05)


@contextlib.contextmanager
def losing_a_node(cluster):
    """Adds a node, and kills it once the bot that this gives is hanging on it."""
    with working_in(tempfile.gettempdir()):
        node = cluster.add_node(**NODE)

    def kill():
        wait_for(FOLDER / f"{node.node_id}.hanging")
        cluster.remove_node(node, allow_graceful=False)

    killer = threading.Thread(target=kill, daemon=True)
    killer.start()
    yield student(node.node_id)
    killer.join()
    assert not node.any_processes_alive()


@contextlib.contextmanager
def working_in(folder):
    before = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def dataset(out, bot, **where):
    rules = {"size": (16, 16), "turn_limit": 30, "games": 40, "seed": 1, "validation": 0.25}
    made = halite.make_dataset(out, bot=[bot, "random"], teacher="captain", **rules, **where)
    assert [game.seed for game in made.games] == list(range(1, 41))
    return {path.name: path.read_bytes() for path in Path(out).iterdir()}


def tournament(out, bot, **where):
    files = {"results": f"{out}.jsonl", "replay_directory": out}
    rules = {"sizes": [12], "turn_limit": 30, "rounds": 12, "seed": 1}
    result = halite.tournament(bot, "random", **rules, **files, **where)
    replays = {path.name: halite.load(path).statistics for path in Path(out).iterdir()}
    assert len(result.games) == len(replays) == 24
    return result, Path(files["results"]).read_bytes(), replays


def self_play(out, **where):
    from gridwise import train

    start = Path(__file__).with_name("kept") / "run-1/round-1/model.onnx"
    rules = {"size": (16, 16), "turn_limit": 100, "games": 9, "rounds": 1, "quiet": True}
    return train.self_play(out, policy=start, **rules, **where).model.read_bytes()


def compare(cluster):
    assert self_play("self-play-ray", ray=True) == self_play("self-play-here")
    for make in (dataset, tournament):
        with losing_a_node(cluster) as bot:
            spread = make(f"{make.__name__}-ray", bot, ray=True)
        assert spread == make(f"{make.__name__}-here", student()), make.__name__

    games = {"seeds": range(9), "size": (12, 12), "turn_limit": 30}
    assert (halite.scores("greedy", **games, ray=True) == halite.scores("greedy", **games)).all()
    try:
        halite.make_dataset("failed", bot=lambda *_: 1 / 0, **games, ray=True)
    except ZeroDivisionError:
        print("all alike")


def run(logs):
    os.environ["RAY_TMPDIR"] = logs
    head = NODE | {"include_dashboard": False, "_system_config": TIMING}
    with working_in(logs):
        cluster = Cluster(initialize_head=True, head_node_args=head)
    try:
        ray.init(address=cluster.address, _node_ip_address="127.0.0.1")
        with working_in(FOLDER):
            compare(cluster)
    finally:
        ray.shutdown()
        cluster.shutdown()


# Ray's sockets need a short path.
with tempfile.TemporaryDirectory(dir="/tmp") as logs:
    try:
        run(logs)
    except Exception:
        for log in Path(logs).glob("ray/session_latest/logs/raylet.err"):
            print(log.read_text())
        raise
