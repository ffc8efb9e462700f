"""An ONNX graph as a PyTorch module, so that a model can be trained on without its source."""

import copy

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from gridwise._errors import InputError
from gridwise.train._operators import OPERATORS


class Graph(nn.Module):
    """Takes what a `Policy`'s module does. Every stored array of several floats is a weight."""

    def __init__(self, model: onnx.ModelProto) -> None:
        super().__init__()
        self.model = model
        nodes, stored = model.graph.node, model.graph.initializer
        statistics = {
            name
            for node in nodes
            if node.op_type == "BatchNormalization"
            for name in node.input[3:]
        }
        for place, tensor in enumerate(stored):
            values = _tensor(tensor)
            is_weight = values.is_floating_point() and values.numel() > 1
            if is_weight and values.isfinite().all() and tensor.name not in statistics:
                self.register_parameter(f"stored_{place}", nn.Parameter(values))
            else:
                self.register_buffer(f"stored_{place}", values)
        self.attributes = [
            {attribute.name: _value(attribute) for attribute in node.attribute} for node in nodes
        ]

    def forward(self, cells: Tensor, ships: Tensor | None = None) -> Tensor:
        cells = cells.permute(0, 2, 3, 1)
        if ships is None:
            return self._run(cells)
        # The graph takes one board at a time.
        rows = [(ships[:, 0] == number).nonzero()[:, 0] for number in range(len(cells))]
        logits = [self._run(board, ships[own, 1:]) for board, own in zip(cells, rows) if len(own)]
        return torch.cat(logits)[torch.cat(rows).argsort()]

    def updated(self) -> onnx.ModelProto:
        """The model, with the weights as they are now."""
        model = copy.deepcopy(self.model)
        for tensor, values in zip(model.graph.initializer, self._stored().values()):
            if isinstance(values, nn.Parameter):
                tensor.CopyFrom(numpy_helper.from_array(values.numpy(force=True), tensor.name))
        return model

    def _stored(self) -> dict[str, Tensor]:
        stored = enumerate(self.model.graph.initializer)
        return {tensor.name: getattr(self, f"stored_{place}") for place, tensor in stored}

    def _run(self, *inputs: Tensor) -> Tensor:
        graph, values = self.model.graph, self._stored()
        values |= zip([each.name for each in graph.input if each.name not in values], inputs)
        for node, attributes in zip(graph.node, self.attributes):
            given = [values[name] if name else None for name in node.input]
            try:
                results = OPERATORS[node.op_type](*given, **attributes)
            except (KeyError, TypeError, NotImplementedError) as error:
                raise InputError(f"this use of `{node.op_type}` cannot be trained on") from error
            several = results if isinstance(results, tuple) else (results,)
            values |= zip(node.output, (result.to(inputs[0].device) for result in several))
        return values[graph.output[0].name]


def _tensor(tensor: onnx.TensorProto) -> Tensor:
    return torch.tensor(numpy_helper.to_array(tensor))


def _value(attribute: onnx.AttributeProto) -> object:
    value = onnx.helper.get_attribute_value(attribute)
    if isinstance(value, onnx.TensorProto):
        return _tensor(value)
    return value.decode() if isinstance(value, bytes) else value
