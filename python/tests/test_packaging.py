"""The wheel in a clean environment outside the checkout, and the source distribution."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from test_command import check_exit_codes, check_studio

pytestmark = pytest.mark.slow

# Given the profile and the features of the tests, their build of the engines serves again. These
# crates stand on others that have fewer features in a wheel, and are quick to build unoptimised.
OWN = "api arena cli envs formats halite-io level python render studio"
OTHERS = "axum harfrust read-fonts resvg serde_norway skrifa usvg"
REBUILT = [f"gridwise-{name}" for name in OWN.split()] + OTHERS.split()
QUICK_BUILD = [
    *("--profile", "dev"),
    *("--features", "gridwise-grid/glam,serde/alloc,serde_json/unbounded_depth"),
    *(f"--config=profile.dev.package.{name}.opt-level=0" for name in REBUILT),
    # The studio embeds its pages only where debug assertions are off, as they are in a release.
    "--config=profile.dev.package.gridwise-studio.debug-assertions=false",
    "--config=profile.dev.package.rust-embed.debug-assertions=false",
]

FIRST_RESULTS = """
import importlib.metadata, importlib.resources, sys
import gridwise
from gridwise import *

assert gridwise.__file__.startswith(sys.prefix), gridwise.__file__
assert gridwise.__version__ == importlib.metadata.version("gridwise")
assert path.PathMap([".#", ".."]).find((0, 0), (1, 1)).to_rgb().size
for name in "py.typed", "_native/path.pyi":
    assert importlib.resources.files(gridwise).joinpath(name).is_file(), name
"""


def run(*line, **options):
    done = subprocess.run(line, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def maturin(checkout, out, *arguments):
    pytest.importorskip("maturin")
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYO3_")}
    run(sys.executable, "-m", "maturin", *arguments, "--out", out, cwd=checkout, env=env)
    [file] = out.iterdir()
    return file


def test_the_wheel_works_with_numpy_alone(checkout, tmp_path):
    wheel = maturin(checkout, tmp_path / "dist", "build", "--locked", *QUICK_BUILD)
    assert "-cp310-abi3-" in wheel.name
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    programs = tmp_path / "venv/bin"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", wheel, env=env)
    installed = run(programs / "pip", "freeze", env=env).splitlines()
    assert [line.split()[0].split("==")[0] for line in installed] == ["gridwise", "numpy"]

    run(programs / "python", "-c", FIRST_RESULTS, cwd=tmp_path, env=env)
    run(programs / "gridwise", "demo", cwd=tmp_path, env=env)
    check_exit_codes([programs / "gridwise"], tmp_path, env)
    page = check_studio([programs / "gridwise"], tmp_path, env)
    assert page in zipfile.ZipFile(wheel).read("gridwise/_native.abi3.so")


def test_the_source_distribution_has_all_that_the_build_reads(checkout, tmp_path):
    with tarfile.open(maturin(checkout, tmp_path / "dist", "sdist")) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    [source] = (tmp_path / "source").iterdir()
    run("cargo", "tree", "--manifest-path", source / "python/Cargo.toml")
    crates = [f"crates/{crate.name}" for crate in (source / "crates").iterdir()]
    for name in run("git", "ls-files", "python", *crates, cwd=checkout).splitlines():
        if not {"tests", "examples", "fuzz"} & set(name.split("/")):
            assert (source / name).is_file(), name
