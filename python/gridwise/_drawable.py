"""Results that draw themselves."""

import abc
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from gridwise._native import Picture
from gridwise._options import FilePath


class Drawable(abc.ABC):
    """Shows as a picture in a notebook: the one that the command line draws."""

    __slots__ = ()

    @abc.abstractmethod
    def _picture(self) -> Picture: ...

    def save(self, path: FilePath) -> None:
        """Write the picture to a `.png` or `.svg` file."""
        self._picture().save(path)

    def to_rgb(self) -> NDArray[np.uint8]:
        """The picture's pixels, as `[row, column, red green blue]`."""
        return self._picture().rgb()

    def to_svg(self) -> str:
        """The picture as an SVG document."""
        return self._picture().svg()

    def _repr_png_(self) -> bytes | None:
        return self._picture().png()


class View(Drawable):
    """Another picture of a result, from its `show`. One that has a form in text also prints."""

    def __init__(self, draw: Callable[[], Picture]) -> None:
        draw()  # What cannot be drawn is refused now, not when it is looked at.
        self._draw = draw

    def _picture(self) -> Picture:
        return self._draw()

    def __str__(self) -> str:
        return (self._picture().text() or repr(self)).removesuffix("\n")

    def __repr__(self) -> str:
        return "<View>"
