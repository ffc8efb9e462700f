"""What a network would be slow to work out from the `full` channels, and so is told.

Planes are `[planes, boards, height, width]` here. Every sum over the sea is then two products of
matrices, one along the rows and one along the columns, which wrap as the sea does.
"""

import functools
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

INSPIRATION_RADIUS = 4

FADES = (0.75, 0.75, 0.7, 0.55, 0.5, 0.85, 0.8)
"""What is left a step away of each source in `Senses`."""


class Sensed(NamedTuple):
    """A board, as `Senses` gives it."""

    contents: Tensor
    """What lies on a cell: halite, inspiration, and each side's ship and cargo."""
    fields: Tensor
    """What lies around it, and last the way home."""
    overview: Tensor
    """`[boards, OVERVIEW]`: how rich and how crowded the sea is, and last the time that is left."""


CONTENTS, FIELDS, OVERVIEW = 6, len(FADES) + 5, 7


class Senses(nn.Module):
    """Takes `[boards, channels, height, width]`. It has no weights."""

    def __init__(self) -> None:
        super().__init__()
        self.fade = Spread(FADES)

    def forward(self, boards: Tensor) -> Sensed:
        planes = torch.split(boards.transpose(0, 1).contiguous(), 1)
        halite, holds, structures, owners, cargo, turns, _, inspired, home = planes
        ours, theirs, their_cargo = owners.relu(), (-owners).relu(), (-holds).relu()
        # Choices turn on ratios, on a rich board and on a nearly empty one alike.
        richness = (halite + 0.01).log() + 2
        contents = torch.cat([richness, inspired, ours, cargo * 2, theirs, their_cargo * 2])

        worth = halite * (inspired * 2 + 1)
        # Under other rules a hold may take more than 1,000.
        rooms = [(ours - cargo).relu(), (theirs - their_cargo).relu()]
        sources = [*rooms, theirs, ours, worth / 9, worth / 150, (-structures).relu()]
        nearness = (self.fade(torch.cat(sources)) + 0.01).log() + 1
        # Two of our ships in range inspire an enemy, so the second and the last but one matter.
        crowds = _in_range(torch.cat([ours, theirs]))
        is_marginal = (1 - (torch.cat([crowds[:1] - 1, crowds[:1] - 2])).abs()).relu()
        at_stake = is_marginal * (theirs * halite * 2)
        company = crowds[1:].clamp(max=4) / 2
        fields = torch.cat([nearness, _in_range(at_stake), company, structures, home * 4])

        means = torch.cat([halite, ours, theirs, inspired]).flatten(2).mean(2)
        left = turns[:, :, 0, 0]
        time = [(left + 0.01).log() + 1, (1 - left * 10).relu(), left * 4]
        return Sensed(contents, fields, torch.cat([(means + 0.002).log() + 3, *time]).T)


def lateness(overview: Tensor, fields: Tensor) -> Tensor:
    """For each ship, from 0 while it has 20 turns to spare for the way home to 2 with none."""
    spare_turns = overview[:, -1:] * (500 / 4) - fields[:, -1:] * (32 / 4)
    return 2 - (spare_turns / 10).clamp(0, 2)


class Spread(nn.Module):
    """Sums each plane over the whole sea for every cell, with a share lost at each step."""

    def __init__(self, shares: tuple[float, ...]) -> None:
        super().__init__()
        self.shares = shares

    def forward(self, planes: Tensor) -> Tensor:
        depth, _, height, width = planes.shape
        down, across = (_by_side(_fading, side, self.shares, planes) for side in (height, width))
        return down[:, None] @ (planes.view(depth, -1, width) @ across).view_as(planes)


def _in_range(planes: Tensor) -> Tensor:
    """Sums each plane over the diamond in which ships inspire, a pair of its rows at a time."""
    _, _, height, width = planes.shape
    steps = tuple(range(INSPIRATION_RADIUS + 1))
    runs = planes.reshape(-1, width) @ _by_side(_reaches, width, steps, planes)
    rows = _by_side(_rows, height, steps, planes)
    return (rows @ runs.view(-1, height * len(steps), width)).view_as(planes)


def _fading(gaps: Tensor, shares: Tensor) -> Tensor:
    # The floor keeps products clear of subnormal numbers, which are slow.
    return (gaps * shares.log()[:, None, None]).clamp(min=-20).exp()


def _reaches(gaps: Tensor, steps: Tensor) -> Tensor:
    return (INSPIRATION_RADIUS + 1 - steps[:, None] - gaps[:, None]).clamp(0, 1).flatten(1)


def _rows(gaps: Tensor, steps: Tensor) -> Tensor:
    return (1 - (gaps[:, :, None] - steps).abs()).relu().flatten(1)


Kernel = Callable[[Tensor, Tensor], Tensor]
"""Weights for the sum along a side, from the steps between its places and from some numbers."""


def _by_side(kernel: Kernel, side: int, numbers: tuple[float, ...], like: Tensor) -> Tensor:
    # An export must see it worked out, as the side is then unknown.
    make = _kernel.__wrapped__ if torch.compiler.is_exporting() else _kernel
    return make(kernel, side, numbers, like.device).to(like.dtype)


@functools.lru_cache
@torch.inference_mode(False)
def _kernel(kernel: Kernel, side: int, numbers: tuple[float, ...], device: torch.device) -> Tensor:
    places = torch.arange(side, device=device, dtype=torch.float32)
    gaps = (places[:, None] - places).abs()
    return kernel(torch.minimum(gaps, side - gaps), places.new_tensor(numbers))
