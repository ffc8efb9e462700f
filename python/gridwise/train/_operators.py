"""ONNX's usual operators in PyTorch. Each takes its inputs, and its attributes as keywords."""

import functools
import math
from collections.abc import Callable, Sequence

import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn import functional

Numbers = Tensor | Sequence[int]
"""Later versions of an operator take as an input what earlier ones had as an attribute."""


def _list(numbers: Numbers) -> list[int]:
    return [int(number) for number in numbers]


def _padded(cells: Tensor, pads: Sequence[int], mode: str = "constant", value: float = 0) -> Tensor:
    """ONNX lists the margins before the last axes and then those after."""
    sides = list(zip(pads[: len(pads) // 2], pads[len(pads) // 2 :]))
    if mode == "constant":
        return functional.pad(cells, [pad for side in sides[::-1] for pad in side], value=value)
    for axis, side in enumerate(sides, cells.ndim - len(sides)):
        places = np.pad(np.arange(cells.shape[axis]), side, mode)  # type: ignore[call-overload]
        cells = cells.index_select(axis, torch.from_numpy(places).to(cells.device))
    return cells


def _pad(
    cells: Tensor, pads: Numbers, value: Tensor | None = None, mode: str = "constant"
) -> Tensor:
    return _padded(cells, _list(pads), mode, 0 if value is None else float(value))


def _conv(
    images: Tensor,
    weights: Tensor,
    biases: Tensor | None = None,
    *,
    pads: Sequence[int] = (),
    strides: Sequence[int] = (1,),
    dilations: Sequence[int] = (1,),
    group: int = 1,
    **_: object,
) -> Tensor:
    convolve = {3: functional.conv1d, 4: functional.conv2d}[images.ndim]
    return convolve(_padded(images, pads), weights, biases, strides, 0, dilations, group)


def _pool(
    pool: Callable[..., Tensor],
    images: Tensor,
    *,
    kernel_shape: Sequence[int],
    strides: Sequence[int] = (1, 1),
    pads: Sequence[int] = (0, 0),
    ceil_mode: int = 0,
    count_include_pad: int = 0,
    **_: object,
) -> Tensor:
    counts = {"count_include_pad": bool(count_include_pad)} if pool is functional.avg_pool2d else {}
    return pool(images, kernel_shape, strides, pads[:2], ceil_mode=bool(ceil_mode), **counts)


def _gemm(
    left: Tensor,
    right: Tensor,
    biases: Tensor | None = None,
    *,
    alpha: float = 1,
    beta: float = 1,
    transA: int = 0,
    transB: int = 0,
) -> Tensor:
    product = alpha * ((left.T if transA else left) @ (right.T if transB else right))
    return product if biases is None else product + beta * biases


def _reduce(
    reduce: Callable[..., Tensor],
    values: Tensor,
    axes: Numbers = (),
    keepdims: int = 1,
    **_: object,
) -> Tensor:
    return reduce(values, _list(axes) or list(range(values.ndim)), bool(keepdims))


def _slice(
    values: Tensor,
    starts: Numbers,
    ends: Numbers,
    axes: Numbers | None = None,
    steps: Numbers | None = None,
) -> Tensor:
    for at, axis in enumerate(range(len(starts)) if axes is None else _list(axes)):
        part = slice(int(starts[at]), int(ends[at]), 1 if steps is None else int(steps[at]))
        places = torch.tensor(range(values.shape[axis])[part], dtype=torch.int64)
        values = values.index_select(axis, places.to(values.device))
    return values


def _split(
    values: Tensor, split: Numbers | None = None, *, axis: int = 0, num_outputs: int = 1
) -> tuple[Tensor, ...]:
    if split is None:
        return values.chunk(num_outputs, axis)
    return tuple(values.split_with_sizes(_list(split), axis))


def _reshape(values: Tensor, shape: Numbers, allowzero: int = 0) -> Tensor:
    sides = enumerate(_list(shape))
    return values.reshape([side if side or allowzero else values.shape[at] for at, side in sides])


def _unsqueeze(values: Tensor, axes: Numbers) -> Tensor:
    ordered = sorted(axis % (values.ndim + len(axes)) for axis in _list(axes))
    return functools.reduce(torch.unsqueeze, ordered, values)


def _cast(values: Tensor, to: int, **_: object) -> Tensor:
    return values.to(torch.from_numpy(np.zeros(0, onnx.helper.tensor_dtype_to_np_dtype(to))).dtype)


def _divide(left: Tensor, right: Tensor) -> Tensor:
    return left.div(right, rounding_mode=None if left.is_floating_point() else "trunc")


_SAME_NAME = """Abs Add Ceil Cos Erf Exp Floor Greater Less Log MatMul Mul Neg Pow Reciprocal Relu
Round Sigmoid Sign Sin Sqrt Sub Tanh Where"""

OPERATORS: dict[str, Callable[..., Tensor | tuple[Tensor, ...]]] = {
    **{name: getattr(torch, name.lower()) for name in _SAME_NAME.split()},
    "And": torch.logical_and,
    "AveragePool": functools.partial(_pool, functional.avg_pool2d),
    "BatchNormalization": lambda x, scale, bias, mean, variance, epsilon=1e-5, **_: (
        functional.batch_norm(x, mean, variance, scale, bias, eps=epsilon)
    ),
    "Cast": _cast,
    "Clip": lambda x, min=None, max=None: x.clamp(min, max),
    "Concat": lambda *parts, axis: torch.cat(parts, axis),
    "Constant": lambda **value: torch.as_tensor(*value.values()),
    "ConstantOfShape": lambda shape, value=(0.0,): torch.as_tensor(value)[0].expand(_list(shape)),
    "Conv": _conv,
    "Div": _divide,
    "Elu": lambda x, alpha=1.0: functional.elu(x, alpha),
    "Equal": torch.eq,
    "Expand": lambda x, shape: x.expand(np.broadcast_shapes(x.shape, _list(shape))),
    "Flatten": lambda x, axis=1: x.reshape(math.prod(x.shape[:axis]), -1),
    "Gather": lambda x, places, axis=0: x[(slice(None),) * (axis % x.ndim) + (places,)],
    "GatherND": lambda x, places, **_: x[places.unbind(-1)],
    "Gelu": functional.gelu,
    "Gemm": _gemm,
    "GlobalAveragePool": lambda x: x.mean(list(range(2, x.ndim)), True),
    "HardSigmoid": lambda x, alpha=0.2, beta=0.5: (alpha * x + beta).clamp(0, 1),
    "HardSwish": functional.hardswish,
    "Identity": lambda x: x,
    "InstanceNormalization": lambda x, scale, bias, epsilon=1e-5: functional.instance_norm(
        x, weight=scale, bias=bias, eps=epsilon
    ),
    "LayerNormalization": lambda x, scale, bias=None, axis=-1, epsilon=1e-5, **_: (
        functional.layer_norm(x, x.shape[axis:], scale, bias, epsilon)
    ),
    "LeakyRelu": lambda x, alpha=0.01: functional.leaky_relu(x, alpha),
    "LogSoftmax": lambda x, axis=-1: x.log_softmax(axis),
    "Max": lambda *all: functools.reduce(torch.maximum, all),
    "MaxPool": functools.partial(_pool, functional.max_pool2d),
    "Min": lambda *all: functools.reduce(torch.minimum, all),
    "Mod": lambda left, right, fmod=0: left.fmod(right) if fmod else left % right,
    "Not": torch.logical_not,
    "Or": torch.logical_or,
    "Pad": _pad,
    "PRelu": lambda x, slope: x.where(x > 0, x * slope),
    "Range": lambda start, end, step: torch.arange(start, end, step, dtype=start.dtype),
    "ReduceMax": functools.partial(_reduce, torch.amax),
    "ReduceMean": functools.partial(_reduce, torch.mean),
    "ReduceSum": functools.partial(_reduce, torch.sum),
    "Reshape": _reshape,
    "Shape": lambda x, start=0, end=None: torch.tensor(x.shape[start:end]),
    "Slice": _slice,
    "Softmax": lambda x, axis=-1: x.softmax(axis),
    "Softplus": functional.softplus,
    "Split": _split,
    "Squeeze": lambda x, axes=None: x.squeeze() if axes is None else x.squeeze(_list(axes)),
    "Tile": lambda x, repeats: x.repeat(_list(repeats)),
    "Transpose": lambda x, perm=None: x.permute(perm or list(range(x.ndim))[::-1]),
    "Unsqueeze": _unsqueeze,
}
