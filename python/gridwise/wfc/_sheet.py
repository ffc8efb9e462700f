"""Several levels in one picture."""

from collections.abc import Sequence

from gridwise._drawable import View
from gridwise._errors import InputError
from gridwise._native import wfc as _native
from gridwise.wfc._level import Level


def contact_sheet(levels: Sequence[Level]) -> View:
    """A picture of levels side by side, each under its seed, after any decorated sample."""
    if not levels:
        raise InputError("a contact sheet needs at least one level")
    source, maps = levels[0].source, [(level.seed, level._native) for level in levels]
    return View(lambda: _native.contact_sheet(source._native, source.name, maps))
