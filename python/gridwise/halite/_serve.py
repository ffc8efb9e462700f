"""A bot behind the official protocol."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections.abc import Iterator

from gridwise._native import halite as _native
from gridwise.halite import _bots
from gridwise.halite._bots import BotLike

_STDIN, _STDOUT, _STDERR = range(3)


def serve(bot: BotLike) -> None:
    """Play one game for an engine that speaks the protocol on this process's input and output.

    Meanwhile all else that goes to the standard output, from `print`, a library or a child
    process, goes to the standard error, which the engine logs. The bot is known by its attribute
    `name`, or else by its function's or class's.
    """
    cast = _bots.cast([bot])
    with _private_stdout() as engine:
        read, write = functools.partial(os.read, _STDIN), functools.partial(os.write, engine)
        _native.serve(cast.names[0], cast, read, write)


@contextlib.contextmanager
def _private_stdout() -> Iterator[int]:
    """The only descriptor that leads to the standard output, for as long as this lasts."""
    private = os.dup(_STDOUT)
    try:
        os.dup2(_STDERR, _STDOUT)
        # What was printed earlier is most likely still in the buffer, and so is diverted too.
        sys.stdout.flush()
        with contextlib.redirect_stdout(sys.stderr):
            yield private
    finally:
        os.dup2(private, _STDOUT)
        os.close(private)
