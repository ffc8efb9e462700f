"""New levels from a small sample or from tile rules, by wave function collapse.

>>> from gridwise import wfc
>>> level = wfc.generate("dungeon", (30, 20), seed=4)
>>> level.cells.shape
(20, 30)

A `Level` is a `gridwise.grid.Map`, so it goes into `gridwise.path` as it is.
"""

from gridwise.wfc._batch import BatchOutput, batch
from gridwise.wfc._controls import Controls
from gridwise.wfc._forms import Region
from gridwise.wfc._generate import generate
from gridwise.wfc._level import Level, Stats, UnsolvableError
from gridwise.wfc._sheet import contact_sheet
from gridwise.wfc._source import BUILT_INS, Source
from gridwise.wfc._world import World

__all__ = [
    "BUILT_INS",
    "BatchOutput",
    "Controls",
    "Level",
    "Region",
    "Source",
    "Stats",
    "UnsolvableError",
    "World",
    "batch",
    "contact_sheet",
    "generate",
]
