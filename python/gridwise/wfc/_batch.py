"""The `samples.xml` of the original WaveFunctionCollapse program."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gridwise import _options
from gridwise._native import wfc as _native
from gridwise._options import FilePath, Keywords, Progress


@dataclass(frozen=True)
class BatchOutput:
    """How one output of `batch` ended. In a notebook it shows its picture.

    Attributes:
        entry: The index of its entry.
        name: The entry's sample or tileset.
        status: `"solved"`, `"unfinished"` at the entry's own limit, `"unsolvable"`, `"gave-up"`,
            or `"error"` if the entry cannot be read or written.
        file: The picture, if it is solved or unfinished.
        seconds: The time in the engine.
        seed: The seed of this output.
        reason: Why there is no picture.
    """

    entry: int
    name: str
    status: str
    file: Path | None
    seconds: float
    seed: int
    reason: str | None = None

    def _repr_png_(self) -> bytes | None:
        return self.file.read_bytes() if self.file else None


def batch(
    samples_xml: FilePath,
    out: FilePath,
    *,
    entry: int | Iterable[int] | None = None,
    size: Sequence[int] | None = None,
    count: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> list[BatchOutput]:
    """Generate the entries of a `samples.xml`, and write a PNG of each output.

    One failed entry does not stop the rest: look at each output's `status`.

    Args:
        samples_xml: The list, with its folders `samples` and `tilesets` beside it.
        out: The folder for the pictures.
        entry: Only this entry, or these, counted from 0.
        size: `(width, height)` of every output, instead of each entry's own.
        count: Outputs for each entry, instead of its `screenshots`.
        seed: The seed from which each output gets its own.
        threads: By default one for each core. The pictures do not depend on it.
        budget, time_limit: The limits of each output, as for `generate`.
        progress: Called after each output, with the number done and the number in all.
    """
    entries = [] if entry is None else list(entry) if isinstance(entry, Iterable) else [entry]
    if entry is not None and not entries:
        return []
    request: Keywords = {
        "entry": entries,
        "size": size,
        "count": count,
        "seed": seed,
        "threads": threads,
        "budget": budget,
        "time_limit": time_limit,
    }
    outputs = _native.batch(samples_xml, out, request, _options.progress(progress))
    for fields in outputs:
        fields["file"] = fields["file"] and Path(fields["file"])
    return [BatchOutput(**fields) for fields in outputs]
