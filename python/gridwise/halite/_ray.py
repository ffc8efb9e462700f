"""Games as Ray tasks.

A task plays some neighbouring seeds, writes nothing, and returns its games. The driver takes the
tasks in order and does all the writing. So no file system is shared, the result is that of one
machine, and a task whose worker is lost can simply run again: no part of it has been counted.
"""

from __future__ import annotations

import collections
import importlib
import itertools
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from gridwise import _extras
from gridwise.halite._bots import Match

Item = TypeVar("Item")
Result = TypeVar("Result")

# Enough to keep every core busy behind one slow task, and few enough to bound the memory.
_TASKS_FOR_A_CORE = 4
_MOST_GAMES_IN_A_TASK = 16
# A limit, because a bot that crashes its process would otherwise be tried for ever.
_RETRIES = 20


class Cluster:
    """The connected Ray cluster, for the games of one call. Leaving it cancels what is left."""

    def __init__(self, games: Match) -> None:
        _extras.require("ray=True", "ray", "ray")
        self._ray: Any = importlib.import_module("ray")
        if not self._ray.is_initialized():
            raise RuntimeError("ray=True needs a cluster: call ray.init() first")
        self._games = replace(games, threads=1)
        self._running: collections.deque[Any] = collections.deque()

    def __enter__(self) -> Cluster:
        return self

    def __exit__(self, *_: object) -> None:
        while self._running:
            self._ray.cancel(self._running.pop())

    def map(
        self, work: Callable[[Match, list[Item]], list[Result]], items: Sequence[Item]
    ) -> Iterator[Result]:
        """What `work` makes of each item, in order."""
        job = self._ray.put((work, self._games, _models(self._games)))
        task = self._ray.remote(max_retries=_RETRIES)(_play_shard)
        size = min(max(len(items) // self._window(), 1), _MOST_GAMES_IN_A_TASK)
        shards = (list(items[first : first + size]) for first in range(0, len(items), size))
        while True:
            room = max(self._window() - len(self._running), 0)
            self._running.extend(task.remote(job, it) for it in itertools.islice(shards, room))
            if not self._running:
                return
            results = self._ray.get(self._running[0])
            self._running.popleft()
            yield from results

    def _window(self) -> int:
        """How many tasks may be under way. It follows the cluster as that grows or shrinks."""
        return _TASKS_FOR_A_CORE * max(int(self._ray.cluster_resources().get("CPU", 1)), 1)


def _models(games: Match) -> dict[str, bytes]:
    files = {name: Path(name) for name in games.cast.names if name.lower().endswith(".onnx")}
    return {name: file.read_bytes() for name, file in files.items() if file.is_file()}


def _play_shard(
    job: tuple[Callable[[Match, list[Item]], list[Result]], Match, dict[str, bytes]],
    items: list[Item],
) -> list[Result]:
    work, games, models = job
    with tempfile.TemporaryDirectory() as folder:
        moved = []
        for number, (name, model) in enumerate(models.items()):
            # A model is known by its file's name, so each keeps that in a folder of its own.
            path = Path(folder, str(number), Path(name).name)
            path.parent.mkdir()
            path.write_bytes(model)
            moved.append((name, str(path)))
        return work(replace(games, cast=replace(games.cast, moved=moved)), items)
