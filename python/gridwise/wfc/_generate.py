"""Generating one level."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gridwise import _options
from gridwise._errors import InputError
from gridwise._options import Limits, text
from gridwise._values import words
from gridwise.grid import Cell, Map, MapLike
from gridwise.wfc._level import Level, Recipe, Stats, UnsolvableError
from gridwise.wfc._request import (
    Canvas,
    Placed,
    Region,
    Request,
    Values,
    Weights,
    cell_word,
    counts,
)
from gridwise.wfc._source import Source, as_source, is_sample_to_read, path_of, read_sample


def generate(
    source: Source | MapLike,
    size: Sequence[int] | None = None,
    *,
    seed: int | None = None,
    wrap: str = "none",
    pattern: int | None = None,
    symmetry: int | None = None,
    wrap_input: str | None = None,
    gap: Values | None = None,
    subset: str | None = None,
    layout: str | None = None,
    labels: str | None = None,
    pin: Placed = (),
    border: Values = (),
    ban: Values | Placed = (),
    weight: Weights = (),
    ground: bool = False,
    at_least: Mapping[Any, int] | None = None,
    at_most: Mapping[Any, int] | None = None,
    longest_run: Mapping[Any, int] | None = None,
    connect: Values = (),
    join: Iterable[Cell] = (),
    through: Values = "walkable",
    keep: Placed = (),
    exclude: Region = (),
    fill: MapLike | None = None,
    hole: Values = (),
    erase: Region = (),
    bare: bool = False,
    order: str = "entropy",
    method: str = "auto",
    budget: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Level:
    """Make a level that obeys the source's rules and every control.

    The same source, options and seed give the same level as `gridwise wfc generate`.

    A value is in the source's own terms: a character, a number, `"#rrggbb"`, a tile's id or name,
    or `"walkable"` for all but walls. A tuple of values means any of them. See `Region` for the
    ways to name cells; where a region is a key, a list of pairs will do for the mapping.

    Args:
        source: A `Source`, or one sample, rule file or built-in's name, as `Source` takes it.
        size: `(width, height)`, or `(width, height, layers)` for cubes. By default the source's.
        seed: By default a fresh one, which the level tells.
        wrap: The edges that meet: `"none"`, `"x"`, `"y"` or `"xy"`.
        pattern, symmetry, wrap_input, gap, subset, layout: As for `Source`.
        labels: As for `Source`. Unless the source is text or a sample's file, they are `fill`'s.
        pin: What regions hold, such as `{(3, 4): ".", "top": "#"}`.
        border: What the border holds.
        ban: Values that no cell holds, or values by region as for `pin`.
        weight: Factors for the weights of values, such as `{"tree": 3}`, or such factors by
            region. After 0 a value appears only where it is forced.
        ground: The bottom row is as in the sample, and what was only there is nowhere else.
        at_least, at_most: Bounds on the counts of values, such as `{"door": 5}`.
        longest_run: The most cells in a straight line that hold a value.
        connect: All cells that hold any of these values form one region.
        join: Cells that are joined to each other, through the values of `through`.
        keep: Like `pin`, but kept cells may break the rules among themselves.
        exclude: Cells that are no part of the level. They hold `"_"`, -1, a clear pixel or no tile.
        fill: A partly drawn map, which is kept, and whose holes are generated to fit it.
        hole: The values that mark holes. By default `"?"`, clear pixels or empty Tiled cells.
        erase: Cells of `fill` to make holes of.
        bare: Drop the controls that a built-in or a rule file comes with.
        order: The next cell to decide: `"entropy"`, `"fewest"`, `"scanline"` or `"random"`.
        method: `"repair"`, which cannot prove that there is no level; `"complete"`, which
            backtracks and may stall on a large one; or `"auto"`, both in turn.
        budget: Visits to a cell before giving up. By default 100 million, and 2,000 for each cell.
        time_limit: Seconds before giving up. Unlike a budget, it is not reproducible.
        memory_limit: A problem that needs more MiB is refused. By default 4096.

    Raises:
        UnsolvableError: No such level exists.
        gridwise.GaveUpError: A limit was reached. A level may exist.
    """
    labels_fill = fill is not None and not is_sample_to_read(source)
    rules = as_source(
        source,
        pattern=pattern,
        symmetry=symmetry,
        wrap_input=wrap_input,
        gap=gap,
        subset=subset,
        layout=layout,
        labels=None if labels_fill else labels,
    )
    drawn = None if fill is None else _read_fill(fill, rules, labels if labels_fill else None)
    if size is not None:
        size = _options.size(size, layers=True)
    canvas = Canvas(size or (drawn or rules).size, drawn.origin if drawn else (0, 0))
    request = Request(
        size=canvas.size_word,
        wrap=text(wrap, "wrap"),
        pin=canvas.placed(pin, "pin") + [("border", edge) for edge in [words(border)] if edge],
        ban=canvas.bans(ban),
        weight=canvas.weights(weight),
        keep=canvas.kept(keep),
        at_least=counts(at_least, "at_least"),
        at_most=counts(at_most, "at_most"),
        longest_run=counts(longest_run, "longest_run"),
        ground=bool(ground),
        connect=words(connect),
        join=[cell_word(cell, "join") for cell in join],
        through=words(through),
        exclude=list(canvas.regions(exclude, "exclude")),
        fill=drawn._native if drawn else None,
        hole=words(hole),
        erase=list(canvas.regions(erase, "erase")),
        bare=bool(bare),
        memory_limit=_options.optional(memory_limit, "memory_limit"),
    )
    if len(request.join) == 1:
        raise InputError("join needs two cells or more")
    if drawn is None and (request.hole or request.erase):
        raise InputError("hole and erase are for a map to fill: give one as fill")
    recipe = Recipe(request, text(order, "order"), text(method, "method"))
    return _solve(rules, recipe, _options.seed(seed), _options.limits(budget, time_limit))


def _read_fill(fill: MapLike, source: Source, labels: str | None) -> Map:
    """An array or text has no layout of its own, so it takes that of the rules."""
    knows_layout = isinstance(fill, Map) or path_of(fill)
    return read_sample(fill, source._options.layout if knows_layout else source.layout, labels)


def _solve(source: Source, recipe: Recipe, seed: int, limits: Limits) -> Level:
    run = recipe.prepare(source, seed)
    for note in run.notes():
        warnings.warn(note, stacklevel=3)
    try:
        cells, seconds, effort = run.solve(*limits)
    except UnsolvableError as error:
        if source._native.has_controls() and not recipe.request.bare:
            error.args = (f"{error}; {source.name} has controls of its own, which bare=True drops",)
        raise
    return Level(cells, source, seed, Stats(*effort, seconds), recipe)
