"""The manual's Python blocks, the examples and the docstrings run as they are written.

A page's blocks run in order, as one script in an empty folder. A word after `python` in a block's
fence changes that: `no-run` only checks its syntax, and `slow` runs it only with all the tests.
"""

import doctest
import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```python\b(.*)\n((?s:.*?))^```$", re.MULTILINE)
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
EXAMPLES = sorted(CHECKOUT.glob("python/examples/*.py"))
# What makes an example that trains end in seconds.
TINY = {"learn_with_sb3.py": ["--steps=1", "--games=2"]}


def script_of(page, slow):
    """The page's blocks that run, each on the lines that it has in the page."""
    text, script = page.read_text(encoding="utf-8"), ""
    for block in BLOCK.finditer(text):
        mark, line = block[1].strip(), text.count("\n", 0, block.start(2))
        assert mark in ("", "no-run", "slow"), f"{page.name}:{line}: `{mark}` is not a mark"
        compile("\n" * line + block[2], page, "exec")
        if mark == "" or (mark == "slow" and slow):
            # Ray probes the network as it starts, so only its own test runs it, in a namespace.
            assert not re.search(r"\bray\b", block[2]), f"{page.name}:{line}: mark it no-run"
            script += "\n" * (line - script.count("\n")) + block[2]
    return script


def run(script, folder, arguments=()):
    settings = {**os.environ, "MPLBACKEND": "agg"}
    done = subprocess.run(
        [sys.executable, script, *arguments],
        cwd=folder,
        env=settings,
        capture_output=True,
        text=True,
    )
    missing = re.search(r"ModuleNotFoundError: No module named '(?!gridwise)(\w+)", done.stderr)
    if done.returncode and missing:
        pytest.skip(f"`{missing[1]}` is not installed")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))],
    ids=lambda page: page.name,
)
def test_page(page, tmp_path):
    script = tmp_path / f"page_{page.stem}.py"
    script.write_text(script_of(page, "GRIDWISE_REQUIRE_ALL" in os.environ), encoding="utf-8")
    run(script, tmp_path)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_example(example, tmp_path):
    run(example, tmp_path, TINY.get(example.name, ()))


@pytest.mark.parametrize("name", ["grid", "path", "wfc", "battleship", "halite"])
def test_docstrings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = importlib.import_module(f"gridwise.{name}")
    assert doctest.testmod(module).failed == 0
    for public in module.__all__:
        thing = getattr(module, public)
        if getattr(thing, "__module__", "").startswith("gridwise"):
            assert thing.__doc__, public
