"""Written by `python/tests/test_wfc_controls.py` from `crates/level/src/controls.rs`."""

from typing import TypedDict

from gridwise.wfc._forms import Bans, Cells, Counts, Placed, Region, Values, Weights


class Controls(TypedDict, total=False):
    """What a level must be like, beyond its rules: keywords of `generate` and of `World`."""

    pin: Placed
    """The cells of REGION hold VALUE."""
    border: Values
    """Each cell of the border holds one of these values."""
    ban: Bans
    """No cell, or no cell of REGION, holds VALUE."""
    weight: Weights
    """Multiply the weight of VALUE by N; after 0 it appears only where it is forced."""
    keep: Placed
    """Like a pin, but the cells are drawn already, and may break the rules among themselves."""
    at_least: Counts
    """At least N cells hold VALUE."""
    at_most: Counts
    """At most N cells hold VALUE."""
    longest_run: Counts
    """At most N cells in a straight line hold VALUE."""
    ground: bool
    """The bottom row is as in the sample, and what was only there is nowhere else."""
    connect: Values
    """All cells that hold any of these values form one region; `walkable` names all but walls."""
    join: Cells
    """These cells are joined to each other; the rest may fall as it will."""
    through: Values
    """The values through which those cells are joined, if not all that are `walkable`."""
    exclude: Region
    """The cells are no part of the map."""
