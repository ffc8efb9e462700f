"""The package's exceptions. A wrong type is a plain `TypeError`, a missing file an `OSError`."""

import inspect
import warnings


class GridwiseError(Exception):
    """The base of all exceptions that Gridwise defines."""

    __module__ = "gridwise"


class InputError(GridwiseError, ValueError):
    """An argument has a wrong value or shape."""

    __module__ = "gridwise"


class FormatError(InputError):
    """A file's name or content is wrong. The message gives the file, and the place in it."""

    __module__ = "gridwise"


class NoAnswerError(GridwiseError):
    """It is proved that there is no answer, however long the search."""

    __module__ = "gridwise"


class GaveUpError(GridwiseError, RuntimeError):
    """A budget or a time limit ran out. There may still be an answer."""

    __module__ = "gridwise"


def warn(message: str) -> None:
    """Warn at the nearest line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "gridwise":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
