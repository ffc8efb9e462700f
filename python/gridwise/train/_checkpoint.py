"""A run's checkpoint. It holds only tensors and plain values, so reading one runs no code."""

from pathlib import Path
from typing import Any

import torch
from torch import nn

from gridwise._errors import FormatError, InputError
from gridwise.train._files import check_format, replacing, stamp
from gridwise.train._fleet import FleetNetwork
from gridwise.train._networks import BoardNetwork, WindowNetwork
from gridwise.train._policy import Policy

NAME = "checkpoint.pt"
_FORMAT = "gridwise-training-checkpoint"
_NETWORKS: dict[type, str] = {WindowNetwork: "window", BoardNetwork: "board", FleetNetwork: "fleet"}


def describe(policy: Policy) -> dict[str, Any]:
    """What a checkpoint says of its policy, besides the weights."""
    return {
        "network": _NETWORKS.get(type(policy.module), "own"),
        "view": policy.view,
        "channels": list(policy.channels),
        "radius": policy.radius,
    }


def write(folder: Path, policy: Policy, state: dict[str, Any]) -> None:
    """Replace the folder's checkpoint in one step."""
    own = {"policy": describe(policy), "weights": policy.module.state_dict()}
    with replacing(folder / NAME) as file:
        torch.save(stamp(_FORMAT) | own | state, file)


def read(folder: Path) -> dict[str, Any]:
    """The folder's checkpoint, on the CPU."""
    with (folder / NAME).open("rb") as file:
        try:
            stored: dict[str, Any] = torch.load(file, map_location="cpu", weights_only=True)
            check_format(stored, _FORMAT)
        except Exception as error:  # A damaged pickle can raise anything.
            cause = str(error).partition("\n")[0] or "it is empty"
            raise FormatError(f"{folder / NAME} is not a checkpoint: {cause}") from error
    return stored


def restore(module: nn.Module, stored: dict[str, Any]) -> None:
    """Give a module the weights of a checkpoint."""
    try:
        module.load_state_dict(stored["weights"])
    except RuntimeError as error:
        raise InputError(f"the checkpoint is of another network: {error}") from error
