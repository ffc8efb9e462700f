"""A policy's module behind the inputs of a model, which have their channels last."""

from torch import Tensor, nn

from gridwise.train._policy import Policy


def adapted(module: nn.Module, policy: Policy) -> nn.Module:
    """The policy's module, or a copy of it."""
    return _Windows(module) if policy.view == "window" else _Board(module)


class _Windows(nn.Module):
    def __init__(self, module: nn.Module) -> None:
        super().__init__()
        self.module = module

    def forward(self, windows: Tensor) -> Tensor:
        logits: Tensor = self.module(windows.permute(0, 3, 1, 2))
        return logits


class _Board(nn.Module):
    def __init__(self, module: nn.Module) -> None:
        super().__init__()
        self.module = module

    def forward(self, board: Tensor, ships: Tensor) -> Tensor:
        numbered = nn.functional.pad(ships.long(), (1, 0))
        logits: Tensor = self.module(board.permute(2, 0, 1)[None], numbered)
        return logits
