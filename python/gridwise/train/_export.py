"""From PyTorch to the ONNX files that Gridwise plays."""

import copy
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import onnx
import torch
from torch import nn
from torch.export import Dim

from gridwise._errors import FormatError
from gridwise._options import FilePath, integer
from gridwise.train._adapters import adapted
from gridwise.train._checks import amount
from gridwise.train._compare import check
from gridwise.train._files import replacing
from gridwise.train._graph import Graph
from gridwise.train._policy import Policy, check_policy

VERSION = 1


def export(
    policy: Policy, out: FilePath, *, temperature: float = 0.0, ships: int | None = None
) -> Path:
    """Write a policy as an ONNX model that plays wherever a bot can be named, and return its path.

    Args:
        policy: The network and its view. It is left as it is.
        out: The file, ending in `.onnx`.
        temperature: At 0 the bot plays its likeliest moves. At 1 it draws them by their
            probabilities, and so explores.
        ships: Keep a fleet of this size and build no dropoffs. By default the bot spends as
            `captain` does.

    Raises:
        InputError: Gridwise's runtime, in which the model is tried first, lacks one of its
            operators or computes it otherwise. The message names it, and nothing is written.
    """
    check_policy(policy)
    path = Path(out)
    if path.suffix.lower() != ".onnx":
        raise FormatError(f"{path}: the name must end in .onnx")
    card = _card(policy, temperature, ships)
    return _write(convert(policy), card, path)


def export_converted(
    model: onnx.ModelProto, policy: Policy, out: Path, *, temperature: float, ships: int | None
) -> Path:
    """Like `export`, for a policy that is played in several ways and converted only once."""
    return _write(model, _card(policy, temperature, ships), out)


def convert(policy: Policy) -> onnx.ModelProto:
    """The policy's graph, which takes observations as Gridwise makes them, channels last."""
    module = copy.deepcopy(policy.module).cpu().float()
    adapter = adapted(module, policy).eval()
    model = module.updated() if isinstance(module, Graph) else _trace(adapter, policy)
    onnx.helper.set_model_props(model, _card(policy, 0.0, None))
    check(model, adapter, policy)
    return model


def _trace(adapter: nn.Module, policy: Policy) -> onnx.ModelProto:
    cells, *rest = (blank.cpu() for blank in policy._blank_inputs())
    cells = cells.float().permute(0, 2, 3, 1).contiguous()
    if policy.view == "window":
        inputs, free = {"windows": cells}, [{0: Dim.DYNAMIC}]
    else:
        inputs = {"board": cells[0], "ships": rest[0][:, 1:].int()}
        free = [{0: Dim.DYNAMIC, 1: Dim.DYNAMIC}, {0: Dim.DYNAMIC}]
    with _quietly():
        program = torch.onnx.export(
            adapter,
            tuple(inputs.values()),
            input_names=list(inputs),
            output_names=["logits"],
            dynamic_shapes=free,
            opset_version=20,
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # The exporter notes where each node came from, with the paths of the machine that it ran on.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        part.ClearField("metadata_props")
    # The runtime's errors name a node, and should thereby name its operator.
    for number, node in enumerate(graph.node):
        node.name = f"{node.op_type} {number}"
    return model


def _card(policy: Policy, temperature: float, ships: int | None) -> dict[str, str]:
    card = {
        "version": VERSION,
        "view": policy.view,
        "channels": ",".join(policy.channels),
        "radius": policy.radius,
        "temperature": amount(temperature, "temperature"),
    }
    if ships is not None:
        card["ships"] = integer(ships, "ships", 1)
    return {f"gridwise.{key}": str(value) for key, value in card.items()}


def _write(model: onnx.ModelProto, card: dict[str, str], path: Path) -> Path:
    onnx.helper.set_model_props(model, card)
    with replacing(path) as file:
        file.write(model.SerializeToString())
    return path


@contextmanager
def _quietly() -> Iterator[None]:
    """Hide the exporter's remarks on its own internals."""
    logger = logging.getLogger("torch.onnx")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            warnings.simplefilter("ignore", DeprecationWarning)
            yield
    finally:
        logger.setLevel(level)
