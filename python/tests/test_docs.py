"""The manual's blocks, the examples and the docstrings run as they are written.

A page's `sh`, `console` and `python` blocks run in order, in one empty folder, with the `gridwise`
that Cargo built. A `console` block must also print what it shows. A mark after the language in a
block's fence changes that:

    no-run                    only its syntax is checked
    slow                      it runs only with all the tests
    tiny: OLD => NEW; ...     it runs with each OLD replaced by NEW
    file: NAME                it is saved under that name, whatever its language

The `rust` blocks are doctests of the crate `gridwise`, and `scripts/try-package` runs the `js`, `c`
and `csharp` blocks.
"""

import doctest
import importlib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(\w*)(.*)\n((?s:.*?))^```$", re.MULTILINE)
MISSING = re.compile(
    r"ModuleNotFoundError: (?:No module named '|gridwise\S+ needs )(?!gridwise)(\w+)"
)
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
EXAMPLES = sorted(CHECKOUT.glob("python/examples/*.py"))
# What makes an example that trains end in seconds.
TINY = {"learn_with_sb3.py": ["--steps=1", "--games=2"]}


def script_of(page, slow):
    """The page as one Python script, with each block that runs on its own line of the page."""
    text, script = page.read_text(encoding="utf-8"), ""
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(3))
        code = code_of(*block.groups(), slow, f"{page.name}:{line}")
        script += "\n" * (line - script.count("\n")) + code
    return script


def code_of(language, mark, text, slow, place):
    """The Python that does what one block says."""
    mark, _, detail = (part.strip() for part in mark.partition(":"))
    assert mark in ("", "no-run", "slow", "tiny", "file"), f"{place}: `{mark}` is not a mark"
    if mark == "file":
        return f"__import__('pathlib').Path({detail!r}).write_bytes({text.encode()!r})\n"
    if language in ("c", "csharp", "js", "json", "rust", "text", "toml"):
        return ""
    assert language in ("console", "python", "sh"), f"{place}: how is `{language}` run?"
    if mark == "tiny":
        for change in detail.split(";"):
            old, new = (part.strip() for part in change.split("=>"))
            assert old in text, f"{place}: there is no `{old}` in the block"
            text = text.replace(old, new)
    if language == "console":
        command, shown = text.removeprefix("$ ").split("\n", 1)
        text = f"{command} | diff <(printf %s {shlex.quote(shown)}) - >&2"
    if language == "python":
        compile(text, place, "exec")
    else:
        assert subprocess.run(["bash", "-nc", text]).returncode == 0, place
    if mark == "no-run" or (mark == "slow" and not slow):
        return ""
    # Ray probes the network as it starts, so only its own test runs it, in a namespace.
    assert not re.search(r"\bray\b", text), f"{place}: mark it no-run"
    if language == "python":
        return text
    shell = ["bash", "-euxo", "pipefail", "-c", text]
    return f"__import__('subprocess').run({shell!r}, check=True)\n"


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """A folder with the `gridwise` and the `python` that the manual's commands are to find."""
    binary = CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/gridwise"
    if not binary.exists():
        pytest.skip("`cargo build` has not made the binary")
    folder = tmp_path_factory.mktemp("bin")
    (folder / "gridwise").symlink_to(binary)
    for name in ("python", "python3"):
        # A link would lead out of a virtual environment.
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
        (folder / name).chmod(0o755)
    return folder


def run(script, folder, arguments=(), **settings):
    settings = {**os.environ, "MPLBACKEND": "agg", **settings}
    settings.pop("GRIDWISE_DATA", None)
    done = subprocess.run(
        [sys.executable, script, *arguments],
        cwd=folder,
        env=settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    missing = MISSING.search(done.stderr)
    if done.returncode and missing:
        pytest.skip(f"`{missing[1]}` is not installed")
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, programs, tmp_path):
    script = tmp_path / f"page_{page.stem}.py"
    script.write_text(script_of(page, "GRIDWISE_REQUIRE_ALL" in os.environ), encoding="utf-8")
    done = run(script, tmp_path, PATH=f"{programs}{os.pathsep}{os.environ['PATH']}")
    # A game exits 0 even if one of its bots could not start.
    assert not re.search(r"^warning: .* eliminated", done.stderr, re.MULTILINE), done.stderr


def test_rust_blocks_are_doctests():
    facade = (CHECKOUT / "crates/gridwise/src/lib.rs").read_text(encoding="utf-8")
    included = set(re.findall(r'include_str!\(".*/(.*\.md)"\)', facade))
    assert included == {page.name for page in PAGES if "```rust" in page.read_text("utf-8")}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_example(example, tmp_path):
    run(example, tmp_path, TINY.get(example.name, ()))


@pytest.mark.parametrize("name", ["grid", "path", "wfc", "level", "battleship", "halite"])
def test_docstrings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = importlib.import_module(f"gridwise.{name}")
    assert doctest.testmod(module).failed == 0
    for public in module.__all__:
        thing = getattr(module, public)
        if getattr(thing, "__module__", "").startswith("gridwise"):
            assert thing.__doc__, public
