"""The AI toolbox for grid games.

`wfc` generates levels, `level` plans and furnishes them, `path` navigates them, `battleship` infers
hidden ships, and `halite` and `envs` are there to learn on, with `train`. `grid` has the map that
they share.

Everywhere, a cell is `(x, y)` from the top left, and is `array[y, x]`. A size is `(width, height)`.
"""

import importlib
from typing import TYPE_CHECKING

from gridwise._errors import FormatError, GaveUpError, GridwiseError, InputError, NoAnswerError
from gridwise._native import __version__

__all__ = [
    "FormatError",
    "GaveUpError",
    "GridwiseError",
    "InputError",
    "NoAnswerError",
    "__version__",
    "battleship",
    "grid",
    "halite",
    "level",
    "path",
    "wfc",
]

if TYPE_CHECKING:
    from gridwise import battleship, grid, halite, level, path, wfc
else:
    # Modules load on first use, so that the command starts without waiting for NumPy.
    def __getattr__(name):
        if name in __all__ or name in ("envs", "train"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
