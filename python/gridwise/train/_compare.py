"""An exported model, run by Gridwise's own runtime beside the module that it came from."""

import functools
import math

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx.reference import ReferenceEvaluator
from torch import nn

from gridwise import halite
from gridwise._errors import InputError
from gridwise._native import halite as _native
from gridwise.train._adapters import adapted
from gridwise.train._policy import Policy, evaluating

Values = NDArray[np.float32]

# Differences, as shares of the largest value. Rounding alone seldom passes the first, which starts
# the search for an operator at fault. It never comes near the second.
_SUSPECT = 5e-6
_WRONG = 1e-3
# A logit from here down rules its move out.
_RULED_OUT = -1e6


def check(model: onnx.ModelProto, module: nn.Module, policy: Policy) -> None:
    """Refuse a model that Gridwise cannot run, or that gives other logits than `module` does.

    Both take the policy's observations as Gridwise makes them.
    """
    try:
        network = _native.Network(model.SerializeToString())
        logits = [network.value(state._native, 0, "logits") for state in _states()]
    except InputError as error:
        raise InputError(
            f"Gridwise cannot play this network, so nothing was written: {error}"
        ) from None
    for state, played in zip(_states(), logits):
        inputs = _inputs(policy, state)
        with torch.no_grad():
            gap = _gap(played, module(*map(torch.from_numpy, inputs.values())).numpy())
        if gap <= _SUSPECT:
            continue
        if node := _first_wrong_node(model, network, state, inputs):
            raise InputError(
                f"Gridwise computes the operator {_describe(node)} otherwise than PyTorch does, "
                "so nothing was written: replace that layer"
            )
        if gap > _WRONG:
            raise InputError(
                f"the exported network's logits differ from the module's by {gap:.1%}, so nothing "
                "was written: does the module draw random numbers, or branch on its input?"
            )


def agrees(network: _native.Network, policy: Policy) -> bool:
    """Whether a policy gives the logits that a model does."""
    module = adapted(policy.module, policy)
    with evaluating(module):
        for state in _states():
            own = module(*map(torch.from_numpy, _inputs(policy, state).values())).numpy()
            if _gap(network.value(state._native, 0, "logits"), own) > _WRONG:
                return False
    return True


@functools.cache
def _states() -> list[halite.State]:
    """Fleets at work, on boards of two shapes."""
    sizes = (32, 32), (48, 40)
    games = [halite.play("greedy", "greedy", seed=1, size=size, turn_limit=200) for size in sizes]
    return [game.state(40) for game in games]


def _inputs(policy: Policy, state: halite.State) -> dict[str, NDArray[np.generic]]:
    """What the model is given in this state."""
    if policy.view == "window":
        return {"windows": state.observe(0, channels=policy.channels, radius=policy.radius)}
    board = state.observe(0, channels=policy.channels, board=True)
    down, across = (max(math.ceil(policy.radius / side), 1) for side in board.shape[:2])
    ships = np.array([ship.position for ship in state.players[0].ships], np.int32)
    return {"board": np.tile(board, (down, across, 1)), "ships": ships}


def _first_wrong_node(
    model: onnx.ModelProto,
    network: _native.Network,
    state: halite.State,
    inputs: dict[str, NDArray[np.generic]],
) -> onnx.NodeProto | None:
    """The first whose result is not that of ONNX's reference implementation."""
    try:
        expected = ReferenceEvaluator(model).run(None, inputs, intermediate=True)
    except (NotImplementedError, RuntimeError, TypeError, ValueError):
        return None
    assert isinstance(expected, dict)
    node: onnx.NodeProto
    for node in model.graph.node:
        right = np.asarray(expected[node.output[0]])
        if right.dtype == np.float32 and right.size:
            found = network.value(state._native, 0, node.output[0])
            if _gap(found, right) > _WRONG:
                return node
    return None


def _gap(found: Values, right: Values) -> float:
    found, right = (np.clip(each.ravel(), _RULED_OUT, -_RULED_OUT) for each in (found, right))
    if found.shape != right.shape:
        return math.inf
    scale = np.abs(right[right > _RULED_OUT]).max(initial=1e-6)
    return float(np.nan_to_num(np.abs(found - right).max() / scale, nan=math.inf))


def _describe(node: onnx.NodeProto) -> str:
    modes = [f" in the mode {each.s.decode()!r}" for each in node.attribute if each.name == "mode"]
    return f"`{node.op_type}`{''.join(modes)}"
