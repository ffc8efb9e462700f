"""Generating levels."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, cast, overload

from gridwise._errors import InputError
from gridwise._native import wfc as _native
from gridwise._options import Keywords
from gridwise._values import Value, meanings, words
from gridwise.grid import Cell, Map, MapLike
from gridwise.wfc._controls import Controls
from gridwise.wfc._forms import Region, Values, normalised, regions
from gridwise.wfc._level import Level, Stats
from gridwise.wfc._source import Source, as_source, is_sample_to_read, path_of, read_sample

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Options = ParamSpec("_Options")


class _OneOrSeveral(Protocol[_Options]):
    """For type checkers: a function that gives a list if it has a `count`, and else one level."""

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self,
        source: Source | MapLike,
        size: Sequence[int] | None = None,
        *,
        count: int,
        **options: Any,
    ) -> list[Level]: ...
    @overload
    def __call__(self, *args: _Options.args, **kwargs: _Options.kwargs) -> Level: ...


def _one_or_several(function: Callable[_Options, Level | list[Level]]) -> _OneOrSeveral[_Options]:
    return cast("_OneOrSeveral[_Options]", function)


@_one_or_several
def generate(
    source: Source | MapLike,
    size: Sequence[int] | None = None,
    *,
    seed: int | None = None,
    count: int | None = None,
    wrap: str = "none",
    pattern: int | None = None,
    symmetry: int | None = None,
    wrap_input: str | None = None,
    gap: Values | None = None,
    subset: str | None = None,
    layout: str | None = None,
    labels: str | None = None,
    level: int | str | None = None,
    fill: MapLike | None = None,
    hole: Values | None = None,
    erase: Region | None = None,
    guide: MapLike | None = None,
    means: Mapping[Value, Values] | None = None,
    bare: bool = False,
    chunk: Cell | tuple[Cell, Cell] | None = None,
    world_version: int | None = None,
    threads: int | None = None,
    polish: bool = False,
    order: str = "entropy",
    method: str = "auto",
    budget: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    **controls: Unpack[Controls],
) -> Level | list[Level]:
    """Make a level that obeys the source's rules and every control.

    The same source, options and seed give the same level as `gridwise wfc generate`.

    A value is in the source's own terms: a character, a number, `"#rrggbb"`, a tile's id or name,
    or `"walkable"` for all but walls. A tuple of values means any of them. See `Region` for the
    ways to name cells; where a region is a key, a list of pairs will do for the mapping.

    Args:
        source: A `Source`, or one sample, rule file or built-in's name, as `Source` takes it.
        size: `(width, height)`, or `(width, height, layers)` for cubes. By default that of
            `fill`, of `guide` or of the source.
        seed: By default a fresh one, which the level tells.
        count: Give a list of so many levels, with that seed and those that follow it.
        wrap: The edges that meet: `"none"`, `"x"`, `"y"` or `"xy"`.
        pattern, symmetry, wrap_input, gap, subset, layout: As for `Source`.
        labels, level: As for `Source`. Unless the source is text or a sample's file, those of
            `fill` and `guide`.
        fill: A partly drawn map, which is kept, and whose holes are generated to fit it.
        hole: The values that mark holes. By default `"?"`, clear pixels or empty Tiled cells.
        erase: Cells of `fill` to make holes of.
        guide: A rough map of any size, to follow as closely as the rules allow.
        means: What values of `guide` stand for, such as `{"~": "Water"}`. Others are matched by
            name, by colour, or as walls and floor.
        bare: Drop the source's own controls and landscape.
        chunk: Make this chunk of a `World`, or those from one corner to another.
        world_version: As for `World`.
        threads: Threads to make chunks or several levels on. By default one for each core.
        polish: Solve blocks of the level again, to come nearer to the sample's frequencies.
        order: The next cell to decide: `"entropy"`, `"fewest"`, `"scanline"` or `"random"`.
        method: `"repair"`, which cannot prove that there is no level; `"complete"`, which
            backtracks and may stall on a large one; or `"auto"`, both in turn.
        budget: Visits to a cell before giving up. By default 100 million, and 2,000 for each cell.
        time_limit: Seconds before giving up. Unlike a budget, it is not reproducible.
        memory_limit: A problem that needs more MiB is refused. By default 4096.
        controls: Those of `Controls`, such as `pin={(3, 4): "."}` or `at_least={"door": 5}`.

    Raises:
        UnsolvableError: No such level exists.
        gridwise.GaveUpError: A limit was reached. A level may exist.
    """
    reading: Keywords = {"labels": labels, "level": level}
    for_maps = (fill is not None or guide is not None) and not is_sample_to_read(source, subset)
    rules = as_source(
        source,
        pattern=pattern,
        symmetry=symmetry,
        wrap_input=wrap_input,
        gap=gap,
        subset=subset,
        layout=layout,
        **({} if for_maps else reading),
    )

    def read(drawn: MapLike) -> Map:
        # An array or text has no layout of its own, so it takes that of the rules.
        knows_layout = isinstance(drawn, Map) or path_of(drawn)
        own_layout = rules._options["layout"] if knows_layout else rules.layout
        return read_sample(drawn, layout=own_layout, **(reading if for_maps else {}))

    drawn = [None if each is None else read(each)._native for each in (fill, guide)]
    corners = [None] if chunk is None else regions(chunk, "chunk", rules)
    if len(corners) != 1:
        raise InputError(f"chunk is (x, y), or a tuple of two corners, not {chunk!r}")
    request = normalised(controls, Controls, rules) | {
        "size": size,
        "wrap": wrap,
        "hole": None if hole is None else words(hole),
        "erase": None if erase is None else regions(erase, "erase", rules),
        "means": meanings(means),
        "bare": bare,
        "chunk": corners[0],
        "world_version": world_version,
        "threads": threads,
        "polish": polish,
        "order": order,
        "method": method,
        "budget": budget,
        "time_limit": time_limit,
        "memory_limit": memory_limit,
    }
    levels = []
    made = _native.generate(rules._native, request | {"seed": seed, "count": count}, drawn)
    for cells, its_seed, stats in made:
        if stats is None:
            levels.append(Level(cells, rules, its_seed))
        else:
            recipe = request | {"seed": its_seed, "time_limit": None}
            levels.append(Level(cells, rules, its_seed, Stats(*stats), (recipe, drawn)))
    return levels[0] if count is None else levels
