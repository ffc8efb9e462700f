"""A network, together with what it is shown."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeVar

import torch
from torch import Tensor, nn

from gridwise._errors import InputError
from gridwise._options import integer
from gridwise.train._checks import channel_names
from gridwise.train._fleet import FleetNetwork
from gridwise.train._networks import MOVES, BoardNetwork, WindowNetwork

View = Literal["window", "board"]
Made = TypeVar("Made")


@dataclass(frozen=True, init=False)
class Policy:
    """A PyTorch module that chooses ships' moves, and the observation that it takes.

    Args:
        module: Gives `[ships, 5]` logits, for north, east, south, west and staying. With the
            `"window"` view it takes `[ships, channels, side, side]`, as image models do. With
            `"board"` it takes `[boards, channels, height, width]` of any size, and
            `[ships, 3]` integers: each ship's board, `x` and `y`.
        view: `"window"` or `"board"`.
        preset: The channels: `"basic"`, the default, or `"full"`.
        channels: Their names, in place of a preset.
        radius: How far a window reaches from its ship. For a board, how far the module wraps: a
            board with a shorter side than this is repeated.
    """

    module: nn.Module
    view: View
    channels: tuple[str, ...]
    radius: int

    def __init__(
        self,
        module: nn.Module,
        *,
        view: View = "window",
        preset: str | None = None,
        channels: Iterable[str] | None = None,
        radius: int = 16,
    ) -> None:
        if not isinstance(module, nn.Module):
            raise TypeError(f"module must be a torch.nn.Module, not {type(module).__name__}")
        if view not in ("window", "board"):
            raise InputError(f"view must be 'window' or 'board', not {view!r}")
        names, radius = channel_names(preset, channels), integer(radius, "radius", 0, 512)
        vars(self).update(module=module, view=view, channels=names, radius=radius)
        self._try_out()

    @classmethod
    def window(
        cls,
        *,
        preset: str | None = None,
        channels: Iterable[str] | None = None,
        radius: int = 16,
        seed: int = 0,
    ) -> "Policy":
        """The small network for ship-centred windows, untrained."""
        names, radius = channel_names(preset, channels), integer(radius, "radius", 0, 512)
        module = seeded(seed, lambda: WindowNetwork(len(names), radius))
        return cls(module, channels=names, radius=radius)

    @classmethod
    def board(
        cls, *, preset: str | None = None, channels: Iterable[str] | None = None, seed: int = 0
    ) -> "Policy":
        """The whole-board network, which moves all ships at once; untrained, and on `"full"`."""
        names = channel_names("full" if preset is None and channels is None else preset, channels)
        module = seeded(seed, lambda: BoardNetwork(names))
        return cls(module, view="board", channels=names, radius=max(BoardNetwork.DILATIONS))

    @classmethod
    def fleet(cls, *, seed: int = 0) -> "Policy":
        """The whole-board network of the bot `cnn`, which learns duels far sooner; untrained."""
        return cls(seeded(seed, FleetNetwork), view="board", preset="full", radius=8)

    def _blank_inputs(self) -> tuple[Tensor, ...]:
        """Inputs for three ships, with no two lengths that an exporter could take for one."""
        weights = next(self.module.parameters(), torch.zeros(()))
        side, depth = 2 * self.radius + 1, len(self.channels)
        if self.view == "window":
            return (weights.new_zeros(3, depth, side, side),)
        boards = weights.new_zeros(1, depth, side + 14, side + 23)
        return boards, weights.new_zeros(3, 3, dtype=torch.int64)

    def _try_out(self) -> None:
        inputs = self._blank_inputs()
        shapes = " and ".join(str(list(tensor.shape)) for tensor in inputs)
        try:
            with evaluating(self.module):
                logits = self.module(*inputs)
        except (RuntimeError, TypeError) as error:
            raise InputError(f"the module fails on inputs of shape {shapes}: {error}") from error
        found = list(logits.shape) if isinstance(logits, Tensor) else type(logits).__name__
        if found != [3, len(MOVES)]:
            raise InputError(f"the module must give logits of [3, 5] for 3 ships, not {found}")


def check_policy(policy: object) -> None:
    """Refuse anything else, such as the bare module."""
    if not isinstance(policy, Policy):
        raise TypeError(f"policy must be a Policy, not {type(policy).__name__}: wrap it in one")


def seeded(seed: int, make: Callable[[], Made]) -> Made:
    """Make a network whose first weights follow from `seed`, leaving the global dice alone."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(integer(seed, "seed"))
        return make()


@contextmanager
def evaluating(module: nn.Module) -> Iterator[None]:
    """Turn off gradients, dropout and the like for a while."""
    modes = [(part, part.training) for part in module.modules()]
    module.eval()
    try:
        with torch.no_grad():
            yield
    finally:
        for part, training in modes:
            part.training = training
