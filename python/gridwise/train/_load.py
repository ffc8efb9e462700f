"""Opening what was trained: a checkpoint, a model, or `cnn`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import nn

from gridwise._errors import FormatError, InputError
from gridwise._native import halite as _native
from gridwise._options import FilePath
from gridwise.train import _checkpoint
from gridwise.train._compare import agrees
from gridwise.train._graph import Graph
from gridwise.train._policy import Policy

_NETWORKS: dict[str, Callable[[dict[str, Any]], Policy]] = {
    "window": lambda facts: Policy.window(channels=facts["channels"], radius=facts["radius"]),
    "board": lambda facts: Policy.board(channels=facts["channels"]),
    "fleet": lambda _: Policy.fleet(),
}


def load(run: FilePath, module: nn.Module | None = None) -> Policy:
    """A trained policy, to use or to train on.

    Args:
        run: `"cnn"`, an `.onnx` model, or the folder of a recipe, of one of its rounds or of `fit`.
        module: If the network was your own, a new one like it, to take the weights. A checkpoint
            needs it. A model without it becomes a module that runs the model's graph.
    """
    path = Path(run)
    if (path / "model.onnx").exists() and not (path / _checkpoint.NAME).exists():
        path = path / "model.onnx"
    if run == "cnn" and not path.is_dir():
        return _from_model(_native.cnn_model(), "cnn", module)
    if path.suffix.lower() == ".onnx" and not path.is_dir():
        return _from_model(path.read_bytes(), str(path), module)

    stored = _checkpoint.read(path)
    facts = stored["policy"]
    if module is not None:
        policy = _wrapped(module, facts)
    elif facts["network"] in _NETWORKS:
        policy = _NETWORKS[facts["network"]](facts)
    else:
        raise InputError(f"{run} trained a network of your own, so one must be given to load into")
    _checkpoint.restore(policy.module, stored)
    return policy


def _from_model(content: bytes, name: str, module: nn.Module | None) -> Policy:
    try:
        network = _native.Network(content)
    except InputError as error:
        raise FormatError(f"{name}: {error}") from None
    model = onnx.load_from_string(content)
    card = {entry.key: entry.value for entry in model.metadata_props}
    facts = {
        "view": card["gridwise.view"].strip(),
        "channels": card["gridwise.channels"].split(","),
        "radius": int(card["gridwise.radius"]),
    }
    if module is not None:
        policy = _wrapped(module, facts)
        if not (_take_weights(model, policy) and agrees(network, policy)):
            raise InputError(
                f"{name} does not have this module's weights under their names: it is of another "
                "network, or the export merged layers. Leave out the module to train on its graph"
            )
        return policy

    for kind in ["window"] if facts["view"] == "window" else ["board", "fleet"]:
        policy = _NETWORKS[kind](facts)
        if _take_weights(model, policy) and agrees(network, policy):
            return policy
    try:
        if not agrees(network, policy := _wrapped(Graph(model), facts)):
            raise InputError("its graph would give other logits in PyTorch")
    except InputError as error:
        raise InputError(f"{name}: {error}. Give its module to load into") from None
    return policy


def _wrapped(module: nn.Module, facts: dict[str, Any]) -> Policy:
    return Policy(module, view=facts["view"], channels=facts["channels"], radius=facts["radius"])


def _take_weights(model: onnx.ModelProto, policy: Policy) -> bool:
    """Whether the model has weights under the module's names, and all of those fit.

    Weights that were never trained may be missing, as an export keeps equal ones only once.
    """
    own = policy.module.state_dict()
    named = {tensor.name.removeprefix("module."): tensor for tensor in model.graph.initializer}
    found = {
        name: torch.tensor(onnx.numpy_helper.to_array(named[name])) for name in own.keys() & named
    }
    if not found or any(weights.shape != own[name].shape for name, weights in found.items()):
        return False
    policy.module.load_state_dict(own | found)
    return True
