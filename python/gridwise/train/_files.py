"""What the files of a run share: a format's stamp, and being replaced in one step."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from gridwise._errors import InputError

VERSION = 1


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole. A failure leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def stamp(name: str) -> dict[str, Any]:
    """The keys that say what a file is."""
    return {"format": name, "version": VERSION}


def check_format(stored: object, name: str) -> None:
    """Refuse what does not bear the `stamp` of this format."""
    if not isinstance(stored, dict) or stored.get("format") != name:
        raise InputError(f"its format is not {name}")
    if stored.get("version") != VERSION:
        raise InputError(f"it is of version {stored.get('version')}, but only {VERSION} is known")


def check_same_run(folder: Path, stored: Mapping[str, Any], given: Mapping[str, Any]) -> None:
    """Refuse to carry on a run with other settings than it began with."""
    changes = [
        f"{name} {stored.get(name)}, not {value}"
        for name, value in given.items()
        if stored.get(name) != value
    ]
    if changes:
        raise InputError(
            f"{folder} holds a run with {'; '.join(changes)}. "
            "Give the same settings to resume it, or another folder to start anew"
        )
