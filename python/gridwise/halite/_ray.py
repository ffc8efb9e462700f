"""Games as Ray tasks.

A task plays some neighbouring seeds, writes nothing, and returns its games. The driver takes the
tasks in order and does all the writing. So no file system is shared, the result is that of one
machine, and a task whose worker is lost can simply run again: no part of it has been counted.
"""

from __future__ import annotations

import collections
import contextlib
import importlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from gridwise import _extras
from gridwise._native import halite as _native
from gridwise.halite._bots import Cast

# Enough to keep every core busy behind one slow task, and few enough to bound the memory.
_TASKS_FOR_A_CORE = 4
_MOST_GAMES_IN_A_TASK = 16
# A limit, because a bot that crashes its process would otherwise be tried for ever.
_RETRIES = 20

Given = TypeVar("Given")
Made = TypeVar("Made")


def library() -> Any:
    """The module `ray`, which is an extra."""
    _extras.require("ray=True", "ray", "ray")
    return importlib.import_module("ray")


def connected() -> Any:
    """The same, if it has a cluster. None is ever started unasked."""
    if not (ray := library()).is_initialized():
        raise RuntimeError("ray=True needs a cluster: call ray.init() first")
    return ray


def spread(work: Callable[[Given], Made], items: Iterable[Given]) -> list[Made]:
    """What `work` makes of each item, in order, with a task for each."""
    ray = connected()
    shared, task = ray.put(work), ray.remote(max_retries=_RETRIES)(_apply)
    running = [task.remote(shared, item) for item in items]
    try:
        return [ray.get(each) for each in running]
    finally:
        for each in running:
            ray.cancel(each)


@contextlib.contextmanager
def placed(cast: Cast, on_ray: bool) -> Iterator[Cast]:
    """The cast, to play here or on the connected cluster. Leaving cancels what is left there."""
    if not on_ray:
        yield cast
        return
    ray = connected()
    running: collections.deque[Any] = collections.deque()

    def window() -> int:
        """How many tasks may be under way. It follows the cluster as that grows or shrinks."""
        return _TASKS_FOR_A_CORE * max(int(ray.cluster_resources().get("CPU", 1)), 1)

    def play(games: bytes, fixtures: list[bytes]) -> Iterator[bytes]:
        files = {name: Path(name) for name in cast.names if name.lower().endswith(".onnx")}
        models = {name: file.read_bytes() for name, file in files.items() if file.is_file()}
        shared, task = (
            ray.put(replace(cast, models=models)),
            ray.remote(max_retries=_RETRIES)(_work),
        )
        size = min(max(len(fixtures) // window(), 1), _MOST_GAMES_IN_A_TASK)
        parts = (fixtures[first : first + size] for first in range(0, len(fixtures), size))
        while True:
            more = itertools.islice(parts, max(window() - len(running), 0))
            running.extend(task.remote(games, part, shared) for part in more)
            if not running:
                return
            played = ray.get(running[0])
            running.popleft()
            yield from played

    try:
        yield replace(cast, cluster=play)
    finally:
        while running:
            ray.cancel(running.pop())


def _apply(work: Callable[[Given], Made], item: Given) -> Made:
    return work(item)


def _work(games: bytes, fixtures: list[bytes], cast: Cast) -> list[bytes]:
    return _native.play_fixtures(games, fixtures, cast)
