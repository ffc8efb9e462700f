"""The network of the bot `cnn`, which is built for duels.

```text
board -> senses -> how much each cell lures -> spread over the whole sea -> the pull of each side
            |                                                                     |
            +------> the cells around a ship, as it sees them facing each way ----+-> perceptron
```

Two things let it learn from few games. A lure fades by a fixed share with each step, so that one
convolution reaches any distance. And one perceptron judges all four directions, so that a lesson
about going north is also one about going west.
"""

import torch
from torch import Tensor, nn

from gridwise.train._networks import Around, diamond
from gridwise.train._senses import CONTENTS, FIELDS, OVERVIEW, Senses, Spread, lateness

LURES = (0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.82, 0.9)
"""What is left of each kind of lure a step away."""

NEAR, STEPS = diamond(3), diamond(1)[1:]
WAYS = len(STEPS)


class FleetNetwork(nn.Module):
    """Takes what a `BoardNetwork` does, on the `full` channels."""

    def __init__(self, width: int = 96, blocks: int = 2) -> None:
        super().__init__()
        self.senses, self.lures, self.spread = Senses(), _Lures(), Spread(LURES)
        self.near, self.next = Around(NEAR), Around(diamond(1))
        self.see = nn.Linear(len(NEAR) * CONTENTS + (WAYS + 1) * FIELDS + OVERVIEW + 1, width)
        self.feel = nn.Linear((WAYS + 1) * len(LURES), width, bias=False)
        self.feel.weight.data *= 0.4
        self.blocks = nn.Sequential(*(_Block(width) for _ in range(blocks)))
        self.leave = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 2))

    def forward(self, boards: Tensor, ships: Tensor) -> Tensor:
        contents, fields, overview = self.senses(boards)
        pulls = self.spread(self.lures(torch.cat([contents, fields]), overview))

        near = self.near(contents.transpose(0, 1), ships)
        fields, pulls = self.next.of_planes(fields, ships), self.next.of_planes(pulls, ships)
        overview, here = overview.index_select(0, ships[:, 0]), fields[:, 0]
        own = torch.cat([here, overview, lateness(overview, here)], 1)
        slopes = (fields[:, 1:] - fields[:, :1]) * 3
        # All that a step does not lose of a pull comes from the cells on that side.
        sides = (pulls[:, 1:] / pulls[:, :1] - pulls.new_tensor(LURES)).clamp(min=1e-3).log() / 2

        # From here on there is a row for each ship and each way that it could face.
        seen = [_facing(near, NEAR), _facing(slopes, STEPS), _for_each_way(own)]
        felt = [_facing(sides, STEPS), _for_each_way(pulls[:, 0].log() / 4)]
        thought = self.see(torch.cat(seen, 1)) + self.feel(torch.cat(felt, 1))
        ahead, stay = (self.leave(self.blocks(thought)) * 2).view(-1, WAYS, 2).unbind(2)
        return torch.cat([ahead, stay.mean(1, keepdim=True)], 1)


class _Lures(nn.Module):
    """How much each cell draws ships. At first, a rich one does, and more so from nearby."""

    def __init__(self, width: int = 16) -> None:
        super().__init__()
        self.cell = nn.Linear(CONTENTS + FIELDS, width, bias=False)
        self.mood = nn.Linear(OVERVIEW, width)
        self.out = nn.Linear(width, len(LURES), bias=False)
        keenness = 0.7 - 3 * torch.tensor(LURES).log()
        self.direct = nn.Parameter(torch.zeros(len(LURES), CONTENTS + FIELDS))
        self.direct.data[:, :2] = keenness[:, None] * torch.tensor([1, 0.6])

    def forward(self, planes: Tensor, overview: Tensor) -> Tensor:
        cells = planes.flatten(1)
        hidden = torch.unflatten(self.cell.weight @ cells, 1, (planes.shape[1], -1))
        hidden = (hidden + self.mood(overview).T[:, :, None]).relu().flatten(1)
        lures: Tensor = self.direct @ cells + (self.out.weight @ hidden) * 4
        return lures.clamp(-20, 20).exp().view(-1, *planes.shape[1:])


class _Block(nn.Module):
    """A layer in which each of a ship's ways hears of all four."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.own, self.all = nn.Linear(width, width), nn.Linear(width, width, bias=False)
        self.out = nn.Linear(width, width)

    def forward(self, thought: Tensor) -> Tensor:
        seen, width = self.norm(thought), thought.shape[1]
        north, east, south, west = seen.view(-1, WAYS * width).split(width, 1)
        shared = self.all((north + east + south + west) / WAYS)
        heard = self.own(seen) + _for_each_way(shared)
        change: Tensor = self.out(heard.relu())
        return thought + change


def _for_each_way(rows: Tensor) -> Tensor:
    return torch.cat([rows] * WAYS, 1).view(-1, rows.shape[1])


def _facing(cells: Tensor, offsets: list[tuple[int, int]]) -> Tensor:
    """Each ship's cells at these offsets, as it sees them facing north, east, south and west."""
    turned, order = offsets, []
    for _ in range(WAYS):
        order += [offsets.index(offset) for offset in turned]
        turned = [(-y, x) for x, y in turned]
    picked = cells.index_select(1, torch.tensor(order, device=cells.device))
    return picked.view(-1, len(offsets) * cells.shape[2])
