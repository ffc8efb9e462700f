"""Muon, an optimiser that moves a layer's weights about equally far in all directions.

It needs about two thirds of the games that AdamW does. PyTorch has one too, but that works in 16
bits, which most processors do slowly.
"""

from typing import Any

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
DECAY = 0.02

LEAST_SIDE = 32
"""Smaller matrices, and all other weights, are left to AdamW."""


class Muon:
    def __init__(self, module: nn.Module) -> None:
        weights = [each for each in module.parameters() if each.requires_grad]
        self.matrices = [each for each in weights if _is_matrix(each)]
        self.speeds = [torch.zeros_like(each) for each in self.matrices]
        rest = [{"params": [each for each in weights if not _is_matrix(each)]}]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        for matrix, speed in zip(self.matrices, self.speeds):
            if matrix.grad is not None:
                speed.lerp_(matrix.grad, 1 - MOMENTUM)
                step = _orthogonal(matrix.grad.lerp(speed, MOMENTUM))
                # This makes a step as long as one of AdamW's usually is.
                matrix.mul_(1 - rate * DECAY).sub_(step, alpha=rate * 0.2 * max(step.shape) ** 0.5)

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self.adam.state_dict(), "speeds": self.speeds}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.adam.load_state_dict(state["adam"])
        for speed, stored in zip(self.speeds, state["speeds"], strict=True):
            speed.copy_(stored)


def _is_matrix(weights: Tensor) -> bool:
    return weights.ndim == 2 and min(weights.shape) >= LEAST_SIDE


def _orthogonal(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1, by five Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
