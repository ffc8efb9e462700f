"""What a ship can expect to earn. It is a network of its own, so that any policy can have one."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from gridwise.train._credit import Trail
from gridwise.train._data import Floats, Integers
from gridwise.train._networks import Around, diamond
from gridwise.train._senses import CONTENTS, FIELDS, OVERVIEW, Senses, lateness

RINGS = (1, 4, 8, 12)
"""The number of cells at each distance from a ship."""

SITUATION = (2 * len(RINGS) - 1) * CONTENTS + FIELDS + OVERVIEW + 1

BATCH = 2048
LEARNING_RATE = 0.002

_senses, _near, _here = Senses(), Around(diamond(len(RINGS) - 1)), Around(diamond(0))


@torch.no_grad()
def describe(boards: Floats, ships: Integers) -> Floats:
    """Each ship's situation on boards of the `full` channels, whichever way the board is turned."""
    contents, fields, overview = _senses(torch.from_numpy(boards).permute(0, 3, 1, 2))
    places = torch.from_numpy(ships)
    own, *rings = _near(contents.transpose(0, 1), places).split(RINGS, 1)
    fields, overview = _here.of_planes(fields, places)[:, 0], overview[places[:, 0]]
    around = [summary for ring in rings for summary in (ring.mean(1), ring.amax(1))]
    return torch.cat([own[:, 0], *around, fields, overview, lateness(overview, fields)], 1).numpy()


class Critic(nn.Module):
    """Values situations. It is small, and stays on the CPU."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        layers = nn.Linear(SITUATION, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        self.layers = nn.Sequential(*layers, nn.Linear(width, 1))
        self.optimizer = torch.optim.AdamW(self.parameters(), LEARNING_RATE, fused=True)

    def forward(self, situations: Tensor) -> Tensor:
        values: Tensor = self.layers(situations)
        return values[:, 0]

    @torch.no_grad()
    def values(self, trail: Trail) -> Floats:
        """What it expects of each row."""
        parts = torch.split(torch.from_numpy(trail.situations), BATCH)
        return torch.cat([self(part) for part in parts]).numpy()

    def learn(self, trails: Sequence[Trail], dice: np.random.Generator) -> float:
        """Go once through the rows, and return the mean squared error."""
        values = map(self.values, trails)
        returns = [each + trail.advantages(each) for trail, each in zip(trails, values)]
        wanted = torch.from_numpy(np.concatenate(returns))
        situations = torch.from_numpy(np.concatenate([trail.situations for trail in trails]))
        total = 0.0
        for rows in torch.split(torch.from_numpy(dice.permutation(len(wanted))), BATCH):
            error = (self(situations[rows]) - wanted[rows]).square().sum()
            self.optimizer.zero_grad()
            (error / BATCH).backward()
            self.optimizer.step()
            total += error.item()
        return total / len(wanted)
