"""Levels with a structure: sketch one, inspect any map, and furnish it.

>>> from gridwise import level
>>> plan = level.sketch("rooms", (60, 36), seed=1, rooms=12)
>>> len(level.inspect(plan).rooms)
12
>>> len(level.furnish(plan, locks=2).locks)
2

A `Sketch` and a `Furnished` level are each a `gridwise.grid.Map`. Every distance here counts steps
through the sides of cells, whatever they cost.
"""

from gridwise.level._furnish import Furnished, Lock, Thing, furnish
from gridwise.level._inspect import Farthest, Join, Room, Structure, inspect
from gridwise.level._sketch import Sketch, Span, sketch

__all__ = [
    "Farthest",
    "Furnished",
    "Join",
    "Lock",
    "Room",
    "Sketch",
    "Span",
    "Structure",
    "Thing",
    "furnish",
    "inspect",
    "sketch",
]
