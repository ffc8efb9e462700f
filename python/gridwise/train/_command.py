"""What the commands do: turn flags into a call, and its result into output."""

import dataclasses
import json
import runpy
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gridwise import halite, train
from gridwise._errors import GridwiseError, InputError
from gridwise._options import integer
from gridwise.halite import _ray
from gridwise.train._arguments import NETWORK_FLAGS, parser
from gridwise.train._policy import seeded
from gridwise.train._rounds import FIRST_CURVE_SEED

Flags = dict[str, Any]
Answer = tuple[dict[str, Any], str]
"""The same for programs and for people."""


def main(arguments: Sequence[str]) -> int:
    """Run a command, and return the exit code."""
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments = ["from-nothing", *arguments]
    flags = vars(parser().parse_args(arguments))
    command, as_json = _COMMANDS[flags.pop("command")], flags.pop("json", False)
    try:
        facts, text = command(flags)
    except (GridwiseError, OSError, FloatingPointError, ImportError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("stopped: the same command carries on from the last checkpoint", file=sys.stderr)
        return 130
    print(json.dumps(facts) if as_json else text)
    return 0


def _from_nothing(flags: Flags) -> Answer:
    policy = _policy(flags, "window", preset="basic")
    return _trained(train.from_nothing(policy=policy, **flags), flags["out"])


def _imitate(flags: Flags) -> Answer:
    policy = _policy(flags, "board", preset="full")
    return _trained(train.imitate(policy=policy, **flags), flags["out"])


def _self_play(flags: Flags) -> Answer:
    network = flags.get("network", "cnn")
    # A model is passed on by its name, which the run's settings then hold.
    is_model = _is_trained(network) and not flags.keys() & {"preset", "channels", "radius"}
    policy = flags.pop("network", network) if is_model else _policy(flags, "cnn", preset="full")
    if "ray" in flags:
        _ray.library().init(address=flags["ray"])
        flags["ray"] = True
    return _trained(train.self_play(policy=policy, **flags), flags["out"])


def _trained(run: train.Run, folder: str) -> Answer:
    facts = {"model": str(run.model)} | dataclasses.asdict(run.history)
    return facts, f"wrote {run.model} and {Path(folder, 'curves.png')}"


def _fit(flags: Flags) -> Answer:
    policy = _policy(flags, "window", channels=halite.Dataset(flags["data"][0]).channels)
    games = _take(flags, "games", "size", "turn_limit")
    if games and "games" not in games:
        raise InputError("--size and --turn-limit are for the games that --games asks for")

    def judge(policy: train.Policy) -> float:
        with tempfile.TemporaryDirectory() as folder:
            model = train.export(policy, Path(folder, "model.onnx"))
            return train.score(model, seed=FIRST_CURVE_SEED, **games).mean

    history = train.fit(policy, judge=judge if games else None, **flags)
    last, folder = history.measurements[-1], Path(flags["out"])
    figures = {
        "loss": last.loss,
        "held-out loss": last.validation_loss,
        "accuracy": last.accuracy.get("all"),
        "score": last.score,
    }
    text = ", ".join(f"{name} {value:,.3f}" for name, value in figures.items() if value is not None)
    wrote = f"wrote {folder / 'checkpoint.pt'} and {folder / 'curves.png'}"
    return dataclasses.asdict(history), f"{text}\n{wrote}"


def _export(flags: Flags) -> Answer:
    if "run" not in flags:
        policy = _policy(
            flags, "window", preset="full" if flags.get("network") == "board" else None
        )
    elif ":" in flags.get("network", ""):
        module = _policy(flags, "window").module
        policy = train.load(flags.pop("run"), module)
    elif _take(flags, *NETWORK_FLAGS):
        raise InputError("a checkpoint names its network and channels: leave out those flags")
    else:
        policy = train.load(flags.pop("run"))
    model = train.export(policy, **flags)
    return {"model": str(model), "bytes": model.stat().st_size}, f"wrote {model}"


def _score(flags: Flags) -> Answer:
    scores = {bot: train.score(bot, **flags) for bot in flags.pop("bots")}
    width = max(len(bot) for bot in (*scores, "bot"))
    rows = []
    for bot, it in scores.items():
        error = "-" if it.standard_error is None else f"{it.standard_error:,.0f}"
        rows.append(f"{bot:{width}}  {it.mean:9,.0f}  {error:>7}  {it.wins:5}  {it.games:5}")
    facts = [{"bot": bot} | dataclasses.asdict(it) for bot, it in scores.items()]
    head = f"{'bot':{width}}  {'mean':>9}  {'error':>7}  {'wins':>5}  games"
    return {"scores": facts}, "\n".join([head, *rows])


def _plot(flags: Flags) -> Answer:
    train.History.load(flags["run"]).save(flags["out"])
    return {"file": flags["out"]}, f"wrote {flags['out']}"


def _policy(flags: Flags, network: str, **default_channels: Any) -> train.Policy:
    """The policy that the network's flags describe. They are taken out of `flags`."""
    view, seed = _take(flags, *NETWORK_FLAGS), integer(flags.get("seed", 0), "seed")
    network = view.pop("network", network)
    if network not in ("window", "board"):
        if not (network == "fleet" or _is_trained(network) or ":" in network):
            raise InputError(
                "--network must be window, board or fleet, FILE.py:FUNCTION, cnn, a model or a "
                f"run's folder, not {network!r}"
            )
        if view:
            raise InputError(f"{network} has its own channels and radius: leave out those flags")
        if network == "fleet":
            return train.Policy.fleet(seed=seed)
        return (
            train.load(network)
            if _is_trained(network)
            else seeded(seed, lambda: _own_policy(network))
        )
    if not view.keys() & {"preset", "channels"}:
        view |= default_channels
    if network == "window":
        return train.Policy.window(seed=seed, **view)
    if "radius" in view:
        raise InputError("--radius is for windows, and the board network has none")
    return train.Policy.board(seed=seed, **view)


def _is_trained(network: str) -> bool:
    is_run = Path(network).is_dir() and network not in ("window", "board", "fleet")
    return network == "cnn" or network.lower().endswith(".onnx") or is_run


def _own_policy(network: str) -> train.Policy:
    file, _, name = network.rpartition(":")
    make = runpy.run_path(file).get(name)
    if not callable(make):
        raise InputError(f"{file} has no function {name!r}")
    if not isinstance(policy := make(), train.Policy):
        raise InputError(f"{network} must return a Policy, not {type(policy).__name__}")
    return policy


def _take(flags: Flags, *names: str) -> Flags:
    return {name: flags.pop(name) for name in names if name in flags}


_COMMANDS: dict[str, Callable[[Flags], Answer]] = {
    "from-nothing": _from_nothing,
    "imitate": _imitate,
    "self-play": _self_play,
    "fit": _fit,
    "export": _export,
    "score": _score,
    "plot": _plot,
}
