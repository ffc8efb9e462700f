"""The two networks that come with the package. Both give five logits for each ship."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

MOVES = ("north", "east", "south", "west", "stay")


class WindowNetwork(nn.Module):
    """A small network for windows: `[ships, channels, side, side]` to `[ships, 5]`.

    It looks twice, as an eye does: at the few cells around the ship one by one, and at the whole
    window through convolutions that each halve it.
    """

    NEAR = 2

    def __init__(self, channels: int, radius: int = 16) -> None:
        super().__init__()
        near = min(self.NEAR, radius)
        self.middle = slice(radius - near, radius + near + 1)
        self.far = nn.Sequential(
            nn.Conv2d(channels, 16, 3, stride=2, padding=1),
            nn.ReLU(),
            nn.Conv2d(16, 16, 3, stride=2, padding=1),
            nn.ReLU(),
            nn.Conv2d(16, 16, 3, stride=2, padding=1),
            nn.ReLU(),
            nn.Flatten(),
        )
        seen = channels * (2 * near + 1) ** 2 + 16 * (radius // 4 + 1) ** 2
        self.head = nn.Sequential(nn.Linear(seen, 64), nn.ReLU(), nn.Linear(64, len(MOVES)))

    def forward(self, windows: Tensor) -> Tensor:
        # A root spreads out the small amounts, which most cells and holds have.
        cells = windows.permute(0, 2, 3, 1)
        cells = cells / cells.abs().clamp(min=1e-12).sqrt()
        near = cells[:, self.middle, self.middle].permute(0, 3, 1, 2).flatten(1)
        logits: Tensor = self.head(torch.cat([near, self.far(cells.permute(0, 3, 1, 2))], 1))
        return logits


class BoardNetwork(nn.Module):
    """A network that moves a whole fleet in one pass, on a board of any size.

    It takes `boards` of `[boards, channels, height, width]` and `ships` of `[ships, 3]`,
    each a board's number, `x` and `y`. Convolutions that wrap, each reaching twice as far as
    the last, survey the board once for all ships. A perceptron then decides for each ship, from
    the cells around it. Most cells hold no ship, so that part can be wide at little cost.
    """

    DILATIONS = (1, 2, 4, 8)

    def __init__(self, channels: Sequence[str], width: int = 16, head: int = 256) -> None:
        super().__init__()
        self.senses = _Senses(channels)
        self.stem = nn.Conv2d(self.senses.depth, width, 1)
        self.layers = nn.ModuleList(
            nn.Conv2d(width, width, 3, dilation=reach) for reach in self.DILATIONS
        )
        self.near, self.far = Around(diamond(3)), Around(diamond(1) + _cross(3) + _cross(7))
        seen = len(self.near.offsets) * (self.senses.depth + 1) + len(self.far.offsets) * width
        self.enter = nn.Linear(seen, head)
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.LayerNorm(head), nn.Linear(head, head), nn.ReLU(), nn.Linear(head, head)
            )
            for _ in range(2)
        )
        self.leave = nn.Sequential(nn.LayerNorm(head), nn.Linear(head, len(MOVES)))

    def forward(self, boards: Tensor, ships: Tensor) -> Tensor:
        cells = self.senses(boards)
        survey = self.stem(cells).relu()
        for layer, reach in zip(self.layers, self.DILATIONS, strict=True):
            survey = survey + layer(wrap(survey, reach)).relu()
        near = self.near(cells, ships)
        seen = [near.flatten(1), self.senses.slopes(near), self.far(survey, ships).flatten(1)]
        thought = self.enter(torch.cat(seen, 1)).relu()
        for block in self.blocks:
            thought = thought + block(thought)
        logits: Tensor = self.leave(thought)
        return logits


def wrap(boards: Tensor, reach: int) -> Tensor:
    """Pad `[boards, channels, height, width]` by `reach` cells, from the opposite edges."""
    if torch.compiler.is_exporting():
        return nn.functional.pad(boards, [reach] * 4, mode="circular")
    # The same, but with the channels last in memory, where its gradient is far quicker.
    cells = boards.permute(0, 2, 3, 1)
    cells = torch.cat([cells[:, :, -reach:], cells, cells[:, :, :reach]], 2)
    return torch.cat([cells[:, -reach:], cells, cells[:, :reach]], 1).permute(0, 3, 1, 2)


class _Senses(nn.Module):
    """Adds to the channels what a network is slow to work out from their small differences."""

    def __init__(self, channels: Sequence[str]) -> None:
        super().__init__()
        self.places = {name: place for place, name in enumerate(channels)}
        self.depth = self(torch.zeros(1, len(channels), 1, 1)).shape[1]

    def forward(self, boards: Tensor) -> Tensor:
        cells = boards.permute(0, 2, 3, 1)
        plane = {name: cells[..., at : at + 1] for name, at in self.places.items()}
        senses = [cells]
        if "halite" in plane:
            # Choices turn on ratios, on a rich board and on a nearly empty one alike.
            senses.append((plane["halite"] + 0.02).log() + 2)
        if "owners" in plane:
            senses.append(plane["owners"].abs())
        if "home" in plane and "turns-left" in plane:
            spare_turns = plane["turns-left"] * 500 - plane["home"] * 32
            senses.append(2 - (spare_turns / 12).clamp(0, 2))
        return torch.cat(senses, 3).permute(0, 3, 1, 2)

    def slopes(self, near: Tensor) -> Tensor:
        """The steps by which each near cell is farther from home than the ship's own, the first."""
        home = near[:, :, self.places.get("home", 0)]
        return (home - home[:, :1]) * (16 if "home" in self.places else 1)


class Around(nn.Module):
    """Picks the cells at fixed offsets from each ship: `[ships, offsets, channels]`."""

    offsets: Tensor

    def __init__(self, offsets: list[tuple[int, int]]) -> None:
        super().__init__()
        self.register_buffer("offsets", torch.tensor(offsets), persistent=False)

    def forward(self, boards: Tensor, ships: Tensor) -> Tensor:
        _, depth, height, width = boards.shape
        cells = boards.permute(0, 2, 3, 1).contiguous().view(-1, depth)
        picked = cells.index_select(0, self._places(ships, height, width))
        return picked.reshape(-1, len(self.offsets), depth)

    def of_planes(self, planes: Tensor, ships: Tensor) -> Tensor:
        """The same from `[channels, boards, height, width]`, which is quicker for a few offsets."""
        depth, _, height, width = planes.shape
        picked = planes.flatten(1).index_select(1, self._places(ships, height, width))
        return picked.T.reshape(-1, len(self.offsets), depth)

    def _places(self, ships: Tensor, height: int, width: int) -> Tensor:
        x = (ships[:, 1:2] + self.offsets[:, 0] + width) % ships.new_full((), width)
        y = (ships[:, 2:3] + self.offsets[:, 1] + height) % ships.new_full((), height)
        return ((ships[:, :1] * height + y) * width + x).flatten()


def diamond(radius: int) -> list[tuple[int, int]]:
    """The offsets of at most `radius` steps, nearest first."""
    span = range(-radius, radius + 1)
    return [
        (x, y)
        for steps in range(radius + 1)
        for y in span
        for x in span
        if abs(x) + abs(y) == steps
    ]


def _cross(distance: int) -> list[tuple[int, int]]:
    return [(0, -distance), (distance, 0), (0, distance), (-distance, 0)]
