"""Another picture of a result."""

from collections.abc import Callable

from gridwise._drawable import Drawable
from gridwise._native import Picture


class View(Drawable):
    """A picture that a notebook shows, and that `save` writes."""

    def __init__(self, draw: Callable[[], Picture]) -> None:
        self._draw = draw

    def _picture(self) -> Picture:
        return self._draw()

    def __repr__(self) -> str:
        return self._picture().text() or "<View>"
