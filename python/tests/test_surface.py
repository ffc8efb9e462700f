"""The package's public surface, which is kept for ever, against `surface.txt`.

Annotations are left out, and so is whatever a class inherits from outside the package: both change
with the version of Python or of an extra. `GRIDWISE_UPDATE=1` records what is there now.
"""

import argparse
import dataclasses
import dis
import enum
import importlib
import inspect
import os
import pkgutil
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import pytest

import gridwise

SNAPSHOT = Path(__file__).with_name("surface.txt")
MODULES = [
    "gridwise",
    *(
        module.name
        for module in pkgutil.iter_modules(gridwise.__path__, "gridwise.")
        if not module.name.startswith("gridwise._")
    ),
]

PROTOCOLS = {"__array__", "__bool__", "__getitem__", "__iter__", "__len__"}
PROTOCOLS |= {"_repr_html_", "_repr_png_"}
# Users are given these, as they are the dataclasses other than `Orders`, and do not make them.
GIVEN = {"HaliteParallelEnv", "Level", "Neighbors", "Replay", "Standings", "State", "View"}
GIVEN |= {"Snapshot", "Furnished", "Sketch", "Structure"}
# Public functions return these, though no module exports them.
UNNAMED = {
    "gridwise": ("gridwise._drawable", "View"),
    "gridwise.envs": ("gridwise.envs._parallel", "HaliteParallelEnv"),
}


def literal(value):
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    return repr(value)


def signature(function):
    words = []
    for name, it in inspect.signature(function).parameters.items():
        if it.kind is it.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {it.VAR_POSITIONAL: "*", it.VAR_KEYWORD: "**"}.get(it.kind, "")
        if name != "self":
            words.append(
                stars + name + ("" if it.default is it.empty else f"={literal(it.default)}")
            )
    return f"({', '.join(words)})"


def is_ours(kind):
    return kind.__module__.partition(".")[0] == "gridwise"


def members(kind):
    """Each public member of a class, and whether it is an attribute, a property or a method."""
    found = {}
    for owner in filter(is_ours, reversed(kind.__mro__)):
        found |= vars(owner) | dict.fromkeys(inspect.get_annotations(owner))
        if inspect.isfunction(start := vars(owner).get("__init__")):
            steps = dis.get_instructions(start)
            found |= {step.argval: None for step in steps if step.opname == "STORE_ATTR"}
    return {name: it for name, it in found.items() if name in PROTOCOLS or name[0] != "_"}


def describe_class(kind):
    if issubclass(kind, enum.Enum):
        yield from (f".{member.name} = {member.value}" for member in kind)
    elif issubclass(kind, Exception):
        yield " extends " + ", ".join(base.__name__ for base in kind.__bases__)
    elif issubclass(kind, tuple):
        yield f" is a tuple of {', '.join(kind._fields)}"
    elif issubclass(kind, Mapping):
        yield " extends Mapping"

    is_record = dataclasses.is_dataclass(kind) and kind.__dataclass_params__.init
    is_given = kind.__name__ in GIVEN or (is_record and kind.__name__ != "Orders")
    is_plain = issubclass(kind, enum.Enum) or not inspect.isfunction(kind.__init__)
    yield "" if is_given or is_plain else signature(kind.__init__)

    for name, member in sorted(members(kind).items()):
        if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield f".{name}{'' if name in PROTOCOLS else signature(getattr(kind, name))}"
        elif isinstance(member, property | cached_property) or not issubclass(kind, enum.Enum):
            yield f".{name}"


def describe(name, value):
    if inspect.isfunction(value):
        yield signature(value)
    elif isinstance(value, type) and is_ours(value):
        yield from sorted(describe_class(value), key=lambda line: line.startswith("."))
    elif name == "BUILT_INS":
        yield from (f"[{key!r}]" for key in value)
    elif isinstance(value, Mapping):
        yield from (f"[{key!r}] = {item!r}" for key, item in sorted(value.items()))
    else:
        yield f" = {value!r}" if isinstance(value, tuple) else ""


def environments():
    import gymnasium

    for name, spec in sorted(gymnasium.registry.items()):
        if spec.namespace == "Gridwise":
            env = gymnasium.make(name).unwrapped
            yield f"{name} is {spec.entry_point} and {spec.vector_entry_point}"
            yield f"{name} is truncated at {spec.max_episode_steps}"
            yield f"{name} shows {env.observation_space.shape} of {', '.join(env.channels)}"
            yield f"{name} has {env.action_space.n} actions"
            yield f"{name} tells {', '.join(env.reset(seed=0)[1])}"


def commands():
    from gridwise.train._arguments import parser

    [choice] = [it for it in parser()._actions if isinstance(it, argparse._SubParsersAction)]
    for name, command in choice.choices.items():
        for it in command._actions:
            values = {None: "{}", 0: "", "?": "[{}]", "+": "{}..."}[it.nargs].format(it.metavar)
            notes = ["required"] * (it.required and bool(it.option_strings))
            notes += [f"default {it.default}"] * (it.default is not argparse.SUPPRESS)
            yield "; ".join([" ".join([name, *it.option_strings, values]).strip(), *notes])


def surface(name):
    module = pytest.importorskip(name)
    if name == "gridwise.envs":
        pytest.importorskip("pettingzoo")
    things = {each: getattr(module, each) for each in module.__all__}
    if name in UNNAMED:
        home, kind = UNNAMED[name]
        things[f"<{kind}>"] = getattr(importlib.import_module(home), kind)
    lines = [each + line for each in sorted(things) for line in describe(each, things[each])]
    if name == "gridwise.envs":
        lines += environments()
    if name == "gridwise.train":
        lines += (f"python -m {name} {line}" for line in commands())
    return lines


def recorded():
    """The lines under each `[module]`."""
    sections = (part.splitlines() for part in SNAPSHOT.read_text().split("\n\n"))
    return {lines[0].strip("[]"): lines[1:] for lines in sections if lines}


@pytest.mark.parametrize("module", MODULES)
def test_the_surface_is_the_recorded_one(module):
    lines = surface(module)
    if "GRIDWISE_UPDATE" in os.environ:
        sections = sorted((recorded() | {module: lines}).items())
        parts = ("\n".join([f"[{name}]", *section]) for name, section in sections)
        SNAPSHOT.write_text("\n\n".join(parts) + "\n")
    before = recorded().get(module, [])
    gone = "\n".join(line for line in before if line not in lines)
    new = "\n".join(line for line in lines if line not in before)
    assert sorted(lines) == sorted(before), (
        f"Gone, which breaks users' programs:\n{gone}\n\nNew, and kept for ever once released:\n"
        f"{new}\n\nIf that is meant, run this test with GRIDWISE_UPDATE=1 and commit surface.txt."
    )


def test_no_module_is_gone():
    assert sorted(recorded()) == sorted(MODULES)


@pytest.mark.parametrize("module", MODULES)
def test_help_describes_every_function_class_and_method(module):
    module, bare = pytest.importorskip(module), []
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isfunction(thing) or (isinstance(thing, type) and is_ours(thing)):
            bare += [name] * (not thing.__doc__)
        if isinstance(thing, type) and is_ours(thing):
            for part, it in members(thing).items():
                is_code = inspect.isroutine(it) or isinstance(it, property | cached_property)
                if is_code and part not in PROTOCOLS and not getattr(thing, part).__doc__:
                    bare.append(f"{name}.{part}")
    assert not bare
