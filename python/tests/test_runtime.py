"""Layers of random shapes in Gridwise's runtime, beside ONNX's reference implementation."""

import numpy as np
import pytest

onnx = pytest.importorskip("onnx")

from onnx.helper import make_node, make_tensor_value_info  # noqa: E402
from onnx.reference import ReferenceEvaluator  # noqa: E402

from gridwise import halite  # noqa: E402

RADIUS = 4
STATE = halite.play("greedy", "greedy", seed=1, size=(32, 32), turn_limit=200).state(40)
WINDOWS = STATE.observe(0, radius=RADIUS)


class Graph:
    """A chain of nodes from the windows on."""

    def __init__(self, dice):
        self.dice, self.nodes, self.stored, self.last = dice, [], [], "windows"

    def add(self, operator, *more, **attributes):
        inputs = [self.last, *(it if isinstance(it, str) else self.store(it) for it in more)]
        self.last = f"value {len(self.nodes)}"
        self.nodes.append(make_node(operator, inputs, [self.last], **attributes))

    def store(self, values):
        name = f"stored {len(self.stored)}"
        self.stored.append(onnx.numpy_helper.from_array(np.asarray(values), name))
        return name

    def weights(self, *shape, scale=0.3):
        return self.dice.normal(0, scale, shape).astype(np.float32)

    def model(self):
        shape = ["ships", *WINDOWS.shape[1:]]
        given = make_tensor_value_info("windows", onnx.TensorProto.FLOAT, shape)
        made = make_tensor_value_info(self.last, onnx.TensorProto.FLOAT, None)
        graph = onnx.helper.make_graph(self.nodes, "layers", [given], [made], self.stored)
        model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 20)])
        card = {"version": 1, "view": "window", "channels": "halite,ships,structures"}
        card = {f"gridwise.{key}": str(it) for key, it in (card | {"radius": RADIUS}).items()}
        onnx.helper.set_model_props(model, card)
        return model

    def expected(self):
        return ReferenceEvaluator(self.model()).run(None, {"windows": WINDOWS})[0]

    def check(self, folder):
        logits = np.exp(self.expected().astype(float))
        onnx.save(self.model(), folder / "layers.onnx")
        played = STATE.move_probabilities(0, folder / "layers.onnx")
        assert len(played) > 4 and played.std(0).max() > 1e-3
        np.testing.assert_allclose(played, logits / logits.sum(1, keepdims=True), atol=2e-5)


@pytest.mark.parametrize("seed", range(40))
def test_convolutions(seed, tmp_path):
    graph = Graph(dice := np.random.default_rng(seed))
    graph.add("Transpose", perm=[0, 3, 1, 2])
    depth, margins = int(dice.choice([1, 7, 8, 16, 37])), dice.integers(0, 12, 4).tolist()
    moves = {name: dice.integers(1, 4, 2).tolist() for name in ("strides", "dilations")}
    if seed % 2:
        graph.add("Pad", [0, 0, *margins[:2], 0, 0, *margins[2:]], mode="wrap")
    else:
        moves["pads"] = [margin % 3 for margin in margins]
    biases = [graph.weights(depth)] if seed % 3 else []
    graph.add("Conv", graph.weights(depth, 3, *dice.integers(1, 4, 2), scale=1), *biases, **moves)
    before = graph.last
    graph.add("Conv", graph.weights(depth, depth, 3, 3), pads=[1] * 4)
    if seed % 4:
        graph.add("Relu")
    if seed % 5 == 0:
        before, graph.last = graph.last, before
        graph.add("GlobalAveragePool")
    graph.add("Add", before)
    graph.add("Flatten")
    seen = graph.expected()
    graph.add("MatMul", graph.weights(seen.shape[1], 5) / np.linalg.norm(seen[0] + 0.01))
    graph.check(tmp_path)


@pytest.mark.parametrize("attributes", [{}, {"transB": 1}, {"alpha": 0.5}, {"beta": 2.0}, None])
def test_large_dense_layers(attributes, tmp_path):
    graph = Graph(np.random.default_rng(0))
    graph.add("Flatten")
    weights = graph.weights(WINDOWS[0].size, 203)
    if attributes is None:
        graph.add("MatMul", weights)
    else:
        weights = weights.T.copy() if "transB" in attributes else weights
        graph.add("Gemm", weights, graph.weights(203), **attributes)
    graph.add("Relu")
    before = graph.last
    graph.add("MatMul", graph.weights(203, 203, scale=0.05))
    graph.add("Add", before)
    graph.add("MatMul", graph.weights(203, 5, scale=0.05))
    graph.check(tmp_path)


def test_a_model_that_compares_its_ships_is_shown_them_all_at_once(tmp_path, monkeypatch):
    monkeypatch.setitem(globals(), "RADIUS", 40)
    monkeypatch.setitem(globals(), "WINDOWS", STATE.observe(0, radius=40))
    graph = Graph(np.random.default_rng(0))
    graph.add("Flatten")
    graph.add("MatMul", graph.weights(WINDOWS[0].size, 5, scale=0.1))
    graph.add("Softmax", axis=0)
    graph.check(tmp_path)
